"""Looks for a point that meets the inequalities strictly, or for a proof that there is none."""

import itertools
from collections.abc import Collection, Iterator, Sequence

from flint import arb

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.sparse_lu import LARGE
from kktcheck.arithmetic.linear.vectors import Vector, dense
from kktcheck.arithmetic.numbers.functions import HALF
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.arithmetic.numbers.real import ONE, ZERO, enclose
from kktcheck.base.budget import seconds_left
from kktcheck.model.point import Point
from kktcheck.proof.curvature.composition import is_affine
from kktcheck.proof.rules import convexity as rules
from kktcheck.search.convexity.functions import find_bend
from kktcheck.search.engines.tucker import find_tucker_certificate
from kktcheck.search.local.alternatives import find_direction
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.convex_guesses import guess_inner, into_domain
from kktcheck.search.local.feasible_points import MAX_ROUNDS, feasible_point
from kktcheck.search.local.kinked import has_kinks
from kktcheck.search.local.qualifications import refute_qualification


def settle_slater(analysis: Analysis) -> None:
    point, ledger = analysis.point, analysis.ledger
    tucker = None
    with attempt():
        tucker = (
            analysis.linearized_cone if ledger.holds("feasible") else find_tucker_certificate(rules.Tangents(point))
        )
        if tucker.tight:
            curved = (find_bend(point, i, (1, -1)) for i in tucker.tight if i >= 0 and not is_affine(point.node(i)))
            ledger.add(rules.no_slater_point(point.form, tucker, next(filter(None, curved), None)))
    with attempt():
        if tucker is None and analysis.is_kinked:
            refute_qualification(analysis)
    if not ledger.holds("convex_constraints") or ledger.holds("slater_refined") is False:
        return
    tight = () if tucker is None else [index for index in tucker.tight if index >= 0]
    wanted = "slater_refined" if ledger.holds("slater") is False else "slater"

    def accept(inner: Point) -> bool:
        ledger.add(rules.slater_point(point.form, ledger["convex_constraints"], inner))
        return ledger.get(wanted) is not None  # type: ignore[arg-type]

    # No numerical search serves all values of symbolic parameters, but a multiple of the point may.
    factors = [ZERO, ONE, HALF, 2 * ONE] if is_symbolic() else [ZERO]
    for factor in factors:
        with attempt():
            if accept(Point(point.form, [factor * x for x in point.coordinates])):
                return
    with attempt():
        if wanted == "slater_refined" and accept(point):
            return
    start = [enclose(x) for x in point.coordinates]
    scales = [abs(x).mid().max(arb(1)) for x in start]
    direction = tucker.direction if tucker is not None and ledger.holds("feasible") else {}

    def tries() -> Iterator[tuple[list[arb], arb, int]]:
        if point.form.size > LARGE:
            steps = _guesses(start, scales, direction or _into_cones(analysis))
            yield from ((guess, margin / 2**20, 1) for guess, margin in steps)
        is_rough = has_kinks(point.form) or point.violated_domain_condition is not None or point.on_edge
        for guess, margin in itertools.chain(
            _deep_guess(point, tight) if is_rough else (), _guesses(start, scales, direction)
        ):
            yield guess, margin, MAX_ROUNDS

    for guess, margin, rounds in tries():
        if feasible_point(point.form, guess, scales, tight, margin, accept, strictly=not tight, rounds=rounds):
            return


def _into_cones(analysis: Analysis) -> Vector:
    with attempt(seconds_left() / 2):
        face = analysis.face if analysis.is_kinked else None
        inward = None if face is None else find_direction(face, find_tucker_certificate(face.point.jacobian))
        return {} if inward is None else inward.direction
    return {}


def _deep_guess(point: Point, tight: Collection[int]) -> list[tuple[list[arb], arb]]:
    with attempt(seconds_left() * 0.8):
        return [(guess_inner(point.form, into_domain(point), tight), arb((1, -30)))]
    return []


def _guesses(start: Sequence[arb], scales: Sequence[arb], inward: Vector) -> Iterator[tuple[list[arb], arb]]:
    """Yield steps into the active inequalities, ever shorter."""
    direction = [enclose(x) for x in dense(inward, len(start))]
    size = max(abs(x / scale).mid() for x, scale in zip(direction, scales, strict=True)).max(arb((1, -300)))
    for bits in (1, 3, 6, 10, 16, 24, 40, 80):
        yield [x + d / size * arb((1, -bits)) for x, d in zip(start, direction, strict=True)], arb((1, -2 * bits - 4))
