"""Hunts for false statements and crashes in generated problems. Exits with 1 if it finds any.

python benchmarks/hunt.py --count 20000 --seed 7 --failures failures
"""

import argparse
import multiprocessing
import os
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

# Loaded here, so that a worker that is forked after a time limit starts at once.
from kktcheck import api
from kktcheck.base.processes.pool import cores
from kktcheck.base.processes.supervisor import Supervisor
from tests.hunt.families import FAMILIES, Trial


@cache
def supervisor() -> Supervisor:
    return Supervisor(api.VERIFY, "fork")


def run(options: argparse.Namespace, folder: Path, job: tuple[str, int]) -> tuple[Trial, float]:
    started, trial = time.monotonic(), Trial(job[0], options.seed, job[1], supervisor(), options.timeout, folder)
    try:
        trial.run()
    except Exception:
        trial.crashes.append(f"in the hunt itself: {traceback.format_exc(-2)}")
    trial.supervisor = None
    return trial, time.monotonic() - started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=1000, help="problems in all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--family", choices=FAMILIES, action="append", help="only this one; may be repeated")
    parser.add_argument("--index", type=int, help="only this problem of each family")
    parser.add_argument("--timeout", type=float, default=1, help="seconds for each problem")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--failures", type=Path, help="a folder for the problems that show a fault")
    options = parser.parse_args()
    shares = {name: FAMILIES[name][1] for name in options.family or FAMILIES}
    counts = {name: -(-options.count * share // sum(shares.values())) for name, share in shares.items()}
    jobs = sorted(((name, k) for name in counts for k in range(counts[name])), key=lambda job: job[1] / counts[job[0]])
    jobs = jobs if options.index is None else [(name, options.index) for name in counts]

    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    context = multiprocessing.get_context("fork")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(options.jobs, context) as pool:
        for done, (trial, seconds) in enumerate(pool.map(partial(run, options, Path(folder)), jobs), 1):
            marks = {"false": bool(trial.faults), "crashed": bool(trial.crashes), "rechecked": trial.is_certified}
            tallies[trial.family].update({"problems": 1, trial.answer: 1, "seconds": seconds, **marks})
            if trial.faults or trial.crashes:
                print(f"{trial.family} {trial.index}:", "; ".join(trial.faults + trial.crashes), flush=True)
                if options.failures:
                    options.failures.mkdir(parents=True, exist_ok=True)
                    (options.failures / f"{trial.family}-{options.seed}-{trial.index}.yaml").write_text(trial.text)
            if done % 1000 == 0:
                print(f"{done} of {len(jobs)}", file=sys.stderr, flush=True)
    for name, tally in [*tallies.items(), ("all", whole := sum(tallies.values(), Counter()))]:
        print(f"{name}:", ", ".join(f"{count:.0f} {what}" for what, count in tally.most_common() if count))
    return int(bool(whole["false"] or whole["crashed"]))


if __name__ == "__main__":
    sys.exit(main())
