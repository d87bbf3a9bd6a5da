"""What reports, bounds, templates and certificates say of typed digits."""

import json
from pathlib import Path

import pytest

from kktcheck import cli
from kktcheck.base.budget import OutOfTime
from tests.support.dualising import duality
from tests.support.verifying import verify

DISK = "minimize: x + y\nconstraints: {disk: x^2 + y^2 <= 1}\n"
ATOM = "maximize: r^2*exp(-2*r/5.29177211e-11)\nconstraints: r >= 0\ncandidate: [5.29177e-11]\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(text, command, *options):
        Path("file.yaml").write_text(text)
        cli.run([command, "file.yaml", *options])
        return capfd.readouterr().out

    return run


def test_the_verdict_says_which_point_it_is_about(run):
    table = " ".join(run(DISK + "candidate: [-0.707, -0.707]", "verify").split())
    assert "YES, a strict local minimum, at (x = -0.7071067812, y = -0.7071067812), which is 0.00015 from" in table


def test_points_that_cannot_be_told_apart_are_both_named():
    report = verify("minimize: x\nconstraints: 1.231 <= x <= 1.233\ncandidate: [1.23]")
    assert report["verdict"] == "MAYBE"
    assert "(x = 1.231), which is a strict local minimum" in report["reason"]
    assert "(x = 1.233), which is not a local minimum" in report["reason"]


def test_two_digits_are_not_denied_to_be_a_rounding():
    report = verify(DISK + "candidate: [-0.71, -0.71]")
    assert report["rounding_note"].startswith("The digits stand for no KKT point")


@pytest.mark.parametrize(
    "text",
    [
        DISK + "candidate: [-0.71, -0.71]",
        "minimize: x*y\nconstraints: x^2 + y^2 <= 2\ncandidate: [0.9, -0.95]",
        "minimize: x + (y - 1)^2\nconstraints: x >= 0\ncandidate: [0.0031, 1.02]",
        "minimize: cos(x)\ncandidate: [9.3]",
        "minimize: (x - 1e-12)^2\ncandidate: [1.1e-12]",
        "minimize: (x - 1e12)^2 + (y - 2)^2\ncandidate: [1.1e12, 2]",
    ],
)
def test_the_accepting_tolerance_accepts(text):
    first = verify(text)
    second = verify(text, tolerance=first["accepting_tolerance"])
    assert (first["rounded"], second["rounded"], second["point"]) == (False, True, first["nearest_kkt_point"])


@pytest.mark.parametrize("seconds", [0.002, 0.005, 0.01, 0.02, 0.04])
def test_haste_never_takes_a_maximum_for_noise(seconds):
    assert verify(ATOM, seconds=seconds)["verdict"] != "NO"


def test_digits_stay_open_if_time_runs_out_before_a_maximum_is_sought(monkeypatch):
    def run_out(*_):
        raise OutOfTime

    monkeypatch.setattr("kktcheck.search.local.nearest.OutwardSearch.nearest_first", run_out)
    report = verify(DISK + "candidate: [0.707, 0.707]")
    assert (report["verdict"], report["rounded"], report["kind"]) == ("MAYBE", None, None)


def test_a_tiny_maximum_is_found_among_many_variables():
    size = 60
    objective = f"sum(r[i]^2*exp(-2*r[i]/5.29177211e-11) for i in 1..{size})"
    text = f"variables: {{r: vector({size})}}\nmaximize: {objective}\nconstraints: r >= 0\n"
    assert verify(text + f"candidate: {[5.29177e-11] * size}")["verdict"] == "YES"


def test_a_bound_is_about_a_feasible_candidate_as_typed():
    text = "minimize: 10^6*(x - 1.259)^2\nconstraints: {a: x >= 0}\ncandidate: [1.25]\nclaims: {multipliers: {a: 0}}"
    bound = duality(text)["bound"]
    assert (bound["objective"]["exact"], bound["excess"]["exact"], bound["candidate_note"]) == ("81", "81", None)


def test_a_bound_says_which_point_and_multipliers_it_is_about():
    text = "minimize: x/3\nconstraints: {a: x >= 1/3}\ncandidate: [0.333]\nclaims: {multipliers: {a: 0.333}}"
    bound = duality(text)["bound"]
    assert (bound["value"]["exact"], bound["excess"]["exact"]) == ("1/9", "0")
    assert "(x = 0.3333333333), which is 0.00033 from" in bound["candidate_note"]
    assert "(a = 0.3333333333), which is 0.00033 away" in bound["multipliers_note"]


