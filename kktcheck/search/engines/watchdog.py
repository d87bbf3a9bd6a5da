"""A watchdog holds a native solver to the budget. The solver's own limit is wall time, which depends on the load."""

import gc
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kktcheck.base.budget import seconds_left, wall_seconds_left

_PAUSE = 0.005


@contextmanager
def interrupted_in_time(interrupt: Callable[[], None]) -> Iterator[None]:
    """Another thread calls `interrupt` once the budget has run out. The enclosed call must release the GIL."""
    # One thread cannot read another's CPU clock everywhere, but the solver is all that runs in the process meanwhile.
    end, finished = time.process_time() + seconds_left(), threading.Event()

    def left() -> float:
        return min(end - time.process_time(), wall_seconds_left(), threading.TIMEOUT_MAX)

    def watch() -> None:
        while not finished.wait(max(left(), _PAUSE)):
            if left() < -_PAUSE:  # Again and again, since a solver that has not yet begun would miss it.
                interrupt()

    watchdog, was_collecting = threading.Thread(target=watch, daemon=True), gc.isenabled()
    gc.disable()  # A collection in the other thread could free objects of the solver while it runs.
    try:
        watchdog.start()
        try:
            yield
        finally:
            finished.set()
            watchdog.join()
    finally:
        if was_collecting:
            gc.enable()
    seconds_left()  # Puts an overrun on record, since the solver only says that it cannot tell.
