"""Nodes multiplied out, with every part that is not a polynomial treated as one more variable."""

import math
from collections.abc import Sequence
from typing import Any

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from kktcheck.arithmetic.coefficients import Polynomial
from kktcheck.arithmetic.numbers.real import ZERO, Number, Real, current_tower, from_form, is_zero, normal_form
from kktcheck.arithmetic.numbers.tower import Form, TooLarge, terms
from kktcheck.arithmetic.series import substitute
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, constant, polynomial_node

MAX_ATOMS = 64
MAX_TERMS = 20_000
MAX_DEGREE = 200


def _is_atom(node: Node) -> bool:
    return node.kind in ("variable", "max", "eigenvalue") or (
        node.kind == "function" and (node.whole_exponent or 0) <= 0
    )


class Expansion:
    """`polynomials[i]` is nodes[i] in the variables `atoms`. Irrational constants are atoms too."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        inner: dict[Node, None] = {}
        stack = list(nodes)
        while stack:
            node = stack.pop()
            if node not in inner:
                inner[node] = None
                if not _is_atom(node):
                    stack += node.children
        self.atoms = sorted((node for node in inner if _is_atom(node)), key=lambda node: node.index)
        if len(self.atoms) > MAX_ATOMS:
            raise TooLarge("too many variables to multiply out")
        numbers = [x for node in inner if node.kind == "sum" for x in (*node.weights, node.offset)]
        if any(isinstance(x, Real) and x.is_implicit for x in numbers):
            raise TooLarge("a coefficient has no closed form")
        self._forms = {id(x): normal_form(x) for x in numbers if isinstance(x, Real)}
        tower = current_tower()
        constants: dict[int | str, Form] = {}
        for form in self._forms.values():
            constants |= {g.index: Form(tower, tower.variable(g.index)) for g, _ in tower.used(form.numerator)}
            if form.denominator is not None:
                constants[str(form.denominator)] = Form(tower, form.denominator).inverse()
        self._place = {key: len(self.atoms) + k for k, key in enumerate(constants)}
        self.atoms += [constant(from_form(form)) for form in constants.values()]
        self.ring = fmpq_mpoly_ctx.get(("a", max(len(self.atoms), 1)), "lex")
        self._done = {atom: self.ring.gen(k) for k, atom in enumerate(self.atoms)}
        self.polynomials = [self._expand(node) for node in nodes]

    def _number(self, number: Number) -> Any:
        if not isinstance(number, Real):
            return number
        form, result = self._forms[id(number)], self.ring.constant(0)
        for monomial, coefficient in terms(form.numerator):
            result += math.prod((self.ring.gen(self._place[i]) ** e for i, e in monomial), start=coefficient)
        return result if form.denominator is None else result * self.ring.gen(self._place[str(form.denominator)])

    def _expand(self, node: Node) -> fmpq_mpoly:
        if node not in self._done:
            check_time()
            parts = [self._expand(child) for child in node.children]
            if node.kind == "sum":
                result = self.ring.constant(0) + self._number(node.offset)
                for weight, part in zip(node.weights, parts, strict=True):
                    result += part * self._number(weight)
            else:
                count = node.whole_exponent or 1
                if count * sum(max(part.total_degree(), 1) for part in parts) > MAX_DEGREE:
                    raise TooLarge("the degree is too high to multiply out")
                result = self.ring.constant(1)
                for part in parts * count:
                    if len(result) * len(part) > 20 * MAX_TERMS:
                        raise TooLarge("too many terms to multiply out")
                    result *= part
            self._done[node] = result
        return self._done[node]

    def collected(self, polynomial: fmpq_mpoly) -> Polynomial:
        """Return the polynomial in the atoms that vary, which come first. The constant atoms join the coefficients."""
        constants = [atom.offset for atom in self.atoms if atom.is_constant]
        varying = len(self.atoms) - len(constants)
        result: Polynomial = {}
        for monomial, coefficient in polynomial.terms():
            exponents = tuple(map(int, monomial))
            term = (
                substitute({exponents[varying : len(self.atoms)]: coefficient}, constants) if constants else coefficient
            )
            result[exponents[:varying]] = result.get(exponents[:varying], ZERO) + term
        return {exponents: c for exponents, c in result.items() if not is_zero(c)}

    def node(self, polynomial: fmpq_mpoly) -> Node:
        return polynomial_node(self.collected(polynomial), [atom for atom in self.atoms if not atom.is_constant])


def expanded(node: Node) -> Node:
    """Return the same function with like terms collected, or the node itself where that costs too much."""
    try:
        expansion = Expansion([node])
    except Undecided:
        return node
    return expansion.node(expansion.polynomials[0])


def factored(node: Node) -> list[tuple[Node, int]] | None:
    """Return the node as a product of powers, one of them constant, or None if it does not split."""
    try:
        expansion = Expansion([node])
    except Undecided:
        return None
    if len(expansion.polynomials[0]) > MAX_TERMS // 4:
        return None
    content, factors = expansion.polynomials[0].factor()
    parts = [(expansion.node(factor), int(count)) for factor, count in factors]
    if sum(count for part, count in parts if not part.is_constant) == 1:
        return None
    return [(constant(content), 1), *parts]
