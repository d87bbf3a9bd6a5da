"""The Lagrangian's curvature on the critical cone, with the best multipliers for each direction."""

from collections.abc import Iterator
from contextlib import suppress

from kktcheck.algebra.definite import is_evidently_positive
from kktcheck.algebra.elimination import kernel
from kktcheck.algebra.factors import LARGE
from kktcheck.algebra.quadratic import form_signs, signs_on
from kktcheck.algebra.vectors import Vector, quadratic, restrict, sparse
from kktcheck.base.errors import Undecided
from kktcheck.calculus.point import OBJECTIVE, Point
from kktcheck.numbers.real import ZERO, sign
from kktcheck.proof.balance import Balance
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.forms import FormSystem, quadratic_polynomial
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import say, say_vector
from kktcheck.proof.rules.first_order import qualified_order, require_balance


def is_positive_on_span(point: Point, balance: Balance) -> bool:
    """The cheap case, which needs no rays: one Lagrangian curves up wherever the tight constraints stay level."""
    hessian = point.hessian(balance.relation)
    with suppress(Undecided):
        normals = [point.gradient(i) for i in balance.level.basis]
        # Restricting a large sparse Hessian makes it dense.
        if point.form.size > LARGE and is_evidently_positive(hessian, normals):
            return True
        if not normals:
            return form_signs(hessian).is_positive
        return signs_on(hessian, kernel(normals, point.form.size)).is_positive
    return False


def flat_direction(point: Point, balance: Balance, oracle: Oracle, strictly: bool) -> Vector | None:
    """A critical direction in which no multipliers give positive (`strictly`: nonnegative) curvature, or None."""
    cone = balance.cone
    signs = cone.signs(point.hessian(balance.relation))
    single = signs.negative if strictly or not signs.zeros else signs.zeros[0]
    if single is None or (OBJECTIVE in balance.tight and (not point.frame.dependent or balance.is_regular)):
        return single
    relations = balance.extreme_relations()
    forms = [quadratic_polynomial(restrict(point.hessian(relation), cone.generators)) for relation in relations]
    valid = [strictly and sign(relation.get(OBJECTIVE, ZERO)) > 0 for relation in relations]
    system = FormSystem(
        len(cone.generators),
        [(form, "<" if strict else "<=") for form, strict in zip(forms, valid, strict=True)],
        cone.signed,
    )
    found = system.solve(oracle)
    return None if found is None else cone.direction(sparse(found))


@rule
def second_order_sufficient(point: Point, feasible: Fact, balance: Balance, oracle: Oracle) -> Iterator[Conclusion]:
    require_balance(point, feasible, balance)
    is_kkt = OBJECTIVE in balance.tight
    require(balance.tight or point.frame.dependent, "there are not even Fritz John multipliers")
    flat = None if is_positive_on_span(point, balance) else flat_direction(point, balance, oracle, strictly=False)
    if flat is not None:
        if is_kkt:
            reason = f"Along the critical direction {say_vector(point.form, flat)} the curvature is not positive."
            yield Conclusion("sufficient", False, reason)
        return
    if not point.binding:
        reason = f"The gradient is 0 and the Hessian is {'negative' if point.form.maximize else 'positive'} definite."
    elif is_kkt:
        reason = "The KKT conditions hold, and the Lagrangian curves upward in every critical direction."
    else:
        reason = "To second order, the constraints rule out every direction in which the objective does not get worse."
    yield Conclusion("strict_optimum", True, reason, order=2)
    if is_kkt:
        yield Conclusion("sufficient", True, "The Lagrangian's curvature is positive in every critical direction.")
        yield Conclusion("necessary", True, "It follows from the sufficient condition.")


@rule
def second_order_necessary(point: Point, feasible: Fact, balance: Balance, oracle: Oracle) -> Iterator[Conclusion]:
    require_balance(point, feasible, balance)
    require(OBJECTIVE in balance.tight, "the point is not a KKT point")
    direction = flat_direction(point, balance, oracle, strictly=True)
    if direction is None:
        yield Conclusion("necessary", True, "The Lagrangian's curvature is nonnegative in every critical direction.")
        return
    bend = quadratic(point.hessian(balance.multipliers), direction)
    require(sign(bend) < 0, "the curvature is not negative")
    curvature = say(bend)
    reason = (
        f"Along the critical direction {say_vector(point.form, direction)} the Lagrangian's curvature is {curvature}"
    )
    varies = point.frame.dependent and not balance.is_regular
    yield Conclusion("necessary", False, reason + (", and it is negative for all multipliers." if varies else "."))


@rule
def second_order_descent(point: Point, necessary: Fact, constraints: Balance) -> Iterator[Conclusion]:
    require_fact(point, necessary, "necessary", holds=False)
    order = qualified_order(point, constraints, 2)
    reason = f"It is a KKT point, but the second-order condition fails. {necessary.reason}"
    yield Conclusion("local_optimum", False, reason, order)
