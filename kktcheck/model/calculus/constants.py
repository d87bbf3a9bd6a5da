"""Constant expressions as exact numbers."""

from sympy import Expr

from kktcheck.arithmetic.numbers.real import Number, fresh_numbers, sign
from kktcheck.model.calculus.compiler import Compiler


def constant_value(expression: Expr) -> Number:
    node = Compiler(())(expression)
    assert node.is_constant
    return node.offset


def constant_sign(expression: Expr) -> int:
    """Return the proved sign, -1, 0 or 1, or raise Undecided."""
    with fresh_numbers():
        return sign(constant_value(expression))
