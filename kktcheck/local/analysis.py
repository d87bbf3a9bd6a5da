"""What is known and what has been worked out at one point."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from kktcheck.algebra.series import Series
from kktcheck.base.budget import budget
from kktcheck.base.errors import Undecided
from kktcheck.calculus.point import Point
from kktcheck.engines.balance import find_balance
from kktcheck.proof.balance import Balance
from kktcheck.proof.fact import Fact
from kktcheck.proof.ledger import Ledger
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.first_order import feasibility, kkt_conditions


@contextmanager
def attempt(seconds: float = math.inf) -> Iterator[None]:
    """A step that may fail to decide, within its own time."""
    try:
        with budget(seconds):
            yield
    except Undecided:
        pass


class Analysis:
    def __init__(self, point: Point, oracle: Oracle) -> None:
        self.point, self.oracle, self.ledger = point, oracle, Ledger(point)
        self.curve: Sequence[Series] | None = None
        """Along which the objective is proved to improve."""
        self.obstacle: Undecided | None = None
        """Why the first-order conditions could not be settled."""
        self.tried: list[str] = []
        self.climbed = 0
        try:
            self.ledger.add(feasibility(point))
            if self.ledger.holds("feasible"):
                point.require_smooth()
                self.ledger.add(kkt_conditions(point, self.feasible, self.descent))
        except Undecided as reason:
            self.obstacle = reason

    @property
    def feasible(self) -> Fact:
        return self.ledger["feasible"]

    @property
    def is_smooth(self) -> bool:
        """The point is feasible, and its first-order conditions are settled."""
        return bool(self.ledger.holds("feasible")) and self.obstacle is None

    @cached_property
    def constraints(self) -> Balance:
        """Its cone is the linearized cone."""
        return find_balance(self.point.frame)

    @cached_property
    def descent(self) -> Balance:
        """Its cone is the critical cone."""
        return find_balance(self.point.full_frame)
