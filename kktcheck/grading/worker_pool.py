"""Sends the jobs of one assignment to the workers, within a budget for the whole run."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from kktcheck.base.errors import InputError, Place
from kktcheck.base.processes.pool import run_queues
from kktcheck.base.processes.supervisor import Outcome, Supervisor
from kktcheck.base.processes.worker import Task
from kktcheck.grading.homework import (
    Assignment,
    CheckCandidate,
    DryRunResult,
    GradingJob,
    HomeworkRequest,
    Judge,
    Judgement,
    ReadAssignment,
)
from kktcheck.report.enumeration import Progress

OUT_OF_BUDGET = "the time for the whole run was used up; --budget allows more"
_ASSIGNMENT_SECONDS = 60.0
_UNREACHED = Outcome([], OUT_OF_BUDGET)
Queue = deque[HomeworkRequest]


class WorkerPool:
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
        self.spent: dict[GradingJob, float] = defaultdict(float)

    def __enter__(self) -> "WorkerPool":
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def start(self, workers: int) -> None:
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

    def run(self, label: str, groups: Sequence[Sequence[GradingJob]]) -> dict[GradingJob, Outcome]:
        """Return the outcome of every job. Those of one group share an analysis, and start in their order."""
        outcomes = dict.fromkeys((job for group in groups for job in group), _UNREACHED)
        queues = [deque(map(self._request, group)) for group in groups]
        done, total = 0, len(outcomes)
        finished = run_queues(self._supervisors, queues, self._seconds, self._memory, self._deadline)
        for queue, request, outcome, seconds in finished:
            job = request.job
            if outcome.items and (isinstance(job, CheckCandidate) or _is_proved(outcome.items[0])):
                outcome = outcome._replace(stopped=None)
            if isinstance(job, CheckCandidate) and outcome.stopped:
                message = f"The candidate of `{job.problem}` could not be checked for rounding: {outcome.stopped}."
                raise InputError(f"{message} Set that problem's `tolerance`.", Place(self._file))
            if isinstance(job, Judge):
                self._reschedule(queue, job, outcome)
                job = replace(job, alone=False)
            done += outcomes[job] is _UNREACHED
            outcomes[job] = outcome
            self.spent[job] += seconds
            self._on_progress(Progress(label, done, total))
        self.ran_out |= time.monotonic() >= self._deadline and done < total
        return outcomes

    def _request(self, job: GradingJob) -> HomeworkRequest:
        return HomeworkRequest(self._file, self._seconds, job)

    def _reschedule(self, queue: Queue, job: Judge, outcome: Outcome) -> None:
        """An answer that was not decided among others is tried once more on its own, after all of them.

        The answers that rest on a solution which stopped the worker wait for that, or are dropped if it fails too.
        """
        waiting = list(_resting_on(job, queue)) if outcome.stopped else []
        for request in waiting:
            queue.remove(request)
        if not job.alone and (outcome.stopped or outcome.items[0].worth_retrying):
            queue.extend([self._request(replace(job, alone=True)), *waiting])


def _is_proved(found: object) -> bool:
    """A proof stands even if the time limit cut short some other search on the way to it."""
    if isinstance(found, Judgement):
        return found.ruling.holds is not None
    return isinstance(found, DryRunResult) and found.key is not None


def _resting_on(solution: Judge, requests: Iterable[HomeworkRequest]) -> Iterator[HomeworkRequest]:
    if solution.question.claim != "solution":
        return
    for request in requests:
        if isinstance(request.job, Judge) and request.job.solution == solution.answer:
            yield request


def result(outcome: Outcome) -> Any | None:
    return None if outcome.stopped else outcome.items[0]


def judgement(outcome: Outcome) -> Judgement:
    return result(outcome) or Judgement(stopped=outcome.stopped or "")


def preliminaries(assignment: Assignment, problem: str) -> list[GradingJob]:
    return [CheckCandidate(problem)] if assignment.exercises[problem].may_be_rounded else []
