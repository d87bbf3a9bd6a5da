"""These points come with equations. Each construction proves the equations that it gives its point."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from flint import arb, ctx

from kktcheck.arithmetic.krawczyk import Root, System
from kktcheck.arithmetic.linear.vectors import Vector, transpose
from kktcheck.arithmetic.numbers.functions import unknown
from kktcheck.arithmetic.numbers.number_field import is_zero_in_field
from kktcheck.arithmetic.numbers.radicals import is_zero_in_radicals
from kktcheck.arithmetic.numbers.real import (
    ONE,
    ZERO,
    Number,
    Real,
    Scalar,
    enclose,
    evident_sign,
    is_zero,
    normal_form,
    sign,
)
from kktcheck.base.budget import suppress_undecided
from kktcheck.model.calculus.evaluate import BallEvaluation, Evaluation
from kktcheck.model.calculus.graph import Node, shifted
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.proof.fact import require


@dataclass(frozen=True)
class Equations:
    """The constraints in `working_set` are 0 and, given a `weight` for the objective, the Lagrangian's gradient is too.

    The unknowns are the coordinates and then, with a weight, one multiplier for each held constraint.
    """

    form: StandardForm
    working_set: tuple[int, ...]
    weight: Number | None = ONE

    @property
    def is_linear(self) -> bool:
        quadratic = self.weight is None or self.form.objective.degree in (0, 1, 2)
        return quadratic and all(self.form.rows[i].node.degree in (0, 1) for i in self.working_set)

    def evaluate(self, z: Sequence[Any], exactly: bool = False) -> tuple[list[Scalar], Callable[[], list[Vector]]]:
        size, nodes = self.form.size, [self.form.rows[i].node for i in self.working_set]
        at = (Evaluation if exactly else BallEvaluation)(z[:size])
        values = [at.value(node) for node in nodes]
        if self.weight is None:
            return values, lambda: [at.gradient(node) for node in nodes]
        lagrangian = [(self.weight, self.form.objective), *zip(z[size:], nodes, strict=True)]
        gradient = at.total_gradient(lagrangian)

        def jacobian() -> list[Vector]:
            normals = [at.gradient(node) for node in nodes]
            hessian, columns = at.hessian(lagrangian), transpose(dict(enumerate(normals, size)))
            return normals + [hessian[i] | columns.get(i, {}) for i in range(size)]

        return values + [gradient.get(i, ZERO) for i in range(size)], jacobian

    def part(self, count: int, pinned: Mapping[int, Number], rows: Sequence[int] | None = None) -> System:
        """Return some of the equations, in those of the `count` unknowns that are not pinned."""
        place = {j: k for k, j in enumerate(j for j in range(count) if j not in pinned)}

        def system(free: Sequence[arb]) -> tuple[list[Scalar], Callable[[], list[Vector]]]:
            z = [enclose(pinned[j], ctx.prec) if j in pinned else free[place[j]] for j in range(count)]
            values, jacobian = self.evaluate(z)
            chosen = range(len(values)) if rows is None else rows

            def part_of_jacobian() -> list[Vector]:
                table = jacobian()
                return [{place[j]: x for j, x in table[i].items() if j in place} for i in chosen]

            return [values[i] for i in chosen], part_of_jacobian

        return system


class RootPoint(Point):
    """Krawczyk's test proves a root of `rows` in the unpinned unknowns. The other equations must then hold exactly."""

    def __init__(
        self, equations: Equations, guess: Sequence[arb], pinned: Mapping[int, Number], rows: Sequence[int]
    ) -> None:
        self.equations, self.guess, self.pinned, self.rows = equations, guess, pinned, rows
        form, working_set, is_stationary = equations.form, equations.working_set, equations.weight is not None
        free = [j for j in range(len(guess)) if j not in pinned]
        count = len(working_set) + (form.size if is_stationary else 0)
        require(is_selection(working_set, len(form.rows)) and is_selection(rows, count), "there are no such equations")
        require(len(guess) == form.size + (len(working_set) if is_stationary else 0), "the guess is in other unknowns")
        require(len(free) == len(rows) > 0, "the system is not square")
        self._root = Root(equations.part(len(guess), pinned, rows), [guess[j] for j in free])
        self._is_busy = False
        forms = self._forms
        known = {j: unknown(partial(self._ball, k), forms, ("unknown", self, j)) for k, j in enumerate(free)}
        self.unknowns = z = [known[j] if j in known else pinned[j] for j in range(len(guess))]
        require(all(sign(self._values[i]) == 0 for i in set(range(count)) - set(rows)), "an equation fails at the root")
        multipliers = dict(zip(working_set, z[form.size :], strict=True)) if equations.weight == ONE else None
        super().__init__(form, z[: form.size])
        self._record_proved(working_set, multipliers)

    def _ball(self, k: int, bits: int) -> arb:
        return self._root.enclosure(bits)[k]

    @cached_property
    def _values(self) -> list[Number]:
        return self.equations.evaluate(self.unknowns, exactly=True)[0]

    def _forms(self) -> list[Any]:
        # Finding a normal form can ask whether a number is 0, and that proof must do without these equations.
        if self._is_busy:
            return []
        self._is_busy = True
        try:
            return [normal_form(self._values[i]) for i in self.rows]
        finally:
            self._is_busy = False


