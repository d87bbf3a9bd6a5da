"""Numbers from a CSV file in the problem's folder."""

import csv
import io
import os
import re
from pathlib import Path
from typing import NamedTuple

from kktcheck.base import limits
from kktcheck.syntax import document
from kktcheck.syntax.arrays import Array
from kktcheck.syntax.document import Mapping, Scalar
from kktcheck.syntax.numbers import LITERAL, literal
from kktcheck.syntax.source import Fault, Source, Span, listing, read_source, shorten, suggestion

_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
# A cell that is meant as data, even if it is a mistyped or a missing number, is never taken for a heading.
_DATA = re.compile(r"[-+−.,$€£(\s]*[0-9].*|#.*[!?]|#?n/?a|[-+]?(?:nan|inf)|null|none|[-?]", re.IGNORECASE | re.DOTALL)
_COMMENT = re.compile(r"\s*(?:#\s|```)")  # Also the fence of a Markdown block that was copied whole.
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?|sum:?|mean:?|average:?", re.IGNORECASE)


class _Row(NamedTuple):
    cells: list[str]
    line: Span

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def error(self, column: int, message: str) -> Exception:
        typed, position = self.line.typed, 0
        for cell in self.cells[:column]:
            position = max(typed.find(cell, position), position) + len(cell) + 1
        position = min(max(typed.find(self.cell(column), position), position), len(typed.rstrip("\n")))
        return Span(self.line.source, self.line.start + position, self.line.end).error(message)


class Folder:
    """Where a problem's CSV files are: at a path, or in a map from their names. `texts` keeps those that were read."""

    def __init__(self, place: Path | dict[str, str]) -> None:
        self._place, self.texts = place, dict[str, str]()

    def open(self, name: Scalar) -> Source:
        typed = name.text.strip().replace("\\", "/")
        if isinstance(self._place, dict):
            if typed not in self._place:
                raise name.error(f"The file {name} is not among those stored with the problem.")
            return Source(self.texts.setdefault(typed, self._place[typed]), typed)
        shown = self._place / typed
        path = Path(os.path.realpath(shown)) if name.text.isprintable() else None
        if path is None or not path.is_relative_to(os.path.realpath(self._place)):
            raise name.error(
                f"{name} is not inside the problem's folder. Copy the file there, or to a folder below it."
            )
        if not os.path.isfile(path):
            raise name.error(f"There is no file {name} in the problem's folder. Check its name.")
        source = read_source(path, str(shown))
        self.texts[typed] = source.raw
        return source


def read_table(node: Mapping, folder: Folder) -> Array:
    """The value of `{csv: FILE}` or `{csv: FILE, column: NAME}`. A single row or column is a vector."""
    settings = {}
    for key, value in node.pairs:
        if key.words.lower() not in ("csv", "column") or key.words.lower() in settings:
            raise key.error(f"{key} does not belong here. Write `{{csv: data.csv}}` or `{{csv: data.csv, column: y}}`.")
        settings[key.words.lower()] = document.scalar(value, "one name")
    if "csv" not in settings:
        raise node.error(f"{node} names no file. Write `{{csv: data.csv}}`.")
    source = folder.open(settings["csv"])
    delimiter, rows = _rows(source)
    header, body = _header(rows, settings.get("column"))
    if not body:
        raise settings["csv"].error(f"{settings['csv']} holds no rows of numbers. Check the file.")
    width = len((header or body[0]).cells)
    for row in body:
        if len(row.cells) > width:
            raise row.error(
                width,
                f"{row.line} has {len(row.cells)} cells, but the first row has {width}. "
                "Give every row the same cells, and write numbers without commas.",
            )
        if any(map(_TOTAL.fullmatch, row.cells[:1])):
            raise row.error(0, f"{row.line} looks like a summary and not like data. Remove the row.")
    if header and "column" in settings:
        return _numbers(body, _matches(header, settings["column"]), delimiter)
    if header and not header.cells[0] and all(row.cells[0] for row in body):
        raise header.error(0, "The first column has no heading, so it may be row numbers. Remove it, or give it one.")
    table = [header, *body] if header else body
    return _numbers(body, [column for column in range(width) if any(row.cell(column) for row in table)], delimiter)


