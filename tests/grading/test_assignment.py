import json
from pathlib import Path

import pytest

from kktcheck import api
from kktcheck.base.errors import InputError

HEAD = "problems:\n  bowl:\n    "


@pytest.mark.parametrize(
    ("entry", "line", "words"),
    [
        ("problem: lost.yaml\n    points: {licq: 1}", 3, "no file"),
        ("minimize: x^2", 2, "no `points`"),
        ("points: {convex: 1}", 3, "no objective"),
        ("minimize: x^2\n    points: {solutoin: 1}", 4, "Did you mean `solution`?"),
        ("minimize: x^2\n    points: {convex: -1}", 4, "number of points"),
        ("minimize: x^2\n    points: {licq: 1}", 4, "about a point"),
        ("minimize: x^2\n    candidates: [1, 2]\n    points: {licq: 1}", 4, "several candidates"),
        ("minimize: x^2\n    candidate: 0.707\n    points: {licq: 1}", 4, "`tolerance: 0`"),
    ],
)
def test_refusals(write, hand_in, entry, line, words):
    write("a.yaml", HEAD + entry)
    hand_in("s001")
    with pytest.raises(InputError) as caught:
        api.grade("a.yaml", "class")
    assert words in caught.value.message
    assert (caught.value.place.file, caught.value.place.line) == ("a.yaml", line)


@pytest.mark.parametrize("keys", ["candidate: 0.707\n    tolerance: 0", "candidate: 1.000", "follow through: yes"])
def test_keys_beside_a_problem_are_added_to_it(write, hand_in, keys):
    write("set/p.yaml", "parameters: {c: {csv: c.csv}}\nminimize: (x - sum(c))^2")
    write("set/c.csv", "0.5\n0.5\n")
    write("a.yaml", f"{HEAD}problem: set/p.yaml\n    {keys}\n    points: {{solution: 0, licq: 1}}")
    hand_in("s001", solution="2")
    assert api.grade("a.yaml", "class").submissions[0].score == 1


def test_the_key_earns_full_marks(write, run):
    status, out, _ = run("check", "a.yaml")
    assert (status, out.splitlines()[-1]) == (0, "Ready to grade: 3 claims, 4.5 points")
    write("key.yaml", run("check", "a.yaml", "--key")[1])
    assert run("grade", "a.yaml", "key.yaml")[0] == 0


def test_a_claim_that_cannot_be_decided_is_found(write, run):
    write("a.yaml", HEAD + "minimize: x^2\n    points: {convex: 1, solution: 1}")
    status, out, _ = run("check", "a.yaml", "--format", "json")
    claims = json.loads(out)["problems"]["bowl"]
    assert (status, [(one["decidable"], one["key"]) for one in claims.values()]) == (3, [(False, None), (True, None)])


def test_students_fill_in_the_template_and_see_no_marks(write, run):
    assert run("template", "a.yaml", "-o", "answers.yaml")[0] == 0
    assert run("template", "a.yaml", "-o", "answers.yaml")[0] == 2
    status, out, _ = run("lint", "a.yaml", "answers.yaml")
    assert (status, out.count("No answer was given")) == (1, 3)
    blank = Path("answers.yaml").read_text()
    write("answers.yaml", blank.replace(": \n", ": 0\n"))
    status, out, _ = run("lint", "a.yaml", "answers.yaml", "--format", "json")
    assert (status, json.loads(out)) == (0, {"file": "answers.yaml", "readable": 3, "asked": 3, "faults": []})
    assert not Path("calls.log").exists()
