"""Chooses weights and coordinates in which a germ's leading terms say as much as they can."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from flint import fmpq

from kktcheck.arithmetic.coefficients import Exponents, Polynomial
from kktcheck.arithmetic.linear.elimination import solve
from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.arithmetic.series import Series, unit
from kktcheck.proof.germs.reduction import Germ
from kktcheck.proof.germs.weights import Weighted

MAX_FIELD_TERMS = 400


def stages(germ: Germ) -> Iterator[Weighted]:
    """Start from equal weights, then lower those of the absent variables until further terms lead."""
    current, open_variables = Weighted(germ, (1,) * germ.size), set(range(germ.size))
    while True:
        for variable in sorted(open_variables):
            current = _without(current, variable) or current
        yield current
        open_variables -= set(current.present)
        weights = _lowered(current, open_variables)
        if weights is None or len(replace(current, weights=weights).graded) < len(current.graded):
            return
        current = replace(current, weights=weights)


def _lowered(current: Weighted, variables: set[int]) -> tuple[int, ...] | None:
    if not variables:
        return None
    weight, entering = current.weights[min(variables)], []
    for terms in filter(None, current.terms):
        lead = min(map(current.degree, terms))
        for exponents in terms:
            count = sum(exponents[i] for i in variables)
            if count and current.degree(exponents) > lead:
                entering.append(weight - fmpq(current.degree(exponents) - lead, count))
    best = max(entering, default=ZERO)
    if best <= 0:
        return None
    weights = [int(best.p) if i in variables else w * int(best.q) for i, w in enumerate(current.weights)]
    return tuple(w // math.gcd(*weights) for w in weights)


def _without(current: Weighted, variable: int) -> Weighted | None:
    """Remove a variable from the leading terms, by following a flow that keeps them constant."""
    field = _level_field(current, variable) if variable in current.present else None
    if field is None:
        return None
    germ = current.germ
    precision = max(series.precision for series, _ in germ.functions)
    reach = precision + max(current.weights) // current.weights[variable] + 1
    speeds = {i: Series.of(speed, germ.size, reach) for i, speed in field.items()}
    change: list[Polynomial] = [{unit(i, germ.size): ONE} for i in range(germ.size)]
    for i in field.keys() - {variable}:
        term = Series.of(change[i], germ.size, reach)
        for k in range(1, current.weights[i] // current.weights[variable] + 1):
            slopes = (speed * term.derivative(j).resized(reach) for j, speed in speeds.items())
            term = sum(slopes, term * 0) * fmpq(1, k)
            change[i] |= {(*e[:variable], k, *e[variable + 1 :]): c for e, c in term.terms().items() if not e[variable]}
    return current.changed(change)


def _level_field(current: Weighted, variable: int) -> dict[int, Polynomial] | None:
    """Return a homogeneous vector field, of speed 1 in this variable, along which no leading form changes."""
    size, weights = current.germ.size, current.weights
    movable = [i for i in current.present if i != variable and i not in current.germ.signed]
    unknowns = [(i, e) for i in movable for e in _monomials(weights, current.present, weights[i] - weights[variable])]
    if not unknowns or len(unknowns) > MAX_FIELD_TERMS:
        return None
    rows: dict[tuple[int, Exponents], Vector] = defaultdict(dict)
    for column, (i, shift) in enumerate([*unknowns, (variable, (0,) * size)]):
        for k, graded in enumerate(current.graded):
            for exponents, coefficient in graded.lead.items():
                if exponents[i]:
                    key = tuple(e + s - (j == i) for j, (e, s) in enumerate(zip(exponents, shift, strict=True)))
                    rows[k, key][column] = coefficient * exponents[i]
    targets = [-row.pop(len(unknowns), ZERO) for row in rows.values()]
    solution = solve(list(rows.values()), targets)
    if solution is None:
        return None
    field: dict[int, Polynomial] = defaultdict(dict, {variable: {(0,) * size: ONE}})
    for column, coefficient in solution.items():
        if sign(coefficient):
            field[unknowns[column][0]][unknowns[column][1]] = coefficient
    return field


def _monomials(weights: Sequence[int], variables: Sequence[int], degree: int) -> Iterator[Exponents]:
    if degree == 0:
        yield (0,) * len(weights)
    elif degree > 0 and variables:
        first = variables[0]
        for count in range(degree // weights[first] + 1):
            for rest in _monomials(weights, variables[1:], degree - count * weights[first]):
                yield (*rest[:first], count, *rest[first + 1 :])
