"""Optimality on a solver's word."""

from collections.abc import Iterator

from flint import fmpq

from kktcheck.model.calculus.graph import negated, shifted
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.oracle import Condition, Oracle, feasibility_conditions


def rivals(point: Point, radius: fmpq | None, ties: bool) -> list[Condition]:
    """Return the conditions for a feasible point to be better or, with `ties`, as good, within the radius if any."""
    conditions = feasibility_conditions(point.form)
    conditions.append((shifted(point.node(OBJECTIVE), point.value(OBJECTIVE)), "<=" if ties else "<"))
    if radius is not None:
        for variable, x in zip(point.form.variables, point.coordinates, strict=True):
            conditions += [(shifted(variable, x + radius), "<"), (negated(shifted(variable, x - radius)), "<")]
    return conditions


@rule("optimum-by-solver")
def optimum_by_solver(point: Point, feasible: Fact, radius: fmpq | None, oracle: Oracle) -> Iterator[Conclusion]:
    """A feasible point is a global minimum if no feasible point is better, and a local one if none nearby is.

    With a `radius`, the search is kept to that distance in each coordinate. That the system has no solution rests on
    the word of the `oracle`.
    """
    require_fact(point, feasible, "feasible")
    require(radius is None or radius > 0, "the box is empty")
    require(oracle.solve(point.form.size, rivals(point, radius, ties=False)) is None, "a feasible point is better")
    if radius is None:
        yield Conclusion(
            "global_optimum", True, "An exact decision procedure (z3) finds that no feasible point is better."
        )
    else:
        reason = f"An exact decision procedure (z3) finds no better feasible point within {radius} in every coordinate."
        yield Conclusion("local_optimum", True, reason)


@rule("strict-optimum-by-solver")
def strict_optimum_by_solver(point: Point, feasible: Fact, radius: fmpq, oracle: Oracle) -> Iterator[Conclusion]:
    """A feasible point is a strict local minimum if no other one within `radius` in each coordinate is as good.

    For each coordinate, the `oracle` is asked for such a point that first differs in that one. That there is none rests
    on its word.
    """
    require_fact(point, feasible, "feasible")
    require(radius > 0, "the box is empty")
    conditions = rivals(point, radius, ties=True)
    for variable, x in zip(point.form.variables, point.coordinates, strict=True):
        require(
            oracle.solve(point.form.size, [*conditions, (shifted(variable, x), "!=")]) is None, "another is as good"
        )
        conditions.append((shifted(variable, x), "="))
    reason = (
        f"An exact decision procedure (z3) finds every other feasible point within {radius} in each coordinate worse."
    )
    yield Conclusion("strict_optimum", True, reason)
