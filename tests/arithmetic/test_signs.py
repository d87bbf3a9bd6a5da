import random

import pytest
import sympy
from flint import fmpq, fmpq_poly

from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.algebraic import real_roots
from kktcheck.arithmetic.numbers.real import enclose, is_zero, sign
from kktcheck.base.errors import Undecided, Undefined
from tests.support.oracles import agrees, expression, number

pytestmark = pytest.mark.usefixtures("exact")

HIDDEN_ZEROS = [
    "sqrt(2) + sqrt(3) - sqrt(5 + 2*sqrt(6))",
    "sqrt(2)*sqrt(3) - sqrt(6)",
    "sqrt(3 - 2*sqrt(2)) - sqrt(2) + 1",
    "(2 + sqrt(5))^(1/3) - (1 + sqrt(5))/2",
    "1/(2^(1/3) - 1) - 4^(1/3) - 2^(1/3) - 1",
    "sin(1)^2 + cos(1)^2 - 1",
    "sin(2) - 2*sin(1)*cos(1)",
    "cos(pi/5) - (1 + sqrt(5))/4",
    "cos(pi/7) - cos(2*pi/7) + cos(3*pi/7) - 1/2",
    "log(6) - log(2) - log(3)",
    "log(3 + 2*sqrt(2)) - 2*log(1 + sqrt(2))",
    "exp(1/2)*exp(1/3) - exp(5/6)",
    "exp(log(2)/2) - sqrt(2)",
    "cosh(2)^2 - sinh(2)^2 - 1",
    "4*atan(1) - pi",
    "atan(1/2) + atan(1/3) - pi/4",
    "sqrt(pi^2 + 2*pi + 1) - pi - 1",
]


@pytest.mark.parametrize("text", HIDDEN_ZEROS)
def test_a_hidden_zero_is_found_and_a_tiny_change_is_not_taken_for_it(text):
    assert agrees(fmpq(0), expression(text))
    tiny = fmpq(1, 10**300)
    assert [sign(number(text) + change) for change in (-tiny, 0, tiny)] == [-1, 0, 1]


@pytest.mark.parametrize(
    "text",
    [
        "exp(pi*sqrt(163)) - 262537412640768744",
        "sqrt(10^100 + 1) - 10^50 - 1/(2*10^50)",
        "sin(1/10^60) - 1/10^60",
        "exp(1/10^80) - 1 - 1/10^80",
        "log(1 + 1/10^80) - 1/10^80",
        "sqrt(10^80 + 1) + sqrt(10^80 - 1) - 2*10^40",
        "sqrt(2) - 2",
        "exp(-1000)",
    ],
)
def test_a_near_miss_has_the_sign_that_many_digits_show(text):
    assert sign(number(text)) == sympy.sign(expression(text).evalf(20, maxn=2000)) != 0


@pytest.mark.parametrize("seed", range(20))
def test_random_arithmetic_agrees_with_sympy(seed):
    rng = random.Random(seed)
    atoms = ["sqrt(2)", "3^(1/3)", "pi", "exp(1/2)", "log(3)", "sin(1)", "cos(2)", "atan(2)", "7/3"]
    a, b, c = rng.sample(atoms, 3)
    x, y, z = map(number, (a, b, c))
    assert agrees((x - y) * (z + 2) / (x + 5), expression(f"({a} - {b})*({c} + 2)/({a} + 5)"))
    assert sign((x + y) * (x - y) / z - x * x / z + y / z * y) == 0


@pytest.mark.parametrize("text", ["sqrt(2) - 3^(1/3)", "pi - 4", "pi - sqrt(2)", "exp(1/2) - log(3)", "sin(1) - 7/3"])
def test_the_root_of_a_square_is_the_size(text):
    x = number(text)
    assert sign(fn.power(x * x, fn.HALF) - x * sign(x)) == 0


def test_real_roots_are_sympys_and_solve_their_equation_exactly():
    x = sympy.Symbol("x")
    for coefficients in ([1, -3, 0, 1], [-1, -1, 0, 0, 0, 1], [1, 0, -10, 0, 1], [1, 0, 1], [0, 0, -2, 0, 1]):
        roots = sorted(real_roots(fmpq_poly(coefficients)), key=lambda root: float(enclose(root)))
        expected = sorted(set(sympy.Poly(coefficients[::-1], x).real_roots()))
        assert all(agrees(root, other) for root, other in zip(roots, expected, strict=True))
        assert all(sign(sum(c * fn.power(root, k) for k, c in enumerate(coefficients))) == 0 for root in roots)


def test_narrow_enclosures_never_prove_zero():
    root = fn.power(fmpq(2), fn.HALF)
    difference = fn.unknown(lambda bits: enclose(root, bits)) - root
    assert not is_zero(difference)
    with pytest.raises(Undecided):
        sign(difference)


def test_a_hidden_zero_is_outside_open_domains():
    zero = number(HIDDEN_ZEROS[0])
    with pytest.raises(ZeroDivisionError):
        1 / zero
    for undefined in (fn.log, lambda x: fn.power(x, -1), lambda x: fn.power(x - fmpq(1, 10**100), fn.HALF)):
        with pytest.raises(Undefined):
            undefined(zero)
    assert fn.power(zero, fn.HALF) == 0


def test_a_number_has_no_truth_value():
    with pytest.raises(TypeError):
        bool(fn.pi())
