"""`recheck` refuses a step or a proof that it would otherwise misread, and says why."""

import pytest

from kktcheck.base import limits
from tests.support.certifying import rechecked, stored

LONG = "9" * 90_000


def make(name, /, **witness):
    return {"id": "extra", "make": name, "witness": witness}


def face(**ties):
    return make("face-reformulation", problem="problem", ties={"leaders": {}, "ends": {}, "pivots": {}} | ties)


def rule(name, **witness):
    return {"id": "extra", "rule": name, "witness": {"point": "candidate"} | witness, "shows": {}}


def descent_curve(precision, power):
    curve = {"precision": precision, "changes": [{}, {power: "1"}]}
    return rule("descent-curve", feasible="s1.feasible", curve=curve, branch=None, oracle=[])


FALSE_STEPS = [
    ("saddle", make("product", factors=[LONG, LONG]), "too long"),
    ("saddle", make("parameter", name="a"), "no symbolic parameter"),
    ("saddle", make("real-root", coefficients=["0"] * (limits.ROOT_DEGREE + 1) + ["1"], position=0), "out of range"),
    ("saddle", make("real-root", coefficients=["-2", "0", "1"], position=-1), "no number -1"),
    ("saddle", make("point", problem="problem", coordinates=["0", "0", "1"]), "wrong size"),
    ("saddle", make("perturbed-problem", point="candidate", order=limits.ORDER + 1, additions=[{}]), "too high"),
    ("saddle", make("selected-gradients", point="candidate", constraints=[-1]), "no such constraints"),
    ("saddle", make("curvature-sample", function=-2, start="candidate", direction={}, end=None), "needs a function"),
    ("tie", face(leaders={"1": [0, 0]}), "no such branches"),
    ("tie", face(ends={"0": 0}), "no such end"),
    ("tie", face(pivots={"1": []}), "no such rows"),
    ("saddle", make("pi") | {"id": "candidate"}, "name is taken"),
    ("saddle", rule("no-such-rule"), "no such rule"),
    ("saddle", rule("descent-direction", direction={"2": "1"}), "no such variable"),
    (
        "saddle",
        rule("higher-order-sufficient", feasible="s1.feasible", precision=limits.ORDER + 1, oracle=[]),
        "too high",
    ),
    ("saddle", descent_curve(1001, "1"), "out of range"),
    ("saddle", descent_curve(4, "1,1"), "one variable"),
]


@pytest.mark.parametrize(("name", "step", "complaint"), FALSE_STEPS)
def test_a_false_step(name, step, complaint):
    document = stored(name)
    document["proofs"][0]["steps"].append(step)
    failure = rechecked(document).failure
    assert failure.step == step["id"]
    assert complaint in failure.reason


def steps_of(name, *numbers):
    """Return these steps of a stored proof, with those that the migration adds for them."""
    wanted = {f"s{k}" for k in numbers}
    return {"steps": [step for step in stored(name)["proofs"][0]["steps"] if step["id"].split("_")[0] in wanted]}


@pytest.mark.parametrize(
    ("name", "changes", "complaint"),
    [
        ("saddle", {"candidate": 0}, "no such candidate"),
        ("saddle", {"case": [{"expression": "1", "sign": 1}]}, "no symbolic parameter"),
        ("saddle", {"about": None, "steps": []}, "about no point"),
        ("cases", {"case": [{"expression": "1", "sign": -1}]}, "no value of the parameters"),
        ("tie", {"about": "s2"}, "another problem"),
        ("tie", lambda: steps_of("tie", *range(1, 12)), "not shown to be a KKT point"),
        ("tie", lambda: steps_of("tie", 1, 2, 3, *range(11, 17)), "as typed is no KKT point"),
    ],
)
def test_a_false_proof(name, changes, complaint):
    document = stored(name)
    document["proofs"][0]["claims"]["facts"] = {}  # They would fail for want of their steps.
    document["proofs"][0] |= changes() if callable(changes) else changes
    assert complaint in rechecked(document).failure.reason
