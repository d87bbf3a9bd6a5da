"""Decides which point typed digits mean: the nearest critical point for which they stand, or else the point as typed.

A critical point is a KKT point or a local optimum, of f or of -f.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from kktcheck.analyses.verify.substitution import coordinates_beside, place_beside
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.ball import boxes_overlap
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.base.budget import LACK_OF_TIME, OutOfTime, budget, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.point import Point
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.fact import Fact
from kktcheck.proof.phrases import optimum
from kktcheck.proof.rules.exclusion import (
    box_by_enumeration,
    box_with_nearer_critical_point,
    box_without_convex_optimum,
    box_without_fritz_john_point,
)
from kktcheck.proof.verdict import verdict_of
from kktcheck.search.convexity.functions import prove_convex
from kktcheck.search.engines.smt import Z3
from kktcheck.search.enumeration.enumerator import enumerated
from kktcheck.search.ladder.climb import has_local_answer, settle
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.nearest import MAX_VARIABLES, OutwardSearch, enclosure
from kktcheck.search.local.rounding import (
    bent_within_last_digit,
    irregular_points_from,
    region_of,
    stationary_points_from,
)

SECONDS_FOR_RIVALS = 0.5
"""This long is spent looking for a nearer point where intervals cannot show at once that there is none."""
MAX_BOXES = 400
SECONDS_TO_SCREEN = 0.3
"""Digits that are far from any KKT point are ruled out within this time, before Newton's method is tried."""


@dataclass(frozen=True)
class Meaning:
    """`analysis` is that of the point meant, or None where that is open.

    `grounds` are the facts by which it is that point. `options` are the nearest critical points for which the digits
    stand: more than one if the digits cannot tell them apart. `met` holds every KKT point that the search came across.
    """

    analysis: Analysis | None
    rounded: bool | None
    note: str = ""
    grounds: tuple[Fact, ...] = ()
    options: tuple[Analysis, ...] = ()
    met: tuple[Analysis, ...] = ()
    place: str = ""
    """With `rounded`, it says which point is meant and how far away that is."""


def point_meant(point: Point, rounding_box: RoundingBox, known: Sequence[Analysis] = ()) -> Meaning:
    """`known` holds points that have been analysed already, which saves finding them again."""
    return _Interpretation(Analysis(point, Z3()), rounding_box).meaning(known)


def _settle_local(analysis: Analysis) -> None:
    with budget(seconds_left() / 4):
        settle(analysis, has_local_answer)


def _stationarity(analysis: Analysis) -> Fact | None:
    """Return the fact that the point is a KKT point of f or of -f."""
    return next((one.ledger["kkt"] for one in _both_senses(analysis) if one.ledger.holds("kkt")), None)


def _criticality(analysis: Analysis) -> Fact | None:
    """Return a fact that makes the point critical."""
    if (stationary := _stationarity(analysis)) is not None:
        return stationary
    for one in _both_senses(analysis):
        _settle_local(one)
        if one.ledger.holds("local_optimum"):
            return one.ledger["local_optimum"]
    return None


def _both_senses(analysis: Analysis) -> Iterator[Analysis]:
    if analysis.ledger.holds("feasible"):
        yield analysis
        yield analysis.opposite


