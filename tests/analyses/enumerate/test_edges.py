"""Where a root or the domain ends, `enumerate`, `verify` and the claims agree on what a KKT point is."""

import pytest

from tests.support.dualising import duality
from tests.support.enumerating import coordinates, enumeration
from tests.support.verifying import verify


@pytest.mark.parametrize(
    ("problem", "kkt", "multiplier", "verdict"),
    [
        ("minimize: x^(5/2) + x\nconstraints: {a: x >= 0}", True, "1", "YES"),
        ("minimize: x^pi + 2*x\nconstraints: {a: x >= 0}", True, "2", "YES"),
        ("maximize: x^(3/2)\nconstraints: {a: x <= 1}", True, "0", "NO"),
        ("minimize: x^2\nconstraints: {a: sqrt(x) <= 1}", True, "0", "YES"),
        ("minimize: x^(3/2) - x\nconstraints: {a: x >= 0}", False, None, "NO"),
        # The domain has no multiplier, and its edge stops the descent.
        ("minimize: x^(3/2) + x\nconstraints: {a: x <= 1}", False, None, "YES"),
        ("minimize: x\nconstraints: {a: sqrt(x) <= 1}", False, None, "YES"),
        ("minimize: sqrt(x)\nconstraints: {a: x >= 0}", None, None, "YES"),
    ],
)
def test_the_end_of_a_line(problem, kkt, multiplier, verdict):
    report, found = verify(f"{problem}\ncandidate: [0]"), enumeration(problem)
    assert (report["kkt"], report["verdict"]) == (kkt, verdict)
    assert (report["multipliers"] and report["multipliers"]["a"]["exact"]) == multiplier
    assert [0] in map(coordinates, found["points" if kkt else "irregular_points"])
    assert found["complete"]


def test_relaxing_a_constraint_does_not_move_the_domain():
    report = verify("minimize: x^(5/2) + x\nconstraints: {a: x >= 0}\ncandidate: [0]")
    assert not report["sensitivities"]


def test_multipliers_that_are_no_kkt_multipliers_may_attain_the_dual():
    found = duality("minimize: x^(3/2) + x + y^2\nconstraints: {a: y^2 <= 0}")
    assert (found["dual_value"]["exact"], found["dual_attained"]) == ("0", True)


@pytest.mark.parametrize(
    ("problem", "points", "families"),
    [
        ("minimize: x^(3/2) + x + (y^2 - 1)^2\nconstraints: x >= 0", [[0, -1], [0, 0], [0, 1]], 0),
        ("minimize: x^(3/2) + y^(3/2) + x + y\nconstraints: [x >= 0, y >= 0]", [[0, 0]], 0),
        ("minimize: x^(3/2) + abs(y) + x\nconstraints: x >= 0", [[0, 0]], 0),
        ("minimize: x^(3/2)*y", [], 1),
        ("minimize: (1 - x^2 - y^2)^(3/2)", [[0, 0]], 1),
    ],
)
def test_the_kkt_points_of_a_long_edge(problem, points, families):
    found = enumeration(problem)
    assert (sorted(map(coordinates, found["points"])), len(found["families"])) == (points, families)
    assert found["complete"]


@pytest.mark.parametrize(
    ("problem", "claim", "holds"),
    [
        ("minimize: x^(5/2) + x\nconstraints: x >= 0", "none", False),
        ("minimize: x^(5/2) + x\nconstraints: x >= 0", "[{x: 0}]", True),
        ("minimize: sqrt(x) + x\nconstraints: x >= 0", "none", True),
        ("minimize: sqrt(x) + (y^2 - 1)^2", "none", True),
        ("minimize: x^(1/3)*y^(2/3)\nconstraints: x + y <= 3", "none", True),
        ("maximize: sqrt(x*y)\nconstraints: x + y <= 2", "[{x: 1, y: 1}]", True),
        ("maximize: (x*y*z)^(1/3)\nconstraints: [x + y + z <= 3, x >= 0, y >= 0, z >= 0]", "[[1, 1, 1]]", True),
        ("minimize: y^2 - abs(x)", "none", True),
        # At (0, 1/2) the two kinks cancel.
        ("minimize: abs(2*x)*y - abs(x)", "none", None),
        # Each has the gradient 0 at the origin, which the chain rule does not show.
        ("minimize: y*sqrt(x)", "none", None),
        ("minimize: (x + x^2)*sqrt(x)", "none", None),
        ("maximize: sqrt(x)*sqrt(y)*sqrt(z)\nconstraints: x + y + z <= 3", "[[1, 1, 1]]", None),
    ],
)
def test_an_open_point_is_not_counted_out(problem, claim, holds):
    found = enumeration(f"{problem}\nclaims: {{kkt_points: {claim}}}")
    assert found["claims"]["kkt_points"] is holds


@pytest.mark.parametrize(
    ("problem", "title", "multipliers"),
    [
        ("minimize: x^(3/2) + x\nconstraints: {a: x >= 0}", "Active: a", {"a": "1"}),
        ("minimize: x^(3/2) + pi*x\nconstraints: {a: x >= 0}", "Active: a", {"a": "pi"}),
        ("minimize: x^(3/2) + (y - 1)^2\nconstraints: {a: y <= 2}", "Zero multiplier: a", {}),
        ("minimize: y\nconstraints: {a: y >= x^(3/2)}", "Active: a", {"a": "1"}),
    ],
)
def test_a_case_lists_its_solution_on_the_edge(problem, title, multipliers):
    (case,) = (case for case in enumeration(problem, cases=True)["cases"] if case["title"] == title)
    (solution,) = case["solutions"]
    assert solution["kept"]
    assert {name: number["exact"] for name, number in solution["multipliers"].items()} == multipliers
    assert case["note"] is None


def test_an_edge_is_no_family_of_solutions_between_kinks():
    found = enumeration("minimize: x^(3/2) + abs(y) + x\nconstraints: x >= 0", cases=True)
    assert found["cases"][0]["note"] == "The irregular points here include a family of dimension 1."
