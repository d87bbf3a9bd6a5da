"""From a guess to a point that is proved feasible, with coordinates as short as will do."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from flint import arb, ctx

from kktcheck.arithmetic.numbers.ball import midpoint
from kktcheck.arithmetic.numbers.real import enclose
from kktcheck.base.budget import OutOfTime, check_time
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.evaluate import BallEvaluation
from kktcheck.model.calculus.graph import shifted
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.witnesses.roots import Equations
from kktcheck.search.engines.newton import Approximation, find_root
from kktcheck.search.engines.steps import scaled_norm
from kktcheck.search.local.exact_points import BITS, SEARCH_BITS, exact_points, short_rational

MAX_ROUNDS = 12


def restore(
    form: StandardForm,
    guess: Sequence[arb],
    scales: Sequence[arb],
    working_set: Collection[int],
    margin: arb,
    strictly: bool,
    rounds: int,
) -> tuple[Approximation, tuple[int, ...]] | None:
    """Move the guess onto the held constraints, and onto each other one that is violated.

    Curved inequalities, and with `strictly` all, are met with a margin, so that rounding keeps them. Returns the
    point, and the constraints that it must meet exactly.
    """
    at, rows = BallEvaluation(guess), list(form.rows)
    exact = {
        i for i, row in enumerate(rows) if row.equality or margin.is_zero() or (row.node.degree == 1 and not strictly)
    }
    for i in set(range(len(rows))) - exact:
        slope = arb(0)
        with suppress(Undefined):
            slope = scaled_norm(at.gradient(rows[i].node), scales)
        rows[i] = replace(rows[i], node=shifted(rows[i].node, -midpoint(margin * (slope if slope > 0 else 1))))
    inner = replace(form, rows=tuple(rows))
    working_set = {*working_set, *(i for i, row in enumerate(rows) if row.equality)}
    with ctx.workprec(SEARCH_BITS):
        for _ in range(rounds):
            found = Approximation(list(guess), BITS)
            if working_set:
                found = find_root(Equations(inner, tuple(working_set), None).evaluate, guess, scales, BITS, 30)
            if found.bits < BITS:
                return None
            at = BallEvaluation(found.values)
            outside = {i: enclose(at.value(row.node)) for i, row in enumerate(rows) if i not in working_set}
            violated = sorted(
                (i for i, x in outside.items() if x > arb((1, 20 - BITS))), key=lambda i: -float(outside[i])
            )
            if not violated:
                return found, tuple(sorted(working_set & exact))
            working_set.update(violated[: 1 + len(rows) // 8])
    return None


def feasible_point(
    form: StandardForm,
    guess: Sequence[arb],
    scales: Sequence[arb],
    working_set: Collection[int],
    margin: arb,
    accept: Callable[[Point], bool],
    promising: Callable[[BallEvaluation], bool] = lambda _: True,
    strictly: bool = False,
    rounds: int = MAX_ROUNDS,
) -> Point | None:
    """`accept` is the exact test. `promising` is a cheap one, on the numerical point.

    Each round after the first moves the point onto more constraints.
    """
    try:
        check_time()
        restored = restore(form, [x.mid() for x in guess], scales, working_set, margin, strictly, rounds)
        if restored is None or not promising(BallEvaluation(restored[0].values)):
            return None
        return next((p for p in _shortest_first(form, *restored, scales) if _passes(accept, p)), None)
    except OutOfTime:
        raise
    except Undecided:
        return None


def _passes(accept: Callable[[Point], bool], point: Point) -> bool:
    try:
        return accept(point)
    except Undecided:
        return False


def _shortest_first(
    form: StandardForm, found: Approximation, working_set: tuple[int, ...], scales: Sequence[arb]
) -> Iterator[Point]:
    for bits in (7, 14, 28, 56, 150):
        check_time()
        spacing = arb((1, -bits))
        if working_set:
            yield from exact_points(Equations(form, working_set, None), found, scales, spacing)
        else:
            yield Point(
                form, [short_rational(x, spacing * scale) for x, scale in zip(found.values, scales, strict=True)]
            )
