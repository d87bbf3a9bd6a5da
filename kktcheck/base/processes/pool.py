"""Several workers at once, driven from one thread."""

import os
import time
from collections import deque
from collections.abc import Iterator, Sequence
from multiprocessing.connection import wait
from typing import TypeVar

from kktcheck.base.processes.supervisor import POLL_SECONDS, Outcome, Supervisor

_R = TypeVar("_R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_queues(
    supervisors: Sequence[Supervisor], queues: Sequence[deque[_R]], seconds: float, memory: float, deadline: float
) -> Iterator[tuple[deque[_R], _R, Outcome, float]]:
    """Run each request within `seconds` and `memory`, until the queues are empty or the `time.monotonic` deadline.

    A worker keeps to one queue while that lasts, so what it caches is used again. The caller may change the queues
    between outcomes. Each comes with the seconds that it took.
    """
    homes: dict[Supervisor, deque[_R]] = {}
    running: dict[Supervisor, tuple[_R, float]] = {}
    try:
        while (left := deadline - time.monotonic()) > 0:
            for supervisor in supervisors:
                if supervisor not in running and any(queues):
                    if not homes.get(supervisor):
                        homes[supervisor] = _neediest(queues, list(homes.values()))
                    request = homes[supervisor].popleft()
                    running[supervisor] = request, time.monotonic()
                    supervisor.submit(request, seconds, memory=memory)
            if not running:
                return
            ends = [supervisor.end for supervisor in running]
            wait([end for end in ends if end], min(left, POLL_SECONDS) if all(ends) else 0)
            for supervisor in list(running):
                if (outcome := supervisor.collect(0)) is not None:
                    request, start = running.pop(supervisor)
                    yield homes[supervisor], request, outcome, time.monotonic() - start
    finally:
        for supervisor in running:
            supervisor.close()


def _neediest(queues: Sequence[deque[_R]], taken: list[deque[_R]]) -> deque[_R]:
    """Return the longest of the queues that the fewest workers are on."""
    return min(filter(None, queues), key=lambda queue: (sum(queue is other for other in taken), -len(queue)))
