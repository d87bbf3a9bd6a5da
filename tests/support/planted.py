"""Degenerate problems with planted verdicts.

A problem is a sum of local forms in separate coordinates. All but the first are strict minima, so the first one's
verdict is the sum's. A change of coordinates that is invertible at the point, and positive factors, keep it.
"""

import math
import random
from dataclasses import dataclass

import sympy
from sympy import E, Expr, Matrix, Rational, S, atan, cos, exp, log, pi, sin, sqrt, tanh

from tests.support.local_forms import CATALOGUE, coefficient, signed, t

MAX_VARIABLES = 6
MAX_EXPANDED_TERMS = 2000


@dataclass(frozen=True)
class Planted:
    """`constraints` holds (expression, relation) against 0. MAYBE is a local optimum that is not strict."""

    name: str
    verdict: str
    objective: Expr
    constraints: tuple
    point: dict
    maximize: bool = False

    @property
    def text(self):
        lines = [f"name: {self.name}", f"# The planted verdict is {self.verdict}."]
        lines += [f"variables: [{', '.join(map(str, self.point))}]"]
        lines += [f"{'maximize' if self.maximize else 'minimize'}: {_show(self.objective)}"]
        lines += ["constraints:"] * bool(self.constraints)
        lines += [f"  - {_show(expression)} {relation} 0" for expression, relation in self.constraints]
        lines += ["candidate: {" + ", ".join(f"{x}: {_show(value)}" for x, value in self.point.items()) + "}"]
        return "\n".join(lines) + "\n"

    def grade(self, report):
        """One of right, undecided and wrong."""
        wanted = (self.verdict, self.verdict != "NO")
        not_strict = report.verdict == "MAYBE" and report.maybe_reason == "not_strict"
        got = (report.verdict if report.verdict != "MAYBE" or not_strict else None, report.local_optimum.holds)
        if report.feasible.holds is False or any(g not in (None, w) for g, w in zip(got, wanted, strict=True)):
            return "wrong"
        return "right" if got == wanted else "undecided"


def _show(expression):
    return sympy.sstr(expression, order="none").replace("**", "^").replace("E", "e")


def planted(seed, index):
    """The same arguments always give the same problem."""
    rng = random.Random(f"{seed}/{index}")
    name, verdict, u, objective, constraints = _local_problem(rng)
    x = sympy.symbols(f"x1:{len(u) + 1}")
    point, offsets = _charts(rng, x)
    change = dict(zip(u, _coordinates(rng, offsets), strict=True))
    objective = objective.xreplace(change) * _unit(rng, offsets, 0.25) + rng.randint(-3, 3)
    constraints = [(c.xreplace(change) * _unit(rng, offsets, 0.1), relation) for c, relation in constraints]
    if rng.random() < 0.2:
        constraints.append((1 - rng.choice(offsets) ** 2, ">="))
    if rng.random() < 0.3:
        objective = _multiplied_out(objective, x)
        constraints = [(_multiplied_out(c, x), relation) for c, relation in constraints]
    rng.shuffle(constraints)
    return Planted(f"{seed}-{index}-{name}", verdict, objective, tuple(constraints), point)


def _local_problem(rng):
    u = sympy.symbols(f"u1:{MAX_VARIABLES + 1}")
    make, used, kernel, verdicts, _ = rng.choices(CATALOGUE, [entry[-1] for entry in CATALOGUE])[0]
    verdict = rng.choices(verdicts, [1 if v == "MAYBE" else 2 for v in verdicts])[0]
    form, name = make(rng, u[:used], verdict), make.__name__
    objective, constraints = form.objective, list(form.constraints)
    if not constraints and rng.random() < 0.3:
        constraints.append(_weakly_active(rng, u[:used], form.curve))
    if kernel < 3 and rng.random() < 0.15:
        make, size, *_ = rng.choice([e for e in CATALOGUE if "YES" in e[3] and kernel + e[2] <= 3])
        second = make(rng, u[used : used + size], "YES")
        objective, used, name = objective + second.objective, used + size, f"{name}+{make.__name__}"
        constraints += second.constraints
    u = u[: rng.randint(used, MAX_VARIABLES)]
    for coordinate in u[used:]:
        term, more = _regular_coordinate(rng, coordinate, rng.choice(u))
        objective += term
        constraints += more
    inequalities = [c for c, relation in constraints if relation == ">="]
    if inequalities and rng.random() < 0.15:
        constraints.append((rng.choice(inequalities) + coefficient(rng) * rng.choice(inequalities), ">="))
    return name, verdict, u, objective, constraints


