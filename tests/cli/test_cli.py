import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from kktcheck import api, cli
from kktcheck.base.errors import InputError
from kktcheck.base.processes.worker import Task

ROOT = Path(__file__).parents[2]
TASK = Task("tests.base.verify_task", "verify")
ENUMERATE = TASK._replace(function="enumerate_points")
SETUP = f"import sys; from kktcheck import api, cli; api.VERIFY = api.{TASK!r}; api.ENUMERATE = api.{ENUMERATE!r}; "
PROGRAM = [sys.executable, "-c", SETUP + "cli.main()"]
# A test run in the background inherits an ignored SIGINT, which the command would respect.
INTERRUPTIBLE = [
    sys.executable,
    "-c",
    SETUP + "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); cli.main()",
]
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for word in ("yes", "no", "maybe", "bad", "claims", "hang", "echo"):
        (tmp_path / word).write_text(word)
    (tmp_path / "two").write_text("yes no")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(api, "VERIFY", TASK)
    monkeypatch.setattr(api, "ENUMERATE", ENUMERATE)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in ("KKTCHECK_DEBUG", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def run(capfd):
    return lambda *words: (cli.run(words), *capfd.readouterr())


@pytest.fixture
def run_json(run):
    def parsed(*words, command="verify"):
        status, out, err = run(command, *words, "--format", "json")
        assert err == ""
        return status, json.loads(out)

    return parsed


@pytest.mark.parametrize(
    ("file", "status", "verdict"), [("yes", 0, "YES"), ("no", 1, "NO"), ("maybe", 3, "MAYBE"), ("claims", 3, "YES")]
)
def test_one_file(run, run_json, file, status, verdict):
    got, report = run_json(file)
    assert (got, report["verdict"], report["file"]) == (status, verdict, file)
    got, out, err = run("verify", file)
    assert (got, err) == (status, "")
    assert f"Verdict: {verdict}" in out
    assert "noise" not in out


def test_options_reach_the_task(run_json):
    assert run_json("echo")[1]["reason"] == "(None, None, None, 60.0)"
    options = ("--point", "x=1, y=2", "--order", "4", "--tolerance", "1e-3", "--timeout", "inf")
    assert run_json("echo", *options)[1]["reason"] == "('x=1, y=2', 4, '1e-3', 1000000.0)"


def test_bad_files_keep_their_place_and_the_rest_run(run_json):
    status, results = run_json("bad", "two", "absent", "maybe")
    assert status == 2
    assert results[0] == {"error": {"message": "unknown name 'z'", "file": "bad", "line": 2, "column": 15}}
    assert [result.get("verdict") for result in results] == [None, "YES", "NO", None, "MAYBE"]
    assert results[3]["error"]["file"] == "absent"


def test_input_error_goes_to_stderr(run):
    assert run("verify", "bad") == (2, "", "bad:2:15: unknown name 'z'\n    minimize: x + z\n                  ^\n")


@linux
@pytest.mark.parametrize(
    ("fault", "words"), [("abort", "SIGABRT"), ("get_killed", "SIGKILL"), ("exhaust_memory", "memory")]
)
def test_a_dead_worker_leaves_what_it_proved_and_no_more(run_json, fault, words):
    Path(fault).write_text(fault)
    status, (dead, after) = run_json(fault, "yes")
    assert (status, dead["feasible"], dead["kkt"], dead["verdict"], after["verdict"]) == (3, True, None, "MAYBE", "YES")
    assert words in dead["stopped"]


def test_timeout_is_for_each_file_and_keeps_what_was_proved(run_json):
    status, (late, after) = run_json("hang", "yes", "--timeout", "1")
    assert (status, late["feasible"], late["kkt"], late["verdict"]) == (3, True, None, "MAYBE")
    assert "time limit of 1 s" in late["stopped"]
    assert (after["verdict"], after["stopped"]) == ("YES", None)


@pytest.mark.parametrize(
    ("words", "mention"),
    [
        (("yes", "--order", "0"), "--order"),
        (("yes", "no", "--order", "two"), "--order"),
        (("yes", "--timeout", "0"), "--timeout"),
        (("yes", "--timeout", "-1"), "--timeout"),
        (("yes", "--timeout", "nan"), "--timeout"),
        (("yes", "--colour"), "--colour"),
        (("absent",), "no such file"),
        ((".",), "folder"),
        ((), "name a problem file"),
    ],
)
def test_bad_command_line(run, run_json, words, mention):
    status, document = run_json(*words)
    assert status == 2
    assert list(document["error"]) == ["message", "file", "line", "column"]
    assert mention in document["error"]["message"]
    status, out, err = run("verify", *words)
    assert (status, out) == (2, "")
    assert mention in err


def test_unknown_format_and_command(run):
    status, out, err = run("verify", "yes", "--format", "xml")
    assert (status, out) == (2, "")
    assert "xml" in err
    assert run("prove", "yes")[0] == 2


def test_help_and_version(run):
    for words, expected in ((["--help"], 0), (["verify", "--help"], 0), ([], 2)):
        status, out, _ = run(*words)
        assert status == expected
        assert "kktcheck verify disk.yaml" in out
    done = subprocess.run([sys.executable, "-m", "kktcheck", "--version"], capture_output=True, text=True, check=True)
    assert done.stdout.startswith("kktcheck 0.")


def test_api_returns_reports_and_prints_nothing(capfd):
    assert [report.verdict for report in api.verify(Path("two"))] == ["YES", "NO"]
    with pytest.raises(InputError, match="--order"):
        api.verify("yes", order=0)
    assert tuple(capfd.readouterr()) == ("", "")


@pytest.mark.parametrize(("file", "status", "complete"), [("yes", 0, True), ("maybe", 3, None), ("claims", 3, True)])
def test_enumerate(run, run_json, file, status, complete):
    got, found = run_json(file, command="enumerate")
    assert (got, found["complete"], found["cases"], found["points"][0]["verdict"]) == (status, complete, None, "YES")
    got, out, err = run("enumerate", file, "--cases")
    assert (got, err) == (status, "")
    assert "Case 2: disk is active" in out


def test_enumerate_options_reach_the_task(run_json):
    found = run_json("echo", "--order", "3", "--cases", "--timeout", "9", command="enumerate")[1]
    assert found["complete_reason"] == "(3, True, 9.0)"


@pytest.mark.parametrize(
    ("words", "mention"),
    [
        (["bad"], "unknown name"),
        (["absent"], "no such file"),
        (["yes", "--order=0"], "--order"),
        (["yes", "no"], "extra"),
    ],
)
def test_enumerate_refuses_bad_input(run, run_json, words, mention):
    status, document = run_json(*words, command="enumerate")
    assert (status, mention in document["error"]["message"]) == (2, True)
    status, out, err = run("enumerate", *words)
    assert (status, out, mention in err) == (2, "", True)


def test_enumerate_keeps_its_points_when_time_runs_out():
    seen = []
    found = api.enumerate("hang", timeout=1, on_progress=seen.append)
    assert (len(found.points), found.complete.holds, found.optimum.status) == (1, None, "unknown")
    assert "time limit" in found.stopped
    assert (seen[-1].label, seen[-1].done) == ("Active sets", 1)


@linux
def test_ctrl_c_erases_the_progress_bar():
    ours, terminal = os.openpty()
    with subprocess.Popen([*INTERRUPTIBLE, "enumerate", "hang", "--timeout", "20"], stderr=terminal) as parent:
        os.close(terminal)
        shown = b""
        while b"Active sets 1/4" not in shown:
            shown += os.read(ours, 4096)
        parent.send_signal(signal.SIGINT)
        with suppress(OSError):  # How a terminal says that its other end has closed.
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert parent.returncode == 130
    assert shown.endswith(b"\r" + b" " * 79 + b"\r")


@pytest.mark.parametrize("command", ["verify", "enumerate"])
def test_parent_stays_lean(command):
    code = f"cli.run([{command!r}, 'yes', '--format', 'json']); "
    code += "assert not {'sympy', 'flint', 'rich'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", SETUP + code], capture_output=True, check=True)


def test_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "verify", "yes"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


@linux
@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_no_worker_outlives_the_command(method, name, status, monkeypatch):
    monkeypatch.setenv("KKTCHECK_START_METHOD", method)
    command = [*INTERRUPTIBLE, "verify", "hang"]
    note = Path("hang.pid")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as parent:
        try:
            wait_for(lambda: note.exists() and note.read_text().endswith("\n"))
            # A terminal sends Ctrl-C to the whole group.
            (os.killpg if name == "SIGINT" else os.kill)(parent.pid, getattr(signal, name))
            assert parent.communicate(timeout=20) == (b"", b"")
            assert parent.returncode == status
            wait_for(lambda: has_ended(int(note.read_text())))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)
