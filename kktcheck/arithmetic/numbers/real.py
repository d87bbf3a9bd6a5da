"""Exact real numbers. A rational is an `fmpq`; any other number is a `Real`.

A Real remembers how it was computed and carries a ball. The ball settles nearly every sign, and the normal
form, which can be costly, is worked out only for a number that may be zero or has to be printed.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from flint import arb, ctx, fmpq, fmpq_poly

from kktcheck.arithmetic.numbers.ball import ball_sign
from kktcheck.arithmetic.numbers.tower import Form, TooLarge, Tower
from kktcheck.arithmetic.numbers.zero_test import PRECISIONS, form_sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

WORKING_BITS = 192
ZERO, ONE = fmpq(0), fmpq(1)

T = TypeVar("T")

_tower: ContextVar[Tower] = ContextVar("tower")


@contextmanager
def fresh_numbers(resumed: Tower | None = None) -> Iterator[None]:
    """Open a scope for one problem's arithmetic, so that the constants of earlier work do not slow it."""
    token = _tower.set(resumed or Tower())
    try:
        with ctx.workprec(WORKING_BITS):
            yield
    finally:
        _tower.reset(token)


def current_tower() -> Tower:
    return _tower.get()


@dataclass(frozen=True)
class Operation:
    """An operation is one step, on balls, on normal forms and, where it can be written, on SymPy expressions."""

    ball: Callable[..., arb]
    form: Callable[..., Form]
    expression: Callable[..., Any] | str | None
    """An elementary function goes by its name."""
    polynomial: Callable[[], fmpq_poly] | None = None
    """A leaf that is algebraic has this minimal polynomial."""
    is_implicit: bool = False
    """What is computed from the result is not worth looking for a closed form of."""
    origin: tuple[Any, ...] = ()
    """A certificate needs this name for the step, and what the step takes besides its operands."""


_ADD = Operation(operator.add, operator.add, operator.add, origin=("sum",))
_SUBTRACT = Operation(operator.sub, operator.sub, operator.sub, origin=("difference",))
_MULTIPLY = Operation(operator.mul, operator.mul, operator.mul, origin=("product",))
_INVERT = Operation(lambda x: 1 / x, Form.inverse, lambda x: 1 / x, origin=("inverse",))


class HiddenZero(Undecided, ZeroDivisionError):
    """A weight that is 0 only for a deep reason stays in its sum, so any search may come to divide by it."""


class Real:
    """A Real has no `==` and no truth value of any meaning: ask `sign`."""

    __slots__ = ("_form", "_sign", "ball", "is_implicit", "operands", "operation")

    def __init__(self, operation: Operation, *operands: "Number") -> None:
        self.operation, self.operands = operation, operands
        balls: list[arb] = []
        implicit = operation.is_implicit
        for x in operands:
            if isinstance(x, Real):
                balls.append(x.ball)
                implicit = implicit or x.is_implicit
            else:
                balls.append(arb(x))
        self.ball: arb = operation.ball(*balls)
        self.is_implicit: bool = implicit
        self._form: Form | None = None
        self._sign: int | Undecided | None = None

    def __add__(self, other: "Number | int") -> "Number":
        if isinstance(other, Real):
            return Real(_ADD, self, other)
        if not isinstance(other, fmpq | int):
            return NotImplemented
        return Real(_ADD, self, fmpq(other)) if other else self

    def __mul__(self, other: "Number | int") -> "Number":
        if isinstance(other, Real):
            return Real(_MULTIPLY, self, other)
        if not isinstance(other, fmpq | int):
            return NotImplemented
        if not other or other == 1:
            return self if other else ZERO
        multiple = Real(_MULTIPLY, self, fmpq(other))
        return multiple.with_sign(self._sign * (1 if other > 0 else -1)) if isinstance(self._sign, int) else multiple

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Number":
        return self * -1

    def __sub__(self, other: "Number | int") -> "Number":
        if isinstance(other, Real):
            return ZERO if other is self else Real(_SUBTRACT, self, other)
        return self + -other

    def __rsub__(self, other: "Number | int") -> "Number":
        return Real(_SUBTRACT, fmpq(other), self) if isinstance(other, fmpq | int) else NotImplemented

    def __truediv__(self, other: "Number | int") -> "Number":
        return self * (ONE / other)

    def __rtruediv__(self, other: "Number | int") -> "Number":
        if sign(self) == 0:
            raise HiddenZero("a divisor turns out to be 0")
        return Real(_INVERT, self) * other

    def with_sign(self, side: int) -> "Real":
        """Note a sign that the caller has proved."""
        self._sign = side
        return self

    def __bool__(self) -> bool:
        raise TypeError("ask for the sign of a Real")

    def __repr__(self) -> str:
        return f"Real({self.ball.str(12)})"


