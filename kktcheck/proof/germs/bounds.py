"""Shows by exact algebra that a function cannot fall near a point, and finds where it keeps its value.

Unlike truncated series, this can see that a function is constant along a curve.
"""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial

from kktcheck.arithmetic.linear.vectors import dot
from kktcheck.arithmetic.numbers.real import evident_sign, sign
from kktcheck.base.budget import OutOfTime
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import (
    Node,
    negated,
    ordered,
    polynomial_node,
    product,
    shifted,
    weighted_sum,
)
from kktcheck.model.calculus.polynomials import expanded
from kktcheck.model.point import Point
from kktcheck.proof.germs.blocks import Blocks
from kktcheck.proof.germs.factors import local_factors
from kktcheck.proof.germs.orthant import Orthant
from kktcheck.proof.oracle import Condition, Oracle


def level_set(point: Point, conditions: Sequence[Condition], node: Node, oracle: Oracle | None) -> list[Node] | None:
    """If the node cannot fall where the conditions hold: nodes that all keep their values just where it keeps its own.

    With no oracle only quick steps are taken.
    """
    for method in (_in_blocks, _by_factors, partial(_in_blocks, opened=True)):
        try:
            found = method(point, conditions, node, oracle)
        except OutOfTime:
            raise
        except Undecided:
            continue
        if found is not None:
            return found
    return None


def _by_factors(point: Point, conditions: Sequence[Condition], node: Node, oracle: Oracle | None) -> list[Node] | None:
    factors = local_factors(point, node)
    side = factors.side
    if set(factors.powers) == {node}:
        return None
    if list(factors.powers.values()) == [1]:
        return _in_blocks(point, conditions, weighted_sum([(side, factors.odd[0])]), oracle)
    for factor in factors.odd:
        tries = ((1, factor), (-1, negated(factor)))
        side *= next((s for s, signed in tries if _in_blocks(point, conditions, signed, oracle) is not None), 0)
        if not side:
            return None
    return None if side < 0 else [node] if side else []


def _in_blocks(
    point: Point, conditions: Sequence[Condition], node: Node, oracle: Oracle | None, opened: bool = False
) -> list[Node] | None:
    conditions = [*conditions, *_restatements(point, conditions, node)]
    conditions = sorted(conditions, key=lambda condition: (condition[1] != "=", len(ordered([condition[0]]))))
    blocks = Blocks(point, [*(condition for condition, _ in conditions), node], opened)
    orthant = Orthant([shifted(block, point.at.value(block)) for block in blocks.nodes], oracle)
    zeros = orthant.zeros(orthant.restrict(blocks.polynomials, [relation for _, relation in conditions]))
    return (
        None if zeros is None else [product(polynomial_node(f, orthant.meanings) for f in factors) for factors in zeros]
    )


def _restatements(point: Point, conditions: Sequence[Condition], node: Node) -> Iterator[Condition]:
    """Parts of the node that have a condition's sign without being written like it, as atan(u) has that of u."""
    at = point.at
    for part in ordered([node]) if conditions else ():
        if (
            part.kind not in ("function", "sum")
            or part.degree == 1
            or not any(map(evident_sign, at.gradient(part).values()))
        ):
            continue
        factors = local_factors(point, part, multiply_out=False)
        for core, (condition, relation) in itertools.product(
            factors.powers if len(factors.powers) == 1 else (), conditions
        ):
            mine, theirs = at.gradient(core), at.gradient(condition)
            side = sign(dot(mine, theirs)) if factors.odd else 0
            if side and sign(dot(mine, mine) * dot(theirs, theirs) - dot(mine, theirs) * dot(mine, theirs)) == 0:
                difference = weighted_sum([(dot(theirs, theirs), core), (-dot(mine, theirs), condition)])
                if (core is not part or not difference.is_constant) and expanded(difference).is_constant:
                    yield weighted_sum([(side * factors.side, part)]), relation
