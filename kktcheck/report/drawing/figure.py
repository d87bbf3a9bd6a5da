"""The whole figure: the objective, the feasible set, and the legend."""

import io
import itertools
import textwrap
import warnings
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.text import Text

from kktcheck.report.drawing.marks import Array, draw_candidate, draw_spot, spot_words
from kktcheck.report.picture import Picture, Scene
from kktcheck.report.text import printable

_STYLE: Any = {
    "text.usetex": False,
    "font.size": 10,
    "hatch.linewidth": 0.5,
    "hatch.color": "0.72",
    "svg.hashsalt": "k",
}
_DASHES: list[Any] = ["-", (0, (6, 2)), (0, (6, 2, 1, 2)), (0, (2, 1.5)), (0, (6, 2, 1, 2, 1, 2))]
_COLOURS = ["#2166ac", "#762a83", "#b35806", "#01665e", "#4d4d4d", "#c51b7d"]
_INFEASIBLE: dict[str, Any] = {"facecolor": "0.93", "edgecolor": "0.72", "hatch": "//", "linewidth": 0}
_SIDE = 5.2
_MAX_NAMED = 8
"""The legend names at most so many constraints."""


def _levels(values: Array) -> list[float]:
    """Return contour levels that are spread evenly over the picture, with as few digits as keep them apart."""
    exact = np.unique(np.nanquantile(values, [0.008, 0.04, *np.linspace(0.11, 0.95, 9)]))
    if len(exact) < 2:
        return []
    gaps = np.minimum(np.diff(exact, prepend=-np.inf), np.diff(exact, append=np.inf))
    return sorted(
        {round(float(x), -int(np.floor(np.log10(gap / 2)))) + 0.0 for x, gap in zip(exact, gaps, strict=False)}
    )


def _draw_contours(axes: Axes, scene: Scene) -> None:
    if (scene.violation > 0).any():
        axes.contourf(scene.xs, scene.ys, scene.violation, [0, 2e3], colors=["0.93"], hatches=["//"], zorder=0)
    if not np.isfinite(scene.values).any() or not (levels := _levels(scene.values)):
        return
    values = np.ma.masked_invalid(scene.values)
    contours = axes.contour(scene.xs, scene.ys, values, levels, colors="0.55", linewidths=0.7, linestyles="solid")
    axes.clabel(contours, fmt="%.7g", fontsize=7.5, colors="0.35")
    axes.plot([], [], color="0.55", lw=0.7, label="contours of f")
    level = scene.candidates[0].value if len(scene.candidates) == 1 else np.nan
    if values.min() < level < values.max():
        axes.contour(
            scene.xs, scene.ys, values, [level], colors="#b2182b", linewidths=1.1, linestyles="dotted", zorder=3
        )
        axes.plot([], [], ":", color="#b2182b", lw=1.1, label=f"f ≈ {level + 0.0:.6g}, as at the candidate")


def _draw_graph(axes: Axes, scene: Scene) -> None:
    is_out = scene.violation > 0
    axes.fill_between(scene.xs, *scene.ylim, where=list(is_out), **_INFEASIBLE)
    height = scene.ylim[1] - scene.ylim[0]
    values = np.where(abs(np.diff(scene.values, prepend=np.nan)) > 3 * height, np.nan, scene.values)  # A pole.
    axes.plot(scene.xs, values, color="0.45", lw=1)
    axes.plot(scene.xs, np.where(is_out, np.nan, values), color="black", lw=2.2, label="f")


def _draw_boundaries(axes: Axes, scene: Scene) -> None:
    """Equalities are thick, since the feasible set lies on them."""
    styles = zip(itertools.cycle(_DASHES), itertools.cycle(_COLOURS))
    for place, (boundary, (dashes, colour)) in enumerate(zip(scene.boundaries, styles, strict=False)):
        style: dict[str, Any] = {"ls": dashes, "color": colour, "lw": 2.8 if boundary.is_equality else 1.6, "zorder": 2}
        if place >= _MAX_NAMED:
            style |= {"ls": "-", "color": "0.3", "lw": 0.8}
        label = boundary.label if place < _MAX_NAMED else "other constraints"
        for piece in boundary.pieces:
            line = (piece[0, 0].repeat(2), scene.ylim) if scene.ys is None else piece.T
            axes.plot(*line, label=f" {printable(label)}", **style)


def _lay_out(figure: Figure, axes: Axes, scene: Scene, title: str, notes: str) -> None:
    """The layout is in inches, so that a map stays square however long its legend is."""
    entries = {label.strip(): handle for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)}
    entries |= {"infeasible": Patch(**_INFEASIBLE)} if (scene.violation > 0).mean() > 0.004 else {}
    above = 0.2 + 0.28 * bool(title) + 0.17 * len(notes.splitlines())
    below, side = 0.8 + 0.235 * ((len(entries) + 1) // 2), _SIDE * (0.7 if scene.ys is None else 1)
    width, height = _SIDE + 1.8, above + side + below
    figure.set_size_inches(width, height)
    axes.set_position((1.0 / width, below / height, _SIDE / width, side / height))
    figure.suptitle(title, y=1 - 0.1 / height, fontsize=12)
    axes.set_title(notes, fontsize=9)
    style: dict[str, Any] = {"ncols": 2, "frameon": False, "fontsize": 9, "handlelength": 3, "labelspacing": 0.8}
    # Labels are set afterwards, since a legend skips those that start with an underscore.
    legend = figure.legend(entries.values(), ["-"] * len(entries), loc="lower center", markerscale=0.8, **style)
    for text, label in zip(legend.get_texts(), entries, strict=True):
        text.set_text(label)


class _Shown(Figure):
    def _repr_png_(self) -> bytes:
        """Jupyter shows a plain figure only once pyplot has been imported."""
        return encoded(self, "png", dpi=90)


def draw(picture: Picture) -> Figure:
    scene = picture.scene
    if scene is None:
        figure = _Shown(figsize=(6.6, 1))
        figure.suptitle(picture.excuse, parse_math=False)
        return figure
    with rc_context(_STYLE):
        figure = _Shown()
        axes = figure.add_subplot()
        axes.set(xlim=(scene.xs[0], scene.xs[-1]), ylim=scene.ylim, xlabel=scene.labels[0], ylabel=scene.labels[1])
        (_draw_graph if scene.ys is None else _draw_contours)(axes, scene)
        _draw_boundaries(axes, scene)
        for spot, pieces in scene.families:
            words = spot_words(spot).replace("point:", "family, its sample:")
            for piece in pieces:
                axes.plot(*piece.T, color="black", lw=4.5, alpha=0.6, zorder=5)
            draw_spot(axes, spot, words)
        for spot in scene.spots:
            draw_spot(axes, spot, spot_words(spot))
        for candidate in scene.candidates:
            draw_candidate(axes, candidate, picture)
        title = textwrap.shorten(printable(picture.title), 72, placeholder=" ...")
        notes = " ".join(textwrap.shorten(printable(note), 180, placeholder=" ...") for note in picture.notes)
        _lay_out(figure, axes, scene, title, textwrap.fill(notes, 90))
        for text in figure.findobj(Text):  # Users' text is never mathematics.
            text.set_parse_math(False)
    return figure


def encoded(figure: Figure, kind: str, dpi: int = 130) -> bytes:
    """The same picture gives the same bytes."""
    out, undated = io.BytesIO(), {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(out, format=kind, dpi=dpi, metadata=undated.get(kind))
    return out.getvalue()
