"""Checks by exact algebra that a function cannot fall near a point, and finds where it keeps its value.

Unlike truncated series, this can see that a function is constant along a curve.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from flint import fmpq_mpoly

from kktcheck.arithmetic.linear.vectors import dot
from kktcheck.arithmetic.numbers.real import evident_sign, sign
from kktcheck.model.calculus.graph import (
    Node,
    ordered,
    polynomial_node,
    product,
    shifted,
    weighted_sum,
)
from kktcheck.model.calculus.polynomials import expanded
from kktcheck.model.point import Point
from kktcheck.proof.fact import require
from kktcheck.proof.germs.blocks import Blocks
from kktcheck.proof.germs.factors import local_factors
from kktcheck.proof.germs.orthant import Orthant, Step
from kktcheck.proof.oracle import Condition, Oracle


class Nonnegativity(NamedTuple):
    """The function's change is nonnegative, as a polynomial in its `blocks`, `expanded`, or by its `factors`.

    Each factor of odd multiplicity has a sign and steps of its own. Otherwise there is one list of steps, and no sign.
    """

    method: Literal["blocks", "expanded", "factors"]
    signs: Sequence[Literal[-1, 1]]
    steps: Sequence[Sequence[Step]]


def level_set(
    point: Point, conditions: Sequence[Condition], node: Node, witness: Nonnegativity, oracle: Oracle | None
) -> list[Node]:
    """Check that the node cannot fall near the point, where the conditions hold.

    Return nodes that all keep their values just where it keeps its own. Series and the solver need an oracle.
    """

    def zeros(function: Node, steps: Sequence[Step]) -> list[Node]:
        orthant, change = in_blocks(point, conditions, function, opened=witness.method == "expanded")
        found = orthant.zeros(change, iter(steps), oracle)
        return [product(polynomial_node(f, orthant.meanings) for f in factors) for factors in found]

    if witness.method != "factors":
        require(len(witness.steps) == 1, "there must be one list of steps")
        return zeros(node, witness.steps[0])
    factors = local_factors(point, node)
    require(len(factors.odd) == len(witness.signs) == len(witness.steps), "each odd factor needs a sign and steps")
    require(factors.side * math.prod(witness.signs) in (0, 1), "the product may be negative")
    require(all(s in (-1, 1) for s in witness.signs), "a sign is not 1 or -1")
    signed = (weighted_sum([(s, factor)]) for s, factor in zip(witness.signs, factors.odd, strict=True))
    found = list(map(zeros, signed, witness.steps))
    if not factors.side:
        return []
    return found[0] if list(factors.powers.values()) == [1] else [node]


def in_blocks(point: Point, conditions: Sequence[Condition], node: Node, opened: bool) -> tuple[Orthant, fmpq_mpoly]:
    """Return a region that holds the solutions of the conditions, and a positive multiple of the node's change."""
    conditions = [*conditions, *_restatements(point, conditions, node)]
    conditions = sorted(conditions, key=lambda condition: (condition[1] != "=", len(ordered([condition[0]]))))
    blocks = Blocks(point, [*(condition for condition, _ in conditions), node], opened)
    orthant = Orthant([shifted(block, point.at.value(block)) for block in blocks.nodes])
    return orthant, orthant.restrict(blocks.polynomials, [relation for _, relation in conditions])


def _restatements(point: Point, conditions: Sequence[Condition], node: Node) -> Iterator[Condition]:
    """Yield parts of the node that have a condition's sign without being written like it, as atan(u) has that of u."""
    at = point.at
    if not conditions:
        return
    for part in ordered([node]):
        if (
            part.kind not in ("function", "sum")
            or part.degree == 1
            or not any(map(evident_sign, at.gradient(part).values()))
        ):
            continue
        factors = local_factors(point, part, multiply_out=False)
        if len(factors.powers) != 1:
            continue
        (core,) = factors.powers
        for condition, relation in conditions:
            mine, theirs = at.gradient(core), at.gradient(condition)
            side = sign(dot(mine, theirs)) if factors.odd else 0
            if side and sign(dot(mine, mine) * dot(theirs, theirs) - dot(mine, theirs) * dot(mine, theirs)) == 0:
                difference = weighted_sum([(dot(theirs, theirs), core), (-dot(mine, theirs), condition)])
                if (core is not part or not difference.is_constant) and expanded(difference).is_constant:
                    yield weighted_sum([(side * factors.side, part)]), relation
