"""What the operating system is asked for, so that a worker stays silent and never outlives its parent."""

import faulthandler
import math
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_ENDING_SIGNALS = {signal.SIGINT, signal.SIGTERM}
_PR_SET_PDEATHSIG = 1
_THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def debugging() -> bool:
    return os.environ.get("KKTCHECK_DEBUG", "") not in ("", "0")


@contextmanager
def signals_held() -> Iterator[None]:
    """Hold back Ctrl-C while a child starts: it is not yet known to the parent, and has no handlers of its own."""
    if sys.platform == "win32":
        yield
    else:
        previous = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDING_SIGNALS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def become_worker(parent: int, log: int) -> None:
    # Ctrl-C reaches the whole process group, and it is the parent that answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _ENDING_SIGNALS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # BLAS would take a buffer and a stack for each core, and spin while it waits for threads that get no turn.
    os.environ.update(dict.fromkeys(_THREAD_COUNTS, "1"))
    _print_to(log)
    _die_with(parent)


def set_fuse(seconds: float) -> None:
    """End this process after `seconds`, even inside native code. 0 cancels."""
    if sys.platform != "win32":
        signal.alarm(math.ceil(min(seconds, 1e8)))
    elif seconds:  # Windows has no alarm, but this thread needs no GIL.
        faulthandler.dump_traceback_later(min(seconds, 2e6), exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def _print_to(log: int) -> None:
    """Redirect the descriptors too, since native libraries write to them directly."""
    os.dup2(log, 1)
    os.dup2(1, 2)
    sys.stdout = sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    faulthandler.enable()  # An inherited handler would report a crash on a descriptor of its own.


def _die_with(parent: int) -> None:
    """Linux can kill an orphan at once. Elsewhere the worker sees its channel close, or its fuse runs out."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        if os.getppid() != parent:
            os._exit(1)
