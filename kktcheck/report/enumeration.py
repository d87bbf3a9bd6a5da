"""The report of `enumerate`. Every field starts undecided, so a run that is cut short still has one."""

from dataclasses import dataclass, field
from typing import Literal

from kktcheck.report.keys import computed, inline, key, record
from kktcheck.report.model import (
    FILE,
    PARAMETER_CASES,
    RESTS_ON_SOLVER,
    STOPPED,
    Conditions,
    Finding,
    ParameterCase,
    PointVector,
    Report,
    RuledClaims,
    Statement,
    Value,
    fact,
    names_on_trust,
    sentence,
)
from kktcheck.report.rulings import Ruling

Status = Literal["attained", "not_attained", "unbounded", "infeasible", "unknown"]


@record()
class Family:
    dimension: int = key("The dimension of the set.")
    equations: tuple[str, ...] = key("Equations that its points satisfy. There may be none.")
    sample: PointVector = key("One of its points.")
    objective: Value = key("The objective at the sample.")


@record()
class Optimum:
    status: Status = key("Whether the problem has an optimum.", default="unknown")
    value: Value | None = key("The optimal value, or the infimum or supremum.", default=None)
    points: tuple[PointVector, ...] = key(
        "The optimal isolated points, and a sample of each optimal family.", default=()
    )
    reason: str = sentence("Why the status holds.")
    rests_on_solver: bool = True
    """This is false only where rules prove that a point is a global optimum."""


@record()
class CaseSolution:
    point: PointVector = key("The values of the variables.")
    multipliers: dict[str, Value] = key("The values of the multipliers, by constraint.")
    kept: bool = key("The solution was kept.")
    outcome: str = key("Why it was kept or rejected.")


@record()
class Case:
    title: str = key("What is assumed in this case.")
    equations: tuple[str, ...] = key("The equations that were solved.", default=())
    solutions: tuple[CaseSolution, ...] = key("Their isolated real solutions.", default=())
    note: str = sentence("What else came of them: no solution, a family or a gap.")


@dataclass(frozen=True)
class Progress:
    label: str
    done: int
    total: int | None


@record()
class Enumeration:
    """These are the KKT points of a problem, and its global optimum."""

    file: str = key(FILE)
    statement: Statement | None = inline(default=None)
    points: tuple[Report, ...] = key("The isolated KKT points, best first.", default=())
    families: tuple[Family, ...] = key("The sets of infinitely many KKT points.", default=())
    irregular_points: tuple[Report, ...] = key(
        "The other feasible points where MFCQ fails, a root or the domain ends, or a function has a kink.", default=()
    )
    irregular_families: tuple[Family, ...] = key("The sets of infinitely many irregular points.", default=())
    complete: Finding = fact("These lists miss nothing. It is true or null, and never false.")

    @property
    @computed("Why nothing is missing, or what may be.")
    def complete_reason(self) -> str | None:
        return self.complete.reason or None

    may_hide_kkt_points: bool = False
    """It is open whether some irregular points are KKT points."""
    optimum: Optimum = key("The global optimum.", default=Optimum())
    cases: tuple[Case, ...] | None = key("The case analysis, with `--cases`.", default=None)
    conditions: Conditions | None = None
    claims: dict[str, Ruling] = field(default_factory=dict)

    @property
    @computed(None)
    def ruled_claims(self) -> RuledClaims:
        return RuledClaims.of(self.statement, self.claims)

    parameter_cases: "tuple[ParameterCase[Enumeration], ...]" = key(PARAMETER_CASES, default=(), or_null=True)

    @property
    @computed(RESTS_ON_SOLVER)
    def rests_on_solver(self) -> tuple[str, ...]:
        """No rule checks a family, or that the lists are complete."""
        answers = {
            "families": self.families or None,
            "irregular_families": self.irregular_families or None,
            "complete": self.complete.holds,
            "optimum": None if self.optimum.status == "unknown" else self.optimum,
        }
        by_rules = set() if self.optimum.rests_on_solver or self.trusts_signs else {"optimum"}
        return names_on_trust(answers, answers.keys() - by_rules, self.claims)

    stopped: str | None = key(STOPPED, default=None)
    trusts_signs: bool = False
    """A sign of the symbolic parameters was taken on z3's word."""

    @property
    def has_every_kkt_point(self) -> bool:
        return bool(self.complete.holds) and not self.may_hide_kkt_points

    @property
    def is_by_cases(self) -> bool:
        """Tell whether the cases of the parameters may say more than the report itself."""
        is_judged = all(report.maybe_reason != "undecided" for report in self.points)
        has_optimum = self.optimum.status == "infeasible" or self.optimum.value is not None
        return bool(self.parameter_cases) and not (self.complete.holds and is_judged and has_optimum)

    @property
    def lacks_lists(self) -> bool:
        """Tell whether only the cases of the parameters have lists."""
        return bool(self.parameter_cases) and not self.complete.holds
