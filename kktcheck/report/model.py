"""The report of `verify`. Every field starts undecided, so a run that is cut short still has one."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from kktcheck.proof.certificates.records import Certificate, Proof
from kktcheck.report.rulings import Ruling

T = TypeVar("T")
Verdict = Literal["YES", "NO", "MAYBE"]


@dataclass(frozen=True)
class Value:
    """A real number. `exact` is problem-file text, or None where only an enclosure is known.

    `approx` is None beyond the range of floats; `decimal` has about ten significant digits at any size. A formula in
    symbolic parameters has neither.
    """

    exact: str | None
    approx: float | None
    decimal: str


Vector = tuple[Value, ...]
"""One value for each of `Statement.unknowns`."""

Multiplier = Value | tuple[tuple[Value, ...], ...]
"""That of a matrix constraint is a list of rows."""


@dataclass(frozen=True)
class Finding:
    """A fact: True or False only when proved. `reason` says why, or what was tried, in plain words."""

    holds: bool | None = None
    reason: str = ""
    rests_on_solver: bool = False


@dataclass(frozen=True)
class VariableLayout:
    """A user's variable. `positions` gives each entry's place in a Vector, row by row."""

    name: str
    shape: tuple[int, ...]
    positions: tuple[int, ...]


@dataclass(frozen=True)
class ConstraintText:
    """`standard` is the function h of `h <= 0`, or l of `l = 0`. For a matrix it is H of `H << 0`."""

    name: str
    text: str
    standard: str
    equality: bool
    is_matrix: bool = False


@dataclass(frozen=True)
class DomainText:
    text: str
    origin: Literal["domain", "constraints", "function"]


@dataclass(frozen=True)
class Statement:
    """The problem as it was read."""

    name: str | None
    variables: tuple[VariableLayout, ...]
    unknowns: tuple[str, ...]
    maximize: bool
    objective: str
    constraints: tuple[ConstraintText, ...]
    domain: tuple[DomainText, ...]
    convention: Literal["plus", "minus"]
    order_limit: int | None
    claims: tuple[str, ...]
    parameters: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()

    @property
    def sense(self) -> str:
        return "maximum" if self.maximize else "minimum"


@dataclass(frozen=True)
class ConstraintState:
    """`value` is that of the standard function, or a matrix's largest eigenvalue: a violation's size."""

    value: Value | None
    status: Literal["active", "inactive", "violated", "undefined", "undecided"]


@dataclass(frozen=True)
class Violation:
    constraint: str
    amount: Value


@dataclass(frozen=True)
class Cone:
    """The linearized cone. `rows` holds (constraint, gradient) for `gradient . d <= 0`, or `= 0` for an equality.

    A list is None when it is too long.
    """

    rows: tuple[tuple[str, Vector], ...] | None
    rays: tuple[Vector, ...] | None
    lineality: tuple[Vector, ...] | None
    lineality_dimension: int


@dataclass(frozen=True)
class Subgradient:
    """The one that the KKT conditions use at a kink: of a constraint, or with no name of the function minimised."""

    constraint: str | None
    vector: Vector


@dataclass(frozen=True)
class Sample:
    """A feasible point and the objective's value there."""

    point: Vector
    objective: Value


@dataclass(frozen=True)
class NearbyPoint:
    """A proved KKT point, its Euclidean distance, and a `--tolerance` that would accept the candidate for it.

    `tolerance` is None when no tolerance would, as for an exact candidate.
    """

    point: Vector
    distance: Value
    tolerance: str | None


@dataclass(frozen=True)
class RayTest:
    """The straight-line test. `steps` has a sentence for each order; `remark` explains a clash with the verdict."""

    outcome: Verdict | None = None
    steps: tuple[str, ...] = ()
    remark: str = ""


@dataclass(frozen=True)
class Direction:
    vector: Vector
    linearized: bool | None = None
    tangent: bool | None = None
    ray_feasible: bool | None = None
    secant: bool | None = None
    descent: bool | None = None


@dataclass(frozen=True)
class Conditions:
    """For a worked solution, as problem-file text. `symbols` has each constraint's multiplier.

    `penalty` is what the Lagrangian adds to the function minimised, and `slopes` are its partial derivatives. What is
    too long, or does not exist, is None.
    """

    symbols: tuple[str, ...]
    penalty: str | None = None
    slopes: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Derivatives:
    """For a worked solution: the gradient of the function minimised, and at a KKT point the Lagrangian's Hessian."""

    gradient: Vector
    hessian: tuple[Vector, ...] | None = None


