"""What the proofs assume of FLINT, Arb and z3, where their Python documents are silent."""

import pytest
from flint import arb, arb_mat, fmpq, fmpq_poly

from kktcheck.model.calculus.graph import product, shifted, variable_nodes
from kktcheck.search.engines.smt import Z3


def test_real_roots_have_no_imaginary_part_and_lie_in_disjoint_balls():
    x, tiny = fmpq_poly([0, 1]), fmpq(1, 10**60)
    roots = [z for z, _ in (((x - 1) ** 2 - 2 * tiny) * ((x - 1) ** 2 + tiny)).complex_roots()]
    first, second = (z for z in roots if z.imag.is_zero())
    assert not first.overlaps(second)
    assert sum(not z.imag.contains(0) for z in roots) == 2


def test_a_ball_that_reaches_the_edge_is_not_in_the_interior():
    ball = arb(0, 1)
    inside = [ball.contains_interior(other) for other in (arb(0, 0.5), ball, ball.upper(), arb("nan"))]
    assert inside == [True, False, False, False]


@pytest.mark.parametrize("size", [2, 30])
def test_balls_round_a_singular_matrix_have_no_inverse(size):
    balls = arb_mat([[arb(int(i == j)) for j in range(size)] for i in range(size)])
    balls[0, 0] = arb(1e-9, 1e-9)
    with pytest.raises(ZeroDivisionError):
        balls.inv()


def test_comparisons_of_balls_that_overlap_are_false():
    a, b = arb(0, 1), arb(0.5, 1)
    assert not any([a < b, a <= b, a > b, a >= b, a == b, a != b])


def test_questions_that_differ_deep_down_do_not_share_an_answer():
    oracle, (x, y) = Z3(), variable_nodes(2)

    def is_solvable(innermost):
        node = shifted(x, fmpq(innermost))
        for _ in range(40):
            node = shifted(product([node, y]), fmpq(1))
        return oracle.solve(2, [(x, "="), (shifted(y, fmpq(1)), "="), (node, "<")]) is not None

    assert (is_solvable(0), is_solvable(-50)) == (True, False)
