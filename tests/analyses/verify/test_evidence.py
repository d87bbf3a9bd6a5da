"""What a report offers as evidence is checked here with SymPy, or by running it again."""

import pytest
import sympy

from tests.support.oracles import exact_point, expression
from tests.support.verifying import verify


def problem(sense, objective, constraints, candidate):
    """Each constraint is (text, relation) against 0."""
    rows = "".join(f"\n  - {text} {relation} 0" for text, relation in constraints)
    return f"{sense}: {objective}\ncandidate: {{{candidate}}}\n" + (f"constraints:{rows}" if rows else "")


def side(text, point):
    value = expression(text).subs(point)
    return 0 if abs(value.evalf(150, maxn=400)) < sympy.Float("1e-140") else sympy.sign(value.evalf(150, maxn=400))


@pytest.mark.parametrize(
    ("sense", "objective", "constraints", "candidate"),
    [
        ("minimize", "x + y", [("x^2 + y^2 - 1", "<=")], "x: 1, y: 0"),
        ("maximize", "x*y", [("x + y - 2", "=")], "x: 2, y: 0"),
        ("minimize", "x", [("x^2 + y^2 - 1", "=")], "x: 1, y: 0"),
        ("minimize", "y + x^2", [("-y - 2*x^2", "<=")], "x: 0, y: 0"),
        ("minimize", "(y - x^2)*(y - 2*x^2)", [], "x: 0, y: 0"),
        ("minimize", "x^6 - x^4/10^18", [], "x: 0"),
        ("minimize", "x", [("1 - 10^(-30) - x", "<=")], "x: 1"),
        ("minimize", "y", [("y^2 - x^3", "=")], "x: 0, y: 0"),
        ("maximize", "sin(x) + y", [("exp(y) - x", "<=")], "x: 1, y: 0"),
    ],
)
def test_a_better_point_is_feasible_better_and_near(sense, objective, constraints, candidate):
    report = verify(problem(sense, objective, constraints, candidate))
    assert report["verdict"] == "NO"
    here, there = exact_point(report["point"]), exact_point(report["better_point"])
    for text, relation in constraints:
        assert side(text, there) in ((0,) if relation == "=" else (0, -1))
    gain = (expression(objective).subs(there) - expression(objective).subs(here)).evalf(30)
    assert gain > 0 if sense == "maximize" else gain < 0
    assert report["better_objective"]["approx"] == pytest.approx(float(expression(objective).subs(there)))
    assert max(abs(there[x] - here[x]) for x in here) <= 1


@pytest.mark.parametrize(
    ("objective", "constraints", "candidate", "nearest"),
    [
        ("x + y", [("x^2 + y^2 - 1", "<=")], "x: -0.7, y: -0.7", [-(0.5**0.5)] * 2),
        ("x + y", [("x^2 + y^2 - 1", "<=")], "x: -0.75, y: -0.72", [-(0.5**0.5)] * 2),
        ("x + (y - 1)^2", [("-x", "<=")], "x: 0.01, y: 1.02", [0, 1]),
        ("exp(x) - 3*x", [], "x: 1.12", [1.0986122886681098]),
        ("(x - 5000)^2 + (y - 1/1000)^2", [], "x: 5001.0, y: 0.00105", [5000, 0.001]),
    ],
)
def test_the_suggested_tolerance_accepts_the_nearest_kkt_point(objective, constraints, candidate, nearest):
    text = problem("minimize", objective, constraints, candidate)
    report = verify(text)
    assert (report["verdict"], report["kkt"]) == ("NO", False)
    assert [x["approx"] for x in report["nearest_kkt_point"].values()] == pytest.approx(nearest)
    typed = [x["approx"] for x in report["point"].values()]
    distance = sum((a - b) ** 2 for a, b in zip(typed, nearest, strict=True)) ** 0.5
    assert report["nearest_kkt_distance"]["approx"] == pytest.approx(distance)

    again = verify(text, tolerance=report["accepting_tolerance"])
    assert (again["verdict"], again["rounded"], again["point"]) == ("YES", True, report["nearest_kkt_point"])
    assert verify(text, tolerance=str(float(report["accepting_tolerance"]) / 2))["verdict"] == "NO"


