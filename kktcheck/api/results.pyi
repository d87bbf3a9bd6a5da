# `python -m tools.derive` writes this file from the keys that the result model declares. Do not edit it.
# fmt: off

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from kktcheck.api.records import Numeric, Record, Result, Solution

Point: TypeAlias = dict[str, Any]
Multipliers: TypeAlias = dict[str, Any]

@dataclass(frozen=True)
class Number(Numeric):
    """A real number, or a formula in symbolic parameters."""
    exact: str | None
    """Text that a problem file accepts, or null where only an enclosure is known."""
    approx: float | None
    """A float, or null for a formula, for `inf` and `-inf`, and beyond the range of floats."""

@dataclass(frozen=True)
class Verification(Solution):
    """This is what is proved about one candidate."""
    file: str
    """The path as given."""
    name: str | None
    """The problem's name."""
    unknowns: list[str] | None
    """The names of the scalar unknowns, in order."""
    typed_point: Point | None
    """The candidate as typed."""
    point: Point | None
    """The point that every fact describes."""
    rounded: bool | None
    """The typed decimals stand for another point."""
    rounding_note: str | None
    """Which point the decimals stand for, and how far away it is."""
    violation: Violation | None
    """The largest violation of a constraint by the point as typed."""
    objective: Number | None
    """The objective as typed, at `point`."""
    feasible: bool | None
    """The point is in the domain and meets every constraint."""
    constraints: dict[str, Constraint] | None
    """Each constraint at `point`, by name."""
    active_set: list[str] | None
    """The names of the active inequalities, in file order."""
    qualifications: Qualifications
    slater_point: Point | None
    """A point that proves Slater's condition or its refined form."""
    convex: bool | None
    """The problem is convex."""
    linearized_cone: LinearizedCone | None
    """The linearized cone at `point`."""
    kkt: bool | None
    """The point is a KKT point."""
    kkt_conditions: KktConditions
    multipliers: Multipliers | None
    """At a KKT point, each constraint's multiplier: a number, or a list of rows for a matrix."""
    subgradients: list[Subgradient]
    """At a KKT point, one for each function with a kink."""
    multipliers_unique: bool | None
    """No other multipliers meet the KKT conditions."""
    sensitivities: dict[str, str]
    """By constraint, a sentence on what its multiplier means, where that is proved."""
    second_order: SecondOrder
    verdict: Literal["YES", "NO", "MAYBE"]
    """`YES` for a strict local optimum, and `NO` for no local optimum."""
    reason: str | None
    """Why that is the verdict."""
    order: int | None
    """The order of the derivatives that decided the verdict, or null if another argument did."""
    maybe_reason: Literal["not_strict", "order_too_low", "undecided"] | None
    """Why the verdict is `MAYBE`."""
    local_optimum: bool | None
    """The point is a local optimum, strict or not."""
    global_optimum: bool | None
    """The point is a global optimum."""
    kind: Literal["minimum", "maximum", "saddle", "flat", "not_critical"] | None
    """What the point is for `f` on the feasible set, whatever the problem's sense."""
    directions: list[Direction] | None
    """The facts about each of the file's directions."""
    descent_direction: Point | None
    """A direction that improves the objective."""
    better_point: Point | None
    """A feasible point nearby with a better objective value."""
    better_objective: Number | None
    """The objective's value there."""
    nearest_kkt_point: Point | None
    """The nearest proved KKT point that a search outwards from the candidate finds."""
    nearest_kkt_distance: Number | None
    """Its Euclidean distance from the candidate."""
    accepting_tolerance: str | None
    """A `--tolerance` under which the candidate stands for that point, if there is one."""
    ray_test: Literal["YES", "NO", "MAYBE"] | None
    """The verdict along straight lines alone."""
    ray_test_steps: list[str]
    """A sentence for each order of that test."""
    ray_test_remark: str | None
    """Why that test differs from the verdict."""
    claims: dict[str, bool | None] | None
    """Whether each claim holds, or null if the file has no claims."""
    claim_reasons: dict[str, str | None] | None
    """The reason for the ruling on each claim."""
    parameter_cases: list[VerificationCase] | None
    """A whole report for each case of the symbolic parameters, if there are several."""
    reasons: dict[str, str | None]
    """By the name of each fact, and for `kind`: why it holds, fails or is null."""
    rests_on_solver: list[str]
    """The names of the answers that may rest on the word of z3 or of a search."""
    stopped: str | None
    """Why work ended early: the time limit, a crash or lack of memory. What is stated is proved all the same."""

