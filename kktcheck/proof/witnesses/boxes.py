"""Checks that a box holds no Fritz John point, and so no KKT point and no local optimum, but for known ones."""

import itertools
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, partial
from typing import Literal, NamedTuple

from flint import arb

from kktcheck.arithmetic.intervals import Range
from kktcheck.arithmetic.krawczyk import System, is_injective, krawczyk_operator
from kktcheck.arithmetic.linear.elimination import Solver, solve, span
from kktcheck.arithmetic.linear.vectors import Vector, dot, is_absent, transpose
from kktcheck.arithmetic.numbers.real import ZERO, enclose, evident_sign, total
from kktcheck.base.budget import suppress_undecided
from kktcheck.base.errors import Undefined
from kktcheck.model.calculus.evaluate import BallEvaluation
from kktcheck.model.calculus.graph import Node, ordered
from kktcheck.model.calculus.slopes import SlopeEvaluation
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.witnesses.roots import Equations

MAX_AMBIGUOUS = 6


class IntervalTest(NamedTuple):
    """A condition fails on the whole box, or Krawczyk's test refutes the KKT equations of each active set."""

    test: Literal["infeasible", "krawczyk"]


class CommonDescent(NamedTuple):
    """This direction, corrected for the curved equalities, improves the objective from every feasible point."""

    descent: Vector


class Bisection(NamedTuple):
    """The box is cut in this coordinate, and each part has a step of its own."""

    bisect: int


Clearance = IntervalTest | CommonDescent
BoxStep = Clearance | Bisection


