"""Exact numbers written out: as SymPy expressions, and as decimals."""

from contextlib import suppress
from functools import partial
from typing import Literal

import sympy
from flint import arb, fmpq, fmpq_mpoly
from sympy import Expr

from kktcheck.arithmetic.numbers.algebraic import in_radicals, minimal_polynomial, root_position
from kktcheck.arithmetic.numbers.ball import guess_rational
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.arithmetic.numbers.real import Number, Real, enclose, evident_sign, fold, from_form, normal_form
from kktcheck.arithmetic.numbers.tower import Form, Generator, Tower, terms
from kktcheck.arithmetic.numbers.zero_test import is_zero
from kktcheck.base.errors import Undecided
from kktcheck.model.atoms import Inert, RealRoot
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.calculus.formulas import formula, rational_expression
from kktcheck.model.functions import FUNCTIONS

MAX_TERMS = 40
MAX_STEPS = 40
DEEP_ROOT = 12


def closed_form(number: Number, roots: Literal["none", "small", "all"] = "small") -> Expr | None:
    """Return the shorter of the normal form and the steps that made the number; or else a root of a polynomial.

    The polynomial of a root of high degree can take seconds to find.
    """
    if not isinstance(number, Real):
        return rational_expression(number)
    if is_symbolic() and not number.is_implicit:
        try:
            form = normal_form(number)
            if form.is_parametric():
                return sympy.S.Zero if is_zero(form) else formula(form)
        except Undecided:
            return None
        number = from_form(form)
        if not isinstance(number, Real):
            return rational_expression(number)
    written = [] if number.is_implicit else [form for form in _explicit_forms(number) if _agrees(form, number)]
    if not written and roots != "none" and (not number.is_implicit or (roots == "all" and number.operation.polynomial)):
        with suppress(Undecided):
            return _root_expression(number)
    return min(written, key=_length, default=None)


def required_form(number: Number) -> Expr:
    expression = closed_form(number, "all")
    if expression is None:
        raise Undecided("a number has no closed form")
    return expression


def _length(expression: Expr) -> int:
    """Functions count triple, so that pi/4 is shorter than atan(1). A long integer counts for several."""
    parts = sympy.preorder_traversal(expression)
    return sum(3 if p.is_Function else 1 + (p.p * p.q).bit_length() // 64 if p.is_Rational else 1 for p in parts)


def _agrees(expression: Expr, number: Real) -> bool:
    """SymPy simplifies powers of constants by their floating-point signs, so what it made is checked."""
    with suppress(Undecided):
        return expression.is_Rational or sharp_ball(constant_value(expression)).overlaps(sharp_ball(number))
    return False


def _explicit_forms(number: Real) -> list[Expr]:
    written = []
    with suppress(Undecided):
        form = normal_form(number)
        guess = guess_rational(number.ball, 100)
        if guess is not None and is_zero(form - guess):
            return [rational_expression(guess)]
        written.append(_form_expression(form))
        if any(generator.degree > DEEP_ROOT for generator in form.generators()):
            written.append(formula(form))
        if form.is_algebraic() and len(form.numerator) <= 2:
            return written
    with suppress(Undecided):
        written.append(_steps_expression(number))
    return written


def _root_expression(number: Real) -> Expr | None:
    polynomial, enclosure = minimal_polynomial(number), partial(enclose, number)
    radical = in_radicals(polynomial, enclosure)
    if radical is not None:
        return closed_form(radical, roots="none")
    coefficients = [sympy.Integer(int(c)) for c in reversed(polynomial.numer().coeffs())]
    return RealRoot(sympy.Integer(root_position(polynomial, enclosure) + 1), *coefficients)


def _form_expression(form: Form) -> Expr:
    top = _polynomial_expression(form.tower, form.numerator)
    return top if form.denominator is None else top / _polynomial_expression(form.tower, form.denominator)


def _polynomial_expression(tower: Tower, p: fmpq_mpoly) -> Expr:
    if len(p) > MAX_TERMS:
        raise Undecided("too long to write")
    written = {g.index: _generator_expression(g) for g, _ in tower.used(p)}
    return sympy.Add(
        *(sympy.Mul(rational_expression(c), *(written[i] ** e for i, e in monomial)) for monomial, c in terms(p))
    )


def _generator_expression(generator: Generator) -> Expr:
    if generator.kind == "pi":
        return sympy.pi
    if generator.kind == "power":
        return _power(_form_expression(generator.arguments[0]), rational_expression(generator.arguments[1]))
    if generator.kind not in FUNCTIONS:
        raise Undecided("it has no closed form")
    return FUNCTIONS[generator.kind].atom(_form_expression(generator.arguments[0]))


def _power(base: Expr, exponent: Expr) -> Expr:
    # SymPy would multiply out a number with as many digits as the exponent's denominator is large.
    return sympy.Pow(base, exponent, evaluate=not base.is_Rational or exponent.q <= 100)


def _steps_expression(number: Real) -> Expr:
    nodes = [number]
    for node in nodes:
        nodes += [x for x in node.operands if isinstance(x, Real)]
        tame = node.operation.expression is not sympy.Pow or node.operands[1].height_bits() <= 7  # type: ignore[union-attr]
        if len(nodes) > MAX_STEPS or node.operation.expression is None or not tame:
            raise Undecided("too long to write")

    def step(node: Real, operands: list[Expr]) -> Expr:
        assert node.operation.expression is not None
        write = (
            FUNCTIONS[node.operation.expression].atom
            if isinstance(node.operation.expression, str)
            else node.operation.expression
        )
        arguments = [rational_expression(x) if isinstance(x, fmpq) else x for x in operands]
        # SymPy would try to find the sign of a sum that it cannot evaluate, which can take minutes.
        is_opaque = write is sympy.Pow and arguments[0].has(Inert)
        return sympy.Pow(*arguments, evaluate=False) if is_opaque else write(*arguments)

    return fold(number, lambda _: None, step)


def sharp_ball(number: Number) -> arb:
    """Return an enclosure good to about 60 bits, unless the number is or may be 0."""
    ball = enclose(number)
    if not isinstance(number, Real) or evident_sign(number) == 0:
        return ball if isinstance(number, fmpq) else arb(0)
    if is_symbolic():
        with suppress(Undecided):
            return normal_form(number).enclose(512)
        return ball
    if ball.rel_accuracy_bits() >= 60:
        return ball
    for bits in (512, *(() if number.is_implicit and evident_sign(number) is None else (2048, 8192))):
        with suppress(Undecided):
            if ball.rel_accuracy_bits() < 60 and not number.is_implicit:
                ball = normal_form(number).enclose(bits)
        with suppress(Undecided):
            ball = enclose(number, bits) if ball.rel_accuracy_bits() < 60 else ball
    return ball


def finite_ball(number: Number) -> arb:
    """Return the number's ball, which is NaN only if its symbolic parameters do not cancel."""
    ball = enclose(number)
    return ball if ball.is_finite() else sharp_ball(number)


def decimal(number: Number, digits: int = 10) -> str:
    ball = sharp_ball(number)
    if ball.contains(0):
        return "0" if abs(ball) < 1e-30 else "unknown"
    mantissa, marker, exponent = ball.mid().str(digits, radius=False).partition("e")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + marker + exponent.lstrip("+")
