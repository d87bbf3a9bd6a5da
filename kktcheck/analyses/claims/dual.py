"""Claims about the dual: its value, its function, and strong duality."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from kktcheck.analyses.claims.optima import OPEN, rule_number
from kktcheck.analyses.claims.texts import number_text
from kktcheck.analyses.dual.forms import DualForms, lagrange_dual
from kktcheck.analyses.dual.samples import inner_points
from kktcheck.analyses.dual.values import Values
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import is_zero, sign
from kktcheck.base.budget import budget, seconds_left
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.calculus.graph import Node, ordered
from kktcheck.model.calculus.lines import is_constant_on
from kktcheck.model.calculus.norms import is_root
from kktcheck.model.calculus.polynomials import expanded
from kktcheck.model.claims import Claim, FormulaClaim
from kktcheck.model.functions.exponential import LOG
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.problem import Coordinate, Problem
from kktcheck.model.standard_form import StandardForm, standard_form
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import Condition, Relation, feasibility_conditions
from kktcheck.proof.phrases import as_typed, say
from kktcheck.report.rulings import Ruling
from kktcheck.search.engines.smt import Z3
from kktcheck.search.enumeration.enumerator import Enumerator
from kktcheck.search.enumeration.polyhedra import is_linear, polyhedron

SAMPLES = 6
_BREACHES: dict[str, Relation] = {"positive": "<=", "nonnegative": "<", "nonzero": "="}


class DualClaims:
    def __init__(
        self, problem: Problem, form: StandardForm, seconds: float, enumerator: Callable[[], Enumerator]
    ) -> None:
        self._problem, self._form, self._seconds, self._enumerator = problem, form, seconds, enumerator

    @cached_property
    def _forms(self) -> DualForms | None:
        with attempt(self._seconds):
            return lagrange_dual(self._problem, self._form, ())
        return None

    @cached_property
    def _values(self) -> Values:
        values, forms = Values(self._problem, self._enumerator()), self._forms
        with budget(self._seconds):
            values.settle(forms)
        return values

    def rule(self, name: str, claim: Claim) -> Ruling:
        key = self.key(name)
        if key is None:
            return OPEN
        if isinstance(claim, FormulaClaim):
            with budget(self._seconds):
                return self._function(claim, key)
        if name == "strong_duality":
            return Ruling(
                claim == self._values.is_strong, explanation=f"The right answer is {key}. {self._values.reason}"
            )
        value, explanation = self._values.dual.value, f"The dual value is {key}."
        if isinstance(value, float) or value is None or not isinstance(claim, Coordinate):
            return Ruling(claim == key, explanation=explanation)
        return rule_number(self._problem, claim, as_typed(self._form, value), explanation)

    def key(self, name: str) -> str | None:
        if name == "dual_function":
            return self._forms.function if self._forms else None
        if name == "strong_duality":
            return {True: "true", False: "false", None: None}[self._values.is_strong]
        value = self._values.dual.value
        return None if value is None else number_text(self._problem, as_typed(self._form, value))

    @cached_property
    def _finite_set(self) -> tuple[Problem, list[Point]]:
        """The dual function as a problem, and points at which it is finite. The first is well inside."""
        require(self._forms and self._forms.function_formulation, "there are no multipliers")
        assert self._forms is not None and self._forms.function_formulation is not None
        problem = self._forms.function_formulation.problem
        return problem, list(itertools.islice(inner_points(standard_form(problem)), SAMPLES))

    def _function(self, claim: FormulaClaim, key: str) -> Ruling:
        explanation = f"The dual function is {key}."
        if "inf" in (key.lstrip("-"), claim.infinite.lstrip("-")):
            if key.endswith("inf") or (self._forms and self._forms.constant is not None) or self._finite_set[1]:
                return Ruling(claim.infinite == key, explanation=explanation)
            return OPEN
        if self._forms is not None and self._forms.constant is not None:
            gap = constant_value(claim.expression) - constant_value(self._forms.constant)
            return Ruling(sign(gap) == 0, explanation=explanation)
        problem, points = self._finite_set
        domain = (*problem.domain, *claim.domain)
        form = standard_form(replace(problem, objective=claim.expression - problem.objective, domain=domain))
        for point in (Point(form, point.coordinates) for point in points):
            with attempt():
                if point.violated_domain_condition is not None or sign(point.value(OBJECTIVE)):
                    values = ", ".join(
                        f"{n} = {say(x)}" for n, x in zip(form.names[:8], point.coordinates, strict=False)
                    )
                    hint = f"It is not the dual function at {values}."
                    return Ruling(False, hint, f"{hint} {explanation}")
        own = {(condition.expression, condition.sign) for condition in problem.domain}
        region = replace(form, domain=tuple(limit for limit in form.domain if (limit.expression, limit.sign) in own))
        added = [limit for limit in form.domain if (limit.expression, limit.sign) not in own]
        # On the edge of the finite set a formula may be meant as its limit.
        inside = _interior(region) if added else []
        for limit in added:
            breach: Condition = (limit.node, _BREACHES[limit.sign])
            if Z3().solve(form.size, [*inside, breach]) is not None:
                hint = "It is not defined everywhere that the dual function is finite."
                return Ruling(False, hint, f"{hint} {explanation}")
        return Ruling(True, explanation=explanation) if points and _vanishes(form, region, points[0]) else OPEN


def _interior(region: StandardForm) -> list[Condition]:
    """Return conditions for a convex set's relative interior. An inequality that is never strict stays weak."""
    weak = feasibility_conditions(region)
    strict: list[Condition] = [(node, "<" if relation == "<=" else relation) for node, relation in weak]
    if Z3().solve(region.size, strict) is not None:
        return strict
    return [
        own if Z3().solve(region.size, [*weak, one]) is None else one for own, one in zip(weak, strict, strict=True)
    ]


def _vanishes(form: StandardForm, region: StandardForm, inner: Point) -> bool:
    """Tell whether the objective is 0 on `region`, which is convex and lacks only the claim's own domain."""
    difference, point = expanded(form.objective), Point(form, inner.coordinates)
    linear = [condition for condition in feasibility_conditions(region) if is_linear([condition])]
    flat = polyhedron(form.size, linear)

    def is_analytic(node: Node) -> bool:
        """Tell whether the node is analytic inside the region, but for poles."""
        if node.function is None or node.function.is_meromorphic:
            return node.kind != "max"
        if node.function is not LOG and not is_root(node):
            return False
        (inside,) = node.children
        if inside.degree == 1:
            return polyhedron(form.size, [*linear, (inside, "<")]) is None
        return region.feasible_ranges.strict_side(inside) > 0

    with attempt(seconds_left() / 2):
        # An analytic function that is constant near a point is constant on each convex set round it.
        is_zero_there = is_zero(point.value(OBJECTIVE)) and all(map(is_analytic, ordered([difference])))
        if flat is not None and is_zero_there and is_constant_on(point, difference, flat.directions):
            return True
    return Z3().solve(form.size, [*feasibility_conditions(form), (difference, "!=")]) is None
