"""The dual function at given multipliers, and bounds on its best value, where it has no closed form."""

import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from flint import arb, fmpq

from kktcheck.analyses.dual.lagrangian import lagrangian_at
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Extended, Number, enclose, is_zero, sign
from kktcheck.base.errors import Undefined
from kktcheck.model.calculus.graph import negated, variable_nodes, weighted_sum
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.proof.fact import require
from kktcheck.search.convexity.samples import sample_points
from kktcheck.search.engines.smt import Z3
from kktcheck.search.enumeration.convex import by_convexity
from kktcheck.search.enumeration.enumerator import enumerated
from kktcheck.search.enumeration.kkt_point_set import KKTPointSet
from kktcheck.search.enumeration.polyhedra import coefficients
from kktcheck.search.local.exact_points import short_rational

ROUNDS = 30
REACH = fmpq(10**4)


def dual_function_at(
    form: StandardForm, multipliers: Sequence[Sequence[Number]], kept: Collection[int] = ()
) -> tuple[Extended | None, list[Point]]:
    """Its value, and points at which the Lagrangian is least or stationary."""
    lagrangian, rows = lagrangian_at(form, multipliers, kept), tuple(form.rows[i] for i in sorted(kept))
    if not rows and not form.domain and lagrangian.degree in (0, 1):
        return -math.inf if any(map(sign, coefficients(lagrangian).values())) else lagrangian.offset, []
    enumerator = enumerated(replace(form, objective=lagrangian, rows=rows))
    return enumerator.answer.optimal_value, [analysis.point for analysis in enumerator.point_set.feasible_points()]


class Bracket:
    """Kelley's cutting planes. Each multiplier gives a lower bound, and the Lagrangians of some points an upper one."""

    def __init__(self, form: StandardForm, kept: Collection[int], points: Iterable[Point]) -> None:
        self._form, self._kept, self._points = form, kept, list(points)
        self._rows = [i for i in range(len(form.rows)) if i not in kept]
        self._y, self._cuts = variable_nodes(len(self._rows) + 1), list[StandardConstraint]()
        self.low: Number | None = None
        self.high: Number | None = None
        self.multipliers: list[list[Number]] = []
        """Those that give `low`."""

    def narrow(self) -> None:
        require(not any(self._form.rows[i].matrix for i in self._rows), "a multiplier is a matrix")
        self._cut([*self._points, *itertools.islice(sample_points(Point(self._form, [ONE] * self._form.size)), 12)])
        guess: Sequence[Number] = [ZERO] * len(self._rows)
        tried = set()
        for _ in range(ROUNDS):
            tried.add(str(guess))
            self._evaluate(guess)
            best = self._best_of_cuts()
            if self.low is not None and self.high is not None and is_zero(self.high - self.low):
                return
            balls = [enclose(y) for y in best]
            options = ([short_rational(b.mid(), abs(b).mid() * arb((1, -bits))) for b in balls] for bits in (6, 14, 30))
            fresh = next((option for option in (*options, best) if str(option) not in tried), None)
            if fresh is None:
                return
            guess = fresh

    def _evaluate(self, guess: Sequence[Number]) -> None:
        chosen = dict(zip(self._rows, guess, strict=True))
        multipliers = [[chosen.get(i, ZERO)] for i in range(len(self._form.rows))]
        value, points = dual_function_at(self._form, multipliers, self._kept)
        if value is not None and not isinstance(value, float) and (self.low is None or sign(value - self.low) > 0):
            self.low, self.multipliers = value, multipliers
        self._cut(points)

    def _cut(self, points: Iterable[Point]) -> None:
        """A point that is no fraction is moved to one, so that the linear program stays rational."""
        for source in points:
            near = [
                x if isinstance(x, fmpq) else short_rational(enclose(x).mid(), arb((1, -24)))
                for x in source.coordinates
            ]
            point = Point(self._form, near)
            with suppress(Undefined):
                if point.violated_domain_condition is None and not any(map(point.violates, self._kept)):
                    slopes = ((-point.value(i), y) for i, y in zip(self._rows, self._y, strict=False))
                    self._cuts.append(
                        StandardConstraint(
                            "", weighted_sum([(ONE, self._y[-1]), *slopes], -point.value(OBJECTIVE)), False
                        )
                    )

    def _best_of_cuts(self) -> Sequence[Number]:
        """Within a box. If the box does not hold it back, its value bounds the dual's."""
        *y, top = self._y
        signs = [
            StandardConstraint("", negated(v), False)
            for i, v in zip(self._rows, y, strict=True)
            if not self._form.rows[i].equality
        ]
        box = [StandardConstraint("", weighted_sum([(side, v)], -REACH), False) for v in y for side in (1, -1)]
        rows = (*box, *signs, *self._cuts)
        point_set = KKTPointSet(StandardForm(("",) * len(self._y), tuple(self._y), negated(top), rows, (), False), Z3())
        require(self._cuts and by_convexity(point_set), "the linear program was not solved")
        best = point_set.feasible_points()[0]
        if not any(sign(weight) for (weight,) in best.multipliers[: len(box)]):
            self.high = best.point.coordinates[-1]
        return best.point.coordinates[:-1]
