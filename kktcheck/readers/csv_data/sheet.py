"""A CSV file as rows of cells, and the delimiters that may split it."""

import csv
import io
import re
from array import array
from itertools import islice

from kktcheck.base import limits
from kktcheck.base.errors import InputError, Place
from kktcheck.readers.source import Source, Span, shorten

DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
# Also the fence of a Markdown block that was copied whole, and the line that tells Excel the delimiter.
_COMMENT = re.compile(r"\s*(?:#\s|```|sep=.?$)")
_STATED = re.compile(r"sep=(.)$", re.MULTILINE)
_QUOTED = re.compile(r'"[^"\n]*"')
_SAMPLE = 1_000
"""The lines that show which delimiters are worth trying."""

Row = tuple[str, ...]


class Sheet:
    """`rows` leaves out comments and each row's last empty cells. `lines` has the line on which each row begins."""

    def __init__(self, source: Source, delimiter: str) -> None:
        self.source, self.delimiter = source, delimiter
        self.rows: list[Row] = []
        self.lines = array("I")
        lines = io.StringIO(source.text)
        reader = csv.reader(
            map(str.strip, lines) if delimiter == " " else lines,
            delimiter=delimiter,
            skipinitialspace=True,
            strict=True,
        )
        line = 1
        try:
            for record in reader:
                self._add(record, line)
                line = reader.line_num + 1
        except csv.Error as error:
            span = self._span(line)
            raise span.error(f"{span} is not CSV ({error}). Check its quotation marks.") from None

    def _add(self, record: list[str], line: int) -> None:
        if len(record) > limits.ENTRIES:
            message = f"This row has more than the limit of {limits.ENTRIES:,} cells."
            raise InputError(message, Place(self.source.name, line))
        cells = list(map(str.strip, record))
        while cells and not cells[-1]:
            cells.pop()
        if not cells or not _COMMENT.match(cells[0]):
            self.rows.append(tuple(cells))
            self.lines.append(line)
        if line > limits.CSV_LINES:
            message = f"The file has more than the limit of {limits.CSV_LINES:,} lines."
            raise InputError(message, Place(self.source.name))

    def _span(self, line: int) -> Span:
        text = self.source.text
        start = sum(map(len, islice(io.StringIO(text), line - 1)))
        return Span(self.source, start, (text + "\n").find("\n", start))

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""

    def has_comment_above(self, row: int) -> bool:
        """Whether a `# ` comment stands just above the row. NumPy writes headings so."""
        return self.lines[row] > 1 and self._span(self.lines[row] - 1).typed.lstrip().startswith("#")

    def quoted(self, row: int) -> str:
        return f"`{shorten(self._span(self.lines[row]).typed)}`"

    def error(self, row: int, column: int, message: str) -> InputError:
        span = self._span(self.lines[row])
        typed, position = span.typed, 0
        for cell in self.rows[row][:column]:
            position = max(typed.find(cell, position), position) + len(cell) + 1
        position = min(max(typed.find(self.cell(row, column), position), position), len(typed))
        return Span(self.source, span.start + position, span.end).error(message)


def possible_delimiters(source: Source) -> list[str]:
    """Return the marks of the last row of numbers that has any, the most widespread first. Titles stand above it.

    A mark that only ends some lines is a stray one. A first line like `sep=;` settles the matter.
    """
    if (stated := _STATED.match(source.text)) and stated[1] in DELIMITERS.values():
        return [stated[1]]
    content = (line for line in io.StringIO(source.text) if line.strip() and not _COMMENT.match(line))
    lines = [_QUOTED.sub("0", line).rstrip("\n") for line in islice(content, _SAMPLE)]
    spread = {mark: sum(mark in line for line in lines) for mark in DELIMITERS.values()}
    marks = [m for m, count in spread.items() if count == len(lines) or any(m in x.strip(m + " \t") for x in lines)]
    for line in reversed(lines):
        if (found := [mark for mark in marks if mark in line]) and re.search("[0-9]", line):
            return sorted(found, key=lambda mark: -spread[mark])
    return [","]


def delimiter_key(mark: str) -> str:
    """Return the key that chooses this delimiter, as a message quotes it."""
    return f"`delimiter: {next(name for name, one in DELIMITERS.items() if one == mark)}`"
