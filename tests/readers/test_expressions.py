import math
import random

import pytest
from sympy import E, Rational, Symbol, exp, log, pi, sqrt, symbols

from kktcheck.base.errors import InputError
from kktcheck.model.atoms import Absolute, Huber, LogSumExp, Maximum, Minimum, Norm, XLogX
from kktcheck.model.printer import show
from tests.model.plain import plain

x, y, p = symbols("x y p")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-x^2 + 2^3^2", 512 - x**2),
        ("2^-x**2", 2 ** (-(x**2))),
        ("x - y - 1", x - y - 1),
        ("x/2/y*3", 3 * x / (2 * y)),
        ("2x^2 + 3(y + 1) - 2 y", 2 * x**2 + y + 3),
        ("0.1x + 1e-3 + 2E2 + 010", x / 10 + Rational(210001, 1000)),
        ("2e - x", 2 * E - x),
        ("x² + y⁻¹ − √2·π × ½", x**2 + 1 / y - sqrt(2) * pi / 2),
        ("x₁ + 𝑦", Symbol("x1") + y),
        ("np.exp(x) + math.pi + ln(y)", exp(x) + pi + log(y)),
        ("E + I + lambda + α", sum(symbols("E I lambda α"))),
        ("2|x - |y||", 2 * Absolute(x - Absolute(y))),
        ("max(x, 0) + min(x, y)", Maximum(x, 0) + Minimum(x, y)),
        ("huber(x, 2) + logsumexp(x, y)", Huber(x, 2) + LogSumExp(x, y)),
        ("||[x, y]|| + norm([x, y], 3/2)", Norm(2, x, y) + Norm(Rational(3, 2), x, y)),
        ("x*max(1, sqrt(2)) + abs(3 - pi)", sqrt(2) * x + pi - 3),
        ("x + huber(3, 1) + huber(-1, 2) + norm([3, -4]) + norm([3, -4], inf)", x + 12),
        ("x + sqrt(sin(1)^2 + cos(1)^2 - 1)", x),
        ("sum(i*j*x for i in 1..3 for j in i..4 - 1)", 25 * x),
        ("prod(x + i for i in 1..2) + sum(y for i in 1..0)", (x + 1) * (x + 2)),
        ("-p*log(p) - (1 - p)*log(1 - p)", -XLogX(p) - XLogX(1 - p)),
        ("log(x)*3*y*x", 3 * y * XLogX(x)),
        ("x*log(2x)", XLogX(x) + x * log(2)),
        ("(2 - 2p)*log(1 - p)", 2 * XLogX(1 - p)),
        ("x + 0*log(0)", x),
    ],
)
def test_value(read, text, expected):
    assert plain(read(f"minimize: {text}").objective) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x/x", {"x nonzero"}),
        ("sqrt(x)^2 + 0*log(y)", {"x nonnegative", "y positive"}),
        ("x^-2 + y^(3/2)", {"x nonzero", "y nonnegative"}),
        ("x^-0.5 + y^x + 2^x", {"x positive", "y positive"}),
        ("x^pi + y^(1 - pi)", {"x nonnegative", "y positive"}),
        ("tan(x) + acos(y)", {"cos(x) nonzero", "1 - y nonnegative", "y + 1 nonnegative"}),
        ("-x*log(x/3)", {"x nonnegative"}),
        ("x*y*log(x*y)", {"x*y nonnegative"}),
        ("x*log(x) + log(x) + 1/x", {"x positive"}),
        ("x*log(x)*log(x)", {"x positive"}),
        ("y*log(x)", {"x positive"}),
        ("log(x)/x", {"x positive"}),
        ("sum([x, y]*log(x))", {"x positive"}),
        ("dot(log([x, y]), [x, y])", {"x nonnegative", "y nonnegative"}),
        ("-[x, y]' @ log([x, y])", {"x nonnegative", "y nonnegative"}),
        ("norm([x, y]) + x^2", set()),
    ],
)
def test_domain_is_that_of_the_text(read, text, expected):
    domain = read(f"minimize: {text}").domain
    assert {f"{show(condition.expression)} {condition.sign}" for condition in domain} == expected
    assert all(condition.origin == "function" for condition in domain)


