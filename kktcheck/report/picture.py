"""The report of `plot`. Its numbers are floats in the picture's coordinates. Only the points' kinds are proved."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from kktcheck.report.model import Verdict

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array = NDArray[np.float64]

Pair = tuple[float, float]
Kind = Literal["minimum", "maximum", "saddle", "flat", "neither", "undecided"]


@dataclass(frozen=True)
class Boundary:
    """This is where a constraint holds with equality. Each piece has a row for each vertex."""

    label: str
    is_equality: bool
    pieces: tuple["Array", ...]


@dataclass(frozen=True)
class Spot:
    """A spot is a KKT point, or an irregular one."""

    at: Pair
    kind: Kind
    is_global: bool = False
    is_irregular: bool = False


@dataclass(frozen=True)
class Slope:
    """A gradient, times its multiplier if they balance. `constraint` is None for the function that is minimised."""

    constraint: str | None
    components: Pair
    is_equality: bool = False
    is_subgradient: bool = False


@dataclass(frozen=True)
class Candidate:
    """`cone` has the active constraints' gradients, each with whether it is an equality's."""

    at: Pair
    verdict: Verdict
    value: float
    slopes: tuple[Slope, ...] = ()
    is_balanced: bool = False
    cone: tuple[tuple[Pair, bool], ...] = ()
    curve: "Array | None" = None
    """The objective improves along this curve."""


@dataclass(frozen=True)
class Scene:
    """A graph has no `ys`. `values` is the objective as typed, and NaN outside the domain; its rows go with `ys`."""

    labels: tuple[str, str]
    xs: "Array"
    ys: "Array | None"
    ylim: Pair
    values: "Array"
    violation: "Array"
    """It is positive where an inequality or the domain fails."""
    boundaries: tuple[Boundary, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    spots: tuple[Spot, ...] = ()
    families: tuple[tuple[Spot, tuple["Array", ...]], ...] = ()


@dataclass(frozen=True)
class Picture:
    file: str
    title: str = ""
    maximize: bool = False
    convention: Literal["plus", "minus"] = "plus"
    scene: Scene | None = None
    notes: tuple[str, ...] = ()
    stopped: str | None = None

    @property
    def excuse(self) -> str:
        """Say why a picture has no scene."""
        return f"Nothing was drawn: {self.stopped or 'time ran out'}."
