"""One candidate of `verify`: which point it means, and everything about that point."""

import time
from collections.abc import Iterator
from decimal import ROUND_UP, Context, Decimal
from functools import partial

from flint import fmpq

from kktcheck.base.budget import budget, seconds_left
from kktcheck.calculus.closed_form import decimal
from kktcheck.calculus.point import Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.convexity import global_optimum
from kktcheck.engines.smt import Z3
from kktcheck.ladder.climb import has_local_answer, settle
from kktcheck.local.analysis import Analysis
from kktcheck.local.rounding import kkt_points_from, meaning
from kktcheck.model.problem import Coordinates, Problem
from kktcheck.numbers.functions import HALF, power
from kktcheck.numbers.real import total
from kktcheck.proof.windows import Window
from kktcheck.report.model import NearbyPoint
from kktcheck.survey.verdict import settle_by_survey
from kktcheck.tasks.description import Description, Extra, numbers
from kktcheck.tasks.sections import Fields
from kktcheck.tasks.values import value, values


def _window(problem: Problem, point: Point, coordinates: Coordinates) -> Window:
    position = {symbol: i for i, symbol in enumerate(problem.symbols)}
    peers: dict[int, list[int]] = {}
    for variable in problem.variables:
        places = [position[entry] for entry in variable.entries]
        peers |= {i: places if len(variable.shape) == 2 else [i] for i in places}
    tolerance = fmpq(problem.tolerance.numerator, problem.tolerance.denominator)
    return Window(
        point.coordinates, [c.digits for c in coordinates], tolerance, [peers[i] for i in range(len(position))]
    )


def verify_candidate(problem: Problem, form: StandardForm, coordinates: Coordinates) -> Iterator[Fields]:
    def judge(analysis: Analysis) -> None:
        with budget(seconds_left() / 4):
            settle(analysis, has_local_answer)

    started, point = time.monotonic(), Point(form, numbers(coordinates))
    window = _window(problem, point, coordinates)
    meant = meaning(Analysis(point, Z3()), window, judge, seconds_left())
    yield {"rounded": meant.rounded, "rounding_note": meant.note}
    if meant.analysis is None:
        yield {"verdict_reason": f"{meant.note} With --tolerance 0 the point is judged as typed."}
        return
    description = Description(problem, meant.analysis, started)
    yield from description.verdict()
    near, far = description.of_the_neighbourhood(), _further_away(meant.analysis, window)
    yield from description.extras(description.of_the_constraints(), description.of_the_problem(), near, far)


def _further_away(analysis: Analysis, window: Window) -> Iterator[Extra]:
    if analysis.ledger.holds("kkt") is False:
        yield lambda: _nearest_kkt_point(analysis, window)
    for step in (
        partial(global_optimum.short_arguments, thorough=False),
        global_optimum.sample_widely,
        settle_by_survey,
        global_optimum.ask_solver,
        partial(global_optimum.short_arguments, thorough=True),
    ):
        if analysis.ledger.holds("feasible") and analysis.ledger.get("global_optimum") is None:
            yield partial(step, analysis)


def _nearest_kkt_point(analysis: Analysis, window: Window) -> Fields:
    found = next(kkt_points_from(analysis, window), None)
    if found is None:
        return {}
    there, tolerance = found.point.coordinates, None
    distance = power(total([power(x - y, 2) for x, y in zip(there, window.values, strict=True)]), HALF)
    if any(digits is not None for digits in window.digits) and analysis.ledger.holds("local_optimum") is False:
        needed = Decimal(decimal(window.tolerance_for(there).upper().fmpq() * fmpq(1001, 1000)))
        tolerance = str(Context(2, ROUND_UP).plus(needed).max(Decimal("1e-30"))).lower()
    return {"nearest_kkt_point": NearbyPoint(values(there), value(distance), tolerance)}
