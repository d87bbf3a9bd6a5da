"""Long weighted sums, held as one SymPy node so that `A @ x` costs no term per entry of A."""

from collections.abc import Sequence
from functools import cmp_to_key
from typing import Any

import sympy
from flint import fmpq
from sympy import Expr

SHORT = 24
"""Sums of up to this many terms are ordinary SymPy sums."""
_SYMPY_ORDER = cmp_to_key(sympy.Basic.compare)


class Combination(sympy.Expr):  # type: ignore[misc]
    """A combination is sum(weights[i] * args[i]), with rational weights. Build it with `combine`."""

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
    """Return sum(weights[i] * terms[i])."""
    pairs = [(weight, term) for weight, term in zip(weights, terms, strict=True) if weight]
    weights, terms = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return _ordinary_sum(weights, terms) if len(pairs) <= SHORT else Combination(weights, *terms)


def _ordinary_sum(weights: Sequence[fmpq], terms: Sequence[Expr]) -> Expr:
    split = [term.as_coeff_Mul(rational=True) for term in terms]
    if len({rest for _, rest in split if rest.is_Symbol}) < len(terms):
        return sympy.Add(*(_rational(weight) * term for weight, term in zip(weights, terms, strict=True)))
    pairs = ((weight * fmpq(factor.p, factor.q), x) for weight, (factor, x) in zip(weights, split, strict=True))
    parts = [plain_product(weight, [x]) for weight, x in pairs if weight]
    return sympy.Add._from_args(sorted(parts, key=_SYMPY_ORDER), True)  # There are no like terms to gather.


def plain_product(weight: fmpq, factors: Sequence[Expr]) -> Expr | None:
    """Return SymPy's own product where there is nothing to simplify, which SymPy takes long to find out.

    That is so for different symbols times at most one sum, which must not stand alone. Otherwise None is returned.
    """
    symbols = {factor for factor in factors if factor.is_Symbol}
    if not weight or not symbols or len(symbols) + any(factor.is_Add for factor in factors) < len(factors):
        return None
    ordered = sorted(factors, key=_SYMPY_ORDER)
    return sympy.Mul._from_args(ordered if weight == 1 else [_rational(weight), *ordered], True)


def _rational(number: fmpq) -> Expr:
    return sympy.Rational(int(number.p), int(number.q))
