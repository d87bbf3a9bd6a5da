"""Long linear functions with rational weights, such as the rows of `A @ x`, which FLINT evaluates whole."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from flint import arb, arb_mat, fmpq, fmpq_mat

from kktcheck.arithmetic.linear.vectors import Vector, add_to, combination, rational_matrix, sparse
from kktcheck.arithmetic.numbers.real import ONE, Scalar

LONG = 32


class Linear:
    def __init__(self, gradient: Vector) -> None:
        self.gradient, self.width = gradient, max(gradient) + 1
        """The gradient is shared, so nothing may change it."""
        self.is_full = 4 * len(gradient) > self.width

    @cached_property
    def row(self) -> fmpq_mat:
        return rational_matrix([self.gradient], range(self.width))


def as_column(entries: Sequence[Any]) -> fmpq_mat | arb_mat | None:
    """Return the entries as a FLINT column if they are rationals or balls, and otherwise None."""
    kinds = set(map(type, entries))
    return (fmpq_mat if kinds == {fmpq} else arb_mat)(len(entries), 1, entries) if kinds in ({fmpq}, {arb}) else None


def add_gradients(target: Vector, terms: Iterable[tuple[Scalar, Linear]]) -> None:
    sums: dict[tuple[int, type], Any] = {}
    others = []
    for weight, linear in terms:
        if linear.is_full and isinstance(weight, fmpq | arb):
            row = linear.row * weight if isinstance(weight, fmpq) else arb_mat(linear.row) * weight
            key = linear.width, type(weight)
            sums[key] = sums[key] + row if key in sums else row
        else:
            others.append((weight, linear.gradient))
    add_to(target, ONE, combination(others))
    for row in sums.values():
        add_to(target, ONE, sparse(row.entries()))
