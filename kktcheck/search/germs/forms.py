"""Looks for a nonzero solution of a system of forms, or for a witness that it has none, by the cheapest test first."""

import itertools
import math
from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from kktcheck.arithmetic.linear.vectors import dense
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Real, sign
from kktcheck.base.budget import budget, check_time
from kktcheck.base.errors import Undecided
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.witnesses.forms import (
    Charts,
    Copositivity,
    FormSystem,
    FormWitness,
    Margin,
    MeansInequality,
    NonzeroSolution,
    Ray,
    SumOfSquares,
)
from kktcheck.search.engines import squares

SAMPLES = 200
MANY = 4
"""From this many variables on, the exact solver is slow and floats guess first. Irrational numbers count as one."""
MARGIN = Margin(24)
SECONDS_FOR_ROOTS = 1.0
"""Roots of a polynomial with irrational coefficients get this long, since the solver may be quicker."""


def find_form_witness(system: FormSystem, oracle: Oracle) -> FormWitness:
    """Raise Undecided if no test settles the system."""
    point = next(filter(system.accepts, _samples(system)), None)
    if point is not None:
        return NonzeroSolution(point)
    for means in map(MeansInequality, range(len(system.forms))):
        if system.is_refuted_by(means, oracle):
            return means
    (form, relation), *others = system.forms
    if not others and not system.positive and system.is_quadratic(0):
        vector = system.quadratic_solution(0)
        return Copositivity(0) if vector is None else NonzeroSolution(dense(vector, system.size))
    is_single, is_large = not others and relation in ("<", "<="), system.size >= MANY - _is_irrational(system)
    if is_single and is_large:
        for ray in squares.low_points(form, system.signed):
            if any(map(sign, ray)) and system.accepts(ray):
                return NonzeroSolution(ray)
        if found := _sum_of_squares(system, oracle):
            return found
    if _is_irrational(system) and system.size > 1 and system.is_refuted_by(MARGIN, oracle):
        return MARGIN
    rays, charts = find_rays(system, oracle, 1)
    if rays:
        return NonzeroSolution(rays[0])
    if charts is not None:
        return charts
    if is_single and not is_large and (found := _sum_of_squares(system, oracle)):
        return found
    raise Undecided("the sign of a form could not be settled")


def find_rays(system: FormSystem, oracle: Oracle, limit: int) -> tuple[list[Ray], Charts | None]:
    """Return solutions in the charts and, if there are no others, the witness of that."""
    rays: list[Ray] = []
    solver_charts, complete = [], True
    for index, fixed in enumerate(system.charts):
        if len(rays) >= limit:
            return rays, None
        solved = _by_roots(system, fixed, oracle)
        if solved is None:
            solver_charts.append(index)
            solved = [], False
            with suppress(Undecided):
                solved = system.chart_by_solver(fixed, oracle, limit - len(rays))
        rays += solved[0] if solved[1] else solved[0][: limit - len(rays)]
        complete = complete and solved[1]
    return rays, Charts(solver_charts) if complete else None


def _by_roots(system: FormSystem, fixed: Ray, oracle: Oracle) -> tuple[list[Ray], bool] | None:
    free = system.size - len(fixed)
    if free > 1:
        return None
    has_alternative = free == 1 and oracle.is_believed and _is_irrational(system)
    with suppress(Undecided), budget(SECONDS_FOR_ROOTS if has_alternative else math.inf):
        return system.chart_by_roots(fixed)
    return None if free else ([], False)


def _sum_of_squares(system: FormSystem, oracle: Oracle) -> SumOfSquares | None:
    found = squares.gram_matrix(system.forms[0][0])
    if found is None or not system.is_refuted_by(SumOfSquares(*found), oracle):
        return None
    return SumOfSquares(*found)


def _is_irrational(system: FormSystem) -> bool:
    return any(isinstance(c, Real) for form, _ in system.forms for c in form.values())


def _samples(system: FormSystem) -> Iterator[Ray]:
    """Yield small integer points, which give the shortest explanations."""
    base = [ONE if i in system.positive else ZERO for i in range(system.size)]
    axes = ([*base[:i], side, *base[i + 1 :]] for i in range(system.size) for side in (ONE, -ONE))
    values = [ONE, -ONE] + ([ZERO, fmpq(2), fmpq(-2)] if system.size <= 3 else [])
    grid = itertools.product(*([v for v in values if v >= 0 or i not in system.signed] for i in range(system.size)))
    count = max(8, 40 * SAMPLES // max(40, sum(len(form) for form, _ in system.forms)))
    for point in itertools.chain(axes, map(list, itertools.islice(grid, count))):
        check_time()
        if any(point):
            yield list(point)
