"""The report of `verify`. Every field starts undecided, so a run that is cut short still has one."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, TypeVar

from kktcheck.proof.certificates.records import Certificate, Proof
from kktcheck.report.keys import computed, inline, key, record
from kktcheck.report.rulings import Ruling

T = TypeVar("T")
Verdict = Literal["YES", "NO", "MAYBE"]
MaybeReason = Literal["not_strict", "order_too_low", "undecided"]

# These are the meanings of the keys that several reports share.
FILE = "The path as given."
PARAMETER_CASES = "A whole report for each case of the symbolic parameters, if there are several."
RESTS_ON_SOLVER = "The names of the answers that may rest on the word of z3 or of a search."
STOPPED = "Why work ended early: the time limit, a crash or lack of memory. What is stated is proved all the same."


@record("Number")
class Value:
    """A real number, or a formula in symbolic parameters."""

    exact: str | None = key("Text that a problem file accepts, or null where only an enclosure is known.")
    approx: float | None = key("A float, or null for a formula, for `inf` and `-inf`, and beyond the range of floats.")
    decimal: str
    """It has about ten significant digits at any size, and is empty for a formula."""


Vector = tuple[Value, ...]
"""It has one value for each of `Statement.unknowns`."""

PointVector = Annotated[Vector, "by variable"]
"""The JSON gives such a vector as a map from each variable to its value, in the variable's shape."""

Multiplier = Value | tuple[tuple[Value, ...], ...]
"""The multiplier of a matrix constraint is a list of rows."""


@dataclass(frozen=True)
class Finding:
    """A fact is True or False only when proved. `reason` says why, or else why it is open."""

    holds: bool | None = None
    reason: str = ""
    rests_on_solver: bool = False
    was_sought: bool = False
    """A search for this open fact failed. Tables leave out the other open facts, which mostly do not apply."""


def _holds(finding: Finding) -> bool | None:
    return finding.holds


def fact(meaning: str, name: str = "") -> Any:
    """Declare a `Finding`, whose key says only whether it holds."""
    return key(meaning, name, default=Finding(), view=_holds)


def sentence(meaning: str, name: str = "") -> Any:
    """Declare a text whose key is null while it is empty."""
    return key(meaning, name, default="", or_null=True)


@dataclass(frozen=True)
class VariableLayout:
    """`positions` gives the place in a Vector of each entry of the variable, row by row."""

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


@record()
class Statement:
    """This is the problem as it was read."""

    name: str | None = key("The problem's name.")
    variables: tuple[VariableLayout, ...]
    unknowns: tuple[str, ...] = key("The names of the scalar unknowns, in order.")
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


@record()
class ConstraintState:
    value: Value | None = key("The value of `h` in `h <= 0` or `l` in `l = 0`, or the largest eigenvalue in `H << 0`.")
    status: Literal["active", "inactive", "violated", "undefined", "undecided"] = key("How it stands at the point.")


@record()
class Constraint:
    text: str = key("The constraint as it was read.")
    state: ConstraintState = inline()


@record()
class Violation:
    constraint: str = key("The constraint's name.")
    amount: Value = key("By how much it is violated.")


@record("LinearizedCone")
class Cone:
    rows: tuple[tuple[str, Vector], ...] | None
    """Each is (constraint, gradient), for `gradient . d <= 0`, or `= 0` for an equality."""
    rays: tuple[Vector, ...] | None = key("Its extreme rays, in the order of `unknowns`, or null if they are too many.")
    lineality: tuple[Vector, ...] | None = key("A basis of its lineality space, or null if that is too long.")
    lineality_dimension: int = key("The dimension of its lineality space.")


@record()
class Subgradient:
    constraint: str | None = key("The constraint's name, or null for the function that is minimised.")
    vector: PointVector = key("The subgradient that the KKT conditions use.")


@record()
class Sample:
    point: PointVector = key("A feasible point nearby with a better objective value.")
    objective: Value = key("The objective's value there.")


@record()
class NearbyPoint:
    point: PointVector = key(
        "The nearest proved KKT point that a search outwards from the candidate finds.", "nearest_kkt_point"
    )
    distance: Value = key("Its Euclidean distance from the candidate.", "nearest_kkt_distance")
    tolerance: str | None = key(
        "A `--tolerance` under which the candidate stands for that point, if there is one.", "accepting_tolerance"
    )


@record()
class RayTest:
    outcome: Verdict | None = key("The verdict along straight lines alone.", "ray_test", default=None)
    steps: tuple[str, ...] = key("A sentence for each order of that test.", "ray_test_steps", default=())
    remark: str = sentence("Why that test differs from the verdict.", "ray_test_remark")


