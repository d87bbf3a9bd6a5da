"""Real roots of polynomials as exact numbers, and the minimal polynomials of algebraic numbers."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cmp_to_key, lru_cache
from typing import Any

from flint import acb_poly, arb, arb_poly, ctx, fmpq, fmpq_poly

from kktcheck.arithmetic.numbers.ball import Enclosure, guess_relation, remembered
from kktcheck.arithmetic.numbers.functions import HALF, power
from kktcheck.arithmetic.numbers.real import (
    ZERO,
    Number,
    Operation,
    Real,
    current_tower,
    enclose,
    evident_sign,
    normal_form,
    sign,
    tidy,
)
from kktcheck.arithmetic.numbers.tower import Form, TooLarge, univariate
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

SMALL_DEGREE = 6
"""Up to this degree, whatever is computed from a root is written exactly too."""
MAX_DEGREE = 64
MAX_LATTICE_BITS = 60_000
PRECISIONS = (128, 512, 2048, 8192, 32768)


def value_at(coefficients: Sequence[Any], x: Any) -> Any:
    """The coefficients run from the constant up."""
    result = x * 0
    for coefficient in reversed(coefficients):
        result = result * x + coefficient
    return result


def in_radicals(polynomial: fmpq_poly, enclosure: Enclosure) -> Number | None:
    """Return the enclosed root of an irreducible polynomial, if a power of a shift of it has degree 1 or 2."""
    monic = (polynomial / polynomial.leading_coefficient()).coeffs()
    centre = -monic[-2] / (len(monic) - 1)
    if len(monic) == 2:
        return centre
    inner, step = (
        fmpq_poly(monic)(fmpq_poly([centre, 1])) if len(monic) <= 9 or not centre else polynomial
    ).deflation()
    if inner.degree() > 2 or step == 1 or (centre and len(monic) > 9):
        return None
    side, bits = None, 128
    while not side:
        with ctx.workprec(bits):
            side, bits = evident_sign(enclosure(bits) - centre), 2 * bits
    raised = algebraic(inner, lambda bits: (enclosure(bits) - centre) ** step)
    radical: Number = centre + side * power(raised * side**step, fmpq(1, step))
    return radical


def algebraic(polynomial: fmpq_poly, enclosure: Enclosure, is_new: bool = False) -> Number:
    """Return the real root of an irreducible polynomial that `enclosure` encloses.

    `is_new` spares a search for relations.
    """
    enclosure = remembered(enclosure)
    radical = in_radicals(polynomial, enclosure)
    if radical is not None:
        return radical

    def form() -> Form:
        tower = current_tower()
        lower = [tower.constant(c / polynomial.leading_coefficient()) for c in polynomial.coeffs()[:-1]]
        known = None if is_new else _in_known_field(polynomial, enclosure)
        return known or tower.adjoin("root", (polynomial,), enclosure, lower)

    large = polynomial.degree() > SMALL_DEGREE
    return Real(Operation(lambda: enclosure(ctx.prec), form, None, lambda: polynomial, is_implicit=large))


def _in_known_field(polynomial: fmpq_poly, enclosure: Enclosure) -> Form | None:
    """Return the root in terms of an earlier root.

    The coordinates of one solution of a system are usually related so.
    """
    tower, whole = current_tower(), polynomial.numer()
    for generator in [g for g in tower.generators if g.kind == "root" and g.degree % whole.degree() == 0][-3:]:
        check_time()
        base = generator.arguments[0].numer()
        bits = (generator.degree + 1) * (3 * (base.height_bits() + whole.height_bits()) // 2 + 48)
        if bits > MAX_LATTICE_BITS:
            continue
        with ctx.workprec(2 * bits):
            theta, slope = generator.enclose(2 * bits), fmpq_poly(base).derivative()
            # Times the slope, an element of the field has coordinates about as short as the polynomials.
            target = enclosure(2 * bits) * value_at(slope.coeffs(), theta)
            relation = guess_relation([target, *(theta**k for k in range(generator.degree))], bits)
        if relation is None:
            continue
        top, bottom, residue = -fmpq_poly(relation[1:]), slope * relation[0], fmpq_poly(0)
        scale = fmpq_poly(1)
        for coefficient in reversed(polynomial.coeffs()):
            residue, scale = (residue * top + scale * coefficient) % base, scale * bottom % base
        g = Form(tower, tower.variable(generator.index))
        found: Form = value_at(top.coeffs(), g) * value_at(bottom.coeffs(), g).inverse()
        if residue.is_zero() and root_position(polynomial, found.enclose) == root_position(polynomial, enclosure):
            return found
    return None


def real_roots(polynomial: fmpq_poly) -> list[Number]:
    """Return the distinct real roots of a nonzero polynomial, from the smallest up."""
    return ascending(
        algebraic(factor, root) for factor, _ in polynomial.factor()[1] for root in root_enclosures(factor)
    )


def ascending(numbers: Iterable[Number]) -> list[Number]:
    return sorted(numbers, key=cmp_to_key(_compare))


def _compare(a: Number, b: Number) -> int:
    return sign(a - b)


def root_enclosures(polynomial: fmpq_poly) -> list[Enclosure]:
    """Return enclosures of the real roots of a polynomial without multiple roots, from the smallest up."""
    text = tuple(map(str, polynomial.coeffs()))

    def enclosure(position: int) -> Enclosure:
        return lambda bits: _isolate(text, bits)[position]

    return [enclosure(position) for position in range(len(_isolate(text, 64)))]


@lru_cache(maxsize=256)
def _isolate(coefficients: tuple[str, ...], bits: int) -> list[arb]:
    polynomial = fmpq_poly([fmpq(c) for c in coefficients])
    if bits > 64 and polynomial.degree() > 8:
        narrowed = [_narrowed(polynomial, ball, bits) for ball in _isolate(coefficients, 64)]
        if all(ball.rel_accuracy_bits() >= bits for ball in narrowed):
            return narrowed
    with ctx.workprec(bits):
        roots: Any = polynomial.complex_roots()
    # FLINT gives a real root an imaginary part of exactly zero, and keeps the balls apart.
    return sorted((root.real for root, _ in roots if root.imag.is_zero()), key=arb.mid)


def _narrowed(polynomial: fmpq_poly, ball: arb, bits: int) -> arb:
    """Take interval Newton steps, which keep the root and spare the work on the complex ones."""
    with ctx.workprec(bits + 64 + 4 * polynomial.degree()):
        f = arb_poly(polynomial)
        while ball.rel_accuracy_bits() < bits:
            smaller = ball.mid() - f(ball.mid()) / f.derivative()(ball)
            if not smaller.rad() < ball.rad() / 2:
                break
            ball = smaller
    return ball


def root_position(polynomial: fmpq_poly, enclosure: Enclosure) -> int:
    """Return which real root, counted from 0, the enclosed one is."""
    roots = root_enclosures(polynomial)
    for bits in (64, *PRECISIONS):
        near = [k for k, root in enumerate(roots) if root(bits).overlaps(enclosure(max(bits, 128)))]
        if len(near) == 1:
            return near[0]
    raise Undecided("two roots are too close")


def vanishing_factor(factors: Sequence[fmpq_poly], enclosure: Enclosure) -> fmpq_poly:
    """Return the one of these coprime polynomials that has the enclosed number as a root, given that one does."""
    for bits in PRECISIONS:
        if len(factors) > 1:
            with ctx.workprec(bits):
                factors = [f for f in factors if value_at(f.coeffs(), enclosure(bits)).contains(0)]
    if len(factors) != 1:
        raise Undecided("two roots are too close")
    return factors[0]


def minimal_polynomial(number: Number) -> fmpq_poly:
    """Return the minimal polynomial. Raise Undecided for a number that is not evidently algebraic."""
    if not isinstance(number, Real):
        return fmpq_poly([-number, 1])
    if number.operation.polynomial is not None:
        return number.operation.polynomial()
    form, tower = normal_form(number), current_tower()
    if not form.is_algebraic():
        raise Undecided("it may be transcendental")
    ring = tower.ring.append_gens("T")
    below = ring.constant(1) if form.denominator is None else form.denominator.project_to_context(ring)
    p = below * ring.gen(ring.nvars() - 1) - form.numerator.project_to_context(ring)
    for generator in reversed(tower.generators):
        name = f"g{generator.index}"
        if generator.relation is not None and p.degrees()[ring.variable_to_index(name)] > 0:
            if p.degrees()[-1] * generator.degree > MAX_DEGREE:
                raise TooLarge("the degree is too high")
            p = p.resultant(generator.relation.project_to_context(ring), name)
    if p.is_zero():
        raise Undecided("a conjugate of the denominator is 0")
    return vanishing_factor([f for f, _ in univariate(p).factor()[1]], lambda bits: enclose(number, bits))


def roots_over(coefficients: Sequence[Number]) -> list[Number]:
    """Return the distinct real roots of a polynomial with any exact coefficients, given from the constant up."""
    terms = _trimmed([tidy(c) if sign(c) else ZERO for c in coefficients])
    if not any(isinstance(c, Real) for c in terms):
        return real_roots(fmpq_poly(terms))  # type: ignore[arg-type]
    if len(terms) <= 2:
        return [-terms[0] / terms[1]] if len(terms) == 2 else []
    if sign(terms[0]) == 0:
        return [ZERO, *(root for root in roots_over(terms[1:]) if sign(root))]
    step = math.gcd(*(k for k, c in enumerate(terms) if sign(c)))
    if step > 1:
        powers = roots_over(terms[::step])
        if step % 2:
            return [sign(y) * power(y * sign(y), fmpq(1, step)) for y in powers]
        return [side * power(y, fmpq(1, step)) for y in powers if sign(y) > 0 for side in (-1, 1)]
    if len(terms) == 3:
        discriminant = terms[1] * terms[1] - 4 * terms[0] * terms[2]
        sides2 = {1: (-1, 1), 0: (0,), -1: ()}[sign(discriminant)]
        return [(side * power(discriminant, HALF) - terms[1]) / (2 * terms[2]) for side in sides2]
    return _simple_roots(_without_repeats(terms))


def _trimmed(terms: list[Number]) -> list[Number]:
    while terms and sign(terms[-1]) == 0:
        terms = terms[:-1]
    return terms


def _divide(a: list[Number], b: list[Number]) -> tuple[list[Number], list[Number]]:
    quotient: list[Number] = []
    while len(a) >= len(b):
        check_time()
        quotient.insert(0, a[-1] / b[-1])
        shift = len(a) - len(b)
        a = a[:shift] + [x - quotient[0] * y for x, y in zip(a[shift:-1], b, strict=False)]
    return quotient, _trimmed(a)


def _without_repeats(terms: list[Number]) -> list[Number]:
    common, rest = terms, [c * k for k, c in enumerate(terms)][1:]
    while rest:
        common, rest = rest, _divide(common, rest)[1]
    return _divide(terms, common)[0] if len(common) > 1 else terms


def _simple_roots(terms: list[Number]) -> list[Number]:
    if len(terms) <= 3:
        return roots_over(terms)

    @lru_cache
    def isolate(bits: int) -> list[arb]:
        for work in (bits * factor for factor in (2, 4, 16)):
            with ctx.workprec(work), suppress(ValueError):
                roots = acb_poly([enclose(c, work) for c in terms]).roots(tol=arb((1, -bits)), maxprec=2 * work)
                axis = [z for z in roots if z.imag.contains(0)]
                # A root whose mirror image can only be itself is real.
                if all(sum(z.conjugate(exact=True).overlaps(other) for other in roots) == 1 for z in axis):
                    return sorted((z.real for z in axis), key=arb.mid)
        raise Undecided("the roots could not be told apart")

    def root(position: int) -> Number:
        def form() -> Form:
            # Scaled by the denominators, the root satisfies a monic equation without any.
            tower, monic = current_tower(), [normal_form(c / terms[-1]) for c in terms[:-1]]
            scale = tower.constant(1)
            for coefficient in monic:
                below = (coefficient * scale).denominator
                scale = scale if below is None else scale * Form(tower, below)
            lower = [c * scale ** (len(monic) - k) for k, c in enumerate(monic)]
            scaled = tower.adjoin("unknown", (number, scale), lambda b: isolate(b)[position] * scale.enclose(b), lower)
            return scaled * scale.inverse()

        number = Real(Operation(lambda: isolate(ctx.prec)[position], form, None, origin=("real_root", terms, position)))
        return number

    return [root(position) for position in range(len(isolate(128)))]