@pytest.mark.parametrize("convention", ["plus", "minus"])
@pytest.mark.parametrize(
    ("sense", "objective", "constraints", "candidate"),
    [
        ("maximize", "2*x + 3*y", [("x - 1", "<="), ("y - 2", "<="), ("x^2 + y^2 - 5", "<=")], "x: 1, y: 2"),
        ("minimize", "x^2 + y^2", [("x + y - 2", "="), ("2*x + 2*y - 4", "="), ("x - 5", "<=")], "x: 1, y: 1"),
        ("maximize", "log(x) + y", [("x + y - pi", "="), ("2 - x", "<=")], "x: 2, y: pi - 2"),
    ],
)
def test_multipliers_meet_the_kkt_conditions(sense, objective, constraints, candidate, convention):
    report = verify(f"convention: {convention}\n" + problem(sense, objective, constraints, candidate))
    point, lagrangian = exact_point(report["point"]), expression(objective) * (-1 if sense == "maximize" else 1)
    for (text, relation), value in zip(constraints, report["multipliers"].values(), strict=True):
        weight = expression(value["exact"])
        assert relation == "=" or (weight >= 0 and weight * expression(text).subs(point) == 0)
        lagrangian += weight * expression(text) * (-1 if (relation, convention) == ("=", "minus") else 1)
    assert [lagrangian.diff(x).subs(point) for x in point] == [0, 0]


def test_the_slater_point_is_strictly_feasible():
    constraints = [("x^2 + y^2 - 1", "<="), ("1.41 - x - y", "<="), ("x - y", "=")]
    report = verify(problem("minimize", "x", constraints, "x: 0.705, y: 0.705"))
    assert [side(text, exact_point(report["slater_point"])) for text, _ in constraints] == [-1, -1, 0]


def test_the_rays_of_a_pyramid_are_its_edges():
    faces = [(f"{face} - z", "<=") for face in ("x", "-x", "y", "-y")]
    cone = verify(problem("minimize", "z", faces, "x: 0, y: 0, z: 0"))["linearized_cone"]
    rays = {tuple(entry["approx"] / ray[2]["approx"] for entry in ray) for ray in cone["rays"] if ray[2]["approx"] > 0}
    assert (rays, len(cone["rays"])) == ({(1, 1, 1), (1, -1, 1), (-1, 1, 1), (-1, -1, 1)}, 4)


@pytest.mark.parametrize(
    ("text", "start", "rate"),
    [
        ("minimize: x^2\nconstraints: x >= 3\ncandidate: [3]", "Relaxing c1", "-6t"),
        ("maximize: 5*x\nconstraints: x <= 3\ncandidate: [3]", "Relaxing c1", "5t"),
        ("minimize: x^2\nconstraints: x = 3\ncandidate: [3]", "Raising the right side of c1", "6t"),
        ("minimize: x^2\nconstraints: 3 = x\ncandidate: [3]", "Raising the right side of c1", "-6t"),
        ("minimize: x^2\nconstraints: x = 3\nconvention: minus\ncandidate: [3]", "Raising the right side", "6t"),
    ],
)
def test_a_sensitivity_is_the_slope_of_the_optimal_value(text, start, rate):
    sentence = verify(text)["sensitivities"]["c1"].replace("*", "")
    assert sentence.startswith(start)
    assert sentence.endswith(f"about {rate}.")


@pytest.mark.parametrize(
    "text",
    [
        "minimize: x\nconstraints: [x >= 0, 2*x >= 0]\ncandidate: [0]",
        "minimize: x\nconstraints: x^2 + y^2 = 1\ncandidate: [1, 0]",
    ],
    ids=["many multipliers", "no optimum"],
)
def test_no_sensitivity_is_stated_where_it_would_be_false(text):
    report = verify(text)
    assert (report["kkt"], report["sensitivities"]) == (True, {})


def test_a_kkt_point_exactly_one_digit_away_does_not_end_the_run():
    """The point (-1, -2) is a strict minimum, so the digits are no NO. That y is -2 is hidden."""
    report = verify(
        "minimize: -5*(x + 1) + (x + 1)^2 + (y + 2)^2 + (y + 2)^4/2 + 2*asin(1 - (x + 1)^2)\n"
        "constraints: [x + 1 <= 0, 2*(x + 1) + (y + 2)^4/2 <= 0]\n"
        "candidate: {x: -9.9999999993e-01, y: -2.0000000001e+00}",
        seconds=4,
    )
    assert report["verdict"] != "NO"
    assert report["stopped"] is None
