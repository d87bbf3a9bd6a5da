"""Seeded checks that a list called complete has every point, and no other."""

import itertools
import random
from fractions import Fraction

import numpy
import pytest
import sympy

from tests.support.enumerating import coordinates, enumeration
from tests.support.verifying import verify

X, Y = sympy.symbols("x y")


def text(expression):
    return str(expression).replace("**", "^")


def planted_derivative(rng, t):
    """A polynomial and its distinct real roots: multiple ones, nearly equal ones, and a nearly real complex pair."""
    first, second = (sympy.Rational(n, 2) for n in rng.sample(range(-6, 7), 2))
    tiny = sympy.Rational(1, 10 ** rng.choice([6, 12, 30]))
    return rng.choice(
        [
            ((t - first) ** rng.choice([2, 3]) * (t - second), [first, second]),
            ((t - first) * (t - first - tiny) * (t - second), [first, first + tiny, second]),
            (((t - first) ** 2 + tiny**2) * (t - second), [second]),
            (
                ((t - first) ** 2 - 2 * tiny**2) * (t - second),
                [first - tiny * sympy.sqrt(2), first + tiny * sympy.sqrt(2), second],
            ),
        ]
    )


@pytest.mark.parametrize("seed", range(10))
def test_exactly_the_planted_roots_are_found(seed):
    rng, (u, v) = random.Random(seed), sympy.symbols("u v")
    (slope_u, us), (slope_v, vs) = planted_derivative(rng, u), planted_derivative(rng, v)
    shear = rng.choice([-2, -1, 1, 2])
    objective = (sympy.integrate(slope_u.expand(), u) + sympy.integrate(slope_v.expand(), v)).subs(
        {u: X + shear * Y, v: Y}
    )
    found = enumeration(f"variables: [x, y]\nminimize: {text(objective.expand())}")
    assert found["complete"] is True
    assert found["families"] == found["irregular_points"] == []
    got = [
        tuple(sympy.S(number["exact"]).expand() for number in report["point"].values()) for report in found["points"]
    ]
    assert len(got) == len(us) * len(vs)
    assert set(got) == {((a - shear * b).expand(), b) for a, b in itertools.product(us, vs)}


def multistart(objective, constraints, rng):
    """KKT points from Newton's method on every active set, in floats."""
    for active in itertools.chain.from_iterable(itertools.combinations(constraints, k) for k in range(3)):
        weights = sympy.symbols(f"w:{len(active)}")
        lagrangian, unknowns = objective + sum(w * h for w, h in zip(weights, active, strict=True)), [X, Y, *weights]
        equations = sympy.Matrix([lagrangian.diff(z) for z in unknowns])
        system = sympy.lambdify(unknowns, [equations, equations.jacobian(unknowns), sympy.Matrix(constraints)])
        for _ in range(25):
            z = numpy.array([rng.uniform(-2, 2) for _ in unknowns])
            for _ in range(30):
                residual, jacobian, limits = system(*z)
                if abs(residual).max() < 1e-11 or abs(z).max() > 30:
                    break
                z = z - numpy.linalg.lstsq(jacobian.astype(float), residual.ravel(), rcond=None)[0]
            if abs(residual).max() < 1e-11 and limits.max() < 1e-9 and (z[2:] > 1e-6).all():
                yield z[:2]


@pytest.mark.parametrize("seed", range(8))
def test_multistart_finds_nothing_that_a_complete_list_lacks(seed):
    rng = random.Random(seed)
    objective = sum(rng.randint(-5, 5) * X**i * Y**j for i in range(4) for j in range(4 - i))
    objective += [0, 4 / (1 + X**2), 3 * sympy.sin(2 * X + Y), sympy.exp(X - Y)][seed % 4]
    constraints = [
        X**2 + 2 * Y**2 - rng.randint(2, 5),
        rng.randint(1, 3) * X - Y - sympy.Rational(rng.randint(3, 9), 7),
    ]
    lines = "".join(f"  - {text(h)} <= 0\n" for h in constraints)
    found = enumeration(f"variables: [x, y]\nminimize: {text(objective)}\nconstraints:\n{lines}")
    assert found["complete"] is True
    listed = numpy.array([coordinates(report) for report in found["points"]])
    numerical = list(multistart(objective, constraints, rng))
    assert numerical
    for point in numerical:
        assert abs(listed - point).max(axis=1).min() < 1e-6
    least = min(float(objective.subs({X: x, Y: y})) for x, y in numerical)
    assert found["optimum"]["value"]["approx"] <= least + 1e-8


@pytest.mark.parametrize("quadratic", ["", "dot(x, x)/9 + "])
def test_a_program_with_a_hundred_constraints_needs_no_walk(quadratic):
    rng, size = random.Random(1), 10
    rows = [[rng.randint(-9, 9) for _ in range(size)] for _ in range(100)]
    x = [rng.randint(-3, 3) for _ in range(size)]
    bounds = [numpy.dot(row, x).item() + (k >= size) for k, row in enumerate(rows)]
    costs = [-sum(row[j] for row in rows[:size]) - bool(quadratic) * Fraction(2 * x[j], 9) for j in range(size)]
    found = enumeration(
        f"variables:\n  x: vector({size})\n"
        f"parameters:\n  A: {rows}\n  b: {bounds}\n  c: [{', '.join(map(str, costs))}]\n"
        f"minimize: {quadratic}dot(c, x)\nconstraints: A @ x <= b"
    )
    (report,) = found["points"]
    assert found["complete"] is True
    assert [number["exact"] for number in report["point"]["x"]] == list(map(str, x))


def test_a_point_without_radicals_reads_back_as_a_kkt_point():
    problem = "minimize: x^4 + 2y^4 + x^3*y - 3x*y + x^2 - 2y\n"
    for report in enumeration(problem)["points"]:
        exact = [number["exact"] for number in report["point"].values()]
        assert all(text.startswith("root(") for text in exact)
        again = verify(problem + "candidate:\n" + "".join(f"  - {text}\n" for text in exact))
        assert (again["kkt"], again["rounded"], again["verdict"]) == (True, False, report["verdict"])


def test_running_out_of_time_proves_nothing():
    found = enumeration("minimize: x^3*y - x*y^3 + z^3 - x*z\nconstraints: x^2 + y^2 + z^2 = 1", seconds=1e-9)
    assert (found["complete"], found["optimum"]["status"]) == (None, "unknown")


def test_the_case_analysis_says_why_each_solution_is_rejected():
    found = enumeration("minimize: x + y\nconstraints:\n  - disk: x^2 + y^2 <= 2", cases=True)
    inside, rim = found["cases"]
    assert (inside["solutions"], inside["note"]) == ([], "No solution is feasible.")
    outcomes = {solution["point"]["x"]["exact"]: solution["outcome"] for solution in rim["solutions"]}
    assert outcomes == {"-1": "It is a KKT point.", "1": "The multiplier of disk is negative."}


def test_verify_settles_global_optimality_by_enumeration():
    problem = "minimize: x^2/20 + sin(x) + sin(3x)/2\nconstraints: -9 <= x <= 9\ncandidate: {{x: {}}}"
    best, second = (report["point"]["x"]["approx"] for report in enumeration(problem.format(0))["points"][:2])
    # The search gets a share of the limit, which must be ample on a slow machine too.
    reports = [verify(problem.format(f"{x:.9f}"), seconds=1200) for x in (best, second)]
    assert [report["global_optimum"] for report in reports] == [True, False]
