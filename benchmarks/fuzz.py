"""Fuzzes the reader of problem files, from the gallery. Any end but a problem or an InputError is a fault.

Usage: pip install atheris && python benchmarks/fuzz.py [-max_total_time=SECONDS] [-seed=N] [other libFuzzer options]
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["kktcheck.syntax"]):
    from kktcheck.base.errors import InputError
    from kktcheck.base.gallery import examples
    from kktcheck.numbers.real import fresh_numbers
    from kktcheck.syntax.functions import FUNCTIONS
    from kktcheck.syntax.problem_file import read_problem

WORDS = [*(f"{name}(" for name in FUNCTIONS), " for i in 1..3", ">>", "<=", "^-", "1e9", "/0", "claims: {", "&a ", "*a"]
LIMITS = ["-timeout=20", "-rss_limit_mb=2000", "-max_len=1500"]


def read(data: bytes) -> None:
    with suppress(InputError), fresh_numbers():
        read_problem("problem.yaml", data, need_candidate=False)


def main() -> None:
    folder = Path(tempfile.mkdtemp())
    (folder / "seeds").mkdir()
    (folder / "words").write_text("".join(f'"{word}"\n' for word in WORDS))
    for number, path in enumerate(examples().values()):
        lines = path.read_bytes().splitlines(keepends=True)
        (folder / "seeds" / str(number)).write_bytes(b"".join(line for line in lines if not line.startswith(b"#")))
    sys.set_int_max_str_digits(0)  # As in the worker.
    places = [f"-dict={folder / 'words'}", f"-artifact_prefix={folder}/", str(folder / "seeds")]
    atheris.Setup([sys.argv[0], *LIMITS, *sys.argv[1:], *places], read)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
