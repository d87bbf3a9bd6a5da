from kktcheck.model.point import ActiveJacobian
from kktcheck.proof.rules import global_bounds as rules
from kktcheck.proof.rules.consequences import convex_local_is_global
from kktcheck.proof.rules.convexity import convex_constraints, convex_problem
from kktcheck.proof.rules.higher_order import nonnegative_terms
from kktcheck.search.engines.smt import Z3
from kktcheck.search.engines.tucker import find_tucker_certificate
from tests.support.rules import rejects, separates
from tests.support.situations import active, at, feasible, first_order_facts, full, moved, said, the

CIRCLE = "x^2 + y^2 = 1"


def convex(point):
    return convex_problem(point.form, *convex_constraints(point.form, None), None)[0]


def test_lower_bound():
    others = at("x^2 + x^3"), at("(x - 1)^2"), at("x^2*(1 - y)"), at("x^2", "x >= 1"), at("exp(x)"), at("x", "x >= -1")
    separates(
        lambda p: rules.attained_lower_bound(p, feasible(p)), "global_optimum", True, at("x^2 + (y - x^2)^4"), *others
    )


def test_lower_bound_carries_constraints_down_to_the_variables():
    others = at("x", "y >= 0", "y <= x^2"), at("x", "y <= x^3"), at("x", "max(x, y) >= 0"), at("x", "(x + 1)^2 >= 1")
    separates(
        lambda p: rules.attained_lower_bound(p, feasible(p)), "global_optimum", True, at("x", "0 <= y <= x^3"), *others
    )


def test_convex_kkt():
    def apply(point):
        return rules.convex_kkt_is_global(point, convex(point), the("kkt", first_order_facts(point)))

    separates(apply, "global_optimum", True, at("x^2"), at("x^2", x=1))
    top = at("-x^2")
    rejects(rules.convex_kkt_is_global, top, convex(at("x^2")), the("kkt", first_order_facts(top)))


def test_convex_optimum():
    point, other = at("x^2"), at("x^2 + x^3")
    (local,), (only_local,) = (nonnegative_terms(p, feasible(p), Z3()) for p in (point, other))
    assert said(convex_local_is_global(point, convex(point), local)) == {"global_optimum": True}
    rejects(convex_local_is_global, point, convex(point), feasible(point))
    rejects(convex_local_is_global, other, convex(point), only_local)


def test_least_lagrangian():
    def apply(point):
        return rules.lagrangian_sufficient(
            point, feasible(point), full(point), find_tucker_certificate(ActiveJacobian(point, [])), Z3()
        )

    others = at("x", CIRCLE, x=1), at("x", CIRCLE, y=1), at("x/10 - x^2", CIRCLE, x=1), at("x^2 + x^3")
    separates(apply, "global_optimum", True, at("x", CIRCLE, x=-1), *others)
    point = others[2]
    rejects(rules.lagrangian_sufficient, point, feasible(point), full(point), active(point), None)


def test_disguised_convexity():
    def apply(point):
        return rules.generalized_convexity(point, feasible(point), full(point))

    others = at("x^3"), at("exp(-x^2)"), at("(x^2 - 1)^3", x=1), at("log(1 + x^2)", x=1), at("-x^2", "x <= 1", x=1)
    separates(apply, "global_optimum", True, at("log(1 + x^2)"), *others)


def test_better_point():
    point = at("x + 0*log(y + 1)", "x >= -1")
    others = moved(point, 0, 1), moved(point, 1, 0), moved(point, -2, 0), moved(point, -1, -1), at("x", x=-2)
    separates(lambda rival: rules.better_point(point, rival), "global_optimum", False, moved(point, -1, 0), *others)
