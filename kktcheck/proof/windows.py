"""Which values a typed point stands for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_UP, Context, Decimal
from functools import cache, cached_property, reduce

from flint import arb, fmpq

from kktcheck.base.errors import Undecided
from kktcheck.calculus.closed_form import decimal
from kktcheck.numbers.ball import midpoint
from kktcheck.numbers.real import ZERO, Number, enclose, sign

NEGLIGIBLE = fmpq(1, 10**30)


def size_of(number: Number) -> Number:
    return number * sign(number)


def _is_at_most(a: Number, b: Number) -> bool:
    """Whether |a| <= b, without asking for the sign of a."""
    return sign(b - a) >= 0 and sign(b + a) >= 0


@dataclass(frozen=True)
class Window:
    values: Sequence[Number]
    digits: Sequence[Decimal | None]
    tolerance: fmpq
    peers: Sequence[Sequence[int]]
    """For each coordinate, those whose largest sets its size: all of its matrix, or itself."""

    @property
    def is_exact(self) -> bool:
        return not self.tolerance or all(digits is None for digits in self.digits)

    def _last_place(self, i: int) -> tuple[fmpq, bool]:
        """How far the digits typed allow the value to be, and whether that distance itself is allowed."""
        digits = self.digits[i]
        if digits is None:
            return ZERO, True
        exponent = int(digits.as_tuple().exponent)
        if len(digits.as_tuple().digits) >= 3:
            return fmpq(10) ** exponent, False
        return fmpq(10) ** exponent / 2 if exponent <= -3 else ZERO, True

    def _sizes(self, point: Sequence[Number]) -> Callable[[int], Number]:
        """What the tolerance multiplies, for each coordinate."""

        @cache
        def of_group(first: int) -> Number:
            largest = max((point[j] for j in self.peers[first]), key=lambda x: abs(enclose(x)).mid())
            return ZERO if _is_at_most(largest, NEGLIGIBLE) else size_of(largest)

        def size(i: int) -> Number:
            shared = of_group(self.peers[i][0])
            return fmpq(1) if _is_at_most(point[i], NEGLIGIBLE) and sign(shared - 1) < 0 else shared

        return size

    @cached_property
    def _largest(self) -> dict[int, arb]:
        """For each group of peers, by its first: how large the digits allow one of them to be."""
        return {
            i: reduce(arb.max, (abs(enclose(self.values[j])) + self._last_place(j)[0] for j in group))
            for i, group in enumerate(self.peers)
            if group[0] == i
        }

    def _digits_allow(self, point: Sequence[Number], i: int) -> bool:
        gap, (reach, closed) = point[i] - self.values[i], self._last_place(i)
        return bool(reach) and _is_at_most(gap, reach) and (closed or sign(gap * gap - reach * reach) < 0)

    def holds(self, point: Sequence[Number]) -> bool:
        size = self._sizes(point)
        return not self.is_exact and all(
            self._digits_allow(point, i) or _is_at_most(point[i] - typed, self.tolerance * size(i))
            for i, typed in enumerate(self.values)
        )

    def tolerance_text(self, point: Sequence[Number]) -> str:
        """About the least tolerance under which the window would hold this point."""
        outside, size = (i for i in range(len(point)) if not self._digits_allow(point, i)), self._sizes(point)
        gaps = (abs(enclose((point[i] - self.values[i]) / size(i))) for i in outside)
        needed = Decimal(decimal(midpoint(reduce(arb.max, gaps, arb(0)).upper()) * fmpq(1001, 1000)))
        return str(Context(2, ROUND_UP).plus(needed).max(Decimal("1e-30"))).lower()

    def pieces(self, i: int) -> list[arb]:
        """Balls that cover the values for which one coordinate can stand."""
        typed, tolerance = enclose(self.values[i]), self.tolerance
        if tolerance >= 1:
            raise Undecided("with a tolerance of 1 or more the values are unbounded")
        reach = (self._largest[self.peers[i][0]] * tolerance / (1 - tolerance)).max(arb(self._last_place(i)[0]))
        near, zero = typed + arb(0, reach.upper()), arb(0, arb(NEGLIGIBLE).upper())
        if abs(typed) > tolerance + NEGLIGIBLE:
            return [near]
        return [near.union(zero)] if near.overlaps(zero) else [near, zero]

    def intervals(self, i: int) -> list[tuple[Number, Number, bool]]:
        """The values for which a coordinate that is not in a matrix stands: ends, and whether they are included."""
        typed, (reach, closed) = self.values[i], self._last_place(i)
        if self.is_exact:
            return [(typed, typed, True)]
        if self.tolerance >= 1:
            raise Undecided("with a tolerance of 1 or more the values are unbounded")
        low, high = (typed / (1 + side * sign(typed) * self.tolerance) for side in (1, -1))
        found = [(typed - reach, typed + reach, closed)] * bool(reach) + [(low, high, True)]
        return found + [(ZERO, ZERO, True)] * (sign(typed) != 0 and _is_at_most(typed, self.tolerance))

    def hull(self) -> list[arb]:
        return [reduce(arb.union, self.pieces(i)) for i in range(len(self.values))]
