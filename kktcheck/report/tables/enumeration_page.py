"""The sections of `enumerate`, in order: the cases, what they yield, and the answer."""

from collections.abc import Iterator, Sequence

from kktcheck.report.enumeration import Case, CaseSolution, Enumeration, Family
from kktcheck.report.model import Multiplier, Report, Statement
from kktcheck.report.notation import Notation
from kktcheck.report.tables import frame
from kktcheck.report.tables.page import Cell, Grid, Marked, Row, Section, Stack, Tone, labelled

_MAX_POINTS = 30
_MAX_CASES = 64
_MAX_LINES = 8
"""One row of the table shows at most so many coordinates, and so many multipliers."""
_TONES: dict[str, Tone] = {"YES": "good", "NO": "bad", "MAYBE": "open"}
KINDS = {
    "minimum": "local minimum",
    "maximum": "local maximum",
    "saddle": "saddle",
    "flat": "f is flat",
    "not_critical": "not critical",
}


def irregularity(found: Enumeration) -> str:
    """Say what the irregular points are."""
    status = "not KKT points" if found.has_every_kkt_point else "not shown to be KKT points"
    return (
        f"Feasible, but {status}. There MFCQ fails, a root or the domain ends, or a function has a kink, "
        "so an optimum need have no multipliers."
    )


def enumeration_page(found: Enumeration, full: bool) -> Iterator[Section]:
    write, statement = Notation(full, compact=True), found.statement
    yield from frame.opening(found.file, statement, None, write)
    if statement is not None:
        yield from _cases(found.cases or (), statement, write)
        for case in write.first(found.parameter_cases if found.is_by_cases else ()):
            yield Section(f"== If {write.formula(case.condition)} ==")
            yield from _cases(() if found.cases else case.report.cases or (), statement, write)
            yield from _lists(case.report, statement, write)
            yield from (_optimum(case.report, statement, write), _completeness(case.report, write))
        if found.is_by_cases:
            yield from (Section(f"{hidden} cases of the parameters") for hidden in write.more(found.parameter_cases))
            yield Section("== For all values ==")
        if not found.lacks_lists:
            yield from _lists(found, statement, write)
        yield _optimum(found, statement, write)
    yield _completeness(found, write)
    yield from frame.claims(found, write)
    yield from frame.closing(write)


def _lists(found: Enumeration, statement: Statement, write: Notation) -> Iterator[Section]:
    # A point may be the end of a family that was missed.
    title = (
        "KKT points"
        if not found.families
        else "Isolated KKT points"
        if found.has_every_kkt_point
        else "Single KKT points"
    )
    so_far, irregular = "" if found.has_every_kkt_point else " found", irregularity(found)
    if found.points:
        count = f"{len(found.points)}{so_far}"
        legend = f"YES: a strict local {statement.sense}. NO: not a local {statement.sense}."
        if any(report.verdict == "MAYBE" for report in found.points):
            legend += " MAYBE: not strict, or not decided."
        order = ", best first" if len(found.points) > 1 and not statement.parameters else ""
        yield Section(f"{title}: {count}{order}", [*_points(found.points, statement, write), Marked(legend, "quiet")])
    else:
        yield Section(f"{title}: none{so_far}")
    if found.families:
        yield Section(
            f"Families of KKT points: {len(found.families)}{so_far}", _families(found.families, statement, write)
        )
    so_far = "" if found.complete.holds else " found"
    if points := found.irregular_points:
        yield Section(f"Irregular points: {len(points)}{so_far}", [irregular, *_points(points, statement, write)])
    if families := found.irregular_families:
        yield Section(
            f"Families of irregular points: {len(families)}{so_far}",
            [irregular, *_families(families, statement, write)],
        )


def _points(reports: Sequence[Report], statement: Statement, write: Notation) -> list[Cell | Grid]:
    header = ["", "point", "f", "verdict"]
    if statement.constraints:
        header.insert(3, "active: multiplier" if any(report.multipliers for report in reports) else "active")
    rows: list[Row] = []
    for number, report in enumerate(write.first(reports, _MAX_POINTS), 1):
        point = Stack(write.coordinates(statement.unknowns, report.point or (), _MAX_LINES))
        objective = "" if report.objective is None else write.number(report.objective)
        active = [_active(report, statement, write)] if statement.constraints else []
        rows.append((str(number), point, objective, *active, _verdict(report)))
    return [Grid(rows, header, hanging=True), *write.more(reports, _MAX_POINTS)]


