"""How numbers, vectors and long lists are written, in full or abridged."""

import re
from collections.abc import Sequence
from typing import TypeVar

from kktcheck.report.model import Finding, Multiplier, Value, Vector
from kktcheck.report.tables.page import Grid, answer
from kktcheck.report.text import columns, fitting

_T = TypeVar("_T")

MAX_ROWS = 12
_MAX_ENTRIES = 8
_MAX_EXACT = 32
_MAX_POINT_LINE = 56
_MAX_FORMULA = 200
_MAX_PROSE = 600
_INTEGER = re.compile(r"-?\d+")


class Notation:
    """It abridges unless `full`, and remembers in `abridged` whether anything was left out.

    `compact` is for tables of many points. It shortens a decimal that stands beside its exact value, and never
    spells out a long exact value: `approximated` remembers that.
    """

    def __init__(self, full: bool, *, compact: bool = False) -> None:
        self.full, self.compact = full, compact
        self.abridged = self.approximated = False

    def first(self, items: Sequence[_T], limit: int = MAX_ROWS) -> Sequence[_T]:
        if self.full or len(items) <= limit:
            return items
        self.abridged = True
        return items[:limit]

    def formula(self, text: str, limit: int = _MAX_FORMULA) -> str:
        if self.full or columns(text) <= limit:
            return text
        self.abridged, end = True, len(fitting(text, limit))
        gap = text.rfind(" ", end // 2, end + 1)  # Half a name or number would mislead.
        return f"{text[: gap if gap > 0 else end].rstrip()} ..."

    def prose(self, text: str) -> str:
        return self.formula(text, _MAX_PROSE)

    def listing(self, items: Sequence[str]) -> str:
        return ", ".join([*self.first(items, _MAX_ENTRIES), *self.more(items, _MAX_ENTRIES)])

    def more(self, items: Sequence[object], limit: int = MAX_ROWS) -> list[str]:
        """Return a note on what `first` leaves out, if anything."""
        hidden = len(items) - len(self.first(items, limit))
        return [f"... and {hidden} more"] if hidden else []

    def bare(self, value: Value) -> str:
        """The exact value where it is short enough to read, or else the decimal."""
        if value.exact is None:
            return value.decimal
        if not value.decimal:
            return self.formula(value.exact)
        if len(value.exact) > _MAX_EXACT and (self.compact or not self.full):
            self.approximated |= self.compact
            return value.decimal
        return value.exact

    def number(self, value: Value) -> str:
        if not self._wants_decimal(value):
            return self.bare(value)
        return f"{self.bare(value)} ({f'{value.approx:.6g}' if self.compact and value.approx else value.decimal})"

    def multiplier(self, multiplier: Multiplier) -> str:
        if isinstance(multiplier, Value):
            return self.number(multiplier)
        return f"[{self.listing([self._row(row) for row in multiplier])}]"

    def matrix(self, rows: Sequence[Vector]) -> list[str]:
        return [*map(self._row, self.first(rows)), *self.more(rows)]

    def _row(self, row: Vector) -> str:
        return f"[{self.listing([self.bare(value) for value in row])}]"

    def vector(self, vector: Vector) -> str:
        text = f"({self.listing([self.bare(value) for value in vector])})"
        if any(map(self._wants_decimal, self.first(vector, _MAX_ENTRIES))):
            text += f" ~ ({self.listing([value.decimal for value in vector])})"
        return text

    def coordinates(self, unknowns: Sequence[str], vector: Vector, limit: int = MAX_ROWS) -> list[str]:
        pairs = zip(self.first(unknowns, limit), vector, strict=False)
        return [*(f"{name} = {self.number(value)}" for name, value in pairs), *self.more(vector, limit)]

    def point(self, unknowns: Sequence[str], vector: Vector) -> list[str]:
        """Return one line where that is short, or else a line for each coordinate."""
        lines = self.coordinates(unknowns, vector)
        return [line] if columns(line := ", ".join(lines)) <= _MAX_POINT_LINE else lines

    def direction(self, unknowns: Sequence[str], vector: Vector) -> str:
        """A long vector shows the entries that are not zero."""
        places = [i for i, value in enumerate(vector) if value.exact != "0"]
        if self.full or len(vector) <= _MAX_ENTRIES or len(places) in (0, len(vector)):
            return self.vector(vector)
        entries = self.listing([f"d{unknowns[i]} = {self.number(vector[i])}" for i in places])
        return f"{entries}; 0 in the other {len(vector) - len(places)}"

    def moved(self, unknowns: Sequence[str], vector: Vector, start: Vector | None) -> list[str]:
        """A long point shows the coordinates in which it differs from `start`."""
        places = [i for i, value in enumerate(start or ()) if value != vector[i]]
        if self.full or len(vector) <= MAX_ROWS or len(places) in (0, len(vector)):
            return self.point(unknowns, vector)
        lines = self.point([unknowns[i] for i in places], tuple(vector[i] for i in places))
        return [*lines, f"as at the candidate in the other {len(vector) - len(places)}"]

    def linear_form(self, coefficients: Vector, names: Sequence[str]) -> str:
        terms = [self._term(value, name) for value, name in zip(coefficients, names, strict=True) if value.exact != "0"]
        text = " ".join([*self.first(terms, _MAX_ENTRIES), *self.more(terms, _MAX_ENTRIES)])
        return "-" + text[2:] if text.startswith("-") else text[2:] or "0"

    def findings(self, *labelled: tuple[str, Finding]) -> Grid:
        """Give a row to each fact that is decided, or was sought in vain."""
        known = [(label, fact) for label, fact in labelled if fact.holds is not None or fact.was_sought]
        return Grid([(label, answer(fact.holds), self.prose(fact.reason)) for label, fact in known])

    def _wants_decimal(self, value: Value) -> bool:
        text = self.bare(value)
        return bool(value.decimal) and text != value.decimal and not _INTEGER.fullmatch(text)

    def _term(self, coefficient: Value, name: str) -> str:
        """Return a signed term, such as `- 2*dx`."""
        text = self.bare(coefficient)
        if re.search(r".(?<!\de)[+-]", text):  # A sum, but not an exponent as in 1e-9.
            return f"+ ({text})*{name}"
        sign, size = ("-", text[1:]) if text.startswith("-") else ("+", text)
        return f"{sign} {name}" if size == "1" else f"{sign} {size}*{name}"
