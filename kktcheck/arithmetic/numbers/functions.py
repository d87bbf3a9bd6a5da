"""Elementary functions of exact numbers and of balls. Outside its domain a function raises Undefined."""

from collections.abc import Callable
from typing import Any, Protocol, overload

import sympy
from flint import arb, ctx, fmpq

from kktcheck.arithmetic.numbers import angles, powers
from kktcheck.arithmetic.numbers.ball import Enclosure, ball_power
from kktcheck.arithmetic.numbers.real import (
    ONE,
    ZERO,
    Number,
    Operation,
    Real,
    Scalar,
    current_tower,
    evident_sign,
    sign,
)
from kktcheck.arithmetic.numbers.tower import MAX_BITS, Form
from kktcheck.arithmetic.numbers.zero_test import is_zero
from kktcheck.base.errors import Undefined

HALF = fmpq(1, 2)


class RealFunction(Protocol):
    """A real function takes an exact number to an exact number, and a ball to a ball."""

    @overload
    def __call__(self, x: Number, /) -> Number: ...
    @overload
    def __call__(self, x: arb, /) -> arb: ...


def _function(
    name: str, form: Callable[[Form], Form], at: int, value: fmpq, ball: Callable[[arb], arb] | None = None
) -> RealFunction:
    """The function takes the rational `value` at `at`. Its balls come from `ball`, or from `arb`'s method `name`."""
    operation = Operation(ball or getattr(arb, name), form, name, origin=(name,))

    def apply(x: Scalar) -> Scalar:
        if isinstance(x, arb):
            return operation.ball(x)
        return value if isinstance(x, fmpq) and x == at else Real(operation, x)

    return apply


def transcendental(name: str, ball: Callable[[arb], arb], at: int, value: fmpq, parity: int) -> RealFunction:
    """Return a function whose exact values are new constants, named after it and enclosed by `ball`.

    The only identities known of them are f(at) = value and, unless `parity` is 0, f(-x) = parity*f(x). The caller
    checks the domain.
    """

    def form(x: Form) -> Form:
        if is_zero(x - at):
            return x.tower.constant(value)
        if parity and x.numerator.leading_coefficient() < 0:
            return form(-x) * parity
        return powers.constant_of(x.tower, name, x, key=x.key(), enclose=lambda bits: ball(x.enclose(bits)))

    return _function(name, form, at, value, ball)


exp = _function("exp", powers.exp, 0, ONE)
cos = _function("cos", lambda x: angles.cos_sin(x)[0], 0, ONE)
sin = _function("sin", lambda x: angles.cos_sin(x)[1], 0, ZERO)
atan = _function("atan", angles.atan, 0, ZERO)
_log = _function("log", powers.log, 1, ZERO)
_PI = Operation(arb.pi, lambda: angles.pi(current_tower()), lambda: sympy.pi, origin=("pi",))


def pi() -> Real:
    return Real(_PI)


@overload
def log(x: Number) -> Number: ...
@overload
def log(x: arb) -> arb: ...
def log(x: Scalar) -> Scalar:
    if sign(x) <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    return _log(x)


@overload
def power(x: Number, exponent: fmpq | int) -> Number: ...
@overload
def power(x: arb, exponent: fmpq | int) -> arb | fmpq: ...
def power(x: Scalar, exponent: fmpq | int) -> Scalar:
    exponent = fmpq(exponent)
    if exponent in (ZERO, ONE):
        return x if exponent else ONE
    whole = exponent.q == 1
    side = evident_sign(x) if whole and exponent > 0 else sign(x)
    if (side == 0 and exponent < 0) or (side == -1 and not whole):
        raise Undefined("a negative power of 0" if side == 0 else "a root of a negative number")
    if side == 0:
        return ZERO
    if isinstance(x, arb):
        return ball_power(x, exponent)
    if isinstance(x, fmpq) and (x == 1 or abs(exponent.p) * x.height_bits() <= MAX_BITS):
        if whole or x == 1:
            return x ** int(exponent.p if whole else 1)
        if exponent.q <= x.height_bits():
            root = fmpq(x.p.root(int(exponent.q)), x.q.root(int(exponent.q)))
            if root ** int(exponent.q) == x:
                return root ** int(exponent.p)
    return Real(_WHOLE_POWER if whole else _POWER, x, exponent)


def _exponent(form: Form) -> fmpq:
    exponent = form.rational()
    assert exponent is not None
    return exponent


def _whole_ball_power(x: arb, exponent: arb) -> arb:
    return ball_power(x, exponent.fmpq()) if exponent.is_exact() else x**exponent


_POWER = Operation(lambda x, p: x**p, lambda x, p: powers.power(x, _exponent(p)), sympy.Pow, origin=("power",))
_WHOLE_POWER = Operation(_whole_ball_power, lambda x, p: x ** int(_exponent(p).p), sympy.Pow, origin=("power",))


def asin(x: Scalar) -> Scalar:
    rest = 1 - x * x
    if sign(rest) == 0:
        return x * (arb.pi() if isinstance(x, arb) else pi()) * HALF
    return atan(x * power(rest, -HALF))


def unknown(
    enclosure: Enclosure, equations: Callable[[], list[Form]] | None = None, origin: tuple[Any, ...] = ()
) -> Real:
    """Return a number known by its enclosures, and by `equations` that vanish at it."""

    def form() -> Form:
        result = current_tower().adjoin("unknown", (number,), enclosure)
        result.generators()[0].equations = equations
        return result

    number = Real(Operation(lambda: enclosure(ctx.prec), form, None, is_implicit=True, origin=origin))
    return number
