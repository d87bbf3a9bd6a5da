"""What a command's results mean to a script."""

from collections.abc import Iterable
from enum import IntEnum

from kktcheck.report.enumeration import Enumeration
from kktcheck.report.model import Report


class ExitStatus(IntEnum):
    PROVED = 0
    REFUTED = 1
    BAD_INPUT = 2
    UNDECIDED = 3


_GRAVEST_FIRST = (ExitStatus.BAD_INPUT, ExitStatus.REFUTED, ExitStatus.UNDECIDED, ExitStatus.PROVED)


def exit_status(report: Report | Enumeration) -> ExitStatus:
    fact = report.complete if isinstance(report, Enumeration) else report.local_optimum
    # Where there are claims they decide the status, and they are not checked.
    has_claims = report.statement is not None and bool(report.statement.claims)
    if has_claims or fact.holds is None:
        return ExitStatus.UNDECIDED
    return ExitStatus.PROVED if fact.holds else ExitStatus.REFUTED


def gravest(statuses: Iterable[ExitStatus]) -> ExitStatus:
    return min(statuses, key=_GRAVEST_FIRST.index, default=ExitStatus.PROVED)