class Box:
    def __init__(
        self,
        form: StandardForm,
        box: Sequence[arb],
        known: Sequence[tuple[Point, Vector]] = (),
        solved: Collection[frozenset[int]] = (),
    ) -> None:
        """`known` holds KKT points with their multipliers, among them all whose multipliers' support is in `solved`."""
        box = [_clipped(ball, form.feasible_ranges.of(x)) for ball, x in zip(box, form.variables, strict=True)]
        self.form, self.box, self._known, self._solved = form, box, known, solved
        self.at, self.centre = SlopeEvaluation(box), BallEvaluation([ball.mid() for ball in box])
        self._cleared_by: list[Clearance] = []

    def side(self, node: Node) -> int | None:
        """Return the node's sign on the whole box. The mean value theorem helps where terms cancel."""
        with suppress_undecided():
            found = evident_sign(self.at.value(node))
            if found is not None:
                return found
            change = (x * (self.box[i] - self.box[i].mid()) for i, x in self.at.gradient(node).items())
            return evident_sign(total([self.centre.value(node), *change]))
        return None

    def is_cleared_by(self, witness: Clearance) -> bool:
        """A witness that holds is remembered, so that a rule need not repeat what the search has just tried."""
        if any(witness is checked for checked in self._cleared_by):
            return True
        if not self._check(witness):
            return False
        self._cleared_by.append(witness)
        return True

    def _check(self, witness: Clearance) -> bool:
        domain = list(zip(self._domain_sides, self.form.domain, strict=True))
        if witness == IntervalTest("infeasible"):
            rows = zip(self._constraint_sides, self.form.rows, strict=True)
            is_outside = any(side is not None and not limit.admits(side) for side, limit in domain)
            return is_outside or any(side == 1 or (side == -1 and row.equality) for side, row in rows)
        if self.may_meet_edge:
            return False
        if isinstance(witness, CommonDescent):
            return self._descends(self._maybe_active, witness.descent)
        return self._has_no_stationary_point(self._maybe_active)

    @cached_property
    def _domain_sides(self) -> list[int | None]:
        return [self.side(limit.node) for limit in self.form.domain]

    @cached_property
    def _constraint_sides(self) -> list[int | None]:
        return [self.side(row.node) for row in self.form.rows]

    @property
    def _maybe_active(self) -> list[int]:
        return [index for index, side in enumerate(self._constraint_sides) if not side]

    @property
    def may_meet_edge(self) -> bool:
        """On a closed edge of the domain, a local optimum need not be a Fritz John point."""
        domain = zip(self._domain_sides, self.form.domain, strict=True)
        return any(not side and limit.sign == "nonnegative" for side, limit in domain)

    @cached_property
    def gradients(self) -> dict[int, Vector]:
        """These enclose the gradients of the objective, and of the constraints that may be active."""
        rows = {index: self.at.gradient(self.form.rows[index].node) for index in self._maybe_active}
        return rows | {OBJECTIVE: self.at.gradient(self.form.objective)}

    def _require_smooth(self, indices: Iterable[int]) -> None:
        nodes = (self.form.objective if i == OBJECTIVE else self.form.rows[i].node for i in indices)
        if any(n.kind == "max" and self.at.leaders(n)[1:] for n in ordered(n for n in nodes if n.degree is None)):
            raise Undefined("a kink may cross the box")

    def _descends(self, maybe: Sequence[int], guess: Vector) -> bool:
        rows, gradients = self.form.rows, self.gradients
        self._require_smooth(i for i in maybe if rows[i].equality)
        affine = [i for i in maybe if rows[i].node.degree in (0, 1)]
        level = [i for i in affine if rows[i].equality or is_absent(dot(gradients[i], guess))]
        level += [i for i in maybe if rows[i].equality and i not in affine]
        if any(level[k] not in affine for k in span([gradients[i] for i in level]).combinations):
            return False
        direction = solve([gradients[i] for i in level], [ZERO] * len(level), guess) or {}
        return all(evident_sign(dot(row, direction)) == -1 for index, row in gradients.items() if index not in level)

    def _has_no_stationary_point(self, maybe: Sequence[int]) -> bool:
        """With independent gradients the multipliers are enclosed; Krawczyk's test then refutes each active set."""
        gradients = self.gradients
        self._require_smooth([*maybe, OBJECTIVE])
        pivots = sorted(Solver([gradients[i] for i in maybe]).pivots)
        columns = transpose({i: gradients[i] for i in maybe})
        rows = [columns[j] for j in pivots]
        multipliers = solve(rows, [-gradients[OBJECTIVE].get(j, ZERO) for j in pivots])
        if multipliers is None or span(rows).combinations:
            return False
        signs = {i: evident_sign(multipliers.get(i, ZERO)) for i in maybe if not self.form.rows[i].equality}
        if -1 in signs.values():
            return True
        optional = [i for i, side in signs.items() if side is None]
        if len(optional) > MAX_AMBIGUOUS:
            return False
        for inactive in (c for k in range(len(optional) + 1) for c in itertools.combinations(optional, k)):
            working_set = tuple(i for i in maybe if i not in inactive and signs.get(i) != 0)
            if frozenset(working_set) in self._solved:
                continue
            box = [*self.box, *(enclose(multipliers.get(i, ZERO)) for i in working_set)]
            signed = [self.form.size + k for k, i in enumerate(working_set) if i in signs]
            equations = Equations(self.form, working_set)
            system, steps = equations.evaluate, 1 if equations.is_linear else 6  # One step solves a linear system.
            if not (
                self._has_only_known(system, working_set, box)
                or _has_no_root(system, box, steps, signed, partial(self._violates, inactive))
            ):
                return False
        return True

    def _has_only_known(self, system: System, working_set: Sequence[int], box: Sequence[arb]) -> bool:
        for point, weights in self._known:
            root = [*map(enclose, point.coordinates), *(enclose(weights.get(i, ZERO)) for i in working_set)]
            near = all(abs(x - ball.mid()) < 3 * ball.rad() for x, ball in zip(root, self.box, strict=False))
            if near and set(weights) - {OBJECTIVE} <= set(working_set) <= set(point.binding):
                with suppress_undecided():
                    if is_injective(system, [ball.union(x) for ball, x in zip(box, root, strict=True)]):
                        return True
        return False

    def _violates(self, indices: Sequence[int], z: Sequence[arb]) -> bool:
        smaller = Box(self.form, z[: self.form.size])
        return any(smaller.side(self.form.rows[i].node) == 1 for i in indices)


def halves(box: Sequence[arb], i: int) -> list[list[arb]]:
    return [[*box[:i], box[i].mid().union(end), *box[i + 1 :]] for end in (box[i].lower(), box[i].upper())]


def _clipped(ball: arb, bounds: Range) -> arb:
    """Return a ball round the part that can be feasible."""
    low = ball.lower() if bounds.low is None else ball.lower().max(enclose(bounds.low))
    high = ball.upper() if bounds.high is None else ball.upper().min(enclose(bounds.high))
    return low.union(high) if low < high else ball


def _has_no_root(
    system: System, box: list[arb], steps: int, signed: Sequence[int], fails: Callable[[list[arb]], bool]
) -> bool:
    """Tell whether each root in the box has a negative `signed` unknown, or else `fails`."""
    if any(evident_sign(value) for value in system(box)[0]):
        return True
    for _ in range(steps):
        found = krawczyk_operator(system, box)[0]
        if not all(ball.is_finite() for ball in found):
            return False
        if not all(a.overlaps(b) for a, b in zip(found, box, strict=True)):
            return True
        box = [a.intersection(b) for a, b in zip(found, box, strict=True)]
        if any(box[k] < 0 for k in signed) or fails(box):
            return True
    return False
