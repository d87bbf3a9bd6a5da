"""No search asks for a dense array that grows with the square of a large problem."""

import tracemalloc

import pytest

from kktcheck import api
from kktcheck.arithmetic.linear.vectors import ball_matrix, float_table, rational_matrix
from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.base.errors import Undecided
from kktcheck.base.given import Given
from kktcheck.model.calculus.graph import variable_nodes
from kktcheck.model.calculus.matrix_nodes import principal_minors
from kktcheck.search.engines.tucker import _widest


@pytest.mark.parametrize(
    ("objective", "constraints", "candidate"),
    [("x", ["x*eye(200) >> 0"], [0]), ("x + y", ["x*eye(100) + y*ones(100, 100)/200 >> 0", "y >= 0"], [0, 0])],
)
def test_a_large_matrix_inequality_needs_little_memory(objective, constraints, candidate):
    text = f"minimize: {objective}\nconstraints: {constraints}\ncandidate: {candidate}"
    (report,) = api.verify(Given("p.yaml", text.encode()), memory="800MB")
    assert (report.verdict, report.stopped) == ("YES", None)


def test_a_dense_matrix_that_is_too_large_costs_only_its_search():
    rows = [{}] * 20_000
    for make, columns in ((float_table, 20_000), (ball_matrix, range(20_000)), (rational_matrix, range(20_000))):
        with pytest.raises(Undecided, match="too large"):
            make(rows, columns)
    with pytest.raises(Undecided, match="principal minors"):
        principal_minors([variable_nodes(1) * 40] * 40)


def test_a_wide_linear_program_has_no_dense_identity():
    _widest([0, 1], {2: {0: ONE}})  # Loads the libraries.
    tracemalloc.start()
    try:
        point = _widest(range(2000), {-1: {0: ONE, 1: -ONE}})
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(point) == 2000
    assert peak < 8 * 2000**2 / 4
