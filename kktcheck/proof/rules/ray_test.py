"""The textbook's test along straight lines."""

from collections.abc import Iterator, Sequence

from kktcheck.arithmetic.linear.quadratic import form_signs, signs_on
from kktcheck.arithmetic.linear.vectors import Vector, sparse
from kktcheck.arithmetic.numbers.real import ONE, sign
from kktcheck.arithmetic.series import Series, unit
from kktcheck.model.calculus.evaluate import SeriesEvaluation
from kktcheck.model.calculus.lines import Line, is_constant_on
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.fact import Conclusion, Fact, Rejected, rule
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import say_vector
from kktcheck.proof.rules.first_order import require_tucker_certificate
from kktcheck.proof.witnesses.forms import Form, FormSystem
from kktcheck.proof.witnesses.tucker import Cone, TuckerCertificate

MAX_ORDER = 32
MAX_RAYS = 8

Step = tuple[str, Vector | None]
"""One order finds that f "falls" along a direction, "rises" along all that are left, or is "level" along one."""


@rule("ray-test")
def ray_test(
    point: Point, feasible: Fact, tucker: TuckerCertificate, limit: int | None, oracle: Oracle
) -> Iterator[Conclusion]:
    """Along each line of the linearized cone, the first Taylor coefficient of `f` that is not 0 tells how it changes.

    The witness `tucker` is for the active gradients and `grad f`. Order by order up to `limit`, the rule decides the
    sign of that order's form on the directions for which all lower forms are 0, with the `oracle` from order 3 on. No
    verdict follows, since a line need not be feasible and a curve may descend where no line does.
    """
    require_tucker_certificate(point, feasible, tucker)
    lines, outcome = [], "level"
    for order, (outcome, direction) in enumerate(_steps(point, tucker, oracle), 1):
        along = "some" if direction is None else say_vector(point.form, direction)
        among = " that is left" if order > 1 else " of the linearized cone" if point.binding else ""
        finding = {
            "falls": f"the objective improves along {along}",
            "rises": f"the objective gets worse in every direction{among}",
            "level": f"no direction{among} improves the objective at this order, and along {along} the term is 0",
        }
        lines.append(f"Order {order}: {finding[outcome]}.")
        if outcome != "level" or order == limit:
            break
    else:
        lines.append("The objective is constant along the directions that are left.")
    yield Conclusion("ray_falls", outcome == "falls", "\n".join(lines))
    yield Conclusion("rays_rise", outcome == "rises", "\n".join(lines))


def _steps(point: Point, tucker: TuckerCertificate, oracle: Oracle) -> Iterator[Step]:
    """Yield one step for each order, until no later one can say anything."""
    if OBJECTIVE in tucker.loose:
        yield "falls", tucker.direction
    yield "level" if tucker.loose or tucker.lineality_dimension else "rises", None
    objective = point.node(OBJECTIVE)
    if objective.degree in (0, 1):
        return
    hessian = point.hessian({OBJECTIVE: ONE})
    if form_signs(hessian).is_positive:
        yield "rises", None
    cone = tucker.cone
    signs = signs_on(hessian, cone.generators, cone.signed)
    if signs.negative is not None:
        yield "falls", cone.direction(signs.negative)
    yield ("level", cone.direction(signs.zeros[0])) if signs.zeros else ("rises", None)
    two_way = [all(sign(x) == 0 for k, x in zero.items() if k in cone.signed) for zero in signs.zeros]
    groups = (
        [cone.direction(z) for z, free in zip(signs.zeros, two_way, strict=True) if free == kind]
        for kind in (True, False)
    )
    if objective.degree != 2:
        yield from _higher_steps(point, Cone(*groups), oracle)


def _higher_steps(point: Point, cone: Cone, oracle: Oracle) -> Iterator[Step]:
    objective, generators = point.node(OBJECTIVE), cone.generators
    size, series = len(generators), None
    earlier: list[Form] = []
    level = generators[0]
    for order in range(2, MAX_ORDER + 1):
        if series is None or order > series.precision:
            if order > 2 and _stays_level(point, cone, earlier, oracle):
                return
            offsets = [
                Series.of(
                    {unit(k, size): g[i] for k, g in enumerate(generators) if i in g}, size, max(4, 2 * order - 2)
                )
                for i in range(point.form.size)
            ]
            series = SeriesEvaluation(point.at, offsets).change(objective)
        form = series.part(order)
        if form and order > 2:
            falling = FormSystem(size, [*earlier, (form, "<")], cone.signed).solve(oracle)
            if falling is not None:
                yield "falls", cone.direction(sparse(falling))
            zero = FormSystem(size, [*earlier, (form, "<=")], cone.signed).solve(oracle)
            if zero is None:
                yield "rises", None
            level = cone.direction(sparse(zero or ()))
        if form:
            earlier.append((form, "="))
        if order > 2:
            yield "level", level
        if order == objective.degree:
            return
    raise Rejected("the objective is very flat along some lines")


def _stays_level(point: Point, cone: Cone, earlier: Sequence[Form], oracle: Oracle) -> bool:
    """Tell whether the objective is constant along every direction that is left."""
    objective = point.node(OBJECTIVE)
    if objective.degree is not None:
        return False
    if not earlier:
        return is_constant_on(point, objective, cone.generators)
    system = FormSystem(len(cone.generators), earlier, cone.signed)
    charts = oracle.propose_charts(system, MAX_RAYS)
    if charts is None:
        return False
    rays = system.rays(charts, oracle, MAX_RAYS)
    return all(Line(point, cone.direction(sparse(ray))).leading_term(objective) is None for ray in rays)
