"""The facts about one point, closed under their plain consequences."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from kktcheck.base.budget import Timekeeper
from kktcheck.model.point import Point
from kktcheck.proof.fact import Fact, Statement
from kktcheck.proof.rules.consequences import consequences, convex_optimum


class Contradiction(Exception):
    """Two rules disagree, so one of them is wrong. No answer may be given."""


class Ledger:
    def __init__(self, point: Point) -> None:
        self.point = point
        self._facts: dict[Statement, Fact] = {}
        self.short_of_time: set[Statement] = set()
        """Statements for which a search ran out of time. Another may have settled them since."""

    @contextmanager
    def seeking(self, *statements: Statement) -> Iterator[None]:
        """Round a search for these, to remember whether it ran out of time."""
        keeper = Timekeeper()
        try:
            yield
        finally:
            if keeper.ran_out:
                self.short_of_time.update(statements)

    def add(self, facts: Iterable[Fact]) -> None:
        """Keeps the first proof of each statement, unless a later one needs fewer derivatives."""
        queue = list(facts)
        for fact in queue:
            assert fact.point is self.point
            old = self._facts.get(fact.statement)
            if old is not None and old.holds != fact.holds:
                raise Contradiction(f"{old.rule} and {fact.rule} disagree on {fact.statement}")
            if old is None or (fact.order is not None and (old.order is None or fact.order < old.order)):
                self._facts[fact.statement] = fact
                queue += consequences(self.point, fact)
                if (
                    fact.statement in ("convex", "local_optimum")
                    and self.holds("convex")
                    and self.holds("local_optimum")
                ):
                    queue += convex_optimum(self.point, self._facts["convex"], self._facts["local_optimum"])

    def __iter__(self) -> Iterator[Fact]:
        return iter(self._facts.values())

    def get(self, statement: Statement) -> Fact | None:
        return self._facts.get(statement)

    def __getitem__(self, statement: Statement) -> Fact:
        return self._facts[statement]

    def holds(self, statement: Statement) -> bool | None:
        fact = self._facts.get(statement)
        return None if fact is None else fact.holds
