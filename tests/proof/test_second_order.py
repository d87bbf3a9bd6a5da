from kktcheck.proof.rules.ray_test import ray_test
from kktcheck.proof.rules.second_order import negative_curvature, second_order_necessary, second_order_sufficient
from kktcheck.search.engines.smt import Z3
from tests.support.rules import rejects, separates
from tests.support.situations import active, at, feasible, full, the

QUADRANT = "x >= 0", "y >= 0"
# The two regions meet only at the origin.
TOUCHING = "y >= x^2", "y <= -x^2"


def necessary(point):
    return second_order_necessary(point, feasible(point), full(point), Z3())


def test_second_order_sufficient():
    def apply(point):
        return second_order_sufficient(point, feasible(point), full(point), Z3())

    others = at("y + x^2", "y >= -2*x^2"), at("x^2 + y^3"), at("(x - y)^2", *QUADRANT), at("x + x^2 + y^2")
    separates(apply, "strict_optimum", True, at("x^2 + 3*x*y + y^2", *QUADRANT), *others)
    separates(apply, "strict_optimum", True, at("x", *TOUCHING), at("x", "y <= x^2", "y >= -x^2"), at("x", "y^2 = 0"))
    separates(apply, "sufficient", False, at("x^4 + y^2"), at("y - x^2", "y >= 2*x^2", "y >= 0"))


def test_second_order_necessary():
    family = at("y - x^2", "y >= 0", "y >= 2*x^2")
    separates(necessary, "necessary", False, at("x*y"), at("x*y", *QUADRANT), at("x^3"), family, at("x - y^2"))
    separates(necessary, "necessary", True, family, at("y - x^2", "y >= 0", "y >= x^2/2"), at("x^2 - y^2/10^90"))


def test_second_order_descent():
    def apply(point):
        return negative_curvature(point, the("necessary", necessary(point)), active(point))

    separates(apply, "local_optimum", False, at("y^2 - x^2"), at("x^2"), at("y^2 - x^2", "x^4 <= 0"))


def test_straight_lines():
    def apply(point, limit=None):
        return ray_test(point, feasible(point), full(point), limit, Z3())

    separates(apply, "rays_rise", True, at("(y - x^2)*(y - 2*x^2)"), at("y^2"), at("y^2 + x^5"), at("x^2*y^2"))
    separates(apply, "ray_falls", True, at("y^2 + x^5"), at("y^2 + x^5", "x >= 0"), at("x*y", *QUADRANT))
    separates(lambda limit: apply(at("y^2 + x^4"), limit), "rays_rise", True, 4, 3)
    point = at("x^2")
    rejects(ray_test, point, feasible(point), active(point), None, Z3())
