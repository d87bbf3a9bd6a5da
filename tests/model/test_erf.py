"""The error function, which one source file defines, through every command."""

import json
import math

import pytest
import sympy

import kktcheck
from kktcheck import cli
from kktcheck.analyses.plot.task import plot
from kktcheck.model.calculus.constants import constant_sign
from kktcheck.readers.expressions.evaluator import read_constant
from kktcheck.report.build import build_picture
from kktcheck.report.events import PlotRequest
from kktcheck.report.worked.formulas import formula
from tests.support.certifying import rechecked
from tests.support.dualising import duality
from tests.support.enumerating import enumeration
from tests.support.verifying import mismatches, verify

PROBIT = "minimize: -log((1 + erf(x))/2) - log((1 + erf(1 - x))/2)\ncandidate: {x: 1/2}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PROBIT, {"verdict": "YES", "convex": True, "global_optimum": True}),
        ("minimize: x^2 + erf(x)\ncandidate: {x: -0.457599}", {"verdict": "YES", "convex": True}),
        ("minimize: erf(x) - 2*x/sqrt(pi)\ncandidate: {x: 0}", {"verdict": "NO", "kkt": True, "convex": False}),
        ("minimize: erf(x)\nconstraints: [x >= 1]\ncandidate: {x: 1}", {"global_optimum": True, "convex": False}),
        ("maximize: erf(x)\ndomain: [x > 0]\nconstraints: [x <= 1]\ncandidate: {x: 1}", {"convex": True}),
        # Only a tail that reaches down to 0 has a concave logarithm.
        ("minimize: -log(2 + erf(x))\ncandidate: {x: 0}", {"convex": False}),
        ("minimize: -log(1 - erf(x))\ncandidate: {x: 0}", {"convex": True}),
        ("minimize: -log(1 + erf(x^2))\ncandidate: {x: 0}", {"convex": False}),
    ],
)
def test_verify(text, expected):
    assert mismatches(verify(text), expected) == {}


@pytest.mark.parametrize(
    "text",
    [
        "minimize: (erf - 1)^2\ncandidate: {erf: 1}",
        "variables: [erf]\nminimize: (erf - 1)^2\ncandidate: {erf: 1}",
        "parameters: {erf: 1}\nminimize: (x - erf)^2\ncandidate: {x: 1}",
    ],
)
def test_its_name_may_still_be_a_variable_or_a_parameter(text):
    assert verify(text)["verdict"] == "YES"


def test_exact_values():
    signs = {"erf(-1) + erf(1)": 0, "erf(sin(1)^2 + cos(1)^2 - 1)": 0, "erf(sqrt(8)/2) - erf(sqrt(2))": 0}
    signs |= {"erf(20) - 1": -1, "erf(1 - pi) + erf(pi - 1)": 0}
    assert {text: constant_sign(sympy.S(0) + read_constant(text)) for text in signs} == signs


def test_enumerate_and_dual():
    optimum = enumeration("minimize: erf(x)")["optimum"]
    assert (optimum["status"], optimum["value"]["exact"]) == ("not_attained", "-1")
    found = duality("minimize: erf(x)\nconstraints: [x >= 1]")
    assert found["gap"]["approx"] == pytest.approx(1 + math.erf(1))


def test_a_picture_and_a_formula():
    request = PlotRequest(file="p.yaml", data=PROBIT.encode(), seconds=20)
    assert build_picture("p.yaml", plot(request), None).scene.candidates
    assert formula("erf(x)").tex == r"\operatorname{erf}(x)"


def test_a_certificate_holds_its_values(tmp_path):
    problem, proof = tmp_path / "p.yaml", tmp_path / "proof.json"
    problem.write_text("minimize: y\nconstraints: [x = erf(1), y >= 0]\ncandidate: {x: erf(1), y: 0}")
    assert cli.run(["verify", str(problem), "--certificate", str(proof)]) == 0
    assert '"erf"' in proof.read_text()
    assert rechecked(json.loads(proof.read_text())).holds


def test_sympy_input():
    x = sympy.Symbol("x")
    assert kktcheck.verify({"minimize": sympy.erf(x) ** 2, "candidate": {"x": 0}}).verdict == "YES"
