"""A Point is a problem at one exact point: values, active constraints and the linear relations
among their gradients.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property

from flint import ctx

from kktcheck.arithmetic.linear.elimination import Solver, span
from kktcheck.arithmetic.linear.vectors import Matrix, Vector, add_to, combination, scaled
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, enclose, sign
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import Node
from kktcheck.model.standard_form import DomainCondition, StandardForm

OBJECTIVE = -1
"""This index stands for the objective wherever constraints go by their indices."""


class Point:
    """A point knows its coordinates, and works out everything else from them.

    Balls can never show that a value is 0, so a checked construction in `proof/witnesses/` may add the equations that
    it has proved. Nothing else can.
    """

    def __init__(self, form: StandardForm, coordinates: Sequence[Number]) -> None:
        self.form, self.coordinates = form, tuple(coordinates)
        self.at = Evaluation(self.coordinates)
        self._zeros: frozenset[int] = frozenset()
        self._multipliers: Vector | None = None
        self._hessians: dict[int, Matrix] = {}
        self._jacobians: dict[tuple[int, ...], ActiveJacobian] = {}
        self.opposite_of: Point | None = None
        self.maker: object = None
        """This is the witness whose `point` it is, if it stands for a point of another problem."""

    def _record_proved(self, zeros: Collection[int], multipliers: Vector | None = None) -> None:
        """The caller has proved that these constraints are 0, and that the Lagrangian with these multipliers is
        stationary. The multipliers belong to constraints among the `zeros`.
        """
        self._zeros, self._multipliers = frozenset(zeros), None if multipliers is None else dict(multipliers)

    @property
    def known_multipliers(self) -> Vector | None:
        """The Lagrangian is proved stationary with these multipliers, whose signs may be any."""
        return None if self._multipliers is None else dict(self._multipliers)

    @cached_property
    def opposite(self) -> "Point":
        """This is the same point, with the objective's sign changed."""
        point = Point(self.form.opposite, self.coordinates)
        point._record_proved(self._zeros, None if self._multipliers is None else scaled(self._multipliers, -ONE))
        point.at, point.opposite_of = self.at, self
        return point

    def node(self, index: int) -> Node:
        return self.form.objective if index == OBJECTIVE else self.form.rows[index].node

    def is_equality(self, index: int) -> bool:
        return index != OBJECTIVE and self.form.rows[index].equality

    def value(self, index: int) -> Number:
        value: Number = ZERO if index in self._zeros else self.at.value(self.node(index))
        return value

    def gradient(self, index: int) -> Vector:
        return self.at.gradient(self.node(index))

    def hessian(self, weights: Vector) -> Matrix:
        """Return the Hessian of a weighted sum of the objective and constraints. Every variable has a row."""
        result: Matrix = {i: {} for i in range(self.form.size)}
        for index, weight in weights.items():
            for i, row in self._hessian_of(index).items():
                add_to(result[i], weight, row)
        return result

    def _hessian_of(self, index: int) -> Matrix:
        if index not in self._hessians and self.opposite_of is not None:
            own = self.opposite_of._hessian_of(index)
            self._hessians[index] = {i: scaled(row, -ONE) for i, row in own.items()} if index == OBJECTIVE else own
        if index not in self._hessians:
            self._hessians[index] = self.at.curvature([(ONE, self.node(index))])
        return self._hessians[index]

    def violates(self, index: int) -> bool:
        side = sign(self.value(index))
        return side > 0 or (side < 0 and self.is_equality(index))

    @property
    def violations(self) -> list[int]:
        """These constraints are proved to be violated. The largest violation comes first, as far as balls tell."""
        violated = []
        for index in range(len(self.form.rows)):
            with suppress(Undecided):
                if self.violates(index):
                    violated.append(index)
        sizes = {index: abs(enclose(self.value(index))) for index in violated}
        with ctx.workprec(128):  # Equal sizes then get equal midpoints, and keep the order of the file.
            return sorted(violated, key=lambda index: -(sizes[index].mid() + 0).mid())

    @property
    def is_feasible(self) -> bool:
        return self.violated_domain_condition is None and not any(map(self.violates, range(len(self.form.rows))))

    @cached_property
    def violated_domain_condition(self) -> DomainCondition | None:
        """This is a condition of the domain that fails. If its own expression is undefined, an
        inner condition fails.
        """
        undefined = None
        for condition in self.form.domain:
            try:
                if not condition.admits(sign(self.at.value(condition.node))):
                    return condition
            except Undefined:
                undefined = condition
        return undefined

    @cached_property
    def on_edge(self) -> bool:
        return any(sign(self.at.value(condition.node)) == 0 for condition in self.form.domain)

    @cached_property
    def binding(self) -> tuple[int, ...]:
        """These constraints hold with equality, and the equalities come first."""
        zero = [index for index in range(len(self.form.rows)) if sign(self.value(index)) == 0]
        return tuple(sorted(zero, key=lambda index: not self.is_equality(index)))

    @property
    def active(self) -> tuple[int, ...]:
        return tuple(index for index in self.binding if not self.is_equality(index))

    def require_smooth(self) -> None:
        """Raises Undefined unless the problem near the point is its analytic objective and binding constraints."""
        if self.on_edge:
            raise Undefined("the point is on the edge of a function's domain")
        for index in (*self.binding, OBJECTIVE):
            self.gradient(index)

    @cached_property
    def jacobian(self) -> "ActiveJacobian":
        return self.jacobian_of(self.binding)

    def jacobian_of(self, constraints: Sequence[int]) -> "ActiveJacobian":
        members, other = tuple(constraints), None if OBJECTIVE in constraints else self.opposite_of
        if members not in self._jacobians:
            self._jacobians[members] = ActiveJacobian(
                self, members, None if other is None else other.jacobian_of(members).dependent
            )
        return self._jacobians[members]

    @cached_property
    def jacobian_with_objective(self) -> "ActiveJacobian":
        """This is the active Jacobian with the objective as one more inequality, the last."""
        known, basis = self.jacobian.dependent, self.jacobian.basis
        if self._multipliers is not None:
            weights = self._multipliers.items()
            own = {OBJECTIVE: combination((-weight, known.get(i, {i: ONE})) for i, weight in weights)}
        else:
            own = ActiveJacobian(self, (*basis, OBJECTIVE)).dependent
        return ActiveJacobian(self, (*self.binding, OBJECTIVE), known | own)


