"""The rungs that read the functions as written: known bounds, convexity, and lines along which nothing changes."""

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import combination, scaled
from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.model.calculus.lines import line
from kktcheck.proof.germs.system import improving_conditions
from kktcheck.proof.rules.directions import in_linearized_cone
from kktcheck.proof.rules.higher_order import feasible_ray, nonnegative_terms
from kktcheck.search.convexity.functions import prove_convex
from kktcheck.search.convexity.global_optimum import short_arguments
from kktcheck.search.local.analysis import Analysis

MAX_LINES = 12


def bounds(analysis: Analysis) -> None:
    prove_convex(analysis, thorough=False)
    short_arguments(analysis, thorough=False)


def hessian_convexity(analysis: Analysis) -> None:
    if analysis.ledger.get("local_optimum") is None:
        prove_convex(analysis, thorough=True)
        short_arguments(analysis, thorough=True)


def exact_algebra(analysis: Analysis) -> None:
    if analysis.ledger.get("local_optimum") is None:
        analysis.ledger.add(nonnegative_terms(analysis.point, analysis.feasible, analysis.oracle))


def lines(analysis: Analysis) -> None:
    """Try the critical directions in which the Lagrangian has no curvature, and the axes."""
    tucker, size = analysis.critical_cone, analysis.point.form.size
    signs = tucker.cone.signs(analysis.point.hessian(tucker.relation))
    zeros = [*filter(None, [tucker.direction, signs.negative]), *signs.zeros[:MAX_LINES]]
    zeros += [{i: ONE} for i in range(min(size, MAX_LINES))]
    conditions = improving_conditions(analysis.point)
    for direction in [
        *zeros,
        *(scaled(zero, -ONE) for zero in zeros),
        combination((ONE, zero) for zero in signs.zeros),
    ]:
        with attempt():
            if in_linearized_cone(analysis.point, conditions, direction):
                facts = feasible_ray(analysis.point, analysis.feasible, direction)
                analysis.ledger.add(facts)
                if facts[0].statement == "local_optimum":
                    analysis.curve = line(analysis.point, direction, 1)
                if analysis.ledger.get("local_optimum") is not None:
                    return
