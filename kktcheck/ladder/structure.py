"""The rungs that read the functions as written: known bounds, convexity, and lines along which nothing changes."""

from kktcheck.algebra.vectors import combination, scaled
from kktcheck.convexity.functions import prove_convex
from kktcheck.convexity.global_optimum import short_arguments
from kktcheck.local.analysis import Analysis, attempt
from kktcheck.numbers.real import ONE
from kktcheck.proof.rules.higher_order import level_line, nonnegative_terms

MAX_LINES = 12


def bounds(analysis: Analysis) -> None:
    prove_convex(analysis, thorough=False)
    short_arguments(analysis, thorough=False)
    if analysis.is_smooth and analysis.ledger.get("local_optimum") is None:
        analysis.ledger.add(nonnegative_terms(analysis.point, analysis.feasible, analysis.oracle))


def hessian_convexity(analysis: Analysis) -> None:
    if analysis.ledger.get("local_optimum") is None:
        prove_convex(analysis, thorough=True)
        short_arguments(analysis, thorough=True)


def level_lines(analysis: Analysis) -> None:
    """Tries the critical directions in which the Lagrangian has no curvature."""
    balance = analysis.descent
    zeros = list(balance.cone.signs(analysis.point.hessian(balance.relation)).zeros[:MAX_LINES])
    for direction in [*zeros, *(scaled(zero, -ONE) for zero in zeros), combination((ONE, zero) for zero in zeros)]:
        with attempt():
            return analysis.ledger.add(level_line(analysis.point, analysis.feasible, direction))
    return None
