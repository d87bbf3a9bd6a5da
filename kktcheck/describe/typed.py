"""From coordinates as typed to the point that they mean."""

from flint import fmpq

from kktcheck.base.budget import budget, seconds_left
from kktcheck.base.errors import Undefined
from kktcheck.calculus.constants import constant_value
from kktcheck.calculus.point import Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.convexity.functions import prove_convex
from kktcheck.describe.values import value
from kktcheck.engines.smt import Z3
from kktcheck.ladder.climb import has_local_answer, settle
from kktcheck.local.analysis import Analysis, attempt
from kktcheck.local.rounding import Meaning, meaning
from kktcheck.model.printer import show
from kktcheck.model.problem import ALLOWED_SIGNS, Coordinates, Problem, Sign
from kktcheck.numbers.parameters import is_symbolic
from kktcheck.numbers.real import Number, current_tower, normal_form, sign
from kktcheck.proof.fact import require
from kktcheck.proof.windows import Window
from kktcheck.report.model import Value
from kktcheck.survey.survey import surveyed


def numbers(coordinates: Coordinates) -> list[Number]:
    for expression, wanted in dict.fromkeys(need for coordinate in coordinates for need in coordinate.needs):
        _require_sign(constant_value(expression), wanted)
    return [constant_value(coordinate.value) for coordinate in coordinates]


def _require_sign(number: Number, wanted: Sign) -> None:
    space, allowed = current_tower().space, set(ALLOWED_SIGNS[wanted])
    if not (space and space.possible(normal_form(number)) <= allowed) and sign(number) not in allowed:
        raise Undefined("a formula is not defined for these values of the parameters")


def as_typed_values(coordinates: Coordinates) -> tuple[Value, ...]:
    """A formula stays as it was typed, since only a case of the parameters may define it."""
    return tuple(
        Value(show(c.value), None, "") if c.value.free_symbols else value(constant_value(c.value), patiently=True)
        for c in coordinates
    )


def tolerance_of(problem: Problem) -> fmpq:
    return fmpq(problem.tolerance.numerator, problem.tolerance.denominator)


def typed_values(problem: Problem, coordinates: Coordinates) -> Window:
    """For numbers that are no point: multipliers, a direction, an optimal value."""
    peers = [[i] for i in range(len(coordinates))]
    return Window(numbers(coordinates), [c.digits for c in coordinates], tolerance_of(problem), peers)


def typed_point(problem: Problem, form: StandardForm, coordinates: Coordinates) -> tuple[Point, Window]:
    point = Point(form, numbers(coordinates))
    position = {symbol: i for i, symbol in enumerate(problem.symbols)}
    peers: dict[int, list[int]] = {}
    for variable in problem.variables:
        places = [position[entry] for entry in variable.entries]
        peers |= {i: places if len(variable.shape) == 2 else [i] for i in places}
    return point, Window(
        point.coordinates,
        [c.digits for c in coordinates],
        tolerance_of(problem),
        [peers[i] for i in range(len(position))],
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
    near = [found for found in census.feasible_points() if window.holds(found.point.coordinates)]
    for found in (found for found in near if found.ledger.holds("kkt")):
        return Meaning(found, True, "The digits typed stand for this KKT point.")
    require(census.is_complete and not (near or census.families or census.irregular_families), "points may be missing")
    return Meaning(typed, False, "No KKT point or local optimum lies within the rounding of these digits.")
