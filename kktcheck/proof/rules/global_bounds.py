"""Global optimality."""

from collections.abc import Iterator, Sequence

from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers.real import ONE, Number, is_zero, sign
from kktcheck.model.calculus.graph import Node, product, raised, shifted, summands, weighted_sum
from kktcheck.model.calculus.polynomials import expanded, factored
from kktcheck.model.calculus.propagation import propagated
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.point import OBJECTIVE, ActiveJacobian, Point
from kktcheck.proof.curvature.composition import CONVEX, is_quadratic
from kktcheck.proof.curvature.logarithms import in_logarithms
from kktcheck.proof.curvature.regions import Region, feasible_region
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import as_typed, convex_as_typed, minimized, say, say_point
from kktcheck.proof.rules.first_order import require_tucker_certificate
from kktcheck.proof.witnesses.tucker import TuckerCertificate


def _is_least(point: Point, node: Node, ranges: Ranges | None = None) -> bool:
    low = (ranges or point.form.feasible_ranges).of(node).low
    return low is not None and is_zero(point.at.value(node) - low)


def _is_least_as_product(point: Point, node: Node) -> bool:
    parts = factored(shifted(node, point.at.value(node)))
    return parts is not None and point.form.feasible_ranges.of(product(raised(*part) for part in parts)).side > 0


@rule("attained-lower-bound")
def attained_lower_bound(point: Point, feasible: Fact) -> Iterator[Conclusion]:
    """A feasible point is a global minimum if `f` is at a lower bound there that holds on the whole feasible set.

    No witness is needed. The bound comes from interval arithmetic on `f` as written, with the bounds that the
    constraints give. Or `f - f(x)` is factored, and the product is nonnegative by the signs of its factors.
    """
    require_fact(point, feasible, "feasible")
    objective = point.node(OBJECTIVE)
    is_plain = _is_least(point, objective) or _is_least_as_product(point, objective)
    require(is_plain or _is_least(point, objective, propagated(point.form)), "no bound is attained")
    bound = f"{'at most' if point.form.maximize else 'at least'} {say(as_typed(point.form, point.value(OBJECTIVE)))}"
    yield Conclusion("global_optimum", True, f"By its form, the objective is {bound} at every feasible point.")


def _multipliers(point: Point, feasible: Fact, tucker: TuckerCertificate) -> Vector:
    require_tucker_certificate(point, feasible, tucker)
    require(OBJECTIVE in tucker.tight, "the point is not a KKT point")
    return tucker.multipliers


@rule("convex-kkt-is-global")
def convex_kkt_is_global(point: Point, convex: Fact, kkt: Fact) -> Iterator[Conclusion]:
    """A KKT point of a convex problem is a global minimum.

    The premises `convex` and `kkt` are all that is needed. No constraint qualification is.
    """
    require_fact(point.form, convex, "convex")
    require_fact(point, kkt, "kkt")
    yield Conclusion("global_optimum", True, "A KKT point of a convex problem is a global optimum.")


@rule("convex-on-feasible-set")
def convex_on_feasible_set(point: Point, local: Fact) -> Iterator[Conclusion]:
    """A local minimum is a global minimum if the feasible set is convex and `f` is convex on it.

    No witness is needed: the composition rules show both.
    """
    require_fact(point, local, "local_optimum")
    region = feasible_region(point.form)
    require(region.is_exact and region.bends(point.form.objective, CONVEX), "not shown convex")
    reason = (
        f"It is a local optimum, the feasible set is convex, and the objective is {convex_as_typed(point.form)} on it."
    )
    yield Conclusion("global_optimum", True, reason)


@rule("lagrangian-sufficient")
def lagrangian_sufficient(
    point: Point, feasible: Fact, tucker: TuckerCertificate, affine: TuckerCertificate, oracle: Oracle | None
) -> Iterator[Conclusion]:
    """A KKT point `x` is a global minimum if it minimises its Lagrangian `L` on the feasible set, since `f >= L` there.

    The witness `tucker` is for the active gradients and `grad f`, and gives the multipliers. Terms of `L` that are
    stationary and at their lower bound at `x` are set aside. The rest must be convex on a convex set that holds the
    feasible set. If it is quadratic, its Hessian need only be nonnegative on the cone of `affine`, a Tucker certificate
    for some active affine constraints. Failing that, the factors of `L - L(x)` must show that it is nonnegative.
    """
    multipliers = _multipliers(point, feasible, tucker)
    require(
        affine.jacobian.point is point and type(affine.jacobian) is ActiveJacobian, "the witness is for other gradients"
    )
    require(
        set(affine.jacobian.members) <= {i for i in point.binding if point.node(i).degree == 1}, "they are not affine"
    )
    lagrangian = weighted_sum((weight, point.node(index)) for index, weight in multipliers.items())
    terms = [(weight, term) for weight, term in summands(lagrangian) if not is_zero(weight)]

    def rests(weight: Number, term: Node) -> bool:
        flat = term.degree not in (1, 2) and all(map(is_zero, point.at.gradient(term).values()))
        return flat and _is_least(point, weighted_sum([(weight, term)]))

    rest = weighted_sum(pair for pair in terms if not rests(*pair))
    rest = expanded(rest) if rest.degree is not None and is_quadratic(expanded(rest)) else rest
    if is_quadratic(rest):
        least = affine.cone.signs(point.at.hessian([(ONE, rest)])).negative is None
    else:
        least = feasible_region(point.form).bends(rest, CONVEX, oracle)
    require(least or _is_least_as_product(point, lagrangian), "the Lagrangian is not shown to be least here")
    if point.binding:
        bound = f"is at most {minimized(point.form)} at every feasible point, with equality here"
        reason = f"With these multipliers the Lagrangian {bound}. Among feasible points, it is least here."
    elif least:
        shape = f"{convex_as_typed(point.form)} between any two feasible points"
        reason = f"The gradient is 0, and apart from terms that are at their own best here, the objective is {shape}."
    else:
        reason = "The factors of the objective's change show that no feasible point is better."
    yield Conclusion("global_optimum", True, reason)


