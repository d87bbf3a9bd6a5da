"""What a solver answered while a rule ran, kept so that the rule can run again without it."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, cast

from kktcheck.arithmetic.coefficients import Exponents, Polynomial
from kktcheck.arithmetic.linear.vectors import Matrix, Vector
from kktcheck.arithmetic.numbers.parameters import Solver
from kktcheck.arithmetic.numbers.real import Number
from kktcheck.arithmetic.numbers.tower import Form
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.formulas import formula
from kktcheck.model.point import Point
from kktcheck.model.printer import show
from kktcheck.proof.certificates.records import Signed
from kktcheck.proof.oracle import Condition, Oracle


class Solutions(NamedTuple):
    """With `complete`, the solver says that there are no others."""

    points: Sequence[Sequence[Number]] = ()
    complete: bool = False


class SumOfSquares(NamedTuple):
    monomials: Sequence[Exponents] = ()
    gram: Matrix | None = None


class Rays(NamedTuple):
    rays: Sequence[Sequence[Number]] = ()


class Descent(NamedTuple):
    descent: Vector | None = None


Answer = Solutions | SumOfSquares | Rays | Descent
A = TypeVar("A", Solutions, SumOfSquares, Rays, Descent)


class Transcript(Oracle):
    """Gives each kind of answer in its order. With a `solver` it asks that instead, and takes notes."""

    def __init__(self, answers: Sequence[Answer], solver: Oracle | None = None, is_believed: bool = True) -> None:
        self._solver, self._is_believed = solver, is_believed
        self._given: list[Answer] = []
        self._waiting: dict[type, deque[Any]] = defaultdict(deque)
        for answer in answers:
            self._waiting[type(answer)].append(answer)
        if solver is None and not self._waiting[Solutions]:
            self.seconds_before_asking = math.inf

    @property
    def answers(self) -> list[Answer]:
        """Those given so far, without the empty ones at the end of each kind."""
        last = {type(answer): k for k, answer in enumerate(self._given) if any(answer)}
        return [answer for k, answer in enumerate(self._given) if k <= last.get(type(answer), -1)]

    def _next(self, kind: type[A], ask: Callable[[Oracle], A]) -> A:
        answer: A = self._waiting[kind].popleft() if self._waiting[kind] else kind()
        if self._solver is not None:
            answer = kind()
            with suppress(Undecided):
                answer = ask(self._solver)
        self._given.append(answer)
        return answer

    def propose(self, size: int, conditions: Sequence[Condition], limit: int) -> tuple[list[list[Number]], bool]:
        def ask(solver: Oracle) -> Solutions:
            points, complete = solver.propose(size, conditions, limit)
            return Solutions(points, complete and self._is_believed)

        answer = self._next(Solutions, ask)
        return list(map(list, answer.points)), answer.complete

    def propose_gram(self, form: Polynomial) -> tuple[list[Exponents], Matrix] | None:
        answer = self._next(SumOfSquares, lambda solver: SumOfSquares(*solver.propose_gram(form) or ()))
        return None if answer.gram is None else (list(answer.monomials), answer.gram)

    def propose_rays(self, form: Polynomial, signed: Collection[int]) -> list[list[Number]]:
        return list(map(list, self._next(Rays, lambda solver: Rays(solver.propose_rays(form, signed))).rays))

    def propose_descent(self, point: Point, gradients: Matrix) -> Vector:
        return self._next(Descent, lambda solver: Descent(solver.propose_descent(point, gradients))).descent or {}


class SignTranscript:
    """The signs that a solver ruled out for expressions in the parameters. With a `solver`, it takes notes."""

    def __init__(self, ruled_out: Sequence[Signed], solver: Solver | None = None) -> None:
        self._ruled_out, self._solver = set(ruled_out), solver
        self.used: dict[Signed, None] = {}

    def __call__(self, form: Form, side: int) -> bool:
        """Whether the number may have this sign."""
        if self._solver is None and not self._ruled_out:
            return True
        signed = Signed(show(formula(form)), cast(Any, side))
        if signed in self._ruled_out if self._solver is None else not self._solver(form, side):
            self.used[signed] = None
        return signed not in self.used
