"""The sign of a normal form, with proofs of zero that go beyond reduction."""

import math
from collections import defaultdict
from functools import reduce

from flint import arb, fmpq, fmpq_mpoly

from kktcheck.arithmetic.numbers.ball import ball_sign
from kktcheck.arithmetic.numbers.tower import Form, Generator, Monomial, Tower, terms
from kktcheck.base.errors import Undecided

PRECISIONS = (1024, 4096)
MAX_SEPARATION_BITS = 300_000


def form_sign(form: Form) -> int:
    """Return -1, 0 or 1. Raise Undecided for a number that is tiny, or zero for a reason that cannot be proved."""
    found = ball_sign(form.enclose(256))
    if found is None and is_zero(form):
        return 0
    if found is None and form.tower.space is not None and form.is_parametric():
        return form.tower.space.sign(form)
    for bits in PRECISIONS:
        if found is None:
            found = ball_sign(form.enclose(bits))
    if found is None:
        raise Undecided("a number is too close to 0 to tell its sign")
    return found


def is_zero(form: Form) -> bool:
    """True is a proof. False is not."""
    tower = form.tower
    p = _replace_old_generators(tower, form.numerator)
    return (
        p.is_zero() or _follows_from_equations(tower, p) or _coefficients_vanish(tower, p) or _squares_agree(tower, p)
    )


def _squares_agree(tower: Tower, p: fmpq_mpoly) -> bool:
    """With a square root g, p = a + b*g is 0 if its conjugate a - b*g is not, and their product is."""
    generator = tower.used(p)[0][0] if not p.is_constant() else None
    if generator is None or generator.kind != "power" or generator.degree != 2 or generator.algebraic:
        return False
    conjugate = 2 * (tower.lift(p) % tower.variable(generator.index)) - tower.lift(p)
    return not tower.enclose(conjugate, 256).contains(0) and is_zero(Form(tower, tower.multiply(p, conjugate)))


def _replace_old_generators(tower: Tower, p: fmpq_mpoly) -> fmpq_mpoly:
    while stale := {g.index: g.replacement for g, _ in tower.used(p) if g.replacement is not None}:
        images = [tower.lift(stale.get(i, tower.variable(i))) for i in reversed(range(tower.ring.nvars()))]
        p = tower.reduce(tower.lift(p).compose(*images))
    return p


def _follows_from_equations(tower: Tower, p: fmpq_mpoly) -> bool:
    """Return whether p is found to be a combination of the equations that define the roots in it."""
    sources = {id(g.equations): g.equations for g, _ in tower.used(p) if g.equations is not None}
    numerators = [form.numerator for source in sources.values() for form in source()]
    equations, p = [tower.lift(q) for q in numerators if q], tower.lift(p)
    if any(not p % equation for equation in equations):
        return True
    echelon: list[fmpq_mpoly] = []
    for equation in equations:
        if row := reduce(_without_lead, echelon, equation):
            echelon.append(row)
            if not (p := _without_lead(p, row)):
                return True
    for linear in (pivot for pivot in echelon if pivot.total_degree() == 1):
        p %= linear
    return p.is_zero()


def _without_lead(p: fmpq_mpoly, pivot: fmpq_mpoly) -> fmpq_mpoly:
    return p - pivot * (p[pivot.monomial(0)] / pivot.leading_coefficient())


def _coefficients_vanish(tower: Tower, p: fmpq_mpoly) -> bool:
    """Read p as a polynomial in its transcendental generators, and test each algebraic coefficient."""
    parts: dict[Monomial, fmpq_mpoly] = defaultdict(lambda: tower.ring.constant(0))
    for monomial, coefficient in terms(p):
        term = tower.ring.constant(coefficient)
        for index, exponent in monomial:
            if tower.generators[index].algebraic:
                term *= tower.variable(index) ** exponent
        parts[tuple(pair for pair in monomial if not tower.generators[pair[0]].algebraic)] += term
    return all(_algebraic_zero(tower, part) for part in parts.values())


def _algebraic_zero(tower: Tower, p: fmpq_mpoly) -> bool:
    """A nonzero algebraic integer has a norm of at least 1, so it cannot be too small beside its conjugates."""
    if not tower.enclose(p, 256).contains(0):
        return False
    sizes: dict[int, tuple[int, int]] = {}
    denominator, bound = _size(tower, p, sizes)
    degree = math.prod(tower.generators[index].degree for index in sizes)
    bits = degree * (denominator * bound).bit_length()
    return bits < MAX_SEPARATION_BITS and bool(abs(tower.enclose(p, 2 * bits + 256)) < arb((1, -bits)))


def _size(tower: Tower, p: fmpq_mpoly, sizes: dict[int, tuple[int, int]]) -> tuple[int, int]:
    """Return (d, M) such that d*p is an algebraic integer, and no conjugate of p is larger than M."""
    denominator, bound = math.lcm(*(int(c.q) for c in p.coeffs())), fmpq(1)
    for generator, degree in tower.used(p):
        if generator.index not in sizes:
            sizes[generator.index] = _generator_size(tower, generator, sizes)
        denominator *= sizes[generator.index][0] ** degree
    for monomial, coefficient in terms(p):
        bound += abs(coefficient) * math.prod(sizes[index][1] ** exponent for index, exponent in monomial)
    return denominator, int(bound.ceil())


def _generator_size(tower: Tower, generator: Generator, sizes: dict[int, tuple[int, int]]) -> tuple[int, int]:
    assert generator.relation is not None
    g, rest = tower.variable(generator.index), tower.lift(generator.relation)
    denominator = bound = 1
    for _ in range(generator.degree):
        rest, coefficient = divmod(rest, g)
        d, m = _size(tower, coefficient, sizes)
        denominator, bound = math.lcm(denominator, d), max(bound, m)
    return denominator, bound + 1  # Cauchy's bound on the roots.
