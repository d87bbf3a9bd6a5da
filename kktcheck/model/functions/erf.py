"""The error function: 2/sqrt(pi) times the integral of exp(-t^2) from 0 to x."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from types import ModuleType
from typing import TYPE_CHECKING, Any

from flint import arb, fmpq

from kktcheck.arithmetic.intervals import Range
from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, Scalar
from kktcheck.base.errors import Undecided
from kktcheck.model.functions.base import INCREASING, ODD, REALS, AnalyticFunction, Function, Notation
from kktcheck.model.functions.exponential import EXP

if TYPE_CHECKING:
    from kktcheck.model.calculus.asymptotics import AsymptoticSeries
    from kktcheck.model.calculus.terms import Term


_erf = fn.transcendental("erf", arb.erf, at=0, value=ZERO, parity=ODD)


def _slope_at_zero() -> Number:
    return 2 * fn.power(fn.pi(), -fn.HALF)


class Erf(AnalyticFunction):
    name = "erf"
    notation = Notation(r"\operatorname{erf}", sympy="erf")
    domain = REALS
    grows_exponentially = False
    range = Range(-ONE, ONE)
    has_open_range = True
    parity = ODD
    is_log_convex = False
    has_log_concave_derivative = True
    is_meromorphic = True
    breakpoints = tuple(fmpq(side * size) for size in (1, 2) for side in (1, -1))

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        if order == 0:
            return [_erf(x)]
        # The derivative g solves g' = -2*x*g. Its coefficients follow a 0 that starts the recurrence.
        scale: Scalar = 2 * arb.pi().rsqrt() if isinstance(x, arb) else _slope_at_zero()
        g: list[Scalar] = [ZERO, fn.exp(-fn.power(x, 2)) * scale]
        for k in range(1, order):
            g.append((x * g[-1] + g[-2]) * fmpq(-2, k))
        return [_erf(x)] + [g[k] / k for k in range(1, order + 1)]

    def derivative(self, u: Term, y: Term) -> Term:
        return (-(u**2)).apply(EXP) * _slope_at_zero()

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.vectorize(math.erf, otypes=[float])(x)

    def monotonicity(self, x: Range) -> int:
        return INCREASING

    def curvature(self, x: Range) -> int:
        return -x.side

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        if x.diverges:
            with suppress(Undecided):
                return (x * x * -ONE).exp().order() + x.side  # 0 < 1 - erf(x) <= exp(-x^2) for x >= 0.
        return None

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return [(y > 0) == (u > 0), (y < 0) == (u < 0), y * y < 1, 3 * y * y <= 4 * u * u]


ERF = Erf()
