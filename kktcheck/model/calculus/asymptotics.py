"""Functions of t as t grows without bound: a few terms c * exp(e*t) * t^a * log(t)^b, and the order of the rest."""

from dataclasses import dataclass
from typing import Any

from flint import fmpq

from kktcheck.arithmetic.linear.symmetric import table_of
from kktcheck.arithmetic.numbers import functions
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import Node
from kktcheck.model.functions.base import REALS, AnalyticFunction
from kktcheck.model.functions.exponential import EXP, LOG
from kktcheck.model.functions.power import ConstantPower

Scale = tuple[Any, Any, Any]
"""The rationals (e, a, b) stand for exp(e*t) * t^a * log(t)^b. Scales compare as tuples, and multiply by adding."""

CONSTANT: Scale = (0, 0, 0)
LINEAR: Scale = (0, 1, 0)
STEP: Scale = (0, -1, 0)
LOGARITHMIC: Scale = (0, 0, 1)
TINY: Scale = (0, -20, 0)
TERMS = 4
MAX_TERMS = 24
MAX_POWER = 64


def _times(a: Scale, b: Scale) -> Scale:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def _raised(scale: Scale, exponent: fmpq | int) -> Scale:
    # Integers hash much faster than FLINT's rationals.
    e, a, b = (int(x.p) if x.q == 1 else x for x in (fmpq(exponent) * part for part in scale))
    return e, a, b


@dataclass(frozen=True)
class AsymptoticSeries:
    """The series is the sum of `terms` plus O(`error`).

    `growth` keeps the terms nonzero, sorted and above the error.
    """

    terms: dict[Scale, Number]
    error: Scale | None = None

    @property
    def size(self) -> Scale | None:
        """The size is a scale that bounds the series, or None if the series is 0."""
        return next(iter(self.terms), self.error)

    @property
    def side(self) -> int:
        """The side is the sign of the series for all large t."""
        if not self.terms and self.error is not None:
            raise Undecided("the leading terms cancel")
        return sign(next(iter(self.terms.values()), ZERO))

    @property
    def diverges(self) -> bool:
        """True means that the series tends to infinity, on its `side`."""
        return bool(self.terms) and next(iter(self.terms)) > CONSTANT

    def order(self) -> "AsymptoticSeries":
        """Return O(self), which stands for any function that is at most a multiple of this one in size."""
        return growth({}, self.size)

    def limit(self) -> Number | None:
        """Return the limit, or None if the series diverges."""
        if self.diverges:
            return None
        if self.error is not None and self.error >= CONSTANT:
            raise Undecided("it may have no limit")
        return self.terms.get(CONSTANT, ZERO)

    def __add__(self, other: Any) -> "AsymptoticSeries":
        other, terms = _lifted(other), dict(self.terms)
        for scale, coefficient in other.terms.items():
            terms[scale] = terms.get(scale, ZERO) + coefficient
        return growth(terms, self.error, other.error)

    def __mul__(self, other: Any) -> "AsymptoticSeries":
        other = _lifted(other)
        terms: dict[Scale, Number] = {}
        for a, x in self.terms.items():
            for b, y in other.terms.items():
                terms[_times(a, b)] = terms.get(_times(a, b), ZERO) + x * y
        pairs = ((self.error, other.size), (other.error, self.size))
        return growth(terms, *(_times(a, b) for a, b in pairs if a is not None and b is not None))

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Any) -> "AsymptoticSeries":
        return self + _lifted(other) * -ONE

    def near(self, function: AnalyticFunction) -> "AsymptoticSeries":
        """Return the function of this series, by Taylor's formula at its limit, which must be finite."""
        centre = self.limit()
        if centre is None:
            raise Undefined("the argument is unbounded")
        small, result = self - centre, growth({})
        for coefficient in reversed(function.taylor(centre, TERMS if small.size else 0)):
            result = result * small + coefficient
        return result + growth({}, None if small.size is None else _raised(small.size, TERMS + 1))

    def factored(self) -> tuple[Scale, Number, "AsymptoticSeries"]:
        """Return the leading scale and coefficient, and the remaining factor, which tends to 1."""
        if self.side == 0:
            raise Undefined("the argument is 0")
        scale, coefficient = next(iter(self.terms.items()))
        return scale, coefficient, self * AsymptoticSeries({_raised(scale, -1): 1 / coefficient})

    def power(self, exponent: fmpq) -> "AsymptoticSeries":
        if exponent.q == 1 and 0 <= exponent <= MAX_POWER:
            result = _lifted(ONE)
            for _ in range(int(exponent.p)):
                result *= self
            return result
        if exponent > 0 and self.size is None:
            return self
        scale, coefficient, rest = self.factored()
        return rest.near(ConstantPower(exponent)) * AsymptoticSeries(
            {_raised(scale, exponent): functions.power(coefficient, exponent)}
        )

    def log(self) -> "AsymptoticSeries":
        (e, a, b), coefficient, rest = self.factored()
        if b:
            raise Undecided("a logarithm of a logarithm")
        return rest.near(LOG) + growth({LINEAR: fmpq(e), LOGARITHMIC: fmpq(a), CONSTANT: functions.log(coefficient)})

    def exp(self) -> "AsymptoticSeries":
        large = {scale: c for scale, c in self.terms.items() if scale > CONSTANT}
        if all(scale in (LINEAR, LOGARITHMIC) and isinstance(c, fmpq) for scale, c in large.items()):
            scale = _raised((large.get(LINEAR, ZERO), large.get(LOGARITHMIC, ZERO), ZERO), 1)
            return (self - AsymptoticSeries(large)).near(EXP) * AsymptoticSeries({scale: ONE})
        if self.side < 0 and next(iter(large))[:2] > (0, 0):
            return growth({}, TINY)
        raise Undecided("the exponential grows too fast")


