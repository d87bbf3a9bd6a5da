"""The child's side: import the task, then run it on each request and send what it yields."""

import gc
import importlib
import math
import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import Any, NamedTuple

from kktcheck.base.budget import OutOfTime, wall_limit
from kktcheck.base.errors import InputError
from kktcheck.base.processes import memory, process
from kktcheck.base.processes.channel import Channel

ITEM, DONE, REFUSED, FAILED = "item", "done", "refused", "failed"
"""A message is a pair of one of these and a value. Each request gets some ITEMs, then one of the others.

A worker that has FAILED is not used again.
"""

_RECURSION_LIMIT = 20_000
_STACK_BYTES = 200 << 20  # Reserved, not used. Windows allows less than 256 MiB.
_FUSE_MARGIN = 5.0  # The parent's deadline comes first, while there is a parent.
_WIND_UP_SHARE, _WIND_UP_SECONDS = 0.1, 3.0
"""The searches end before the parent's deadline by the lesser of these."""


class Task(NamedTuple):
    """A task is a generator function of one argument, given by name so that only the worker imports it."""

    module: str
    function: str


class Job(NamedTuple):
    """The parent kills the worker at `deadline`, on the clock `time.monotonic`, which all processes share.

    `memory` is in bytes. `folder` is the parent's working folder, which may have changed since the worker started.
    """

    task: Task
    request: object
    seconds: float
    deadline: float
    memory: float
    folder: str | None

    @property
    def lateness(self) -> str:
        return f"the time limit of {self.seconds:g} s ran out; --timeout allows more"


def boot(task: tuple[str, str], handle: Any, parent: int) -> None:
    """Start serving in a new interpreter."""
    if sys.platform == "win32":
        end = socket.fromshare(handle)
    else:
        end = socket.socket(fileno=handle)
    serve(Task(*task), end, None, 2, parent)


def serve(task: Task, end: socket.socket, parents_end: socket.socket | None, log: int, parent: int) -> None:
    """The main thread only listens, so that it notices the parent's end while the task runs."""
    try:
        gc.disable()
        process.become_worker(parent, log)
        if parents_end is not None:
            parents_end.close()
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        channel = Channel(end)
        jobs: SimpleQueue[Job] = SimpleQueue()
        _start_deep_thread(lambda: _work(task, jobs, channel))
        while channel.fill():
            while (job := channel.take()) is not None:
                jobs.put(job)
    except MemoryError:
        os.write(2, b"MemoryError")
    finally:
        os._exit(1)


def _start_deep_thread(work: Callable[[], None]) -> None:
    """A new thread is the one portable way to get a stack deep enough for long expressions."""
    try:
        threading.stack_size(_STACK_BYTES)
        sys.setrecursionlimit(_RECURSION_LIMIT)
        threading.Thread(target=work, daemon=True).start()
    except (RuntimeError, ValueError):  # Address space is limited.
        threading.stack_size(0)
        sys.setrecursionlimit(1000)
        threading.Thread(target=work, daemon=True).start()
    threading.stack_size(0)


def _work(task: Task, jobs: SimpleQueue[Job], channel: Channel) -> None:
    try:
        kind, baseline = DONE, memory.data_bytes()
        with suppress(Exception):  # The first job will meet the same fault, and tell it.
            _load(task)
        while kind != FAILED:
            kind, value = _answer(jobs.get(), baseline, channel)
            channel.send((kind, value))
    except BaseException as error:  # Not even the failure can be told, so let the parent see a death.
        try:
            os.write(2, type(error).__name__.encode())
        finally:
            os._exit(1)


def _answer(job: Job, baseline: int | None, channel: Channel) -> tuple[str, object]:
    """Run a job, and return its last message."""
    left = max(job.deadline - time.monotonic(), 0)
    process.set_fuse(left + _FUSE_MARGIN)
    last: tuple[str, object] = DONE, None
    with wall_limit(job.deadline - min(_WIND_UP_SHARE * left, _WIND_UP_SECONDS)) as limit:
        try:
            with memory.capped(job.memory, baseline):
                if job.folder is not None:
                    os.chdir(job.folder)
                for item in _load(job.task)(job.request):
                    channel.send((ITEM, item))
        except InputError as error:
            last = REFUSED, error
        except BaseException as error:
            if process.debugging():
                import traceback

                traceback.print_exc()
            if not (isinstance(error, OutOfTime) and limit.has_cut_work):
                return FAILED, describe(error, job.memory)
        finally:
            process.set_fuse(0)
    # Its caches now hold work that was cut short by the load, which would cost later jobs their answers.
    return (FAILED, job.lateness) if limit.has_cut_work else last


@cache
def _load(task: Task) -> Callable[[Any], Iterable[object]]:
    """Importing SymPy makes many objects and no garbage; collecting meanwhile costs a third of the time."""
    function: Callable[[Any], Iterable[object]] = getattr(importlib.import_module(task.module), task.function)
    gc.freeze()
    gc.set_threshold(100_000, 20, 20)
    gc.enable()
    return function


def describe(error: BaseException, cap: float = math.inf) -> str:
    if memory.is_shortage(error):
        return memory.shortage(cap)
    if isinstance(error, OutOfTime):
        return "the time ran out; --timeout allows more"
    detail = f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(": ")
    return f"an internal error occurred ({detail}); set KKTCHECK_DEBUG=1 to see where"
