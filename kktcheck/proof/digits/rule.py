"""The rule for digits: the values for which a typed number stands.

It serves candidates, claimed points and numbers, multipliers and directions alike.
"""

from decimal import Decimal
from typing import Literal, NamedTuple

from flint import arb, fmpq

from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.model.problem import Coordinate
from kktcheck.proof.digits.rounding_box import Interval, Leeway

Role = Literal["candidate", "claim", "direction"]

ENOUGH_DIGITS = 3
"""With so many significant digits, or places after the point, the last digit counts."""
ENOUGH_IN_A_CLAIM = 2
"""So many significant digits do in a claim, with as many places after the point."""
LARGEST_TOLERANCE = fmpq(999, 1000)
"""A relative tolerance of 1 would let a decimal stand for values without bound."""


class DigitRule(NamedTuple):
    """`digits` is the number of significant digits that the problem asks of claims."""

    tolerance: fmpq
    role: Role
    digits: int | None = None

    def leeway(self, coordinate: Coordinate, length: arb) -> Leeway | None:
        """Return None for a number that stands only for itself. `length` is a direction's largest entry."""
        if not self.tolerance:
            return None
        if coordinate.digits is None:
            return self._of_whole_number(int(coordinate.value)) if coordinate.is_long_whole_number else None
        typed = fmpq(*coordinate.digits.as_integer_ratio())
        interval, last_digit = self._within_tolerance(typed, coordinate.digits), Interval(typed, typed)
        unit = fmpq(10) ** int(coordinate.digits.as_tuple().exponent)
        if not coordinate.is_float:
            interval = interval.join(self._by_last_digit(typed, coordinate.digits, unit, length))
            last_digit = _rounded_or_cut_off(typed, unit).meet(interval)
        is_noise = not typed or (self.role != "direction" and abs(typed) <= self.tolerance)
        return Leeway(interval, last_digit, is_noise, abs(typed) or unit)

    def _of_whole_number(self, number: int) -> Leeway | None:
        if self.role == "candidate" or abs(number) < 10 ** ((self.digits or ENOUGH_DIGITS) - 1):
            return None
        interval = _rounded(fmpq(number), ONE)
        return Leeway(interval, interval, False, fmpq(abs(number)))

    def _within_tolerance(self, typed: fmpq, digits: Decimal) -> Interval:
        """These values differ from the decimal by at most `tolerance` times their own size."""
        ends = [typed / (1 + side * min(self.tolerance, LARGEST_TOLERANCE)) for side in (1, -1)]
        interval = Interval(min(ends), max(ends))
        if self.digits is None:
            return interval
        return interval.meet(_rounded(typed, fmpq(10) ** (digits.adjusted() + 1 - self.digits)))

    def _by_last_digit(self, typed: fmpq, digits: Decimal, unit: fmpq, length: arb) -> Interval:
        significant, places = len(digits.as_tuple().digits) if typed else 0, -int(digits.as_tuple().exponent)
        is_enough_in_a_claim = self.role != "candidate" and min(significant, places) >= ENOUGH_IN_A_CLAIM
        if significant >= (self.digits or ENOUGH_DIGITS) or (self.digits is None and is_enough_in_a_claim):
            return _rounded_or_cut_off(typed, unit)
        # A direction's length means nothing, so places count only where they reach its largest entry's third digit.
        is_coarse = self.role == "direction" and 10 ** (ENOUGH_DIGITS - 1) * unit > length
        if places >= ENOUGH_DIGITS and self.digits is None and not is_coarse:
            return _rounded(typed, unit)
        return Interval(typed, typed)


def _rounded(typed: fmpq, unit: fmpq) -> Interval:
    return Interval(typed - unit / 2, typed + unit / 2)


def _rounded_or_cut_off(typed: fmpq, unit: fmpq) -> Interval:
    """Cutting digits off moves a number towards 0, by less than a unit."""
    if not typed:
        return Interval(-unit, unit, frozenset({-1, 1}))
    side = 1 if typed > 0 else -1
    ends = typed - side * unit / 2, typed + side * unit
    return Interval(min(ends), max(ends), frozenset({side}))
