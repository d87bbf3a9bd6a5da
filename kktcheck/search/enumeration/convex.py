"""A convex problem's KKT points are its optima, so one of them gives the rest, with no walk over active sets."""

import itertools
from collections.abc import Iterator

from flint import arb

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import dot
from kktcheck.arithmetic.numbers.real import ONE, Number, enclose
from kktcheck.base.budget import seconds_left
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.oracle import Condition, feasibility_conditions
from kktcheck.search.convexity.functions import prove_convex
from kktcheck.search.convexity.samples import sample_points
from kktcheck.search.enumeration.infinity import falling_direction
from kktcheck.search.enumeration.kkt_point_set import Family, KKTPointSet
from kktcheck.search.enumeration.polyhedra import affine_node, is_linear, polyhedron
from kktcheck.search.enumeration.systems import AlgebraicSystem, SolutionComponent
from kktcheck.search.ladder.climb import settle
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.convex_guesses import guess_in_domain, guess_optimum
from kktcheck.search.local.exact_points import short_rational
from kktcheck.search.local.rounding import kkt_points_near

STARTS = 4


def convexity_of(point_set: KKTPointSet) -> Analysis:
    """Return the analysis of an arbitrary point, with what is known of the problem's convexity."""
    analysis = Analysis(Point(point_set.form, [ONE] * point_set.form.size), point_set.oracle)
    prove_convex(analysis, thorough=False)
    return analysis


def is_quadratic_program(point_set: KKTPointSet) -> bool:
    return point_set.form.objective.degree in (0, 1, 2) and is_linear(feasibility_conditions(point_set.form))


def inner_point(point_set: KKTPointSet) -> list[Number] | None:
    """Return a point inside the affine constraints and affine conditions of the domain, or None if there is none."""
    found = polyhedron(point_set.form.size, [c for c in feasibility_conditions(point_set.form) if is_linear([c])])
    if found is not None and any(limit.node.kind == "eigenvalue" for limit in point_set.form.domain):
        guess = guess_in_domain(point_set.form, [float(enclose(x)) for x in found.sample])
        return [short_rational(x, arb((1, -8))) for x in guess]
    return None if found is None else found.sample


def _starts(point_set: KKTPointSet) -> Iterator[list[arb]]:
    """Yield the interior-point method's answer, then places from which Newton's method may do better."""
    inner = inner_point(point_set)
    if inner is None or (is_quadratic_program(point_set) and falling_direction(point_set.form)):
        return
    points = [Point(point_set.form, inner), *itertools.islice(sample_points(Point(point_set.form, inner)), STARTS)]
    starts = [[enclose(x) for x in point.coordinates] for point in points]
    for start in starts[:2]:
        guess = None
        with attempt(seconds_left() / 3):
            guess = guess_optimum(point_set.form, [float(x) for x in start])
        if guess is not None:
            yield guess
    if not is_quadratic_program(point_set):
        yield from starts


def by_convexity(point_set: KKTPointSet) -> bool:
    """Look for all KKT points of a convex problem, and tell whether they were found."""
    for start in _starts(point_set):
        with attempt(seconds_left() / 2):
            found = next(kkt_points_near(point_set.form, start, point_set.oracle), None)
            if found is not None:
                return _spread(point_set, found)
    return False


def _spread(point_set: KKTPointSet, found: Analysis) -> bool:
    form, point = point_set.form, found.point
    if is_quadratic_program(point_set) and not form.domain:
        # The optima are the feasible points with the same gradient, at which the linear part has the same value.
        here = dict(enumerate(point.coordinates))
        normals = [point.gradient(OBJECTIVE), *point.hessian({OBJECTIVE: ONE}).values()]
        level: list[Condition] = [(affine_node(n, form.variables, -dot(n, here)), "=") for n in normals if n]
        (optima,) = AlgebraicSystem(
            form.size, form.variables, level + feasibility_conditions(form), point_set.oracle
        ).solve()
        if isinstance(optima, SolutionComponent):
            point_set.families.append(
                Family(optima, Analysis(Point(form, optima.sample), point_set.oracle), is_level=True)
            )
            return True
    else:
        settle(found)
        if not found.ledger.holds("strict_optimum"):
            return False
    point_set.points.append(found)
    return True
