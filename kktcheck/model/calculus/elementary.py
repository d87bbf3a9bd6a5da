"""One entry for each smooth function of one argument: its Taylor coefficients at any exact number or ball."""

import math
from collections.abc import Callable

from flint import arb, fmpq

from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Scalar, sign, total
from kktcheck.base.errors import Undefined

Taylor = Callable[[Scalar, int], list[Scalar]]
"""Gives the coefficients of order 0 to k. Raises Undefined where the function, or a derivative, is missing."""


def power_taylor(exponent: Scalar) -> Taylor:
    """For a constant exponent."""
    rational = isinstance(exponent, fmpq)
    polynomial = rational and exponent.q == 1 and exponent >= 0

    def taylor(x: Scalar, order: int) -> list[Scalar]:
        if polynomial:
            degree = int(exponent.p)
            return [math.comb(degree, k) * fn.power(x, degree - k) if k <= degree else ZERO for k in range(order + 1)]
        if sign(x) == 0 and (order or sign(exponent) <= 0):
            raise Undefined("a power has no derivative where its base is 0")
        p = exponent if rational or not isinstance(x, arb) else exponent.ball
        result = [fn.power(x, p) if rational else ZERO if sign(x) == 0 else fn.exp(p * fn.log(x))]
        inverse = 1 / x if order else ONE
        for k in range(order):
            result.append(result[-1] * inverse * ((p - k) / (k + 1)))
        return result

    return taylor


def _cycle(*derivatives: Scalar, order: int) -> list[Scalar]:
    return [derivatives[k % len(derivatives)] * fmpq(1, math.factorial(k)) for k in range(order + 1)]


def _sin(x: Scalar, order: int) -> list[Scalar]:
    s, c = fn.sin(x), fn.cos(x)
    return _cycle(s, c, -s, -c, order=order)


def _cos(x: Scalar, order: int) -> list[Scalar]:
    s, c = fn.sin(x), fn.cos(x)
    return _cycle(c, -s, -c, s, order=order)


def _cosh_sinh(x: Scalar) -> tuple[Scalar, Scalar]:
    up, down = fn.exp(x), fn.exp(-x)
    return (up + down) / 2, (up - down) / 2


def _log(x: Scalar, order: int) -> list[Scalar]:
    return [fn.log(x)] + [fn.power(x, -k) * fmpq((-1) ** (k + 1), k) for k in range(1, order + 1)]


def _x_log_x(x: Scalar, order: int) -> list[Scalar]:
    if order == 0 and sign(x) == 0:
        return [ZERO]
    logs = _log(x, order)
    return [x * logs[0]] + [x * logs[k] + logs[k - 1] for k in range(1, order + 1)]


def _riccati(value: Scalar, side: int, order: int) -> list[Scalar]:
    """The solution of y' = 1 + side*y^2."""
    y = [value]
    for k in range(order):
        y.append((int(k == 0) + side * total([y[i] * y[k - i] for i in range(k + 1)])) / (k + 1))
    return y


def _integral(value: Scalar, x: Scalar, side: int, exponent: fmpq, order: int) -> list[Scalar]:
    """The function with this value whose derivative is y = (1 + side*x^2)^exponent."""
    if order == 0:
        return [value]
    q = [1 + side * fn.power(x, 2), 2 * side * x, side]
    y = [fn.power(q[0], exponent)]
    for k in range(1, order):
        y.append(total([((exponent + 1) * j - k) * q[j] * y[k - j] for j in (1, 2) if j <= k]) / (k * q[0]))
    return [value] + [c / (k + 1) for k, c in enumerate(y)]


def _asin(x: Scalar, order: int) -> list[Scalar]:
    return _integral(fn.asin(x), x, -1, -fn.HALF, order)


TAYLOR: dict[str, Taylor] = {
    "exp": lambda x, order: _cycle(fn.exp(x), order=order),
    "log": _log,
    "XLogX": _x_log_x,
    "sin": _sin,
    "cos": _cos,
    "tan": lambda x, order: _riccati(fn.sin(x) * fn.power(fn.cos(x), -1), 1, order),
    "cosh": lambda x, order: _cycle(*_cosh_sinh(x), order=order),
    "sinh": lambda x, order: _cycle(*reversed(_cosh_sinh(x)), order=order),
    "tanh": lambda x, order: _riccati(1 - 2 / (fn.exp(2 * x) + 1), -1, order),
    "atan": lambda x, order: _integral(fn.atan(x), x, 1, -ONE, order),
    "asin": _asin,
}
