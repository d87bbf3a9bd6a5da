"""By Tucker's theorem, each linearized inequality can either be made to fall or is pinned by the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kktcheck.arithmetic.linear.elimination import kernel
from kktcheck.arithmetic.linear.quadratic import Signs, signs_on
from kktcheck.arithmetic.linear.rays import extreme_rays
from kktcheck.arithmetic.linear.vectors import (
    Matrix,
    Vector,
    combination,
    plain,
    row_products,
    scaled,
    transpose,
)
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.model.point import OBJECTIVE, ActiveJacobian
from kktcheck.proof.fact import require


@dataclass(frozen=True)
class Cone:
    """The cone holds all combinations of `lineality`, plus nonnegative combinations of `rays`."""

    lineality: Sequence[Vector]
    rays: Sequence[Vector]

    @property
    def generators(self) -> list[Vector]:
        return [*self.lineality, *self.rays]

    @property
    def signed(self) -> range:
        return range(len(self.lineality), len(self.lineality) + len(self.rays))

    def direction(self, coordinates: Vector) -> Vector:
        generators = self.generators
        return plain(combination((x, generators[k]) for k, x in coordinates.items()))

    def signs(self, form: Matrix) -> Signs:
        """Return the signs of a quadratic form on the cone, with directions in the space's own coordinates."""
        found = signs_on(form, self.generators, self.signed)
        negative = None if found.negative is None else self.direction(found.negative)
        return Signs(negative, tuple(map(self.direction, found.zeros)))


class TuckerCertificate:
    """The certificate splits the inequalities into `loose` ones, which all fall along `direction`, and `tight` ones.

    The tight ones have positive weights in `relation`, under which the gradients sum to 0. So they stay
    level along every direction in which no function of the Jacobian rises.
    """

    def __init__(self, jacobian: ActiveJacobian, falls: Vector, weights: Vector) -> None:
        """`falls` gives rates for independent inequalities, and `weights` gives weights to dependent ones."""
        free, rows = jacobian.tableau
        require(set(falls) <= set(free) and set(weights) <= set(rows), "the witness names the wrong constraints")
        self.jacobian, self.falls, self.relation = jacobian, falls, jacobian.relation(weights)
        rates = falls | row_products(rows, falls)
        loose: list[int] = []
        tight: list[int] = []
        for index in jacobian.inequalities:
            sides = sign(rates.get(index, ZERO)), sign(self.relation.get(index, ZERO))
            require(sides in ((1, 0), (0, 1)), "an inequality is neither loose nor tight")
            (loose if sides[0] else tight).append(index)
        self.loose, self.tight = tuple(loose), tuple(tight)

    @cached_property
    def direction(self) -> Vector:
        return plain(self.jacobian.direction(self.falls))

    @cached_property
    def level(self) -> ActiveJacobian:
        """This is the Jacobian of the constraints that stay level, with the affine ones first."""
        point = self.jacobian.point
        members = [i for i in self.jacobian.members if i not in self.loose and i != OBJECTIVE]
        return point.jacobian_of(sorted(members, key=lambda i: point.node(i).degree not in (0, 1)))

    @property
    def is_regular(self) -> bool:
        """Tell whether only affine constraints repeat one another, so that the level ones cut out a smooth surface."""
        if not self.tight and not any(map(self.jacobian.point.is_equality, self.jacobian.dependent)):
            return True
        # The affine ones come first in `level`, so one that is dependent depends on affine ones alone.
        return all(self.jacobian.point.node(i).degree in (0, 1) for i in self.level.dependent)

    @cached_property
    def multipliers(self) -> Vector:
        """These KKT multipliers are positive on as many constraints as any are. The objective must be tight."""
        return scaled(self.relation, ONE / self.relation[OBJECTIVE]) | {OBJECTIVE: ONE}

    @property
    def lineality_dimension(self) -> int:
        return self.jacobian.point.form.size - len(self.jacobian.basis)

    @cached_property
    def lineality(self) -> list[Vector]:
        point = self.jacobian.point
        return (
            kernel([point.gradient(i) for i in self.jacobian.basis], point.form.size)
            if self.lineality_dimension
            else []
        )

    @cached_property
    def cone(self) -> Cone:
        """The cone holds the directions in which no member rises."""
        free, rows = self.jacobian.tableau
        rays = extreme_rays([index for index in free if index in self.loose], list(rows.values()))
        return Cone(self.lineality, [self.jacobian.direction(ray) for ray in rays])

    def extreme_relations(self) -> list[Vector]:
        """Return generators of all Fritz John multipliers."""
        rows = {index: row for index, row in self.jacobian.tableau[1].items() if index in self.tight}
        columns = [scaled(column, -ONE) for column in transpose(rows).values()]
        repeats = [
            {i: side} for i in self.jacobian.dependent if self.jacobian.point.is_equality(i) for side in (ONE, -ONE)
        ]
        return [self.jacobian.relation(weights) for weights in [*extreme_rays(list(rows), columns), *repeats]]
