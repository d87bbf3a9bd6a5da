"""Systems of analytic conditions at the origin, given by a problem's nodes or by series."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from kktcheck.arithmetic.linear.vectors import Matrix, Vector, add_to
from kktcheck.arithmetic.series import Series, substitute
from kktcheck.model.calculus.evaluate import SeriesEvaluation
from kktcheck.model.calculus.graph import Node
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.oracle import Condition, Relation
from kktcheck.proof.witnesses.forms import quadratic_matrix


@dataclass(frozen=True)
class Along:
    """This evaluates a system at series: it gives the value of a function, or the gradient of a weighted sum."""

    value: Callable[[int], Series]
    gradient: Callable[[dict[int, Any]], dict[int, Any]]


class System(Protocol):
    """Each function vanishes at the origin, and has a relation to 0. Earlier ones are preferred as coordinates."""

    @property
    def size(self) -> int: ...
    @property
    def relations(self) -> Sequence[Relation]: ...
    @property
    def gradients(self) -> Sequence[Vector]: ...
    def hessian(self, weights: Vector) -> Matrix: ...
    def along(self, offsets: Sequence[Series]) -> Along: ...


class NodeSystem:
    """Each node stands for its change from the point."""

    def __init__(self, point: Point, conditions: Sequence[Condition]) -> None:
        self.point, self.size = point, point.form.size
        self.conditions = sorted(conditions, key=lambda condition: ["=", "<=", "<"].index(condition[1]))
        self.nodes: list[Node] = [node for node, _ in self.conditions]
        self.relations = [relation for _, relation in self.conditions]
        self.gradients = [point.at.gradient(node) for node in self.nodes]

    def hessian(self, weights: Vector) -> Matrix:
        return self.point.at.hessian((weight, self.nodes[k]) for k, weight in weights.items())

    def along(self, offsets: Sequence[Series]) -> Along:
        at = SeriesEvaluation(self.point.at, offsets)
        return Along(
            lambda k: at.change(self.nodes[k]),
            lambda weights: at.total_gradient((weight, self.nodes[k]) for k, weight in weights.items()),
        )


def constraint_conditions(point: Point) -> list[Condition]:
    """Return the conditions under which a point nearby is feasible."""
    point.require_smooth()
    return [(point.node(i), "=" if point.is_equality(i) else "<=") for i in point.binding]


def improving_conditions(point: Point) -> list[Condition]:
    """Return the conditions under which a point nearby is feasible and better."""
    return [*constraint_conditions(point), (point.node(OBJECTIVE), "<")]


class SeriesSystem:
    """The series are read as polynomials, which agree with the true functions up to their precision."""

    def __init__(self, size: int, functions: Sequence[tuple[Series, Relation]]) -> None:
        self.size = size
        self._series = [series for series, _ in functions]
        self._terms = [series.terms() for series in self._series]
        self.relations = [relation for _, relation in functions]
        self.gradients = [{e.index(1): c for e, c in terms.items() if sum(e) == 1} for terms in self._terms]

    @cached_property
    def _slopes(self) -> list[list[Any]]:
        return [[series.derivative(i).terms() for i in range(self.size)] for series in self._series]

    def hessian(self, weights: Vector) -> Matrix:
        result: Matrix = {i: {} for i in range(self.size)}
        for k, weight in weights.items():
            for i, row in quadratic_matrix(self._terms[k], self.size).items():
                add_to(result[i], weight, row)
        return result

    def along(self, offsets: Sequence[Series]) -> Along:
        zero = offsets[0].constant(0)

        def gradient(weights: dict[int, Any]) -> dict[int, Any]:
            return {
                i: sum((weight * substitute(self._slopes[k][i], offsets) for k, weight in weights.items()), zero)
                for i in range(self.size)
            }

        return Along(lambda k: zero + substitute(self._terms[k], offsets), gradient)
