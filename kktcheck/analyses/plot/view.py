"""Samples a problem on a plane, and chooses the window."""

from collections.abc import Sequence

import numpy as np
from contourpy import LineType, contour_generator
from numpy.typing import NDArray

from kktcheck.analyses.plot.floats import Array, Plane
from kktcheck.model.calculus.graph import Node
from kktcheck.model.standard_form import StandardForm

Mask = NDArray[np.bool_]

_SCOUTING = 81
_MARGIN = 0.15
_ROOM = 0.26


class Grid:
    """`window` has the low and the high end of each coordinate, row by row."""

    def __init__(self, form: StandardForm, plane: Plane, window: Array, count: int) -> None:
        self.form, self.plane, self.window = form, plane, window
        self.ticks = [np.linspace(low, high, count) for low, high in window]
        self._shape = (count,) * len(window)
        self.points = np.array([axis.ravel() for axis in np.meshgrid(*self.ticks)])
        self._limit_nodes = [limit.node for limit in form.domain if limit.sign != "nonzero"]
        sampled = self.sampled([form.objective, *(row.node for row in form.rows), *self._limit_nodes])
        self.rows, self.limits = sampled[1 : 1 + len(form.rows)], sampled[1 + len(form.rows) :]
        is_outside = np.isnan(sampled).any(axis=0) | (self.limits < 0).any(axis=0)
        self.objective = np.where(is_outside, np.nan, sampled[0])

    def sampled(self, nodes: Sequence[Node]) -> Array:
        return self.plane.values(nodes, self.points).reshape(len(nodes), *self._shape)

    def violation(self) -> Array:
        """Near its zeros it is close to a distance, in cells, so that the feasible set's outline is smooth."""
        inequalities = [h for h, row in zip(self.rows, self.form.rows, strict=True) if not row.equality]
        worst = np.full(self._shape, -1e3)
        with np.errstate(all="ignore"):
            for h in (*inequalities, *-self.limits):
                steepness = np.linalg.norm(np.reshape(np.gradient(h), (-1, *self._shape)), axis=0)
                distance = np.where(np.isfinite(h / steepness), h / steepness, np.where(h > 1e-12, 1, -1))
                worst = np.maximum(worst, distance)
        return np.where(np.isnan(self.objective), np.maximum(worst, 1), worst).clip(-1e3, 1e3)

    def zeros(self, node: Node, values: Array) -> list[Array]:
        """Return the zeros as curves, or in one dimension as points. A change of sign across a pole is no zero."""
        if len(self.ticks) == 1:
            (xs,), cells = self.ticks, np.flatnonzero((values[:-1] <= 0) != (values[1:] <= 0))
            roots = xs[cells] + (xs[1] - xs[0]) * values[cells] / (values[cells] - values[cells + 1])
            lines = [np.array([[x]]) for x in roots if np.isfinite(x)]
        else:
            found = contour_generator(
                self.ticks[0], self.ticks[1], np.ma.masked_invalid(values), line_type=LineType.Separate
            ).lines(0)
            lines = [np.asarray(line, dtype=float) for line in found]
        typical = np.nanmedian(abs(values)) if lines else 0
        return [run for line in lines for run in runs(line, abs(self.plane.values([node], line.T)[0]) <= typical)]

    def is_feasible(self, points: Array) -> Mask:
        """Tell, to within a cell, whether each row of `points` is feasible."""
        cells = (self.window[:, 1] - self.window[:, 0]) / self._shape[0]
        rows = self.form.rows
        moves = np.vstack([np.diag(cells), -np.diag(cells), 0 * cells])
        near = np.array([self.plane.values([row.node for row in rows], (points + move).T) for move in moves])
        signs = np.array([row.equality for row in rows], dtype=bool)[:, None]
        holds = (near <= 1e-9).any(axis=0) & (~signs | (near >= -1e-9).any(axis=0))
        domain = [self.form.objective, *self._limit_nodes]
        around = np.array([self.plane.values(domain, (points + move).T) for move in moves])
        is_defined = (np.isfinite(around[:, 0]) & (around[:, 1:] >= -1e-9).all(axis=1)).any(axis=0)
        return np.asarray(holds.all(axis=0) & is_defined)

    def feasible_points(self) -> Array:
        """Return many feasible points, one in each row."""
        for row, values in zip(self.form.rows, self.rows, strict=True):
            if row.equality and np.nan_to_num(abs(values)).max() > 1e-9:
                found = np.vstack([np.zeros((0, len(self.ticks))), *self.zeros(row.node, values)])
                return found[self.is_feasible(found)]
        return self.points.T[self.violation().ravel() <= 0]


