"""Every property of every function, against mpmath. A new function is tested here with no change to this file."""

import itertools
from functools import cache

import mpmath
import numpy as np
import pytest
import sympy
from flint import arb, fmpq

from kktcheck.arithmetic.intervals import Range
from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.real import ONE, enclose, normal_form
from kktcheck.base.errors import InputError, Undecided
from kktcheck.model.calculus.asymptotics import CONSTANT, LINEAR, LOGARITHMIC, STEP, AsymptoticEvaluation, growth
from kktcheck.model.calculus.closed_form import closed_form
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import applied, variable_nodes
from kktcheck.model.calculus.symbolic import symbolic_gradient, symbolic_hessian
from kktcheck.model.functions import FUNCTIONS, NOTATIONS
from kktcheck.model.functions.base import AnalyticFunction, Function, Implication
from kktcheck.model.functions.power import ConstantPower
from kktcheck.model.printer import show
from kktcheck.readers.expressions.evaluator import read_constant
from kktcheck.readers.problem_file import parse_problem
from kktcheck.readers.python_objects.from_sympy import sympy_text
from tests.support.gaussian import GAUSSIAN

pytestmark = pytest.mark.usefixtures("exact", "digits")

POWERS = [ConstantPower(fmpq(*p)) for p in [(2,), (3,), (-1,), (-2,), (1, 2), (3, 2), (-1, 3)]]
ANALYTIC = [f for f in FUNCTIONS.values() if isinstance(f, AnalyticFunction)] + POWERS + [GAUSSIAN]
REFERENCES = {"XLogX": lambda x: x * mpmath.log(x) if x else x, "gaussian": lambda x: mpmath.exp(-x * x)}
"""Those that mpmath lacks, under both their own name and SymPy's."""
GRID = sorted({fmpq(side * k, 8) for k in (0, 1, 3, 5, 7, 8, 10, 12, 13, 16, 24, 26, 37, 51, 72) for side in (1, -1)})
ENDS = [None, *map(fmpq, (-4, -3, -1)), fmpq(-1, 2), fmpq(0), fmpq(1, 2), *map(fmpq, (1, 3, 4)), None]
INTERVALS = [Range(low, high) for low, high in itertools.combinations(ENDS, 2)]
TINY = 1e-45

each = pytest.mark.parametrize("f", ANALYTIC, ids=lambda f: f"x^{f.exponent}" if f in POWERS else f.name)


@pytest.fixture
def digits():
    with mpmath.workdps(60):
        yield


def mp(number):
    number = number if isinstance(number, fmpq) else enclose(number).mid().fmpq()
    return mpmath.mpf(int(number.p)) / int(number.q)


def reference(f):
    if isinstance(f, ConstantPower):
        return lambda x: x ** (mp(f.exponent) if f.whole is None else f.whole)
    return REFERENCES.get(f.name) or getattr(mpmath, f.name, None) or getattr(mpmath, f.notation.sympy)


@cache
def values(f):
    """The points of the grid at which mpmath finds a real value, with that value."""
    found = {}
    for x in GRID:
        try:
            y = reference(f)(mp(x))
        except (ZeroDivisionError, ValueError):
            continue
        if isinstance(y, mpmath.mpf) and mpmath.isfinite(y):
            found[x] = y
    return found


def within(interval, f):
    low, high = interval.low, interval.high
    return [(mp(x), y) for x, y in values(f).items() if (low is None or low <= x) and (high is None or x <= high)]


def interior(f):
    return [x for x in values(f) if x not in f.ends]


def close(number, expected):
    return abs(mp(number) - expected) <= 1e-30 * (1 + abs(expected))


def slopes(points):
    return [(d - b) / (c - a) for (a, b), (c, d) in itertools.pairwise(points)]


def is_monotone(numbers, direction):
    return all(direction * (b - a) >= -TINY for a, b in itertools.pairwise(numbers))


def test_no_property_has_a_default():
    derived = {"atom", "breakpoints", "key", "ends", "value", "image"}
    public = {name for kind in (Function, AnalyticFunction) for name in vars(kind) if not name.startswith("_")}
    assert public - derived == AnalyticFunction.__abstractmethods__


