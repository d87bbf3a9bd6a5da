"""Affine conditions are solved by a point in their relative interior, and the directions that they span."""

from collections.abc import Sequence
from dataclasses import dataclass

from kktcheck.arithmetic.linear.elimination import kernel, span
from kktcheck.arithmetic.linear.vectors import Vector, dense, is_absent, scaled
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number
from kktcheck.model.calculus.graph import Node, constant, summands, variable_nodes, weighted_sum
from kktcheck.model.point import OBJECTIVE, ActiveJacobian, Point
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.proof.oracle import Condition
from kktcheck.proof.witnesses.tucker import Cone
from kktcheck.search.engines.tucker import find_tucker_certificate


@dataclass(frozen=True)
class Polyhedron:
    sample: list[Number]
    level: list[int]
    """These conditions hold with equality throughout."""
    directions: list[Vector]
    is_regular: bool
    """The equations are independent, and no inequality is an equation in disguise."""

    def shadow(self, size: int) -> list[Vector]:
        """Return independent directions of its projection onto the first coordinates."""
        cut = [{i: x for i, x in direction.items() if i < size} for direction in self.directions]
        return [cut[k] for k in span(cut).basis]


def is_linear(conditions: Sequence[Condition]) -> bool:
    return all(node.degree in (0, 1) and relation != "!=" for node, relation in conditions)


def coefficients(node: Node) -> Vector:
    return {term.index: weight for weight, term in summands(node)}


def affine_node(vector: Vector, variables: Sequence[Node], offset: Number = ZERO) -> Node:
    return weighted_sum(((x, variables[i]) for i, x in vector.items()), offset)


def homogenized(size: int, conditions: Sequence[Condition]) -> ActiveJacobian:
    """Homogenize the conditions: their constants multiply one more coordinate, which OBJECTIVE keeps nonnegative."""
    rows = tuple(StandardConstraint("", node, relation == "=") for node, relation in conditions)
    form = StandardForm(("",) * size, tuple(variable_nodes(size)), constant(ZERO), rows, (), False)
    vectors = {
        k: coefficients(row.node) | ({} if is_absent(row.node.offset) else {size: row.node.offset})
        for k, row in enumerate(rows)
    }
    members = [*sorted(vectors, key=lambda k: (not rows[k].equality, len(vectors[k]))), OBJECTIVE]
    return ActiveJacobian(Point(form, [ZERO] * size), members, vectors=vectors | {OBJECTIVE: {size: -ONE}})


def polyhedron(size: int, conditions: Sequence[Condition]) -> Polyhedron | None:
    """Return None if there are no solutions."""
    jacobian = homogenized(size, conditions)
    tucker = find_tucker_certificate(jacobian)
    if OBJECTIVE in tucker.tight or any(conditions[k][1] == "<" for k in tucker.tight):
        return None
    level = sorted(k for k in jacobian.members if k not in tucker.loose)
    sample = dense(scaled(tucker.direction, ONE / tucker.direction[size]), size)
    directions = kernel([coefficients(conditions[k][0]) for k in level], size)
    return Polyhedron(sample, level, directions, size - len(directions) == len(level) and not tucker.tight)


def recession_conditions(conditions: Sequence[Condition]) -> list[Condition]:
    """Return the conditions on the directions in which the affine ones among these conditions stay true without end."""
    affine = [condition for condition in conditions if is_linear([condition])]
    return [(weighted_sum(summands(node)), "=" if relation == "=" else "<=") for node, relation in affine]


def recession_cone(size: int, conditions: Sequence[Condition]) -> Cone:
    return find_tucker_certificate(homogenized(size, conditions).point.jacobian).cone
