"""Rewrites a system as a union of simpler ones with the same solutions near the point.

Products are split, repeated factors dropped, sums of squares opened, and conditions that merely repeat others
removed. This uses the functions as written, so what follows from it has no order.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from kktcheck.arithmetic.numbers.real import sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, negated, summands, weighted_sum
from kktcheck.model.point import Point
from kktcheck.proof.fact import require
from kktcheck.proof.germs.bounds import Nonnegativity, level_set
from kktcheck.proof.germs.factors import Factors, local_factors
from kktcheck.proof.oracle import Condition, Oracle, Relation

MAX_BRANCHES = 256
MAX_DEPTH = 6
MAX_TERMS = 3

Branch = list[Condition]


class Redundancy(NamedTuple):
    """The other conditions give this one's function a sign, so it follows from them or holds only with equality."""

    condition: int
    sign: Literal[-1, 1]
    nonnegativity: Nonnegativity


def branches(point: Point, conditions: Sequence[Condition], oracle: Oracle) -> list[Branch]:
    """The conditions are equations and weak inequalities. Nothing here rests on the solver's word."""
    options = [list(_split(point, node, relation)) for node, relation in conditions]
    return [simpler for branch in _combined(options) for simpler in _without_redundancy(point, branch, oracle)]


def _combined(options: Sequence[Sequence[Branch]]) -> Iterator[Branch]:
    if math.prod(map(len, options)) > MAX_BRANCHES:
        raise Undecided("the constraints split into too many cases")
    return (list(itertools.chain(*choice)) for choice in itertools.product(*options))


def _split(point: Point, node: Node, relation: Relation) -> Iterator[Branch]:
    check_time()
    factors = local_factors(point, node)
    if factors.side == 0:
        yield []
        return
    odd = [] if relation == "=" else factors.odd
    if 2 ** len(odd) > MAX_BRANCHES:
        raise Undecided("a product has too many factors")
    for factor in factors.powers:
        if factor not in odd:
            squares = _squares(point, factor)
            if squares is None:
                yield [(factor, "=")]
                yield from _singular_part(point, factor)
            else:
                yield from _all_zero(point, squares[1])
    if relation == "=":
        return
    for sides in itertools.product((1, -1), repeat=len(odd)):
        if factors.side * math.prod(sides) < 0:
            yield from _combined([list(_sided(point, *pair)) for pair in zip(odd, sides, strict=True)])


def _sided(point: Point, factor: Node, side: int) -> Iterator[Branch]:
    """Yield the branches on which the factor's change has this sign, or is 0."""
    squares = _squares(point, factor)
    if squares is None:
        yield [(negated(factor) if side > 0 else factor, "<=")]
        yield from _singular_part(point, factor)
    elif squares[0] == side:
        yield []
    else:
        yield from _all_zero(point, squares[1])


def _singular_part(point: Point, node: Node) -> Iterator[Branch]:
    """Yield where each term of a flat sum is 0, since the sum's gradient can check no curve there."""
    terms = [term for _, term in summands(node)]
    if 1 < len(terms) <= MAX_TERMS and not any(sign(x) for term in terms for x in point.at.gradient(term).values()):
        yield from _all_zero(point, terms)


def _all_zero(point: Point, nodes: Sequence[Node]) -> Iterator[Branch]:
    return _combined([list(_split(point, node, "=")) for node in nodes])


def _squares(point: Point, node: Node) -> tuple[int, list[Node]] | None:
    """Return the sign and the terms of a sum whose terms all change the same way."""
    if len(summands(node)) < 2:
        return None
    parts: list[Factors] = [Factors(sign(w), {}).times(local_factors(point, term)) for w, term in summands(node)]
    sides = {part.side for part in parts} - {0}
    if len(sides) != 1 or any(part.odd for part in parts):
        return None
    return sides.pop(), [term for (_, term), part in zip(summands(node), parts, strict=True) if part.side]


def _without_redundancy(point: Point, branch: Branch, oracle: Oracle, depth: int = 0) -> list[Branch]:
    branch = sorted(dict.fromkeys(branch), key=lambda condition: condition[1] != "=")
    witness = oracle.propose_redundancy(point, branch) if depth < MAX_DEPTH else None
    if witness is None:
        return [branch]
    rest = branch[: witness.condition] + branch[witness.condition + 1 :]
    options = replacements(point, branch, witness)
    return [new for more in options for new in _without_redundancy(point, rest + more, oracle, depth + bool(more))]


def replacements(point: Point, branch: Branch, witness: Redundancy) -> list[Branch]:
    """Check the witness, and return the alternatives that can take the place of its condition."""
    k, side = witness.condition, witness.sign
    require(0 <= k < len(branch) and side in (-1, 1), "there is no such condition or sign")
    (node, relation), rest = branch[k], branch[:k] + branch[k + 1 :]
    zeros = level_set(point, rest, weighted_sum([(side, node)]), witness.nonnegativity, None)
    return [[]] if side < 0 and relation != "=" else list(_all_zero(point, zeros))
