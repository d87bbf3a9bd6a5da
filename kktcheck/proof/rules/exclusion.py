"""That a typed point stands for no KKT point and no local optimum."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce

from flint import arb

from kktcheck.base.budget import check_time
from kktcheck.calculus.point import OBJECTIVE, Point
from kktcheck.calculus.slopes import SlopeEvaluation
from kktcheck.numbers.real import enclose
from kktcheck.proof.boxes import Box
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.windows import Window

_NOTHING = Conclusion(
    "stands_for_optimum", False, "No KKT point or local optimum lies within the rounding of these digits."
)


def _require_window(point: Point, window: Window) -> None:
    require(all(a is b for a, b in zip(window.values, point.coordinates, strict=True)), "the window is another point's")
    require(not window.is_exact, "the point stands for no other")


@rule
def nothing_in_window(point: Point, window: Window, oracle: Oracle, boxes: int) -> Iterator[Conclusion]:
    _require_window(point, window)
    waiting = [[window.pieces(i) for i in range(point.form.size)]]
    first = [ball.rad() for ball in window.hull()]
    for count in itertools.count():
        if not waiting:
            break
        check_time()
        require(count < boxes, "the window could not be cleared")
        pieces = waiting.pop()
        box = [reduce(arb.union, balls) for balls in pieces]
        if not Box(point.form, box).is_clear(partial(oracle.propose_descent, point)):
            i = max(range(len(box)), key=lambda i: (len(pieces[i]), float(box[i].rad() / first[i])))
            halves = (
                pieces[i]
                if len(pieces[i]) > 1
                else [box[i].mid().union(end) for end in (box[i].lower(), box[i].upper())]
            )
            waiting += [[*pieces[:i], [half], *pieces[i + 1 :]] for half in halves]
    yield _NOTHING


@rule
def optimum_elsewhere(point: Point, window: Window, kkt: Fact, *facts: Fact) -> Iterator[Conclusion]:
    """In a convex problem all KKT points and local optima have the best value, and a strict one is the only one."""
    best = kkt.point
    _require_window(point, window)
    require_fact(best, kkt, "kkt")
    known = {fact.statement for fact in facts if fact.point is best and fact.holds}
    require(best.form is point.form and "convex" in known, "the problem is not shown to be convex")
    if "strict_optimum" not in known or window.holds(best.coordinates):
        values = enclose(SlopeEvaluation(window.hull()).value(point.form.objective))
        require(not values.overlaps(enclose(best.value(OBJECTIVE))), "the window may hold an optimum")
    yield _NOTHING


@rule
def surveyed_window(point: Point, window: Window, listed: Sequence[Point]) -> Iterator[Conclusion]:
    """That `listed` holds every KKT point and local optimum rests on the word of the search that found them."""
    _require_window(point, window)
    require(not any(window.holds(other.coordinates) for other in listed), "the window holds one")
    yield replace(_NOTHING, is_on_trust=True)
