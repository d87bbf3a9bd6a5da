import pytest

from kktcheck.proof.rules.kkt_parts import failed_kkt_parts, kkt_parts
from tests.support.rules import rejects
from tests.support.situations import at, feasible, first_order_facts, said

ALL = {"stationarity": True, "dual_feasibility": True, "complementarity": True}


def kkt(point):
    return first_order_facts(point)[0]


def test_a_kkt_point_has_all_three():
    point, other = at("x", "x >= 0"), at("x", "x <= 0")
    assert said(kkt_parts(point, kkt(point))) == ALL
    rejects(kkt_parts, other, kkt(other))
    rejects(kkt_parts, other, kkt(point))
    rejects(failed_kkt_parts, point, feasible(point), kkt(point))


@pytest.mark.parametrize(
    ("constraints", "parts"),
    [
        (["y >= 0"], {"stationarity": False}),
        (["x <= 0"], ALL | {"dual_feasibility": False}),
        (["x <= 0", "2*x <= 0"], ALL | {"dual_feasibility": False}),
    ],
)
def test_the_part_that_fails_is_named(constraints, parts):
    point = at("x", *constraints)
    assert said(failed_kkt_parts(point, feasible(point), kkt(point))) == parts
    rejects(failed_kkt_parts, point, kkt(point), kkt(point))