@dataclass(frozen=True)
class Violation(Record):
    constraint: str
    """The constraint's name."""
    amount: Number
    """By how much it is violated."""

@dataclass(frozen=True)
class Constraint(Record):
    text: str
    """The constraint as it was read."""
    value: Number | None
    """The value of `h` in `h <= 0` or `l` in `l = 0`, or the largest eigenvalue in `H << 0`."""
    status: Literal["active", "inactive", "violated", "undefined", "undecided"]
    """How it stands at the point."""

@dataclass(frozen=True)
class Qualifications(Record):
    licq: bool | None
    """The linear independence constraint qualification holds."""
    mfcq: bool | None
    """The Mangasarian-Fromovitz constraint qualification holds."""
    linear: bool | None
    """Every active constraint is affine."""
    slater: bool | None
    """Slater's condition holds."""
    slater_refined: bool | None
    """Slater's condition holds once affine inequalities need not be strict."""
    abadie: bool | None
    """The tangent cone equals the linearized cone."""

@dataclass(frozen=True)
class LinearizedCone(Record):
    rays: list[list[Number]] | None
    """Its extreme rays, in the order of `unknowns`, or null if they are too many."""
    lineality: list[list[Number]] | None
    """A basis of its lineality space, or null if that is too long."""
    lineality_dimension: int
    """The dimension of its lineality space."""

@dataclass(frozen=True)
class KktConditions(Record):
    primal_feasibility: bool | None
    """The same as `feasible`."""
    stationarity: bool | None
    """Some multipliers of the active constraints make the Lagrangian stationary."""
    dual_feasibility: bool | None
    """Those multipliers can be chosen with the right signs."""
    complementarity: bool | None
    """Inactive inequalities have the multiplier 0."""

@dataclass(frozen=True)
class Subgradient(Record):
    constraint: str | None
    """The constraint's name, or null for the function that is minimised."""
    vector: Point
    """The subgradient that the KKT conditions use."""

@dataclass(frozen=True)
class SecondOrder(Record):
    necessary: bool | None
    """The second-order necessary condition holds."""
    sufficient: bool | None
    """The second-order sufficient condition holds."""
    strict_complementarity: bool | None
    """Strict complementarity holds."""

@dataclass(frozen=True)
class Direction(Record):
    vector: Point
    """The direction `d`."""
    linearized: bool | None
    """It is in the linearized cone."""
    tangent: bool | None
    """It is in the tangent cone."""
    ray_feasible: bool | None
    """`x + t*d` is feasible for all small `t > 0`."""
    secant: bool | None
    """`x + t*d` is feasible for some `t > 0`."""
    descent: bool | None
    """`x + t*d` has a better objective value for all small `t > 0`."""
    reason: str | None
    """Why some of these facts are null."""

@dataclass(frozen=True)
class VerificationCase(Verification):
    condition: str
    """The values of the parameters that this report is about."""

@dataclass(frozen=True)
class Enumeration(Solution):
    """These are the KKT points of a problem, and its global optimum."""
    file: str
    """The path as given."""
    name: str | None
    """The problem's name."""
    unknowns: list[str] | None
    """The names of the scalar unknowns, in order."""
    points: list[Verification]
    """The isolated KKT points, best first."""
    families: list[Family]
    """The sets of infinitely many KKT points."""
    irregular_points: list[Verification]
    """The other feasible points where MFCQ fails, a root or the domain ends, or a function has a kink."""
    irregular_families: list[Family]
    """The sets of infinitely many irregular points."""
    complete: bool | None
    """These lists miss nothing. It is true or null, and never false."""
    complete_reason: str | None
    """Why nothing is missing, or what may be."""
    optimum: Optimum
    """The global optimum."""
    cases: list[Case] | None
    """The case analysis, with `--cases`."""
    claims: dict[str, bool | None] | None
    """Whether each claim holds, or null if the file has no claims."""
    claim_reasons: dict[str, str | None] | None
    """The reason for the ruling on each claim."""
    parameter_cases: list[EnumerationCase] | None
    """A whole report for each case of the symbolic parameters, if there are several."""
    rests_on_solver: list[str]
    """The names of the answers that may rest on the word of z3 or of a search."""
    stopped: str | None
    """Why work ended early: the time limit, a crash or lack of memory. What is stated is proved all the same."""

