"""Tries to prove a problem convex, and otherwise looks for a place where it is not."""

import itertools
import random
from collections.abc import Iterator, Sequence

from flint import arb, fmpq

from kktcheck.algebra.quadratic import form_signs
from kktcheck.algebra.vectors import scaled
from kktcheck.base.budget import check_time
from kktcheck.calculus.point import OBJECTIVE, Point
from kktcheck.local.analysis import Analysis
from kktcheck.local.exact_points import short_rational
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.parameters import is_symbolic
from kktcheck.numbers.real import ONE, Number, enclose
from kktcheck.proof.curvature.composition import is_affine
from kktcheck.proof.curvature.regions import domain_region
from kktcheck.proof.rules import convexity as rules
from kktcheck.proof.rules.global_bounds import convex_kkt

SAMPLES = 30


def prove_convex(analysis: Analysis, thorough: bool) -> None:
    point, ledger, oracle = analysis.point, analysis.ledger, analysis.oracle if thorough else None
    with attempt():
        if ledger.get("convex_constraints") is None:
            ledger.add(rules.convex_constraints(point, oracle))
        if ledger.get("convex") is None and ledger.holds("convex_constraints"):
            ledger.add(rules.convex_problem(point, ledger["convex_constraints"], oracle))
    if ledger.holds("convex") and ledger.holds("kkt"):
        ledger.add(convex_kkt(point, ledger["convex"], ledger["kkt"]))


def sample_points(point: Point) -> Iterator[Point]:
    """Points of the domain with short coordinates: round the candidate, then at other scales and signs."""
    rng, size = random.Random(0), point.form.size
    balls = (ball.mid() if ball.is_finite() else arb(1) for ball in map(enclose, point.coordinates))
    near = [short_rational(ball, abs(ball) / 16) for ball in balls]

    def guesses() -> Iterator[Sequence[Number]]:
        yield from [point.coordinates] * is_symbolic()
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
            inside = sample.broken_limit is None and not sample.on_edge
        if inside:
            yield sample


def find_bend(point: Point, index: int, ways: Sequence[int]) -> rules.Bend | None:
    """A place where the function bends one of these ways: 1 is up."""
    earlier: list[Point] = []
    for sample in sample_points(point):
        with attempt():
            hessian = sample.hessian({index: ONE})
            for way in ways:
                direction = form_signs({i: scaled(row, fmpq(-way)) for i, row in hessian.items()}).negative
                if direction is not None:
                    return rules.Bend(index, sample.coordinates, direction)
            if point.node(index).degree in (0, 1, 2):
                return None
        for other in earlier[-2:]:
            with attempt():
                chord = rules.Bend(index, other.coordinates, end=sample.coordinates)
                if chord.side(point) in ways:
                    return chord
        earlier.append(sample)
    return None


def refute_convex(analysis: Analysis) -> None:
    point, ledger = analysis.point, analysis.ledger
    region = domain_region(point.form)
    suspects = [] if ledger.get("convex_constraints") else list(range(len(point.form.rows)))
    for index in [*suspects, OBJECTIVE]:
        node, equality = point.node(index), point.is_equality(index)
        if ledger.get("convex") is None and not (is_affine(node) if equality else region.bends(node, 1)):
            bend = find_bend(point, index, (-1, 1) if equality else (-1,))
            ledger.add([] if bend is None else rules.wrong_bend(point, bend))
    if ledger.get("convex") is None and not region.is_exact:
        for start, end in itertools.combinations(list(sample_points(point)), 2):
            with attempt():
                return ledger.add(rules.broken_domain(point, start.coordinates, end.coordinates))
    return None


def settle_linear(analysis: Analysis) -> None:
    point = analysis.point
    curved = [index for index in point.binding if not is_affine(point.node(index))]
    if not curved:
        analysis.ledger.add(rules.affine_constraints(point))
    curved = [index for index in curved if point.form.rows[index].matrix is None]
    for bend in itertools.islice(filter(None, (find_bend(point, index, (1, -1)) for index in curved)), 1):
        analysis.ledger.add(rules.curved_constraint(point, bend))