class StationaryPoint(Point):
    """The constraints that have `multipliers` are 0 here, and so is the gradient of the Lagrangian.

    Both are checked in exact arithmetic. It raises Undefined where a value or a derivative is missing.
    """

    def __init__(self, form: StandardForm, coordinates: Sequence[Number], multipliers: Vector) -> None:
        super().__init__(form, coordinates)
        require(is_selection(list(multipliers), len(form.rows)), "there are no such constraints")
        lagrangian = [(ONE, form.objective), *((y, self.node(i)) for i, y in multipliers.items())]
        residuals = [*map(self.value, multipliers), *self.at.total_gradient(lagrangian).values()]
        require(all(map(_vanishes, residuals)), "a proposed solution does not solve its equations")
        self._record_proved(multipliers, multipliers)


def _vanishes(residual: Number) -> bool:
    """Two proofs of 0 go first, which are far quicker than a normal form where they apply."""
    if isinstance(residual, Real) and evident_sign(residual) is None:
        for is_proved_zero in (is_zero_in_field, is_zero_in_radicals):
            with suppress_undecided():
                if is_proved_zero(residual):
                    return True
    return sign(residual) == 0


class ProjectedPoint(Point):
    """The first coordinates of `source` are a point of another problem. What is proved of shared nodes stays."""

    def __init__(self, form: StandardForm, source: Point) -> None:
        super().__init__(form, source.coordinates[: form.size])
        shared = {i for i in source.binding if i < len(form.rows) and source.node(i) is self.node(i)}
        multipliers = source.known_multipliers
        if multipliers is not None and set(multipliers) <= shared and source.node(OBJECTIVE) is form.objective:
            self._record_proved(shared, multipliers)
        else:
            self._record_proved(shared)


class LevelSetPoint(Point):
    """It is `source` under other constraints, each shifted by its value there so that it is active."""

    def __init__(self, source: Point, constraints: Sequence[StandardConstraint]) -> None:
        rows = tuple(replace(row, node=shifted(row.node, source.at.value(row.node))) for row in constraints)
        super().__init__(replace(source.form, rows=rows), source.coordinates)
        self._record_proved(range(len(rows)))


def is_selection(indices: Sequence[int], count: int) -> bool:
    return len(set(indices)) == len(indices) and all(0 <= index < count for index in indices)


class Fit:
    """A Fit is the problem with more equalities, which say that the bases of these powers are 0."""

    def __init__(self, source: StandardForm, powers: Sequence[Node]) -> None:
        self.source, self.powers = source, powers
        self.bases = list(dict.fromkeys(power.children[0] for power in powers))
        self.form = replace(
            source, rows=(*source.rows, *(StandardConstraint("", base, True) for base in self.bases))
        ).made_by(self)


class FittedPoint(Point):
    """The equalities of a Fit and the constraints in the working set are 0 at this point of the original problem."""

    def __init__(self, fit: Fit, solution: Point, working_set: Sequence[int]) -> None:
        self.fit, self.solution, self.working_set = fit, solution, working_set
        own = len(fit.source.rows)
        require(solution.form is fit.form and is_selection(working_set, own), "the point is another problem's")
        require(
            all(is_zero(solution.value(i)) for i in (*working_set, *range(own, len(fit.form.rows)))), "it is no fit"
        )
        super().__init__(fit.source, solution.coordinates)
        self._record_proved(working_set)
        self.at.learn(fit.bases, {}, {})
