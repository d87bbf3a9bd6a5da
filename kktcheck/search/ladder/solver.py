"""The last rung: an exact decision procedure, on boxes round the point."""

from flint import fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.proof.rules.solver import optimum_by_solver, strict_optimum_by_solver
from kktcheck.search.local.analysis import Analysis

RADII = (fmpq(1, 10), fmpq(1, 1000), fmpq(1, 10**8))


def boxes(analysis: Analysis) -> None:
    point, ledger = analysis.point, analysis.ledger
    for radius in RADII:
        for statement, rule in (("local_optimum", optimum_by_solver), ("strict_optimum", strict_optimum_by_solver)):
            if ledger.get(statement) is None and (rule is optimum_by_solver or ledger.holds("local_optimum")):  # type: ignore[arg-type]
                with attempt():
                    ledger.add(rule(point, analysis.feasible, radius, analysis.oracle))
