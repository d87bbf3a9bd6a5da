"""Decides whether a system has solutions arbitrarily near the origin, by weighted blow-ups.

Any sequence of solutions that tends to 0 has a limiting ray on which the leading forms hold weakly. With no
such ray there are no solutions. At an isolated ray a, the substitution x[i] = t^w[i] * (a[i] + y[i]) gives a new
system in t and y, which is examined in the same way.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from flint import fmpq

from kktcheck.arithmetic.coefficients import Polynomial
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.arithmetic.series import Series, substitute, unit
from kktcheck.base.budget import OutOfTime
from kktcheck.base.errors import Undecided
from kktcheck.proof.fact import require
from kktcheck.proof.germs.reduction import Germ, Reduction
from kktcheck.proof.germs.system import SeriesSystem, System
from kktcheck.proof.germs.weights import Graded, Weighted, stages
from kktcheck.proof.oracle import Oracle, Relation
from kktcheck.proof.witnesses.forms import Form, FormSystem, Ray

MAX_DEPTH = 6
MAX_RAYS = 16

Curve = Callable[[int], list[Series]]
"""Gives the variables as polynomials in t, to a precision."""


@dataclass(frozen=True)
class Empty:
    """Proved: near the origin the worst violation is at least a multiple of distance^exponent, even if `<` is
    read as `<=`. So no change to the functions of a higher order than `exponent` can create a solution.
    """

    exponent: fmpq


@dataclass(frozen=True)
class Solution:
    """A proposal only: a curve along which the system seems to hold."""

    curve: Curve


Outcome = Empty | Solution | None


def resolve(system: System, precision: int, oracle: Oracle, depth: int = 0) -> Outcome:
    """Uses Taylor terms up to `precision`. Below the top level, distance is the first function, which is -t."""
    require(precision > 0, "no term is known")
    reduction = Reduction(system, min(precision, 2))
    floor = fmpq(2 if reduction.minimised and depth == 0 else 1)
    if reduction.size == 0:
        return Empty(floor)
    outcome = _examine(reduction.germ(precision), [0] if depth else range(reduction.size), oracle, depth)
    if isinstance(outcome, Solution):
        curve = outcome.curve
        return Solution(lambda precision: reduction.lift(curve(precision)))
    return None if outcome is None else Empty(max(floor, outcome.exponent))


def _examine(germ: Germ, gauge: Collection[int], oracle: Oracle, depth: int) -> Outcome:
    if not germ.functions:
        moving = germ.positive or {0}
        return Solution(lambda p: [Series.of({(1,): ONE} if i in moving else {}, 1, p) for i in range(germ.size)])
    for stage in stages(germ):
        if len(stage.graded) == len(germ.functions):
            with suppress(Undecided):
                ray = _strict_ray(stage, oracle)
                outcome = None if ray is None else blow_up(stage, ray, oracle, depth)
                if isinstance(outcome, Solution):
                    return outcome
    if not stage.graded:
        return None
    outcome = _settle(stage, oracle, depth)
    if isinstance(outcome, Empty):
        return Empty(outcome.exponent / min(stage.weights[i] for i in gauge))
    return outcome


def _strict_ray(stage: Weighted, oracle: Oracle) -> Ray | None:
    """A ray on which every leading inequality is strict."""
    germ, present = stage.germ, stage.present
    forms: list[Form] = [
        ({tuple(e[i] for i in present): c for e, c in g.lead.items()}, "=" if g.relation == "=" else "<")
        for g in stage.graded
    ]
    signed, positive = ([k for k, i in enumerate(present) if i in group] for group in (germ.signed, germ.positive))
    found = FormSystem(len(present), forms, signed).solve(oracle)
    if found is not None and any(sign(found[k]) == 0 for k in positive):
        found = FormSystem(len(present), forms, signed, positive).solve(oracle)
    if found is None:
        return None
    values = dict(zip(present, found, strict=True))
    return [values.get(i, ONE if i in germ.positive else ZERO) for i in range(germ.size)]


def _weak(functions: Sequence[Graded]) -> list[Form]:
    return [(g.lead, "=" if g.relation == "=" else "<=") for g in functions]


def _settle(stage: Weighted, oracle: Oracle, depth: int) -> Outcome:
    """An exponent here is a weighted degree."""
    germ = stage.germ

    def system(forms: Sequence[Form]) -> FormSystem:
        return FormSystem(germ.size, forms, germ.signed)

    for degree in sorted({g.degree for g in stage.graded}):
        with suppress(Undecided):
            if system(_weak([g for g in stage.graded if g.degree <= degree])).solve(oracle) is None:
                return Empty(fmpq(degree))
    only = stage.graded[0]
    if len(germ.functions) == 1 and only.relation != "=" and len(only.layers) > 1:
        # Where the leading form is nonnegative, the next one decides on its zeros.
        degree, following = only.layers[1]
        with suppress(Undecided):
            ray = system([(only.lead, "="), (following, "<")]).solve(oracle)
            if ray is not None and all(sign(ray[i]) for i in germ.positive):
                return Solution(_pushed(stage, ray, lambda p: [Series.of({(1,): ONE}, 1, p)], []))
            if (
                system([(only.lead, "<")]).solve(oracle)
                is system([*_weak([only]), (following, "<=")]).solve(oracle)
                is None
            ):
                return Empty(fmpq(degree))
    if len(stage.present) < germ.size and len(stage.graded) == len(germ.functions) == 1:
        return None  # Only further terms can tell.
    rays, complete = system(_weak(stage.graded)).solutions(oracle, MAX_RAYS)
    exponent = fmpq(max(g.degree for g in stage.graded))
    for ray in rays:
        outcome = blow_up(stage, ray, oracle, depth)
        if isinstance(outcome, Solution):
            return outcome
        complete, exponent = complete and outcome is not None, max(exponent, outcome.exponent if outcome else ZERO)
    return Empty(exponent) if complete else None


def blow_up(stage: Weighted, ray: Ray, oracle: Oracle, depth: int) -> Outcome:
    """Examine the neighbourhood of one ray. The variables there are t, then every y but one, which scaling fixes."""
    germ = stage.germ
    pivot = min((i for i in range(germ.size) if sign(ray[i])), key=lambda i: stage.weights[i])
    moving = [i for i in range(germ.size) if i != pivot]
    signs = [sign(substitute(g.lead, ray)) for g in stage.graded]
    if any(side > 0 or (side < 0 and g.relation == "=") for side, g in zip(signs, stage.graded, strict=True)):
        return Empty(fmpq(max(g.degree for g in stage.graded)))
    live = [g for side, g in zip(signs, stage.graded, strict=True) if side == 0]
    precision = min([series.precision for series, _ in germ.functions] + [g.limit - g.degree - 1 for g in live])
    if precision < 1 or depth == MAX_DEPTH:
        return None
    t, *ys = Series.variables(germ.size, precision)
    shifted = [t.constant(a) for a in ray]
    functions: list[tuple[Series, Relation]] = []
    for i, y in zip(moving, ys, strict=True):
        shifted[i] += y
        if i in germ.signed and sign(ray[i]) == 0:
            functions.append((-y, "<" if i in germ.positive else "<="))
    for g in live:
        layers = ((degree - g.degree, form) for degree, form in g.layers if degree - g.degree <= precision)
        terms = (
            Series.of({_power_of_t(k, germ.size): ONE}, germ.size, precision) * substitute(f, shifted)
            for k, f in layers
        )
        functions.append((sum(terms, t * 0).tail(), g.relation))
    functions.sort(key=lambda function: ["=", "<=", "<"].index(function[1]))
    try:
        outcome = resolve(SeriesSystem(germ.size, [(-t, "<"), *functions]), precision, oracle, depth + 1)
    except OutOfTime:
        raise
    except Undecided:
        return None
    if isinstance(outcome, Solution):
        complete = len(stage.graded) == len(germ.functions)
        return Solution(_pushed(stage, ray, outcome.curve, moving)) if complete else None
    return None if outcome is None else Empty(max((g.degree for g in live), default=0) + outcome.exponent)


def _power_of_t(count: int, size: int) -> tuple[int, ...]:
    return tuple(count * e for e in unit(0, size))


def _pushed(stage: Weighted, ray: Ray, inner: Curve, moving: Sequence[int]) -> Curve:
    """A curve near a ray, in the germ's first coordinates."""

    def curve(precision: int) -> list[Series]:
        t, *ys = inner(precision)
        offsets = dict(zip(moving, ys, strict=True))
        powers: list[Polynomial] = [{(weight,): ONE} for weight in stage.weights]
        values = [t * 0 + substitute(power, [t]) * (offsets.get(i, ZERO) + ray[i]) for i, power in enumerate(powers)]
        for change in reversed(stage.changes):
            values = [t * 0 + substitute(image, values) for image in change]
        return values

    return curve
