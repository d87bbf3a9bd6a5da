"""The enumerator chooses the methods that suit a problem, and runs them."""

import itertools
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.parameters import forget_obstacles, is_symbolic
from kktcheck.base.budget import Timekeeper, budget, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.point import OBJECTIVE
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.first_order import licq_mfcq
from kktcheck.search.convexity.slater import settle_slater
from kktcheck.search.engines.smt import Z3
from kktcheck.search.enumeration import convex
from kktcheck.search.enumeration.edges import hides_no_kkt_point
from kktcheck.search.enumeration.faces import FEW, Faces
from kktcheck.search.enumeration.families import isolated
from kktcheck.search.enumeration.kinks import walk_kinks, walk_strata
from kktcheck.search.enumeration.kkt_point_set import KKTPointSet
from kktcheck.search.enumeration.lifting import is_algebraic
from kktcheck.search.enumeration.optimum import Answer, global_answer
from kktcheck.search.enumeration.polyhedra import polyhedron
from kktcheck.search.enumeration.signomials import needs_signomials
from kktcheck.search.enumeration.subdivision import Subdivision
from kktcheck.search.enumeration.walk import walk_irregular, walk_kkt
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.kinked import has_kinks

SECONDS_FOR_EDGES = 3.0

Step = tuple[str, int, int | None]
"""A step says what is being done, how much of it is done, and of how much at most."""