@pytest.mark.parametrize(
    ("text", "column", "mentions"),
    [
        ("1/2x", 1, ["(1/2)*x", "1/(2*x)"]),
        ("e^2x", 1, ["e^2*x", "e^(2*x)"]),
        ("√2x", 1, ["√2*x", "√(2*x)"]),
        ("x + y + xy", 9, ["x*y", "variables"]),
        ("e1 + 2e1", 6, ["2*e1", "2*10^1"]),
        ("(x + 1)(x - 1)", 8, ["(x + 1)*(x - 1)"]),
        ("x(y + 1)", 1, ["x*(y + 1)"]),
        ("x + sqr(x)", 5, ["sqr", "sqrt"]),
        ("x + (y", 5, ["never closed"]),
        ("x + y)", 6, ["closes nothing"]),
        ("x + * y", 5, ["`*`"]),
        ("x +", 3, ["ends too early"]),
        ("1,5*x", 2, ["comma"]),
        ("x[1]", 1, ["vector(n)"]),
        ("x + log(x, 2)", 5, ["log(x)/log(2)"]),
        ("x + 1/(2 - 2)", 5, ["divisor"]),
        ("x + (-8)^(1/3)", 5, ["not a real number"]),
        ("x + log(sin(1)^2 + cos(1)^2 - 1)", 5, ["positive"]),
        ("x + tan(pi/2)", 5, ["pole"]),
        ("x + asin(pi/3)", 5, ["between -1 and 1"]),
        ("huber(x, y)", 1, ["positive constant"]),
        ("sum(x/i for i in 0..2)", 5, ["i = 0"]),
        ("__import__('os')", 1, ["no meaning"]),
    ],
)
def test_refusal(refusal, text, column, mentions):
    error = refusal(f"minimize: {text}")
    assert (error.place.line, error.place.column) == (1, len("minimize: ") + column)
    assert all(words in error.message for words in mentions), error.message


def test_implicit_variables_come_from_the_text_in_natural_order(read):
    assert [symbol.name for symbol in read("minimize: x10 + y - y + x2").symbols] == ["x2", "x10", "y"]


def test_a_declared_e_is_a_variable(read):
    assert plain(read("variables: [e]\nminimize: e + np.e").objective) == Symbol("e") + E


def test_a_long_decimal_exponent_stays_small(read):
    objective = read("minimize: (12x)^0.6234567891").objective
    assert float(objective.subs(x, 1.0)) == pytest.approx(12**0.6234567891)


def _random_text(generator, depth):
    if depth == 0:
        return generator.choice(["x", "y", "2", "0.5", "pi"])
    left, right = (_random_text(generator, generator.randrange(depth)) for _ in range(2))
    forms = ["{} + {}", "{} - {}", "{}*{}", "{}/{}", "-{}", "({})", "({})**2", "({})**-0.5", "sqrt({})", "atan({})"]
    return generator.choice([*forms, "log({})", "cos({})"]).format(left, right)


def test_values_agree_with_python(read):
    generator, compared = random.Random(1), 0
    for _ in range(200):
        text = _random_text(generator, 5)
        try:
            expected = float(eval(text, {**vars(math), "x": 0.37, "y": 1.61}))
            objective = read(f"variables: [x, y]\nminimize: {text}").objective
        except (ValueError, ZeroDivisionError, TypeError, InputError):
            continue
        value = plain(objective).replace(XLogX, lambda u: u * log(u)).subs({x: 0.37, y: 1.61})
        assert float(value) == pytest.approx(expected), text
        compared += 1
    assert compared > 120
