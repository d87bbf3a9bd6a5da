"""Gives a reason to each null fact that has none, where one cause holds for a whole report."""

from dataclasses import replace
from typing import Any, TypeVar

from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.model import Finding, Report

R = TypeVar("R", Report, Enumeration, Duality)


def explained(report: R, reason: str) -> R:
    return replace(report, **missing_reasons(report, reason))


def missing_reasons(report: Report | Enumeration | Duality, reason: str) -> dict[str, Any]:
    """Return the fields that change."""
    blank = (name for name, one in vars(report).items() if isinstance(one, Finding) and one == Finding())
    fields: dict[str, Any] = dict.fromkeys(blank, Finding(None, reason))
    if isinstance(report, Report):
        if report.kind is None and not report.kind_reason:
            fields["kind_reason"] = reason
    elif isinstance(report, Enumeration):
        for name in ("points", "irregular_points"):
            fields[name] = tuple(explained(point, reason) for point in getattr(report, name))
        if report.optimum.status == "unknown" and not report.optimum.reason:
            fields["optimum"] = replace(report.optimum, reason=reason)
    else:
        for name, side in (("primal", report.primal), ("dual", report.dual)):
            if side.attained is None and not side.reason:
                fields[name] = replace(side, reason=reason)
    return fields
