"""Numbers that are rational functions of one real algebraic number, as the coordinates of a system's root are.

They share a denominator, which keeps their coefficients short. So an expression in them is tested for 0 by one
division of polynomials, where normal forms would first have to invert that denominator.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from flint import arb, arb_poly, ctx, fmpq, fmpq_mpoly, fmpq_poly

from kktcheck.arithmetic.numbers.algebraic import (
    SMALL_DEGREE,
    algebraic,
    minimal_polynomial,
    root_enclosures,
    root_position,
    value_at,
    vanishing_factor,
)
from kktcheck.arithmetic.numbers.ball import remembered
from kktcheck.arithmetic.numbers.functions import power
from kktcheck.arithmetic.numbers.real import (
    Number,
    Operation,
    Real,
    enclose,
    fold,
    from_form,
    normal_form,
)
from kktcheck.arithmetic.numbers.tower import Form, Tower, terms
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

MAX_EXPONENT = 64
_ONE = fmpq_poly([1])


class NumberField:
    """The field Q(t), where t is the real root of an irreducible polynomial at this position, counted from 0.

    Its `elements` are the numerators over the denominator, at t. `factors(i)` gives irreducible polynomials, of which
    one is the minimal polynomial of element i. That one serves to write the number down, and no sign rests on it.
    """

    def __init__(
        self,
        polynomial: fmpq_poly,
        position: int,
        numerators: Sequence[fmpq_poly],
        denominator: fmpq_poly,
        factors: Callable[[int], Sequence[fmpq_poly]],
    ) -> None:
        self.polynomial, self.denominator = polynomial, denominator
        self.primitive = (polynomial / polynomial.leading_coefficient()).numer()
        self.denominator_power = cache(lambda exponent: denominator**exponent)
        self._root = root_enclosures(polynomial)[position]
        self._divisor = cache(lambda bits: arb_poly(denominator)(self._root(bits)))
        self._generator = algebraic(polynomial, self._root, is_new=True)
        self.elements = [FieldElement(self, p, partial(factors, i)) for i, p in enumerate(numerators)]

    def enclose(self, numerator: fmpq_poly, bits: int) -> arb:
        for work in (bits * factor + 128 for factor in (1, 2, 4, 16, 64)):
            check_time()
            with ctx.workprec(work):
                ball: arb = arb_poly(numerator)(self._root(work)) / self._divisor(work)
                if ball.is_finite() and ball.rad() < (1 + abs(ball)) * arb((1, -bits)):
                    return ball
        raise Undecided("the solutions are too close together")

    def form(self, numerator: fmpq_poly) -> Form:
        t = normal_form(self._generator)
        top, bottom = (value_at((p % self.polynomial).coeffs(), t) for p in (numerator, self.denominator))
        result: Form = top * bottom.inverse()
        return result


class FieldElement(Real):
    """The ball and the normal form of this number come from one quotient of polynomials, so they cannot disagree."""

    __slots__ = ("enclosure", "quotient")

    def __init__(self, field: NumberField, numerator: fmpq_poly, factors: Callable[[], Sequence[fmpq_poly]]) -> None:
        self.quotient = _Quotient(field, numerator, 1, _ONE)
        self.enclosure = enclosure = remembered(partial(field.enclose, numerator))
        super().__init__(
            Operation(
                lambda: enclosure(ctx.prec),
                partial(field.form, numerator),
                None,
                lambda: vanishing_factor(factors(), enclosure),
                is_implicit=field.polynomial.degree() > SMALL_DEGREE,
            )
        )


@dataclass(slots=True)
class _Quotient:
    """It stands for top / (bottom * denominator^count) at t. Its divisors are never 0 there."""

    field: NumberField
    top: fmpq_poly
    count: int
    bottom: fmpq_poly

    @property
    def is_zero(self) -> bool:
        # By Gauss's lemma the division may be over the integers, where the quotient stays short.
        return (self.top.numer() % self.field.primitive).is_zero()

    def __add__(self, other: "_Quotient | Number | int") -> "_Quotient":
        other = _in_field(self.field, other)
        count, bottom = max(self.count, other.count), self.bottom
        mine, theirs = self._top_over(count), other._top_over(count)
        if bottom != other.bottom:
            common = bottom.gcd(other.bottom)
            mine, theirs = mine * (other.bottom // common), theirs * (bottom // common)
            bottom = bottom * (other.bottom // common)
        return _Quotient(self.field, mine + theirs, count, bottom)

    def _top_over(self, count: int) -> fmpq_poly:
        return self.top if count == self.count else self.top * self.field.denominator_power(count - self.count)

    def __mul__(self, other: "_Quotient | Number | int") -> "_Quotient":
        other = _in_field(self.field, other)
        return _Quotient(self.field, self.top * other.top, self.count + other.count, self.bottom * other.bottom)

    def __pow__(self, exponent: int) -> "_Quotient":
        """A negative power needs a number that is known not to be 0."""
        if abs(exponent) > MAX_EXPONENT:
            raise Undecided("the exponent is too large")
        if exponent < 0:
            return (
                _Quotient(self.field, self.bottom * self.field.denominator_power(self.count), 0, self.top) ** -exponent
            )
        return _Quotient(self.field, self.top**exponent, self.count * exponent, self.bottom**exponent)


def _in_field(field: NumberField, number: _Quotient | Number | int) -> _Quotient:
    """An irrational constant is carried over through the generators of its normal form."""
    if isinstance(number, _Quotient):
        if number.field is not field:
            raise Undecided("the numbers lie in two fields")
        return number
    if not isinstance(number, Real):
        return _Quotient(field, fmpq_poly([number]), 0, _ONE)
    form = normal_form(number)
    top = _polynomial(field, form.tower, form.numerator)
    return top if form.denominator is None else top * _polynomial(field, form.tower, form.denominator) ** -1


def _polynomial(field: NumberField, tower: Tower, p: fmpq_mpoly) -> _Quotient:
    images = {g.index: _constant(field, from_form(Form(tower, tower.variable(g.index)))) for g, _ in tower.used(p)}
    result = _in_field(field, 0)
    for monomial, coefficient in terms(p):
        term = _in_field(field, coefficient)
        for index, exponent in monomial:
            term *= images[index] ** exponent
        result += term
    return result


def _constant(field: NumberField, number: Number) -> _Quotient:
    """Finds the element that is the same root of the same polynomial as the number."""
    for element in (e for e in field.elements if e.ball.overlaps(enclose(number))):
        minimal = minimal_polynomial(number)
        is_root = value_at(minimal.coeffs(), element.quotient).is_zero
        if is_root and root_position(minimal, element.enclosure) == root_position(minimal, partial(enclose, number)):
            return element.quotient
    raise Undecided("a constant is no element of the field")


def _root(radicand: _Quotient, degree: int, ball: arb) -> _Quotient:
    """Finds the positive element whose power of this degree is the radicand. The ball only narrows the choice."""
    for element in (e for e in radicand.field.elements if e.ball > 0 and e.ball.overlaps(ball)):
        if (element.quotient**degree + radicand * -1).is_zero:
            return element.quotient
    raise Undecided("a root is no element of the field")


def _step(node: Real, operands: list[Any]) -> _Quotient | Real:
    """A part without any element of a field stays as it is."""
    field = next((x.field for x in operands if isinstance(x, _Quotient)), None)
    if field is None:
        return node
    first, *others = (_in_field(field, x) for x in operands)
    match node.operation.origin, others:
        case ("sum",), [second]:
            return first + second
        case ("difference",), [second]:
            return first + second * -1
        case ("product",), [second]:
            return first * second
        case ("inverse",), []:
            return first**-1
        case ("power",), _ if isinstance(exponent := operands[1], fmpq):
            if exponent.q > 1:
                first = _root(first, int(exponent.q), enclose(power(node.operands[0], fmpq(1, exponent.q))))
            return first ** int(exponent.p)
    raise Undecided("a function leads out of the field")


def is_zero_in_field(number: Real) -> bool:
    """True is a proof, and False is not. It raises Undecided for a number that leaves the field."""
    found = fold(number, lambda node: node.quotient if isinstance(node, FieldElement) else None, _step)
    return isinstance(found, _Quotient) and found.is_zero
