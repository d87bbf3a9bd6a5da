"""The sections between the point and the verdict, in the order that a course takes them."""

from collections.abc import Sequence

from kktcheck.report.model import Cone, Report, Statement, Vector
from kktcheck.report.notation import Notation
from kktcheck.report.tables.page import Cell, Grid, Row, Section, answer, labelled

_TOO_MANY = "too many to list"


def qualifications(report: Report, statement: Statement, write: Notation) -> Section:
    if not statement.constraints:
        return Section("Constraint qualifications")
    facts = write.findings(
        ("LICQ", report.licq),
        ("MFCQ", report.mfcq),
        ("linearity", report.linear),
        ("Slater", report.slater),
        ("refined Slater", report.slater_refined),
        ("Abadie", report.abadie),
    )
    slater = report.slater_point
    point = [] if slater is None else write.point(statement.unknowns, slater)
    return Section("Constraint qualifications", [facts, Grid(labelled("Slater point:", point))])


def linearized_cone(report: Report, statement: Statement, write: Notation) -> Section:
    cone = report.linearized_cone
    if cone is None or not statement.constraints or report.feasible.holds is False:  # Only a feasible point has one.
        return Section("Linearized cone")
    if cone.rows == ():
        return Section("Linearized cone", ["every direction, since no constraint is active"])
    names = [f"d{name}" for name in statement.unknowns]
    rows: list[Row] = [("directions", f"d = ({write.listing(names)})")]
    rows += labelled("such that", _inequalities(cone, statement, names, write))
    rows += labelled("rays", _vectors(cone.rays, statement, write))
    rows += labelled("lineality", _lineality(cone, statement, write))
    only_zero = cone.rays == () and cone.lineality_dimension == 0
    return Section("Linearized cone", [Grid(rows, hanging=True), "Only d = 0 is in the cone." if only_zero else ""])


def kkt(report: Report, statement: Statement, write: Notation) -> Section:
    conditions = [("primal feasibility", report.feasible), ("stationarity", report.stationarity)]
    if _has_inequality(statement):
        conditions += [("dual feasibility", report.dual_feasibility), ("complementarity", report.complementarity)]
    conditions.append(("KKT point", report.kkt))
    if statement.constraints:
        conditions.append(("unique multipliers", report.multipliers_unique))
    facts = write.findings(*conditions)
    sentences = list(report.sensitivities.values())
    objective = "-f" if statement.maximize else "f"
    slopes: list[Row] = [
        (f"subgradient of {write.formula(s.constraint or objective)}", write.vector(s.vector))
        for s in write.first(report.subgradients)
    ]
    kinks: list[Cell | Grid] = [Grid(slopes, hanging=True), *write.more(report.subgradients)]
    return Section("KKT conditions", [facts, *kinks, *map(write.prose, write.first(sentences)), *write.more(sentences)])


def second_order(report: Report, statement: Statement, write: Notation) -> Section:
    conditions = [("necessary", report.necessary), ("sufficient", report.sufficient)]
    if _has_inequality(statement):
        conditions.append(("strict complementarity", report.strict_complementarity))
    return Section("Second-order conditions", [write.findings(*conditions)])


def convexity(report: Report, statement: Statement, write: Notation) -> Section:
    return Section("Convexity", [write.findings(("convex problem", report.convex))])


def ray_test(report: Report, statement: Statement, write: Notation) -> Section:
    test = report.ray_test
    parts: list[Cell] = [*map(write.prose, write.first(test.steps)), *write.more(test.steps)]
    if test.outcome is not None:
        parts.append(f"Along straight lines alone, the answer would be {test.outcome}.")
    return Section("Straight-line test", [*parts, write.prose(test.remark)])


def directions(report: Report, statement: Statement, write: Notation) -> Section:
    tested = report.directions or ()
    rows: list[Row] = [
        (
            write.direction(statement.unknowns, d.vector),
            *map(answer, (d.linearized, d.tangent, d.ray_feasible, d.secant, d.descent)),
        )
        for d in write.first(tested)
    ]
    header = ("", "linearized", "tangent", "ray feasible", "secant", "descent")
    return Section("Directions", [Grid(rows, header), *write.more(tested)])


def _has_inequality(statement: Statement) -> bool:
    return not all(given.equality for given in statement.constraints)


def _inequalities(cone: Cone, statement: Statement, names: Sequence[str], write: Notation) -> list[str]:
    if cone.rows is None:
        return [_TOO_MANY]
    equalities = {given.name for given in statement.constraints if given.equality}
    lines = [
        f"{write.formula(name)}: {write.linear_form(gradient, names)} {'=' if name in equalities else '<='} 0"
        for name, gradient in write.first(cone.rows)
    ]
    return lines + write.more(cone.rows)


def _lineality(cone: Cone, statement: Statement, write: Notation) -> list[str]:
    if cone.lineality_dimension == 0:
        return ["none"]
    dimension = f"dimension {cone.lineality_dimension}"
    if cone.lineality is None:
        return [dimension]
    return [f"{dimension}, spanned by", *_vectors(cone.lineality, statement, write)]


def _vectors(vectors: Sequence[Vector] | None, statement: Statement, write: Notation) -> list[str]:
    if vectors is None:
        return [_TOO_MANY]
    return [*(write.direction(statement.unknowns, one) for one in write.first(vectors)), *write.more(vectors)] or [
        "none"
    ]
