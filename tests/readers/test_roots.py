import pytest
from sympy import Rational, Symbol

from kktcheck.model.atoms import RealRoot
from kktcheck.model.calculus.constants import constant_sign
from kktcheck.model.printer import show

CUBIC = "root([1, 0, -1, -1], 1)"


def test_roots_are_distinct_and_count_from_the_smallest(read):
    # (t + 1)*(t - 2)^2
    problem = read("minimize: x + y\ncandidate: {x: root([1, -3, 0, 4], 1), y: root([1, -3, 0, 4], 2)}")
    first, second = (coordinate.value for coordinate in problem.candidates[0])
    assert first == RealRoot(1, 1, -3, 0, 4)
    assert constant_sign(first + 1) == constant_sign(second - 2) == 0


@pytest.mark.parametrize("text", ["{}^3 - {}", "exp({})", "2^{}", "sqrt({})", "1/{}", "abs({})", "log(1 + {})^2"])
def test_a_root_is_a_constant_like_any_other(read, text):
    value = read(f"minimize: x*({text.format(CUBIC, CUBIC)})").objective.subs(Symbol("x"), 1)
    assert constant_sign(value - Rational(1, 2)) == constant_sign(4 - value) == 1


@pytest.mark.parametrize("head", ["", "variables: [root]\n", "parameters: {root: 3}\n"])
def test_the_name_stays_free(read, head):
    unknown = "x" if "parameters" in head else "1"
    assert read(f"{head}minimize: {unknown}*root*{CUBIC}").objective.has(RealRoot)


def test_large_polynomials_read_back(read):
    big = 10**3000
    for text in (f"root([1, {'0, ' * 299}-2], 2)", f"root([{big + 1}/{big}, 0, -{3 * big}], 1)"):
        assert show(read(f"minimize: x + {text}").objective) == f"x + {text}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0*root([1, 0, 1], 1)", "has 0 real roots"),
        ("0*root([1, 0, -2], 3)", "has 2 real roots"),
        ("0*root([1, -2], 0)", "from 1"),
        ("0*root([1, -2], 1/2)", "whole number"),
        ("0*root([0, 0], 1)", "not zero"),
        ("0*root([1, x], 1)", "rational coefficients"),
        ("0*root(8, 3)", "rational coefficients"),
        ("0*root(ones(1002), 1)", "limit of 1,000"),
    ],
)
def test_refusals_have_a_place(refusal, text, words):
    error = refusal(f"name: p\nminimize: x + {text}")
    assert words in error.message
    assert (error.place.line, error.place.column) == (2, 17)
