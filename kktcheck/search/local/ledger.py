"""A ledger that also remembers which searches ran out of time."""

from collections.abc import Iterator
from contextlib import contextmanager

from kktcheck.base.budget import Timekeeper
from kktcheck.base.errors import Undecided
from kktcheck.model.point import Point
from kktcheck.proof.fact import Statement
from kktcheck.proof.ledger import Ledger


class SearchLedger(Ledger):
    def __init__(self, point: Point) -> None:
        super().__init__(point)
        self.methods: dict[Statement, dict[str, Undecided | None]] = {}
        """By statement, these are the methods that were tried beside the ladder, each with what ended it early."""
        self.short_of_time: set[Statement] = set()
        """A search for each of these statements ran out of time. Another may have settled them since."""

    @contextmanager
    def seeking(self, *statements: Statement) -> Iterator[None]:
        """Enclose a search for these statements, to remember whether it ran out of time."""
        keeper = Timekeeper()
        try:
            yield
        finally:
            if keeper.ran_out:
                self.short_of_time.update(statements)
