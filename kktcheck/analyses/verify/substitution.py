"""Sentences that say which point or number typed digits were taken for."""

from collections.abc import Sequence

from flint import arb

from kktcheck.arithmetic.numbers.ball import ball_power, midpoint
from kktcheck.arithmetic.numbers.real import Number, is_zero
from kktcheck.model.calculus.closed_form import decimal, finite_ball
from kktcheck.model.point import Point
from kktcheck.proof.phrases import LISTED, say

LEAST_DIGITS, MOST_DIGITS = 10, 40


def euclidean_distance(first: Sequence[arb], second: Sequence[arb]) -> arb:
    squares = (ball_power(x - y, 2) for x, y in zip(first, second, strict=True))
    return sum(squares, arb(0)).nonnegative_part().sqrt()


def how_far(typed: Sequence[Number], meant: Sequence[Number]) -> str:
    """Return their distance to two digits, or "" if it depends on symbolic parameters."""
    moved = [(finite_ball(x), finite_ball(y)) for x, y in zip(typed, meant, strict=True) if not _is_same(x, y)]
    distance = euclidean_distance([x for x, _ in moved], [y for _, y in moved])
    return decimal(midpoint(distance), 2) if distance.is_finite() else ""


def _is_same(first: Number, second: Number) -> bool:
    """No ball encloses a formula in symbolic parameters, so such coordinates are compared exactly."""
    return first is second or (not finite_ball(first).is_finite() and is_zero(first - second))


def _digits_beside(number: Number, other: Number) -> str:
    """Return the number with enough digits to tell it from the other."""
    if not finite_ball(number).is_finite():
        return say(number)
    digits = LEAST_DIGITS
    if finite_ball(other).is_finite() and not finite_ball(number).overlaps(finite_ball(other)):
        while digits < MOST_DIGITS and decimal(number, digits) == decimal(other, digits):
            digits += 2
    return decimal(number, digits)


def coordinates_beside(names: Sequence[str], point: Sequence[Number], other: Sequence[Number]) -> str:
    """Return the point as text. A long one shows the coordinates in which it differs most from the other."""
    shown = list(range(len(point)))
    if len(shown) > LISTED:
        shown = sorted(sorted(shown, key=lambda i: -float(abs(finite_ball(point[i]) - finite_ball(other[i]))))[:3])
    entries = [f"{names[i]} = {_digits_beside(point[i], other[i])}" for i in shown]
    return ", ".join(entries if len(shown) == len(point) else [*entries, "..."])


def place_beside(typed: Point, meant: Point) -> str:
    """Say which point is meant, and how far it is from the one typed."""
    distance = how_far(typed.coordinates, meant.coordinates)
    place = f"({coordinates_beside(typed.form.names, meant.coordinates, typed.coordinates)})"
    return f"{place}, which is {distance} from the point typed" if distance else place


def values_meant(typed: Sequence[Number], meant: Sequence[Number], names: Sequence[str] = ()) -> str:
    """Say for which values claimed digits stand, or return "" if they stand for themselves."""
    if all(finite_ball(x).overlaps(finite_ball(y)) for x, y in zip(typed, meant, strict=True)):
        return ""
    text = f"({coordinates_beside(names, meant, typed)})" if names else _digits_beside(meant[0], typed[0])
    distance = how_far(typed, meant)
    return f"The digits stand for {text}, which is {distance} away." if distance else f"The digits stand for {text}."
