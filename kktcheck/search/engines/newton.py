"""This engine finds roots numerically at high precision, on the midpoints of balls."""

from collections.abc import Sequence
from dataclasses import dataclass

from flint import arb

from kktcheck.arithmetic.krawczyk import System
from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers.real import enclose
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.search.engines.steps import least_step, norm, rough_steps, scaled_norm


@dataclass(frozen=True)
class Approximation:
    values: list[arb]
    bits: int
    """About this many bits are right, relative to each unknown's scale."""


def find_root(system: System, start: Sequence[arb], scales: Sequence[arb], bits: int, steps: int) -> Approximation:
    """Run Newton's method with shortest steps, which also reaches roots that are multiple or not isolated."""
    x = [value.mid() for value in start]
    if not all(value.is_finite() for value in (*x, *scales)):
        raise Undecided("there is no place to start from")
    values, jacobian = system(x)
    rows = jacobian()
    # A row's weight is fixed at the start, so that the residual measures progress. A zero row gets 1.
    sizes = [scaled_norm(row, scales) for row in rows]
    sizes = [(size + abs(enclose(value))).mid() for size, value in zip(sizes, values, strict=True)]
    weights = [(1 / size).mid() if size > 0 else arb(1) for size in sizes]

    def weighted(values: Sequence[arb]) -> list[arb]:
        return [(enclose(value).mid() * weight).mid() for value, weight in zip(values, weights, strict=True)]

    residuals, reached = weighted(values), 0
    rough = rough_steps(rows, weights, scales)
    is_fresh = True
    for _ in range(steps):
        check_time()
        if norm(residuals).is_zero():
            return Approximation(x, max(reached, bits))
        if rough is None:
            rows = [{j: enclose(x) * w for j, x in row.items()} for row, w in zip(jacobian(), weights, strict=True)]
        step = least_step(rows, residuals, scales) if rough is None else rough(residuals)
        length = norm([s / scale for s, scale in zip(step, scales, strict=True)])
        if not length.is_finite():
            break
        before = norm(residuals)
        reached = min(bits, int(-float((length + before).log()) * 1.44))
        if reached >= bits:
            return Approximation([(a + s).mid() for a, s in zip(x, step, strict=True)], bits)
        for halving in range(12):
            trial = [(a + s * arb((1, -halving))).mid() for a, s in zip(x, step, strict=True)]
            try:
                values, there = system(trial)
            except Undecided:
                continue
            if norm(weighted(values)) < before * (1 - arb((1, -halving - 6))):
                x, residuals, jacobian = trial, weighted(values), there
                break
        else:
            if rough is None:
                break
            rough, is_fresh = None if is_fresh else rough_steps(jacobian(), weights, scales), True
            continue
        # A large system keeps its Jacobian for as long as that gains many bits with each step.
        is_fresh = rough is not None and not norm(residuals) < before * arb((1, -16))
        rough = rough_steps(jacobian(), weights, scales) if is_fresh else rough
    return Approximation(x, reached)


def independent(
    rows: Sequence[Vector], columns: Sequence[int], scales: Sequence[arb], bits: int
) -> list[tuple[int, int]]:
    """Return the row and column of each pivot of a largest regular part. Entries below 2^-bits of
    their row count as 0.
    """
    table = {}
    for i, row in enumerate(rows):
        entries = {j: (enclose(x) * scales[j]).mid() for j, x in row.items()}
        size = norm(list(entries.values()))
        table[i] = {j: (x / size).mid() for j, x in entries.items()} if size > arb((1, -2 * bits)) else {}
    pivots = []
    for j in columns:
        check_time()
        having = [i for i, row in table.items() if j in row]
        best = max(having, key=lambda i: float(abs(table[i][j])), default=None)
        if best is None or not abs(table[best][j]) > arb((1, -bits)):
            continue
        pivot = table.pop(best)
        lead = pivot.pop(j)
        pivots.append((best, j))
        for row in (table[i] for i in having if i != best):
            factor = (row.pop(j) / lead).mid()
            for k, x in pivot.items():
                row[k] = (row.get(k, 0) - factor * x).mid()
    return pivots
