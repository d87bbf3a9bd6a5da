"""What claimed multipliers prove: a bound on the optimal value, and so on how far from it a candidate can be."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from kktcheck.analyses.claims.multipliers import claimed_rounding_box, multiplier_names
from kktcheck.analyses.claims.readings import nearest_reading, plainest_reading, reading_in
from kktcheck.analyses.dual.bracket import dual_function_at
from kktcheck.analyses.dual.items import FIXED
from kktcheck.analyses.dual.lagrangian import Lagrangian
from kktcheck.analyses.values import value
from kktcheck.analyses.verify.meaning import point_meant
from kktcheck.analyses.verify.substitution import values_meant
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.cones import Semidefinite
from kktcheck.arithmetic.linear.symmetric import triangle
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Extended, Number, sign
from kktcheck.base.budget import seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import negated, variable_nodes, weighted_sum
from kktcheck.model.claims import MultipliersClaim
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.digits.typed import typed_point
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import Condition
from kktcheck.proof.phrases import as_typed
from kktcheck.proof.witnesses.multipliers import multiplier_side
from kktcheck.report.duality import Bound


def bound_by(problem: Problem, form: StandardForm, claim: MultipliersClaim, kept: Sequence[int]) -> Bound:
    best: Extended | None = None
    rounding_box, note = claimed_rounding_box(problem, claim), ""
    reason = undecided = "It could not be decided whether their signs are right."
    with attempt(seconds_left() * 0.7):
        for values, multipliers in _admissible_multipliers(problem, form, rounding_box, kept):
            is_first = reason is undecided
            if is_first:
                note = values_meant(rounding_box.values, values, multiplier_names(problem))
                reason = "The Lagrangian could not be optimised at them."
            found = dual_function_at(form, multipliers, kept)[0]
            if found is not None and not isinstance(found, float):
                note = values_meant(rounding_box.values, values, multiplier_names(problem))
                best, reason = found, "It is the dual function at them."
                break
            if is_first and found is not None:
                best, reason = found, "The Lagrangian has no finite optimum at them."
        if reason is undecided:
            reason = "They prove nothing: an inequality's multiplier must be nonnegative, and a matrix semidefinite."
    number = None if best is None else value(as_typed(form, best))
    bound = Bound(number, reason=f"{note} {reason}".strip(), multipliers_note=note or None)
    with attempt():
        point, place = _feasible_candidate(problem, form)
        objective = point.value(OBJECTIVE)
        excess = None if best is None else value(math.inf if isinstance(best, float) else objective - best)
        note = f"As typed the candidate is not feasible, so this is at {place}." if place else ""
        return replace(bound, objective=value(as_typed(form, objective)), excess=excess, candidate_note=note or None)
    return bound


def _feasible_candidate(problem: Problem, form: StandardForm) -> tuple[Point, str]:
    """Return the candidate as typed if it is feasible, and else the point for which it stands, with its place."""
    require(problem.candidates, "there is no candidate")
    point, rounding_box = typed_point(problem, form, problem.candidates[0])
    if point.is_feasible:
        return point, ""
    meant = point_meant(point, rounding_box)
    if meant.analysis is None or not meant.rounded:
        raise Undecided("the candidate is not feasible")
    return meant.analysis.point, meant.place


def _admissible_multipliers(
    problem: Problem, form: StandardForm, rounding_box: RoundingBox, kept: Collection[int]
) -> Iterator[tuple[Sequence[Number], list[list[Number]]]]:
    """Yield those typed, and then some for which their decimals stand: as claimed, and in the convention `plus`.

    The Lagrangian is bounded only if its slope is exactly 0 in each variable in which it is linear.
    """
    counts = [len(constraint.multiplier_names) for constraint in problem.constraints]
    sides = [multiplier_side(row, problem.convention) for row in form.rows]

    def grouped(values: Sequence[Number]) -> Iterator[tuple[Sequence[Number], list[list[Number]]]]:
        entries = iter(values)
        found = [[side * next(entries) for _ in range(count)] for count, side in zip(counts, sides, strict=True)]
        if all(_is_in_cone(row, numbers) for row, numbers in zip(form.rows, found, strict=True)):
            yield values, found

    yield from grouped(rounding_box.values)
    if rounding_box.is_exact or len(rounding_box.values) > len(form.rows):
        return
    y, whole = variable_nodes(len(form.rows)), Lagrangian(list(form.variables), limits=list(form.domain))
    whole.rows = [form.rows[i] for i in kept]
    whole.add({FIXED: ONE}, form.objective)
    for i in (i for i in range(len(form.rows)) if i not in kept):
        whole.add({i: ONE * sides[i]}, form.rows[i].node)
    conditions: list[Condition] = [(negated(y[i]), "<=") for i, row in enumerate(form.rows) if not row.equality]
    for part in (p for p in whole.parts() if not (p.atoms or p.hessian or p.rows or p.limits)):
        (slope,) = part.linear.values()
        conditions.append(
            (weighted_sum(((x, y[j]) for j, x in slope.items() if j != FIXED), slope.get(FIXED, ZERO)), "=")
        )
    found = nearest_reading(rounding_box, y, conditions)
    if found is not None:
        # The dual function's domain has other limits too, which a plain fraction or a point further inside may meet.
        for values in (found, plainest_reading(rounding_box), reading_in(rounding_box, y, conditions) or found):
            yield from grouped(values)


def _is_in_cone(row: StandardConstraint, entries: Sequence[Number]) -> bool:
    side = math.isqrt(len(entries))
    if any(sign(entries[i * side + j] - entries[j * side + i]) for i, j in triangle(side)):
        return False
    return row.equality or Semidefinite(side).side([entries[i * side + j] for i, j in triangle(side)]) >= 0
