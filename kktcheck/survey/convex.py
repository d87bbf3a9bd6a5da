"""A convex problem's KKT points are its optima, so one of them gives the rest, with no walk over active sets."""

import itertools
from collections.abc import Iterator

from flint import arb

from kktcheck.algebra.vectors import dot
from kktcheck.base.budget import seconds_left
from kktcheck.calculus.point import OBJECTIVE, Point
from kktcheck.convexity.functions import prove_convex
from kktcheck.convexity.samples import sample_points
from kktcheck.ladder.climb import settle
from kktcheck.local.analysis import Analysis
from kktcheck.local.convex_guesses import guess_in_domain, guess_optimum
from kktcheck.local.exact_points import short_rational
from kktcheck.local.rounding import kkt_points_near
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.real import ONE, Number, enclose
from kktcheck.proof.oracle import Condition, feasibility_conditions
from kktcheck.survey.census import Census, Family
from kktcheck.survey.infinity import falling_direction
from kktcheck.survey.polyhedra import affine_node, is_linear, polyhedron
from kktcheck.survey.systems import AlgebraicSystem, Piece

STARTS = 4


def convexity_of(census: Census) -> Analysis:
    """The analysis of an arbitrary point, with what is known of the problem's convexity."""
    analysis = Analysis(Point(census.form, [ONE] * census.form.size), census.oracle)
    prove_convex(analysis, thorough=False)
    return analysis


def is_quadratic_program(census: Census) -> bool:
    return census.form.objective.degree in (0, 1, 2) and is_linear(feasibility_conditions(census.form))


def inner_point(census: Census) -> list[Number] | None:
    """Inside the affine constraints and the affine limits of the domain, or None if they cannot be met."""
    found = polyhedron(census.form.size, [c for c in feasibility_conditions(census.form) if is_linear([c])])
    if found is not None and any(limit.node.kind == "eigenvalue" for limit in census.form.domain):
        guess = guess_in_domain(census.form, [float(enclose(x)) for x in found.sample])
        return [short_rational(x, arb((1, -8))) for x in guess]
    return None if found is None else found.sample


def _starts(census: Census) -> Iterator[list[arb]]:
    """The interior-point method's answer, then places from which Newton's method may do better."""
    inner = inner_point(census)
    if inner is None or (is_quadratic_program(census) and falling_direction(census.form)):
        return
    points = [Point(census.form, inner), *itertools.islice(sample_points(Point(census.form, inner)), STARTS)]
    starts = [[enclose(x) for x in point.coordinates] for point in points]
    for start in starts[:2]:
        guess = None
        with attempt(seconds_left() / 3):
            guess = guess_optimum(census.form, [float(x) for x in start])
        yield from () if guess is None else (guess,)
    yield from () if is_quadratic_program(census) else starts


def by_convexity(census: Census) -> bool:
    """Whether it found all KKT points. The problem must be convex."""
    for start in _starts(census):
        with attempt(seconds_left() / 2):
            found = next(kkt_points_near(census.form, start, census.oracle), None)
            if found is not None:
                return _spread(census, found)
    return False


def _spread(census: Census, found: Analysis) -> bool:
    form, point = census.form, found.point
    if is_quadratic_program(census) and not form.domain:
        # The optima are the feasible points with the same gradient, at which the linear part has the same value.
        here = dict(enumerate(point.coordinates))
        normals = [point.gradient(OBJECTIVE), *point.hessian({OBJECTIVE: ONE}).values()]
        level: list[Condition] = [(affine_node(n, form.variables, -dot(n, here)), "=") for n in normals if n]
        (optima,) = AlgebraicSystem(
            form.size, form.variables, level + feasibility_conditions(form), census.oracle
        ).solve()
        if isinstance(optima, Piece):
            census.families.append(Family(optima, Analysis(Point(form, optima.sample), census.oracle), is_level=True))
            return True
    else:
        settle(found)
        if not found.ledger.holds("strict_optimum"):
            return False
    census.points.append(found)
    return True
