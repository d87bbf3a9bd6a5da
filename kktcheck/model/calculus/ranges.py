"""Exact bounds on a node's values over an unbounded region, by interval arithmetic."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce

from flint import fmpq

from kktcheck.arithmetic.linear.symmetric import table_of
from kktcheck.arithmetic.numbers import functions
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign, total
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node

Bound = Number | None
"""None is infinite."""


@dataclass(frozen=True)
class Range:
    low: Bound = None
    high: Bound = None

    @property
    def low_sign(self) -> int:
        return -1 if self.low is None else sign(self.low)

    @property
    def high_sign(self) -> int:
        return 1 if self.high is None else sign(self.high)

    @property
    def side(self) -> int:
        """1 if it is nonnegative, -1 if it is nonpositive, and otherwise 0."""
        return 1 if self.low_sign >= 0 else -1 if self.high_sign <= 0 else 0

    def is_within(self, low: Number, high: Number) -> bool:
        return self.low is not None and self.high is not None and sign(self.low - low) >= 0 <= sign(high - self.high)

    def scaled(self, factor: Number) -> "Range":
        side = sign(factor)
        low, high = (None if end is None else end * factor for end in (self.low, self.high))
        return Range(low, high) if side > 0 else Range(high, low) if side else Range(ZERO, ZERO)

    def meet(self, other: "Range") -> "Range":
        return Range(_extreme([self.low, other.low], 1, False), _extreme([self.high, other.high], -1, False))


def _extreme(bounds: Iterable[Bound], side: int, infinite_wins: bool) -> Bound:
    """The largest (side 1) or smallest bound."""
    bounds = list(bounds)
    finite = [bound for bound in bounds if bound is not None]
    if not finite or (infinite_wins and len(finite) < len(bounds)):
        return None
    return reduce(lambda a, b: a if sign(a - b) == side else b, finite)


def _hull(ranges: list[Range]) -> Range:
    return Range(_extreme((r.low for r in ranges), -1, True), _extreme((r.high for r in ranges), 1, True))


def _multiply(a: Range, b: Range) -> Range:
    def at_infinity(direction: int) -> Range:
        low, high = (None if b.low_sign < 0 else ZERO), (None if b.high_sign > 0 else ZERO)
        return Range(low, high).scaled(fmpq(direction))

    pieces = [b.scaled(end) for end in (a.low, a.high) if end is not None]
    for direction, end, other in ((-1, a.low, a.high), (1, a.high, a.low)):
        if end is None:
            start, growth = b.scaled(ZERO if other is None else other), at_infinity(direction)
            pieces.append(range_sum([start, growth]))
    return _hull(pieces)


def range_sum(ranges: list[Range]) -> Range:
    lows, highs = [r.low for r in ranges], [r.high for r in ranges]
    return Range(*(None if any(end is None for end in ends) else total(ends) for ends in (lows, highs)))


def _shape(node: Node) -> tuple[frozenset[tuple[Node, str]], Number, Number] | None:
    """(key, scale, offset): nodes with the same key are affine functions of one another."""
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
    """Over the points where the given nodes are nonnegative, or positive, and the node in question is defined."""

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
        """The signs of its bounds are decided."""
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
        """1 if the node is positive throughout, -1 if it is negative, and otherwise 0."""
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
        if node.kind == "product" or node.name == "power":
            return all(map(self.strict_side, node.children))
        return node.name == "exp"

    def _nears_asymptote(self, node: Node, side: int) -> bool:
        """Is its bound on that side one that the function never takes?"""
        bounds = self.of(node)
        end = bounds.high if side > 0 else bounds.low
        return node.name in ("atan", "tanh") and end is not None and sign(end - side * _extent(node.name)) == 0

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
            return reduce(_multiply, ranges)
        if node.kind == "max":
            low = _extreme([*(r.low for r in ranges), ZERO if opposite_pair(node) else None], 1, False)
            return Range(low, _extreme((r.high for r in ranges), 1, True))
        return _function_range(node, ranges[0]) if node.kind == "function" else Range()


def opposite_pair(node: Node) -> Node | None:
    """A branch u of a maximum in which -u is a branch too."""
    seen = {}
    for child in node.children:
        shape = _shape(child)
        if shape is not None and isinstance(shape[1], fmpq) and isinstance(shape[2], fmpq):
            key, scale, offset = shape
            if (key, str(-scale), str(-offset)) in seen:
                return child
            seen[key, str(scale), str(offset)] = child
    return None


def _extent(name: str) -> Number:
    return ONE if name == "tanh" else functions.pi() / 2


def _function_range(node: Node, x: Range) -> Range:
    def at(end: Bound, limit: Bound = None) -> Bound:
        assert node.taylor is not None
        if end is None:
            return limit
        try:
            value: Number = node.taylor(end, 0)[0]
        except Undecided:
            return limit
        return value

    name, whole = node.name, node.whole_exponent
    if name == "power" and whole is not None and whole % 2 and not x.side:
        return Range(at(x.low), at(x.high)) if whole > 0 else Range()
    if name in ("power", "cosh"):
        odd = whole is not None and whole % 2 == 1
        mirrored = x.scaled(-ONE)
        size = x if x.side > 0 else mirrored if x.side < 0 else _hull([x, mirrored]).meet(Range(ZERO))
        rising = sign(node.exponent) > 0
        result = Range(at(size.low), at(size.high)) if rising else Range(at(size.high, ZERO), at(size.low))
        return result.scaled(-ONE) if odd and x.side < 0 else result
    if name in ("sin", "cos"):
        return Range(-ONE, ONE)
    if name == "XLogX":
        return Range(-functions.exp(-ONE))
    if name == "tan":
        return Range()
    limit = _extent(name) if name in ("tanh", "atan", "asin") else None
    return Range(at(x.low, ZERO if name == "exp" else None if limit is None else -limit), at(x.high, limit))