def _rows(source: Source) -> tuple[str, list[_Row]]:
    """The delimiter, and the rows that hold anything. The last line shows the delimiter: titles stand above."""
    lines = io.StringIO(source.text).readlines()
    content = [line for line in lines if line.strip() and not _COMMENT.match(line)]
    last = re.sub(r'"[^"]*"', "", content[-1]) if content else ""
    delimiter = next((mark for mark in "\t;,|" if mark in last), ",")
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, first = [], 0
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not _COMMENT.match(cells[0]):
                rows.append(_Row(cells, Span(source, starts[first], starts[reader.line_num])))
            first = reader.line_num
    except csv.Error as error:
        line_span = Span(source, starts[first], starts[first + 1])
        raise line_span.error(f"{line_span} is not CSV ({error}). Check its quotation marks.") from None
    return delimiter, rows


def _matches(row: _Row, name: Scalar) -> list[int]:
    exact = [column for column, cell in enumerate(row.cells) if cell == name.words]
    return exact or [
        column for column, cell in enumerate(row.cells) if " ".join(cell.lower().split()) == name.words.lower()
    ]


def _header(rows: list[_Row], column: Scalar | None) -> tuple[_Row | None, list[_Row]]:
    """The row of headings, if there is one, and the rows below it."""
    start = next((place for place, row in enumerate(rows) if any(map(_DATA.fullmatch, row.cells))), len(rows))
    if column is None:
        return (rows[start - 1] if start else None), rows[start:]
    for place, row in enumerate(rows):
        found = _matches(row, column)
        if len(found) > 1:
            raise row.error(found[1], f"Two columns have the heading {column}. Rename one.")
        if found:
            return row, rows[place + 1 :]
    headings = rows[start - 1].cells if start else []
    advice = f"Its headings are {listing(map(shorten, headings))}." if headings else "Add a row of headings to it."
    raise column.error(f"The CSV file has no column {column}. {suggestion(column.words, headings, advice)}")


def _numbers(body: list[_Row], columns: list[int], delimiter: str) -> Array:
    if len(body) * len(columns) > limits.ENTRIES:
        raise body[0].error(0, f"The table has more than the limit of {limits.ENTRIES:,} entries.")
    cells = [row.cell(column) for row in body for column in columns]
    distinct = dict.fromkeys(cells)
    # A comma is the decimal mark only where some cell cannot be read as thousands, as `1,234` can.
    commas = any("," in cell and not _GROUPED.fullmatch(cell) for cell in distinct)
    points = delimiter != ";" or any("." in cell and not _GROUPED.fullmatch(cell) for cell in distinct)
    texts, values = {}, {}
    for cell in distinct:
        text = texts[cell] = (cell.replace(",", ".") if commas else cell).replace("−", "-")
        try:
            if _GROUPED.fullmatch(cell) and not (commas if "," in cell else points and not commas):
                whole, decimal = re.sub("[.,]", "", cell), cell.replace(",", ".")
                raise Fault(f"can be read two ways. Write `{whole}` or `{decimal}0`.")
            if not LITERAL.fullmatch(text):
                raise Fault("is not a number. Write one like `-1234.5`, or choose a column with `column: NAME`.")
            values[cell] = literal(text)
        except Fault as fault:
            row, column = divmod(cells.index(cell), len(columns))
            subject = f"`{shorten(cell)}`" if cell else f"The empty cell in column {columns[column] + 1}"
            raise body[row].error(columns[column], f"{subject} {fault}") from None
    shape = (len(cells),) if 1 in (len(body), len(columns)) else (len(body), len(columns))
    return Array(shape, [values[cell] for cell in cells], [texts[cell] for cell in cells])
