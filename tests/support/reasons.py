"""Finds the null facts of a JSON report that lack a reason."""

from tests.support.verifying import lookup

_GROUPS = ("", "qualifications.", "kkt_conditions.", "second_order.")
_REASONS = {
    "complete": "complete_reason",
    "optimum.value": "optimum.reason",
    "primal_attained": "primal_reason",
    "dual_attained": "dual_reason",
    "strong_duality": "strong_duality_reason",
}


def _fact(report, name):
    return next(part[name] for group in _GROUPS if name in (part := report[group[:-1]] if group else report))


def unexplained(report):
    """Return their names, for a report of any command and for the reports within it."""
    found = [name for name, reason in report.get("reasons", {}).items() if _fact(report, name) is None and not reason]
    for name, reason in _REASONS.items():
        if name.partition(".")[0] in report and lookup(report, name) is None and not lookup(report, reason):
            found.append(name)
    claims = report["claims"] or {}
    found += [f"claims.{name}" for name in claims if claims[name] is None and not report["claim_reasons"][name]]
    for direction in report.get("directions") or ():
        if not direction["reason"]:
            found += [name for name, holds in direction.items() if holds is None and name != "reason"]
    for key in ("points", "irregular_points", "parameter_cases"):
        found += [f"{key}.{name}" for part in report.get(key) or () for name in unexplained(part)]
    return found