@dataclass(frozen=True)
class Family(Record):
    dimension: int
    """The dimension of the set."""
    equations: list[str]
    """Equations that its points satisfy. There may be none."""
    sample: Point
    """One of its points."""
    objective: Number
    """The objective at the sample."""

@dataclass(frozen=True)
class Optimum(Record):
    status: Literal["attained", "not_attained", "unbounded", "infeasible", "unknown"]
    """Whether the problem has an optimum."""
    value: Number | None
    """The optimal value, or the infimum or supremum."""
    points: list[Point]
    """The optimal isolated points, and a sample of each optimal family."""
    reason: str | None
    """Why the status holds."""

@dataclass(frozen=True)
class Case(Record):
    title: str
    """What is assumed in this case."""
    equations: list[str]
    """The equations that were solved."""
    solutions: list[CaseSolution]
    """Their isolated real solutions."""
    note: str | None
    """What else came of them: no solution, a family or a gap."""

@dataclass(frozen=True)
class CaseSolution(Record):
    point: Point
    """The values of the variables."""
    multipliers: dict[str, Number]
    """The values of the multipliers, by constraint."""
    kept: bool
    """The solution was kept."""
    outcome: str
    """Why it was kept or rejected."""

@dataclass(frozen=True)
class EnumerationCase(Enumeration):
    condition: str
    """The values of the parameters that this report is about."""

@dataclass(frozen=True)
class Duality(Solution):
    """This is the dual of a problem, with the two optimal values. All is in the sense of the objective as typed."""
    file: str
    """The path as given."""
    name: str | None
    """The problem's name."""
    unknowns: list[str] | None
    """The names of the scalar unknowns, in order."""
    kind: Literal["lagrange", "wolfe"]
    """Which dual this is."""
    kept: list[str]
    """The names of the constraints that are kept in the domain."""
    multiplier_names: dict[str, str]
    """The constraint that each multiplier belongs to."""
    lagrangian: str | None
    """The Lagrangian, as a formula."""
    dual_function: str | None
    """The dual function, or null where no closed form is found."""
    finite_where: list[str] | None
    """The conditions under which that formula holds."""
    dual_problem: str | None
    """The dual problem, as the text of a problem file."""
    note: str | None
    """What those conditions leave out, or why there is no formula."""
    primal_value: Number | None
    """That problem's optimal value."""
    primal_attained: bool | None
    """The value is attained."""
    primal_solution: dict[str, Number] | None
    """A solution, by the name of each scalar."""
    primal_reason: str | None
    """Why that is the value, or the bounds on it that are proved."""
    dual_value: Number | None
    """That problem's optimal value."""
    dual_attained: bool | None
    """The value is attained."""
    dual_solution: dict[str, Number] | None
    """A solution, by the name of each scalar."""
    dual_reason: str | None
    """Why that is the value, or the bounds on it that are proved."""
    gap: Number | None
    """The size of the difference of the values. It is 0 for equal infinities."""
    strong_duality: bool | None
    """The two values are equal."""
    strong_duality_reason: str | None
    """Why they are equal, or why not."""
    bound: Bound | None
    """What the claimed multipliers prove."""
    claims: dict[str, bool | None] | None
    """Whether each claim holds, or null if the file has no claims."""
    claim_reasons: dict[str, str | None] | None
    """The reason for the ruling on each claim."""
    parameter_cases: list[DualityCase] | None
    """A whole report for each case of the symbolic parameters, if there are several."""
    rests_on_solver: list[str]
    """The names of the answers that may rest on the word of z3 or of a search."""
    stopped: str | None
    """Why work ended early: the time limit, a crash or lack of memory. What is stated is proved all the same."""

@dataclass(frozen=True)
class Bound(Record):
    value: Number | None
    """The dual function at the claimed multipliers."""
    objective: Number | None
    """The objective at the candidate."""
    excess: Number | None
    """How far the candidate's objective lies beyond that bound."""
    reason: str
    """Why the bound holds, or why there is none."""
    multipliers_note: str | None
    """Which multipliers were used, if not those typed."""
    candidate_note: str | None
    """Which point was used, if not the one typed."""

@dataclass(frozen=True)
class DualityCase(Duality):
    condition: str
    """The values of the parameters that this report is about."""

