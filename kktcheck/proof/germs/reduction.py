"""Shrinks a system to the few variables that first and second derivatives do not settle.

Functions with independent gradients become coordinates: an equality's is 0, and an inequality's is a
nonnegative slack. A slack that raises every remaining function is best left at 0. If one inequality remains,
it is minimised over the directions in which it curves upward. None of this changes whether there are solutions.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kktcheck.arithmetic.linear.elimination import Solver, kernel, span
from kktcheck.arithmetic.linear.quadratic import complete_squares
from kktcheck.arithmetic.linear.vectors import Vector, restrict, scaled, transpose
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.arithmetic.series import Series
from kktcheck.base.errors import Undecided
from kktcheck.proof.germs.system import System
from kktcheck.proof.oracle import Relation

MAX_VARIABLES = 100


@dataclass(frozen=True)
class Germ:
    """The functions are series. In a solution the `signed` variables are nonnegative, and the `positive` ones not 0."""

    size: int
    functions: Sequence[tuple[Series, Relation]]
    signed: frozenset[int]
    positive: frozenset[int]


class Reduction:
    """The variables are the slacks of `slacks`, then the original coordinates in `kept`."""

    def __init__(self, system: System, depth: int = 2) -> None:
        """`depth` 0 only changes coordinates, 1 also drops slacks, and 2 also minimises."""
        self.system, relations = system, system.relations
        found = span(system.gradients)
        self.basis, self.remaining = found.basis, list(found.combinations)

        def raises_all(b: int) -> bool:
            rows = found.combinations.items()
            return bool(rows) and all(relations[k] != "=" and sign(row.get(b, ZERO)) < 0 for k, row in rows)

        inequalities = [b for b in self.basis if relations[b] != "="]
        self.slacks = [b for b in inequalities if relations[b] == "<" or depth < 1 or not raises_all(b)]
        tangent = kernel([system.gradients[b] for b in self.basis], system.size)
        self.kept = [next(iter(vector)) for vector in tangent]
        self.minimised = False
        self._multipliers: Vector | None = None
        if len(self.remaining) == 1:
            (last,) = self.remaining
            self._multipliers = scaled(found.combinations[last], -ONE)
            self._hessian = system.hessian({last: ONE, **self._multipliers})
            if depth >= 2 and relations[last] != "=":
                rest = complete_squares(restrict(self._hessian, tangent), range(len(tangent))).rest
                self.kept, self.minimised = [self.kept[k] for k in rest], len(rest) < len(tangent)
        self.size = len(self.slacks) + len(self.kept)
        if self.size > MAX_VARIABLES:
            raise Undecided("too many directions are flat")

    @cached_property
    def _unknown(self) -> list[int]:
        return sorted(set(range(self.system.size)) - set(self.kept))

    @cached_property
    def _inverse(self) -> list[Vector]:
        """These are the columns of the inverse Jacobian for `_solve`. The multipliers come after the coordinates."""
        size, unknown = self.system.size, set(self._unknown)
        rows = [{j: x for j, x in self.system.gradients[b].items() if j in unknown} for b in self.basis]
        if self._multipliers is not None:
            columns = transpose({size + k: row for k, row in enumerate(rows)})
            for i in self._unknown:
                rows.append({j: x for j, x in self._hessian[i].items() if j in unknown} | columns.get(i, {}))
        return Solver(rows).solve_all([{k: ONE} for k in range(len(rows))])

    def _solve(self, values: Sequence[Series], order: int) -> tuple[list[Series], dict[int, Series]]:
        """Return the coordinates and multipliers as series, right up to `order`. Each pass gains one degree."""
        size, zero = self.system.size, values[0].constant(ZERO)
        slacks = dict(zip(self.slacks, values, strict=False))
        z = [zero] * size + [zero + (self._multipliers or {}).get(b, ZERO) for b in self.basis]
        for i, value in zip(self.kept, values[len(self.slacks) :], strict=True):
            z[i] = value
        passes = order if self._unknown else 0
        for precision in range(1, passes + 1):
            short = [series.resized(precision) for series in z]
            along = self.system.along(short[:size])
            residuals = [along.value(b) + slacks.get(b, ZERO) for b in self.basis]
            if self._multipliers is not None:
                weights: dict[int, Any] = {self.remaining[0]: ONE, **dict(zip(self.basis, short[size:], strict=True))}
                gradient = along.gradient(weights)
                residuals += [(short[0] * 0 + gradient.get(i, ZERO)).tail() for i in self._unknown]
            for residual, column in zip(residuals, self._inverse, strict=True):
                residual = residual.resized(zero.precision)
                if residual.is_absent:
                    continue
                for j, entry in column.items():
                    z[j] = z[j] - residual * entry
        return z[:size], dict(zip(self.basis, z[size:], strict=True))

    def lift(self, values: Sequence[Series]) -> list[Series]:
        """Return the original coordinates, where the reduced ones take these values."""
        return self._solve(values, values[0].precision)[0]

    def germ(self, precision: int) -> Germ:
        variables = Series.variables(self.size, precision)
        if not self.remaining:
            series = []
        elif self._multipliers is None:
            along = self.system.along(self.lift(variables))
            series = [along.value(k) for k in self.remaining]
        else:
            # The Lagrangian is stationary in all that was solved for, so half the digits give its whole value.
            offsets, multipliers = self._solve(variables, precision // 2)
            along, slacks = self.system.along(offsets), dict(zip(self.slacks, variables, strict=False))
            terms = (weight * (along.value(b) + slacks.get(b, ZERO)) for b, weight in multipliers.items())
            series = [sum(terms, along.value(self.remaining[0]))]
        relations = self.system.relations
        return Germ(
            self.size,
            [(function, relations[k]) for function, k in zip(series, self.remaining, strict=True)],
            frozenset(range(len(self.slacks))),
            frozenset(i for i, b in enumerate(self.slacks) if relations[b] == "<"),
        )