def growth(terms: dict[Scale, Number], *errors: Scale | None) -> AsymptoticSeries:
    check_time()
    error = max((e for e in errors if e is not None), default=None)
    scales = sorted((s for s, c in terms.items() if (error is None or s > error) and sign(c)), reverse=True)
    return AsymptoticSeries(
        {s: terms[s] for s in scales[:MAX_TERMS]}, scales[MAX_TERMS] if len(scales) > MAX_TERMS else error
    )


def _lifted(value: Any) -> AsymptoticSeries:
    return (
        value
        if isinstance(value, AsymptoticSeries)
        else growth({CONSTANT: fmpq(value) if isinstance(value, int) else value})
    )


class AsymptoticEvaluation(Evaluation):
    def value(self, node: Node) -> AsymptoticSeries:
        return _lifted(super().value(node))

    def eigenvalue(self, entries: list[AsymptoticSeries]) -> AsymptoticSeries:
        """Return only the eigenvalue's sign, which is all that a constraint or a limit asks.

        Elimination preserves it.
        """
        table = table_of(entries)
        while table and all(row[i].side >= 0 for i, row in enumerate(table)):
            k = next((i for i, row in enumerate(table) if row[i].side), None)
            if k is None:
                return _lifted(-ONE if any(x.side for row in table for x in row) else ZERO)
            others = [i for i in range(len(table)) if i != k]
            table = [[table[i][j] * table[k][k] - table[i][k] * table[k][j] for j in others] for i in others]
        return _lifted(-ONE if table else ONE)

    def maximum(self, node: Node) -> AsymptoticSeries:
        best = self.value(node.children[0])
        for other in map(self.value, node.children[1:]):
            best = other if (other - best).side > 0 else best
        return best

    def function(self, node: Node, x: AsymptoticSeries, derivative: int) -> AsymptoticSeries:
        function = node.function
        assert function is not None
        if (expansion := function.asymptotic(x)) is not None:
            return expansion
        if x.size is not None and x.size > CONSTANT and function.domain == REALS:
            bounds = function.range
            if bounds.low is not None and bounds.high is not None:
                return growth({}, CONSTANT)
        return x.near(function)
