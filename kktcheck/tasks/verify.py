"""The `verify` command, as a stream of updates."""

import time
from collections.abc import Iterator
from dataclasses import replace

from kktcheck.base.budget import budget
from kktcheck.calculus.standard_form import standard_form
from kktcheck.describe.typed import numbers
from kktcheck.describe.values import statement, values
from kktcheck.model.problem import Problem
from kktcheck.numbers.real import fresh_numbers
from kktcheck.report.events import Update, VerifyRequest
from kktcheck.syntax.problem_file import read_problem
from kktcheck.tasks.candidate import own_claims, verify_candidate

SAFE_SHARE = 0.9
"""Of the time allowed, so that the searches end before the worker is killed."""


def verify(request: VerifyRequest) -> Iterator[Update]:
    end = time.monotonic() + SAFE_SHARE * request.seconds
    problem = read_problem(request.file, point=request.point, order=request.order, tolerance=request.tolerance)
    yield from verify_problem(problem, end - time.monotonic())


def verify_problem(problem: Problem, seconds: float) -> Iterator[Update]:
    """Each candidate gets an equal share of the time that is left, and three times that if it needs it."""
    end, read, count = time.monotonic() + seconds, statement(problem), len(problem.candidates)
    with fresh_numbers():
        for index, candidate in enumerate(problem.candidates):
            yield Update(index, {"statement": read, "typed": values(numbers(candidate), patiently=True)})
        form = standard_form(problem)
    if not problem.candidates:
        yield Update(0, {"statement": read})
        with fresh_numbers(), budget(end - time.monotonic()):
            yield from (Update(0, fields) for fields in own_claims(problem))
    for index, candidate in enumerate(problem.candidates):
        with fresh_numbers(), budget((end - time.monotonic()) * 3 / (count - index + 2)):
            stages = verify_candidate(replace(problem, candidates=(candidate,)), form)
            yield from (Update(index, fields) for fields in stages)
        yield Update(index, {"stopped": None})
