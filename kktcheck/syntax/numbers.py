"""Exact numbers: reading them, bounding their size, and passing them between FLINT and SymPy."""

import math
import re
from decimal import Decimal
from typing import TypeAlias

import sympy
from flint import fmpq
from sympy import Expr

from kktcheck.base import limits
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.atoms import RealRoot
from kktcheck.syntax.source import Fault

Entry: TypeAlias = fmpq | Expr
"""A scalar. Every rational is an `fmpq`, so that data never passes through SymPy."""

LITERAL = re.compile(r"[-+]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[0-9]+/0*[1-9][0-9]*)")
ZERO, ONE = fmpq(0), fmpq(1)
BITS = math.ceil(limits.DIGITS * math.log2(10))
TOO_LARGE = f"needs a number past the limit of {limits.DIGITS:,} digits. Rescale the problem."


def literal(text: str) -> fmpq:
    """The value of a `LITERAL`: a signed integer, decimal or fraction of integers."""
    if len(text) > limits.DIGITS and max(map(len, text.lstrip("+-").split("/"))) > limits.DIGITS:
        raise Fault(TOO_LARGE)
    if text.lstrip("+-").isdigit():
        return fmpq(int(text))
    if "/" in text:
        return fmpq(*map(int, text.split("/")))
    if abs(int(text.lower().partition("e")[2] or 0)) > limits.DIGITS:
        raise Fault(TOO_LARGE)
    return bounded(fmpq(*Decimal(text).as_integer_ratio()))


def literals(texts: list[str]) -> list[fmpq]:
    values = {text: literal(text.strip()) for text in set(texts)}
    return [values[text] for text in texts]


def digits(text: str | None) -> Decimal | None:
    """The digits of a literal that has a decimal point or an exponent."""
    return Decimal(text) if text and any(mark in text for mark in ".eE") else None


def bounded(number: fmpq) -> fmpq:
    if number.height_bits() > BITS:
        raise Fault(TOO_LARGE)
    return number


def expression(value: Entry) -> Expr:
    return sympy.Rational(int(value.p), int(value.q)) if isinstance(value, fmpq) else value


def entry(value: Expr) -> Entry:
    return bounded(fmpq(value.p, value.q)) if value.is_Rational else value


def is_constant(value: Entry) -> bool:
    return isinstance(value, fmpq) or bool(value.is_number)


def sign(constant: Entry) -> int:
    """The exact sign."""
    if isinstance(constant, fmpq):
        return int(constant > 0) - int(constant < 0)
    from kktcheck.calculus.constants import constant_sign  # Most files hold no irrational constant under a function.

    try:
        return constant_sign(constant)
    except Undefined as reason:
        raise Fault(f"is not a real number: {reason}.") from None
    except Undecided:
        raise Fault("depends on a constant whose sign cannot be decided. Write it in a simpler form.") from None


def rough_size(constant: Entry) -> sympy.Float:
    """An estimate of the absolute value. It serves the limits, and decides nothing else."""
    exact = expression(constant)
    size = abs(exact.xreplace({root: _estimate(root) for root in exact.atoms(RealRoot)}).evalf(5))
    return size if size.is_finite else sympy.Float(1)  # The estimates of roots may cancel in a divisor.


def _estimate(root: RealRoot) -> sympy.Float:
    from kktcheck.calculus.constants import constant_value
    from kktcheck.calculus.closed_form import decimal
    from kktcheck.numbers.real import fresh_numbers

    with fresh_numbers():
        return sympy.Float(decimal(constant_value(root)))
