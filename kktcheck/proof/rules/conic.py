"""First and second order, with subgradients and cones."""

from collections.abc import Iterator

from kktcheck.arithmetic.linear.quadratic import signs_on
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.model.calculus.graph import variables_in
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.reformulations.smooth import Face
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import minimized, say_vector
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation, multiplier_conditions
from kktcheck.proof.witnesses.lifted_points import LiftedPoint
from kktcheck.proof.witnesses.tucker import TuckerCertificate


def _require_face(point: Point, feasible: Fact, face: LiftedPoint, may_be_on_edge: bool = False) -> None:
    """A face does not know where the domain ends. So on its edge it serves the KKT conditions, and nothing else."""
    require_fact(point, feasible, "feasible")
    require(face.source is point, "the witness is for another point")
    require(may_be_on_edge or not point.on_edge, "the point is on the domain's edge")


def _is_differentiable(face: LiftedPoint) -> bool:
    return not any(kink.side for kink in face.chart.kinks)


def _require_multipliers(
    point: Point, feasible: Fact, multipliers: ConicRelation, may_be_on_edge: bool = False
) -> None:
    _require_face(point, feasible, multipliers.face, may_be_on_edge)
    require(sign(multipliers.weights.get(OBJECTIVE, ZERO) - 1) == 0, "the objective's weight is not 1")


def _shown(face: LiftedPoint) -> dict[int, int]:
    """Map each row of the face whose multiplier is the problem's own to the constraint that it belongs to."""
    rows = face.source.form.rows
    owners = {row.matrix: index for index, row in enumerate(rows)}
    of_matrices = {i: owners[b.node] for b in face.chart.blocks if b.node in owners for i in b.rows}
    return {index: index for index in range(len(rows))} | of_matrices


@rule("conic-kkt")
def conic_kkt(
    point: Point, feasible: Fact, multipliers: ConicRelation, tucker: TuckerCertificate
) -> Iterator[Conclusion]:
    """A feasible point is a KKT point if its face has multipliers that lie in the dual cones.

    The witness `multipliers` has the weight 1 on `f`. Those of the kinks give the subgradients, and those of a matrix
    give its semidefinite multiplier. The witness `tucker` is for the same gradients, and bounds the set of all
    multipliers. Where that bound suffices, uniqueness and strict complementarity are decided too. On the edge of the
    domain, derivatives are one-sided.
    """
    _require_multipliers(point, feasible, multipliers, may_be_on_edge=True)
    require(tucker.frame is multipliers.frame, "the witness is for other gradients")
    face, shown = multipliers.face, _shown(multipliers.face)
    if not _is_differentiable(face):
        alone = f"0 is a subgradient of {minimized(point.form)}."
        found = "Valid multipliers and subgradients exist." if point.binding else alone
    elif face.chart.kernels:
        found = "Valid multipliers exist, with a positive semidefinite one for each matrix constraint."
    else:
        found = "Valid multipliers exist." if point.binding else "The gradient is 0."
    if point.on_edge and face.chart.kinks:
        found += " On the domain's edge, derivatives are one-sided."
    yield Conclusion("kkt", True, found)
    changes = [tucker.level.relation({i: ONE}) for i in tucker.level.dependent] if face.point.frame.dependent else []
    if not any(sign(x) for change in changes for i, x in change.items() if i in shown):
        yield Conclusion("multipliers_unique", True, "The KKT conditions leave them no freedom.")
    elif multipliers.is_inside and set(multipliers.idle) == set(tucker.loose):
        yield Conclusion("multipliers_unique", False, "The KKT conditions let them vary; one valid choice is shown.")
    weak = {*multipliers.idle, *(block.rows[0] for block, side in multipliers.sides.items() if not side)}
    weak &= shown.keys() & face.point.binding
    forced = weak & set(tucker.loose) if changes else weak
    if not weak:
        if face.chart.kernels:
            reason = "Each active inequality has a multiplier of the largest rank that complementarity allows."
        else:
            reason = (
                "Every active inequality has a positive multiplier." if point.active else "No inequality is active."
            )
        yield Conclusion("strict_complementarity", True, reason)
    elif forced:
        owners = list({shown[index] for index in forced})
        if any(point.form.rows[index].matrix for index in owners):
            lack = "can have no multiplier of the largest rank that complementarity allows"
        else:
            lack = "can only have the multiplier 0"
        yield Conclusion("strict_complementarity", False, f"Although active, {point.form.listed(owners)} {lack}.")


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
    _require_multipliers(point, feasible, multipliers)
    face, is_smooth = multipliers.face, not multipliers.face.chart.kinks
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
    _require_multipliers(point, feasible, multipliers)
    face = multipliers.face
    require(premise.point is face.point and premise.statement in ("necessary", "sufficient"), "the wrong premise")
    same = all(len(b.rows) == 1 for b in face.chart.blocks) or (
        multipliers.is_inside and not face.point.frame.dependent
    )
    require(not face.chart.kinks and (same or not premise.holds), "it does not carry over")
    sign_wanted = "positive" if premise.statement == "sufficient" else "nonnegative"
    where = f"{sign_wanted} in every" if premise.holds else f"not {sign_wanted} in some"
    yield Conclusion(premise.statement, premise.holds, _curvature(where))


