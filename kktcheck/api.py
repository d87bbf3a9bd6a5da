"""One function for each command. They return reports and never print."""

import os
import stat

from kktcheck.base.errors import InputError, Place
from kktcheck.report.build import build_reports
from kktcheck.report.events import VerifyRequest
from kktcheck.report.model import Report
from kktcheck.runtime.supervisor import Supervisor
from kktcheck.runtime.worker import Task

VERIFY = Task("kktcheck.tasks.verify", "verify")
DEFAULT_TIMEOUT = 60.0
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
    path = os.fspath(file)
    check_options(order=order, timeout=timeout)
    _check_file(path)
    request = VerifyRequest(path, point, order, tolerance, min(timeout, _LONGEST_TIMEOUT))
    runner = supervisor or Supervisor(VERIFY)
    try:
        outcome = runner.run(request, request.seconds)
    except InputError as error:
        if error.place.file is None and error.place.source_line is None:
            raise InputError(error.message, Place(path, error.place.line, error.place.column)) from None
        raise
    finally:
        if supervisor is None:
            runner.close()
    return build_reports(path, outcome.items, outcome.stopped)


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
