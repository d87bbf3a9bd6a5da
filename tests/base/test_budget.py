"""Shares of time are CPU time, and the wall limit only winds the searches up."""

import hashlib
import math
import threading
import time
from types import SimpleNamespace

import pytest

from kktcheck.arithmetic.attempt import attempt
from kktcheck.base import budget as budgets
from kktcheck.base.budget import LACK_OF_TIME, OutOfTime, Timekeeper, budget, check_time, seconds_left, wall_limit


@pytest.fixture
def clock(monkeypatch):
    """Two clocks that move only when told to."""

    def work(cpu, slowdown=1):
        now.cpu += cpu
        now.wall += cpu * slowdown

    now = SimpleNamespace(cpu=0.0, wall=0.0, work=work)
    monkeypatch.setattr(budgets, "time", SimpleNamespace(thread_time=lambda: now.cpu, monotonic=lambda: now.wall))
    monkeypatch.setattr(budgets, "_TICK", 0)
    return now


def steps_in(seconds, clock, slowdown):
    count = 0
    with attempt(seconds):
        while True:
            clock.work(1 / 8, slowdown)
            check_time()
            count += 1
    return count


@pytest.mark.parametrize("slowdown", [1, 3, 5])
def test_load_does_not_change_a_share(clock, slowdown):
    with wall_limit(57) as limit, budget(54):
        assert [steps_in(seconds_left() / 18, clock, slowdown) for _ in range(3)] == [24, 22, 21]
    assert not limit.has_cut_work


def test_a_search_that_the_wall_limit_ends_leaves_time_for_the_next(clock):
    with wall_limit(57) as limit, budget(54):
        assert steps_in(40, clock, 4) < 320
        assert steps_in(1, clock, 4) == 8
    assert limit.has_cut_work
    assert clock.wall < 57


def test_the_wall_limit_spares_work_that_has_no_budget(clock):
    with wall_limit(-1) as limit, budget(math.inf):
        check_time()
        assert not limit.has_cut_work
        with pytest.raises(OutOfTime), budget(5):
            check_time()


def test_an_inner_budget_is_noticed_at_once(clock):
    with budget(50):
        check_time()
        assert steps_in(1, clock, 1) == 8
        check_time()


def test_a_coarse_clock_does_not_end_a_share_at_its_first_tick(clock, monkeypatch):
    monkeypatch.setattr(budgets, "_TICK", 1 / 64)
    with budget(0.001):
        clock.work(1 / 64)
        check_time()


def test_other_threads_use_up_no_share():
    def spin():
        while time.thread_time() < 0.2:
            hashlib.sha256(bytes(1 << 20))

    with budget(0.1):
        thread = threading.Thread(target=spin)
        thread.start()
        thread.join()
        check_time()


def test_an_overrun_that_was_caught_is_still_known(clock):
    keeper = Timekeeper()
    assert keeper.explain("Open.") == "Open."
    steps_in(1, clock, 1)
    assert keeper.explain("Open.") == f"Open. {LACK_OF_TIME}"
    assert not Timekeeper().ran_out
