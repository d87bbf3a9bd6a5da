"""Soft time limits for searches. The hard limit is the supervisor's, which kills the worker.

Shares are CPU time, so that a busy machine gives each search as much work as an idle one. The wall clock never changes
the size of a share. It only ends a search that would otherwise leave no time to report what is proved.
"""

import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from kktcheck.base.errors import Undecided

LACK_OF_TIME = "Some of the work on it ran out of time; a longer --timeout may settle it."

_TICK = 1 / 64 if sys.platform == "win32" else 0.0
"""Windows advances the CPU clock in such steps, so a share could end just after it began."""
_RESERVE = 0.1
"""This is the most of the remaining wall time that a search must leave for what follows it."""


class OutOfTime(Undecided):
    """The current step has used up its share of time."""


class _Deadline(NamedTuple):
    cpu: float
    wall: float


@dataclass
class WallLimit:
    """`end` is a reading of `time.monotonic`."""

    end: float = math.inf
    has_cut_work: bool = False
    """If so, what was left undecided depends on the machine's load, and must not be used again."""


_deadlines = [_Deadline(math.inf, math.inf)]
"""These belong to the budgets in force. It is no stack, since a dropped generator may end its own out of turn."""
_limit = WallLimit()
_overruns = 0
_safe_until = -math.inf
"""No deadline can pass before this reading of the wall clock, which is ten times as quick to read as the CPU's."""


def cpu_time() -> float:
    """Return the CPU time of this thread alone, so that the threads of a native library do not use up a share."""
    return time.thread_time()


@contextmanager
def wall_limit(end: float) -> Iterator[WallLimit]:
    """Have every budget within end by then. Work that has no budget, such as reading, is not interrupted."""
    global _limit
    previous, _limit = _limit, WallLimit(end)
    try:
        yield _limit
    finally:
        _limit = previous


@contextmanager
def budget(seconds: float) -> Iterator[None]:
    """Give the enclosed work this much CPU time, and never more than the enclosing budget has."""
    global _safe_until
    deadline = _deadlines[-1] if seconds == math.inf else _deadline(seconds)
    _deadlines.append(deadline)
    _safe_until = -math.inf
    try:
        yield
    finally:
        _deadlines.remove(deadline)
        _safe_until = -math.inf


def _deadline(seconds: float) -> _Deadline:
    outer = _deadlines[-1]
    cpu = min(outer.cpu, cpu_time() + seconds + (_TICK if seconds > 0 else 0))
    if outer.wall == math.inf:
        return _Deadline(cpu, _limit.end)
    reserve = min(outer.cpu - cpu, _RESERVE * max(outer.wall - time.monotonic(), 0))
    return _Deadline(cpu, outer.wall - reserve)


def seconds_left() -> float:
    """Return the CPU time that is left, or a negative number once either clock has run out."""
    global _overruns, _safe_until
    deadline, now = _deadlines[-1], time.monotonic()
    left, wall_left = deadline.cpu - cpu_time(), deadline.wall - now
    _safe_until = now + min(left, wall_left)
    if wall_left < 0 <= left:
        _limit.has_cut_work, left = True, wall_left
    if left < 0:
        _overruns += 1
    return left


def wall_seconds_left() -> float:
    """Return the wall time that is left, for a thread that has to interrupt native code."""
    return _deadlines[-1].wall - time.monotonic()


def check_time() -> None:
    if time.monotonic() >= _safe_until and seconds_left() < 0:
        raise OutOfTime("its share of the time ran out")


@contextmanager
def suppress_undecided() -> Iterator[None]:
    """Go on after a step that cannot decide, unless it lacked time. So what follows does not depend on the clock."""
    try:
        yield
    except OutOfTime:
        raise
    except Undecided:
        pass


class Timekeeper:
    """Tells whether any budget has run out since it was made, even one whose OutOfTime was caught."""

    def __init__(self) -> None:
        self._before = _overruns

    @property
    def ran_out(self) -> bool:
        return _overruns > self._before

    def explain(self, reason: str) -> str:
        """The reason why something is open, with the lack of time if there was any."""
        return for_lack_of_time(reason) if self.ran_out else reason


def for_lack_of_time(reason: str = "") -> str:
    return reason if LACK_OF_TIME in reason else f"{reason} {LACK_OF_TIME}".lstrip()