def _weakly_active(rng, u, curve):
    """A bound on one coordinate that the form's curve keeps to."""
    i = rng.randrange(len(u))
    side = sympy.sign(curve[i].subs(t, 1)) if curve else 0
    return (side or rng.choice([1, -1])) * u[i], ">="


def _regular_coordinate(rng, v, other):
    """A term and constraints under which v = 0 is strictly best, whatever the other coordinates are nearby."""
    role = rng.choices(["free", "weak", "strong", "equality"], [3, 1, 3, 3])[0]
    if role in ("free", "weak"):
        return coefficient(rng) * v**2, [(v, ">=")] * (role == "weak")
    odd = rng.random() < 0.15
    if role == "strong":
        return v * (coefficient(rng) + rng.randint(-2, 2) * other), [(v**3 if odd else v, ">=")]
    spellings = [[(v**2, "=")], [(-(v**2), ">=")], [(v, ">="), (-v, ">=")], [(v, "="), (v * (2 + other), "=")]]
    return v * (rng.randint(-2, 2) + rng.randint(-2, 2) * other), rng.choice(spellings) if odd else [(v, "=")]


def _charts(rng, variables):
    """The point, and for each variable a function that is 0 there with a slope that is not."""
    kind = rng.choices(["rational", "algebraic", "transcendental"], [7, 2, 1])[0]
    special = rng.sample(variables, min(len(variables), rng.randint(1, 2))) if kind != "rational" else []
    point, offsets = {}, []
    for x in variables:
        if x not in special:
            value = S(rng.choice([0, 0, 1, 1, -1, 2, -2, 3, Rational(1, 2), Rational(-2, 3)]))
            offset = x - value
        elif kind == "algebraic":
            roots = [(sqrt(2), x**2 - 2), (-sqrt(3), x**2 - 3), (sympy.cbrt(2), x**3 - 2), (sqrt(2), x - sqrt(2))]
            value, offset = rng.choice([*roots, ((1 + sqrt(5)) / 2, x**2 - x - 1)])
        else:
            pairs = [(pi, sin(x)), (pi / 2, cos(x)), (log(2), exp(x) - 2), (E, log(x) - 1), (pi, x - pi)]
            value, offset = rng.choice(pairs)
        point[x] = value
        offsets.append(offset)
    return point, offsets


def _coordinates(rng, offsets):
    """An invertible linear map of the offsets, plus terms that leave the Jacobian as it is."""
    size, analytic = len(offsets), rng.random() < 0.25
    linear = Matrix.zeros(size)
    while not linear.det():
        linear = Matrix(size, size, lambda i, j: rng.choice([1, 1, -1, 2, -2]) * (i == j or rng.random() < 1.2 / size))
    result, curved = [], rng.randrange(size)
    for i, row in enumerate(linear.tolist()):
        u = sum(a * d for a, d in zip(row, offsets, strict=True))
        if i == curved or rng.random() < 0.5:
            u += signed(rng) * math.prod(rng.choices(offsets, k=rng.choice([2, 2, 2, 3])))
        if analytic and rng.random() < 0.5:
            d = rng.choice(offsets)
            u = rng.choice([sin(u), exp(u) - 1, log(1 + u), atan(u), tanh(u), u + 1 - cos(d), u + exp(d) - 1 - d])
        result.append(u)
    return rng.sample(result, size)


def _unit(rng, offsets, chance):
    """A factor that is positive at the point."""
    d = rng.choice(offsets)
    return rng.choice([2 + d, 1 - d + d**2, 3 - d, exp(d), 1 / (1 + d**2)]) if rng.random() < chance else 1


def _multiplied_out(expression, x):
    """Where it is a polynomial with rational coefficients, and not too long."""
    degree = _degree(expression)
    if not 0 < degree < math.inf or math.comb(degree + len(expression.free_symbols), degree) > 10 * MAX_EXPANDED_TERMS:
        return expression
    polynomial = sympy.ring(x, sympy.QQ)[0](expression)
    return polynomial.as_expr() if len(polynomial) <= MAX_EXPANDED_TERMS else expression


def _degree(expression):
    if expression.is_Rational or expression.is_Symbol:
        return int(expression.is_Symbol)
    if expression.is_Pow and expression.exp.is_Integer and expression.exp > 0:
        return _degree(expression.base) * int(expression.exp)
    if expression.is_Add or expression.is_Mul:
        return (max if expression.is_Add else sum)(map(_degree, expression.args))
    return math.inf
