"""Functions as a graph of a few kinds of node, with shared parts and constants worked out once."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal
from weakref import WeakValueDictionary

from flint import fmpq

from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, evident_sign, sign
from kktcheck.model.calculus.linear import LONG, Linear
from kktcheck.model.functions.base import AnalyticFunction
from kktcheck.model.functions.power import ConstantPower


@dataclass(frozen=True)
class Origin:
    """An origin names the function that a node spells out, for what its parts do not show, such as convexity."""

    name: Literal["huber", "det", "inverse"]
    arguments: tuple["Node", ...]
    """These are the residual and the threshold, or the packed entries of a symmetric matrix."""
    place: tuple[int, ...] = ()


@dataclass(eq=False)
class Node:
    """A node is a function of the variables. A constant is a sum with no children.

    An eigenvalue is the least one of the symmetric matrix whose packed entries are its children.
    """

    kind: Literal["variable", "sum", "product", "function", "max", "eigenvalue"]
    children: tuple["Node", ...] = ()
    index: int = -1
    """Only a variable has an index."""
    weights: tuple[Number, ...] = ()
    offset: Number = ZERO
    """A sum is offset + sum(weights[i] * children[i]). No child of a sum is a sum."""
    function: AnalyticFunction | None = None
    origin: Origin | None = None
    degree: int | None = field(init=False)
    """This bounds the degree if the node is written as a polynomial, and is None otherwise."""

    linear: Linear | None = field(init=False, default=None)
    """A long sum of variables with rational weights is also held as one row."""
    is_power: bool = field(init=False, default=False)
    exponent: Number = field(init=False, default=ONE)
    whole_exponent: int | None = field(init=False, default=None)
    """These three describe the function if it is a `ConstantPower`."""

    def __post_init__(self) -> None:
        if len(self.weights) >= LONG and set(map(type, (*self.weights, self.offset))) == {fmpq}:
            indices = [child.index for child in self.children]
            if min(indices) >= 0 and len(set(indices)) == len(indices):
                self.linear, self.degree = Linear(dict(zip(indices, self.weights, strict=True))), 1
                return
        degrees = [child.degree for child in self.children if child.degree is not None]
        if self.function is not None and isinstance(self.function, ConstantPower):
            self.is_power, self.exponent, self.whole_exponent = True, self.function.exponent, self.function.whole
        whole = self.whole_exponent
        if len(degrees) < len(self.children) or self.kind in ("max", "eigenvalue"):
            self.degree = None
        elif self.kind == "function":
            self.degree = degrees[0] * whole if whole is not None and whole > 0 else None
        else:
            self.degree = {"variable": 1, "sum": max(degrees, default=0), "product": sum(degrees)}[self.kind]

    @property
    def is_constant(self) -> bool:
        return self.kind == "sum" and not self.children


_shared: "WeakValueDictionary[object, Node]" = WeakValueDictionary()
"""Products and functions of the same children are one node, so that they cancel in sums."""


def constant(value: Number) -> Node:
    return Node("sum", offset=value)


def weighted_sum(terms: Iterable[tuple[Number | int, Node]], offset: Number = ZERO) -> Node:
    """Inner sums are opened and like terms collected, so that terms which cancel disappear."""
    weights: dict[Node, Number] = {}
    for weight, node in terms:
        weight = fmpq(weight) if isinstance(weight, int) else weight
        if node.kind != "sum":
            weights[node] = weights[node] + weight if node in weights else weight
            continue
        offset += weight * node.offset
        if not weights and node.linear and isinstance(weight, fmpq):
            weights = dict(
                zip(node.children, node.weights if weight == 1 else (weight * w for w in node.weights), strict=True)
            )
            continue
        for inner, child in zip(node.weights, node.children, strict=True):
            weights[child] = weights[child] + weight * inner if child in weights else weight * inner
    weights = {
        node: weight
        for node, weight in weights.items()
        if (weight if type(weight) is fmpq else evident_sign(weight) != 0)
    }
    if len(weights) == 1 and evident_sign(offset) == 0 and ONE in weights.values():
        return next(iter(weights))
    return Node("sum", tuple(weights), weights=tuple(weights.values()), offset=offset)


def negated(node: Node) -> Node:
    return weighted_sum([(-1, node)])


def shifted(node: Node, value: Number) -> Node:
    """Return node - value."""
    return weighted_sum([(1, node)], -value)


def summands(node: Node) -> list[tuple[Number, Node]]:
    """Return the node as a weighted sum, without its constant term."""
    return list(zip(node.weights, node.children, strict=True)) if node.kind == "sum" else [(ONE, node)]


def raised(node: Node, exponent: int) -> Node:
    return node if exponent == 1 else power_node(node, fmpq(exponent))


def polynomial_node(polynomial: Mapping[tuple[int, ...], Number], variables: Sequence[Node]) -> Node:
    return weighted_sum(
        (coefficient, product(raised(x, e) for x, e in zip(variables, exponents, strict=True) if e))
        for exponents, coefficient in polynomial.items()
    )


def variable_nodes(size: int) -> list[Node]:
    return [Node("variable", index=index) for index in range(size)]


def variables_in(nodes: Iterable[Node]) -> set[int]:
    parts = ordered(nodes, enters_linear=False)
    return {n.index for n in parts if n.kind == "variable"}.union(*(n.linear.gradient for n in parts if n.linear))


def product(factors: Iterable[Node]) -> Node:
    scale: Number = ONE
    varying: list[Node] = []
    for factor in factors:
        if factor.is_constant:
            scale *= factor.offset
        elif factor.kind == "sum" and len(factor.children) == 1 and evident_sign(factor.offset) == 0:
            scale *= factor.weights[0]
            varying += factor.children
        else:
            varying.append(factor)
    if not varying:
        return constant(scale)
    if len(varying) > 1:
        varying = [_shared.setdefault(tuple(sorted(map(id, varying))), Node("product", tuple(varying)))]
    return weighted_sum([(scale, varying[0])])


def applied(function: AnalyticFunction, argument: Node) -> Node:
    if argument.is_constant:
        return constant(function.value(argument.offset))
    return _shared.setdefault((function.key, id(argument)), Node("function", (argument,), function=function))


def power_node(base: Node, exponent: Number) -> Node:
    return applied(ConstantPower(exponent), base)


def known_as(node: Node, origin: Origin) -> Node:
    """Return a product of one factor, which no sum opens."""
    return node if node.is_constant else Node("product", (node,), origin=origin)


def with_children(node: Node, children: Sequence[Node]) -> Node:
    """Return the same operation on other arguments."""
    if all(map(operator.is_, children, node.children)):
        return node
    if node.kind == "eigenvalue":
        return Node("eigenvalue", tuple(children))
    if node.kind == "sum":
        return weighted_sum(zip(node.weights, children, strict=True), node.offset)
    if node.function is not None:
        return applied(node.function, children[0])
    return product(children) if node.kind == "product" else maximum(list(children))


def ordered(outputs: Iterable[Node], enters_linear: bool = True) -> list[Node]:
    """Return every node that the outputs need, children first."""
    seen: dict[Node, None] = {}
    stack = list(outputs)[::-1]
    while stack:
        is_done = stack[-1] in seen or (stack[-1].linear and not enters_linear)
        waiting = [] if is_done else [child for child in stack[-1].children if child not in seen]
        if waiting:
            stack += waiting
        else:
            seen[stack.pop()] = None
    return list(seen)


def maximum(branches: list[Node]) -> Node:
    best: Number | None = None
    for value in (branch.offset for branch in branches if branch.is_constant):
        best = value if best is None or sign(value - best) > 0 else best
    branches = list(dict.fromkeys(branch for branch in branches if not branch.is_constant))
    if best is not None:
        branches.append(constant(best))
    return branches[0] if len(branches) == 1 else Node("max", tuple(branches))
