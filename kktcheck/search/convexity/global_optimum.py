"""Global optimality: a short argument for it, or a better point against it."""

from collections.abc import Callable, Iterator

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import Real
from kktcheck.model.point import Point
from kktcheck.proof.fact import Fact
from kktcheck.proof.rules import global_bounds as rules
from kktcheck.proof.rules.solver import optimum_by_solver, rivals
from kktcheck.search.engines.tucker import find_tucker_certificate
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.better_points import distant_better_point


def _first(analysis: Analysis, proofs: Iterator[Callable[[], list[Fact]]]) -> None:
    for prove in proofs:
        if analysis.ledger.get("global_optimum") is not None:
            return
        with attempt():
            analysis.ledger.add(prove())


def short_arguments(analysis: Analysis, thorough: bool) -> None:
    point, feasible = analysis.point, analysis.feasible

    def lagrangian() -> list[Fact]:
        affine = find_tucker_certificate(
            point.jacobian_of([index for index in point.binding if point.node(index).degree == 1])
        )
        return rules.lagrangian_sufficient(
            point, feasible, analysis.critical_cone, affine, analysis.oracle if thorough else None
        )

    def proofs() -> Iterator[Callable[[], list[Fact]]]:
        if not thorough:
            yield lambda: rules.attained_lower_bound(point, feasible)
        if analysis.ledger.holds("kkt"):
            yield lagrangian
            yield lambda: rules.generalized_convexity(point, feasible, analysis.critical_cone)
            yield lambda: rules.generalized_convexity(point, feasible, analysis.critical_cone, by_logarithms=True)
        if analysis.ledger.holds("local_optimum") and not thorough:
            yield lambda: rules.convex_on_feasible_set(point, analysis.ledger["local_optimum"])

    _first(analysis, proofs())


def sample_widely(analysis: Analysis) -> None:
    rival = distant_better_point(analysis.point)
    analysis.ledger.add([] if rival is None else rules.better_point(analysis.point, rival))


def ask_solver(analysis: Analysis) -> None:
    point, oracle = analysis.point, analysis.oracle
    if not any(isinstance(x, Real) and x.is_implicit for x in point.coordinates):
        found = oracle.solve(point.form.size, rivals(point, None, ties=False))
        rival = None if found is None else Point(point.form, found)
        analysis.ledger.add(
            optimum_by_solver(point, analysis.feasible, None, oracle)
            if rival is None
            else rules.better_point(point, rival)
        )
