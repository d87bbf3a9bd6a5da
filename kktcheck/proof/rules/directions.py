"""Directions and Abadie's condition."""

from collections.abc import Iterator, Sequence

from flint import fmpq

from kktcheck.arithmetic.linear.vectors import Vector, combination, dot, scaled
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.arithmetic.series import Series
from kktcheck.model.calculus.graph import Node, negated, weighted_sum
from kktcheck.model.calculus.lines import Line
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.standard_form import StandardConstraint
from kktcheck.proof.curvature.composition import CONCAVE, is_affine
from kktcheck.proof.curvature.regions import domain_region, feasible_region
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.germs.curves import check_curve
from kktcheck.proof.germs.resolution import require_isolated
from kktcheck.proof.germs.system import NodeSystem, constraint_conditions
from kktcheck.proof.oracle import Condition, Oracle, feasibility_conditions
from kktcheck.proof.phrases import say_vector
from kktcheck.proof.rules.higher_order import feasible_branches, stays_feasible
from kktcheck.proof.subjects import Direction
from kktcheck.proof.witnesses.roots import LevelSetPoint
from kktcheck.proof.witnesses.tucker import TuckerCertificate


def in_linearized_cone(point: Point, conditions: Sequence[Condition], direction: Vector) -> bool:
    slopes = ((sign(dot(point.at.gradient(node), direction)), relation) for node, relation in conditions)
    return all(slope == 0 or (slope < 0 and relation != "=") for slope, relation in slopes)


@rule("linearized-cone")
def linearized_cone(point: Point, feasible: Fact, direction: Vector) -> Iterator[Conclusion]:
    """The linearized cone holds `d` just when `grad h_i' d <= 0` and `grad l_j' d = 0` for the active constraints.

    The point is smooth and feasible. A direction outside that cone is neither tangent nor feasible.
    """
    require_fact(point, feasible, "feasible")
    inside = in_linearized_cone(point, constraint_conditions(point), direction)
    yield Conclusion("linearized", inside)
    if not inside:
        yield from (Conclusion("tangent", False), Conclusion("ray_feasible", False))


@rule("feasible-direction")
def feasible_direction(point: Point, feasible: Fact, direction: Vector) -> Iterator[Conclusion]:
    """At a smooth feasible point, `x + t d` is feasible for all small `t > 0` just when the active constraints hold.

    That is so if each active inequality is constant along the line or has a negative leading Taylor coefficient, and
    each equality is constant. Then `d` is tangent and a secant too. Otherwise, if the feasible set is shown to be
    convex, no step along `d` is feasible.
    """
    require_fact(point, feasible, "feasible")
    if stays_feasible(point, Line(point, direction)):
        yield from (Conclusion(statement, True) for statement in ("ray_feasible", "tangent", "secant"))
        return
    yield Conclusion("ray_feasible", False)
    if feasible_region(point.form).is_exact:
        yield Conclusion("secant", False)


@rule("descent-direction")
def descent_direction(point: Point, direction: Vector) -> Iterator[Conclusion]:
    """A direction `d` descends just when the leading Taylor coefficient of `f(x + t d) - f(x)` is negative.

    The point is in the domain and off its edge, and `f` is analytic there. If `f` is proved constant along the line,
    `d` does not descend.
    """
    require(point.violated_domain_condition is None and not point.on_edge, "the point is not inside the domain")
    lead = Line(point, direction).leading_term(point.node(OBJECTIVE))
    yield Conclusion("descent", lead is not None and sign(lead[1]) < 0)


@rule("secant-step")
def secant_step(point: Point, direction: Vector, length: Number) -> Iterator[Conclusion]:
    """A direction `d` is a secant if `x + t d` is feasible for some `t > 0`.

    The witness is that `t`, as `length`.
    """
    end = Point(point.form, [x + length * direction.get(i, ZERO) for i, x in enumerate(point.coordinates)])
    require(sign(length) > 0 and end.is_feasible, "the step ends at an infeasible point")
    yield Conclusion("secant", True)


