"""Mends a fault of SymPy 1.14 that any root of a long integer can meet, also one that a product of roots makes.

With FLINT installed, its search for perfect powers hands FLINT's integers to `math.log`, which overflows beyond 1e308
for all integers but Python's own.
"""

import math
from types import SimpleNamespace

from sympy.ntheory import factor_


def repair() -> None:
    logarithms = {"log": lambda *numbers: math.log(*map(_plain, numbers)), "log2": lambda x: math.log2(_plain(x))}
    factor_.math = SimpleNamespace(**(vars(math) | logarithms))


def _plain(number: float) -> float:
    return int(number) if hasattr(number, "__index__") else number
