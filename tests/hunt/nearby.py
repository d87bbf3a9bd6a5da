"""What 340-digit arithmetic shows round one point: gradients, multipliers, and better feasible points."""

import itertools
from contextlib import suppress

from tests.hunt.formulas import NOISE, Outside, mp

STEP = mp.mpf("1e-160")


def dot(a, b):
    return mp.fdot(a, b)


def size(vector):
    return mp.sqrt(dot(vector, vector))


def moved(x, direction, length):
    return [a + length * d for a, d in zip(x, direction, strict=True)]


def slopes(sample, x, side=1, step=STEP):
    """One row for each function."""
    here = sample.values(x)
    there = (sample.values([a + side * step * (i == j) for j, a in enumerate(x)]) for i in range(len(x)))
    return list(zip(*([side * (b - a) / step for a, b in zip(here, end, strict=True)] for end in there), strict=True))


def gradients(sample, x):
    """Of the functions, with what is too small to be real as 0."""
    return [[0 if abs(g) < 1e-100 else g for g in row] for row in slopes(sample, x)]


def combination(vectors, target):
    """Weights under which independent vectors sum to the target, or None."""
    weights = _least_squares(vectors, target)
    if weights is None:
        return None
    rest = [t - sum(w * v[i] for w, v in zip(weights, vectors, strict=True)) for i, t in enumerate(target)]
    return weights if size(rest) <= 1e-60 * size(target) else None


def _least_squares(vectors, target):
    """None for dependent vectors."""
    units, table = [], []
    for vector in vectors:
        shares = [dot(unit, vector) for unit in units]
        rest = [x - sum(s * unit[i] for s, unit in zip(shares, units, strict=True)) for i, x in enumerate(vector)]
        if size(rest) <= 1e-60 * size(vector):
            return None
        units.append([x / size(rest) for x in rest])
        table.append([*shares, size(rest)])
    weights = []
    for k in reversed(range(len(units))):
        later = sum(w * row[k] for w, row in zip(weights, table[k + 1 :], strict=True))
        weights.insert(0, (dot(units[k], target) - later) / table[k][k])
    return weights


def are_independent(vectors):
    return _least_squares(vectors, vectors[0]) is not None if vectors else True


def is_in_cone(target, rows):
    """Each row is (vector, whether its weight may be negative). By Caratheodory, independent ones are enough."""
    for chosen in (c for k in range(len(rows) + 1) for c in itertools.combinations(rows, k)):
        weights = combination([vector for vector, _ in chosen], target)
        pairs = zip(weights or (), chosen, strict=False)
        if weights is not None and all(free or w * size(v) >= -1e-60 * size(target) for w, (v, free) in pairs):
            return True
    return False


def projected(sample, x, held):
    """A point near x where the held constraints are 0, by Newton's method. None unless it converges fast."""
    for _ in range(11):
        residuals = [sample.values(x)[k] for k in held]
        if not any(residuals):
            return x
        rows = slopes(sample, x)
        normal = [[dot(rows[j], rows[k]) for k in held] for j in held]
        weights = _least_squares(normal, residuals)
        if weights is None:
            return None
        step = [sum(w * rows[k][i] for w, k in zip(weights, held, strict=True)) for i in range(len(x))]
        x = moved(x, step, -1)
        if size(step) < mp.mpf("1e-300"):
            return x
    return None


def feasible_value(sample, x, held=()):
    """The function minimised, at a feasible point that is x after a move onto the held constraints; or None."""
    with suppress(Outside):
        x = projected(sample, x, held) if held else x
        if x is not None:
            *rows, value = sample.values(x)
            others = (
                (h, is_equality)
                for k, (h, (_, is_equality)) in enumerate(zip(rows, sample.constraints, strict=True))
                if k not in held
            )
            if all(h == 0 or (h < -NOISE and not is_equality) for h, is_equality in others):
                return x, value
    return None


def rivals(sample, x, active, rng, count=24):
    """Yields the objective's changes at two radii, along random curves that have feasible points at both."""
    level, equalities = (
        sample.values(x)[-1],
        [k for k, (_, is_equality) in enumerate(sample.constraints) if is_equality],
    )
    for _ in range(count):
        terms = [(rng.choice([0, 1, -1, 1, -1, rng.uniform(-2, 2)]), rng.choice([1, 1, 1, 1, 2, 1.5])) for _ in x]
        held = [k for k in sorted({*equalities, *active}) if rng.random() < (0.85 if k in equalities else 0.3)]
        changes = []
        for radius in (mp.mpf("1e-22"), mp.mpf("1e-46")):
            found = feasible_value(sample, [a + c * radius**p for a, (c, p) in zip(x, terms, strict=True)], held)
            if found is None or not radius**2 / 10 < size(moved(found[0], x, -1)) < radius * 1e3:
                break
            changes.append(found[1] - level)
        else:
            yield changes
