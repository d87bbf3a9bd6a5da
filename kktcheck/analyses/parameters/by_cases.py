"""`verify` and `enumerate` for a problem with symbolic parameters: case by case, and then merged."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, cast

from kktcheck.analyses.parameters.cases import Leaf, Outcome, explore, first_obstacle
from kktcheck.analyses.parameters.merging import merged, summary
from kktcheck.analyses.parameters.witnesses import is_dependent
from kktcheck.analyses.values import Fields
from kktcheck.analyses.verify.candidate import verify_candidate
from kktcheck.base.errors import Undefined
from kktcheck.model.printer import show
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import standard_form
from kktcheck.proof.cases import Choices
from kktcheck.proof.certificates.records import Proof, Signed
from kktcheck.proof.digits.typed import numbers
from kktcheck.report.enumeration import Enumeration, Optimum
from kktcheck.report.model import Report
from kktcheck.report.unexplained import explained

_VERDICTS = {"not_strict": "MAYBE (a local optimum, not strict)", "order_too_low": "MAYBE", "undecided": "Undecided"}
_UNDEFINED = "The candidate is not defined."
_STATUSES = {
    "attained": "An optimum is attained",
    "not_attained": "The best value is not attained",
    "unbounded": "The problem is unbounded",
    "infeasible": "The problem is infeasible",
    "unknown": "Undecided",
}


def _is_decided(report: Report) -> bool:
    return report.maybe_reason != "undecided"


def _outcome(report: Report) -> str:
    if report.verdict_reason == _UNDEFINED:
        return _UNDEFINED.rstrip(".")
    return _VERDICTS.get(str(report.maybe_reason), report.verdict)


def _is_whole(found: Enumeration) -> bool:
    has_optimum = bool(found.optimum.points) or found.optimum.status not in ("attained", "unknown")
    return bool(found.complete.holds) and has_optimum and all(map(_is_decided, found.points))


def _draft(leaf: Leaf[Report], blank: Proof) -> Proof:
    case = tuple(Signed(show(choice.expression), cast(Any, choice.sides[0])) for choice in leaf.choices)
    return (leaf.result.drafts[0] if leaf.result and leaf.result.drafts else blank)._replace(case=case)


def verify_by_cases(problem: Problem, blank: Report, proof: Proof | None) -> Fields:
    """Return the fields of the report on the problem's first candidate."""

    def work(_: Choices, may_split: bool) -> Outcome[Report]:
        report = blank
        try:
            numbers(problem.candidates[0])
        except Undefined:
            return Outcome(explained(replace(blank, verdict_reason=_UNDEFINED), _UNDEFINED))
        for fields in verify_candidate(replace(problem, claims=()), standard_form(problem), blank=proof):
            report = replace(report, **fields)
            is_open = "verdict" in fields and not (_is_decided(report) and report.kkt.holds is not None)
            if may_split and is_open and first_obstacle():
                return Outcome(report, first_obstacle())
            if _is_decided(report):
                may_split = False
        return Outcome(report)

    leaves = explore(problem, work)
    drafts = tuple(_draft(leaf, proof) for leaf in leaves) if proof else ()
    leaves = [replace(leaf, result=leaf.result and replace(leaf.result, drafts=())) for leaf in leaves]
    report = replace(merged(problem, leaves, blank), drafts=drafts)
    if report.point is None and report.rounded is False:
        report = replace(report, point=report.typed)
    outcomes = [(leaf.choices, _outcome(leaf.result or blank)) for leaf in leaves]
    words = summary(problem, outcomes) if leaves else ""
    depends = is_dependent(problem, ((c, outcome) for c, outcome in outcomes if outcome != _VERDICTS["undecided"]))
    return vars(replace(report, verdict_reason=words or report.verdict_reason, depends_on_parameters=depends))


def enumerate_by_cases(problem: Problem, blank: Enumeration, run: Callable[[], Iterable[Fields]]) -> Fields:
    """`run` enumerates in the arithmetic at hand."""

    def work(_: Choices, may_split: bool) -> Outcome[Enumeration]:
        found = blank
        for fields in run():
            found = replace(found, **fields)
            obstacle = first_obstacle(is_gap=not found.complete.holds)
            if may_split and "complete" in fields and not _is_whole(found) and obstacle:
                return Outcome(found, obstacle)
        return Outcome(found)

    leaves = explore(problem, work)
    found = merged(problem, leaves, blank)
    if len(leaves) > 1 and found.optimum.status == "unknown":
        statuses = [(leaf.choices, (leaf.result or blank).optimum.status) for leaf in leaves]
        words = summary(problem, [(choices, _STATUSES[status]) for choices, status in statuses])
        status = "unknown" if words else statuses[0][1]
        found = replace(found, optimum=Optimum(status, reason=words or "See each case of the parameters."))
    return vars(found)
