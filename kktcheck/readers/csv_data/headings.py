"""Which row of a sheet holds the headings, and which columns a name picks."""

import re
from itertools import pairwise

from kktcheck.readers.csv_data.sheet import Row, Sheet
from kktcheck.readers.source import listing, plain, shorten, suggestion
from kktcheck.readers.yaml_text.document import Scalar

# A cell that is meant as data, even if it is a mistyped or a missing number, is never taken for a heading.
_DATA = re.compile(
    r"[^\w#]*\d.*|(?-i:[lIO])[.,]\d+|#.*[!?]|#?n/?a|\W?(?:nan|inf)|null|none|[-?]", re.IGNORECASE | re.DOTALL
)
# Nor is a constant that is spelt as a formula, or as NumPy prints it.
_FORMULA = re.compile(
    r"=.+|[-+−]?(?:[¼-¾⅐-⅞]|(?:pi|π) ?[*/] ?\d.*|(?:np\.|numpy\.)?(?:sqrt|exp|log|ln|(?:float|int)\d*)\([-+\d.e/]+\).*)"
)
# These may head one column among several. Alone in a row, they are data.
_LONE_DATA = re.compile(
    r"n[/.]?[ad]\.?|<na>|missing(?: value| data)?|unknown|no (?:data|value)|not (?:available|applicable|measured)"
    r"|\W?(?:infinity|∞)|[-–—?.]{1,3}|(?-i:TRUE|FALSE|True|False)",
    re.IGNORECASE,
)
_UNIT = re.compile(r"\(.*\)|\[.*\]")
_YEARS = range(1900, 2101)


def stated_heading(sheet: Sheet, header: bool | int, place: Scalar) -> int | None:
    """Return the row that the key `header` names. `true` passes over titles, which are narrower than the table."""
    if header is False:
        return None
    if header is True:
        filled = [row for row, cells in enumerate(sheet.rows) if cells]
        is_wide = bool(filled) and len(sheet.rows[filled[-1]]) > 1
        first = next((row for row in filled if len(sheet.rows[row]) > 1 or not is_wide), None)
        if first is not None and _is_data(sheet.rows[first]) and (first > filled[0] or sheet.has_comment_above(first)):
            raise sheet.error(
                first,
                0,
                f"{sheet.quoted(first)} can be read two ways, as headings or as data under the line above. "
                f"Write `header: {sheet.lines[first]}` if it holds headings, or leave `header` out.",
            )
        return first
    if header not in sheet.lines or not sheet.rows[row := sheet.lines.index(header)]:
        raise place.error(f"Line {header} of the CSV file holds no headings. Lines count from 1.")
    return row


def first_data(sheet: Sheet) -> int:
    return next((row for row, cells in enumerate(sheet.rows) if _is_data(cells)), len(sheet.rows))


def _is_data(cells: Row) -> bool:
    if any(_DATA.fullmatch(cell) or _FORMULA.fullmatch(cell) for cell in cells):
        return True
    return len(cells) == 1 and bool(_LONE_DATA.fullmatch(cells[0]))


def evident_heading(sheet: Sheet) -> int | None:
    """Return the last row of words above the numbers, where that has one reading."""
    start = first_data(sheet)
    above = [row for row in range(start) if sheet.rows[row]]
    if start == len(sheet.rows):
        return above[-1] if above else None
    width = len(sheet.rows[start])
    if not above or len(sheet.rows[above[-1]]) < width or (is_title(sheet.rows[above[-1]]) and above[-1] < start - 1):
        _refuse_numbered_headings(sheet, start)
    if not above:
        return None
    last = above[-1]
    has_number = re.search(r"\b\d", sheet.rows[last][0])
    is_second = above[-2:-1] == [last - 1] and (has_number or not is_title(sheet.rows[last - 1]))
    if width == 1 and is_second and not _UNIT.fullmatch(sheet.rows[last][0]):
        raise sheet.error(
            last,
            0,
            f"{sheet.quoted(last)} can be read two ways, as a heading under a title or as data that is no number. "
            f"Add `header: {sheet.lines[last]}` if this line is the heading, or correct it.",
        )
    return last


