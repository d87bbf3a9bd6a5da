"""Claims about a problem with symbolic parameters. A claim holds, or fails, when it does so in every case."""

import itertools
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from sympy import Expr, Symbol

from kktcheck.analyses.claims.examiner import Examiner
from kktcheck.analyses.claims.optima import OPEN
from kktcheck.analyses.parameters.cases import MAX_DEPTH, Outcome, explore, open_case, require_admissible, sample_values
from kktcheck.analyses.parameters.witnesses import is_dependent
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.base.budget import budget
from kktcheck.model.calculus.formulas import formula
from kktcheck.model.claims import Claims
from kktcheck.model.problem import Problem
from kktcheck.proof.cases import Choice, Choices
from kktcheck.proof.fact import require
from kktcheck.report.rulings import Ruling
from kktcheck.search.enumeration.enumerator import Enumerator

SAMPLES = 3
_FORMULAS = ("solution", "multipliers", "optimal_value", "kkt_points", "dual_value", "dual_function")
"""One of these is wrong as soon as it fails for some admissible values."""


def examiner_for(
    problem: Problem, follow_through: bool, seconds: float, enumerator: Enumerator | None = None
) -> "Examiner | ParametricExaminer":
    if problem.parameters:
        return ParametricExaminer(problem, follow_through, seconds)
    return Examiner(problem, follow_through, seconds, enumerator)


class ParametricExaminer:
    def __init__(self, problem: Problem, follow_through: bool, seconds: float) -> None:
        require_admissible(problem)
        self._problem, self._seconds = problem, seconds
        self._appoint = partial(Examiner, problem, follow_through, seconds)
        self._examiners: dict[Choices, Examiner] = {}

    def _examiner(self, choices: Choices, values: Mapping[Symbol, Expr] | None = None) -> Examiner:
        """Each case is analysed once, however many authors there are."""
        key = tuple(Choice(symbol - value, (0,)) for symbol, value in values.items()) if values else choices
        if key not in self._examiners:
            new_tower = partial(open_case, self._problem, choices, values)
            with fresh_numbers(new_tower()):
                self._examiners[key] = self._appoint(new_tower=new_tower)
        return self._examiners[key]

    def rule(self, name: str, claims: Claims) -> Ruling:
        def work(choices: Choices, _: bool) -> Outcome[Ruling]:
            examiner = self._examiner(choices)
            ruling = examiner.rule(name, claims)
            if ruling.holds is None and not choices and name in _FORMULAS:
                ruling = self._refuted_by_sample(name, claims) or ruling
            obstacles = examiner.obstacles
            return Outcome(ruling, obstacles[0] if obstacles and ruling.holds is None else None)

        with budget(2 * self._seconds):
            cases = {leaf.choices: leaf.result or OPEN for leaf in explore(self._problem, work)}
        first, *others = list(cases.values()) or [OPEN]
        if not others:
            return replace(first, rests_on_solver=True)  # A sign of the parameters may be z3's word.
        if first.holds is not None and all(ruling.holds is first.holds for ruling in others):
            hint = first.hint if all(ruling.hint == first.hint for ruling in others) else ""
            return Ruling(
                first.holds, hint, f"It {'holds' if first.holds else 'fails'} in each case of the parameters."
            )
        if is_dependent(self._problem, ((choices, ruling.holds) for choices, ruling in cases.items())):
            return Ruling(None, explanation="It depends on the values of the parameters.")
        return OPEN

    def _refuted_by_sample(self, name: str, claims: Claims) -> Ruling | None:
        with attempt(self._seconds):
            for values in itertools.islice(sample_values(self._problem), SAMPLES):
                ruling = self._examiner((), values).rule(name, claims)
                if ruling.holds is False:
                    where = "It fails for " + ", ".join(f"{symbol} = {value}" for symbol, value in values.items())
                    return Ruling(False, f"{where}. {ruling.hint}".strip(), f"{where}. {ruling.explanation}".strip())
        return None

    def key(self, name: str) -> str | None:
        """Return the answer in one case. Ruling on it shows whether it is right in all."""
        choices: Choices = ()
        with attempt(2 * self._seconds):
            while (found := self._examiner(choices).key(name)) is None:
                obstacles = self._examiner(choices).obstacles
                require(obstacles and len(choices) < MAX_DEPTH, "no case has an answer")
                choices = (*choices, Choice(formula(obstacles[0].factor), (1,)))
            return found
        return None

    def candidate_is_rounded(self) -> bool:
        return any(c.digits is not None for candidate in self._problem.candidates[:1] for c in candidate)
