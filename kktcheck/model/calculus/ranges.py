"""Exact bounds on a node's values over an unbounded region, by interval arithmetic."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import reduce

from flint import fmpq

from kktcheck.arithmetic.intervals import Range, extreme, range_product, range_sum
from kktcheck.arithmetic.linear.symmetric import table_of
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, shifted


def _shape(node: Node) -> tuple[frozenset[tuple[Node, str]], Number, Number] | None:
    """Return (key, scale, offset). Nodes with the same key are affine functions of one another."""
    if node.kind != "sum":
        return frozenset({(node, "1")}), ONE, ZERO
    if not node.children or (len(node.children) > 1 and not all(isinstance(w, fmpq) for w in node.weights)):
        return None
    terms = sorted(zip(node.children, node.weights, strict=True), key=lambda term: id(term[0]))
    scale = terms[0][1]
    key = frozenset((child, "1" if weight is scale else str(weight / scale)) for child, weight in terms)
    return key, scale, node.offset


def _with_diagonals(nodes: Collection[Node]) -> list[Node]:
    """No diagonal entry of a symmetric matrix is below its least eigenvalue."""
    tables = (table_of(node.children) for node in nodes if node.kind == "eigenvalue")
    return [*nodes, *(row[i] for table in tables for i, row in enumerate(table))]


class Ranges:
    """The bounds hold where the given nodes are nonnegative, or positive, and the node in question is defined."""

    def __init__(self, nonnegative: Collection[Node] = (), positive: Collection[Node] = ()) -> None:
        self.semidefinite = {node.children for node in [*nonnegative, *positive] if node.kind == "eigenvalue"}
        self.definite = {node.children for node in positive if node.kind == "eigenvalue"}
        nonnegative, positive = _with_diagonals(nonnegative), _with_diagonals(positive)
        self._known: dict[object, Range] = {}
        self._positive: dict[object, list[tuple[Number, Number]]] = defaultdict(list)
        self._found: dict[Node, Range] = {}
        for key, scale, offset in filter(None, map(_shape, [*nonnegative, *positive])):
            with suppress(Undecided, ZeroDivisionError):
                self._known[key] = self._known.get(key, Range()).meet(Range(-offset).scaled(1 / scale))
        for key, scale, offset in filter(None, map(_shape, positive)):
            self._positive[key].append((scale, offset))

    def of(self, node: Node) -> Range:
        """Return bounds on the node. The signs of both are decided."""
        if node not in self._found:
            try:
                found = self._compute(node)
                shape = _shape(node) if self._known else None
                if shape is not None and shape[0] in self._known:
                    found = found.meet(range_sum([self._known[shape[0]].scaled(shape[1]), Range(shape[2], shape[2])]))
                ordered = found.low_sign <= found.high_sign
            except Undecided:
                ordered = False
            self._found[node] = found if ordered else Range()
        return self._found[node]

    def strict_side(self, node: Node) -> int:
        """Return 1 if the node is positive throughout, -1 if it is negative, and otherwise 0."""
        bounds = self.of(node)
        if bounds.low_sign > 0 or bounds.high_sign < 0:
            return bounds.side
        with suppress(Undecided, ZeroDivisionError):
            return bounds.side if bounds.side and self._avoids_zero(node, bounds.side) else 0
        return 0

    def _avoids_zero(self, node: Node, side: int) -> bool:
        key, scale, offset = _shape(node) or (None, ZERO, ZERO)
        for known_scale, known_offset in self._positive.get(key, ()):
            ratio = scale / known_scale
            if sign(ratio) == side and side * sign(offset - ratio * known_offset) >= 0:
                return True
        if node.origin is not None and node.origin.name != "huber" and node.origin.arguments in self.definite:
            return len(set(node.origin.place)) < 2
        if node.kind == "sum":
            terms = [(side * sign(weight), child) for weight, child in zip(node.weights, node.children, strict=True)]
            agree = side * sign(node.offset) >= 0 and all(self.of(child).side == s for s, child in terms if s)
            if agree and any(s and self.strict_side(child) for s, child in terms):
                return True
            return any(self._nears_asymptote(child, -s) for s, child in terms if s) and self._compute(node).side == side
        if node.kind == "product" or node.is_power:
            return all(map(self.strict_side, node.children))
        return self._nears_asymptote(node, -side)

    def _nears_asymptote(self, node: Node, side: int) -> bool:
        """Return whether the node's upper (1) or lower (-1) bound is one that its function never takes."""
        if node.function is None or not node.function.has_open_range:
            return False
        end, limit = (bounds.high if side > 0 else bounds.low for bounds in (self.of(node), node.function.range))
        return end is not None and limit is not None and sign(end - limit) == 0

    def is_in_domain(self, node: Node, interior: bool = False) -> bool:
        """Return whether a function's argument is proved to stay in its domain, or in the interior of that."""
        assert node.function is not None
        domain, (argument,) = node.function.domain, node.children
        if domain.poles is not None and not (domain.poles == "at zero" and self.strict_side(argument)):
            return False
        for end, side in domain.limits:
            gap = shifted(argument, fmpq(end)) if end else argument
            if side != (self.of(gap).side if domain.is_closed and not interior else self.strict_side(gap)):
                return False
        return True

    def _compute(self, node: Node) -> Range:
        origin = node.origin
        if origin and (
            origin.name == "huber" or (origin.arguments in self.semidefinite and len(set(origin.place)) < 2)
        ):
            return Range(ZERO)
        ranges = [self.of(child) for child in node.children]
        if node.kind == "sum":
            terms = [r.scaled(weight) for r, weight in zip(ranges, node.weights, strict=True)]
            return range_sum([*terms, Range(node.offset, node.offset)])
        if node.kind == "product":
            return reduce(range_product, ranges)
        if node.kind == "max":
            low = extreme([*(r.low for r in ranges), ZERO if opposite_pair(node) else None], 1, False)
            return Range(low, extreme((r.high for r in ranges), 1, True))
        return Range() if node.function is None else node.function.image(ranges[0])


def opposite_pair(node: Node) -> Node | None:
    """Return a branch u of a maximum in which -u is a branch too, if there is one."""
    seen = {}
    for child in node.children:
        shape = _shape(child)
        if shape is not None and isinstance(shape[1], fmpq) and isinstance(shape[2], fmpq):
            key, scale, offset = shape
            if (key, str(-scale), str(-offset)) in seen:
                return child
            seen[key, str(scale), str(offset)] = child
    return None
