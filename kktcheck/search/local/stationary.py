"""Looks for KKT points, and for irregular points, from a starting point: Newton's method over guessed active sets."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from flint import arb, ctx

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.sparse_lu import LARGE
from kktcheck.arithmetic.linear.vectors import Vector, transpose
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, enclose
from kktcheck.base.budget import OutOfTime
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.evaluate import BallEvaluation
from kktcheck.model.calculus.graph import ordered
from kktcheck.model.calculus.slopes import SlopeEvaluation
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.fact import Rejected, require
from kktcheck.proof.witnesses.roots import Equations, Fit, FittedPoint
from kktcheck.search.engines.newton import Approximation
from kktcheck.search.engines.steps import least_step, rough_steps, scaled_norm
from kktcheck.search.local.exact_points import BITS, SEARCH_BITS, exact_points, pinned_root

SLOW_BITS, SLOW_PRECISION, SLOW_STEPS = 100, 2048, 600
"""For multiple roots, where each step gains less than a bit."""
NOISE = arb((1, -60))
SPACING = arb((1, -30))


def coordinate_scales(start: Sequence[arb], floor: arb) -> list[arb]:
    """A coordinate below the floor may stand for 0, so its own size says nothing."""
    return [abs(x).mid() if abs(x) > floor else arb(1) for x in start]


class Restriction(NamedTuple):
    """The `fixed` coordinates keep these values, and a numerical root is made exact only if it `is_wanted`."""

    fixed: Mapping[int, Number]
    is_wanted: Callable[[Sequence[arb]], bool] = lambda _: True


UNRESTRICTED = Restriction({})


class Search:
    """Points to be checked by the caller, from the likeliest active set on."""

    def __init__(
        self,
        form: StandardForm,
        start: Sequence[arb],
        box: Sequence[arb],
        scales: Sequence[arb],
        working_set: Collection[int] = (),
        restriction: Restriction = UNRESTRICTED,
    ) -> None:
        """The constraints in `working_set` are tried as active first, whatever the box shows."""
        self.form, self.start, self.scales = form, [x.mid() for x in start], list(scales)
        self.at, over = BallEvaluation(self.start), SlopeEvaluation(box)
        self._fixed, self._is_wanted = restriction
        self._slopes: dict[int, arb] = {}
        self.equalities = frozenset(i for i, row in enumerate(form.rows) if row.equality)
        self.first = self.equalities | {
            i for i in range(len(form.rows)) if i in working_set or not self._is_slack(over, i)
        }

    def _is_slack(self, at: BallEvaluation, index: int) -> bool:
        try:
            return bool(enclose(at.value(self.form.rows[index].node)) < 0)
        except Undecided:
            return False

    def _size(self, vector: Vector) -> arb:
        return scaled_norm(vector, self.scales)

    def _steepness(self, index: int) -> arb:
        if index not in self._slopes:
            self._slopes[index] = self._size(self.at.gradient(self.form.rows[index].node))
        return self._slopes[index]

    def _distance(self, at: BallEvaluation, index: int) -> float:
        """About how far the constraint is violated, in units of the scales."""
        node = self.form.rows[index].node
        value = enclose(at.value(node))
        if self.form.rows[index].matrix is not None:
            return float(value)
        return float(value / (self._steepness(index) + abs(value) + NOISE * NOISE))

    def kkt_points(self) -> Iterator[Point]:
        waiting = [self.equalities, self.first]
        seen: set[frozenset[int]] = set()
        while waiting and len(seen) < 2 * len(self.form.rows) + 4:
            working_set = waiting.pop()
            if working_set in seen:
                continue
            seen.add(working_set)
            equations = Equations(self.form, tuple(sorted(working_set)))
            try:
                found, scales = self._solve(equations)
                at = BallEvaluation(found.values[: self.form.size])
                signed = zip(
                    equations.working_set, found.values[self.form.size :], scales[self.form.size :], strict=True
                )
                signed_multipliers = {i: float(x / scale) for i, x, scale in signed if i not in self.equalities}
                outside = {i: self._distance(at, i) for i in range(len(self.form.rows)) if i not in working_set}
                slack = {i: self._distance(self.at, i) for i in signed_multipliers}
                nearest = max(outside, key=partial(self._distance, self.at), default=None)
            except OutOfTime:
                raise
            except Undecided:
                continue
            if found.bits < SLOW_BITS // 2:
                waiting[:0] = [] if nearest is None else [working_set | {nearest}]
                waiting += [
                    working_set - {min(order, key=order.__getitem__)} for order in (signed_multipliers, slack) if order
                ]
            elif max(outside.values(), default=0) > NOISE:
                waiting.append(working_set | {max(outside, key=outside.__getitem__)})
            else:
                yield from self._exact_points(equations, found, scales)
                if self._is_wanted(at.inputs):
                    yield from self._perfect_fits(working_set, at)
                waiting += (
                    [working_set - {min(signed_multipliers, key=signed_multipliers.__getitem__)}]
                    if signed_multipliers
                    else []
                )

    def _exact_points(self, equations: Equations, found: Approximation, scales: Sequence[arb]) -> Iterator[Point]:
        """Yield one exact form of the root after another, for as long as it is wanted."""
        forms = exact_points(equations, found, scales, SPACING, self._fixed)
        while self._is_wanted(found.values[: self.form.size]) and (point := next(forms, None)) is not None:
            yield point

    def _perfect_fits(self, working_set: frozenset[int], at: BallEvaluation) -> list[Point]:
        """Where powers in the objective vanish, the KKT system may be singular while their bases are regular."""
        form, scales = self.form, self.scales
        powers = [node for node in ordered([form.objective]) if (node.whole_exponent or 0) > 1]
        with attempt():
            vanishing = [power for power in powers if abs(enclose(at.value(power.children[0]))) < NOISE]
            require(vanishing, "no power vanishes")
            fit = Fit(form, vanishing)
            equations = Equations(fit.form, (*sorted(working_set), *range(len(form.rows), len(fit.form.rows))), None)
            for point in self._exact_points(equations, _converge(equations, at.inputs, scales, self._fixed), scales):
                with suppress(Rejected):
                    return [FittedPoint(fit, point, sorted(working_set))]
        return []

    def irregular_points(self) -> Iterator[Point]:
        """Where the gradients of the constraints that may be active are dependent."""
        equations, size = Equations(self.form, tuple(sorted(self.first)), ZERO), self.form.size
        count, scales = size + len(self.first), self.scales + [arb(1)] * len(self.first)
        for lead in range(size, count):
            found = _converge(equations, self.start + [arb(0)] * (count - size), scales, {**self._fixed, lead: ONE})
            if found.bits >= SLOW_BITS // 2:
                yield from self._exact_points(equations, found, scales)

    def _solve(self, equations: Equations) -> tuple[Approximation, list[arb]]:
        gradient = self.at.gradient(self.form.objective)
        curvature = self.at.hessian([(ONE, self.form.objective)])
        strength = self._size(gradient) + self._size({i: self._size(row) for i, row in curvature.items()})
        strength = strength if strength > 0 else arb(1)
        normals = [self.at.gradient(self.form.rows[i].node) for i in equations.working_set]
        scales = [
            (strength / size).mid() if size > 0 else strength for size in map(self._steepness, equations.working_set)
        ]
        multipliers = [arb(0)] * len(normals)
        if normals and not (equations.is_linear and len(normals) > LARGE):  # There the first step finds them.
            columns = transpose(dict(enumerate(normals)))
            weights = {j: self.scales[j] / strength for j in columns}
            rows = [{k: enclose(x) * weights[j] for k, x in column.items()} for j, column in columns.items()]
            residuals = [enclose(gradient.get(j, ZERO)) * weights[j] for j in columns]
            steps = rough_steps(rows, [arb(1)] * len(rows), scales) or partial(least_step, rows, scales=scales)
            multipliers = steps(residuals) if rows else multipliers
        scales = self.scales + scales
        return _converge(equations, self.start + multipliers, scales, self._fixed), scales


def _converge(
    equations: Equations, start: Sequence[arb], scales: Sequence[arb], pins: Mapping[int, Number]
) -> Approximation:
    with ctx.workprec(SEARCH_BITS):
        found = pinned_root(equations, start, scales, pins, BITS, 40)
    if 16 <= found.bits < BITS:
        with ctx.workprec(SLOW_PRECISION):
            found = pinned_root(equations, found.values, scales, pins, SLOW_BITS, SLOW_STEPS)
    return found
