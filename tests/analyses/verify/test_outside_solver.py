"""Compares with cvxpy on random problems with kinks and cones."""

import numpy as np
import pytest

from kktcheck.report.json import to_json
from tests.support.outside import FAMILIES, dual_error
from tests.support.verifying import SECONDS, verdict_only

RUNS = 10

pytestmark = pytest.mark.filterwarnings("ignore:Solution may be inaccurate")


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_solutions_are_accepted_with_the_same_multipliers(family):
    for seed in range(RUNS):
        solved = family(np.random.default_rng(seed), 3 + seed % 3)
        report = to_json(verdict_only(solved.file(), SECONDS))
        assert (report["kkt"], report["local_optimum"]) == (True, True), seed
        assert report["objective"]["approx"] == pytest.approx(solved.value, rel=1e-6, abs=1e-8)
        assert dual_error(solved, report) < 1e-3, seed


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_disturbed_points_are_refused(family):
    for seed in range(RUNS):
        rng = np.random.default_rng(seed)
        solved = family(rng, 3 + seed % 3)
        report = verdict_only(solved.file(solved.disturbed(rng)), SECONDS)
        assert (report.verdict, report.rounded) == ("NO", False), seed
