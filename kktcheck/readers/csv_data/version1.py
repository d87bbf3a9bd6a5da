"""CSV files in certificates of version 1 are read as they were then, so that each proof keeps its problem.

Nothing here may follow a change to today's reader. Such a file was accepted once, so no reading is doubted.
"""

import csv
import io
import re
from collections.abc import Iterator

from kktcheck.base import limits
from kktcheck.base.errors import Fault
from kktcheck.readers.csv_data.tables import Folder
from kktcheck.readers.expressions.arrays import Array
from kktcheck.readers.expressions.numbers import LITERAL, literals
from kktcheck.readers.yaml_text import document
from kktcheck.readers.yaml_text.document import Mapping

_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DATA = re.compile(r"[-+−.,$€£(\s]*[0-9].*|#.*[!?]|#?n/?a|[-+]?(?:nan|inf)|null|none|[-?]", re.IGNORECASE | re.DOTALL)
_COMMENT = re.compile(r"\s*(?:#\s|```)")


class Version1Folder(Folder):
    def table(self, node: Mapping) -> Array:
        settings = {key.words.lower(): document.scalar(value, "one name") for key, value in node.pairs}
        if "csv" not in settings or settings.keys() - {"csv", "column"}:
            raise node.error(f"In a certificate of version 1, {node} must have the key `csv`, and at most `column`.")
        rows = _rows(self.open(settings["csv"]).text)
        try:
            if "column" in settings:
                return _column(list(rows), " ".join(settings["column"].text.split()))
            return _all_columns(list(rows))
        except (Fault, csv.Error):
            raise node.error(f"{settings['csv']} is no table that a certificate of version 1 can hold.") from None


def _rows(text: str) -> Iterator[list[str]]:
    """Yield the rows that hold anything. The last line shows the delimiter."""
    lines = io.StringIO(text).readlines()
    last = next((line for line in reversed(lines) if line.strip() and not _COMMENT.match(line)), "")
    delimiter = next((mark for mark in "\t;,|" if mark in re.sub(r'"[^"]*"', "", last)), ",")
    for record in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
        cells = [cell.strip() for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not _COMMENT.match(cells[0]):
            yield cells


def _column(rows: list[list[str]], name: str) -> Array:
    for place, row in enumerate(rows):
        found = [column for column, cell in enumerate(row) if cell == name]
        found = found or [column for column, cell in enumerate(row) if " ".join(cell.lower().split()) == name.lower()]
        if found:
            return _numbers(rows[place + 1 :], found[:1])
    raise Fault


def _all_columns(rows: list[list[str]]) -> Array:
    start = next((place for place, row in enumerate(rows) if any(map(_DATA.fullmatch, row))), len(rows))
    body = rows[start:]
    return _numbers(body, sorted({column for row in body for column, cell in enumerate(row) if cell}))


def _numbers(body: list[list[str]], columns: list[int]) -> Array:
    if not 0 < len(body) * len(columns) <= limits.ENTRIES:
        raise Fault
    cells = [row[column] if column < len(row) else "" for row in body for column in columns]
    has_decimal_commas = any("," in cell and not _GROUPED.fullmatch(cell) for cell in cells)
    texts = [(cell.replace(",", ".") if has_decimal_commas else cell).replace("−", "-") for cell in cells]
    if not all(map(LITERAL.fullmatch, texts)):
        raise Fault
    return Array((len(cells),) if 1 in (len(body), len(columns)) else (len(body), len(columns)), literals(texts), texts)
