"""Each null fact says why, and what it says is true of its state."""

import pytest

from kktcheck.analyses.dual.task import dual_of
from kktcheck.analyses.enumerate import enumerate_problem
from kktcheck.analyses.verify.task import verify_problem
from kktcheck.base.budget import LACK_OF_TIME
from kktcheck.base.errors import Undecided
from kktcheck.proof.fact import Rejected
from kktcheck.readers.problem_file import parse_problem
from kktcheck.report.build import build_duality, build_enumeration, build_reports
from kktcheck.report.json import to_json
from tests.support.reasons import unexplained
from tests.support.verifying import reports, verify

BOUNDED = "minimize: x^2\nconstraints: x >= 1\ncandidate: [1]\nclaims: {kkt: yes}"


@pytest.mark.parametrize(
    ("problem", "fact", "words"),
    [
        ("minimize: log(x); candidate: [-1]", "licq", "outside the domain"),
        ("minimize: x; constraints: [x >= 1]; candidate: [0]", "stationarity", "not feasible"),
        ("minimize: x; constraints: [x >= 1]; candidate: [0]", "kind", "not feasible"),
        ("minimize: x; candidate: [0]", "sufficient", "not a KKT point"),
        ("minimize: x; constraints: [x >= -1]; candidate: [0]", "dual_feasibility", "of the active constraints"),
        ("minimize: abs(x); candidate: [0]", "sufficient", "second derivatives"),
        ("minimize: abs(x); candidate: [0]", "abadie", "kink"),
        ("minimize: abs(x) + 2*x; candidate: [0]", "stationarity", "only as a whole"),
        ("minimize: -abs(x); candidate: [0]", "kkt", "not convex"),
        ("maximize: abs(x); candidate: [0]", "kkt", "enters the problem in a way that is not convex"),
        ("minimize: -abs(x); candidate: [0]", "necessary", "open whether the point is a KKT point"),
        ("minimize: x^2; claims: {convex: yes}", "feasible", "no candidate"),
        ("parameters: {a: real}; minimize: a*x^2; candidate: [0]", "local_optimum", "for all values"),
        ("parameters: {a: real}; minimize: a*x^2; candidate: [0]", "kind", "for all values"),
    ],
)
def test_what_does_not_apply(problem, fact, words):
    found = verify(problem.replace("; ", "\n"))
    assert words in found["reasons"][fact]
    assert unexplained(found) == []


@pytest.mark.parametrize(
    ("failure", "cause"), [(Undecided("z3 gave up"), " (z3 gave up)"), (Rejected("a feasible point is better"), "")]
)
def test_a_method_tells_its_cause_but_not_a_complaint_about_a_guess(monkeypatch, failure, cause):
    def fail(_):
        raise failure

    monkeypatch.setattr("kktcheck.analyses.verify.description._GLOBAL_STEPS", [("z3", fail, 1)])
    found = verify("minimize: x^3 - 3*x\ncandidate: [1]")
    assert found["reasons"]["global_optimum"] == f"These methods did not settle it: z3{cause}."


@pytest.mark.parametrize(("sense", "other"), [("minimize: x^2", "maximum"), ("maximize: -x^2", "minimum")])
def test_the_kind_names_the_sense_that_is_open(monkeypatch, sense, other):
    monkeypatch.setattr("kktcheck.analyses.verify.description.settle", lambda *_: None)
    assert verify(f"{sense}\ncandidate: [0]")["reasons"]["kind"] == f"It is open whether the point is a local {other}."


@pytest.mark.parametrize(
    ("run", "build"),
    [
        (lambda problem: verify_problem(problem, 60), lambda *given: build_reports(*given)[0]),
        (lambda problem: enumerate_problem(problem, "p", False, 60), build_enumeration),
        (lambda problem: dual_of(problem, "p", (), False, 60), build_duality),
    ],
    ids=["verify", "enumerate", "dual"],
)
@pytest.mark.parametrize("text", [BOUNDED, BOUNDED.replace(">= 1", ">= a") + "\nparameters: {a: real}"])
def test_wherever_work_stops(run, build, text):
    updates = list(run(parse_problem(text)))
    for count in range(len(updates) + 1):
        assert unexplained(to_json(build("p", updates[:count], "the worker crashed"))) == []
    assert "crashed" not in str(to_json(build("p", updates, None)))


@pytest.mark.parametrize(
    "text",
    [BOUNDED, BOUNDED.replace("[1]", "[1.00001]"), "parameters: {a: real}\nminimize: a*x^2\ncandidate: [0]"],
    ids=["exact", "digits", "cases"],
)
def test_with_no_time_at_all(text):
    (report,) = reports(text, seconds=-1)
    assert unexplained(to_json(report)) == []
    assert LACK_OF_TIME in report.verdict_reason or report.verdict == "YES"
