"""The whole program, with its real worker."""

import json

import pytest

from kktcheck import cli

CUBIC = "minimize: x^3 - 3*x\n"


@pytest.fixture
def run(tmp_path, capfd):
    def command(text, *options):
        (tmp_path / "problem.yaml").write_text(text)
        status = cli.run(["verify", str(tmp_path / "problem.yaml"), *options])
        out = capfd.readouterr().out
        return status, json.loads(out) if "json" in options else out

    return command


@pytest.mark.parametrize(
    ("text", "options", "status", "verdict"),
    [
        (CUBIC + "candidate: {x: 1}", [], 0, "YES"),
        (CUBIC + "candidate: {x: 1}", ["--point", "x=-1"], 1, "NO"),
        (CUBIC + "candidate: {x: 1.00001}", [], 0, "YES"),
        (CUBIC + "candidate: {x: 1.00001}", ["--tolerance", "0"], 1, "NO"),
        (CUBIC + "constraints: x >= 2\ncandidate: {x: 1}", [], 1, "NO"),
        ("minimize: (x - y)^2\ncandidate: [1, 1]", [], 0, "MAYBE"),
        ("minimize: x^4\ncandidate: [0]", ["--order", "2"], 0, "MAYBE"),
        ("minimize: x^3\ncandidate: [0]", ["--order", "2"], 1, "MAYBE"),
    ],
)
def test_the_exit_status_says_whether_it_is_a_local_optimum(run, text, options, status, verdict):
    got, report = run(text, "--format", "json", *options)
    assert (got, report["verdict"], report["stopped"]) == (status, verdict, None)


def test_bad_input_is_refused_with_its_place(run):
    status, document = run("candidate: {x: 1}\nminimize: x +* 2", "--format", "json")
    assert (status, document["error"]["line"]) == (2, 2)


def test_each_candidate_is_judged_on_its_own(run):
    status, reports = run(CUBIC + "candidates: [{x: 1}, {x: -1}, {x: 0}, {x: 0.99999}]", "--format", "json")
    assert status == 1
    assert [(r["verdict"], r["kkt"], r["kind"], r["rounded"], r["objective"]["exact"]) for r in reports] == [
        ("YES", True, "minimum", False, "-2"),
        ("NO", True, "maximum", False, "2"),
        ("NO", False, "not_critical", False, "0"),
        ("YES", True, "minimum", True, "-2"),
    ]


def test_the_table_shows_exact_values_and_the_verdict(run):
    status, table = run("maximize: x + y\nconstraints: {disk: x^2 + y^2 <= 1}\ncandidate: [0.707, 0.707]")
    assert status == 0
    assert all(word in table for word in ("YES", "disk", "sqrt(2)/2", "LICQ"))
