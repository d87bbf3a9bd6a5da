"""The report of `dual`. Every field starts undecided, so a run that is cut short still has one."""

from dataclasses import field
from typing import Literal

from kktcheck.report.keys import computed, inline, key, record
from kktcheck.report.model import (
    FILE,
    PARAMETER_CASES,
    RESTS_ON_SOLVER,
    STOPPED,
    Finding,
    ParameterCase,
    RuledClaims,
    Statement,
    Value,
    fact,
    names_on_trust,
    sentence,
)
from kktcheck.report.rulings import Ruling


@record()
class OptimalValue:
    """This is the answer to the primal problem or to the dual one."""

    value: Value | None = key("That problem's optimal value.", default=None)
    attained: bool | None = key("The value is attained.", default=None)
    solution: dict[str, Value] = key("A solution, by the name of each scalar.", default_factory=dict, or_null=True)
    reason: str = sentence("Why that is the value, or the bounds on it that are proved.")
    rests_on_solver: bool = True
    """This is false only where rules prove that a point is a global optimum."""


@record()
class Bound:
    value: Value | None = key("The dual function at the claimed multipliers.", default=None)
    objective: Value | None = key("The objective at the candidate.", default=None)
    excess: Value | None = key("How far the candidate's objective lies beyond that bound.", default=None)
    reason: str = key("Why the bound holds, or why there is none.", default="")
    multipliers_note: str | None = key("Which multipliers were used, if not those typed.", default=None)
    candidate_note: str | None = key("Which point was used, if not the one typed.", default=None)


def _kind(is_wolfe: bool) -> Literal["lagrange", "wolfe"]:
    return "wolfe" if is_wolfe else "lagrange"


@record()
class Duality:
    """This is the dual of a problem, with the two optimal values. All is in the sense of the objective as typed."""

    file: str = key(FILE)
    statement: Statement | None = inline(default=None)
    is_wolfe: bool = key("Which dual this is.", "kind", default=False, view=_kind)
    kept: tuple[str, ...] = key("The names of the constraints that are kept in the domain.", default=())
    multiplier_names: dict[str, str] = key("The constraint that each multiplier belongs to.", default_factory=dict)
    data: dict[str, str] = field(default_factory=dict)
    """These are the values of the problem's small parameters."""
    lagrangian: str | None = key("The Lagrangian, as a formula.", default=None)
    dual_function: str | None = key("The dual function, or null where no closed form is found.", default=None)
    finite_where: tuple[str, ...] | None = key("The conditions under which that formula holds.", default=None)
    elsewhere: str = ""
    """This is the dual function's value where those conditions fail, and after a comma the exceptions."""
    dual_problem: str | None = key("The dual problem, as the text of a problem file.", default=None)
    note: str = sentence("What those conditions leave out, or why there is no formula.")
    primal: OptimalValue = inline("primal_", default_factory=OptimalValue)
    dual: OptimalValue = inline("dual_", default_factory=OptimalValue)
    gap: Value | None = key("The size of the difference of the values. It is 0 for equal infinities.", default=None)
    strong_duality: Finding = fact("The two values are equal.")

    @property
    @computed("Why they are equal, or why not.")
    def strong_duality_reason(self) -> str | None:
        return self.strong_duality.reason or None

    bound: Bound | None = key("What the claimed multipliers prove.", default=None)
    claims: dict[str, Ruling] = field(default_factory=dict)

    @property
    @computed(None)
    def ruled_claims(self) -> RuledClaims:
        return RuledClaims.of(self.statement, self.claims)

    parameter_cases: "tuple[ParameterCase[Duality], ...]" = key(PARAMETER_CASES, default=(), or_null=True)

    @property
    @computed(RESTS_ON_SOLVER)
    def rests_on_solver(self) -> tuple[str, ...]:
        """No rule checks the derivation of the dual, so all that follows from it is on trust."""
        primal = {"primal_value": self.primal.value, "primal_attained": self.primal.attained}
        answers = {
            "dual_function": self.dual_function,
            **primal,
            "dual_value": self.dual.value,
            "dual_attained": self.dual.attained,
            "gap": self.gap,
            "strong_duality": self.strong_duality.holds,
            "bound": self.bound and self.bound.value,
        }
        by_rules = set[str]()
        if not (self.primal.rests_on_solver or self.trusts_signs):
            by_rules.update(primal)
        if not (self.strong_duality.rests_on_solver or self.trusts_signs):
            by_rules.add("strong_duality")
        return names_on_trust(answers, answers.keys() - by_rules, self.claims)

    stopped: str | None = key(STOPPED, default=None)
    trusts_signs: bool = False
    """A sign of the symbolic parameters was taken on z3's word."""

    @property
    def is_by_cases(self) -> bool:
        """Tell whether the cases of the parameters say more than the report itself."""
        return bool(self.parameter_cases) and None in (self.gap, self.finite_where, self.primal.value, self.dual.value)
