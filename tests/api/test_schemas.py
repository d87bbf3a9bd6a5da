"""The schemas accept the gallery and the real output, and catch slips."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml

import kktcheck
from kktcheck import cli
from kktcheck.base.gallery import FOLDER, examples
from kktcheck.cli.schemas import schema_text
from kktcheck.cli.starters import STARTER

COURSE = FOLDER / "course"


def faults(kind, document):
    return [error.message for error in jsonschema.Draft7Validator(json.loads(schema_text(kind))).iter_errors(document)]


@pytest.mark.parametrize("kind", ["problem", "assignment", "submission", "report"])
def test_the_copies_are_current(kind):
    jsonschema.Draft7Validator.check_schema(json.loads(schema_text(kind)))
    assert (Path(__file__).parents[2] / f"schemas/{kind}.schema.json").read_text() == schema_text(kind)


def test_the_gallery():
    texts = {name: path.read_text(encoding="utf-8") for name, path in examples().items()} | {"starter": STARTER}
    assert {name: found for name, text in texts.items() if (found := faults("problem", yaml.safe_load(text)))} == {}
    assert faults("assignment", yaml.safe_load((COURSE / "assignment.yaml").read_text())) == []
    assert faults("submission", yaml.safe_load((COURSE / "submissions/s001.yaml").read_text())) == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("problem", "{minimize: x, constrains: x >= 0}"),
        ("problem", "{minimize: x, maximize: y}"),
        ("problem", "{minimize: x, claims: {lciq: yes}}"),
        ("assignment", "{problems: {a: {minimize: x}}}"),
        ("submission", "{answers: {a: {solutoin: 1}}}"),
        ("report", "{verdict: 'YES'}"),
    ],
)
def test_slips(kind, text):
    assert faults(kind, yaml.safe_load(text))


@pytest.mark.parametrize(
    "words",
    [
        "verify example:directions example:semidefinite example:second_order_cone example:near_miss missing.yaml",
        "verify example:ball_middle_eigenvector",
        "verify example:disk --timeout 0.0001",
        "enumerate example:circle_of_minima --cases",
        "enumerate example:hidden_optimum",
        "dual example:partition",
        "dual missing.yaml",
    ],
)
def test_the_real_output(words, capfd):
    cli.run([*words.replace("example:semi", "example:systems/semi").split(), "--format", "json"])
    assert faults("report", json.loads(capfd.readouterr().out)) == []


def test_the_other_results():
    grades = kktcheck.grade(COURSE / "assignment.yaml", COURSE / "submissions")
    assert grades.submissions[0].answers["disk"]["solution"].status == "right"
    symbolic = {"parameters": {"a": "real"}, "minimize": "x^2", "constraints": "x >= a"}
    bound = kktcheck.dual(minimize="x^2", constraints="x >= 1", candidate=[2], claims={"multipliers": {"c1": 1}})
    for result in (grades, kktcheck.enumerate(symbolic), kktcheck.dual(symbolic), bound):
        assert faults("report", result.to_dict()) == []