@rule("secant-by-solver")
def secant_by_solver(point: Point, direction: Vector, oracle: Oracle) -> Iterator[Conclusion]:
    """A direction `d` is a secant just when the system "`x + t d` is feasible and `t > 0`" has a solution.

    The `oracle` gives a solution, which is checked. That there is none rests on the solver's word.
    """
    size, length = point.form.size, Node("variable", index=point.form.size)
    conditions: list[Condition] = [*feasibility_conditions(point.form), (negated(length), "<")]
    for i, (variable, x) in enumerate(zip(point.form.variables, point.coordinates, strict=True)):
        conditions.append((weighted_sum([(ONE, variable), (-direction.get(i, ZERO), length)], -x), "="))
    yield Conclusion("secant", oracle.solve(size + 1, conditions) is not None)


class ConePiece:
    """This is the feasible set near the point, or one of its branches, as a problem of its own."""

    def __init__(self, source: Point, branch: int | None, oracle: Oracle) -> None:
        self.source, self.branch, self.oracle = source, branch, oracle
        self.conditions = constraint_conditions(source) if branch is None else feasible_branches(source, oracle)[branch]
        rows = [StandardConstraint("", node, relation == "=") for node, relation in self.conditions]
        self.point = source if branch is None else LevelSetPoint(source, rows)

    def require_tangent(self, point: Point, tucker: TuckerCertificate, directions: Sequence[Vector]) -> None:
        require(self.source is point and tucker.jacobian is self.point.jacobian, "the witness is for other gradients")
        require(tucker.is_regular, "no constraint qualification holds")
        require(all(in_linearized_cone(point, self.conditions, d) for d in directions), "a direction leaves the piece")


@rule("tangent-to-branch")
def tangent_to_branch(
    point: Point, feasible: Fact, direction: Vector, branch: ConePiece, tucker: TuckerCertificate
) -> Iterator[Conclusion]:
    """A direction is tangent if it is in the linearized cone of a feasible branch that meets a qualification.

    The witness `tucker` is for the active gradients of `branch`, and is regular. So the branch's tangent cone is its
    linearized cone, and the branch lies in the feasible set.
    """
    require_fact(point, feasible, "feasible")
    branch.require_tangent(point, tucker, [direction])
    yield Conclusion("tangent", True)


@rule("tangent-to-curve")
def tangent_to_curve(
    point: Point, feasible: Fact, direction: Vector, branch: ConePiece, curve: Sequence[Series]
) -> Iterator[Conclusion]:
    """A direction `d` is tangent if a feasible curve leaves the point along it.

    The witness `curve` follows the constraints of `branch`, and its terms of lowest order are a positive multiple of
    `d`.
    """
    require_fact(point, feasible, "feasible")
    require(branch.source is point, "the witness is for another point")
    check_curve(NodeSystem(point, branch.conditions), curve)
    speed = min(x.valuation() for x in curve)
    start = {i: c for i, x in enumerate(curve) for c in x.part(speed).values()}
    across = combination([(dot(direction, direction), start), (-dot(start, direction), direction)])
    require(sign(dot(start, direction)) > 0 and not any(map(sign, across.values())), "the curve starts another way")
    yield Conclusion("tangent", True)


def _narrow_cone(point: Point, direction: Vector, opening: fmpq) -> list[Condition]:
    """Return the conditions of a polyhedral cone that has the direction in its interior."""
    x, pivot = point.form.variables, next(i for i, entry in direction.items() if sign(entry))
    along = weighted_sum([(1 / direction[pivot], x[pivot])])
    conditions: list[Condition] = [(negated(along), "<=")]
    for i in set(range(point.form.size)) - {pivot}:
        entry = direction.get(i, ZERO)
        conditions += [(weighted_sum([(s, x[i]), (-s * entry - opening, along)]), "<=") for s in (1, -1)]
    return conditions


@rule("not-tangent")
def not_tangent(
    point: Point, feasible: Fact, direction: Vector, opening: fmpq, precision: int, oracle: Oracle
) -> Iterator[Conclusion]:
    """A direction `d` is not tangent if a cone with `d` in its interior holds no other feasible point near the point.

    The cone is polyhedral, with the half-width `opening`. For each `feasible-branch` whose linearized cone holds `d`,
    the `oracle` gives a resolution up to `precision`, as in `higher-order-sufficient`. It shows that the branch meets
    the cone only at its apex. If `d` is in the linearized cone of the problem, Abadie's condition fails.
    """
    require_fact(point, feasible, "feasible")
    require(opening > 0 and any(map(sign, direction.values())), "there is no cone")
    for branch in feasible_branches(point, oracle):
        if in_linearized_cone(point, branch, direction):
            system = NodeSystem(point, branch + _narrow_cone(point, direction, opening))
            require_isolated(system, precision, oracle)
    yield Conclusion("tangent", False)
    if in_linearized_cone(point, constraint_conditions(point), direction):
        reason = (
            f"The linearized cone holds {say_vector(point.form, direction)}, but no feasible curve starts that way."
        )
        yield Conclusion("abadie", False, reason)


