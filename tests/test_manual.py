"""The manual's examples are run, page by page, in a folder that starts with the gallery alone."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kktcheck.readers.problem_file import parse_problem

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAM = f'kktcheck() {{ "{sys.executable}" -m kktcheck "$@"; }}\n'
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs bash")


def shell(script):
    """Exit status 1 is an answer, and 2 or 3 is not."""
    environment = os.environ | {"COLUMNS": "80", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(["bash", "-ec", PROGRAM + script], env=environment, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) in ((0, ""), (1, "")) or "it depends" in done.stdout, script
    return done.stdout


def transcript(text):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        printed = shell(command)
        assert not shown or doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def problem(text):
    parse_problem(text, need_candidate=False)
    if name := re.match(r"# (\w+\.yaml)\n", text):
        Path(name[1]).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "problems", tmp_path / "problems")
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert not doctest.DocTestRunner().run(example, clear_globs=False).failed
            names = example.globs
        elif language == "json":
            assert " ".join(shell("kktcheck verify p.yaml --format json || true").split()) == " ".join(
                block.replace("{", "{ ").replace("}", " }").split()
            )
        elif "pip " not in block:  # Installing needs the network; .ci/run does it.
            {"yaml": problem, "console": transcript, "sh": shell}[language](block)
    for command in re.findall(r"^\| `(kktcheck .*?)`", text, re.MULTILINE) if page == PAGES[0] else ():
        assert shell(command).strip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"(?:\]\(|src=\")(?!https?:)([\w./-]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
