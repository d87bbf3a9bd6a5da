"""What claimed multipliers prove: a bound on the optimal value, and so on how far from it a candidate can be."""

import math
from collections.abc import Collection, Iterator, Sequence

from kktcheck.algebra.cones import Semidefinite
from kktcheck.algebra.symmetric import triangle
from kktcheck.calculus.graph import negated, variable_nodes, weighted_sum
from kktcheck.calculus.standard_form import Row, StandardForm
from kktcheck.claims.vectors import solution_in
from kktcheck.duality.items import FIXED
from kktcheck.duality.lagrangian import Lagrangian
from kktcheck.model.problem import Problem
from kktcheck.numbers.real import ONE, ZERO, Number, sign
from kktcheck.proof.multipliers import multiplier_side
from kktcheck.proof.oracle import Condition
from kktcheck.proof.windows import Window


def admissible_multipliers(
    problem: Problem, form: StandardForm, window: Window, kept: Collection[int]
) -> Iterator[list[list[Number]]]:
    """In the convention `plus`: those typed, and then some for which their decimals stand.

    The Lagrangian is bounded only if its slope is exactly 0 in each variable in which it is linear.
    """
    counts = [len(constraint.multiplier_names) for constraint in problem.constraints]
    sides = [multiplier_side(row, problem.convention) for row in form.rows]

    def grouped(values: Sequence[Number]) -> Iterator[list[list[Number]]]:
        entries = iter(values)
        found = [[side * next(entries) for _ in range(count)] for count, side in zip(counts, sides, strict=True)]
        if all(_is_in_cone(row, numbers) for row, numbers in zip(form.rows, found, strict=True)):
            yield found

    yield from grouped(window.values)
    if window.is_exact or len(window.values) > len(form.rows):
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
    found = solution_in(window, y, conditions)
    yield from () if found is None else grouped(found)


def _is_in_cone(row: Row, entries: Sequence[Number]) -> bool:
    side = math.isqrt(len(entries))
    if any(sign(entries[i * side + j] - entries[j * side + i]) for i, j in triangle(side)):
        return False
    return row.equality or Semidefinite(side).side([entries[i * side + j] for i, j in triangle(side)]) >= 0
