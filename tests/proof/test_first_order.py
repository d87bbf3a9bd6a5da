import pytest

from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.model.point import OBJECTIVE
from kktcheck.proof.rules.first_order import feasibility, first_order_necessary, kkt_conditions, licq_mfcq
from kktcheck.proof.witnesses.tucker import TuckerCertificate
from tests.support.rules import rejects, separates
from tests.support.situations import active, at, feasible, full, moved, said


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


def test_a_balance_needs_a_true_witness():
    optimal, descending = at("x", "x >= 0").full_frame, at("-x", "x >= 0").full_frame
    assert TuckerCertificate(optimal, {}, {OBJECTIVE: ONE}).multipliers == {OBJECTIVE: 1, 0: 1}
    assert TuckerCertificate(descending, {0: ONE}, {}).direction == {0: 1}
    for falls, weights in [({}, {}), ({0: ONE}, {}), ({0: -ONE}, {}), ({}, {OBJECTIVE: -ONE}), ({}, {0: ONE})]:
        rejects(TuckerCertificate, optimal, falls, weights)
    rejects(TuckerCertificate, descending, {}, {OBJECTIVE: ONE})


def test_kkt_conditions():
    def apply(point):
        return kkt_conditions(point, feasible(point), full(point))

    vertex = at("x + y", "x >= 0", "y >= 0")
    separates(apply, "kkt", True, vertex, at("x - y/10^90", "x >= 0", "y >= 0"), at("x^2", "x >= 1"))
    separates(apply, "kkt", False, at("x"), vertex, at("x + x^(3/2)"))
    separates(apply, "strict_optimum", True, vertex, at("x", "x >= 0"), at("x - y^2", "x >= 0", "y >= 0"))
    separates(apply, "multipliers_unique", True, vertex, at("x", "x >= 0", "2*x >= 0"), at("0", "x^2 <= 0"))
    separates(apply, "multipliers_unique", False, at("x", "x = 0", "2*x = 0"), at("y", "y >= 0", "x >= 0", "2*x >= 0"))
    other = moved(vertex, 1, 1)
    rejects(kkt_conditions, other, feasible(other), full(vertex))
    rejects(kkt_conditions, vertex, feasible(other), full(vertex))


def test_first_order_descent():
    def apply(point):
        return first_order_necessary(point, feasible(point), full(point), active(point))

    optima = at("x", "x >= 0"), at("x", "x^3 >= 0"), at("x", "y >= 0", "y <= x^3"), at("x", "y = 0", "y = x^2")
    separates(apply, "local_optimum", False, at("x", "y >= x^2"), *optima)
    rejects(first_order_necessary, optima[1], feasible(optima[1]), full(optima[1]), active(at("x")))
