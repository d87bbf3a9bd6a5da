"""Small problems at the origin whose verdict is known by a short argument, given beside each.

The verdict MAYBE always means a local minimum that is not strict.
"""

import itertools
import math
from dataclasses import dataclass

from sympy import Expr, Rational, S, Symbol, sqrt

t = Symbol("t", positive=True)
VERDICTS = ("YES", "NO", "MAYBE")


@dataclass(frozen=True)
class LocalForm:
    """Minimise `objective`, which is 0 at the origin, subject to (expression, ">=" or "=") against 0.

    For small t > 0, `curve` is feasible, and better (NO) or as good (MAYBE). A strict minimum has none.
    """

    objective: Expr
    verdict: str
    curve: tuple = ()
    constraints: tuple = ()


def coefficient(rng):
    return rng.choice([1, 1, 1, 2, 3, 5, Rational(1, 2), Rational(3, 2)]) * S.One


def signed(rng):
    return rng.choice([1, -1]) * coefficient(rng)


def margin(rng, verdict):
    """A number whose sign makes the verdict. One in five is too small for floats to notice."""
    size = Rational(1, 10 ** rng.choice([3, 9, 20])) if rng.random() < 0.2 else coefficient(rng)
    return size * {"YES": 1, "NO": -1, "MAYBE": 0}[verdict]


def _form(objective, verdict, curve, constraints=()):
    return LocalForm(S(objective), verdict, () if verdict == "YES" else tuple(map(S, curve)), tuple(constraints))


def _monomial(u, exponents):
    return math.prod(x**e for x, e in zip(u, exponents, strict=True))


