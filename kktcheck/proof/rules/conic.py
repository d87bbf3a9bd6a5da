"""What only kinks and curved cones need."""

from collections.abc import Iterator

from kktcheck.arithmetic.linear.quadratic import signs_on
from kktcheck.arithmetic.numbers.real import sign
from kktcheck.model.calculus.graph import variables_in
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.reformulations.smooth import Face
from kktcheck.proof.fact import Conclusion, Fact, require, rule
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import say_vector
from kktcheck.proof.rules.first_order import require_face, require_multipliers
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation, multiplier_conditions
from kktcheck.proof.witnesses.lifted_points import LiftedPoint


def _curvature(where: str) -> str:
    return f"The Lagrangian's curvature, plus that of the semidefinite cone, is {where} critical direction."


@rule("conic-second-order-sufficient")
def conic_second_order_sufficient(point: Point, feasible: Fact, multipliers: ConicRelation) -> Iterator[Conclusion]:
    """A KKT point is a strict local minimum if `d' H d > 0` for all `d != 0` in a subspace with all critical `d`.

    Here `H` is the Hessian of the Lagrangian of the face for the witness `multipliers`, which includes the curvature of
    the semidefinite cone. The subspace keeps each constraint with a positive multiplier level, and each block in the
    span of the face of its cone that its multiplier exposes. The face must be outer. Without kinks, the sufficient
    condition then holds, and `d' H d >= 0` gives the necessary one.
    """
    require_multipliers(point, feasible, multipliers)
    face, is_smooth = multipliers.face, not multipliers.face.reformulation.kinks
    require(face.is_outer, "a power has no second derivative")
    level = multipliers.level_directions()
    hessian = face.point.at.hessian((y, face.point.node(i)) for i, y in multipliers.weights.items()) if level else {}
    signs = signs_on(hessian, level)
    if not level:
        directions = "every direction that the constraints allow" if point.binding else "every direction"
        reason = f"The KKT conditions hold, and {directions} is worse at first order."
    elif is_smooth:
        reason = f"The KKT conditions hold. {_curvature('positive in every')}"
    else:
        reason = (
            "The KKT conditions hold, and along every feasible curve the objective gets worse at first or second order."
        )
    if signs.is_positive:
        yield Conclusion("strict_optimum", True, reason, (2 if level else 1) if is_smooth else None)
    if is_smooth and signs.negative is None:
        yield Conclusion("necessary", True, _curvature("nonnegative in every"))
        if signs.is_positive:
            yield Conclusion("sufficient", True, _curvature("positive in every"))


@rule("second-order-on-face")
def second_order_on_face(
    point: Point, feasible: Fact, multipliers: ConicRelation, premise: Fact
) -> Iterator[Conclusion]:
    """Without kinks, a second-order condition that fails on the face of a KKT point fails at the point.

    The face has no more critical directions than the problem, and no fewer multipliers. The `premise` is about the
    face's point. A condition that holds carries over too if every block has one row, or if the face's gradients are
    independent and `multipliers` lies in the interior of the dual cone of each larger block.
    """
    require_multipliers(point, feasible, multipliers)
    face = multipliers.face
    require(premise.point is face.point and premise.statement in ("necessary", "sufficient"), "the wrong premise")
    same = all(len(b.rows) == 1 for b in face.reformulation.blocks) or (
        multipliers.is_inside and not face.point.jacobian.dependent
    )
    require(not face.reformulation.kinks and (same or not premise.holds), "it does not carry over")
    sign_wanted = "positive" if premise.statement == "sufficient" else "nonnegative"
    where = f"{sign_wanted} in every" if premise.holds else f"not {sign_wanted} in some"
    yield Conclusion(premise.statement, premise.holds, _curvature(where))


