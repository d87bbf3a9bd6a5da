"""Sends the errands of one assignment to the workers, within a budget for the whole run."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from kktcheck.base.errors import InputError, Place
from kktcheck.report.enumeration import Progress
from kktcheck.report.homework import (
    Assignment,
    CheckCandidate,
    Errand,
    HomeworkRequest,
    Judge,
    Judgement,
    ReadAssignment,
    Rehearsal,
)
from kktcheck.runtime.pool import run_queues
from kktcheck.runtime.supervisor import Outcome, Supervisor
from kktcheck.runtime.worker import Task

OUT_OF_BUDGET = "the time for the whole run was used up; --budget allows more"
_ASSIGNMENT_SECONDS = 60.0
_UNREACHED = Outcome([], OUT_OF_BUDGET)
Queue = deque[HomeworkRequest]


class Office:
    """Its workers keep what they have read, so it serves one run and then closes them, `first` included."""

    def __init__(
        self,
        task: Task,
        file: str,
        seconds: float,
        memory: float,
        *,
        budget: float = float("inf"),
        first: Supervisor | None = None,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> None:
        self._task, self._file, self._seconds, self._memory = task, file, seconds, memory
        self._deadline = time.monotonic() + budget
        self._on_progress = on_progress or (lambda _: None)
        self._stack = ExitStack()
        self._supervisors = [self._stack.enter_context(first or Supervisor(task))]
        self.ran_out = False
        self.spent: dict[Errand, float] = defaultdict(float)

    def __enter__(self) -> "Office":
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def staff(self, workers: int) -> None:
        method = self._supervisors[0].start_method
        while len(self._supervisors) < workers:
            self._supervisors.append(self._stack.enter_context(Supervisor(self._task, method)))
            self._supervisors[-1].warm_up()

    def assignment(self, overrides: str | None = None) -> Assignment:
        """Neither the budget nor a short timeout cuts this off: without it there would be no results to write."""
        seconds = max(self._seconds, _ASSIGNMENT_SECONDS)
        outcome = self._supervisors[0].run(self._request(ReadAssignment(overrides)), seconds, memory=self._memory)
        if outcome.stopped:
            raise InputError(f"The assignment could not be read: {outcome.stopped}.", Place(self._file))
        assignment: Assignment = outcome.items[0]
        return assignment

    def run(self, label: str, groups: Sequence[Sequence[Errand]]) -> dict[Errand, Outcome]:
        """The outcome of every errand. Those of one group share an analysis, and start in their order."""
        outcomes = dict.fromkeys((errand for group in groups for errand in group), _UNREACHED)
        queues = [deque(map(self._request, group)) for group in groups]
        done, total = 0, len(outcomes)
        finished = run_queues(self._supervisors, queues, self._seconds, self._memory, self._deadline)
        for queue, request, outcome, seconds in finished:
            errand = request.errand
            if outcome.items and (isinstance(errand, CheckCandidate) or _is_proved(outcome.items[0])):
                outcome = outcome._replace(stopped=None)
            if isinstance(errand, CheckCandidate) and outcome.stopped:
                message = f"The candidate of `{errand.problem}` could not be checked for rounding: {outcome.stopped}."
                raise InputError(f"{message} Set that problem's `tolerance`.", Place(self._file))
            if isinstance(errand, Judge):
                self._reschedule(queue, errand, outcome)
                errand = replace(errand, alone=False)
            done += outcomes[errand] is _UNREACHED
            outcomes[errand] = outcome
            self.spent[errand] += seconds
            self._on_progress(Progress(label, done, total))
        self.ran_out |= time.monotonic() >= self._deadline and done < total
        return outcomes

    def _request(self, errand: Errand) -> HomeworkRequest:
        return HomeworkRequest(self._file, self._seconds, errand)

    def _reschedule(self, queue: Queue, errand: Judge, outcome: Outcome) -> None:
        """An answer that was not decided among others is tried once more on its own, after all of them.

        The answers that rest on a solution which stopped the worker wait for that, or are dropped if it fails too.
        """
        waiting = list(_resting_on(errand, queue)) if outcome.stopped else []
        for request in waiting:
            queue.remove(request)
        if not errand.alone and (outcome.stopped or outcome.items[0].worth_retrying):
            queue.extend([self._request(replace(errand, alone=True)), *waiting])


def _is_proved(found: object) -> bool:
    """A proof stands even if the time limit cut short some other search on the way to it."""
    if isinstance(found, Judgement):
        return found.ruling.holds is not None
    return isinstance(found, Rehearsal) and found.key is not None


def _resting_on(solution: Judge, requests: Iterable[HomeworkRequest]) -> Iterator[HomeworkRequest]:
    for request in requests if solution.question.claim == "solution" else ():
        if isinstance(request.errand, Judge) and request.errand.solution == solution.answer:
            yield request


def result(outcome: Outcome) -> Any | None:
    return None if outcome.stopped else outcome.items[0]


def judgement(outcome: Outcome) -> Judgement:
    return result(outcome) or Judgement(stopped=outcome.stopped or "")


def preliminaries(assignment: Assignment, problem: str) -> list[Errand]:
    return [CheckCandidate(problem)] if assignment.exercises[problem].may_be_rounded else []
