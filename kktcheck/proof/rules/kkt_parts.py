"""Stationarity, dual feasibility and complementarity, one by one."""

from collections.abc import Iterator

from kktcheck.arithmetic.numbers.real import sign
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.fact import Conclusion, Fact, require_fact, rule
from kktcheck.proof.phrases import minimized, say

_INACTIVE = "Every inactive inequality has the multiplier 0."


@rule("kkt-parts")
def kkt_parts(point: Point, kkt: Fact) -> Iterator[Conclusion]:
    """At a KKT point, one choice of multipliers gives stationarity, dual feasibility and complementarity.

    The premise `kkt` holds those multipliers, so no witness is needed.
    """
    require_fact(point, kkt, "kkt")
    form = point.form
    function = "the Lagrangian" if form.rows else minimized(form)
    if kkt.arguments["multipliers"].nonsmooth_functions:
        yield Conclusion("stationarity", True, f"0 is a subgradient of {function}.")
    else:
        yield Conclusion("stationarity", True, f"The gradient of {function} is 0.")
    signs, products = "No inequality has a negative multiplier.", _INACTIVE
    if any(row.matrix for row in form.rows):
        signs += " The multiplier of each matrix constraint is positive semidefinite."
        products += " Each matrix times its multiplier is 0."
    yield Conclusion("dual_feasibility", True, signs)
    yield Conclusion("complementarity", True, products)


@rule("failed-kkt-parts")
def failed_kkt_parts(point: Point, feasible: Fact, kkt: Fact) -> Iterator[Conclusion]:
    """At a smooth feasible point that is no KKT point, either stationarity or dual feasibility fails.

    Exact elimination tells whether `grad f` is a combination of the active gradients. If it is not, stationarity fails.
    If it is, stationarity and complementarity can be met together, so every such choice has a negative multiplier.
    """
    require_fact(point, feasible, "feasible")
    require_fact(point, kkt, "kkt", holds=False)
    point.require_smooth()
    form, combination = point.form, point.jacobian_with_objective.dependent.get(OBJECTIVE)
    if combination is None:
        fault = "is no combination of the active constraints' gradients" if point.binding else "is not 0"
        yield Conclusion("stationarity", False, f"The objective's gradient {fault}.")
        return
    if point.jacobian.dependent:
        needs = "a negative multiplier"
    else:
        wrong = [i for i, weight in combination.items() if not point.is_equality(i) and sign(weight) > 0]
        needs = f"the multiplier {say(-combination[wrong[0]])} for {form.rows[wrong[0]].name}"
    demand = "Stationarity needs" if len(point.binding) == len(form.rows) else "Stationarity and complementarity need"
    yield Conclusion("stationarity", True, "Some multipliers make the gradient of the Lagrangian 0.")
    yield Conclusion("dual_feasibility", False, f"{demand} {needs}.")
    yield Conclusion("complementarity", True, _INACTIVE)
