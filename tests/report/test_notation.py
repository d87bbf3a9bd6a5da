import pytest

from kktcheck.report.model import Value
from kktcheck.report.notation import Notation
from tests.report.samples import MINUS_ROOT, number, vector

LONG = number("1/" + "7" * 60, 1.25e-60)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (number(-12), "-12"),
        (number(10**12), "1000000000000"),
        (number("1/3"), "1/3 (0.3333333333)"),
        (MINUS_ROOT, "-sqrt(2)/2 (-0.7071067812)"),
        (number(None, 0.5), "0.5"),
        (LONG, "1.25e-60"),
    ],
)
def test_number(value, text):
    assert Notation(full=False).number(value) == text


def test_full_keeps_long_exact_values():
    assert Notation(full=True).number(LONG) == f"{LONG.exact} (1.25e-60)"


@pytest.mark.parametrize(
    ("coefficients", "text"),
    [
        (vector(0, 0), "0"),
        (vector(-1, 1), "-a + b"),
        (vector(0, "-1/2"), "-1/2*b"),
        ((number(2), number("-1 + sqrt(2)", 0.41)), "2*a + (-1 + sqrt(2))*b"),
        ((number(None, 1e-9), number(None, -1e-9)), "1e-09*a - 1e-09*b"),
    ],
)
def test_linear_form(coefficients, text):
    assert Notation(full=False).linear_form(coefficients, "ab") == text


def test_long_vectors_show_what_is_not_zero_or_has_changed():
    zero, one = Value("0", 0.0, "0"), Value("1", 1.0, "1")
    names, vector = [f"x{i}" for i in range(1, 21)], (zero,) * 19 + (one,)
    assert Notation(False).direction(names, vector) == "dx20 = 1; 0 in the other 19"
    assert Notation(False).moved(names, vector, (zero,) * 20) == ["x20 = 1", "as at the candidate in the other 19"]
    assert Notation(True).direction(names, vector) == f"({'0, ' * 19}1)"
