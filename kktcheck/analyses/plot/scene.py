"""Puts what is proved about points into a window."""

import math
from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np

from kktcheck.analyses.plot.floats import Array, Plane, as_floats
from kktcheck.analyses.plot.view import Grid, choose_window, runs, with_room
from kktcheck.arithmetic.linear.symmetric import table_of
from kktcheck.arithmetic.linear.vectors import dense
from kktcheck.base.errors import Undecided
from kktcheck.model.point import OBJECTIVE
from kktcheck.model.standard_form import StandardForm
from kktcheck.report.model import Report
from kktcheck.report.picture import Boundary, Candidate, Kind, Pair, Scene, Slope, Spot
from kktcheck.search.enumeration.kkt_point_set import Family
from kktcheck.search.local.analysis import Analysis

MAX_BOUNDARIES = 40
MAX_SLOPES = 7
_SIDES = {1: 1601, 2: 321}
_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}

Normals = tuple[tuple[Pair, bool], ...]


class Judged(NamedTuple):
    """`analysis` is None where it is open which point the decimals mean."""

    coordinates: Array
    report: Report
    analysis: Analysis | None
    is_candidate: bool = False


def descent_of(judged: Judged) -> Array | None:
    direction = judged.report.descent_direction
    return None if direction is None else np.array([entry.approx or 0.0 for entry in direction])


