"""All real solutions of a polynomial system that has finitely many complex ones.

A linear form t that tells the solutions apart acts on the quotient ring. Its real eigenvalues are the real
solutions, and each coordinate is a rational function of the eigenvalue. Random choices are checked, so they
change the time and never the answer.
"""

import itertools
import math
import random
from collections.abc import Sequence
from functools import cache, cached_property, partial

from flint import arb, arb_mat, ctx, fmpq_mat, fmpq_mpoly, fmpq_poly, fmpz_mpoly, fmpz_mpoly_ctx

from kktcheck.arithmetic.numbers.algebraic import (
    SMALL_DEGREE,
    algebraic,
    in_radicals,
    root_enclosures,
    value_at,
    vanishing_factor,
)
from kktcheck.arithmetic.numbers.ball import Enclosure, remembered
from kktcheck.arithmetic.numbers.real import Number, Operation, Real, normal_form
from kktcheck.arithmetic.numbers.tower import Form
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.search.engines.groebner import Quotient, squarefree

RADICAL_DEGREE = 8


def real_solutions(polynomials: Sequence[fmpq_mpoly], size: int) -> list[list[Number]]:
    """Each solution once. Raises InfinitelyMany where this method does not apply."""
    ring = fmpz_mpoly_ctx.get(("x", size + 1), "degrevlex")
    quotient = Quotient([_integral(p, ring) for p in polynomials], ring)
    if not quotient.monomials:
        return []
    system = _System(quotient)
    factors = [factor for factor, _ in system.characteristic.factor()[1]]
    return [system.solution(factor, root) for factor in factors for root in root_enclosures(factor)]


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
        """The coordinates' numerators, and their common denominator, as polynomials in t."""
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

    def _enclosures(self, root: Enclosure, bits: int) -> list[arb]:
        """The monomials' values are the eigenvector whose first entry is 1. A random column stands in for that one."""
        for work in (bits * factor + 2 * self.size for factor in (1, 2, 4, 16, 64)):
            check_time()
            with ctx.workprec(work + 64):
                shifted, eigenvalue = arb_mat(self.matrix), root(work + 64)
                for i in range(self.size):
                    shifted[i, i] -= eigenvalue
                first = arb_mat([[-shifted[i, 0]] for i in range(self.size)])
                for i in range(self.size):
                    shifted[i, 0] = arb(self._rng.random())
                vector = shifted.solve(first, nonstop=True)
                vector[0, 0] = arb(1)
                balls = (arb_mat(self._rows) * vector).entries()
                if all(ball.rad() < (1 + abs(ball)) * arb((1, 16 - bits)) for ball in balls):
                    return balls
        raise Undecided("the solutions are too close together")

    def solution(self, factor: fmpq_poly, root: Enclosure) -> list[Number]:
        count, eigenvalue = self._rows.nrows(), algebraic(factor, root, is_new=True)
        balls = cache(partial(self._enclosures, root))
        enclosures = [remembered(partial(lambda i, bits: balls(bits)[i], i)) for i in range(count)]

        def polynomial(index: int) -> fmpq_poly:
            return vanishing_factor(self._factors(index), enclosures[index])

        def form(index: int) -> Form:
            above, below = self._fractions
            t = normal_form(eigenvalue)
            top, bottom = (value_at((p % factor).coeffs(), t) for p in (above[index], below))
            result: Form = top * bottom.inverse()
            return result

        def coordinate(index: int) -> Number:
            if factor.degree() <= RADICAL_DEGREE:
                radical = in_radicals(polynomial(index), enclosures[index])
                if radical is not None:
                    return radical
            large = factor.degree() > SMALL_DEGREE
            ball = partial(lambda enclosure: enclosure(ctx.prec), enclosures[index])
            return Real(Operation(ball, partial(form, index), None, partial(polynomial, index), is_implicit=large))

        return [coordinate(index) for index in range(count)]
