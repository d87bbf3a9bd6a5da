"""Gaussian elimination. A pivot is proved nonzero and a dependency proved exact, or Undecided is raised."""

from collections.abc import Sequence
from dataclasses import dataclass

from flint import arb

from kktcheck.algebra.vectors import (
    DENSE,
    Matrix,
    Vector,
    add_to,
    all_rational,
    ball_matrix,
    columns_of,
    dot,
    is_absent,
    rational_matrix,
    scaled,
    sparse,
    transpose,
)
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.numbers.real import ONE, Real, Scalar, evident_sign, sign

MAX_BALL_ROWS = 300


def _pivot(row: Vector) -> int | None:
    """A column with a nonzero entry, or None for a zero row. Negative columns are bookkeeping."""
    columns = sorted(j for j in row if j >= 0)
    evident = [j for j in columns if evident_sign(row[j])]
    if evident and any(isinstance(row[j], arb) for j in columns):
        return max(evident, key=lambda j: float(arb(row[j]).abs_lower()))  # A large pivot keeps balls narrow.
    if evident:
        return next((j for j in evident if not isinstance(row[j], Real)), evident[0])
    doubt = None
    for j in columns:
        try:
            if sign(row[j]):
                return j
        except Undecided as reason:
            doubt = reason
    if doubt:
        raise doubt
    return None


def _eliminate(rows: Sequence[Vector]) -> tuple[Matrix, Matrix]:
    """Rows with a unit pivot (left out), by pivot column; and what is left of each dependent row, by its index."""
    pivots: Matrix = {}
    rest: Matrix = {}
    seen: set[int] = set()
    for index, source in enumerate(rows):
        check_time()
        row = dict(source)
        for j in [j for j in row if j in pivots]:
            add_to(row, -row.pop(j), pivots[j])
        column = _pivot(row)
        if column is None:
            rest[index] = {j: entry for j, entry in row.items() if j < 0}
            continue
        row = scaled(row, ONE / row.pop(column))
        for other in pivots.values() if column in seen else ():
            if column in other:
                add_to(other, -other.pop(column), row)
        pivots[column] = row
        seen.update(row)
    return pivots, rest


def _is_dense(rows: Sequence[Vector]) -> bool:
    entries, width = sum(map(len, rows)), len(columns_of(rows))
    return entries * min(len(rows), width) > DENSE and 20 * entries > len(rows) * width and all_rational(rows)


def _reduce_in_flint(rows: Sequence[Vector], columns: Sequence[int]) -> Matrix:
    echelon, rank = rational_matrix(rows, columns).rref()
    reduced = [{columns[j]: entry for j, entry in sparse(row).items()} for row in echelon.tolist()[:rank]]
    return {next(iter(row)): dict(list(row.items())[1:]) for row in reduced}


@dataclass(frozen=True)
class Span:
    """`basis` lists the vectors that do not depend on earlier ones; `combinations` gives the rest in their terms."""

    basis: tuple[int, ...]
    combinations: Matrix


def _are_evidently_independent(rows: Sequence[Vector]) -> bool:
    """Balls in FLINT, which spare a large elimination over irrational numbers."""
    columns, work = columns_of(rows), len(rows) * sum(map(len, rows))
    if work <= DENSE or len(rows) > min(len(columns), MAX_BALL_ROWS) or all_rational(rows):
        return False
    balls = ball_matrix(rows, columns)
    try:
        return all(entry.is_finite() for entry in (balls * balls.transpose()).inv().entries())
    except ZeroDivisionError:
        return False


def span(vectors: Sequence[Vector]) -> Span:
    if _are_evidently_independent(vectors):
        combinations: Matrix = {}
    elif _is_dense(vectors):
        reduced = _reduce_in_flint(list(transpose(dict(enumerate(vectors))).values()), range(len(vectors)))
        columns = transpose(reduced)
        combinations = {k: columns.get(k, {}) for k in range(len(vectors)) if k not in reduced}
    else:
        _, rest = _eliminate([{**vector, ~k: ONE} for k, vector in enumerate(vectors)])
        combinations = {k: {~j: -entry for j, entry in row.items() if ~j != k} for k, row in rest.items()}
    return Span(tuple(k for k in range(len(vectors)) if k not in combinations), combinations)


class Solver:
    """Solves rows . x = targets for independent rows and many targets."""

    def __init__(self, rows: Sequence[Vector]) -> None:
        tagged = [{**row, ~k: ONE} for k, row in enumerate(rows)]
        if _is_dense(rows):
            pivots = _reduce_in_flint(tagged, columns_of(rows) + [~k for k in range(len(rows))])
        else:
            pivots = _eliminate(tagged)[0]
        if sum(j >= 0 for j in pivots) < len(rows):
            raise Undecided("the rows are dependent")
        self.pivots = frozenset(pivots)
        self._columns = transpose(pivots)

    def solve(self, targets: Vector, free: Vector | None = None) -> Vector:
        """The solution whose coordinates outside `pivots` are those of `free`, or 0."""
        given = {j: entry for j, entry in (free or {}).items() if j not in self.pivots}
        result = dict(given)
        for j, entry in [*((~k, target) for k, target in targets.items()), *((j, -x) for j, x in given.items())]:
            add_to(result, entry, self._columns.get(j, {}))
        return result


def solve(rows: Sequence[Vector], targets: Sequence[Scalar], free: Vector | None = None) -> Vector | None:
    """An x with rows . x = targets, or None. Coordinates that the equations leave open come from `free`."""
    extended = [row if is_absent(b) else {**row, -1: b} for row, b in zip(rows, targets, strict=True)]
    if _is_dense(extended):
        pivots, rest = _reduce_in_flint(extended, [*columns_of(rows), -1]), Matrix()
    else:
        pivots, rest = _eliminate(extended)
    if -1 in pivots or any(sign(row[-1]) for row in rest.values() if row):
        return None
    given = {j: entry for j, entry in (free or {}).items() if j not in pivots}
    known = {-1: ONE, **scaled(given, -ONE)}
    return given | {j: entry for j, row in pivots.items() if not is_absent(entry := dot(row, known))}


def kernel(rows: Sequence[Vector], size: int) -> list[Vector]:
    """A basis of the x with rows . x = 0. The first entry of each is a 1 where the others have none."""
    pivots = _reduce_in_flint(rows, columns_of(rows)) if _is_dense(rows) else _eliminate(rows)[0]
    columns = transpose(pivots)
    return [{j: ONE, **scaled(columns.get(j, {}), -ONE)} for j in range(size) if j not in pivots]
