"""Feasibility, the qualifications at a point, and the KKT conditions."""

from collections.abc import Iterator

from kktcheck.arithmetic.linear.vectors import dot
from kktcheck.arithmetic.numbers.real import ONE, ZERO, is_zero, sign
from kktcheck.base.budget import suppress_undecided
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.printer import show_short
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.phrases import as_typed, minimized, say, say_vector
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation
from kktcheck.proof.witnesses.lifted_points import LiftedPoint
from kktcheck.proof.witnesses.tucker import TuckerCertificate


@rule("feasibility")
def feasibility(point: Point) -> Iterator[Conclusion]:
    """A point is feasible just when it meets every condition of the domain, every `h_i <= 0` and every `l_j = 0`.

    No witness is needed: the sign of each function at the point is decided.
    """
    limit = point.violated_domain_condition
    if limit is not None:
        reason = f"The point is outside the domain, where {show_short(limit.expression, 60)} must be {limit.sign}."
        yield Conclusion("feasible", False, reason, order=0)
        return
    if violated := point.violations:
        value = point.value(violated[0])
        reason = f"The point violates {point.form.rows[violated[0]].name} by {say(value * sign(value))}"
        others = f", and {point.form.listed(violated[1:])} too." if violated[1:] else "."
        yield Conclusion("feasible", False, reason + others, order=0)
        return
    require(point.is_feasible, "a constraint is violated")
    yield Conclusion("feasible", True, "Every constraint holds." if point.form.rows else "There are no constraints.")


def require_equalities(point: Point) -> None:
    """A qualification is about every equality, and one that is violated is not among the active constraints."""
    require(point.violated_domain_condition is None, "the point is outside the domain")
    require(not any(map(point.violates, filter(point.is_equality, range(len(point.form.rows))))), "an equality fails")


@rule("licq-mfcq")
def licq_mfcq(point: Point, tucker: TuckerCertificate) -> Iterator[Conclusion]:
    """LICQ holds just when the gradients of the active constraints are independent, and it implies MFCQ.

    MFCQ holds just when the gradients of the equalities are independent and some `d` has `grad l_j' d = 0` for all of
    them and `grad h_i' d < 0` for each active inequality. The witness `tucker` is for the active gradients. Such a `d`
    exists just when it has no tight inequality. The point must be in the domain and meet every equality.
    """
    jacobian, form = point.jacobian, point.form
    require(tucker.jacobian is jacobian, "the witness is for other gradients")
    require_equalities(point)
    repeated = next(iter(jacobian.dependent), None)
    if repeated is None:
        reason = (
            "The gradients of the active constraints are independent." if jacobian.members else "Nothing is active."
        )
        yield Conclusion("licq", True, reason)
        yield Conclusion("mfcq", True, "It follows from LICQ." if jacobian.members else reason)
        return
    others = [index for index, weight in jacobian.dependent[repeated].items() if not is_zero(weight)]
    if others:
        dependency = f"The gradients of {form.listed([repeated, *others])} are linearly dependent."
    else:
        dependency = f"The gradient of {form.rows[repeated].name} is 0."
    yield Conclusion("licq", False, dependency)
    if point.is_equality(repeated):
        yield Conclusion("mfcq", False, dependency)
    elif tucker.tight:
        yield Conclusion(
            "mfcq", False, f"No direction of the linearized cone leads inside {form.listed(tucker.tight)}."
        )
    else:
        direction = say_vector(form, tucker.direction)
        yield Conclusion("mfcq", True, f"The direction {direction} leads inside every active inequality.")


def require_tucker_certificate(point: Point, feasible: Fact, tucker: TuckerCertificate) -> None:
    require_fact(point, feasible, "feasible")
    point.require_smooth()
    require(tucker.jacobian is point.jacobian_with_objective, "the witness is for other gradients")


def require_face(point: Point, feasible: Fact, face: LiftedPoint, may_be_on_edge: bool = False) -> None:
    """A face does not know where the domain ends. So on its edge it serves the KKT conditions, and nothing else."""
    require_fact(point, feasible, "feasible")
    require(face.source is point, "the witness is for another point")
    require(may_be_on_edge or not point.on_edge, "the point is on the domain's edge")


