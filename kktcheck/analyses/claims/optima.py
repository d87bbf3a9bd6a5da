"""Claims about the problem as a whole: its solution, its value, its status and its KKT points."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from kktcheck.analyses.claims.claimed_point import ClaimedPoint
from kktcheck.analyses.claims.texts import number_text, point_text
from kktcheck.analyses.verify.meaning import Meaning, point_meant
from kktcheck.analyses.verify.substitution import values_meant
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import Number, enclose
from kktcheck.base.budget import budget, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.evaluate import BallEvaluation
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.problem import Coordinate, Coordinates, Problem
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.digits.typed import typed_point, typed_rounding_box
from kktcheck.proof.phrases import as_typed
from kktcheck.report.rulings import Ruling
from kktcheck.search.engines.smt import Z3
from kktcheck.search.enumeration.enumerator import Enumerator
from kktcheck.search.enumeration.kkt_point_set import KKTPointSet, best_first, overlap, same_point
from kktcheck.search.enumeration.verdict import compare_with_enumeration
from kktcheck.search.local.analysis import Analysis

SECONDS_FOR_A_HINT = 2.0
OPEN = Ruling(None, explanation="It could be neither proved nor refuted.")


def rule_number(problem: Problem, claim: Coordinate, value: Number, explanation: str) -> Ruling:
    rounding_box = typed_rounding_box(problem, (claim,), "claim")
    if not rounding_box.holds([value]):
        return Ruling(False, explanation=explanation)
    return Ruling(True, explanation=f"{explanation} {values_meant(rounding_box.values, [value])}".strip())


class Optima:
    def __init__(self, problem: Problem, form: StandardForm, seconds: float, enumerator: Enumerator | None) -> None:
        self.problem, self.form, self._seconds, self._given = problem, form, seconds, enumerator
        self._claimed_points: dict[Analysis, ClaimedPoint] = {}
        self._keys: dict[str, str | None] = {}

    @cached_property
    def enumerator(self) -> Enumerator:
        enumerator = self._given or Enumerator(KKTPointSet(self.form, Z3()))
        with budget(self._seconds):
            if self._given is None:
                for _ in enumerator.run():
                    pass
            found = enumerator.point_set.feasible_points()
            for analysis in found:
                compare_with_enumeration(analysis, enumerator, found)
        return enumerator

    @cached_property
    def _listed(self) -> list[Analysis]:
        return self.enumerator.point_set.feasible_points()

    @cached_property
    def best(self) -> Analysis | None:
        return next((analysis for analysis in self._listed if analysis.ledger.holds("global_optimum")), None)

    def claimed_point(self, analysis: Analysis) -> ClaimedPoint:
        """Listed points are shared by all who name them."""
        if analysis not in self._listed:
            return ClaimedPoint(self.problem, analysis, self._seconds)
        return self._claimed_points.setdefault(analysis, ClaimedPoint(self.problem, analysis, self._seconds))

    def _listed_meaning(self, point: Point, rounding_box: RoundingBox) -> Meaning | None:
        """Return what the point means, or None if it stands for no listed point."""
        near = [a for a in self._listed if overlap(a.point, point)]
        with attempt():
            same = next((a for a in near if same_point(a.point, point)), None)
            if same is not None or rounding_box.is_exact:
                return None if same is None else Meaning(same, False, options=(same,))
        if rounding_box.is_exact:
            raise Undecided("the point is very near one that is listed")
        inside = [a for a in self._listed if rounding_box.holds(a.point.coordinates)]
        return point_meant(point, rounding_box, inside) if inside else None

    def solution(self, coordinates: Coordinates) -> tuple[Ruling, Callable[[], Meaning]]:
        """Return the ruling, and a way to get the point that is meant."""
        point_set, answer = self.enumerator.point_set, self.enumerator.answer
        point, rounding_box = typed_point(self.problem, self.form, coordinates, "claim")
        meaning = self._listed_meaning(point, rounding_box)
        is_hopeless = answer.status in ("not_attained", "unbounded", "infeasible") or self._is_worse(rounding_box)
        is_whole = point_set.is_complete and not point_set.families and not point_set.irregular_families
        if meaning is None:
            if is_whole or is_hopeless:
                return self._wrong(self._meaning_at_a_glance(point, rounding_box)), lambda: point_meant(
                    point, rounding_box
                )
            meaning = point_meant(point, rounding_box)
        options = meaning.options or (() if meaning.analysis is None or meaning.rounded is None else [meaning.analysis])
        answers = {self._is_optimal(analysis) for analysis in options}
        if answers == {True}:
            reason = answer.reason if options[0] in self._listed else options[0].ledger["global_optimum"].reason
            ruling = Ruling(True, explanation=f"{meaning.note} {reason}".strip() if meaning.rounded else reason)
        elif is_hopeless or answers == {False}:
            ruling = self._wrong(meaning)
        elif len(answers) > 1:
            ruling = Ruling(None, explanation="The digits cannot tell an optimum from another critical point.")
        else:
            ruling = OPEN
        return ruling, lambda: meaning

    def _meaning_at_a_glance(self, point: Point, rounding_box: RoundingBox) -> Meaning:
        """The answer is wrong whatever it means, so little time goes into saying which point is at fault."""
        if rounding_box.is_exact:
            return Meaning(Analysis(point, self.enumerator.point_set.oracle), False)
        with attempt(min(SECONDS_FOR_A_HINT, seconds_left() / 2)):
            return point_meant(point, rounding_box)
        return Meaning(None, None)

    def _is_optimal(self, analysis: Analysis) -> bool | None:
        if analysis not in self._listed and analysis.ledger.holds("feasible"):
            compare_with_enumeration(analysis, self.enumerator, self._listed)
        if analysis.ledger.get("global_optimum") is None:
            self.claimed_point(analysis).report("global_optimum")
        return analysis.ledger.holds("global_optimum")

    def optimal_points(self) -> tuple[list[Analysis], bool]:
        """Return the global optima that are known, and whether it is proved that there is no other."""
        point_set = self.enumerator.point_set
        isolated = [*point_set.points, *point_set.irregular_points]
        found = [analysis for analysis in self._listed if analysis.ledger.holds("global_optimum")]
        rest = (a for a in self._listed if a.ledger.holds("global_optimum") is not False)
        return found, point_set.is_complete and all(a in found and a in isolated for a in rest)

    def _is_worse(self, rounding_box: RoundingBox) -> bool:
        """Every point for which it can stand is worse than one that is known."""
        with attempt():
            if self._listed and not rounding_box.is_exact:
                value = BallEvaluation(rounding_box.hull()).value(self.form.objective)
                return bool(enclose(value) > enclose(self._listed[0].point.value(OBJECTIVE)))
        return False

    def _wrong(self, meaning: Meaning) -> Ruling:
        hint = "This is not a global optimum." if meaning.analysis is None else self._fault(meaning.analysis)
        hint = f"{meaning.note} {hint}" if meaning.rounded else hint
        key = self.key("solution")
        return Ruling(
            False, hint, hint + {None: "", "none": " The problem has no optimum."}.get(key, f" An optimum is {key}.")
        )

    def _fault(self, analysis: Analysis) -> str:
        """Say why the point is no solution."""
        ledger = analysis.ledger
        if ledger.holds("feasible") is False:
            return ledger["feasible"].reason
        if ledger.holds("kkt") is False and analysis not in self._listed:
            return "The point is feasible, but it is not a KKT point."
        if not ledger.holds("kkt"):
            return "This is not a global optimum."
        wanted, other = ("maximum", "minimum") if self.form.maximize else ("minimum", "maximum")
        words = {wanted: f"a local {wanted} that is not global", other: f"a local {other}", "saddle": "a saddle"}
        kind = self.claimed_point(analysis).answer("kind")[0] if analysis in self._listed else None
        return f"A KKT point, but {words.get(str(kind), 'not a global optimum')}."

    def no_solution(self) -> Ruling:
        answer = self.enumerator.answer
        if answer.status == "unknown":
            return OPEN
        attained = answer.status == "attained"
        return Ruling(not attained, "Check again whether an optimum exists." if attained else "", answer.reason)

    def status(self, claim: object) -> Ruling:
        answer = self.enumerator.answer
        if answer.status == "unknown":
            return OPEN
        return Ruling(claim == answer.status, explanation=f"The status is {answer.status}. {answer.reason}")

    def optimal_value(self, claim: object) -> Ruling:
        answer, key = self.enumerator.answer, self.key("optimal_value")
        if key is None:
            return OPEN
        explanation = f"The optimal value is {key}."
        if answer.value is None or not isinstance(claim, Coordinate):
            return Ruling(claim == key, explanation=explanation)
        value = as_typed(self.form, answer.value)
        ruling = rule_number(self.problem, claim, value, explanation)
        if not ruling.holds and rule_number(self.problem, claim, -value, "").holds:
            return replace(ruling, hint="Check the sign: the value is that of the objective as written.")
        return ruling

    def kkt_points(self, claimed: Sequence[Coordinates]) -> Ruling:
        point_set, is_whole = self.enumerator.point_set, self.enumerator.has_every_kkt_point
        if point_set.families:
            return Ruling(False, "Some KKT points are missing.", "There are infinitely many KKT points.")
        meanings = [self._listed_meaning(*typed_point(self.problem, self.form, c, "claim")) for c in claimed]
        if any(map(_is_open, filter(None, meanings))):
            return OPEN
        options = [[a for a in meaning.options if a in point_set.points] if meaning else [] for meaning in meanings]
        found: set[Analysis] = set()
        for matches in sorted(options, key=len):
            found.update([a for a in matches if a not in found][:1])
        strays, missing = sum(not matches for matches in options), len(point_set.points) - len(found)
        key = self.key("kkt_points")
        explanation = "" if key is None else f"The KKT points are {key}."
        if not missing and not (strays and is_whole):
            return Ruling(True, explanation=explanation) if is_whole else OPEN
        hint = f"You found {len(found)} of the KKT points{', but not all' if missing else ''}."
        if strays and is_whole:
            hint += f" {strays} of your points {'is no KKT point' if strays == 1 else 'are no KKT points'}."
        elif strays:
            hint = "Some KKT points are missing."
        return Ruling(False, hint, f"{hint} {explanation}".strip())

    def key(self, name: str) -> str | None:
        if name not in self._keys:
            self._keys[name] = self._key(name)
        return self._keys[name]

    def _key(self, name: str) -> str | None:
        point_set, answer = self.enumerator.point_set, self.enumerator.answer
        if name == "kkt_points":
            listed = ", ".join(point_text(self.problem, a.point.coordinates) for a in best_first(point_set.points))
            return f"[{listed}]" if self.enumerator.has_every_kkt_point and not point_set.families else None
        if answer.status == "unknown":
            return None
        if name == "solution":
            best = None if self.best is None else point_text(self.problem, self.best.point.coordinates)
            return best if answer.status == "attained" else "none"
        if name == "status":
            return answer.status
        return (
            None
            if answer.optimal_value is None
            else number_text(self.problem, as_typed(self.form, answer.optimal_value))
        )


def _is_open(meaning: Meaning) -> bool:
    """Tell whether it is undecided which point is meant, or whether that is a KKT point."""
    if not meaning.options:
        return meaning.rounded is None
    return any(analysis.ledger.get("kkt") is None for analysis in meaning.options)
