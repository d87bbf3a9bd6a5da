"""Checks that a polynomial curve, after a correction too small to matter, solves a system for small t > 0."""

from collections.abc import Sequence
from dataclasses import dataclass

from kktcheck.arithmetic.linear.elimination import span
from kktcheck.arithmetic.numbers.real import ONE, sign
from kktcheck.arithmetic.series import Series
from kktcheck.proof.fact import Rejected, require
from kktcheck.proof.germs.system import System


@dataclass(frozen=True)
class CheckedCurve:
    """`values` are the system's functions along the curve; their lowest terms survive the correction."""

    values: list[Series]
    active: list[int]
    """The correction makes these functions exactly 0. With none, there is no correction."""
    order: int
    """The curve can be corrected for every system with the same derivatives up to this order."""


def check_curve(system: System, curve: Sequence[Series]) -> CheckedCurve:
    """Check the curve by the theorem of Newton and Kantorovich.

    Let the active functions vanish to order r along the curve, and the inverse of their Jacobian grow like t^-d.
    If r > 2d, a correction of order r - d makes them 0.
    """
    require(
        len(curve) == system.size and all(x.size == 1 and not x.part(0) for x in curve), "not a curve from the point"
    )
    precision = curve[0].precision
    speed = min(x.valuation() for x in curve)
    require(speed <= precision, "the curve does not move")
    along = system.along([x.resized(precision) for x in curve])
    values = [along.value(k) for k in range(len(system.relations))]
    leads = [next(iter(value.lowest().values()), None) for value in values]
    free = [k for k, lead in enumerate(leads) if system.relations[k] != "=" and lead is not None and sign(lead) < 0]
    active = [k for k in range(len(values)) if k not in free]
    require(all(system.relations[k] != "<" for k in active), "a strict inequality fails along the curve")
    orders = {k: values[k].valuation() for k in free}
    least = max([1, *(order // speed for order in orders.values())])
    if not active:
        return CheckedCurve(values, active, least)

    def gradient(k: int) -> dict[int, Series]:
        return {i: values[0] * 0 + entry for i, entry in along.gradient({k: ONE}).items()}

    regular = not span([system.gradients[k] for k in active]).combinations
    growth = 0 if regular else _inverse_growth([gradient(k) for k in active])
    residual = min(values[k].valuation() for k in active)
    slopes = {k: min((x.valuation() for x in gradient(k).values()), default=precision + 1) for k in free}
    for order in range(least, 2 * precision + 2):
        reach = min(residual, (order + 1) * speed) - growth
        kept = all(orders[k] < reach + min(slopes[k], order * speed, reach) for k in free)
        if kept and growth < min(reach, order * speed) and speed < reach:
            return CheckedCurve(values, active, order)
    raise Rejected("the curve does not follow the constraints closely enough")


def _inverse_growth(rows: list[dict[int, Series]]) -> int:
    """Return the last exponent of the Smith form: the largest order of a pivot, if each is the lowest entry left."""
    order = 0
    while rows:
        entries = [(x.valuation(), k, i) for k, row in enumerate(rows) for i, x in row.items()]
        known = min((x.precision for row in rows for x in row.values()), default=-1)
        order, k, column = min(entries, default=(0, 0, 0))
        require(order <= known, "the active constraints are dependent along the curve")
        pivot_row = rows.pop(k)
        pivot = _over_power(pivot_row.pop(column), order)
        for row in (row for row in rows if column in row):
            factor = _over_power(row.pop(column), order)
            for i in row.keys() | pivot_row.keys():
                row[i] = pivot * row.get(i, 0) - factor * pivot_row.get(i, 0)
    return order


def _over_power(series: Series, order: int) -> Series:
    return Series.of({(e - order,): c for (e,), c in series.terms().items()}, 1, series.precision - order)
