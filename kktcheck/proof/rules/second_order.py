"""Second-order conditions."""

from collections.abc import Iterator

from kktcheck.arithmetic.linear.definite import is_evidently_positive
from kktcheck.arithmetic.linear.elimination import kernel
from kktcheck.arithmetic.linear.quadratic import form_signs, signs_on
from kktcheck.arithmetic.linear.sparse_lu import LARGE
from kktcheck.arithmetic.linear.vectors import Vector, quadratic, restrict, sparse
from kktcheck.arithmetic.numbers.real import ZERO, Number, sign
from kktcheck.base.budget import suppress_undecided
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import as_typed, say, say_vector
from kktcheck.proof.rules.first_order import require_tucker_certificate
from kktcheck.proof.witnesses.forms import FormSystem, quadratic_polynomial
from kktcheck.proof.witnesses.tucker import TuckerCertificate


def is_positive_on_span(point: Point, tucker: TuckerCertificate) -> bool:
    """Tell whether one Hessian is positive definite where the tight constraints stay level, which needs no rays."""
    hessian = point.hessian(tucker.relation)
    with suppress_undecided():
        normals = [point.gradient(i) for i in tucker.level.basis]
        # Restricting a large sparse Hessian makes it dense.
        if point.form.size > LARGE and is_evidently_positive(hessian, normals):
            return True
        if not normals:
            return form_signs(hessian).is_positive
        return signs_on(hessian, kernel(normals, point.form.size)).is_positive
    return False


def flat_direction(point: Point, tucker: TuckerCertificate, oracle: Oracle, strictly: bool) -> Vector | None:
    """Return a critical direction in which no multipliers give positive (`strictly`: nonnegative) curvature."""
    cone = tucker.cone
    signs = cone.signs(point.hessian(tucker.relation))
    single = signs.negative if strictly or not signs.zeros else signs.zeros[0]
    if single is None or (OBJECTIVE in tucker.tight and (not point.jacobian.dependent or tucker.is_regular)):
        return single
    relations = tucker.extreme_relations()
    forms = [quadratic_polynomial(restrict(point.hessian(relation), cone.generators)) for relation in relations]
    valid = [strictly and sign(relation.get(OBJECTIVE, ZERO)) > 0 for relation in relations]
    system = FormSystem(
        len(cone.generators),
        [(form, "<" if strict else "<=") for form, strict in zip(forms, valid, strict=True)],
        cone.signed,
    )
    found = system.solve(oracle)
    return None if found is None else cone.direction(sparse(found))


def _varies(point: Point, tucker: TuckerCertificate) -> bool:
    """Tell whether the curvature in a critical direction may depend on the choice of multipliers."""
    return bool(point.jacobian.dependent) and not tucker.is_regular


def _everywhere(point: Point, tucker: TuckerCertificate, strictly: bool) -> str:
    """Say that a condition holds. With no constraints there is no Lagrangian, and the objective keeps its sign."""
    if not point.form.rows:
        side = "negative" if point.form.maximize else "positive"
        return f"The Hessian of f is {side} {'definite' if strictly else 'semidefinite'}."
    side = "positive" if strictly else "nonnegative"
    if _varies(point, tucker):
        return f"For each critical direction, some valid multipliers make the Lagrangian's curvature {side}."
    return f"The Lagrangian's curvature is {side} in every critical direction."


def _along(point: Point, tucker: TuckerCertificate, direction: Vector, curvature: Number, fault: str) -> str:
    """Say that a condition fails. `curvature` is for the multipliers that are shown, and `fault` holds for all."""
    form, vector = point.form, say_vector(point.form, direction)
    if not form.rows:
        return f"Along the direction {vector} the objective's curvature is {say(as_typed(form, curvature))}."
    others = f", and it is {fault} for all valid multipliers" if _varies(point, tucker) else ""
    return f"Along the critical direction {vector} the Lagrangian's curvature is {say(curvature)}{others}."


