"""That a typed point stands for no KKT point and no local optimum."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce

from flint import arb

from kktcheck.arithmetic.numbers.real import enclose
from kktcheck.base.budget import check_time
from kktcheck.model.calculus.closed_form import finite_ball
from kktcheck.model.calculus.slopes import SlopeEvaluation
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import optimum, say_point
from kktcheck.proof.witnesses.boxes import Box, halves


def _nothing(point: Point) -> Conclusion:
    reason = f"The digits stand for no KKT point and no local {optimum(point.form)}, so the point is judged as typed."
    return Conclusion("stands_for_optimum", False, reason)


def _require_window(point: Point, window: RoundingBox) -> None:
    require(all(a is b for a, b in zip(window.values, point.coordinates, strict=True)), "the window is another point's")
    require(not window.is_exact, "the point stands for no other")


def _require_clear(point: Point, window: RoundingBox, oracle: Oracle, boxes: int, reach: arb | None = None) -> None:
    """Halve the window until each box holds no Fritz John point, or lies beyond the distance `reach`."""
    waiting = [[window.pieces(i) for i in range(point.form.size)]]
    first = {i: ball.rad() for i, ball in enumerate(window.hull()) if i not in window.fixed}
    for count in itertools.count():
        if not waiting:
            break
        check_time()
        require(count < boxes, "the window could not be cleared")
        pieces = waiting.pop()
        box = [reduce(arb.union, balls) for balls in pieces]
        if reach is not None and window.distance(box) > reach:
            continue
        if not Box(point.form, box).is_clear(partial(oracle.propose_descent, point)):
            i = max(first, key=lambda i: (len(pieces[i]), float(box[i].rad() / first[i])))
            parts = pieces[i] if len(pieces[i]) > 1 else [half[i] for half in halves(box, i)]
            waiting += [[*pieces[:i], [part], *pieces[i + 1 :]] for part in parts]


@rule
def nothing_in_window(point: Point, window: RoundingBox, oracle: Oracle, boxes: int) -> Iterator[Conclusion]:
    """Every KKT point and every local optimum is a Fritz John point, so a window with none of these holds neither.

    Interval arithmetic shows this for at most `boxes` boxes that cover the window.
    """
    _require_window(point, window)
    _require_clear(point, window, oracle, boxes)
    yield _nothing(point)


@rule
def nothing_nearer(point: Point, window: RoundingBox, rival: Fact, oracle: Oracle, boxes: int) -> Iterator[Conclusion]:
    """Digits mean the nearest critical point, so they mean no KKT point that is further than a critical `rival`.

    The rival is a KKT point or a local optimum, of f or of -f. The part of the window that is no further than it is
    shown to hold no Fritz John point.
    """
    _require_window(point, window)
    require(rival.holds and rival.statement in ("kkt", "local_optimum"), "the rival is not shown to be critical")
    require(rival.point.form in (point.form, point.form.opposite), "the rival is another problem's")
    _require_clear(point, window, oracle, boxes, window.distance([finite_ball(x) for x in rival.point.coordinates]))
    reason = (
        f"The critical point {say_point(point.form, rival.point.coordinates)} is nearer than any for which the digits "
        "could stand, so the point is judged as typed."
    )
    yield Conclusion("stands_for_optimum", False, reason)


@rule
def optimum_elsewhere(point: Point, window: RoundingBox, kkt: Fact, *facts: Fact) -> Iterator[Conclusion]:
    """In a convex problem all KKT points and local optima have the best value, and a strict one is the only one."""
    best = kkt.point
    _require_window(point, window)
    require_fact(best, kkt, "kkt")
    known = {fact.statement for fact in facts if fact.point is best and fact.holds}
    require(best.form is point.form and "convex" in known, "the problem is not shown to be convex")
    if "strict_optimum" not in known or window.holds(best.coordinates):
        values = enclose(SlopeEvaluation(window.hull()).value(point.form.objective))
        require(not values.overlaps(enclose(best.value(OBJECTIVE))), "the window may hold an optimum")
    yield _nothing(point)


@rule
def surveyed_window(point: Point, window: RoundingBox, listed: Sequence[Point]) -> Iterator[Conclusion]:
    """That `listed` holds every KKT point and local optimum rests on the word of the search that found them."""
    _require_window(point, window)
    require(not any(window.holds(other.coordinates) for other in listed), "the window holds one")
    yield replace(_nothing(point), is_on_trust=True)
