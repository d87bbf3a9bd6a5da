"""The linear algebra of a step of Newton's method."""

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress

from flint import arb, arb_mat, ctx

from kktcheck.algebra.elimination import Solver
from kktcheck.algebra.factors import LARGE
from kktcheck.algebra.krawczyk import is_sparse
from kktcheck.algebra.vectors import Vector, ball_matrix, dense, float_table
from kktcheck.base.errors import Undecided
from kktcheck.numbers.real import Real, enclose

MAX_PRECISE = 700
MAX_FLOATS = 16_000_000
Steps = Callable[[Sequence[arb]], list[arb]]


def norm(values: Sequence[arb]) -> arb:
    return sum((value * value for value in values), arb(0)).mid().sqrt().mid()


def scaled_norm(vector: Vector, scales: Sequence[arb]) -> arb:
    entries = [scales[j] * (x.ball if isinstance(x, Real) else x) for j, x in vector.items()]
    return sum(map(operator.mul, entries, entries), arb(0)).mid().sqrt().mid()


def least_step(rows: Sequence[Vector], residuals: Sequence[arb], scales: Sequence[arb]) -> list[arb]:
    """The shortest step, in units of `scales`, that about cancels the residuals. Damping handles dependent rows."""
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
    """For a large system: the same to a dozen digits, for any residuals of the rows times their weights.

    None where that cannot be had.
    """
    if min(len(rows), len(scales)) < LARGE:
        return None
    if len(rows) == len(scales) and is_sparse(rows):
        with suppress(Undecided):
            return _sparse_steps(rows, weights, scales)
    return _float_steps(rows, weights, scales) if len(rows) * len(scales) <= MAX_FLOATS else None


def _sparse_steps(rows: Sequence[Vector], weights: Sequence[arb], scales: Sequence[arb]) -> Steps:
    solver = Solver([{j: enclose(x).mid() for j, x in row.items()} for row in rows])

    def steps(residuals: Sequence[arb]) -> list[arb]:
        step = solver.solve({i: -r / weight for i, (r, weight) in enumerate(zip(residuals, weights, strict=True))})
        return [enclose(x).mid() for x in dense(step, len(scales))]

    return steps


def _float_steps(rows: Sequence[Vector], weights: Sequence[arb], scales: Sequence[arb]) -> Steps | None:
    import numpy

    with numpy.errstate(all="ignore"), suppress(numpy.linalg.LinAlgError):
        matrix = float_table(rows, len(scales)) * numpy.outer([*map(float, weights)], [*map(float, scales)])
        if len(rows) == len(scales):
            inverse = numpy.linalg.inv(matrix)
        elif len(rows) < len(scales):
            inverse = numpy.linalg.solve(matrix @ matrix.T, matrix).T
        else:
            inverse = numpy.linalg.solve(matrix.T @ matrix, matrix.T)

        def steps(residuals: Sequence[arb]) -> list[arb]:
            size = norm(residuals) + arb((1, -4 * ctx.prec))
            step = inverse @ [float(r / size) for r in residuals]
            return [(-x * size * scale).mid() for x, scale in zip(step.tolist(), scales, strict=True)]

        probe = numpy.random.default_rng(0).normal(size=min(matrix.shape))
        back = matrix @ (inverse @ probe) if len(rows) <= len(scales) else inverse @ (matrix @ probe)
        return steps if abs(back - probe).max() < 1e-5 else None
    return None
