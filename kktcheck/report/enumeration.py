"""The report of `enumerate`. Every field starts undecided, so a run that is cut short still has one."""

from dataclasses import dataclass, field
from typing import Literal

from kktcheck.report.model import Conditions, Finding, ParameterCase, Report, Statement, Value, Vector, names_on_trust
from kktcheck.report.rulings import Ruling

Status = Literal["attained", "not_attained", "unbounded", "infeasible", "unknown"]


@dataclass(frozen=True)
class Family:
    """The KKT (or irregular) points that satisfy `equations`, which may be none. `objective` is the sample's."""

    dimension: int
    equations: tuple[str, ...]
    sample: Vector
    objective: Value


@dataclass(frozen=True)
class Optimum:
    """`points` holds the optimal isolated points, and a sample of each optimal family."""

    status: Status = "unknown"
    value: Value | None = None
    points: tuple[Vector, ...] = ()
    reason: str = ""
    rests_on_solver: bool = True
    """This is false only where rules prove that a point is a global optimum."""


@dataclass(frozen=True)
class CaseSolution:
    """A real solution of one case's equations. `outcome` says why it was kept or rejected."""

    point: Vector
    kept: bool
    outcome: str
    multipliers: dict[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Case:
    """One step of the case analysis. `note` covers what is not a single solution: none, a family, a gap."""

    title: str
    equations: tuple[str, ...] = ()
    solutions: tuple[CaseSolution, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Progress:
    label: str
    done: int
    total: int | None


@dataclass(frozen=True)
class Enumeration:
    """`complete` never holds False: its reason then says what may be missing. Points are best first."""

    file: str
    statement: Statement | None = None
    points: tuple[Report, ...] = ()
    families: tuple[Family, ...] = ()
    irregular_points: tuple[Report, ...] = ()
    irregular_families: tuple[Family, ...] = ()
    complete: Finding = field(default_factory=Finding)
    may_hide_kkt_points: bool = False
    """It is open whether some irregular points are KKT points."""
    optimum: Optimum = Optimum()
    cases: tuple[Case, ...] | None = None
    """Only when asked for."""
    conditions: Conditions | None = None
    claims: dict[str, Ruling] = field(default_factory=dict)
    parameter_cases: tuple[ParameterCase["Enumeration"], ...] = ()
    stopped: str | None = None
    trusts_signs: bool = False

    @property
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

    @property
    def has_every_kkt_point(self) -> bool:
        return bool(self.complete.holds) and not self.may_hide_kkt_points

    @property
    def is_by_cases(self) -> bool:
        """Whether the cases of the parameters may say more than the report itself."""
        is_judged = all(report.maybe_reason != "undecided" for report in self.points)
        has_optimum = self.optimum.status == "infeasible" or self.optimum.value is not None
        return bool(self.parameter_cases) and not (self.complete.holds and is_judged and has_optimum)

    @property
    def lacks_lists(self) -> bool:
        """Whether only the cases of the parameters have lists."""
        return bool(self.parameter_cases) and not self.complete.holds
