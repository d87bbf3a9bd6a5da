"""The report for programs. Every key is always present, and null where nothing is known."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TextIO, TypeVar

from kktcheck.base.errors import InputError
from kktcheck.report.claims import rulings
from kktcheck.report.duality import Duality, OptimalValue
from kktcheck.report.enumeration import Case, CaseSolution, Enumeration, Family
from kktcheck.report.model import Cone, Direction, Finding, Multiplier, Report, Statement, Value, Vector
from kktcheck.report.recheck import CheckedProof, Recheck
from kktcheck.report.text import defused

Object = dict[str, Any]
_T = TypeVar("_T")

_QUALIFICATIONS = ("licq", "mfcq", "linear", "slater", "slater_refined", "abadie")
_KKT_CONDITIONS = ("stationarity", "dual_feasibility", "complementarity")
_SECOND_ORDER = ("necessary", "sufficient", "strict_complementarity")


class JsonPrinter:
    """Writes one object when there is one result, and a list otherwise."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._objects: list[Object] = []

    def reports(self, reports: Sequence[Report]) -> None:
        self._objects.extend(map(report_object, reports))

    def enumeration(self, found: Enumeration) -> None:
        self._objects.append(enumeration_object(found))

    def duality(self, found: Duality) -> None:
        self._objects.append(duality_object(found))

    def error(self, error: InputError) -> None:
        self._objects.append(error_object(error))

    def finish(self) -> None:
        self._out.write(dumps(self._objects[0] if len(self._objects) == 1 else self._objects))


def dumps(document: Object | list[Object]) -> str:
    return defused(json.dumps(document, indent=2, allow_nan=False), "\\u00") + "\n"


def error_object(error: InputError) -> Object:
    place = error.place
    return {"error": {"message": error.message, "file": place.file, "line": place.line, "column": place.column}}


def report_object(report: Report) -> Object:
    statement, better, nearest = report.statement, report.better_point, report.nearest_kkt_point
    point, violation = partial(_point, statement), report.violation

    def direction(tested: Direction) -> Object:
        return {**vars(tested), "vector": point(tested.vector)}

    return {
        **_heading(report.file, statement),
        "typed_point": point(report.typed),
        "point": point(report.point),
        "rounded": report.rounded,
        "rounding_note": report.rounding_note or None,
        "violation": violation and {"constraint": violation.constraint, "amount": _number(violation.amount)},
        "objective": _number(report.objective),
        "feasible": report.feasible.holds,
        "constraints": _constraints(report),
        "active_set": _each(str, report.active_set),
        "qualifications": _facts(report, _QUALIFICATIONS),
        "slater_point": point(report.slater_point),
        "convex": report.convex.holds,
        "linearized_cone": _cone(report.linearized_cone),
        "kkt": report.kkt.holds,
        "kkt_conditions": {"primal_feasibility": report.feasible.holds, **_facts(report, _KKT_CONDITIONS)},
        "multipliers": _multipliers(report.multipliers),
        "subgradients": [{"constraint": s.constraint, "vector": point(s.vector)} for s in report.subgradients],
        "multipliers_unique": report.multipliers_unique.holds,
        "sensitivities": report.sensitivities,
        "second_order": _facts(report, _SECOND_ORDER),
        "verdict": report.verdict,
        "reason": report.verdict_reason or None,
        "order": report.order,
        "maybe_reason": report.maybe_reason if report.verdict == "MAYBE" else None,
        "local_optimum": report.local_optimum.holds,
        "global_optimum": report.global_optimum.holds,
        "kind": report.kind,
        "directions": _each(direction, report.directions),
        "descent_direction": point(report.descent_direction),
        "better_point": better and point(better.point),
        "better_objective": better and _number(better.objective),
        "nearest_kkt_point": nearest and point(nearest.point),
        "nearest_kkt_distance": nearest and _number(nearest.distance),
        "accepting_tolerance": nearest and nearest.tolerance,
        "ray_test": report.ray_test.outcome,
        "ray_test_steps": list(report.ray_test.steps),
        "ray_test_remark": report.ray_test.remark or None,
        **_claims(report),
        "parameter_cases": [{"condition": c.condition, **report_object(c.report)} for c in report.parameter_cases]
        or None,
        "reasons": {name: fact.reason or None for name, fact in vars(report).items() if isinstance(fact, Finding)}
        | {"kind": report.kind_reason or None},
        "rests_on_solver": list(report.rests_on_solver),
        "stopped": report.stopped,
    }


