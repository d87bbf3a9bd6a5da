"""Recognises norms, however they were typed."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from flint import fmpq

from kktcheck.arithmetic.linear.cones import NormCone
from kktcheck.arithmetic.linear.quadratic import complete_squares, form_signs
from kktcheck.arithmetic.linear.vectors import Matrix
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import Node, constant, ordered, raised, summands, variables_in, weighted_sum
from kktcheck.model.calculus.ranges import opposite_pair
from kktcheck.model.functions.exponential import X_LOG_X


@dataclass(frozen=True)
class Norm:
    """The node that this describes is the norm of `entries` in this cone, to the power `degree`."""

    cone: NormCone
    entries: tuple[Node, ...]
    degree: Number


def is_root(node: Node) -> bool:
    """Return whether the node is a fractional power or x*log(x), which may have a value and no derivative at 0."""
    return node.function is X_LOG_X or (node.is_power and node.whole_exponent is None)


def quadratic_parts(node: Node) -> tuple[Evaluation, Matrix]:
    """Return a quadratic's evaluation at the origin, and its Hessian in the variables that it has."""
    used = variables_in([node])
    at = Evaluation([ZERO] * (max(used, default=-1) + 1))
    hessian = at.hessian([(ONE, node)])
    return at, hessian if 2 * len(used) > len(hessian) else {i: hessian[i] for i in sorted(used)}


def _bordered(node: Node) -> Matrix:
    """Return twice the matrix of a quadratic, in which the last index stands for the constant 1."""
    at, hessian = quadratic_parts(node)
    last, slope = len(at.inputs), at.gradient(node)
    bordered = {i: row | ({last: slope[i]} if i in slope else {}) for i, row in hessian.items()}
    return bordered | {last: slope | {last: 2 * at.value(node)}}


def is_sum_of_squares(node: Node) -> bool:
    """Return whether the node is a quadratic that is proved to be nowhere negative."""
    with suppress(Undecided):
        return node.degree == 2 and form_signs(_bordered(node)).negative is None
    return False


def _as_squares(node: Node) -> list[tuple[Number, Node, fmpq]]:
    if not is_sum_of_squares(node):
        return []
    matrix = _bordered(node)
    found = complete_squares(matrix, matrix)
    if any(sign(x) for row in found.rest.values() for x in row.values()):
        return []
    x = {n.index: n for n in ordered([node]) if n.kind == "variable"}
    return [
        (weight / 2, weighted_sum((c, x.get(j, constant(ONE))) for j, c in (row | {i: ONE}).items()), fmpq(2))
        for i, weight, row in found.squares
    ]


def _as_powers(node: Node) -> list[tuple[Number, Node, fmpq]] | None:
    """Return the node as a sum of weight * |u|^p, with positive weights."""
    terms = []
    for weight, term in summands(node):
        base, p = (term.children[0], term.exponent) if term.is_power else (term, ONE)
        inside = opposite_pair(base) if base.kind == "max" and len(base.children) == 2 else None
        if not isinstance(p, fmpq) or p <= 0 or sign(weight) <= 0 or (inside is None and (p / 2).q != 1):
            return None
        terms.append((weight, inside or base, p))
    return terms if sign(node.offset) == 0 else None


def is_kink(node: Node) -> bool:
    return node.kind == "max" or as_norm(node) is not None


@lru_cache(maxsize=4096)
def as_norm(node: Node) -> Norm | None:
    if not node.is_power or not is_root(node):
        return None
    terms = _as_powers(node.children[0]) or _as_squares(node.children[0])
    p = min((exponent for _, _, exponent in terms), default=ONE)
    if p <= 1 or any((exponent / p).q != 1 for _, _, exponent in terms):
        return None
    entries = tuple(raised(u, int((exponent / p).p)) for _, u, exponent in terms)
    return Norm(NormCone(p, tuple(weight for weight, _, _ in terms)), entries, p * node.exponent)
