"""Which coordinates are exact, which are typed decimals, and which are floats."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from kktcheck.readers.problem_file import read_problem
from kktcheck.readers.python_objects.spelling import as_given, point_text


def kinds(coordinates):
    return [(str(coordinate.digits), coordinate.is_float) for coordinate in coordinates]


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("7.07107*10^-4", "7.07107E-4"),
        ("7.07×10^-4", "7.07E-4"),
        ("-7.07*10**(-4)", "-7.07E-4"),
        ("7.07·10⁻⁴", "7.07E-4"),
        ("-(7.00*10^2)", "-700"),
        ("10^3*7.0", "7.0E+3"),
        ("7.07/10^4", "7.07E-4"),
        ("7.07*1e-4", "7.07E-4"),
        ("1.0000000000000000000000000000000001*10^2", "100.00000000000000000000000000000001"),
    ],
)
def test_a_decimal_times_a_power_of_ten_is_a_decimal(read, text, digits):
    ((coordinate,),) = read("minimize: x", point=text).candidates
    assert coordinate.digits.as_tuple() == Decimal(digits).as_tuple()
    assert (coordinate.value, coordinate.is_float) == (sympy.Rational(digits), False)


@pytest.mark.parametrize("text", ["7*10^-4", "7*1e-4", "7.07*10^0.5", "7.07*2^-4", "10^4/7.07", "2*7.07*10^-4", "-7"])
def test_other_formulas_are_exact(read, text):
    assert read("minimize: x", point=text).candidates[0][0].digits is None


@pytest.mark.parametrize(
    "text",
    [
        "[np.float64(10.0), np.float32(-0.5)]",
        "{x: float64(10.0), y: -np.float64(0.5)}",
        "[float(10.0), float(-0.5)]",
        "np.float64([10.0, -0.5])",
    ],
)
def test_floats_as_numpy_prints_them(read, text):
    (point,) = read(f"minimize: x + y\ncandidate: {text}").candidates
    assert kinds(point) == [("10.0", True), ("-0.5", True)]
    assert [coordinate.value for coordinate in point] == [10, sympy.Rational(-1, 2)]


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        (10.0, ("10.0", True)),
        (np.float32(0.1), ("0.1", True)),
        (np.array(1e-9), ("1E-9", True)),
        (sympy.Float(2.5), ("2.5", True)),
        (10, ("None", False)),
        (Fraction(1, 2), ("None", False)),
        (Decimal("10.0"), ("10.0", False)),
        ("10.0", ("10.0", False)),
    ],
)
def test_python_numbers_keep_their_kind(read, value, kind):
    claims = {"optimal_value": value, "multipliers": [value], "kkt_points": [[value], [value]]}
    keys = {"minimize": "x", "constraints": "x >= 0", "parameters": {"a": value}, "claims": claims}
    text = as_given(keys, {"candidates": [value, "a"], "directions": [{"x": value}]}).data.decode()
    problem, claimed = read(text), dict(read(text).claims)
    points = (*problem.candidates, *problem.directions, *claimed["kkt_points"].points)
    found = [*(point[0] for point in points), claimed["optimal_value"], claimed["multipliers"].values[0][1]]
    assert kinds([*found, *read(text, point=point_text([value])).candidates[0]]) == [kind] * 8


def test_arrays_of_floats(read):
    keys = {"minimize": "x + y", "parameters": {"A": np.array([[1.0, 2.0], [3.0, 4.0]])}}
    given = as_given(keys, {"candidates": ["A[2]", np.array([3.0, 4.0])]})
    for problem in (read_problem(*given), read(given.data.text())):
        assert list(map(kinds, problem.candidates)) == [[("3.0", True), ("4.0", True)]] * 2
    assert len(read(as_given({"minimize": "x", "candidates": [1.0, 2.0]}, {}).data.decode()).candidates) == 2


def test_messages_quote_floats_as_python_prints_them(refusal):
    assert "`[1.5, 2.0, 3.0]` is a vector" in refusal("minimize: x + y", point=point_text([1.5, 2.0, 3.0])).message


def test_the_digits_that_a_problem_asks_for(read, refusal):
    assert [read("minimize: x" + more).digits for more in ("", "\ndigits: 4")] == [None, 4]
    for wrong in ("0", "2.5", "101"):
        assert "from 1 to 100" in refusal(f"minimize: x\ndigits: {wrong}").message
