"""Digits that stand for no KKT point and no local optimum."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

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
from kktcheck.proof.witnesses.boxes import Bisection, Box, halves


def _nothing(point: Point) -> Conclusion:
    reason = f"The digits stand for no KKT point and no local {optimum(point.form)}, so the point is judged as typed."
    return Conclusion("stands_for_optimum", False, reason)


def _require_rounding_box(point: Point, rounding_box: RoundingBox) -> None:
    require(
        all(a is b for a, b in zip(rounding_box.values, point.coordinates, strict=True)),
        "the rounding box is another point's",
    )
    require(not rounding_box.is_exact, "the point stands for no other")


def _require_clear(
    point: Point, rounding_box: RoundingBox, oracle: Oracle, boxes: int, reach: arb | None = None
) -> None:
    """Check the oracle's subdivision, each of whose boxes holds no Fritz John point or lies beyond `reach`."""
    waiting = [[rounding_box.pieces(i) for i in range(point.form.size)]]
    for count in itertools.count():
        if not waiting:
            break
        check_time()
        require(count < boxes, "the rounding box could not be cleared")
        pieces = waiting.pop()
        box = [reduce(arb.union, balls) for balls in pieces]
        if reach is not None and rounding_box.distance(box) > reach:
            continue
        enclosed = Box(point.form, box)
        step = oracle.propose_box_step(point, enclosed, rounding_box, pieces)
        if not isinstance(step, Bisection):
            require(enclosed.is_cleared_by(step), "a box may hold a Fritz John point")
            continue
        i = step.bisect
        require(0 <= i < len(pieces), "there is no such variable")
        parts = pieces[i] if len(pieces[i]) > 1 else [half[i] for half in halves(box, i)]
        waiting += [[*pieces[:i], [part], *pieces[i + 1 :]] for part in parts]


@rule("box-without-fritz-john-point")
def box_without_fritz_john_point(
    point: Point, rounding_box: RoundingBox, oracle: Oracle, boxes: int
) -> Iterator[Conclusion]:
    """A rounding box without a Fritz John point holds no KKT point and no local minimum, since these are such points.

    The witness is a subdivision from the `oracle`, with one step for each of at most `boxes` boxes. A box is bisected,
    or is cleared in ball arithmetic: it is infeasible, or one direction descends from all of its feasible points, or
    its gradients are independent and the KKT equations of no active set have a root in it.
    """
    _require_rounding_box(point, rounding_box)
    _require_clear(point, rounding_box, oracle, boxes)
    yield _nothing(point)


@rule("box-with-nearer-critical-point")
def box_with_nearer_critical_point(
    point: Point, rounding_box: RoundingBox, rival: Fact, oracle: Oracle, boxes: int
) -> Iterator[Conclusion]:
    """Digits mean the nearest critical point, so they mean no KKT point or local minimum further than a `rival`.

    The premise `rival` says that a point is a KKT point or a local minimum, of `f` or of `-f`. The part of the rounding
    box that is no further than it holds no Fritz John point, as in `box-without-fritz-john-point`.
    """
    _require_rounding_box(point, rounding_box)
    require(rival.holds and rival.statement in ("kkt", "local_optimum"), "the rival is not shown to be critical")
    require(rival.point.form in (point.form, point.form.opposite), "the rival is another problem's")
    _require_clear(
        point, rounding_box, oracle, boxes, rounding_box.distance([finite_ball(x) for x in rival.point.coordinates])
    )
    reason = (
        f"The critical point {say_point(point.form, rival.point.coordinates)} is nearer than any for which the digits "
        "could stand, so the point is judged as typed."
    )
    yield Conclusion("stands_for_optimum", False, reason)


@rule("box-without-convex-optimum")
def box_without_convex_optimum(
    point: Point, rounding_box: RoundingBox, kkt: Fact, *premises: Fact
) -> Iterator[Conclusion]:
    """In a convex problem, all KKT points and local minima have one value, and a strict minimum is the only one.

    The premise `kkt` is about any KKT point. The other `premises` say that the problem is convex, and may say that this
    point is strict. Either it is strict and outside the rounding box, or interval arithmetic shows that `f` does not
    take its value in the box.
    """
    best = kkt.point
    _require_rounding_box(point, rounding_box)
    require_fact(best, kkt, "kkt")
    known = {premise.statement for premise in premises if premise.subject in (best, best.form) and premise.holds}
    require(best.form is point.form and "convex" in known, "the problem is not shown to be convex")
    if "strict_optimum" not in known or rounding_box.holds(best.coordinates):
        values = enclose(SlopeEvaluation(rounding_box.hull()).value(point.form.objective))
        require(not values.overlaps(enclose(best.value(OBJECTIVE))), "the rounding box may hold an optimum")
    yield _nothing(point)


@rule("box-by-enumeration")
def box_by_enumeration(point: Point, rounding_box: RoundingBox, listed: Sequence[Point]) -> Iterator[Conclusion]:
    """A rounding box holds no KKT point and no local minimum if it holds none of a complete list of them.

    That `listed` is complete rests on the word of the search that made it.
    """
    _require_rounding_box(point, rounding_box)
    require(not any(rounding_box.holds(other.coordinates) for other in listed), "the rounding box holds one")
    yield replace(_nothing(point), is_on_trust=True)
