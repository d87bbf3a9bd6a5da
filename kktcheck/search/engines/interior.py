"""This engine guesses the optimum of a convex problem in floats, by a primal-dual interior-point method.

No library replaces it, because HiGHS and Clarabel take no smooth nonlinear constraints and SciPy takes no cones.
"""

import itertools
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flint import arb, ctx, fmpq

from kktcheck.arithmetic.linear.cones import ConvexCone
from kktcheck.arithmetic.linear.vectors import Vector, float_table, require_room
from kktcheck.arithmetic.numbers.ball import midpoint
from kktcheck.arithmetic.numbers.real import ONE, ZERO, enclose
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.evaluate import BallEvaluation
from kktcheck.model.calculus.graph import Node, raised, shifted, weighted_sum
from kktcheck.model.standard_form import StandardConstraint, StandardForm

STEPS = 120
DIVERGED = 1e30
CENTRING = 0.15
"""Each step aims at this share of the duality measure, which is the mean product of a slack and its multiplier."""
FRACTION_TO_BOUNDARY = 0.95

Cones = Sequence[tuple[ConvexCone, Sequence[int]]]
"""The negatives of these rows lie in the cone, whatever relation the rows themselves have."""


class _Slack:
    """One cone's slack and multiplier are matrices, which take the steps of Helmberg, Kojima and Monteiro."""

    def __init__(self, cone: ConvexCone, rows: Sequence[int], values: Any) -> None:
        import numpy

        table = cone.as_matrix()
        self.rows, self.dual = list(rows), numpy.eye(len(table))
        self.slack = self.dual * (1 + abs(values[self.rows]).max())
        terms = [(cell, k, c) for cell, entry in enumerate(itertools.chain(*table)) for k, c in entry.items()]
        self._cells, self._sources, self._weights = map(numpy.array, zip(*terms, strict=True))

    def _matrix(self, vector: Any) -> Any:
        import numpy

        entries = numpy.bincount(self._cells, self._weights * vector[self._sources], self.dual.size)
        return entries.reshape(self.dual.shape)

    def adjoint(self, matrix: Any) -> Any:
        """Return the multiplier of each row, given the multiplier of the matrix."""
        import numpy

        return numpy.bincount(self._sources, self._weights * matrix.ravel()[self._cells], len(self.rows))

    def residual(self, values: Any) -> Any:
        return -self._matrix(values[self.rows]) - self.slack

    def next_multipliers(self, values: Any, jacobian: Any, mu: float) -> tuple[Any, Any]:
        """Return the rows' multipliers after a step of 0, and their derivatives in each variable."""
        import numpy

        inverse, derivatives = numpy.linalg.inv(self.slack), numpy.zeros(jacobian.shape)
        for j in numpy.flatnonzero(jacobian.any(axis=0)):
            check_time()
            derivatives[:, j] = self.adjoint(self.dual @ self._matrix(jacobian[:, j]) @ inverse)
        return self.adjoint(mu * inverse - self.dual @ self.residual(values) @ inverse), derivatives

    def step(self, values: Any, mu: float) -> tuple[Any, Any, float]:
        """Return the steps of slack and multiplier toward these values, and 1 over the length that leaves the cone."""
        import numpy

        change = self.residual(values)
        target = (mu * numpy.eye(len(change)) - self.dual @ change) @ numpy.linalg.inv(self.slack)
        steps, inverse_length = (change, (target + target.T) / 2 - self.dual), 0.0
        for matrix, step in zip((self.slack, self.dual), steps, strict=True):
            root = numpy.linalg.inv(numpy.linalg.cholesky(matrix))
            inverse_length = max(inverse_length, -numpy.linalg.eigvalsh(root @ step @ root.T)[0])
        return *steps, inverse_length


def _inside(form: StandardForm, x: Any) -> BallEvaluation | None:
    """Return an evaluation at x, or None unless x is strictly inside the domain."""
    at = _OneSided([arb(v) for v in x.tolist()])
    with suppress(Undecided):
        if all(c.sign == "nonzero" or enclose(at.value(c.node)) > 0 for c in form.domain):
            return at
    return None


class _OneSided(BallEvaluation):
    """Where pieces of a maximum tie, this evaluation differentiates the first."""

    def leaders(self, node: Node) -> list[Node]:
        return super().leaders(node)[:1]


def interior_point(form: StandardForm, start: Sequence[float], cones: Cones = ()) -> list[float]:
    """Return the last iterate, converged or not. The start must be inside the domain, and need not be feasible."""
    import numpy

    with ctx.workprec(64), numpy.errstate(all="ignore"):
        method = _Method(form, numpy.array(start, dtype=float), cones)
        with suppress(numpy.linalg.LinAlgError):
            for _ in range(STEPS):
                check_time()
                if not method.advance():
                    break
    return [float(v) for v in method.x]


