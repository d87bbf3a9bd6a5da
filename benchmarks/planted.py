"""Run `verify` on degenerate problems with planted verdicts. Exits with 1 if any answer is wrong or crashes.

python benchmarks/planted.py --count 2000 --seed 7 --failures /tmp/failures
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from kktcheck import api
from kktcheck.base.errors import InputError
from kktcheck.runtime.supervisor import Supervisor
from tests.support.planted import Planted, planted

OUTCOMES = ("right", "undecided", "wrong", "crashed")


def run(problem: Planted, file: Path, seconds: float, supervisor: Supervisor) -> tuple[str, str]:
    """The outcome, and a remark on it. Running out of time is no crash, and keeps what was proved."""
    try:
        (report,) = api.verify(file, timeout=seconds, supervisor=supervisor)
    except InputError as error:
        return "crashed", f"refused: {error.message}"
    outcome = problem.grade(report)
    if outcome != "wrong" and report.stopped and "time limit" not in report.stopped:
        return "crashed", report.stopped
    return outcome, report.stopped or f"got {report.verdict}, local optimum {report.local_optimum.holds}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=int, default=0, help="the index of the first problem")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each problem")
    parser.add_argument("--failures", type=Path, help="a folder for the problems that do not end as right")
    options = parser.parse_args()
    if options.count < 1:
        parser.error("--count must be 1 or more")

    counts: Counter[str] = Counter()
    times = []
    with tempfile.TemporaryDirectory() as folder, Supervisor(api.VERIFY) as supervisor:
        file = Path(folder, "problem.yaml")
        for index in range(options.start, options.start + options.count):
            problem = planted(options.seed, index)
            file.write_text(problem.text)
            started = time.monotonic()
            outcome, remark = run(problem, file, options.timeout, supervisor)
            times.append(time.monotonic() - started)
            counts[outcome] += 1
            if outcome != "right":
                print(f"{outcome:9} {problem.name} ({problem.verdict}, {times[-1]:.1f} s): {remark}", flush=True)
                if options.failures:
                    options.failures.mkdir(parents=True, exist_ok=True)
                    (options.failures / f"{outcome}-{problem.name}.yaml").write_text(problem.text)

    times.sort()
    print(", ".join(f"{counts[o]} {o} ({counts[o] / len(times):.1%})" for o in OUTCOMES))
    percentiles = (f"{p}% within {times[(len(times) * p - 1) // 100]:.2f} s" for p in (50, 90, 99, 100))
    print("whole reports:", ", ".join(percentiles))
    return int(counts["wrong"] + counts["crashed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
