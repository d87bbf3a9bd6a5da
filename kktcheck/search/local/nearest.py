"""Searches outwards from a point for the nearest ones of some kind, such as KKT points.

Newton's method alone may land on any root. So it is started again for the constraints that are active at each distance,
and then from every part of the region that interval arithmetic cannot clear.
"""

import heapq
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from flint import arb

from kktcheck.arithmetic.linear.vectors import Vector, scaled
from kktcheck.arithmetic.numbers.ball import boxes_overlap
from kktcheck.arithmetic.numbers.real import ONE, Number, enclose, evident_sign
from kktcheck.base.budget import OutOfTime, budget, check_time, cpu_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.closed_form import finite_ball
from kktcheck.model.calculus.graph import Node, ordered
from kktcheck.model.calculus.norms import is_kink
from kktcheck.model.calculus.slopes import SlopeEvaluation
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.witnesses.boxes import Box, halves
from kktcheck.search.engines.tucker import steering
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.boxes import is_clear
from kktcheck.search.local.kinked import KinkedSearch
from kktcheck.search.local.stationary import Restriction

MAX_VARIABLES = 50
"""In more variables, clearing a box round a known point takes too long, and only the active sets are varied."""
MAX_SPLIT = 12
"""Halving boxes along more variables gets nowhere."""
STEADY_BITS = 8
"""A second derivative that is known to so many bits on a box counts as constant there."""
MAX_BOXES = 400
MAX_POINTS = 6
"""Where the points form a family, each start would give another."""
MUCH_NEARER = 0.75
MAX_APPROACHES = 6
MAX_HELD = 4
SHARES_BACK = (1.0, 0.5)
SLIGHT = arb((1, -20))
"""A point that is nearer by less than this share of its distance ends the approach along a family."""
SHELL_BITS = (60, 40, 28, 20, 14, 9, 5, 2, 0)
"""The region is shrunk by these powers of 2, to find which constraints are active at each distance."""
SAME = arb((1, -70))
"""Numerical roots that are this close, in units of the scales, are taken for one."""


@dataclass(frozen=True)
class Region:
    """A box round the starting point, with a distance from that point.

    `distance` encloses the distances of a box's points. A point at the distance d differs from the start by at most
    d times `scales` in each coordinate, unless that coordinate is within `core`.
    """

    box: Sequence[arb]
    core: Sequence[arb]
    scales: Sequence[arb]
    distance: Callable[[Sequence[arb]], arb]
    fixed: Mapping[int, Number]


def enclosure(point: Point) -> list[arb]:
    return [finite_ball(x) for x in point.coordinates]


