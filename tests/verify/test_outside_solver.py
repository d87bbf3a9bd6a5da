"""Compares with cvxpy on random problems with kinks and cones."""

import numpy as np
import pytest

from kktcheck.render.json import report_object
from tests.support.outside import FAMILIES
from tests.support.verifying import SECONDS, verdict_only

RUNS = 10

pytestmark = pytest.mark.filterwarnings("ignore:Solution may be inaccurate")


def floats(value):
    return np.array([floats(entry) for entry in value] if isinstance(value, list) else value["approx"])


def multiplier(report, name):
    """That of a vector constraint has one name for each entry."""
    found = report["multipliers"]
    return floats(found.get(name) or [value for key, value in found.items() if key.startswith(f"{name}[")])


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_solutions_are_accepted_with_the_same_multipliers(family):
    for seed in range(RUNS):
        solved = family(np.random.default_rng(seed), 3 + seed % 3)
        report = report_object(verdict_only(solved.file(), SECONDS))
        assert (report["kkt"], report["local_optimum"]) == (True, True), seed
        assert report["objective"]["approx"] == pytest.approx(solved.value, rel=1e-6, abs=1e-8)
        for name, dual in solved.duals.items() if report["multipliers_unique"] else ():
            assert multiplier(report, name) == pytest.approx(dual, abs=1e-3), (seed, name)


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_disturbed_points_are_refused(family):
    for seed in range(RUNS):
        rng = np.random.default_rng(seed)
        solved = family(rng, 3 + seed % 3)
        report = verdict_only(solved.file(solved.disturbed(rng)), SECONDS)
        assert (report.verdict, report.rounded) == ("NO", False), seed