def _exponents(powers, wanted):
    """Those whose weighted degree is wanted, where each u[i]^powers[i] has degree 1."""
    grid = itertools.product(*(range(p + 2) for p in powers))
    return [e for e in grid if wanted(sum(k * math.prod(powers) // p for k, p in zip(e, powers, strict=True)), e)]


def _higher_terms(rng, u, powers):
    one = math.prod(powers)
    choices = _exponents(powers, lambda degree, e: degree > one and sum(e) <= max(powers) + 1)
    return sum(signed(rng) * _monomial(u, rng.choice(choices)) for _ in range(rng.randrange(3)))


def even_powers(rng, u, verdict):
    """By weighted AM-GM a mixed monomial of weighted degree 1 is smaller than the sum of the powers."""
    powers = [rng.choice([4, 4, 4, 6, 6, 8][: 6 if len(u) < 3 else 5]) for _ in u]
    weights = [1 + coefficient(rng) for _ in u]
    mixed = _exponents(powers, lambda degree, e: degree == math.prod(powers) and sum(map(bool, e)) > 1)
    cross = rng.choice([-1, 0, 1]) * _monomial(u, rng.choice(mixed)) if mixed else 0
    weights[0] = weights[0] if verdict == "YES" else margin(rng, verdict)
    objective = sum(w * x**p for w, x, p in zip(weights, u, powers, strict=True)) + cross
    return _form(objective + _higher_terms(rng, u, powers), verdict, [t] + [0] * (len(u) - 1))


def definite_form(rng, u, verdict):
    """Squares of forms, made definite by even powers. For NO the squares vanish on the diagonal."""
    half = rng.choice([2, 2, 3]) if len(u) < 4 else 2
    monomials = [math.prod(c) for c in itertools.combinations_with_replacement(u, half)]
    squares = 0
    for _ in range(rng.randint(1, 2)):
        form = sum(signed(rng) * m for m in rng.sample(monomials, min(3, len(monomials))))
        squares += (form - int(verdict == "NO") * form.subs(dict.fromkeys(u, 1)) * u[0] ** half) ** 2
    objective = (squares + margin(rng, verdict) * sum(x ** (2 * half) for x in u)).expand()
    return _form(objective + _higher_terms(rng, u, [2 * half] * len(u)), verdict, [t] * len(u))


def odd_power(rng, u, verdict):
    """Along the first axis the odd power is the lowest term."""
    power, side = rng.choice([3, 3, 5, 7]), rng.choice([1, -1])
    objective = side * margin(rng, "NO") * u[0] ** power + u[0] ** (power + 1) + sum(x**4 for x in u[1:])
    return _form(objective, verdict, [side * t] + [0] * (len(u) - 1))


def absent_variable(rng, u, verdict):
    """The objective does not depend on the first coordinate, or only through a factor that is a square."""
    rest = sum(coefficient(rng) * x**4 for x in u[1:]) + rng.randrange(2) * u[0] ** 2 * sum(x**2 for x in u[1:])
    return _form(rest, verdict, [t] + [0] * (len(u) - 1))


def peano(rng, u, verdict):
    """(y - a x^k)^2 + c x^(2k), multiplied out. With c < 0 it may still rise along every line."""
    x, y = u
    a, k = signed(rng), rng.choice([2, 2, 3])
    return _form(((y - a * x**k) ** 2 + margin(rng, verdict) * x ** (2 * k)).expand(), verdict, [t, a * t**k])


def valley(rng, u, verdict):
    """On the floor y = x^2 the term y^4 is x^8, so the sign of the term in x^6 decides. Without it, y^4 does."""
    x, y = u
    sixth = margin(rng, rng.choice(["YES", "MAYBE"]) if verdict == "YES" else verdict)
    return _form((y - x**2) ** 2 + y**4 + sixth * x**6, verdict, [t, t**2])


def cusp_valley(rng, u, verdict):
    """The square vanishes on a singular curve, where only the power of x is left."""
    x, y = u
    a, b = rng.choice([(2, 3), (2, 3), (2, 5), (3, 4)])
    floor = margin(rng, verdict) * x ** (2 * b + rng.choice([0, 2]))
    return _form((y**a - x**b) ** 2 + floor, verdict, [t**a, t**b])


def crossed_valleys(rng, u, verdict):
    """The square vanishes on two lines, irrational ones unless k is a square, and x is not 0 along them."""
    x, y = u
    k, power = rng.choice([1, 2, 3, 4]), rng.choice([6, 8] if verdict == "YES" else [5, 6, 7])
    return _form((y**2 - k * x**2) ** 2 + margin(rng, verdict) * x**power, verdict, [t, sqrt(k) * t])


def bent_axes(rng, u, verdict):
    """The leading form x^2 y^2 vanishes on both axes. The valley beside the first is y = a x^2, where y^6 is x^12."""
    x, y = u
    a = signed(rng)
    objective = x**2 * (y - a * x**2) ** 2 + margin(rng, verdict) * x**6 + int(verdict != "MAYBE") * y**6
    return _form(objective.expand(), verdict, [t, a * t**2])


def cone_valley(rng, u, verdict):
    """The square vanishes on a whole cone, where z is 0 only at the apex."""
    x, y, z = u
    return _form((x**2 + y**2 - z**2) ** 2 + margin(rng, verdict) * z**6, verdict, [3 * t, 4 * t, 5 * t])


def motzkin(rng, u, verdict):
    """Nonnegative by AM-GM though not a sum of squares, and 0 on the diagonal."""
    x, y, z = u
    form = x**4 * y**2 + x**2 * y**4 + z**6 - 3 * x**2 * y**2 * z**2
    return _form(form + margin(rng, verdict) * (x**8 + y**8 + z**8), verdict, [t, t, t])


def twisted_valley(rng, u, verdict):
    """Both squares vanish on the curve (t, t, t^2), and wherever they do, x = 0 only at the origin."""
    x, y, z = u
    objective = (x**2 - y**2) ** 2 + (z**2 - x**3 * y) ** 2 + margin(rng, verdict) * x**8
    return _form(objective, verdict, [t, t, t**2])


def half_line(rng, u, verdict):
    """An odd power has one sign on x >= 0."""
    (x,) = u
    power = rng.choice([3, 5])
    return _form(margin(rng, verdict) * x**power * (1 + signed(rng) * x), verdict, [t], [(x, ">=")])


def quadrant(rng, u, verdict):
    """The first term is nonnegative on the quadrant and 0 on a ray of it; the odd powers have one sign there."""
    x, y = u
    first, curve = rng.choice([(x * y, [t, 0]), (x**2 * y, [t, 0]), ((x - y) ** 2 * (x + y), [t, t])])
    power = rng.choice([3, 5]) if first == x * y else 5
    return _form(first + margin(rng, verdict) * (x**power + y**power), verdict, curve, [(x, ">="), (y, ">=")])


def cusp(rng, u, verdict):
    """Feasibility forces x >= 0 and y = O(x^(3/2)), so x decides. No multipliers exist unless it is absent."""
    x, y = u
    constraints, curve = rng.choice(
        [
            ([(y, ">="), (x**3 - y, ">=")], [t, 0]),
            ([(x**3 - y**2, ">=")], [t, 0]),
            ([(x**3 - y**2, "=")], [t**2, t**3]),
        ]
    )
    return _form(margin(rng, verdict) * (x + rng.randint(-1, 1) * y), verdict, curve, constraints)


def complementarity(rng, u, verdict):
    """The feasible set is two half axes, on which the product is 0."""
    x, y = u
    objective = margin(rng, verdict) * x ** rng.randint(1, 3) + y ** rng.randint(1, 2) + signed(rng) * x * y
    return _form(objective, verdict, [t, 0], [(x, ">="), (y, ">="), (x * y, "=")])


_TWO = ("YES", "NO")
CATALOGUE = [
    # The form, its number of variables, the dimension of its Hessian's kernel, its verdicts, and how often it comes.
    *((even_powers, n, n, _TWO, weight) for n, weight in [(1, 8), (2, 6), (3, 4), (4, 1)]),
    *((definite_form, n, n, _TWO, weight) for n, weight in [(2, 6), (3, 4), (4, 1)]),
    *((odd_power, n, n, ("NO",), weight) for n, weight in [(1, 4), (2, 2), (3, 1)]),
    *((absent_variable, n, n, ("MAYBE",), weight) for n, weight in [(1, 2), (2, 2), (3, 1)]),
    (peano, 2, 1, VERDICTS, 5),
    (valley, 2, 1, _TWO, 3),
    (cusp_valley, 2, 2, VERDICTS, 2),
    (crossed_valleys, 2, 2, VERDICTS, 3),
    (bent_axes, 2, 2, VERDICTS, 2),
    (cone_valley, 3, 3, VERDICTS, 1),
    (motzkin, 3, 3, VERDICTS, 0.5),
    (twisted_valley, 3, 3, VERDICTS, 0.5),
    (half_line, 1, 1, VERDICTS, 2),
    (quadrant, 2, 2, VERDICTS, 2),
    (cusp, 2, 1, VERDICTS, 2),
    (complementarity, 2, 1, VERDICTS, 1),
]
