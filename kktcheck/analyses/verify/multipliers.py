"""The fields of a report on the KKT conditions: multipliers, subgradients and what they mean."""

import math

from kktcheck.analyses.values import Fields, value, values, vector
from kktcheck.analyses.verify.reasons import searching
from kktcheck.arithmetic.linear.symmetric import table_of, triangle
from kktcheck.arithmetic.numbers.real import Number, is_zero
from kktcheck.model.point import OBJECTIVE
from kktcheck.model.standard_form import StandardConstraint
from kktcheck.proof.phrases import as_typed, optimum, say_term, step_name
from kktcheck.proof.rules.kkt_parts import failed_kkt_parts, kkt_parts
from kktcheck.proof.witnesses.conic import ConicRelation
from kktcheck.proof.witnesses.multipliers import multiplier_side
from kktcheck.report.model import Multiplier, Subgradient
from kktcheck.search.local.analysis import Analysis


def multiplier_entries(analysis: Analysis, convention: str) -> list[list[Number]]:
    rows = zip(analysis.point.form.rows, analysis.multipliers, strict=True)
    return [[x * multiplier_side(row, convention) for x in entries] for row, entries in rows]


def _written(row: StandardConstraint, entries: list[Number]) -> Multiplier:
    if row.matrix is None:
        return value(entries[0])
    side = math.isqrt(len(entries))
    packed = values([entries[i * side + j] for i, j in triangle(side)])
    return tuple(map(tuple, table_of(packed)))


def _subgradients(relation: ConicRelation) -> tuple[Subgradient, ...]:
    form = relation.face.source.form
    return tuple(
        Subgradient(None if index == OBJECTIVE else form.rows[index].name, vector(slope, form.size))
        for index, slope in relation.subgradients().items()
    )


def settle_kkt_parts(analysis: Analysis) -> None:
    point, ledger = analysis.point, analysis.ledger
    with searching(analysis, ("stationarity", "dual_feasibility", "complementarity"), "elimination of the gradients"):
        if ledger.holds("kkt"):
            ledger.add(kkt_parts(point, ledger["kkt"]))
        elif analysis.is_smooth:
            ledger.add(failed_kkt_parts(point, analysis.feasible, ledger["kkt"]))


def multiplier_fields(analysis: Analysis, convention: str) -> Fields:
    if not analysis.ledger.holds("kkt"):
        return {}
    entries = zip(analysis.point.form.rows, multiplier_entries(analysis, convention), strict=True)
    return {
        "multipliers": {row.name: _written(row, numbers) for row, numbers in entries},
        "subgradients": _subgradients(analysis.relation) if analysis.relation else (),
    }


def sensitivities(analysis: Analysis) -> Fields:
    """With unique multipliers, the second-order condition or convexity makes the optimal value differentiable."""
    ledger, form = analysis.ledger, analysis.point.form
    is_stable = ledger.holds("convex") or (ledger.holds("sufficient") and analysis.is_smooth)
    # On its edge, the domain may hold the point in place when a constraint lets go.
    if not ledger.holds("multipliers_unique") or not is_stable or analysis.point.on_edge:
        return {}
    what = "the optimal value" if ledger.holds("convex") else f"the value of this local {optimum(form)}"
    sentences, step = {}, step_name(form)
    for row, (weight, *_) in zip(form.rows, analysis.multipliers, strict=True):
        if row.matrix is None and not is_zero(weight):
            change = f"Raising the right side of {row.name}" if row.equality else f"Relaxing {row.name}"
            sentences[row.name] = (
                f"{change} by a small {step} changes {what} by about {say_term(as_typed(form, -weight), 1, step)}."
            )
    return {"sensitivities": sentences}
