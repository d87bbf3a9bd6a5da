"""This engine guesses the complex roots of a square polynomial system, by following those of
x[i]^d[i] = 1 in floats.
"""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

from kktcheck.arithmetic.coefficients import Exponents, Polynomial
from kktcheck.arithmetic.linear.vectors import require_room
from kktcheck.arithmetic.numbers.real import enclose
from kktcheck.base.budget import check_time

MAX_PATHS = 5000
MAX_STEPS = 400
SHORTEST_STEP = 1e-9
FAR = 1e7


class _System:
    """The system is homogeneous in one more variable, the last, so that a path to infinity stays bounded."""

    def __init__(self, polynomials: Sequence[Mapping[Exponents, complex]], degrees: Sequence[int]) -> None:
        import numpy

        size, entries = len(polynomials) + 1, dict[Exponents, dict[int, complex]]()
        for row, (polynomial, degree) in enumerate(zip(polynomials, degrees, strict=True)):
            for exponents, c in polynomial.items():
                whole = (*exponents, degree - sum(exponents))
                for j in (j for j in range(size) if whole[j]):
                    entries.setdefault((*whole[:j], whole[j] - 1, *whole[j + 1 :]), {})[row * size + j] = c * whole[j]
        self._exponents, self._degrees = numpy.array(list(entries)).T, numpy.array(degrees)
        self._table = numpy.zeros((len(entries), size * (size - 1)), complex)
        for k, column in enumerate(entries.values()):
            self._table[k, list(column)] = list(column.values())

    def at(self, z: Any) -> tuple[Any, Any]:
        """Return values and Jacobians, for the points in the rows of z. By Euler's identity the
        second give the first.
        """
        import numpy

        require_room(len(z), max(len(self._table), (self._exponents.max() + 1) * z.shape[1]))
        powers = numpy.ones((self._exponents.max() + 1, *z.T.shape), complex)
        for k in range(1, len(powers)):
            powers[k] = powers[k - 1] * z.T
        monomials = math.prod(powers[exponents, j] for j, exponents in enumerate(self._exponents))
        jacobians = (cast(Any, monomials).T @ self._table).reshape(len(z), z.shape[1] - 1, z.shape[1])
        return numpy.einsum("pij,pj->pi", jacobians, z) / self._degrees, jacobians


def complex_roots(polynomials: Sequence[Polynomial], seed: int) -> list[list[complex]]:
    """Return finite roots at which Newton's method settles. Some may be missing or repeated, depending on the seed."""
    import numpy

    degrees, rng = [max(map(sum, p), default=0) for p in polynomials], numpy.random.default_rng(seed)
    if not 0 < math.prod(degrees) <= MAX_PATHS:
        return []
    scales = [max(abs(enclose(c)).mid() for c in p.values()) for p in polynomials]
    scaled = [{e: float(enclose(c) / s) for e, c in p.items()} for p, s in zip(polynomials, scales, strict=True)]
    target, size = _System(scaled, degrees), len(degrees)
    twists, powers = numpy.exp(2j * numpy.pi * rng.random(size)), numpy.array(degrees)

    def step(z: Any, t: Any, predicting: bool) -> Any:
        """Return a step along the path, or back onto it. Either is at right angles to z."""
        (values, jacobians), t = target.at(z), t[:, None]
        slopes, last = twists * z[:, :-1] ** (powers - 1), twists * z[:, -1:] ** (powers - 1)
        start = slopes * z[:, :-1] - last * z[:, -1:]
        matrices = numpy.concatenate([jacobians * t[:, :, None], z.conj()[:, None]], 1)
        matrices[:, range(size), range(size)] += (1 - t) * powers * slopes
        matrices[:, :-1, -1] -= (1 - t) * powers * last
        targets = numpy.zeros(z.shape, complex)
        targets[:, :-1] = start - values if predicting else (t - 1) * start - t * values
        return numpy.linalg.solve(matrices + 1e-290 * numpy.eye(size + 1), targets[:, :, None])[:, :, 0]

    circles = (numpy.exp(2j * numpy.pi * numpy.arange(d) / d) for d in degrees)
    z = numpy.array(list(itertools.product(*circles, [1]))) / math.sqrt(size + 1)
    with numpy.errstate(all="ignore"), suppress(numpy.linalg.LinAlgError):
        z = _tracked(z, step)
        for _ in range(3):
            change = step(z, numpy.ones(len(z)), False)
            z = z + change
        z = z[(abs(change).max(1) < 1e-10) & (abs(z[:, -1]) > 1 / FAR)]
        return cast(list[list[complex]], (z[:, :-1] / z[:, -1:]).tolist())
    return []


def _tracked(z: Any, step: Callable[[Any, Any, bool], Any]) -> Any:
    """Return the ends of the paths that reach t = 1. Runge and Kutta predict, and Newton corrects."""
    import numpy

    t, h = numpy.zeros(len(z)), numpy.full(len(z), 0.05)
    for _ in range(MAX_STEPS):
        check_time()
        live = numpy.flatnonzero((t < 1) & (h > SHORTEST_STEP) & (abs(z[:, -1]) > 1 / FAR))
        if not len(live):
            break
        here, now = z[live], t[live]
        then = numpy.minimum(now + h[live], 1)
        length, slopes = (then - now)[:, None], [step(here, now, True)]
        for share in (0.5, 0.5, 1):
            slopes.append(step(here + share * length * slopes[-1], now + share * length[:, 0], True))
        there = here + length * (slopes[0] + 2 * slopes[1] + 2 * slopes[2] + slopes[3]) / 6
        errors: list[Any] = []
        for _ in range(2):
            change = step(there, then, False)
            there, errors = there + change, [*errors, abs(change).max(1)]
        good = (errors[0] < 3e-3) & (errors[1] < 0.03 * errors[0] + 1e-11)
        z[live[good]], t[live[good]] = (there / numpy.linalg.norm(there, axis=1)[:, None])[good], then[good]
        h[live] = length[:, 0] * numpy.where(good, numpy.clip((3e-4 / (errors[0] + 1e-30)) ** 0.2, 0.7, 2.5), 0.4)
    return z[t == 1]
