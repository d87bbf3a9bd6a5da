"""This engine guesses a form's sign in floats, by a sum of squares that equals it or a point where it is negative.

It uses NumPy alone, because Clarabel takes two to four times as long over a Gram matrix of 20 rows or more, and
importing SciPy's optimizers would add nearly half to a short run.
"""

import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from flint import arb, fmpq

from kktcheck.arithmetic.coefficients import Exponents, Polynomial
from kktcheck.arithmetic.linear.vectors import MAX_ENTRIES, Matrix, sparse
from kktcheck.arithmetic.numbers.ball import midpoint
from kktcheck.arithmetic.numbers.real import ZERO, Number, enclose, total
from kktcheck.base.budget import check_time

MAX_MONOMIALS = 60
SAMPLES = 300


def _half_monomials(halves: list[int]) -> Iterator[Exponents]:
    """Yield the monomials of the same weighted degree as the powers x[i]^halves[i]."""

    def extend(start: Exponents, left: fmpq) -> Iterator[Exponents]:
        if len(start) == len(halves):
            if not left:
                yield start
            return
        check_time()
        for count in range(int((left * halves[len(start)]).floor()) + 1):
            yield from extend((*start, count), left - fmpq(count, halves[len(start)]))

    return extend((), fmpq(1))


def gram_matrix(form: Polynomial) -> tuple[list[Exponents], Matrix] | None:
    """Return monomials m and a matrix G with m'Gm exactly equal to the form. Floats suggest that G is definite."""
    size = len(next(iter(form), ()))
    powers = {e.index(sum(e)): sum(e) for e in form if max(e) == sum(e) > 0}
    if len(powers) < size or any(power % 2 for power in powers.values()):
        return None
    monomials = list(itertools.islice(_half_monomials([powers[i] // 2 for i in range(size)]), MAX_MONOMIALS + 1))
    cells = defaultdict(list)
    for (i, a), (j, b) in itertools.product(enumerate(monomials), repeat=2):
        cells[tuple(map(operator.add, a, b))].append((i, j))
    if not 0 < len(monomials) <= MAX_MONOMIALS or not set(form) <= set(cells):
        return None
    scale = max(midpoint(abs(enclose(c))) for c in form.values())
    floats = _analytic_centre(
        len(monomials), list(cells.values()), [float(enclose(form.get(e, ZERO) / scale)) for e in cells]
    )
    if floats is None:
        return None
    table: list[list[Number]] = [[ZERO] * len(monomials) for _ in monomials]
    for exponents, places in cells.items():
        rounded = [midpoint(arb(floats[min(i, j)][max(i, j)])) * scale for i, j in places]
        correction = (form.get(exponents, ZERO) - total(rounded)) / len(places)
        for (i, j), entry in zip(places, rounded, strict=True):
            table[i][j] = entry + correction
    return monomials, dict(enumerate(map(sparse, table)))


def _analytic_centre(size: int, cells: list[list[tuple[int, int]]], sums: list[float]) -> list[list[float]] | None:
    """Find a positive definite matrix with these sums over its cells, by infeasible-start Newton steps on -log det."""
    import numpy

    masks = numpy.zeros((len(cells), size, size))
    for mask, places in zip(masks, cells, strict=True):
        mask[tuple(zip(*places, strict=True))] = 1
    flat, gram = masks.reshape(len(cells), -1), numpy.eye(size)
    try:
        for _ in range(80):
            check_time()
            images = (gram @ masks @ gram).reshape(len(cells), -1)
            step = (numpy.linalg.solve(flat @ images.T, sums - flat @ gram.ravel()) @ images).reshape(size, size)
            inverse_root = numpy.linalg.inv(numpy.linalg.cholesky(gram))
            lowest = numpy.linalg.eigvalsh(inverse_root @ step @ inverse_root.T)[0]
            if lowest > -0.9:
                result: list[list[float]] = (gram + step).tolist()
                return result
            gram = gram + step * 0.6 / -lowest
    except numpy.linalg.LinAlgError:
        pass
    return None


def low_points(form: Polynomial, signed: Collection[int]) -> list[list[Number]]:
    """Return the lowest point that a random descent on the unit cube's surface finds, rounded ever more finely."""
    import numpy

    if not 0 < 4 * SAMPLES * len(form) <= MAX_ENTRIES:
        return []
    rng, exponents, columns = numpy.random.default_rng(0), numpy.array(list(form)), list(signed)
    scale = max(abs(enclose(c)).mid() for c in form.values())
    coefficients = numpy.array([float(enclose(c) / scale) for c in form.values()])

    def lowest(points: Any) -> tuple[Any, float]:
        points[:, columns] = abs(points[:, columns])
        points /= abs(points).max(axis=1, keepdims=True)
        monomials: Any = math.prod(x[:, None] ** e for x, e in zip(points.T, exponents.T, strict=True))
        values = monomials @ coefficients
        return points[values.argmin()], values.min()

    best, value = lowest(rng.normal(size=(4 * SAMPLES, exponents.shape[1])))
    for step in range(24):
        check_time()
        if value < -1e-3:
            break
        best, value = lowest(numpy.vstack([best, best + rng.normal(size=(SAMPLES, len(best))) * 0.6**step]))
    return [[fmpq(round(x * 10**k), 10**k) for x in best.tolist()] for k in (1, 2, 4, 8)] if value < 0 else []
