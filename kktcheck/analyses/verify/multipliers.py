"""The fields of a report on the KKT conditions: multipliers, subgradients and what they mean."""

import math

from kktcheck.analyses.values import Fields, value, values, vector
from kktcheck.arithmetic.linear.symmetric import table_of, triangle
from kktcheck.arithmetic.numbers.real import Number, is_zero, sign
from kktcheck.model.point import OBJECTIVE
from kktcheck.model.standard_form import StandardConstraint
from kktcheck.proof.phrases import as_typed, minimized, optimum, say, say_term, step_name
from kktcheck.proof.witnesses.conic import ConicRelation
from kktcheck.proof.witnesses.multipliers import multiplier_side
from kktcheck.report.model import Finding, Multiplier, Subgradient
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


def kkt_conditions(analysis: Analysis, convention: str) -> Fields:
    point, form, kkt = analysis.point, analysis.point.form, analysis.ledger.holds("kkt")
    slack = Finding(True, "Every inactive inequality has the multiplier 0.")
    if kkt:
        entries = zip(form.rows, multiplier_entries(analysis, convention), strict=True)
        subgradients = _subgradients(analysis.relation) if analysis.relation else ()
        function = "the Lagrangian" if form.rows else minimized(form)
        stationary = f"0 is a subgradient of {function}." if subgradients else f"The gradient of {function} is 0."
        signs, products = "No inequality has a negative multiplier.", slack.reason
        if any(row.matrix for row in form.rows):
            signs += " The multiplier of each matrix constraint is positive semidefinite."
            products += " Each matrix times its multiplier is 0."
        on_trust = analysis.ledger["kkt"].rests_on_solver
        return {
            "multipliers": {row.name: _written(row, numbers) for row, numbers in entries},
            "subgradients": subgradients,
            "stationarity": Finding(True, stationary, on_trust),
            "dual_feasibility": Finding(True, signs, on_trust),
            "complementarity": Finding(True, products, on_trust),
        }
    if not analysis.is_smooth:
        return {}
    combination = point.full_frame.dependent.get(OBJECTIVE)
    if combination is None:
        reason = "The objective's gradient is no combination of the active constraints' gradients."
        return {"stationarity": Finding(False, reason if point.binding else "The objective's gradient is not 0.")}
    wrong = [i for i, weight in combination.items() if not point.is_equality(i) and sign(weight) > 0]
    needs = f"the multiplier {say(-combination[wrong[0]])} for {form.rows[wrong[0]].name}"
    demand = "Stationarity needs" if len(point.binding) == len(form.rows) else "Stationarity and complementarity need"
    return {
        "stationarity": Finding(True, "Some multipliers make the gradient of the Lagrangian 0."),
        "dual_feasibility": Finding(False, f"{demand} {'a negative multiplier' if point.frame.dependent else needs}."),
        "complementarity": slack,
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
