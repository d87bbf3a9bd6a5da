"""Makes reports from the updates that arrived."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration, Progress
from kktcheck.report.events import Changes, Update
from kktcheck.report.model import Report
from kktcheck.report.picture import Picture
from kktcheck.report.recheck import Recheck


def build_reports(file: str, updates: Iterable[Update], stopped: str | None) -> list[Report]:
    """One report for each candidate, and at least one. Later updates overwrite earlier ones.

    They overwrite `stopped` too, which is how a candidate says that it finished.
    """
    fields: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for update in updates:
        fields[update.candidate].update(update.fields)
    count = max(fields, default=0) + 1
    return [Report(**{"file": file, "stopped": stopped, **fields[candidate]}) for candidate in range(count)]


def latest(file: str, updates: Iterable[Changes | Progress], stopped: str | None) -> dict[str, Any]:
    fields: dict[str, Any] = {"file": file, "stopped": stopped}
    for update in updates:
        if isinstance(update, Changes):
            fields.update(update.fields)
    return fields


def build_enumeration(file: str, updates: Iterable[Changes | Progress], stopped: str | None) -> Enumeration:
    return Enumeration(**latest(file, updates, stopped))


def build_picture(file: str, updates: Iterable[Changes], stopped: str | None) -> Picture:
    return Picture(**latest(file, updates, stopped))


def build_duality(file: str, updates: Iterable[Changes], stopped: str | None) -> Duality:
    return Duality(**latest(file, updates, stopped))


def build_recheck(file: str, updates: Iterable[Changes], stopped: str | None) -> Recheck:
    return Recheck(**latest(file, updates, stopped))
