"""Strong duality."""

from collections.abc import Iterator

from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.fact import Conclusion, Fact, require_fact, rule


@rule("slater-duality")
def slater_duality(problem: StandardForm, convex: Fact, slater: Fact) -> Iterator[Conclusion]:
    """Strong duality holds for a convex problem that meets the refined form of Slater's condition.

    The premises `convex` and `slater` are all that is needed. Keeping constraints in the domain moves the value of
    Lagrange's dual toward the primal value, so this holds for every such dual.
    """
    require_fact(problem, convex, "convex")
    require_fact(problem, slater, "slater_refined")
    yield Conclusion("strong_duality", True, "The problem is convex, and Slater's condition or its refined form holds.")


@rule("saddle-point")
def saddle_point(point: Point, convex: Fact, kkt: Fact) -> Iterator[Conclusion]:
    """Strong duality holds for a convex problem that has a KKT point `x`.

    With its multipliers the Lagrangian is convex, and least at `x`. So the dual function has the value `f(x)` there,
    whichever constraints are kept in the domain. No constraint qualification is needed.
    """
    require_fact(point.form, convex, "convex")
    require_fact(point, kkt, "kkt")
    yield Conclusion("strong_duality", True, "A KKT point of a convex problem is a saddle point of its Lagrangian.")


@rule("duality-by-derivation")
def duality_by_derivation(problem: StandardForm, holds: bool, reason: str) -> Iterator[Conclusion]:
    """Strong duality `holds` just when the primal value and the dual value are equal.

    Both values rest on the word of the derivation that found them, and `reason` is its own account. Nothing is checked.
    """
    yield Conclusion("strong_duality", holds, reason, is_on_trust=True)
