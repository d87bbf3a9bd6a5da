"""The KKT conditions with subgradients and matrix multipliers, and the tests of first and second order there."""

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
    """The chart's rows whose multipliers are the problem's own, each with the constraint that it belongs to."""
    rows = face.source.form.rows
    owners = {row.matrix: index for index, row in enumerate(rows)}
    of_matrices = {i: owners[b.node] for b in face.chart.blocks if b.node in owners for i in b.rows}
    return {index: index for index in range(len(rows))} | of_matrices


@rule("conic-kkt")
def conic_multipliers(
    point: Point, feasible: Fact, multipliers: ConicRelation, tucker: TuckerCertificate
) -> Iterator[Conclusion]:
    """The face's `tucker` bounds the set of all multipliers.

    Where its base is 0, a power above 1 has the derivative 0, which on the domain's edge is one-sided.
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
def conic_growth(point: Point, feasible: Fact, multipliers: ConicRelation) -> Iterator[Conclusion]:
    """In the chart, the Lagrangian's Hessian holds the curvature of the cones."""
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
        yield from [Conclusion("sufficient", True, _curvature("positive in every"))] * signs.is_positive


@rule("second-order-on-face")
def curvature_on_face(point: Point, feasible: Fact, multipliers: ConicRelation, premise: Fact) -> Iterator[Conclusion]:
    """The face has no more critical directions than the problem, and no fewer multipliers."""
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
def conic_descent(point: Point, feasible: Fact, descent: ConicDirection) -> Iterator[Conclusion]:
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
    """With cones, multipliers can be missing although no direction descends."""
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
def nondegeneracy(point: Point, feasible: Fact, face: LiftedPoint) -> Iterator[Conclusion]:
    """LICQ, with one gradient for each entry of a matrix on its kernel."""
    _require_face(point, feasible, face)
    require(isinstance(face.chart, Face) and _has_smooth_constraints(face), "a constraint has a kink")
    holds = not face.point.frame_of(
        [i for i in face.point.binding if face.point.is_equality(i) or i in _shown(face)]
    ).dependent
    which = "The gradients of the active constraints, and of each singular matrix's entries on its kernel,"
    yield Conclusion("licq", holds, f"{which} are {'independent' if holds else 'linearly dependent'}.")
    yield from [Conclusion("mfcq", True, "It follows from LICQ.")] * holds


@rule("robinson-qualification")
def robinson(point: Point, feasible: Fact, inward: ConicDirection) -> Iterator[Conclusion]:
    """MFCQ, for cones."""
    face = inward.face
    _require_face(point, feasible, face)
    require(_has_smooth_constraints(face), "a constraint has a kink")
    require(not any(i in _shown(face) and not point.is_equality(_shown(face)[i]) for i in inward.level), "not inward")
    require(not inward.repeats, "the equalities are dependent")
    direction = say_vector(point.form, inward.direction)
    yield Conclusion("mfcq", True, f"The direction {direction} leads inside every active inequality and cone.")


@rule("abnormal-conic-multipliers")
def pinned_constraints(point: Point, feasible: Fact, multipliers: ConicRelation) -> Iterator[Conclusion]:
    """Convex constraints lie above their tangent planes. If they are not convex, Slater's condition fails anyway."""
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
    yield from [Conclusion("slater", False, reason)] * bool(pinned)
    if any(len(matrix.children) > 1 for index in pinned if (matrix := point.form.rows[index].matrix)):
        yield Conclusion("slater_refined", False, reason)
