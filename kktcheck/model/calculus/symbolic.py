"""Derivatives as nodes, for questions about every point at once."""

from collections.abc import Sequence
from typing import Any

from kktcheck.arithmetic.linear.vectors import Matrix
from kktcheck.arithmetic.numbers.real import ONE, sign, tidy
from kktcheck.base.errors import Undefined
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import (
    Node,
    power_node,
    weighted_sum,
    with_children,
)
from kktcheck.model.calculus.terms import Term, as_node


def _slope(node: Node) -> Node:
    """Return the derivative of a function node with respect to its argument."""
    assert node.function is not None
    return node.function.derivative(Term(node.children[0]), Term(node)).node


class _Symbolic(Evaluation):
    def value(self, node: Node) -> Term:
        return Term(node)

    def function(self, node: Node, x: Any, derivative: int) -> Term:
        if derivative == 1:
            return Term(_slope(node))
        stand_in = Node("variable", index=0)
        first = _slope(with_children(node, [stand_in]))
        second = as_node(_Symbolic([stand_in]).gradient(first).get(0, 0))
        return Term(_replaced(second, node.children[0]))

    def leaders(self, node: Node) -> list[Node]:
        raise Undefined("a function with kinks has no Hessian")


class _OneSided(_Symbolic):
    def function(self, node: Node, x: Any, derivative: int) -> Term:
        if derivative == 1 and is_flat_power(node):
            slope = power_node(node.children[0], tidy(node.exponent - 1))
            return Term(weighted_sum([(node.exponent, slope)]))
        return super().function(node, x, derivative)


def is_flat_power(node: Node) -> bool:
    """Return whether the node is a fractional power above 1, which has a derivative where its base is 0."""
    return node.is_power and node.whole_exponent is None and sign(node.exponent - 1) > 0


def _replaced(node: Node, argument: Node) -> Node:
    if node.kind == "variable":
        return argument
    return with_children(node, [_replaced(child, argument) for child in node.children])


def symbolic_gradient(node: Node, variables: Sequence[Node], one_sided: bool = False) -> dict[int, Node]:
    """Return the gradient as nodes. It is undefined where a root's base is 0, but for a `one_sided` power above 1."""
    at = _OneSided(variables) if one_sided else _Symbolic(variables)
    return {i: as_node(entry) for i, entry in at.gradient(node).items()}


def symbolic_hessian(node: Node, variables: Sequence[Node]) -> Matrix:
    """Return the Hessian as nodes. They hold wherever every function inside is smooth."""
    hessian = _Symbolic(variables).hessian([(ONE, node)])
    return {i: {j: as_node(entry) for j, entry in row.items()} for i, row in hessian.items() if row}
