"""Bridges to SymPy, which the tests use as an independent judge. It only ever reads the tests' own text or output."""

import sympy
from flint import fmpq

from kktcheck.arithmetic.numbers.real import enclose
from kktcheck.model.calculus.constants import constant_value


def expression(text):
    return sympy.sympify(text, locals={"e": sympy.E}, rational=True)


def number(text):
    """Worked out by kktcheck alone: SymPy is kept from simplifying it first."""
    return constant_value(sympy.sympify(text, locals={"e": sympy.E}, evaluate=False))


def rational(x):
    return sympy.Rational(int(fmpq(x).p), int(fmpq(x).q))


def agrees(value, expected):
    """To 40 digits."""
    return abs(rational(enclose(value).mid().fmpq()) - sympy.N(expected, 60)) < 1e-40 * (1 + abs(sympy.N(expected)))


def as_matrix(rows, width):
    return sympy.Matrix(len(rows), width, lambda i, j: rational(rows[i].get(j, 0)))


def as_rows(table):
    return [{j: fmpq(int(x)) for j, x in enumerate(row) if x} for row in table]


def exact_point(point):
    """A point of the JSON report, for substitution."""
    return {sympy.Symbol(name): expression(value["exact"]) for name, value in point.items()}
