"""Rules on claims about one problem. The problem is analysed once, however many authors there are."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from kktcheck.analyses.claims.examination import OF_THE_OPTIMUM, Examination
from kktcheck.analyses.claims.optima import OPEN
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.parameters import Depends
from kktcheck.arithmetic.numbers.real import current_tower, fresh_numbers
from kktcheck.arithmetic.numbers.tower import Tower
from kktcheck.base.budget import Timekeeper, for_lack_of_time
from kktcheck.model.claims import Claims
from kktcheck.model.problem import Problem
from kktcheck.report.rulings import Ruling
from kktcheck.search.enumeration.enumerator import Enumerator

MAX_NEW_CONSTANTS = 48
"""Past this many constants from answers the analysis starts afresh, so that no author crowds out another."""


class Examiner:
    def __init__(
        self,
        problem: Problem,
        follow_through: bool = False,
        seconds: float = 20.0,
        enumerator: Enumerator | None = None,
        new_tower: Callable[[], Tower] = Tower,
    ) -> None:
        """`seconds` is the soft limit of each piece of analysis. A `enumerator` that has been run is reused."""
        self._start = partial(Examination, problem, follow_through, seconds)
        self._tower, self._examination, self._new_tower = current_tower(), self._start(enumerator), new_tower
        self._constants: int | None = None

    @contextmanager
    def _scope(self) -> Iterator[Examination]:
        if self._constants is not None and len(self._tower.generators) > 2 * self._constants + MAX_NEW_CONSTANTS:
            self._tower, self._constants = self._new_tower(), None
            with fresh_numbers(self._tower):
                self._examination = self._start(None)
        with fresh_numbers(self._tower):
            yield self._examination
        self._constants = len(self._tower.generators) if self._constants is None else self._constants

    def rule(self, name: str, claims: Claims) -> Ruling:
        """`claims` holds all that one author says; only the solution matters beside the claim itself."""
        ruling, keeper = OPEN, Timekeeper()
        with self._scope() as examination, attempt():
            ruling = examination.rule(name, claims[name], claims.get("solution"))
            if ruling.holds is None and name in OF_THE_OPTIMUM and examination.optima.enumerator.ran_out:
                return Ruling(None, ruling.hint, for_lack_of_time(ruling.explanation))  # Perhaps for an earlier claim.
        if ruling.holds is None:
            return Ruling(None, ruling.hint, keeper.explain(ruling.explanation))
        return ruling

    @property
    def obstacles(self) -> list[Depends]:
        space = self._tower.space
        return [*space.gaps, *space.obstacles] if space else []

    def key(self, name: str) -> str | None:
        """Return a right answer as YAML text, or None if the claim cannot be decided for this problem."""
        with self._scope() as examination, attempt():
            return examination.key(name)
        return None

    def candidate_is_rounded(self) -> bool:
        """Tell whether the candidate's digits may stand for another point."""
        with self._scope() as examination:
            return bool(examination.problem.candidates) and examination.candidate.rounded is not False
