"""Chooses the methods that suit a problem, and runs them."""

import itertools
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from kktcheck.base.budget import Timekeeper, budget, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.calculus.point import OBJECTIVE
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.convexity.slater import settle_slater
from kktcheck.engines.smt import Z3
from kktcheck.local.analysis import Analysis
from kktcheck.local.kinked import has_kinks
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.parameters import forget_obstacles, is_symbolic
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.first_order import qualifications
from kktcheck.survey import convex
from kktcheck.survey.census import Census
from kktcheck.survey.edges import hides_no_kkt_point
from kktcheck.survey.faces import FEW, Faces
from kktcheck.survey.families import isolated
from kktcheck.survey.kinks import walk_kinks, walk_strata
from kktcheck.survey.lifting import is_algebraic
from kktcheck.survey.optimum import Answer, global_answer
from kktcheck.survey.polyhedra import polyhedron
from kktcheck.survey.signomials import needs_signomials
from kktcheck.survey.subdivision import Subdivision
from kktcheck.survey.walk import walk_irregular, walk_kkt

SECONDS_FOR_EDGES = 3.0

Step = tuple[str, int, int | None]
"""What is being done, how much of it is done, and of how much at most."""


class Survey:
    def __init__(self, census: Census) -> None:
        self.census, self.faces = census, Faces(census.form, census.oracle)
        self.answer = Answer("unknown", "")
        self.ran_out = False
        """Whether some search ran out of time."""

    def run(self) -> Iterator[Step]:
        census, keeper = self.census, Timekeeper()
        with budget(seconds_left() * 0.75):
            yield from self._search()
            census.points = isolated(census, census.points, census.families)
            census.irregular_points = isolated(census, census.irregular_points, census.irregular_families)
        forget_obstacles()
        yield "the global optimum", 0, None
        if self.answer.status == "unknown":
            self.answer = global_answer(census)
        self.ran_out = keeper.ran_out
        if self.answer.status == "unknown":
            self.answer = replace(self.answer, reason=keeper.explain(self.answer.reason))

    @cached_property
    def has_every_kkt_point(self) -> bool:
        """Whether the lists are complete, and no irregular point can be a KKT point either."""
        with suppress(Undecided), budget(SECONDS_FOR_EDGES):
            return self.census.is_complete and hides_no_kkt_point(self.census)
        return False

    def _search(self) -> Iterator[Step]:
        problem = convex.convexity_of(self.census)
        if has_kinks(self.census.form):
            yield from self._with_kinks(problem)
        else:
            yield from self._smooth(problem)

    def _smooth(self, problem: Analysis) -> Iterator[Step]:
        yield from self._kkt_points(bool(problem.ledger.holds("convex")))
        yield from self._irregular_points(problem)

    def _with_kinks(self, problem: Analysis) -> Iterator[Step]:
        census = self.census
        solved = problem.ledger.holds("convex") and not is_symbolic() and self._by_convexity()
        with attempt(seconds_left() / 4):
            settle_slater(problem)
        is_qualified = False
        with attempt():
            flat = polyhedron(census.form.size, self.faces.affine_conditions())
            is_qualified = bool(problem.ledger.holds("slater")) and flat is not None and flat.is_regular

        def search(stratum: Census) -> None:
            deque(Survey(stratum)._smooth(convex.convexity_of(stratum)), maxlen=0)

        if solved and is_qualified and census.records is None:
            steps = walk_irregular(census, self.faces, may_be_dependent=False)
        else:
            census.method = census.method or "Each kink, rank and active set that can be met was worked through."
            steps = walk_strata(census, search, is_qualified)
        for done, _ in enumerate(itertools.chain(steps, walk_kinks(census))):
            yield "kinks and ranks", done, None

    def _is_algebraic(self) -> bool:
        """Whether the KKT conditions are. The objective itself may have logarithms."""
        try:
            slopes = self.faces.gradient(OBJECTIVE).values() if self.census.form.objective.degree is None else ()
            nodes = [*slopes, *(row.node for row in self.census.form.rows if row.equality)]
            return is_algebraic(nodes) or needs_signomials(self.faces.kkt_case(()).equations)
        except Undecided:
            return False

    def _kkt_points(self, is_convex: bool) -> Iterator[Step]:
        census, faces, algebraic = self.census, self.faces, self._is_algebraic()
        small = faces.count <= (FEW if census.records is None else 64 * FEW) and census.form.size <= 12
        if algebraic and (small or not is_convex or is_symbolic()):
            with budget(seconds_left() * (0.3 if is_convex else 0.85)):
                yield from self._walk()
            if not census.gaps:
                return
        if is_convex and not is_symbolic() and self._by_convexity():
            return
        if algebraic and is_convex and not small and not is_symbolic():
            with budget(seconds_left() * 0.7):
                yield from self._walk()
            if not census.gaps:
                return
        if is_symbolic():
            census.gaps = census.gaps or ["The equations could not be solved for symbolic parameters."]
        if census.families or is_symbolic():
            return
        earlier, census.gaps = census.gaps, []
        census.method = "All other points were ruled out, with bounds and interval arithmetic."
        for done in Subdivision(census, faces).run():
            yield "boxes", done, None
        census.gaps = earlier + census.gaps if census.gaps else []

    def _walk(self) -> Iterator[Step]:
        self.census.method = (
            "The equations were solved in full, for every set of constraints that may need multipliers."
        )
        for done, _ in enumerate(walk_kkt(self.census, self.faces)):
            yield "active sets", done, self.faces.count

    def _by_convexity(self) -> bool:
        census, fresh = self.census, Census(self.census.form, self.census.oracle)
        solved = False
        with attempt(seconds_left() / 2):
            solved = convex.by_convexity(fresh)
        if solved:
            census.method = "The problem is convex, so every KKT point is an optimum, and all optima were found."
        else:
            with budget(seconds_left() / 2):
                self.answer = global_answer(fresh)
            if self.answer.status == "unknown" or any(
                a.ledger.holds("kkt") is not False for a in self.answer.contenders
            ):
                self.answer = Answer("unknown", "")
                return False
            census.method = "The problem is convex, and has no optimum that is a KKT point. So it has no KKT point."
        census.points, census.families, census.gaps = fresh.points, fresh.families, []
        census.doubts += fresh.doubts
        census.is_settled_by_convexity = True
        return True

    def _irregular_points(self, problem: Analysis) -> Iterator[Step]:
        census, dependent = self.census, True
        with attempt():
            # With convex constraints, MFCQ at one feasible point is Slater's condition, and holds at all of them.
            for found in census.feasible_points()[:1] if problem.ledger.holds("convex_constraints") else ():
                found.ledger.add(qualifications(found.point, found.constraints))
                dependent = not found.ledger.holds("mfcq")
        for done, _ in enumerate(walk_irregular(census, self.faces, dependent)):
            yield "irregular points", done, None


def surveyed(form: StandardForm, oracle: Oracle | None = None) -> Survey:
    survey = Survey(Census(form, oracle or Z3()))
    deque(survey.run(), maxlen=0)
    return survey
