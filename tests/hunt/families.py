"""One trial of each family: make a problem, ask kktcheck, and have the answer judged."""

import random
import warnings
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from kktcheck import api
from kktcheck.base.errors import InputError
from kktcheck.base.given import Given
from kktcheck.report.json import to_json
from tests.hunt import judges, neighbours, problems
from tests.hunt.formulas import precise
from tests.support import outside
from tests.support.planted import planted


@dataclass
class Trial:
    """The same family, seed and index always give the same problem."""

    family: str
    seed: int
    index: int
    supervisor: object
    seconds: float
    folder: Path
    text: str = ""
    answer: str = "undecided"
    faults: list = field(default_factory=list)
    crashes: list = field(default_factory=list)
    is_certified: bool = False

    def run(self):
        self.rng = random.Random(f"{self.family}/{self.seed}/{self.index}")
        # One trial in ten is cut short, at any stage.
        self.seconds = 10 ** self.rng.uniform(-2.3, -0.7) if self.index % 10 == 9 else self.seconds
        try:
            self.faults += FAMILIES[self.family][0](self)
        except InputError as error:
            self.answer = "refused"
            self.crashes += [] if any(words in error.message for words in FAIR_REFUSALS) else [error.message]
        return self

    def _ask(self, function, text, **options):
        self.text = text
        found = function(Given("hunt.yaml", text.encode()), timeout=self.seconds, supervisor=self.supervisor, **options)
        stopped = (found[0] if isinstance(found, list) else found).stopped or ""
        self.crashes += [stopped] * any(word in stopped for word in ("internal error", "crashed", "killed", "ended"))
        return found

    def verify(self, text):
        """One trial in ten has its certificate rechecked."""
        path = self.folder / f"{self.family}-{self.index}.json" if self.index % 10 == 0 else None
        (report,) = self._ask(api.verify, text, certificate=path)
        if path is not None and not report.lacks_certificate:
            found = api.recheck(path, supervisor=self.supervisor)
            self.faults += [f"its certificate fails: {found.failure or found.stopped}"] * (
                found.verdicts != (report.verdict,)
            )
            self.is_certified = True
            path.unlink()
        is_decided = report.verdict != "MAYBE" or report.maybe_reason == "not_strict"
        self.answer = report.verdict if is_decided else "by cases" if report.parameter_cases else "undecided"
        return report

    def enumerate(self, text):
        found = to_json(self._ask(api.enumerate, text))
        self.answer = "complete" if found["complete"] else "undecided"
        return found

    def dual(self, text):
        found = to_json(self._ask(api.dual, text))
        self.answer = "undecided" if found["strong_duality"] is None else "both values"
        return found


FAIR_REFUSALS = ("is not defined", "divides by 0", "division by zero")


def exact(make, trial):
    sample = make(trial.rng)
    report = to_json(trial.verify(sample.text()))
    return judges.at_point(sample, report, [precise(text) for text in sample.point.values()], trial.index)


def rounded(trial):
    sample = trial.rng.choice([problems.smooth, problems.smooth, problems.kinked])(trial.rng, traps=0)
    return judges.rounded(sample, to_json(trial.verify(sample.text(sample.decimals(trial.rng)))), trial.index)


def close_together(trial):
    planted = neighbours.planted_neighbours(trial.rng)
    return list(neighbours.judge(planted, to_json(trial.verify(planted.text))))


def symbolic(trial):
    sample = problems.symbolic(trial.rng)
    return judges.symbolic(sample, to_json(trial.verify(sample.text())), trial.index)


def degenerate(trial):
    problem = planted(trial.seed, trial.index)
    return [f"the planted verdict is {problem.verdict}"] * (problem.grade(trial.verify(problem.text)) == "wrong")


def enumerated(trial):
    sample = problems.open_ended(trial.rng)
    return judges.enumerated(sample, trial.enumerate(sample.text()), trial.index)


def dualised(trial):
    sample = trial.rng.choice([problems.open_ended, problems.separable])(trial.rng)
    return judges.dualised(sample, trial.dual(sample.text()), trial.index)


def from_cvxpy(trial):
    """Its solution has its value and duals, and is NO only if its digits are rough. A disturbed one is no optimum."""
    rng = np.random.default_rng([trial.seed, trial.index])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        solved = trial.rng.choice(list(outside.FAMILIES.values()))(rng, trial.rng.randint(2, 5))
    if trial.rng.random() < 0.3:
        return ["a disturbed point is optimal"] * bool(
            trial.verify(solved.file(solved.disturbed(rng))).local_optimum.holds
        )
    report = to_json(trial.verify(solved.file()))
    is_off = report["kkt"] and abs(report["objective"]["approx"] - solved.value) > 1e-6 * (1 + abs(solved.value))
    is_refused = report["verdict"] == "NO" and not outside.is_rough(solved, report)
    faults = ["cvxpy's solution is NO"] * is_refused + ["the objective is off"] * bool(is_off)
    return faults + ["the multipliers are off"] * bool(outside.dual_error(solved, report) > 1e-2)


FAMILIES = {
    # Each with its share of a run, in parts of a hundred.
    "smooth": (partial(exact, problems.smooth), 25),
    "degenerate": (degenerate, 5),
    "kinked": (partial(exact, problems.kinked), 16),
    "conic": (partial(exact, problems.conic), 7),
    "cvxpy": (from_cvxpy, 2),
    "symbolic": (symbolic, 6),
    "rounded": (rounded, 8),
    "neighbours": (close_together, 10),
    "enumerated": (enumerated, 14),
    "dual": (dualised, 7),
}
