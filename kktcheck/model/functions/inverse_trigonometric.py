"""The arcsine, the arccosine and the arctangent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

from flint import fmpq

from kktcheck.arithmetic.intervals import Range
from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.real import ONE, Scalar
from kktcheck.model.functions.base import (
    INCREASING,
    ODD,
    REALS,
    AnalyticFunction,
    DerivedFunction,
    Domain,
    Function,
    Notation,
)
from kktcheck.model.functions.recurrences import binomial_integral

if TYPE_CHECKING:
    from kktcheck.model.calculus.asymptotics import AsymptoticSeries
    from kktcheck.model.calculus.terms import Term


def _unit_interval(name: str) -> Domain:
    return Domain(-1, 1, is_closed=True, poles=None, complaint=f"the argument of `{name}` must lie between -1 and 1")


def _right_angles() -> Range:
    right_angle = fn.pi() / 2
    return Range(-right_angle, right_angle)


class Asin(AnalyticFunction):
    name = "asin"
    notation = Notation(r"\arcsin", sympy="asin", aliases=("arcsin",))
    domain = _unit_interval(name)
    grows_exponentially = False
    has_open_range = False
    parity = ODD
    is_log_convex = False
    has_log_concave_derivative = False
    is_meromorphic = False

    @property
    def range(self) -> Range:
        return _right_angles()

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        return binomial_integral(fn.asin(x), x, -1, -fn.HALF, order)

    def derivative(self, u: Term, y: Term) -> Term:
        return (1 - u**2) ** -fn.HALF

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.arcsin(x)

    def monotonicity(self, x: Range) -> int:
        return INCREASING

    def curvature(self, x: Range) -> int:
        return x.side

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        return None

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return []


class Acos(DerivedFunction):
    name = "acos"
    notation = Notation(r"\arccos", sympy="acos", aliases=("arccos",))
    domain = _unit_interval(name)
    grows_exponentially = False

    def definition(self, u: Term) -> Term:
        return -u.apply(ASIN) + fn.pi() / 2


class Atan(AnalyticFunction):
    name = "atan"
    notation = Notation(r"\arctan", sympy="atan", aliases=("arctan",))
    domain = REALS
    grows_exponentially = False
    has_open_range = True
    parity = ODD
    is_log_convex = False
    has_log_concave_derivative = False
    is_meromorphic = False

    @property
    def range(self) -> Range:
        return _right_angles()

    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        return binomial_integral(fn.atan(x), x, 1, -ONE, order)

    def derivative(self, u: Term, y: Term) -> Term:
        return (u**2 + 1) ** -1

    def floats(self, x: Any, np: ModuleType) -> Any:
        return np.arctan(x)

    def monotonicity(self, x: Range) -> int:
        return INCREASING

    def curvature(self, x: Range) -> int:
        return -x.side

    def asymptotic(self, x: AsymptoticSeries) -> AsymptoticSeries | None:
        if not x.diverges:
            return None
        return x.power(-ONE).near(self) * -ONE + fn.pi() * fmpq(x.side, 2)

    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        return [(y > 0) == (u > 0), (y < 0) == (u < 0), y * y <= u * u]


ASIN, ACOS, ATAN = Asin(), Acos(), Atan()
