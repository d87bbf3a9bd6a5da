"""The sample course with the real examiner, and its scripts in imitations of GitHub and of Gradescope."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from benchmarks.classroom import write_class
from kktcheck import api

ROOT = Path(__file__).parents[2]
COURSE = ROOT / "problems" / "course"
needs_bash = pytest.mark.skipif(sys.platform != "linux", reason="runs scripts for Ubuntu")


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture
def shell(tmp_path):
    """Runs bash where installers only log their arguments, so nothing needs the network."""
    tools = tmp_path / "tools"
    script(tools / "kktcheck", f'PYTHONPATH="{ROOT}" exec "{sys.executable}" -m kktcheck "$@"')
    for name in ("apt-get", "pip", "python"):
        script(tools / name, f'echo {name} "$@" >> "{tmp_path}/installed"')
    script(tools / "python3", f'mkdir -p "$3" && ln -s "{tools}" "$3/bin"')

    def run(*arguments, **variables):
        variables = {**os.environ, "PATH": f"{tools}:{os.environ['PATH']}", **variables}
        return subprocess.run(["bash", "-e", *arguments], cwd=tmp_path, env=variables, capture_output=True, text=True)

    return run


def test_the_marks():
    book = api.grade(COURSE / "assignment.yaml", COURSE / "submissions")
    marks = {one.student: "".join(mark.status[0] for mark in one.marks.values()) for one in book.submissions}
    assert marks == {"s001": "r" * 10, "s002": "r" * 10, "s003": "wwwwwwrwww", "s004": "riirmmrrmm", "s005": "i" * 10}
    assert not any(one.count("review") for one in book.submissions)


@needs_bash
def test_the_workflow(tmp_path, shell):
    shutil.copytree(COURSE, tmp_path, dirs_exist_ok=True)
    steps = yaml.safe_load((COURSE / "github" / "grade.yml").read_text())["jobs"]["grade"]["steps"]
    runs = [shell("-c", s["run"], SOURCE="./kktcheck", GITHUB_STEP_SUMMARY="summary") for s in steps if "run" in s]
    assert [done.returncode for done in runs] == [0, 0]
    assert "::error file=submissions/s003.yaml,line=4," in runs[1].stdout
    assert "s005" in (tmp_path / "summary").read_text()
    rows = csv.DictReader((tmp_path / steps[-1]["with"]["path"] / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [row["score"] for row in rows] == ["15", "15", "2.5", "5", "0"]


@needs_bash
def test_the_autograder(tmp_path, shell):
    shutil.copytree(COURSE, tmp_path / "source")
    (tmp_path / "source" / "kktcheck-1.whl").touch()
    (upload := tmp_path / "submission" / "my folder").mkdir(parents=True)

    def results():
        shell(COURSE / "gradescope" / "run_autograder", AUTOGRADER=str(tmp_path))
        return json.loads((tmp_path / "results" / "results.json").read_text())

    assert "autograder failed" in results()["output"]
    assert shell(COURSE / "gradescope" / "setup.sh", AUTOGRADER=str(tmp_path)).returncode == 0
    assert "source/kktcheck-1.whl" in (tmp_path / "installed").read_text()
    assert "answers.yaml" in results()["tests"][0]["output"]
    shutil.copy(COURSE / "submissions" / "s002.yaml", upload / "homework 3.YML")
    assert results()["score"] == 15


def test_a_generated_class_gets_its_known_marks(tmp_path):
    expected = write_class(tmp_path, 25, seed=2)
    book = api.grade(tmp_path / "assignment.yaml", tmp_path / "class")
    assert {one.student: {q: mark.status for q, mark in one.marks.items()} for one in book.submissions} == expected
