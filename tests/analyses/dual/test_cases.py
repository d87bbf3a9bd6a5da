"""Duals that are known. `written` holds lines of the dual problem, and `expect` part of the JSON report."""

from pathlib import Path

import pytest
import yaml

from tests.support.dualising import as_float, duality, optimal_value
from tests.support.reasons import unexplained
from tests.support.verifying import mismatches

CASES = {
    case["id"]: case for case in yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text(encoding="utf-8"))
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_case(case):
    found = duality(case["problem"], **case.get("options", {}))
    assert mismatches(found, case["expect"]) == {}
    assert unexplained(found) == []
    lines = {line.strip().removeprefix("- ") for line in (found["dual_problem"] or "").splitlines()}
    assert [line for line in case.get("written", ()) if line not in lines] == []
    if case.get("written"):
        assert optimal_value(found["dual_problem"]) == pytest.approx(as_float(found["dual_value"]))
