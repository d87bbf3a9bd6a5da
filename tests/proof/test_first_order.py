import pytest

from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.model.point import OBJECTIVE
from kktcheck.proof.rules.first_order import feasibility, first_order_necessary, kkt_conditions, licq_mfcq
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation
from kktcheck.proof.witnesses.lifted_points import face_of
from kktcheck.proof.witnesses.tucker import TuckerCertificate
from tests.support.rules import rejects, separates
from tests.support.situations import active, at, feasible, first_order_facts, full, moved, said, the


def test_feasibility():
    misses = at("x", "x >= 10^(-90)"), at("x", "x = 10^(-90)"), at("x", "x = -10^(-90)"), at("log(x)"), at("x/x")
    separates(feasibility, "feasible", True, at("sqrt(x)", "x >= 0", "y = 0"), *misses)


@pytest.mark.parametrize(
    ("constraints", "licq", "mfcq"),
    [
        (["x >= 0", "y = 0"], True, True),
        (["x >= 0", "y >= 0", "x + y >= 0"], False, True),
        (["x >= 0", "x <= 0"], False, False),
        (["x = 0", "2*x = 0"], False, False),
        (["x^2 <= 0"], False, False),
    ],
)
def test_qualifications(constraints, licq, mfcq):
    point = at("x", *constraints)
    assert said(licq_mfcq(point, active(point))) == {"licq": licq, "mfcq": mfcq}
    rejects(licq_mfcq, point, full(point))


def test_a_tucker_certificate_needs_a_true_witness():
    optimal, descending = at("x", "x >= 0").jacobian_with_objective, at("-x", "x >= 0").jacobian_with_objective
    assert TuckerCertificate(optimal, {}, {OBJECTIVE: ONE}).multipliers == {OBJECTIVE: 1, 0: 1}
    assert TuckerCertificate(descending, {0: ONE}, {}).direction == {0: 1}
    for falls, weights in [({}, {}), ({0: ONE}, {}), ({0: -ONE}, {}), ({}, {OBJECTIVE: -ONE}), ({}, {0: ONE})]:
        rejects(TuckerCertificate, optimal, falls, weights)
    rejects(TuckerCertificate, descending, {}, {OBJECTIVE: ONE})


def test_kkt_conditions():
    apply = first_order_facts
    vertex = at("x + y", "x >= 0", "y >= 0")
    separates(apply, "kkt", True, vertex, at("x - y/10^90", "x >= 0", "y >= 0"), at("x^2", "x >= 1"))
    separates(apply, "kkt", False, at("x"), vertex, at("x^(3/2)"))
    separates(apply, "strict_optimum", True, vertex, at("x", "x >= 0"), at("x - y^2", "x >= 0", "y >= 0"))
    separates(apply, "multipliers_unique", True, vertex, at("x", "x >= 0", "2*x >= 0"), at("0", "x^2 <= 0"))
    separates(apply, "multipliers_unique", False, at("x", "x = 0", "2*x = 0"), at("y", "y >= 0", "x >= 0", "2*x >= 0"))
    other, multipliers = (
        moved(vertex, 1, 1),
        ConicRelation(face_of(vertex), vertex.jacobian_with_objective, {OBJECTIVE: ONE}),
    )
    rejects(kkt_conditions, other, feasible(other), multipliers, full(vertex))
    rejects(kkt_conditions, vertex, feasible(other), multipliers, full(vertex))
    rejects(kkt_conditions, vertex, feasible(vertex), multipliers, active(vertex))


def test_multipliers_are_scaled_to_the_objective():
    point = at("3x", "x >= 0")
    assert ConicRelation(face_of(point), point.jacobian_with_objective, {OBJECTIVE: 2 * ONE}).weights == {
        OBJECTIVE: 1,
        0: 3,
    }
    rejects(ConicRelation, face_of(point), point.jacobian_with_objective, {OBJECTIVE: -ONE})


def test_only_a_smooth_point_is_its_own_face():
    assert face_of(at("x", "x >= 0", "abs(y) <= 1")).is_identity
    for problem in (["abs(x)"], ["x + x^(3/2)"], ["x", "sqrt(x) <= 1"], ["x", '"[[1, 0], [0, x]] >> 0"']):
        assert not face_of(at(*problem)).is_identity


def test_spanning_gradients_give_no_verdict_with_a_curved_cone():
    assert "strict_optimum" not in said(first_order_facts(at("norm([x, y]) + x")))


def test_first_order_necessary():
    optima = at("x", "x >= 0"), at("x", "x^3 >= 0"), at("x", "y >= 0", "y <= x^3"), at("x", "y = 0", "y = x^2")
    separates(first_order_facts, "local_optimum", False, at("x", "y >= x^2"), *optima, at("x", "sqrt(x) <= 1"))
    vertex = optima[0]
    rejects(first_order_necessary, vertex, feasible(vertex), ConicDirection(face_of(vertex), vertex.jacobian, {0: ONE}))


@pytest.mark.parametrize(
    ("constraints", "order"),
    [(["y >= 0", "2y >= 0"], 1), (["y >= 0", "y <= 0"], None), (["y = 0", "2y = 0"], None)],
)
def test_a_descent_has_an_order_only_under_mfcq(constraints, order):
    assert the("local_optimum", first_order_facts(at("x", *constraints))).order == order
