"""Where the equations are not algebraic, the region that can hold KKT points is bounded and then cleared box by box."""

import heapq
import itertools
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import arb, fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.ball import boxes_overlap
from kktcheck.arithmetic.numbers.real import ZERO, enclose
from kktcheck.base.budget import check_time, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import negated, raised, shifted
from kktcheck.model.point import Point
from kktcheck.proof.oracle import Condition
from kktcheck.proof.witnesses.boxes import Box
from kktcheck.search.engines.tucker import steering
from kktcheck.search.enumeration.faces import Faces
from kktcheck.search.enumeration.kkt_point_set import KKTPointSet, is_nondegenerate, overlap
from kktcheck.search.ladder.climb import settle
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.boxes import is_clear
from kktcheck.search.local.rounding import kkt_points_near

RADII = [fmpq(r) for r in (2, 8, 64, 1000, 10**6)]
MARGINS = [fmpq(1, d) for d in (10, 1000, 10**6, 10**12)]
DEFAULT_RADIUS = 10
MAX_CASES = 256
MAX_BOXES = 200_000
MAX_DEPTH = 40
"""A box is given up after this many halvings of each side."""
STARTS = 24


class Subdivision:
    def __init__(self, point_set: KKTPointSet, faces: Faces) -> None:
        self.point_set, self.faces, self.form = point_set, faces, point_set.form
        self._steer = steering(Point(self.form, [ZERO] * self.form.size))
        self._found: list[Analysis] = list(point_set.points)
        self._margins: list[Condition] = []
        """These strips along the domain's edge are proved to hold nothing."""

    def _open_cases(self) -> list[tuple[int, list[Condition]]] | None:
        """Return the systems that the solver cannot refute, with transcendental functions only bounded."""
        with suppress(Undecided):
            if self.faces.count <= MAX_CASES:
                cases = [*map(self.faces.kkt_case, self.faces.active_sets()), *self.faces.dependent_cases()]
                systems = [(len(case.variables), case.conditions) for case in cases]
                return [system for system in systems if not self._is_empty(*system)]
        return None

    def _is_empty(self, size: int, conditions: Sequence[Condition]) -> bool:
        with attempt(seconds_left() / 10):
            return self.point_set.oracle.propose(size, conditions, 1) == ([], True)
        return False

    def _region(self) -> list[arb] | None:
        """Return a box that holds every KKT point unless a gap says otherwise, or None if there are none."""
        cases, box, unbounded = self._open_cases(), [], []
        if cases == []:
            return None

        def excluded(condition: Condition) -> bool:
            return cases is not None and all(self._is_empty(size, [*system, condition]) for size, system in cases)

        for name, x in zip(self.form.names, self.form.variables, strict=True):
            bounds, ends = self.form.feasible_ranges.of(x), []
            for side, known in ((-1, bounds.low), (1, bounds.high)):
                beyond = (r for r in RADII if excluded((negated(shifted(x if side > 0 else negated(x), r)), "<")))
                radius = next(beyond, None) if known is None else None
                ends.append(enclose(known) if known is not None else None if radius is None else arb(side * radius))
            if any(end is None for end in ends):
                unbounded.append(name)
            centre = next((end for end in ends if end is not None), arb(0))
            low, high = (
                arb(s * DEFAULT_RADIUS) + centre if e is None else e for s, e in zip((-1, 1), ends, strict=True)
            )
            box.append(low.union(high) * arb(1, 1e-9) + arb(0, 1e-12))
        if unbounded:
            names = ", ".join(unbounded if len(unbounded) <= 5 else [*unbounded[:5], "..."])
            self.point_set.gaps.append(f"No bound on {names} was proved, so KKT points further out may be missing.")
        for limit in self.form.domain:
            strips: Iterator[Condition] = ((shifted(raised(limit.node, 2), m * m), "<") for m in MARGINS)
            self._margins += itertools.islice(filter(excluded, strips), 1)
        return box

    def _try_from(self, box: Sequence[arb]) -> None:
        with attempt(seconds_left() / 8):
            for found in itertools.islice(
                kkt_points_near(
                    self.form, [x.mid() for x in box], self.point_set.oracle, float(max(x.rad() for x in box))
                ),
                1,
            ):
                # Were two roots taken for one, the box round them could never be cleared.
                if found.is_smooth and not any(overlap(found.point, other.point) for other in self._found):
                    self._found.append(found)

    def _is_clear(self, balls: Sequence[arb]) -> bool:
        box = Box(
            self.form,
            balls,
            [(found.point, found.critical_cone.multipliers) for found in self._found],
            self.point_set.solved,
        )
        return any(box.side(node) == -1 for node, _ in self._margins) or is_clear(box, self._steer)

    def run(self) -> Iterator[int]:
        """Yield the number of boxes done, now and then."""
        with self.point_set.accounting_for("The search by subdivision was not finished"):
            region = self._region()
            if region is not None:
                rng = random.Random(0)
                for _ in range(STARTS if self.form.size > 2 else 0):
                    self._try_from([arb(x.mid() + x.rad() * rng.uniform(-1, 1), 1e-6) for x in region])
                yield from self._clear(region)
        self.point_set.points = [found for found in self._found if self._is_isolated(found)]

    def _clear(self, region: list[arb]) -> Iterator[int]:
        """Large boxes go first, so that one hard spot does not hide the rest."""
        size, serial, searches = self.form.size, itertools.count(), 0
        waiting = [(0, next(serial), region)]
        for count in range(MAX_BOXES):
            if not waiting:
                return
            check_time()
            depth, _, box = heapq.heappop(waiting)
            if count % 64 == 0:
                yield count
            if self._is_clear(box):
                continue
            if depth >= 4 * size and depth % (2 * size) == 0 and not self._holds_known(box) and count // 8 >= searches:
                searches += 1
                self._try_from(box)
            if depth >= MAX_DEPTH * size:
                break
            i, ball = depth % size, box[depth % size]
            for end in (ball.lower(), ball.upper()):
                heapq.heappush(waiting, (depth + 1, next(serial), [*box[:i], ball.mid().union(end), *box[i + 1 :]]))
        where = ", ".join(x.mid().str(4, radius=False) for x in box[:8]) + (", ..." if box[8:] else "")
        raise Undecided(f"the region near ({where}) could not be cleared")

    def _holds_known(self, box: Sequence[arb]) -> bool:
        wide = [arb(x.mid(), (4 * x.rad()).upper()) for x in box]
        return any(boxes_overlap(wide, map(enclose, found.point.coordinates)) for found in self._found)

    def _is_isolated(self, found: Analysis) -> bool:
        if not self.point_set.gaps or is_nondegenerate(found):
            return True
        with attempt(0.5):
            settle(found)
        # An analytic function of one variable that is not constant has isolated stationary points.
        return bool(
            found.ledger.holds("strict_optimum")
            or (self.form.size == 1 and found.ledger.holds("local_optimum") is False)
        )
