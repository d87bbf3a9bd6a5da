"""Runs `verify` on cvxpy's solutions of random problems with kinks and cones, and on disturbed copies of them."""

import argparse
import statistics
import sys
import time
import warnings
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent))

from kktcheck.render.json import report_object
from tests.support.outside import FAMILIES, dual_error
from tests.support.verifying import verdict_only


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="problems of each family")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    print("family | accepted | called NO | largest error of a dual | disturbed: NO, accepted | median seconds")
    for name, family in FAMILIES.items():
        reports, disturbed, seconds, errors = [], [], [], [0.0]
        for index in range(options.count):
            rng = np.random.default_rng([options.seed, index])
            solved, start = family(rng, 3 + index % 6), time.perf_counter()
            reports.append(verdict_only(solved.file(), 54))
            seconds.append(time.perf_counter() - start)
            errors.append(dual_error(solved, report_object(reports[-1])))
            disturbed.append(verdict_only(solved.file(solved.disturbed(rng)), 54))
        accepted, wrongly = (sum(bool(r.local_optimum.holds) for r in group) for group in (reports, disturbed))
        refused, rightly = ([r.verdict for r in group].count("NO") for group in (reports, disturbed))
        cells = (
            name,
            accepted,
            refused,
            f"{max(errors):.0e}",
            f"{rightly}, {wrongly}",
            f"{statistics.median(seconds):.2f}",
        )
        print(*cells, sep=" | ")


if __name__ == "__main__":
    main()
