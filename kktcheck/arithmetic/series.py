"""Truncated power series in a few variables, with exact coefficients."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from flint import fmpq, fmpq_mpoly

from kktcheck.arithmetic.coefficients import Exponents, Polynomial, embed, lift, reduced, ring_for, terms_of
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, total
from kktcheck.arithmetic.numbers.tower import TooLarge
from kktcheck.base.budget import check_time

MAX_WORK = 100_000_000
ONE_PRODUCT = 3000


class Series:
    """Nothing is known of degrees past `precision`. In `graded` a first variable counts each term's degree."""

    __slots__ = ("_graded", "precision", "size")

    def __init__(self, size: int, graded: fmpq_mpoly, precision: int) -> None:
        self.size, self._graded, self.precision = size, graded, precision

    @classmethod
    def of(cls, polynomial: Polynomial, size: int, precision: int) -> "Series":
        embedded = [(e, embed(c, size + 1)) for e, c in polynomial.items() if sum(e) <= precision]
        ring = ring_for(size + 1)
        padding = (0,) * (ring.nvars() - size - 1)
        terms = [lift(coefficient, ring) * ring.term(1, (sum(e), *e, *padding)) for e, coefficient in embedded]
        return cls(size, total([ring.constant(0), *terms]), precision)

    @classmethod
    def variables(cls, size: int, precision: int) -> list["Series"]:
        return [cls.of({unit(i, size): ONE}, size, precision) for i in range(size)]

    @property
    def graded(self) -> fmpq_mpoly:
        self._graded = lift(self._graded, ring_for(self.size + 1))
        return self._graded

    @property
    def is_absent(self) -> bool:
        """This is true if every known term is evidently 0."""
        return self._graded.is_zero()

    def _from_degree(self, degree: int) -> fmpq_mpoly:
        """Division by this leaves the terms of lower degree."""
        return ring_for(self.size + 1).gen(0) ** degree

    def _below(self, degree: int) -> fmpq_mpoly:
        return self.graded if degree > self.precision else self.graded % self._from_degree(degree)

    def constant(self, value: Number | int) -> "Series":
        """Return a constant, in the same variables and to the same precision."""
        return Series(self.size, embed(value, self.size + 1), self.precision)

    def __add__(self, other: "Series | Number | int") -> "Series":
        if isinstance(other, fmpq | int):
            return Series(self.size, self._graded + other, self.precision)
        other = other if isinstance(other, Series) else self.constant(other)
        precision = min(self.precision, other.precision)
        return Series(self.size, self._below(precision + 1) + other._below(precision + 1), precision)

    def __mul__(self, other: "Series | Number | int") -> "Series":
        if isinstance(other, fmpq | int):
            return Series(self.size, self._graded * other, self.precision)
        other = other if isinstance(other, Series) else self.constant(other)
        check_time()
        end, work = min(self.precision, other.precision) + 1, len(self._graded) * len(other._graded)
        if work > MAX_WORK:
            raise TooLarge("the series is too long")
        # Most products of terms would be thrown away, so a long series is multiplied a band of degrees at a time.
        step = end if work < ONE_PRODUCT else max(1, end // 8)
        bounds = [self._below(min(start, end)) for start in range(0, end + step, step)]
        bands = (
            (high - low) * other._below(end - k * step) for k, (low, high) in enumerate(itertools.pairwise(bounds))
        )
        return Series(self.size, reduced(total(list(bands)) % self._from_degree(end), self.size + 1), end - 1)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Series":
        return self * -1

    def __sub__(self, other: "Series | Number | int") -> "Series":
        return self + -other

    def resized(self, precision: int) -> "Series":
        """Cut, or continue with zeros: a polynomial that agrees with the series as far as it was known."""
        return Series(self.size, self._below(precision + 1), precision)

    def tail(self) -> "Series":
        """Return the series without its constant term."""
        return Series(self.size, self.graded - self._below(1), self.precision)

    def derivative(self, variable: int) -> "Series":
        return Series(self.size, self.graded.derivative(variable + 1) / self._from_degree(1), self.precision - 1)

    def _terms_of(self, graded: fmpq_mpoly) -> Polynomial:
        return {exponents[1:]: c for exponents, c in reversed(terms_of(graded, self.size + 1).items())}

    def part(self, degree: int) -> Polynomial:
        """Return the terms of one degree that are not zero."""
        return self._terms_of(self._below(degree + 1) - self._below(degree))

    def terms(self) -> Polynomial:
        """Return the terms from the lowest degree up."""
        return self._terms_of(self.graded)

    def lowest(self) -> Polynomial:
        """Return the first part that is not zero, if one is known."""
        start = self.precision + 1 if self.is_absent else int(self._graded.monomial(len(self._graded) - 1)[0])
        return next((part for degree in range(start, self.precision + 1) if (part := self.part(degree))), {})

    def valuation(self) -> int:
        """Return a lower bound on the order of vanishing, which is exact when it is within the precision."""
        return next((sum(exponents) for exponents in self.lowest()), self.precision + 1)

    def plug_into(self, coefficients: Sequence[Number]) -> "Series":
        """Return sum(coefficients[k] * self^k)."""
        while len(coefficients) > 1 and isinstance(coefficients[-1], fmpq) and not coefficients[-1]:
            coefficients = coefficients[:-1]
        result = self.constant(coefficients[-1])
        for coefficient in coefficients[-2::-1]:
            result = result * self + coefficient
        return result


def unit(index: int, size: int) -> Exponents:
    return tuple(int(i == index) for i in range(size))


def substitute(polynomial: Polynomial, values: Sequence[Any]) -> Any:
    """Return the polynomial at numbers or series. It is a rational where no value enters."""
    powers: list[list[Any]] = [[ONE, value] for value in values]

    def expand(terms: list[tuple[Exponents, Number]], variable: int) -> Any:
        if variable == len(values):
            return terms[0][1]
        groups = defaultdict(list)
        for term in terms:
            groups[term[0][variable]].append(term)
        result: Any = ZERO
        for exponent, group in groups.items():
            while len(powers[variable]) <= exponent:
                powers[variable].append(powers[variable][-1] * values[variable])
            power = powers[variable][exponent]
            if not (isinstance(power, Series) and power.is_absent):
                result = result + power * expand(group, variable + 1)
        return result

    return expand(list(polynomial.items()), 0) if polynomial else ZERO


def compose(outer: Series, inner: Sequence[Series]) -> Series:
    """The inner series have no constant terms."""
    result: Series = inner[0].constant(0) + substitute(outer.terms(), inner)
    return result.resized(min(outer.precision, result.precision))
