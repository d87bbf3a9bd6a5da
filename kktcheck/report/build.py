"""Makes reports from the updates that arrived."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration, Progress
from kktcheck.report.events import Changes, Update
from kktcheck.report.model import Report
from kktcheck.report.picture import Picture
from kktcheck.report.recheck import Recheck
from kktcheck.report.rulings import Ruling
from kktcheck.report.unexplained import R, explained


def build_reports(file: str, updates: Iterable[Update], stopped: str | None) -> list[Report]:
    """Return one report for each candidate, and at least one. Later updates overwrite earlier ones.

    They overwrite `stopped` too, which is how a candidate says that it finished.
    """
    fields: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for update in updates:
        fields[update.candidate].update(update.fields)
    count = max(fields, default=0) + 1
    return [_finished(Report(**{"file": file, "stopped": stopped, **fields[k]})) for k in range(count)]


def _finished(report: R) -> R:
    """Where work ended early, that is the reason for every null that has no other."""
    if report.stopped is None:
        return report
    reason = f"Work stopped before it was settled: {report.stopped.rstrip('.')}."
    unreached = {name: Ruling(None, explanation=reason) for name in report.ruled_claims.rulings}
    return replace(explained(report, reason), claims=unreached | report.claims)


def latest(file: str, updates: Iterable[Changes | Progress], stopped: str | None) -> dict[str, Any]:
    fields: dict[str, Any] = {"file": file, "stopped": stopped}
    for update in updates:
        if isinstance(update, Changes):
            fields.update(update.fields)
    return fields


def build_enumeration(file: str, updates: Iterable[Changes | Progress], stopped: str | None) -> Enumeration:
    return _finished(Enumeration(**latest(file, updates, stopped)))


def build_picture(file: str, updates: Iterable[Changes], stopped: str | None) -> Picture:
    return Picture(**latest(file, updates, stopped))


def build_duality(file: str, updates: Iterable[Changes], stopped: str | None) -> Duality:
    return _finished(Duality(**latest(file, updates, stopped)))


def build_recheck(file: str, updates: Iterable[Changes], stopped: str | None) -> Recheck:
    return Recheck(**latest(file, updates, stopped))
