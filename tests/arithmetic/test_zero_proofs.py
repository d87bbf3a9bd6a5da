"""The quick proofs of 0 accept true identities, and no number that is merely tiny."""

from contextlib import suppress

import pytest
from flint import fmpq, fmpq_mpoly_ctx

from kktcheck.arithmetic.numbers.functions import HALF, power
from kktcheck.arithmetic.numbers.number_field import is_zero_in_field
from kktcheck.arithmetic.numbers.radicals import is_zero_in_radicals
from kktcheck.arithmetic.numbers.real import sign
from kktcheck.base.errors import Undecided
from kktcheck.search.engines.real_solutions import real_solutions

pytestmark = pytest.mark.usefixtures("exact")
TINY = fmpq(1, 10**100)


def proves(test, number):
    with suppress(Undecided):
        return test(number)
    return False


def solutions():
    """They have x^5 + c*x = 3 and r^2 = 1 + x^2 with c^2 = 2, for each sign of c and of r."""
    x, r, c = fmpq_mpoly_ctx.get(("y", 3), "lex").gens()
    return real_solutions([x**5 + c * x - 3, r * r - 1 - x * x, c * c - 2], 3)


def test_an_identity_in_a_number_field():
    for x, r, _ in solutions():
        for zero in (r * r - 1 - x * x, r / (1 + x * x) - 1 / r, power(r, -2) * (power(x, 2) + 1) - 1):
            assert is_zero_in_field(zero)
            assert not is_zero_in_field(zero + TINY)


def test_a_constant_or_a_root_is_not_taken_for_its_conjugate():
    found = solutions()
    assert len(found) == 4
    for x, r, c in found:
        assert proves(is_zero_in_field, power(x, 5) + power(fmpq(2), HALF) * x - 3) == (sign(c) > 0)
        assert proves(is_zero_in_field, power(1 + x * x, HALF) - r) == (sign(r) > 0)
        assert not proves(is_zero_in_field, power(1 + TINY + x * x, HALF) - r)
        assert not proves(is_zero_in_field, power(2 + TINY, HALF) - c)


def test_two_roots_of_one_polynomial_are_not_mixed():
    for first in (found := solutions()):
        assert not any(proves(is_zero_in_field, first[1] - other[1]) for other in found if other is not first)


def test_radicals_of_any_depth():
    x = power(fmpq(12, 5), fmpq(6, 31))
    a, b = power(x, fmpq(-67, 50)), power(fmpq(5, 12), fmpq(201, 775))
    for zero in (
        a - b,
        1 / a - 1 / b,
        power(-a, 3) + b * b * b,
        power(-a, -2) - 1 / (b * b),
        (a + 1) * (b - 1) - a * a + 1,
    ):
        assert is_zero_in_radicals(zero)
        assert not is_zero_in_radicals(zero + TINY)
    assert not is_zero_in_radicals(a + b)
