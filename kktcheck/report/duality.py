"""The report of `dual`. Every field starts undecided, so a run that is cut short still has one."""

from dataclasses import dataclass, field

from kktcheck.report.model import Finding, ParameterCase, Statement, Value, names_on_trust
from kktcheck.report.rulings import Ruling


@dataclass(frozen=True)
class OptimalValue:
    """Of one of the two problems. `solution` has a value for each entry of its variables, where one is known."""

    value: Value | None = None
    attained: bool | None = None
    reason: str = ""
    solution: dict[str, Value] = field(default_factory=dict)
    rests_on_solver: bool = True
    """This is false only where rules prove that a point is a global optimum."""


@dataclass(frozen=True)
class Bound:
    """The dual function at claimed multipliers, and how far beyond it the candidate's objective lies."""

    value: Value | None = None
    objective: Value | None = None
    excess: Value | None = None
    reason: str = ""
    multipliers_note: str | None = None
    candidate_note: str | None = None
    """They say where the numbers are about other multipliers, or another point, than those typed."""


@dataclass(frozen=True)
class Duality:
    """Formulas are problem-file text. All is in the sense of the objective as typed."""

    file: str
    statement: Statement | None = None
    is_wolfe: bool = False
    kept: tuple[str, ...] = ()
    multiplier_names: dict[str, str] = field(default_factory=dict)
    """For each variable of the dual, the constraint that it belongs to."""
    data: dict[str, str] = field(default_factory=dict)
    """The values of the problem's small parameters."""
    lagrangian: str | None = None
    dual_function: str | None = None
    finite_where: tuple[str, ...] | None = None
    elsewhere: str = ""
    """Its value where those conditions fail, and after a comma the exceptions."""
    dual_problem: str | None = None
    note: str = ""
    primal: OptimalValue = field(default_factory=OptimalValue)
    dual: OptimalValue = field(default_factory=OptimalValue)
    gap: Value | None = None
    strong_duality: Finding = field(default_factory=Finding)
    bound: Bound | None = None
    claims: dict[str, Ruling] = field(default_factory=dict)
    parameter_cases: tuple[ParameterCase["Duality"], ...] = ()
    stopped: str | None = None
    trusts_signs: bool = False

    @property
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
        by_rules = () if self.primal.rests_on_solver or self.trusts_signs else primal
        return names_on_trust(answers, answers.keys() - by_rules, self.claims)

    @property
    def is_by_cases(self) -> bool:
        """Whether the cases of the parameters say more than the report itself."""
        return bool(self.parameter_cases) and None in (self.gap, self.finite_where, self.primal.value, self.dual.value)