def enumeration_object(found: Enumeration) -> Object:
    point, optimum = partial(_point, found.statement), found.optimum

    def family(one: Family) -> Object:
        return {
            "dimension": one.dimension,
            "equations": list(one.equations),
            "sample": point(one.sample),
            "objective": _number(one.objective),
        }

    def solution(one: CaseSolution) -> Object:
        return {
            "point": point(one.point),
            "multipliers": _multipliers(one.multipliers),
            "kept": one.kept,
            "outcome": one.outcome,
        }

    def case(one: Case) -> Object:
        return {
            "title": one.title,
            "equations": list(one.equations),
            "solutions": _each(solution, one.solutions),
            "note": one.note or None,
        }

    return {
        **_heading(found.file, found.statement),
        "points": _each(report_object, found.points),
        "families": _each(family, found.families),
        "irregular_points": _each(report_object, found.irregular_points),
        "irregular_families": _each(family, found.irregular_families),
        "complete": found.complete.holds or None,
        "complete_reason": found.complete.reason or None,
        "optimum": {
            "status": optimum.status,
            "value": _number(optimum.value),
            "points": _each(point, optimum.points),
            "reason": optimum.reason or None,
        },
        "cases": _each(case, found.cases),
        **_claims(found),
        "parameter_cases": [{"condition": c.condition, **enumeration_object(c.report)} for c in found.parameter_cases]
        or None,
        "rests_on_solver": list(found.rests_on_solver),
        "stopped": found.stopped,
    }


def duality_object(found: Duality) -> Object:
    def side(name: str, optimal: OptimalValue) -> Object:
        return {
            f"{name}_value": _number(optimal.value),
            f"{name}_attained": optimal.attained,
            f"{name}_solution": _multipliers(optimal.solution or None),
            f"{name}_reason": optimal.reason or None,
        }

    bound = found.bound
    return {
        **_heading(found.file, found.statement),
        "kind": "wolfe" if found.is_wolfe else "lagrange",
        "kept": list(found.kept),
        "multiplier_names": found.multiplier_names,
        "lagrangian": found.lagrangian,
        "dual_function": found.dual_function,
        "finite_where": _each(str, found.finite_where),
        "dual_problem": found.dual_problem,
        "note": found.note or None,
        **side("primal", found.primal),
        **side("dual", found.dual),
        "gap": _number(found.gap),
        "strong_duality": found.strong_duality.holds,
        "strong_duality_reason": found.strong_duality.reason or None,
        "bound": bound and {name: x if isinstance(x, str) else _number(x) for name, x in vars(bound).items()},
        **_claims(found),
        "parameter_cases": [{"condition": c.condition, **duality_object(c.report)} for c in found.parameter_cases]
        or None,
        "rests_on_solver": list(found.rests_on_solver),
        "stopped": found.stopped,
    }


def recheck_object(found: Recheck) -> Object:
    def proof(one: CheckedProof) -> Object:
        return {
            "candidate": one.candidate,
            "condition": one.condition or None,
            "is_empty": one.is_empty,
            "about": one.about,
            "typed_point": one.typed,
            **one.claims._asdict(),
            "reason": one.reason or None,
            "rests_on_solver": one.rests_on_solver,
            "signs_on_trust": list(one.signs_on_trust),
            "left_out": list(one.left_out),
            "steps": _each(vars, one.steps),
        }

    return {
        **_heading(found.file, found.statement),
        "holds": found.holds,
        "failure": found.failure and vars(found.failure),
        "verdicts": _each(str, found.verdicts),
        "sha256": dict(found.hashes),
        "options": found.options._asdict(),
        "proofs": _each(proof, found.proofs),
        "stopped": found.stopped,
    }


def _heading(file: str, statement: Statement | None) -> Object:
    return {"file": file, "name": statement and statement.name, "unknowns": statement and list(statement.unknowns)}


def _claims(report: Report | Enumeration | Duality) -> Object:
    ruled = rulings(report).items()
    return {
        "claims": {name: ruling.holds for name, ruling in ruled} or None,
        "claim_reasons": {name: ruling.explanation or None for name, ruling in ruled} or None,
    }


def _each(convert: Callable[[_T], Any], items: Sequence[_T] | None) -> list[Any] | None:
    return None if items is None else [convert(item) for item in items]


def _facts(report: Report, names: Sequence[str]) -> Object:
    return {name: getattr(report, name).holds for name in names}


def _number(value: Value | None) -> Object | None:
    if value is None:
        return None
    finite = value.approx is not None and math.isfinite(value.approx)
    return {"exact": value.exact, "approx": value.approx if finite else None}


def _flat(vector: Vector) -> list[Any]:
    return [_number(value) for value in vector]


def _point(statement: Statement | None, vector: Vector | None) -> Object | None:
    if statement is None or vector is None:
        return None
    return {v.name: _nest([_number(vector[i]) for i in v.positions], v.shape) for v in statement.variables}


def _nest(entries: list[Any], shape: tuple[int, ...]) -> Any:
    if not shape:
        return entries[0]
    size = math.prod(shape[1:])
    return [_nest(entries[row * size : (row + 1) * size], shape[1:]) for row in range(shape[0])]


def _multipliers(multipliers: Mapping[str, Multiplier] | None) -> Object | None:
    if multipliers is None:
        return None
    return {name: _number(m) if isinstance(m, Value) else list(map(_flat, m)) for name, m in multipliers.items()}


def _constraints(report: Report) -> Object | None:
    if report.statement is None or report.constraints is None:
        return None
    return {
        given.name: {"text": given.text, "value": _number(state.value), "status": state.status}
        for given, state in zip(report.statement.constraints, report.constraints, strict=True)
    }


def _cone(cone: Cone | None) -> Object | None:
    if cone is None:
        return None
    return {
        "rays": _each(_flat, cone.rays),
        "lineality": _each(_flat, cone.lineality),
        "lineality_dimension": cone.lineality_dimension,
    }
