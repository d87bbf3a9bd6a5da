"""One function for each command. They return reports and never print."""

import errno
import importlib.util
import itertools
import math
import os
import stat
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, get_args

from kktcheck.base.errors import InputError, Place
from kktcheck.base.files import check_writable, write_file
from kktcheck.base.given import Given, ProblemFile
from kktcheck.base.processes.memory import bytes_in
from kktcheck.base.processes.pool import cores
from kktcheck.base.processes.supervisor import Outcome, Supervisor, Watcher
from kktcheck.base.processes.worker import Task
from kktcheck.grading import checks
from kktcheck.grading import grade as grading
from kktcheck.grading.gradebook import Gradebook, Level, Proofreading, Readiness
from kktcheck.grading.homework import Assignment
from kktcheck.grading.worker_pool import WorkerPool
from kktcheck.proof.certificates.records import Proof
from kktcheck.report.build import build_duality, build_enumeration, build_picture, build_recheck, build_reports, latest
from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration, Progress
from kktcheck.report.events import CertifyRequest, DualRequest, EnumerateRequest, PlotRequest, Request, VerifyRequest
from kktcheck.report.model import Report
from kktcheck.report.picture import Picture
from kktcheck.report.recheck import Recheck

VERIFY = Task("kktcheck.analyses.verify.task", "verify")
ENUMERATE = Task("kktcheck.analyses.enumerate", "enumerate_points")
DUAL = Task("kktcheck.analyses.dual.task", "dual")
PLOT = Task("kktcheck.analyses.plot.task", "plot")
CERTIFY = Task("kktcheck.analyses.verify.certify", "certify")
RECHECK = Task("kktcheck.analyses.recheck", "recheck")
HOMEWORK = Task("kktcheck.grading.worker", "serve")
DEFAULT_TIMEOUT = 60.0
DEFAULT_MEMORY = "2GB"
_STARTING = Progress("Working", 0, None)
_LONGEST_TIMEOUT = 1e6  # Shares of an endless time would never end, and timers count in 32-bit milliseconds.


def verify(
    file: ProblemFile,
    *,
    point: str | None = None,
    order: int | None = None,
    tolerance: str | None = None,
    worked: bool = False,
    certificate: str | os.PathLike[str] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    memory: str = DEFAULT_MEMORY,
    supervisor: Supervisor | None = None,
) -> list[Report]:
    """Judge the candidates of a problem file, and return a report for each. Raise InputError on bad input.

    The options are those of the command line, and `worked` adds what a worked solution shows. Calls that share a
    `Supervisor` share its worker, which saves importing SymPy for each.
    """
    check_options(order=order, timeout=timeout, memory=memory)
    request = VerifyRequest(
        **_common(file, timeout, memory), point=point, order=order, tolerance=tolerance, worked=worked
    )
    if certificate is None:
        return build_reports(request.file, *_run(VERIFY, request, supervisor))
    if not isinstance(certificate, str | os.PathLike):
        raise InputError(f"--certificate takes the path of a file to write, not {certificate!r}")
    check_writable(os.fspath(certificate), request.file)
    reports = build_reports(request.file, *_run(VERIFY, replace(request, certified=True), supervisor))
    obstacle = _certify(reports, os.fspath(certificate), request, supervisor)
    if obstacle is None:
        return reports
    return [replace(one, lacks_certificate=True, stopped=f"no certificate was written: {obstacle}") for one in reports]


def _certify(reports: Sequence[Report], path: str, request: Request, supervisor: Supervisor | None) -> str | None:
    """Returns the obstacle, if there is one. The time limit starts again."""
    blank = reports[0].blank_certificate
    if blank is None or any(report.verdict != "MAYBE" and not report.drafts for report in reports):
        return next((report.stopped for report in reports if report.stopped), "the proof could not be written down")
    proofs = (proof for k, report in zip(itertools.count(1), reports) for proof in report.drafts or [Proof(k)])
    draft = blank._replace(proofs=tuple(proofs))
    asked = CertifyRequest(file=request.file, seconds=request.seconds, memory=request.memory, draft=draft)
    found = latest(request.file, *_run(CERTIFY, asked, supervisor))
    if "text" not in found:
        return str(found.get("obstacle") or found["stopped"])
    write_file(path, found["text"])
    return None


