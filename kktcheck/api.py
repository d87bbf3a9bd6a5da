"""One function for each command. They return reports and never print."""

import math
import os
import stat
from collections.abc import Callable, Sequence
from typing import Any, get_args

from kktcheck.base.errors import InputError, Place
from kktcheck.grading import checks
from kktcheck.grading import grade as grading
from kktcheck.grading.office import Office
from kktcheck.report.build import build_duality, build_enumeration, build_reports
from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration, Progress
from kktcheck.report.events import DualRequest, EnumerateRequest, VerifyRequest
from kktcheck.report.gradebook import Gradebook, Level, Proofreading, Readiness
from kktcheck.report.homework import Assignment
from kktcheck.report.model import Report
from kktcheck.runtime.pool import cores
from kktcheck.runtime.supervisor import Outcome, Supervisor, Watcher
from kktcheck.runtime.worker import Task

VERIFY = Task("kktcheck.tasks.verify", "verify")
ENUMERATE = Task("kktcheck.tasks.enumerate", "enumerate_points")
DUAL = Task("kktcheck.tasks.dual", "dual")
HOMEWORK = Task("kktcheck.tasks.grade", "serve")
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


def dual(
    file: str | os.PathLike[str],
    *,
    keep: Sequence[str] = (),
    wolfe: bool = False,
    point: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    supervisor: Supervisor | None = None,
) -> Duality:
    """Derive the dual of a problem file, and compare the two optimal values. Raises InputError on bad input.

    The constraints named in `keep` stay in the domain. A shared supervisor must run `DUAL`.
    """
    check_options(order=None, timeout=timeout)
    if keep and wolfe:
        raise InputError("--wolfe gives every constraint a multiplier, so it cannot go with --keep")
    request = DualRequest(os.fspath(file), point, tuple(keep), wolfe, min(timeout, _LONGEST_TIMEOUT))
    return build_duality(request.file, *_run(DUAL, request, supervisor))


def grade(
    assignment: str | os.PathLike[str],
    *submissions: str | os.PathLike[str],
    feedback: Level = "hints",
    overrides: str | os.PathLike[str] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    budget: float = math.inf,
    jobs: int | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    supervisor: Supervisor | None = None,
) -> Gradebook:
    """Mark files, or folders of them. Raises InputError on a bad assignment, and never on a bad submission.

    `timeout` is for each answer, and `budget` for the whole run. A `Supervisor(HOMEWORK)` lends a worker that was
    started early, and is closed afterwards.
    """
    if feedback not in get_args(Level):
        raise InputError(f"--feedback must be one of {', '.join(get_args(Level))}, not {feedback}")
    if not budget > 0:
        raise InputError(f"--budget must be a positive number of seconds, not {budget:g}")
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs must be 1 or more, not {jobs}")
    with _office(assignment, timeout, budget=budget, first=supervisor, on_progress=on_progress) as office:
        marked = None if overrides is None else os.fspath(overrides)
        return grading.grade(office, [os.fspath(path) for path in submissions], marked, feedback, jobs or cores())


def check(
    assignment: str | os.PathLike[str],
    *,
    timeout: float = DEFAULT_TIMEOUT,
    on_progress: Callable[[Progress], None] | None = None,
    supervisor: Supervisor | None = None,
) -> Readiness:
    """Find a right answer to each question, and grade it."""
    with _office(assignment, timeout, first=supervisor, on_progress=on_progress) as office:
        return checks.rehearse(office)


def read_assignment(
    assignment: str | os.PathLike[str], *, timeout: float = DEFAULT_TIMEOUT, supervisor: Supervisor | None = None
) -> Assignment:
    """The problems and their points, from which the blank answer file is written."""
    with _office(assignment, timeout, first=supervisor) as office:
        return office.assignment()


def lint(
    assignment: str | os.PathLike[str],
    submission: str | os.PathLike[str],
    *,
    timeout: float = DEFAULT_TIMEOUT,
    supervisor: Supervisor | None = None,
) -> Proofreading:
    """Say which answers are missing or cannot be read. Nothing is judged."""
    with _office(assignment, timeout, first=supervisor) as office:
        return checks.proofread(office, os.fspath(submission))


def _office(assignment: str | os.PathLike[str], timeout: float, **options: Any) -> Office:
    check_options(order=None, timeout=timeout)
    _check_file(os.fspath(assignment))
    return Office(HOMEWORK, os.fspath(assignment), min(timeout, _LONGEST_TIMEOUT), **options)


def _run(
    task: Task,
    request: VerifyRequest | EnumerateRequest | DualRequest,
    supervisor: Supervisor | None,
    watch: Watcher | None = None,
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
        raise InputError("this is a folder; name a file in it", Place(path))
