"""Points that are known as the one root of some equations in a box."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from flint import arb, ctx

from kktcheck.algebra.krawczyk import Root, System
from kktcheck.algebra.vectors import Vector, transpose
from kktcheck.calculus.evaluate import BallEvaluation, Evaluation
from kktcheck.calculus.point import Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.numbers.functions import unknown
from kktcheck.numbers.real import ONE, ZERO, Number, Scalar, enclose, normal_form, sign
from kktcheck.proof.fact import require


@dataclass(frozen=True)
class Equations:
    """The constraints in `held` are 0 and, given a `weight` for the objective, the Lagrangian's gradient is too.

    The unknowns are the coordinates and then, with a weight, one multiplier for each held constraint.
    """

    form: StandardForm
    held: tuple[int, ...]
    weight: Number | None = ONE

    @property
    def is_linear(self) -> bool:
        quadratic = self.weight is None or self.form.objective.degree in (0, 1, 2)
        return quadratic and all(self.form.rows[i].node.degree in (0, 1) for i in self.held)

    def evaluate(self, z: Sequence[Any], exactly: bool = False) -> tuple[list[Scalar], Callable[[], list[Vector]]]:
        size, nodes = self.form.size, [self.form.rows[i].node for i in self.held]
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
        """Some of the equations, in those of the `count` unknowns that are not pinned."""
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


def root_point(equations: Equations, guess: Sequence[arb], pinned: Mapping[int, Number], rows: Sequence[int]) -> Point:
    """Krawczyk's test proves a root of `rows` in the unpinned unknowns. The other equations must then hold exactly."""
    free = [j for j in range(len(guess)) if j not in pinned]
    require(len(free) == len(rows) > 0, "the system is not square")
    root = Root(equations.part(len(guess), pinned, rows), [guess[j] for j in free])

    @cache
    def values() -> list[Number]:
        return equations.evaluate(z, exactly=True)[0]

    is_busy = False

    def forms() -> list[Any]:
        # Finding a normal form can ask whether a number is 0, and that proof must do without these equations.
        nonlocal is_busy
        if is_busy:
            return []
        is_busy = True
        try:
            return [normal_form(values()[i]) for i in rows]
        finally:
            is_busy = False

    def coordinate(k: int) -> Number:
        return unknown(lambda bits: root.enclosure(bits)[k], forms)

    known = {**pinned, **{j: coordinate(k) for k, j in enumerate(free)}}
    z, size = [known[j] for j in range(len(guess))], equations.form.size
    count = len(equations.held) + (0 if equations.weight is None else size)
    require(all(sign(values()[i]) == 0 for i in set(range(count)) - set(rows)), "an equation fails at the root")
    multipliers = dict(zip(equations.held, z[size:], strict=True)) if equations.weight == ONE else None
    return Point(equations.form, z[:size], equations.held, multipliers)
