"""Looks for witnesses that a function cannot fall near a point, and that a condition is redundant there."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from kktcheck.arithmetic.linear.elimination import span
from kktcheck.arithmetic.linear.vectors import Matrix
from kktcheck.arithmetic.numbers.real import sign
from kktcheck.base.budget import suppress_undecided
from kktcheck.model.calculus.graph import Node, weighted_sum
from kktcheck.model.point import Point
from kktcheck.proof.germs.bounds import Nonnegativity, in_blocks
from kktcheck.proof.germs.branches import Branch, Redundancy, replacements
from kktcheck.proof.germs.factors import local_factors
from kktcheck.proof.germs.orthant import Step
from kktcheck.proof.oracle import Condition, Oracle
from kktcheck.search.germs.orthant import SIDES, StepSearch


def find_nonnegativity(
    point: Point, conditions: Sequence[Condition], node: Node, oracle: Oracle | None
) -> Nonnegativity | None:
    """With no oracle only quick steps are tried."""
    for method in (_as_polynomial, _by_factors, partial(_as_polynomial, opened=True)):
        with suppress_undecided():
            if found := method(point, conditions, node, oracle):
                return found
    return None


def _as_polynomial(
    point: Point, conditions: Sequence[Condition], node: Node, oracle: Oracle | None, opened: bool = False
) -> Nonnegativity | None:
    orthant, change = in_blocks(point, conditions, node, opened)
    steps = StepSearch(orthant, oracle).steps(change)
    return None if steps is None else Nonnegativity("expanded" if opened else "blocks", (), [steps])


def _by_factors(
    point: Point, conditions: Sequence[Condition], node: Node, oracle: Oracle | None
) -> Nonnegativity | None:
    factors = local_factors(point, node)
    if set(factors.powers) == {node}:
        return None
    is_simple = list(factors.powers.values()) == [1]
    signs, steps = list[Literal[-1, 1]](), list[Sequence[Step]]()
    for factor in factors.odd:
        for side in SIDES:
            if is_simple and side * factors.side < 0:
                continue
            if found := _as_polynomial(point, conditions, weighted_sum([(side, factor)]), oracle):
                signs.append(side)
                steps += found.steps
                break
        else:
            return None
    return Nonnegativity("factors", signs, steps) if factors.side * math.prod(signs) >= 0 else None


def find_redundancy(point: Point, branch: Branch) -> Redundancy | None:
    """Only a condition whose gradient depends on the others is tried."""
    for k, side in _suspects(branch, span([point.at.gradient(node) for node, _ in branch]).combinations):
        found = find_nonnegativity(point, branch[:k] + branch[k + 1 :], weighted_sum([(side, branch[k][0])]), None)
        if found is not None and replacements(point, branch, Redundancy(k, side, found)) != [[branch[k]]]:
            return Redundancy(k, side, found)
    return None


def _suspects(branch: Branch, dependent: Matrix) -> Iterator[tuple[int, Literal[-1, 1]]]:
    """Yield a condition, and a sign that to first order the others give it."""
    for last in reversed(dependent):
        signs = {last: -1} | {j: sign(weight) for j, weight in dependent[last].items() if branch[j][1] != "="}
        for k in (k for k in signs if signs[k]):
            others = {-signs[k] * signs[j] for j in signs if j != k}
            yield from ((k, side) for side in reversed(SIDES) if side not in others)
