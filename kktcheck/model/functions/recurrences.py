"""Taylor coefficients from the differential equations that several functions share."""

import math

from flint import fmpq

from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.real import Scalar, total


def periodic(*derivatives: Scalar, order: int) -> list[Scalar]:
    """Return the coefficients of a function whose derivatives, from order 0, repeat these values."""
    return [derivatives[k % len(derivatives)] * fmpq(1, math.factorial(k)) for k in range(order + 1)]


def riccati(value: Scalar, side: int, order: int) -> list[Scalar]:
    """Return the coefficients of the solution of y' = 1 + side*y^2 that has this value."""
    y = [value]
    for k in range(order):
        y.append((int(k == 0) + side * total([y[i] * y[k - i] for i in range(k + 1)])) / (k + 1))
    return y


def binomial_integral(value: Scalar, x: Scalar, side: int, exponent: fmpq, order: int) -> list[Scalar]:
    """Return the coefficients of the function with this value whose derivative is (1 + side*x^2)^exponent."""
    if order == 0:
        return [value]
    q: list[Scalar] = [1 + side * fn.power(x, 2), 2 * side * x, side]
    y = [fn.power(q[0], exponent)]
    for k in range(1, order):
        y.append(total([((exponent + 1) * j - k) * q[j] * y[k - j] for j in (1, 2) if j <= k]) / (k * q[0]))
    return [value] + [c / (k + 1) for k, c in enumerate(y)]
