"""Chooses the methods that suit a problem, and runs them."""

from collections.abc import Iterator

from kktcheck.base.budget import budget, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.calculus.graph import ordered
from kktcheck.calculus.point import OBJECTIVE
from kktcheck.local.analysis import Analysis, attempt
from kktcheck.proof.rules.first_order import qualifications
from kktcheck.survey import convex
from kktcheck.survey.census import Census
from kktcheck.survey.faces import FEW, Faces
from kktcheck.survey.families import isolated
from kktcheck.survey.lifting import is_algebraic
from kktcheck.survey.optimum import Answer, global_answer
from kktcheck.survey.subdivision import Subdivision
from kktcheck.survey.walk import walk_irregular, walk_kkt

Step = tuple[str, int, int | None]
"""What is being done, how much of it is done, and of how much at most."""


class Survey:
    def __init__(self, census: Census) -> None:
        self.census, self.faces = census, Faces(census.form, census.oracle)
        self.answer = Answer("unknown", "")

    def run(self) -> Iterator[Step]:
        census = self.census
        problem = convex.convexity_of(census)
        with budget(seconds_left() * 0.75):
            yield from self._kkt_points(bool(problem.ledger.holds("convex")))
            yield from self._irregular_points(problem)
            census.points = isolated(census, census.points, census.families)
            census.irregular_points = isolated(census, census.irregular_points, census.irregular_families)
        yield "the global optimum", 0, None
        if self.answer.status == "unknown":
            self.answer = global_answer(census)

    def _is_algebraic(self) -> bool:
        """Whether the KKT conditions are. The objective itself may have logarithms."""
        try:
            slopes = self.faces.gradient(OBJECTIVE).values() if self.census.form.objective.degree is None else ()
            return is_algebraic([*slopes, *(row.node for row in self.census.form.rows if row.equality)])
        except Undecided:
            return False

    def _kkt_points(self, is_convex: bool) -> Iterator[Step]:
        census, faces, algebraic = self.census, self.faces, self._is_algebraic()
        small = faces.count <= (FEW if census.records is None else 64 * FEW) and census.form.size <= 12
        if algebraic and (small or not is_convex):
            with budget(seconds_left() * (0.3 if is_convex else 0.85)):
                yield from self._walk()
            if not census.gaps:
                return
        if is_convex and self._by_convexity():
            return
        if algebraic and is_convex and not small:
            with budget(seconds_left() * 0.7):
                yield from self._walk()
            if not census.gaps:
                return
        if census.families:
            return
        earlier, census.gaps = census.gaps, []
        census.method = "All other points were ruled out, with bounds and interval arithmetic."
        for done in Subdivision(census, faces).run():
            yield "boxes", done, None
        census.gaps = earlier + census.gaps if census.gaps else []

    def _walk(self) -> Iterator[Step]:
        self.census.method = "The equations of every active set that can be met were solved exactly."
        for done, _ in enumerate(walk_kkt(self.census, self.faces)):
            yield "active sets", done, self.faces.count

    def _by_convexity(self) -> bool:
        census, fresh = self.census, Census(self.census.form, self.census.oracle)
        solved = False
        with attempt(seconds_left() / 2):
            solved = convex.by_convexity(fresh)
        if solved:
            census.method = "The problem is convex, so its KKT points are its optima, and these are all of them."
        else:
            with budget(seconds_left() / 2):
                self.answer = global_answer(fresh)
            if self.answer.status == "unknown":
                return False
            census.method = "A KKT point of a convex problem would be an optimum, and there is none."
        census.points, census.families, census.gaps = fresh.points, fresh.families, []
        return True

    def _irregular_points(self, problem: Analysis) -> Iterator[Step]:
        census, dependent = self.census, True
        if any(
            node.kind == "max" for node in ordered([census.form.objective, *(row.node for row in census.form.rows)])
        ):
            census.gaps.append("Points at the kinks of abs, max, min and norms were not examined.")
        with attempt():
            # With convex constraints, MFCQ at one feasible point is Slater's condition, and holds at all of them.
            for found in census.feasible_points()[:1] if problem.ledger.holds("convex_constraints") else ():
                found.ledger.add(qualifications(found.point, found.constraints))
                dependent = not found.ledger.holds("mfcq")
        for done, _ in enumerate(walk_irregular(census, self.faces, dependent)):
            yield "irregular points", done, None
