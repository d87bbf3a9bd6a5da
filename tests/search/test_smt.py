import pytest

from kktcheck.arithmetic.numbers.real import sign
from kktcheck.base.errors import Undecided
from kktcheck.proof.oracle import feasibility_conditions
from kktcheck.search.engines.smt import Z3
from tests.support.oracles import number
from tests.support.situations import at

pytestmark = pytest.mark.usefixtures("exact")


def solve(*constraints):
    return Z3().solve(2, feasibility_conditions(at("x", *constraints).form))


@pytest.mark.parametrize(
    ("constraints", "x", "y"),
    [
        (["x^2 + y^2 <= 1", "x + y >= sqrt(2)"], "sqrt(2)/2", "sqrt(2)/2"),
        (["x^3 = 2", "x*y = 1"], "2^(1/3)", "2^(-1/3)"),
        (["sqrt(x) = 3", "1/y = -4"], "9", "-1/4"),
        (["abs(x - 1) + max(y, -y) <= 0"], "1", "0"),
    ],
)
def test_the_only_solution_is_found_exactly(constraints, x, y):
    assert [sign(a - number(b)) for a, b in zip(solve(*constraints), (x, y), strict=True)] == [0, 0]


@pytest.mark.parametrize(
    "constraints", [["x^2 + y^2 <= 1", "x + y >= sqrt(2) + 10^(-30)"], ["sqrt(x) <= -1"], ["x/y = 1", "x = 0"]]
)
def test_an_empty_set_has_no_solution(constraints):
    assert solve(*constraints) is None


@pytest.mark.parametrize("constraints", [["x = pi", "y = x^2"], ["exp(x) = 2", "y = 0"], ["sin(x) >= 1"]])
def test_a_transcendental_solution_is_never_denied(constraints):
    try:
        assert solve(*constraints) is not None
    except Undecided:
        return