class _Method:
    """The iterate is x, a slack and a multiplier y for each scalar row, and a pair of matrices for each cone."""

    def __init__(self, form: StandardForm, x: Any, cones: Cones) -> None:
        import numpy

        self.form, self.rows, in_cones = form, form.rows, {i for _, rows in cones for i in rows}
        self.scalars = [i for i in range(len(self.rows)) if i not in in_cones]
        require_room(form.size + len(self.scalars), form.size + len(self.scalars))
        self.is_inequality = numpy.array([not self.rows[i].equality for i in self.scalars], dtype=bool)
        self.nonlinear = [i for i, row in enumerate(self.rows) if row.node.degree not in (0, 1)]
        self._move(x)
        self.jacobian = float_table([self.at.gradient(row.node) for row in self.rows], form.size)
        values = numpy.array([float(enclose(self.at.value(row.node))) for row in self.rows])
        self.offsets = values - self.jacobian @ x
        self.y, self.slack = self.is_inequality.astype(float), numpy.maximum(-values[self.scalars], 1)
        self.cones = [_Slack(cone, rows, values) for cone, rows in cones]

    def _move(self, x: Any) -> None:
        at = _inside(self.form, x) if abs(x).max() < DIVERGED else None
        if at is None:
            raise Undecided("the interior-point method diverged")
        self.x, self.at = x, at

    def advance(self) -> bool:
        """Take a step, or return False if the method has converged."""
        import numpy

        form, at, rows, is_inequality, y, slack = self.form, self.at, self.rows, self.is_inequality, self.y, self.slack
        values, jacobian = self.jacobian @ self.x + self.offsets, self.jacobian
        values[self.nonlinear] = [float(enclose(at.value(rows[i].node))) for i in self.nonlinear]
        jacobian[self.nonlinear] = float_table([at.gradient(rows[i].node) for i in self.nonlinear], form.size)
        multipliers = numpy.zeros(len(rows))
        multipliers[self.scalars] = y
        for cone in self.cones:
            multipliers[cone.rows] = cone.adjoint(cone.dual)
        objective_gradient = float_table([at.gradient(form.objective)], form.size)[0]
        scalar_jacobian = jacobian[self.scalars]
        lagrangian = [(ONE, form.objective), *((arb(multipliers[i]), rows[i].node) for i in self.nonlinear)]
        hessian = float_table(list(at.hessian(lagrangian).values()), form.size) + 1e-10 * numpy.eye(form.size)
        products = (y * slack)[is_inequality].sum() + sum((cone.slack * cone.dual).sum() for cone in self.cones)
        mu = products / max(is_inequality.sum() + sum(len(cone.slack) for cone in self.cones), 1)
        scalar_residuals = values[self.scalars] + numpy.where(is_inequality, slack, 0)
        cone_residuals = [abs(cone.residual(values)).max() for cone in self.cones]
        residual = numpy.r_[objective_gradient + multipliers @ jacobian, scalar_residuals, cone_residuals]
        scale = 1 + abs(objective_gradient).max()
        if (
            mu < (1e-11 if self.cones else 1e-13) * scale
            and abs(residual).max() < (1e-6 if self.cones else 1e-9) * scale
        ):
            return False
        gradient = objective_gradient + y @ scalar_jacobian
        for cone in self.cones:
            cone_jacobian = jacobian[cone.rows]
            next_multipliers, derivatives = cone.next_multipliers(values, cone_jacobian, CENTRING * mu)
            gradient = gradient + next_multipliers @ cone_jacobian
            hessian += cone_jacobian.T @ derivatives
        target = numpy.where(is_inequality, CENTRING * mu / y - slack, 0)
        diagonal = numpy.diag(numpy.where(is_inequality, slack / y, 1e-12))
        matrix = numpy.block([[hessian, scalar_jacobian.T], [scalar_jacobian, -diagonal]])
        step = numpy.linalg.solve(matrix, -numpy.r_[gradient, scalar_residuals + target])
        dx, dy = step[: form.size], step[form.size :]
        ds = numpy.where(is_inequality, target - diagonal @ dy, 0)
        steps = [cone.step(values + jacobian @ dx, CENTRING * mu) for cone in self.cones]
        inverse_lengths = [*(-dy / y)[is_inequality], *(-ds / slack)[is_inequality], *(s[2] for s in steps)]
        length = FRACTION_TO_BOUNDARY / max([FRACTION_TO_BOUNDARY, *inverse_lengths])
        while length > 1e-12 and _inside(form, self.x + 1.1 * length * dx) is None:
            length /= 2
        self._move(self.x + length * dx)
        self.y, self.slack = y + length * dy, slack + length * ds
        for cone, (change, dual_change, _) in zip(self.cones, steps, strict=True):
            cone.slack, cone.dual = cone.slack + length * change, cone.dual + length * dual_change
        return True


def deepest_point(
    form: StandardForm, start: Sequence[float], strict: Collection[int], cones: Cones, proximal_weight: fmpq = ZERO
) -> list[float]:
    """Return a point well inside the `strict` inequalities and the cones.

    The point maximizes their least margin, less `proximal_weight` times its squared relative distance from the start.
    """
    margin = Node("variable", index=form.size)
    shares: Vector = dict.fromkeys(strict, ONE) | {
        i: x for c, rows in cones for i, x in zip(rows, c.centre, strict=True)
    }
    rows = [
        replace(row, node=weighted_sum([(1, row.node), (shares.get(i, 0), margin)])) for i, row in enumerate(form.rows)
    ]
    scales = [midpoint(arb(max(abs(x), 1))) for x in start]
    proximal_terms = [
        (proximal_weight / s**2, raised(shifted(v, midpoint(arb(x))), 2))
        for v, x, s in zip(form.variables, start, scales, strict=True)
    ]
    wider = replace(
        form,
        names=(*form.names, ""),
        variables=(*form.variables, margin),
        objective=weighted_sum([(-1, margin), *proximal_terms]),
        rows=(*rows, StandardConstraint("", shifted(margin, ONE), False)),
    )
    return interior_point(wider, [*start, 0.0], cones)[:-1]
