"""Spans, solutions and kernels: in FLINT for dense rational rows, and otherwise by sparse elimination."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from flint import nmod_mat

from kktcheck.arithmetic.linear.sparse_lu import SparseLU
from kktcheck.arithmetic.linear.vectors import (
    DENSE,
    Matrix,
    Vector,
    all_rational,
    ball_matrix,
    columns_of,
    combination,
    enclosed,
    is_absent,
    rational_matrix,
    row_products,
    scaled,
    transpose,
)
from kktcheck.arithmetic.numbers.real import ONE, Scalar
from kktcheck.base.errors import Undecided

MAX_BALL_ROWS = 300
PRIME = 2**31 - 1


def is_full(rows: Sequence[Vector]) -> bool:
    """Return whether the matrix is large, with few zeros."""
    entries, width = sum(map(len, rows)), len(columns_of(rows))
    return entries * min(len(rows), width) > DENSE and 20 * entries > len(rows) * width


def _is_dense(rows: Sequence[Vector]) -> bool:
    return is_full(rows) and all_rational(rows)


def _reduce_in_flint(rows: Sequence[Vector], columns: Sequence[int]) -> Matrix:
    echelon, rank = rational_matrix(rows, columns).rref()
    reduced = [{columns[j]: entry for j, entry in enumerate(row) if entry} for row in echelon.tolist()[:rank]]
    return {next(iter(row)): dict(list(row.items())[1:]) for row in reduced}


def _regular_columns(rows: Sequence[Vector]) -> list[int] | None:
    """Return columns in which rational rows are independent, as shown modulo a prime. None proves nothing."""
    columns = columns_of(rows)
    if len(rows) > len(columns):
        return None
    echelon, rank = nmod_mat(rational_matrix(rows, columns).numer_denom()[0], PRIME).rref()
    places = [-1]
    for i in range(rank):
        places.append(next(j for j in range(places[-1] + 1, len(columns)) if int(echelon[i, j])))
    return [columns[j] for j in places[1:]] if rank == len(rows) else None


@dataclass(frozen=True)
class Span:
    """`basis` lists the vectors that do not depend on earlier ones; `combinations` gives the rest in their terms."""

    basis: tuple[int, ...]
    combinations: Matrix


def _are_evidently_independent(rows: Sequence[Vector]) -> bool:
    """Return whether balls show independence, which spares a large elimination over irrational numbers."""
    columns, work = columns_of(rows), len(rows) * sum(map(len, rows))
    if work <= DENSE or len(rows) > len(columns) or all_rational(rows):
        return False
    if not is_full(rows):
        with suppress(Undecided):
            return len(SparseLU([enclosed(row) for row in rows]).pivots) == len(rows)
    if len(rows) > MAX_BALL_ROWS:
        return False
    balls = ball_matrix(rows, columns)
    try:
        return all(entry.is_finite() for entry in (balls * balls.transpose()).inv().entries())
    except ZeroDivisionError:
        return False


def _echelon(rows: Sequence[Vector], in_order: bool) -> Matrix:
    return _reduce_in_flint(rows, columns_of(rows)) if _is_dense(rows) else SparseLU(rows, in_order).echelon()


def _combinations(vectors: Sequence[Vector]) -> Matrix:
    if _is_dense(vectors):
        reduced = _reduce_in_flint(list(transpose(dict(enumerate(vectors))).values()), range(len(vectors)))
        columns = transpose(reduced)
        return {k: columns.get(k, {}) for k in range(len(vectors)) if k not in reduced}
    factors = SparseLU(vectors, in_order=not all_rational(vectors))
    if factors.is_in_order:
        return factors.combinations()
    # Each relation is solved for its last vector, which the negative columns put first.
    relations = [{~k: -ONE} | {~j: x for j, x in row.items()} for k, row in factors.combinations().items()]
    solved = _echelon(relations, in_order=True)
    return {~k: {~j: -x for j, x in solved[k].items()} for k in sorted(solved, reverse=True)}


def span(vectors: Sequence[Vector]) -> Span:
    combinations = {} if _are_evidently_independent(vectors) else _combinations(vectors)
    return Span(tuple(k for k in range(len(vectors)) if k not in combinations), combinations)


class Solver:
    """A solver solves rows . x = targets for independent rows. Coordinates outside `pivots` are 0."""

    def __init__(self, rows: Sequence[Vector]) -> None:
        columns = _regular_columns(rows) if _is_dense(rows) else None
        self._method = SparseLU(rows) if columns is None else rational_matrix(rows, columns)
        self.pivots = list(self._method.pivots) if isinstance(self._method, SparseLU) else columns or []
        if len(self.pivots) < len(rows):
            raise Undecided("the rows are dependent")

    def solve(self, targets: Vector) -> Vector:
        return self.solve_all([targets])[0]

    def solve_all(self, targets: Sequence[Vector]) -> list[Vector]:
        method, places = self._method, range(len(self.pivots))
        if isinstance(method, SparseLU):
            return [method.solve(target) or {} for target in targets]
        if not all_rational(targets):
            inverse = self.solve_all([{k: ONE} for k in places])
            return [combination((x, inverse[k]) for k, x in target.items()) for target in targets]
        table = method.solve(rational_matrix(targets, places).transpose()).transpose().tolist()
        return [{j: x for j, x in zip(self.pivots, row, strict=True) if x} for row in table]


def solve(rows: Sequence[Vector], targets: Sequence[Scalar], free: Vector | None = None) -> Vector | None:
    """Return an x with rows . x = targets, or None. Coordinates that the equations leave open come from `free`."""
    columns = columns_of(rows)
    last = min([0, *columns, *(free or ())]) - 1
    extended = [row if is_absent(b) else {**row, last: b} for row, b in zip(rows, targets, strict=True)]
    if not _is_dense(extended):
        return SparseLU(rows, in_order=len(rows) != len(columns)).solve(dict(enumerate(targets)), free)
    pivots = _reduce_in_flint(extended, [*columns, last])
    if last in pivots:
        return None
    given = {j: entry for j, entry in (free or {}).items() if j not in pivots}
    known = {last: ONE, **scaled(given, -ONE)}
    return given | {j: x for j, x in row_products(pivots, known).items() if not is_absent(x)}


def kernel(rows: Sequence[Vector], size: int) -> list[Vector]:
    """Return a basis of the x with rows . x = 0. The first entry of each is a 1 where the others have none."""
    pivots = _echelon(rows, in_order=False)
    columns = transpose(pivots)
    return [{j: ONE, **scaled(columns.get(j, {}), -ONE)} for j in range(size) if j not in pivots]
