"""Fuzzes one of the readers, from the examples. Any end but a result or an InputError is a fault.

Usage: pip install atheris && python benchmarks/fuzz.py READER [-max_total_time=SECONDS] [other libFuzzer options]
"""

import json
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["kktcheck.readers", "kktcheck.proof.certificates"]):
    from kktcheck.analyses.recheck import recheck_certificate
    from kktcheck.arithmetic.numbers.real import fresh_numbers
    from kktcheck.base.errors import InputError
    from kktcheck.grading.assignment_file import AssignmentFile, read_assignment, read_overrides
    from kktcheck.grading.submission_file import read_submission
    from kktcheck.proof.certificates.document import read_certificate
    from kktcheck.readers.expressions.functions import FUNCTIONS
    from kktcheck.readers.problem_file import read_problem
    from kktcheck.readers.source import decoded

ROOT = Path(__file__).resolve().parent.parent
WORDS = [*(f"{name}(" for name in FUNCTIONS), " for i in 1..3", ">>", "<=", "^-", "1e9", "/0", "claims: {", "&a ", "*a"]
LIMITS = ["-timeout=20", "-rss_limit_mb=2000"]
FILE = "input.yaml"


@cache
def course() -> AssignmentFile:
    return read_assignment("assignment.yaml")


def problem() -> None:
    read_problem(FILE, need_candidate=False)


def table() -> None:
    for column in ("", ", column: y"):
        with suppress(InputError):
            read_problem("p.yaml", b"parameters: {t: {csv: input.yaml%s}}\nminimize: x" % column.encode(), point="0")


def assignment() -> None:
    read_assignment(FILE)


def overrides() -> None:
    list(read_overrides(FILE, course().entries))


def submission() -> None:
    entries = course().entries
    for (name, claim), given in read_submission(
        FILE, {n: entry.points for n, entry in entries.items()}
    ).answers.items():
        with suppress(InputError):
            if not isinstance(given, InputError):
                entries[name].reading.answers.read(claim, given[1])


def certificate() -> None:
    list(recheck_certificate(read_certificate(decoded(Path(FILE).read_bytes(), FILE))))


READERS = {
    problem: "problems/**/*.yaml",
    table: "problems/**/*.csv",
    assignment: "problems/course/assignment.yaml",
    overrides: "problems/course/overrides.yaml",
    submission: "problems/course/submissions/*.yaml",
    certificate: "tests/proof/certificates/version*/*.json",
}


def seed(path: Path) -> bytes:
    if path.suffix == ".json":
        return json.dumps(json.loads(path.read_bytes()), separators=(",", ":")).encode()
    lines = [line for line in path.read_bytes().splitlines(keepends=True) if not line.startswith(b"#")]
    return b"".join(lines[:6] if path.suffix == ".csv" else lines)


def main() -> None:
    reader = next((reader for reader in READERS if [reader.__name__] == sys.argv[1:2]), None)
    if reader is None:
        sys.exit(f"{__doc__}\nReaders: {', '.join(reader.__name__ for reader in READERS)}")

    def read(data: bytes) -> None:
        Path(FILE).write_bytes(data)
        with suppress(InputError), fresh_numbers():
            reader()

    os.chdir(shutil.copytree(ROOT / "problems/course", tempfile.mkdtemp(), dirs_exist_ok=True))
    os.mkdir("seeds")
    Path("words").write_text("".join(f'"{word}"\n' for word in WORDS))
    for number, path in enumerate(ROOT.glob(READERS[reader])):
        Path("seeds", str(number)).write_bytes(seed(path))
    sys.set_int_max_str_digits(0)  # As in the worker.
    atheris.Setup(
        [sys.argv[0], *LIMITS, *sys.argv[2:], "-dict=words", f"-artifact_prefix={os.getcwd()}/", "seeds"], read
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
