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
CENTRING, BOLDNESS = 0.15, 0.95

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
        """Return the weight that a multiplier puts on each row."""
        import numpy

        return numpy.bincount(self._sources, self._weights * matrix.ravel()[self._cells], len(self.rows))

    def error(self, values: Any) -> Any:
        return -self._matrix(values[self.rows]) - self.slack

    def next_multipliers(self, values: Any, jacobian: Any, gap: float) -> tuple[Any, Any]:
        """Return the rows' multipliers after a step of 0, and their derivatives in each variable."""
        import numpy

        inverse, slopes = numpy.linalg.inv(self.slack), numpy.zeros(jacobian.shape)
        for j in numpy.flatnonzero(jacobian.any(axis=0)):
            check_time()
            slopes[:, j] = self.adjoint(self.dual @ self._matrix(jacobian[:, j]) @ inverse)
        return self.adjoint(gap * inverse - self.dual @ self.error(values) @ inverse), slopes

    def step(self, values: Any, gap: float) -> tuple[Any, Any, float]:
        """Return the changes of slack and multiplier toward these values, and how soon one leaves its cone."""
        import numpy

        change = self.error(values)
        target = (gap * numpy.eye(len(change)) - self.dual @ change) @ numpy.linalg.inv(self.slack)
        steps, speed = (change, (target + target.T) / 2 - self.dual), 0.0
        for matrix, step in zip((self.slack, self.dual), steps, strict=True):
            root = numpy.linalg.inv(numpy.linalg.cholesky(matrix))
            speed = max(speed, -numpy.linalg.eigvalsh(root @ step @ root.T)[0])
        return *steps, speed


def _inside(form: StandardForm, x: Any) -> BallEvaluation | None:
    at = _OneSided([arb(v) for v in x.tolist()])
    with suppress(Undecided):
        if all(limit.sign == "nonzero" or enclose(at.value(limit.node)) > 0 for limit in form.domain):
            return at
    return None


class _OneSided(BallEvaluation):
    def leaders(self, node: Node) -> list[Node]:
        return super().leaders(node)[:1]


def interior_point(form: StandardForm, start: Sequence[float], cones: Cones = ()) -> list[float]:
    """The start must be inside the domain, and need not be feasible."""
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
    def __init__(self, form: StandardForm, x: Any, cones: Cones) -> None:
        import numpy

        self.form, self.rows, in_cones = form, form.rows, {i for _, rows in cones for i in rows}
        self.scalars = [i for i in range(len(self.rows)) if i not in in_cones]
        require_room(form.size + len(self.scalars), form.size + len(self.scalars))
        self.signed = numpy.array([not self.rows[i].equality for i in self.scalars], dtype=bool)
        self.curved = [i for i, row in enumerate(self.rows) if row.node.degree not in (0, 1)]
        self._move(x)
        self.jacobian = float_table([self.at.gradient(row.node) for row in self.rows], form.size)
        values = numpy.array([float(enclose(self.at.value(row.node))) for row in self.rows])
        self.offsets = values - self.jacobian @ x
        self.y, self.slack = self.signed * 1.0, numpy.maximum(-values[self.scalars], 1)
        self.cones = [_Slack(cone, rows, values) for cone, rows in cones]

    def _move(self, x: Any) -> None:
        at = _inside(self.form, x) if abs(x).max() < DIVERGED else None
        if at is None:
            raise Undecided("the interior-point method diverged")
        self.x, self.at = x, at

    def advance(self) -> bool:
        """Take a step, or return False if the method has converged."""
        import numpy

        form, at, rows, signed, y, slack = self.form, self.at, self.rows, self.signed, self.y, self.slack
        values, jacobian, weights = self.jacobian @ self.x + self.offsets, self.jacobian, numpy.zeros(len(rows))
        values[self.curved] = [float(enclose(at.value(rows[i].node))) for i in self.curved]
        jacobian[self.curved] = float_table([at.gradient(rows[i].node) for i in self.curved], form.size)
        weights[self.scalars] = y
        for cone in self.cones:
            weights[cone.rows] = cone.adjoint(cone.dual)
        slope, normals = float_table([at.gradient(form.objective)], form.size)[0], jacobian[self.scalars]
        lagrangian = [(ONE, form.objective), *((arb(weights[i]), rows[i].node) for i in self.curved)]
        hessian = float_table(list(at.hessian(lagrangian).values()), form.size) + 1e-10 * numpy.eye(form.size)
        products = (y * slack)[signed].sum() + sum((cone.slack * cone.dual).sum() for cone in self.cones)
        gap = products / max(signed.sum() + sum(len(cone.slack) for cone in self.cones), 1)
        errors = values[self.scalars] + slack * signed
        residual = numpy.r_[slope + weights @ jacobian, errors, [abs(c.error(values)).max() for c in self.cones]]
        scale = 1 + abs(slope).max()
        if (
            gap < (1e-11 if self.cones else 1e-13) * scale
            and abs(residual).max() < (1e-6 if self.cones else 1e-9) * scale
        ):
            return False
        gradient = slope + y @ normals
        for cone in self.cones:
            own = jacobian[cone.rows]
            next_multipliers, slopes = cone.next_multipliers(values, own, CENTRING * gap)
            gradient = gradient + next_multipliers @ own
            hessian += own.T @ slopes
        target = numpy.where(signed, CENTRING * gap / y - slack, 0)
        diagonal = numpy.diag(numpy.where(signed, slack / y, 1e-12))
        matrix = numpy.block([[hessian, normals.T], [normals, -diagonal]])
        step = numpy.linalg.solve(matrix, -numpy.r_[gradient, errors + target])
        dx, dy = step[: form.size], step[form.size :]
        ds = (target - diagonal @ dy) * signed
        steps = [cone.step(values + jacobian @ dx, CENTRING * gap) for cone in self.cones]
        length = BOLDNESS / max([BOLDNESS, *(-dy / y)[signed], *(-ds / slack)[signed], *(s[2] for s in steps)])
        while length > 1e-12 and _inside(form, self.x + 1.1 * length * dx) is None:
            length /= 2
        self._move(self.x + length * dx)
        self.y, self.slack = y + length * dy, slack + length * ds
        for cone, (change, dual_change, _) in zip(self.cones, steps, strict=True):
            cone.slack, cone.dual = cone.slack + length * change, cone.dual + length * dual_change
        return True


def deepest_point(
    form: StandardForm, start: Sequence[float], strict: Collection[int], cones: Cones, step_limit: fmpq = ZERO
) -> list[float]:
    """Return a point well inside the `strict` inequalities and the cones. `step_limit` holds it near the start."""
    margin = Node("variable", index=form.size)
    shares: Vector = dict.fromkeys(strict, ONE) | {
        i: x for c, rows in cones for i, x in zip(rows, c.centre, strict=True)
    }
    rows = [
        replace(row, node=weighted_sum([(1, row.node), (shares.get(i, 0), margin)])) for i, row in enumerate(form.rows)
    ]
    scales = [midpoint(arb(max(abs(x), 1))) for x in start]
    multipliers = [
        (step_limit / s**2, raised(shifted(v, midpoint(arb(x))), 2))
        for v, x, s in zip(form.variables, start, scales, strict=True)
    ]
    wider = replace(
        form,
        names=(*form.names, ""),
        variables=(*form.variables, margin),
        objective=weighted_sum([(-1, margin), *multipliers]),
        rows=(*rows, StandardConstraint("", shifted(margin, ONE), False)),
    )
    return interior_point(wider, [*start, 0.0], cones)[:-1]
