"""The cones that are not polyhedral. A vector and its dual meet in the plain dot product."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from flint import fmpq

from kktcheck.arithmetic.linear.quadratic import form_signs
from kktcheck.arithmetic.linear.symmetric import table_of, triangle, unpacked
from kktcheck.arithmetic.linear.vectors import Matrix, Vector
from kktcheck.arithmetic.numbers.functions import HALF, power
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, enclose, sign, total


class ConvexCone(Protocol):
    @property
    def centre(self) -> list[Number]:
        """Return a point inside both the cone and its dual."""

    @property
    def dual(self) -> "ConvexCone": ...

    def side(self, vector: Sequence[Number]) -> int:
        """Return 1 inside the cone, 0 on its boundary and -1 outside."""

    def separating(self, outside: Sequence[Number]) -> list[Number]:
        """Return a member whose product with a vector outside the dual cone is negative."""

    def face(self, dual: Sequence[Number]) -> list[Vector]:
        """Return linear functions that vanish on each member whose product with this member of the dual cone is 0."""

    def as_matrix(self) -> list[list[dict[int, float]]]:
        """Return a matrix of linear functions that is semidefinite on about this cone. It serves only guesses."""


@dataclass(frozen=True)
class Semidefinite:
    """The members are packed semidefinite matrices. In the dual, an entry off the diagonal counts for two places."""

    rows: int
    is_dual: bool = False

    @property
    def centre(self) -> list[Number]:
        return [ONE if i == j else ZERO for i, j in triangle(self.rows)]

    @property
    def dual(self) -> "Semidefinite":
        return Semidefinite(self.rows, not self.is_dual)

    @property
    def scales(self) -> list[fmpq]:
        return [HALF if self.is_dual and i != j else ONE for i, j in triangle(self.rows)]

    def matrix(self, vector: Sequence[Number]) -> Matrix:
        return unpacked([x * scale for x, scale in zip(vector, self.scales, strict=True)])

    def side(self, vector: Sequence[Number]) -> int:
        signs = form_signs(self.matrix(vector))
        return -1 if signs.negative is not None else int(signs.is_positive)

    def separating(self, outside: Sequence[Number]) -> list[Number]:
        v = form_signs(self.dual.matrix(outside)).negative or {}
        return [v.get(i, ZERO) * v.get(j, ZERO) / s for (i, j), s in zip(triangle(self.rows), self.scales, strict=True)]

    def face(self, dual: Sequence[Number]) -> list[Vector]:
        """Two semidefinite matrices with the inner product 0 have the product 0."""
        places, scales = table_of(range(len(dual))), self.scales
        columns = self.dual.matrix(dual).values()
        return [{row[j]: x * scales[row[j]] for j, x in column.items()} for row in places for column in columns]

    def as_matrix(self) -> list[list[dict[int, float]]]:
        return table_of([{k: float(scale)} for k, scale in enumerate(self.scales)])


@dataclass(frozen=True, eq=False)
class NormCone:
    """The members are the (t, u) with t >= sum(weights[i] * |u[i]|^p)^(1/p), for p > 1 and positive weights."""

    p: fmpq
    weights: tuple[Number, ...]

    @property
    def centre(self) -> list[Number]:
        return [ONE, *[ZERO] * len(self.weights)]

    @cached_property
    def dual(self) -> "NormCone":
        return NormCone(self.p / (self.p - 1), tuple(power(weight, 1 / (1 - self.p)) for weight in self.weights))

    def _raised_norm(self, entries: Sequence[Number]) -> Number:
        is_even = self.p.q == 1 and self.p.p % 2 == 0
        sizes = entries if is_even else [x * sign(x) for x in entries]
        raised_norm: Number = total([weight * power(x, self.p) for weight, x in zip(self.weights, sizes, strict=True)])
        return raised_norm

    def side(self, vector: Sequence[Number]) -> int:
        return -1 if sign(vector[0]) < 0 else sign(power(vector[0], self.p) - self._raised_norm(vector[1:]))

    def separating(self, outside: Sequence[Number]) -> list[Number]:
        """The member comes from the case of equality in Hölder's inequality."""
        pairs = zip(self.dual.weights, outside[1:], strict=True)
        if self.p == 2:
            entries = [-weight * z for weight, z in pairs]
        else:
            entries = [-weight * sign(z) * power(z * sign(z), self.dual.p - 1) for weight, z in pairs]
        return [power(self._raised_norm(entries), 1 / self.p), *entries] if any(map(sign, entries)) else self.centre

    def face(self, dual: Sequence[Number]) -> list[Vector]:
        if sign(dual[0]) == 0:
            return []
        ray = self.separating(dual)
        return [{k: ray[0], 0: -x} for k, x in enumerate(ray) if k]

    def as_matrix(self) -> list[list[dict[int, float]]]:
        """The matrix is an arrow matrix, which is exact for p = 2."""
        arms = [{k: float(enclose(weight)) ** float(1 / self.p)} for k, weight in enumerate(self.weights, 1)]
        body = [[arm, *({0: 1.0} if j == i else {} for j in range(len(arms)))] for i, arm in enumerate(arms)]
        return [[{0: 1.0}, *arms], *body]
