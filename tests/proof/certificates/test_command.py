import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import kktcheck
from kktcheck import cli
from tests.support.certifying import NEED_OLD_DIGITS, STORED, stored

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def recheck(capfd, file="proof.json"):
    capfd.readouterr()
    return cli.run(["recheck", str(file), "--format", "json"]), json.loads(capfd.readouterr().out)


def test_a_certificate_holds_its_tables_options_and_all_candidates(capfd):
    Path("data.csv").write_bytes(b"\xef\xbb\xbfy\r\n1\r\n3\r\n")
    Path("p.yaml").write_text(
        "parameters: {y: {csv: data.csv}}\nminimize: sum((y - m)^2)\ncandidates: [[2.000001], [1]]"
    )
    assert cli.run(["verify", "p.yaml", "--certificate", "proof.json", "--order", "2"]) == 1
    hashes = {name: hashlib.sha256(Path(name).read_bytes()).hexdigest() for name in ("p.yaml", "data.csv")}
    Path("data.csv").write_text("y\n7\n")
    status, found = recheck(capfd)
    assert (status, found["verdicts"], found["sha256"]) == (0, ["YES", "NO"], hashes)
    assert (found["proofs"][0]["rounded"], found["proofs"][0]["point"]) == (True, {"m": "2"})


def test_the_failing_step_is_named(capfd):
    document = stored("disk")
    document["proofs"][0]["steps"][2]["witness"]["weights"] = {"-1": "-1"}
    Path("proof.json").write_text(json.dumps(document))
    assert cli.run(["recheck", "proof.json"]) == 1
    assert "Step s3 (tucker-certificate) in proof 1" in capfd.readouterr().out


def test_steps_on_a_solvers_word_are_listed(capfd):
    assert cli.run(["recheck", str(STORED["endless"])]) == 3
    words = capfd.readouterr().out
    assert "no-optimum-by-enumeration" in words.partition("On a solver's word")[2]
    assert "It rests on no solver's word." in words


def test_a_sum_of_squares_takes_the_solvers_place():
    quartic = "(x^2 - y^2 + x*z)^2 + (y*z - x*y)^2 + (z^2 + x*y)^2 + (x^2 + y^2 + z^2)^2/10 + x^5"
    assert kktcheck.verify(minimize=quartic, point=[0, 0, 0], certificate="proof.json").verdict == "YES"
    (proof,) = kktcheck.recheck("proof.json").proofs
    assert (proof.verdict, proof.rests_on_solver) == ("YES", False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not JSON"),
        ("minimize: x", "not JSON"),
        ('{"verdict": "YES"}', "lacks"),
        ('{"format": "kktcheck certificate", "version": 3}', "Upgrade"),
        ('{"format": "kktcheck certificate", "version": 1}', "`options` is missing"),
        ('{"a": 1, "a": 2}', "twice"),
        ("[" * 200 + "]" * 200, "nested"),
        ("[" * 200_000, "nested"),
        ("9" * 1_000_000, "digits"),
        (json.dumps(stored("disk") | {"proofs": [{}]}), "proofs[0]: `about` is missing"),
    ],
    ids=range(10),
)
def test_what_is_not_a_certificate_is_refused(text, words, capfd):
    Path("proof.json").write_text(text)
    status, found = recheck(capfd)
    assert status == 2
    assert words in found["error"]["message"]


@pytest.mark.parametrize("exponent", ["1", "1/2"])
def test_a_number_cannot_be_squared_without_end(exponent, capfd):
    document = stored("disk")
    squares = [{"id": f"n{k + 1}", "make": "product", "witness": {"factors": [f"n{k}"] * 2}} for k in range(99)]
    document["proofs"][0]["steps"] = [
        {"id": "n0", "make": "power", "witness": {"base": "3", "exponent": exponent}},
        *squares,
    ]
    Path("proof.json").write_text(json.dumps(document))
    assert "too long" in recheck(capfd)[1]["failure"]["reason"]


def test_recheck_loads_no_search_and_no_solver():
    files = [f"{name}.json" for name in STORED if name not in NEED_OLD_DIGITS]
    for file in map(Path, files):
        file.write_text(json.dumps(stored(file.stem)))
    script = (
        "import sys; from kktcheck.analyses.recheck import recheck; from kktcheck.report.events import Request\n"
        "for file in sys.argv[1:]: assert list(recheck(Request(file=file)))[-1].fields['verdicts']\n"
        "print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *map(os.path.abspath, files)], cwd=ROOT, capture_output=True, text=True
    )
    loaded = done.stdout.split()
    assert "kktcheck.proof.rules.conic" in loaded, done.stderr
    assert [m for m in loaded if m.removeprefix("kktcheck.").split(".")[0] in ("z3", "highspy", "search")] == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("p.yaml --certificate p.yaml", "problem file itself"),
        ("p.yaml --certificate absent/proof.json", "folder is missing"),
        ("p.yaml p.yaml --certificate proof.json", "one problem"),
        ("p.yaml --certificate proof.json", "about a candidate"),
    ],
)
def test_refusals(words, message, capfd):
    Path("p.yaml").write_text("minimize: x^2\nclaims: {convex: yes}")
    assert cli.run(["verify", *words.split()]) == 2
    assert message in capfd.readouterr().err
    assert os.listdir() == ["p.yaml"]


def test_without_a_proof_the_old_file_stays_and_the_status_says_so(capfd):
    Path("proof.json").write_text("old")
    assert cli.run(["verify", "example:disk", "--certificate", "proof.json", "--timeout", "1e-6"]) == 3
    assert "no certificate was written" in capfd.readouterr().out
    assert Path("proof.json").read_text() == "old"


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
@pytest.mark.parametrize(
    "words", ["verify example:disk --certificate", "dual example:dual/svm -o", "plot example:disk -o"]
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(words):
    Path("out.svg").write_text("old")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))"
    script = f"{limit}; from kktcheck.cli import main; main()"
    command = [sys.executable, "-B", "-c", script, *words.split(), "out.svg"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, text=True)
    assert (done.returncode, os.listdir(), Path("out.svg").read_text()) == (2, ["out.svg"], "old")
    assert "cannot write this file" in done.stderr