def require_multipliers(point: Point, feasible: Fact, multipliers: ConicRelation, may_be_on_edge: bool = False) -> None:
    require_face(point, feasible, multipliers.face, may_be_on_edge)
    require(sign(multipliers.weights.get(OBJECTIVE, ZERO) - 1) == 0, "the objective's weight is not 1")


@rule("kkt-conditions")
def kkt_conditions(
    point: Point, feasible: Fact, multipliers: ConicRelation, tucker: TuckerCertificate
) -> Iterator[Conclusion]:
    """A feasible point is a KKT point if multipliers in the dual cones make the Lagrangian of its face stationary.

    The witness `multipliers` has the weight 1 on `f`. A smooth point is its own face, where an inequality's multiplier
    is nonnegative and an equality's is free. Those of the kinks give the subgradients, and those of a matrix give its
    semidefinite multiplier. On the edge of the domain, derivatives are one-sided.

    The witness `tucker` is for the same gradients, and bounds the set of all multipliers: a loose inequality can only
    have 0, and the others can only vary by a linear relation among their gradients. Uniqueness and strict
    complementarity are decided where that bound suffices, as it does at a smooth point if each tight inequality has a
    positive multiplier. If no inequality is loose at a smooth point and the gradients span the whole space, the
    critical cone is `{0}`. The point is then a strict local minimum, and both second-order conditions hold.
    """
    require_multipliers(point, feasible, multipliers, may_be_on_edge=True)
    require(tucker.jacobian is multipliers.jacobian, "the witness is for other gradients")
    yield Conclusion("kkt", True, _existence(multipliers.face))
    yield from _uniqueness(multipliers, tucker)
    yield from _strict_complementarity(multipliers, tucker)
    if multipliers.face.is_identity and not tucker.loose and not tucker.lineality_dimension:
        reason = "The KKT conditions hold, and every direction that the constraints allow is worse at first order."
        yield Conclusion("strict_optimum", True, reason, order=1)
        yield Conclusion("necessary", True, "There is no critical direction.")
        yield Conclusion("sufficient", True, "There is no critical direction.")


def _existence(face: LiftedPoint) -> str:
    point = face.source
    if not face.is_differentiable:
        unconstrained = f"0 is a subgradient of {minimized(point.form)}."
        reason = "Valid multipliers and subgradients exist." if point.binding else unconstrained
    elif face.reformulation.kernels:
        reason = "Valid multipliers exist, with a positive semidefinite one for each matrix constraint."
    else:
        reason = "Valid multipliers exist." if point.binding else "The gradient is 0."
    if point.on_edge and face.reformulation.kinks:
        reason += " On the domain's edge, derivatives are one-sided."
    return reason


def _free_rows(face: LiftedPoint, tucker: TuckerCertificate) -> list[int]:
    """Return the rows whose multipliers parametrize all solutions of stationarity that are 0 on the loose rows."""
    return list(tucker.level.dependent) if face.point.jacobian.dependent else []


def _uniqueness(multipliers: ConicRelation, tucker: TuckerCertificate) -> Iterator[Conclusion]:
    """Only the problem's own multipliers count, and not those that choose a subgradient."""
    face = multipliers.face
    changes = (tucker.level.relation({i: ONE}) for i in _free_rows(face, tucker))
    if face.is_identity:
        unique = "The constraints that can carry one have independent gradients."
        cause = "Dependent gradients"
    else:
        unique = "The KKT conditions leave them no freedom."
        cause = "The KKT conditions"
    if not any(sign(x) for change in changes for i, x in change.items() if i in face.owners):
        yield Conclusion("multipliers_unique", True, unique)
    elif multipliers.is_inside and set(multipliers.idle) == set(tucker.loose):
        yield Conclusion("multipliers_unique", False, f"{cause} let them vary; one valid choice is shown.")


