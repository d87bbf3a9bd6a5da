"""A quick proof, in balls, that a large quadratic form is positive where some linear functions vanish."""

from collections.abc import Sequence
from functools import reduce

from flint import arb

from kktcheck.arithmetic.linear.quadratic import is_crowded, is_long_and_sparse, is_positive_in_balls, large_form_signs
from kktcheck.arithmetic.linear.vectors import Matrix, Vector, add_to, enclosed
from kktcheck.arithmetic.numbers.real import enclose

MAX_ENTRIES = 16
"""The square of a linear function is added only if it has at most this many entries. More would fill the form."""
PENALTY = 2**60


def is_evidently_positive(form: Matrix, normals: Sequence[Vector]) -> bool:
    """False proves nothing. Squares of the functions may be added, and large ones make up for any lack of curvature."""
    if is_crowded(form) and not is_long_and_sparse(form):
        signs = large_form_signs(form)
        return signs is not None and signs.is_positive
    balls = {i: enclosed(row) for i, row in form.items()}
    weight = PENALTY * _largest(*balls.values())
    for row in (enclosed(normal) for normal in normals if len(normal) <= MAX_ENTRIES):
        if (size := _largest(row)) > 0:
            share = (weight / size**2).mid()
            for i, entry in row.items():
                add_to(balls[i], entry * share, row)
    return is_positive_in_balls(balls)


def _largest(*rows: Vector) -> arb:
    return reduce(arb.max, (abs(enclose(x).mid()) for row in rows for x in row.values()), arb(0)).mid()
