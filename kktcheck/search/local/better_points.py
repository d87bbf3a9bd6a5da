"""Feasible points that are better: along a direction or curve of descent, and far away."""

import random
from collections.abc import Callable, Collection, Iterator, Sequence

from flint import arb, fmpq

from kktcheck.arithmetic.linear.vectors import Vector, dot
from kktcheck.arithmetic.numbers.real import ZERO, enclose, evident_sign, is_zero
from kktcheck.arithmetic.series import substitute
from kktcheck.model.calculus.evaluate import BallEvaluation
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.rules.global_bounds import is_better
from kktcheck.proof.rules.second_order import flat_direction
from kktcheck.proof.witnesses.roots import ProjectedPoint
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.feasible_points import feasible_point
from kktcheck.search.local.stationary import coordinate_scales

STEPS = (1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 30, 40)
"""Step lengths are 10 to minus these powers."""
SAMPLES = 60


def descent_direction(analysis: Analysis) -> Vector | None:
    """The direction in which the proof of NO sets off."""
    if analysis.curve is not None:
        speed = min(x.valuation() for x in analysis.curve)
        return {i: c for i, x in enumerate(analysis.curve) for c in x.part(speed).values()}
    if analysis.refuted_in is not None:
        lifted = descent_direction(analysis.refuted_in) or {}
        return {i: x for i, x in lifted.items() if i < analysis.point.form.size and not is_zero(x)} or None
    if not analysis.is_smooth:
        return None if analysis.improvement is None else analysis.improvement.direction
    if OBJECTIVE in analysis.critical_cone.loose:
        return analysis.critical_cone.direction
    return flat_direction(analysis.point, analysis.critical_cone, analysis.oracle, strictly=True)


def _improve(
    point: Point, guess: Sequence[arb], scales: Sequence[arb], held: Collection[int], margin: arb
) -> Point | None:
    level = enclose(point.value(OBJECTIVE))

    def promising(at: BallEvaluation) -> bool:
        return bool(enclose(at.value(point.node(OBJECTIVE))) < level)

    return feasible_point(point.form, guess, scales, held, margin, lambda rival: is_better(point, rival), promising)


def nearby_better_point(analysis: Analysis, direction: Vector) -> Point | None:
    point = analysis.point
    if analysis.refuted_in is not None and analysis.curve is None:
        return _from_piece(point, analysis.refuted_in)
    start = [enclose(x) for x in point.coordinates]
    scales = coordinate_scales(start, arb((1, -20)))
    path = _path(analysis, direction, scales)
    pressed = analysis.critical_cone.tight if analysis.ledger.holds("kkt") and analysis.is_smooth else ()
    level = [i for i in pressed if i != OBJECTIVE and not evident_sign(dot(point.gradient(i), direction))]
    for digits in STEPS:
        t = fmpq(1, 10**digits)
        guess = [x + offset for x, offset in zip(start, path(t), strict=True)]
        for held in ((), level) if level else ((),):
            for margin in (arb(t) ** 3 / 8, arb(t) ** 9, arb(0)):
                found = _improve(point, guess, [scale * t for scale in scales], held, margin)
                if found is not None:
                    return found
    return None


def _from_piece(point: Point, inner: Analysis) -> Point | None:
    direction, form = descent_direction(inner), point.form
    lifted = None if direction is None else nearby_better_point(inner, direction)
    if lifted is None:
        return None
    rival = ProjectedPoint(form, lifted)
    return rival if is_better(point, rival) else None


def _path(analysis: Analysis, direction: Vector, scales: Sequence[arb]) -> Callable[[fmpq], list[arb]]:
    if analysis.curve is not None:
        terms = [x.terms() for x in analysis.curve]
        return lambda t: [enclose(substitute(polynomial, [t])) for polynomial in terms]
    size = max(abs(enclose(x) / scales[i]).mid() for i, x in direction.items())
    return lambda t: [enclose(direction.get(i, ZERO)) * t / size for i in range(len(scales))]


def distant_better_point(point: Point) -> Point | None:
    start = [enclose(x) for x in point.coordinates]
    scales = [abs(x).mid().max(arb(1)) for x in start]
    for guess in _samples(start, scales):
        found = _improve(point, guess, scales, (), arb((1, -20)))
        if found is not None:
            return found
    return None


def _samples(start: Sequence[arb], scales: Sequence[arb]) -> Iterator[list[arb]]:
    rng = random.Random(0)
    yield [-x for x in start]
    for k in range(SAMPLES):
        reach = (1, 3, 0.3, 10, 1, 100)[k % 6]
        moving = [k % 2 == 0 or rng.random() < 0.5 for _ in start]
        yield [
            x + scale * reach * rng.uniform(-2, 2) * moves
            for x, scale, moves in zip(start, scales, moving, strict=True)
        ]
