"""The child's side: import the task, then run it on each request and send what it yields."""

import gc
import importlib
import os
import socket
import sys
import threading
from collections.abc import Callable, Iterable
from functools import cache
from queue import SimpleQueue
from typing import Any, NamedTuple

from kktcheck.base.budget import OutOfTime
from kktcheck.base.errors import InputError
from kktcheck.runtime import process
from kktcheck.runtime.channel import Channel

ITEM, DONE, REFUSED, FAILED = "item", "done", "refused", "failed"
"""A message is a pair of one of these and a value. Each request gets some ITEMs, then one of the others."""

_RECURSION_LIMIT = 20_000
_STACK_BYTES = 200 << 20  # Reserved, not used. Windows allows less than 256 MiB.
_FUSE_MARGIN = 5.0  # The parent's deadline comes first, while there is a parent.


class Task(NamedTuple):
    """A generator function of one argument, given by name so that only the worker imports it."""

    module: str
    function: str


class Job(NamedTuple):
    """`folder` is the parent's working folder, which may have changed since the worker started."""

    task: Task
    request: object
    seconds: float
    folder: str | None


def boot(task: tuple[str, str], handle: Any, parent: int) -> None:
    """In a new interpreter."""
    if sys.platform == "win32":
        end = socket.fromshare(handle)
    else:
        end = socket.socket(fileno=handle)
    serve(Task(*task), end, None, parent)


def serve(task: Task, end: socket.socket, parents_end: socket.socket | None, parent: int) -> None:
    """The main thread only listens, so that it notices the parent's end while the task runs."""
    try:
        gc.disable()
        process.become_worker(parent)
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


def _work(task: Task, jobs: SimpleQueue[Job], channel: Channel) -> None:
    try:
        kind = DONE
        while kind != FAILED:
            kind, value = _answer(task, jobs, channel)
            channel.send((kind, value))
    except BaseException:  # Not even the failure can be told, so let the parent see a death.
        os._exit(1)


def _answer(task: Task, jobs: SimpleQueue[Job], channel: Channel) -> tuple[str, object]:
    """Run the next job, and return its last message."""
    try:
        _load(task)
        job = jobs.get()
        process.set_fuse(job.seconds + _FUSE_MARGIN)
        if job.folder is not None:
            os.chdir(job.folder)
        for item in _load(job.task)(job.request):
            channel.send((ITEM, item))
    except InputError as error:
        return REFUSED, error
    except BaseException as error:
        if process.debugging():
            import traceback

            traceback.print_exc()
        return FAILED, describe(error)
    finally:
        process.set_fuse(0)
    return DONE, None


@cache
def _load(task: Task) -> Callable[[Any], Iterable[object]]:
    """Importing SymPy makes many objects and no garbage; collecting meanwhile costs a third of the time."""
    function: Callable[[Any], Iterable[object]] = getattr(importlib.import_module(task.module), task.function)
    gc.freeze()
    gc.set_threshold(100_000, 20, 20)
    gc.enable()
    return function


def describe(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "the analysis ran out of memory"
    if isinstance(error, OutOfTime):
        return "the time ran out; --timeout allows more"
    detail = f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(": ")
    return f"an internal error occurred ({detail}); set KKTCHECK_DEBUG=1 to see where"
