"""The rungs that expand the problem in Taylor series, as written or split into factors."""

from collections.abc import Callable, Sequence
from functools import partial

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.series import Series
from kktcheck.model.point import OBJECTIVE
from kktcheck.proof.fact import Fact
from kktcheck.proof.germs.resolution import Resolution
from kktcheck.proof.germs.system import NodeSystem, constraint_conditions, improving_conditions
from kktcheck.proof.rules import higher_order as rules
from kktcheck.search.germs.resolution import Solution, resolve_at
from kktcheck.search.local.analysis import Analysis

SHORT = 6
"""Curves are cut after at most this many degrees, where that gives a plainer reason."""


def _follow(solution: Solution, precision: int, prove: Callable[[Sequence[Series]], list[Fact]]) -> list[Fact]:
    """Return the facts from the shortest piece of the curve that is as good as the whole."""
    for curve in (solution.curve((precision + 1) << k) for k in range(4)):
        with attempt():
            facts = prove(curve)
            for length in range(1, min(SHORT, curve[0].precision)):
                with attempt():
                    shorter = prove([x.resized(length).resized(x.precision) for x in curve])
                    if shorter[0].order == facts[0].order:
                        return shorter
            return facts
    return []


def _descend(analysis: Analysis, solution: Solution, precision: int, branch: int | None) -> None:
    point, feasible, oracle = analysis.point, analysis.feasible, analysis.oracle
    facts = _follow(solution, precision, lambda curve: rules.descent_curve(point, feasible, curve, branch, oracle))
    analysis.ledger.add(facts)
    analysis.curve = facts[0].arguments["curve"] if facts else analysis.curve


def as_written(analysis: Analysis, precision: int) -> None:
    point = analysis.point
    outcome = resolve_at(NodeSystem(point, improving_conditions(point)), precision, analysis.oracle)
    if isinstance(outcome, Resolution):
        analysis.ledger.add(rules.higher_order_sufficient(point, analysis.feasible, precision, analysis.oracle))
    else:
        _descend(analysis, outcome, precision, None)


def descent_on_branches(analysis: Analysis, precision: int) -> None:
    point = analysis.point
    branches = rules.feasible_branches(point, analysis.oracle)
    if analysis.ledger.holds("local_optimum") or branches == [constraint_conditions(point)]:
        return
    for index, branch in enumerate(branches):
        with attempt():
            outcome = resolve_at(NodeSystem(point, [*branch, (point.node(OBJECTIVE), "<")]), precision, analysis.oracle)
            if isinstance(outcome, Solution) and analysis.ledger.get("local_optimum") is None:
                _descend(analysis, outcome, precision, index)


def level_set(analysis: Analysis, precision: int, may_conclude_strict: bool) -> None:
    """Find out whether other feasible points nearby are as good."""
    point, feasible, oracle, ledger = analysis.point, analysis.feasible, analysis.oracle, analysis.ledger
    empty = 0
    if ledger.get("strict_optimum") is not None:
        return
    branches = rules.level_branches(point, oracle)
    for index, branch in enumerate(branches):
        with attempt():
            outcome = resolve_at(NodeSystem(point, branch), precision, oracle)
            empty += isinstance(outcome, Resolution)
            if isinstance(outcome, Solution) and ledger.get("strict_optimum") is None:
                prove = partial(rules.sublevel_curve, point, feasible, index, oracle)
                ledger.add(_follow(outcome, precision, prove))
    if empty == len(branches) and may_conclude_strict:
        ledger.add(rules.isolated_in_sublevel_set(point, feasible, precision, oracle))
