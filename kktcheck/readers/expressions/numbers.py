"""Exact numbers: reading them, bounding their size, and passing them between FLINT and SymPy."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from typing import TypeAlias

import sympy
from flint import arb, fmpq
from sympy import Expr

from kktcheck.arithmetic.numbers.ball import guess_rational
from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.base import limits
from kktcheck.base.errors import Fault, Undecided, Undefined
from kktcheck.model.atoms import ConstantSum
from kktcheck.model.calculus.closed_form import sharp_ball
from kktcheck.model.calculus.constants import constant_sign, constant_value

Entry: TypeAlias = fmpq | Expr
"""A scalar. Every rational is an `fmpq`, so that data never passes through SymPy."""

FLOAT_TYPE = r"(?:np\.|numpy\.)?float(?:16|32|64)?"
_DECIMAL = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
FLOAT = rf"{FLOAT_TYPE}\({_DECIMAL}\)"
"""A binary float, as NumPy prints one. Python's input is spelt so too."""
LITERAL = re.compile(rf"(?:{_DECIMAL}|[-+]?[0-9]+/0*[1-9][0-9]*|{FLOAT})")
_ROW = re.compile(r"\[[-+0-9.,/\s()eEfloatnumpy]+\]")
_NO_LITERAL = re.compile(rf"[\[,](?!\s*{LITERAL.pattern}\s*[,\]])")
ZERO, ONE = fmpq(0), fmpq(1)
BITS = math.ceil(limits.DIGITS * math.log2(10))
_SHORT_BITS = math.ceil(limits.SHORT_DIGITS * math.log2(10))
_GUESS_BITS = 50
TOO_LARGE = f"needs a number past the limit of {limits.DIGITS:,} digits. Rescale the problem."


def row_at(text: str, start: int) -> re.Match[str] | None:
    """Match a list of nothing but literals. One pattern for it would make the matcher remember every entry."""
    row = _ROW.match(text, start)
    return row if row and not _NO_LITERAL.search(text, start, row.end()) else None


def literal(text: str) -> fmpq:
    """The value of a `LITERAL`: a signed integer, decimal or fraction of integers, or a float."""
    text = unwrapped(text)
    if len(text) > limits.DIGITS and max(map(len, text.lstrip("+-").split("/"))) > limits.DIGITS:
        raise Fault(TOO_LARGE)
    if text.lstrip("+-").isdigit():
        return fmpq(int(text))
    if "/" in text:
        return fmpq(*map(int, text.split("/")))
    if abs(int(text.lower().partition("e")[2] or 0)) > limits.DIGITS:
        raise Fault(TOO_LARGE)
    return bounded(fmpq(*Decimal(text).as_integer_ratio()))


class Tally:
    """Counts the digits of long numbers. Their count and their length are each limited, and so is the product."""

    def __init__(self) -> None:
        self._bits = 0

    def add(self, bits: int, count: int = 1) -> None:
        if bits > _SHORT_BITS:
            self._bits += bits * count
            if self._bits > limits.TOTAL_DIGITS * math.log2(10):
                raise Fault(
                    f"needs long numbers past the limit of {limits.TOTAL_DIGITS:,} digits in all. Rescale the problem."
                )

    def add_all(self, values: Iterable[Entry]) -> None:
        for value in values:
            self.counted(value)

    def counted(self, value: Entry) -> Entry:
        """Return the value, after counting it or, for an expression, its leading coefficient."""
        if isinstance(value, fmpq):
            if (bits := value.height_bits()) > _SHORT_BITS:
                self.add(bits)
        elif value.args and value.args[0].is_Rational:
            self.add(max(value.args[0].p.bit_length(), value.args[0].q.bit_length()))
        return value


def collected(values: Iterable[Entry]) -> list[Entry]:
    """Return them as a list, but stop as soon as they are too long to hold."""
    return list(map(Tally().counted, values))


def literals(texts: list[str]) -> list[Entry]:
    distinct = dict.fromkeys(texts)
    values = collected(map(literal, map(str.strip, distinct)))
    return values if len(values) == len(texts) else list(map(dict(zip(distinct, values, strict=True)).get, texts))


def is_float(text: str) -> bool:
    return ")" in text


def unwrapped(text: str) -> str:
    """Return a literal without the name of its type."""
    return text[text.index("(") + 1 : text.index(")")] if is_float(text) else text


def bounded(number: fmpq) -> fmpq:
    if number.height_bits() > BITS:
        raise Fault(TOO_LARGE)
    return number


def expression(value: Entry) -> Expr:
    return sympy.Rational(int(value.p), int(value.q)) if isinstance(value, fmpq) else value


def entry(value: Expr) -> Entry:
    """Every result of SymPy's passes through here, so no sum of constants is left for it to evaluate."""
    if value.is_Rational:
        return bounded(fmpq(value.p, value.q))
    return ConstantSum(value) if value.is_Add and value.is_number else value


def terms_of(value: Expr) -> tuple[Expr, ...]:
    weight, rest = value.as_coeff_Mul()
    terms: tuple[Expr, ...] = sympy.Add.make_args(weight * rest.args[0] if isinstance(rest, ConstantSum) else value)
    return terms


def is_constant(value: Entry) -> bool:
    return isinstance(value, fmpq) or bool(value.is_number)


def sign(constant: Entry) -> int:
    """The exact sign."""
    if isinstance(constant, fmpq):
        return int(constant > 0) - int(constant < 0)
    with _deciding():
        return constant_sign(constant)


def estimate(constant: Entry) -> arb:
    """A ball round the constant. It serves limits and guesses, and decides nothing else."""
    if isinstance(constant, fmpq):
        return arb(constant)
    with _deciding(), fresh_numbers():
        return sharp_ball(constant_value(constant))


def simplest(value: Entry) -> Entry:
    """A constant that is proved to be a short rational, such as `cos(pi/3)`, as that rational."""
    if not isinstance(value, fmpq) and value.is_number:
        with suppress(Fault), fresh_numbers():
            guess = guess_rational(estimate(value), _GUESS_BITS)
            if guess is not None and sign(value - expression(guess)) == 0:
                return guess
    return value


@contextmanager
def _deciding() -> Iterator[None]:
    try:
        yield
    except Undefined as reason:
        raise Fault(f"is not a real number: {reason}.") from None
    except Undecided:
        raise Fault("depends on a constant whose sign cannot be decided. Write it in a simpler form.") from None
