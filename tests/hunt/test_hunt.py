"""The quick form of `benchmarks/hunt.py`, and that its judges notice what is false."""

import pytest

import kktcheck.analyses.verify.certify  # noqa: F401  A forked worker then starts at once.
from kktcheck import api
from kktcheck.base.processes.supervisor import Supervisor
from tests.hunt import judges
from tests.hunt.families import FAMILIES, Trial
from tests.hunt.formulas import mp
from tests.hunt.problems import Sample
from tests.support.dualising import duality
from tests.support.enumerating import enumeration
from tests.support.verifying import verify

ORIGIN = {"x": "0", "y": "0"}


@pytest.mark.parametrize("family", FAMILIES)
def test_nothing_false_and_no_crash(family, tmp_path):
    with Supervisor(api.VERIFY) as supervisor:
        trials = [Trial(family, 1, index, supervisor, 1, tmp_path).run() for index in range(10)]
    assert [(trial.text, trial.faults, trial.crashes) for trial in trials if trial.faults or trial.crashes] == []
    assert {trial.answer for trial in trials} - {"undecided", "refused"}


@pytest.mark.parametrize(
    ("objective", "constraints", "lie"),
    [
        ("x^2 - 1e-40*y^4", [], {"local_optimum": True}),
        ("y - 2*x^2", [("x^2 - y", True)], {"local_optimum": True}),
        ("x^2", [], {"verdict": "YES"}),
        ("x^2 + y^2 - x^4/50", [], {"global_optimum": True}),
        ("x^2 + y^2 + x^3", [], {"convex": True}),
        ("x", [("x", False)], {"kkt": True}),
        ("x", [("-x", False)], {"multipliers": {"c0": {"exact": "2"}}}),
        ("x", [("1e-40 - x", False)], {"feasible": True}),
        ("x", [("-x", False)], {"better_point": {"x": {"exact": "-1"}, "y": {"exact": "0"}}}),
    ],
)
def test_a_lie_about_a_point_is_noticed(objective, constraints, lie):
    sample = Sample(objective, constraints, ORIGIN)
    report, origin = verify(sample.text()), [mp.zero] * 2
    assert list(judges.at_point(sample, report, origin, 0)) == []
    assert list(judges.at_point(sample, report | lie, origin, 0)) != []


def test_lies_about_lists_and_duals_are_noticed():
    sample = Sample("x*y + x", [("x^2 + y^2 - 1", False)], ORIGIN)
    found, dual = enumeration(sample.text()), duality(Sample("x^2 + y^2", [("1 - x", False)], ORIGIN).text())
    assert "lacks" in str(list(judges.enumerated(sample, found | {"points": found["points"][1:]}, 0)))
    for shift in ("+ 1", "- 1"):
        moved = dual | {"dual_function": f"{dual['dual_function']} {shift}"}
        assert list(judges.dualised(Sample("x^2 + y^2", [("1 - x", False)], ORIGIN), moved, 0)) != []
