"""SymPy takes signs from a few digits. Nothing that the reader builds may depend on them."""

import random
from contextlib import suppress

import pytest
import sympy
from sympy.core.cache import clear_cache

from kktcheck.base.errors import InputError
from kktcheck.model.calculus.constants import constant_sign
from kktcheck.model.printer import show
from kktcheck.readers.expressions.evaluator import is_readable
from kktcheck.readers.expressions.numbers import estimate
from tests.support.verifying import verdict_only


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sqrt(log(tanh(200))^2)", 3.8303391934280114e-174),
        ("sin(acos(0.99999999))", 1.4142135588375611e-4),
        ("asin(sin(log(1 + exp(-50))))", 1.9287498479639178e-22),
        ("acos(cos(log(1 + exp(-50))))", 1.9287498479639178e-22),
        ("acos(cos(log(tanh(20))))", 8.496708510583178e-18),
        ("norm([acos(1 - 1e-40) - 1e-30, 0])", 1.414213562273095e-20),
        ("asin(sin(tan(atan(1e40) + 1e-30)))", -0.12034),
        ("atan(tan(10^150))", 1.2556269089586534),
        ("exp(asin(sin(10^40)))", 0.5454960323642265),
    ],
)
def test_values(read, text, value):
    problem = read(f"minimize: x\ncandidate: {{x: {text}}}")
    assert float(estimate(problem.candidates[0][0].value)) == pytest.approx(value, rel=1e-4, abs=0)


@pytest.mark.parametrize(
    ("objective", "constraint", "x"),
    [
        ("x*sqrt(log(tanh(200))^2)", "x^2 <= 1", 1),
        ("x*acos(cos(log(tanh(20))))", "x^2 <= 1", 1),
        ("x*norm([acos(1 - 1e-40) - 1e-30, 0])", "x^2 <= 1", 1),
        ("x", "x >= sin(acos(0.99999999))", 0),
        ("x", "x >= asin(sin(log(1 + exp(-50))))", 0),
        ("x^2 + x*sin(acos(0.9999999))", "x <= 1", 0),
    ],
)
def test_points_that_are_not_optimal(objective, constraint, x):
    assert verdict_only(f"minimize: {objective}\nconstraints: {constraint}\ncandidate: [{x}]", 20).verdict == "NO"


@pytest.mark.parametrize(("exponent", "whole"), [("log(4)/log(2)", 2), ("sin(1)^2 + cos(1)^2 + 2", 3)])
def test_an_exponent_may_be_an_integer_in_disguise(read, exponent, whole):
    problem = read(f"minimize: x^({exponent})")
    assert (show(problem.objective), problem.domain) == (f"x^{whole}", ())


def test_an_exponent_near_an_integer_is_not_one(read):
    assert [condition.sign for condition in read("minimize: x^(2 + exp(-500))").domain] == ["nonnegative"]


def test_rational_values_are_rational(read):
    assert show(read("minimize: x*cos(pi/3) + exp(0) + log(1) + log(e^2) + sin(pi)").objective) == "x/2 + 3"


@pytest.mark.parametrize("text", ["(1 + sqrt(2))/3", "1/(pi - 3)^2", "sqrt(pi - 3)^3", "2^(1 - pi)", "-(1 - e)*pi"])
def test_constants_print_as_they_read(read, text):
    first = read(f"minimize: x\ncandidate: {{x: {text}}}").candidates[0][0].value
    second = read(f"minimize: x\ncandidate: {{x: {show(first)}}}").candidates[0][0].value
    assert constant_sign(first - second) == 0


def test_text_past_the_limits_is_not_readable():
    assert is_readable("-7^(2*exp(2))/3")
    assert not is_readable("7^(2*exp(8))")


def _random_text(generator, depth):
    if depth == 0:
        return generator.choice(["x", "2", "1/3", "pi", "e", "sqrt(2)", "(pi - 355/113)", "(sqrt(2) - 1.4142)"])
    forms = ["({} + {})", "({} - {})", "{}*{}", "{}/({})", "({})^2", "({})^({})", "({})^(3/2)", "sqrt(({})^2)"]
    forms += [f"{name}({{}})" for name in ("sqrt", "abs", "exp", "log", "sin", "tan", "acos", "atan", "tanh")]
    return generator.choice(forms).format(*(_random_text(generator, generator.randrange(depth)) for _ in range(2)))


def test_sympy_never_finds_a_sign_from_digits(read, monkeypatch):
    by_digits, found = sympy.Expr._eval_is_extended_positive_negative, []

    def watched(constant, positive):
        if not constant.is_Rational and by_digits(constant, positive) is not None:
            found.append(constant)
        return by_digits(constant, positive)

    monkeypatch.setattr(sympy.Expr, "_eval_is_extended_positive_negative", watched)
    clear_cache()
    generator = random.Random(2)
    for _ in range(300):
        with suppress(InputError):
            read(f"minimize: x + {_random_text(generator, 5)}")
    assert set(found) <= {sympy.pi - 1}  # SymPy asks this of its own pi, whatever the input.
