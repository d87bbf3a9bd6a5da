"""Convexity, affine constraints and Slater's condition."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from kktcheck.arithmetic.linear.vectors import Vector, quadratic
from kktcheck.arithmetic.numbers.real import ONE, sign
from kktcheck.base.errors import Undecided
from kktcheck.model.point import OBJECTIVE, ActiveJacobian, Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.curvature.composition import CONVEX, is_affine
from kktcheck.proof.curvature.regions import domain_region
from kktcheck.proof.fact import Conclusion, Fact, Statement, require, require_fact, rule
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import convex_as_typed, say_point, say_vector
from kktcheck.proof.rules.first_order import require_equalities
from kktcheck.proof.witnesses.tucker import TuckerCertificate


@dataclass(frozen=True)
class NonconvexityWitness:
    """This samples a function's curvature: by its Hessian at `start` along `direction`, or by the chord to `end`."""

    index: int
    start: Point
    direction: Vector | None = None
    end: Point | None = None

    def side(self, problem: StandardForm) -> int:
        """Return the sign of d'Hd, or of g(start) + g(end) - 2 g(midpoint). It is -1 only if g is not convex."""
        _require_in_domain(problem, *self.places)
        start, node = self.start, self.start.node(self.index)
        if self.direction is not None:
            require(not start.on_edge, "the Hessian is taken on the domain's edge")
            return sign(quadratic(start.hessian({self.index: ONE}), self.direction))
        assert self.end is not None
        middle = _midpoint(start, self.end)
        _require_in_domain(problem, middle)
        return sign(start.at.value(node) + self.end.at.value(node) - 2 * middle.at.value(node))

    @property
    def places(self) -> list[Point]:
        return [self.start] if self.end is None else [self.start, self.end]

    def shows(self, is_up: bool) -> str:
        """Put the sample in words. A chord says nothing of the second derivative, since a pole may lie under it."""
        where = " and ".join(map(_named, self.places))
        if self.direction is not None:
            return (
                f"it bends {'up' if is_up else 'down'} at {where} along {say_vector(self.start.form, self.direction)}"
            )
        return f"halfway between {where} it lies {'below' if is_up else 'above'} its chord"


def _named(point: Point) -> str:
    return say_point(point.form, point.coordinates)


def _midpoint(a: Point, b: Point) -> Point:
    return Point(a.form, [(x + y) / 2 for x, y in zip(a.coordinates, b.coordinates, strict=True)])


def _if_infeasible(places: Sequence[Point]) -> str:
    """Return what to add to a reason whose witness is not known to be feasible."""
    with suppress(Undecided):
        for place in places:
            if violated := list(filter(place.violates, range(len(place.form.rows)))):
                which = "That point" if len(places) == 1 else f"The point {_named(place)}"
                return f" {which} violates {place.form.listed(violated)}, but convexity is judged on the whole domain."
        return ""
    return " Convexity is judged on the whole domain, feasible or not."


def _require_in_domain(problem: StandardForm, *points: Point) -> None:
    for point in points:
        require(point.form is problem, "a point is another problem's")
        require(point.violated_domain_condition is None, "a point is outside the domain")


@rule("affine-constraints")
def affine_constraints(point: Point) -> Iterator[Conclusion]:
    """The linear constraint qualification holds if every active constraint is affine.

    No witness is needed: each is multiplied out, and has no term of a degree above 1. The point must be in the domain
    and meet every equality.
    """
    require_equalities(point)
    require(all(is_affine(point.node(index)) for index in point.binding), "a constraint is not affine")
    yield Conclusion("linear", True, "Every active constraint is affine." if point.binding else "Nothing is active.")


@rule("nonaffine-constraint")
def nonaffine_constraint(point: Point, curvature: NonconvexityWitness) -> Iterator[Conclusion]:
    """The linear constraint qualification fails if an active constraint is not affine on the domain.

    The witness `curvature` samples an active constraint, and its sign is not 0. The point must be in the domain.
    """
    _require_in_domain(point.form, point)
    require(
        curvature.index in point.binding and curvature.side(point.form), "no active constraint is shown to be curved"
    )
    yield Conclusion("linear", False, f"{point.form.rows[curvature.index].name} is not affine.")


@rule("convex-constraints")
def convex_constraints(problem: StandardForm, oracle: Oracle | None) -> Iterator[Conclusion]:
    """The constraints are convex if each `l_j` is affine and each `h_i` is convex on a convex superset of the domain.

    That set is cut out by those conditions of the domain that are shown to be concave. A function is shown to be convex
    by the composition rules, by an exact test of a quadratic, or, with an `oracle`, by the signs of the principal
    minors of its Hessian.
    """
    region = domain_region(problem)
    for row in problem.rows:
        require(is_affine(row.node) if row.equality else region.bends(row.node, CONVEX, oracle), "not shown convex")
    yield Conclusion("convex_constraints", True)