@dataclass(frozen=True)
class ParameterCase(Generic[T]):
    """The report for those values of the symbolic parameters that meet `condition`."""

    condition: str
    report: T


@dataclass(frozen=True)
class Report:
    """What is known of one candidate. With `rounded`, it describes `point`, for which `typed` stands."""

    file: str
    statement: Statement | None = None
    typed: Vector | None = None
    point: Vector | None = None
    rounded: bool | None = None
    rounding_note: str = ""
    substitute: str = ""
    """With `rounded`, it says in a few words which point that is and how far away."""
    violation: Violation | None = None
    """It is the largest violation of the point as typed."""
    objective: Value | None = None
    feasible: Finding = Finding()
    constraints: tuple[ConstraintState, ...] | None = None
    active_set: tuple[str, ...] | None = None

    licq: Finding = Finding()
    mfcq: Finding = Finding()
    linear: Finding = Finding()
    slater: Finding = Finding()
    slater_refined: Finding = Finding()
    slater_point: Vector | None = None
    abadie: Finding = Finding()
    convex: Finding = Finding()
    linearized_cone: Cone | None = None

    kkt: Finding = Finding()
    stationarity: Finding = Finding()
    dual_feasibility: Finding = Finding()
    complementarity: Finding = Finding()
    multipliers: dict[str, Multiplier] | None = None
    subgradients: tuple[Subgradient, ...] = ()
    multipliers_unique: Finding = Finding()
    sensitivities: dict[str, str] = field(default_factory=dict)
    """For a constraint, a sentence on what its multiplier means, where that is proved."""

    necessary: Finding = Finding()
    sufficient: Finding = Finding()
    strict_complementarity: Finding = Finding()

    verdict: Verdict = "MAYBE"
    verdict_reason: str = ""
    order: int | None = None
    maybe_reason: Literal["not_strict", "order_too_low", "undecided"] | None = "undecided"
    local_optimum: Finding = Finding()
    global_optimum: Finding = Finding()
    kind: Literal["minimum", "maximum", "saddle", "flat", "not_critical"] | None = None
    kind_reason: str = ""
    """It says so if the kind is open for lack of time."""
    descent_direction: Vector | None = None
    better_point: Sample | None = None
    nearest_kkt_point: NearbyPoint | None = None
    ray_test: RayTest = RayTest()
    directions: tuple[Direction, ...] | None = None
    claims: dict[str, Ruling] = field(default_factory=dict)
    """Those of `statement.claims` that have been judged. With no candidate, a report has nothing else."""

    conditions: Conditions | None = None
    derivatives: Derivatives | None = None
    parameter_cases: tuple["ParameterCase[Report]", ...] = ()
    depends_on_parameters: bool = False
    """It is proved that the verdict is not the same for all their values."""
    blank_certificate: Certificate | None = field(default=None, repr=False)
    drafts: tuple[Proof, ...] = field(default=(), repr=False)
    """Where a certificate is asked for: one with the problem alone, and this candidate's proofs."""
    lacks_certificate: bool = False
    """One was asked for and could not be written."""
    stopped: str | None = None
    """Why work ended early (time ran out, the worker died), or None when it finished."""
    trusted: frozenset[str] = frozenset()
    """These are the answers that rest on a solver's word, among those that are no `Finding`."""
    trusts_signs: bool = False
    """A sign of the symbolic parameters was taken on z3's word, so every answer may rest on it."""

    @property
    def findings(self) -> dict[str, Finding]:
        return {name: fact for name, fact in vars(self).items() if isinstance(fact, Finding)}

    @property
    def rests_on_solver(self) -> tuple[str, ...]:
        answers = {
            "rounded": self.rounded,
            "verdict": None if self.maybe_reason == "undecided" else self.verdict,
            **{name: fact.holds for name, fact in self.findings.items()},
            "kind": self.kind,
            "ray_test": self.ray_test.outcome,
            "directions": self.directions,
        }
        trusted = self.trusted | {name for name, fact in self.findings.items() if fact.rests_on_solver}
        return names_on_trust(answers, answers if self.trusts_signs else trusted, self.claims)


def names_on_trust(
    answers: Mapping[str, object], trusted: Container[str], claims: Mapping[str, Ruling]
) -> tuple[str, ...]:
    """Return the names of the answers and claims that are decided and rest on a solver's word."""
    names = [name for name, answer in answers.items() if answer is not None and name in trusted]
    names += [f"claims.{name}" for name, one in claims.items() if one.holds is not None and one.rests_on_solver]
    return tuple(names)
