"""Nodes with arithmetic operators, so that formulas can be written as formulas."""

from dataclasses import dataclass

from flint import fmpq

from kktcheck.arithmetic.numbers.real import ONE, Number
from kktcheck.model.calculus.graph import Node, applied, constant, negated, power_node, product, weighted_sum
from kktcheck.model.functions.base import AnalyticFunction, DerivedFunction, Function


@dataclass(frozen=True)
class Term:
    node: Node

    def __add__(self, other: "Term | Number | int") -> "Term":
        return Term(weighted_sum([(ONE, self.node), (ONE, as_node(other))]))

    def __mul__(self, other: "Term | Number | int") -> "Term":
        return Term(product([self.node, as_node(other)]))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Term":
        return Term(negated(self.node))

    def __sub__(self, other: "Term | Number | int") -> "Term":
        return self + -other

    def __rsub__(self, other: Number | int) -> "Term":
        return -self + other

    def __truediv__(self, other: int) -> "Term":
        return self * fmpq(1, other)

    def __pow__(self, exponent: fmpq | int) -> "Term":
        return self if exponent == 1 else Term(power_node(self.node, fmpq(exponent)))

    def apply(self, function: Function) -> "Term":
        if isinstance(function, DerivedFunction):
            return function.definition(self)
        assert isinstance(function, AnalyticFunction)
        return Term(applied(function, self.node))


def as_node(value: Term | Number | int) -> Node:
    return value.node if isinstance(value, Term) else constant(fmpq(value) if isinstance(value, int) else value)
