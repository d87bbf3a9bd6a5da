"""Looks for the steps which show that a polynomial is nonnegative for small values of its variables."""

import math
from contextlib import suppress
from typing import Literal

from flint import fmpq_mpoly

from kktcheck.base.budget import budget, check_time, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.proof.germs.orthant import (
    MAX_PRECISION,
    Direct,
    Factorization,
    Factors,
    OnGroup,
    OnVariable,
    Orthant,
    Positivity,
    Step,
    factorization,
    without,
)
from kktcheck.proof.germs.resolution import Resolution
from kktcheck.proof.oracle import Oracle
from kktcheck.search.germs.resolution import Solution, resolve

SIDES: tuple[Literal[-1, 1], ...] = (1, -1)


class StepSearch:
    """With no oracle only quick steps are tried."""

    def __init__(self, orthant: Orthant, oracle: Oracle | None) -> None:
        self._orthant, self._oracle = orthant, oracle

    def steps(self, p: fmpq_mpoly) -> list[Step] | None:
        check_time()
        orthant = self._orthant
        if orthant.has_nonnegative_terms(p):
            return [Direct("terms")]
        terms = orthant.terms(p)
        used = [v for v in range(orthant.size) if any(monomial[v] for monomial in terms)]
        for v in used:
            if orthant.is_dominant(p, v):
                return self._then(OnVariable("dominance", v), without(p, [v]))
        group = orthant.linked({used[0]}, [terms])
        if not group.issuperset(used):
            return self._then(OnGroup(sorted(group)), without(p, group), p - without(p, group))
        factored = factorization(p)
        if sum(count for factor, count in factored[1] if any(factor.degrees()[: orthant.size])) > 1:
            return self._product(*orthant.vanishing_factors(factored))
        quadratic = (v for v in used if v not in orthant.slacks and p.degrees()[v] == 2)
        for v in sorted(quadratic, key=lambda v: len(p.derivative(v).derivative(v))):
            if orthant.is_convex_parabola(p, v):
                return self._then(OnVariable("square", v), orthant.negated_discriminant(p, v))
        if self._oracle is None:
            return self._split(p, used)
        outcome = self._by_series(p, max(map(sum, terms)), self._oracle)
        if outcome is not None:
            return None if isinstance(outcome, Solution) else [outcome]
        return self._split(p, used) or self._by_solver(p, self._oracle)

    def _then(self, step: Step, *left: fmpq_mpoly) -> list[Step] | None:
        """Return the step, followed by those for the polynomials that it leaves."""
        steps = [step]
        for p in left:
            found = self.steps(p)
            if found is None:
                return None
            steps += found
        return steps

    def _product(self, side: int, vanishing: Factors) -> list[Step] | None:
        odd = [factor for factor, count in vanishing if count % 2]
        if len(vanishing) == len(odd) == 1:
            return self._then(Factorization([1 if side > 0 else -1]), odd[0] * side)
        signs, steps = list[Literal[-1, 1]](), list[Step]()
        for factor in odd:
            for s in SIDES:
                if found := self.steps(factor * s):
                    signs.append(s)
                    steps += found
                    break
            else:
                return None
        return [Factorization(signs), *steps] if side * math.prod(signs) > 0 else None

    def _split(self, p: fmpq_mpoly, used: list[int]) -> list[Step] | None:
        """The terms with one variable, and those without, may each be nonnegative."""
        for v in used:
            rest = without(p, [v])
            is_plausible = not rest.is_zero() and (
                v in self._orthant.slacks or not (p - rest) % p.context().gen(v) ** 2
            )
            if is_plausible and (first := self.steps(p - rest)):
                second = self.steps(rest)
                return None if second is None else [OnVariable("split", v), *first, *second]
        return None

    def _by_series(self, p: fmpq_mpoly, degree: int, oracle: Oracle) -> Positivity | Solution | None:
        """A solution is a curve on which p seems to be negative."""
        with suppress(Undecided):
            for precision in sorted({min(degree, 6), min(degree, 12), min(2 * degree, MAX_PRECISION)}):
                outcome = resolve(self._orthant.series_system(p, precision), precision, oracle)
                if outcome is not None:
                    return Positivity(precision, outcome) if isinstance(outcome, Resolution) else outcome
        return None

    def _by_solver(self, p: fmpq_mpoly, oracle: Oracle) -> list[Step] | None:
        with suppress(Undecided), budget(seconds_left() / 4):
            if self._orthant.is_nonnegative_by_solver(p, oracle):
                return [Direct("solver")]
        return None
