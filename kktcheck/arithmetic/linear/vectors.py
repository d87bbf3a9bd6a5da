"""Sparse vectors and matrices. A missing entry is 0; an entry that is present may still be 0."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from flint import arb, arb_mat, fmpq, fmpq_mat

from kktcheck.arithmetic.numbers.ball import guess_rational
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Real, Scalar, deferred, enclose, evident_sign, tidy, total
from kktcheck.base.budget import budget, check_time
from kktcheck.base.errors import Undecided

Vector = dict[int, Scalar]
Matrix = dict[int, Vector]
"""A matrix maps each index to its row."""

SECONDS_TO_TIDY = 0.25
MAX_ENTRIES = 16_000_000
"""A dense matrix may have this many entries. A search holds several copies of one."""
DENSE = 2000
"""From about this many products on, FLINT beats a loop over sparse rows."""


MANY_REALS = 20_000
"""From this many products of irrational numbers on, only the balls of the results are computed at first."""


def is_absent(entry: Scalar) -> bool:
    """Tell whether the entry is a rational 0 or a ball that holds only 0."""
    kind = type(entry)  # This is in the innermost loops, where `isinstance` takes most of the time.
    return entry.is_zero() if kind is arb else (kind is fmpq or kind is int) and not entry


def sparse(entries: Iterable[Scalar]) -> Vector:
    return {i: entry for i, entry in enumerate(entries) if not is_absent(entry)}


def dense(vector: Vector, size: int) -> list[Scalar]:
    return [vector.get(i, ZERO) for i in range(size)]


def dot(a: Vector, b: Vector) -> Scalar:
    a, b = (a, b) if len(a) <= len(b) else (b, a)
    return total([entry * b[i] for i, entry in a.items() if i in b])


def scaled(vector: Vector, factor: Scalar) -> Vector:
    if factor is ONE:
        return dict(vector)
    return {} if is_absent(factor) else {i: entry * factor for i, entry in vector.items()}


def add_to(target: Vector, factor: Scalar, vector: Vector) -> None:
    if not target and len(vector) > 32 and type(factor) is fmpq and all_rational([vector]):
        target.update((i, x) for i, x in scaled(vector, factor).items() if x)
        return
    for i, entry in vector.items():
        value = target[i] + factor * entry if i in target else factor * entry
        if not value if type(value) is fmpq else is_absent(value):
            target.pop(i, None)
        else:
            target[i] = value


def combination(terms: Iterable[tuple[Scalar, Vector]]) -> Vector:
    result, pairs = Vector(), list(terms)
    if len(pairs) > 32 and sum(len(vector) for _, vector in pairs) > DENSE:
        return outer_sum([{0: factor} for factor, _ in pairs], [vector for _, vector in pairs]).get(0, {})
    for factor, vector in pairs:
        add_to(result, factor, vector)
    return result


def row_products(rows: Matrix, vector: Vector) -> Vector:
    """Return each row's dot product with the vector."""
    if len(rows) * len(vector) > DENSE and all_rational([vector, *rows.values()]):
        columns = list(vector)
        if 4 * sum(map(len, rows.values())) > len(rows) * len(columns):
            products = rational_matrix(list(rows.values()), columns) * rational_matrix([vector], columns).transpose()
            return dict(zip(rows, products.entries(), strict=True))
    return {i: dot(row, vector) for i, row in rows.items()}


def transpose(rows: Mapping[int, Vector]) -> Matrix:
    columns: Matrix = defaultdict(dict)
    for i, row in rows.items():
        for j, entry in row.items():
            columns[j][i] = entry
    return dict(columns)


def times(symmetric: Matrix, vector: Vector) -> Vector:
    return combination((entry, symmetric[i]) for i, entry in vector.items() if i in symmetric)


def quadratic(symmetric: Matrix, vector: Vector) -> Scalar:
    return dot(vector, times(symmetric, vector))


def all_rational(rows: Iterable[Vector]) -> bool:
    return all(set(map(type, row.values())) <= {fmpq} for row in rows)


def enclosed(vector: Vector) -> Vector:
    return {i: enclose(entry) for i, entry in vector.items()}


