"""How every command's table begins and ends."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.model import ConstraintState, Report, Statement
from kktcheck.report.notation import Notation
from kktcheck.report.tables.page import Cell, Grid, Marked, Section
from kktcheck.report.tables.problem_sections import problem

_RULINGS = {False: Marked("false", "bad"), None: Marked("undecided", "open"), True: Marked("true", "good")}


def opening(
    file: str,
    statement: Statement | None,
    states: Sequence[ConstraintState] | None,
    write: Notation,
    with_lagrangian: bool = True,
) -> Iterator[Section]:
    name = statement and statement.name
    yield Section(f"{write.formula(name)} ({file})" if name else file)
    if statement is not None:
        yield problem(statement, states, write, with_lagrangian)


def claims(report: Report | Enumeration | Duality, write: Notation, notes: Sequence[Cell] = ()) -> Iterator[Section]:
    ruled = report.ruled_claims.rulings
    if ruled:
        rows = [(name, _RULINGS[ruling.holds], write.prose(ruling.explanation)) for name, ruling in ruled.items()]
        counts = Counter(ruling.holds for ruling in ruled.values())
        found = [holds for holds in _RULINGS if counts[holds]]
        summary = ", ".join(f"{counts[holds]} {_RULINGS[holds].text}" for holds in found)
        yield Section(Marked(f"Claims: {summary}", _RULINGS[found[0]].tone), [Grid(rows), *notes])


def trust(report: Report | Enumeration | Duality) -> list[Cell]:
    """Return the line that names what rules alone do not prove, if there is any such thing."""
    names = list(report.rests_on_solver)
    if isinstance(report, Enumeration):
        points = (*report.points, *report.irregular_points)
        of_points = dict.fromkeys(name for point in points for name in point.rests_on_solver)
        if of_points:
            names.append(f"some points' {' and '.join(of_points)}")
    return [Marked(f"These may rest on the word of z3 or a search: {', '.join(names)}.", "quiet")] if names else []


def caveats(statement: Statement | None, stopped: str | None, still_proved: str) -> Iterator[Cell]:
    if stopped is not None:
        yield Marked(f"Stopped early: {stopped.rstrip('.')}.", "open")
        yield "Nothing was proved." if statement is None else f"{still_proved} is proved all the same."


def closing(write: Notation) -> Iterator[Section]:
    if write.approximated:
        yield Section(Marked("Long exact values are shown as decimals; --format json has them exactly.", "quiet"))
    if write.abridged:
        yield Section(Marked("This is a summary; --full prints everything.", "quiet"))