class Enumerator:
    def __init__(self, point_set: KKTPointSet) -> None:
        self.point_set, self.faces = point_set, Faces(point_set.form, point_set.oracle)
        self.answer = Answer("unknown", "")
        self.ran_out = False
        """This says whether some search ran out of time."""

    def run(self) -> Iterator[Step]:
        point_set, keeper = self.point_set, Timekeeper()
        with budget(seconds_left() * 0.75):
            yield from self._search()
            point_set.points = isolated(point_set, point_set.points, point_set.families)
            point_set.irregular_points = isolated(point_set, point_set.irregular_points, point_set.irregular_families)
        forget_obstacles()
        yield "the global optimum", 0, None
        if self.answer.status == "unknown":
            self.answer = global_answer(point_set)
        self.ran_out = keeper.ran_out
        if self.answer.status == "unknown":
            self.answer = replace(self.answer, reason=keeper.explain(self.answer.reason))

    @cached_property
    def has_every_kkt_point(self) -> bool:
        """Tell whether the lists are complete, and no irregular point can be a KKT point either."""
        with suppress(Undecided), budget(SECONDS_FOR_EDGES):
            return self.point_set.is_complete and hides_no_kkt_point(self.point_set)
        return False

    def _search(self) -> Iterator[Step]:
        problem = convex.convexity_of(self.point_set)
        if has_kinks(self.point_set.form):
            yield from self._with_kinks(problem)
        else:
            yield from self._smooth(problem)

    def _smooth(self, problem: Analysis) -> Iterator[Step]:
        yield from self._kkt_points(bool(problem.ledger.holds("convex")))
        yield from self._irregular_points(problem)

    def _with_kinks(self, problem: Analysis) -> Iterator[Step]:
        point_set = self.point_set
        solved = problem.ledger.holds("convex") and not is_symbolic() and self._by_convexity()
        with attempt(seconds_left() / 4):
            settle_slater(problem)
        is_qualified = False
        with attempt():
            flat = polyhedron(point_set.form.size, self.faces.affine_conditions())
            is_qualified = bool(problem.ledger.holds("slater")) and flat is not None and flat.is_regular

        def search(stratum: KKTPointSet) -> None:
            deque(Enumerator(stratum)._smooth(convex.convexity_of(stratum)), maxlen=0)

        if solved and is_qualified and point_set.records is None:
            steps = walk_irregular(point_set, self.faces, may_be_dependent=False)
        else:
            point_set.method = point_set.method or "Each kink, rank and active set that can be met was worked through."
            steps = walk_strata(point_set, search, is_qualified)
        for done, _ in enumerate(itertools.chain(steps, walk_kinks(point_set))):
            yield "kinks and ranks", done, None

    def _is_algebraic(self) -> bool:
        """Tell whether the KKT conditions are algebraic. The objective itself may have logarithms."""
        try:
            slopes = self.faces.gradient(OBJECTIVE).values() if self.point_set.form.objective.degree is None else ()
            nodes = [*slopes, *(row.node for row in self.point_set.form.rows if row.equality)]
            return is_algebraic(nodes) or needs_signomials(self.faces.kkt_case(()).equations)
        except Undecided:
            return False

    def _kkt_points(self, is_convex: bool) -> Iterator[Step]:
        point_set, faces, algebraic = self.point_set, self.faces, self._is_algebraic()
        small = faces.count <= (FEW if point_set.records is None else 64 * FEW) and point_set.form.size <= 12
        if algebraic and (small or not is_convex or is_symbolic()):
            with budget(seconds_left() * (0.3 if is_convex else 0.85)):
                yield from self._walk()
            if not point_set.gaps:
                return
        if is_convex and not is_symbolic() and self._by_convexity():
            return
        if algebraic and is_convex and not small and not is_symbolic():
            with budget(seconds_left() * 0.7):
                yield from self._walk()
            if not point_set.gaps:
                return
        if is_symbolic():
            point_set.gaps = point_set.gaps or ["The equations could not be solved for symbolic parameters."]
        if point_set.families or is_symbolic():
            return
        earlier, point_set.gaps = point_set.gaps, []
        point_set.method = "All other points were ruled out, with bounds and interval arithmetic."
        for done in Subdivision(point_set, faces).run():
            yield "boxes", done, None
        point_set.gaps = earlier + point_set.gaps if point_set.gaps else []

    def _walk(self) -> Iterator[Step]:
        self.point_set.method = (
            "The equations were solved in full, for every set of constraints that may need multipliers."
        )
        for done, _ in enumerate(walk_kkt(self.point_set, self.faces)):
            yield "active sets", done, self.faces.count

    def _by_convexity(self) -> bool:
        point_set, fresh = self.point_set, KKTPointSet(self.point_set.form, self.point_set.oracle)
        solved = False
        with attempt(seconds_left() / 2):
            solved = convex.by_convexity(fresh)
        if solved:
            point_set.method = "The problem is convex, so every KKT point is an optimum, and all optima were found."
        else:
            with budget(seconds_left() / 2):
                self.answer = global_answer(fresh)
            if self.answer.status == "unknown" or any(
                a.ledger.holds("kkt") is not False for a in self.answer.contenders
            ):
                self.answer = Answer("unknown", "")
                return False
            point_set.method = "The problem is convex, and has no optimum that is a KKT point. So it has no KKT point."
        point_set.points, point_set.families, point_set.gaps = fresh.points, fresh.families, []
        point_set.doubts += fresh.doubts
        point_set.is_settled_by_convexity = True
        return True

    def _irregular_points(self, problem: Analysis) -> Iterator[Step]:
        point_set, dependent = self.point_set, True
        with attempt():
            # With convex constraints, MFCQ at one feasible point is Slater's condition, and holds at all of them.
            if problem.ledger.holds("convex_constraints"):
                for found in point_set.feasible_points()[:1]:
                    found.ledger.add(licq_mfcq(found.point, found.linearized_cone))
                    dependent = not found.ledger.holds("mfcq")
        for done, _ in enumerate(walk_irregular(point_set, self.faces, dependent)):
            yield "irregular points", done, None


def enumerated(form: StandardForm, oracle: Oracle | None = None) -> Enumerator:
    enumerator = Enumerator(KKTPointSet(form, oracle or Z3()))
    deque(enumerator.run(), maxlen=0)
    return enumerator
