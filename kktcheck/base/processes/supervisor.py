"""The parent's side: start a worker, collect what it yields, and kill it at a limit."""

import math
import os
import signal
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import IO, Any, NamedTuple

from kktcheck.base.errors import InputError
from kktcheck.base.processes import worker
from kktcheck.base.processes.channel import Channel
from kktcheck.base.processes.launch import Process, launch
from kktcheck.base.processes.log import last_words, open_log
from kktcheck.base.processes.memory import needs_watching, resident_bytes, shortage, tells_of_shortage
from kktcheck.base.processes.process import signals_held
from kktcheck.base.processes.worker import Job, Task

POLL_SECONDS = 0.05 if needs_watching() else 0.2
_running: set[Process] = set()

Watcher = Callable[[Sequence[Any]], None]
"""A watcher is shown the items so far, whenever some arrive and several times a second besides."""


class Outcome(NamedTuple):
    """An outcome holds what the task yielded, and why it stopped early (None when it finished)."""

    items: list[Any]
    stopped: str | None


class _Child(NamedTuple):
    process: Process
    channel: Channel
    log: IO[bytes] | None


class Supervisor:
    """A supervisor runs requests in turn, by default with `task`. It keeps a worker that ends its jobs cleanly."""

    def __init__(self, task: Task, start_method: str | None = None) -> None:
        self._task, self.start_method = task, start_method
        self._child: _Child | None = None
        self._job = Job(task, None, 0, 0, 0, None)
        self._items: list[Any] = []
        self._obstacle: str | None = None

    def __enter__(self) -> "Supervisor":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm_up(self) -> None:
        """Start the worker now, so that it imports the task while the caller does something else."""
        with suppress(OSError):  # `run` tries again, and reports it.
            self._running_child()

    def run(
        self,
        request: object,
        seconds: float,
        watch: Watcher | None = None,
        task: Task | None = None,
        memory: float = math.inf,
    ) -> Outcome:
        """Run the task, and raise its InputError if it has one. Every other way of stopping is told in the outcome."""
        self.submit(request, seconds, task, memory)
        try:
            while (outcome := self.collect(POLL_SECONDS)) is None:
                if watch is not None:
                    watch(self._items)
        except InputError:
            raise
        except BaseException:  # The job is still running, and its messages would pass for the next one's.
            self.close()
            raise
        return outcome

    def submit(self, request: object, seconds: float, task: Task | None = None, memory: float = math.inf) -> None:
        """Start a job, whose outcome `collect` gives."""
        folder = None
        with suppress(OSError):  # It may have been deleted.
            folder = os.getcwd()
        self._job = Job(task or self._task, request, seconds, time.monotonic() + seconds, memory, folder)
        self._items, self._obstacle = [], None
        try:
            child = self._running_child()
        except OSError as error:
            self._obstacle = f"the analysis could not be started ({error.strerror or error})"
            return
        with suppress(OSError):  # A worker that does not listen is dead or late, as `collect` finds.
            child.channel.send(self._job, min(seconds, 60))

    @property
    def end(self) -> socket.socket | None:
        """To wait on, until there is something to collect."""
        return None if self._child is None else self._child.channel.end

    def collect(self, patience: float) -> Outcome | None:
        """Wait that long at most, and return None if the job is still running. Raise as `run` does."""
        if self._child is None:
            return Outcome([], self._obstacle)
        try:
            last = _last_message(self._child, self._job, self._items, patience)
        except Exception as error:  # A message that cannot be unpickled.
            last = worker.FAILED, worker.describe(error)
        if last is None:
            return None
        kind, value = last
        if kind == worker.FAILED:
            self.close()
        if kind == worker.REFUSED:
            raise value
        return Outcome(self._items, value)

    def close(self) -> None:
        if self._child is not None:
            child, self._child = self._child, None
            child.process.kill()
            child.process.join()
            child.channel.close()
            if child.log is not None:
                child.log.close()
            _running.discard(child.process)

    def _running_child(self) -> _Child:
        if self._child is not None and self._child.process.is_alive():
            return self._child
        self.close()
        ours, theirs = socket.socketpair()
        with theirs, signals_held(), ExitStack() as on_failure:
            on_failure.enter_context(ours)
            if (log := open_log()) is not None:
                on_failure.enter_context(log)
            process = launch(self._task, ours, theirs, log, self.start_method)
            on_failure.pop_all()
            self._child = _Child(process, Channel(ours), log)
            _running.add(process)
        return self._child


def kill_workers() -> None:
    """Kill every worker, for a signal handler that is about to end the process."""
    for process in list(_running):
        process.kill()
        process.join(1)


def _last_message(child: _Child, job: Job, items: list[Any], patience: float) -> tuple[str, Any] | None:
    """Add what arrives to the job's items, and return its last message once it has ended."""
    # One read follows the deadline, to keep what was sent just before it.
    left, alive = job.deadline - time.monotonic(), child.process.is_alive()
    try:
        # The channel can stay open after the worker's death, when another process has inherited its end.
        ended = not child.channel.fill(max(0, min(left, patience))) and not alive
    except EOFError:
        ended = True
    while (message := child.channel.take()) is not None:
        kind, value = message
        if kind != worker.ITEM:
            return kind, value
        items.append(value)
    if ended:
        child.process.join(1)
        is_starved = tells_of_shortage(last_words(child.log))
        return worker.FAILED, shortage(job.memory) if is_starved else _cause_of_death(child.process.exitcode)
    if needs_watching() and child.process.pid and resident_bytes(child.process.pid) > job.memory:
        return worker.FAILED, shortage(job.memory)
    return (worker.FAILED, job.lateness) if left <= 0 else None


def _cause_of_death(code: int | None) -> str:
    if code is None or code >= 0:
        return f"the analysis ended unexpectedly (exit status {code})"
    name = next((known.name for known in signal.Signals if known == -code), f"signal {-code}")
    if name == "SIGKILL":
        return "the analysis was killed (SIGKILL), perhaps for lack of memory"
    return f"the analysis crashed ({name})"
