"""Problems with known answers. `expect` is part of the JSON report; keys under `may_be_null` may be undecided."""

from pathlib import Path

import pytest
import yaml

from tests.support.reasons import unexplained
from tests.support.verifying import SECONDS, mismatches, verify

CASES = {
    f"{file.stem}-{case['id']}": case
    for file in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for case in yaml.safe_load(file.read_text(encoding="utf-8"))
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_case(case):
    # The global search gets a small share of the limit, which must be ample on a slow machine too.
    is_global = case["expect"].get("global_optimum") is not None and "global_optimum" not in case.get("may_be_null", ())
    report = verify(case["problem"], seconds=SECONDS * (5 if is_global else 1), **case.get("options", {}))
    assert mismatches(report, case["expect"], case.get("may_be_null", ()), float(case.get("rtol", 1e-7))) == {}
    assert unexplained(report) == []
