import itertools
import random

import pytest
from flint import fmpq

from kktcheck.arithmetic.numbers.real import enclose
from kktcheck.base.errors import InputError
from kktcheck.model.point import OBJECTIVE
from tests.support.oracles import agrees, expression
from tests.support.situations import at, moved

pytestmark = pytest.mark.usefixtures("exact")

GRID = [fmpq(k, 2) for k in (-6, -4, -1, 0, 1, 2, 6)]
REGIONS = [[], ["x >= 0"], ["-2 <= x <= 1/2", "y >= 1"], ["x <= -1/2", "-2 <= y <= 0"], ["x - y >= 0", "y = 1"]]
SHAPES = [
    *("({} + {})", "({} - {})", "({}*{})", "({}/{})", "({})^2", "({})^3", "({})^(-1)", "({})^(-2)", "max({}, {})"),
    *(f"{name}({{}})" for name in ("abs", "sqrt", "log", "sin", "atan", "tanh", "asin", "exp", "cosh", "sinh")),
]


@pytest.mark.parametrize(
    ("text", "region", "low", "high"),
    [
        ("x^2 + exp(y)", [], "0", None),
        ("3 - abs(x)", [], None, "3"),
        ("x*y", ["-2 <= x <= 1", "3 <= y <= 4"], "-8", "4"),
        ("x*y", ["x <= -1", "y >= 2"], None, "-2"),
        ("1/x", ["x >= 2"], "0", "1/2"),
        ("1/x", ["-1 <= x <= 1"], None, None),
        ("x*log(x)", [], "-1/e", None),
        ("atan(x) + cos(y)", [], "-pi/2 - 1", "pi/2 + 1"),
        ("2*x - 2*y + 1", ["x - y >= 3"], "7", None),
    ],
)
def test_known_ranges(text, region, low, high):
    form = at(text, *region).form
    found = form.feasible_ranges.of(form.objective)
    for bound, expected in ((found.low, low), (found.high, high)):
        assert bound is None if expected is None else agrees(bound, expression(expected))


def random_text(rng, depth):
    if not depth:
        return rng.choice(["x", "y", "(x - 1)", "(y/2 + 1)"])
    return rng.choice(SHAPES).format(random_text(rng, depth - 1), random_text(rng, rng.randrange(depth)))


@pytest.mark.parametrize("region", REGIONS, ids=str)
def test_no_feasible_value_lies_outside_its_range(region):
    rng, checked = random.Random(str(region)), 0
    for text in (random_text(rng, 2) for _ in range(40)):
        try:
            start = at(text, *region)
        except InputError:  # Such as a quotient by x - x.
            continue
        ranges, node = start.form.feasible_ranges, start.form.objective
        bounds, side = ranges.of(node), ranges.strict_side(node)
        for point in (moved(start, x, y) for x, y in itertools.product(GRID, GRID)):
            if point.violated_domain_condition is None and not any(map(point.violates, range(len(point.form.rows)))):
                value, checked = enclose(point.value(OBJECTIVE)), checked + 1
                assert bounds.low is None or not value < enclose(bounds.low), text
                assert bounds.high is None or not value > enclose(bounds.high), text
                assert not side or not value * side <= 0, text
    assert checked > 50
