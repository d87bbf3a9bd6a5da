"""The two ways to start a worker: as a copy of this process, or as a new interpreter."""

import multiprocessing
import os
import pickle
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, Protocol

from kktcheck.base.processes import worker

_BOOT = (
    "import pickle, sys; sys.path[:], *rest = pickle.load(sys.stdin.buffer); "
    "from kktcheck.base.processes.worker import boot; boot(*rest)"
)


class Process(Protocol):
    @property
    def pid(self) -> int | None: ...

    @property
    def exitcode(self) -> int | None: ...

    def is_alive(self) -> bool: ...

    def kill(self) -> None: ...

    def join(self, timeout: float | None = None) -> None: ...


def interpreter(platform: str = sys.platform) -> tuple[str, dict[str, str]]:
    """Return the program that is Python itself, and its environment.

    In a virtual environment on Windows, `sys.executable` only starts that program as a second process, which is the one
    that must get the socket and be watched. The variable tells it its environment, as in `multiprocessing`.
    """
    base = getattr(sys, "_base_executable", sys.executable)
    if platform == "win32" and base != sys.executable:
        return base, os.environ | {"__PYVENV_LAUNCHER__": sys.executable}
    return sys.executable, dict(os.environ)


class _Interpreter:
    """Unlike multiprocessing's, it does not run the caller's script again, which therefore needs no guard."""

    def __init__(self, task: worker.Task, end: socket.socket, log: IO[bytes] | None) -> None:
        inherited = () if sys.platform == "win32" else (end.fileno(),)
        program, environment = interpreter()
        # With -c the working folder leads the path, and a `pickle.py` in it would be run. -I prevents that.
        self._popen = subprocess.Popen(
            [program, "-I", "-c", _BOOT], stdin=subprocess.PIPE, stderr=log, env=environment, pass_fds=inherited
        )
        self.pid = self._popen.pid
        assert self._popen.stdin is not None
        try:
            with self._popen.stdin as pipe:
                if sys.platform == "win32":
                    handle = end.share(self.pid)
                else:
                    handle = end.fileno()
                pickle.dump([list(map(os.path.abspath, sys.path)), tuple(task), handle, os.getpid()], pipe)
        except BaseException:
            self.kill()
            self.join()
            raise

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


def launch(
    task: worker.Task, ours: socket.socket, theirs: socket.socket, log: IO[bytes] | None, method: str | None
) -> Process:
    """All that the worker prints goes to `log`, or else to this process's standard error."""
    method = method or os.environ.get("KKTCHECK_START_METHOD") or ("fork" if _may_fork() else "spawn")
    if method != "fork":
        return _Interpreter(task, theirs, log)
    arguments = (task, theirs, ours, 2 if log is None else log.fileno(), os.getpid())
    process = multiprocessing.get_context("fork").Process(target=worker.serve, args=arguments, daemon=True)
    process.start()
    return process
