"""Words numbers, directions and curves as they appear in the reason for a fact."""

import itertools
from collections.abc import Sequence
from typing import TypeVar, cast

from flint import fmpq

from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.arithmetic.numbers.real import ZERO, Extended, Number, current_tower, evident_sign, is_zero
from kktcheck.arithmetic.series import Series
from kktcheck.model.calculus.closed_form import decimal
from kktcheck.model.calculus.spelling import evident_formula
from kktcheck.model.printer import show, show_short
from kktcheck.model.standard_form import StandardForm

Signed = TypeVar("Signed", bound=Extended)
READABLE = 32
LISTED = 8


def say(number: Number) -> str:
    if isinstance(number, fmpq):
        return str(number) if len(str(number)) <= READABLE else f"~{decimal(number, 6)}"
    expression = evident_formula(number)
    text = "" if expression is None else show(expression)
    if is_symbolic() and (expression is None or expression.free_symbols):
        return "..." if expression is None else show_short(expression, 4 * READABLE)
    return text if 0 < len(text) <= READABLE else f"~{decimal(number, 6)}"


def say_vector(form: StandardForm, vector: Vector) -> str:
    if form.size <= LISTED:
        return f"({', '.join(say(vector.get(i, ZERO)) for i in range(form.size))})"
    entries = [f"{form.names[i]}: {say(vector[i])}" for i in sorted(vector)[:LISTED]]
    rest = "..." if len(vector) > LISTED else "the rest 0" if vector else "all 0"
    return f"({', '.join([*entries, rest])})"


def say_point(form: StandardForm, coordinates: Sequence[Number]) -> str:
    return say_vector(form, dict(enumerate(coordinates)))


def step_name(form: StandardForm) -> str:
    """Name the parameter of a curve: t, unless that is a variable or a parameter of the problem."""
    space = current_tower().space
    taken = {name.partition("[")[0] for name in form.names} | set(space.values if space else ())
    return next(name for name in itertools.chain("ts", (f"t{k}" for k in itertools.count(1))) if name not in taken)


def say_term(coefficient: Number, degree: int, step: str) -> str:
    if degree == 0:
        return say(coefficient)
    power = step if degree == 1 else f"{step}^{degree}"
    if isinstance(coefficient, fmpq) and coefficient.height_bits() <= 50:
        factor = {1: "", -1: "-"}.get(int(coefficient.p), f"{coefficient.p}*")
        return factor + power + (f"/{coefficient.q}" if coefficient.q != 1 else "")
    if evident_sign(coefficient) == -1:
        return "-" + say_term(-coefficient, degree, step)
    text = say(coefficient)
    return f"({text})*{power}" if " " in text else f"{text}*{power}"


def say_series(start: Number, change: Series, step: str, most: int, goes_on: bool) -> str:
    """The series is in the one variable `step`."""
    terms = [say_term(coefficient, exponents[0], step) for exponents, coefficient in change.terms().items()]
    words = ([] if is_zero(start) and terms else [say(start)]) + terms[:most]
    words += ["..."] if goes_on or len(terms) > most else []
    return " + ".join(words).replace("+ -", "- ")


def say_curve(form: StandardForm, start: Sequence[Number], curve: Sequence[Series], goes_on: bool) -> str:
    moving = [i for i, change in enumerate(curve) if form.size <= LISTED or change.lowest()]
    step, most = step_name(form), 3 if goes_on else 6
    words = [f"{form.names[i]} = {say_series(start[i], curve[i], step, most, goes_on)}" for i in moving[:LISTED]]
    if len(words) < form.size:
        words.append("...")
    return ", ".join(words)


def optimum(form: StandardForm) -> str:
    return "maximum" if form.maximize else "minimum"


def minimized(form: StandardForm) -> str:
    return "-f" if form.maximize else "f"


def convex_as_typed(form: StandardForm) -> str:
    """Return what the user's objective is, where the standard one is convex."""
    return "concave" if form.maximize else "convex"


def as_typed(form: StandardForm, value: Signed) -> Signed:
    """Return a value, or a change, of the standard objective in the user's sign."""
    return cast(Signed, -value) if form.maximize else value