@rule("second-order-sufficient")
def second_order_sufficient(
    point: Point, feasible: Fact, tucker: TuckerCertificate, oracle: Oracle
) -> Iterator[Conclusion]:
    """A smooth feasible point is a strict local minimum if each critical `d != 0` has multipliers with `d' H d > 0`.

    Here `H` is the Hessian of the Lagrangian. Fritz John multipliers serve, so no constraint qualification is needed.
    The witness `tucker` is for the active gradients and `grad f`, and gives the critical cone and one choice of
    multipliers. Their `H` is tested exactly for strict copositivity on the cone. Where the choice matters, the `oracle`
    looks for a `d` with `d' H d <= 0` for all extreme multipliers. At a KKT point this decides the second-order
    sufficient condition either way.
    """
    require_tucker_certificate(point, feasible, tucker)
    is_kkt = OBJECTIVE in tucker.tight
    require(tucker.tight or point.jacobian.dependent, "there are not even Fritz John multipliers")
    flat = None if is_positive_on_span(point, tucker) else flat_direction(point, tucker, oracle, strictly=False)
    if flat is not None:
        if is_kkt:
            curvature = quadratic(point.hessian(tucker.multipliers), flat)
            yield Conclusion("sufficient", False, _along(point, tucker, flat, curvature, "at most 0"))
        return
    if not point.binding:
        reason = f"The gradient is 0 and the Hessian is {'negative' if point.form.maximize else 'positive'} definite."
    elif is_kkt and _varies(point, tucker):
        reason = f"The KKT conditions hold. {_everywhere(point, tucker, strictly=True)}"
    elif is_kkt:
        reason = "The KKT conditions hold, and the Lagrangian curves upward in every critical direction."
    else:
        reason = "To second order, the constraints rule out every direction in which the objective does not get worse."
    yield Conclusion("strict_optimum", True, reason, order=2)
    if is_kkt:
        yield Conclusion("sufficient", True, _everywhere(point, tucker, strictly=True))
        yield Conclusion("necessary", True, "It follows from the sufficient condition.")


@rule("second-order-necessary")
def second_order_necessary(
    point: Point, feasible: Fact, tucker: TuckerCertificate, oracle: Oracle
) -> Iterator[Conclusion]:
    """The second-order necessary condition holds just when each critical `d` has KKT multipliers with `d' H d >= 0`.

    The witness `tucker` is for the active gradients and `grad f`, and `f` is tight in it. The Hessian `H` of its
    Lagrangian is tested exactly for copositivity on the critical cone. Where the choice of multipliers matters, the
    `oracle` looks for a `d` with `d' H d < 0` for all of them.
    """
    require_tucker_certificate(point, feasible, tucker)
    require(OBJECTIVE in tucker.tight, "the point is not a KKT point")
    direction = flat_direction(point, tucker, oracle, strictly=True)
    if direction is None:
        yield Conclusion("necessary", True, _everywhere(point, tucker, strictly=False))
        return
    curvature = quadratic(point.hessian(tucker.multipliers), direction)
    require(sign(curvature) < 0, "the curvature is not negative")
    yield Conclusion("necessary", False, _along(point, tucker, direction, curvature, "negative"))


def _qualified_order(point: Point, qualification: TuckerCertificate) -> int | None:
    """Require a qualification, and return the order of a NO that rests on it.

    MFCQ survives a change in the higher derivatives. Dependent affine constraints do not, so they give no order.
    """
    require(qualification.jacobian is point.jacobian, "the witness is for other gradients")
    require(qualification.is_regular, "no constraint qualification holds")
    return None if qualification.tight or any(map(point.is_equality, point.jacobian.dependent)) else 2


@rule("negative-curvature")
def negative_curvature(point: Point, necessary: Fact, qualification: TuckerCertificate) -> Iterator[Conclusion]:
    """Under a constraint qualification, a point that fails the second-order necessary condition is no local minimum.

    The premise `necessary` says that it fails. The witness `qualification` is for the active gradients, and is regular.
    """
    require_fact(point, necessary, "necessary", holds=False)
    order = _qualified_order(point, qualification)
    reason = f"It is a KKT point, but the second-order necessary condition fails. {necessary.reason}"
    yield Conclusion("local_optimum", False, reason, order)
