"""Scalars, vectors and matrices of entries, and the operations that only rearrange them."""

import math
from collections.abc import Callable, Sequence
from itertools import chain, product, repeat
from typing import NamedTuple, Protocol

from flint import fmpq
from sympy import Expr

from kktcheck.base import limits
from kktcheck.base.errors import Fault
from kktcheck.model.problem import Sign
from kktcheck.readers.expressions.numbers import Entry, collected

Shape = tuple[int, ...]


class Shaped(Protocol):
    @property
    def shape(self) -> Shape: ...


class Array(NamedTuple):
    """`entries` runs row by row, and a scalar has the shape ().

    `literals` holds the text of the entries that were typed as plain numbers. `turned` marks a transposed vector.
    `needs` is that of `Coordinate`, for a whole point or answer.
    """

    shape: Shape
    entries: Sequence[Entry]
    literals: Sequence[str | None] | None = None
    turned: bool = False
    needs: tuple[tuple[Expr, Sign], ...] = ()

    @property
    def is_rational(self) -> bool:
        return set(map(type, self.entries)) <= {fmpq}

    @property
    def is_matrix(self) -> bool:
        return len(self.shape) == 2

    def rows(self) -> list[Sequence[Entry]]:
        width = self.shape[-1]
        return [self.entries[start : start + width] for start in range(0, len(self.entries), width)]

    def select(self, shape: Shape, positions: Sequence[int]) -> "Array":
        literals = self.literals and [self.literals[position] for position in positions]
        return Array(shape, [self.entries[position] for position in positions], literals)


def single(value: Entry) -> Array:
    return Array((), (value,))


def describe(shape: Shape) -> str:
    if len(shape) == 2:
        return f"a {shape[0]} by {shape[1]} matrix"
    return f"a vector of length {shape[0]}" if shape else "a scalar"


def indices(shape: Shape) -> list[tuple[int, ...]]:
    """Return every index, row by row, counted from 1."""
    return list(product(*(range(1, size + 1) for size in shape)))


def check_size(shape: Shape) -> Shape:
    if math.prod(shape) > limits.ENTRIES:
        raise Fault(f"has more than the limit of {limits.ENTRIES:,} entries.")
    return shape


def whole_number(value: Array, role: str) -> int:
    number = value.entries[0]
    if value.shape or not isinstance(number, fmpq) or number.q != 1:
        raise Fault(f"needs a constant whole number as {role}.")
    return int(number.p)


def dimension(value: Array) -> int:
    size = whole_number(value, "a size")
    if size < 1:
        raise Fault("needs a size of at least 1.")
    return size


def stack(items: Sequence[Array]) -> Array:
    """Return a vector of scalars, or a matrix of rows."""
    if not items:
        raise Fault("is empty. Give it at least one entry.")
    for place, item in enumerate(items, 1):
        if item.is_matrix:
            raise Fault("has more than two dimensions. Write a matrix as a list of rows.")
        if item.shape != items[0].shape:
            first, other = describe(items[0].shape), describe(item.shape)
            raise Fault(f"is uneven: item 1 is {first}, but item {place} is {other}. Make them alike.")
    shape = check_size((len(items), *items[0].shape))
    literals = chain.from_iterable(item.literals or repeat(None, len(item.entries)) for item in items)
    return Array(shape, list(chain.from_iterable(item.entries for item in items)), list(literals))


def positions_at(whole: Shape, index: Sequence[int]) -> tuple[Shape, range]:
    """Return the shape and the positions of what an index picks: an entry, or a row of a matrix."""
    if len(index) > len(whole):
        raise Fault(f"has too many indices for {describe(whole)}.")
    position = 0
    for place, size in zip(index, whole, strict=False):
        if not 1 <= place <= size:
            raise Fault(f"has the index {place}, outside {describe(whole)}. Indices run from 1 to {size}.")
        position = position * size + place - 1
    shape = whole[len(index) :]
    count = math.prod(shape)
    return shape, range(position * count, (position + 1) * count)


def transpose(array: Array) -> Array:
    if not array.is_matrix:
        return array._replace(turned=bool(array.shape) and not array.turned)
    height, width = array.shape
    return array.select((width, height), [row * width + column for column in range(width) for row in range(height)])


def common_shape(arrays: Sequence[Shaped]) -> Shape:
    """A scalar goes with any shape. Nothing else is stretched."""
    shapes = list(dict.fromkeys(array.shape for array in arrays if array.shape))
    if len(shapes) > 1:
        raise Fault(f"combines {describe(shapes[0])} with {describe(shapes[1])}. Give them the same shape.")
    return shapes[0] if shapes else ()


def spread(array: Array, shape: Shape) -> Sequence[Entry]:
    return array.entries if array.shape else [array.entries[0]] * math.prod(shape)


def entrywise(operation: Callable[..., Entry], *arrays: Array) -> Array:
    shape = common_shape(arrays)
    if not shape:
        return single(operation(*(array.entries[0] for array in arrays)))
    entries = collected(map(operation, *(spread(array, shape) for array in arrays)))
    return Array(shape, entries, turned=all(array.turned for array in arrays if array.shape))
