"""The last section: the verdict, and what follows from it."""

from kktcheck.report.model import Report, Statement
from kktcheck.report.notation import Notation
from kktcheck.report.tables.frame import caveats, trust
from kktcheck.report.tables.page import Cell, Grid, Marked, Row, Section, answer, labelled

_KINDS = {
    "minimum": "a local minimum of f",
    "maximum": "a local maximum of f",
    "saddle": "a saddle: neither a local minimum nor a local maximum",
    "not_critical": "not critical: neither a KKT point of f or of -f, nor a local minimum or maximum",
    "flat": "flat: f is the same at all feasible points nearby",
}


def verdict(report: Report, write: Notation) -> Section:
    statement = report.statement
    optimum = "optimum" if statement is None else statement.sense
    parts: list[Cell | Grid] = [write.prose(report.verdict_reason)]
    if statement is not None:
        rows: list[Row] = []
        for label, fact in ((f"local {optimum}", report.local_optimum), (f"global {optimum}", report.global_optimum)):
            is_silent = fact.reason in report.verdict_reason or (fact.holds is None and not fact.was_sought)
            reason = "" if is_silent else f": {write.prose(fact.reason)}"
            rows.append((label, answer(fact.holds)._replace(rest=reason)))
        parts.append(Grid(rows + _evidence(report, statement, write)))
    parts += trust(report)
    parts += caveats(statement, report.stopped, "Every yes and no above")
    return Section(headline(report, optimum), parts)


def headline(report: Report, optimum: str) -> Marked:
    verdict = _verdict_in_words(report, optimum)
    return verdict._replace(text=f"{verdict.text}, at {report.substitute}") if report.substitute else verdict


def _verdict_in_words(report: Report, optimum: str) -> Marked:
    if report.verdict == "YES":
        return Marked(f"Verdict: YES, a strict local {optimum}", "good")
    if report.verdict == "NO":
        return Marked(f"Verdict: NO, not a local {optimum}", "bad")
    if report.depends_on_parameters:
        meaning = "it depends on the parameters"
    elif len({(case.report.verdict, case.report.maybe_reason) for case in report.parameter_cases}) > 1:
        meaning = "no one verdict is proved for all values of the parameters"
    elif report.maybe_reason == "not_strict":
        meaning = f"a local {optimum}, but not a strict one"
    elif report.maybe_reason == "order_too_low":
        limit = report.statement and report.statement.order_limit
        meaning = f"derivatives up to {f'order {limit}' if limit else 'this order'} cannot decide"
    elif report.point is None and report.rounding_note:
        meaning = "it is open which point the digits stand for"
    else:
        meaning = "the tests are inconclusive" if report.stopped is None else "undecided when work stopped"
    return Marked(f"Verdict: MAYBE, {meaning}", "open")


def _case(report: Report, write: Notation) -> list[str]:
    multipliers = [f"{write.formula(name)}: {write.multiplier(m)}" for name, m in (report.multipliers or {}).items()]
    lines = [f"{report.verdict}. {write.prose(report.verdict_reason)}"]
    if multipliers:
        lines.append(f"Multipliers: {write.listing(multipliers)}")
    return lines


def _evidence(report: Report, statement: Statement, write: Notation) -> list[Row]:
    rows: list[Row] = []
    for case in write.first(report.parameter_cases):
        rows += labelled(f"if {write.formula(case.condition)}", _case(case.report, write))
    if report.order is not None:
        rows.append(("decided by", f"derivatives up to order {report.order}" if report.order else "values alone"))
    if report.kind is not None:
        rows.append(("kind", _KINDS[report.kind]))
    elif report.kind_reason and report.local_optimum.holds is not None and report.feasible.holds:
        rows.append(("kind", f"undecided: {report.kind_reason}"))
    if report.descent_direction is not None:
        label = "ascent direction" if statement.maximize else "descent direction"
        rows.append((label, write.direction(statement.unknowns, report.descent_direction)))
    if (better := report.better_point) is not None:
        rows += labelled("better point", write.moved(statement.unknowns, better.point, report.point))
        rows.append(("", f"where f = {write.number(better.objective)}"))
    if (nearest := report.nearest_kkt_point) is not None:
        rows += labelled("nearest KKT point", write.moved(statement.unknowns, nearest.point, report.point))
        rows.append(("", f"at distance {write.number(nearest.distance)}"))
        if nearest.tolerance is not None:
            rows.append(("", f"--tolerance {nearest.tolerance} would accept the candidate for it"))
    return rows
