"""What a fact can be about, and the statements that can be made of each kind of subject."""

from dataclasses import dataclass
from typing import Literal

from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.digits.rounding_box import RoundingBox

ProblemStatement = Literal["convex", "convex_constraints", "slater", "slater_refined", "strong_duality", "complete"]
PointStatement = Literal[
    "feasible",
    "licq",
    "mfcq",
    "linear",
    "abadie",
    "kkt",
    "stationarity",
    "dual_feasibility",
    "complementarity",
    "multipliers_unique",
    "strict_complementarity",
    "necessary",
    "sufficient",
    "strict_optimum",
    "local_optimum",
    "global_optimum",
    "order_decides",
    "rays_rise",
    "ray_falls",
]
DirectionStatement = Literal["linearized", "tangent", "ray_feasible", "secant", "descent"]
BoxStatement = Literal["stands_for_optimum"]
Statement = ProblemStatement | PointStatement | DirectionStatement | BoxStatement


@dataclass(frozen=True, eq=False)
class Direction:
    """A direction at a point."""

    point: Point
    vector: Vector


@dataclass(frozen=True, eq=False)
class Box:
    """The points for which the digits of a typed point stand."""

    point: Point
    rounding_box: RoundingBox


Subject = StandardForm | Point | Direction | Box
