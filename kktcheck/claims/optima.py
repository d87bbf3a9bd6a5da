"""Claims about the problem as a whole: its solution, its value, its status and its KKT points."""

from collections.abc import Callable, Sequence
from functools import cached_property

from kktcheck.base.budget import budget
from kktcheck.base.errors import Undecided
from kktcheck.calculus.evaluate import BallEvaluation
from kktcheck.calculus.point import OBJECTIVE, Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.claims.subject import Subject
from kktcheck.claims.texts import number_text, point_text
from kktcheck.claims.vectors import stands_for
from kktcheck.describe.typed import point_meant
from kktcheck.engines.smt import Z3
from kktcheck.local.analysis import Analysis
from kktcheck.model.problem import Coordinate, Coordinates, Problem
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.real import enclose
from kktcheck.proof.phrases import as_typed
from kktcheck.proof.typed import typed_point, typed_values
from kktcheck.proof.windows import Window
from kktcheck.report.rulings import Ruling
from kktcheck.survey.census import Census, best_first, overlap, same_point
from kktcheck.survey.survey import Survey
from kktcheck.survey.verdict import compare_with_survey

OPEN = Ruling(None, explanation="It could be neither proved nor refuted.")


class Optima:
    def __init__(self, problem: Problem, form: StandardForm, seconds: float, survey: Survey | None) -> None:
        self.problem, self.form, self._seconds, self._given = problem, form, seconds, survey
        self._subjects: dict[Analysis, Subject] = {}
        self._keys: dict[str, str | None] = {}

    @cached_property
    def survey(self) -> Survey:
        survey = self._given or Survey(Census(self.form, Z3()))
        with budget(self._seconds):
            for _ in () if self._given else survey.run():
                pass
            found = survey.census.feasible_points()
            for analysis in found:
                compare_with_survey(analysis, survey, found)
        return survey

    @cached_property
    def _listed(self) -> list[Analysis]:
        return self.survey.census.feasible_points()

    @cached_property
    def best(self) -> Analysis | None:
        return next((analysis for analysis in self._listed if analysis.ledger.holds("global_optimum")), None)

    def subject(self, analysis: Analysis) -> Subject:
        """Listed points are shared by all who name them."""
        if analysis not in self._listed:
            return Subject(self.problem, analysis, self._seconds)
        return self._subjects.setdefault(analysis, Subject(self.problem, analysis, self._seconds))

    def _matches(self, point: Point, window: Window, among: Sequence[Analysis]) -> list[Analysis]:
        """The one that is the point as typed; or else those for which it can stand, nearest first."""
        near = [a for a in among if overlap(a.point, point)]
        with attempt():
            exact = [a for a in near if same_point(a.point, point)]
            if exact or window.is_exact:
                return exact
        if window.is_exact:
            raise Undecided("the point is very near one that is listed")

        def distance(analysis: Analysis) -> float:
            return sum(
                float(abs(enclose(a - b))) for a, b in zip(analysis.point.coordinates, window.values, strict=True)
            )

        return sorted((a for a in among if window.holds(a.point.coordinates)), key=distance)

    def solution(self, coordinates: Coordinates) -> tuple[Ruling, Callable[[], Analysis | None]]:
        """The ruling, and a way to get the point that is meant."""
        census, answer = self.survey.census, self.survey.answer
        point, window = typed_point(self.problem, self.form, coordinates)
        matches = self._matches(point, window, self._listed)
        right = next((a for a in matches if a.ledger.holds("global_optimum")), None)
        if right is not None:
            return Ruling(True, explanation=answer.reason), lambda: right

        def meant() -> Analysis | None:
            return matches[0] if matches else point_meant(point, window).analysis

        if all(a.ledger.holds("global_optimum") is False for a in matches):
            whole = census.is_complete and not census.families and not census.irregular_families
            if whole or answer.status in ("not_attained", "unbounded", "infeasible") or self._is_worse(window):
                return self._wrong(matches[0] if matches else Analysis(point, census.oracle), bool(matches)), meant
        meaning = point_meant(point, window)
        analysis = meaning.analysis
        if analysis is None or meaning.rounded is None:
            return OPEN, lambda: analysis
        if analysis.ledger.holds("feasible"):
            compare_with_survey(analysis, self.survey, self._listed)
        fact = analysis.ledger.get("global_optimum")
        holds = fact.holds if fact else self.subject(analysis).answer("global_optimum")[0]
        if holds is False and not meaning.rounded:
            return self._wrong(analysis, is_listed=False), lambda: analysis
        return Ruling(True, explanation=analysis.ledger["global_optimum"].reason) if holds else OPEN, lambda: analysis

    def _is_worse(self, window: Window) -> bool:
        """Every point for which it can stand is worse than one that is known."""
        with attempt():
            if self._listed and not window.is_exact:
                value = BallEvaluation(window.hull()).value(self.form.objective)
                return bool(enclose(value) > enclose(self._listed[0].point.value(OBJECTIVE)))
        return False

    def _wrong(self, analysis: Analysis, is_listed: bool) -> Ruling:
        ledger, hint = analysis.ledger, "This is not a global optimum."
        if ledger.holds("feasible") is False:
            hint = ledger["feasible"].reason
        elif ledger.holds("kkt") is False and not is_listed:
            hint = "The point is feasible, but it is not a KKT point."
        elif ledger.holds("kkt"):
            kind = self.subject(analysis).answer("kind")[0] if is_listed else None
            wanted = "maximum" if self.form.maximize else "minimum"
            words = {
                wanted: f"a local {wanted} that is not global",
                "saddle": "a saddle",
                "flat": "not a global optimum",
            }
            hint = f"A KKT point, but {words.get(str(kind), f'a local {kind}') if kind else 'not a global optimum'}."
        key = self.key("solution")
        return Ruling(
            False, hint, hint + {None: "", "none": " The problem has no optimum."}.get(key, f" An optimum is {key}.")
        )

    def no_solution(self) -> Ruling:
        answer = self.survey.answer
        if answer.status == "unknown":
            return OPEN
        attained = answer.status == "attained"
        return Ruling(not attained, "Check again whether an optimum exists." * attained, answer.reason)

    def status(self, claim: object) -> Ruling:
        answer = self.survey.answer
        if answer.status == "unknown":
            return OPEN
        return Ruling(claim == answer.status, explanation=f"The status is {answer.status}. {answer.reason}")

    def optimal_value(self, claim: object) -> Ruling:
        answer, key = self.survey.answer, self.key("optimal_value")
        if key is None:
            return OPEN
        explanation = f"The optimal value is {key}."
        if answer.value is None or not isinstance(claim, Coordinate):
            return Ruling(claim == key, explanation=explanation)
        window, value = typed_values(self.problem, (claim,)), as_typed(self.form, answer.value)
        if stands_for(window, [value]):
            return Ruling(True, explanation=explanation)
        hint = "Check the sign: the value is that of the objective as written." * stands_for(window, [-value])
        return Ruling(False, hint, explanation)

    def kkt_points(self, claimed: Sequence[Coordinates]) -> Ruling:
        census, is_whole = self.survey.census, self.survey.has_every_kkt_point
        if census.families:
            return Ruling(False, "Some KKT points are missing.", "There are infinitely many KKT points.")
        options = [self._matches(*typed_point(self.problem, self.form, c), census.points) for c in claimed]
        edges = [analysis for analysis in self._listed if analysis.ledger.get("kkt") is None]
        if any(self._matches(*typed_point(self.problem, self.form, c), edges) for c in claimed):
            return OPEN
        found: set[Analysis] = set()
        for matches in sorted(options, key=len):
            found.update([a for a in matches if a not in found][:1])
        strays, missing = sum(not matches for matches in options), len(census.points) - len(found)
        key = self.key("kkt_points")
        explanation = "" if key is None else f"The KKT points are {key}."
        if not missing and not (strays and is_whole):
            return Ruling(True, explanation=explanation) if is_whole else OPEN
        hint = f"You found {len(found)} of the KKT points{', but not all' * bool(missing)}."
        hint += f" {strays} of your points {'is no KKT point' if strays == 1 else 'are no KKT points'}." * bool(
            strays and is_whole
        )
        return Ruling(False, hint, f"{hint} {explanation}".strip())

    def key(self, name: str) -> str | None:
        if name not in self._keys:
            self._keys[name] = self._key(name)
        return self._keys[name]

    def _key(self, name: str) -> str | None:
        census, answer = self.survey.census, self.survey.answer
        if name == "kkt_points":
            listed = ", ".join(point_text(self.problem, a.point.coordinates) for a in best_first(census.points))
            return f"[{listed}]" if self.survey.has_every_kkt_point and not census.families else None
        if answer.status == "unknown":
            return None
        if name == "solution":
            best = None if self.best is None else point_text(self.problem, self.best.point.coordinates)
            return best if answer.status == "attained" else "none"
        if name == "status":
            return answer.status
        return None if answer.optimal_value is None else number_text(as_typed(self.form, answer.optimal_value))
