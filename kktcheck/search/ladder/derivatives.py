"""This rung is the second-order test of every textbook. An analysis starts with the first-order one."""

from kktcheck.arithmetic.attempt import attempt
from kktcheck.proof.rules.second_order import negative_curvature, second_order_necessary, second_order_sufficient
from kktcheck.search.local.analysis import Analysis


def second_order(analysis: Analysis) -> None:
    point, ledger = analysis.point, analysis.ledger
    with attempt():
        ledger.add(second_order_sufficient(point, analysis.feasible, analysis.critical_cone, analysis.oracle))
    if ledger.holds("kkt") and ledger.get("necessary") is None:
        ledger.add(second_order_necessary(point, analysis.feasible, analysis.critical_cone, analysis.oracle))
        if ledger.holds("necessary") is False:
            ledger.add(negative_curvature(point, ledger["necessary"], analysis.linearized_cone))
