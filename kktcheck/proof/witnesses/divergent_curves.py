"""Feasible curves that leave every bounded set, or run into the domain's edge, and the objective along them."""

from collections.abc import Collection, Sequence

from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.model.calculus.asymptotics import AsymptoticEvaluation, AsymptoticSeries, growth
from kktcheck.model.calculus.graph import Node, variables_in
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.fact import require


def is_affine_in(node: Node, variable: int) -> bool:
    if node.kind == "variable" or variable not in variables_in([node]):
        return True
    inside = [child for child in node.children if variable in variables_in([child])]
    return (node.kind == "sum" or (node.kind == "product" and len(inside) == 1)) and all(
        is_affine_in(child, variable) for child in inside
    )


def escape(
    form: StandardForm, curve: Sequence[AsymptoticSeries], solved: Sequence[tuple[int, int]]
) -> tuple[list[AsymptoticSeries], AsymptoticSeries]:
    """Checks that the curve is feasible for all large t. Returns it, and the objective along it.

    Each pair of `solved` names a constraint, and a variable whose value is replaced to make it 0.
    """
    curve = list(curve)
    for count, (row, variable) in enumerate(solved):
        node, earlier = form.rows[row].node, [form.rows[i].node for i, _ in solved[:count]]
        require(is_affine_in(node, variable) and variable not in variables_in(earlier), "it cannot be solved for")
        at_zero, at_one = (
            AsymptoticEvaluation([*curve[:variable], x, *curve[variable + 1 :]]) for x in (growth({}), ONE)
        )
        curve[variable] = at_zero.value(node) * (at_zero.value(node) - at_one.value(node)).power(-ONE)
    at = AsymptoticEvaluation(curve)
    require(is_feasible_curve(form, at, {row for row, _ in solved}), "the curve is not feasible")
    return curve, at.value(form.objective)


def is_feasible_curve(form: StandardForm, at: AsymptoticEvaluation, met: Collection[int] = ()) -> bool:
    """For all large t. The constraints in `met` are known to be 0."""
    if not all(limit.admits(at.value(limit.node).side) for limit in form.domain):
        return False
    sides = ((at.value(row.node).side, row.equality) for index, row in enumerate(form.rows) if index not in met)
    return all(side == 0 or (side < 0 and not equality) for side, equality in sides)
