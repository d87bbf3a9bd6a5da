"""Convex or not, affine or not, and Slater's condition."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from kktcheck.arithmetic.linear.vectors import Vector, quadratic
from kktcheck.arithmetic.numbers.real import ONE, Number, sign
from kktcheck.base.errors import Undecided
from kktcheck.model.point import OBJECTIVE, ActiveJacobian, Point
from kktcheck.proof.curvature.composition import CONVEX, is_affine
from kktcheck.proof.curvature.regions import domain_region
from kktcheck.proof.fact import Conclusion, Fact, Statement, require, require_fact, rule
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import convex_as_typed, say_point, say_vector
from kktcheck.proof.rules.first_order import require_equalities
from kktcheck.proof.witnesses.tucker import TuckerCertificate


@dataclass(frozen=True)
class NonconvexityWitness:
    """Shows that a function bends: by its Hessian at `start` along `direction`, or by the chord to `end`."""

    index: int
    start: Sequence[Number]
    direction: Vector | None = None
    end: Sequence[Number] | None = None

    def side(self, point: Point) -> int:
        """1 if the function bends upward there, and -1 if downward."""
        start, node = _inside(point, self.start), point.node(self.index)
        if self.direction is not None:
            require(not start.on_edge, "the Hessian is taken on the domain's edge")
            return sign(quadratic(start.hessian({self.index: ONE}), self.direction))
        assert self.end is not None
        end, middle = _inside(point, self.end), _inside(point, halfway(self.start, self.end))
        return sign(start.at.value(node) + end.at.value(node) - 2 * middle.at.value(node))

    @property
    def places(self) -> list[Sequence[Number]]:
        return [self.start] if self.end is None else [self.start, self.end]

    def shows(self, point: Point, is_up: bool) -> str:
        """In words. A chord says nothing of the curvature, since a pole may lie under it."""
        start = say_point(point.form, self.start)
        if self.direction is not None:
            return f"it bends {'up' if is_up else 'down'} at {start} along {say_vector(point.form, self.direction)}"
        end = say_point(point.form, self.end or ())
        return f"halfway between {start} and {end} it lies {'below' if is_up else 'above'} its chord"


def halfway(a: Sequence[Number], b: Sequence[Number]) -> list[Number]:
    return [(x + y) / 2 for x, y in zip(a, b, strict=True)]


def _if_infeasible(point: Point, places: Sequence[Sequence[Number]]) -> str:
    """What to add to a reason whose witness is not known to be feasible."""
    with suppress(Undecided):
        for other in (_inside(point, place) for place in places):
            if violated := list(filter(other.violates, range(len(point.form.rows)))):
                which = "That point" if len(places) == 1 else f"The point {say_point(point.form, other.coordinates)}"
                return f" {which} violates {point.form.listed(violated)}, but convexity is judged on the whole domain."
        return ""
    return " Convexity is judged on the whole domain, feasible or not."


def _inside(point: Point, coordinates: Sequence[Number]) -> Point:
    other = point if coordinates is point.coordinates else Point(point.form, coordinates)
    require(other.violated_domain_condition is None, "a point is outside the domain")
    return other


@rule("affine-constraints")
def affine_constraints(point: Point) -> Iterator[Conclusion]:
    require_equalities(point)
    require(all(is_affine(point.node(index)) for index in point.binding), "a constraint is not affine")
    yield Conclusion("linear", True, "Every active constraint is affine." if point.binding else "Nothing is active.")


@rule("nonaffine-constraint")
def curved_constraint(point: Point, curvature: NonconvexityWitness) -> Iterator[Conclusion]:
    require(curvature.index in point.binding and curvature.side(point), "no active constraint bends")
    yield Conclusion("linear", False, f"{point.form.rows[curvature.index].name} is not affine.")


@rule("convex-constraints")
def convex_constraints(point: Point, oracle: Oracle | None) -> Iterator[Conclusion]:
    region = domain_region(point.form)
    for row in point.form.rows:
        require(is_affine(row.node) if row.equality else region.bends(row.node, CONVEX, oracle), "not shown convex")
    yield Conclusion("convex_constraints", True)


@rule("convex-problem")
def convex_problem(point: Point, constraints: Fact, oracle: Oracle | None) -> Iterator[Conclusion]:
    require_fact(point, constraints, "convex_constraints")
    form, region = point.form, domain_region(point.form)
    require(region.is_exact and region.bends(form.objective, CONVEX, oracle), "not shown convex")
    parts = [f"The objective is {convex_as_typed(form)}"]
    parts += ["the inequalities are convex"] * any(not row.equality for row in form.rows)
    parts += ["the equalities are affine"] * any(row.equality for row in form.rows)
    parts += ["the domain is convex"] * bool(form.domain)
    yield Conclusion("convex", True, " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]])) + ".")


@rule("nonconvex-function")
def wrong_bend(point: Point, curvature: NonconvexityWitness) -> Iterator[Conclusion]:
    side, form = curvature.side(point), point.form
    require(side < 0 or (side > 0 and point.is_equality(curvature.index)), "the function bends the right way")
    statement: Statement = "convex" if curvature.index == OBJECTIVE else "convex_constraints"
    if curvature.index == OBJECTIVE:
        fault = f"The objective is not {convex_as_typed(form)}"
    elif point.is_equality(curvature.index):
        fault = f"In {form.rows[curvature.index].name}, written as l = 0, the function l is not affine"
    else:
        fault = f"In {form.rows[curvature.index].name}, written as h <= 0, the function h is not convex"
    evidence = curvature.shows(point, is_up=form.maximize if curvature.index == OBJECTIVE else side > 0)
    yield Conclusion(statement, False, f"{fault}: {evidence}.{_if_infeasible(point, curvature.places)}")


def leaves_domain(start: Point, end: Point) -> bool:
    """Whether the segment between two points of the domain leaves it."""
    if Point(start.form, halfway(start.coordinates, end.coordinates)).violated_domain_condition is not None:
        return True
    return any(sign(start.at.value(limit.node)) * sign(end.at.value(limit.node)) < 0 for limit in start.form.domain)


@rule("nonconvex-domain")
def broken_domain(point: Point, start: Sequence[Number], end: Sequence[Number]) -> Iterator[Conclusion]:
    require(leaves_domain(_inside(point, start), _inside(point, end)), "the segment stays in the domain")
    ends = f"{say_point(point.form, start)} to {say_point(point.form, end)}"
    reason = f"The domain is not convex: the segment from {ends} leaves it."
    yield Conclusion("convex", False, reason + _if_infeasible(point, [start, end]))


@rule("slater-point")
def slater_point(point: Point, constraints: Fact, interior: Point) -> Iterator[Conclusion]:
    require_fact(point, constraints, "convex_constraints")
    require(interior.form is point.form and interior.is_feasible, "the point is not feasible")
    require(not interior.on_edge, "the point is on the domain's edge")
    where = say_point(point.form, interior.coordinates)
    if not interior.active:
        strict = "every inequality strictly" if any(not row.equality for row in point.form.rows) else "every constraint"
        reason = f"The constraints are convex, and {where} meets {strict}."
        yield Conclusion("slater", True, reason if point.form.rows else "There are no constraints.")
        return
    require(all(is_affine(point.node(index)) for index in interior.active), "a curved inequality is not strict")
    yield Conclusion(
        "slater_refined", True, f"The point {where} is feasible, and strictly inside every curved inequality."
    )


class Tangents(ActiveJacobian):
    """The constraints' tangent planes at a point, as a cone in one more coordinate. OBJECTIVE keeps it nonnegative."""

    def __init__(self, point: Point) -> None:
        size, rows = point.form.size, range(len(point.form.rows))
        planes = {index: point.gradient(index) | {size: point.value(index)} for index in rows} | {
            OBJECTIVE: {size: -ONE}
        }
        super().__init__(point, [*sorted(rows, key=lambda i: not point.is_equality(i)), OBJECTIVE], vectors=planes)


@rule("no-slater-point")
def no_slater_point(
    point: Point, tucker: TuckerCertificate, curvature: NonconvexityWitness | None
) -> Iterator[Conclusion]:
    """Convex constraints lie above their tangent planes. If they are not convex, the condition fails anyway."""
    frame = tucker.frame
    require(frame.point.form is point.form, "the witness is for another problem")
    require(
        frame.point.violated_domain_condition is None and not frame.point.on_edge, "the point is not inside the domain"
    )
    require(isinstance(frame, Tangents) or frame is frame.point.frame, "the witness is for other gradients")
    require(tucker.tight, "every inequality can be strict")
    if OBJECTIVE in tucker.tight:
        yield Conclusion("slater_refined", False, "Either the constraints are not convex, or no point meets them all.")
        return
    reason = (
        f"As long as the constraints are convex, no feasible point meets {point.form.listed(tucker.tight)} strictly."
    )
    yield Conclusion("slater", False, reason)
    if curvature is not None:
        require(curvature.index in tucker.tight and curvature.side(point), "no tight constraint bends")
        yield Conclusion("slater_refined", False, reason)
