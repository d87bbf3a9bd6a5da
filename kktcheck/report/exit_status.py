"""What a command's results mean to a script."""

from collections.abc import Iterable
from enum import IntEnum

from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.model import Report
from kktcheck.report.recheck import Recheck


class ExitStatus(IntEnum):
    PROVED = 0
    REFUTED = 1
    BAD_INPUT = 2
    UNDECIDED = 3


_GRAVEST_FIRST = (ExitStatus.BAD_INPUT, ExitStatus.REFUTED, ExitStatus.UNDECIDED, ExitStatus.PROVED)


def exit_status(report: Report | Enumeration | Duality | Recheck) -> ExitStatus:
    if isinstance(report, Recheck):
        return status_of([report.holds])
    facts = [ruling.holds for ruling in report.ruled_claims.rulings.values()]
    if isinstance(report, Duality):
        is_whole = None not in (report.primal.value, report.dual.value, report.strong_duality.holds)
        return status_of([*facts, is_whole or None])
    if isinstance(report, Enumeration):
        return status_of([*facts, report.complete.holds or None])
    status = status_of(facts or [report.local_optimum.holds])
    return ExitStatus.UNDECIDED if report.lacks_certificate else status


def status_of(facts: Iterable[bool | None]) -> ExitStatus:
    statuses = {True: ExitStatus.PROVED, False: ExitStatus.REFUTED, None: ExitStatus.UNDECIDED}
    return gravest(statuses[holds] for holds in facts)


def gravest(statuses: Iterable[ExitStatus]) -> ExitStatus:
    return min(statuses, key=_GRAVEST_FIRST.index, default=ExitStatus.PROVED)
