"""Looks for a short spelling of a number, for a moment. Only how a number is written depends on that time."""

from sympy import Expr

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.arithmetic.numbers.real import Number, tidy
from kktcheck.base.budget import budget
from kktcheck.model.calculus.closed_form import closed_form

SECONDS_FOR_FORMULA = 0.05
"""A number that takes longer to write is not short. With symbolic parameters no decimal can stand in for it."""
SECONDS_FOR_FRACTION = 0.25


def evident_formula(number: Number) -> Expr | None:
    with budget(SECONDS_FOR_FORMULA * (10 if is_symbolic() else 1)):
        return closed_form(number, roots="none")


def simplified(number: Number) -> Number:
    """Return the same number, as a fraction if it is quickly shown to be one."""
    with attempt(SECONDS_FOR_FRACTION):
        return tidy(number)
    return number
