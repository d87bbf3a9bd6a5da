"""Stands in for the examiner, with answers that hang, crash, or spoil the analysis for those after them."""

import os
from functools import partial
from pathlib import Path

from kktcheck.grading import worker as grade
from kktcheck.report.rulings import Ruling
from tests.base.tasks import hold_the_gil

HANGS, CRASHES, UNDECIDED, SPOILS = 66, 13, 7, 99


def _log(line):
    with Path("calls.log").open("a") as log:
        log.write(f"{line}\n")


def _value(claim):
    return claim.points[0][0].value if hasattr(claim, "points") else getattr(claim, "value", claim)


class Examiner:
    """1 and `yes` are right, and `licq` also needs the right solution unless it follows through."""

    def __init__(self, problem, follow_through, seconds):
        self._problem, self._follow_through, self._spoilt = problem, follow_through, False
        _log("analysis")

    def rule(self, name, claims):
        values = {claim: _value(value) for claim, value in claims.items()}
        _log(name)
        if HANGS in values.values():
            hold_the_gil()
        if CRASHES in values.values():
            os.abort()
        if self._spoilt or values[name] == UNDECIDED:
            return Ruling(None)
        self._spoilt = values[name] == SPOILS
        grounded = name != "licq" or self._follow_through or self._problem.candidates or values.get("solution") == 1
        right = bool(grounded) and str(values[name]) in ("1", "True")
        return Ruling(True) if right else Ruling(False, "A hint.", "The answer is 1.")

    def key(self, name):
        return {"solution": "{x: 1}", "optimal_value": "1", "licq": "yes"}.get(name)

    def candidate_is_rounded(self):
        return self._problem.candidates[0][0].value != 1


serve = partial(grade.serve, appoint=Examiner)
