"""This search settles the global optimum. The best KKT point is one only once an optimum is proved to exist."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Literal

from flint import arb, fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.ball import midpoint, simplest_between
from kktcheck.arithmetic.numbers.functions import unknown
from kktcheck.arithmetic.numbers.parameters import forget_obstacles, is_symbolic
from kktcheck.arithmetic.numbers.real import ONE, Extended, Number, enclose, sign
from kktcheck.base.budget import budget, cpu_time, seconds_left
from kktcheck.model.calculus.graph import Node, product, shifted, summands, weighted_sum
from kktcheck.model.calculus.symbolic import symbolic_gradient
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.oracle import Condition, feasibility_conditions
from kktcheck.proof.phrases import as_typed, say, step_name
from kktcheck.proof.rules.solver import optimum_by_solver
from kktcheck.search.convexity.functions import prove_convex
from kktcheck.search.convexity.global_optimum import short_arguments
from kktcheck.search.enumeration.approach import approach_to_edge
from kktcheck.search.enumeration.compactness import compactness
from kktcheck.search.enumeration.convex import inner_point
from kktcheck.search.enumeration.infinity import DivergentCurve, escapes
from kktcheck.search.enumeration.kkt_point_set import KKTPointSet
from kktcheck.search.local.analysis import Analysis

SECONDS_FOR_CURVES = 1.5
BISECTIONS = 48


@dataclass(frozen=True)
class Answer:
    status: Literal["attained", "not_attained", "unbounded", "infeasible", "unknown"]
    reason: str
    value: Number | None = None
    """This is the optimal value of the standard objective."""
    contenders: Sequence[Analysis] = ()
    """One of them is an optimum. There are several only where their values could not be compared."""

    @property
    def optimal_value(self) -> Extended | None:
        return {"unbounded": -math.inf, "infeasible": math.inf}.get(self.status, self.value)

    @property
    def rests_on_solver(self) -> bool:
        """It is a search's word, unless rules prove that its one contender is a global optimum."""
        fact = self.contenders[0].ledger.get("global_optimum") if len(self.contenders) == 1 else None
        return fact is None or not fact.holds or fact.rests_on_solver


def global_answer(point_set: KKTPointSet) -> Answer:
    search = _Search(point_set)
    steps: list[Callable[[], Answer | None]] = [
        lambda: search.by_argument() if is_symbolic() else None,  # It compares no values, and so splits no case.
        lambda: search.by_existence(thorough=False),
        search.by_argument,
        search.by_emptiness,
        search.by_any_point,
        lambda: search.by_approach() if point_set.form.domain and search.best is None else None,
        lambda: search.by_curves(SECONDS_FOR_CURVES / 20),
        lambda: search.by_existence(thorough=True),
        lambda: search.by_curves(SECONDS_FOR_CURVES),
        search.by_solver,
        search.by_quantifiers,
    ]
    for step in steps:
        with attempt(seconds_left() / 2):
            answer = step()
            if answer is not None:
                return answer
    if search.best is None:
        return Answer("unknown", "No optimum was found, and it is open whether there is one.")
    return Answer("unknown", "The best point found is not proved to be an optimum, nor could another answer be proved.")


