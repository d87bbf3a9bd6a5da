import pytest
from flint import arb, fmpq

from kktcheck.arithmetic.numbers.ball import ball_power, simplest_between


def test_the_simplest_rational_has_the_least_denominator():
    for top in range(-60, 60):
        low, high = fmpq(top, 23), fmpq(top, 23) + fmpq(1, 50)
        found = simplest_between(low, high)
        assert low <= found <= high
        assert found.q == next(q for q in range(1, 60) if (low * q).ceil() <= high * q)


@pytest.mark.parametrize("exponent", [2, 3, 4])
def test_a_power_of_a_ball_round_zero_holds_every_value(exponent):
    assert all(ball_power(arb(-0.5, 1.5), exponent).contains(arb(x) ** exponent) for x in (-2, -1, 0, 0.5, 1))