class _Interpretation:
    def __init__(self, typed: Analysis, rounding_box: RoundingBox) -> None:
        self._typed, self._point, self._rounding_box, self._seconds = typed, typed.point, rounding_box, seconds_left()
        self._met: list[Analysis] = []
        self._exclusion: Sequence[Fact] = ()
        """These show that the digits stand for no KKT point and no local optimum of f."""

    def meaning(self, known: Sequence[Analysis]) -> Meaning:
        typed, ledger = self._typed, self._typed.ledger
        if self._rounding_box.is_exact or ledger.holds("kkt"):
            return Meaning(typed, False)
        _settle_local(typed)
        if ledger.holds("local_optimum"):
            return Meaning(typed, False)
        if ledger.get("local_optimum") is None and ledger.holds("feasible"):
            return Meaning(typed, None, "Whether the point as typed is a local optimum is open, so no other is sought.")
        with attempt(self._seconds / 40):
            if (merit := _criticality(typed)) is not None:
                return Meaning(typed, False, grounds=(merit,))
        found = self._critical_among(known) or self._first_found()
        try:
            found = self._with_rivals(found)
        except OutOfTime:
            return Meaning(None, None, f"It is open which point the digits stand for. {LACK_OF_TIME}")
        # Balls say nothing of symbolic parameters, so there the search for a nearer point is blind.
        if any(map(self._is_within, found)) and (not is_symbolic() or self._has_the_digits_typed(found[0])):
            return self._nearest_of(found)
        if not self._exclusion:
            self._exclude(self._seconds / 4, MAX_BOXES)
        if self._exclusion:
            return self._as_typed(self._exclusion)
        if is_symbolic():
            with attempt(seconds_left() / 2):
                return self._by_enumeration()
        note = "It could be neither proved nor ruled out that these digits stand for a KKT point or a local optimum."
        return Meaning(None, None, note, met=tuple(self._met))

    def _is_within(self, analysis: Analysis) -> bool:
        with attempt():
            return self._rounding_box.holds(analysis.point.coordinates)
        return False

    def _has_the_digits_typed(self, analysis: Analysis) -> bool:
        return bool(self._rounding_box.distance(enclosure(analysis.point)).is_zero())

    def _critical_among(self, analyses: Iterable[Analysis]) -> list[Analysis]:
        return [analysis for analysis in analyses if self._is_within(analysis) and _criticality(analysis)]

    def _first_found(self) -> list[Analysis]:
        """Return some critical point in the box. The search ends once it is proved that f has none there."""
        self._exclude(min(SECONDS_TO_SCREEN, self._seconds / 40), boxes=1)
        searches: list[tuple[Callable[[], Analysis | None], float]] = [
            (partial(self._by_newton, keep_fixed=False), 1 / 2)
        ]
        if self._rounding_box.fixed:
            searches.append((partial(self._by_newton, keep_fixed=True), 1 / 8))
        searches.append((self._among_irregular_points, 1 / 8))
        for search, share in searches:
            with attempt(share * self._seconds):
                if not self._exclusion and (found := search()) is not None:
                    return [found]
        return []

    def _by_newton(self, keep_fixed: bool) -> Analysis | None:
        for candidate in stationary_points_from(self._point, self._rounding_box, keep_fixed):
            found = Analysis(candidate, self._typed.oracle)
            if self._is_within(found) and _stationarity(found):
                return found
            if found.ledger.holds("kkt"):
                self._met.append(found)
                if self._excludes_by(found) or (not keep_fixed and self._has_moved_fixed(found)):
                    break
        return None

    def _among_irregular_points(self) -> Analysis | None:
        for candidate in irregular_points_from(self._point, self._rounding_box):
            with attempt():
                if self._rounding_box.holds(candidate.coordinates) and _criticality(found := Analysis(candidate, Z3())):
                    return found
        return None

    def _has_moved_fixed(self, found: Analysis) -> bool:
        """Tell whether the point misses the box only in exact coordinates, so that holding those may help."""
        mended = [self._rounding_box.fixed.get(i, x) for i, x in enumerate(found.point.coordinates)]
        return self._rounding_box.holds(mended)

    def _exclude(self, seconds: float, boxes: int) -> None:
        with attempt(seconds):
            self._exclusion = box_without_fritz_john_point(self._point, self._rounding_box, self._typed.oracle, boxes)

    def _excludes_by(self, outside: Analysis) -> bool:
        """Given a KKT point outside the box, try to prove that none is inside."""
        with attempt(self._seconds / 8):
            prove_convex(outside, thorough=False)
            if outside.ledger.holds("convex"):
                settle(outside)
            facts = filter(None, (outside.ledger.get("convex"), outside.ledger.get("strict_optimum")))
            self._exclusion = box_without_convex_optimum(self._point, self._rounding_box, outside.ledger["kkt"], *facts)
        if not self._exclusion:
            self._exclude(self._seconds / 8, MAX_BOXES)
        return bool(self._exclusion)

    def _with_rivals(self, found: Sequence[Analysis]) -> list[Analysis]:
        form = self._point.form
        forms = [form.opposite] if self._exclusion else [form, form.opposite]
        for analysis in (one for one in found if one.is_kinked or form.size > MAX_VARIABLES):
            with attempt(self._seconds / 40):
                prove_convex(analysis, thorough=False)
        region = region_of(self._point, self._rounding_box)
        search = OutwardSearch(self._typed, region, forms, lambda analysis: _criticality(analysis) is not None)
        return search.nearest_first(found, SECONDS_FOR_RIVALS)

    def _nearest_of(self, found: Sequence[Analysis]) -> Meaning:
        """`found` holds critical points, nearest first, of which some are in the box."""
        typed, rounding_box = self._typed, self._rounding_box
        least = rounding_box.distance(enclosure(found[0].point))
        tied = [analysis for analysis in found if not rounding_box.distance(enclosure(analysis.point)) > least]
        options = tuple(filter(self._is_within, tied))
        if not options:
            with attempt(self._seconds / 4):
                merit = _criticality(tied[0])
                assert merit is not None
                return self._as_typed(
                    box_with_nearer_critical_point(self._point, rounding_box, merit, typed.oracle, MAX_BOXES)
                )
            return Meaning(None, None, _cannot_tell_apart(tied[0], next(filter(self._is_within, found))))
        meant = options[0]
        for rival in tied:
            if rival is not meant and self._verdict(rival) != self._verdict(meant):
                return Meaning(None, None, _cannot_tell_apart(meant, rival), options=options)
        if (bent := bent_within_last_digit(meant, rounding_box)) is not None:
            note = (
                f"The constraint {bent} may bend sharply within the last digit, so the digits may stand for other "
                f"critical points as well as for {place_beside(self._point, meant.point)}."
            )
            return Meaning(None, None, note)
        merit = _criticality(meant)
        assert merit is not None
        faults = filter(None, (typed.ledger.get("kkt"), typed.ledger.get("local_optimum")))
        place = place_beside(self._point, meant.point)
        note = f"The digits stand for {_kind_of(merit, meant)}: {place}."
        return Meaning(meant, True, note, (merit, *faults), options, place=place)

    def _verdict(self, analysis: Analysis) -> tuple[object, ...]:
        with budget(self._seconds / 16):
            settle(analysis)
        return verdict_of(analysis.ledger, None)[0][:2]

    def _as_typed(self, facts: Sequence[Fact]) -> Meaning:
        return Meaning(self._typed, False, facts[0].reason, tuple(facts), met=tuple(self._met))

    def _by_enumeration(self) -> Meaning:
        """Decide from the lists of all KKT points of f and of -f."""
        form, rounding_box, oracle = self._point.form, self._rounding_box, self._typed.oracle
        own, other = (enumerated(one, oracle).point_set for one in (form, form.opposite))
        listed = own.feasible_points()
        reversed_ = (Analysis(Point(form, analysis.point.coordinates), oracle) for analysis in other.points)
        region = region_of(self._point, rounding_box).box
        near = (one for one in (*listed, *reversed_) if boxes_overlap(enclosure(one.point), region))
        found = [one for one in near if rounding_box.holds(one.point.coordinates) or _is_enclosed(one.point)]
        found = sorted(filter(_criticality, found), key=lambda one: rounding_box.distance(enclosure(one.point)).mid())
        if any(map(self._is_within, found)):
            return self._nearest_of(found)
        if not own.is_complete or own.families or own.irregular_families:
            raise Undecided("points may be missing")
        return self._as_typed(box_by_enumeration(self._point, rounding_box, [analysis.point for analysis in listed]))


def _is_enclosed(point: Point) -> bool:
    return all(ball.is_finite() for ball in enclosure(point))


def _kind_of(merit: Fact, meant: Analysis) -> str:
    extreme = optimum(merit.point.form)
    if merit.statement == "local_optimum":
        return f"a local {extreme}"
    return "a KKT point" if merit.point is meant.point else f"a KKT point of the search for a {extreme}"


def _cannot_tell_apart(first: Analysis, second: Analysis) -> str:
    def named(one: Analysis, other: Analysis) -> str:
        form, (verdict, _) = one.point.form, verdict_of(one.ledger, None)
        words = {
            "YES": f"is a strict local {optimum(form)}",
            "NO": f"is not a local {optimum(form)}",
            "not_strict": f"is a local {optimum(form)} but not a strict one",
        }.get(verdict.maybe_reason or verdict.verdict, "is undecided")
        return f"({coordinates_beside(form.names, one.point.coordinates, other.point.coordinates)}), which {words}"

    return f"The digits cannot tell two points apart: {named(first, second)}, and {named(second, first)}."
