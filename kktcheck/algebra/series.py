"""Truncated power series in a few variables, with exact coefficients."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from flint import fmpq, fmpq_mpoly

from kktcheck.algebra.coefficients import Exponents, Polynomial, embed, lift, reduced, ring_for, terms_of
from kktcheck.base.budget import check_time
from kktcheck.numbers.real import ONE, ZERO, Number
from kktcheck.numbers.tower import TooLarge

MAX_WORK = 30_000_000


class Series:
    """`parts[d]` holds the terms of degree d. Nothing is known of degrees past `precision`."""

    __slots__ = ("parts", "size")

    def __init__(self, size: int, parts: list[fmpq_mpoly]) -> None:
        self.size, self.parts = size, parts

    @classmethod
    def of(cls, polynomial: Polynomial, size: int, precision: int) -> "Series":
        embedded = [(e, embed(c, size)) for e, c in polynomial.items() if sum(e) <= precision]
        ring = ring_for(size)
        parts, padding = [ring.constant(0)] * (precision + 1), (0,) * (ring.nvars() - size)
        for exponents, coefficient in embedded:
            parts[sum(exponents)] += lift(coefficient, ring) * ring.term(1, exponents + padding)
        return cls(size, parts)

    @classmethod
    def variables(cls, size: int, precision: int) -> list["Series"]:
        return [cls.of({unit(i, size): ONE}, size, precision) for i in range(size)]

    @property
    def precision(self) -> int:
        return len(self.parts) - 1

    def _current(self) -> list[fmpq_mpoly]:
        ring = ring_for(self.size)
        if self.parts[0].context() is not ring:
            self.parts = [part.project_to_context(ring) for part in self.parts]
        return self.parts

    def constant(self, value: Number | int) -> "Series":
        """A constant, in the same variables and to the same precision."""
        first = embed(value, self.size)
        return Series(self.size, [first] + [first.context().constant(0)] * self.precision)

    def __add__(self, other: "Series | Number | int") -> "Series":
        other = other if isinstance(other, Series) else self.constant(other)
        return Series(self.size, [a + b for a, b in zip(self._current(), other._current(), strict=False)])

    def __mul__(self, other: "Series | Number | int") -> "Series":
        if isinstance(other, fmpq | int):
            return Series(self.size, [part * other for part in self.parts])
        other = other if isinstance(other, Series) else self.constant(other)
        left = [(i, part) for i, part in enumerate(self._current()) if part]
        right = [(j, part) for j, part in enumerate(other._current()) if part]
        if sum(len(part) for _, part in left) * sum(len(part) for _, part in right) > MAX_WORK:
            raise TooLarge("the series is too long")
        check_time()
        parts = [ring_for(self.size).constant(0)] * min(len(self.parts), len(other.parts))
        for i, a in left:
            for j, b in right:
                if i + j >= len(parts):
                    break
                parts[i + j] += a * b
        return Series(self.size, [reduced(part, self.size) for part in parts])

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Series":
        return self * -1

    def __sub__(self, other: "Series | Number | int") -> "Series":
        return self + -other

    def resized(self, precision: int) -> "Series":
        """Cut, or continue with zeros: a polynomial that agrees with the series as far as it was known."""
        parts = self._current()
        return Series(self.size, (parts + [ring_for(self.size).constant(0)] * precision)[: precision + 1])

    def tail(self) -> "Series":
        """Without the constant term."""
        return Series(self.size, [self.parts[0] * 0, *self.parts[1:]])

    def derivative(self, variable: int) -> "Series":
        return Series(self.size, [part.derivative(variable) for part in self.parts[1:]])

    def part(self, degree: int) -> Polynomial:
        """The terms of one degree that are not zero."""
        return terms_of(self.parts[degree], self.size)

    def terms(self) -> Polynomial:
        return {e: c for degree in range(len(self.parts)) for e, c in self.part(degree).items()}

    def lowest(self) -> Polynomial:
        """The first part that is not zero, if one is known."""
        return next((part for degree in range(len(self.parts)) if (part := self.part(degree))), {})

    def valuation(self) -> int:
        """A lower bound on the order of vanishing, which is exact when it is within the precision."""
        return next((sum(exponents) for exponents in self.lowest()), self.precision + 1)

    def plug_into(self, coefficients: Sequence[Number]) -> "Series":
        """sum(coefficients[k] * self^k)."""
        while len(coefficients) > 1 and isinstance(coefficients[-1], fmpq) and not coefficients[-1]:
            coefficients = coefficients[:-1]
        result = self.constant(coefficients[-1])
        for coefficient in coefficients[-2::-1]:
            result = result * self + coefficient
        return result


def unit(index: int, size: int) -> Exponents:
    return tuple(int(i == index) for i in range(size))


def substitute(polynomial: Polynomial, values: Sequence[Any]) -> Any:
    """The polynomial at numbers or series. It is a rational where no value enters."""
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
            result = result + powers[variable][exponent] * expand(group, variable + 1)
        return result

    return expand(list(polynomial.items()), 0) if polynomial else ZERO


def compose(outer: Series, inner: Sequence[Series]) -> Series:
    """The inner series have no constant terms."""
    result: Series = inner[0].constant(0) + substitute(outer.terms(), inner)
    return result.resized(min(outer.precision, result.precision))
