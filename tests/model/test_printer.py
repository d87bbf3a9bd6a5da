import pytest
from flint import fmpq
from sympy import E, Integer, Rational, Symbol, cos, cot, exp, log, oo, pi, sin, sqrt, symbols

from kktcheck.model.atoms import Absolute, Huber, LogSumExp, Maximum, Minimum, Norm, RealRoot, XLogX
from kktcheck.model.combination import Combination
from kktcheck.model.printer import show, show_short
from kktcheck.readers.problem_file import parse_problem
from tests.model.plain import plain

x, y, x2, x10, e = symbols("x y x2 x10 e")


def parse(text):
    return plain(parse_problem(f"variables: [x, y, x2, x10, e]\nminimize: {text}", need_candidate=False).objective)


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (Integer(0), "0"),
        (Rational(-1, 3), "-1/3"),
        (-sqrt(2) / 2, "-sqrt(2)/2"),
        (1 + sqrt(2), "1 + sqrt(2)"),
        (E * e, "exp(1)*e"),
        (1 - x, "1 - x"),
        (x10 + x2, "x2 + x10"),
        (x**2 - 2 * x * y + y**2 - x + 1, "x^2 - 2*x*y + y^2 - x + 1"),
        (3 * x / (2 * y**2), "3*x/(2*y^2)"),
        (1 / (x + 1), "1/(x + 1)"),
        (1 / sqrt(x), "1/sqrt(x)"),
        (-(x * (y + 1)), "-x*(y + 1)"),
        (x ** Rational(2, 3), "x^(2/3)"),
        (Rational(2, 3) ** x, "(2/3)^x"),
        ((x**y) ** pi, "(x^y)^pi"),
        (x ** (-y), "x^(-y)"),
        (exp(-x) * log(y), "exp(-x)*log(y)"),
        (-XLogX(1 - x), "-(1 - x)*log(1 - x)"),
        (y / XLogX(x), "y/(x*log(x))"),
        (XLogX(x) ** 2, "(x*log(x))^2"),
        (Maximum(x, Minimum(y, 0), Absolute(x)), "max(x, min(y, 0), abs(x))"),
        (Huber(LogSumExp(x, y), 1), "huber(logsumexp(x, y), 1)"),
        (Norm(2, x, y), "norm([x, y])"),
        (x * RealRoot(1, 1, 0, Rational(-1, 2), -1) ** 2, "root([1, 0, -1/2, -1], 1)^2*x"),
        (Norm(oo, x, y), "norm([x, y], inf)"),
    ],
)
def test_text_parses_back(expression, text):
    assert show(expression) == text
    assert parse(text) == expression


def test_what_has_no_name_of_its_own():
    assert parse(show(y / cot(x))) == y * sin(x) / cos(x)
    combination = Combination([fmpq(-1, 2), fmpq(3)], x, y - 1)
    assert show(combination) == "-x/2 + 3*(y - 1)"
    assert parse(show(x - combination**2)) == x - combination.definition() ** 2


def test_an_integer_of_any_length():
    assert show(Integer(10) ** 5000) == "1" + "0" * 5000


def test_abbreviation():
    assert show_short(x + y, 5) == "x + y"
    assert show_short(Integer(10) ** 50, 8) == "10000..."
    terms = [Symbol(f"x[{i}]") for i in range(1, 100)]
    # The last weight cannot be printed, so this passes only if the tail is never read.
    assert show_short(Combination([fmpq(2)] * 98 + [None], *terms), 25) == "2*x[1] + 2*x[2] + ..."
