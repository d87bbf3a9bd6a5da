"""Checks that a system has no solutions near the origin but 0, by weighted blow-ups.

Any sequence of solutions that tends to 0 has a limiting ray on which the leading forms hold weakly. With no
such ray there are no solutions. At an isolated ray a, the substitution x[i] = t^w[i] * (a[i] + y[i]) gives a new
system in t and y, which is examined in the same way.
"""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq

from kktcheck.arithmetic.numbers.real import ONE, sign
from kktcheck.arithmetic.series import Series, substitute, unit
from kktcheck.proof.fact import Rejected, require
from kktcheck.proof.germs.reduction import Reduction
from kktcheck.proof.germs.system import NodeSystem, SeriesSystem, System
from kktcheck.proof.germs.weights import Change, Graded, Weighted
from kktcheck.proof.oracle import Oracle, Relation
from kktcheck.proof.witnesses.forms import Charts, Form, FormSystem, NoSolution, Ray

MAX_DEPTH = 6
MAX_RAYS = 16


class LeadingForms(NamedTuple):
    """The leading forms of at most this weighted degree hold weakly only at 0."""

    degree: int
    no_ray: NoSolution


class SecondForm(NamedTuple):
    """One inequality is left. Its leading form is nonnegative, and the next form is positive on that one's zeros."""

    first_nonnegative: NoSolution
    second_positive: NoSolution


class BlowUps(NamedTuple):
    """The leading forms hold weakly on finitely many rays, and the blow-up of each has a resolution."""

    charts: Charts
    resolutions: Sequence["Resolution"]


class Resolution(NamedTuple):
    """The reduced germ is given new coordinates and weights. It needs no argument if it has no variable."""

    changes: Sequence[Change] = ()
    weights: Sequence[int] = ()
    argument: LeadingForms | SecondForm | BlowUps | None = None


def require_isolated(system: NodeSystem, precision: int, oracle: Oracle) -> fmpq:
    """Check the oracle's resolution of the system, and return the exponent that it proves."""
    return growth_exponent(system, precision, oracle.propose_resolution(system, precision), oracle)


def growth_exponent(system: System, precision: int, resolution: Resolution, oracle: Oracle, depth: int = 0) -> fmpq:
    """Return an exponent e such that, near 0, the worst violation is at least a multiple of distance^e.

    This holds even if `<` is read as `<=`, so no change to the functions of a higher order than e creates a solution.
    Only Taylor terms up to `precision` are used. Inside a blow-up the distance is t, the first variable.
    """
    reduction = reduced(system, precision)
    least = fmpq(2 if reduction.minimised and depth == 0 else 1)
    if reduction.size == 0:
        return least
    stage = Weighted(reduction.germ(precision), tuple(resolution.weights))
    for change in resolution.changes:
        stage = stage.changed(change)
    degree = _weighted_exponent(stage, resolution.argument, oracle, depth)
    return max(least, degree / (stage.weights[0] if depth else min(stage.weights)))


def reduced(system: System, precision: int) -> Reduction:
    require(precision > 0, "no term is known")
    return Reduction(system, min(precision, 2))


def _weighted_exponent(
    stage: Weighted, argument: LeadingForms | SecondForm | BlowUps | None, oracle: Oracle, depth: int
) -> fmpq:
    match argument:
        case LeadingForms(degree, no_ray):
            leading_system(stage, degree).require_empty(no_ray, oracle)
            return fmpq(degree)
        case SecondForm():
            for system, witness in zip(second_form_systems(stage), argument, strict=True):
                system.require_empty(witness, oracle)
            return fmpq(stage.graded[0].layers[1][0])
        case BlowUps(charts, resolutions):
            degree = max((g.degree for g in stage.graded), default=0)
            rays = leading_system(stage, degree).rays(charts, oracle, MAX_RAYS)
            require(len(rays) == len(resolutions), "each ray needs a resolution")
            exponents = [fmpq(degree)]
            for ray, resolution in zip(rays, resolutions, strict=True):
                inner = BlowUp(stage, ray, depth)
                exponent = growth_exponent(inner.system, inner.precision, resolution, oracle, depth + 1)
                exponents.append(inner.degree + exponent)
            return max(exponents)
    raise Rejected("the resolution has no argument")


def _weak(function: Graded) -> Form:
    return function.lead, "=" if function.relation == "=" else "<="


def leading_system(stage: Weighted, degree: int) -> FormSystem:
    """Return the weak conditions on the leading forms of at most this degree."""
    return FormSystem(stage.germ.size, [_weak(g) for g in stage.graded if g.degree <= degree], stage.germ.signed)


def has_second_form(stage: Weighted) -> bool:
    if not len(stage.germ.functions) == len(stage.graded) == 1:
        return False
    return stage.graded[0].relation != "=" and len(stage.graded[0].layers) > 1


def second_form_systems(stage: Weighted) -> list[FormSystem]:
    """Return the two systems that `SecondForm` shows to have no solution."""
    require(has_second_form(stage), "there is no single inequality with two known forms")
    (_, first), (_, second) = stage.graded[0].layers[:2]
    conditions: list[list[Form]] = [[(first, "<")], [(first, "<="), (second, "<=")]]
    return [FormSystem(stage.germ.size, forms, stage.germ.signed) for forms in conditions]


class BlowUp:
    """This is the germ near a ray on which the leading forms hold weakly.

    Its variables are t, and then the y of each `moving` coordinate: all but one, which scaling fixes.
    """

    def __init__(self, stage: Weighted, ray: Ray, depth: int) -> None:
        germ = stage.germ
        pivot = min((i for i in range(germ.size) if sign(ray[i])), key=lambda i: stage.weights[i])
        self.moving = [i for i in range(germ.size) if i != pivot]
        active = [g for g in stage.graded if sign(substitute(g.lead, ray)) == 0]
        self.degree = max((g.degree for g in active), default=0)
        precision = min([series.precision for series, _ in germ.functions] + [g.limit - g.degree - 1 for g in active])
        require(precision > 0 and depth < MAX_DEPTH, "no term of the blow-up is known")
        t, *ys = Series.variables(germ.size, precision)
        shifted = [t.constant(a) for a in ray]
        functions: list[tuple[Series, Relation]] = []
        for i, y in zip(self.moving, ys, strict=True):
            shifted[i] += y
            if i in germ.signed and sign(ray[i]) == 0:
                functions.append((-y, "<" if i in germ.positive else "<="))
        for g in active:
            layers = ((degree - g.degree, form) for degree, form in g.layers if degree - g.degree <= precision)
            terms = (
                Series.of({_power_of_t(k, germ.size): ONE}, germ.size, precision) * substitute(f, shifted)
                for k, f in layers
            )
            functions.append((sum(terms, t * 0).tail(), g.relation))
        functions.sort(key=lambda function: ["=", "<=", "<"].index(function[1]))
        self.system, self.precision = SeriesSystem(germ.size, [(-t, "<"), *functions]), precision


def _power_of_t(count: int, size: int) -> tuple[int, ...]:
    return tuple(count * e for e in unit(0, size))
