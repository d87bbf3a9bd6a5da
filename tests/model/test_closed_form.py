import pytest
from flint import arb

from kktcheck.arithmetic.numbers.functions import unknown
from kktcheck.model.calculus.closed_form import closed_form, decimal
from kktcheck.model.printer import show
from tests.support.oracles import agrees, expression, number

pytestmark = pytest.mark.usefixtures("exact")


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("1/sqrt(2)", "sqrt(2)/2"),
        ("(1 + sqrt(2))^2 - 3", "2*sqrt(2)"),
        ("sin(1)^2 + cos(1)^2", "1"),
        ("log(4/7) - log(2/7)", "log(2)"),
        ("cos(pi/6)", "sqrt(3)/2"),
        ("exp(2*log(3))", "9"),
        ("atan(1)", "pi/4"),
        ("asin(1/2)", "pi/6"),
    ],
)
def test_closed_forms_are_short(text, short):
    assert show(closed_form(number(text))) == show(expression(short))


@pytest.mark.parametrize(
    "text", ["(pi + 1)/(pi - sqrt(2))", "2^(1/3)*3^(2/5)", "exp(sin(2))/log(5)", "tan(1) + asin(1/3)", "2^pi - tanh(1)"]
)
def test_a_closed_form_has_the_numbers_value(text):
    assert agrees(number(text), expression(text))
    assert agrees(number(text), expression(show(closed_form(number(text)))))


def test_a_number_known_by_enclosures_has_no_closed_form():
    assert closed_form(unknown(lambda _: arb(2).sqrt()) + 1) is None


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("pi", "3.141592654"),
        ("-1/4", "-0.25"),
        ("exp(1000)", "1.970071114e434"),
        ("sqrt(10^100 + 1) - 10^50", "5e-51"),
        ("sqrt(2)*sqrt(3) - sqrt(6)", "0"),
    ],
)
def test_decimals_keep_ten_digits_at_any_size(text, digits):
    assert decimal(number(text)) == digits
