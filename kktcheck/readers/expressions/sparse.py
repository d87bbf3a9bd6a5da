"""Sparse matrices, and the operations that keep them sparse. Every other operation is given `dense(matrix)`."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from flint import fmpq

from kktcheck.base import limits
from kktcheck.base.errors import Fault
from kktcheck.readers.expressions import arrays
from kktcheck.readers.expressions.arrays import Array, Shape
from kktcheck.readers.expressions.numbers import ZERO, Entry, Tally, is_float
from kktcheck.readers.expressions.scalars import add, multiply


@dataclass(frozen=True, eq=False)
class SparseMatrix:
    """`nonzeros` and `literals` are those of the dense `Array`, by their positions in it."""

    shape: Shape
    nonzeros: Mapping[int, Entry]
    literals: Mapping[int, str | None] = field(default_factory=dict)

    is_matrix = True
    turned = False

    @property
    def is_rational(self) -> bool:
        return set(map(type, self.nonzeros.values())) <= {fmpq}

    def select(self, shape: Shape, positions: Sequence[int]) -> Array:
        entries = [self.nonzeros.get(position, ZERO) for position in positions]
        if not self.literals:
            return Array(shape, entries)
        zero = "float(0.0)" if is_float(next(iter(self.literals.values())) or "") else None
        return Array(shape, entries, [self.literals.get(position, zero) for position in positions])


Operand: TypeAlias = Array | SparseMatrix


def dense(value: Operand) -> Array:
    if isinstance(value, Array):
        return value
    size = math.prod(value.shape)
    if size > limits.ENTRIES:
        raise Fault(
            f"is needed here with all its zeros, and then has more than the limit of {limits.ENTRIES:,} entries. "
            "Multiply it by a vector first, as in `A @ x`."
        )
    return value.select(value.shape, range(size))


def stored(value: Operand) -> Collection[Entry]:
    """Return the entries that take memory."""
    return value.entries if isinstance(value, Array) else value.nonzeros.values()


def nonzeros(value: Operand) -> Mapping[int, Entry]:
    if isinstance(value, SparseMatrix):
        return value.nonzeros
    return {position: entry for position, entry in enumerate(value.entries) if entry != 0}


def from_entries(shape: Shape, entries: Iterable[tuple[int, Entry]]) -> SparseMatrix:
    """Build a matrix from positions and their entries, of which the zeros are dropped."""
    kept, tally = {}, Tally()
    for position, entry in entries:
        if entry != 0:
            kept[position] = tally.counted(entry)
            if len(kept) > limits.ENTRIES:
                raise Fault(f"has more than the limit of {limits.ENTRIES:,} nonzeros.")
    return SparseMatrix(shape, kept)


def check_shape(height: int, width: int) -> Shape:
    """A row or a column of a sparse matrix must fit in a vector."""
    if max(height, width) > limits.ENTRIES:
        raise Fault(f"has more than the limit of {limits.ENTRIES:,} rows or columns.")
    return height, width


def from_triplets(rows: Sequence[int], columns: Sequence[int], values: Array, shape: Shape) -> SparseMatrix:
    """The indices count from 1. Values that have the same row and column are added."""
    height, width = check_shape(*shape)
    for indices, size, word in ((rows, height, "row"), (columns, width, "column")):
        if (outside := next((index for index in indices if not 1 <= index <= size), None)) is not None:
            raise Fault(f"has the {word} {outside}, outside {arrays.describe(shape)}. Indices run from 1 to {size}.")
    positions = [(row - 1) * width + column - 1 for row, column in zip(rows, columns, strict=True)]
    entries: dict[int, Entry] = {}
    for position, value in zip(positions, arrays.spread(values, (len(positions),)), strict=True):
        entries[position] = add(entries[position], value) if position in entries else value
    is_as_typed = values.literals and len(entries) == len(values.literals) == len(positions)
    literals = dict(zip(positions, values.literals or (), strict=True)) if is_as_typed else {}
    return SparseMatrix(shape, from_entries(shape, entries.items()).nonzeros, literals)


def from_arguments(rows: Array, columns: Array, values: Array, height: Array, width: Array) -> SparseMatrix:
    """This is `sparse(rows, columns, values, m, n)`, where one value may stand for all."""
    if len(rows.shape) != 1 or columns.shape != rows.shape or values.shape not in (rows.shape, ()):
        raise Fault("needs three vectors of one length: the rows, the columns and the values.")
    i, j = ([arrays.whole_number(arrays.single(k), "an index") for k in side.entries] for side in (rows, columns))
    return from_triplets(i, j, values, (arrays.dimension(height), arrays.dimension(width)))


def transpose(value: Operand) -> Operand:
    if isinstance(value, Array):
        return arrays.transpose(value)
    height, width = value.shape
    return SparseMatrix(
        (width, height),
        {position % width * height + position // width: entry for position, entry in value.nonzeros.items()},
        {position % width * height + position // width: text for position, text in value.literals.items()},
    )


def pick(value: Operand, index: Sequence[int]) -> Array:
    """Return an entry, or a row of a matrix."""
    return value.select(*arrays.positions_at(value.shape, index))


def stays_sparse(operation: Callable[..., Entry], operands: Sequence[Operand]) -> bool:
    """Tell whether an entrywise operation gives 0 wherever its sparse operands are all 0."""
    are_sparse = [isinstance(operand, SparseMatrix) for operand in operands]
    return any(are_sparse) if operation is multiply else operation is add and all(are_sparse)


def entrywise(operation: Callable[..., Entry], *operands: Operand) -> SparseMatrix:
    """Apply an operation that gives 0 wherever the sparse operands are all 0."""
    shape = arrays.common_shape(operands)
    positions = sorted(set[int]().union(*(one.nonzeros for one in operands if isinstance(one, SparseMatrix))))
    columns = (
        one.select((len(positions),), positions).entries if one.shape else [*stored(one)] * len(positions)
        for one in operands
    )
    return from_entries(shape, zip(positions, map(operation, *columns), strict=True))


def rows_of(value: Operand, width: int) -> dict[int, list[tuple[int, Entry]]]:
    """Return the column and the entry of each nonzero, by row and in the order of the columns."""
    rows, entries = defaultdict(list), nonzeros(value)
    for position in sorted(entries):
        rows[position // width].append((position % width, entries[position]))
    return dict(rows)
