"""Steps that may fail to decide."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from kktcheck.arithmetic.numbers.parameters import note_obstacle
from kktcheck.base.budget import budget
from kktcheck.base.errors import Undecided


@contextmanager
def attempt(seconds: float = math.inf) -> Iterator[None]:
    """A step that may fail to decide, within its own time."""
    try:
        with budget(seconds):
            yield
    except Undecided as reason:
        note_obstacle(reason)
