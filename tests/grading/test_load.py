"""Work that the time limit cut short on a busy machine costs no other answer."""

import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from kktcheck import api
from kktcheck.base.budget import OutOfTime, budget, check_time
from kktcheck.base.processes import worker
from kktcheck.grading import worker as grade
from kktcheck.report.rulings import Ruling


class Examiner:
    """Its analysis is kept for all answers. The first time, the machine is too busy to finish it."""

    def __init__(self, *_):
        self._is_analysed = Path("idle").exists()
        Path("idle").touch()
        with suppress(OutOfTime), budget(1000):
            while not self._is_analysed:
                time.sleep(0.01)
                check_time()

    def rule(self, name, claims):
        return Ruling(self._is_analysed or name in Path("easy").read_text().split() or None)

    def key(self, name):
        return None


serve = partial(grade.serve, appoint=Examiner)


@pytest.mark.skipif(sys.platform != "linux", reason="changes the worker's constants")
@pytest.mark.parametrize("easy", ["", "solution"])
def test_a_busy_moment_changes_no_mark(write, hand_in, monkeypatch, easy):
    monkeypatch.setattr(api, "HOMEWORK", worker.Task("tests.grading.test_load", "serve"))
    monkeypatch.setenv("KKTCHECK_START_METHOD", "fork")
    monkeypatch.setattr(worker, "_WIND_UP_SHARE", 0.99)
    monkeypatch.setattr(worker, "_WIND_UP_SECONDS", 60)
    write("easy", easy)
    hand_in("ada")
    hand_in("bob", optimal_value="2")
    book = api.grade("a.yaml", "class", jobs=1)
    assert [mark.status for _, _, mark in book.marks()] == ["right"] * 6
