"""A worked solution before any markup. A plain string is always text, and never markup."""

from collections.abc import Sequence
from typing import NamedTuple


class Math(NamedTuple):
    """It is made only by `formulas`, or from constants."""

    tex: str


class Strong(NamedTuple):
    text: str


Inline = str | Math | Strong
Line = Sequence[Inline]


class Heading(NamedTuple):
    """Level 1 is the title."""

    text: str
    level: int = 2


class Paragraph(NamedTuple):
    line: Line


class Display(NamedTuple):
    """Each formula stands on a line of its own."""

    formulas: Sequence[Math]


class Items(NamedTuple):
    lines: Sequence[Line]


class Table(NamedTuple):
    header: Sequence[Line]
    rows: Sequence[Sequence[Line]]


Block = Heading | Paragraph | Display | Items | Table


def paragraph(*line: Inline) -> Paragraph:
    return Paragraph(line)


def separated(parts: Sequence[Inline], separator: str = ", ") -> list[Inline]:
    return [piece for part in parts for piece in (separator, part)][1:]


def is_empty(block: Block) -> bool:
    return not any(block.rows if isinstance(block, Table) else block[0])
