"""Soft time limits for searches. The hard limit is the supervisor's, which kills the worker."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from kktcheck.base.errors import Undecided

_deadlines = [math.inf]
"""Of the budgets in force. A generator that is dropped may end its own out of turn, so this is no plain stack."""


class OutOfTime(Undecided):
    """The current step has used up its share of time."""


def cpu_time() -> float:
    """Shares are measured on this clock, so that a busy machine gives each search as much work as an idle one."""
    return time.process_time()


@contextmanager
def budget(seconds: float) -> Iterator[None]:
    """Give the enclosed work this long, and never longer than the enclosing budget."""
    deadline = min(_deadlines[-1], cpu_time() + seconds)
    _deadlines.append(deadline)
    try:
        yield
    finally:
        _deadlines.remove(deadline)


def seconds_left() -> float:
    return _deadlines[-1] - cpu_time()


def check_time() -> None:
    if seconds_left() < 0:
        raise OutOfTime("its share of the time ran out")
