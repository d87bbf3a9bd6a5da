"""The report for people as plain text in sections, before any layout."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Tone = Literal["good", "bad", "open", "quiet"]


class Marked(NamedTuple):
    """Colour may stress this text, which must read the same without. `rest` follows it, unstressed."""

    text: str
    tone: Tone
    rest: str = ""


Cell = str | Marked


class Stack(NamedTuple):
    """A stack puts several lines in one place of a grid."""

    lines: Sequence[Cell]


Row = Sequence[Cell | Stack]


class Grid(NamedTuple):
    """A grid has aligned columns. Rows may be shorter than others. With `hanging`, a continued line is indented."""

    rows: Sequence[Row]
    header: Sequence[str] = ()
    hanging: bool = False


class Section(NamedTuple):
    """Empty parts are left out, and so is a section with nothing else."""

    title: Cell
    parts: Sequence[Cell | Grid] = ()

    def content(self) -> list[Cell | Grid]:
        return [part for part in self.parts if (part.rows if isinstance(part, Grid) else part)]


def labelled(label: str, lines: Sequence[str]) -> list[Row]:
    """Return rows that share one label, written on the first."""
    return [("" if index else label, line) for index, line in enumerate(lines)]


def answer(holds: bool | None) -> Marked:
    if holds is None:
        return Marked("undecided", "open")
    return Marked("yes", "good") if holds else Marked("no", "bad")
