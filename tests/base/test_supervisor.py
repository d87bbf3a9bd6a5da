import multiprocessing
import sys

import psutil
import pytest

from kktcheck.base.errors import InputError, Place
from kktcheck.base.processes.supervisor import Supervisor, _running
from kktcheck.base.processes.worker import Task

ACT = Task("tests.base.tasks", "act")
METHODS = [method for method in ("fork", "spawn") if method in multiprocessing.get_all_start_methods()]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture(params=METHODS)
def supervisor(request, monkeypatch):
    monkeypatch.delenv("KKTCHECK_DEBUG", raising=False)
    before = set(_running)
    with Supervisor(ACT, request.param) as running:
        yield running
    assert _running <= before


def test_collects_everything_in_order(supervisor):
    items, stopped = supervisor.run("count", 30)
    assert items[1:] == [0, 1, 2, "x" * 3_000_000]
    assert stopped is None


@pytest.mark.parametrize("behaviour", ["hold_the_gil", "half_write", "chatter"])
def test_deadline_keeps_what_arrived(supervisor, behaviour):
    worker = supervisor.run("talk", 30).items[0]
    items, stopped = supervisor.run(behaviour, 0.25)
    assert items[0] == worker
    assert set(items[1:]) <= {0}
    assert "time limit of 0.25 s" in stopped
    assert not psutil.pid_exists(worker)


@pytest.mark.parametrize(
    ("behaviour", "words"),
    [
        pytest.param("abort", "crashed (SIGABRT)", marks=posix),
        pytest.param("get_killed", "killed (SIGKILL)", marks=posix),
        ("leave", "ended unexpectedly (exit status 0)"),
        ("exhaust_memory", "ran out of memory"),
        ("overrun", "the time ran out"),
        ("divide", "internal error occurred (ZeroDivisionError: division by zero)"),
        ("yield_a_function", "internal error"),
    ],
)
def test_failure_is_told_quietly(supervisor, behaviour, words, capfd):
    items, stopped = supervisor.run(behaviour, 30)
    assert len(items) == 1
    assert words in stopped
    assert "Traceback" not in "".join(capfd.readouterr())


def test_worker_is_kept_after_bad_input_and_replaced_after_failure(supervisor):
    first = supervisor.run("talk", 30).items
    with pytest.raises(InputError, match="unknown name 'z'") as caught:
        supervisor.run("refuse", 30)
    assert caught.value.place == Place("p.yaml", 2, 5, "a: bz")
    assert supervisor.run("divide", 30).items == first
    items, stopped = supervisor.run("talk", 30)
    assert items != first
    assert stopped is None


def test_worker_prints_nothing(supervisor, capfd):
    assert supervisor.run("talk", 30).stopped is None
    assert tuple(capfd.readouterr()) == ("", "")


def test_debugging_shows_the_traceback_on_stderr_only(supervisor, capfd, monkeypatch):
    monkeypatch.setenv("KKTCHECK_DEBUG", "1")
    supervisor.run("talk", 30)
    supervisor.run("divide", 30)
    out, err = capfd.readouterr()
    assert out == ""
    assert "from native code" in err
    assert "yield 1 / 0" in err


def test_deep_recursion_and_long_integers(supervisor):
    items, stopped = supervisor.run("recurse", 30)
    assert items[1:] == [5000, 5001]
    assert "RecursionError" in stopped


def test_task_that_cannot_be_imported():
    with Supervisor(Task("tests.base.absent", "act")) as supervisor:
        items, stopped = supervisor.run(None, 30)
    assert items == []
    assert "ModuleNotFoundError" in stopped
