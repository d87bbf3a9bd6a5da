"""The trusted core's view of the searches, and of a solver for polynomial inequalities."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from flint import arb

from kktcheck.arithmetic.numbers.real import Number, sign
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import Node, negated
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardForm

if TYPE_CHECKING:
    from kktcheck.proof.curvature.regions import Grouping, Region
    from kktcheck.proof.digits.rounding_box import RoundingBox
    from kktcheck.proof.germs.bounds import Nonnegativity
    from kktcheck.proof.germs.branches import Redundancy
    from kktcheck.proof.germs.resolution import Resolution
    from kktcheck.proof.germs.system import NodeSystem
    from kktcheck.proof.witnesses.boxes import Box, BoxStep
    from kktcheck.proof.witnesses.forms import Charts, FormSystem, FormWitness

Relation = Literal["<", "<=", "=", "!="]
Condition = tuple[Node, Relation]
"""The node stands in this relation to 0."""

SIGNS: dict[Relation, tuple[int, ...]] = {"<": (-1,), "<=": (-1, 0), "=": (0,), "!=": (-1, 1)}


class Oracle:
    """A rule asks this for each choice that it needs, and checks what it gets.

    Only a solver's "there are no more solutions" is taken on its word. A method that returns no None raises Undecided
    when it has nothing to propose.
    """

    answers_trusted = 0
    is_believed = True
    """Without this, the oracle never says that there are no more solutions."""

    def propose(self, size: int, conditions: Sequence[Condition], limit: int) -> tuple[list[list[Number]], bool]:
        """Return up to `limit` solutions, and whether the solver says that they are all."""
        raise NotImplementedError

    def propose_form_witness(self, system: FormSystem) -> FormWitness:
        """Return a nonzero solution, or the reason why there is none."""
        raise NotImplementedError

    def propose_charts(self, system: FormSystem, limit: int) -> Charts | None:
        """Return the way to list all solutions, if they lie on about `limit` rays at most."""
        raise NotImplementedError

    def propose_resolution(self, system: NodeSystem, precision: int) -> Resolution:
        """Return the reason why the point is an isolated solution, from Taylor terms up to `precision`."""
        raise NotImplementedError

    def propose_nonnegativity(self, point: Point, conditions: Sequence[Condition], node: Node) -> Nonnegativity | None:
        """Return the reason why the node cannot fall near the point, where the conditions hold."""
        raise NotImplementedError

    def propose_redundancy(self, point: Point, conditions: list[Condition]) -> Redundancy | None:
        """Return a condition that the others make simpler near the point."""
        raise NotImplementedError

    def propose_grouping(self, region: Region, block: Node, way: int) -> Grouping | None:
        """Return groups of the block's terms whose Hessians are semidefinite, with the sign `way`."""
        raise NotImplementedError

    def propose_box_step(
        self, point: Point, box: Box, rounding_box: RoundingBox, pieces: Sequence[Sequence[arb]]
    ) -> BoxStep:
        """Return how to clear a part of the rounding box, or where to cut it. Each coordinate has its `pieces`."""
        raise NotImplementedError

    def always_solvable(self, size: int, conditions: Sequence[Condition]) -> bool:
        """Tell whether there is a solution for every positive value of the last variable. Both answers are on trust."""
        raise NotImplementedError

    def solutions(self, size: int, conditions: Sequence[Condition], limit: int) -> tuple[list[list[Number]], bool]:
        points, complete = self.propose(size, conditions, limit)
        for point in points:
            at = Evaluation(point)
            if len(point) != size or any(sign(at.value(node)) not in SIGNS[relation] for node, relation in conditions):
                raise Undecided("the solver's point solves only an approximation of the problem")
        self.answers_trusted += complete
        return points, complete

    def solve(self, size: int, conditions: Sequence[Condition]) -> list[Number] | None:
        """Return a solution, or None when there is none. Raise Undecided when the solver cannot tell."""
        points, complete = self.solutions(size, conditions, 1)
        if not points and not complete:
            raise Undecided("the solver could not tell")
        return points[0] if points else None


def feasibility_conditions(form: StandardForm) -> list[Condition]:
    relations: dict[str, Relation] = {"positive": "<", "nonnegative": "<=", "nonzero": "!="}
    conditions: list[Condition] = [(negated(limit.node), relations[limit.sign]) for limit in form.domain]
    return conditions + [(row.node, "=" if row.equality else "<=") for row in form.rows]
