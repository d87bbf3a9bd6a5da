"""The report for people: puts the sections in order and lays them out with rich."""

from collections.abc import Iterator, Sequence
from typing import TextIO

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kktcheck.base.errors import InputError
from kktcheck.render import condition_sections, problem_sections
from kktcheck.render.errors import error_text
from kktcheck.render.notation import Notation
from kktcheck.render.page import Cell, Grid, Marked, Section
from kktcheck.render.text import printable
from kktcheck.render.verdict_section import verdict
from kktcheck.report.model import Report

_CANDIDATE_SECTIONS = (
    problem_sections.point,
    problem_sections.constraints,
    condition_sections.qualifications,
    condition_sections.linearized_cone,
    condition_sections.kkt,
    condition_sections.second_order,
    condition_sections.convexity,
    condition_sections.ray_test,
    condition_sections.directions,
)
_STYLES = {"good": "green", "bad": "red", "open": "yellow", "quiet": "dim"}
_NARROWEST, _WIDEST = 40, 120


class TablePrinter:
    """Prints each file as soon as it is done."""

    def __init__(self, out: TextIO, err: TextIO, *, full: bool = False, width: int | None = None) -> None:
        self._out, self._err, self._full = out, err, full
        self._console = Console(file=out, markup=False, emoji=False, highlight=False)
        self._console.width = width or min(max(self._console.width, _NARROWEST), _WIDEST)
        self._started = False

    def reports(self, reports: Sequence[Report]) -> None:
        # Captured, so that a closed pipe is our error to handle and rich's padding can be trimmed.
        with self._console.capture() as capture:
            for section in _sections(reports, Notation(self._full)):
                self._print(section)
        self._out.write("".join(f"{line.rstrip()}\n" for line in capture.get().splitlines()))
        self._out.flush()

    def error(self, error: InputError) -> None:
        self._err.write(error_text(error, self._err.encoding))

    def finish(self) -> None:
        pass

    def _print(self, section: Section) -> None:
        if self._started:
            self._console.line()
        self._started = True
        self._console.print(self._text(section.title), style="bold")
        for part in section.content():
            body = self._table(part) if isinstance(part, Grid) else self._text(part)
            self._console.print(Padding(body, (0, 0, 0, 2)))

    def _table(self, grid: Grid) -> Table:
        rows = [[self._text(cell) for cell in row] for row in grid.rows]
        if grid.header:
            rows.insert(0, [self._text(Marked(title, "quiet")) for title in grid.header])
        table = Table.grid(padding=(0, 2, 0, 0))
        for row in rows:
            table.add_row(*row)
        return table

    def _text(self, cell: Cell) -> Text:
        """The one door from strings to rich: a Text is never read as markup."""
        pieces = [(cell.text, _STYLES[cell.tone]), (cell.rest, "")] if isinstance(cell, Marked) else [(cell, "")]
        encoding = self._console.encoding
        return Text.assemble(*((printable(text, encoding), style) for text, style in pieces), overflow="fold")


def _sections(reports: Sequence[Report], write: Notation) -> Iterator[Section]:
    first = reports[0]
    name = first.statement and first.statement.name
    yield Section(f"{write.formula(name)} ({first.file})" if name else first.file)
    if first.statement is not None:
        yield problem_sections.problem(first, first.statement, write)
    for number, report in enumerate(reports, 1):
        if len(reports) > 1:
            yield Section(f"== Candidate {number} of {len(reports)} ==")
        if report.statement is not None:
            sections = (make(report, report.statement, write) for make in _CANDIDATE_SECTIONS)
            yield from filter(Section.content, sections)
        yield verdict(report, write)
    if write.abridged:
        yield Section(Marked("This is a summary; --full prints everything.", "quiet"))