def runs(line: Array, is_kept: Mask) -> list[Array]:
    edges = np.flatnonzero(np.diff(np.concatenate([[0], is_kept, [0]])))
    return [line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _around(points: Array, least: Array) -> Array:
    """Return a window round the points, with a margin. It is square unless the variables differ in scale."""
    low, high = points.min(axis=0), points.max(axis=0)
    half = (high - low) * (0.5 + _MARGIN)
    is_alike = least.max() <= 30 * least.min()
    if not (half > 1e-6 * least).any():
        half = least.copy()
    half = np.where(half > 1e-6 * least, half, half.max() if is_alike else least)
    if is_alike and half.max() <= 4 * half.min():
        half[:] = half.max()
    return np.array([(low + high) / 2 - half, (low + high) / 2 + half]).T


def with_room(window: Array, points: Sequence[Array]) -> Array:
    """Widen the window enough for arrows round the points, and keep its shape."""
    spans = window[:, 1] - window[:, 0]
    centre = window.mean(axis=1)
    if points:
        for _ in range(8):
            low = np.minimum(window[:, 0], np.min(points, axis=0) - _ROOM * spans)
            high = np.maximum(window[:, 1], np.max(points, axis=0) + _ROOM * spans)
            spans = spans * ((high - low) / spans).max()
        centre = (low + high) / 2
    return np.array([centre - spans / 2, centre + spans / 2]).T


def choose_window(form: StandardForm, plane: Plane, points: Sequence[Array]) -> Array:
    """Return a window that holds the points, and the feasible set if that is bounded and not far larger."""
    marked = np.array(points) if points else np.zeros((1, len(plane.basis)))
    sizes = np.maximum(
        np.abs(marked).max(axis=0), np.abs(plane.basis) @ np.abs(plane.origin) / np.abs(plane.basis).sum(axis=1)
    )
    least = 1.25 * np.where(sizes > 1e-9, sizes, sizes.max() if 1e-9 < sizes.max() < 1 else 1)
    first = _around(marked, least)
    centre, half = first.mean(axis=1), np.maximum((first[:, 1] - first[:, 0]) / 2, least)
    seen, has_equality = None, any(row.equality for row in form.rows)
    is_finite = sum(row.equality and row.node.degree != 1 for row in form.rows) > 1
    zooms: tuple[float, ...]
    if not points:
        zooms = (1, 3, 10, 100, 1e3, 1e4, 0.1)
    elif is_finite:
        zooms = ()
    else:
        zooms = (1, 3, 10)
    for zoom in zooms:
        window = np.array([centre - zoom * half, centre + zoom * half]).T
        found = Grid(form, plane, window, _SCOUTING).feasible_points()
        cell = 2 * zoom * half / _SCOUTING
        is_speck = len(found) < 2 or (has_equality and (np.ptp(found, axis=0) <= 4 * cell).all())
        if not is_speck and (abs(found - centre) < zoom * half - 2 * cell).all():
            return _around(np.vstack([*points, found - cell / 2, found + cell / 2]), least)
        seen = window if seen is None and len(found) else seen
    if not points and seen is not None:
        return seen
    spread = np.maximum((first[:, 1] - first[:, 0]) / 2, 0.5 * least.min() if len(points) > 1 else 0)
    return np.array([centre - spread, centre + spread]).T
