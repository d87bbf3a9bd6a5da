"""Long weighted sums, held as one SymPy node so that `A @ x` costs no term per entry of A."""

from collections.abc import Sequence
from typing import Any

import sympy
from flint import fmpq
from sympy import Expr

SHORT = 24
"""Sums of up to this many terms are ordinary SymPy sums."""


class Combination(sympy.Expr):  # type: ignore[misc]
    """sum(weights[i] * args[i]), with rational weights. Build it with `combine`."""

    is_commutative = True
    weights: tuple[fmpq, ...]

    def __new__(cls, weights: Sequence[fmpq], *terms: Expr) -> "Combination":
        node: Combination = sympy.Expr.__new__(cls, *terms)
        node.weights = tuple(weights)
        return node

    @property
    def func(self) -> Any:
        return lambda *terms: Combination(self.weights, *terms)

    def _hashable_content(self) -> tuple[Any, ...]:
        return (" ".join(map(str, self.weights)), *self.args)

    def _eval_derivative(self, symbol: sympy.Symbol) -> Expr:
        return self.definition().diff(symbol)

    def definition(self) -> Expr:
        return _ordinary_sum(self.weights, self.args)


def combine(weights: Sequence[fmpq], terms: Sequence[Expr]) -> Expr:
    """sum(weights[i] * terms[i])."""
    pairs = [(weight, term) for weight, term in zip(weights, terms, strict=True) if weight]
    weights, terms = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return _ordinary_sum(weights, terms) if len(pairs) <= SHORT else Combination(weights, *terms)


def _ordinary_sum(weights: Sequence[fmpq], terms: Sequence[Expr]) -> Expr:
    return sympy.Add(*(sympy.Rational(int(w.p), int(w.q)) * term for w, term in zip(weights, terms, strict=True)))