class Stage:
    """The window is chosen to hold all that lies in the plane."""

    def __init__(
        self, form: StandardForm, plane: Plane, shown: Sequence[Judged], ends: Sequence[Pair | None], is_large: bool
    ) -> None:
        self._form, self._plane, self._ylim = form, plane, ends[1]
        self._sense = -1 if form.maximize else 1
        window = choose_window(form, plane, [at for one in shown if (at := plane.place(one.coordinates)) is not None])
        centres = [at for one in shown if one.is_candidate and (at := plane.place(one.coordinates)) is not None]
        window = with_room(window, centres[:3] if len(window) == 2 else [])
        window = np.array([given or chosen for given, chosen in zip(ends, window, strict=False)], dtype=float)
        self._grid = Grid(form, plane, window, _SIDES[len(window)] // (3 if is_large else 1))
        self._spans = window[:, 1] - window[:, 0]

    def _value(self, at: Array) -> Array:
        return np.asarray(self._sense * self._plane.values([self._form.objective], at)[0])

    def _drawn(self, at: Array) -> Array:
        """Return a column for each point. On a graph the second coordinate is the objective."""
        return at if len(at) == 2 else np.vstack([at, self._value(at)])

    def _pair(self, at: Array) -> Pair:
        x, y = self._drawn(at[:, None])[:, 0]
        return float(x), float(y)

    def _spot(self, judged: Judged) -> Spot | None:
        at, report = self._plane.place(judged.coordinates), judged.report
        is_global = bool(report.global_optimum.holds)
        # The survey proved which it is, even if no time was left for a report.
        is_irregular = not (judged.analysis and judged.analysis.ledger.holds("kkt"))
        best: Kind = "maximum" if self._form.maximize else "minimum"
        unsettled: Kind = best if report.local_optimum.holds else "undecided"
        kind = best if is_global else unsettled if report.kind is None else _KINDS.get(report.kind, "neither")
        return None if at is None else Spot(self._pair(at), kind, is_global, is_irregular)

    def _family(self, family: Family) -> tuple[Array, ...]:
        """The feasible points of its equation at which the objective has its value."""
        piece, grid = family.piece, self._grid
        if piece.dimension != 1 or (len(self._spans), self._form.size) != (2, 2) or not piece.equations:
            return ()
        lines = grid.zeros(piece.equations[0], grid.sampled(piece.equations[:1])[0])
        level = self._sense * as_floats([family.sample.point.value(OBJECTIVE)])[0]
        spread = 1e-3 * np.nanstd(grid.objective)
        kept = (grid.is_feasible(line) & ~(abs(self._value(line.T) - level) > spread) for line in lines)
        return tuple(run for line, is_kept in zip(lines, kept, strict=True) for run in runs(line, is_kept))

    def _candidate(self, judged: Judged, is_detailed: bool) -> Candidate | None:
        at, report, analysis = self._plane.place(judged.coordinates), judged.report, judged.analysis
        if at is None:
            return None
        plain = Candidate(self._pair(at), report.verdict, float(self._value(at[:, None])[0]))
        if analysis is None or not report.feasible.holds:
            return plain
        if len(at) == 1 or not is_detailed:
            return Candidate(plain.at, plain.verdict, plain.value, curve=self._curve(at, judged, analysis))
        slopes, is_balanced, cone = self._slopes(report, analysis)
        return Candidate(
            plain.at, plain.verdict, plain.value, slopes, is_balanced, cone, self._curve(at, judged, analysis)
        )

    def _projected(self, gradient: Array) -> Array:
        """Project a gradient onto the plane. One at right angles to it, up to rounding, becomes 0."""
        part = self._plane.basis @ gradient
        return part if abs(part).max() > 1e-7 * abs(gradient).max() else 0 * part

    def _gradient(self, index: int, report: Report, analysis: Analysis) -> tuple[Array, bool]:
        """With whether it is only a subgradient. A matrix gets the one that its multiplier picks."""
        point, size = analysis.point, self._form.size
        row = None if index == OBJECTIVE else self._form.rows[index]
        if row is not None and row.matrix is not None and analysis.is_kinked and analysis.relation is not None:
            weights = as_floats(analysis.multipliers[index])
            entries = table_of([as_floats(dense(point.at.gradient(x), size)) for x in row.matrix.children])
            return -weights @ np.reshape(entries, (-1, size)) / (_trace(weights) or 1), True
        for one in report.subgradients:
            if one.constraint == (row and row.name):
                return np.array([x.approx or 0.0 for x in one.vector]), True
        return as_floats(dense(point.gradient(index), size)), False

    def _slopes(self, report: Report, analysis: Analysis) -> tuple[tuple[Slope, ...], bool, Normals]:
        """Return the arrows, whether they add up to 0, and the rows of the linearized cone."""
        point, indices = analysis.point, [OBJECTIVE, *analysis.point.binding]
        try:
            found = [self._gradient(index, report, analysis) for index in indices]
        except Undecided:
            return (), False, ()
        gradients = np.array([self._projected(gradient) for gradient, _ in found])
        if not np.isfinite(gradients).all():
            return (), False, ()
        cone = tuple((_as_pair(g), point.is_equality(i)) for g, i in zip(gradients[1:], point.binding, strict=True))
        is_balanced = False
        if report.kkt.holds:
            weights = np.array([1, *(_trace(as_floats(analysis.multipliers[i])) for i in point.binding)])
            weighed = gradients * weights[:, None]
            is_balanced = bool(weighed.any(axis=1).sum() <= MAX_SLOPES)
            gradients = weighed if is_balanced else gradients
        slopes = [
            Slope(None if i == OBJECTIVE else self._form.rows[i].name, _as_pair(g), point.is_equality(i), is_sub)
            for i, g, (_, is_sub) in zip(indices, gradients, found, strict=True)
            if g.any()
        ]
        return tuple(slopes[:MAX_SLOPES]), is_balanced, cone if analysis.is_smooth else ()

    def _curve(self, at: Array, judged: Judged, analysis: Analysis) -> Array | None:
        """Trace the curve as far as it stays feasible and improves, up to a third of the window."""
        direction, steps = descent_of(judged), np.geomspace(1e-6, 1e6, 1500)
        if analysis.curve is not None and self._form.size <= 2:
            terms = [[(sum(e), float(as_floats([c])[0])) for e, c in s.terms().items()] for s in analysis.curve]
            with np.errstate(all="ignore"):
                moves = self._plane.basis @ [sum((c * steps**k for k, c in one if k), 0 * steps) for one in terms]
        elif direction is not None and self._plane.place(judged.coordinates + direction) is not None:
            moves = np.outer(self._plane.basis @ direction, steps)
        else:
            return None
        is_near = np.linalg.norm(moves / self._spans[:, None], axis=0) <= 0.3
        path = np.hstack([0 * moves[:, :1], moves[:, np.logical_and.accumulate(is_near)]]) + at[:, None]
        values = self._sense * self._value(path)
        is_better = values <= np.minimum.accumulate(values) + 1e-9 * (1 + abs(values))
        path = path[:, np.logical_and.accumulate(is_better & self._grid.is_feasible(path.T))]
        return self._drawn(path).T if path.size and np.linalg.norm((path[:, -1] - at) / self._spans) > 0.025 else None

    def _boundaries(self, labels: Sequence[str]) -> tuple[Boundary, ...]:
        grid, found = self._grid, list[Boundary]()
        for row, values, label in zip(self._form.rows, grid.rows, labels, strict=True):
            is_flat = np.nan_to_num(abs(values)).max() <= 1e-9
            values = np.where(np.isnan(grid.objective), np.nan, values) if row.equality else values
            if len(found) < MAX_BOUNDARIES and not is_flat and (pieces := grid.zeros(row.node, values)):
                found.append(Boundary(label, row.equality, tuple(pieces)))
        return tuple(found)

    def _heights(self, marked: Sequence[float]) -> Pair:
        """Return the vertical range of a graph. Steep ends must not flatten what is marked."""
        values = self._sense * self._grid.objective
        known = [*np.nanquantile(values, [0.08, 0.85]), *marked] if np.isfinite(values).any() else [0.0]
        low, high = np.nanmin(known), np.nanmax(known)
        margin = 0.25 * (high - low) or max(abs(low), 1)
        return float(low - margin), float(high + margin)

    def scene(
        self,
        axes: Sequence[str],
        constraints: Sequence[str],
        candidates: Sequence[Judged],
        points: Sequence[Judged],
        families: Sequence[tuple[Judged, Family]],
    ) -> Scene:
        grid, is_graph = self._grid, len(axes) == 1
        marked = tuple(filter(None, (self._candidate(one, len(candidates) <= 3) for one in candidates)))
        spots = tuple(filter(None, map(self._spot, points)))
        heights = [*(one.at[1] for one in marked), *(spot.at[1] for spot in spots)]
        return Scene(
            labels=(axes[0], "f" if is_graph else axes[1]),
            xs=grid.ticks[0],
            ys=None if is_graph else grid.ticks[1],
            ylim=self._ylim or (self._heights(heights) if is_graph else _as_pair(grid.window[1])),
            values=self._sense * grid.objective,
            violation=grid.violation(),
            boundaries=self._boundaries(constraints),
            candidates=marked,
            spots=spots,
            families=tuple((spot, self._family(family)) for one, family in families if (spot := self._spot(one))),
        )


def _as_pair(numbers: Array) -> Pair:
    return float(numbers[0]), float(numbers[1])


def _trace(entries: Array) -> float:
    """Return the trace of a multiplier, whose entries go row by row."""
    return float(entries.reshape(math.isqrt(len(entries)), -1).trace())
