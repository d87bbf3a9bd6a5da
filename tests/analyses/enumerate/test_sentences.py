"""Each sentence of `enumerate` is true in the states that reach it."""

import pytest

from kktcheck import cli
from tests.support.enumerating import enumeration


def cases(text):
    return {case["title"]: case for case in enumeration(text, cases=True)["cases"]}


def outcomes(case):
    return [([x["exact"] for x in one["point"].values()], one["kept"]) for one in case["solutions"]]


@pytest.mark.parametrize(("centre", "first"), [(2, "x + y <= 1"), (3, "x + y^2 <= 1")])
def test_a_multiplier_of_0_solves_its_case(centre, first):
    both = cases(f"minimize: (x - 1)^2 + (y - {centre})^2\nconstraints: [{first}, x >= 0]")
    found = next(one for one in both["Active: c1 and c2"]["solutions"] if one["kept"])
    assert [found["point"][name]["exact"] for name in "xy"] == ["0", "1"]
    assert found["multipliers"]["c2"]["exact"] == "0"


def test_a_case_does_not_call_a_constraint_inactive():
    found = cases("minimize: x^2\nconstraints: {a: x >= 0, b: x <= 1}")
    assert {title: outcomes(case) for title, case in found.items()} == {
        "Zero multiplier: a and b": [(["0"], True)],
        "Active: a. Zero multiplier: b": [(["0"], True)],
        "Active: b. Zero multiplier: a": [(["1"], False)],
    }


def test_a_case_with_many_multipliers_speaks_of_positive_ones():
    found = cases("minimize: x^2 + y^2\nconstraints: {a: x >= 0, b: 2*x >= 0}")["Active: a and b"]
    assert found["note"] == "No solution is feasible and has a positive multiplier for each of a and b."


@pytest.mark.parametrize(
    ("problem", "titles"),
    [
        ("minimize: abs(x) + x^2", ["Where x > 0", "Where x < 0", "Where x = 0"]),
        ("maximize: -norm([x, y])", ["Where sqrt(x^2 + y^2) = 0", "Where sqrt(x^2 + y^2) > 0"]),
        ("minimize: max(x, 1) + x^2", ["Where x > 1", "Where 1 > x", "Where x = 1"]),
    ],
)
def test_a_stratum_is_named_by_its_points(problem, titles):
    found = cases(problem)
    assert sorted(found) == sorted(titles)
    assert {case["note"] for case in found.values() if not case["solutions"]} == {"There is no KKT point here."}


@pytest.mark.parametrize(
    ("problem", "reason"),
    [
        ("minimize: log(x)\nconstraints: x <= -1", "No point of the domain meets the affine constraints."),
        ("minimize: log(x) + log(-x)", "The domain is empty."),
    ],
)
def test_why_nothing_is_feasible(problem, reason):
    assert enumeration(problem)["optimum"]["reason"] == reason


def test_finding_nothing_says_nothing_of_feasibility():
    reason = enumeration("minimize: exp(x)*cos(y) + sin(x*y)", seconds=1e-9)["optimum"]["reason"]
    assert reason.startswith("No optimum was found, and it is open whether there is one.")


def test_what_is_open_in_each_case_is_not_called_proved():
    found = enumeration("parameters: {a: real}\nminimize: a*x^2 + a*exp(x)*sin(y) + cos(x*y)", seconds=3)
    assert "is proved" not in found["complete_reason"]
    assert "depends" not in found["optimum"]["reason"]


def test_a_verdict_does_not_run_into_the_kind(capfd):
    cli.run(["enumerate", "--max", "x^3 - 3*x"])
    lines = [line.split()[-2:] for line in capfd.readouterr().out.splitlines()]
    assert lines[lines.index(["-2", "NO"]) + 1] == ["(local", "minimum)"]
