"""An enumeration can settle whether one point is a global optimum."""

from kktcheck.arithmetic.attempt import attempt
from kktcheck.proof.rules.global_bounds import better_point, no_optimum_by_enumeration, optimum_by_enumeration
from kktcheck.search.enumeration.enumerator import Enumerator
from kktcheck.search.enumeration.kkt_point_set import KKTPointSet, overlap
from kktcheck.search.local.analysis import Analysis

MAX_VARIABLES = 8
MAX_ACTIVE_SETS = 1000


def compare_with_enumeration(analysis: Analysis, enumerator: Enumerator, found: list[Analysis]) -> None:
    """`found` holds the enumeration's feasible points, best first."""
    point, ledger, answer = analysis.point, analysis.ledger, enumerator.answer
    if enumerator.ran_out:
        ledger.short_of_time.add("global_optimum")
    rivals = [other.point for other in answer.contenders]
    twins = [other.point for other in found if overlap(other.point, point)]
    point_set = enumerator.point_set
    is_listed = (
        point_set.is_complete and not point_set.families and (analysis.is_smooth or all(point_set.edges.values()))
    )
    if is_listed and ledger.holds("kkt") and len(twins) == 1:
        # The list has every KKT point, and only one of them can be this one.
        rivals = [point if rival is twins[0] else rival for rival in rivals]
    for best in [*answer.contenders, *found][:1]:
        with attempt():
            ledger.add(
                better_point(point, best.point)
                if ledger.get("global_optimum") is None and best.point not in twins
                else []
            )
    if ledger.get("global_optimum") is None and answer.status == "attained":
        with attempt():
            ledger.add(optimum_by_enumeration(point, analysis.feasible, rivals, answer.reason))
    elif ledger.get("global_optimum") is None and answer.status in ("not_attained", "unbounded"):
        ledger.add(no_optimum_by_enumeration(point, f"The problem has no optimum. {answer.reason}"))


def settle_by_enumeration(analysis: Analysis) -> None:
    form = analysis.point.form
    enumerator = Enumerator(KKTPointSet(form, analysis.oracle))
    if form.size <= MAX_VARIABLES and enumerator.faces.count <= MAX_ACTIVE_SETS:
        for _ in enumerator.run():
            pass
        compare_with_enumeration(analysis, enumerator, enumerator.point_set.feasible_points())
