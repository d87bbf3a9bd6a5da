from dataclasses import replace

import pytest

from kktcheck.report.exit_status import ExitStatus, exit_status, gravest
from kktcheck.report.model import Finding, Report
from tests.render.samples import STATEMENT


@pytest.mark.parametrize(("holds", "status"), [(True, 0), (False, 1), (None, 3)])
def test_local_optimality_decides_unless_there_are_claims(holds, status):
    report = Report("p.yaml", STATEMENT, verdict="MAYBE", local_optimum=Finding(holds))
    assert exit_status(report) == status
    assert exit_status(replace(report, statement=replace(STATEMENT, claims=("kkt",)))) == 3


@pytest.mark.parametrize(("statuses", "status"), [((0, 3, 1, 2), 2), ((0, 3, 1), 1), ((0, 3), 3), ((0, 0), 0)])
def test_gravest(statuses, status):
    assert gravest(map(ExitStatus, statuses)) == status
