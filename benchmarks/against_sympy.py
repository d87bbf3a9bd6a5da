"""Times `kktcheck enumerate` against `sympy.solve` on each active set, on dense random polynomial problems.

Both run as whole processes. A SymPy run that is stopped, fails, or finds another number of KKT points than our
complete list counts as the whole limit. A run of ours that is not complete does too, and fails the benchmark.

Usage: python benchmarks/against_sympy.py [--seed N] [--limit SECONDS] [--only REGEX]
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
from collections.abc import Sequence
from itertools import combinations_with_replacement
from pathlib import Path
from typing import NamedTuple

GOAL = 30

# What people write today. It only finds the points: it neither classifies them nor proves anything.
BASELINE = """
import itertools, json, sys
import sympy

names, objective, inequalities, equalities = json.loads(sys.argv[1])
x, f = sympy.symbols(names), sympy.sympify(objective)
hs, ls = sympy.sympify(inequalities), sympy.sympify(equalities)
points = set()
for size in range(len(hs) + 1):
    for active in itertools.combinations(hs, size):
        tight = [*active, *ls]
        m = sympy.symbols(f"m:{len(tight)}")
        lagrangian = f + sum(a * g for a, g in zip(m, tight))
        for solution in sympy.solve([lagrangian.diff(v) for v in x] + tight, [*x, *m], dict=True):
            try:
                value = {v: complex(solution[v].evalf(30)) for v in [*x, *m]}
            except (KeyError, TypeError):
                continue
            at = {v: z.real for v, z in value.items()}
            real = all(abs(z.imag) < 1e-9 for z in value.values())
            if real and all(at[a] > -1e-9 for a in m[:size]) and all(h.subs(at) < 1e-9 for h in hs):
                points.add(tuple(round(at[v], 7) for v in x))
print(len(points))
"""


class Problem(NamedTuple):
    """Each inequality is an expression that is at most 0, and each equality one that is 0."""

    variables: Sequence[str]
    objective: str
    inequalities: Sequence[str] = ()
    equalities: Sequence[str] = ()

    def file(self) -> str:
        constraints = [f"{h} <= 0" for h in self.inequalities] + [f"{g} = 0" for g in self.equalities]
        listed = "".join(f"\n  - {constraint}" for constraint in constraints)
        return f"minimize: {self.objective}\n" + (listed and f"constraints:{listed}\n")


def dense(rng: random.Random, variables: Sequence[str], degree: int, *, coercive: bool = False) -> str:
    """Every monomial, with a small nonzero coefficient. A coercive one is a quartic with several wells."""
    terms = []
    for d in range(degree, 0, -1):
        for factors in combinations_with_replacement(variables, d):
            coefficient = rng.choice((-1, 1)) * rng.randint(1, 1 if coercive and d == degree else 5)
            if coercive and len(set(factors)) == 1 and d % 2 == 0:
                # By AM-GM, the mixed terms of the top degree weigh at most 3/2 (plane) or 4 (space) on a pure one.
                coefficient = rng.randint(1, 3) + (len(variables) - 1) ** 2 + 1 if d == degree else -rng.randint(3, 9)
            terms.append(f"{coefficient}*" + "*".join(f"{v}^{factors.count(v)}" for v in dict.fromkeys(factors)))
    return " + ".join(terms).replace("+ -", "- ")


def sphere(variables: Sequence[str], square: int) -> str:
    return " + ".join(f"{v}^2" for v in variables) + f" - {square}"


def problems(seed: int) -> dict[str, Problem]:
    rng = random.Random(seed)
    plane, space = ["x", "y"], ["x", "y", "z"]
    four, six = ([f"x{i}" for i in range(1, n + 1)] for n in (4, 6))
    return {
        "quartic-plane": Problem(plane, dense(rng, plane, 4, coercive=True)),
        "sextic-disk": Problem(plane, dense(rng, plane, 6), [sphere(plane, 4)]),
        "cubic-sphere3": Problem(space, dense(rng, space, 3), [], [sphere(space, 1)]),
        "quartic-space": Problem(space, dense(rng, space, 4, coercive=True)),
        "quartic-ball-cut": Problem(space, dense(rng, space, 4), [sphere(space, 4), "x + 2*y - z - 1"]),
        "cubic-sphere4": Problem(four, dense(rng, four, 3), [], [sphere(four, 2)]),
        "quadratic-box": Problem(six, dense(rng, six, 2), [f"{sign}{v} - 1" for v in six for sign in ("-", "")]),
    }


def timed(arguments: Sequence[str], limit: float) -> tuple[float, str | None]:
    """The seconds that Python took with these arguments, and its output if it succeeded in time."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    try:
        done = subprocess.run(
            [sys.executable, *arguments], env=environment, capture_output=True, text=True, timeout=limit
        )
    except subprocess.TimeoutExpired:
        return limit, None
    return time.perf_counter() - start, None if done.returncode else done.stdout


def ours(problem: Problem, limit: float) -> tuple[float, int | None]:
    """The seconds charged, and the number of KKT points if the list is complete."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "problem.yaml")
        path.write_text(problem.file())
        seconds, output = timed(["-m", "kktcheck", "enumerate", str(path), "--format", "json"], limit)
    return (limit, None) if output is None else (seconds, len(json.loads(output)["points"]))


def baseline(problem: Problem, limit: float, count: int | None) -> tuple[float, str]:
    """The seconds charged, and how the run ended."""
    seconds, output = timed(["-c", BASELINE, json.dumps(problem)], limit)
    if output is None:
        return limit, "stopped" if seconds >= limit else "failed"
    if count not in (None, int(output)):
        return limit, f"wrong: {int(output)} points in {seconds:.1f} s"
    return seconds, f"{int(output)} points"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--limit", type=float, default=30, help="seconds after which a run is stopped")
    parser.add_argument("--only", default="", help="run the kinds whose name matches this pattern")
    options = parser.parse_args()
    chosen = {name: problem for name, problem in problems(options.seed).items() if re.search(options.only, name)}
    if not chosen:
        parser.error("no kind matches")
    ours(Problem(["x"], "x^4 - x"), options.limit)  # Compiles bytecode, for both sides.
    ratios, all_complete = [], True
    print(f"{'kind':18}{'points':>7}{'kktcheck':>10}{'SymPy':>8}{'ratio':>8}  SymPy's run")
    for name, problem in chosen.items():
        seconds, count = ours(problem, options.limit)
        charged, outcome = baseline(problem, options.limit, count)
        ratios.append(charged / seconds)
        all_complete &= count is not None
        points = "?" if count is None else count
        print(f"{name:18}{points:>7}{seconds:10.2f}{charged:8.2f}{ratios[-1]:8.1f}  {outcome}", flush=True)
    print(f"geometric mean of the ratios: {statistics.geometric_mean(ratios):.1f} (goal: at least {GOAL})")
    return 0 if all_complete else 1


if __name__ == "__main__":
    sys.exit(main())
