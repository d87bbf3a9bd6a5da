"""Nodes as SymPy expressions again, for printing."""

import itertools
from collections.abc import Mapping, Sequence

import sympy
from sympy import Expr

from kktcheck.arithmetic.linear.symmetric import table_of
from kktcheck.arithmetic.numbers.real import Number
from kktcheck.model.atoms import Maximum, Square
from kktcheck.model.calculus.closed_form import closed_form, decimal
from kktcheck.model.calculus.graph import Node


def _constant(number: Number) -> Expr:
    expression = closed_form(number)
    return sympy.Symbol(decimal(number)) if expression is None else expression


def to_expression(node: Node, names: Sequence[str] | Mapping[int, str]) -> Expr:
    if node.kind == "variable":
        return sympy.Symbol(names[node.index])
    children = [to_expression(child, names) for child in node.children]
    if node.kind == "sum":
        terms = (_constant(weight) * child for weight, child in zip(node.weights, children, strict=True))
        return sympy.Add(*terms, _constant(node.offset))
    if node.kind == "eigenvalue":
        return Square(*itertools.chain(*table_of(children)))
    if node.function is None:
        return sympy.Mul(*children) if node.kind == "product" else Maximum(*children)
    if node.is_power:
        return children[0] ** _constant(node.exponent)
    return node.function.atom(children[0])
