"""That a typed point stands for no KKT point and no local optimum: its window holds no Fritz John point."""

import itertools
from collections.abc import Iterator
from functools import reduce

from flint import arb

from kktcheck.base.budget import check_time
from kktcheck.calculus.point import Point
from kktcheck.proof.boxes import Box, Steering
from kktcheck.proof.fact import Conclusion, require, rule
from kktcheck.proof.windows import Window


@rule
def nothing_in_window(point: Point, window: Window, steer: Steering, boxes: int) -> Iterator[Conclusion]:
    require(all(a is b for a, b in zip(window.values, point.coordinates, strict=True)), "the window is another point's")
    waiting = [[window.pieces(i) for i in range(point.form.size)]]
    first = [ball.rad() for ball in window.hull()]
    for count in itertools.count():
        if not waiting:
            break
        check_time()
        require(count < boxes, "the window could not be cleared")
        pieces = waiting.pop()
        box = [reduce(arb.union, balls) for balls in pieces]
        if not Box(point.form, box).is_clear(steer):
            i = max(range(len(box)), key=lambda i: (len(pieces[i]), float(box[i].rad() / first[i])))
            halves = (
                pieces[i]
                if len(pieces[i]) > 1
                else [box[i].mid().union(end) for end in (box[i].lower(), box[i].upper())]
            )
            waiting += [[*pieces[:i], [half], *pieces[i + 1 :]] for half in halves]
    yield Conclusion(
        "stands_for_optimum", False, "No KKT point or local optimum lies within the rounding of these digits."
    )