def recheck(
    file: ProblemFile,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    memory: str = DEFAULT_MEMORY,
    supervisor: Supervisor | None = None,
) -> Recheck:
    """Replay a certificate. Raise InputError for what is not one."""
    check_options(order=None, timeout=timeout, memory=memory)
    request = Request(**_common(file, timeout, memory))
    return build_recheck(request.file, *_run(RECHECK, request, supervisor))


def enumerate(
    file: ProblemFile,
    *,
    order: int | None = None,
    cases: bool = False,
    worked: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    memory: str = DEFAULT_MEMORY,
    on_progress: Callable[[Progress], None] | None = None,
    supervisor: Supervisor | None = None,
) -> Enumeration:
    """Find and classify the KKT points of a problem file. Raise InputError on bad input.

    `on_progress` is given the latest progress several times a second.
    """

    def watch(items: Sequence[object]) -> None:
        if on_progress is not None:
            on_progress(next((item for item in reversed(items) if isinstance(item, Progress)), _STARTING))

    check_options(order=order, timeout=timeout, memory=memory)
    request = EnumerateRequest(**_common(file, timeout, memory), order=order, cases=cases or worked, worked=worked)
    return build_enumeration(request.file, *_run(ENUMERATE, request, supervisor, watch))


def dual(
    file: ProblemFile,
    *,
    keep: Sequence[str] = (),
    wolfe: bool = False,
    point: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    memory: str = DEFAULT_MEMORY,
    supervisor: Supervisor | None = None,
) -> Duality:
    """Derive the dual of a problem file, and compare the two optimal values. Raise InputError on bad input.

    The constraints named in `keep` stay in the domain.
    """
    check_options(order=None, timeout=timeout, memory=memory)
    if keep and wolfe:
        raise InputError("--wolfe gives every constraint a multiplier, so it cannot go with --keep")
    request = DualRequest(**_common(file, timeout, memory), point=point, keep=tuple(keep), wolfe=wolfe)
    return build_duality(request.file, *_run(DUAL, request, supervisor))


def plot(
    file: ProblemFile,
    *,
    point: str | None = None,
    axes: Sequence[str] = (),
    xlim: Iterable[float] | None = None,
    ylim: Iterable[float] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    memory: str = DEFAULT_MEMORY,
    supervisor: Supervisor | None = None,
) -> Picture:
    """Return what a picture of the problem shows. Raise InputError on bad input."""
    check_options(order=None, timeout=timeout, memory=memory)
    if len(set(axes)) < len(axes) or len(axes) > 2:
        raise InputError("--axis names one variable, or two that differ")
    request = PlotRequest(
        **_common(file, timeout, memory),
        point=point,
        axes=tuple(axes),
        xlim=_ends("xlim", xlim),
        ylim=_ends("ylim", ylim),
    )
    return build_picture(request.file, *_run(PLOT, request, supervisor))


def _ends(name: str, ends: Iterable[float] | None) -> tuple[float, float] | None:
    with suppress(TypeError, ValueError):
        low, high = (-1.0, 1.0) if ends is None else map(float, ends)
        if -1e150 < low < high < 1e150:
            return None if ends is None else (low, high)
    raise InputError(f"--{name} takes a lower and then a higher number, not {ends}")


def require_matplotlib() -> None:
    if importlib.util.find_spec("matplotlib") is None:
        raise InputError("pictures need matplotlib; install it with: pip install matplotlib")


def grade(
    assignment: str | os.PathLike[str],
    *submissions: str | os.PathLike[str],
    feedback: Level = "hints",
    overrides: str | os.PathLike[str] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    memory: str = DEFAULT_MEMORY,
    budget: float = math.inf,
    jobs: int | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    supervisor: Supervisor | None = None,
) -> Gradebook:
    """Mark files, or folders of them. Raise InputError on a bad assignment, and never on a bad submission.

    `timeout` is for each answer, and `budget` for the whole run. A `Supervisor(HOMEWORK)` lends a worker that was
    started early, and is closed afterwards.
    """
    if feedback not in get_args(Level):
        raise InputError(f"--feedback must be one of {', '.join(get_args(Level))}, not {feedback}")
    _check_seconds("--budget", budget)
    if jobs is not None and not (isinstance(jobs, Integral) and jobs >= 1):
        raise InputError(f"--jobs must be 1 or more, not {jobs}")
    with _pool(assignment, timeout, memory, budget=budget, first=supervisor, on_progress=on_progress) as workers:
        marked = None if overrides is None else os.fspath(overrides)
        return grading.grade(workers, [os.fspath(path) for path in submissions], marked, feedback, jobs or cores())


