"""Exact numbers and problems as the plain data of a report."""

import math
from collections.abc import Sequence
from typing import Any

from flint import fmpq
from sympy import Expr

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import Vector as SparseVector
from kktcheck.arithmetic.linear.vectors import dense
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.arithmetic.numbers.real import Extended, Number
from kktcheck.model.atoms import Square
from kktcheck.model.calculus.closed_form import closed_form, decimal, sharp_ball
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.printer import relation_text, show, show_short
from kktcheck.model.problem import ALLOWED_SIGNS, RELATIONS, Condition, Coordinates, Problem
from kktcheck.readers.expressions.evaluator import is_readable
from kktcheck.report.model import ConstraintText, DomainText, Statement, Value, VariableLayout, Vector

Fields = dict[str, Any]

SECONDS_FOR_CLOSED_FORM = 0.25
LONGEST_EXACT = 2000
LONGEST_TEXT = 20_000
TEXT_FOR_CONSTRAINTS = 200_000
"""The texts of all constraints share so many characters."""
_ZERO = Value("0", 0.0, "0")


def value(number: Extended, patiently: bool = False) -> Value:
    if isinstance(number, float):
        return Value(str(number), None, str(number))
    if isinstance(number, fmpq) and not number:
        return _ZERO
    if isinstance(number, fmpq):
        return _with_digits(str(number), number)
    if number.is_implicit and not number.operation.polynomial:  # It has no closed form.
        return _with_digits(None, number)
    exact = None
    with attempt(math.inf if patiently else SECONDS_FOR_CLOSED_FORM * (8 if is_symbolic() else 1)):
        expression = closed_form(number, "all" if patiently else "small")
        if expression is not None and (patiently or not show_short(expression, LONGEST_EXACT).endswith("...")):
            text = show(expression)
            # A power with a computed exponent can be past the limits on what a problem file holds.
            names = [symbol.name for symbol in expression.free_symbols]
            exact = text if ("exp(" not in text and "^(" not in text) or is_readable(text, names) else None
            if names and exact is not None:
                return Value(exact, None, "")
    return _with_digits(exact, number)


def _with_digits(exact: str | None, number: Number) -> Value:
    ball = sharp_ball(number)
    approx = float(ball) if ball.rel_accuracy_bits() >= 40 else 0.0 if abs(ball) < 1e-30 else math.nan
    return Value(exact, approx if math.isfinite(approx) else None, decimal(number))


def values(numbers: Sequence[Number], patiently: bool = False) -> Vector:
    return tuple(value(number, patiently) for number in numbers)


def as_typed_values(coordinates: Coordinates) -> Vector:
    """A formula stays as it was typed, since only a case of the parameters may define it."""
    return tuple(
        Value(show(c.value), None, "") if c.value.free_symbols else value(constant_value(c.value), patiently=True)
        for c in coordinates
    )


def vector(entries: SparseVector, size: int) -> Vector:
    return values(dense(entries, size))


def _side_text(side: Expr, other: Expr, room: int) -> str:
    is_zero_matrix = isinstance(side, Square) and set(side.args) == {0} and side != other
    return "0" if is_zero_matrix else show_short(side, room)


def _unless(condition: Condition) -> str:
    return "" if condition.exponent is None else f" if {relation_text(condition.exponent, (-1, 0))}"


def _relation(condition: Condition) -> str:
    if isinstance(condition.expression, Square):
        return ">>"
    return RELATIONS[condition.sign]


def statement(problem: Problem) -> Statement:
    position = {symbol: i for i, symbol in enumerate(problem.symbols)}
    room = max(80, min(LONGEST_TEXT, TEXT_FOR_CONSTRAINTS // (len(problem.constraints) or 1) // 4))
    constraints = []
    for c in problem.constraints:
        left, right = (_side_text(side, other, room) for side, other in ((c.left, c.right), (c.right, c.left)))
        small, large = c.sides
        is_matrix = isinstance(small, Square)
        standard = show_short(small.less(large) if is_matrix else small - large, room)
        constraints.append(
            ConstraintText(c.name, f"{left} {c.relation} {right}", standard, c.relation == "=", is_matrix)
        )
    return Statement(
        name=problem.name,
        variables=tuple(
            VariableLayout(v.name, v.shape, tuple(position[e] for e in v.entries)) for v in problem.variables
        ),
        unknowns=tuple(symbol.name for symbol in position),
        maximize=problem.maximize,
        objective=show_short(problem.objective, LONGEST_TEXT),
        constraints=tuple(constraints),
        domain=tuple(
            DomainText(f"{show_short(c.expression, room)} {_relation(c)} 0{_unless(c)}", c.origin)
            for c in problem.domain
        ),
        convention=problem.convention,
        order_limit=problem.order,
        parameters=tuple(symbol.name for symbol in problem.parameters),
        assumptions=tuple(relation_text(a.expression, ALLOWED_SIGNS[a.sign]) for a in problem.assumptions),
        claims=tuple(name for name, _ in problem.claims),
    )
