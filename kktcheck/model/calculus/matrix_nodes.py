"""Determinants and inverses of matrices of nodes."""

import itertools
from collections.abc import Sequence
from functools import cache

from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, constant, product, raised, weighted_sum

Table = list[list[Node]]
MAX_ROWS = 8
"""Principal minors are listed for a matrix of at most this many rows. Each further row doubles their number."""


class Expanded:
    """The determinant and inverse come from Laplace's expansion, which adds no poles: it has no other divisor."""

    def __init__(self, table: Table) -> None:
        self._table, self._every = table, tuple(range(len(table)))
        self._minor = cache(self._expand)
        self.determinant = self._minor(self._every, self._every)

    def _expand(self, rows: tuple[int, ...], columns: tuple[int, ...]) -> Node:
        check_time()
        terms = (
            ((-1) ** k, product([self._table[rows[0]][j], self._minor(rows[1:], _omit(columns, k))]))
            for k, j in enumerate(columns)
        )
        return weighted_sum(terms) if rows else constant(ONE)

    def inverse(self, i: int, j: int) -> Node:
        cofactor = self._minor(_omit(self._every, j), _omit(self._every, i))
        return weighted_sum([((-1) ** (i + j), product([cofactor, raised(self.determinant, -1)]))])


def minor(table: Table, rows: Sequence[int], columns: Sequence[int]) -> Node:
    return Expanded([[table[i][j] for j in columns] for i in rows]).determinant


def principal_minors(table: Table) -> dict[tuple[int, ...], Node]:
    """Return the principal minors by their rows, smallest first.

    The matrix is semidefinite just when none is negative.
    """
    if len(table) > MAX_ROWS:
        raise Undecided("the matrix has too many principal minors")
    every = range(len(table))
    return {rows: minor(table, rows, rows) for k in every for rows in itertools.combinations(every, k + 1)}


def _omit(places: tuple[int, ...], place: int) -> tuple[int, ...]:
    return (*places[:place], *places[place + 1 :])


class Eliminated:
    """The determinant and inverse come from elimination.

    The matrix must be positive definite, so that no pivot is 0.
    """

    def __init__(self, table: Table) -> None:
        side, rest = len(table), [list(row) for row in table]
        self._factors: Table = []
        for k in range(side):
            self._factors.append([product([entry, raised(rest[k][k], -1)]) for entry in rest[k]])
            for i, j in itertools.combinations_with_replacement(range(k + 1, side), 2):
                rest[i][j] = weighted_sum([(1, rest[i][j]), (-1, product([rest[k][i], self._factors[k][j]]))])
        self._pivots = [rest[k][k] for k in range(side)]
        self.determinant = product(self._pivots)
        self.inverse = cache(self._entry)

    def _entry(self, i: int, j: int) -> Node:
        """Return an entry of the inverse by Takahashi's recurrence, for i <= j."""
        later = range(i + 1, len(self._pivots))
        terms = [(-1, product([self._factors[i][k], self.inverse(min(k, j), max(k, j))])) for k in later]
        return weighted_sum([*terms, *([(1, raised(self._pivots[i], -1))] if i == j else [])])