class OutwardSearch:
    """It is a search and no proof: a point that it returns exists, but a nearer one may have been missed."""

    def __init__(
        self, start: Analysis, region: Region, forms: Sequence[StandardForm], accept: Callable[[Analysis], bool]
    ) -> None:
        """The points sought are Fritz John points of one of the `forms`, and `accept` has the last word on each."""
        self._start, self._region, self._forms, self._accept = start, region, forms, accept
        self._form, self._centre = start.point.form, [x.mid() for x in enclosure(start.point)]
        self._is_small = self._form.size <= MAX_VARIABLES
        self._kinks = list(filter(is_kink, ordered([self._form.objective, *(row.node for row in self._form.rows)])))
        self._found: list[Analysis] = []
        self._seen: list[list[arb]] = []
        self._reach = self._approached = arb("inf")
        """No point beyond `_reach` is of interest, and none beyond `_approached` is worth moving towards the start."""

    def nearest_first(self, known: Sequence[Analysis], seconds: float) -> list[Analysis]:
        """Return the `known` points with those that were found. Raises OutOfTime if it did not get these seconds."""
        started = cpu_time()
        for analysis in known:
            self._keep(analysis)
        try:
            with budget(seconds):
                self._explore()
        except OutOfTime:
            if cpu_time() - started < seconds:
                raise
        return sorted(self._found, key=self._distance)

    def _distance(self, found: Analysis) -> arb:
        return self._region.distance(enclosure(found.point)).mid()

    def _explore(self) -> None:
        whole = self._within(self._reach)
        if not all(ball.is_finite() for ball in whole) or self._is_clear(whole):
            return
        for start, box in self._shells():
            self._search(start, box)
        if self._is_small:
            self._approach()
            while not self._is_at_a_convex_kink() and self._narrows():
                pass

    def _is_at_a_convex_kink(self) -> bool:
        """Tell whether a convex problem's optimum lies on every kink and constraint within reach.

        No box round a kink can be cleared, and any other stationary point of that face is an optimum too.
        """
        optima = [a for a in self._found if a.is_kinked and a.ledger.holds("kkt") and a.ledger.holds("convex")]
        nearby = self._may_be_active(self._within(self._reach))
        return any(nearby == self._may_be_active(enclosure(analysis.point)) for analysis in optima)

    def _narrows(self) -> bool:
        """Search the region within reach, and return True as soon as a much nearer point makes it smaller."""
        reach, most = self._reach, len(self._found) + MAX_POINTS
        for start, box in self._parts(self._within(reach)):
            self._search(start, box)
            self._approach()
            if self._reach < MUCH_NEARER * reach:
                return True
            if len(self._found) >= most:
                break
        return False

    def _approach(self) -> None:
        """Move the nearest point towards the start, along any family that it lies in.

        Newton's method slides along a family as it converges, and often ends at its most singular point. So single
        coordinates are put back and held, and then the method starts again from part of the way back.
        """
        for _ in range(MAX_APPROACHES):
            reach = self._reach
            if not self._found or not reach < self._approached:
                return
            for i in self._most_moved():
                at = self._nearest()
                held = {**self._region.fixed, i: self._start.point.coordinates[i]}
                if len(held) < len(at):
                    self._search_beside(at, [*at[:i], self._centre[i], *at[i + 1 :]], held)
            for share in SHARES_BACK:
                at = self._nearest()
                self._search_beside(at, [x + share * (y - x) for x, y in zip(at, self._centre, strict=True)], {})
            self._approached = reach * (1 - SLIGHT)
        self._approached = self._reach

    def _nearest(self) -> list[arb]:
        return enclosure(min(self._found, key=self._distance).point)

    def _most_moved(self) -> list[int]:
        """Return the coordinates in which the nearest point differs most from the start."""
        region, at = self._region, self._nearest()
        gaps = {i: abs(x - self._centre[i]) / region.scales[i] for i, x in enumerate(at) if i not in region.fixed}
        return heapq.nlargest(MAX_HELD, (i for i in gaps if gaps[i] > SAME), key=lambda i: float(gaps[i]))

    def _search_beside(self, at: Sequence[arb], start: Sequence[arb], held: Mapping[int, Number]) -> None:
        """The constraints and kinks that pass between the point `at` and the start are tried as active."""
        self._search(start, [x.union(y) for x, y in zip(at, start, strict=True)], held)

    def _keep(self, analysis: Analysis) -> None:
        self._found.append(analysis)
        self._seen.append(enclosure(analysis.point))
        self._reach = self._reach.min(self._region.distance(self._seen[-1]).upper())

    def _within(self, radius: arb) -> list[arb]:
        """Return the part of the region's box that holds the points up to this distance."""
        region, box = self._region, []
        for i, (x, scale) in enumerate(zip(self._centre, region.scales, strict=True)):
            ball = region.box[i]
            if radius.is_finite():
                ball = ball.intersection((x + arb(0, (radius * scale).upper())).union(region.core[i]))
            box.append(ball + arb(0, (SAME * scale).upper()))
        return box

    def _shells(self) -> Iterator[tuple[Sequence[arb], Sequence[arb]]]:
        """Yield growing boxes round the start, as often as the constraints and kinks that they meet change."""
        region = self._region
        widest = max((ball.rad() / scale for ball, scale in zip(region.box, region.scales, strict=True)), key=float)
        tried = set() if self._is_small else {self._may_be_active(balls) for balls in self._seen}
        radius = self._reach.min(2 * widest)
        outermost = self._may_be_active(self._within(radius))
        for bits in SHELL_BITS:
            box = self._within(radius * arb((1, -bits)))
            active = self._may_be_active(box)
            if active is not None and active not in tried and (self._is_small or not self._has_only_optima(active)):
                tried.add(active)
                yield self._centre, box
            if active == outermost and radius == self._reach.min(2 * widest):
                return  # The boxes are nested, so those between meet the same.
            radius = self._reach.min(2 * widest)

    def _has_only_optima(self, active: frozenset[Node]) -> bool:
        """Tell whether these affine constraints hold at a convex problem's optimum.

        A point that is stationary where they hold is then no worse than that optimum, so it has the same verdict.
        """
        optima = (a.point for a in self._found if a.ledger.holds("kkt") and a.ledger.holds("convex"))
        is_affine = all(node.degree in (0, 1) for node in active)
        return is_affine and any(active <= set(map(point.node, point.binding)) for point in optima)

    def _may_be_active(self, box: Sequence[arb]) -> frozenset[Node] | None:
        """Return the constraints and the kinks that may pass through the box, or None if it has no feasible point."""
        check_time()
        over, active = SlopeEvaluation(box), set[Node]()
        for row in self._form.rows:
            side = _side(over, row.node)
            if side == 1 or (side == -1 and row.equality):
                return None
            if not side:
                active.add(row.node)
        for kink in self._kinks:
            with suppress(Undecided):
                if over.leaders(kink)[1:] if kink.kind == "max" else not _side(over, kink.children[0]):
                    active.add(kink)
        return frozenset(active)

    def _parts(self, whole: Sequence[arb]) -> Iterator[tuple[Sequence[arb], Sequence[arb]]]:
        """Yield the parts that cannot be cleared, level by level and the nearest first."""
        free = self._worth_splitting(whole)
        waiting, order = [(0, 0.0, 0, whole)], itertools.count(1)
        while waiting and 0 < len(free) <= MAX_SPLIT:
            depth, _, count, box = heapq.heappop(waiting)
            if count > MAX_BOXES:
                return
            for half in halves(box, free[depth % len(free)]):
                distance = self._region.distance(half)
                if not distance > self._reach and not self._is_clear(half):
                    heapq.heappush(waiting, (depth + 1, float(distance.lower()), next(order), half))
                    yield [ball.mid() for ball in half], half

    def _worth_splitting(self, box: Sequence[arb]) -> list[int]:
        """Return the variables in which the box is too wide for the functions to be nearly quadratic, or flat."""
        free = {i for i in range(len(box)) if i not in self._region.fixed}
        over, chosen = SlopeEvaluation(box), set[int]()
        active = self._may_be_active(box) or frozenset()
        with suppress(Undecided):
            for node in (self._form.objective, *active):
                for i, row in over.hessian([(ONE, node)]).items():
                    if any(enclose(x).rel_accuracy_bits() < STEADY_BITS for x in row.values()):
                        chosen |= {i, *row}
            for node in active:
                gradient = over.gradient(node)
                if not any(map(evident_sign, gradient.values())):  # The constraint may turn right round in the box.
                    chosen |= set(gradient)
        always = active.intersection(*(self._may_be_active(seen) or () for seen in self._seen)) - set(self._kinks)
        chosen |= {node.index for node in ordered(active - always) if node.kind == "variable"}
        return sorted(chosen & free or free)

    def _is_clear(self, box: Sequence[arb]) -> bool:
        """Tell whether the box is proved to hold no point that is sought, but for those that were found."""
        check_time()
        inside = [a for a in self._found if boxes_overlap(enclosure(a.point), box)]
        if inside and not self._is_small:
            return False
        steer = steering(self._start.point)
        with suppress(Undecided):
            return all(is_clear(Box(form, box, list(_with_multipliers(inside, form))), steer) for form in self._forms)
        return False

    def _is_new(self, root: Sequence[arb]) -> bool:
        region = self._region
        room = [arb(x.mid(), (SAME * scale).upper()) for x, scale in zip(root, region.scales, strict=True)]
        if not boxes_overlap(room, region.box) or region.distance(room) > self._reach:
            return False
        return not any(boxes_overlap(room, seen) for seen in self._seen)

    def _search(self, start: Sequence[arb], box: Sequence[arb], held: Mapping[int, Number] | None = None) -> None:
        restriction = Restriction((held or self._region.fixed) if self._is_small else {}, self._is_new)
        search = KinkedSearch(self._form, start, box, self._region.scales, restriction)
        for points in (search.kkt_points, search.irregular_points) if self._is_small else (search.kkt_points,):
            with suppress(Undecided):
                for point in points():
                    if self._is_new(enclosure(point)) and self._accept(analysis := Analysis(point, self._start.oracle)):
                        self._keep(analysis)
            check_time()


def _side(over: SlopeEvaluation, node: Node) -> int | None:
    with suppress(Undecided):
        return evident_sign(over.value(node))
    return None


def _with_multipliers(analyses: Sequence[Analysis], form: StandardForm) -> Iterator[tuple[Point, Vector]]:
    """Yield the smooth points that solve a KKT system, with the multipliers for this form's objective."""
    for analysis in analyses:
        stationary = analysis if analysis.ledger.holds("kkt") else analysis.opposite
        if stationary.is_smooth and stationary.ledger.holds("kkt"):
            side = ONE if stationary.point.form is form else -ONE
            yield analysis.point, scaled(stationary.critical_cone.multipliers, side)
