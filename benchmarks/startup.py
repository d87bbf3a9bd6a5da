"""Times whole kktcheck processes against `python -c "import sympy"`, and prints the ratios.

Usage: python benchmarks/startup.py [--rounds N] [PROBLEM.yaml]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TEXTBOOK = """\
minimize: x + y
constraints:
  - disk: x^2 + y^2 <= 1
  - x >= -2
candidate: {x: -sqrt(2)/2, y: -sqrt(2)/2}
"""
UNIT = "import sympy"


def seconds(command: list[str]) -> float:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    elapsed = time.perf_counter() - start
    if done.returncode not in (0, 1) or done.stderr:  # A run that fails early would look fast.
        sys.exit(f"{' '.join(command)} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", nargs="?", help="a problem file; by default, a linear objective on a disk")
    parser.add_argument("--rounds", type=int, default=11)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        textbook = Path(folder, "disk.yaml")
        textbook.write_text(TEXTBOOK)
        program = [sys.executable, "-m", "kktcheck"]
        verify = [*program, "verify", options.problem or str(textbook)]
        cases = {
            UNIT: ([sys.executable, "-c", UNIT], ""),
            "--help": ([*program, "--help"], "below 1"),
            "verify": (verify, "at most 1.8"),
            "verify --format json": ([*verify, "--format", "json"], "at most 1.8"),
        }
        # The commands take turns, so that load affects them alike. The first round compiles bytecode.
        rounds = [{name: seconds(case[0]) for name, case in cases.items()} for _ in range(options.rounds + 1)][1:]
    medians = {name: statistics.median(times[name] for times in rounds) for name in cases}
    print(f"{'median of ' + str(options.rounds):22}{'seconds':>8}{'ratio':>7}  goal")
    for name, (_, goal) in cases.items():
        print(f"{name:22}{medians[name]:8.3f}{medians[name] / medians[UNIT]:7.2f}  {goal}".rstrip())


if __name__ == "__main__":
    main()
