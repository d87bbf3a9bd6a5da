import os
from collections import Counter
from pathlib import Path

import pytest

from kktcheck import api
from kktcheck.base.errors import InputError
from tests.grading.judge import CRASHES, HANGS, SPOILS, UNDECIDED

ALL_RIGHT = "right right right"


def statuses(*paths, **options):
    book = api.grade("a.yaml", *(paths or ["class"]), **options)
    return {one.student: " ".join(mark.status for mark in one.marks.values()) for one in book.submissions}


def only(**options):
    (submission,) = api.grade("a.yaml", "class", **options).submissions
    return submission


def test_each_status_and_the_score(hand_in):
    hand_in("s001", optimal_value=UNDECIDED, licq="")
    hand_in("s002", solution="2", optimal_value="1 +")
    assert statuses() == {"s001": "right review missing", "s002": "wrong invalid wrong"}
    first = api.grade("a.yaml", "class").submissions[0]
    assert (first.score, first.max_score, [mark.score for mark in first.marks.values()]) == (2, 4.5, [2, None, 0])


def test_one_analysis_and_one_ruling_for_each_distinct_answer(hand_in):
    for index, spelling in enumerate(["1", "x=1", "{x: 2/2}", "[1]"] * 3):
        hand_in(f"s{index:03}", solution=spelling, licq=["yes", "TRUE"][index % 2])
    assert set(statuses(jobs=1).values()) == {ALL_RIGHT}
    assert set(Counter(Path("calls.log").read_text().split()).values()) == {1}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_hang_or_a_crash_costs_only_its_answer(hand_in, jobs):
    hand_in("s001", optimal_value=HANGS)
    hand_in("s002", solution=CRASHES)
    hand_in("s003")
    found = statuses(jobs=jobs, timeout=1.5)
    assert found == {"s001": "right review right", "s002": "review right review", "s003": ALL_RIGHT}


def test_a_mark_does_not_depend_on_the_answers_before_it(hand_in):
    hand_in("s001", solution=SPOILS)
    hand_in("s002")
    assert statuses(jobs=1) == {"s001": "wrong right wrong", "s002": ALL_RIGHT}


def test_limits_are_not_shared_between_answers(hand_in, monkeypatch):
    monkeypatch.setattr("kktcheck.base.limits.TERMS", 15)
    for index in range(3):
        hand_in(f"s00{index}", optimal_value=f"sum(1/10 for i in {index + 1}..{index + 10})")
    assert set(statuses(jobs=1).values()) == {ALL_RIGHT}


def test_results_come_when_the_budget_runs_out(hand_in):
    hand_in("s001", solution=HANGS)
    book = api.grade("a.yaml", "class", budget=0.5)
    assert [mark.status for _, _, mark in book.marks()] == ["review"] * 3
    assert "--budget" in book.notes[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"# Gr\xf6\xdfe", "UTF-8"),
        (b"#" * 300_000, "limit"),
        (b"anwsers: {}", "no `answers`"),
        (b"answers: " + b"[" * 5000, "nested"),
    ],
    ids=lambda value: value[:10],
)
def test_an_unreadable_file_costs_only_itself(write, hand_in, content, words):
    write("class/s001.yaml", content)
    hand_in("s002")
    spoilt, sound = api.grade("a.yaml", "class").submissions
    assert (spoilt.score, sound.score, sound.error) == (0, 4.5, None)
    assert words in spoilt.error.message


@pytest.mark.parametrize(
    "typo", ["(1", "[1", "{x: (1}", "1)", "!!python/name:os.system", "*alias", "'1", "1\n    optimal_value: 2"]
)
def test_broken_yaml_costs_only_its_answer(hand_in, typo):
    hand_in("s001", optimal_value=typo)
    assert statuses() == {"s001": "right invalid right"}


def test_a_broken_answer_in_the_wrong_place_is_quoted(write):
    write("class/s001.yaml", "answers:\n  solution: {x: [1}\n  bowl: {licq: yes}\n")
    assert [remark.message.split(".")[0] for remark in only().remarks] == ["`solution (line 2)` is not a problem"]


def test_misspelt_names_get_the_nearest(write):
    write("class/s001.yaml", "name: s002\nanswers:\n  bolw: {licq: yes}\n  Bowl:\n    soluton: 1\n    Optimal Value: 1")
    submission = only()
    assert (submission.student, submission.score) == ("s001", 1.5)
    assert [(remark.line, remark.message.split(". ")[1]) for remark in submission.remarks] == [
        (3, "Did you mean `bowl`?"),
        (5, "Did you mean `solution`?"),
    ]


@pytest.mark.parametrize(("level", "said"), [("marks", ""), ("hints", "A hint."), ("full", "The answer is 1.")])
def test_feedback_levels(hand_in, level, said):
    hand_in("s001", optimal_value="2")
    assert only(feedback=level).marks["bowl", "optimal_value"].feedback == said


def test_overrides(write, hand_in):
    hand_in("s001", optimal_value=UNDECIDED, licq="no")
    write(
        "o.yaml",
        "s001: {bowl: {optimal_value: 1.5, licq: {score: 1/2, feedback: Half.}, solution: }}\ns009: {bowl: {licq: 0}}",
    )
    book = api.grade("a.yaml", "class", overrides="o.yaml")
    marks = [(mark.status, mark.score, mark.overridden) for _, _, mark in book.marks()]
    assert marks == [("right", 2, False), ("right", 1.5, True), ("wrong", 0.5, True)]
    assert book.notes == ("Overrides not used: s009.",)
    write("o.yaml", "s001: {bowl: {licq: 2}}")
    with pytest.raises(InputError, match="from 0 to 1"):
        only(overrides="o.yaml")


def test_folder_layouts(write, hand_in):
    for name in ("s001", "s002/answers", "s003/notes", ".git/answers"):
        hand_in(name)
    write("class/s004.pdf", "")
    os.symlink("s001.yaml", "class/s005.yaml")
    unreadable = "invalid invalid invalid"
    assert statuses() == {"s001": ALL_RIGHT, "s002": ALL_RIGHT, "s003": unreadable, "s005": unreadable}
    assert "s004.pdf" in api.grade("a.yaml", "class").notes[0]
    assert list(statuses("class/s002", "a.yaml")) == ["s002"]


def test_namesakes_are_known_by_their_paths(hand_in):
    hand_in("a/s001")
    hand_in("b/s001")
    assert list(statuses("class/b", "class/a", "class/a/s001.yaml")) == ["class/a/s001.yaml", "class/b/s001.yaml"]


@pytest.mark.parametrize("line", ["solution = 1", "solution 1", "solution: [', 1]"])
def test_a_line_that_yaml_notices_only_later_costs_only_its_answer(write, line):
    write("class/s001.yaml", f"answers:\n  bowl:\n    {line}\n    optimal_value: 1\n")
    assert statuses() == {"s001": "invalid right missing"}
