"""The point that claims are about, with its facts worked out as far as they are asked for."""

from collections.abc import Iterator
from dataclasses import replace

from kktcheck.analyses.values import Fields
from kktcheck.analyses.verify.description import Description, Extra, settle_global
from kktcheck.base.budget import budget, cpu_time
from kktcheck.model.claim_names import OF_THE_PROBLEM
from kktcheck.model.problem import Problem
from kktcheck.report.model import Finding, Report
from kktcheck.search.local.analysis import Analysis

NEITHER = frozenset({"saddle", "not_critical"})
"""These are the kinds of a point that is neither a local minimum nor a local maximum."""
_STAGES = {
    "licq": "constraints",
    "mfcq": "constraints",
    "linearized_cone": "constraints",
    "sosc": "neighbourhood",
    "kind": "neighbourhood",
    "ray_test": "neighbourhood",
    "global_optimum": "global",
    **dict.fromkeys(OF_THE_PROBLEM, "problem"),
}
"""This names the stage of the `Description` that settles each claim. The verdict settles those that are left out."""

Answer = tuple[bool | str | frozenset[str] | None, str]
"""An answer is what a claim must equal, or None if that is open, with the reason."""


class ClaimedPoint:
    def __init__(self, problem: Problem, analysis: Analysis, seconds: float) -> None:
        self.analysis, self._seconds = analysis, seconds
        # What a claim asks for is no bonus, so each step may take all the time there is.
        self._description = Description(replace(problem, directions=()), analysis, cpu_time() - seconds)
        self._report, self._done = Report(""), set[str]()

    def report(self, name: str) -> Report:
        """Return a report with the fields that the claim needs. The order of asking changes nothing."""
        if name not in OF_THE_PROBLEM:
            self._complete("verdict")
        self._complete(_STAGES.get(name, "verdict"))
        return self._report

    def _complete(self, stage: str) -> None:
        """Add a stage's fields to the report, unless it has run already."""
        if stage in self._done:
            return
        fields: Fields = {}
        with budget(self._seconds):
            for update in self._run(stage):
                fields |= update
        self._report = replace(self._report, **fields)
        self._done.add(stage)

    def _run(self, stage: str) -> Iterator[Fields]:
        description = self._description
        if stage == "verdict":
            return description.verdict()
        steps: dict[str, Iterator[Extra]] = {
            "problem": description.of_the_problem(),
            "constraints": description.of_the_constraints(),
            "neighbourhood": description.of_the_neighbourhood(),
            "global": iter([lambda: settle_global(self.analysis)]),
        }
        return description.extras(steps[stage])

    def rests_on_solver(self, name: str) -> bool:
        """Tell whether the answer to this claim may rest on a solver's word."""
        grounds = {"sosc": {"sufficient", "kkt"}, "kind": {"kind", "local_optimum"}}.get(name, {name})
        report = self.report(name)
        return (name == "kind" and report.kind is None) or not grounds.isdisjoint(report.rests_on_solver)

    def possible_kinds(self) -> frozenset[str]:
        """Return the kinds that the point may have, or none if nothing is known."""
        kind, analysis = self.report("kind").kind, self.analysis
        if kind is not None:
            return frozenset({kind})
        is_neither = analysis.ledger.holds("feasible") and all(
            one.ledger.holds("local_optimum") is False for one in (analysis, analysis.opposite)
        )
        return NEITHER if is_neither else frozenset()

    def answer(self, name: str) -> Answer:
        report = self.report(name)
        if name == "active_set":
            return None if report.active_set is None else frozenset(report.active_set), ""
        if name == "verdict":
            return None if report.maybe_reason == "undecided" else report.verdict, report.verdict_reason
        if name == "kind":
            return report.kind, ""
        if name == "ray_test":
            return report.ray_test.outcome, " ".join(report.ray_test.steps)
        if name == "sosc" and report.kkt.holds is False:
            return False, "It is not a KKT point."
        finding: Finding = getattr(report, "sufficient" if name == "sosc" else name)
        return finding.holds, finding.reason
