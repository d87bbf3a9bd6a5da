"""That a polynomial is nonnegative for small values of its variables, and where it is 0."""

import math
from collections.abc import Sequence
from contextlib import suppress

from flint import fmpq, fmpq_mpoly

from kktcheck.arithmetic.coefficients import Polynomial, terms_of
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.arithmetic.series import Series, unit
from kktcheck.base.budget import budget, check_time, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import (
    Node,
    negated,
    polynomial_node,
    shifted,
    variable_nodes,
)
from kktcheck.proof.fact import require
from kktcheck.proof.germs.blocks import multiply
from kktcheck.proof.germs.resolution import Empty, resolve
from kktcheck.proof.germs.system import SeriesSystem
from kktcheck.proof.oracle import Condition, Oracle, Relation

MAX_FACTOR_TERMS = 4000
SMALL = 4
"""Variables in which series and the solver are tried."""
RADIUS = fmpq(1, 1000)

Zeros = list[list[Polynomial]]
"""Products that are all 0 just where a nonnegative function is."""


class Orthant:
    """Small values of the variables, of which `slacks` are nonnegative, under the `others` conditions."""

    def __init__(self, meanings: list[Node], oracle: Oracle | None) -> None:
        self.meanings, self.size, self.oracle = meanings, len(meanings), oracle
        self.slacks: set[int] = set()
        self.others: list[tuple[fmpq_mpoly, Relation]] = []

    def restrict(self, functions: list[fmpq_mpoly], relations: Sequence[Relation]) -> fmpq_mpoly:
        """Each condition that can be solved for a variable takes its place. Returns what the last function becomes."""
        unsolved = []
        for k, relation in enumerate(relations):
            choices = [v for v in range(self.size) if v not in self.slacks and functions[k].degrees()[v] == 1]
            choices = [v for v in choices if self._side(functions[k].derivative(v))]
            if not choices:
                unsolved.append(k)
                continue
            v = min(choices, key=lambda v: (len(functions[k].derivative(v)), functions[-1].degrees()[v]))
            x = functions[k].context().gen(v)
            slope, rest = divmod(functions[k], x)
            if relation != "=":
                self.slacks.add(v)
                self.meanings[v] = polynomial_node(self._terms(-functions[k]), self.meanings)
            top = (-rest if relation == "=" else -x - rest) * self._side(slope)
            functions = [self._substitute(p, v, top, slope * self._side(slope)) for p in functions]
        self.others = [(functions[k], relations[k]) for k in unsolved]
        return functions[-1]

    def _substitute(self, p: fmpq_mpoly, v: int, top: fmpq_mpoly, bottom: fmpq_mpoly) -> fmpq_mpoly:
        """p at top/bottom, times a power of the positive bottom."""
        x, result, scale = p.context().gen(v), p * 0, p * 0 + 1
        for degree in range(p.degrees()[v], -1, -1):
            coefficient, p = divmod(p, x**degree)
            result = multiply(result, top, self.size) + multiply(coefficient, scale, self.size)
            scale = multiply(scale, bottom, self.size)
        return result

    def _terms(self, p: fmpq_mpoly) -> Polynomial:
        return terms_of(p, self.size)

    def _side(self, p: fmpq_mpoly) -> int:
        """Its sign at the origin."""
        return sign(self._terms(p.subs(dict.fromkeys(range(self.size), 0))).get((0,) * self.size, ZERO))

    def zeros(self, p: fmpq_mpoly) -> Zeros | None:
        """None unless p is proved nonnegative."""
        check_time()
        terms = self._terms(p)
        if all(sign(c) > 0 and all(e % 2 == 0 or v in self.slacks for v, e in enumerate(m)) for m, c in terms.items()):
            supports = {frozenset(v for v, e in enumerate(monomial) if e) for monomial in terms}
            least = sorted(sorted(s) for s in supports if not any(other < s for other in supports))
            return [[{unit(v, self.size): ONE} for v in support] for support in least]
        used = [v for v in range(self.size) if any(monomial[v] for monomial in terms)]
        parts = {v: p - p.subs({v: 0}) for v in used}
        for v, part in parts.items():
            x = p.context().gen(v)
            # A variable that only adds a positive multiple of its slack, or of its square, is best left at 0.
            if (v in self.slacks and self._side(part / x) > 0) or (not part % x**2 and self._side(part / x**2) > 0):
                return self._with(self.zeros(p - part), [[{unit(v, self.size): ONE}]])
        group = self._linked({used[0]}, [terms])
        if not group.issuperset(used):
            rest = p.subs(dict.fromkeys(group, 0))
            first = self.zeros(rest)
            return None if first is None else self._with(first, self.zeros(p - rest))
        content, factors = p.factor() if len(p) <= MAX_FACTOR_TERMS else (ONE, [(p, 1)])
        if sum(count for factor, count in factors if factor.degrees()[: self.size] != (0,) * self.size) > 1:
            return self._product(sign(content), factors)
        for v in sorted(
            (v for v in used if v not in self.slacks and p.degrees()[v] == 2),
            key=lambda v: len(p.derivative(v).derivative(v)),
        ):
            square, slope = p.derivative(v).derivative(v), p.derivative(v)
            if self._side(square) > 0 and not self._side(slope):
                discriminant = multiply(square, 2 * p, self.size) - multiply(slope, slope, self.size)
                return self._with(self.zeros(discriminant), [[self._terms(slope)]])
        if self.oracle is None:
            return self._split(p, parts)
        outcome = self._by_series(terms, self.oracle)
        if outcome is not None:
            return outcome or None
        return self._split(p, parts) or self._by_solver(terms, self.oracle)

    def _linked(self, variables: set[int], polynomials: Sequence[Polynomial]) -> set[int]:
        """With all that share a term of these polynomials with them, or one of the other conditions."""
        links = [{v for v, e in enumerate(monomial) if e} for p in polynomials for monomial in p]
        links += [{v for v in range(self.size) if p.degrees()[v] > 0} for p, _ in self.others]
        while grown := [link for link in links if link & variables and link - variables]:
            variables = variables.union(*grown)
        return variables

    @staticmethod
    def _with(found: Zeros | None, more: Zeros | None) -> Zeros | None:
        return None if found is None or more is None else found + more

    def _product(self, side: int, factors: Sequence[tuple[fmpq_mpoly, int]]) -> Zeros | None:
        vanishing = [(factor, count) for factor, count in factors if not self._side(factor)]
        side *= math.prod(self._side(factor) ** count for factor, count in factors if self._side(factor))
        if len(vanishing) == 1 and vanishing[0][1] % 2:
            return self.zeros(vanishing[0][0] * side)
        for factor in (factor for factor, count in vanishing if count % 2):
            side *= next((s for s in (1, -1) if self.zeros(factor * s) is not None), 0)
        return [[self._terms(factor) for factor, _ in vanishing]] if side > 0 else None

    def _split(self, p: fmpq_mpoly, parts: dict[int, fmpq_mpoly]) -> Zeros | None:
        """The terms with one variable, and those without, may each be nonnegative."""
        for v, part in parts.items():
            if part != p and (v in self.slacks or not part % p.context().gen(v) ** 2):
                first = self.zeros(part)
                if first is not None:
                    return self._with(first, self.zeros(p - part))
        return None

    def _system(self, terms: Polynomial) -> tuple[list[int], list[tuple[Polynomial, Relation]]]:
        """The conditions for a negative value, in the variables that they have. It must be small."""
        used = sorted(self._linked({v for monomial in terms for v, e in enumerate(monomial) if e}, []))
        system = [(self._terms(p), relation) for p, relation in self.others if any(p.degrees()[v] > 0 for v in used)]
        system.append((terms, "<"))
        require(len(used) <= SMALL, "too many variables")
        system[:0] = [({unit(v, self.size): -ONE}, "<=") for v in used if v in self.slacks]
        return used, [({tuple(m[v] for v in used): c for m, c in p.items()}, relation) for p, relation in system if p]

    def _by_series(self, terms: Polynomial, oracle: Oracle) -> Zeros | None:
        """An empty list where it seems to take negative values."""
        with suppress(Undecided):
            (used, system), degree = self._system(terms), max(map(sum, terms))
            for precision in sorted({min(degree, 6), min(degree, 12), min(2 * degree, 24)}):
                series = [(Series.of(p, len(used), precision), relation) for p, relation in system]
                outcome = resolve(SeriesSystem(len(used), series), precision, oracle)
                if outcome is not None:
                    return [[{unit(v, self.size): ONE}] for v in used] if isinstance(outcome, Empty) else []
        return None

    def _by_solver(self, terms: Polynomial, oracle: Oracle) -> Zeros | None:
        with suppress(Undecided), budget(seconds_left() / 4):
            used, system = self._system(terms)
            x = variable_nodes(len(used))
            box: list[Condition] = [
                (shifted(side, RADIUS), "<") for variable in x for side in (variable, negated(variable))
            ]
            if oracle.solve(len(used), box + [(polynomial_node(p, x), relation) for p, relation in system]) is None:
                return [[terms]]
        return None
