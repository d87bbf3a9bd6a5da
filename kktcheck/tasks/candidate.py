"""Everything that `verify` says of one candidate: first its verdict, then the rest."""

import time
from collections.abc import Callable, Iterator
from decimal import ROUND_UP, Context, Decimal

from flint import fmpq

from kktcheck.algebra.vectors import sparse
from kktcheck.base.budget import budget, seconds_left
from kktcheck.calculus.constants import constant_value
from kktcheck.calculus.point import Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.convexity import functions, global_optimum
from kktcheck.convexity.slater import settle_slater
from kktcheck.engines.smt import Z3
from kktcheck.ladder import derivatives
from kktcheck.ladder.climb import climb, has_local_answer, settle
from kktcheck.ladder.order_limit import settle_order
from kktcheck.local import tangents
from kktcheck.local.analysis import Analysis, attempt
from kktcheck.local.better_points import descent_direction, nearby_better_point
from kktcheck.local.rounding import kkt_points_from, meaning
from kktcheck.model.problem import Coordinates, Problem
from kktcheck.numbers.closed_form import decimal
from kktcheck.numbers.functions import HALF, power
from kktcheck.numbers.real import Number, total
from kktcheck.proof.rules.first_order import qualifications
from kktcheck.proof.rules.ray_test import straight_lines
from kktcheck.proof.windows import Window
from kktcheck.report.model import Direction, NearbyPoint
from kktcheck.tasks import sections
from kktcheck.tasks.sections import Fields
from kktcheck.tasks.values import value, values, vector

BONUS_SECONDS = 1.0
"""The least time for each fact beyond the verdict. A verdict that took longer raises it."""


def numbers(coordinates: Coordinates) -> list[Number]:
    return [constant_value(coordinate.value) for coordinate in coordinates]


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


class Verification:
    def __init__(self, problem: Problem, form: StandardForm, coordinates: Coordinates) -> None:
        self.problem, self._started = problem, time.monotonic()
        point = Point(form, numbers(coordinates))
        self.window = _window(problem, point, coordinates)
        self.analysis = Analysis(point, Z3())

    def _facts(self) -> Fields:
        return sections.findings(self.analysis.ledger) | sections.verdict(self.analysis, self.problem.order)

    def updates(self) -> Iterator[Fields]:
        def judge(analysis: Analysis) -> None:
            with budget(seconds_left() / 4):
                settle(analysis, has_local_answer)

        meant = meaning(self.analysis, self.window, judge, seconds_left())
        yield {"rounded": meant.rounded, "rounding_note": meant.note}
        if meant.analysis is None:
            yield {"verdict_reason": f"{meant.note} With --tolerance 0 the point is judged as typed."}
            return
        analysis = self.analysis = meant.analysis
        yield (
            self._facts()
            | sections.at_point(analysis.point)
            | sections.kkt_conditions(analysis, self.problem.convention)
        )
        with budget(seconds_left() * 0.8):
            for _ in climb(analysis):
                yield self._facts()
        if self.problem.order is not None:
            with attempt(seconds_left() * 0.7):
                settle_order(analysis, self.problem.order)
            yield self._facts()
        share = max(BONUS_SECONDS, 2 * (time.monotonic() - self._started))
        for extra in self._extras():
            fields: Fields = {}
            with attempt(min(share, seconds_left() / 2)):
                fields = extra() or {}
            yield self._facts() | fields

    def _extras(self) -> Iterator[Callable[[], Fields | None]]:
        analysis, ledger = self.analysis, self.analysis.ledger
        if analysis.point.broken_limit is None if ledger.get("feasible") else False:
            yield lambda: ledger.add(qualifications(analysis.point, analysis.constraints))
            yield lambda: functions.settle_linear(analysis)
            yield lambda: sections.linearized_cone(analysis)
        yield lambda: functions.prove_convex(analysis, thorough=False)
        yield lambda: functions.refute_convex(analysis) if ledger.get("convex") is None else None
        yield lambda: functions.prove_convex(analysis, thorough=True)
        yield self._slater
        if ledger.holds("kkt"):
            yield lambda: derivatives.second_order(analysis) if ledger.get("necessary") is None else None
            yield lambda: sections.sensitivities(analysis)
        if ledger.holds("feasible"):
            yield self._better_point
            yield lambda: global_optimum.short_arguments(analysis, thorough=False)
            yield self._kind
            yield self._directions
        if analysis.is_smooth:
            yield self._ray_test
            yield lambda: tangents.settle_abadie(analysis)
        if ledger.holds("kkt") is False:
            yield self._nearest_kkt_point
        if ledger.holds("feasible"):
            yield lambda: global_optimum.search_widely(analysis)
            yield lambda: global_optimum.short_arguments(analysis, thorough=True)

    def _slater(self) -> Fields:
        ledger = self.analysis.ledger
        with attempt():
            settle_slater(self.analysis)
        facts = (ledger.get(name) for name in ("slater", "slater_refined"))
        inner = next((fact.witness[1] for fact in facts if fact and fact.rule == "slater_point"), None)
        return {} if inner is None else {"slater_point": values(inner.coordinates)}

    def _better_point(self) -> Fields:
        analysis = self.analysis
        direction = descent_direction(analysis) if analysis.ledger.holds("local_optimum") is False else None
        if direction is None:
            return {}
        fields: Fields = {"descent_direction": vector(direction, analysis.point.form.size)}
        with attempt():
            better = nearby_better_point(analysis, direction)
            fields["better_point"] = None if better is None else sections.sample(better)
        return fields

    def _kind(self) -> Fields:
        analysis = self.analysis
        if not has_local_answer(analysis):
            return {}
        opposite = Analysis(analysis.point.opposite, analysis.oracle)
        settle(opposite, has_local_answer)
        if not has_local_answer(opposite):
            return {}
        answers = [a.ledger.holds("local_optimum") for a in (analysis, opposite)]
        least, greatest = answers[::-1] if self.problem.maximize else answers
        return {"kind": ("flat" if greatest else "minimum") if least else "maximum" if greatest else "saddle"}

    def _directions(self) -> Fields:
        rows = []
        for direction in map(numbers, self.problem.directions):
            holds = tangents.examine_direction(self.analysis, sparse(direction)).holds
            cones = holds("linearized"), holds("tangent"), holds("ray_feasible"), holds("secant"), holds("descent")
            rows.append(Direction(values(direction), *cones))
        return {"directions": tuple(rows) or None}

    def _ray_test(self) -> Fields:
        analysis, limit = self.analysis, self.problem.order
        analysis.ledger.add(straight_lines(analysis.point, analysis.feasible, analysis.descent, limit, analysis.oracle))
        return sections.ray_test(analysis, limit)

    def _nearest_kkt_point(self) -> Fields:
        found = next(kkt_points_from(self.analysis, self.window), None)
        if found is None:
            return {}
        there, tolerance = found.point.coordinates, None
        distance = power(total([power(x - y, 2) for x, y in zip(there, self.window.values, strict=True)]), HALF)
        if any(digits is not None for digits in self.window.digits):
            needed = Decimal(decimal(self.window.tolerance_for(there).upper().fmpq() * fmpq(1001, 1000)))
            tolerance = str(Context(2, ROUND_UP).plus(needed).max(Decimal("1e-30"))).lower()
        return {"nearest_kkt_point": NearbyPoint(values(there), value(distance), tolerance)}
