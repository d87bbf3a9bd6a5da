"""The fields of a report, read off an analysis."""

from contextlib import suppress

from kktcheck.analyses.values import Fields, value, values, vector
from kktcheck.analyses.verify.reasons import rungs_tried, why_open
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import plain
from kktcheck.arithmetic.numbers.real import enclose, sign
from kktcheck.base.budget import for_lack_of_time
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.fact import Statement
from kktcheck.proof.phrases import as_typed, optimum
from kktcheck.proof.verdict import deciding_fact, verdict_of
from kktcheck.report.model import Cone, ConstraintState, Finding, RayTest, Sample, Vector, Verdict, Violation
from kktcheck.search.local.analysis import Analysis

MAX_CONE_ENTRIES = 5000
SECONDS_FOR_RAYS = 1.0

_FINDINGS: tuple[Statement, ...] = (
    "feasible", "licq", "mfcq", "linear", "slater", "slater_refined", "abadie", "convex", "kkt", "multipliers_unique",
    "necessary", "sufficient", "strict_complementarity", "local_optimum", "global_optimum",
    "stationarity", "dual_feasibility", "complementarity",
)  # fmt: skip


def findings(analysis: Analysis) -> Fields:
    def finding(statement: Statement) -> Finding:
        fact = analysis.ledger.get(statement)
        return why_open(analysis, statement) if fact is None else Finding(fact.holds, fact.reason, fact.rests_on_solver)

    return {statement: finding(statement) for statement in _FINDINGS}


def verdict(analysis: Analysis, limit: int | None) -> Fields:
    found, facts = verdict_of(analysis.ledger, limit)
    reason = facts[-1].reason if facts else _what_was_tried(analysis, limit)
    extreme = optimum(analysis.point.form)
    if found.verdict == "YES" and analysis.ledger.holds("kkt") is False:
        why = "the domain ends there" if analysis.point.on_edge else "no constraint qualification holds"
        reason += f" It is a local {extreme} although it is not a KKT point: {why}."
    elif found.maybe_reason == "not_strict":
        reason = f"It is a local {extreme}, but not a strict one. {reason}"
    if found.maybe_reason == "undecided" and "strict_optimum" in analysis.ledger.short_of_time:
        reason = for_lack_of_time(reason)
    return found._asdict() | {"verdict_reason": reason}


def _what_was_tried(analysis: Analysis, limit: int | None) -> str:
    if limit is not None and deciding_fact(analysis.ledger, None) is not None:
        return f"No proof was found that uses only derivatives up to order {limit}."
    return rungs_tried(analysis)


def _state(point: Point, index: int) -> ConstraintState:
    try:
        number = point.value(index)
    except Undecided as reason:
        return ConstraintState(None, "undefined" if isinstance(reason, Undefined) else "undecided")
    try:
        return ConstraintState(
            value(number), "violated" if point.violates(index) else "inactive" if sign(number) else "active"
        )
    except Undecided:
        return ConstraintState(value(number), "undecided")


def at_point(point: Point) -> Fields:
    states = tuple(_state(point, index) for index in range(len(point.form.rows)))
    fields: Fields = {"point": values(point.coordinates), "constraints": states}
    if all(state.status != "undecided" for state in states):
        rows = zip(point.form.rows, states, strict=True)
        fields["active_set"] = tuple(row.name for row, state in rows if state.status == "active" and not row.equality)
    with suppress(Undecided):
        if point.violated_domain_condition is None:
            fields["objective"] = value(as_typed(point.form, point.value(OBJECTIVE)))
    return fields


def largest_violation(point: Point) -> Fields:
    with attempt():
        violated = point.violations
        if len(violated) == 1 or (violated and all(enclose(point.value(i)).is_finite() for i in violated)):
            amount = point.value(violated[0])
            return {"violation": Violation(point.form.rows[violated[0]].name, value(amount * sign(amount)))}
    return {}


def sample(point: Point) -> Sample:
    return Sample(values(point.coordinates), value(as_typed(point.form, point.value(OBJECTIVE))))


def linearized_cone(analysis: Analysis) -> Fields:
    point, tucker, size = analysis.point, analysis.linearized_cone, analysis.point.form.size

    def fits(count: int) -> bool:
        return count * size <= MAX_CONE_ENTRIES

    rows = lineality = None
    rays: tuple[Vector, ...] | None = None
    if fits(len(point.binding)):
        rows = tuple((point.form.rows[i].name, vector(point.gradient(i), size)) for i in sorted(point.binding))
    with attempt(SECONDS_FOR_RAYS):
        if fits(tucker.lineality_dimension):
            lineality = tuple(vector(plain(v), size) for v in tucker.lineality)
    with attempt(SECONDS_FOR_RAYS):
        if not tucker.loose:
            rays = ()
        elif fits(len(set(tucker.loose) & set(point.jacobian.basis))) and fits(len(tucker.cone.rays)):
            rays = tuple(vector(plain(v), size) for v in tucker.cone.rays)
    return {"linearized_cone": Cone(rows, rays, lineality, tucker.lineality_dimension)}


def ray_test(analysis: Analysis, limit: int | None) -> Fields:
    ledger = analysis.ledger
    if ledger.get("ray_falls") is None:
        return {}
    outcome: Verdict = "NO" if ledger.holds("ray_falls") else "YES" if ledger.holds("rays_rise") else "MAYBE"
    remark = ""
    if outcome == "YES" and ledger.holds("strict_optimum") is False:
        remark = f"Straight lines miss what happens along a curve. {ledger['strict_optimum'].reason}"
    elif outcome == "NO" and ledger.holds("local_optimum"):
        remark = "The improving line leaves the feasible set at once, and no feasible curve follows it closely enough."
    return {"ray_test": RayTest(outcome, tuple(ledger["ray_falls"].reason.splitlines()), remark)}
