import pytest

from kktcheck.arithmetic.numbers.real import enclose
from kktcheck.model.point import OBJECTIVE
from kktcheck.proof.certificates.answers import BoxAnswer, Transcript
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.exclusion import box_without_fritz_john_point
from kktcheck.proof.witnesses.boxes import Bisection, CommonDescent, IntervalTest
from kktcheck.search.local.boxes import find_clearance, widest
from tests.support.rules import rejects, separates
from tests.support.situations import at, vector, window


def steered(steer):
    oracle = Oracle()
    oracle.propose_box_step = lambda _, box, *place: find_clearance(box, steer) or widest(*place)
    return oracle


def downhill(gradients):
    return {i: -enclose(slope).mid().fmpq() for i, slope in gradients[OBJECTIVE].items()}


@pytest.mark.parametrize("steer", [downhill, lambda _: vector(1, 0), lambda _: vector(-1, 1)])
def test_nothing_in_window_however_it_is_steered(steer):
    def apply(problem):
        point = at(*problem, x="1.23")
        return box_without_fritz_john_point(point, window(point, "1.23"), steered(steer), 40)

    optima = [
        ["(x - 1.239)^2 + y^2"],
        ["-(x - 1.226)^2 - y^2"],
        ["x + y^2", "x >= 1.225"],
        ["x", "(x - 1.235)^3 >= 0"],
        ["x", "(x - 1.235)^2 + y^2 = 0"],
        ["abs(x - 1.235) + x/2"],
        ["x + (x - 1.225)^(3/2)"],
    ]
    separates(apply, "stands_for_optimum", False, ["(x - 1.25)^2 + y^2"], *optima)


def subdivided(problem, *steps):
    point = at(*problem, x="1.23")
    return box_without_fritz_john_point(point, window(point, "1.23"), Transcript(list(map(BoxAnswer, steps))), 40)


@pytest.mark.parametrize(
    ("step", "true", "false"),
    [
        (IntervalTest("infeasible"), ["x", "x^2 >= 2"], ["x", "x^2 >= 1.52"]),
        (IntervalTest("krawczyk"), ["(x - 2)^2 + y^2"], ["(x - 1.235)^2 + y^2"]),
        (CommonDescent(vector(-1, 0)), ["x"], ["x", "x >= 1.235"]),
        (CommonDescent(vector(-1, 0)), ["x + (x - 1)^(3/2)"], ["x + (x - 1.229)^(3/2)"]),
    ],
)
def test_a_false_clearance_is_rejected(step, true, false):
    assert subdivided(true, step)
    rejects(subdivided, false, step)


def test_each_half_of_a_bisection_needs_its_step():
    left, right = CommonDescent(vector(-1, 0)), CommonDescent(vector(1, 0))
    assert subdivided(["x"], Bisection(0), left, left)
    rejects(subdivided, ["x"], Bisection(0), left)
    rejects(subdivided, ["x"], Bisection(-1), left, left)
    rejects(subdivided, ["(x - 1.2325)^2"], Bisection(0), left, right)


def test_the_window_must_be_the_points_own():
    point, far = at("(x - 1.234)^2", x="1.23"), at("(x - 1.234)^2", x="5.67")
    rejects(box_without_fritz_john_point, point, window(far, "5.67"), steered(downhill), 40)


@pytest.mark.parametrize(
    ("typed", "inside", "outside"),
    [
        ("1.23", "1.23999", "1.24"),
        ("1.23", "1.225", "1.22499"),
        ("-1.23", "-1.23999", "-1.22499"),
        ("0.012", "0.0125", "0.012501"),
        ("0.5", "0.50005", "0.500051"),
        ("1.2e-9", "0", "1e-40"),
        ("9999.0000", "9999.99999", "10000.00001"),
    ],
)
def test_the_edges_of_a_window(typed, inside, outside):
    found = window(at("x", x=typed), typed)
    held = at("x", x=inside).coordinates
    assert found.holds(held)
    assert any(ball.contains(enclose(held[0])) for ball in found.pieces(0))
    assert not found.holds(at("x", x=outside).coordinates)
