"""The README shows what the program really does."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", README, re.DOTALL)[1]


def output(command):
    program = [sys.executable, "-c", "from kktcheck.cli import main; main()", *command.split()]
    done = subprocess.run(program, cwd=ROOT, env=os.environ | {"COLUMNS": "80"}, capture_output=True, encoding="utf-8")
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def test_the_problem_and_its_output_are_real():
    assert block("yaml") in (ROOT / "problems/disk.yaml").read_text(encoding="utf-8")
    printed = output(re.search(r"kktcheck (verify \S+)", block("sh"))[1])
    assert [part for part in block("text").split("...\n") if part not in printed] == []


@pytest.mark.parametrize("command", re.findall(r"^\| `kktcheck (.*?)`", README, re.MULTILINE))
def test_each_command_runs(command):
    assert output(command).strip()


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([\w./-]+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
