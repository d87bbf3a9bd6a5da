"""The hyperbolic sine, cosine and tangent. Their exact values are written with exponentials."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from types import ModuleType
from typing import TYPE_CHECKING, Any

from kktcheck.arithmetic.intervals import Range
from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.real import ONE, Scalar
from kktcheck.base.errors import Undecided
from kktcheck.model.functions.base import CONVEX, EVEN, INCREASING, ODD, REALS, AnalyticFunction, Function, Notation
from kktcheck.model.functions.recurrences import periodic, riccati

if TYPE_CHECKING:
    from kktcheck.model.calculus.asymptotics import AsymptoticSeries
    from kktcheck.model.calculus.terms import Term


def _cosh_sinh(x: Scalar) -> tuple[Scalar, Scalar]:
    up, down = fn.exp(x), fn.exp(-x)
    return (up + down) / 2, (up - down) / 2


class Sinh(AnalyticFunction):
    name = "sinh"
    notation = Notation(r"\sinh", sympy="sinh")
    domain = REALS
    grows_exponentially = True
    range = Range()
    has_open_range = False
    parity = ODD
    is_log_convex = False
    has_log_concave_derivative = False
    is_meromorphic = True

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        return periodic(*reversed(_cosh_sinh(x)), order=order)

    def derivative(self, u: Term, y: Term) -> Term:
        return u.apply(COSH)

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.sinh(x)

    def monotonicity(self, x: Range) -> int:
        return INCREASING

    def curvature(self, x: Range) -> int:
        return x.side

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        return None

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        yield from [(y > 0) == (u > 0), (y < 0) == (u < 0), y * y >= u * u]
        if COSH in others:
            yield others[COSH] * others[COSH] - y * y == 1


class Cosh(AnalyticFunction):
    name = "cosh"
    notation = Notation(r"\cosh", sympy="cosh")
    domain = REALS
    grows_exponentially = True
    range = Range(ONE)
    has_open_range = False
    parity = EVEN
    is_log_convex = True
    has_log_concave_derivative = False
    is_meromorphic = True

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        return periodic(*_cosh_sinh(x), order=order)

    def derivative(self, u: Term, y: Term) -> Term:
        return u.apply(SINH)

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.cosh(x)

    def monotonicity(self, x: Range) -> int:
        return x.side

    def curvature(self, x: Range) -> int:
        return CONVEX

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        return None

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        yield y >= 1 + u * u / 2
        if SINH in others:
            yield y * y - others[SINH] * others[SINH] == 1


class Tanh(AnalyticFunction):
    name = "tanh"
    notation = Notation(r"\tanh", sympy="tanh")
    domain = REALS
    grows_exponentially = False
    range = Range(-ONE, ONE)
    has_open_range = True
    parity = ODD
    is_log_convex = False
    has_log_concave_derivative = True
    is_meromorphic = True

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        return riccati(1 - 2 / (fn.exp(2 * x) + 1), -1, order)

    def derivative(self, u: Term, y: Term) -> Term:
        return 1 - y**2

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.tanh(x)

    def monotonicity(self, x: Range) -> int:
        return INCREASING

    def curvature(self, x: Range) -> int:
        return -x.side

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        if x.diverges:
            with suppress(Undecided):
                return (((x * (-2 * x.side)).exp() + 1).power(-ONE) * 2 - 1) * x.side
        return None

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return [(y > 0) == (u > 0), (y < 0) == (u < 0), y * y <= u * u]


SINH, COSH, TANH = Sinh(), Cosh(), Tanh()
