import pytest
from flint import arb, fmpq

from kktcheck.arithmetic.linear.symmetric import least_eigenvalue_ball, triangle

pytestmark = pytest.mark.usefixtures("exact")


@pytest.mark.parametrize("least", [fmpq(1, 3), fmpq(0), fmpq(-(10**40), 7), fmpq(1, 10**30)])
def test_the_least_of_a_cluster_of_eigenvalues(least):
    """A matrix of rank 1, plus a multiple of the identity that rounding disturbs."""
    ball = least_eigenvalue_ball([arb((i + 1) * (j + 1) * fmpq(1, 7) + least * (i == j)) for i, j in triangle(20)])
    assert ball.overlaps(arb(least))
    assert ball.rad() < abs(arb(least)) * 1e-15 + 1e-50
