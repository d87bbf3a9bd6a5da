"""The report for people: lays sections out in columns, and colours them with rich."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TextIO

from rich.console import Console
from rich.text import Text

from kktcheck.base.errors import InputError
from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.errors import error_text
from kktcheck.report.model import Report
from kktcheck.report.tables.dual_page import dual_page
from kktcheck.report.tables.enumeration_page import enumeration_page
from kktcheck.report.tables.page import Cell, Grid, Marked, Section, Stack
from kktcheck.report.tables.verify_page import verify_page
from kktcheck.report.tables.wrapping import share, unbroken_width, wrap
from kktcheck.report.text import columns, printable

_STYLES = {"good": "green", "bad": "red", "open": "yellow", "quiet": "dim"}
_NARROWEST, _WIDEST = 40, 120
_GAP = 2
"""So many spaces stand between columns, before a section's content, and before a continued line."""


class TablePrinter:
    """It prints each file as soon as it is done."""

    def __init__(
        self, out: TextIO, err: TextIO, *, full: bool = False, width: int | None = None, colour: bool = True
    ) -> None:
        self._out, self._err, self._full = out, err, full
        self._console = Console(
            file=out,
            force_jupyter=False,
            markup=False,
            emoji=False,
            highlight=False,
            soft_wrap=True,
            color_system="auto" if colour else None,
        )
        self._width = width or min(max(self._console.width, _NARROWEST), _WIDEST)
        self._started = False

    def reports(self, reports: Sequence[Report]) -> None:
        self.sections(verify_page(reports, self._full))

    def enumeration(self, found: Enumeration) -> None:
        self.sections(enumeration_page(found, self._full))

    def duality(self, found: Duality) -> None:
        self.sections(dual_page(found, self._full))

    def error(self, error: InputError) -> None:
        self._err.write(error_text(error, self._err.encoding))

    def finish(self) -> None:
        pass

    def sections(self, sections: Iterable[Section]) -> None:
        # Captured, so that a closed pipe is our error to handle.
        with self._console.capture() as capture:
            for section in sections:
                if self._started:
                    self._console.line()
                self._started = True
                for line in _wrapped(self._text(section.title), self._width):
                    self._console.print(line, style="bold")
                for part in section.content():
                    for line in self._lines(part if isinstance(part, Grid) else Grid([(part,)])):
                        line.rstrip()
                        self._console.print(line)
        self._out.write(capture.get())
        self._out.flush()

    def _lines(self, grid: Grid) -> Iterator[Text]:
        header = [[Marked(title, "quiet") for title in grid.header]] if grid.header else []
        rows = [
            [list(map(self._text, cell.lines if isinstance(cell, Stack) else [cell])) for cell in row]
            for row in [*header, *grid.rows]
        ]
        widths = self._widths(rows, grid.hanging)
        for row in rows:
            if len(row) > 1 and len(row[0]) == 1 and unbroken_width(row[0][0].plain) > widths[0]:
                # A long name gets a line of its own, so that it need not be cut.
                yield from (Text(" " * _GAP) + line for line in _wrapped(row[0].pop(), self._width - _GAP))
            cells = [
                [line for text in cell for line in _wrapped(text, width, _GAP * grid.hanging)]
                for cell, width in zip(row, widths, strict=False)
            ]
            for parts in zip_longest(*cells, fillvalue=Text()):
                line = Text(" " * _GAP)
                for part, width in zip(parts, widths, strict=False):
                    line.append(part).append(" " * (width + _GAP - columns(part.plain)))
                yield line

    def _widths(self, rows: Sequence[Sequence[list[Text]]], hanging: bool) -> list[int]:
        by_column = [[text.plain for cell in cells if cell for text in cell] for cells in zip_longest(*rows)]
        room = self._width - _GAP * len(by_column)
        wanted = [max(map(columns, texts), default=0) for texts in by_column]
        if sum(wanted) <= room:
            return wanted
        unbroken = (max((unbroken_width(text, _GAP * hanging) for text in texts), default=0) for texts in by_column)
        return share(room, wanted, [min(want, need, room // 2) for want, need in zip(wanted, unbroken, strict=True)])

    def _text(self, cell: Cell) -> Text:
        """The one door from strings to rich: a Text is never read as markup."""
        pieces = [(cell.text, _STYLES[cell.tone]), (cell.rest, "")] if isinstance(cell, Marked) else [(cell, "")]
        encoding = self._console.encoding
        return Text.assemble(*((printable(text, encoding), style) for text, style in pieces))


def _wrapped(text: Text, width: int, indent: int = 0) -> list[Text]:
    spans = wrap(text.plain, width, indent)
    if len(spans) == 1:
        return [text]
    lines = list(text.divide(offset for span in spans for offset in span))[1::2]
    return [lines[0], *(Text(" " * indent) + line for line in lines[1:])]