@rule("conic-first-order-necessary")
def conic_first_order_necessary(point: Point, feasible: Fact, descent: ConicDirection) -> Iterator[Conclusion]:
    """A feasible point is no KKT point if `f` decreases in a direction that the linearized constraints allow.

    The witness `descent` is such a direction on the face. The point is no local minimum either if it is off the edge of
    the domain, the face is inner, each block stays at 0 or enters the interior of its cone, and only affine constraints
    are dependent among those that stay level.
    """
    face = descent.face
    _require_face(point, feasible, face, may_be_on_edge=True)
    require(OBJECTIVE in descent.frame.members and OBJECTIVE not in descent.level, "the objective does not fall")
    direction = say_vector(point.form, descent.direction)
    allowed = ", which the constraints allow to first order," if point.binding else ""
    lacking = "no valid multipliers exist" if point.binding else f"0 is no subgradient of {minimized(point.form)}"
    if point.on_edge:  # The direction may leave the domain, and the point may be an optimum all the same.
        slope = (
            f"the objective's slope along {direction}{allowed} is {'positive' if point.form.maximize else 'negative'}"
        )
        lacking = lacking if point.binding or not _is_differentiable(face) else "the gradient is not 0"
        yield Conclusion("kkt", False, f"By its derivatives on the domain's edge, {slope}, so {lacking}.")
        return
    yield Conclusion("kkt", False, f"Along the direction {direction}{allowed} the objective improves, so {lacking}.")
    if face.is_inner and descent.is_tangent:
        path = "a feasible curve that starts" if point.binding else "a short step"
        order = None if face.chart.kinks or descent.repeats else 1
        yield Conclusion(
            "local_optimum", False, f"The KKT conditions fail: {path} along {direction} improves the objective.", order
        )


@rule("no-conic-multipliers")
def no_conic_multipliers(point: Point, feasible: Fact, face: LiftedPoint, oracle: Oracle) -> Iterator[Conclusion]:
    """A feasible point is no KKT point if no multipliers of its `face` lie in the dual cones.

    With cones, that can be so although no direction descends. The conditions are polynomial inequalities in the
    multipliers. That they have no solution rests on the word of the `oracle`.
    """
    _require_face(point, feasible, face, may_be_on_edge=True)
    require(isinstance(face.chart, Face) and face.has_subgradients, "there are no subgradients")
    free, conditions = multiplier_conditions(face)
    require(oracle.solve(len(free), conditions) is None, "there are multipliers")
    yield Conclusion("kkt", False, "An exact decision procedure (z3) finds no multipliers that lie in their cones.")


def _has_smooth_constraints(face: LiftedPoint) -> bool:
    used = variables_in(
        row.node for index, row in enumerate(face.chart.form.rows) if row.equality or index in _shown(face)
    )
    return not any(kink.variable in used for kink in face.chart.kinks)


@rule("constraint-nondegeneracy")
def constraint_nondegeneracy(point: Point, feasible: Fact, face: LiftedPoint) -> Iterator[Conclusion]:
    """At a singular matrix, LICQ holds just when the active gradients of the `face` are independent. It implies MFCQ.

    Each entry of the matrix on its kernel counts as one constraint. The point is feasible and off the edge of the
    domain, and no constraint has a kink.
    """
    _require_face(point, feasible, face)
    require(isinstance(face.chart, Face) and _has_smooth_constraints(face), "a constraint has a kink")
    holds = not face.point.frame_of(
        [i for i in face.point.binding if face.point.is_equality(i) or i in _shown(face)]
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
    _require_face(point, feasible, face)
    require(_has_smooth_constraints(face), "a constraint has a kink")
    require(not any(i in _shown(face) and not point.is_equality(_shown(face)[i]) for i in inward.level), "not inward")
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
    face, shown = multipliers.face, _shown(multipliers.face)
    _require_face(point, feasible, face)
    require(OBJECTIVE not in multipliers.weights, "the objective has a weight")
    weighted = {shown[i] for i, weight in multipliers.weights.items() if i in shown and sign(weight)}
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
