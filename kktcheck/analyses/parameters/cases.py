"""A case is a set of values of the parameters. Where a sign that matters varies on it, it is split in three."""

import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import sympy
from sympy import Expr, Symbol

from kktcheck.arithmetic.numbers.parameters import Depends
from kktcheck.arithmetic.numbers.real import current_tower, fresh_numbers, from_form
from kktcheck.arithmetic.numbers.tower import Form, Tower
from kktcheck.base.budget import budget, check_time, seconds_left
from kktcheck.base.errors import InputError, Place, Undecided
from kktcheck.model.calculus.formulas import formula
from kktcheck.model.calculus.graph import constant
from kktcheck.model.printer import relation_text
from kktcheck.model.problem import ALLOWED_SIGNS, Assumption, Problem
from kktcheck.proof.cases import Choice, Choices, Empty, case_tower
from kktcheck.search.engines.smt import Z3

MAX_CASES = 64
MAX_DEPTH = 6
SECONDS_FOR_A_SIGN = 1.0

T = TypeVar("T")


_signs_ruled_out = 0


class SignWatcher:
    """It tells whether a sign has been ruled out on z3's word since it was made."""

    def __init__(self) -> None:
        self._before = _signs_ruled_out

    @property
    def has_trusted(self) -> bool:
        return _signs_ruled_out > self._before


def may_have_sign(form: Form, side: int) -> bool:
    global _signs_ruled_out
    node = constant(from_form(form * (-side or 1)))
    with budget(SECONDS_FOR_A_SIGN):
        is_ruled_out = Z3().propose(0, [(node, "<" if side else "=")], 1) == ([], True)
    _signs_ruled_out += is_ruled_out
    return not is_ruled_out


def open_case(problem: Problem, choices: Choices = (), values: Mapping[Symbol, Expr] | None = None) -> Tower:
    return case_tower(problem, choices, may_have_sign, values)


def narrowed(problem: Problem, choices: Choices) -> Problem:
    """Return the problem with the case's conditions among its assumptions."""
    more = [
        Assumption(side * choice.expression, "positive" if any(choice.sides) else "nonnegative", Place())
        for choice in choices
        for side in (choice.sides if any(choice.sides) else (1, -1))
    ]
    return replace(problem, assumptions=(*problem.assumptions, *more))


def require_admissible(problem: Problem) -> None:
    if not _is_empty(problem):
        return
    for count, assumption in enumerate(problem.assumptions, 1):
        if _is_empty(replace(problem, assumptions=problem.assumptions[:count])):
            text = relation_text(assumption.expression, ALLOWED_SIGNS[assumption.sign])
            message = f"No value of the parameters has `{text}` and meets the other assumptions. Correct one of them."
            raise InputError(message, assumption.place)


def _is_empty(problem: Problem, choices: Choices = ()) -> bool:
    try:
        open_case(problem, choices)
    except Undecided as reason:
        return isinstance(reason, Empty)
    return False


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """Work on one case gave this. With an `obstacle` it may be unfinished, and the case is worth splitting."""

    result: T
    obstacle: Depends | None = None


@dataclass(frozen=True)
class Leaf(Generic[T]):
    """`result` is None where nothing could be done."""

    choices: Choices
    tower: Tower | None
    result: T | None
    trusts_signs: bool = False
    """A sign was taken on z3's word, either in this case or to drop another as empty."""
    failure: Undecided | None = None
    """This is what kept the work on the case from finishing, if anything did."""


def explore(problem: Problem, work: Callable[[Choices, bool], Outcome[T]]) -> list[Leaf[T]]:
    """Cover all admissible values with cases. `work` runs in a case's arithmetic, and is told if it may be split."""
    waiting: list[Choices] = [()]
    leaves: list[Leaf[T]] = []
    dropped_on_trust = False
    while waiting:
        choices, signs = waiting.pop(), SignWatcher()
        may_split = len(choices) < MAX_DEPTH and len(leaves) + len(waiting) + 3 <= MAX_CASES
        leaf, obstacle = Leaf[T](choices, None, None), None
        try:
            with budget(seconds_left() * min(0.7, 2 / (len(waiting) + 1))):
                check_time()
                tower = open_case(problem, choices)
                with fresh_numbers(tower):
                    outcome = work(choices, may_split)
                obstacle = outcome.obstacle
                leaf = Leaf(choices, tower, outcome.result, signs.has_trusted, obstacle)
        except Empty:
            dropped_on_trust |= signs.has_trusted
            continue
        except Undecided as reason:
            leaf, obstacle = replace(leaf, failure=reason), reason if isinstance(reason, Depends) else None
        expression = _written(obstacle, choices) if may_split else None
        if expression is None:
            leaves.append(leaf)
        else:
            waiting += [(*choices, Choice(expression, (side,))) for side in (0, -1, 1)]
    return [replace(leaf, trusts_signs=leaf.trusts_signs or dropped_on_trust) for leaf in leaves]


def _written(obstacle: Depends | None, choices: Choices) -> Expr | None:
    with suppress(Undecided):
        expression = None if obstacle is None else formula(obstacle.factor)
        return None if any(choice.expression == expression for choice in choices) else expression
    return None


def first_obstacle(is_gap: bool = False) -> Depends | None:
    space = current_tower().space
    return next(iter(space.gaps if is_gap else space.obstacles), None) if space else None


def essential(problem: Problem, choices: Choices) -> Choices:
    """Drop the choices that the later ones imply."""
    for choice in choices[:-1]:
        rest = tuple(other for other in choices if other is not choice)
        opposite = Choice(choice.expression, tuple(side for side in (-1, 0, 1) if side not in choice.sides))
        choices = rest if _is_empty(problem, (*rest, opposite)) else choices
    return choices


def sample_values(problem: Problem) -> Iterator[dict[Symbol, Expr]]:
    """Yield admissible values, with no relation among them that was not assumed."""
    rng = random.Random(0)
    for count in range(200):
        check_time()
        sides = [1 if count % 2 == 0 else rng.choice((1, -1)) for _ in problem.parameters]
        sizes = [sympy.Rational(rng.randint(1, 7 + count), rng.randint(1, 3 + count)) for _ in sides]
        values = {symbol: side * size for symbol, side, size in zip(problem.parameters, sides, sizes, strict=True)}
        try:
            open_case(problem, values=values)
        except Undecided:
            continue
        yield values
