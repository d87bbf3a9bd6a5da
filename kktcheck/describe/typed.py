"""From coordinates as typed to the point that they mean."""

from kktcheck.base.budget import budget, seconds_left
from kktcheck.calculus.constants import constant_value
from kktcheck.calculus.point import Point
from kktcheck.convexity.functions import prove_convex
from kktcheck.describe.values import value
from kktcheck.engines.smt import Z3
from kktcheck.ladder.climb import has_local_answer, settle
from kktcheck.local.analysis import Analysis
from kktcheck.local.rounding import Meaning, as_it_stands, faults_of, meaning
from kktcheck.model.printer import show
from kktcheck.model.problem import Coordinates
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.parameters import is_symbolic
from kktcheck.proof.fact import require
from kktcheck.proof.rules.exclusion import surveyed_window
from kktcheck.proof.windows import Window
from kktcheck.report.model import Value
from kktcheck.survey.survey import surveyed


def as_typed_values(coordinates: Coordinates) -> tuple[Value, ...]:
    """A formula stays as it was typed, since only a case of the parameters may define it."""
    return tuple(
        Value(show(c.value), None, "") if c.value.free_symbols else value(constant_value(c.value), patiently=True)
        for c in coordinates
    )


def point_meant(point: Point, window: Window) -> Meaning:
    def judge(analysis: Analysis) -> None:
        with budget(seconds_left() / 4):
            settle(analysis, has_local_answer)

    def judge_convex(analysis: Analysis) -> None:
        prove_convex(analysis, thorough=False)
        if analysis.ledger.holds("convex"):
            settle(analysis)

    typed = Analysis(point, Z3())
    meant = meaning(typed, window, judge, judge_convex, seconds_left())
    if meant.analysis is None and is_symbolic():
        with attempt(seconds_left() / 2):
            return _by_survey(typed, window)
    return meant


def _by_survey(typed: Analysis, window: Window) -> Meaning:
    """Balls say nothing of symbolic parameters, but a complete list of KKT points does."""
    census = surveyed(typed.point.form, typed.oracle).census
    listed = census.feasible_points()
    for found in (found for found in listed if found.ledger.holds("kkt") and window.holds(found.point.coordinates)):
        return Meaning(found, True, "The digits typed stand for this KKT point.", faults_of(typed))
    require(census.is_complete and not (census.families or census.irregular_families), "points may be missing")
    return as_it_stands(typed, surveyed_window(typed.point, window, [found.point for found in listed]))
