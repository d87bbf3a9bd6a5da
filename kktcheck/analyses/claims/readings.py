"""Finds, among the values for which claimed digits stand, some that meet affine conditions."""

from collections.abc import Sequence
from contextlib import suppress

from kktcheck.arithmetic.numbers.ball import simplest_between
from kktcheck.arithmetic.numbers.real import ZERO, Number
from kktcheck.base.budget import budget, check_time, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, negated, shifted
from kktcheck.proof.digits.rounding_box import Interval, RoundingBox
from kktcheck.proof.oracle import Condition
from kktcheck.search.enumeration.polyhedra import polyhedron

SECONDS_FOR_NEARER = 0.5
_ORIGIN = Interval(ZERO, ZERO)


def reading_in(
    rounding_box: RoundingBox, variables: Sequence[Node], conditions: Sequence[Condition]
) -> list[Number] | None:
    """Return values that meet the conditions, and for whose first ones the box stands; None if there are none.

    Noise stands for an interval or for 0. The gap between them is allowed until a solution falls into it.
    """
    pinned: list[Condition] = [(shifted(variables[i], x), "=") for i, x in rounding_box.fixed.items()]
    leeways = {
        i: room for i, room in enumerate(rounding_box.leeways) if room is not None and i not in rounding_box.fixed
    }
    waiting = [{i: room.interval.join(_ORIGIN) if room.is_noise else room.interval for i, room in leeways.items()}]
    while waiting:
        check_time()
        intervals = waiting.pop()
        bounds = [bound for i, interval in intervals.items() for bound in _bounds(variables[i], interval)]
        found = polyhedron(len(variables), [*conditions, *pinned, *bounds])
        if found is not None:
            astray = next((i for i, room in leeways.items() if not room.holds(found.sample[i])), None)
            if astray is None:
                return found.sample
            waiting += [intervals | {astray: part} for part in (leeways[astray].interval, _ORIGIN)]
    return None


def nearest_reading(
    rounding_box: RoundingBox, variables: Sequence[Node], conditions: Sequence[Condition]
) -> list[Number] | None:
    """Return such values, keeping as typed those that need not move."""
    found, leeways = reading_in(rounding_box, variables, conditions), list(rounding_box.leeways)
    waiting = [[i for i in range(len(leeways)) if i not in rounding_box.fixed]]
    with suppress(Undecided), budget(min(SECONDS_FOR_NEARER, seconds_left() / 4)):
        while found is not None and waiting:
            group = waiting.pop()
            kept = [None if i in group else room for i, room in enumerate(leeways)]
            if (nearer := reading_in(RoundingBox(rounding_box.values, kept), variables, conditions)) is not None:
                found, leeways = nearer, kept
            elif len(group) > 1:
                waiting += [group[len(group) // 2 :], group[: len(group) // 2]]
    return found


def plainest_reading(rounding_box: RoundingBox) -> list[Number]:
    """Return the fractions with the smallest denominators for which the digits stand."""
    plainest = list(rounding_box.values)
    for i, room in enumerate(rounding_box.leeways):
        if room is not None:
            fraction = ZERO if room.is_noise else simplest_between(room.interval.low, room.interval.high)
            plainest[i] = fraction if room.holds(fraction) else plainest[i]
    return plainest


def _bounds(variable: Node, interval: Interval) -> list[Condition]:
    return [
        (negated(shifted(variable, interval.low)), "<" if -1 in interval.open_ends else "<="),
        (shifted(variable, interval.high), "<" if 1 in interval.open_ends else "<="),
    ]
