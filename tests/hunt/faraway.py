"""Multistart searches in floats. What they find counts only once 340-digit arithmetic confirms it."""

import itertools
from contextlib import suppress

import numpy as np

from tests.hunt import nearby
from tests.hunt.formulas import Outside, mp


def cloud(sample, centre, rng, count=1500):
    """Coordinates by rows, at many distances from the centre."""
    centre = np.array([float(x) for x in centre])[:, None]
    spread = 10 ** rng.uniform(-2, 1.3, count) * np.where(rng.random(count) < 0.5, 1, abs(centre) + 1e-12)
    points = centre * (rng.random(count) < 0.7) + spread * rng.normal(size=(len(centre), count))
    return np.where(rng.random(points.shape) < 0.1, np.round(points), points)


def _jacobian(function, z, step):
    moves = np.eye(len(z))[:, :, None] * step * (1 + abs(z))
    columns = [(function(z + move) - function(z - move)) / (2 * move.sum(0)) for move in moves]
    return np.array(columns).transpose(2, 1, 0)


def newton(function, z, steps):
    """On every column at once."""
    with np.errstate(all="ignore"):
        for _ in range(steps):
            table = np.nan_to_num(_jacobian(function, z, 1e-4), posinf=0, neginf=0).clip(-1e100, 1e100)
            z = z - (np.linalg.pinv(table) @ function(z).T[:, :, None])[:, :, 0].T
        return z, abs(function(z)).max(0)


def active_sets(sample):
    equalities = [k for k, (_, is_equality) in enumerate(sample.constraints) if is_equality]
    others = [k for k in range(len(sample.constraints)) if k not in equalities]
    sets = ([*equalities, *c] for count in range(len(others) + 1) for c in itertools.combinations(others, count))
    return [held for held in sets if len(held) <= len(sample.point) or held == equalities]


def best_point(sample, centre, rng):
    """The best feasible point that is found, and the function minimised there; or None."""
    guesses = []
    for held in active_sets(sample):
        x = cloud(sample, centre, rng, 60 if held else 1500)
        if held:
            x, _ = newton(lambda z, held=held: np.array(sample.float_values(z))[held], x, 5)
        *rows, value = sample.float_values(x)
        fits = np.all([np.isfinite(value), *(abs(h) < 1e-6 if k in held else h <= 0 for k, h in enumerate(rows))], 0)
        fits &= abs(x).max(0) < 1e12
        guesses += [(value[k], list(x[:, k]), held) for k in np.flatnonzero(fits)[np.argsort(value[fits])[:1]]]
    for _, x, held in sorted(guesses)[:3]:
        with suppress(OverflowError):
            if found := nearby.feasible_value(sample, list(map(mp.mpf, x)), held):
                return found
    return None


def kkt_points(sample, rng):
    """Regular ones with positive multipliers, by Newton's method on each active set."""
    size, seen = len(sample.point), []
    for held in active_sets(sample):

        def equations(z, held=held):
            table = _jacobian(lambda x: np.array(sample.float_values(x)), z[:size], 1e-5)
            gradient = table[:, -1].T + sum(weight * table[:, k].T for weight, k in zip(z[size:], held, strict=True))
            return np.vstack([gradient, np.array(sample.float_values(z[:size]))[held]])

        start = np.vstack([cloud(sample, [1] * size, rng, 30), rng.normal(size=(len(held), 30))])
        found, residual = newton(equations, start, 14)
        for z in found.T[(residual < 1e-6) & (abs(found).max(0) < 1e4)]:
            if all(abs(z[:size] - other).max() > 1e-3 for other in seen):
                seen.append(z[:size])
                yield from _confirmed(sample, z, held)


def _confirmed(sample, guess, held):
    size = len(sample.point)

    def equations(z):
        rows, values = nearby.slopes(sample, z[:size]), sample.values(z[:size])
        gradient = [rows[-1][i] + sum(w * rows[k][i] for w, k in zip(z[size:], held, strict=True)) for i in range(size)]
        return mp.matrix([*gradient, *(values[k] for k in held)])

    with suppress(Outside, ZeroDivisionError, TypeError, OverflowError):
        z = list(map(mp.mpf, guess))
        for _ in range(4):
            here, table = equations(z), mp.matrix(len(z))
            for j in range(len(z)):
                table[:, j] = (equations([x + mp.mpf("1e-40") * (i == j) for i, x in enumerate(z)]) - here) * 10**40
            step = mp.lu_solve(table, here)
            z = nearby.moved(z, step, -1)
        signed = (w for w, k in zip(z[size:], held, strict=True) if not sample.constraints[k][1])
        rest = (h for k, h in enumerate(sample.values(z[:size])[:-1]) if k not in held)
        if mp.norm(step) < 1e-25 and all(w > 1e-20 for w in signed) and all(h < -1e-20 for h in rest):
            yield z[:size]


def concave_chord(sample, centre, rng):
    """Whether two points of the domain show that the problem is not convex."""
    a, b = cloud(sample, centre, rng, 300), cloud(sample, centre, rng, 300)
    with np.errstate(all="ignore"):
        ends, middle = (np.array(sample.float_values(a)) + sample.float_values(b)) / 2, sample.float_values((a + b) / 2)
        excess = np.nan_to_num((middle - ends) / (abs(ends) + 1e-300), nan=-1, posinf=-1)
    for row, k in zip(range(len(excess)), excess.argmax(1), strict=True):
        x, y = (list(map(mp.mpf, points[:, k])) for points in (a, b))
        with suppress(Outside):
            if excess[row, k] > 1e-9:
                values = [sample.values(z)[row] for z in (x, y, [(p + q) / 2 for p, q in zip(x, y, strict=True)])]
                if 2 * values[2] - values[0] - values[1] > 1e-100 * (1 + abs(values[2])):
                    return True
    return False
