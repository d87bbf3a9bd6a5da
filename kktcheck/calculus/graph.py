"""SymPy expressions as a graph of a few kinds of node, with shared parts and constants worked out once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal
from weakref import WeakValueDictionary

import sympy
from flint import fmpq, fmpq_poly
from sympy import Expr

from kktcheck.base.errors import Undecided, Undefined
from kktcheck.calculus.elementary import TAYLOR, Taylor, power_taylor
from kktcheck.model.atoms import Absolute, Atom, Maximum, RealRoot
from kktcheck.model.combination import Combination
from kktcheck.numbers import functions
from kktcheck.numbers.algebraic import real_roots
from kktcheck.numbers.real import ONE, ZERO, Number, evident_sign, sign, tidy


@dataclass(eq=False)
class Node:
    """A function of the variables. A constant is a sum with no children."""

    kind: Literal["variable", "sum", "product", "function", "max"]
    children: tuple["Node", ...] = ()
    index: int = -1
    """Of a variable."""
    weights: tuple[Number, ...] = ()
    offset: Number = ZERO
    """A sum is offset + sum(weights[i] * children[i]). No child of a sum is a sum."""
    name: str = ""
    exponent: Number = ONE
    taylor: Taylor | None = None
    """A function has a name from TAYLOR, or the name "power" and a constant exponent."""
    degree: int | None = field(init=False)
    """A bound on the degree if it is written as a polynomial, and None otherwise."""

    def __post_init__(self) -> None:
        degrees = [child.degree for child in self.children if child.degree is not None]
        whole = self.whole_exponent
        if len(degrees) < len(self.children) or self.kind == "max":
            self.degree = None
        elif self.kind == "function":
            self.degree = degrees[0] * whole if whole is not None and whole > 0 else None
        else:
            self.degree = {"variable": 1, "sum": max(degrees, default=0), "product": sum(degrees)}[self.kind]

    @property
    def whole_exponent(self) -> int | None:
        exponent = self.exponent
        return int(exponent.p) if self.name == "power" and isinstance(exponent, fmpq) and exponent.q == 1 else None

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
        for inner, child in zip(node.weights, node.children, strict=True):
            weights[child] = weights[child] + weight * inner if child in weights else weight * inner
    weights = {node: weight for node, weight in weights.items() if evident_sign(weight) != 0}
    if len(weights) == 1 and evident_sign(offset) == 0 and ONE in weights.values():
        return next(iter(weights))
    return Node("sum", tuple(weights), weights=tuple(weights.values()), offset=offset)


def negated(node: Node) -> Node:
    return weighted_sum([(-1, node)])


def shifted(node: Node, value: Number) -> Node:
    """node - value."""
    return weighted_sum([(1, node)], -value)


def summands(node: Node) -> list[tuple[Number, Node]]:
    """The node as a weighted sum, without its constant term."""
    return list(zip(node.weights, node.children, strict=True)) if node.kind == "sum" else [(ONE, node)]


def raised(node: Node, exponent: int) -> Node:
    return node if exponent == 1 else function("power", node, fmpq(exponent))


def polynomial_node(polynomial: Mapping[tuple[int, ...], Number], variables: Sequence[Node]) -> Node:
    return weighted_sum(
        (coefficient, product(raised(x, e) for x, e in zip(variables, exponents, strict=True) if e))
        for exponents, coefficient in polynomial.items()
    )


def variable_nodes(size: int) -> list[Node]:
    return [Node("variable", index=index) for index in range(size)]


def variables_in(nodes: Iterable[Node]) -> set[int]:
    return {node.index for node in ordered(nodes) if node.kind == "variable"}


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


def function(name: str, argument: Node, exponent: Number = ONE) -> Node:
    taylor = power_taylor(exponent) if name == "power" else TAYLOR[name]
    if argument.is_constant:
        return constant(taylor(argument.offset, 0)[0])
    key = (name, id(argument), str(exponent) if isinstance(exponent, fmpq) else id(exponent))
    return _shared.setdefault(key, Node("function", (argument,), name=name, exponent=exponent, taylor=taylor))


def with_children(node: Node, children: Sequence[Node]) -> Node:
    """The same operation on other arguments."""
    if node.kind == "sum":
        return weighted_sum(zip(node.weights, children, strict=True), node.offset)
    if node.kind == "function":
        return function(node.name, children[0], node.exponent)
    return product(children) if node.kind == "product" else _maximum(list(children))


def ordered(outputs: Iterable[Node]) -> list[Node]:
    """Every node that the outputs need, children first."""
    seen: dict[Node, None] = {}
    stack = list(outputs)[::-1]
    while stack:
        waiting = [] if stack[-1] in seen else [child for child in stack[-1].children if child not in seen]
        if waiting:
            stack += waiting
        else:
            seen[stack.pop()] = None
    return list(seen)


class Compiler:
    """Equal subexpressions become the same node."""

    def __init__(self, symbols: Sequence[sympy.Symbol]) -> None:
        self.variables = variable_nodes(len(symbols))
        self._nodes: dict[Expr, Node] = dict(zip(symbols, self.variables, strict=True))

    def __call__(self, expression: Expr) -> Node:
        node = self._nodes.get(expression)
        if node is None:
            node = self._nodes[expression] = self._compile(expression)
        return node

    def _compile(self, expression: Expr) -> Node:
        arguments, name = expression.args, type(expression).__name__
        if expression.is_Rational:
            return constant(fmpq(expression.p, expression.q))
        if expression is sympy.pi:
            return constant(functions.pi())
        if expression is sympy.E:
            return constant(functions.exp(ONE))
        if expression.is_Add:
            return weighted_sum((ONE, self(term)) for term in arguments)
        if isinstance(expression, Combination):
            return weighted_sum(zip(expression.weights, map(self, arguments), strict=True))
        if expression.is_Mul:
            return product(map(self, arguments))
        if expression.is_Pow:
            return self._power(*map(self, arguments))
        if isinstance(expression, Atom):
            return self(expression.definition())
        if isinstance(expression, RealRoot):
            return constant(self._real_root(*arguments))
        if isinstance(expression, Maximum):
            return _maximum(list(map(self, arguments)))
        if name in TAYLOR:
            return function(name, self(arguments[0]))
        return self._in_other_terms(name, arguments)

    @staticmethod
    def _real_root(position: Expr, *coefficients: Expr) -> Number:
        polynomial = fmpq_poly([fmpq(c.p, c.q) for c in reversed(coefficients)])
        roots = real_roots(polynomial) if polynomial else []
        if not 1 <= position <= len(roots):
            raise Undefined(f"the polynomial has {len(roots)} real roots")
        return roots[int(position) - 1]

    @staticmethod
    def _power(base: Node, exponent: Node) -> Node:
        if exponent.is_constant:
            return function("power", base, tidy(exponent.offset))
        return function("exp", product([exponent, function("log", base)]))

    def _in_other_terms(self, name: str, arguments: Sequence[Expr]) -> Node:
        if name == "acos":
            return weighted_sum([(-1, function("asin", self(arguments[0])))], functions.pi() / 2)
        if name == "Abs":
            return self(Absolute(*arguments))
        if name == "cot":
            return self(sympy.cos(*arguments) / sympy.sin(*arguments))
        raise Undecided(f"the function {name} is not supported")


def _maximum(branches: list[Node]) -> Node:
    best: Number | None = None
    for value in (branch.offset for branch in branches if branch.is_constant):
        best = value if best is None or sign(value - best) > 0 else best
    branches = list(dict.fromkeys(branch for branch in branches if not branch.is_constant))
    branches += [] if best is None else [constant(best)]
    return branches[0] if len(branches) == 1 else Node("max", tuple(branches))
