import random

import pytest
import sympy
from flint import arb, fmpq

from kktcheck.arithmetic.linear.elimination import Solver, kernel, solve, span
from kktcheck.arithmetic.linear.sparse_lu import SparseLU
from kktcheck.arithmetic.linear.vectors import combination, dot, outer_sum
from kktcheck.arithmetic.numbers.real import ONE, sign
from kktcheck.base.errors import Undecided
from tests.support.oracles import as_matrix, as_rows, number

pytestmark = pytest.mark.usefixtures("exact")


def low_rank(rng, height, width, rank):
    left, right = (
        sympy.Matrix(*shape, lambda *_: rng.choice([0, 0, 1, -1, 2])) for shape in ((height, rank), (rank, width))
    )
    return left * right


# The last shape is large enough to go to FLINT.
@pytest.mark.parametrize("shape", [(3, 3, 3), (4, 3, 2), (3, 6, 2), (6, 6, 4), (2, 2, 1), (18, 20, 13)])
@pytest.mark.parametrize("seed", range(3))
def test_span_kernel_and_solve_agree_with_sympy(shape, seed):
    rng, (height, width, _) = random.Random(seed), shape
    matrix = low_rank(rng, *shape)
    rows, basis = as_rows(matrix.tolist()), matrix.T.to_DM().rref()[1]

    found = span(rows)
    assert found.basis == tuple(basis)
    for index, weights in found.combinations.items():
        assert as_matrix([weights], height) * matrix == matrix.row(index)

    null = as_matrix(kernel(rows, width), width)
    assert (matrix * null.T).is_zero_matrix
    assert null.rows == len(null.to_DM().rref()[1]) == width - len(basis)

    for targets in (matrix * sympy.ones(width, 1), sympy.Matrix([rng.randint(-3, 3) for _ in rows])):
        x = solve(rows, [fmpq(int(b)) for b in targets], free={0: fmpq(5)})
        assert (x is None) == (width in matrix.row_join(targets).to_DM().rref()[1])
        assert x is None or matrix * as_matrix([x], width).T == targets

    x = Solver([rows[i] for i in basis]).solve({k: fmpq(k + 1) for k in range(len(basis))})
    assert [dot(rows[i], x) for i in basis] == list(range(1, len(basis) + 1))


def test_a_hidden_zero_is_no_pivot():
    assert span([{0: number("sin(1)^2 + cos(1)^2 - 1")}]).basis == ()
    first = {0: number("sqrt(2)"), 1: number("sqrt(3)")}
    second = {0: fmpq(2), 1: number("sqrt(6)")}
    assert sign(span([first, second]).combinations[1][0] - first[0]) == 0
    assert span([first, second | {0: 2 + fmpq(1, 10**200)}]).basis == (0, 1)


def test_a_doubtful_pivot_gives_no_rank():
    with pytest.raises(Undecided):
        span([{0: arb(0, 1e-50)}])


def test_a_solver_refuses_dependent_rows():
    with pytest.raises(Undecided):
        Solver([{0: ONE, 1: ONE}, {0: -ONE, 1: -ONE}])


@pytest.mark.parametrize("seed", range(3))
def test_many_sparse_rows_keep_the_order_of_their_dependencies(seed):
    rng, width = random.Random(seed), 150
    rows = [{j: fmpq(rng.choice([-2, 1, 3])) for j in rng.sample(range(width), 3)} for _ in range(60)]
    for _ in range(6):
        rows.insert(rng.randrange(60), combination((ONE, row) for row in rng.sample(rows, 2)))
    matrix, found = as_matrix(rows, width), span(rows)
    assert found.basis == tuple(matrix.T.to_DM().rref()[1])
    for index, weights in found.combinations.items():
        assert max(weights) < index
        assert as_matrix([weights], len(rows)) * matrix == matrix.row(index)
    null = kernel(rows, width)
    assert len(null) == width - len(found.basis)
    assert not any(dot(row, vector) for row in rows for vector in null)


def test_a_system_that_is_banded_in_another_order_stays_sparse():
    rng, size = random.Random(0), 400
    place = rng.sample(range(size), size)
    rows = [{place[j]: fmpq(rng.randint(1, 9)) for j in range(max(i - 2, 0), min(i + 3, size))} for i in range(size)]
    rng.shuffle(rows)
    factors = SparseLU(rows)
    x = factors.solve({0: ONE})
    assert [dot(row, x) for row in rows] == [1] + [0] * (size - 1)
    assert max(len(step.rest) for step in factors._steps) <= 8


def test_a_long_product_of_irrational_numbers_still_proves_its_zeros():
    root = number("sqrt(2)")
    left = [dict.fromkeys(range(30), root * (-1) ** k) for k in range(30)]
    found = outer_sum(left, [{j: root * (1 + k * j) for j in range(30)} for k in range(30)])
    assert (sign(found[0][0]), sign(found[0][1] + 30)) == (0, 0)
