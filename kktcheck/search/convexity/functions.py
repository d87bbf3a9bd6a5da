"""Tries to prove a problem convex, and otherwise looks for a place where it is not."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from flint import fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.quadratic import form_signs
from kktcheck.arithmetic.linear.vectors import scaled
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.base.budget import seconds_left
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.curvature.composition import is_affine
from kktcheck.proof.curvature.regions import domain_region
from kktcheck.proof.fact import Fact
from kktcheck.proof.rules import convexity as rules
from kktcheck.proof.rules.global_bounds import convex_kkt_is_global
from kktcheck.search.convexity.samples import permitted_points, sample_points
from kktcheck.search.local.analysis import Analysis

SECONDS_FOR_EXAMPLE = 0.2


def prove_convex(analysis: Analysis, thorough: bool) -> None:
    point, ledger, oracle = analysis.point, analysis.ledger, analysis.oracle if thorough else None
    with attempt():
        if ledger.get("convex_constraints") is None:
            ledger.add(rules.convex_constraints(point.form, oracle))
        if ledger.get("convex") is None and ledger.holds("convex_constraints"):
            ledger.add(rules.convex_problem(point.form, ledger["convex_constraints"], oracle))
    if ledger.holds("convex") and ledger.holds("kkt"):
        ledger.add(convex_kkt_is_global(point, ledger["convex"], ledger["kkt"]))


def find_bend(
    point: Point, index: int, ways: Sequence[int], samples: Iterable[Point] | None = None
) -> rules.NonconvexityWitness | None:
    """Return a place where the function's curvature has one of these signs."""
    earlier: list[Point] = []
    for sample in sample_points(point) if samples is None else samples:
        with attempt():
            hessian = sample.hessian({index: ONE})
            for way in ways:
                direction = form_signs({i: scaled(row, fmpq(-way)) for i, row in hessian.items()}).negative
                if direction is not None:
                    return rules.NonconvexityWitness(index, sample, direction)
            if point.node(index).degree in (0, 1, 2):
                return None
        for other in earlier[-2:]:
            with attempt():
                chord = rules.NonconvexityWitness(index, other, end=sample)
                if chord.side(point.form) in ways:
                    return chord
        earlier.append(sample)
    return None


def _wrong_bend(point: Point, index: int, samples: Iterable[Point]) -> list[Fact]:
    bend = find_bend(point, index, (-1, 1) if point.is_equality(index) else (-1,), samples)
    return [] if bend is None else rules.nonconvex_function(point.form, bend)


def _broken_domain(point: Point, samples: Iterable[Point]) -> list[Fact]:
    earlier: list[Point] = []
    for end in samples:
        for start in earlier:
            with attempt():
                return rules.nonconvex_domain(point.form, start, end)
        earlier.append(end)
    return []


def _refute(analysis: Analysis, among: Callable[[Iterable[Point]], list[Fact]]) -> None:
    """Any witness settles the matter. A feasible one tells the user most, and next one within the bounds."""
    point = analysis.point
    facts = among(sample_points(point))
    # With symbolic parameters, each sign that the search lacked would split them into more cases.
    if facts and point.form.rows and not is_symbolic():
        for feasible in (True, False):
            with attempt(min(SECONDS_FOR_EXAMPLE, seconds_left() / 3)):
                if better := among(permitted_points(point, feasible)):
                    facts = better
                    break
    analysis.ledger.add(facts)


def refute_convex(analysis: Analysis) -> None:
    point, ledger = analysis.point, analysis.ledger
    region = domain_region(point.form)
    suspects = [] if ledger.get("convex_constraints") else list(range(len(point.form.rows)))
    for index in [*suspects, OBJECTIVE]:
        node, equality = point.node(index), point.is_equality(index)
        if ledger.get("convex") is None and not (is_affine(node) if equality else region.bends(node, 1)):
            _refute(analysis, partial(_wrong_bend, point, index))
    if ledger.get("convex") is None and not region.is_exact:
        _refute(analysis, partial(_broken_domain, point))


def settle_linear(analysis: Analysis) -> None:
    point = analysis.point
    curved = [index for index in point.binding if not is_affine(point.node(index))]
    if not curved:
        analysis.ledger.add(rules.affine_constraints(point))
    curved = [index for index in curved if point.form.rows[index].matrix is None]
    for bend in itertools.islice(filter(None, (find_bend(point, index, (1, -1)) for index in curved)), 1):
        analysis.ledger.add(rules.nonaffine_constraint(point, bend))
