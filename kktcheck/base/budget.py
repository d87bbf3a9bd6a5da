"""Soft time limits for searches. The hard limit is the supervisor's, which kills the worker."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from kktcheck.base.errors import Undecided

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class OutOfTime(Undecided):
    """The current step has used up its share of time."""


@contextmanager
def budget(seconds: float) -> Iterator[None]:
    """Give the enclosed work this long, and never longer than the enclosing budget."""
    token = _deadline.set(min(_deadline.get(), time.monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def seconds_left() -> float:
    return _deadline.get() - time.monotonic()


def check_time() -> None:
    if seconds_left() < 0:
        raise OutOfTime("its share of the time ran out")
