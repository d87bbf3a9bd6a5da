"""Matrix products, determinants and inverses. FLINT does those of rational matrices."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from flint import fmpq, fmpq_mat

from kktcheck.arithmetic.linear.symmetric import triangle
from kktcheck.arithmetic.numbers.real import fresh_numbers, is_zero
from kktcheck.base import limits
from kktcheck.base.errors import Fault
from kktcheck.model.atoms import Determinant, InverseEntry, Square
from kktcheck.model.calculus.compiler import Compiler
from kktcheck.model.calculus.graph import weighted_sum
from kktcheck.model.calculus.polynomials import expanded
from kktcheck.model.combination import Combination, combine
from kktcheck.readers.expressions import sparse
from kktcheck.readers.expressions.arrays import Array, Shape, check_size, describe, single, transpose
from kktcheck.readers.expressions.numbers import (
    ONE,
    Entry,
    Tally,
    bounded,
    collected,
    entry,
    expression,
    simplest,
)
from kktcheck.readers.expressions.scalars import Arithmetic, add, multiply
from kktcheck.readers.expressions.sparse import Operand, SparseMatrix, dense

_TOO_MANY_TERMS = f"has more than the limit of {limits.ENTRIES:,} terms. Multiply by vectors first: `A @ (B @ x)`."


def matmul(arithmetic: Arithmetic, left: Operand, right: Operand) -> Operand:
    """A vector is a row on the left and a column on the right, but `x @ y'` is the outer product."""
    if not left.shape or not right.shape:
        raise Fault("has a scalar beside `@`. Multiply by a scalar with `*`.")
    if not left.is_matrix and not left.turned and right.turned:
        left, right = Array((*left.shape, 1), dense(left).entries), Array((1, *right.shape), dense(right).entries)
    inner = left.shape[-1]
    if inner != right.shape[0]:
        raise Fault(f"multiplies {describe(left.shape)} by {describe(right.shape)}. The inner sizes must agree.")
    shape = (*left.shape[:-1], *right.shape[1:])
    if isinstance(left, SparseMatrix) or isinstance(right, SparseMatrix):
        return _sparse_product(arithmetic, left, right, shape)
    return _dense_product(arithmetic, left, right, shape)


def _sparse_product(arithmetic: Arithmetic, left: Operand, right: Operand, shape: Shape) -> Operand:
    """Only nonzeros are multiplied, row by row (Gustavson's method). Two sparse factors give a sparse product."""
    inner, width = left.shape[-1], math.prod(right.shape[1:])
    is_sparse = isinstance(left, SparseMatrix) and isinstance(right, SparseMatrix)
    if not is_sparse:
        check_size(shape)
    rows, others = sparse.rows_of(left, inner), sparse.rows_of(right, width)
    terms = sum(len(others.get(k, ())) for row in rows.values() for k, _ in row)
    rational = left.is_rational, right.is_rational
    if terms > limits.ENTRIES:
        if not all(rational) or max(math.prod(left.shape), math.prod(right.shape)) > limits.ENTRIES:
            raise Fault(_TOO_MANY_TERMS)
        return _dense_product(arithmetic, dense(left), dense(right), shape)  # FLINT can afford the zeros.
    if not any(rational):
        arithmetic.spend(terms)

    def entries() -> Iterator[tuple[int, Entry]]:
        for i, row in rows.items():
            pairs = defaultdict(list)
            for k, first in row:
                for j, second in others.get(k, ()):
                    pairs[j].append((first, second) if rational[0] else (second, first))
            for j, factors in pairs.items():
                if rational[0] == rational[1]:
                    yield i * width + j, add(*itertools.starmap(multiply, factors))
                else:
                    yield i * width + j, _combine([w for w, _ in factors], [expression(t) for _, t in factors])

    product = sparse.from_entries(shape, entries())
    return product if is_sparse else dense(product)._replace(turned=left.turned)


def _dense_product(arithmetic: Arithmetic, left: Array, right: Array, shape: Shape) -> Array:
    check_size(shape)
    inner = left.shape[-1]
    height, width = len(left.entries) // inner, len(right.entries) // inner
    rows, columns = left.rows(), transpose(right).rows()
    if left.is_rational and right.is_rational:
        _check_product(rows, columns)
        product = fmpq_mat(height, inner, list(left.entries)) * fmpq_mat(inner, width, list(right.entries))
        entries: list[Entry] = list(map(bounded, product.entries()))
    elif not left.is_rational and not right.is_rational:
        arithmetic.spend(height * inner * width)
        entries = collected(add(*map(multiply, row, column)) for row in rows for column in columns)
    elif height * inner * width > limits.ENTRIES:
        raise Fault(_TOO_MANY_TERMS)
    elif left.is_rational:
        columns = [list(map(expression, column)) for column in columns]
        entries = collected(_combine(row, column) for row in rows for column in columns)
    else:
        rows = [list(map(expression, row)) for row in rows]
        entries = collected(_combine(column, row) for row in rows for column in columns)
    return Array(shape, entries, turned=left.turned and bool(shape))


def _check_product(rows: Sequence[Sequence[fmpq]], columns: Sequence[Sequence[fmpq]]) -> None:
    """FLINT makes all the entries at once, so their length is foreseen from the longest of each row and column."""
    left, right = (Counter(max(map(fmpq.height_bits, line)) for line in lines) for lines in (rows, columns))
    tally = Tally()
    for (first, height), (second, width) in itertools.product(left.items(), right.items()):
        tally.add(first + second, height * width)


def _combine(weights: Sequence[Entry], terms: Sequence[Entry]) -> Entry:
    """A constant becomes an ordinary sum, in which like terms gather."""
    total = combine(weights, terms)
    return entry(total.definition() if isinstance(total, Combination) and total.is_number else total)


def side_of_square(matrix: Operand) -> int:
    if not matrix.is_matrix or matrix.shape[0] != matrix.shape[1]:
        raise Fault(f"needs a square matrix, not {describe(matrix.shape)}.")
    return matrix.shape[0]


def as_rational(matrix: Array) -> fmpq_mat:
    side = side_of_square(matrix)
    if side > limits.RATIONAL_MATRIX:
        raise Fault(f"needs a matrix within the limit of {limits.RATIONAL_MATRIX:,} rows.")
    return fmpq_mat(side, side, list(matrix.entries))


def diagonal(array: Operand) -> Operand:
    """Return the diagonal of a matrix, or the matrix with a given diagonal."""
    if len(array.shape) != 1:
        side = side_of_square(array)
        return array.select((side,), range(0, side * side, side + 1))
    side = array.shape[0]
    return sparse.from_entries((side, side), ((k * (side + 1), entry) for k, entry in enumerate(dense(array).entries)))


def identity(side: int) -> Operand:
    sparse.check_shape(side, side)
    return diagonal(Array((side,), [ONE] * side))


def trace(matrix: Operand) -> Array:
    side_of_square(matrix)
    return single(add(*dense(diagonal(matrix)).entries))


def as_square(matrix: Array) -> Square:
    side_of_square(matrix)
    return Square(*map(expression, matrix.entries))


def determinant(arithmetic: Arithmetic, matrix: Array) -> Array:
    if matrix.is_rational:
        return single(bounded(as_rational(matrix).det()))
    square = as_square(matrix)
    limit = limits.SYMBOLIC_MATRIX if arithmetic.is_fixed(square) or not square.is_symmetric else limits.DEFINITE_MATRIX
    if square.side > limit:
        raise Fault(f"has entries that are not rational, so the limit is {limit} rows, not {square.side}.")
    arithmetic.large_matrices.update([square] if square.side > limits.SYMBOLIC_MATRIX else [])
    return single(simplest(Determinant(square)))


def inverse(arithmetic: Arithmetic, matrix: Array) -> Array:
    volume = determinant(arithmetic, matrix).entries[0]
    arithmetic.require(volume, "nonzero", "the matrix under `inv` is singular")
    if matrix.is_rational:
        rational, side, tally = as_rational(matrix), matrix.shape[0], Tally()
        # One solution shows how long the entries of all the columns will be.
        for number in rational.solve(fmpq_mat(side, 1, list(range(1, side + 1)))).entries():
            tally.add(number.height_bits(), side)
        return Array(matrix.shape, list(map(bounded, rational.inv().entries())))
    square = as_square(matrix)
    places = itertools.product(range(square.side), repeat=2)
    ordered = map(sorted, places) if square.is_symmetric else places
    return Array(matrix.shape, [InverseEntry(square, *place) for place in ordered])


def symmetric_square(matrix: Array) -> Square | None:
    """Return the matrix with each entry below the diagonal taken from above it, if that changes nothing."""
    square = as_square(matrix)
    side, entries = square.side, list(square.args)
    pairs = [(i * side + j, j * side + i) for i, j in triangle(side) if entries[i * side + j] != entries[j * side + i]]
    if pairs:
        with fresh_numbers():
            compiled = Compiler(list(square.free_symbols))
            for above, below in pairs:
                gap = expanded(weighted_sum([(1, compiled(entries[above])), (-1, compiled(entries[below]))]))
                if not all(map(is_zero, (*gap.weights, gap.offset))) or gap.kind != "sum":
                    return None
                entries[below] = entries[above]
    return Square(*entries)
