"""Exact numbers and problems as the plain data of a report."""

import math
from collections.abc import Sequence

from flint import fmpq

from kktcheck.algebra.vectors import Vector as SparseVector
from kktcheck.algebra.vectors import dense
from kktcheck.calculus.closed_form import closed_form, decimal, sharp_ball
from kktcheck.local.analysis import attempt
from kktcheck.model.printer import show, show_short
from kktcheck.model.problem import Problem
from kktcheck.numbers.real import Number
from kktcheck.report.model import ConstraintText, DomainText, Statement, Value, VariableLayout, Vector
from kktcheck.syntax.expressions import is_readable

SECONDS_FOR_CLOSED_FORM = 0.25
LONGEST_EXACT = 2000
LONGEST_TEXT = 20_000
TEXT_FOR_CONSTRAINTS = 200_000
"""Characters, shared among them."""
_ZERO = Value("0", 0.0, "0")


def value(number: Number, patiently: bool = False) -> Value:
    if isinstance(number, fmpq) and not number:
        return _ZERO
    exact = str(number) if isinstance(number, fmpq) else None
    with attempt(math.inf if patiently else SECONDS_FOR_CLOSED_FORM):
        expression = closed_form(number, "all" if patiently else "small") if exact is None else None
        if expression is not None and (patiently or not show_short(expression, LONGEST_EXACT).endswith("...")):
            text = show(expression)
            # A power with a computed exponent can be past the limits on what a problem file holds.
            exact = text if ("exp(" not in text and "^(" not in text) or is_readable(text) else None
    ball = sharp_ball(number)
    approx = float(ball) if ball.rel_accuracy_bits() >= 40 else 0.0 if abs(ball) < 1e-30 else math.nan
    return Value(exact, approx if math.isfinite(approx) else None, decimal(number))


def values(numbers: Sequence[Number], patiently: bool = False) -> Vector:
    return tuple(value(number, patiently) for number in numbers)


def vector(entries: SparseVector, size: int) -> Vector:
    return values(dense(entries, size))


def statement(problem: Problem) -> Statement:
    position = {symbol: i for i, symbol in enumerate(problem.symbols)}
    room = max(80, min(LONGEST_TEXT, TEXT_FOR_CONSTRAINTS // (len(problem.constraints) or 1) // 4))
    constraints = []
    for c in problem.constraints:
        text = f"{show_short(c.left, room)} {c.relation} {show_short(c.right, room)}"
        standard = show_short(c.right - c.left if c.relation == ">=" else c.left - c.right, room)
        constraints.append(ConstraintText(c.name, text, standard, c.relation == "="))
    relations = {"positive": "> 0", "nonnegative": ">= 0", "nonzero": "!= 0"}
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
            DomainText(f"{show_short(c.expression, room)} {relations[c.sign]}", c.origin) for c in problem.domain
        ),
        convention=problem.convention,
        order_limit=problem.order,
        claims=tuple(name for name, _ in problem.claims),
    )
