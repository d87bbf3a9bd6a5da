"""The results of the Python functions. Their attributes are the keys of the JSON output."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from kktcheck.api.records import Record, Result, Solution
from kktcheck.base.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Fact = bool | None
"""True or False only when proved."""
Verdict = Literal["YES", "NO", "MAYBE"]


@dataclass(frozen=True, repr=False)
class Number(Record):
    """`exact` is text that a problem file accepts. `approx` is None for a formula, and beyond the range of floats."""

    exact: str | None
    approx: float | None

    def __float__(self) -> float:
        if self.exact in ("inf", "-inf"):
            return float(self.exact)
        return math.nan if self.approx is None else self.approx

    def __repr__(self) -> str:
        return (
            self.exact if self.exact is not None and (len(self.exact) <= 80 or not self.approx) else f"~{self.approx}"
        )


if TYPE_CHECKING:  # The caller knows each name's shape, and a type checker does not.
    Point = dict[str, Any]
    Multipliers = dict[str, Any]
else:
    Point = dict[str, Number | list[Number | list[Number]]]
    Multipliers = dict[str, Number | list[list[Number]]]


@dataclass(frozen=True)
class Constraint(Record):
    text: str
    value: Number | None
    status: Literal["active", "inactive", "violated", "undefined", "undecided"]


@dataclass(frozen=True)
class Violation(Record):
    constraint: str
    amount: Number


@dataclass(frozen=True)
class Qualifications(Record):
    licq: Fact
    mfcq: Fact
    linear: Fact
    slater: Fact
    slater_refined: Fact
    abadie: Fact


@dataclass(frozen=True)
class LinearizedCone(Record):
    rays: list[list[Number]] | None
    lineality: list[list[Number]] | None
    lineality_dimension: int


@dataclass(frozen=True)
class KktConditions(Record):
    primal_feasibility: Fact
    stationarity: Fact
    dual_feasibility: Fact
    complementarity: Fact


@dataclass(frozen=True)
class Subgradient(Record):
    constraint: str | None
    vector: Point


@dataclass(frozen=True)
class SecondOrder(Record):
    necessary: Fact
    sufficient: Fact
    strict_complementarity: Fact


@dataclass(frozen=True)
class Direction(Record):
    vector: Point
    linearized: Fact
    tangent: Fact
    ray_feasible: Fact
    secant: Fact
    descent: Fact


@dataclass(frozen=True, repr=False)
class _OfAProblem(Solution):
    file: str
    name: str | None
    unknowns: list[str] | None
    claims: dict[str, Fact] | None
    claim_reasons: dict[str, str | None] | None
    rests_on_solver: list[str]
    stopped: str | None


@dataclass(frozen=True, repr=False)
class Verification(_OfAProblem):
    """What is proved about one candidate."""

    typed_point: Point | None
    point: Point | None
    rounded: Fact
    rounding_note: str | None
    violation: Violation | None
    objective: Number | None
    feasible: Fact
    constraints: dict[str, Constraint] | None
    active_set: list[str] | None
    qualifications: Qualifications
    slater_point: Point | None
    convex: Fact
    linearized_cone: LinearizedCone | None
    kkt: Fact
    kkt_conditions: KktConditions
    multipliers: Multipliers | None
    subgradients: list[Subgradient]
    multipliers_unique: Fact
    sensitivities: dict[str, str]
    second_order: SecondOrder
    verdict: Verdict
    reason: str | None
    order: int | None
    maybe_reason: Literal["not_strict", "order_too_low", "undecided"] | None
    local_optimum: Fact
    global_optimum: Fact
    kind: Literal["minimum", "maximum", "saddle", "flat", "not_critical"] | None
    directions: list[Direction] | None
    descent_direction: Point | None
    better_point: Point | None
    better_objective: Number | None
    nearest_kkt_point: Point | None
    nearest_kkt_distance: Number | None
    accepting_tolerance: str | None
    ray_test: Verdict | None
    ray_test_steps: list[str]
    ray_test_remark: str | None
    parameter_cases: "list[VerificationCase] | None"
    reasons: dict[str, str | None]

    def _summary(self) -> str:
        return f"{self.verdict} at {self.point or self.typed_point}"


@dataclass(frozen=True, repr=False)
class VerificationCase(Verification):
    condition: str


@dataclass(frozen=True)
class Family(Record):
    dimension: int
    equations: list[str]
    sample: Point
    objective: Number


@dataclass(frozen=True)
class Optimum(Record):
    status: Literal["attained", "not_attained", "unbounded", "infeasible", "unknown"]
    value: Number | None
    points: list[Point]
    reason: str | None


@dataclass(frozen=True)
class CaseSolution(Record):
    point: Point
    multipliers: dict[str, Number]
    kept: bool
    outcome: str


@dataclass(frozen=True)
class Case(Record):
    title: str
    equations: list[str]
    solutions: list[CaseSolution]
    note: str | None


@dataclass(frozen=True, repr=False)
class Enumeration(_OfAProblem):
    """The KKT points of a problem, and its global optimum."""

    points: list[Verification]
    families: list[Family]
    irregular_points: list[Verification]
    irregular_families: list[Family]
    complete: Fact
    complete_reason: str | None
    optimum: Optimum
    cases: list[Case] | None
    parameter_cases: "list[EnumerationCase] | None"

    def _summary(self) -> str:
        counts = f"{len(self.points)} points and {len(self.families)} families"
        return f"{counts}, {'' if self.complete else 'not proved '}complete; optimum {self.optimum.status}"


@dataclass(frozen=True, repr=False)
class EnumerationCase(Enumeration):
    condition: str


@dataclass(frozen=True)
class Bound(Record):
    value: Number | None
    objective: Number | None
    excess: Number | None
    reason: str
    multipliers_note: str | None
    candidate_note: str | None


@dataclass(frozen=True, repr=False)
class Duality(_OfAProblem):
    """The dual of a problem, and the two optimal values."""

    kind: Literal["lagrange", "wolfe"]
    kept: list[str]
    multiplier_names: dict[str, str]
    lagrangian: str | None
    dual_function: str | None
    finite_where: list[str] | None
    dual_problem: str | None
    note: str | None
    primal_value: Number | None
    primal_attained: Fact
    primal_solution: dict[str, Number] | None
    primal_reason: str | None
    dual_value: Number | None
    dual_attained: Fact
    dual_solution: dict[str, Number] | None
    dual_reason: str | None
    gap: Number | None
    strong_duality: Fact
    strong_duality_reason: str | None
    bound: Bound | None
    parameter_cases: "list[DualityCase] | None"

    def _summary(self) -> str:
        return f"primal {self.primal_value}, dual {self.dual_value}"


@dataclass(frozen=True, repr=False)
class DualityCase(Duality):
    condition: str


@dataclass(frozen=True)
class Step(Record):
    id: str
    rule: str
    about: str
    shows: dict[str, bool]
    reason: str
    rests_on_solver: bool


@dataclass(frozen=True)
class Proof(Record):
    candidate: int
    condition: str | None
    is_empty: bool
    about: str | None
    typed_point: dict[str, str]
    verdict: Verdict
    maybe_reason: Literal["not_strict", "order_too_low", "undecided"] | None
    order: int | None
    rounded: Fact
    facts: dict[str, bool] | None
    point: dict[str, str] | None
    objective: str | None
    multipliers: dict[str, str] | None
    reason: str | None
    rests_on_solver: bool
    signs_on_trust: list[str]
    left_out: list[str]
    steps: list[Step]


@dataclass(frozen=True)
class Failure(Record):
    proof: int | None
    step: str
    rule: str | None
    reason: str


@dataclass(frozen=True, repr=False)
class Recheck(Result):
    """What the replay of a certificate found. `holds` is None where a step rests on a solver's word."""

    file: str
    name: str | None
    unknowns: list[str] | None
    holds: Fact
    failure: Failure | None
    verdicts: list[Verdict] | None
    sha256: dict[str, str]
    options: dict[str, str | int | None]
    proofs: list[Proof]
    stopped: str | None

    def _summary(self) -> str:
        if self.failure is not None:
            return f"{self.failure.step} fails"
        return self.stopped or f"{', '.join(self.verdicts or ())}{'' if self.holds else ', with steps on trust'}"