@pytest.mark.parametrize(
    ("key", "words"),
    [("", "3 significant digits"), ("digits: 5", "5 significant digits"), ("tolerance: 0", "just what it says")],
)
def test_the_template_says_how_many_digits_count(run, key, words):
    assert words in run(f"problems:\n  p:\n    minimize: x^2\n    points: {{solution: 1}}\n    {key}\n", "template")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (ATOM, "YES"),
        (DISK + "candidate: [0.707, 0.707]", "NO"),
        ("minimize: x\nconstraints: 0 <= x <= 0.0001\ncandidate: [0.0001]", "NO"),
        ("minimize: x\nconstraints: 0 <= x <= 0.0001\ncandidate: [0.00009]", "NO"),
        ("minimize: x\nconstraints: 1.231 <= x <= 1.233\ncandidate: [1.23]", "MAYBE"),
    ],
)
def test_certificates_follow_the_rule(run, text, verdict):
    run(text, "verify", "--certificate", "proof.json")
    found = json.loads(run(Path("proof.json").read_text(), "recheck", "--format", "json"))
    assert (found["failure"], found["verdicts"]) == (None, [verdict])


@pytest.mark.parametrize(
    ("objective", "typed", "meant", "kind"),
    [
        ("x^2*y", "1e-9, 3e-5", [0, 3e-5], "minimum"),
        ("x^2*(y - 1)", "1e-9, 0.99995", [0, 0.99995], "maximum"),
        ("(x - 1/3)^2*(y - 1)", "0.3333, 1.00005", [1 / 3, 1.00005], "minimum"),
    ],
)
def test_digits_stand_for_the_nearest_point_of_a_family(objective, typed, meant, kind):
    report = verify(f"minimize: {objective}\ncandidate: [{typed}]")
    assert report["kind"] == kind
    assert [report["point"][name]["approx"] for name in "xy"] == pytest.approx(meant)


def test_a_family_whose_verdict_changes_within_the_digits_is_not_judged():
    report = verify("maximize: (x - 1/3)^2*(y - 1/3)\ncandidate: [0.333, 0.333]")
    assert (report["verdict"], report["rounded"]) == ("MAYBE", None)


@pytest.mark.parametrize(
    ("text", "distance"),
    [
        ("minimize: x + y\nconstraints: [x + y >= 1, x >= 0, y >= 0]\ncandidate: [5, 0.5]", 16.25**0.5),
        ("minimize: (x + 10y - 1)^2\ncandidate: [5, 0.5]", 9 / 101**0.5),
        ("minimize: max(0, x - 2/3)\ncandidate: [5]", 13 / 3),
        ("minimize: sin(x) + cos(y)\ncandidate: [0.1, 1.6]", 2.13066),
    ],
)
def test_the_nearest_kkt_point_is_the_nearest(text, distance):
    assert verify(text)["nearest_kkt_distance"]["approx"] == pytest.approx(distance, rel=1e-4)


def test_the_distance_is_given_beside_a_symbolic_coordinate():
    report = verify("parameters: {a: positive}\nminimize: (x - a)^2 + y^2\ncandidate: [a, 1e-9]")
    assert "which is 1e-9 from the point typed" in report["rounding_note"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("minimize: x^2\nconstraints: [x >= 1, x <= 5]\nclaims: {multipliers: [2.00, -1e-9]}", "1"),
        ("minimize: x + y^2\nconstraints: [3x >= 1, y >= 1.5]\nclaims: {multipliers: [0.333, 3.00]}", "31/12"),
        ("minimize: abs(y)\nconstraints: [1.5*y >= 2]\nclaims: {multipliers: [0.667]}", "4/3"),
    ],
)
def test_a_bound_moves_only_the_multipliers_that_must_move(text, value):
    assert duality(text)["bound"]["value"]["exact"] == value


def test_multipliers_that_give_no_bound_are_reported_as_typed():
    bound = duality("minimize: abs(y)\nconstraints: [y >= 2]\nclaims: {multipliers: [1.52]}")["bound"]
    assert (bound["value"]["exact"], bound["multipliers_note"]) == ("-inf", None)
