"""No change that makes a certificate state something false gets past `recheck`."""

import copy
import json
import random
import re
from pathlib import Path

import pytest
import yaml

from kktcheck.proof.certificates.decode import DECODERS
from kktcheck.proof.certificates.replay import RULES
from kktcheck.report.exit_status import exit_status
from tests.support.certifying import STORED, as_written, rechecked, reword, stored

FORGERIES = yaml.safe_load(Path(__file__).with_name("forgeries.yaml").read_text(encoding="utf-8"))
NUMBERS = ["0", "1", "-1", "2", "1/2", "-1/3", "1/1000000000000"]


def cut_to(name, rule, statement):
    """One step with those that it needs and no claim, so that nothing else can fail in its place."""
    document = stored(name)
    proof = document["proofs"][0]
    last = next(step for step in proof["steps"] if step.get("rule") == rule and statement in step["shows"])
    last["shows"], needed = {statement: last["shows"][statement]}, {last["id"]}
    for step in reversed(proof["steps"]):
        needed |= set(re.findall(r"s\d+\w*", str(step["witness"]))) if step["id"] in needed else set()
    proof["steps"] = [step for step in proof["steps"] if step["id"] in needed]
    return document, last


def passes(document):
    """Whether the replay gets past every step. Without the other steps, the claims then fail."""
    failure = rechecked(document).failure
    return failure is None or failure.step == "claims"


def places(value):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield value, key
        yield from places(item)


def disturb(steps, rng):
    """Changes, moves or drops one part of a witness."""
    holder, key = rng.choice([place for step in steps for place in places(step["witness"])])
    old = holder[key]
    if isinstance(old, bool) or old is None:
        holder[key] = rng.choice([True, False, None, 0, []])
    elif isinstance(old, int):
        holder[key] = rng.choice([old + 1, old - 1, -1, 0, -2])
    elif isinstance(old, str):
        names = [f"{step['id']}{part}" for step in steps for part in ("", *(f".{s}" for s in step.get("shows", ())))]
        holder[key] = rng.choice(NUMBERS if old[-1:].isdigit() and old[0] != "s" else [*names, "candidate"])
    elif isinstance(old, dict):
        old[str(rng.randint(-1, 3))] = old.pop(rng.choice(list(old))) if old and rng.random() < 0.5 else "1"
    else:
        holder[key] = rng.choice([old[1:], old[::-1], old + old[:1], []])


def test_every_rule_and_construction_is_in_a_stored_certificate():
    steps = [step for name in STORED for proof in stored(name)["proofs"] for step in proof["steps"]]
    assert {step.get("rule") or step["make"] for step in steps} == {*RULES, *DECODERS}
    assert FORGERIES.keys() == RULES.keys()


@pytest.mark.parametrize("name", STORED)
def test_stored_certificates_still_hold(name):
    found = rechecked(as_written(name))
    assert found.failure is None
    assert found.verdicts is not None