def _is_convex_in_disguise(point: Point, region: Region, node: Node, way: int) -> bool:
    """Tell whether way*node is an increasing function of a convex one, with a positive slope at the point."""
    terms = summands(node)
    if region.bends(node, way):
        return True
    if node.kind == "sum":
        return len(terms) == 1 and _is_convex_in_disguise(point, region, terms[0][1], way * sign(terms[0][0]))
    if way != CONVEX and region.composition.is_concave_product(node) and sign(point.at.value(node)) > 0:
        return True
    if node.kind != "function":
        return False
    slope = region.composition.outer_shape(node)[1]
    steep = slope != 0 and sign(point.at.partials(node)[0][1]) == slope
    return steep and _is_convex_in_disguise(point, region, node.children[0], way * slope)


@rule("generalized-convexity")
def generalized_convexity(
    point: Point, feasible: Fact, tucker: TuckerCertificate, by_logarithms: bool = False
) -> Iterator[Conclusion]:
    """A KKT point is a global minimum if each term of its Lagrangian is an increasing function of a convex function.

    The witness `tucker` is for the active gradients and `grad f`. The convexity holds on a convex set that holds the
    feasible set, and each outer function has a positive slope at the point. A step `d` to a better feasible point would
    then have `grad f' d < 0`, and a slope of at most 0 in each other term, against stationarity. With `by_logarithms`,
    each variable that is positive on the feasible set is first replaced by `exp(u)`.
    """
    multipliers, point = _multipliers(point, feasible, tucker), in_logarithms(point) if by_logarithms else point
    region = feasible_region(point.form)
    for index, weight in multipliers.items():
        node = point.node(index)
        require(
            node.degree == 1 or not sign(weight) or _is_convex_in_disguise(point, region, node, sign(weight)),
            "not convex",
        )
    shape = "each term of the Lagrangian is convex" if point.binding else f"f is {convex_as_typed(point.form)}"
    changes = "up to monotone changes such as taking logarithms"
    reason = f"It is a KKT point, and {changes}, {shape} between any two feasible points."
    yield Conclusion("global_optimum", True, reason)


def is_better(point: Point, rival: Point) -> bool:
    if rival.form is not point.form or not rival.is_feasible:
        return False
    return sign(rival.value(OBJECTIVE) - point.value(OBJECTIVE)) < 0


@rule("better-point")
def better_point(point: Point, rival: Point) -> Iterator[Conclusion]:
    """A point is no global minimum if a feasible point has a smaller objective.

    The witness is that point, `rival`.
    """
    require(is_better(point, rival), "the other point is not feasible and better")
    where, value = say_point(point.form, rival.coordinates), say(as_typed(point.form, rival.value(OBJECTIVE)))
    yield Conclusion("global_optimum", False, f"The feasible point {where} is better, with the value {value}.")


@rule("optimum-by-enumeration")
def optimum_by_enumeration(point: Point, feasible: Fact, rivals: Sequence[Point], reason: str) -> Iterator[Conclusion]:
    """A feasible point is a global minimum if it is no worse than each of some points, among which is a global minimum.

    The comparisons with `rivals` are checked. That one of them is a global minimum rests on the word of the search that
    listed them, and `reason` is that search's own account.
    """
    require_fact(point, feasible, "feasible")
    for rival in rivals:
        require(rival.form is point.form, "a rival is for another problem")
        require(rival is point or sign(rival.value(OBJECTIVE) - point.value(OBJECTIVE)) >= 0, "a rival is better")
    require(rivals, "there is no optimum")
    yield Conclusion("global_optimum", True, reason, is_on_trust=True)


@rule("no-optimum-by-enumeration")
def no_optimum_by_enumeration(point: Point, reason: str) -> Iterator[Conclusion]:
    """A point is no global minimum if the problem has none.

    That rests on the word of the search, and `reason` is its own account. Nothing is checked.
    """
    yield Conclusion("global_optimum", False, reason, is_on_trust=True)
