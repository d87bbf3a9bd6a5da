"""This engine finds a Tucker certificate by an exact simplex method, or for many constraints by HiGHS and a repair."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from flint import arb

from kktcheck.arithmetic.linear.elimination import solve
from kktcheck.arithmetic.linear.vectors import Matrix, Vector, add_to, float_table, scaled, transpose
from kktcheck.arithmetic.numbers.ball import midpoint, simplest_between
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.base.budget import check_time, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.point import OBJECTIVE, ActiveJacobian, Point
from kktcheck.proof.witnesses.tucker import TuckerCertificate

LARGE = 150
"""Floats go first for a tableau with more entries than this."""

Steering = Callable[[Matrix], Vector]
"""It proposes a direction of descent, given the gradients of the objective and of some constraints."""


def find_tucker_certificate(jacobian: ActiveJacobian) -> TuckerCertificate:
    free, rows = jacobian.tableau
    if len(rows) > 2 and sum(map(len, rows.values())) > LARGE:
        columns = transpose(rows)
        dual = {j: scaled(columns.get(j, {}), -ONE) for j in free}
        with suppress(Undecided):
            return TuckerCertificate(jacobian, _widest(free, rows), _widest(list(rows), dual))
    return TuckerCertificate(jacobian, *_simplex(free, rows))


def steering(point: Point) -> Steering:
    """Return a function that proposes directions of descent from enclosed gradients of this point's problem."""

    def steer(gradients: Matrix) -> Vector:
        vectors = {
            i: {j: midpoint(x) if isinstance(x, arb) else x for j, x in row.items()} for i, row in gradients.items()
        }
        members = sorted(vectors, key=lambda i: (i == OBJECTIVE, not point.is_equality(i)))
        return find_tucker_certificate(ActiveJacobian(point, members, vectors=vectors)).direction

    return steer


def _simplex(free: Sequence[int], original: Matrix) -> tuple[Vector, Vector]:
    """Raise one unsettled rate at a time, with Bland's rule. A column with no negative entry is a direction, and
    a row with no positive entry is a relation.
    """
    rows = {i: {j: x for j, x in row.items() if sign(x)} for i, row in original.items()}
    falls: Vector = {}
    weights: Vector = {}
    for target in [*original, *free]:
        while target not in falls and target not in weights:
            check_time()
            rising = [j for j, x in rows[target].items() if sign(x) > 0] if target in rows else [target]
            if not rising:
                add_to(weights, ONE, {target: ONE} | scaled(rows[target], -ONE))
                continue
            column = min(rising)
            blocking = [i for i, row in rows.items() if sign(row.get(column, ZERO)) < 0]
            if blocking:
                _exchange(rows, min(blocking), column)
            else:
                add_to(falls, ONE, {column: ONE} | {i: row[column] for i, row in rows.items() if column in row})
    return {j: x for j, x in falls.items() if j not in original}, {i: x for i, x in weights.items() if i in original}


def _exchange(rows: Matrix, leaving: int, entering: int) -> None:
    row = rows.pop(leaving)
    inverse = ONE / row.pop(entering)
    solved = {leaving: inverse} | scaled(row, -inverse)
    for other in rows.values():
        if entering in other:
            add_to(other, other.pop(entering), solved)
            for j in [j for j in solved if j in other and not sign(other[j])]:
                del other[j]
    rows[entering] = solved


def _stop_if_late(event: Any) -> None:
    """HiGHS calls this between pivots. Its own time limit is wall time, which depends on the load."""
    event.data_in.user_interrupt = seconds_left() < 0


def _widest(variables: Sequence[int], rows: Matrix) -> Vector:
    """Return a point that makes as many variables and rows positive as it can, with none negative."""
    import highspy
    import numpy

    count, size = len(variables), len(variables) + len(rows)
    place = {j: k for k, j in enumerate(variables)}
    table = float_table([{place[j]: x for j, x in row.items() if j in place} for row in rows.values()], count)
    if not numpy.isfinite(table).all():
        raise Undecided("the numbers are beyond floats")
    table /= numpy.maximum(abs(table).max(axis=1, keepdims=True), 1e-300)
    lp = highspy.Highs()
    lp.setOptionValue("output_flag", False)
    lp.setOptionValue("solver", "simplex")
    lp.setOptionValue("presolve", "off")  # It can run for minutes on these cones, and cannot be interrupted.
    lp.addVars(count + size, numpy.zeros(count + size), numpy.r_[numpy.full(count, numpy.inf), numpy.ones(size)])
    lp.changeColsCost(size, numpy.arange(count, count + size), -numpy.ones(size))
    for k in range(count):
        lp.addRow(0, numpy.inf, 2, numpy.array([k, count + k]), numpy.array([1.0, -1.0]))
    for k, row in enumerate(table, count):
        used = numpy.flatnonzero(row)
        lp.addRow(0, numpy.inf, len(used) + 1, numpy.r_[used, count + k], numpy.r_[row[used], -1])
    lp.cbSimplexInterrupt.subscribe(_stop_if_late)
    lp.run()
    check_time()
    values = list(lp.getSolution().col_value)
    if len(values) < count + size or not numpy.isfinite(values).all():
        raise Undecided("the linear program failed")
    guess = {
        j: simplest_between(*(midpoint(arb(values[k] * (1 + side * 1e-9))) for side in (-1, 1)))
        for k, j in enumerate(variables)
        if values[count + k] > 0.5
    }
    level = [row for k, row in enumerate(rows.values()) if values[2 * count + k] <= 0.5]
    return solve([{j: x for j, x in row.items() if j in guess} for row in level], [ZERO] * len(level), guess) or {}
