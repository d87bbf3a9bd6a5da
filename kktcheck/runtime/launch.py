"""The two ways to start a worker: as a copy of this process, or as a new interpreter."""

import multiprocessing
import os
import pickle
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Protocol

from kktcheck.runtime import worker

_BOOT = (
    "import pickle, sys; sys.path[:], *rest = pickle.load(sys.stdin.buffer); "
    "from kktcheck.runtime.worker import boot; boot(*rest)"
)


class Process(Protocol):
    @property
    def exitcode(self) -> int | None: ...

    def is_alive(self) -> bool: ...

    def kill(self) -> None: ...

    def join(self, timeout: float | None = None) -> None: ...


class _Interpreter:
    """Unlike multiprocessing's, it does not run the caller's script again, which therefore needs no guard."""

    def __init__(self, task: worker.Task, end: socket.socket) -> None:
        inherited = () if sys.platform == "win32" else (end.fileno(),)
        # With -c the working folder leads the path, and a `pickle.py` in it would be run. -I prevents that.
        self._popen = subprocess.Popen([sys.executable, "-I", "-c", _BOOT], stdin=subprocess.PIPE, pass_fds=inherited)
        if sys.platform == "win32":
            handle = end.share(self._popen.pid)
        else:
            handle = end.fileno()
        assert self._popen.stdin is not None
        with self._popen.stdin as pipe:
            pickle.dump([list(map(os.path.abspath, sys.path)), tuple(task), handle, os.getpid()], pipe)

    @property
    def exitcode(self) -> int | None:
        return self._popen.poll()

    def is_alive(self) -> bool:
        return self.exitcode is None

    def kill(self) -> None:
        self._popen.kill()

    def join(self, timeout: float | None = None) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(timeout)


def _may_fork() -> bool:
    """A copy would inherit other threads' locks, and multiprocessing allows its own workers no children."""
    return sys.platform == "linux" and threading.active_count() == 1 and not multiprocessing.current_process().daemon


def launch(task: worker.Task, ours: socket.socket, theirs: socket.socket, method: str | None) -> Process:
    method = method or os.environ.get("KKTCHECK_START_METHOD") or ("fork" if _may_fork() else "spawn")
    if method != "fork":
        return _Interpreter(task, theirs)
    arguments = (task, theirs, ours, os.getpid())
    process = multiprocessing.get_context("fork").Process(target=worker.serve, args=arguments, daemon=True)
    process.start()
    return process
