"""Steps that may fail to decide."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from kktcheck.arithmetic.numbers.parameters import note_obstacle
from kktcheck.base.budget import budget
from kktcheck.base.errors import Undecided


@dataclass
class Attempt:
    """Once the step is over, `failure` is what ended it early, if anything did."""

    failure: Undecided | None = None


@contextmanager
def attempt(seconds: float = math.inf) -> Iterator[Attempt]:
    """Run a step that may fail to decide, within its own time."""
    outcome = Attempt()
    try:
        with budget(seconds):
            yield outcome
    except Undecided as reason:
        note_obstacle(reason)
        outcome.failure = reason.with_traceback(None)  # The frames would keep the step's work alive.
