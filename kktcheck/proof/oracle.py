"""The trusted core's view of a solver for polynomial inequalities. The solver itself lives among the engines."""

from collections.abc import Collection, Sequence
from typing import Literal

from kktcheck.arithmetic.coefficients import Exponents, Polynomial
from kktcheck.arithmetic.linear.vectors import Matrix, Vector
from kktcheck.arithmetic.numbers.real import Number, sign
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import Node, negated
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardForm

Relation = Literal["<", "<=", "=", "!="]
Condition = tuple[Node, Relation]
"""The node stands in this relation to 0."""

SIGNS: dict[Relation, tuple[int, ...]] = {"<": (-1,), "<=": (-1, 0), "=": (0,), "!=": (-1, 1)}


class Oracle:
    """A point that the solver finds is checked here. Only "there are no more" is taken on its word."""

    answers_trusted = 0
    seconds_before_asking = 1.0
    """How long a rule goes on with an exact method of its own, where the solver may be quicker."""

    def propose(self, size: int, conditions: Sequence[Condition], limit: int) -> tuple[list[list[Number]], bool]:
        """Up to `limit` solutions, and whether the solver says that they are all. May raise Undecided."""
        raise NotImplementedError

    def propose_gram(self, form: Polynomial) -> tuple[list[Exponents], Matrix] | None:
        """Monomials, and a matrix in them that gives the form and may be positive definite."""
        return None

    def propose_rays(self, form: Polynomial, signed: Collection[int]) -> list[list[Number]]:
        """Points where the form may be negative."""
        return []

    def propose_descent(self, point: Point, gradients: Matrix) -> Vector:
        """A direction in which the enclosed gradients of the objective and of these constraints may all fall."""
        return {}

    def always_solvable(self, size: int, conditions: Sequence[Condition]) -> bool:
        """Whether there is a solution for every positive value of the last variable. Both answers are on trust."""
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
        """A solution, or None when there is none. Raises Undecided when the solver cannot tell."""
        points, complete = self.solutions(size, conditions, 1)
        if not points and not complete:
            raise Undecided("the solver could not tell")
        return points[0] if points else None


def feasibility_conditions(form: StandardForm) -> list[Condition]:
    relations: dict[str, Relation] = {"positive": "<", "nonnegative": "<=", "nonzero": "!="}
    conditions: list[Condition] = [(negated(limit.node), relations[limit.sign]) for limit in form.domain]
    return conditions + [(row.node, "=" if row.equality else "<=") for row in form.rows]
