import codecs
import csv
import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.grading.judge import UNDECIDED

HOSTILE = "'::error::a ##[group] [red]b \x1b[2J <img src=x> | \uffff 100%'"
NAME = "=SUM(1,2) ##[x]"


@pytest.mark.parametrize(("value", "status"), [("1", 0), ("2", 1), ("", 1), ("1 +", 1), (UNDECIDED, 3)])
def test_exit_status(hand_in, run, value, status):
    hand_in("s001", optimal_value=value)
    assert run("grade", "a.yaml", "class")[0] == status
    assert run("grade", "a.yaml", "class", "--exit-zero")[0] == 0


@pytest.mark.parametrize("words", [("-o", "lost/m.csv"), ("-o", "m.xls"), ("-o", "jnuit=m.xml"), ("--budget", "0")])
def test_bad_options_stop_the_run_at_once(hand_in, run, words):
    hand_in("s001")
    assert run("grade", "a.yaml", "class", "--exit-zero", *words)[0] == 2
    assert not Path("calls.log").exists()


def test_several_formats_from_one_run(write, hand_in, run):
    hand_in("s001", optimal_value=UNDECIDED, licq="no")
    hand_in("s002", licq="no")
    write("class/s003.yaml", "")
    _, table, _ = run("grade", "a.yaml", "class", "-o", "m.csv", "-o", "junit=m.x", "-o", "m.json")
    assert sorted(os.listdir()) == ["a.yaml", "calls.log", "class", "m.csv", "m.json", "m.x"]
    words = " ".join(table.split())
    assert "bowl: licq 0/1 0 2 1 0 2 wrote no" in words
    assert "To review: 1 answer answer students bowl: optimal_value 7 s001" in words
    assert [row[:7] for row in csv.reader(Path("m.csv").read_text().splitlines())][1:] == [
        ["s001", "2", "4.5", "1", "2", "review", "0"],
        ["s002", "3.5", "4.5", "0", "2", "1.5", "0"],
        ["s003", "0", "4.5", "0", "0", "0", "0"],
    ]
    counts = {"name": "Week 1", "tests": "7", "failures": "2", "errors": "1", "skipped": "1"}
    assert counts.items() <= ElementTree.parse("m.x").getroot().attrib.items()
    first = json.loads(Path("m.json").read_text())["submissions"][0]
    assert (first["file"], first["student"], first["score"], first["error"]) == ("class/s001.yaml", "s001", 2, None)
    assert first["answers"]["bowl"]["optimal_value"]["score"] is None


def test_a_csv_file_tells_excel_its_encoding(hand_in, run):
    hand_in("Zoë")
    out = run("grade", "a.yaml", "class", "--format", "csv", "-o", "m.csv", "-o", "m.json")[1]
    assert Path("m.csv").read_bytes() == codecs.BOM_UTF8 + out.encode()
    assert out.startswith('"student"') and '"Zoë"' in out
    assert Path("m.json").read_bytes().startswith(b"{")


def test_junit_times_add_up(write, hand_in, run):
    hand_in("s001")
    hand_in("s002")
    write("class/s003.yaml", "")
    root = ElementTree.fromstring(run("grade", "a.yaml", "class", "--format", "junit")[1])
    first, second, unreadable = ([float(case.get("time")) for case in suite.iter("testcase")] for suite in root)
    assert (second, unreadable) == (first, [0])
    assert [float(one.get("time")) for one in (root, *root)] == pytest.approx([2 * sum(first), *[sum(first)] * 2, 0])


def test_long_answers_that_start_alike_are_not_the_same(hand_in, run):
    for name, end in (("s001", "1"), ("s002", "2"), ("s003", "2")):
        hand_in(name, optimal_value="0 + " * 20 + f"2 + {end}")
    words = " ".join(run("grade", "a.yaml", "class")[1].split())
    assert "2 wrote" in words and "3 wrote" not in words


def test_class_figures_say_that_marks_are_still_to_come(hand_in, run):
    hand_in("s001")
    hand_in("s002")
    assert "Scores out of 4.5: mean 4.5" in run("grade", "a.yaml", "class")[1]
    hand_in("s002", optimal_value=UNDECIDED)
    assert "Scores out of 4.5, before review: mean 3.75" in run("grade", "a.yaml", "class")[1]


def test_the_workflow_has_no_action_of_node_20():
    workflow = (Path(__file__).parents[2] / "problems/course/github/grade.yml").read_text()
    first_on_node_24 = {"checkout": 5, "setup-python": 6, "upload-artifact": 6}
    used = dict(re.findall(r"uses: actions/(\S+)@v(\d+)", workflow))
    assert all(int(used[name]) >= version for name, version in first_on_node_24.items())


def test_gradescope(hand_in, run):
    hand_in("s001", optimal_value=UNDECIDED, licq="no")
    results = json.loads(run("grade", "a.yaml", "class", "--format", "gradescope")[1])
    assert (results["score"], results["output_format"], results["test_output_format"]) == (2, "text", "text")
    assert [(test["name"], test.get("status"), test.get("score")) for test in results["tests"]] == [
        ("bowl: solution", "passed", 2),
        ("bowl: optimal_value (needs review)", None, None),
        ("bowl: licq", "failed", 0),
    ]
    hand_in("s002")
    assert run("grade", "a.yaml", "class", "--format", "gradescope")[0] == 2


def test_github(write, hand_in, run, monkeypatch):
    for index in range(12):
        hand_in(f"s,{index:02}", optimal_value="2")
    write("summary", "earlier\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary")
    lines = run("grade", "a.yaml", "class", "--format", "github")[1].splitlines()
    assert lines[0] == "::error file=class/s%2C00.yaml,line=4,title=bowl%3A optimal_value (wrong)::A hint."
    assert lines[10:] == ["::notice::2 more findings could not be shown as annotations."]
    assert Path("summary").read_text().startswith("earlier\n### Week 1\\: 12 submissions")


@pytest.mark.parametrize("form", ["table", "json", "csv", "junit", "gradescope", "github", "markdown"])
def test_a_students_text_stays_text(hand_in, run, form):
    hand_in(NAME, licq=HOSTILE)
    out = run("grade", "a.yaml", "class", "--format", form)[1]
    assert not re.search(r"##\[|\x1b|\uffff", out)
    assert len(re.findall(r"(?m)^\s*::", out)) == (form == "github")
    if form == "json":
        assert json.loads(out)["submissions"][0]["student"] == NAME
    if form == "csv":
        assert list(csv.reader(out.splitlines()))[1][0].startswith("'=SUM")
    if form == "junit":
        assert "<img src=x>" in ElementTree.fromstring(out).find(".//failure").text
    if form == "markdown":
        assert r"\<img src\=x\> \|" in out
    if form == "table":
        assert "[red]b" in out
