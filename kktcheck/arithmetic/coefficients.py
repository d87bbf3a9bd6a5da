"""Polynomials with exact coefficients, held so that FLINT does all of the multiplying.

An irrational coefficient is a polynomial in the tower's generators, which become further variables.
"""

from collections import defaultdict
from functools import cache
from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from kktcheck.arithmetic.numbers.powers import constant_of
from kktcheck.arithmetic.numbers.real import Number, Real, current_tower, from_form, normal_form, sign
from kktcheck.arithmetic.numbers.tower import Form

Exponents = tuple[int, ...]
Polynomial = dict[Exponents, Number]
"""A polynomial maps exponents to nonzero coefficients."""


@cache
def _ring_over(constants: fmpq_mpoly_ctx, size: int) -> fmpq_mpoly_ctx:
    return fmpq_mpoly_ctx.get((*(f"u{i}" for i in range(size)), *constants.names()), "lex")


def ring_for(size: int) -> fmpq_mpoly_ctx:
    """Return the ring of the variables and then the tower's generators. It changes when the tower grows."""
    return _ring_over(current_tower().ring, size)


def lift(p: fmpq_mpoly, ring: fmpq_mpoly_ctx) -> fmpq_mpoly:
    return p if p.context() is ring else p.project_to_context(ring)


def embed(number: Number | int, size: int) -> fmpq_mpoly:
    if not isinstance(number, Real):
        return ring_for(size).constant(number)
    form, tower = normal_form(number), current_tower()
    top: fmpq_mpoly = form.numerator
    if form.denominator is not None:
        content, factors = form.denominator.factor()
        top /= content
        for factor, count in factors:
            below = Form(tower, factor)
            inverse = constant_of(tower, "inverse", below, key=below.key(), enclose=below.inverse().enclose)
            top = tower.lift(top) * tower.lift(inverse.numerator) ** count
    projected: fmpq_mpoly = top.project_to_context(ring_for(size))
    return projected


def _extract(p: fmpq_mpoly) -> Number:
    """Return a polynomial in the tower's ring as a number."""
    tower = current_tower()

    def form(p: fmpq_mpoly) -> Form:
        inverse = next((g for g, _ in tower.used(p) if g.kind == "inverse"), None)
        if inverse is None:
            return Form(tower, tower.reduce(p))
        higher, lowest = divmod(p, tower.variable(inverse.index))
        result: Form = form(lowest) + form(higher) * inverse.arguments[0].inverse()
        return result

    return from_form(form(p))


def reduced(p: fmpq_mpoly, size: int) -> fmpq_mpoly:
    tower = current_tower()
    if not tower.generators or p.is_zero():
        return p
    degrees, ring = p.degrees()[size:][::-1], p.context()
    changed = False
    for generator in reversed(tower.generators):
        if generator.relation is not None and (changed or degrees[generator.index] >= generator.degree):
            p, changed = p % lift(generator.relation, ring), True
        elif generator.kind == "inverse" and degrees[generator.index] > 0:
            below = lift(generator.arguments[0].numerator, ring)
            p, changed = p % (lift(tower.variable(generator.index), ring) * below - 1), True
    return p


def terms_of(p: fmpq_mpoly, size: int) -> Polynomial:
    grouped: dict[Exponents, dict[Any, fmpq]] = defaultdict(dict)
    for monomial, coefficient in lift(p, ring_for(size)).terms():
        exponents = tuple(map(int, monomial))
        grouped[exponents[:size]][exponents[size:]] = coefficient
    ring = current_tower().ring
    plain = (0,) * ring.nvars()
    numbers = {
        exponents: terms[plain] if len(terms) == 1 and plain in terms else _extract(ring.from_dict(terms))
        for exponents, terms in grouped.items()
    }
    return {exponents: number for exponents, number in numbers.items() if sign(number)}
