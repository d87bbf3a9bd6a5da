"""What is said of all values of the parameters must hold when values are put in."""

import random
import re

import pytest

from kktcheck.analyses.parameters.by_cases import verify_by_cases
from kktcheck.base.errors import InputError
from kktcheck.model.calculus.constants import constant_sign
from kktcheck.readers.expressions.evaluator import read_constant
from kktcheck.readers.problem_file import parse_problem
from kktcheck.report.model import Report
from kktcheck.report.tables.verdict_section import headline
from tests.support.verifying import verify

FACTS = ("feasible", "kkt", "local_optimum", "global_optimum", "convex")
TERMS = ["x^2", "y^2", "x*y", "x", "y", "x^4", "abs(x)", "x^3", "exp(y) - y"]
WEIGHTS = ["a", "b", "(a - 1)", "(a - b)", "1", "2", "-1", "a*b"]
CONSTRAINTS = ["", "x >= 0", "y >= a*x^2", "x + b*y <= 0", "x*y = 0"]
SIDES = {">": {1}, "<": {-1}, "=": {0}}


def holds(condition, values):
    for left, relation, right in (re.split(" ([<>=]) ", part) for part in condition.split(" and ")):
        gap = re.sub(r"\b[ab]\b", lambda name: f"({values[name[0]]})", f"({left}) - ({right})")
        if constant_sign(read_constant(gap)) not in SIDES[relation]:
            return False
    return True


@pytest.mark.parametrize("seed", range(8))
def test_cases_cover_all_values_and_agree_with_them(seed):
    rng = random.Random(seed)
    objective = " + ".join(f"{rng.choice(WEIGHTS)}*({term})" for term in rng.sample(TERMS, 3))
    text = f"variables: [x, y]\nminimize: {objective}\nconstraints: {rng.choice(CONSTRAINTS)}\ncandidate: [0, 0]\n"
    general = verify(text + "parameters: {a: real, b: positive}")
    for values in ({"a": a, "b": b} for a, b in [(0, 1), (1, 1), (-2, 3), (3, "1/2")]):
        special = verify(text + f"parameters: {{a: {values['a']}, b: {values['b']}}}")
        cases = [case for case in general["parameter_cases"] or () if holds(case["condition"], values)]
        assert len(cases) == bool(general["parameter_cases"])
        assert [case["verdict"] for case in cases or [general]] == [special["verdict"]]
        for report in (general, *cases):
            assert [fact for fact in FACTS if None is not report[fact] != special[fact] is not None] == []


@pytest.mark.parametrize("assumptions", ["a > 1\n  - a < 0", "a < 5\n  - a^2 + b <= 0", "a = 1\n  - exp(a) < 1"])
def test_assumptions_that_nothing_meets_are_refused(assumptions):
    with pytest.raises(InputError) as refusal:
        verify(f"parameters: {{a: real, b: positive}}\nassume:\n  - {assumptions}\nminimize: a*x\ncandidate: [0]")
    assert "No value of the parameters" in refusal.value.message
    assert refusal.value.place.line == 4


@pytest.mark.parametrize(
    ("kind", "weight", "depends"),
    [
        ("positive", "a - sin(a)", False),
        ("real", "a - sin(a)", True),
        ("real", "a - 1000", True),
        ("real", "(a^2 - 2)^2", True),
    ],
)
def test_dependence_needs_values_for_two_answers(kind, weight, depends):
    text = f"parameters: {{a: {kind}}}\nminimize: ({weight})*x^2\ncandidate: [0]\n"
    report = Report(**verify_by_cases(parse_problem(text), Report("problem.yaml"), None))
    assert ("depends" in headline(report, "minimum").text) == depends
    explanation = verify(text + "claims: {verdict: 'YES'}")["claim_reasons"]["verdict"]
    assert ("depends" in explanation) == depends
