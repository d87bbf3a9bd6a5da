"""A rounding box is the set of values for which typed numbers stand. `rule.py` has the rule that gives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

from flint import arb, fmpq

from kktcheck.arithmetic.numbers.ball import ball_power
from kktcheck.arithmetic.numbers.real import ZERO, Number, enclose, evident_sign, sign

NEGLIGIBLE = fmpq(1, 10**30)
"""An enclosed number counts as 0 if its ball holds 0 and is narrower than this, since no ball can prove it 0."""


class Interval(NamedTuple):
    low: fmpq
    high: fmpq
    open_ends: frozenset[int] = frozenset()
    """It has -1 if the low end is left out, and 1 if the high end is."""

    def holds(self, number: Number) -> bool:
        ends = ((-1, self.low), (1, self.high))
        return all(sign((end - number) * side) >= (side in self.open_ends) for side, end in ends)

    @property
    def ball(self) -> arb:
        return arb(self.low).union(arb(self.high))

    def join(self, other: "Interval") -> "Interval":
        """Return the smallest interval that holds both."""
        low, high = min(self.low, other.low), max(self.high, other.high)
        closed = self._closed_ends(low, high) | other._closed_ends(low, high)
        return Interval(low, high, frozenset({-1, 1} - closed))

    def meet(self, other: "Interval") -> "Interval":
        """Return the intersection of two intervals that overlap."""
        low, high = max(self.low, other.low), min(self.high, other.high)
        ends = ((-1, low), (1, high))
        return Interval(low, high, frozenset(side for side, end in ends if not (self.holds(end) and other.holds(end))))

    def _closed_ends(self, low: fmpq, high: fmpq) -> set[int]:
        return {side for side, end in ((-1, low), (1, high)) if self.holds(end)}


class Leeway(NamedTuple):
    """A decimal stands for the values in `interval`, and for 0 too if it `is_noise`.

    `last_digit` holds those of them that would be typed with the same digits, so that these cannot tell them apart.
    Distances from the decimal are measured in units of `scale`.
    """

    interval: Interval
    last_digit: Interval
    is_noise: bool
    scale: fmpq

    def holds(self, number: Number) -> bool:
        return (self.is_noise and counts_as_zero(number)) or self.interval.holds(number)


def counts_as_zero(number: Number) -> bool:
    return not evident_sign(number) and bool(abs(enclose(number)) < NEGLIGIBLE)


@dataclass(frozen=True)
class RoundingBox:
    """The points for which `values` stand. A value with no leeway is exact."""

    values: Sequence[Number]
    leeways: Sequence[Leeway | None]

    @cached_property
    def fixed(self) -> dict[int, Number]:
        """These coordinates stand only for themselves."""
        pairs = enumerate(zip(self.values, self.leeways, strict=True))
        return {i: x for i, (x, room) in pairs if room is None or room.interval.low == room.interval.high}

    @property
    def is_exact(self) -> bool:
        return len(self.fixed) == len(self.values)

    def holds(self, point: Sequence[Number]) -> bool:
        """The exact coordinates are compared last, since a proof of equality may be long."""
        triples = list(zip(self.values, self.leeways, point, strict=True))
        exact = [(typed, x) for typed, leeway, x in triples if leeway is None]
        return (
            all(enclose(typed).overlaps(enclose(x)) for typed, x in exact)
            and all(leeway.holds(x) for _, leeway, x in triples if leeway is not None)
            and all(sign(x - typed) == 0 for typed, x in exact)
        )

    def stands_for_zero(self, i: int) -> bool:
        leeway = self.leeways[i]
        return sign(self.values[i]) == 0 if leeway is None else leeway.holds(ZERO)

    def pieces(self, i: int) -> list[arb]:
        """Return balls that cover the values for which one coordinate stands."""
        leeway = self.leeways[i]
        if leeway is None:
            return [enclose(self.values[i])]
        near = leeway.interval.ball
        return [near, arb(0)] if leeway.is_noise and not near.contains(0) else [near]

    def hull(self) -> list[arb]:
        return [reduce(arb.union, self.pieces(i)) for i in range(len(self.values))]

    def distance(self, box: Sequence[arb]) -> arb:
        """Enclose the distances from the typed point to a box, with each decimal in units of its own scale.

        A coordinate that has the digits typed is at no distance. Exact coordinates do not count.
        """
        total = arb(0)
        for typed, leeway, x in zip(self.values, self.leeways, box, strict=True):
            if leeway is not None and not leeway.last_digit.low < x < leeway.last_digit.high:
                square = ball_power((x - enclose(typed)) / leeway.scale, 2)
                total += square.union(arb(0)) if x.overlaps(leeway.last_digit.ball) else square
        return total.nonnegative_part().sqrt()
