"""This module holds the linear algebra of a step of Newton's method.

Dense float steps call LAPACK through NumPy, because SciPy takes longer to import than its LU saves on 1,000 unknowns.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from flint import arb, arb_mat, ctx

from kktcheck.arithmetic.krawczyk import is_sparse
from kktcheck.arithmetic.linear.sparse_lu import LARGE, SparseLU
from kktcheck.arithmetic.linear.vectors import (
    MAX_ENTRIES,
    Vector,
    ball_matrix,
    dense,
    dot,
    enclosed,
    float_table,
    outer_sum,
    transpose,
)
from kktcheck.arithmetic.numbers.real import Real, enclose, evident_sign
from kktcheck.base.errors import Undecided

MAX_PRECISE = 700
MAX_SINGULAR = 2_000_000
"""Floats invert a singular matrix of at most this many entries."""
MAX_FILL = 16
"""Sparse normal equations may take this many products for each unknown."""
Steps = Callable[[Sequence[arb]], list[arb]]


def norm(values: Sequence[arb]) -> arb:
    return sum((value * value for value in values), arb(0)).mid().sqrt().mid()


def scaled_norm(vector: Vector, scales: Sequence[arb]) -> arb:
    entries = [scales[j] * (x.ball if isinstance(x, Real) else x) for j, x in vector.items()]
    return sum(map(operator.mul, entries, entries), arb(0)).mid().sqrt().mid()


def least_step(rows: Sequence[Vector], residuals: Sequence[arb], scales: Sequence[arb]) -> list[arb]:
    """Return the shortest step, in units of `scales`, that about cancels the residuals.

    Levenberg-Marquardt damping handles dependent rows.
    """
    if min(len(rows), len(scales)) > MAX_PRECISE:
        raise Undecided("the system is too large and nearly singular")
    scaled = [{j: (enclose(x) * scales[j]).mid() for j, x in row.items()} for row in rows]
    matrix, target = ball_matrix(scaled, range(len(scales))), arb_mat([[-r] for r in residuals])
    is_tall = len(rows) > len(scales) + LARGE
    normal = (matrix.transpose() * matrix if is_tall else matrix * matrix.transpose()).mid()
    damping = (norm(residuals) ** 2 * arb((1, -30))).mid().min(arb((1, -40)))
    for i in range(normal.nrows()):
        normal[i, i] += damping + normal[i, i] * arb((1, 30 - ctx.prec)) + arb((1, -8 * ctx.prec))
    try:
        step = normal.mid().solve(matrix.transpose() * target if is_tall else target, algorithm="approx")
    except ZeroDivisionError:
        raise Undecided("Newton's method broke down") from None
    step = step if is_tall else matrix.transpose() * step
    return [(x * scale).mid() for x, scale in zip(step.entries(), scales, strict=True)]


def rough_steps(rows: Sequence[Vector], weights: Sequence[arb], scales: Sequence[arb]) -> Steps | None:
    """Factor a large system once, and return a function that gives its shortest steps to about a dozen digits.

    The function takes the residuals of the rows times their weights. None is returned if the system is small, or too
    large to factor.
    """
    if min(len(rows), len(scales)) < LARGE:
        return None
    if len(rows) == len(scales) and is_sparse(rows):
        return partial(_RoughLU([enclosed(row) for row in rows]).step, weights)
    if len(rows) < len(scales) and len(rows) * len(scales) > MAX_SINGULAR and is_sparse(rows):
        steps = _shortest_sparse_steps(rows, weights, scales)
        if steps is not None:
            return steps
    return _float_steps(rows, weights, scales) if len(rows) * len(scales) <= MAX_ENTRIES else None


class _RoughLU(SparseLU):
    """This factorization of a square system omits a row that may depend on others, as a redundant constraint does."""

    def _pivot_column(self, row: Vector, uses: Mapping[int, int]) -> int | None:
        # Radii that grew from row to row would soon swamp a long chain, so each pivot row starts afresh.
        blur = arb(1, (1, -2 * ctx.prec // 3))
        kept = {j: enclose(x).mid() * blur for j, x in row.items() if evident_sign(x)}
        row.clear()
        row.update(kept)
        return super()._pivot_column(row, uses)

    def step(self, weights: Sequence[arb], residuals: Sequence[arb]) -> list[arb]:
        targets: Vector = {i: -r / weight for i, (r, weight) in enumerate(zip(residuals, weights, strict=True))}
        return [enclose(x).mid() for x in dense(self._backward(self._forward(targets), {}), len(weights))]


def _shortest_sparse_steps(rows: Sequence[Vector], weights: Sequence[arb], scales: Sequence[arb]) -> Steps | None:
    """With fewer rows J than unknowns, the shortest step is J'y, where JJ'y cancels the residuals.

    None is returned where JJ' would not be sparse.
    """
    columns = transpose({i: {j: enclose(x) * scales[j] for j, x in row.items()} for i, row in enumerate(rows)})
    if sum(len(column) ** 2 for column in columns.values()) > MAX_FILL * len(scales):
        return None
    normal = outer_sum([*columns.values()], [*columns.values()])
    factors = _RoughLU([normal.get(i, {}) for i in range(len(rows))])

    def steps(residuals: Sequence[arb]) -> list[arb]:
        y = dict(enumerate(factors.step(weights, residuals)))
        return [(enclose(dot(columns.get(j, {}), y)) * scale).mid() for j, scale in enumerate(scales)]

    return steps


def _float_steps(rows: Sequence[Vector], weights: Sequence[arb], scales: Sequence[arb]) -> Steps | None:
    import numpy

    with numpy.errstate(all="ignore"), suppress(numpy.linalg.LinAlgError):
        matrix = float_table(rows, len(scales)) * numpy.outer([*map(float, weights)], [*map(float, scales)])
        inverse = _regular_inverse(matrix)
        if inverse is None:
            if matrix.size > MAX_SINGULAR:
                return None
            inverse = numpy.linalg.pinv(matrix, 1e-12)

        def steps(residuals: Sequence[arb]) -> list[arb]:
            size = norm(residuals) + arb((1, -4 * ctx.prec))
            step = inverse @ [float(r / size) for r in residuals]
            return [(-x * size * scale).mid() for x, scale in zip(step.tolist(), scales, strict=True)]

        return steps
    return None


def _regular_inverse(matrix: Any) -> Any:
    """Return the pseudoinverse of a matrix of full rank, or else None. This is many times as quick as an SVD."""
    import numpy

    height, width = matrix.shape
    if height > width:
        inverse = _regular_inverse(matrix.T)
        return None if inverse is None else inverse.T
    with suppress(numpy.linalg.LinAlgError):
        inverse = numpy.linalg.inv(matrix) if height == width else numpy.linalg.solve(matrix @ matrix.T, matrix).T
        probe = numpy.random.default_rng(0).normal(size=height)
        return inverse if abs(matrix @ (inverse @ probe) - probe).max() < 1e-5 else None
    return None
