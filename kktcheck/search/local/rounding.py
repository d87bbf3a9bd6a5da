"""Where to look for the exact points that rounded digits may stand for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import arb

from kktcheck.arithmetic.numbers.real import ZERO, enclose
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.slopes import SlopeEvaluation
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.oracle import Oracle
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.convex_guesses import guess_optimum, into_domain
from kktcheck.search.local.exact_points import short_rational
from kktcheck.search.local.kinked import KinkedSearch, has_kinks
from kktcheck.search.local.nearest import Region, enclosure
from kktcheck.search.local.stationary import Restriction, coordinate_scales

NEAR = arb((1, -13))
"""An exact coordinate is given this relative room, to tell which constraints are nearly active."""


def stationary_points_from(typed: Point, rounding_box: RoundingBox, keep_fixed: bool = False) -> Iterator[Point]:
    """Yield solutions of the KKT equations, whatever the signs of their multipliers. They may leave the box."""
    yield from _search(typed, rounding_box, keep_fixed).kkt_points()
    if has_kinks(typed.form) and not keep_fixed:
        # Newton's method cannot leave its guess at the kinks, but for a convex problem there is another way.
        yield from _search_near(typed.form, guess_optimum(typed.form, into_domain(typed)), 1e-6).kkt_points()


def irregular_points_from(typed: Point, rounding_box: RoundingBox) -> Iterator[Point]:
    """Yield the shortest rationals in the box, and then points on kinks or with dependent gradients."""
    plainest = (
        ZERO if ball.contains(0) else short_rational(ball.mid(), ball.rad() * 0.99) for ball in rounding_box.hull()
    )
    yield Point(typed.form, [rounding_box.fixed.get(i, x) for i, x in enumerate(plainest)])
    yield from _search(typed, rounding_box, keep_fixed=True).irregular_points()


def kkt_points_near(
    form: StandardForm, start: Sequence[arb], oracle: Oracle, radius: float = 1e-6
) -> Iterator[Analysis]:
    analyses = (Analysis(candidate, oracle) for candidate in _search_near(form, start, radius).kkt_points())
    return (analysis for analysis in analyses if analysis.ledger.holds("kkt"))


def _search_near(form: StandardForm, start: Sequence[arb], radius: float) -> KinkedSearch:
    scales = [abs(x).mid().max(arb(1)) for x in start]
    box = [x + arb(0, radius) * scale for x, scale in zip(start, scales, strict=True)]
    return KinkedSearch(form, start, box, scales)


def _search(typed: Point, rounding_box: RoundingBox, keep_fixed: bool) -> KinkedSearch:
    start, box = enclosure(typed), rounding_box.hull()
    scales = coordinate_scales(start, arb(0))
    for i, leeway in enumerate(rounding_box.leeways):
        if leeway is None and not keep_fixed:
            box[i] *= arb(1, NEAR)
        elif leeway is not None and leeway.is_noise:
            scales[i] = arb(1)
    return KinkedSearch(typed.form, start, box, scales, Restriction(rounding_box.fixed if keep_fixed else {}))


def region_of(typed: Point, rounding_box: RoundingBox) -> Region:
    """The region reaches as far beyond noise as 0 lies before it, since a point there is nearer than 0."""
    start = enclosure(typed)
    box, core, scales = rounding_box.hull(), list(start), coordinate_scales(start, arb(0))
    for i, leeway in enumerate(rounding_box.leeways):
        if leeway is not None:
            core[i], scales[i] = leeway.last_digit.ball, arb(leeway.scale)
            box[i] = box[i].union(2 * start[i]) if leeway.is_noise else box[i]
    return Region(box, core, scales, rounding_box.distance, rounding_box.fixed)


def bent_within_last_digit(found: Analysis, rounding_box: RoundingBox) -> str | None:
    """Name an active constraint that is far from flat among the points that have the digits typed, if there is one.

    Its gradient may then vary there by more than half its size, so the feasible set may be thinner than the last digit,
    and no search from those digits can be trusted to find all of its critical points.
    """
    point = found.point
    curved = [i for i in point.binding if point.node(i).degree not in (0, 1)] if found.is_smooth else []
    if not curved:
        return None
    pairs = zip(enclosure(point), rounding_box.leeways, strict=True)
    box = [x if leeway is None else x + arb(0, leeway.last_digit.ball.rad()) for x, leeway in pairs]
    over = SlopeEvaluation(box)
    for index in curved:
        with suppress(Undecided):
            slope = sum((abs(enclose(x)) * box[j].rad() for j, x in point.gradient(index).items()), arb(0))
            change = sum((enclose(x).rad() * box[j].rad() for j, x in over.gradient(point.node(index)).items()), arb(0))
            if slope > 0 and change > slope / 2:
                return point.form.rows[index].name
    return None
