from dataclasses import replace

import pytest

from kktcheck.report.enumeration import Enumeration
from kktcheck.report.exit_status import ExitStatus, exit_status, gravest
from kktcheck.report.model import Finding, Report
from kktcheck.report.rulings import Ruling
from tests.report.samples import STATEMENT


@pytest.mark.parametrize(("holds", "status"), [(True, 0), (False, 1), (None, 3)])
def test_local_optimality_decides_unless_there_are_claims(holds, status):
    report = Report("p.yaml", STATEMENT, verdict="MAYBE", local_optimum=Finding(holds))
    assert exit_status(report) == status
    assert exit_status(replace(report, statement=replace(STATEMENT, claims=("kkt",)))) == 3


@pytest.mark.parametrize(
    ("facts", "complete", "of_verify", "of_enumerate"),
    [((True, True), True, 0, 0), ((True, True), None, 0, 3), ((None, False), None, 1, 1), ((True,), True, 3, 3)],
)
def test_claims_decide(facts, complete, of_verify, of_enumerate):
    statement = replace(STATEMENT, claims=("kkt", "licq"))
    claims = dict(zip(statement.claims, map(Ruling, facts), strict=False))
    assert exit_status(Report("p", statement, local_optimum=Finding(False), claims=claims)) == of_verify
    assert exit_status(Enumeration("p", statement, complete=Finding(complete), claims=claims)) == of_enumerate


@pytest.mark.parametrize(("statuses", "status"), [((0, 3, 1, 2), 2), ((0, 3, 1), 1), ((0, 3), 3), ((0, 0), 0)])
def test_gravest(statuses, status):
    assert gravest(map(ExitStatus, statuses)) == status