@each
def test_domain(f):
    domain = f.domain

    def is_inside(x):
        divisor = 1 if domain.poles is None else x if domain.poles == "at zero" else reference(domain.poles)(mp(x))
        return divisor != 0 and all(
            side * (x - end) > 0 or (x == end and domain.is_closed) for end, side in domain.limits
        )

    assert list(filter(is_inside, GRID)) == list(values(f))
    assert all(map(is_inside, f.breakpoints))
    for x in (x for x in GRID if x not in values(f)):
        with pytest.raises(Undecided):
            f.value(x)


@each
def test_ends_have_a_value_and_no_series(f):
    if not f.domain.is_closed:
        return
    for end, side in f.domain.limits:
        assert end in f.ends
        assert close(f.value(fmpq(end)), values(f)[fmpq(end)])
        with pytest.raises(Undecided):
            f.taylor(fmpq(end), 1)
        step = side * mpmath.mpf(10) ** -40
        change = abs(reference(f)(end + step) - values(f)[fmpq(end)])
        assert change < 1e-9
        assert change > 50 * abs(step) or (f in POWERS and f.exponent > 1)


@each
def test_exact_values_have_true_normal_and_closed_forms(f):
    for x in list(values(f))[::4]:
        y = f.value(x)
        assert close(y, values(f)[x])
        assert close(normal_form(y).enclose(256), values(f)[x])
        assert close(constant_value(closed_form(y)), values(f)[x])


@each
def test_taylor_coefficients(f):
    for x in interior(f)[::3]:
        expected = mpmath.taylor(reference(f), mp(x), 5)
        for argument in (x, arb(x)):
            for order in (0, 1, 5):
                assert all(itertools.starmap(close, zip(f.taylor(argument, order), expected[: order + 1], strict=True)))


@each
def test_the_taylor_series_converges_to_the_function(f):
    step = fmpq(1, 2000)
    for x in interior(f):
        total = sum(c * step**k for k, c in enumerate(f.taylor(arb(x), 20)))
        assert close(total, reference(f)(mp(x + step)))


@each
def test_a_wide_ball_holds_every_value_and_slope_or_is_refused(f):
    for low, high in itertools.pairwise(GRID[::2]):
        try:
            balls = [enclose(c) for c in f.taylor(arb(low).union(arb(high)), 2)]
        except Undecided:
            continue
        for x in (x for x in GRID if low <= x <= high and all(ball.is_finite() for ball in balls)):
            assert x in values(f)
            assert all(ball.overlaps(enclose(c)) for ball, c in zip(balls, f.taylor(x, 2), strict=True))


@each
def test_derivatives_as_nodes(f):
    variables = variable_nodes(1)
    node = applied(f, variables[0])
    first, second = symbolic_gradient(node, variables)[0], symbolic_hessian(node, variables)[0][0]
    for x in interior(f)[::3]:
        assert close(Evaluation([x]).value(first), mpmath.diff(reference(f), mp(x)))
        assert close(Evaluation([x]).value(second), mpmath.diff(reference(f), mp(x), 2))


@each
def test_floats(f):
    with np.errstate(all="ignore"):
        found = f.floats(np.array([float(x) for x in GRID]), np)
    for x, y in zip(GRID, found, strict=True):
        assert y == pytest.approx(float(values(f)[x])) if x in values(f) else not np.isfinite(y)


@each
def test_range(f):
    for bound, side in ((f.range.low, 1), (f.range.high, -1)):
        if bound is not None:
            gap = min(side * (y - mp(bound)) for y in values(f).values())
            assert gap > (TINY if f.has_open_range else -TINY)


@each
def test_images(f):
    for interval in INTERVALS:
        image = f.image(interval)
        for bound, side in ((image.low, 1), (image.high, -1)):
            assert bound is None or all(side * (y - mp(bound)) > -TINY for _, y in within(interval, f)), interval


@each
def test_parity(f):
    assert not f.parity or all(abs(values(f)[-x] - f.parity * y) < TINY for x, y in values(f).items())


@each
def test_monotonicity_and_curvature(f):
    for interval in INTERVALS:
        points = within(interval, f)
        assert is_monotone([y for _, y in points], f.monotonicity(interval)), interval
        assert is_monotone(slopes(points), f.curvature(interval)), interval