def _strict_complementarity(multipliers: ConicRelation, tucker: TuckerCertificate) -> Iterator[Conclusion]:
    """It holds if these multipliers are interior to their cones, and fails if one on the boundary cannot leave it."""
    face, point = multipliers.face, multipliers.face.source
    weak = {*multipliers.idle, *(block.rows[0] for block, side in multipliers.sides.items() if not side)}
    weak &= face.owners.keys() & face.point.binding
    forced = weak & set(tucker.loose) if _free_rows(face, tucker) else weak
    if not weak:
        if face.reformulation.kernels:
            reason = "Each active inequality has a multiplier of the largest rank that complementarity allows."
        elif point.active:
            reason = "Every active inequality has a positive multiplier."
        else:
            reason = "No inequality is active."
        yield Conclusion("strict_complementarity", True, reason)
    elif forced:
        owners = list({face.owners[index] for index in forced})
        if any(point.form.rows[index].matrix for index in owners):
            lack = "can have no multiplier of the largest rank that complementarity allows"
        else:
            lack = "can only have the multiplier 0"
        yield Conclusion("strict_complementarity", False, f"Although active, {point.form.listed(owners)} {lack}.")


@rule("first-order-necessary")
def first_order_necessary(point: Point, feasible: Fact, descent: ConicDirection) -> Iterator[Conclusion]:
    """A feasible point is no KKT point if some `d` in the linearized cone of its face has `grad f' d < 0` (Farkas).

    The witness `descent` is such a `d`. The point is no local minimum either if a feasible curve starts along `d`. One
    does if only affine constraints are dependent among those that stay level, and each block stays at 0 or enters the
    interior of its cone. At a smooth point, MFCQ or affine constraints give such a `d`. At any other, the point must
    also be off the edge of the domain, and the face must be inner.
    """
    face = descent.face
    require_face(point, feasible, face, may_be_on_edge=True)
    require(OBJECTIVE in descent.jacobian.members and OBJECTIVE not in descent.level, "the objective does not fall")
    direction = say_vector(point.form, descent.direction)
    yield Conclusion("kkt", False, _no_multipliers(descent, direction))
    if point.on_edge:  # The direction may leave the domain, and the point may be an optimum all the same.
        return
    with suppress_undecided():  # The KKT conditions fail even if a rank cannot be decided.
        if face.is_inner and descent.is_tangent:
            # Independent gradients survive a change in the higher derivatives. Dependent affine ones do not.
            order = None if face.reformulation.kinks or descent.repeats else 1
            yield Conclusion("local_optimum", False, _no_optimum(face, direction), order)


def _no_multipliers(descent: ConicDirection, direction: str) -> str:
    face, point = descent.face, descent.face.source
    if face.is_identity:
        slope = say(as_typed(point.form, dot(point.gradient(OBJECTIVE), descent.direction)))
        where = " of the linearized cone" if point.binding else ""
        reason = f"Along the direction {direction}{where} the objective has slope {slope}"
        return f"{reason}, so no valid multipliers exist." if point.binding else f"{reason}."
    allowed = ", which the constraints allow to first order," if point.binding else ""
    lacking = "no valid multipliers exist" if point.binding else f"0 is no subgradient of {minimized(point.form)}"
    if not point.on_edge:
        return f"Along the direction {direction}{allowed} the objective improves, so {lacking}."
    if not point.binding and face.is_differentiable:
        lacking = "the gradient is not 0"
    slope = f"the objective's slope along {direction}{allowed} is {'positive' if point.form.maximize else 'negative'}"
    return f"By its derivatives on the domain's edge, {slope}, so {lacking}."


def _no_optimum(face: LiftedPoint, direction: str) -> str:
    if not face.is_identity:
        cause = "The KKT conditions fail"
    elif face.source.binding:
        cause = "The KKT conditions fail under a constraint qualification"
    else:
        cause = "The gradient is not 0, and nothing is active"
    path = "a feasible curve that starts" if face.source.binding else "a short step"
    return f"{cause}: {path} along {direction} improves the objective."
