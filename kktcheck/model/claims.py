"""What an author or a student says is true, as it was read."""

from collections.abc import Mapping
from dataclasses import dataclass

from kktcheck.model.problem import Coordinate, Coordinates


@dataclass(frozen=True)
class ConeClaim:
    rays: tuple[Coordinates, ...] = ()
    lineality: tuple[Coordinates, ...] = ()


@dataclass(frozen=True)
class MultipliersClaim:
    """By `Constraint.multiplier_names`. A name left out is 0."""

    values: tuple[tuple[str, Coordinate], ...]


@dataclass(frozen=True)
class PointsClaim:
    points: tuple[Coordinates, ...]


Claim = bool | str | frozenset[str] | Coordinate | ConeClaim | MultipliersClaim | PointsClaim
"""Hashable, so that equal answers are judged once.

A fact is a bool. `active_set` is a frozenset of constraint names. `verdict` and `ray_test` are "YES", "NO" or
"MAYBE", and `kind` and `status` are their words in lower case. `solution` is a PointsClaim of one point, and
`kkt_points` of any number. `optimal_value` is a Coordinate, "inf" or "-inf". `multipliers` and `solution` may be
"none". `dual_value` and `dual_function` are the text as typed.
"""

Claims = Mapping[str, Claim]
