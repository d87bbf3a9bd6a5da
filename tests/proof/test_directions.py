from flint import fmpq

from kktcheck.proof.rules import directions as rules
from kktcheck.proof.rules.directions import ConePiece
from kktcheck.search.engines.smt import Z3
from tests.support.rules import rejects, separates
from tests.support.situations import active, at, curve, feasible, said, the, vector

RIGHT, LEFT, UP = vector(1, 0), vector(-1, 0), vector(0, 1)
CUSP = "y >= 0", "y <= x^3"


def on(*constraints):
    return at("x", *constraints)


def test_linearized():
    def apply(point):
        return rules.linearized_cone(point, feasible(point), RIGHT)

    separates(apply, "linearized", True, on("x^3 <= 0"), on("x <= 0"), on("x = 0"), on("-x = 0"), on("x >= 1"))
    separates(apply, "tangent", False, on("x <= 0"), on("y = x^2"), on("x <= 1"))


def test_short_step():
    def apply(point):
        return rules.feasible_direction(point, feasible(point), RIGHT)

    separates(apply, "ray_feasible", True, on(*CUSP), on("y >= x^30"), on("y = -x^2"), on("sqrt(-x) <= 1"))
    separates(apply, "secant", False, on("y >= x^2"), on("x*(x - 1) = 0"), on("x*(1 - x) <= 0"))


def test_descent():
    separates(
        lambda p: rules.descent_direction(p, RIGHT),
        "descent",
        True,
        at("-x^9"),
        at("x^9"),
        at("y"),
        at("(-x)^(3/2) - x"),
    )


def test_long_step():
    point = on("x*(x^2 - 1)*(x - 2) = 0", "x < 2")
    separates(lambda length: rules.secant_step(point, RIGHT, fmpq(length)), "secant", True, 1, 0, -1, 2, fmpq(1, 2))


def test_any_step():
    def apply(point):
        return rules.secant_by_solver(point, RIGHT, Z3())

    separates(apply, "secant", True, on("x*(x^2 - 2) = 0"), on("x*(x + 1) = 0"), on("y >= x^2"))
    separates(apply, "secant", False, on("x*(x + 1) = 0"), on("x*(x - 10^9) = 0"))


def test_tangent_to_piece():
    def apply(point):
        return rules.tangent_to_branch(point, feasible(point), LEFT, ConePiece(point, None, Z3()), active(point))

    separates(apply, "tangent", True, on("y = x^2"), on(*CUSP), on("x >= 0"))
    point, free = on(*CUSP), on()
    rejects(rules.tangent_to_branch, point, feasible(point), LEFT, ConePiece(free, None, Z3()), active(free))


def test_tangent_to_curve():
    point = on(*CUSP)

    def apply(witness):
        direction, speed = witness
        return rules.tangent_to_curve(
            point, feasible(point), direction, ConePiece(point, None, Z3()), curve({1: speed}, {4: 1})
        )

    separates(apply, "tangent", True, (RIGHT, 1), (LEFT, 1), (LEFT, -1), (vector(1, 1), 1), (UP, 0))
    rejects(rules.tangent_to_curve, point, feasible(point), LEFT, ConePiece(on(), None, Z3()), curve({1: -1}, {}))


def test_not_tangent():
    def apply(point, direction=LEFT, opening=1):
        return rules.not_tangent(point, feasible(point), direction, fmpq(opening, 4), 8, Z3())

    separates(apply, "tangent", False, on(*CUSP), on("y >= 0", "y <= x^4"), on("y^2 = -x^3"), on("x*y = 0"), on())
    separates(apply, "abadie", False, on(*CUSP), on("x >= 0"))
    rejects(apply, on(), LEFT, -1)
    rejects(apply, on(), {})


def test_qualified_cone():
    def apply(point):
        return rules.abadie_by_qualification(point, feasible(point), active(point))

    others = on(*CUSP), on("y >= x^2", "y <= -x^2"), on("x*y = 0"), on("y = 0", "y = x^2"), on("y = x^2", "y <= 0")
    separates(apply, "abadie", True, on("y <= x^2", "y >= -x^2"), *others)


def test_cone_of_piece():
    def apply(point):
        piece = ConePiece(point, 0, Z3())
        return rules.abadie_by_branch(point, feasible(point), active(point), piece, active(piece.point))

    separates(apply, "abadie", True, on("y = x^2", "2*y = 2*x^2"), on("x*y = 0"), on("x^2 = 0"), on(*CUSP))


def test_tangent_generators():
    def tangent(point, direction):
        return the("tangent", rules.feasible_direction(point, feasible(point), direction))

    def apply(point, directions=None):
        tucker = active(point)
        tangents = [tangent(point, d) for d in directions or rules.spanning(tucker)]
        return rules.abadie_by_generators(point, feasible(point), tucker, tangents)

    assert said(apply(on("y >= 0", "y <= x^4"))) == {"abadie": True}
    rejects(apply, on("x*y = 0"))
    rejects(apply, on(*CUSP), [RIGHT, RIGHT])
