"""The marks at points: KKT points by kind, and a candidate with its gradients, cone and curve."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.patheffects import withStroke
from numpy.typing import NDArray

from kktcheck.report.picture import Candidate, Pair, Picture, Slope, Spot
from kktcheck.report.text import fitting, printable

Array = NDArray[np.float64]
HALO: list[Any] = [withStroke(linewidth=3, foreground="white")]
_MARKERS = {"minimum": "v", "maximum": "^", "saddle": "X", "flat": "s", "neither": "P", "undecided": "d"}
_FRAMES = {"YES": "o", "NO": "s", "MAYBE": "h"}
_ARROW, _CONE = 0.18, 0.12
"""These lengths are shares of the window."""
_MAX_NAME = 24


def spot_words(spot: Spot) -> str:
    if spot.kind in ("minimum", "maximum"):
        kind = f"{'global' if spot.is_global else 'local'} {spot.kind}"
    else:
        kind = {"undecided": "kind undecided", "neither": "no minimum or maximum"}.get(spot.kind, spot.kind)
    return f"{'irregular' if spot.is_irregular else 'KKT'} point: {kind}"


def slope_words(slope: Slope, is_balanced: bool, picture: Picture) -> str:
    """Name the arrow's term of the Lagrangian's gradient, if they balance."""
    mark = "∂" if slope.is_subgradient else "∇"
    if slope.constraint is None:
        return f"{mark}(−f)" if picture.maximize else f"{mark}f"
    weight = ("−λ" if picture.convention == "minus" else "λ") if slope.is_equality else "ρ"
    name = printable(slope.constraint)
    name = name if fitting(name, _MAX_NAME) == name else f"{fitting(name, _MAX_NAME - 3)}..."
    return f"{weight if is_balanced else ''}{mark}{'l' if slope.is_equality else 'h'} ({name})"


def draw_spot(axes: Axes, spot: Spot, label: str) -> None:
    """A spot is filled with black if it is global, grey if not, and white if it is no KKT point."""
    face = "white" if spot.is_irregular else "black" if spot.is_global else "0.65"
    size, width = (10, 2.0) if spot.is_global else (8, 1.0)
    axes.plot(*spot.at, _MARKERS[spot.kind], ms=size, mfc=face, mec="black", mew=width, zorder=8, label=label)


def _spans(axes: Axes) -> Array:
    return np.array([np.diff(axes.get_xlim())[0], np.diff(axes.get_ylim())[0]])


def _arrow(axes: Axes, start: Any, end: Any, colour: str, width: float) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "lw": width, "shrinkA": 0, "shrinkB": 0, "mutation_scale": 15}
    axes.annotate("", tuple(end), tuple(start), arrowprops=style, zorder=7, annotation_clip=False)


def _draw_slopes(axes: Axes, candidate: Candidate, picture: Picture) -> None:
    """A gradient is scaled as a covector, so that it stands at right angles to its contour on the page."""
    spans, slopes = _spans(axes), candidate.slopes
    vectors = np.array([slope.components for slope in slopes]) * spans
    lengths = np.hypot(*vectors.T)  # Squares could overflow.
    vectors = _ARROW * (vectors / (lengths.max() if candidate.is_balanced else lengths[:, None]))
    for place, (slope, vector) in enumerate(zip(slopes, vectors, strict=True)):
        end, colour = candidate.at + vector * spans, "#b2182b" if slope.constraint is None else "#08306b"
        _arrow(axes, candidate.at, end, colour, 2.4 if slope.constraint is None else 1.5)
        side = vector / np.hypot(*vector)
        # Arrows that point the same way get their labels one under another.
        crowd = int(sum(other @ side > 0.97 * np.linalg.norm(other) for other in vectors[:place]))
        upward = 1 if side[1] > 0.35 else -1
        offset = 12 * side[0], upward * (4 + 13 * crowd + 8 * (np.linalg.norm(vector) < 0.05))
        axes.annotate(
            slope_words(slope, candidate.is_balanced, picture),
            tuple(end),
            offset,
            textcoords="offset points",
            ha="center",
            va="bottom" if upward > 0 else "top",
            color=colour,
            zorder=9,
            path_effects=HALO,
            annotation_clip=False,
        )


def _draw_cone(axes: Axes, at: Pair, rows: tuple[tuple[Pair, bool], ...]) -> None:
    spans = _spans(axes)
    normals = [(np.array(gradient) * spans, is_equality) for gradient, is_equality in rows if any(gradient)]
    edges = [np.arctan2(n[1], n[0]) + turn for n, _ in normals for turn in (np.pi / 2, -np.pi / 2)]
    angles = np.sort(np.concatenate([np.linspace(0, 2 * np.pi, 181), np.mod(edges, 2 * np.pi)]))
    directions = np.array([np.cos(angles), np.sin(angles)]).T
    is_inside = np.ones(len(angles), dtype=bool)
    for normal, is_equality in normals:
        along = directions @ normal / np.hypot(*normal)
        is_inside &= (abs(along) if is_equality else along) <= 1e-5
    if is_inside.any() and not is_inside.all():
        outline = at + _CONE * directions * is_inside[:, None] * spans
        outline = np.roll(outline, -int(is_inside.argmin()), axis=0)
        style: dict[str, Any] = {"fc": "#fee08b90", "ec": "#8c6d00", "lw": 1.8}
        axes.add_patch(Polygon(outline, zorder=4, label="linearized cone", **style))


def draw_candidate(axes: Axes, candidate: Candidate, picture: Picture) -> None:
    if candidate.cone:
        _draw_cone(axes, candidate.at, candidate.cone)
    if candidate.slopes:
        _draw_slopes(axes, candidate, picture)
    if (curve := candidate.curve) is not None:
        words = f"{'ascent' if picture.maximize else 'descent'} curve"
        axes.plot(*curve.T, color="#1a7837", lw=3.5, dashes=(1, 0.6), zorder=6, label=words, path_effects=HALO)
        distances = np.linalg.norm((curve - curve[-1]) / _spans(axes), axis=1)
        _arrow(axes, curve[np.abs(distances - 0.01).argmin()], curve[-1], "#1a7837", 2.5)
    label = f"candidate: {candidate.verdict}"
    axes.plot(*candidate.at, _FRAMES[candidate.verdict], ms=17, mfc="none", mec="black", mew=1.6, zorder=9, label=label)