def rational_matrix(rows: Sequence[Vector], columns: Sequence[int]) -> fmpq_mat:
    require_room(len(rows), len(columns))
    entries = itertools.chain.from_iterable(map(row.get, columns, itertools.repeat(ZERO)) for row in rows)
    return fmpq_mat(len(rows), len(columns), list(entries))


def ball_matrix(rows: Sequence[Vector], columns: Sequence[int]) -> arb_mat:
    require_room(len(rows), len(columns))
    if 8 * sum(map(len, rows)) > len(rows) * len(columns) and all_rational(rows):
        return arb_mat(rational_matrix(rows, columns))
    matrix, place = arb_mat(len(rows), len(columns)), {j: k for k, j in enumerate(columns)}
    for i, row in enumerate(rows):
        for j, entry in row.items():
            if j in place:
                matrix[i, place[j]] = enclose(entry)
    return matrix


def columns_of(rows: Iterable[Vector]) -> list[int]:
    return sorted(set[int]().union(*rows))


def outer_sum(left: Sequence[Vector], right: Sequence[Vector]) -> Matrix:
    """Return the sum of left[k] * right[k]'."""
    work = sum(len(a) * len(b) for a, b in zip(left, right, strict=True))
    rows, columns = columns_of(left), columns_of(right)
    is_full = work > max(DENSE, (len(rows) * len(columns) + len(left) * (len(rows) + len(columns))) // 2)
    kinds = set[type]().union(*(map(type, row.values()) for row in (*left, *right))) if is_full else set()
    if is_full and (kinds <= {fmpq, arb} or (kinds <= {fmpq, Real} and work > MANY_REALS)):
        make: Any = rational_matrix if kinds == {fmpq} else ball_matrix
        table = (make(left, rows).transpose() * make(right, columns)).tolist()
        found = {i: {columns[j]: x for j, x in sparse(row).items()} for i, row in zip(rows, table, strict=True)}

        def exactly(i: int, j: int) -> Scalar:
            return total([a[i] * b[j] for a, b in zip(left, right, strict=True) if i in a and j in b])

        if Real in kinds:
            return {i: {j: deferred(x, partial(exactly, i, j)) for j, x in row.items()} for i, row in found.items()}
        return found
    result: Matrix = defaultdict(dict)
    for a, b in zip(left, right, strict=True):
        for i, entry in a.items():
            check_time()
            add_to(result[i], entry, b)
    return dict(result)


def product(left: Matrix, right: Matrix) -> Matrix:
    columns = transpose(left)
    shared = [k for k in columns if k in right]
    return outer_sum([columns[k] for k in shared], [right[k] for k in shared])


def restrict(symmetric: Matrix, basis: Sequence[Vector]) -> Matrix:
    """Return the quadratic form in the coordinates of these vectors. Every index has a row."""
    rows = dict(enumerate(basis))
    result = product(product(rows, symmetric), transpose(rows))
    return {i: result.get(i, {}) for i in rows}


def plain(direction: Vector) -> Vector:
    """Return a positive multiple that reads well: coprime integers, or a first entry of 1 or -1."""
    first = next((x for _, x in sorted(direction.items()) if evident_sign(x)), None)
    if first is None:
        return direction
    side = fmpq(evident_sign(first) or 1)
    unit = scaled(direction, side / first) | {i: side for i, x in direction.items() if x is first}
    with budget(SECONDS_TO_TIDY):
        unit |= {i: tidy(x) for i, x in unit.items() if isinstance(x, Real) and guess_rational(x.ball, 100) is not None}
    return scaled(unit, fmpq(math.lcm(*(int(x.q) for x in unit.values())))) if all_rational([unit]) else unit


def require_room(height: int, width: int) -> None:
    """Refuse a dense matrix that is too large before it is made, so that it costs a search and not the whole run."""
    if height * width > MAX_ENTRIES:
        raise Undecided("the problem is too large for dense linear algebra")


def float_table(rows: Sequence[Vector], size: int) -> Any:
    """Return a NumPy array, which serves only guesses."""
    import numpy

    require_room(len(rows), size)
    result = numpy.zeros((len(rows), size))
    for i, row in enumerate(rows):
        result[i, list(row)] = [float(x.ball if isinstance(x, Real) else arb(x)) for x in row.values()]
    return result
