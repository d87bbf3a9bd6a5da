"""One function for each command. They return reports and never print."""

import os
import stat
from collections.abc import Callable, Sequence

from kktcheck.base.errors import InputError, Place
from kktcheck.report.build import build_enumeration, build_reports
from kktcheck.report.enumeration import Enumeration, Progress
from kktcheck.report.events import EnumerateRequest, VerifyRequest
from kktcheck.report.model import Report
from kktcheck.runtime.supervisor import Outcome, Supervisor, Watcher
from kktcheck.runtime.worker import Task

VERIFY = Task("kktcheck.tasks.verify", "verify")
ENUMERATE = Task("kktcheck.tasks.enumerate", "enumerate_points")
DEFAULT_TIMEOUT = 60.0
_STARTING = Progress("Working", 0, None)
_LONGEST_TIMEOUT = 1e6  # Solvers count their limits in 32-bit milliseconds.


def verify(
    file: str | os.PathLike[str],
    *,
    point: str | None = None,
    order: int | None = None,
    tolerance: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    supervisor: Supervisor | None = None,
) -> list[Report]:
    """Judge the candidates of a problem file, and return a report for each. Raises InputError on bad input.

    The options are those of the command line. Calls that share a `Supervisor(VERIFY)` share its worker,
    which saves importing SymPy for each.
    """
    check_options(order=order, timeout=timeout)
    request = VerifyRequest(os.fspath(file), point, order, tolerance, min(timeout, _LONGEST_TIMEOUT))
    return build_reports(request.file, *_run(VERIFY, request, supervisor))


def enumerate(
    file: str | os.PathLike[str],
    *,
    order: int | None = None,
    cases: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    on_progress: Callable[[Progress], None] | None = None,
    supervisor: Supervisor | None = None,
) -> Enumeration:
    """Find and classify the KKT points of a problem file. Raises InputError on bad input.

    `on_progress` is given the latest progress several times a second. A shared supervisor must run `ENUMERATE`.
    """

    def watch(items: Sequence[object]) -> None:
        if on_progress is not None:
            on_progress(next((item for item in reversed(items) if isinstance(item, Progress)), _STARTING))

    check_options(order=order, timeout=timeout)
    request = EnumerateRequest(os.fspath(file), order, cases, min(timeout, _LONGEST_TIMEOUT))
    return build_enumeration(request.file, *_run(ENUMERATE, request, supervisor, watch))


def _run(
    task: Task, request: VerifyRequest | EnumerateRequest, supervisor: Supervisor | None, watch: Watcher | None = None
) -> Outcome:
    _check_file(request.file)
    runner = supervisor or Supervisor(task)
    try:
        return runner.run(request, request.seconds, watch)
    except InputError as error:
        if error.place.file is None and error.place.source_line is None:
            raise InputError(error.message, Place(request.file, error.place.line, error.place.column)) from None
        raise
    finally:
        if supervisor is None:
            runner.close()


def check_options(*, order: int | None, timeout: float) -> None:
    if order is not None and order < 1:
        raise InputError(f"--order must be 1 or more, not {order}; leave it out to use every order")
    if not timeout > 0:  # Also catches nan.
        raise InputError(f"--timeout must be a positive number of seconds, not {timeout:g}")


def _check_file(path: str) -> None:
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        raise InputError("no such file; check its name and folder", Place(path)) from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read this file: {getattr(error, 'strerror', error)}", Place(path)) from None
    if stat.S_ISDIR(mode):
        raise InputError("this is a folder; name the problem files in it", Place(path))
