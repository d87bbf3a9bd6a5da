"""The parent's side: start a worker, collect what it yields, and kill it at the deadline."""

import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from kktcheck.runtime import worker
from kktcheck.runtime.channel import Channel
from kktcheck.runtime.process import signals_held
from kktcheck.runtime.worker import Task

_POLL_SECONDS = 0.2

Watcher = Callable[[Sequence[Any]], None]
"""Is shown the items so far, whenever some arrive and several times a second besides."""


class Outcome(NamedTuple):
    """What the task yielded, and why it stopped early (None when it finished)."""

    items: list[Any]
    stopped: str | None


class _Child(NamedTuple):
    process: BaseProcess
    channel: Channel


class Supervisor:
    """Runs one task on one request after another. A worker is kept for as long as it ends its jobs cleanly."""

    def __init__(self, task: Task, start_method: str | None = None) -> None:
        self._task = task
        default = "fork" if sys.platform == "linux" else "spawn"
        self._start_method = start_method or os.environ.get("KKTCHECK_START_METHOD") or default
        self._child: _Child | None = None

    def __enter__(self) -> "Supervisor":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm_up(self) -> None:
        """Start the worker now, so that it imports the task while the caller does something else."""
        with suppress(OSError):  # `run` tries again, and reports it.
            self._running_child()

    def run(self, request: object, seconds: float, watch: Watcher | None = None) -> Outcome:
        """Raises the task's InputError. Every other way of stopping is told in the outcome."""
        deadline = time.monotonic() + seconds
        try:
            child = self._running_child()
        except OSError as error:
            return Outcome([], f"the analysis could not be started ({error.strerror or error})")
        items: list[Any] = []
        kind, value = worker.FAILED, None
        try:
            with suppress(OSError):  # A worker that does not listen is dead or late, as `_collect` finds.
                child.channel.send((request, seconds), min(seconds, 60))
            kind, value = _collect(child, items, deadline, watch)
        except TimeoutError:
            value = f"the time limit of {seconds:g} s ran out; --timeout allows more"
        except Exception as error:  # A message that cannot be unpickled.
            value = worker.describe(error)
        finally:
            if kind == worker.FAILED:
                self.close()
        if kind == worker.REFUSED and isinstance(value, Exception):
            raise value
        return Outcome(items, value)

    def close(self) -> None:
        if self._child is not None:
            child, self._child = self._child, None
            child.process.kill()
            child.process.join()
            child.channel.close()

    def _running_child(self) -> _Child:
        if self._child is not None and self._child.process.is_alive():
            return self._child
        self.close()
        context: Any = multiprocessing.get_context(self._start_method)
        ours, theirs = socket.socketpair()
        inherited = ours if self._start_method == "fork" else None
        process = context.Process(target=worker.serve, args=(self._task, theirs, inherited, os.getpid()), daemon=True)
        with theirs, signals_held(self._start_method):
            try:
                process.start()
            except BaseException:
                ours.close()
                raise
            self._child = _Child(process, Channel(ours))
        return self._child


def kill_workers() -> None:
    """For a signal handler that is about to end the process."""
    for process in multiprocessing.active_children():
        process.kill()
        process.join()


def _collect(child: _Child, items: list[Any], deadline: float, watch: Watcher | None) -> tuple[str, Any]:
    """Add what arrives to `items`, and return the job's last message. Raises TimeoutError at the deadline."""
    late = False
    while True:
        while (message := child.channel.take()) is not None:
            kind, value = message
            if kind != worker.ITEM:
                return kind, value
            items.append(value)
        if late:
            raise TimeoutError
        if watch is not None:
            watch(items)
        # One more read follows the deadline, to keep what was sent just before it.
        left = deadline - time.monotonic()
        late = left <= 0
        alive = child.process.is_alive()
        try:
            # The channel can stay open after the worker's death, when another process has inherited its end.
            ended = not child.channel.fill(max(0, min(left, _POLL_SECONDS))) and not alive
        except EOFError:
            ended = True
        if ended:
            child.process.join(1)
            return worker.FAILED, _cause_of_death(child.process.exitcode)


def _cause_of_death(code: int | None) -> str:
    if code is None or code >= 0:
        return f"the analysis ended unexpectedly (exit status {code})"
    name = next((known.name for known in signal.Signals if known == -code), f"signal {-code}")
    if name == "SIGKILL":
        return "the analysis was killed (SIGKILL), perhaps for lack of memory"
    return f"the analysis crashed ({name})"
