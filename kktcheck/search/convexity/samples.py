"""Points of the domain at which to examine a function."""

import itertools
import random
from collections.abc import Iterator, Sequence

from flint import arb, fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.intervals import Range
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.arithmetic.numbers.real import ONE, Number, enclose, sign
from kktcheck.base.budget import check_time
from kktcheck.model.calculus.propagation import propagated
from kktcheck.model.point import Point
from kktcheck.search.local.exact_points import short_rational

SAMPLES = 30


def sample_points(point: Point) -> Iterator[Point]:
    """Yield points of the domain with short coordinates: round the candidate, then at other scales and signs."""
    rng, size = random.Random(0), point.form.size
    balls = (ball.mid() if ball.is_finite() else arb(1) for ball in map(enclose, point.coordinates))
    near = [short_rational(ball, abs(ball) / 16) for ball in balls]

    def guesses() -> Iterator[Sequence[Number]]:
        if is_symbolic():
            yield point.coordinates
        yield from (near, [ONE] * size, [-ONE] * size, [fmpq(0)] * size)
        for k in range(SAMPLES):
            spread = (1, 4, 10, 100)[k % 4]
            factors = [fmpq(rng.randint(1, spread + 1), rng.randint(1, spread + 1)) for _ in near]
            signs = [1 if k % 3 == 0 else rng.choice((1, -1)) for _ in near]
            factors = [factor * (ONE, ONE, fmpq(1, 10), fmpq(10), fmpq(1, 1000))[k % 5] for factor in factors]
            yield [x * factors[i] if i == k % size else x for i, x in enumerate(near)]
            yield [
                (x if x and k % 2 else ONE) * factor * side
                for x, factor, side in zip(near, factors, signs, strict=True)
            ]

    for coordinates in guesses():
        check_time()
        sample, inside = Point(point.form, coordinates), False
        with attempt():
            inside = sample.violated_domain_condition is None and not sample.on_edge
        if inside:
            yield sample


def permitted_points(point: Point, feasible: bool) -> Iterator[Point]:
    """Yield points inside the domain that are `feasible`, or else only within the variables' bounds."""
    form, rng = point.form, random.Random(0)
    ranges = propagated(form)
    bounds = [ranges.of(variable) for variable in form.variables]
    moved = (
        [_within(*pair, rng) for pair in zip(one.coordinates, bounds, strict=True)] for one in sample_points(point)
    )
    for coordinates in itertools.chain(itertools.islice(moved, 1), [point.coordinates] if feasible else [], moved):
        check_time()
        sample, is_permitted = Point(form, coordinates), False
        with attempt():
            is_permitted = (
                sample.is_feasible if feasible else sample.violated_domain_condition is None
            ) and not sample.on_edge
        if is_permitted:
            yield sample


def _within(x: Number, bounds: Range, rng: random.Random) -> Number:
    """Return the number itself, or one that keeps to the bounds in its place."""
    low, high = bounds.low, bounds.high
    with attempt():
        if (low is None or sign(x - low) >= 0) and (high is None or sign(high - x) >= 0):
            return x
    if low is None or high is None:
        gap = fmpq(rng.randint(1, 20), rng.choice((1, 10)))
        return low + gap if low is not None else high - gap if high is not None else x
    inside = low + (high - low) * fmpq(rng.randint(1, 19), 20)
    ball, width = enclose(inside), enclose(high - low)
    return short_rational(ball.mid(), width / 40) if width > 0 else inside
