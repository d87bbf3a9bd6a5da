"""A report names the answers that rules alone do not prove."""

from dataclasses import replace

from kktcheck.report.model import Finding
from kktcheck.report.tables.frame import trust
from tests.report.samples import OPTIMUM
from tests.support.dualising import duality
from tests.support.enumerating import enumeration
from tests.support.verifying import verify

WELLS = "minimize: x^4 - 2*x^2 + x^3/3 - x\n"


def test_rules_alone_prove_a_convex_optimum():
    report = verify("minimize: x^2\nconstraints: x >= 1\ncandidate: [1]\nclaims: {kkt: yes, global_optimum: yes}")
    assert (report["global_optimum"], report["rests_on_solver"]) == (True, [])


def test_claimed_multipliers_and_cones_rest_on_exact_arithmetic_alone():
    claims = "claims: {multipliers: {c1: 2.00}, linearized_cone: [[1]]}"
    report = verify(f"minimize: x^2\nconstraints: x >= 1\ncandidate: [1]\n{claims}")
    assert (set(report["claims"].values()), report["rests_on_solver"]) == ({True}, [])


def test_a_global_optimum_that_a_search_vouches_for():
    report = verify(WELLS + "candidate: [1]\nclaims: {kkt: yes, global_optimum: yes}")
    assert report["rests_on_solver"] == ["global_optimum", "claims.global_optimum"]


def test_a_sign_that_only_z3_knows():
    problem = "parameters: {a: real, b: real}\nassume: [a > b, b > 1]\ncandidate: [0]\n"
    assert {"verdict", "sufficient"} <= set(verify(problem + "minimize: (a - 1)*x^2")["rests_on_solver"])
    assert verify("parameters: {a: positive}\ncandidate: [0]\nminimize: a*x^2")["rests_on_solver"] == []


def test_enumerate():
    found = enumeration(WELLS)
    assert found["rests_on_solver"] == ["complete", "optimum"]
    assert [point["rests_on_solver"] for point in found["points"]] == [["global_optimum"], [], []]
    assert enumeration("minimize: (x - y)^2")["rests_on_solver"] == ["families", "complete"]


def test_dual():
    trusted = duality("minimize: x - y\nconstraints: x >= y")["rests_on_solver"]
    assert trusted == ["dual_function", "dual_value", "dual_attained", "gap"]
    assert "strong_duality" in duality("minimize: -x^2\nconstraints: x^2 <= 1")["rests_on_solver"]


def test_the_line_of_the_table():
    assert trust(OPTIMUM) == []
    report = replace(OPTIMUM, global_optimum=Finding(True, "", True), trusted=frozenset({"verdict", "directions"}))
    (line,) = trust(report)
    assert line.text == "These may rest on the word of z3 or a search: verdict, global_optimum."
