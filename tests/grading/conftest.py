from pathlib import Path

import pytest

from kktcheck import api, cli
from kktcheck.base.processes.worker import Task

ASSIGNMENT = """\
title: Week 1
problems:
  bowl:
    problem: {minimize: (x - 1)^2 + 1}
    points: {solution: 2, optimal_value: 1.5, licq: 1}
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files in a folder that holds an assignment, with a stand-in for the examiner."""

    def write_file(name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(api, "HOMEWORK", Task("tests.grading.judge", "serve"))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    write_file("a.yaml", ASSIGNMENT)
    return write_file


@pytest.fixture
def hand_in(write):
    def write_answers(name, solution="1", optimal_value="1", licq="yes"):
        answers = f"    solution: {solution}\n    optimal_value: {optimal_value}\n    licq: {licq}\n"
        write(f"class/{name}.yaml", f"answers:\n  bowl:\n{answers}")

    return write_answers


@pytest.fixture
def run(capfd):
    return lambda *words: (cli.run(words), *capfd.readouterr())
