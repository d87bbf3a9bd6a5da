"""`kktcheck.verify` and its siblings. They print nothing, and raise only InputError."""

import math
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from kktcheck import api
from kktcheck.api.records import result_of
from kktcheck.api.results import Duality, Enumeration, Grades, Recheck, Verification
from kktcheck.api.workers import START_METHOD, own_supervisor
from kktcheck.base.errors import InputError, Place
from kktcheck.base.processes.supervisor import Supervisor
from kktcheck.grading.gradebook import Level
from kktcheck.readers.python_objects.spelling import Speller, as_given, given_with_point

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_Path = str | os.PathLike[str]


def verify_all(
    problem: Any = None,
    point: Any = None,
    *,
    order: int | None = None,
    tolerance: float | str | None = None,
    worked: bool = False,
    certificate: _Path | None = None,
    timeout: float = api.DEFAULT_TIMEOUT,
    memory: str = api.DEFAULT_MEMORY,
    **keys: Any,
) -> list[Verification]:
    """Work as `verify` does, and return a result for each candidate."""
    given, candidate = given_with_point(problem, keys, point)
    reports = api.verify(
        given,
        point=candidate,
        order=order,
        tolerance=None if tolerance is None else Speller().text(tolerance),
        worked=worked,
        certificate=certificate,
        timeout=timeout,
        memory=memory,
        supervisor=own_supervisor(),
    )
    return [result_of(Verification, report) for report in reports]


def verify(
    problem: Any = None,
    point: Any = None,
    *,
    order: int | None = None,
    tolerance: float | str | None = None,
    worked: bool = False,
    certificate: _Path | None = None,
    timeout: float = api.DEFAULT_TIMEOUT,
    memory: str = api.DEFAULT_MEMORY,
    **keys: Any,
) -> Verification:
    """Prove whether a point is a local optimum.

    `problem` is a path, a problem file's text, a dict of its keys, or a SymPy expression to minimise. Its keys may
    also be keyword arguments. `point` is a dict, a list, a NumPy array or a SciPy result. What is proved within
    `timeout` seconds and `memory`, such as "500MB", is returned, and the rest is None.
    """
    first, *more = verify_all(
        problem,
        point,
        order=order,
        tolerance=tolerance,
        worked=worked,
        certificate=certificate,
        timeout=timeout,
        memory=memory,
        **keys,
    )
    if more:
        raise InputError(f"There are {len(more) + 1} candidates. Give `point`, or call verify_all.", Place(first.file))
    return first


def recheck(certificate: _Path, *, timeout: float = api.DEFAULT_TIMEOUT, memory: str = api.DEFAULT_MEMORY) -> Recheck:
    """Replay the file that `verify(..., certificate=PATH)` wrote, with no search and no solver."""
    if not isinstance(certificate, str | os.PathLike):
        raise InputError("The certificate must be a path.")
    found = api.recheck(certificate, timeout=timeout, memory=memory, supervisor=own_supervisor())
    return result_of(Recheck, found)


def enumerate(
    problem: Any = None,
    *,
    order: int | None = None,
    cases: bool = False,
    worked: bool = False,
    timeout: float = api.DEFAULT_TIMEOUT,
    memory: str = api.DEFAULT_MEMORY,
    **keys: Any,
) -> Enumeration:
    """Find and classify every KKT point, and name the global optimum. The problem is given as for `verify`."""
    given = as_given(problem, keys)
    found = api.enumerate(
        given, order=order, cases=cases, worked=worked, timeout=timeout, memory=memory, supervisor=own_supervisor()
    )
    return result_of(Enumeration, found)


def dual(
    problem: Any = None,
    point: Any = None,
    *,
    keep: str | Sequence[str] = (),
    wolfe: bool = False,
    timeout: float = api.DEFAULT_TIMEOUT,
    memory: str = api.DEFAULT_MEMORY,
    **keys: Any,
) -> Duality:
    """Derive the dual, and prove or refute strong duality. The problem is given as for `verify`."""
    given, candidate = given_with_point(problem, keys, point)
    kept = [keep] if isinstance(keep, str) else keep
    found = api.dual(
        given,
        keep=kept,
        wolfe=wolfe,
        point=candidate,
        timeout=timeout,
        memory=memory,
        supervisor=own_supervisor(),
    )
    return result_of(Duality, found)


def plot(
    problem: Any = None,
    point: Any = None,
    *,
    axes: Sequence[Any] = (),
    xlim: Iterable[float] | None = None,
    ylim: Iterable[float] | None = None,
    timeout: float = api.DEFAULT_TIMEOUT,
    memory: str = api.DEFAULT_MEMORY,
    **keys: Any,
) -> "Figure":
    """Draw the problem, which is given as for `verify`. This needs matplotlib."""
    api.require_matplotlib()
    from kktcheck.report.drawing.figure import draw

    given, candidate = given_with_point(problem, keys, point)
    names = [axes] if isinstance(axes, str) else list(map(str, axes))
    picture = api.plot(
        given,
        point=candidate,
        axes=names,
        xlim=xlim,
        ylim=ylim,
        timeout=timeout,
        memory=memory,
        supervisor=own_supervisor(),
    )
    return draw(picture)


def grade(
    assignment: _Path,
    *submissions: _Path | Iterable[_Path],
    feedback: Level = "hints",
    overrides: _Path | None = None,
    timeout: float = api.DEFAULT_TIMEOUT,
    memory: str = api.DEFAULT_MEMORY,
    budget: float = math.inf,
    jobs: int | None = None,
) -> Grades:
    """Mark files, or folders of them. `timeout` is for each answer, and `budget` for the whole run."""
    paths = [
        path
        for one in submissions
        for path in (one if isinstance(one, Iterable) and not isinstance(one, str) else [one])
    ]
    if not all(isinstance(path, str | os.PathLike) for path in (assignment, *paths)):
        raise InputError("The assignment and the submissions must be paths.")
    book = api.grade(
        assignment,
        *paths,
        feedback=feedback,
        overrides=overrides,
        timeout=timeout,
        memory=memory,
        budget=budget,
        jobs=jobs,
        supervisor=Supervisor(api.HOMEWORK, START_METHOD),
    )
    return result_of(Grades, book)
