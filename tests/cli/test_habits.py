"""What one expects of a command line."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kktcheck import cli

COMMANDS = [
    "verify",
    "enumerate",
    "dual",
    "recheck",
    "plot",
    "grade",
    "check",
    "template",
    "lint",
    "init",
    "examples",
    "schema",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setenv("COLUMNS", "80")


def process(*words, stdin=b"", **environment):
    command = [sys.executable, "-m", "kktcheck", *words]
    return subprocess.run(command, input=stdin, env=os.environ | environment, capture_output=True)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_fits(command, capfd):
    assert cli.run([command, "--help"]) == 0
    text = capfd.readouterr().out
    assert f"  kktcheck {command} " in text.partition("Example")[2]
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 80


def test_a_quick_question(capfd):
    words = ["--min", "-x - y", "-c", "disk: x^2 + y^2 <= 2", "-c", "-x <= 0", "--point", "1, 1", "--format", "json"]
    assert cli.run(["verify", *words]) == 0
    assert json.loads(capfd.readouterr().out)["multipliers"]["disk"]["exact"] == "1/2"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("verify", "name a problem file"),
        ("verify a.yaml --min x", "not both"),
        ("verify a.yaml -c x>=0", "goes with --minimize"),
        ("enumerate --min x --max x", "not both"),
        ("enumerate --min x^2+", "ends too early"),
        ("verify - -", "only once"),
        ("verify example:nothing", "no example"),
        ("examples semidefinite", "dual/semidefinite or systems/semidefinite"),
        ("init .", "exists"),
    ],
)
def test_refusals(words, message, capfd):
    assert cli.run(words.split()) == 2
    assert message in capfd.readouterr().err


@pytest.mark.parametrize(("text", "message"), [("x >= 1 and y >= 2", "on its own"), ("sin x <= 1", "`sin(x)`, with")])
def test_slips_in_a_constraint(text, message, capfd):
    assert cli.run(["enumerate", "--min", "x", "-c", text]) == 2
    assert message in capfd.readouterr().err


def test_the_starter_and_its_claims_hold():
    assert cli.run(["init"]) == cli.run(["verify", "problem.yaml"]) == 0
    text = Path("problem.yaml").read_text()
    Path("problem.yaml").write_text(text.replace("# claims", "claims").replace("#   ", "  "))
    assert cli.run(["verify", "problem.yaml"]) == 0
    assert cli.run(["init"]) == 2


def test_the_gallery_is_copied_with_its_data():
    assert cli.run(["examples", "-o", "gallery"]) == cli.run(["verify", "gallery/svm.yaml"]) == 0


def test_standard_input_and_an_ascii_terminal():
    done = process("verify", "-", stdin="minimize: λ^2\ncandidate: [0]".encode(), PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout.isascii(), b"\x1b" in done.stdout) == (0, True, False)
    assert b"not UTF-8" in process("verify", "-", stdin=b"minimize: \xff").stderr


def test_completion():
    done = process(_KKTCHECK_COMPLETE="complete_bash", COMP_WORDS="kktcheck verify --tol", COMP_CWORD="2")
    assert done.stdout.split() == [b"--tolerance"]
