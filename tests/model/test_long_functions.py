"""The short cuts for long functions must agree with the general methods."""

import itertools
import random

import pytest
import sympy
from flint import fmpq

from kktcheck.arithmetic.linear.quadratic import form_signs
from kktcheck.arithmetic.linear.vectors import quadratic
from kktcheck.arithmetic.numbers.real import ONE, fresh_numbers
from kktcheck.model.calculus import quadratic as expansion
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.combination import combine, plain_product
from kktcheck.model.standard_form import standard_form
from kktcheck.readers.problem_file import parse_problem

x, y, z = sympy.symbols("x y z")
PARTS = [x, y, z, x / 2, -3 * y, x + y, 1 - z, x**2, sympy.Integer(2)]
WEIGHTS = [fmpq(0), fmpq(1), fmpq(-1), fmpq(2), fmpq(-2, 3)]


def test_sums_and_products_are_sympy_s_own():
    rng = random.Random(0)
    for parts in itertools.chain.from_iterable(itertools.product(PARTS, repeat=k) for k in range(4)):
        weights = rng.choices(WEIGHTS, k=len(parts) + 1)
        exact = [sympy.Rational(str(weight)) for weight in weights]
        assert combine(weights[1:], parts) == sympy.Add(*map(sympy.Mul, exact[1:], parts))
        assert plain_product(weights[0], parts) in (None, sympy.Mul(exact[0], *parts))


@pytest.mark.parametrize(
    ("term", "is_expanded"),
    [
        ("(x[i] - 2*x[i + 1] + i)*(3 - x[i])/7 + x[i]", True),
        ("i*(x[i] - x[i + 1] + 1)^2 - x[i]^2 + x[i]*x[1]", True),
        ("sqrt(2)*x[i]^2", False),
        ("(x[i] - pi)^2", False),
        ("(x[i] + sum(x[j] for j in 1..9))^2", False),
    ],
)
def test_the_derivatives_of_a_sparse_quadratic(term, is_expanded, monkeypatch):
    text = f"variables: {{x: vector(211)}}\nminimize: sum({term} for i in 1..210)"
    with fresh_numbers():
        node = standard_form(parse_problem(text, need_candidate=False)).objective
        found = expansion.sparse_quadratic(node)
        assert (found is not None) == is_expanded
        if found:
            point = [fmpq(k * k % 17 - 8, 3) for k in range(211)]
            gradient = Evaluation(point).total_gradient([(fmpq(-2), node)])
            monkeypatch.setattr(expansion, "MANY_TERMS", 10**6)
            assert gradient == Evaluation(point).total_gradient([(fmpq(-2), node)])
            assert found.hessian == Evaluation(point)._curvature([(ONE, node)])


@pytest.mark.parametrize("shift", [fmpq(1, 10), fmpq(1, 10**70), fmpq(0), fmpq(-1, 10**70)])
def test_a_long_form_that_is_nearly_singular(shift):
    """The Laplacian of a path has the kernel (1, ..., 1). Balls cannot tell the smaller shifts from 0."""
    size = 210
    form = {i: {j: fmpq(-1, 3) for j in (i - 1, i + 1) if 0 <= j < size} for i in range(size)}
    for i, row in form.items():
        row[i] = fmpq(len(row), 3) + (shift if i == size - 1 else 0)
    with fresh_numbers():
        signs = form_signs(form)
    assert (signs.is_positive, len(signs.zeros)) == (shift > 0, int(shift == 0))
    assert quadratic(form, signs.negative) < 0 if shift < 0 else signs.negative is None
