"""What a busy machine may change, and what is said of a fact that is left open for lack of time."""

import time

import pytest

from kktcheck.analyses.enumerate import enumerate_problem
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.base.budget import LACK_OF_TIME, OutOfTime, Timekeeper, budget, check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import product, raised, shifted, variable_nodes, weighted_sum
from kktcheck.readers.problem_file import parse_problem
from kktcheck.report.build import build_enumeration
from kktcheck.search.engines.smt import Z3
from kktcheck.search.engines.tucker import _widest
from kktcheck.search.engines.watchdog import interrupted_in_time
from tests.support.verifying import reports, verify

WELLS = "minimize: x^4 - 2*x^2 + x/10\n"


def run_out(*_, **__):
    with budget(-1):
        check_time()


def run_out_quietly(*_, **__):
    with attempt():
        run_out()


@pytest.mark.parametrize("search", [run_out, run_out_quietly])
def test_a_fact_that_time_left_open_says_so(monkeypatch, search):
    monkeypatch.setattr("kktcheck.analyses.verify.description.settle_slater", search)
    monkeypatch.setattr("kktcheck.analyses.verify.description._GLOBAL_STEPS", [("a search", search, 1)])
    found = verify("minimize: x^3 - 3*x\nconstraints: [x^2 <= 9]\ncandidate: [1]\nclaims: {slater: yes}")
    assert (found["verdict"], found["global_optimum"], found["qualifications"]["slater"]) == ("YES", None, None)
    late = {name for name, reason in found["reasons"].items() if LACK_OF_TIME in (reason or "")}
    assert late == {"slater", "slater_refined", "global_optimum"}
    assert LACK_OF_TIME in found["claim_reasons"]["slater"]


def test_a_fact_that_is_open_for_another_cause_does_not(monkeypatch):
    monkeypatch.setattr("kktcheck.analyses.verify.description._GLOBAL_STEPS", [("a search", lambda _: None, 1)])
    found = verify("minimize: x^3 - 3*x\ncandidate: [1]")
    assert found["global_optimum"] is None
    assert LACK_OF_TIME not in found["reasons"]["global_optimum"]


def test_a_verdict_that_time_left_open_says_so(monkeypatch):
    monkeypatch.setattr("kktcheck.analyses.verify.description.climb", lambda _: iter([run_out_quietly()]))
    monkeypatch.setattr("kktcheck.analyses.verify.description.Description.extras", lambda *_: iter(()))
    found = verify("minimize: x^4\ncandidate: [0]")
    assert found["verdict"] == "MAYBE"
    assert LACK_OF_TIME in found["reason"]


@pytest.mark.parametrize(
    "text",
    [
        "minimize: x + y\nconstraints: [x^2 + y^2 <= 1]\ncandidate: [-0.70711, -0.70711]",
        "parameters: {a: real}\nminimize: a*x^2 + x^4\ncandidate: [0]",
    ],
    ids=["digits", "cases"],
)
def test_so_does_one_that_was_never_reached(text):
    (report,) = reports(text, seconds=-1)
    assert report.verdict == "MAYBE"
    assert LACK_OF_TIME in report.verdict_reason


def test_what_waits_for_the_kkt_conditions_shares_their_reason(monkeypatch):
    monkeypatch.setattr("kktcheck.search.local.analysis.kkt_conditions", run_out)
    reasons = verify("minimize: x^2\ncandidate: [0]")["reasons"]
    assert reasons["kkt"] == reasons["stationarity"] == reasons["multipliers_unique"] == LACK_OF_TIME


def test_an_optimum_that_time_left_open_says_so(monkeypatch):
    monkeypatch.setattr("kktcheck.search.enumeration.optimum._Search.by_existence", run_out)
    for name in ("by_argument", "by_curves", "by_solver", "by_quantifiers"):
        monkeypatch.setattr(f"kktcheck.search.enumeration.optimum._Search.{name}", lambda *_: None)
    problem = parse_problem(WELLS + "claims: {status: attained}", need_candidate=False)
    found = build_enumeration("p", enumerate_problem(problem, "p", False, 60), None)
    assert LACK_OF_TIME in found.optimum.reason
    assert LACK_OF_TIME in found.points[0].global_optimum.reason
    assert LACK_OF_TIME in found.claims["status"].explanation


def test_a_solver_that_gets_no_turn_is_not_interrupted():
    calls = []
    with budget(0.1), interrupted_in_time(lambda: calls.append(1)):
        time.sleep(0.3)
    assert calls == []


@pytest.mark.usefixtures("exact")
def test_z3_is_interrupted_when_its_share_is_used():
    x = variable_nodes(8)
    terms = [[product([raised(x[i], 3), x[(i + k) % 8], x[(i * k + 1) % 8]]) for i in range(8)] for k in range(8)]
    sums = [weighted_sum(((i * k) % 7 - 3, term) for i, term in enumerate(row)) for k, row in enumerate(terms, 1)]
    oracle = Z3()
    oracle.solve(1, [(x[0], "=")])  # Loads the library.
    keeper = Timekeeper()
    with pytest.raises(Undecided), budget(0.3):
        oracle.solve(8, [(shifted(node, ONE * k), "=") for k, node in enumerate(sums, 1)])
    assert keeper.ran_out
    assert oracle.solve(1, [(shifted(x[0], ONE), "=")]) == [1]


def test_highs_is_interrupted_when_its_share_is_used():
    rows = {-1 - k: {j: ONE * ((j * k) % 11 - 5) for j in range(30)} for k in range(20)}
    with pytest.raises(OutOfTime), budget(-1):
        _widest(range(30), rows)
