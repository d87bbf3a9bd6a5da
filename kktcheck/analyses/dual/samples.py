"""Multipliers at which a dual function's formula holds."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from flint import arb, fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import combination
from kktcheck.arithmetic.numbers.real import ZERO
from kktcheck.base.budget import seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import negated
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.proof.oracle import feasibility_conditions
from kktcheck.search.engines.smt import Z3
from kktcheck.search.enumeration.polyhedra import is_linear, polyhedron
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.convex_guesses import guess_inner
from kktcheck.search.local.feasible_points import feasible_point


def inner_points(form: StandardForm) -> Iterator[Point]:
    """Yield feasible points that are not on the edge of the domain."""
    found = polyhedron(form.size, [c for c in feasibility_conditions(form) if is_linear([c])])
    if found is None:
        return
    starts = [found.sample]
    with attempt(seconds_left() / 3):
        analysis = Analysis(Point(form, found.sample), Z3())
        closed = replace(
            form,
            rows=(
                *form.rows,
                *(StandardConstraint("", negated(c.node), False) for c in form.domain if c.sign == "positive"),
            ),
        )
        if not _is_inside(analysis.point):
            guess = guess_inner(replace(closed, domain=()), [1.0] * form.size)
            inner = feasible_point(form, guess, [arb(1)] * form.size, (), arb((1, -30)), _is_inside)
            starts = [] if inner is None else [list(inner.coordinates)]
    rng = random.Random(0)
    for start in starts:
        for step in (ZERO, *(fmpq(3) ** -k for k in range(-2, 12) for _ in range(2))):
            move = combination((step * rng.randint(-7, 7), d) for d in found.directions)
            point = Point(form, [x + move.get(i, ZERO) for i, x in enumerate(start)])
            with suppress(Undecided):
                if _is_inside(point):
                    yield point


def _is_inside(point: Point) -> bool:
    return point.is_feasible and not point.on_edge
