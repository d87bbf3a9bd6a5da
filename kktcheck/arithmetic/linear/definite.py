"""A quick proof, in balls, that a large quadratic form is positive where some linear functions vanish."""

import heapq
from collections.abc import Sequence
from functools import reduce

from flint import arb

from kktcheck.arithmetic.linear.quadratic import LDL, is_crowded, large_form_signs
from kktcheck.arithmetic.linear.vectors import Matrix, Vector, add_to, enclosed
from kktcheck.arithmetic.numbers.real import ZERO, enclose

MAX_ENTRIES = 16
"""The square of a linear function is added only if it has at most this many entries. More would fill the form."""
PENALTY = 2**60


def is_evidently_positive(form: Matrix, normals: Sequence[Vector]) -> bool:
    """False proves nothing. Squares of the functions may be added, and large ones make up for any lack of curvature."""
    if is_crowded(form):
        signs = large_form_signs(form)
        return signs is not None and signs.is_positive
    balls = {i: enclosed(row) for i, row in form.items()}
    weight = PENALTY * _largest(*balls.values())
    for row in (enclosed(normal) for normal in normals if len(normal) <= MAX_ENTRIES):
        if (size := _largest(row)) > 0:
            share = (weight / size**2).mid()
            for i, entry in row.items():
                add_to(balls[i], entry * share, row)
    return _is_sum_of_squares(LDL(balls))


def _largest(*rows: Vector) -> arb:
    return reduce(arb.max, (abs(enclose(x).mid()) for row in rows for x in row.values()), arb(0)).mid()


def _is_sum_of_squares(squares: LDL) -> bool:
    """The shortest row goes first. Its radii move to the diagonal, where they only lower the form, and never grow."""
    rest = squares.rest
    queue = sorted((len(row), i) for i, row in rest.items())
    while queue:
        length, i = heapq.heappop(queue)
        if i not in rest or length != len(rest[i]):
            continue
        row = squares.live_row(i)
        others = [j for j in row if j != i]
        for j in others:
            radius, row[j] = enclose(row[j]).rad(), enclose(row[j]).mid()
            for k in (i, j):
                rest[k][k] = rest[k].get(k, ZERO) - radius
        row[i] = enclose(row.get(i, ZERO)).lower()
        if not row[i] > 0:
            return False
        squares.take(i)
        for j in others:
            heapq.heappush(queue, (len(rest[j]), j))
    return not rest
