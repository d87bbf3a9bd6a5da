"""From SymPy expressions to nodes."""

from collections.abc import Collection, Sequence

import sympy
from flint import fmpq, fmpq_poly
from sympy import Expr

from kktcheck.arithmetic.linear.symmetric import triangle
from kktcheck.arithmetic.numbers import functions
from kktcheck.arithmetic.numbers.algebraic import real_roots
from kktcheck.arithmetic.numbers.parameters import parameter
from kktcheck.arithmetic.numbers.real import ONE, Number, tidy
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.atoms import Absolute, Atom, Determinant, Huber, InverseEntry, Maximum, Norm, RealRoot, Square
from kktcheck.model.calculus.graph import (
    Node,
    Origin,
    applied,
    constant,
    known_as,
    maximum,
    negated,
    power_node,
    product,
    variable_nodes,
    weighted_sum,
)
from kktcheck.model.calculus.matrix_nodes import Eliminated, Expanded
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.calculus.terms import Term
from kktcheck.model.combination import Combination
from kktcheck.model.functions import FUNCTIONS
from kktcheck.model.functions.exponential import EXP, LOG

EXPANDED_SIDE = 3
"""Up to this order, even a definite matrix has its determinant written as a polynomial."""


class Compiler:
    """Equal subexpressions become the same node. A symmetric matrix becomes its least eigenvalue."""

    def __init__(self, symbols: Sequence[sympy.Symbol], definite: Collection[Square] = ()) -> None:
        """The matrices in `definite` are positive definite wherever the nodes are used."""
        self._definite, self._matrices = definite, dict[Square, Expanded | Eliminated]()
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
        if expression.is_Symbol:
            return constant(parameter(expression.name))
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
        if isinstance(expression, Square):
            return Node("eigenvalue", self._packed(expression))
        if isinstance(expression, Determinant | InverseEntry):
            return self._of_matrix(arguments[0], tuple(map(int, arguments[1:])))
        if isinstance(expression, Huber):
            return known_as(self(expression.definition()), Origin("huber", tuple(map(self, arguments))))
        if isinstance(expression, Absolute):
            return self._largest_size(arguments)
        if isinstance(expression, Norm) and arguments[0] is sympy.oo:
            return self._largest_size(arguments[1:])
        if isinstance(expression, Atom):
            return self(expression.definition())
        if isinstance(expression, RealRoot):
            return constant(self._real_root(*arguments))
        if isinstance(expression, Maximum):
            return maximum(list(map(self, arguments)))
        if name in FUNCTIONS:
            return Term(self(arguments[0])).apply(FUNCTIONS[name]).node
        return self._in_other_terms(name, arguments)

    def _largest_size(self, entries: Sequence[Expr]) -> Node:
        """A kink that keeps its sign needs no mirror image, which would count as a concave kink."""
        nodes, ranges = [*map(self, entries)], Ranges()
        sides = [ranges.of(node).side if node.degree is None else 0 for node in nodes]
        own, mirrored = ([n for n, side in zip(nodes, sides, strict=True) if side != s] for s in (-1, 1))
        return maximum([*own, *map(negated, mirrored)])

    def _packed(self, square: Square) -> tuple[Node, ...]:
        return tuple(self(square.args[i * square.side + j]) for i, j in triangle(square.side))

    def _of_matrix(self, square: Square, place: tuple[int, ...]) -> Node:
        """Return the determinant, or the inverse's entry at a place."""
        if square not in self._matrices:
            entries, side = list(map(self, square.args)), square.side
            method = Eliminated if side > EXPANDED_SIDE and square in self._definite else Expanded
            self._matrices[square] = method([entries[k : k + side] for k in range(0, len(entries), side)])
        node = self._matrices[square].inverse(*place) if place else self._matrices[square].determinant
        origin = Origin("inverse" if place else "det", self._packed(square), place)
        return known_as(node, origin) if square.is_symmetric else node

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
            return power_node(base, tidy(exponent.offset))
        return applied(EXP, product([exponent, applied(LOG, base)]))

    def _in_other_terms(self, name: str, arguments: Sequence[Expr]) -> Node:
        """SymPy makes these functions itself when it simplifies."""
        if name == "Abs":
            return self(Absolute(*arguments))
        if name == "cot":
            return self(sympy.cos(*arguments) / sympy.sin(*arguments))
        raise Undecided(f"the function {name} is not supported")
