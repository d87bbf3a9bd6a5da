"""Problems whose KKT points and optimum are known."""

from collections import Counter
from pathlib import Path

import pytest
import yaml

from tests.support.enumerating import enumeration
from tests.support.reasons import unexplained
from tests.support.verifying import mismatches

CASES = {
    case["id"]: case
    for file in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for case in yaml.safe_load(file.read_text(encoding="utf-8"))
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_case(case):
    found, expected = enumeration(case["problem"]), dict(case["expect"])
    for key in {"points", "irregular_points"} & expected.keys():
        wanted = expected.pop(key)
        assert len(found[key]) == len(wanted)
        for point in wanted:
            assert any(not mismatches(report, {"point": point}) for report in found[key]), point
    summary = {
        "point_count": len(found["points"]),
        "family_dimensions": sorted({family["dimension"] for family in found["families"]}),
        "irregular_dimensions": [family["dimension"] for family in found["irregular_families"]],
        "verdict_counts": Counter(report["verdict"] for report in found["points"]),
    }
    assert mismatches(found | summary, expected) == {}
    assert unexplained(found) == []
    values = [value for report in found["points"] if (value := report["objective"]["approx"]) is not None]
    assert values == sorted(values, reverse="maximize" in case["problem"])