@dataclass(frozen=True)
class Mark(Record):
    status: Literal["right", "wrong", "missing", "invalid", "review"]
    score: float | None
    max_score: float
    feedback: str
    answer: str | None
    line: int | None
    overridden: bool


@dataclass(frozen=True)
class Submission(Record):
    file: str
    student: str
    score: float
    max_score: float
    error: str | None
    remarks: list[str]
    answers: dict[str, dict[str, Mark]]


@dataclass(frozen=True, repr=False)
class Grades(Result):
    """The marks of a class."""

    title: str
    submissions: list[Submission]
    statistics: dict[str, dict[str, dict[str, float | None]]]
    notes: list[str]

    def _summary(self) -> str:
        return f"{len(self.submissions)} submissions"


@dataclass(frozen=True)
class Fault(Record):
    message: str
    file: str | None
    line: int | None
    column: int | None


@dataclass(frozen=True)
class Refusal(Record):
    """Bad input, on the command line. The Python functions raise InputError."""

    error: Fault


def as_array(point: Point | None) -> "NDArray[np.float64]":
    """The floats of a point in one vector: variable by variable, and matrices row by row."""
    import numpy as np

    if point is None:
        raise InputError("There is no such point: the result has None there.")

    def flat(entry: Any) -> Iterator[float]:
        return (x for part in entry for x in flat(part)) if isinstance(entry, list) else iter([float(entry)])

    return np.fromiter(flat(list(point.values())), float)
