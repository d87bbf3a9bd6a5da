"""Decides which point a candidate means: the one typed, or a KKT point or local optimum that its decimals stand for."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from flint import arb

from kktcheck.calculus.point import Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.local.analysis import Analysis
from kktcheck.local.convex_guesses import guess_optimum, into_domain
from kktcheck.local.exact_points import short_rational
from kktcheck.local.kinked import KinkedSearch, has_kinks
from kktcheck.local.stationary import coordinate_scales
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.ball import midpoint
from kktcheck.numbers.real import enclose
from kktcheck.proof.fact import Fact
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.exclusion import nothing_in_window, optimum_elsewhere
from kktcheck.proof.windows import Window

NEAR = arb((1, -13))
"""The relative size below which a coordinate or a slack counts as 0, for a point with no window."""


Judge = Callable[[Analysis], None]


@dataclass(frozen=True)
class Meaning:
    """`analysis` is None when it is neither proved that the decimals stand for another point, nor that they do not."""

    analysis: Analysis | None
    rounded: bool | None
    note: str = ""
    grounds: tuple[Fact, ...] = ()
    """Why the point as typed is not the one meant, or no other is."""


def kkt_points_from(typed: Analysis, window: Window) -> Iterator[Analysis]:
    point = typed.point
    yield from _checked(_search(point, window), typed.oracle)
    if has_kinks(point.form):
        # Newton's method cannot leave its guess at the kinks, but for a convex problem there is another way.
        yield from kkt_points_near(point.form, guess_optimum(point.form, into_domain(point)), typed.oracle)


def kkt_points_near(
    form: StandardForm, start: Sequence[arb], oracle: Oracle, radius: float = 1e-6
) -> Iterator[Analysis]:
    scales = [abs(x).mid().max(arb(1)) for x in start]
    box = [x + arb(0, radius) * scale for x, scale in zip(start, scales, strict=True)]
    return _checked(KinkedSearch(form, start, box, scales), oracle)


def _checked(search: KinkedSearch, oracle: Oracle) -> Iterator[Analysis]:
    analyses = (Analysis(candidate, oracle) for candidate in search.kkt_points())
    return (analysis for analysis in analyses if analysis.ledger.holds("kkt"))


def _search(point: Point, window: Window) -> KinkedSearch:
    start = [enclose(x) for x in point.coordinates]
    if window.is_exact or window.tolerance >= 1:
        return KinkedSearch(point.form, start, [x * arb(1, NEAR) for x in start], coordinate_scales(start, arb(0)))
    return KinkedSearch(point.form, start, window.hull(), coordinate_scales(start, arb(window.tolerance)))


def meaning(typed: Analysis, window: Window, judge: Judge, judge_convex: Judge, seconds: float) -> Meaning:
    """`judge` tries to settle whether a point is a local optimum; `judge_convex`, a convex problem's only one."""
    if window.is_exact or typed.ledger.holds("kkt"):
        return Meaning(typed, False)
    judge(typed)
    if typed.ledger.holds("local_optimum"):
        return Meaning(typed, False)
    if typed.ledger.get("local_optimum") is None and typed.ledger.holds("feasible"):
        return Meaning(typed, None, "Whether the point as typed is a local optimum is open, so no other is sought.")
    with attempt(seconds / 40):
        return _cleared(typed, window, boxes=1)
    outside: list[Analysis] = []
    faults = faults_of(typed)
    with attempt(seconds / 2):
        for found in kkt_points_from(typed, window):
            if window.holds(found.point.coordinates):
                return Meaning(
                    found, True, "The digits typed stand for this KKT point, which is proved to exist.", faults
                )
            outside.append(found)
            with attempt(seconds / 8):
                judge_convex(found)
                facts = filter(None, (found.ledger.get("convex"), found.ledger.get("strict_optimum")))
                return as_it_stands(typed, optimum_elsewhere(typed.point, window, found.ledger["kkt"], *facts))
            with attempt(seconds / 8):
                return _cleared(typed, window)
    with attempt(seconds / 8):
        for candidate in itertools.chain(
            _plainest(typed.point, window), _search(typed.point, window).irregular_points()
        ):
            with attempt():
                if window.holds(candidate.coordinates):
                    found = Analysis(candidate, typed.oracle)
                    judge(found)
                    if found.ledger.holds("kkt") or found.ledger.holds("local_optimum"):
                        kind = "KKT point" if found.ledger.holds("kkt") else "local optimum"
                        return Meaning(found, True, f"The digits typed stand for this {kind}.", faults)
    with attempt(seconds / 4):
        return _cleared(typed, window)
    note = "It could be neither proved nor ruled out that these digits stand for a KKT point or a local optimum."
    for found in outside[:1]:
        with attempt():
            note += f" With --tolerance {window.tolerance_text(found.point.coordinates)} they stand for a KKT point."
    return Meaning(None, None, note)


def _plainest(point: Point, window: Window) -> Iterator[Point]:
    """The shortest rationals in the window."""
    if window.tolerance < 1:
        yield Point(
            point.form,
            [
                short_rational(ball.mid(), ball.rad() * 0.99) if not ball.contains(0) else midpoint(arb(0))
                for ball in window.hull()
            ],
        )


def _cleared(typed: Analysis, window: Window, boxes: int = 400) -> Meaning:
    return as_it_stands(typed, nothing_in_window(typed.point, window, typed.oracle, boxes))


def as_it_stands(typed: Analysis, facts: Sequence[Fact]) -> Meaning:
    """`facts` show that the digits stand for no other point."""
    return Meaning(typed, False, facts[0].reason, tuple(facts))


def faults_of(typed: Analysis) -> tuple[Fact, ...]:
    return tuple(filter(None, (typed.ledger.get("kkt"), typed.ledger.get("local_optimum"))))