def _active(report: Report, statement: Statement, write: Notation) -> Stack:
    """List the active inequalities and the equalities. Every other multiplier is zero."""
    if report.active_set is None:
        return Stack([Marked("undecided", "open")])
    active, multipliers = set(report.active_set), report.multipliers or {}
    names = [given.name for given in statement.constraints if given.equality or given.name in active]
    lines: list[Cell] = [_multiplier(name, multipliers.get(name), write) for name in write.first(names, _MAX_LINES)]
    lines += write.more(names, _MAX_LINES)
    if multipliers and report.multipliers_unique.holds is False:
        lines.append(Marked("(not unique)", "quiet"))
    return Stack(lines or [Marked("none", "quiet")])


def _multiplier(name: str, value: Multiplier | None, write: Notation) -> str:
    return write.formula(name) + ("" if value is None else f": {write.multiplier(value)}")


def _verdict(report: Report) -> Stack:
    lines: list[Cell] = [Marked(report.verdict, _TONES[report.verdict])]
    if report.kind is not None and report.verdict != "YES":
        lines.append(f"({KINDS[report.kind]})")
    if report.verdict == "MAYBE":
        lines.append((report.maybe_reason or "undecided").replace("_", " "))
    if report.global_optimum.holds:
        lines.append(Marked("global", "good"))
    elif report.local_optimum.holds is not False:  # Otherwise it goes without saying.
        lines.append("maybe global" if report.global_optimum.holds is None else "not global")
    return Stack(lines)


def _families(families: Sequence[Family], statement: Statement, write: Notation) -> list[Cell | Grid]:
    rows: list[Row] = []
    for number, family in enumerate(write.first(families), 1):
        lines = [
            ("dimension", str(family.dimension)),
            *labelled("equations", _equations(family.equations, write) or ["none"]),
            *labelled("sample", write.point(statement.unknowns, family.sample)),
            ("", f"where f = {write.number(family.objective)}"),
        ]
        rows += [("" if index else str(number), *line) for index, line in enumerate(lines)]
    return [Grid(rows, hanging=True), *write.more(families)]


def _equations(equations: Sequence[str], write: Notation) -> list[str]:
    return [*map(write.formula, write.first(equations)), *write.more(equations)]


def _optimum(found: Enumeration, statement: Statement, write: Notation) -> Section:
    optimum = found.optimum
    value = "" if optimum.value is None else write.number(optimum.value)
    bound, side = ("supremum", "above") if statement.maximize else ("infimum", "below")
    meaning = {
        "attained": f"f = {value}" if value else "attained",
        "not_attained": f"none, the {bound} {value} is not attained".replace("  ", " "),
        "unbounded": f"none, f is unbounded {side}",
        "infeasible": "none, no point is feasible",
        "unknown": "undecided",
    }[optimum.status]
    rows = [
        row for point in write.first(optimum.points) for row in labelled("at", write.point(statement.unknowns, point))
    ]
    title = Marked(f"Global {statement.sense}: {meaning}", "open" if optimum.status == "unknown" else "good")
    return Section(title, [Grid(rows), *write.more(optimum.points), write.prose(optimum.reason)])


def _completeness(found: Enumeration, write: Notation) -> Section:
    if found.complete.holds:
        title = Marked("Complete: it is proved that no point is missing", "good")
    else:
        title = Marked("Not proved complete: points may be missing", "open")
    caveats = frame.caveats(found.statement, found.stopped, "What is listed above")
    return Section(title, [write.prose(found.complete.reason), *frame.trust(found), *caveats])


def _cases(cases: Sequence[Case], statement: Statement, write: Notation) -> Iterator[Section]:
    for number, case in enumerate(write.first(cases, _MAX_CASES), 1):
        rows = labelled("solve", _equations(case.equations, write))
        for solution in write.first(case.solutions):
            rows += _solution(solution, statement, write)
        parts: list[Cell | Grid] = [Grid(rows, hanging=True), *write.more(case.solutions), write.prose(case.note)]
        yield Section(f"Case {number}: {write.formula(case.title)}", parts)
    for hidden in write.more(cases, _MAX_CASES):
        yield Section(f"{hidden} cases")


def _solution(solution: CaseSolution, statement: Statement, write: Notation) -> list[Row]:
    named = list(solution.multipliers.items())
    multipliers = [f"multiplier of {_multiplier(name, value, write)}" for name, value in write.first(named)]
    outcome = Marked("kept", "good") if solution.kept else Marked("rejected", "bad")
    lines = [*write.point(statement.unknowns, solution.point), *multipliers, *write.more(named)]
    return [
        *labelled("solution", lines),
        ("", outcome._replace(rest=solution.outcome and f": {write.prose(solution.outcome)}")),
    ]
