"""Times every feature, from the command line and from Python, on small inputs and on large ones from a seed.

One unit is `python -c "import sympy"`, timed between the runs. Exits with 1 if an answer is not the planted one.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import against_sympy as polynomials
import classroom
import large
import numpy as np
import yaml

ROOT = Path(__file__).resolve().parent.parent
TEXTBOOK = (ROOT / "problems/disk.yaml").read_text(encoding="utf-8")
SCALED = [
    # A problem, its usual size, and the factor by which it grows.
    (large.dense_qp, 200, 3),
    (large.noisy_qp, 200, 3),
    (large.degenerate_lp, 100, 3),
    (large.sdp, 20, 3),
    (large.logistic, 30, 3),
    (large.eigenvector, 50, 3),
    (large.transport, 20, 3),
    (large.pendulum, 100, 3),
    (large.rosenbrock, 1000, 10),
    (large.saddle, 500, 10),
    (large.entropy, 200, 10),
]
REPEATED_CALL = """
import kktcheck, statistics, sys, time
kktcheck.verify("example:disk")
times = []
while sum(times) < 1 and len(times) < 9:
    start = time.perf_counter()
    getattr(kktcheck, sys.argv[1])(*sys.argv[2:])
    times.append(time.perf_counter() - start)
print(statistics.median(times))
"""
SPARSE_CALL = """
import json, sys, time
sys.path.insert(0, sys.argv[1])
import kktcheck, large, numpy
keys, point = large.tridiagonal_qp(numpy.random.default_rng(int(sys.argv[2])), int(sys.argv[3]), sys.argv[4])
start = time.perf_counter()
found = kktcheck.verify(keys, point, memory="1GB")
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "verdict": found.verdict, "global_optimum": found.global_optimum}))
"""
SPARSE_ROWS = 20_000


class Work(NamedTuple):
    """One row of the table. With several files it shows their median and their slowest."""

    name: str
    command: str
    texts: list[str]
    expected: dict[str, object] | None = None
    is_sparse: bool = False
    """Each text is then a kind of `large.tridiagonal_qp`, which is only given from Python."""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(*arguments: str) -> Run:
    """Of Python, with compiled bytecode. The memory is that of its largest process."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, env=environment, text=True) as process:
        output, (_, status, usage) = process.stdout.read(), os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1, 3):  # A run that fails early would look fast.
        sys.exit(f"{' '.join(arguments)} failed:\n{output}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1), output)


def workloads(seed: int, suite: Path) -> Iterator[Work]:
    rng, draw, complete = np.random.default_rng(seed), random.Random(seed), {"complete": True}
    yield Work("textbook", "verify", [TEXTBOOK] * 5, {"verdict": "YES"})
    yield Work("textbook, rounded", "verify", [TEXTBOOK.replace("-sqrt(2)/2", "-0.707107")] * 3, {"rounded": True})
    yield Work("Hock-Schittkowski", "verify", [case["problem"] for case in yaml.safe_load(suite.read_bytes())])
    for make, size, factor in SCALED:
        for n in (size, size * factor):
            text, expected = make(rng, n)
            yield Work(f"{make.__name__} {n}", "verify", [text], expected)
    for kind in ("exact", "exact, bounds, equalities", "floats", "floats, bounds", "floats, equalities"):
        yield Work(f"tridiagonal_qp {SPARSE_ROWS}, {kind}", "verify", [kind], large.OPTIMUM, is_sparse=True)
    yield Work("dense", "enumerate", [problem.file() for problem in polynomials.problems(seed).values()], complete)
    for size, degree, on_sphere in ((4, 4, False), (5, 3, True), (4, 4, True), (6, 3, True), (5, 4, False)):
        names = [f"x{i}" for i in range(1, size + 1)]
        objective, sphere = polynomials.dense(draw, names, degree), polynomials.sphere(names, 1)
        problem = polynomials.Problem(names, objective, [], [sphere] * on_sphere)
        yield Work(f"degree {degree} in {size}{', sphere' * on_sphere}", "enumerate", [problem.file()], complete)
    (qp, _), (program, strong) = large.dense_qp(rng, 200), large.linear_program(rng, 120)
    yield Work("textbook", "dual", [TEXTBOOK] * 3, strong)
    yield Work("linear_program 120", "dual", [program], strong)
    yield Work("textbook", "recheck", [TEXTBOOK] * 3, {"holds": True})
    yield Work("dense_qp 200", "recheck", [qp], {"holds": True})
    yield Work("textbook", "plot", [TEXTBOOK])
    yield Work("dense_qp 50", "plot", [large.dense_qp(rng, 50)[0]])
    yield from (Work(f"{count} students", "grade", [str(count)]) for count in (10, 1000))


def measure(work: Work, text: str, seed: int, folder: Path) -> tuple[Run, float, list[str]]:
    """The command line's run, the seconds of a repeated call from Python, and what is wrong with the answer."""
    if work.is_sparse:
        done = run("-c", SPARSE_CALL, str(ROOT / "benchmarks"), str(seed), str(SPARSE_ROWS), text)
        return done, json.loads(done.output)["seconds"], _faults(work, done)
    file = folder / "problem.yaml"
    file.write_text(text, encoding="utf-8")
    paths, options = [str(file)], ["-o", str(folder / "plot.png")] if work.command == "plot" else ["--format", "json"]
    if work.command == "recheck":
        paths = [str(folder / "proof.json")]
        run("-m", "kktcheck", "verify", str(file), "--certificate", *paths)
    if work.command == "grade":
        marks = classroom.write_class(folder, int(text), seed)
        paths = [str(folder / "assignment.yaml"), str(folder / "class")]
    done = run("-m", "kktcheck", work.command, *paths, *options)
    faults = _faults(work, done)
    faults += classroom.faults(marks, json.loads(done.output)) if work.command == "grade" else []
    return done, float(run("-c", REPEATED_CALL, work.command, *paths).output), faults


def _faults(work: Work, done: Run) -> list[str]:
    return [key for key, value in (work.expected or {}).items() if json.loads(done.output)[key] != value]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="a pattern for the rows, such as 'verify.*qp'")
    suite = ROOT / "tests/analyses/verify/cases/hock_schittkowski.yaml"
    parser.add_argument("--suite", type=Path, default=suite, help="other Hock-Schittkowski cases")
    options = parser.parse_args()
    run("-m", "kktcheck", "verify", "example:disk")
    units, rows, faults = [], [], []
    for work in workloads(options.seed, options.suite):
        if re.search(options.only, f"{work.command} {work.name}"):
            print(work.command, work.name, file=sys.stderr)
            units.append(run("-c", "import sympy").seconds)
            rows.append((work, []))
            for text in work.texts:
                with tempfile.TemporaryDirectory() as folder:
                    *result, wrong = measure(work, text, options.seed, Path(folder))
                rows[-1][1].append(result)
                faults += [f"{work.command} {work.name}: {fault}" for fault in wrong]
    unit = statistics.median(units + [run("-c", "import sympy").seconds for _ in range(3)])
    print(f"One unit is {unit:.2f} s.\n\n| command | input | units | from Python | peak MB |\n{'| --- ' * 5}|")
    for work, results in rows:
        times = [done.seconds / unit for done, _ in results]
        median = statistics.median(times)
        slowest = f" (slowest {max(times):.1f})" * (len(set(work.texts)) > 1)
        repeated, memory = statistics.median(s for _, s in results) / unit, max(done.megabytes for done, _ in results)
        print(f"| `{work.command}` | {work.name} | {median:.1f}{slowest} | {repeated:.2f} | {memory:.0f} |")
    print(*faults[:20], sep="\n", end="\n" * bool(faults))
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
