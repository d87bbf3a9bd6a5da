"""Writes a function's change from a point as a factor that keeps its sign, times powers of factors that vanish."""

from dataclasses import dataclass

from kktcheck.arithmetic.numbers.real import is_zero, sign
from kktcheck.model.calculus.graph import Node, shifted, summands
from kktcheck.model.calculus.polynomials import factored
from kktcheck.model.point import Point

MAX_FLATNESS = 4


@dataclass(frozen=True)
class Factors:
    """Near the point, the change has the sign of side * product(change of node^count). Side 0 means no change."""

    side: int
    powers: dict[Node, int]

    @property
    def odd(self) -> list[Node]:
        return [node for node, count in self.powers.items() if count % 2]

    def times(self, other: "Factors", count: int = 1) -> "Factors":
        powers = dict(self.powers)
        for node, inner in other.powers.items():
            powers[node] = powers.get(node, 0) + inner * count
        return Factors(self.side * other.side**count, powers)


def local_factors(point: Point, node: Node, multiply_out: bool = True) -> Factors:
    """The node must be analytic at the point."""
    at, terms = point.at, summands(node)
    if not terms:
        return Factors(0, {})
    if node.kind == "sum" and len(terms) == 1:
        return Factors(sign(terms[0][0]), {}).times(local_factors(point, terms[0][1], multiply_out))
    if node.kind == "max":
        return local_factors(point, at.partials(node)[0][0], multiply_out)
    if node.function is not None:
        child = node.children[0]
        if (node.whole_exponent or 0) > 0 and sign(at.value(child)) == 0:
            return Factors(1, {}).times(local_factors(point, child, multiply_out), node.whole_exponent or 0)
        coefficients = node.function.taylor(at.value(child), MAX_FLATNESS)
        count = next((k for k in range(1, MAX_FLATNESS + 1) if sign(coefficients[k])), 0)
        if not count:
            return Factors(1, {node: 1})
        return Factors(sign(coefficients[count]), {}).times(local_factors(point, child, multiply_out), count)
    if node.kind == "product" and sign(at.value(node)) == 0:
        return _product(point, [(child, 1) for child in node.children], multiply_out)
    if multiply_out and not any(map(sign, at.gradient(node).values())):
        change = shifted(node, at.value(node))
        parts = factored(change)
        if parts is not None and any(is_zero(at.value(part)) for part, _ in parts):
            return _product(point, parts, multiply_out=False)
    return Factors(1, {node: 1})


def _product(point: Point, parts: list[tuple[Node, int]], multiply_out: bool) -> Factors:
    result = Factors(1, {})
    for part, count in parts:
        side = sign(point.at.value(part))
        result = result.times(Factors(side, {}) if side else local_factors(point, part, multiply_out), count)
    return result
