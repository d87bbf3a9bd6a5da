"""Closed intervals whose ends are exact numbers or infinite."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from flint import fmpq

from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign, total

Bound = Number | None
"""A bound that is None is infinite."""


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
        """The side is 1 if the interval is nonnegative, -1 if it is nonpositive, and otherwise 0."""
        return 1 if self.low_sign >= 0 else -1 if self.high_sign <= 0 else 0

    def is_within(self, low: Number, high: Number) -> bool:
        return self.low is not None and self.high is not None and sign(self.low - low) >= 0 <= sign(high - self.high)

    def scaled(self, factor: Number) -> "Range":
        side = sign(factor)
        low, high = (None if end is None else end * factor for end in (self.low, self.high))
        return Range(low, high) if side > 0 else Range(high, low) if side else Range(ZERO, ZERO)

    def absolute(self) -> "Range":
        """Return bounds on the absolute value."""
        if self.side > 0:
            return self
        mirrored = self.scaled(-ONE)
        return mirrored if self.side < 0 else _hull([self, mirrored]).meet(Range(ZERO))

    def meet(self, other: "Range") -> "Range":
        return Range(extreme([self.low, other.low], 1, False), extreme([self.high, other.high], -1, False))


def extreme(bounds: Iterable[Bound], side: int, infinite_wins: bool) -> Bound:
    """Return the largest (side 1) or the smallest (side -1) bound."""
    bounds = list(bounds)
    finite = [bound for bound in bounds if bound is not None]
    if not finite or (infinite_wins and len(finite) < len(bounds)):
        return None
    return reduce(lambda a, b: a if sign(a - b) == side else b, finite)


def _hull(ranges: list[Range]) -> Range:
    return Range(extreme((r.low for r in ranges), -1, True), extreme((r.high for r in ranges), 1, True))


def range_product(a: Range, b: Range) -> Range:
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
