"""Looks for a curve of solutions from the origin, or for a resolution, which shows that there is none."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from kktcheck.arithmetic.coefficients import Polynomial
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.arithmetic.series import Series, substitute
from kktcheck.base.budget import suppress_undecided
from kktcheck.base.errors import Undecided
from kktcheck.model.point import Point
from kktcheck.proof.germs.reduction import Germ
from kktcheck.proof.germs.resolution import (
    MAX_RAYS,
    BlowUp,
    BlowUps,
    LeadingForms,
    Resolution,
    SecondForm,
    has_second_form,
    leading_system,
    reduced,
    second_form_systems,
)
from kktcheck.proof.germs.system import NodeSystem, System
from kktcheck.proof.germs.weights import Weighted
from kktcheck.proof.oracle import Condition, Oracle
from kktcheck.proof.witnesses.forms import Form, FormSystem, NonzeroSolution, Ray
from kktcheck.search.germs.forms import find_form_witness, find_rays
from kktcheck.search.germs.weights import stages

Curve = Callable[[int], list[Series]]
"""It gives the variables as polynomials in t, to a precision."""


@dataclass(frozen=True)
class Solution:
    """The system seems to hold along this curve."""

    curve: Curve


Outcome = Resolution | Solution | None


def resolve_at(system: NodeSystem, precision: int, oracle: Oracle) -> Resolution | Solution:
    """Raise Undecided if neither is found. Only success is remembered, for the rule that will ask again."""
    return _remembered(system.point, tuple(system.conditions), precision, oracle)


@lru_cache(maxsize=16)
def _remembered(
    point: Point, conditions: tuple[Condition, ...], precision: int, oracle: Oracle
) -> Resolution | Solution:
    outcome = resolve(NodeSystem(point, conditions), precision, oracle)
    if outcome is None:
        raise Undecided("the series leave it open")
    return outcome


def resolve(system: System, precision: int, oracle: Oracle, depth: int = 0) -> Outcome:
    """Only Taylor terms up to `precision` are used."""
    reduction = reduced(system, precision)
    if reduction.size == 0:
        return Resolution()
    outcome = _examine(reduction.germ(precision), oracle, depth)
    if isinstance(outcome, Solution):
        curve = outcome.curve
        return Solution(lambda precision: reduction.lift(curve(precision)))
    return outcome


def _examine(germ: Germ, oracle: Oracle, depth: int) -> Outcome:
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
    argument = _settle(stage, oracle, depth)
    if argument is None or isinstance(argument, Solution):
        return argument
    return Resolution(stage.changes, stage.weights, argument)


def _solution(system: FormSystem, oracle: Oracle) -> Ray | None:
    witness = find_form_witness(system, oracle)
    return list(witness.ray) if isinstance(witness, NonzeroSolution) else None


def _strict_ray(stage: Weighted, oracle: Oracle) -> Ray | None:
    """Return a ray on which every leading inequality is strict."""
    germ, present = stage.germ, stage.present
    forms: list[Form] = [
        ({tuple(e[i] for i in present): c for e, c in g.lead.items()}, "=" if g.relation == "=" else "<")
        for g in stage.graded
    ]
    signed, positive = ([k for k, i in enumerate(present) if i in group] for group in (germ.signed, germ.positive))
    found = _solution(FormSystem(len(present), forms, signed), oracle)
    if found is not None and any(sign(found[k]) == 0 for k in positive):
        found = _solution(FormSystem(len(present), forms, signed, positive), oracle)
    if found is None:
        return None
    values = dict(zip(present, found, strict=True))
    return [values.get(i, ONE if i in germ.positive else ZERO) for i in range(germ.size)]


def _settle(stage: Weighted, oracle: Oracle, depth: int) -> LeadingForms | SecondForm | BlowUps | Solution | None:
    degrees = sorted({g.degree for g in stage.graded})
    for degree in degrees:
        with suppress(Undecided):
            witness = find_form_witness(leading_system(stage, degree), oracle)
            if not isinstance(witness, NonzeroSolution):
                return LeadingForms(degree, witness)
    with suppress(Undecided):
        if has_second_form(stage) and (found := _by_second_form(stage, oracle)):
            return found
    if len(stage.present) < stage.germ.size and len(stage.graded) == len(stage.germ.functions) == 1:
        return None  # Only further terms can tell.
    rays, charts = find_rays(leading_system(stage, degrees[-1]), oracle, MAX_RAYS)
    resolutions = []
    for ray in rays:
        outcome = blow_up(stage, ray, oracle, depth)
        if isinstance(outcome, Solution):
            return outcome
        if outcome is not None:
            resolutions.append(outcome)
    return BlowUps(charts, resolutions) if charts is not None and len(resolutions) == len(rays) else None


def _by_second_form(stage: Weighted, oracle: Oracle) -> SecondForm | Solution | None:
    """Where the leading form is nonnegative, the next one decides on its zeros."""
    germ, ((_, lead), (_, following)) = stage.germ, stage.graded[0].layers[:2]
    ray = _solution(FormSystem(germ.size, [(lead, "="), (following, "<")], germ.signed), oracle)
    if ray is not None and all(sign(ray[i]) for i in germ.positive):
        return Solution(_pushed(stage, ray, lambda p: [Series.of({(1,): ONE}, 1, p)], []))
    first, second = (find_form_witness(system, oracle) for system in second_form_systems(stage))
    if isinstance(first, NonzeroSolution) or isinstance(second, NonzeroSolution):
        return None
    return SecondForm(first, second)


def blow_up(stage: Weighted, ray: Ray, oracle: Oracle, depth: int) -> Outcome:
    """Examine the neighbourhood of one ray. There is no outcome if a leading form fails on it."""
    if any(sign(substitute(g.lead, ray)) not in ((0,) if g.relation == "=" else (-1, 0)) for g in stage.graded):
        return None
    with suppress_undecided():
        inner = BlowUp(stage, ray, depth)
        outcome = resolve(inner.system, inner.precision, oracle, depth + 1)
        if not isinstance(outcome, Solution):
            return outcome
        if len(stage.graded) == len(stage.germ.functions):
            return Solution(_pushed(stage, ray, outcome.curve, inner.moving))
    return None


def _pushed(stage: Weighted, ray: Ray, inner: Curve, moving: Sequence[int]) -> Curve:
    """Return a curve near a ray, in the germ's first coordinates."""

    def curve(precision: int) -> list[Series]:
        t, *ys = inner(precision)
        offsets = dict(zip(moving, ys, strict=True))
        powers: list[Polynomial] = [{(weight,): ONE} for weight in stage.weights]
        values = [t * 0 + substitute(power, [t]) * (offsets.get(i, ZERO) + ray[i]) for i, power in enumerate(powers)]
        for change in reversed(stage.changes):
            values = [t * 0 + substitute(image, values) for image in change]
        return values

    return curve
