"""A power with a constant exponent."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

from flint import arb, fmpq

from kktcheck.arithmetic.intervals import Range
from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, Scalar, enclose, sign
from kktcheck.base.errors import Undefined
from kktcheck.model.functions.base import CONVEX, EVEN, ODD, REALS, UNKNOWN, AnalyticFunction, Domain, Function

if TYPE_CHECKING:
    from kktcheck.model.calculus.asymptotics import AsymptoticSeries
    from kktcheck.model.calculus.terms import Term


POSITIVE_BREAKPOINTS = tuple(fmpq(2) ** k for k in (-200, -50, -10, -2, 0, 2, 10, 50, 200))

_NONZERO = Domain(None, None, is_closed=False, poles="at zero", complaint="a divisor must not be zero")
_NONNEGATIVE = Domain(0, None, is_closed=True, poles=None, complaint="the base of a root must not be negative")
_POSITIVE = Domain(0, None, is_closed=False, poles=None, complaint="the base of a negative root must be positive")


class ConstantPower(AnalyticFunction):
    """This is x^exponent. The exponent may hold symbolic parameters, so its sign is asked for only at need."""

    name = "power"
    notation = None
    grows_exponentially = False
    has_open_range = False
    is_log_convex = False
    has_log_concave_derivative = False
    breakpoints = POSITIVE_BREAKPOINTS

    def __init__(self, exponent: Number) -> None:
        self.exponent = exponent
        self.whole = int(exponent.p) if isinstance(exponent, fmpq) and exponent.q == 1 else None
        self.ends = (0,) if self.whole is None else ()

    @property
    def key(self) -> Hashable:
        return self.name, str(self.exponent) if isinstance(self.exponent, fmpq) else id(self.exponent)

    @property
    def domain(self) -> Domain:
        if self.whole is not None:
            return REALS if self.whole >= 0 else _NONZERO
        return _NONNEGATIVE if sign(self.exponent) > 0 else _POSITIVE

    @property
    def range(self) -> Range:
        return Range() if self.parity == ODD else Range(ZERO)

    @property
    def parity(self) -> int:
        return UNKNOWN if self.whole is None else ODD if self.whole % 2 else EVEN

    @property
    def is_meromorphic(self) -> bool:
        return self.whole is not None

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        exponent, degree = self.exponent, self.whole
        if degree is not None and degree >= 0:
            return [math.comb(degree, k) * fn.power(x, degree - k) if k <= degree else ZERO for k in range(order + 1)]
        if sign(x) == 0 and (order or sign(exponent) <= 0):
            raise Undefined("a power has no derivative where its base is 0")
        p: Scalar = exponent.ball if isinstance(x, arb) and not isinstance(exponent, fmpq) else exponent
        result = [fn.power(x, p) if isinstance(p, fmpq) else ZERO if sign(x) == 0 else fn.exp(p * fn.log(x))]
        inverse = 1 / x if order else ONE
        for k in range(order):
            result.append(result[-1] * inverse * ((p - k) / (k + 1)))
        return result

    def derivative(self, u: Term, y: Term) -> Term:
        if self.whole is None:
            return y * u**-1 * self.exponent
        return u ** (self.whole - 1) * self.whole if self.whole not in (0, 1) else u * 0 + self.whole

    def floats(self, x: Any, np: ModuleType) -> Any:
        return x ** float(enclose(self.exponent))

    def monotonicity(self, x: Range) -> int:
        direction = sign(self.exponent)
        if self.parity == EVEN:
            return x.side * direction
        return UNKNOWN if self._straddles_pole(x) else direction

    def curvature(self, x: Range) -> int:
        if self._straddles_pole(x):
            return UNKNOWN
        if self.parity == EVEN:
            return CONVEX
        for_positive_base = sign(self.exponent) * sign(self.exponent - 1)
        return for_positive_base * x.side if self.parity == ODD else for_positive_base

    def _straddles_pole(self, x: Range) -> bool:
        return self.whole is not None and self.whole < 0 and not x.side

    def image(self, x: Range) -> Range:
        """Powers are the commonest nodes by far, and their sign on each half line gives a sharper bound."""
        if self.parity == ODD and not x.side:
            return super().image(x)
        size = x.absolute()
        if sign(self.exponent) > 0:
            result = Range(self._value_or(size.low, None), self._value_or(size.high, None))
        else:
            result = Range(self._value_or(size.high, ZERO), self._value_or(size.low, None))
        return result.scaled(-ONE) if self.parity == ODD and x.side < 0 else result

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        return x.power(self.exponent) if isinstance(self.exponent, fmpq) else (x.log() * self.exponent).exp()

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return [(y > 0) == (u > 0)] if self.whole is None else []
