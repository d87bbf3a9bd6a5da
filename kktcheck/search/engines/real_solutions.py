"""This engine finds all real solutions of a polynomial system that has finitely many complex ones.

A linear form t that tells the solutions apart acts on the quotient ring. Its real eigenvalues are the real
solutions, and each coordinate is a rational function of the eigenvalue. Random choices are checked, so they
change the time and never the answer.
"""

import itertools
import math
import random
from collections.abc import Sequence
from functools import cache, cached_property

from flint import fmpq_mat, fmpq_mpoly, fmpq_poly, fmpz_mpoly, fmpz_mpoly_ctx

from kktcheck.arithmetic.numbers.algebraic import (
    in_radicals,
    minimal_polynomial,
    root_enclosures,
)
from kktcheck.arithmetic.numbers.number_field import NumberField
from kktcheck.arithmetic.numbers.real import Number
from kktcheck.base.budget import check_time
from kktcheck.search.engines.groebner import Quotient, squarefree

RADICAL_DEGREE = 8


def real_solutions(polynomials: Sequence[fmpq_mpoly], size: int) -> list[list[Number]]:
    """Return each solution once, or raise InfinitelyMany where this method does not apply."""
    ring = fmpz_mpoly_ctx.get(("x", size + 1), "degrevlex")
    quotient = Quotient([_integral(p, ring) for p in polynomials], ring)
    if not quotient.monomials:
        return []
    system = _System(quotient)
    factors = [factor for factor, _ in system.characteristic.factor()[1]]
    return [system.solution(factor, k) for factor in factors for k in range(len(root_enclosures(factor)))]


def _integral(p: fmpq_mpoly, ring: fmpz_mpoly_ctx) -> fmpz_mpoly:
    scale = math.lcm(*(int(c.q) for c in p.coeffs()))
    return ring.from_dict({(*monomial, 0): (c * scale).p for monomial, c in p.terms()})


class _System:
    def __init__(self, quotient: Quotient) -> None:
        self._rng = random.Random(0)
        for attempt in itertools.count():
            *others, last = quotient.variables
            t = sum((self._rng.randint(-4 * attempt**2, 4 * attempt**2) * x for x in others), last)
            self.matrix = quotient.matrix(t)
            self.characteristic = self.matrix.charpoly()
            if squarefree(self.characteristic).degree() == self.characteristic.degree():
                break
            if attempt == 1:  # Multiple solutions are likely.
                quotient = quotient.radical()
        self.quotient, self.size = quotient, len(quotient.monomials)
        self._rows = fmpq_mat([quotient.coordinates(x) for x in quotient.variables])
        self._factors = cache(self._coordinate_factors)

    def _coordinate_factors(self, index: int) -> list[fmpq_poly]:
        x = self.quotient.variables[index]
        return [factor for factor, _ in self.quotient.matrix(x).charpoly().factor()[1]]

    @cached_property
    def _fractions(self) -> tuple[list[fmpq_poly], fmpq_poly]:
        """These are the coordinates' numerators, and their common denominator, as polynomials in t."""
        functional = [1] + [0] * (self.size - 1)
        while True:
            columns = [fmpq_mat(self.size, 1, functional)]
            while len(columns) < self.size:
                check_time()
                columns.append(self.matrix * columns[-1])
            krylov = fmpq_mat([column.entries() for column in reversed(columns)]).transpose()
            series = [krylov.tolist()[0], *(self._rows * krylov).tolist()]
            below, *above = ((self.characteristic * fmpq_poly(row)).right_shift(self.size) for row in series)
            if self.characteristic.gcd(below).degree() == 0:
                return above, below
            functional = [self._rng.randint(-self.size, self.size) for _ in range(self.size)]

    def solution(self, factor: fmpq_poly, position: int) -> list[Number]:
        """Returns the solution at which t is the factor's real root at this position."""
        elements = NumberField(factor, position, *self._fractions, self._factors).elements
        if factor.degree() > RADICAL_DEGREE:
            return list(elements)
        radicals = [in_radicals(minimal_polynomial(x), x.enclosure) for x in elements]
        return [x if radical is None else radical for x, radical in zip(elements, radicals, strict=True)]
