"""This engine proposes exact solutions of homogeneous linear conditions with cones.

It guesses with our interior-point method, because Clarabel's memory grows with the fourth power of a matrix's order
however few the unknowns are, and a failed allocation there aborts the worker.
"""

from collections.abc import Collection, Iterator

from flint import arb

from kktcheck.arithmetic.linear.elimination import kernel, solve
from kktcheck.arithmetic.linear.vectors import (
    Matrix,
    Vector,
    columns_of,
    combination,
    product,
    require_room,
    sparse,
    transpose,
)
from kktcheck.arithmetic.numbers.ball import midpoint, simplest_between
from kktcheck.arithmetic.numbers.real import ONE, ZERO, enclose
from kktcheck.model.calculus.graph import constant, variable_nodes, weighted_sum
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.search.engines.interior import Cones, deepest_point

SPACINGS = (4, 8, 14, 20, 26, 44)
"""A guess is rounded to these many bits. Few give plain numbers, and find solutions on a cone's boundary."""


def cone_points(
    rows: Matrix, zero: Collection[int], signed: Collection[int], strict: Collection[int], cones: Cones
) -> Iterator[Vector]:
    """Yield vectors that may make the `zero` rows 0, the `signed` ones nonnegative, and each cone's rows a member.

    They lie as deep as possible inside the `strict` rows and the cones, and inside the others where that costs nothing.
    """
    unknowns = columns_of(rows.values())
    place = {j: k for k, j in enumerate(unknowns)}
    packed = {i: {place[j]: x for j, x in row.items()} for i, row in rows.items()}
    basis = kernel([packed[i] for i in zero], len(unknowns))
    if not basis:
        return
    require_room(len(basis), len(basis))
    order = list(dict.fromkeys([*signed, *(i for _, members in cones for i in members)]))
    images = product({k: packed[i] for k, i in enumerate(order)}, transpose(dict(enumerate(basis))))
    x = variable_nodes(len(basis))
    nodes = [weighted_sum((-c, x[j]) for j, c in images.get(k, {}).items()) for k in range(len(order))]
    at = {i: k for k, i in enumerate(order)}
    blocks = [(cone, [at[i] for i in members]) for cone, members in cones]
    # The conditions are homogeneous, so one equality fixes the scale and excludes 0.
    normalization = [(ONE, nodes[at[i]]) for i in signed] + [
        (c, nodes[k]) for cone, ks in blocks for c, k in zip(cone.centre, ks, strict=True)
    ]
    conditions = (
        *(StandardConstraint("", node, False) for node in nodes),
        StandardConstraint("", weighted_sum(normalization, ONE), True),
    )
    form = StandardForm(("",) * len(x), tuple(x), constant(ZERO), conditions, (), False)
    guess = deepest_point(form, [0.0] * len(x), [at[i] for i in strict], blocks)
    values = [sum(float(enclose(c)) * guess[j] for j, c in images.get(at[i], {}).items()) for i in signed]
    active = [images.get(at[i], {}) for i, v in zip(signed, values, strict=True) if v < 1e-7 and i not in strict]
    leading = [value for i, value in zip(signed, values, strict=True) if i in strict and value > 1e-7]
    unit = leading[-1] if leading else max(map(abs, guess)) or 1.0
    for bits in SPACINGS:
        short = [simplest_between(*(midpoint(arb(v / unit) + arb((side, -bits))) for side in (-1, 1))) for v in guess]
        weights = solve(active, [ZERO] * len(active), sparse(short)) or {}
        yield {unknowns[k]: c for k, c in combination((w, basis[j]) for j, w in weights.items()).items()}
