"""The primal and the dual value, and why they are equal or not. All are for the standard form, which minimises."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from kktcheck.analyses.dual.bracket import Bracket, dual_function_at
from kktcheck.analyses.dual.forms import DualForms
from kktcheck.analyses.dual.lagrangian import lagrangian_at, weighed_functions
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import Extended, Number, is_zero, sign
from kktcheck.base.budget import Timekeeper, budget, seconds_left
from kktcheck.model.calculus.closed_form import decimal
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.multipliers import multiplier_arrays
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import standard_form
from kktcheck.proof.curvature.composition import CONVEX
from kktcheck.proof.curvature.regions import domain_region
from kktcheck.proof.fact import Fact, require
from kktcheck.proof.ledger import Contradiction, Ledger
from kktcheck.proof.phrases import as_typed, say
from kktcheck.proof.rules.duality import duality_by_derivation, saddle_point, slater_duality
from kktcheck.search.convexity.functions import prove_convex, refute_convex
from kktcheck.search.convexity.slater import settle_slater
from kktcheck.search.enumeration.convex import convexity_of
from kktcheck.search.enumeration.enumerator import Enumerator, enumerated
from kktcheck.search.ladder.climb import settle
from kktcheck.search.local.analysis import Analysis

SECONDS_FOR_CUTS = 8.0


@dataclass(frozen=True)
class Side:
    """`solution` gives a value for each name."""

    value: Extended | None = None
    attained: bool | None = None
    reason: str = ""
    solution: Sequence[tuple[str, Number]] = ()
    rests_on_solver: bool = True


def _side(enumerator: Enumerator) -> Side:
    answer = enumerator.answer
    value = answer.optimal_value
    points = [a.point.coordinates for a in answer.contenders] if len(answer.contenders) == 1 else []
    solution = [pair for point in points for pair in zip(enumerator.point_set.form.names, point, strict=True)]
    attained = None if value is None else answer.status == "attained"
    return Side(value, attained, answer.reason, solution, answer.rests_on_solver)


def _with_decimal(number: Number) -> str:
    return say(number) if len(say(number)) < 8 else f"{say(number)} (about {decimal(number, 7)})"


def compare(a: Extended, b: Extended) -> int:
    if isinstance(a, float) or isinstance(b, float):
        first, second = (x if isinstance(x, float) else 0.0 for x in (a, b))
        return (first > second) - (first < second)
    return 0 if a is b else sign(a - b)


class Values:
    """The dual problem is solved only where no theorem serves."""

    def __init__(
        self, problem: Problem, enumerator: Enumerator, kept: Collection[int] = (), is_wolfe: bool = False
    ) -> None:
        self._problem, self._enumerator, self._kept, self._is_wolfe = problem, enumerator, kept, is_wolfe
        self._form = enumerator.point_set.form
        self.primal, self.dual, self.reason = _side(enumerator), Side(), ""
        self._has_gap = False

    @property
    def is_strong(self) -> bool | None:
        with attempt():
            if self.primal.value is not None and self.dual.value is not None:
                return compare(self.primal.value, self.dual.value) == 0
        return False if self._has_gap else True if self.reason and self._has_slater else None

    def strong_duality(self) -> Fact | None:
        """Return `is_strong` as a fact. It is on trust unless a theorem proves it, and then the two must agree."""
        holds = self.is_strong
        if holds is None:
            return None
        with attempt():
            for fact in self._by_theorem():
                if not holds:
                    raise Contradiction(f"the values differ, and {fact.rule} proves them equal")
                return fact
        return duality_by_derivation(self._form, holds, self.reason)[0]

    def _by_theorem(self) -> list[Fact]:
        if self._is_wolfe or not self._facts.holds("convex"):
            return []
        if self._has_slater:
            return slater_duality(self._form, self._facts["convex"], self._facts["slater_refined"])
        for best in self._enumerator.answer.contenders:
            if best.ledger.holds("kkt"):
                return saddle_point(best.point, self._facts["convex"], best.ledger["kkt"])
        return []

    @cached_property
    def _analysis(self) -> Analysis:
        """Of any point, for the facts about the problem."""
        found = self._enumerator.point_set.feasible_points()
        analysis = found[0] if found else convexity_of(self._enumerator.point_set)
        with attempt(seconds_left() / 4):
            prove_convex(analysis, thorough=False)
            prove_convex(analysis, thorough=True)
        with attempt(seconds_left() / 4):
            settle_slater(analysis)
        return analysis

    @property
    def _facts(self) -> Ledger:
        return self._analysis.ledger

    @property
    def _has_slater(self) -> bool:
        return bool(not self._is_wolfe and self._facts.holds("convex") and self._facts.holds("slater_refined"))

    def settle(self, forms: DualForms | None) -> None:
        steps: list[Callable[[], None]] = [self._by_saddle_point, partial(self._by_solving, forms)]
        if not self._is_wolfe:
            theorems = [self._by_having_no_multipliers, steps[0], self._by_weak_duality, self._by_convexity]
            steps = [*theorems, steps[1], self._by_cutting_planes]
        keeper = Timekeeper()
        for step in steps:
            with attempt(seconds_left() * 0.7):
                if self.dual.value is None or self.dual.attained is None:
                    step()
        self._check_weak_duality()
        # Wolfe's dual bounds nothing unless the problem is convex.
        is_infeasible = self.dual.value == math.inf and (not self._is_wolfe or self._facts.holds("convex"))
        if self.primal.value is None and (is_infeasible or (self.dual.value is not None and self._has_slater)):
            is_finite = not isinstance(self.dual.value, float)
            reason = "It is the dual value." + (" It is open whether it is attained." if is_finite else "")
            self.primal = Side(self.dual.value, None if is_finite else False, reason)
        if self.dual.value is None and not self.dual.reason and self.primal.value is not None and not self._is_wolfe:
            word = "at least" if self._form.maximize else "at most"
            self.dual = replace(self.dual, reason=f"By weak duality it is {word} the primal value.")
        if self.dual.value is None:
            reason = self.dual.reason or "Neither a duality theorem nor the dual problem gave it."
            self.dual = replace(self.dual, reason=keeper.explain(reason))
        elif self.dual.attained is None:
            reason = f"{self.dual.reason} It is open whether it is attained."
            self.dual = replace(self.dual, reason=keeper.explain(reason))
        if self.is_strong is None:
            is_known = self.primal.value is not None and self.dual.value is not None
            lack = "The two values could not be compared." if is_known else "Not both values are known."
            self.reason = keeper.explain(self.reason or lack)
        elif not self.reason:
            self.reason = "The two values are the same." if self.is_strong else self._why_not()

    def _check_weak_duality(self) -> None:
        """The dual is derived and not proved by rules, so a fault there must stop the run."""
        primal, dual = self.primal.value, self.dual.value
        with attempt():
            if not self._is_wolfe and primal is not None and dual is not None and compare(dual, primal) > 0:
                raise Contradiction("the dual value is beyond the primal value")

    def _by_having_no_multipliers(self) -> None:
        value = self.primal.value
        if len(self._kept) == len(self._form.rows) and value is not None:
            self.dual = Side(value, not isinstance(value, float), "It is the primal value.")
            self.reason = "There are no multipliers, so the dual function is a constant: the primal value."

    def _by_weak_duality(self) -> None:
        if self.primal.value == -math.inf:
            self.dual = Side(-math.inf, False, "No multipliers give a bound, since the problem is unbounded.")
            self.reason = "Both values are infinite, by weak duality."

    def _by_saddle_point(self) -> None:
        """Every solution of a dual with no gap is a multiplier of every optimum, so one optimum is enough to try."""
        form, contenders = self._form, self._enumerator.answer.contenders
        if len(contenders) != 1 or not contenders[0].ledger.holds("kkt") or self.primal.value is None:
            return
        best = contenders[0]
        is_convex = self._facts.holds("convex")
        region = domain_region(form)
        if self._is_wolfe:
            require(is_convex, "Wolfe's dual is no bound")
            for node in (form.objective, *(n for row in form.rows for n in weighed_functions(row, "plus"))):
                best.point.at.gradient(node)  # A subgradient is no point of Wolfe's dual.
        if not is_convex and not (region.is_exact and region.bends(lagrangian_at(form, best.multipliers), CONVEX)):
            with budget(seconds_left() / 3):
                bound = dual_function_at(form, best.multipliers, self._kept)[0]
            if bound is None or compare(bound, self.primal.value):
                return
        solution = [*(self.primal.solution if self._is_wolfe else ()), *self._named(best.multipliers)]
        self.dual = Side(self.primal.value, True, "The multipliers of the optimum attain it.", solution)
        saddle = "The optimum and its multipliers are a saddle point of the Lagrangian"
        self.reason = f"{self._qualification()} {saddle}." if self._has_slater else f"{saddle}."

    def _named(self, multipliers: Sequence[Sequence[Number]]) -> list[tuple[str, Number]]:
        found: dict[str, Number] = {}
        for array in (array for array in multiplier_arrays(self._problem) if array.rows[0] not in self._kept):
            side = -1 if array.bound == "free" and self._problem.convention == "minus" else 1
            entries = (side * x for row in array.rows for x in multipliers[row])
            found |= zip((symbol.name for symbol in array.variable.entries), entries, strict=True)
        return list(found.items())

    def _qualification(self) -> str:
        if not self._form.rows:
            return "The problem is convex, and has no constraints."
        if all(row.node.degree in (0, 1) for row in self._form.rows):
            return "The problem is convex and feasible, and its constraints are linear."
        refined = "" if self._facts.holds("slater") else "the refined form of "
        return f"The problem is convex, and {refined}Slater's condition holds."

    def _by_convexity(self) -> None:
        contenders, value = self._enumerator.answer.contenders, self.primal.value
        if self._has_slater:
            self.reason = self._qualification()
            attained = "is attained if it is finite" if value is None else "is attained"
            reason = f"By Slater's theorem it is the primal value, and {attained}."
            self.dual = Side(value, None if value is None else True, reason)
        elif (
            self._facts.holds("convex")
            and len(contenders) == 1
            and all(c.sign == "nonnegative" for c in self._form.domain)
        ):
            best = contenders[0]
            settle(best)
            if best.ledger.holds("strict_optimum"):
                self.reason = (
                    "The problem is convex on a closed domain, and its optimum is unique, which leaves no gap."
                )
                is_lost = best.ledger.holds("kkt") is False and not self._kept and not best.point.on_edge
                reason = "It is the primal value."
                if is_lost:
                    reason += " Multipliers that attained it would make the optimum a KKT point, which it is not."
                self.dual = Side(value, False if is_lost else None, reason)

    def _by_solving(self, forms: DualForms | None) -> None:
        require(forms is not None and (forms.formulation or forms.constant is not None), "there is no dual problem")
        assert forms is not None
        if forms.formulation is None:
            assert forms.constant is not None
            self.dual = Side(
                as_typed(self._form, constant_value(forms.constant)), True, "The dual function is a constant."
            )
            return
        found = _side(enumerated(standard_form(forms.formulation.problem)))
        require(found.value is not None and (forms.is_whole or found.value != math.inf), "the dual was not solved")
        assert found.value is not None
        value = -found.value if self.dual.value is None else self.dual.value
        attained = found.attained if forms.is_whole or found.attained or isinstance(value, float) else None
        words = {math.inf: "The dual problem is infeasible. ", -math.inf: "The dual problem is unbounded. "}
        start = words[found.value] if isinstance(found.value, float) else "The dual problem was solved. "
        self.dual = Side(value, attained, f"{start}In it: {found.reason}", found.solution)

    def _by_cutting_planes(self) -> None:
        bracket = Bracket(self._form, self._kept, [a.point for a in self._enumerator.point_set.feasible_points()])
        require(self.dual.value is None, "the value is known")
        with attempt(min(seconds_left() * 0.8, SECONDS_FOR_CUTS)):
            bracket.narrow()
        low, high = bracket.low, bracket.high
        if low is not None and high is not None and is_zero(high - low):
            solution = self._named(bracket.multipliers)
            self.dual = Side(low, True, "Cutting planes bound it from both sides by the same number.", solution)
            return
        words = ("at most", "at least") if self._form.maximize else ("at least", "at most")
        known = [
            f"{word} {_with_decimal(as_typed(self._form, x))}"
            for word, x in zip(words, (low, high), strict=True)
            if x is not None
        ]
        self.dual = replace(self.dual, reason=f"It is {' and '.join(known)}.") if known else self.dual
        if high is not None and self.primal.value is not None and compare(high, self.primal.value) < 0:
            self._has_gap, self.reason = True, self._why_not()

    def _why_not(self) -> str:
        if (self.primal.value, self.dual.value) == (math.inf, -math.inf):
            return "The problem and its dual are both infeasible."
        facts = self._facts
        if facts.holds("convex") is None:
            with attempt(seconds_left() / 2):
                refute_convex(self._analysis)
        if facts.holds("convex") and facts.holds("slater_refined") is False:
            return "The values differ. The problem is convex, but Slater's condition fails."
        return "The values differ." + " The problem is not convex." * (facts.holds("convex") is False)
