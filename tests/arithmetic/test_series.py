import random

import pytest
import sympy
from flint import fmpq

from kktcheck.arithmetic.series import Series, compose
from tests.support.oracles import agrees, expression, number

pytestmark = pytest.mark.usefixtures("exact")

X, Y = sympy.symbols("x y")
PRECISION = 5


def random_pair(rng):
    """One polynomial without a constant term, as a series and for SymPy."""
    exponents = rng.sample([(1, 0), (0, 1), (2, 0), (1, 1), (0, 3), (2, 2)], 3)
    terms = {e: rng.choice(["2", "-1/3", "sqrt(2)", "pi", "1/(1 + pi)", "-1"]) for e in exponents}
    series = Series.of({e: number(c) for e, c in terms.items()}, 2, PRECISION)
    return series, sum(expression(c) * X**i * Y**j for (i, j), c in terms.items())


def assert_same(series, polynomial):
    constants = {atom: atom.evalf(70) for atom in (sympy.pi, sympy.sqrt(2))}
    terms = sympy.Poly(polynomial.subs(constants).evalf(70), X, Y).terms()
    expected = {e: c for e, c in terms if sum(e) <= series.precision and abs(c) > 1e-50}
    assert series.terms().keys() == expected.keys()
    assert all(agrees(c, expected[e]) for e, c in series.terms().items())


@pytest.mark.parametrize("seed", range(5))
def test_arithmetic_agrees_with_sympy(seed):
    rng = random.Random(seed)
    (a, p), (b, q), (c, r) = (random_pair(rng) for _ in range(3))
    assert_same(a * b - c + 3, p * q - r + 3)
    assert_same((a * b).derivative(1), (p * q).diff(Y))
    assert_same(a.plug_into([fmpq(1), fmpq(0), fmpq(-2), fmpq(1)]), 1 - 2 * p**2 + p**3)
    assert_same(compose(a, [b, c]), p.xreplace({X: q, Y: r}))


def test_a_result_is_known_no_further_than_its_operands():
    (short,), (long,) = Series.variables(1, 2), Series.variables(1, 9)
    assert [(short + long).precision, (long * short).precision, long.derivative(0).precision] == [2, 2, 8]
    assert (short * long * long).valuation() == 3


def test_a_hidden_zero_is_not_a_leading_term():
    (t,) = Series.variables(1, 4)
    series = t * number("sqrt(2) + sqrt(3)") - t * number("sqrt(5 + 2*sqrt(6))") + t * t * t
    assert (series.valuation(), series.lowest()) == (3, {(3,): 1})
