"""Feasibility, the qualifications at a point, and the KKT conditions."""

from collections.abc import Iterator

from kktcheck.arithmetic.linear.vectors import dot
from kktcheck.arithmetic.numbers.real import is_zero, sign
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.printer import show_short
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.phrases import as_typed, say, say_vector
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
    frame, form = point.frame, point.form
    require(tucker.frame is frame, "the witness is for other gradients")
    require_equalities(point)
    repeated = next(iter(frame.dependent), None)
    if repeated is None:
        reason = "The gradients of the active constraints are independent." if frame.members else "Nothing is active."
        yield Conclusion("licq", True, reason)
        yield Conclusion("mfcq", True, "It follows from LICQ." if frame.members else reason)
        return
    others = [index for index, weight in frame.dependent[repeated].items() if not is_zero(weight)]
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
    require(tucker.frame is point.full_frame, "the witness is for other gradients")


@rule("kkt-conditions")
def kkt_conditions(point: Point, feasible: Fact, tucker: TuckerCertificate) -> Iterator[Conclusion]:
    """A smooth feasible point is a KKT point just when no `d` in the linearized cone has `grad f' d < 0` (Farkas).

    The witness `tucker` is for the active gradients and `grad f`. If `f` is loose, it gives such a `d`. If `f` is
    tight, its weights divided by that of `f` are multipliers. These are unique just when the gradients of the
    equalities and the tight inequalities are independent, and strictly complementary just when no inequality is loose.
    If none is loose and the gradients span the whole space, the critical cone is `{0}`. The point is then a strict
    local minimum, and both second-order conditions hold.
    """
    require_tucker_certificate(point, feasible, tucker)
    form = point.form
    if OBJECTIVE in tucker.loose:
        direction = say_vector(form, tucker.direction)
        slope = say(as_typed(form, dot(point.gradient(OBJECTIVE), tucker.direction)))
        where = " of the linearized cone" if point.binding else ""
        reason = f"Along the direction {direction}{where} the objective has slope {slope}"
        yield Conclusion("kkt", False, f"{reason}, so no valid multipliers exist." if point.binding else f"{reason}.")
        return
    yield Conclusion("kkt", True, "Valid multipliers exist." if point.binding else "The gradient is 0.")
    if not point.frame.dependent or not tucker.level.dependent:
        yield Conclusion("multipliers_unique", True, "The constraints that can carry one have independent gradients.")
    else:
        yield Conclusion("multipliers_unique", False, "Dependent gradients let them vary; one valid choice is shown.")
    if tucker.loose:
        reason = f"Although active, {form.listed(tucker.loose)} can only have the multiplier 0."
        yield Conclusion("strict_complementarity", False, reason)
    else:
        reason = "Every active inequality has a positive multiplier." if point.active else "No inequality is active."
        yield Conclusion("strict_complementarity", True, reason)
    if not tucker.loose and not tucker.lineality_dimension:
        reason = "The KKT conditions hold, and every direction that the constraints allow is worse at first order."
        yield Conclusion("strict_optimum", True, reason, order=1)
        yield Conclusion("necessary", True, "There is no critical direction.")
        yield Conclusion("sufficient", True, "There is no critical direction.")


def qualified_order(point: Point, qualification: TuckerCertificate, order: int) -> int | None:
    """Require a qualification, and return the order of a NO that rests on it.

    MFCQ survives a change in the higher derivatives. Dependent affine constraints do not, so they give no order.
    """
    require(qualification.frame is point.frame, "the witness is for other gradients")
    require(qualification.is_regular, "no constraint qualification holds")
    return None if qualification.tight or any(map(point.is_equality, point.frame.dependent)) else order


@rule("first-order-necessary")
def first_order_necessary(
    point: Point, feasible: Fact, tucker: TuckerCertificate, qualification: TuckerCertificate
) -> Iterator[Conclusion]:
    """Under a constraint qualification, a smooth feasible point that is no KKT point is no local minimum.

    The witness `tucker` is for the active gradients and `grad f`, and `f` is loose in it. So some `d` in the linearized
    cone has `grad f' d < 0`. The witness `qualification` is for the active gradients and is regular, so a feasible
    curve starts along `d`.
    """
    require_tucker_certificate(point, feasible, tucker)
    require(OBJECTIVE in tucker.loose, "the point is a KKT point")
    order = qualified_order(point, qualification, 1)
    direction = say_vector(point.form, tucker.direction)
    if point.binding:
        reason = (
            f"The KKT conditions fail under a constraint qualification: a feasible curve that starts along {direction}"
        )
    else:
        reason = f"The gradient is not 0, and nothing is active: a short step along {direction}"
    yield Conclusion("local_optimum", False, f"{reason} improves the objective.", order)
