"""The cap on a worker's memory, and how it winds up before the time limit."""

import json
import mmap
import os
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

import kktcheck
from kktcheck import cli
from kktcheck.base.errors import InputError
from kktcheck.base.processes import memory, supervisor, worker
from kktcheck.base.processes.supervisor import Supervisor
from tests.base.test_supervisor import ACT, METHODS

CAP = 400e6
BREACH = "the analysis ran out of memory at its cap of 400 MB; --memory allows more"
COURSE = Path(__file__).parents[2] / "problems" / "course"
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs the kernel's limit")


@pytest.fixture(autouse=True)
def quiet(monkeypatch):
    monkeypatch.delenv("KKTCHECK_DEBUG", raising=False)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "behaviour",
    ["fill_memory", *(pytest.param(f"starve_{name}", marks=linux) for name in ("flint", "gmp", "numpy", "z3"))],
)
def test_a_breach_is_named_and_keeps_what_arrived(method, behaviour, capfd):
    with Supervisor(ACT, method) as running:
        items, stopped = running.run(behaviour, 60, memory=CAP)
        assert (stopped, len(items) > 0) == (BREACH, True)
        assert running.run("use_some_memory", 60, memory=CAP).stopped is None
    assert tuple(capfd.readouterr()) == ("", "")


def test_the_supervisor_holds_the_cap_where_the_kernel_does_not(monkeypatch):
    monkeypatch.setattr(supervisor, "needs_watching", lambda: True)
    monkeypatch.setattr(memory, "data_bytes", lambda: None)
    monkeypatch.setattr(supervisor, "POLL_SECONDS", 0.02)
    with Supervisor(ACT, METHODS[0]) as running:
        assert running.run("fill_memory", 60, memory=CAP).stopped == BREACH


@linux
def test_the_cap_does_not_count_a_large_parent():
    with mmap.mmap(-1, 600_000_000, flags=mmap.MAP_PRIVATE), Supervisor(ACT, "fork") as running:
        assert running.run("use_some_memory", 60, memory=CAP).stopped is None


@linux
def test_blas_starts_no_threads(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "64")
    with Supervisor(ACT, "spawn") as running:
        assert running.run("count_blas_threads", 60).items[1:] == [0]


@linux
def test_a_lower_limit_of_the_system_is_named():
    code = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)); "
        "from kktcheck.base.processes.supervisor import Supervisor, Task; "
        f"print(Supervisor({ACT!r}).run('starve_gmp', 60, memory=2e9).stopped)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=COURSE.parents[1], capture_output=True, text=True)
    assert done.stdout == "the analysis ran out of memory; ulimit allows 1 GB, and --memory 2 GB\n"


@pytest.mark.parametrize(("size", "count"), [("2GB", 2e9), ("500 mb", 5e8), ("1.5G", 1.5e9), ("inf", float("inf"))])
def test_sizes(size, count):
    assert memory.bytes_in(size) == count


@pytest.mark.parametrize("size", ["500", 2, "lots", "-1GB", "1MB", None])
def test_bad_sizes(size):
    with pytest.raises(InputError, match="--memory"):
        kktcheck.verify(minimize="x^2", point=[0], memory=size)


@pytest.mark.parametrize(
    "words",
    [
        *([command, "example:disk"] for command in ("verify", "enumerate", "dual", "plot")),
        ["recheck", __file__],
        *([command, str(COURSE / "assignment.yaml")] for command in ("check", "template")),
        *([command, str(COURSE / "assignment.yaml"), __file__] for command in ("grade", "lint")),
    ],
    ids=lambda words: words[0],
)
def test_every_command_caps_its_worker(words, monkeypatch, tmp_path):
    class Seen(Exception):
        pass

    def submit(self, request, seconds, task=None, memory=None):
        raise Seen(memory)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Supervisor, "submit", submit)
    monkeypatch.setattr(Supervisor, "warm_up", lambda _: None)
    for option, count in (([], 2e9), (["--memory", "300MB"], 3e8)):
        with pytest.raises(Seen) as seen:
            cli.run([*words, *option])
        assert seen.value.args == (count,)


def test_a_breach_in_verify_keeps_the_facts(monkeypatch, tmp_path, capfd):
    monkeypatch.setattr("kktcheck.api.VERIFY", worker.Task("tests.base.verify_task", "verify"))
    (tmp_path / "p").write_text("fill_memory")
    assert cli.run(["verify", str(tmp_path / "p"), "--memory", "400MB", "--format", "json"]) == 3
    found = json.loads(capfd.readouterr().out)
    assert (found["feasible"], found["stopped"]) == (True, BREACH)


@pytest.mark.skipif("fork" not in METHODS, reason="changes the worker's constants")
def test_a_search_winds_up_before_the_time_limit_and_its_worker_is_replaced(monkeypatch):
    monkeypatch.setattr(worker, "_WIND_UP_SHARE", 0.99)
    monkeypatch.setattr(worker, "_WIND_UP_SECONDS", 30)
    with Supervisor(ACT, "fork") as running:
        (first, word), stopped = running.run("wait_out_a_share", 30)
        assert (word, stopped) == ("wound up", "the time limit of 30 s ran out; --timeout allows more")
        assert running.run("talk", 30).items != [first]


def test_a_thread_that_has_ended_leaves_no_worker():
    def held():
        return set(supervisor._running), {child.pid for child in psutil.Process().children()}, open_files()

    def open_files():
        return len(os.listdir("/proc/self/fd")) if sys.platform == "linux" else None

    before, verdicts = held(), []
    thread = threading.Thread(target=lambda: verdicts.append(kktcheck.verify(minimize="x^2", point=[0]).verdict))
    thread.start()
    thread.join()
    assert (verdicts, held()) == (["YES"], before)
