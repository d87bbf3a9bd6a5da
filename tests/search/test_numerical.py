import pytest
from flint import arb

from kktcheck.arithmetic.numbers.real import enclose, sign
from kktcheck.search.engines.newton import find_root
from kktcheck.search.engines.recognition import recognise
from tests.support.oracles import number

pytestmark = pytest.mark.usefixtures("exact")


@pytest.mark.parametrize("text", ["-22/7", "(1 + sqrt(5))/2", "2^(1/3)", "pi/3 + 1", "log(2)", "exp(-1)"])
def test_numbers_are_recognised_from_their_digits(text):
    assert sign(recognise(enclose(number(text)), 150, [], 4) - number(text)) == 0


def test_a_number_without_a_short_form_is_not_recognised():
    assert recognise(arb(1).sin(), 150, [], 4) is None


@pytest.mark.parametrize("bits", [16, 24, 40, 48])
@pytest.mark.parametrize("size", [1e-4, 1e-2, 1, -9])
def test_what_few_digits_suggest_is_near_them(size, bits):
    value = arb(size).sin() * abs(size)
    found = recognise(value, bits, [], 4)
    assert found is None or abs(enclose(found) - value) < 2.0 ** (8 - bits)


def test_newton_reaches_a_root_that_is_not_isolated():
    def circle(z):
        return [z[0] * z[0] + z[1] * z[1] - 1], lambda: [{0: 2 * z[0], 1: 2 * z[1]}]

    x, y = find_root(circle, [arb(3) / 4, arb(1)], [arb(1)] * 2, 120, 30).values
    assert abs(5 * x - 3) + abs(5 * y - 4) < 1e-30