def is_title(cells: Row) -> bool:
    """Whether the row is one cell of several words, apart from a unit."""
    return len(cells) == 1 and len(_UNIT.sub("", cells[0]).split()) > 1


def _refuse_numbered_headings(sheet: Sheet, start: int) -> None:
    below = [cell for cells in sheet.rows[start + 1 : start + 1000] for cell in cells if cell]
    if below and _may_be_headings(sheet.rows[start], below):
        raise sheet.error(
            start,
            0,
            f"{sheet.quoted(start)} can be read two ways, as headings or as data. "
            f"Add `header: {sheet.lines[start]}` if this line holds headings, or `header: false`.",
        )


def _may_be_headings(cells: Row, below: list[str]) -> bool:
    """Whether they are the 0, 1, ... that pandas writes, or years, or a progression that is unlike the rest."""
    if not all(re.fullmatch("[0-9]{1,9}", cell) for cell in cells):
        return False
    numbers = list(map(int, cells))
    are_decimals = [bool(re.search("[.,eE]", cell)) for cell in below]
    if numbers == [0]:  # Counts and labels begin with 0 too.
        return all(are_decimals) or not (any(are_decimals) or "0" in below or below[0] == "1")
    if numbers == list(range(len(numbers))):
        return True
    is_in_order = sorted(set(numbers)) in (numbers, numbers[::-1])
    if is_in_order and all(number in _YEARS for number in numbers):
        return not any(re.fullmatch(r"(?:1[89]|2[01])[0-9]{2}(?:[.,][0-9]*)?", cell) for cell in below)
    steps = {b - a for a, b in pairwise(numbers)}
    return all(are_decimals) and (steps == {1} or (len(numbers) > 2 and len(steps) == 1 and min(steps) > 0))


def heading_with(sheet: Sheet, name: Scalar) -> int:
    """Return the first row that has this heading. A number is looked for only where headings can stand."""
    start = first_data(sheet)
    row = next((row for row, cells in enumerate(sheet.rows) if _matches(cells, name)), None)
    if row is not None and _DATA.fullmatch(name.words):
        width = len(sheet.rows[row])
        if any(len(cells) >= width for cells in sheet.rows[:row]):
            row = None
        elif name.words in map(str, range(width + 1)):
            raise name.error(
                f"{name} can be read two ways, as a heading or as a column's place. Add `header: {sheet.lines[row]}` "
                "if that line holds headings, or `header: false` to count the columns from 1."
            )
    if row is None:
        raise _unknown(name, next((cells for cells in reversed(sheet.rows[:start]) if cells), ()))
    return row


def column_of(sheet: Sheet, heading: int | None, name: Scalar, width: int) -> int:
    """Return the column with this heading or, where there are no headings, at this place."""
    if heading is None:
        if name.words not in map(str, range(1, width + 1)):
            raise name.error(f"With no headings, a column is a number from 1 to {width}, and not {name}.")
        return int(name.words) - 1
    found = _matches(sheet.rows[heading], name)
    if len(found) > 1:
        raise sheet.error(heading, found[1], f"Two columns have the heading {name}. Rename one.")
    if not found:
        raise _unknown(name, sheet.rows[heading])
    return found[0]


def _matches(cells: Row, name: Scalar) -> list[int]:
    words, headings = name.words, list(map(plain, cells))
    exact = [column for column, heading in enumerate(headings) if heading == words]
    return exact or [column for column, heading in enumerate(headings) if heading.lower() == words.lower()]


def _unknown(name: Scalar, headings: Row) -> Exception:
    advice = "Add a row of headings to it, or `header: false` to count its columns from 1."
    if headings:
        advice = f"Its headings are {listing(map(shorten, headings))}."
    return name.error(f"The CSV file has no column {name}. {suggestion(name.words, headings, advice)}")
