"""Sparse Gaussian elimination. A pivot is proved nonzero and a dependency proved exact, or Undecided is raised."""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flint import arb

from kktcheck.arithmetic.linear.vectors import Matrix, Vector, add_to, dot, is_absent, scaled
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Real, Scalar, enclose, evident_sign, sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

LARGE = 40
"""From this many rows on, the order of elimination is chosen to keep the rows short."""


class _Step(NamedTuple):
    """The `row`, less the earlier steps' rows times `shares`, is `pivot` times: 1 in `column`, and `rest`."""

    row: int
    column: int
    pivot: Scalar
    rest: Vector
    shares: Vector


class SparseLU:
    """The rows are factored as L times U. With `in_order`, or few rows, each row takes the first column that it can.

    Otherwise the row that is shortest by then goes next, so a system that is banded in some order stays sparse.
    """

    def __init__(self, rows: Sequence[Vector], in_order: bool = False) -> None:
        self.is_in_order = in_order or len(rows) < LARGE
        self._steps: list[_Step] = []
        self._left: Matrix = {}
        """These are the shares of each dependent row."""
        self.pivots: dict[int, int] = {}
        """This maps each pivot column to its step."""
        self._eliminate({index: (dict(row), Vector()) for index, row in enumerate(rows)})

    def _pivot_column(self, row: Vector, uses: Mapping[int, int]) -> int | None:
        """Return None for a zero row.

        Of equally good columns, take the first of those that the fewest later rows use.
        """
        if len(row) == 1 and evident_sign(*row.values()):
            return next(iter(row))
        columns = sorted(row, key=lambda j: (uses[j], j)) if uses else sorted(row)
        evident = [j for j in columns if evident_sign(row[j])]
        if evident and any(isinstance(row[j], arb) for j in columns):
            sizes = {j: float(enclose(row[j]).abs_lower()) for j in evident}  # A large pivot keeps balls narrow.
            least = max(sizes.values()) * (1e-3 if uses else 1)
            large = [j for j in evident if sizes[j] >= least]
            return max((j for j in large if uses.get(j, 0) <= 2 * uses.get(large[0], 0) + 2), key=sizes.__getitem__)
        if evident:
            best = (j for j in evident if uses.get(j, 0) == uses.get(evident[0], 0))
            return next((j for j in best if not isinstance(row[j], Real)), evident[0])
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

    def _eliminate(self, waiting: dict[int, tuple[Vector, Vector]]) -> None:
        """`waiting` has what is left of each row, and its shares."""
        users: dict[int, set[int]] = defaultdict(set)  # With rows whose entry has cancelled since.
        for index, (row, _) in waiting.items():
            for j in row:
                users[j].add(index)
        queue = sorted((0 if self.is_in_order else len(row), index) for index, (row, _) in waiting.items())
        while queue:
            length, index = heapq.heappop(queue)
            if index not in waiting or not (self.is_in_order or length == len(waiting[index][0])):
                continue
            row, shares = waiting.pop(index)
            for j in row:
                users[j].discard(index)
            column = self._pivot_column(row, {} if self.is_in_order else {j: len(users[j]) for j in row})
            if column is None:
                self._left[index] = shares
                continue
            pivot, k = row.pop(column), len(self._steps)
            rest, self.pivots[column] = scaled(row, ONE / pivot), k
            self._steps.append(_Step(index, column, pivot, rest, shares))
            others = [i for i in users.pop(column) if i in waiting and column in waiting[i][0]]
            for i in others:
                check_time()
                row, shares = waiting[i]
                shares[k] = row.pop(column)
                add_to(row, -shares[k], rest)
                if not self.is_in_order:
                    heapq.heappush(queue, (len(row), i))
            for j in rest:
                users[j].update(others)

    def combinations(self) -> Matrix:
        """Return each dependent row in terms of independent ones."""
        return {index: self._in_rows(shares) for index, shares in self._left.items()}

    def _in_rows(self, shares: Vector) -> Vector:
        shares, result, waiting = dict(shares), Vector(), sorted(-k for k in shares)
        while waiting:
            step = self._steps[k := -heapq.heappop(waiting)]
            if k in shares:
                for earlier in step.shares.keys() - shares.keys():
                    heapq.heappush(waiting, -earlier)
                result[step.row] = shares.pop(k) / step.pivot
                add_to(shares, -result[step.row], step.shares)
        return dict(sorted(result.items()))

    def solve(self, targets: Vector, free: Vector | None = None) -> Vector | None:
        """Return an x with rows . x = targets, or None. Coordinates that have no pivot come from `free`."""
        sides = self._forward(targets)
        if any(sign(targets.get(index, ZERO) - dot(shares, sides)) for index, shares in self._left.items()):
            return None
        return self._backward(sides, free or {})

    def _forward(self, targets: Vector) -> Vector:
        sides: Vector = {}
        for k, step in enumerate(self._steps):
            add_to(sides, ONE / step.pivot, {k: targets.get(step.row, ZERO) - dot(step.shares, sides)})
        return sides

    def _backward(self, sides: Vector, free: Vector) -> Vector:
        x = {j: entry for j, entry in free.items() if j not in self.pivots}
        for k, step in reversed(list(enumerate(self._steps))):
            if not is_absent(entry := sides.get(k, ZERO) - dot(step.rest, x)):
                x[step.column] = entry
        return x

    def echelon(self) -> Matrix:
        """Return the reduced rows by pivot column. Each has a 1 there, which is left out, and no other pivot column."""
        result: Matrix = {}
        for step in reversed(self._steps):
            check_time()
            row = result[step.column] = dict(step.rest)
            for j in [j for j in row if j in result]:
                add_to(row, -row.pop(j), result[j])
        return dict(reversed(result.items()))
