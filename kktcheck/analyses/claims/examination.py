"""Sends each claim to the analysis that decides it, and keeps that analysis."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from kktcheck.analyses.claims.claimed_point import NEITHER, ClaimedPoint
from kktcheck.analyses.claims.cones import cone_text, rule_cone
from kktcheck.analyses.claims.dual import DualClaims
from kktcheck.analyses.claims.multipliers import multipliers_text, rule_multipliers
from kktcheck.analyses.claims.optima import OPEN, Optima
from kktcheck.analyses.claims.texts import point_text
from kktcheck.analyses.verify.meaning import Meaning, point_meant
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.base.budget import budget
from kktcheck.model.claim_names import ABOUT_THE_DUAL, OF_THE_PROBLEM
from kktcheck.model.claims import Claim, ConeClaim, MultipliersClaim, PointsClaim
from kktcheck.model.point import Point
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import standard_form
from kktcheck.proof.digits.typed import typed_point
from kktcheck.report.rulings import Ruling
from kktcheck.search.engines.smt import Z3
from kktcheck.search.enumeration.enumerator import Enumerator
from kktcheck.search.local.analysis import Analysis

OF_THE_OPTIMUM = ("solution", "optimal_value", "status", "kkt_points")


class Examination:
    def __init__(self, problem: Problem, follow_through: bool, seconds: float, enumerator: Enumerator | None) -> None:
        self.problem, self.follow_through, self.seconds = problem, follow_through, seconds
        self.form = standard_form(problem) if enumerator is None else enumerator.point_set.form
        self.optima = Optima(problem, self.form, seconds, enumerator)
        self.dual = DualClaims(problem, self.form, seconds, lambda: self.optima.enumerator)
        self._solution = lru_cache(maxsize=4096)(self._judge_solution)

    @cached_property
    def candidate(self) -> Meaning:
        with budget(self.seconds):
            return point_meant(*typed_point(self.problem, self.form, self.problem.candidates[0]))

    @cached_property
    def _at_candidate(self) -> ClaimedPoint | None:
        analysis = self.candidate.analysis
        return None if analysis is None else ClaimedPoint(self.problem, analysis, self.seconds)

    @cached_property
    def _anywhere(self) -> ClaimedPoint:
        """This serves facts that need no point. A feasible point makes Slater's condition easier to settle."""
        known = (
            [self.candidate.analysis] if self.problem.candidates else self.optima.enumerator.point_set.feasible_points()
        )
        point = known[0].point if known and known[0] else Point(self.form, [ONE] * self.form.size)
        return ClaimedPoint(self.problem, Analysis(point, Z3()), self.seconds)

    def _judge_solution(self, claim: Claim) -> tuple[Ruling, Callable[[], tuple[ClaimedPoint | None, str]]]:
        """Return the ruling, and a way to get the point that is meant with a sentence on any substitution."""
        if not isinstance(claim, PointsClaim):
            return self.optima.no_solution(), lambda: (None, "")
        _ = self.optima.enumerator  # Shared work stays outside this answer's time.
        with budget(self.seconds):
            ruling, meant = self.optima.solution(claim.points[0])

        @cache
        def claimed_point() -> tuple[ClaimedPoint | None, str]:
            with budget(self.seconds):
                meaning = meant()
            return None if meaning.analysis is None else self.optima.claimed_point(meaning.analysis), _substitution(
                meaning
            )

        return ruling, claimed_point

    def rule(self, name: str, claim: Claim, solution: Claim | None) -> Ruling:
        if name in ABOUT_THE_DUAL:
            return self.dual.rule(name, claim)
        if name == "solution":
            return self._solution(claim)[0]
        if name == "kkt_points":
            return self.optima.kkt_points(claim.points if isinstance(claim, PointsClaim) else ())
        if name in OF_THE_OPTIMUM:
            return self.optima.status(claim) if name == "status" else self.optima.optimal_value(claim)
        if name in OF_THE_PROBLEM:
            return self._rule_at(self._anywhere, name, claim)
        if self.problem.candidates:
            claimed_point, substitution = self._at_candidate, _substitution(self.candidate)
        elif isinstance(solution, PointsClaim):
            ruling, find = self._solution(solution)
            if ruling.holds is False and not self.follow_through:
                return Ruling(False, *["This claim is about your solution, which is not right."] * 2)
            claimed_point, substitution = find() if ruling.holds or self.follow_through else (None, "")
        elif self.follow_through:
            return self._rule_at_the_optima(name, claim)
        else:
            return Ruling(False, *["This claim counts only beside a right solution, and no point is given."] * 2)
        ruling = OPEN if claimed_point is None else self._rule_at(claimed_point, name, claim)
        if not self.problem.candidates or any(fact.rests_on_solver for fact in self.candidate.grounds):
            ruling = replace(ruling, rests_on_solver=True)
        return replace(ruling, explanation=f"{ruling.explanation} {substitution}".strip())

    def _rule_at_the_optima(self, name: str, claim: Claim) -> Ruling:
        """With no point given, a claim is about every global optimum. Multipliers need fit only one."""
        optima, are_all = self.optima.optimal_points()
        if not optima:
            return Ruling(None, explanation="This claim is about a point, and no point is given and no optimum known.")
        claimed_points = [self.optima.claimed_point(analysis) for analysis in optima]
        rulings = [self._rule_at(claimed_point, name, claim) for claimed_point in claimed_points]
        answers, first = {ruling.holds for ruling in rulings}, 0
        if isinstance(claim, MultipliersClaim) and True in answers:
            first = [ruling.holds for ruling in rulings].index(True)
        elif len(answers) > 1 or not (are_all or (name == "multipliers" and claimed_points[0].answer("convex")[0])):
            # The optima of a convex problem all have the same multipliers.
            return Ruling(None, explanation="No point is given, and no one answer is proved for all the optima.")
        optimum = point_text(self.problem, optima[first].point.coordinates)
        where = f"No point is given, so this is about the optimum {optimum}."
        return replace(rulings[first], explanation=f"{rulings[first].explanation} {where}", rests_on_solver=True)

    def _rule_at(self, claimed_point: ClaimedPoint, name: str, claim: Claim) -> Ruling:
        if name == "multipliers" or isinstance(claim, ConeClaim):
            analysis = claimed_point.analysis
            with budget(self.seconds):
                if isinstance(claim, ConeClaim):
                    ruling = rule_cone(self.problem, analysis, claim)
                else:
                    multipliers = claim if isinstance(claim, MultipliersClaim) else "none"
                    ruling = rule_multipliers(self.problem, analysis, multipliers)
            kkt = analysis.ledger.get("kkt")
            return replace(ruling, rests_on_solver=is_symbolic() or (kkt is not None and kkt.rests_on_solver))
        answer, reason = claimed_point.answer(name)
        if name == "kind" and (kinds := claimed_point.possible_kinds()):
            claimed = NEITHER if claim == "neither" else {claim}
            if kinds <= claimed or not kinds & claimed:
                right = f"The right answer is {answer}." if answer else "It is not a local minimum or maximum."
                return Ruling(kinds <= claimed, explanation=right, rests_on_solver=claimed_point.rests_on_solver(name))
        if answer is None:
            return Ruling(None, explanation=reason or OPEN.explanation)
        hint = ""
        if isinstance(claim, frozenset) and isinstance(answer, frozenset):
            claim -= {row.name for row in self.form.rows if row.equality}
            hint = "A constraint that you list is not active." if claim - answer else "An active constraint is missing."
        explanation = f"The right answer is {_text(answer)}. {reason}".strip()
        return Ruling(
            claim == answer,
            "" if claim == answer else hint,
            explanation,
            rests_on_solver=claimed_point.rests_on_solver(name),
        )

    def key(self, name: str) -> str | None:
        if name in ABOUT_THE_DUAL or name in OF_THE_OPTIMUM:
            return self.dual.key(name) if name in ABOUT_THE_DUAL else self.optima.key(name)
        if name in OF_THE_PROBLEM or self.problem.candidates:
            claimed_point = self._anywhere if name in OF_THE_PROBLEM else self._at_candidate
        else:
            claimed_point = None if self.optima.best is None else self.optima.claimed_point(self.optima.best)
        if claimed_point is None:
            return None
        if name == "multipliers":
            kkt = claimed_point.analysis.ledger.holds("kkt")
            return None if kkt is None else multipliers_text(self.problem, claimed_point.analysis) if kkt else "none"
        if name == "linearized_cone":
            claimed_point.analysis.point.require_smooth()
            with budget(self.seconds):
                return cone_text(self.problem, claimed_point.analysis)
        answer = claimed_point.answer(name)[0]
        return None if answer is None else _text(answer)


def _substitution(meaning: Meaning) -> str:
    return f"This is about {meaning.place}." if meaning.rounded else meaning.note if meaning.analysis is None else ""


def _text(answer: bool | str | frozenset[str]) -> str:
    return answer if isinstance(answer, str) else json.dumps(answer if isinstance(answer, bool) else sorted(answer))