@dataclass(frozen=True)
class Recheck(Result):
    """This is what the replay of a certificate found."""
    file: str
    """The path as given."""
    name: str | None
    """The problem's name."""
    unknowns: list[str] | None
    """The names of the scalar unknowns, in order."""
    holds: bool | None
    """Every step holds. It is null where work stopped early, or a step rests on a solver's word."""
    failure: Failure | None
    """The first thing that fails."""
    verdicts: list[Literal["YES", "NO", "MAYBE"]] | None
    """One for each candidate, over all values of the parameters. It is null after a failure."""
    sha256: dict[str, str]
    """The hash of each file, by name."""
    options: dict[str, str | int | None]
    """The options that `verify` was given."""
    proofs: list[Proof]
    """The proofs that hold."""
    stopped: str | None
    """Why work ended early: the time limit, a crash or lack of memory. What is stated is proved all the same."""

@dataclass(frozen=True)
class Failure(Record):
    proof: int | None
    """The proof's number, from 1."""
    step: str
    """The step's `id`, or `hash`, `case` or `claims`."""
    rule: str | None
    """The step's rule."""
    reason: str
    """What is wrong."""

@dataclass(frozen=True)
class Proof(Record):
    candidate: int
    """The candidate's number, from 1."""
    condition: str | None
    """The case of the symbolic parameters that the proof covers."""
    is_empty: bool
    """No admissible value of the parameters is in that case."""
    about: str | None
    """The name of the point that is judged."""
    typed_point: dict[str, str]
    """The candidate as typed."""
    verdict: Literal["YES", "NO", "MAYBE"]
    """The verdict that the steps show."""
    maybe_reason: Literal["not_strict", "order_too_low", "undecided"] | None
    """Why the verdict is `MAYBE`."""
    order: int | None
    """The order of the derivatives that decided the verdict."""
    rounded: bool | None
    """The typed decimals stand for another point."""
    facts: dict[str, bool] | None
    """The facts that the steps show about the point."""
    point: dict[str, str] | None
    """The point that is judged. A value is a fraction, or `~` and a decimal."""
    objective: str | None
    """The objective there."""
    multipliers: dict[str, str] | None
    """The multipliers there."""
    reason: str | None
    """Why that is the verdict."""
    rests_on_solver: bool
    """The verdict rests on the word of z3 or of a search."""
    signs_on_trust: list[str]
    """The signs of symbolic parameters that are taken on z3's word."""
    left_out: list[str]
    """The facts of the original report that the certificate does not prove."""
    steps: list[Step]
    """Each use of a rule."""

@dataclass(frozen=True)
class Step(Record):
    id: str
    """Its name in the certificate."""
    rule: str
    """The rule that it applies."""
    about: str
    """The name of its problem or point, and its direction if it has one."""
    shows: dict[str, bool]
    """The statements that it proves true or false."""
    reason: str
    """Its conclusion, in words."""
    rests_on_solver: bool
    """It rests on the word of z3 or of a search."""

@dataclass(frozen=True)
class Grades(Result):
    """These are the marks of a class."""
    title: str
    """The assignment's title."""
    submissions: list[Submission]
    """The submissions, in the order of the students."""
    statistics: dict[str, dict[str, dict[str, float | None]]]
    """By problem and then by claim: the count of each status, and the `mean` score."""
    notes: list[str]
    """For the instructor: what was skipped, and why work ended early."""

@dataclass(frozen=True)
class Submission(Record):
    file: str
    """The submission's path."""
    student: str
    """The student's name."""
    score: float
    """The points earned, without the answers under review."""
    max_score: float
    """The points that the assignment is worth."""
    error: str | None
    """Why the file could not be read."""
    remarks: list[str]
    """Remarks on the file as a whole."""
    answers: dict[str, dict[str, Mark]]
    """The marks, by problem and then by claim."""

@dataclass(frozen=True)
class Mark(Record):
    status: Literal["right", "wrong", "missing", "invalid", "review"]
    """How the answer was judged."""
    score: float | None
    """The points earned, or null under review."""
    max_score: float
    """The points that the claim is worth."""
    feedback: str
    """What the student is told."""
    answer: str | None
    """The first 60 characters of the answer."""
    line: int | None
    """The answer's line in the file."""
    overridden: bool
    """The instructor set this mark."""

@dataclass(frozen=True)
class Refusal(Record):
    """The command line gives this for bad input. The Python functions raise InputError instead."""
    error: Fault
    """The fault in the input."""

@dataclass(frozen=True)
class Fault(Record):
    message: str
    """What is wrong, and how to mend it."""
    file: str | None
    """The file that has the fault."""
    line: int | None
    """Its line, from 1."""
    column: int | None
    """Its column, from 1."""
