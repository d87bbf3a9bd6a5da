"""What Windows does otherwise, in a form that runs on any system."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kktcheck import cli
from kktcheck.base.processes import launch
from kktcheck.base.processes.supervisor import Supervisor
from tests.base.test_supervisor import ACT

ASSIGNMENT = """\
title: Übung 1 – λ
problems:
  größe:
    problem: {minimize: (λ - 1)^2}
    points: {solution: 1}
"""
# As Python sets the stream up on Windows, with no variable to say so.
CODE_PAGE = (
    "import sys; from kktcheck import cli; sys.stdout.reconfigure(encoding='cp1252', newline='\\r\\n'); cli.main()"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    Path("a.yaml").write_text(ASSIGNMENT, encoding="utf-8")
    Path("subs [1]").mkdir()
    for name in ("bob", "Zoë"):
        Path(f"subs [1]/{name}.yaml").write_text("answers: {größe: {solution: [1]}}", encoding="utf-8")


def redirected(*words, **environment):
    command = [sys.executable, "-c", CODE_PAGE, *words]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=True).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="there every spawned worker tests it")
def test_the_worker_is_no_child_of_a_redirector(monkeypatch):
    redirector = Path("python").absolute()
    redirector.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    redirector.chmod(0o755)
    monkeypatch.setattr(sys, "_base_executable", sys.executable, raising=False)
    monkeypatch.setattr(sys, "executable", str(redirector))
    program, environment = launch.interpreter("win32")
    assert environment["__PYVENV_LAUNCHER__"] == str(redirector)
    monkeypatch.setattr(launch, "interpreter", lambda: (program, dict(os.environ)))
    with Supervisor(ACT, "spawn") as running:
        assert running.run("talk", 60) == ([running._child.process.pid], None)


@pytest.mark.parametrize("environment", [{}, {"PYTHONIOENCODING": "cp1252"}])
def test_a_redirected_template_is_the_file_that_output_writes(environment, capfd):
    text = redirected("template", "a.yaml", **environment)
    assert cli.run(["template", "a.yaml", "-o", "blank.yaml"]) == 0
    assert text == Path("blank.yaml").read_bytes()
    Path("t.yaml").write_bytes(text.replace(b"solution: \n", b"solution: [1]\n"))
    assert cli.run(["lint", "a.yaml", "t.yaml"]) == 0


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["check", "a.yaml", "--key"], "Übung 1 – λ"),
        (["grade", "a.yaml", "subs [1]", "--format", "csv"], "Zoë"),
        (["verify", "--min", "λ^2", "--point", "0"], "λ = 0"),
    ],
)
def test_redirected_output_is_utf8(words, text):
    assert text in redirected(*words).decode("utf-8")


def test_patterns_name_submissions(capfd):
    assert cli.run(["grade", "a.y*ml", "subs [1]/*.yaml", "--format", "json", "--jobs", "1"]) == 0
    assert [one["student"] for one in json.loads(capfd.readouterr().out)["submissions"]] == ["Zoë", "bob"]


def test_patterns_name_problems_and_never_products(capfd, monkeypatch):
    for name in ("p1.yaml", "p2.yaml", "xx"):
        Path(name).write_text("minimize: y^2\ncandidate: [0]")
    monkeypatch.setenv("USERPROFILE" if sys.platform == "win32" else "HOME", os.getcwd())
    assert cli.run(["verify", "p?.yaml", "~/xx", "--format", "json"]) == 0
    assert [Path(one["file"]).name for one in json.loads(capfd.readouterr().out)] == ["p1.yaml", "p2.yaml", "xx"]
    assert cli.run(["verify", "--min", "x*x", "--point", "0", "--format", "json"]) == 0
    assert json.loads(capfd.readouterr().out)["unknowns"] == ["x"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["grade", "a.yaml", "none/*.yaml"], "no file matches"),
        (["verify", "none*.yaml"], "no such file"),
        (["enumerate", "subs [1]/*"], "matches 2 files"),
        (["lint", "a.yaml", "subs [1]/*"], "matches 2 files"),
    ],
)
def test_patterns_that_do_not_fit(words, message, capfd):
    assert cli.run(words) == 2
    assert message in capfd.readouterr().err
