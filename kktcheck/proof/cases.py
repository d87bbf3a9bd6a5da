"""The arithmetic of one case: a set of values of the symbolic parameters."""

from collections.abc import Mapping
from dataclasses import dataclass

import sympy
from sympy import Expr, Symbol

from kktcheck.arithmetic.numbers.parameters import Signs, Solver, Space
from kktcheck.arithmetic.numbers.real import fresh_numbers, normal_form, tidy
from kktcheck.arithmetic.numbers.tower import Tower
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.problem import ALLOWED_SIGNS, Problem


@dataclass(frozen=True)
class Choice:
    """The signs that an expression in the parameters may have."""

    expression: Expr
    sides: tuple[int, ...]


Choices = tuple[Choice, ...]


class Empty(Undecided):
    """No value of the parameters is admissible."""


def _bindings(choices: Choices) -> dict[Symbol, Expr]:
    """Equations that are solved outright for a parameter. Each holds none that was solved for before it."""
    found: dict[Symbol, Expr] = {}
    for equation in (choice.expression for choice in choices if choice.sides == (0,)):
        if not equation.is_polynomial():
            continue
        for symbol in sorted(equation.free_symbols, key=str):
            rest, term = equation.as_independent(symbol, as_Add=True)
            if (term / symbol).is_Rational and not equation.free_symbols & found.keys():
                found[symbol] = -rest * symbol / term
                break
    return found


def case_tower(
    problem: Problem, choices: Choices, solver: Solver, values: Mapping[Symbol, Expr] | None = None
) -> Tower:
    """Raises Empty if that is proved, and Depends if its assumptions need a split."""
    tower = Tower()
    if not problem.parameters:
        return tower
    space = Space(tower, solver)
    with fresh_numbers(tower):
        for symbol, value in reversed(dict(values or _bindings(choices)).items()):
            space.values[symbol.name] = tidy(constant_value(value))
        waiting = [(a.expression, frozenset(ALLOWED_SIGNS[a.sign]), True) for a in problem.assumptions]
        waiting += [(choice.expression, frozenset(choice.sides), False) for choice in choices]
        # What an expression needs to be defined is smaller, and must come first: a sign that is open is remembered.
        waiting.sort(key=lambda pair: sum(1 for _ in sympy.preorder_traversal(pair[0])))
        while waiting:
            failures = [(pair, reason) for pair in waiting if (reason := _assume(space, *pair))]
            if len(failures) == len(waiting):
                raise failures[0][1]
            waiting = [pair for pair, _ in failures]
    return tower


def _assume(space: Space, expression: Expr, signs: Signs, is_given: bool) -> Undecided | None:
    """Why it cannot be taken in yet, if so. An expression may need other assumptions to be defined.

    Where a choice is undefined no sibling holds the values either, so that proves no case empty.
    """
    try:
        number = constant_value(expression)
        form = normal_form(number)
    except Undecided as reason:
        return Empty() if isinstance(reason, Undefined) and is_given else reason
    if not space.possible(form) & signs:
        raise Empty
    space.assume(number, signs)
    return None
