"""The command, and its claims in homework."""

from pathlib import Path

import pytest

from kktcheck import api, cli

DISK = "minimize: x + y\nconstraints: {disk: x^2 + y^2 <= 1}\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("disk.yaml").write_text(DISK)


def test_the_written_dual_is_a_problem_file(capfd):
    assert cli.run(["dual", "disk.yaml", "-o", "dual.yaml"]) == 0
    assert "Strong duality holds" in capfd.readouterr().out
    assert api.enumerate("dual.yaml").optimum.value.exact == "-sqrt(2)"
    assert api.verify("dual.yaml", point="disk=sqrt(2)/2")[0].verdict == "YES"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--keep", "dsik"], "Did you mean `disk`?"),
        (["--keep", "disk", "--wolfe"], "cannot go with"),
        (["-o", "disk.yaml"], "disk.yaml"),
        (["-o", "missing/dual.yaml"], "missing/dual.yaml"),
    ],
)
def test_refusals(capfd, options, words):
    assert cli.run(["dual", "disk.yaml", *options]) == 2
    assert words in capfd.readouterr().err
    assert Path("disk.yaml").read_text() == DISK


def test_homework():
    points = "{dual_function: 2, dual_value: 1, strong_duality: 1}"
    Path("a.yaml").write_text(f"problems:\n  one:\n    problem: disk.yaml\n    points: {points}\n")
    Path("class").mkdir()
    handed_in = {
        "s1": ("-(2disk^2 + 1)/(2disk)", "-1.414", "yes"),
        "s2": ("-disk - 1/(4disk)", "-1", "no"),
        "s3": ("-rho - 1/(2rho)", "-2/sqrt(2)", ""),
    }
    for name, (function, value, fact) in handed_in.items():
        lines = f"    dual_function: {function}\n    dual_value: {value}\n    strong_duality: {fact}\n"
        Path(f"class/{name}.yaml").write_text(f"answers:\n  one:\n{lines}")
    marks = [[mark.status for mark in one.marks.values()] for one in api.grade("a.yaml", "class").submissions]
    assert marks == [["right"] * 3, ["wrong"] * 3, ["invalid", "right", "missing"]]
    assert [one.key for one in api.check("a.yaml").dry_runs.values()] == ["-disk - 1/(2*disk)", "-sqrt(2)", "true"]
