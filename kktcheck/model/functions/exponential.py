"""The exponential, the logarithm, and x*log(x)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

from flint import fmpq

from kktcheck.arithmetic.intervals import Range
from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Scalar, sign
from kktcheck.model.functions.base import (
    CONCAVE,
    CONVEX,
    INCREASING,
    REALS,
    UNKNOWN,
    AnalyticFunction,
    Domain,
    Function,
    Implication,
    Notation,
)
from kktcheck.model.functions.power import POSITIVE_BREAKPOINTS
from kktcheck.model.functions.recurrences import periodic

if TYPE_CHECKING:
    from kktcheck.model.calculus.asymptotics import AsymptoticSeries
    from kktcheck.model.calculus.terms import Term


def _exponential_axioms(t: Any, value: Any) -> list[Any]:
    """A Taylor polynomial of odd degree lies below value = exp(t), and likewise below exp(-t)."""

    def polynomials(s: Any) -> list[Any]:
        return [1 + s, 1 + s + s * s / 2 + s * s * s / 6]

    return [value >= below for below in polynomials(t)] + [value * below <= 1 for below in polynomials(-t)]


class Exp(AnalyticFunction):
    name = "exp"
    notation = Notation(r"\exp", sympy="exp")
    domain = REALS
    grows_exponentially = True
    range = Range(ZERO)
    has_open_range = True
    parity = UNKNOWN
    is_log_convex = True
    has_log_concave_derivative = True
    is_meromorphic = True
    breakpoints = tuple(fmpq(side * size) for size in (1, 4, 16, 64) for side in (1, -1))

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        return periodic(fn.exp(x), order=order)

    def derivative(self, u: Term, y: Term) -> Term:
        return y

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.exp(x)

    def monotonicity(self, x: Range) -> int:
        return INCREASING

    def curvature(self, x: Range) -> int:
        return CONVEX

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        return x.exp()

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return [*_exponential_axioms(u, y), y > 0]


class Log(AnalyticFunction):
    name = "log"
    notation = Notation(r"\log", sympy="log", aliases=("ln",))
    domain = Domain(0, None, is_closed=False, poles=None, complaint="the argument of a logarithm must be positive")
    grows_exponentially = False
    range = Range()
    has_open_range = False
    parity = UNKNOWN
    is_log_convex = False
    has_log_concave_derivative = False
    is_meromorphic = False
    breakpoints = POSITIVE_BREAKPOINTS

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        return [fn.log(x)] + [fn.power(x, -k) * fmpq((-1) ** (k + 1), k) for k in range(1, order + 1)]

    def derivative(self, u: Term, y: Term) -> Term:
        return u**-1

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.log(x)

    def monotonicity(self, x: Range) -> int:
        return INCREASING

    def curvature(self, x: Range) -> int:
        return CONCAVE

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        return x.log()

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return _exponential_axioms(y, u)


class XLogX(AnalyticFunction):
    """This is x*log(x), which is 0 at 0. The reader finds it in products."""

    name = "XLogX"
    notation = None
    domain = Domain(0, None, is_closed=True, poles=None, complaint="the argument of a logarithm must not be negative")
    grows_exponentially = False
    has_open_range = False
    parity = UNKNOWN
    is_log_convex = False
    has_log_concave_derivative = False
    is_meromorphic = False

    @property
    def range(self) -> Range:
        return Range(-fn.exp(-ONE))

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        if order == 0 and sign(x) == 0:
            return [ZERO]
        logs = LOG.taylor(x, order)
        return [x * logs[0]] + [x * logs[k] + logs[k - 1] for k in range(1, order + 1)]

    def derivative(self, u: Term, y: Term) -> Term:
        return u.apply(LOG) + 1

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.where(x == 0, 0, x * np.log(x))

    def monotonicity(self, x: Range) -> int:
        return UNKNOWN

    def curvature(self, x: Range) -> int:
        return CONVEX

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        return x if x.size is None else x * x.log()

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return [y >= u - 1, y <= u * u - u, Implication(u >= 8, y >= 2 * u)]


EXP, LOG, X_LOG_X = Exp(), Log(), XLogX()