@rule("convex-problem")
def convex_problem(problem: StandardForm, constraints: Fact, oracle: Oracle | None) -> Iterator[Conclusion]:
    """A problem is convex if its constraints are convex, its domain is convex, and `f` is convex on the domain.

    The premise `constraints` gives the first. The domain is convex if each of its conditions is concave on, or follows
    from, the ones before it. The objective is tested as in `convex-constraints`.
    """
    require_fact(problem, constraints, "convex_constraints")
    region = domain_region(problem)
    require(region.is_exact and region.bends(problem.objective, CONVEX, oracle), "not shown convex")
    parts = [f"The objective is {convex_as_typed(problem)}"]
    if any(not row.equality for row in problem.rows):
        parts.append("the inequalities are convex")
    if any(row.equality for row in problem.rows):
        parts.append("the equalities are affine")
    if problem.domain:
        parts.append("the domain is convex")
    yield Conclusion("convex", True, " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]])) + ".")


@rule("nonconvex-function")
def nonconvex_function(problem: StandardForm, curvature: NonconvexityWitness) -> Iterator[Conclusion]:
    """A function whose curvature is negative somewhere is not convex, and one whose curvature is not 0 is not affine.

    The witness `curvature` samples the objective or an inequality with a negative sign, or an equality with either
    sign. The problem is then not convex. For a constraint, the constraints are not.
    """
    side = curvature.side(problem)
    is_equality = curvature.start.is_equality(curvature.index)
    require(side < 0 or (side > 0 and is_equality), "the curvature has the right sign")
    statement: Statement = "convex" if curvature.index == OBJECTIVE else "convex_constraints"
    if curvature.index == OBJECTIVE:
        fault = f"The objective is not {convex_as_typed(problem)}"
    elif is_equality:
        fault = f"In {problem.rows[curvature.index].name}, written as l = 0, the function l is not affine"
    else:
        fault = f"In {problem.rows[curvature.index].name}, written as h <= 0, the function h is not convex"
    evidence = curvature.shows(is_up=problem.maximize if curvature.index == OBJECTIVE else side > 0)
    yield Conclusion(statement, False, f"{fault}: {evidence}.{_if_infeasible(curvature.places)}")


def leaves_domain(start: Point, end: Point) -> bool:
    """Tell whether the segment between two points of the domain is shown to leave it."""
    if _midpoint(start, end).violated_domain_condition is not None:
        return True
    return any(sign(start.at.value(limit.node)) * sign(end.at.value(limit.node)) < 0 for limit in start.form.domain)


@rule("nonconvex-domain")
def nonconvex_domain(problem: StandardForm, start: Point, end: Point) -> Iterator[Conclusion]:
    """A problem is not convex if the segment between two points of its domain leaves the domain.

    The witness is the two points, `start` and `end`. Either their midpoint is outside the domain, or a function that
    must not be 0 has opposite signs at them.
    """
    _require_in_domain(problem, start, end)
    require(leaves_domain(start, end), "the segment stays in the domain")
    ends = f"{_named(start)} to {_named(end)}"
    reason = f"The domain is not convex: the segment from {ends} leaves it."
    yield Conclusion("convex", False, reason + _if_infeasible([start, end]))


@rule("slater-point")
def slater_point(problem: StandardForm, constraints: Fact, interior: Point) -> Iterator[Conclusion]:
    """Slater's condition holds if the constraints are convex and a feasible point meets every inequality strictly.

    The witness is that point, `interior`, which must be off the edge of the domain. If some inequalities are active
    there and all of those are affine, the refined condition holds.
    """
    require_fact(problem, constraints, "convex_constraints")
    require(interior.form is problem and interior.is_feasible, "the point is not feasible")
    require(not interior.on_edge, "the point is on the domain's edge")
    where = _named(interior)
    if not interior.active:
        strict = "every inequality strictly" if any(not row.equality for row in problem.rows) else "every constraint"
        reason = f"The constraints are convex, and {where} meets {strict}."
        yield Conclusion("slater", True, reason if problem.rows else "There are no constraints.")
        return
    require(all(is_affine(interior.node(index)) for index in interior.active), "a curved inequality is not strict")
    yield Conclusion(
        "slater_refined", True, f"The point {where} is feasible, and strictly inside every curved inequality."
    )


class Tangents(ActiveJacobian):
    """The tangent planes at a point cut out a cone in one more coordinate, which OBJECTIVE keeps nonnegative."""

    def __init__(self, point: Point) -> None:
        size, rows = point.form.size, range(len(point.form.rows))
        planes = {index: point.gradient(index) | {size: point.value(index)} for index in rows} | {
            OBJECTIVE: {size: -ONE}
        }
        super().__init__(point, [*sorted(rows, key=lambda i: not point.is_equality(i)), OBJECTIVE], vectors=planes)


@rule("no-slater-point")
def no_slater_point(
    problem: StandardForm, tucker: TuckerCertificate, curvature: NonconvexityWitness | None
) -> Iterator[Conclusion]:
    """Slater's condition fails if a positive combination of inequalities is at least 0 wherever the equalities hold.

    The witness `tucker` is for the active gradients or the tangent planes at a point off the edge of the domain, and
    has a tight member. Convex constraints lie above their tangent planes, so each tight inequality is 0 at every
    feasible point. If the constraints are not convex, the condition fails by definition. The refined condition fails
    too if `curvature` shows that a tight inequality is not affine, or if `t >= 0` is tight among the tangent planes,
    which leaves no feasible point.
    """
    jacobian = tucker.jacobian
    require(jacobian.point.form is problem, "the witness is for another problem")
    require(
        jacobian.point.violated_domain_condition is None and not jacobian.point.on_edge,
        "the point is not inside the domain",
    )
    require(isinstance(jacobian, Tangents) or jacobian is jacobian.point.jacobian, "the witness is for other gradients")
    require(tucker.tight, "every inequality can be strict")
    if OBJECTIVE in tucker.tight:
        yield Conclusion("slater_refined", False, "Either the constraints are not convex, or no point meets them all.")
        return
    reason = f"As long as the constraints are convex, no feasible point meets {problem.listed(tucker.tight)} strictly."
    yield Conclusion("slater", False, reason)
    if curvature is not None:
        require(
            curvature.index in tucker.tight and curvature.side(problem), "no tight constraint is shown to be curved"
        )
        yield Conclusion("slater_refined", False, reason)