@rule("no-conic-multipliers")
def no_conic_multipliers(point: Point, feasible: Fact, face: LiftedPoint, oracle: Oracle) -> Iterator[Conclusion]:
    """A feasible point is no KKT point if no multipliers of its `face` lie in the dual cones.

    With cones, that can be so although no direction descends. The conditions are polynomial inequalities in the
    multipliers. That they have no solution rests on the word of the `oracle`.
    """
    require_face(point, feasible, face, may_be_on_edge=True)
    require(isinstance(face.reformulation, Face) and face.has_subgradients, "there are no subgradients")
    free, conditions = multiplier_conditions(face)
    require(oracle.solve(len(free), conditions) is None, "there are multipliers")
    yield Conclusion("kkt", False, "An exact decision procedure (z3) finds no multipliers that lie in their cones.")


def _has_smooth_constraints(face: LiftedPoint) -> bool:
    used = variables_in(
        row.node for index, row in enumerate(face.reformulation.form.rows) if row.equality or index in face.owners
    )
    return not any(kink.variable in used for kink in face.reformulation.kinks)


@rule("constraint-nondegeneracy")
def constraint_nondegeneracy(point: Point, feasible: Fact, face: LiftedPoint) -> Iterator[Conclusion]:
    """At a singular matrix, LICQ holds just when the active gradients of the `face` are independent. It implies MFCQ.

    Each entry of the matrix on its kernel counts as one constraint. The point is feasible and off the edge of the
    domain, and no constraint has a kink.
    """
    require_face(point, feasible, face)
    require(isinstance(face.reformulation, Face) and _has_smooth_constraints(face), "a constraint has a kink")
    holds = not face.point.jacobian_of(
        [i for i in face.point.binding if face.point.is_equality(i) or i in face.owners]
    ).dependent
    which = "The gradients of the active constraints, and of each singular matrix's entries on its kernel,"
    yield Conclusion("licq", holds, f"{which} are {'independent' if holds else 'linearly dependent'}.")
    if holds:
        yield Conclusion("mfcq", True, "It follows from LICQ.")


@rule("robinson-qualification")
def robinson_qualification(point: Point, feasible: Fact, inward: ConicDirection) -> Iterator[Conclusion]:
    """MFCQ, in Robinson's form, holds if one direction leads into the interior of every active inequality and cone.

    The witness `inward` is that direction on the face. It keeps the equalities level, and their gradients are
    independent. The point is feasible and off the edge of the domain, and no constraint has a kink.
    """
    face = inward.face
    require_face(point, feasible, face)
    require(_has_smooth_constraints(face), "a constraint has a kink")
    require(not any(i in face.owners and not point.is_equality(face.owners[i]) for i in inward.level), "not inward")
    require(not inward.repeats, "the equalities are dependent")
    direction = say_vector(point.form, inward.direction)
    yield Conclusion("mfcq", True, f"The direction {direction} leads inside every active inequality and cone.")


@rule("abnormal-conic-multipliers")
def abnormal_conic_multipliers(point: Point, feasible: Fact, multipliers: ConicRelation) -> Iterator[Conclusion]:
    """MFCQ fails if multipliers in the dual cones, not all 0, make the gradients of the constraints sum to 0.

    The witness `multipliers` has no weight on `f`. MFCQ is decided only if no constraint has a kink. If an inequality
    has a weight, Slater's condition fails as in `no-slater-point`. If a matrix of two or more rows has one, so does the
    refined condition. The point is feasible and off the edge of the domain.
    """
    face, owners = multipliers.face, multipliers.face.owners
    require_face(point, feasible, face)
    require(OBJECTIVE not in multipliers.weights, "the objective has a weight")
    weighted = {owners[i] for i, weight in multipliers.weights.items() if i in owners and sign(weight)}
    require(weighted, "every weight is 0")
    pinned = [index for index in weighted if not point.is_equality(index)]
    if _has_smooth_constraints(face):
        names = point.form.listed(list(weighted))
        yield Conclusion("mfcq", False, f"With valid weights that are not all 0, the derivatives of {names} sum to 0.")
    reason = f"As long as the constraints are convex, no feasible point meets {point.form.listed(pinned)} strictly."
    if pinned:
        yield Conclusion("slater", False, reason)
    if any(len(matrix.children) > 1 for index in pinned if (matrix := point.form.rows[index].matrix)):
        yield Conclusion("slater_refined", False, reason)