@record()
class Direction:
    vector: PointVector = key("The direction `d`.")
    linearized: bool | None = key("It is in the linearized cone.", default=None)
    tangent: bool | None = key("It is in the tangent cone.", default=None)
    ray_feasible: bool | None = key("`x + t*d` is feasible for all small `t > 0`.", default=None)
    secant: bool | None = key("`x + t*d` is feasible for some `t > 0`.", default=None)
    descent: bool | None = key("`x + t*d` has a better objective value for all small `t > 0`.", default=None)
    reason: str = sentence("Why some of these facts are null.")


@dataclass(frozen=True)
class Conditions:
    """A worked solution shows these formulas. One that is too long, or does not exist, is None.

    `symbols` names each constraint's multiplier. `penalty` is what the Lagrangian adds to the function minimised, and
    `slopes` are the Lagrangian's partial derivatives.
    """

    symbols: tuple[str, ...]
    penalty: str | None = None
    slopes: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Derivatives:
    """A worked solution shows the gradient of the function minimised, and at a KKT point the Lagrangian's Hessian."""

    gradient: Vector
    hessian: tuple[Vector, ...] | None = None


@record("Case")
class ParameterCase(Generic[T]):
    """The report holds for those values of the symbolic parameters that meet `condition`."""

    condition: str = key("The values of the parameters that this report is about.")
    report: T = inline()


@record()
class RuledClaims:
    rulings: dict[str, Ruling]
    """There is one for each claim, in file order."""

    @classmethod
    def of(cls, statement: Statement | None, judged: Mapping[str, Ruling]) -> "RuledClaims":
        """Only the outermost report judges claims, or says that work stopped before it could."""
        elsewhere = Ruling(None, explanation="It is ruled on for the whole report, and not for one point or case.")
        return cls({name: judged.get(name, elsewhere) for name in (statement.claims if statement else ())})

    @property
    @computed("Whether each claim holds, or null if the file has no claims.")
    def claims(self) -> dict[str, bool | None] | None:
        return {name: ruling.holds for name, ruling in self.rulings.items()} or None

    @property
    @computed("The reason for the ruling on each claim.")
    def claim_reasons(self) -> dict[str, str | None] | None:
        return {name: ruling.explanation or None for name, ruling in self.rulings.items()} or None


