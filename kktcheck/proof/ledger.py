"""The facts about one point and its problem, closed under their plain consequences."""

from collections.abc import Iterable, Iterator

from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.model.point import Point
from kktcheck.proof.fact import Fact, Statement
from kktcheck.proof.rules.consequences import convex_local_is_global, implication, problem_implication
from kktcheck.proof.subjects import Box, Direction


class Contradiction(Exception):
    """Two rules disagree, so one of them is wrong. No answer may be given."""


class Ledger:
    """A ledger holds at most one fact for each statement. Given a `direction`, it takes facts about that one too."""

    def __init__(self, point: Point, direction: Vector | None = None) -> None:
        self.point, self._direction = point, direction
        self._facts: dict[Statement, Fact] = {}

    def takes(self, fact: Fact) -> bool:
        """Tell whether the fact is about the point, its problem, its rounding box or the ledger's direction."""
        subject = fact.subject
        if isinstance(subject, Direction):
            return subject.point is self.point and subject.vector is self._direction
        if isinstance(subject, Box):
            return subject.point is self.point
        return subject is self.point or subject is self.point.form

    def add(self, facts: Iterable[Fact]) -> None:
        """Keep the first proof of each statement, unless a later one needs fewer derivatives."""
        queue = list(facts)
        for fact in queue:
            assert self.takes(fact)
            old = self._facts.get(fact.statement)
            if old is not None and old.holds != fact.holds:
                raise Contradiction(f"{old.rule} and {fact.rule} disagree on {fact.statement}")
            if old is None or (fact.order is not None and (old.order is None or fact.order < old.order)):
                self._facts[fact.statement] = fact
                queue += self._consequences(fact)

    def _consequences(self, fact: Fact) -> Iterator[Fact]:
        if fact.subject is self.point:
            yield from implication(self.point, fact)
        elif fact.subject is self.point.form:
            yield from problem_implication(self.point.form, fact)
        if fact.statement in ("convex", "local_optimum") and self.holds("convex") and self.holds("local_optimum"):
            yield from convex_local_is_global(self.point, self["convex"], self["local_optimum"])

    def __iter__(self) -> Iterator[Fact]:
        return iter(self._facts.values())

    def get(self, statement: Statement) -> Fact | None:
        return self._facts.get(statement)

    def __getitem__(self, statement: Statement) -> Fact:
        return self._facts[statement]

    def holds(self, statement: Statement) -> bool | None:
        fact = self._facts.get(statement)
        return None if fact is None else fact.holds