class _Search:
    def __init__(self, point_set: KKTPointSet) -> None:
        self.point_set, self.form, self.oracle = point_set, point_set.form, point_set.oracle
        self.found, self.feasible = point_set.feasible_points(), feasibility_conditions(point_set.form)
        self.best = self.found[0] if self.found else None
        self.bases = [analysis.point.coordinates for analysis in self.found[:2]]
        self.beyond = "above" if self.form.maximize else "below"

    def _attained(self, reason: str, others: Sequence[Analysis] = ()) -> Answer:
        assert self.best is not None
        values = [analysis.point.value(OBJECTIVE) for analysis in (self.best, *others)]
        value = unknown(lambda bits: reduce(arb.min, (enclose(v, bits) for v in values))) if others else values[0]
        return Answer("attained", reason, value, [self.best, *others])

    def _below(self, level: Number, ties: bool = False) -> list[Condition]:
        return [*self.feasible, (shifted(self.form.objective, level), "<=" if ties else "<")]

    def by_existence(self, thorough: bool) -> Answer | None:
        """An optimum that exists is a KKT point or an irregular one."""
        level = None if self.best is None else self.best.point.value(OBJECTIVE)
        why = compactness(self.form, level, self.oracle, thorough) if self.point_set.has_every_optimum else None
        if why is None:
            return None
        if self.best is None:
            reason = "The feasible set is closed and bounded, and has neither a KKT point nor an irregular one."
            return Answer("infeasible", reason)
        forget_obstacles()
        unsure = []
        for analysis in self.found:
            side = _compare(analysis.point.value(OBJECTIVE), self.best.point.value(OBJECTIVE))
            if side is None:
                unsure.append(analysis)
            self.best = analysis if side == -1 else self.best
        for family in (
            f
            for f in (*self.point_set.families, *self.point_set.irregular_families, *self.point_set.unlisted)
            if not f.is_level
        ):
            for _ in range(8):
                better = (shifted(self.form.objective, self.best.point.value(OBJECTIVE)), "<")
                found = self.oracle.solve(family.piece.size, [*family.piece.conditions, better])  # type: ignore[list-item]
                if found is None:
                    break
                self.best = Analysis(Point(self.form, found[: self.form.size]), self.oracle)
            else:
                return None
        return self._attained(
            f"An optimum exists, because {why}. So it is the best of the KKT and irregular points.", unsure
        )

    def by_argument(self) -> Answer | None:
        if self.best is None:
            return None
        prove_convex(self.best, thorough=False)
        short_arguments(self.best, thorough=False)
        fact = self.best.ledger.get("global_optimum")
        return self._attained(fact.reason) if fact is not None and fact.holds else None

    def by_emptiness(self) -> Answer | None:
        if self.best is not None:
            return None
        inner = inner_point(self.point_set)
        if inner is None:
            if not self.form.rows:
                return Answer("infeasible", "The domain is empty.")
            where = " of the domain" if self.form.domain else ""
            return Answer("infeasible", f"No point{where} meets the affine constraints.")
        self.bases.append(tuple(inner))
        points, complete = self.oracle.propose(self.form.size, self.feasible, 1)
        self.bases += map(tuple, points)
        return (
            Answer("infeasible", "An exact decision procedure (z3) finds no feasible point.")
            if complete and not points
            else None
        )

    def by_any_point(self) -> Answer | None:
        """Where no point is known, the solver's may be as good as any, because the constraints leave no choice."""
        found = self.oracle.solve(self.form.size, self.feasible) if self.best is None else None
        if found is None:
            return None
        analysis = Analysis(Point(self.form, found), self.oracle)
        with budget(SECONDS_FOR_CURVES / 3):
            (fact,) = optimum_by_solver(analysis.point, analysis.feasible, None, self.oracle)
        return Answer("attained", fact.reason, analysis.point.value(OBJECTIVE), [analysis])

    def by_curves(self, seconds: float) -> Answer | None:
        lowest: DivergentCurve | None = None
        bases = [*self.bases, *self._levelling_points]
        end = cpu_time() + seconds
        with attempt():
            for found in escapes(self.form, bases, end):
                if found.limit is None:
                    reason = f"For large {step_name(self.form)} the curve {found.text(self.form)} is feasible"
                    return Answer("unbounded", f"{reason}, and on it the objective is unbounded {self.beyond}.")
                least = lowest.limit if lowest else None if self.best is None else self.best.point.value(OBJECTIVE)
                if least is None or _compare(found.limit, least) == -1:
                    lowest = found
                    if self._is_out_of_reach(found.limit):
                        return self._not_attained(found, found.limit)
        return None

    def _not_attained(self, found: DivergentCurve, limit: Number) -> Answer:
        curve = f"{found.text(self.form)} as {step_name(self.form)} grows"
        reason = f"The objective tends to {say(as_typed(self.form, limit))} along {curve}"
        return Answer("not_attained", f"{reason}, but no feasible point reaches it.", limit)

    def by_approach(self) -> Answer | None:
        found = approach_to_edge(self.point_set)
        return None if found is None or found.limit is None else self._not_attained(found, found.limit)

    @cached_property
    def _levelling_points(self) -> list[list[Number]]:
        """The polynomial terms are stationary at these points, and other terms may fade out along a
        curve from there.
        """
        with attempt(0.2):
            terms = weighted_sum(pair for pair in summands(self.form.objective) if pair[1].degree is not None)
            slopes: list[Condition] = [(s, "=") for s in symbolic_gradient(terms, self.form.variables).values()]
            found = self.oracle.solve(self.form.size, slopes) if self.form.objective.degree is None and slopes else None
            return [] if found is None else [found]
        return []

    def _is_out_of_reach(self, level: Number) -> bool:
        if self.form.feasible_ranges.strict_side(shifted(self.form.objective, level)) > 0:
            return True
        with attempt(seconds_left() / 4):
            return self.oracle.propose(self.form.size, self._below(level, ties=True), 1) == ([], True)
        return False

    def by_solver(self) -> Answer | None:
        if self.best is None:
            return None
        with attempt(seconds_left() / 2):
            return self._attained(optimum_by_solver(self.best.point, self.best.feasible, None, self.oracle)[0].reason)
        prove_convex(self.best, thorough=True)
        short_arguments(self.best, thorough=True)
        return self.by_argument()

    def by_quantifiers(self) -> Answer | None:
        size, objective, small = self.form.size, self.form.objective, Node("variable", index=self.form.size)
        start = self.oracle.solve(size, self.feasible)
        if start is None:
            return None
        if self.oracle.always_solvable(size + 1, [*self.feasible, (shifted(product([objective, small]), -ONE), "<")]):
            return Answer(
                "unbounded", f"An exact decision procedure (z3) finds feasible values {self.beyond} every bound."
            )
        high = fmpq(midpoint(enclose(Point(self.form, start).value(OBJECTIVE))).ceil() + 1)
        low = high - 1
        while self.oracle.solve(size, self._below(low)) is not None:
            low -= 4 * (high - low)
        for _ in range(BISECTIONS):
            middle = (low + high) / 2
            low, high = (middle, high) if self.oracle.solve(size, self._below(middle)) is None else (low, middle)
        level = simplest_between(low, high)
        near: Condition = (weighted_sum([(ONE, objective), (-ONE, small)], -level), "<")
        if self._is_out_of_reach(level) and self.oracle.always_solvable(size + 1, [*self.feasible, near]):
            value = say(as_typed(self.form, level))
            return Answer(
                "not_attained",
                f"An exact decision procedure (z3) finds feasible values as near {value} as one likes, but not it.",
                level,
            )
        return None


def _compare(a: Number, b: Number) -> int | None:
    with attempt(seconds_left() / 4):
        return sign(a - b)
    return None