@record("Verification")
class Report:
    """This is what is proved about one candidate."""

    file: str = key(FILE)
    statement: Statement | None = inline(default=None)
    typed: PointVector | None = key("The candidate as typed.", "typed_point", default=None)
    point: PointVector | None = key("The point that every fact describes.", default=None)
    rounded: bool | None = key("The typed decimals stand for another point.", default=None)
    rounding_note: str = sentence("Which point the decimals stand for, and how far away it is.")
    substitute: str = ""
    """With `rounded`, it says in a few words which point that is and how far away."""
    violation: Violation | None = key("The largest violation of a constraint by the point as typed.", default=None)
    objective: Value | None = key("The objective as typed, at `point`.", default=None)
    feasible: Finding = fact("The point is in the domain and meets every constraint.")
    constraints: tuple[ConstraintState, ...] | None = None

    @property
    @computed("Each constraint at `point`, by name.", "constraints")
    def constraints_by_name(self) -> dict[str, Constraint] | None:
        if self.statement is None or self.constraints is None:
            return None
        pairs = zip(self.statement.constraints, self.constraints, strict=True)
        return {given.name: Constraint(given.text, state) for given, state in pairs}

    active_set: tuple[str, ...] | None = key("The names of the active inequalities, in file order.", default=None)

    licq: Finding = fact("The linear independence constraint qualification holds.", "qualifications.licq")
    mfcq: Finding = fact("The Mangasarian-Fromovitz constraint qualification holds.", "qualifications.mfcq")
    linear: Finding = fact("Every active constraint is affine.", "qualifications.linear")
    slater: Finding = fact("Slater's condition holds.", "qualifications.slater")
    slater_refined: Finding = fact(
        "Slater's condition holds once affine inequalities need not be strict.", "qualifications.slater_refined"
    )
    abadie: Finding = fact("The tangent cone equals the linearized cone.", "qualifications.abadie")
    slater_point: PointVector | None = key("A point that proves Slater's condition or its refined form.", default=None)
    convex: Finding = fact("The problem is convex.")
    linearized_cone: Cone | None = key("The linearized cone at `point`.", default=None)

    kkt: Finding = fact("The point is a KKT point.")

    @property
    @computed("The same as `feasible`.", "kkt_conditions.primal_feasibility")
    def primal_feasibility(self) -> bool | None:
        return self.feasible.holds

    stationarity: Finding = fact(
        "Some multipliers of the active constraints make the Lagrangian stationary.", "kkt_conditions.stationarity"
    )
    dual_feasibility: Finding = fact(
        "Those multipliers can be chosen with the right signs.", "kkt_conditions.dual_feasibility"
    )
    complementarity: Finding = fact("Inactive inequalities have the multiplier 0.", "kkt_conditions.complementarity")
    multipliers: dict[str, Multiplier] | None = key(
        "At a KKT point, each constraint's multiplier: a number, or a list of rows for a matrix.", default=None
    )
    subgradients: tuple[Subgradient, ...] = key("At a KKT point, one for each function with a kink.", default=())
    multipliers_unique: Finding = fact("No other multipliers meet the KKT conditions.")
    sensitivities: dict[str, str] = key(
        "By constraint, a sentence on what its multiplier means, where that is proved.", default_factory=dict
    )

    necessary: Finding = fact("The second-order necessary condition holds.", "second_order.necessary")
    sufficient: Finding = fact("The second-order sufficient condition holds.", "second_order.sufficient")
    strict_complementarity: Finding = fact("Strict complementarity holds.", "second_order.strict_complementarity")

    verdict: Verdict = key("`YES` for a strict local optimum, and `NO` for no local optimum.", default="MAYBE")
    verdict_reason: str = sentence("Why that is the verdict.", "reason")
    order: int | None = key(
        "The order of the derivatives that decided the verdict, or null if another argument did.", default=None
    )
    maybe_reason: MaybeReason | None = key("Why the verdict is `MAYBE`.", default="undecided")
    local_optimum: Finding = fact("The point is a local optimum, strict or not.")
    global_optimum: Finding = fact("The point is a global optimum.")
    kind: Literal["minimum", "maximum", "saddle", "flat", "not_critical"] | None = key(
        "What the point is for `f` on the feasible set, whatever the problem's sense.", default=None
    )
    kind_reason: str = ""
    """It says why the kind is open."""
    directions: tuple[Direction, ...] | None = key("The facts about each of the file's directions.", default=None)
    descent_direction: PointVector | None = key("A direction that improves the objective.", default=None)
    better_point: Sample | None = inline("better_", default=None)
    nearest_kkt_point: NearbyPoint | None = inline(default=None)
    ray_test: RayTest = inline(default=RayTest())
    claims: dict[str, Ruling] = field(default_factory=dict)
    """These are the claims that have been judged. With no candidate, a report has nothing else."""

    @property
    @computed(None)
    def ruled_claims(self) -> RuledClaims:
        return RuledClaims.of(self.statement, self.claims)

    parameter_cases: "tuple[ParameterCase[Report], ...]" = key(PARAMETER_CASES, default=(), or_null=True)

    @property
    @computed("By the name of each fact, and for `kind`: why it holds, fails or is null.")
    def reasons(self) -> dict[str, str | None]:
        return {name: one.reason or None for name, one in self.findings.items()} | {"kind": self.kind_reason or None}

    @property
    @computed(RESTS_ON_SOLVER)
    def rests_on_solver(self) -> tuple[str, ...]:
        answers = {
            "rounded": self.rounded,
            "verdict": None if self.maybe_reason == "undecided" else self.verdict,
            **{name: one.holds for name, one in self.findings.items()},
            "kind": self.kind,
            "ray_test": self.ray_test.outcome,
            "directions": self.directions,
        }
        trusted = self.trusted | {name for name, one in self.findings.items() if one.rests_on_solver}
        return names_on_trust(answers, answers if self.trusts_signs else trusted, self.claims)

    stopped: str | None = key(STOPPED, default=None)

    trusted: frozenset[str] = frozenset()
    """These are the answers that rest on a solver's word, among those that are no `Finding`."""
    trusts_signs: bool = False
    """A sign of the symbolic parameters was taken on z3's word, so every answer may rest on it."""
    depends_on_parameters: bool = False
    """It is proved that the verdict is not the same for all their values."""
    conditions: Conditions | None = None
    derivatives: Derivatives | None = None
    blank_certificate: Certificate | None = field(default=None, repr=False)
    drafts: tuple[Proof, ...] = field(default=(), repr=False)
    """Where a certificate is asked for, these hold one with the problem alone, and this candidate's proofs."""
    lacks_certificate: bool = False
    """A certificate was asked for and could not be written."""

    @property
    def findings(self) -> dict[str, Finding]:
        return {name: one for name, one in vars(self).items() if isinstance(one, Finding)}


def names_on_trust(
    answers: Mapping[str, object], trusted: Container[str], claims: Mapping[str, Ruling]
) -> tuple[str, ...]:
    """Return the names of the answers and claims that are decided and rest on a solver's word."""
    names = [name for name, answer in answers.items() if answer is not None and name in trusted]
    names += [f"claims.{name}" for name, one in claims.items() if one.holds is not None and one.rests_on_solver]
    return tuple(names)
