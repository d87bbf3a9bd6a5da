"""The numbers below the headings of a sheet."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

from kktcheck.base import limits
from kktcheck.base.errors import Fault
from kktcheck.readers.csv_data.headings import is_title
from kktcheck.readers.csv_data.sheet import Sheet
from kktcheck.readers.expressions.arrays import Array
from kktcheck.readers.expressions.numbers import LITERAL, Tally, literal
from kktcheck.readers.source import Span, shorten

_GROUPED = re.compile(r"[-+−–]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DECIMAL_COMMA = re.compile(r",(?=[0-9])")
_FRACTIONAL = re.compile(r"[-+−]?[0-9]+,[0-9]*")
_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_MINUS = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
_QUALIFIER = r"(?:\s*[(\[].*)?\s*[:=]?"
_TOTAL = re.compile(rf"(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|Σ|∑){_QUALIFIER}", re.IGNORECASE)
_SUM_WORD = re.compile(r"\b(?:(?:sub)?totals?|sum|all|overall|summe|gesamt)\b", re.IGNORECASE)
_AVERAGE = re.compile(rf"(?:mean|average|avg\.?|median|mittelwert|moyenne|std\.?|stdev){_QUALIFIER}", re.IGNORECASE)


class Body:
    """`rows` are those that hold anything, and `filled` the columns that do."""

    def __init__(self, sheet: Sheet, heading: int | None) -> None:
        self._sheet, self._heading = sheet, heading
        self._start = 0 if heading is None else heading + 1
        self.rows = [row for row in range(self._start, len(sheet.rows)) if sheet.rows[row]]
        self.width = len(sheet.rows[self.rows[0] if heading is None else heading]) if self.rows else 0
        self.filled = sorted({column for row in self.rows for column, cell in enumerate(sheet.rows[row]) if cell})

    def check_rows(self, is_heading_sure: bool) -> None:
        """Refuse a row that is too long, and a gap in a single column."""
        sheet = self._sheet
        for row in self.rows:
            if len(sheet.rows[row]) > self.width:
                raise sheet.error(
                    row,
                    self.width,
                    f"{sheet.quoted(row)} has {len(sheet.rows[row])} cells, but the first row has {self.width}. Give "
                    "every row the same cells. If its commas are decimal commas, add `delimiter: semicolon`.",
                )
        if len(self.filled) == 1:
            self._refuse_gaps(is_heading_sure)

    def check_summaries(self, columns: Sequence[int]) -> None:
        """Refuse a row that sums up the others. `columns` are those that are read."""
        sheet = self._sheet
        if len(self.filled) > 1 and (summary := self._labelled_summary() or self._last_total(columns)):
            raise sheet.error(
                *summary, f"{sheet.quoted(summary[0])} looks like a summary and not like data. Remove the row."
            )

    def _refuse_gaps(self, is_heading_sure: bool) -> None:
        sheet, rows, heading = self._sheet, self.rows, self._heading
        if heading is not None and (is_heading_sure or not is_title(sheet.rows[heading])):
            rows = [heading, *rows]
        gap = next((row + 1 for row in rows[:-1] if not sheet.rows[row + 1]), None)
        # Python's `csv` module on Windows leaves an empty line after every row.
        is_double_spaced = len(rows) > 2 and rows == list(range(rows[0], rows[-1] + 1, 2))
        if gap is not None and not is_double_spaced:
            raise sheet.error(gap, 0, "This empty line may be a missing value. Fill it in, or remove the line.")
        # A missing value at either end, as pandas writes it.
        first_line = sheet.lines[rows[0]]
        for quotation in re.finditer(r'(?m)^""$', sheet.source.text):
            span = Span(sheet.source, *quotation.span())
            if heading is None or span.line > first_line:
                raise span.error("This cell is empty. Fill it in, or remove the line.")

    def _labelled_summary(self) -> tuple[int, int] | None:
        """`average` may also be a category, so outside the first column it counts only once, and near the end."""
        rows = self._sheet.rows
        for column in self.filled:
            labels = {cell for row in self.rows if (cell := self._sheet.cell(row, column)) and cell[0] > "9"}
            for label in sorted(label for label in labels if _TOTAL.fullmatch(label) or _AVERAGE.fullmatch(label)):
                found = [row for row in self.rows if rows[row][column : column + 1] == (label,)]
                if column == self.filled[0] or _TOTAL.fullmatch(label) or self._ends_table(found, column):
                    return found[0], column
        return None

    def _ends_table(self, found: list[int], column: int) -> bool:
        later = (self._sheet.cell(row, column) for row in self.rows if row > found[0])
        return len(found) == 1 and all(_TOTAL.fullmatch(cell) or _AVERAGE.fullmatch(cell) for cell in later)

    def _last_total(self, columns: Sequence[int]) -> tuple[int, int] | None:
        """Find a last row that holds a column's sum, and lacks the others' label or has one like `Total cost`."""
        sheet, (*others, last) = self._sheet, self.rows
        lacking = [column for column in self.filled if not sheet.cell(last, column)]
        is_unlabelled = any(all(sheet.cell(row, column) for row in others) for column in lacking)
        if len(others) < 2 or not (is_unlabelled or any(map(_SUM_WORD.search, sheet.rows[last]))):
            return None
        # Row numbers end in their own sum when there are three.
        for column in self.filled if len(others) > 2 else columns:
            with suppress(ValueError, OverflowError):
                *terms, total = (float(sheet.cell(row, column).replace(",", ".")) for row in self.rows)
                if total and math.isclose(math.fsum(terms), total):
                    return last, column
        return None

    def check_first_column(self) -> None:
        """Refuse the row numbers that pandas and R write."""
        sheet, heading = self._sheet, self._heading
        is_unnamed = heading is not None and sheet.cell(heading, 0) in ("", "Unnamed: 0")
        if heading is not None and is_unnamed and all(sheet.cell(row, 0) for row in self.rows):
            advice = "Remove it, give it a heading, or choose the others with `columns`."
            raise sheet.error(heading, 0, f"The first column has no heading, so it may be row numbers. {advice}")

    def check_commas(self) -> None:
        """Refuse a comma that may stand inside a number: no one writes a second column as `05` or `000`."""
        sheet = self._sheet
        if sheet.delimiter != "," or self._heading is not None or self.width < 2:
            return
        lines = (",".join(sheet.rows[row]) for row in self.rows)
        if all(_FRACTIONAL.fullmatch(line) or _THOUSANDS.fullmatch(line) or line.isdigit() for line in lines):
            for row in (row for row in self.rows if any(re.match("0[0-9]", cell) for cell in sheet.rows[row][1:])):
                raise sheet.error(
                    row,
                    0,
                    f"{sheet.quoted(row)} can be read two ways, as one number or as several. Add `delimiter: comma` "
                    "for several, add `delimiter: semicolon` for a decimal comma, or remove thousands separators.",
                )

    def numbers(self, columns: Sequence[int]) -> Array:
        """Return these columns. A single row or column is a vector."""
        sheet, height = self._sheet, len(self.rows)
        if height * len(columns) > limits.ENTRIES:
            raise sheet.error(self.rows[0], 0, f"The table has more than the limit of {limits.ENTRIES:,} entries.")
        cells = [sheet.cell(row, column) for row in self.rows for column in columns]
        # A comma is the decimal mark only where some cell cannot be read as thousands, as `1,234` can.
        commas = any("," in cell and not _GROUPED.fullmatch(cell) for cell in cells)
        points = not self._may_group_with_points(cells) or any(
            "." in cell and not _GROUPED.fullmatch(cell) for cell in cells
        )
        texts, values, tally = [], [], Tally()
        for place, cell in enumerate(cells):
            try:
                texts.append(_literal_text(cell, commas, points))
                values.append(tally.counted(literal(texts[-1])))
            except Fault as fault:
                row, column = self.rows[place // len(columns)], columns[place % len(columns)]
                subject = f"`{shorten(cell)}`" if cell else f"The empty cell in column {column + 1}"
                advice = ""
                if self._heading is None and row == self.rows[0] and cell and not LITERAL.fullmatch(cell):
                    advice = f" If this line holds headings, add `header: {sheet.lines[row]}`."
                raise sheet.error(row, column, f"{subject} {fault}{advice}") from None
        return Array((len(cells),) if 1 in (height, len(columns)) else (height, len(columns)), values, texts)

    def _may_group_with_points(self, cells: list[str]) -> bool:
        """Whether `1.000` may be a thousand, by the delimiter or by a decimal comma in a column that is not read."""
        if self._sheet.delimiter == ";":
            return True
        others = (cell for row in self.rows for cell in self._sheet.rows[row] if "," in cell)
        return any(map(_GROUPED.fullmatch, cells)) and any(
            _FRACTIONAL.fullmatch(cell) and not _GROUPED.fullmatch(cell) for cell in others
        )


def _literal_text(cell: str, commas: bool, points: bool) -> str:
    """`commas` and `points` say which marks the table shows to be decimal marks."""
    if _GROUPED.fullmatch(cell) and not (commas if "," in cell else points and not commas):
        whole, decimal = re.sub("[.,]", "", cell), cell.replace(",", ".")
        raise Fault(f"can be read two ways. Write `{whole}` or `{decimal}0`.")
    text = _DECIMAL_COMMA.sub(".", cell) if commas else cell
    text = text if text.isascii() else text.translate(_MINUS)
    if not LITERAL.fullmatch(text):
        raise Fault("is not a number. Write one like `-1234.5`, or choose the numbers with `column` or `columns`.")
    return text
