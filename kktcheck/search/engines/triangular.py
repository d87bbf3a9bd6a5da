"""This engine splits a polynomial system into triangular ones, by factoring and pseudo-division.

Earlier variables of the ring are eliminated first. Its last ones may be constants whose values are known.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from flint import fmpq_mpoly

from kktcheck.arithmetic.numbers.tower import TooLarge
from kktcheck.base.budget import check_time

MAX_TERMS = 3000


@dataclass(frozen=True)
class Triangle:
    """One equation for each leading variable; the other variables are free. `nonzero` holds the factors of every
    leading coefficient and, if a variable is free, of every derivative in a leading variable. So the real
    solutions form a smooth manifold, with the free variables as local coordinates.
    """

    equations: dict[int, fmpq_mpoly]
    nonzero: tuple[fmpq_mpoly, ...]

    def reduces_to_zero(self, p: fmpq_mpoly) -> bool:
        """True shows that p vanishes on every solution."""
        for variable in sorted(self.equations):
            p = pseudo_remainder(p, self.equations[variable], variable)
        return p.is_zero()


def leading_variable(p: fmpq_mpoly) -> int:
    return next((i for i, degree in enumerate(p.degrees()) if degree > 0), p.context().nvars())


def split_top(p: fmpq_mpoly, variable: int) -> tuple[fmpq_mpoly, fmpq_mpoly]:
    """Return the coefficient of the variable's highest power, and the other terms."""
    return divmod(p, p.context().gen(variable) ** p.degrees()[variable])


def pseudo_remainder(p: fmpq_mpoly, divisor: fmpq_mpoly, variable: int) -> fmpq_mpoly:
    degree, (initial, tail) = divisor.degrees()[variable], split_top(divisor, variable)
    while (excess := p.degrees()[variable] - degree) >= 0:
        check_time()
        if len(p) > MAX_TERMS:
            raise TooLarge("the equations grow too long")
        top, rest = split_top(p, variable)
        common = top.gcd(initial)
        p = rest * (initial / common) - (top / common) * tail * p.context().gen(variable) ** excess
    return p


class Decomposition:
    def __init__(self, unknowns: int, vanishes: Callable[[fmpq_mpoly], bool]) -> None:
        """The variables from `unknowns` on are constants, and `vanishes` decides a polynomial in those alone."""
        self._unknowns, self._vanishes = unknowns, vanishes
        self._factored: dict[str, list[fmpq_mpoly] | None] = {}

    def _factors(self, p: fmpq_mpoly) -> list[fmpq_mpoly] | None:
        """Return the monic factors that can vanish, or None if p is 0 throughout."""
        key = str(p)
        if key not in self._factored:
            check_time()
            factors = [f / f.leading_coefficient() for f, _ in p.factor()[1]]
            zero = p.is_zero() or any(leading_variable(f) >= self._unknowns and self._vanishes(f) for f in factors)
            self._factored[key] = None if zero else [f for f in factors if leading_variable(f) < self._unknowns]
        return self._factored[key]

    def triangles(self, equations: Sequence[fmpq_mpoly], nonzero: Sequence[fmpq_mpoly] = ()) -> Iterator[Triangle]:
        """Their solutions are disjoint, and together they are those of the equations where `nonzero` holds."""
        waiting = [(list(equations), tuple(nonzero))]
        while waiting:
            check_time()
            found = self._step(*waiting.pop())
            if isinstance(found, Triangle):
                yield found
            else:
                waiting += found

    def _step(self, equations: list[fmpq_mpoly], nonzero: tuple[fmpq_mpoly, ...]) -> "Triangle | list[_Case]":
        clean: list[fmpq_mpoly] = []
        products = []
        for p in equations:
            factors = self._factors(p)
            if factors is not None:
                factors = sorted((f for f in factors if f not in nonzero), key=len)
                if not factors:
                    return []
                if len(factors) > 1:
                    products.append(factors)
                if len(factors) == 1 and factors[0] not in clean:
                    clean += factors
        products = [factors for factors in products if not any(f in clean for f in factors)]
        if products:
            first, *later = sorted(products, key=len)
            others = clean + [math.prod(factors[1:], start=factors[0]) for factors in later]
            return [([*others, f], (*nonzero, *first[:k])) for k, f in enumerate(first)]
        return self._eliminate(clean, nonzero)

    def _eliminate(self, equations: list[fmpq_mpoly], nonzero: tuple[fmpq_mpoly, ...]) -> "Triangle | list[_Case]":
        def cost(p: fmpq_mpoly) -> tuple[bool, int, int, int]:
            variable = leading_variable(p)
            degree = int(p.degrees()[variable])
            # Substituting a variable that is solved for outright never splits, so that goes first.
            return not (degree == 1 and split_top(p, variable)[0].is_constant()), variable, degree, len(p)

        ranked = sorted(equations, key=cost)
        for p in ranked:
            variable, rest = leading_variable(p), [q for q in equations if q is not p]
            initial, tail = split_top(p, variable)
            shared = [q for q in rest if leading_variable(q) == variable or initial.is_constant()]
            if any(q.degrees()[variable] >= p.degrees()[variable] for q in shared):
                reduced = [pseudo_remainder(q, p, variable) if q in shared else q for q in rest]
                return self._cases(initial, nonzero, [*rest, tail], [*reduced, p])
        leading = {leading_variable(p): p for p in equations}
        triangle = Triangle(leading, nonzero)
        if any(map(triangle.reduces_to_zero, nonzero)):
            return []
        for variable, p in sorted(leading.items(), reverse=True):
            initial, tail = split_top(p, variable)
            if self._may_vanish(initial, nonzero):
                return self._cases(initial, nonzero, [*(q for q in equations if q is not p), tail], equations)
            if len(leading) < self._unknowns and self._may_vanish(p.derivative(variable), nonzero):
                return self._cases(p.derivative(variable), nonzero, equations, equations)
        return triangle

    def _may_vanish(self, p: fmpq_mpoly, nonzero: tuple[fmpq_mpoly, ...]) -> bool:
        factors = self._factors(p)
        return factors is None or any(f not in nonzero for f in factors)

    def _cases(
        self, p: fmpq_mpoly, nonzero: tuple[fmpq_mpoly, ...], if_zero: list[fmpq_mpoly], otherwise: list[fmpq_mpoly]
    ) -> "list[_Case]":
        factors = self._factors(p)
        cases = [([*if_zero, p], nonzero)] if self._may_vanish(p, nonzero) else []
        return (
            cases if factors is None else [*cases, (otherwise, (*nonzero, *(f for f in factors if f not in nonzero)))]
        )


_Case = tuple[list[fmpq_mpoly], tuple[fmpq_mpoly, ...]]