@each
def test_logarithmic_curvature(f):
    if f.is_log_convex:
        assert min(values(f).values()) > 0
        assert is_monotone(slopes([(mp(x), mpmath.log(y)) for x, y in values(f).items()]), 1)
    if f.has_log_concave_derivative:
        assert list(values(f)) == GRID
        derivatives = [(mp(x), mpmath.diff(reference(f), mp(x))) for x in GRID]
        assert min(slope for _, slope in derivatives) > 0
        assert is_monotone(slopes([(x, mpmath.log(slope)) for x, slope in derivatives]), -1)


@each
def test_a_meromorphic_function_has_no_branch_cut_on_the_axes(f):
    if not f.is_meromorphic:
        return
    for z, direction in itertools.product((0.7, 2.3, 5.1), (1, -1, 1j, -1j)):
        left, right = (reference(f)(mpmath.mpc(z, side * 1e-30) * direction) for side in (1, -1))
        assert abs(left - right) < 1e-20 * (1 + abs(left))


@each
@pytest.mark.parametrize(
    "terms",
    [{LINEAR: 1}, {LINEAR: -2, CONSTANT: 1}, {LOGARITHMIC: 1}, {STEP: 1}, {CONSTANT: fmpq(1, 2), STEP: -1}],
    ids=["t", "1 - 2t", "log t", "1/t", "1/2 - 1/t"],
)
def test_asymptotic_expansions(f, terms):
    argument = growth({scale: ONE * c for scale, c in terms.items()})
    try:
        found = AsymptoticEvaluation([argument]).value(applied(f, variable_nodes(1)[0]))
    except Undecided:
        return

    def size(scale, t):
        e, a, b = (mp(fmpq(part)) for part in scale)
        return mpmath.exp(e * t) * t**a * mpmath.log(t) ** b

    def total(series, t):
        return sum(mp(c) * size(scale, t) for scale, c in series.terms.items())

    for t in map(mpmath.mpf, (100, 100_000)):
        expected = reference(f)(total(argument, t))
        allowed = 0 if found.error is None else 1000 * size(found.error, t)
        assert abs(total(found, t) - expected) <= allowed + TINY * abs(expected)


@each
def test_axioms(f):
    for x, y in values(f).items():
        others = {g: values(g)[x] for g in ANALYTIC if g is not f and x in values(g)}
        for axiom in f.axioms(Rounded(mp(x)), Rounded(y), {g: Rounded(z) for g, z in others.items()}):
            assert (not axiom.premise or axiom.conclusion) if isinstance(axiom, Implication) else axiom, x


class Rounded:
    """A number whose equations allow for rounding."""

    def __init__(self, value):
        self.value = value

    def __eq__(self, other):
        return abs((self - other).value) < TINY

    def __neg__(self):
        return Rounded(-self.value)


def _forward(name):
    def method(self, other):
        result = getattr(self.value, name)(other.value if isinstance(other, Rounded) else other)
        return result if isinstance(result, bool) else Rounded(result)

    return method


for _name in ("add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "lt", "le", "gt", "ge"):
    setattr(Rounded, f"__{_name}__", _forward(f"__{_name}__"))


@pytest.mark.parametrize("name", NOTATIONS)
def test_each_spelling_reads_as_the_function_or_is_refused_outside_the_domain(name):
    f, notation = FUNCTIONS[name], NOTATIONS[name]
    for word, x in itertools.product((name, *notation.aliases), map(fmpq, (-2, -1, 0, 1, 2))):
        if x in values(f):
            assert close(constant_value(read_constant(f"{word}({x})")), values(f)[x])
        else:
            with pytest.raises(InputError, match="not a real number"):
                read_constant(f"{word}({x})")
    assert show(parse_problem(f"minimize: {name}(x)", need_candidate=False).objective) == f"{name}(x)"
    if notation.sympy:
        call = getattr(sympy, notation.sympy)
        assert sympy_text(call(sympy.Symbol("x")), {}) == f"{name}(x)"
        assert float(call(0.625)) == pytest.approx(float(values(f)[fmpq(5, 8)]))


def test_a_pole_is_outside_the_domain():
    with pytest.raises(InputError, match="has a pole"):
        read_constant("tan(pi/2)")
    with pytest.raises(Undecided):
        FUNCTIONS["tan"].value(fn.pi() / 2)
