"""From coordinates as typed to the point that they mean."""

from flint import fmpq

from kktcheck.base.budget import budget, seconds_left
from kktcheck.calculus.constants import constant_value
from kktcheck.calculus.point import Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.convexity.functions import prove_convex
from kktcheck.engines.smt import Z3
from kktcheck.ladder.climb import has_local_answer, settle
from kktcheck.local.analysis import Analysis
from kktcheck.local.rounding import Meaning, meaning
from kktcheck.model.problem import Coordinates, Problem
from kktcheck.numbers.real import Number
from kktcheck.proof.windows import Window


def numbers(coordinates: Coordinates) -> list[Number]:
    return [constant_value(coordinate.value) for coordinate in coordinates]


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

    return meaning(Analysis(point, Z3()), window, judge, judge_convex, seconds_left())