class ActiveJacobian:
    """The gradients of some functions at a point split into an independent `basis` and `dependent` ones, each of which
    is a combination of earlier ones.
    """

    def __init__(
        self, point: Point, members: Sequence[int], dependent: Matrix | None = None, vectors: Matrix | None = None
    ) -> None:
        self.point, self.members = point, tuple(members)
        self.vectors = vectors or {index: point.gradient(index) for index in members}
        if dependent is None:
            found = span([self.vectors[index] for index in members])
            dependent = {
                members[k]: {members[j]: weight for j, weight in row.items()} for k, row in found.combinations.items()
            }
        self.dependent = dependent
        self.basis = tuple(index for index in members if index not in dependent)

    @cached_property
    def inequalities(self) -> tuple[int, ...]:
        return tuple(index for index in self.members if not self.point.is_equality(index))

    @cached_property
    def tableau(self) -> tuple[list[int], Matrix]:
        """The tableau lists the independent inequalities, and gives the slopes of the others in terms of theirs, along
        directions that keep the equalities level.
        """
        free = [index for index in self.inequalities if index not in self.dependent]
        rows = {index: self.dependent[index] for index in self.inequalities if index in self.dependent}
        return free, {i: {j: x for j, x in row.items() if not self.point.is_equality(j)} for i, row in rows.items()}

    @cached_property
    def _solver(self) -> Solver:
        return Solver([self.vectors[index] for index in self.basis])

    def direction(self, falls: Vector) -> Vector:
        """Return a direction along which each basis function falls at the given rate, or stays level."""
        return self._solver.solve({k: -falls[index] for k, index in enumerate(self.basis) if index in falls})

    def relation(self, weights: Vector) -> Vector:
        """Extend weights on dependent gradients to weights on all, under which the gradients sum to 0."""
        return {**weights, **combination((-weight, self.dependent[index]) for index, weight in weights.items())}
