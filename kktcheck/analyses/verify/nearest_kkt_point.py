"""The KKT point that is nearest to a candidate, and the tolerance under which the candidate would stand for it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import ROUND_UP, Context, Decimal
from fractions import Fraction
from functools import partial

from flint import arb

from kktcheck.analyses.values import Fields, value, values
from kktcheck.analyses.verify.description import Extra
from kktcheck.analyses.verify.meaning import point_meant
from kktcheck.analyses.verify.substitution import euclidean_distance
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.ball import boxes_overlap, midpoint
from kktcheck.arithmetic.numbers.functions import HALF, power
from kktcheck.arithmetic.numbers.real import enclose, total
from kktcheck.base.budget import seconds_left
from kktcheck.model.calculus.closed_form import decimal
from kktcheck.model.point import Point
from kktcheck.model.problem import Problem
from kktcheck.proof.digits.rounding_box import RoundingBox, counts_as_zero
from kktcheck.proof.digits.typed import typed_rounding_box
from kktcheck.report.model import NearbyPoint
from kktcheck.search.ladder.climb import settle
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.nearest import OutwardSearch, Region, enclosure
from kktcheck.search.local.rounding import stationary_points_from

SECONDS_FOR_NEARER = 0.2
"""This long is spent looking for a KKT point nearer than the first that is found."""
REACH = 4
"""Where Newton's method finds nothing, the search reaches so many times the size of the largest coordinate."""


class NearestKktPoint:
    """`analysis` is that of the point judged, and `met` holds KKT points that have been found already."""

    def __init__(
        self, problem: Problem, typed: Point, rounding_box: RoundingBox, analysis: Analysis, met: Sequence[Analysis]
    ):
        self._problem, self._typed, self._rounding_box, self._analysis = problem, typed, rounding_box, analysis
        self._found = list(met)
        self._nearby: NearbyPoint | None = None

    def extras(self) -> Iterator[Extra]:
        if self._analysis.ledger.holds("kkt") is False:
            yield self._find
            yield self._tolerance

    def _find(self) -> Fields:
        typed = self._typed
        if not self._found:
            for point in stationary_points_from(typed, self._rounding_box):
                if (found := Analysis(point, self._analysis.oracle)).ledger.holds("kkt"):
                    self._found.append(found)
                    break
        if not self._has_the_only_one():
            self._found = self._outwards()
        if not self._found:
            return {}
        there = self._found[0].point.coordinates
        distance = power(total([power(x - y, 2) for x, y in zip(there, typed.coordinates, strict=True)]), HALF)
        self._nearby = NearbyPoint(values(there), value(distance), None)
        return {"nearest_kkt_point": self._nearby}

    def _has_the_only_one(self) -> bool:
        """A strict optimum of a convex problem is its only KKT point."""
        if not (self._found and self._analysis.ledger.holds("convex")):
            return False
        with attempt(SECONDS_FOR_NEARER):
            settle(self._found[0])
        return bool(self._found[0].ledger.holds("strict_optimum"))

    def _outwards(self) -> list[Analysis]:
        start = enclosure(self._typed)
        distance = partial(euclidean_distance, start)
        size = max((abs(x).mid() for x in start), key=float)
        radii = [distance(enclosure(found.point)).upper() for found in self._found]
        radius = min(radii, key=float, default=REACH * (size if size > 0 else arb(1)))
        if not radius.is_finite():
            return self._found
        box = [x + arb(0, radius.upper()) for x in start]
        region = Region(box, start, [radius] * len(start), lambda balls: distance(balls) / radius, {})
        search = OutwardSearch(self._analysis, region, [self._typed.form], lambda one: bool(one.ledger.holds("kkt")))
        return search.nearest_first(self._found, min(SECONDS_FOR_NEARER, seconds_left() / 2))

    def _tolerance(self) -> Fields:
        """The candidate is judged again under the tolerance, since a nearer point or an exact coordinate may win."""
        if self._nearby is None or self._analysis.ledger.holds("local_optimum"):
            return {}
        there = self._found[0].point
        text = _least_tolerance(self._problem, there)
        wider = typed_rounding_box(
            replace(self._problem, tolerance=Fraction(text)), self._problem.candidates[0], "candidate"
        )
        if not wider.holds(there.coordinates):
            return {}
        meant = point_meant(self._typed, wider)
        if meant.analysis is None or not boxes_overlap(enclosure(meant.analysis.point), enclosure(there)):
            return {}
        return {"nearest_kkt_point": replace(self._nearby, tolerance=text)}


def _least_tolerance(problem: Problem, there: Point) -> str:
    """Return about the least tolerance under which the candidate's decimals would reach this point."""
    least = Decimal("1e-30")
    narrow = typed_rounding_box(replace(problem, tolerance=Fraction(least)), problem.candidates[0], "candidate")
    needed = arb(0)
    for typed, leeway, x in zip(narrow.values, narrow.leeways, there.coordinates, strict=True):
        if leeway is not None and not leeway.holds(x):
            needed = needed.max(abs(enclose(typed) if counts_as_zero(x) else 1 - enclose(typed) / enclose(x)))
    rounded_up = Context(2, ROUND_UP).plus(Decimal(decimal(midpoint((needed * 1.001).upper()))))
    return str(rounded_up.max(least)).lower()
