"""Weights and coordinates in which a germ's leading terms say as much as they can.

Any positive weights and any invertible change of the unsigned variables are sound. The choice only decides
how much is learnt.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from flint import fmpq

from kktcheck.arithmetic.coefficients import Exponents, Polynomial
from kktcheck.arithmetic.linear.elimination import solve
from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.arithmetic.series import Series, compose, unit
from kktcheck.proof.germs.reduction import Germ
from kktcheck.proof.oracle import Relation

MAX_FIELD_TERMS = 400


@dataclass(frozen=True)
class Graded:
    """One function's terms by weighted degree, as far as its precision vouches for them."""

    layers: list[tuple[int, Polynomial]]
    relation: Relation
    limit: int
    """Unknown terms have at least this degree."""

    @property
    def degree(self) -> int:
        return self.layers[0][0]

    @property
    def lead(self) -> Polynomial:
        return self.layers[0][1]


@dataclass(frozen=True)
class Weighted:
    """A germ in new coordinates. Each of `changes` gives the variables before it in terms of those after it."""

    germ: Germ
    weights: tuple[int, ...]
    changes: tuple[list[Polynomial], ...] = ()

    @cached_property
    def terms(self) -> list[Polynomial]:
        return [series.terms() for series, _ in self.germ.functions]

    def degree(self, exponents: Exponents) -> int:
        return sum(w * e for w, e in zip(self.weights, exponents, strict=True))

    @cached_property
    def graded(self) -> list[Graded]:
        """The functions whose leading terms are known."""
        result = []
        for terms, (series, relation) in zip(self.terms, self.germ.functions, strict=True):
            limit = (series.precision + 1) * min(self.weights)
            layers: dict[int, Polynomial] = defaultdict(dict)
            for exponents, coefficient in terms.items():
                layers[self.degree(exponents)][exponents] = coefficient
            known = [(degree, layers[degree]) for degree in sorted(layers) if degree < limit]
            result += [Graded(known, relation, limit)] if known else []
        return result

    @cached_property
    def present(self) -> list[int]:
        """The variables that the leading terms depend on."""
        return [i for i in range(self.germ.size) if any(e[i] for graded in self.graded for e in graded.lead)]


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
    """Coordinates whose leading terms lack this variable: those that follow a flow which keeps them constant."""
    field = _level_field(current, variable) if variable in current.present else None
    if field is None:
        return None
    germ = current.germ
    precision = max(series.precision for series, _ in germ.functions)
    variables = Series.variables(germ.size, precision)
    reach = precision + max(current.weights) // current.weights[variable] + 1
    speeds = {i: Series.of(speed, germ.size, reach) for i, speed in field.items()}
    change: list[Polynomial] = [{unit(i, germ.size): ONE} for i in range(germ.size)]
    for i in field.keys() - {variable}:
        term = Series.of(change[i], germ.size, reach)
        for k in range(1, current.weights[i] // current.weights[variable] + 1):
            term = sum((speed * term.derivative(j).resized(reach) for j, speed in speeds.items()), term * 0) * fmpq(
                1, k
            )
            change[i] |= {(*e[:variable], k, *e[variable + 1 :]): c for e, c in term.terms().items() if not e[variable]}
    inner = [Series.of(image, germ.size, variables[0].precision) for image in change]
    functions = [(compose(series, inner), relation) for series, relation in germ.functions]
    return Weighted(replace(germ, functions=functions), current.weights, (*current.changes, change))


def _level_field(current: Weighted, variable: int) -> dict[int, Polynomial] | None:
    """A homogeneous vector field, of speed 1 in this variable, along which no leading form changes."""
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
