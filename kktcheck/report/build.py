"""Makes reports from the updates that arrived."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from kktcheck.report.events import Update
from kktcheck.report.model import Report


def build_reports(file: str, updates: Iterable[Update], stopped: str | None) -> list[Report]:
    """One report for each candidate, and at least one. Later updates overwrite earlier ones."""
    fields: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for update in updates:
        fields[update.candidate].update(update.fields)
    count = max(fields, default=0) + 1
    return [Report(**{"file": file, "stopped": stopped, **fields[candidate]}) for candidate in range(count)]
