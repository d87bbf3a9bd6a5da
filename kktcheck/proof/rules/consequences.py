"""Implications between facts."""

from collections.abc import Iterator

from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.fact import Conclusion, Fact, Statement, require, require_fact, rule

_IMPLIES: dict[tuple[Statement, bool], list[tuple[Statement, bool, str | None]]] = {
    ("feasible", False): [("kkt", False, "The point is not feasible."), ("local_optimum", False, None)],
    ("strict_optimum", True): [("local_optimum", True, None)],
    ("global_optimum", True): [("local_optimum", True, None)],
    ("local_optimum", False): [
        ("strict_optimum", False, None),
        ("global_optimum", False, "It is not even a local optimum."),
    ],
    ("convex_constraints", False): [("convex", False, None), ("slater", False, None), ("slater_refined", False, None)],
    ("slater", True): [("slater_refined", True, "Slater's condition holds in full.")],
    ("slater_refined", False): [("slater", False, None)],
}
"""A reason of None keeps the premise's reason."""


@rule("implication")
def implication(point: Point, premise: Fact) -> Iterator[Conclusion]:
    """Each of these facts about a point implies others by definition.

    An infeasible point is no KKT point and no local minimum. A strict local minimum and a global minimum are local
    minima. A point that is no local minimum is neither a strict one nor a global one.
    """
    require(premise.subject is point, "the wrong premise")
    return _implied(premise)


@rule("problem-implication")
def problem_implication(problem: StandardForm, premise: Fact) -> Iterator[Conclusion]:
    """Each of these facts about a problem implies others by definition.

    If the constraints are not convex, the problem is not convex and Slater's condition fails in both forms. Slater's
    condition implies its refined form, so it fails if that one does.
    """
    require(premise.subject is problem, "the wrong premise")
    return _implied(premise)


def _implied(premise: Fact) -> Iterator[Conclusion]:
    for statement, holds, reason in _IMPLIES.get((premise.statement, premise.holds), ()):
        yield Conclusion(statement, holds, reason or premise.reason, premise.order)


@rule("convex-local-is-global")
def convex_local_is_global(point: Point, convex: Fact, local: Fact) -> Iterator[Conclusion]:
    """A local minimum of a convex problem is a global minimum.

    The premises `convex` and `local` are all that is needed.
    """
    require_fact(point.form, convex, "convex")
    require_fact(point, local, "local_optimum")
    yield Conclusion("global_optimum", True, "A local optimum of a convex problem is global.")