def check(
    assignment: str | os.PathLike[str],
    *,
    timeout: float = DEFAULT_TIMEOUT,
    memory: str = DEFAULT_MEMORY,
    on_progress: Callable[[Progress], None] | None = None,
    supervisor: Supervisor | None = None,
) -> Readiness:
    """Find a right answer to each question, and grade it."""
    with _pool(assignment, timeout, memory, first=supervisor, on_progress=on_progress) as workers:
        return checks.dry_run(workers)


def read_assignment(
    assignment: str | os.PathLike[str],
    *,
    timeout: float = DEFAULT_TIMEOUT,
    memory: str = DEFAULT_MEMORY,
    supervisor: Supervisor | None = None,
) -> Assignment:
    """The problems and their points, from which the blank answer file is written."""
    with _pool(assignment, timeout, memory, first=supervisor) as workers:
        return workers.assignment()


def lint(
    assignment: str | os.PathLike[str],
    submission: str | os.PathLike[str],
    *,
    timeout: float = DEFAULT_TIMEOUT,
    memory: str = DEFAULT_MEMORY,
    supervisor: Supervisor | None = None,
) -> Proofreading:
    """Say which answers are missing or cannot be read. Nothing is judged."""
    with _pool(assignment, timeout, memory, first=supervisor) as workers:
        return checks.proofread(workers, os.fspath(submission))


def _pool(assignment: str | os.PathLike[str], timeout: float, memory: str, **options: Any) -> WorkerPool:
    check_options(order=None, timeout=timeout, memory=memory)
    _check_file(os.fspath(assignment))
    return WorkerPool(HOMEWORK, os.fspath(assignment), min(timeout, _LONGEST_TIMEOUT), bytes_in(memory), **options)


def _common(file: ProblemFile, timeout: float, memory: str) -> dict[str, Any]:
    name, data = file if isinstance(file, Given) else Given(os.fspath(file))
    if data is None:
        _check_file(name)
    return {"file": name, "data": data, "seconds": min(timeout, _LONGEST_TIMEOUT), "memory": bytes_in(memory)}


def _run(task: Task, request: Request, supervisor: Supervisor | None, watch: Watcher | None = None) -> Outcome:
    runner = supervisor or Supervisor(task)
    try:
        return runner.run(request, request.seconds, watch, task, request.memory)
    except InputError as error:
        if error.place.file is None and error.place.source_line is None:
            raise InputError(error.message, Place(request.file, error.place.line, error.place.column)) from None
        raise
    finally:
        if supervisor is None:
            runner.close()


def check_options(*, order: int | None, timeout: float, memory: str) -> None:
    if order is not None and not (isinstance(order, Integral) and order >= 1):
        raise InputError(f"--order must be 1 or more, not {order}; leave it out to use every order")
    _check_seconds("--timeout", timeout)
    bytes_in(memory)


def _check_seconds(name: str, seconds: object) -> None:
    if isinstance(seconds, int | Fraction) and not -(10**300) < seconds < 10**300:
        raise InputError(f"{name} is too large a number of seconds")
    if not (isinstance(seconds, Real) and float(seconds) > 0):  # Also catches nan.
        shown = f"{float(seconds):g}" if isinstance(seconds, Real) else repr(seconds)
        raise InputError(f"{name} must be a positive number of seconds, not {shown}")


def _check_file(path: str) -> None:
    try:
        mode = os.stat(path).st_mode
    except (OSError, ValueError) as error:
        # The second is Windows' answer to a name that no file can have, such as a pattern that matched nothing.
        if getattr(error, "errno", None) in (errno.ENOENT, errno.EINVAL):
            raise InputError("no such file; check its name and folder", Place(path)) from None
        raise InputError(f"cannot read this file: {getattr(error, 'strerror', error)}", Place(path)) from None
    if stat.S_ISDIR(mode):
        raise InputError("this is a folder; name a file in it", Place(path))
