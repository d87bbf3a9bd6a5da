"""A problem in the form in which it is sent to the worker."""

import os
from collections.abc import Sequence
from typing import NamedTuple


class NumericArray(NamedTuple):
    """A vector or a matrix whose `values` are all integers or all floats, and run row by row.

    A sparse matrix has `indices`: the row of each value and its column, counted from 1. Its other entries are 0.
    """

    shape: tuple[int, ...]
    values: Sequence[int] | Sequence[float]
    indices: tuple[Sequence[int], Sequence[int]] | None = None

    @property
    def holds_floats(self) -> bool:
        return isinstance(self.values[0], float)

    def text(self) -> str:
        """Return the expression of a problem file that has the same value."""
        flat, width = list(self.values), self.shape[-1]
        is_flat = self.indices is not None or len(self.shape) == 1
        values = str(flat if is_flat else [flat[start : start + width] for start in range(0, len(flat), width)])
        if self.holds_floats:
            values = f"float({values})"
        if self.indices is None:
            return values
        return f"sparse({list(self.indices[0])}, {list(self.indices[1])}, {values}, {self.shape[0]}, {width})"


class TextWithArrays(NamedTuple):
    """The text of a problem file, in which the values of some parameters are held as data."""

    pieces: tuple[str | NumericArray, ...]

    def outline(self) -> tuple[str, dict[str, NumericArray]]:
        """Return the text with a placeholder for each array, and the array for each placeholder."""
        texts, arrays = [], dict[str, NumericArray]()
        for piece in self.pieces:
            texts.append(piece if isinstance(piece, str) else f"{{array: {len(arrays) + 1}}}")
            if isinstance(piece, NumericArray):
                arrays[texts[-1]] = piece
        return "".join(texts), arrays

    def text(self) -> str:
        """Return the whole file, as a certificate stores it."""
        return "".join(piece if isinstance(piece, str) else piece.text() for piece in self.pieces)


Content = bytes | TextWithArrays


class Given(NamedTuple):
    """With `data`, no file is opened: `name` stands in messages, and CSV files are looked for in its folder."""

    name: str
    data: Content | None = None


ProblemFile = str | os.PathLike[str] | Given
