"""Keeps what the searches proposed while a rule ran, so that the rule can run again without them."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from flint import arb

from kktcheck.arithmetic.numbers.parameters import Solver
from kktcheck.arithmetic.numbers.real import Number
from kktcheck.arithmetic.numbers.tower import Form
from kktcheck.base.budget import suppress_undecided
from kktcheck.model.calculus.formulas import formula
from kktcheck.model.calculus.graph import Node
from kktcheck.model.point import Point
from kktcheck.model.printer import show
from kktcheck.proof.certificates.records import Signed
from kktcheck.proof.curvature.regions import Grouping, Region
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.fact import Rejected
from kktcheck.proof.germs.bounds import Nonnegativity
from kktcheck.proof.germs.branches import Redundancy
from kktcheck.proof.germs.resolution import Resolution
from kktcheck.proof.germs.system import NodeSystem
from kktcheck.proof.oracle import Condition, Oracle
from kktcheck.proof.witnesses.boxes import Box, BoxStep
from kktcheck.proof.witnesses.forms import Charts, FormSystem, FormWitness


class Solutions(NamedTuple):
    """These points solve a system of inequalities. With `complete`, the solver says that there are no others."""

    points: Sequence[Sequence[Number]] = ()
    complete: bool = False


class FormAnswer(NamedTuple):
    """This decides whether a system of forms has a solution other than 0."""

    forms: FormWitness | None = None


class ChartsAnswer(NamedTuple):
    """This lists the rays on which a system of forms holds, if they are few."""

    charts: Charts | None = None


class ResolutionAnswer(NamedTuple):
    """This shows that the point is an isolated solution of a system."""

    resolution: Resolution | None = None


class NonnegativityAnswer(NamedTuple):
    """This shows that a function cannot decrease near the point."""

    nonnegativity: Nonnegativity | None = None


class RedundancyAnswer(NamedTuple):
    """This simplifies one condition of a feasible branch, or says that none is left to simplify."""

    redundancy: Redundancy | None = None


class GroupingAnswer(NamedTuple):
    """This says which Hessians show a sum to be convex.

    They are those of the terms that the composition rules leave open, `each` alone or all `together`, or that of the
    `whole` sum.
    """

    grouping: Grouping | None = None


class BoxAnswer(NamedTuple):
    """This clears or bisects the next box of a subdivision."""

    box: BoxStep | None = None


Answer = (
    Solutions
    | FormAnswer
    | ChartsAnswer
    | ResolutionAnswer
    | NonnegativityAnswer
    | RedundancyAnswer
    | GroupingAnswer
    | BoxAnswer
)
A = TypeVar("A", bound=Answer)
T = TypeVar("T")


def _required(witness: T | None) -> T:
    if witness is None:
        raise Rejected("a part of the witness is missing")
    return witness


class Transcript(Oracle):
    """It gives each kind of answer in its order. With a `source` it asks that instead, and records the answers."""

    def __init__(self, answers: Sequence[Answer], source: Oracle | None = None) -> None:
        self._source = source
        self._given: list[Answer] = []
        self._waiting: dict[type, deque[Any]] = defaultdict(deque)
        for answer in answers:
            self._waiting[type(answer)].append(answer)

    @property
    def answers(self) -> list[Answer]:
        """These were given so far, apart from the empty ones at the end of each kind."""
        last = {type(answer): k for k, answer in enumerate(self._given) if any(answer)}
        return [answer for k, answer in enumerate(self._given) if k <= last.get(type(answer), -1)]

    def _next(self, kind: type[A], ask: Callable[[Oracle], A]) -> A:
        answer: A = kind()
        if self._source is not None:
            with suppress_undecided():
                answer = ask(self._source)
        elif self._waiting[kind]:
            answer = self._waiting[kind].popleft()
        self._given.append(answer)
        return answer

    def propose(self, size: int, conditions: Sequence[Condition], limit: int) -> tuple[list[list[Number]], bool]:
        answer = self._next(Solutions, lambda source: Solutions(*source.propose(size, conditions, limit)))
        return list(map(list, answer.points)), answer.complete

    def propose_form_witness(self, system: FormSystem) -> FormWitness:
        return _required(self._next(FormAnswer, lambda source: FormAnswer(source.propose_form_witness(system))).forms)

    def propose_charts(self, system: FormSystem, limit: int) -> Charts | None:
        return self._next(ChartsAnswer, lambda source: ChartsAnswer(source.propose_charts(system, limit))).charts

    def propose_resolution(self, system: NodeSystem, precision: int) -> Resolution:
        def ask(source: Oracle) -> ResolutionAnswer:
            return ResolutionAnswer(source.propose_resolution(system, precision))

        return _required(self._next(ResolutionAnswer, ask).resolution)

    def propose_nonnegativity(self, point: Point, conditions: Sequence[Condition], node: Node) -> Nonnegativity | None:
        def ask(source: Oracle) -> NonnegativityAnswer:
            return NonnegativityAnswer(source.propose_nonnegativity(point, conditions, node))

        return self._next(NonnegativityAnswer, ask).nonnegativity

    def propose_redundancy(self, point: Point, conditions: list[Condition]) -> Redundancy | None:
        def ask(source: Oracle) -> RedundancyAnswer:
            return RedundancyAnswer(source.propose_redundancy(point, conditions))

        return self._next(RedundancyAnswer, ask).redundancy

    def propose_grouping(self, region: Region, block: Node, way: int) -> Grouping | None:
        def ask(source: Oracle) -> GroupingAnswer:
            return GroupingAnswer(source.propose_grouping(region, block, way))

        return self._next(GroupingAnswer, ask).grouping

    def propose_box_step(
        self, point: Point, box: Box, rounding_box: RoundingBox, pieces: Sequence[Sequence[arb]]
    ) -> BoxStep:
        def ask(source: Oracle) -> BoxAnswer:
            return BoxAnswer(source.propose_box_step(point, box, rounding_box, pieces))

        return _required(self._next(BoxAnswer, ask).box)


class SignTranscript:
    """It holds the signs that were ruled out for expressions in the parameters. With a `solver`, it records them."""

    def __init__(self, ruled_out: Sequence[Signed], solver: Solver | None = None) -> None:
        self._ruled_out, self._solver = set(ruled_out), solver
        self.used: dict[Signed, None] = {}

    def __call__(self, form: Form, side: int) -> bool:
        """Tell whether the number may have this sign."""
        if self._solver is None and not self._ruled_out:
            return True
        signed = Signed(show(formula(form)), cast(Any, side))
        if signed in self._ruled_out if self._solver is None else not self._solver(form, side):
            self.used[signed] = None
        return signed not in self.used
