"""What an author or a student says is true, as it was read."""

from collections.abc import Mapping
from dataclasses import dataclass

from sympy import Expr

from kktcheck.model.problem import Condition, Coordinate, Coordinates


@dataclass(frozen=True)
class ConeClaim:
    rays: tuple[Coordinates, ...] = ()
    lineality: tuple[Coordinates, ...] = ()


@dataclass(frozen=True)
class MultipliersClaim:
    """The values go by `Constraint.multiplier_names`. A name left out is 0."""

    values: tuple[tuple[str, Coordinate], ...]


@dataclass(frozen=True)
class PointsClaim:
    points: tuple[Coordinates, ...]


@dataclass(frozen=True)
class FormulaClaim:
    """The claim is a function of the multipliers with its domain, or else `infinite` is "inf" or "-inf"."""

    expression: Expr
    domain: tuple[Condition, ...] = ()
    infinite: str = ""


Claim = bool | str | frozenset[str] | Coordinate | ConeClaim | MultipliersClaim | PointsClaim | FormulaClaim
"""A claim is hashable, so that equal answers are judged once.

A fact is a bool. `active_set` is a frozenset of constraint names. `verdict` and `ray_test` are "YES", "NO" or
"MAYBE", and `kind` and `status` are their words in lower case. `solution` is a PointsClaim of one point, and
`kkt_points` of any number. `optimal_value` and `dual_value` are a Coordinate, "inf" or "-inf". `multipliers` and
`solution` may be "none".
"""

Claims = Mapping[str, Claim]
