"""Symbolic parameters as numbers. A sign is given only when it is the same for all their admissible values.

A parameter's ball is NaN, which holds every number, so nothing that rests on balls can conclude from it.
"""

import math
from collections.abc import Callable
from functools import reduce

from flint import arb, fmpq_mpoly

from kktcheck.arithmetic.numbers.powers import factor_if_short
from kktcheck.arithmetic.numbers.real import Number, current_tower, from_form, normal_form, sign
from kktcheck.arithmetic.numbers.tower import Form, Generator, Monomial, Tower, terms
from kktcheck.arithmetic.numbers.zero_test import form_sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

Signs = frozenset[int]
ANY: Signs = frozenset((-1, 0, 1))
POSITIVE: Signs = frozenset((1,))

Solver = Callable[[Form, int], bool]
"""A solver tells whether a number may have this sign under the assumptions. False must be proved."""


class Depends(Undecided):
    """A sign varies with the parameters, or may. It would help to know that of `factor`."""

    def __init__(self, factor: Form) -> None:
        super().__init__("a sign is not shown to be the same for all values of the parameters")
        self.factor = factor


def _times(a: Signs, b: Signs) -> Signs:
    return frozenset(x * y for x in a for y in b)


def _plus(a: Signs, b: Signs) -> Signs:
    return frozenset(s for x in a for y in b for s in (ANY if x == -y != 0 else (x or y,)))


def _raised(signs: Signs, exponent: int) -> Signs:
    return frozenset(x**exponent for x in signs)


class Space:
    """A space holds the admissible values of the parameters of one tower."""

    def __init__(self, tower: Tower, solver: Solver | None = None) -> None:
        tower.space = self
        self.tower, self._solver = tower, solver
        self.assumptions: list[tuple[Form, Signs]] = []
        self.values: dict[str, Number] = {}
        self.obstacles: list[Depends] = []
        """These are the signs for lack of which a step was given up."""
        self.gaps: list[Depends] = []
        """These are the obstacles that left a gap in an enumeration."""
        self._known: dict[str, Signs] = {}
        self._found: dict[str, Signs] = {}

    def parameter(self, name: str) -> Number:
        if name not in self.values:
            form = self.tower.adjoin("parameter", (name,), lambda _: arb.nan())
            self.values[name] = from_form(form)
        return self.values[name]

    def assume(self, number: Number, signs: Signs) -> None:
        form = normal_form(number)
        self.assumptions.append((form, signs))
        self._found = {}
        scale, factors = self._factored(form)
        unsure = [(factor, count) for factor, count in factors if self._evident(factor) not in ({1}, {-1})]
        for factor, count in (pair for pair in factors if pair not in unsure):
            scale = _times(scale, _raised(self._evident(factor), count))
        if len(unsure) == 1 and len(scale) == 1:
            ((factor, count),) = unsure
            allowed = frozenset(s for s in ANY if _times(scale, _raised(frozenset((s,)), count)) <= signs)
            self._known[str(factor)] = self._known.get(str(factor), ANY) & allowed

    def _factored(self, form: Form) -> tuple[Signs, list[tuple[fmpq_mpoly, int]]]:
        """Return the sign of a rational, and the factors above and below the line."""
        scale, factors = POSITIVE, []
        for p in (form.numerator, *([] if form.denominator is None else [form.denominator])):
            content, found = factor_if_short(p)
            scale = _times(scale, frozenset((sign(content),)))
            factors += [(factor, int(count)) for factor, count in found]
        return scale, factors

    def _of_generator(self, generator: Generator) -> Signs:
        known = self._known.get(str(self.tower.variable(generator.index)), ANY)
        if generator.kind == "log":
            return known & self._possible(generator.arguments[0] - 1, thorough=False)
        return POSITIVE if generator.kind in ("exp", "power", "atan") else known

    def _evident(self, p: fmpq_mpoly) -> Signs:
        """Return the signs that follow from those of the terms, and from an assumption about just this polynomial."""
        tower, parts = self.tower, dict[Monomial, fmpq_mpoly]()
        for monomial, coefficient in terms(p):
            key = tuple(pair for pair in monomial if tower.generators[pair[0]].parametric)
            fixed = (tower.variable(i) ** e for i, e in monomial if (i, e) not in key)
            parts[key] = parts.get(key, 0) + math.prod(fixed, start=tower.ring.constant(coefficient))
        whole: Signs = frozenset((0,))
        for key, constant in parts.items():
            signs = (_raised(self._of_generator(tower.generators[i]), e) for i, e in key)
            whole = _plus(whole, reduce(_times, signs, frozenset((form_sign(Form(tower, constant)),))))
        return whole & self._known.get(str(p), ANY)

    def _solved(self, form: Form, signs: Signs) -> Signs:
        if len(signs) < 2 or self._solver is None:
            return signs
        if form.key() not in self._found:
            self._found[form.key()] = signs  # The solver may ask about this very number.
            try:
                self._found[form.key()] = frozenset(s for s in signs if self._solver(form, s))
            except Undecided:
                del self._found[form.key()]
                check_time()
                return signs
        return self._found[form.key()]

    def _possible(self, form: Form, thorough: bool) -> Signs:
        signs, factors = self._factored(form)
        for p, count in factors:
            found = self._evident(p)
            signs = _times(signs, _raised(self._solved(Form(self.tower, p), found) if thorough else found, count))
        return signs

    def possible(self, form: Form) -> Signs:
        """Return signs that include every sign which the form takes."""
        signs = self._possible(form, thorough=False)
        return signs if len(signs) < 2 else self._solved(form, self._possible(form, thorough=True))

    def sign(self, form: Form) -> int:
        signs = self.possible(form)
        if len(signs) == 1:
            return next(iter(signs))
        factors = (Form(self.tower, p) for p, _ in self._factored(form)[1])
        unsure = next((f for f in factors if len(self._possible(f, thorough=True)) > 1), None)
        raise Undecided("no value of the parameters is admissible") if unsure is None else Depends(unsure)


def parameter(name: str) -> Number:
    tower = current_tower()
    value: Number = (tower.space or Space(tower)).parameter(name)
    return value


def note_obstacle(reason: Undecided, is_gap: bool = False) -> None:
    if isinstance(reason, Depends) and (space := reason.factor.tower.space):
        (space.gaps if is_gap else space.obstacles).append(reason)


def forget_obstacles() -> None:
    """Forget the signs that were missing. The work so far is done, so what it failed at was only a guess."""
    if space := current_tower().space:
        space.obstacles.clear()


def is_symbolic() -> bool:
    """Return whether the problem at hand has symbolic parameters."""
    return current_tower().space is not None
