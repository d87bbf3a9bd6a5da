"""Derivatives as nodes, for questions about every point at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flint import fmpq

from kktcheck.arithmetic.linear.vectors import Matrix
from kktcheck.arithmetic.numbers.real import ONE, sign, tidy
from kktcheck.base.errors import Undefined
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import (
    Node,
    constant,
    function,
    negated,
    product,
    raised,
    weighted_sum,
    with_children,
)


@dataclass(frozen=True)
class Term:
    """A node with arithmetic."""

    node: Node

    def __add__(self, other: Any) -> "Term":
        return Term(weighted_sum([(ONE, self.node), (ONE, as_node(other))]))

    def __mul__(self, other: Any) -> "Term":
        return Term(product([self.node, as_node(other)]))

    def __truediv__(self, other: int) -> "Term":
        return self * fmpq(1, other)

    __radd__, __rmul__ = __add__, __mul__


def as_node(value: Any) -> Node:
    return value.node if isinstance(value, Term) else constant(fmpq(value) if isinstance(value, int) else value)


def _slope(node: Node) -> Node:
    """The derivative of a function with respect to its argument, in terms that share the node where they can."""
    u, name = node.children[0], node.name

    def one_plus_square(side: int, x: Node) -> Node:
        return weighted_sum([(side, raised(x, 2))], ONE)

    if name == "power" and node.whole_exponent is None:
        return weighted_sum([(node.exponent, product([node, raised(u, -1)]))])
    if name == "power":
        whole = node.whole_exponent or 0
        return weighted_sum([(whole, raised(u, whole - 1))]) if whole not in (0, 1) else constant(fmpq(whole))
    return {
        "exp": lambda: node,
        "log": lambda: raised(u, -1),
        "XLogX": lambda: weighted_sum([(ONE, function("log", u))], ONE),
        "sin": lambda: function("cos", u),
        "cos": lambda: negated(function("sin", u)),
        "sinh": lambda: function("cosh", u),
        "cosh": lambda: function("sinh", u),
        "tan": lambda: one_plus_square(1, node),
        "tanh": lambda: one_plus_square(-1, node),
        "atan": lambda: raised(one_plus_square(1, u), -1),
        "asin": lambda: function("power", one_plus_square(-1, u), fmpq(-1, 2)),
    }[name]()


class _Symbolic(Evaluation):
    def value(self, node: Node) -> Term:
        return Term(node)

    def function(self, node: Node, x: Any, derivative: int) -> Term:
        if derivative == 1:
            return Term(_slope(node))
        stand_in = Node("variable", index=0)
        first = _slope(function(node.name, stand_in, node.exponent))
        second = as_node(_Symbolic([stand_in]).gradient(first).get(0, 0))
        return Term(_replaced(second, node.children[0]))

    def leaders(self, node: Node) -> list[Node]:
        raise Undefined("a function with kinks has no Hessian")


class _OneSided(_Symbolic):
    def function(self, node: Node, x: Any, derivative: int) -> Term:
        if derivative == 1 and is_flat_power(node):
            slope = function("power", node.children[0], tidy(node.exponent - 1))
            return Term(weighted_sum([(node.exponent, slope)]))
        return super().function(node, x, derivative)


def is_flat_power(node: Node) -> bool:
    """Whether it is a root that has a derivative where its base is 0."""
    return node.name == "power" and node.whole_exponent is None and sign(node.exponent - 1) > 0


def _replaced(node: Node, argument: Node) -> Node:
    if node.kind == "variable":
        return argument
    return with_children(node, [_replaced(child, argument) for child in node.children])


def symbolic_gradient(node: Node, variables: Sequence[Node], one_sided: bool = False) -> dict[int, Node]:
    """It is undefined where the base of a root is 0. With `one_sided`, a power above 1 is an exception."""
    at = _OneSided(variables) if one_sided else _Symbolic(variables)
    return {i: as_node(entry) for i, entry in at.gradient(node).items()}


def symbolic_hessian(node: Node, variables: Sequence[Node]) -> Matrix:
    """Its entries are nodes. They hold wherever every function inside is smooth."""
    hessian = _Symbolic(variables).hessian([(ONE, node)])
    return {i: {j: as_node(entry) for j, entry in row.items()} for i, row in hessian.items() if row}