@pytest.mark.parametrize("rule", FORGERIES)
def test_a_rule_fails_for_a_false_statement(rule):
    name, statement, old, new = FORGERIES[rule]
    document, step = cut_to(name, rule, statement)
    assert passes(document)
    has_witness = not any(
        one.rests_on_solver for one in rechecked(stored(name)).proofs[0].steps if one.id == step["id"]
    )
    assert exit_status(rechecked(reword(stored(name), old, new))) in ({1} if has_witness else {1, 3})

    contrary = copy.deepcopy(document)
    contrary["proofs"][0]["steps"][-1]["shows"][statement] ^= True
    assert rechecked(contrary).failure.step == step["id"]

    # In the changed problem no witness at all may show the statement.
    rng = random.Random(rule)
    for changes in [0, *(1 + k % 3 for k in range(12))] if has_witness else ():
        forged = reword(copy.deepcopy(document), old, new)
        steps = forged["proofs"][0]["steps"]
        for _ in range(changes):
            disturb(steps, rng)
        is_same = all(
            steps[-1]["witness"].get(part) == step["witness"].get(part) for part in ("problem", "point", "direction")
        )
        assert not (is_same and passes(forged)), steps


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("disk", "verdict", "NO"),
        ("saddle", "verdict", "YES"),
        ("flat_line", "verdict", "YES"),
        ("quadratic", "verdict", "YES"),
        ("flat_line", "maybe_reason", "order_too_low"),
        ("disk", "order", 1),
        ("disk", "rounded", True),
        ("disk", "facts", {"linear": True}),
        ("disk", "facts", {"linearized": True}),
        ("disk", "point", {"x": "1"}),
        ("disk", "point", {"z": "-1"}),
        ("disk", "objective", "~-2.000000001"),
        ("disk", "multipliers", {"disk": "1/3"}),
        ("saddle", "multipliers", {"c1": "~1e-20"}),
        ("tie", "point", {"x": "~0.442854"}),
    ],
)
def test_a_false_claim_fails(name, key, value):
    document = stored(name)
    document["proofs"][0]["claims"][key] = value
    assert rechecked(document).failure.step == "claims"


def test_the_hash_covers_the_problem():
    document = stored("disk")
    document["problem"]["text"] += "# a remark\n"
    assert rechecked(document).failure.step == "hash"


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("tie", {"tolerance": "0"}),
        ("tie", {"point": "0.45, 0.45"}),
        ("disk", {"order": 1}),
        ("quadratic", {"order": 2}),
    ],
)
def test_the_options_are_part_of_the_problem(name, options):
    document = stored(name)
    document["options"] |= options
    assert exit_status(rechecked(document)) == 1


def test_a_no_for_decimals_needs_the_proof_that_they_stand_for_nothing_else():
    document = stored("far")
    (proof,) = document["proofs"]
    proof["steps"] = [step for step in proof["steps"] if step.get("rule") != "box-without-fritz-john-point"]
    del proof["claims"]["facts"]["stands_for_optimum"]
    assert "no other point" in rechecked(document).failure.reason


def test_a_verdict_for_all_values_needs_every_case():
    document = stored("cases")
    document["proofs"] = [proof for proof in document["proofs"] if proof["claims"]["verdict"] == "YES"]
    assert rechecked(document).verdicts == ("MAYBE",)
    blank = dict.fromkeys(document["proofs"][0]["claims"]) | {"verdict": "MAYBE", "maybe_reason": "undecided"}
    for expression in ("a", "log(-b)"):
        empty = document["proofs"][0] | {"is_empty": True, "about": None, "claims": blank, "steps": []}
        empty["case"] = [{"expression": expression, "sign": -1}]
        assert rechecked(document | {"proofs": [empty]}).failure.step == "case"


def test_a_solvers_word_cannot_be_passed_off_as_a_proof():
    document = stored("cases")
    (proof,) = document["proofs"] = document["proofs"][:1]
    proof["case"], proof["signs_ruled_out"] = [], [{"expression": "a", "sign": side} for side in (-1, 0)]
    found = rechecked(document)
    assert (found.failure, exit_status(found)) == (None, 3)
    assert set(found.proofs[0].signs_on_trust) == {"a >= 0", "a != 0"}


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("forged").glob("*.json")), ids=lambda path: path.stem)
def test_witnesses_that_no_search_would_propose(path):
    assert exit_status(rechecked(json.loads(path.read_text(encoding="utf-8")))) == 1


def test_what_is_shown_does_not_depend_on_what_the_file_says_of_it():
    document = stored("tie")
    document["proofs"][0]["claims"]["point"] = None
    document["options"]["point"] = "0.44285, 0.44285"
    found = rechecked(document)
    assert (found.options.point, found.proofs[0].typed["x"]) == ("0.44285, 0.44285", "0.44285")
    assert found.proofs[0].claims.point["x"] == "~0.442854401002"
