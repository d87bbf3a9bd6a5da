"""The rungs of every textbook: first and second derivatives."""

from kktcheck.arithmetic.attempt import attempt
from kktcheck.proof.rules.first_order import first_order_necessary
from kktcheck.proof.rules.second_order import negative_curvature, second_order_necessary, second_order_sufficient
from kktcheck.search.local.analysis import Analysis


def first_order(analysis: Analysis) -> None:
    if analysis.ledger.holds("kkt") is False:
        analysis.ledger.add(
            first_order_necessary(analysis.point, analysis.feasible, analysis.critical_cone, analysis.linearized_cone)
        )


def second_order(analysis: Analysis) -> None:
    point, ledger = analysis.point, analysis.ledger
    with attempt():
        ledger.add(second_order_sufficient(point, analysis.feasible, analysis.critical_cone, analysis.oracle))
    if ledger.holds("kkt") and ledger.get("necessary") is None:
        ledger.add(second_order_necessary(point, analysis.feasible, analysis.critical_cone, analysis.oracle))
        if ledger.holds("necessary") is False:
            ledger.add(negative_curvature(point, ledger["necessary"], analysis.linearized_cone))