def spanning(tucker: TuckerCertificate) -> list[Vector]:
    """Return directions whose nonnegative combinations are the certificate's cone."""
    return [*tucker.cone.generators, *(scaled(vector, -ONE) for vector in tucker.cone.lineality)]


@rule("abadie-by-qualification")
def abadie_by_qualification(point: Point, feasible: Fact, tucker: TuckerCertificate) -> Iterator[Conclusion]:
    """Abadie's condition holds at a smooth feasible point under MFCQ, and under two weaker qualifications.

    The witness `tucker` is for the active gradients. Either it is regular, or every equality is affine and every tight
    inequality is concave.
    """
    require_fact(point, feasible, "feasible")
    point.require_smooth()
    require(tucker.jacobian is point.jacobian, "the witness is for other gradients")
    if tucker.is_regular:
        plain = not tucker.tight and not any(map(point.is_equality, point.jacobian.dependent))
        yield Conclusion(
            "abadie", True, "It follows from MFCQ." if plain else "Only affine constraints repeat each other."
        )
        return
    region = domain_region(point.form)
    require(all(is_affine(point.node(i)) for i in point.binding if point.is_equality(i)), "an equality is curved")
    require(all(region.bends(point.node(i), CONCAVE) for i in tucker.tight), "a tight inequality is not concave")
    yield Conclusion("abadie", True, "The constraints that pin one another are concave or affine.")


@rule("abadie-by-branch")
def abadie_by_branch(
    point: Point, feasible: Fact, tucker: TuckerCertificate, branch: ConePiece, branch_tucker: TuckerCertificate
) -> Iterator[Conclusion]:
    """Abadie's condition holds if one branch of the feasible set has the whole linearized cone in its tangent cone.

    The witness `tucker` is for the active gradients, and gives generators of the linearized cone. Each is in the
    linearized cone of `branch`, for whose active gradients `branch_tucker` is regular.
    """
    require_fact(point, feasible, "feasible")
    require(tucker.jacobian is point.jacobian, "the witness is for other gradients")
    branch.require_tangent(point, branch_tucker, spanning(tucker))
    yield Conclusion(
        "abadie", True, "A regular part of the feasible set has the whole linearized cone as its tangent cone."
    )


def _is_about(fact: Fact, point: Point, direction: Vector) -> bool:
    if not isinstance(fact.subject, Direction) or fact.subject.point is not point:
        return False
    return not any(map(sign, combination([(ONE, direction), (-ONE, fact.subject.vector)]).values()))


@rule("abadie-by-generators")
def abadie_by_generators(
    point: Point, feasible: Fact, tucker: TuckerCertificate, tangents: Sequence[Fact]
) -> Iterator[Conclusion]:
    """Abadie's condition holds if the generators of the linearized cone are tangent and their combinations are too.

    The witness `tucker` is for the active gradients, and gives the generators. The premises `tangents` are about these,
    in order. Their combinations are tangent if the cone is at most one ray or one line, or if the feasible set is shown
    to be convex.
    """
    require_fact(point, feasible, "feasible")
    point.require_smooth()
    require(tucker.jacobian is point.jacobian, "the witness is for other gradients")
    require(
        len(tucker.cone.generators) <= 1 or feasible_region(point.form).is_exact, "the tangent cone may not be convex"
    )
    for direction, premise in zip(spanning(tucker), tangents, strict=True):
        require(premise.statement == "tangent" and premise.holds, "the wrong premise")
        require(_is_about(premise, point, direction), "the premise is about another direction")
    if tangents:
        reason = "The tangent cone is convex, and holds directions that generate the linearized cone."
    else:
        reason = "The linearized cone holds only 0."
    yield Conclusion("abadie", True, reason)