Number = fmpq | Real
Rigorous = Number | arb | int
"""An exact number, or a ball that stands for every number in it. Only these may decide a sign: a float may not."""
Scalar = Any
"""Code that is written once for exact numbers and for balls has values of this type, all of one of the two kinds."""


def fold(number: Real, known: Callable[[Real], T | None], step: Callable[[Real, list[Any]], T]) -> T:
    """Compute bottom-up, without recursion. `step` gets the operands' results, and rationals as they are."""
    results: dict[int, T] = {}
    stack = [number]
    while stack:
        node = stack[-1]
        ready = results.get(id(node))
        ready = known(node) if ready is None else ready
        if ready is None:
            waiting = [x for x in node.operands if isinstance(x, Real) and id(x) not in results]
            if waiting:
                stack += waiting
                continue
            if len(results) % 8 == 7:
                check_time()
            ready = step(node, [results[id(x)] if isinstance(x, Real) else x for x in node.operands])
        results[id(stack.pop())] = ready
    return results[id(number)]


def normal_form(number: Number) -> Form:
    """Return the normal form, or raise Undecided if it is too long."""
    tower = current_tower()
    if not isinstance(number, Real):
        return tower.constant(number)

    def step(node: Real, operands: list[Any]) -> Form:
        node._form = node.operation.form(*(x if isinstance(x, Form) else tower.constant(x) for x in operands))
        return node._form

    return fold(number, lambda node: node._form if node._form and node._form.tower is tower else None, step)


def enclose(number: Rigorous, bits: int | None = None) -> arb:
    """Return a ball round the number: the one at hand, or one computed with that many bits."""
    if type(number) is arb:
        return number
    if not isinstance(number, Real):
        if bits is None:
            return +arb(number)
        with ctx.workprec(bits):
            return +arb(number)
    if bits is None:
        return number.ball
    with ctx.workprec(bits):
        return fold(number, lambda _: None, lambda node, operands: node.operation.ball(*map(arb, operands)))


def evident_sign(number: Rigorous) -> int | None:
    """Return the sign, where it takes no work."""
    if isinstance(number, Real):
        return number._sign if isinstance(number._sign, int) else ball_sign(number.ball)
    if isinstance(number, arb):
        return ball_sign(number)
    return 1 if number > 0 else -1 if number else 0


def sign(number: Rigorous) -> int:
    """Return the proved sign, -1, 0 or 1, or raise Undecided."""
    found = evident_sign(number)
    if found is not None:
        return found
    if not isinstance(number, Real):
        raise Undecided("a ball holds 0")
    if number._sign is None:
        number._sign = _hard_sign(number)
    if isinstance(number._sign, Undecided):
        raise number._sign
    return number._sign


def _hard_sign(number: Real) -> int | Undecided:
    try:
        return form_sign(normal_form(number))
    except TooLarge as reason:
        signs = (ball_sign(enclose(number, bits)) for bits in PRECISIONS)
        return next((found for found in signs if found is not None), reason)
    except Undecided as reason:
        check_time()  # Running out of time says nothing about the number, so it is not remembered.
        return reason


def is_zero(number: Rigorous) -> bool:
    """Return whether the number is proved to be 0. Undecided counts as False."""
    try:
        return sign(number) == 0
    except Undecided:
        return False


def tidy(number: Number) -> Number:
    """Return the same number, as a rational if its normal form is one."""
    if isinstance(number, Real) and not number.is_implicit:
        try:
            rational = normal_form(number).rational()
        except Undecided:
            return number
        return number if rational is None else rational
    return number


def from_form(form: Form) -> Number:
    rational = form.rational()
    if rational is not None:
        return rational

    def same_tower() -> Form:
        if form.tower is not current_tower():
            raise TooLarge("a number has outlived its scope")
        return form

    return Real(Operation(lambda: form.enclose(ctx.prec), same_tower, None, origin=("form", form)))


def deferred(ball: arb, make: Callable[[], Number]) -> Real:
    """Return a number whose ball is at hand, and whose steps are taken only if that is not enough."""
    made, bits = list[Number](), ctx.prec

    def exact() -> Number:
        made[:] = made or [make()]
        return made[0]

    def enclosure() -> arb:
        return enclose(exact(), ctx.prec) if ctx.prec > bits else ball

    return Real(Operation(enclosure, lambda: normal_form(exact()), None, is_implicit=True, origin=("deferred", exact)))


def total(numbers: Sequence[Any]) -> Any:
    """Return a sum, added in pairs so that long ones stay shallow."""
    if len(numbers) <= 8 or set(map(type, numbers)) <= {fmpq}:
        return sum(numbers[1:], numbers[0]) if numbers else ZERO
    return total(numbers[: len(numbers) // 2]) + total(numbers[len(numbers) // 2 :])


Extended = Number | float
"""A float is an infinity."""
