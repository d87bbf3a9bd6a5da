"""The sine, the cosine and the tangent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

from kktcheck.arithmetic.intervals import Range
from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, Scalar
from kktcheck.model.functions.base import (
    CONCAVE,
    CONVEX,
    EVEN,
    ODD,
    REALS,
    UNKNOWN,
    AnalyticFunction,
    Domain,
    Function,
    Notation,
)
from kktcheck.model.functions.recurrences import periodic, riccati

if TYPE_CHECKING:
    from kktcheck.model.calculus.asymptotics import AsymptoticSeries
    from kktcheck.model.calculus.terms import Term


def _arch_curvature(x: Range, start: Number) -> int:
    """Return the curvature on x of sin(t - start), if x lies within one of the three arches nearest to `start`."""
    for curvature, low in ((CONCAVE, start), (CONVEX, start + fn.pi()), (CONVEX, start - fn.pi())):
        if x.is_within(low, low + fn.pi()):
            return curvature
    return UNKNOWN


class Sin(AnalyticFunction):
    name = "sin"
    notation = Notation(r"\sin", sympy="sin")
    domain = REALS
    grows_exponentially = False
    range = Range(-ONE, ONE)
    has_open_range = False
    parity = ODD
    is_log_convex = False
    has_log_concave_derivative = False
    is_meromorphic = True

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        s, c = fn.sin(x), fn.cos(x)
        return periodic(s, c, -s, -c, order=order)

    def derivative(self, u: Term, y: Term) -> Term:
        return u.apply(COS)

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.sin(x)

    def monotonicity(self, x: Range) -> int:
        return UNKNOWN

    def curvature(self, x: Range) -> int:
        return _arch_curvature(x, ZERO)

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        return None

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return [y * y + others[COS] * others[COS] == 1] if COS in others else []


class Cos(AnalyticFunction):
    name = "cos"
    notation = Notation(r"\cos", sympy="cos")
    domain = REALS
    grows_exponentially = False
    range = Range(-ONE, ONE)
    has_open_range = False
    parity = EVEN
    is_log_convex = False
    has_log_concave_derivative = False
    is_meromorphic = True

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        s, c = fn.sin(x), fn.cos(x)
        return periodic(c, -s, -c, s, order=order)

    def derivative(self, u: Term, y: Term) -> Term:
        return -u.apply(SIN)

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.cos(x)

    def monotonicity(self, x: Range) -> int:
        return UNKNOWN

    def curvature(self, x: Range) -> int:
        return _arch_curvature(x, -fn.pi() / 2)

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        return None

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return [y * y + others[SIN] * others[SIN] == 1] if SIN in others else []


SIN, COS = Sin(), Cos()


class Tan(AnalyticFunction):
    name = "tan"
    notation = Notation(r"\tan", sympy="tan")
    domain = Domain(None, None, is_closed=False, poles=COS, complaint="`tan` has a pole there")
    grows_exponentially = False
    range = Range()
    has_open_range = False
    parity = ODD
    is_log_convex = False
    has_log_concave_derivative = False
    is_meromorphic = True

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        return riccati(fn.sin(x) * fn.power(fn.cos(x), -1), 1, order)

    def derivative(self, u: Term, y: Term) -> Term:
        return y**2 + 1

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.tan(x)

    def monotonicity(self, x: Range) -> int:
        return UNKNOWN

    def curvature(self, x: Range) -> int:
        return UNKNOWN

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        return None

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return []


TAN = Tan()
