"""The `verify` command, as a stream of updates."""

from collections.abc import Iterator
from dataclasses import replace

from kktcheck.analyses.parameters.by_cases import verify_by_cases
from kktcheck.analyses.parameters.cases import require_admissible
from kktcheck.analyses.values import Fields, as_typed_values, statement
from kktcheck.analyses.verify.candidate import own_claims, verify_candidate
from kktcheck.analyses.worked import conditions
from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.base.budget import Timekeeper, budget, cpu_time, seconds_left
from kktcheck.base.errors import InputError
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import standard_form
from kktcheck.proof.certificates.records import Certificate, Options, Proof, file_of
from kktcheck.readers.problem_file import read_problem
from kktcheck.report.events import Update, VerifyRequest
from kktcheck.report.model import Report, Statement
from kktcheck.report.unexplained import missing_reasons

SAFE_SHARE = 0.9
"""The searches get this share of the time, so that on an idle machine they end before the wall limit."""


def verify(request: VerifyRequest) -> Iterator[Update]:
    end = cpu_time() + SAFE_SHARE * request.seconds
    problem = read_problem(
        request.file, request.data, point=request.point, order=request.order, tolerance=request.tolerance
    )
    if request.certified:
        if not problem.candidates:
            raise InputError("A certificate is about a candidate, and there is none. Add one, or give `--point`.")
        own, *tables = (file_of(*text) for text in problem.texts)
        options = Options(request.point, request.order, request.tolerance)
        yield Update(0, {"blank_certificate": Certificate(own, tuple(tables), options)})
    yield from verify_problem(problem, end - cpu_time(), request.worked, request.certified)


def verify_problem(problem: Problem, seconds: float, worked: bool = False, certified: bool = False) -> Iterator[Update]:
    """Each candidate gets an equal share of the time that is left, and three times that if it needs it."""
    end, read, count = cpu_time() + seconds, statement(problem), len(problem.candidates)
    require_admissible(problem)
    written = conditions(problem) if worked else None
    with fresh_numbers():
        for index, candidate in enumerate(problem.candidates):
            yield Update(index, {"statement": read, "typed": as_typed_values(candidate)})
        form = None if problem.parameters else standard_form(problem)
    if not problem.candidates:
        yield Update(0, {"statement": read} | missing_reasons(Report(""), "With no candidate, only claims are judged."))
        with fresh_numbers(), budget(end - cpu_time()):
            yield from (Update(0, fields) for fields in own_claims(problem))
    for index, candidate in enumerate(problem.candidates):
        with fresh_numbers(), budget((end - cpu_time()) * 3 / (count - index + 2)):
            one = replace(problem, candidates=(candidate,))
            proof = Proof(index + 1) if certified else None
            stages = _by_cases(one, read, proof) if form is None else verify_candidate(one, form, worked, proof)
            yield from (Update(index, fields) for fields in stages)
        yield Update(index, {"stopped": None, "conditions": written})


def _by_cases(problem: Problem, read: Statement, proof: Proof | None) -> Iterator[Fields]:
    blank = Report("", read, as_typed_values(problem.candidates[0]))
    keeper = Timekeeper()
    with budget(seconds_left() * (0.6 if problem.claims else 1)):
        fields = verify_by_cases(problem, blank, proof)
    cases = [case.report for case in fields["parameter_cases"]]
    if fields["maybe_reason"] == "undecided" and (not cases or any(c.maybe_reason == "undecided" for c in cases)):
        fields["verdict_reason"] = keeper.explain(fields["verdict_reason"])
    yield {
        name: value for name, value in fields.items() if name not in ("file", "typed", "blank_certificate", "stopped")
    }
    yield from own_claims(problem)
