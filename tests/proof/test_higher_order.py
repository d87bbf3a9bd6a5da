from flint import fmpq

from kktcheck.proof.rules import higher_order as rules
from kktcheck.proof.rules.order_limit import Variant, order_cannot_decide
from kktcheck.search.engines.smt import Z3
from tests.support.rules import rejects, separates
from tests.support.situations import at, curve, feasible, said, vector

PEANO = "(y - x^2)*(y - 2*x^2)"


def growth(point, precision=10):
    return rules.higher_order_sufficient(point, feasible(point), precision, Z3())


def descent_curve(point, *coordinates, branch=None, precision=12):
    return rules.descent_curve(point, feasible(point), curve(*coordinates, precision=precision), branch, Z3())


def test_growth():
    others = PEANO, "(y - x^2)^2 + y^4 - x^6", "(y - x^2)^2", "y^2 + x^11", "x^2*y^2", "(y^2 - 2*x^2)^2 + x^7"
    separates(growth, "strict_optimum", True, at("(y - x^2)^2 + y^4"), *map(at, others))
    separates(growth, "strict_optimum", True, at("x", "y >= 0", "y <= x^3"), at("x", "y >= 0", "y <= x^4"))
    separates(lambda precision: growth(at("(y - x^2)^2 + y^4"), precision), "strict_optimum", True, 8, 4, 7)


def test_descent_curve_must_descend():
    wrong = ({1: 1}, {2: 1}), ({1: 1}, {}), ({}, {}), ({0: 1, 1: 1}, {0: fmpq(3, 2)}), ({1: 1},)
    separates(lambda c: descent_curve(at(PEANO), *c), "local_optimum", False, ({1: 1}, {2: fmpq(3, 2)}), *wrong)


def test_descent_curve_must_be_near_enough_to_a_feasible_one():
    optima = [
        at("-x", "x <= 0"),
        at("y - x^2", "y = 2*x^2"),
        at("-x", "y^2 + x^20 = 0"),
        at("-x", "y = 0", "y = x^20"),
        at("-x", "y >= x^20", "y <= 0"),
        at("-x", "x^20 <= 0"),
    ]
    separates(lambda point: descent_curve(point, {1: 1}, {}), "local_optimum", False, at("-x", "y = x^3"), *optima)


def test_nonnegative_terms():
    def apply(point):
        return rules.nonnegative_terms(point, feasible(point), Z3())

    others = at("(x - 2)*(x - y^2)^2"), at("x*y^2"), at("x^2 - y^4"), at("(x - 1)^2"), at("x*y", "x >= 0")
    separates(apply, "local_optimum", True, at("(2 - x)*(x - y^2)^2"), *others)


def test_isolated_level():
    def apply(point):
        return rules.isolated_in_sublevel_set(point, feasible(point), 8, Z3())

    others = at("(y - x^2)^2"), at("x^2*y^2"), at("x^2", "x*y = 0"), at("y^2 - x^40")
    separates(apply, "strict_optimum", True, at("(y - x^2)^2 + x^40"), *others)


def test_level_curve():
    def apply(point):
        return rules.sublevel_curve(point, feasible(point), 0, Z3(), curve({1: 1}, {2: 1}))

    others = at("(y - x^2)^2 + x^40"), at("(y - x^2)^2", "x <= 0", "y <= 0"), at("x^2 + y^2")
    separates(apply, "strict_optimum", False, at("(y - x^2)^2"), *others)


def test_feasible_line():
    def apply(point):
        return rules.feasible_ray(point, feasible(point), vector(1, 0))

    others = at("y^2 + x^70"), at("y^2 + sin(x)^70"), at("y^2", "x <= 0"), at("y^2", "y = x^2"), at("y^2", "y = -x^2")
    separates(apply, "strict_optimum", False, at("y^2"), *others)
    strict = at("x^2 + y^2")
    rejects(rules.feasible_ray, strict, feasible(strict), {0: fmpq(0)})


def test_order_cannot_decide():
    point = at("x^4 + y^2")
    variant = Variant(point, 3, [{(4,): fmpq(-1)}])
    (strict,), (falls,) = growth(point), descent_curve(variant.point, {1: 1})
    (optimal,) = rules.nonnegative_terms(point, feasible(point), Z3())
    assert said(order_cannot_decide(point, feasible(point), 3, [variant], optimal, falls)) == {"order_decides": False}
    rejects(order_cannot_decide, point, feasible(point), 4, [variant], optimal, falls)
    rejects(order_cannot_decide, point, feasible(point), 3, [], optimal, falls)
    rejects(order_cannot_decide, point, feasible(point), 3, [variant], optimal, strict)
    rejects(order_cannot_decide, point, feasible(point), 3, [variant], optimal, *descent_curve(at("-x"), {1: 1}, {}))
    rejects(Variant, point, 4, [{(4,): fmpq(-1)}])
