"""Checks that a polynomial is nonnegative for small values of its variables, and finds where it is 0.

The witness is a tree of steps, listed in preorder. Each step settles a polynomial, or reduces it to others.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from flint import fmpq, fmpq_mpoly

from kktcheck.arithmetic.coefficients import Polynomial, terms_of
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.arithmetic.series import Series, unit
from kktcheck.base.budget import check_time
from kktcheck.model.calculus.graph import Node, negated, polynomial_node, shifted, variable_nodes
from kktcheck.proof.fact import Rejected, require
from kktcheck.proof.germs.blocks import multiply
from kktcheck.proof.germs.resolution import Resolution, growth_exponent
from kktcheck.proof.germs.system import SeriesSystem
from kktcheck.proof.oracle import Condition, Oracle, Relation

MAX_FACTOR_TERMS = 4000
MAX_DEPTH = 200
MAX_PRECISION = 24
MAX_VARIABLES = 4
"""Series and the solver are used in at most this many variables."""
RADIUS = fmpq(1, 1000)

Factors = Sequence[tuple[fmpq_mpoly, int]]
Zeros = list[list[Polynomial]]
"""These products are all 0 just where a nonnegative function is."""


class Direct(NamedTuple):
    """Each term is nonnegative, or the solver finds no negative value in a box."""

    by: Literal["terms", "solver"]


class OnVariable(NamedTuple):
    """The polynomial is q + r, where q holds the terms with this variable, x.

    With `dominance`, q is a positive multiple of x^2 or of the slack x, and r is left. With `split`, q and r are left.
    With `square`, the square in x is completed, and the negated discriminant is left.
    """

    by: Literal["dominance", "split", "square"]
    variable: int


class OnGroup(NamedTuple):
    """Two polynomials are left: the terms without any of these variables, and the others."""

    group: Sequence[int]


class Factorization(NamedTuple):
    """Each vanishing factor of odd multiplicity is left, multiplied by its sign here."""

    signs: Sequence[Literal[-1, 1]]


class Positivity(NamedTuple):
    """The terms up to this degree show that the polynomial is positive away from 0."""

    precision: int
    resolution: Resolution


Step = Direct | OnVariable | OnGroup | Factorization | Positivity


class Orthant:
    """The variables are small, those in `slacks` are nonnegative, and the `others` conditions hold."""

    def __init__(self, meanings: list[Node]) -> None:
        self.meanings, self.size = meanings, len(meanings)
        self.slacks: set[int] = set()
        self.others: list[tuple[fmpq_mpoly, Relation]] = []

    def restrict(self, functions: list[fmpq_mpoly], relations: Sequence[Relation]) -> fmpq_mpoly:
        """Solve each condition for a variable where that is possible, and return what the last function becomes."""
        unsolved = []
        for k, relation in enumerate(relations):
            choices = [v for v in range(self.size) if v not in self.slacks and functions[k].degrees()[v] == 1]
            choices = [v for v in choices if self.side(functions[k].derivative(v))]
            if not choices:
                unsolved.append(k)
                continue
            v = min(choices, key=lambda v: (len(functions[k].derivative(v)), functions[-1].degrees()[v]))
            x = functions[k].context().gen(v)
            slope, rest = divmod(functions[k], x)
            if relation != "=":
                self.slacks.add(v)
                self.meanings[v] = polynomial_node(self.terms(-functions[k]), self.meanings)
            top = (-rest if relation == "=" else -x - rest) * self.side(slope)
            functions = [self._substitute(p, v, top, slope * self.side(slope)) for p in functions]
        self.others = [(functions[k], relations[k]) for k in unsolved]
        return functions[-1]

    def _substitute(self, p: fmpq_mpoly, v: int, top: fmpq_mpoly, bottom: fmpq_mpoly) -> fmpq_mpoly:
        """Return p at top/bottom, times a power of the positive bottom."""
        x, result, scale = p.context().gen(v), p * 0, p * 0 + 1
        for degree in range(p.degrees()[v], -1, -1):
            coefficient, p = divmod(p, x**degree)
            result = multiply(result, top, self.size) + multiply(coefficient, scale, self.size)
            scale = multiply(scale, bottom, self.size)
        return result

    def terms(self, p: fmpq_mpoly) -> Polynomial:
        return terms_of(p, self.size)

    def side(self, p: fmpq_mpoly) -> int:
        """Return its sign at the origin."""
        return sign(self.terms(p.subs(dict.fromkeys(range(self.size), 0))).get((0,) * self.size, ZERO))

    def zeros(self, p: fmpq_mpoly, steps: Iterator[Step], oracle: Oracle | None, depth: int = 0) -> Zeros:
        """Check that p is nonnegative, by as many of the steps as that takes. Series and the solver need an oracle."""
        check_time()
        require(depth < MAX_DEPTH, "the steps are nested too deeply")

        def left(q: fmpq_mpoly) -> Zeros:
            return self.zeros(q, steps, oracle, depth + 1)

        match next(steps, None):
            case Direct("terms") if self.has_nonnegative_terms(p):
                supports = {frozenset(v for v, e in enumerate(monomial) if e) for monomial in self.terms(p)}
                least = sorted(sorted(s) for s in supports if not any(other < s for other in supports))
                return [[self._variable(v) for v in support] for support in least]
            case Direct("solver") if oracle is not None and self.is_nonnegative_by_solver(p, oracle):
                return [[self.terms(p)]]
            case OnVariable("dominance", v) if 0 <= v < self.size and self.is_dominant(p, v):
                return [*left(without(p, [v])), [self._variable(v)]]
            case OnVariable("split", v) if 0 <= v < self.size:
                return left(p - without(p, [v])) + left(without(p, [v]))
            case OnVariable("square", v) if 0 <= v < self.size and self.is_convex_parabola(p, v):
                return [*left(self.negated_discriminant(p, v)), [self.terms(p.derivative(v))]]
            case OnGroup(group) if all(0 <= v < self.size for v in group):
                return left(without(p, group)) + left(p - without(p, group))
            case Factorization(signs):
                side, vanishing = self.vanishing_factors(factorization(p))
                odd = [factor for factor, count in vanishing if count % 2]
                require(len(signs) == len(odd) and side * math.prod(signs) == 1, "the product may be negative")
                found = [left(factor * s) for factor, s in zip(odd, signs, strict=True)]
                return found[0] if len(vanishing) == len(odd) == 1 else [[self.terms(f) for f, _ in vanishing]]
            case Positivity(precision, resolution) if oracle is not None and 0 < precision <= MAX_PRECISION:
                growth_exponent(self.series_system(p, precision), precision, resolution, oracle)
                return [[self._variable(v)] for v in self._system(p)[0]]
        raise Rejected("a step does not show that its polynomial is nonnegative")

    def _variable(self, v: int) -> Polynomial:
        return {unit(v, self.size): ONE}

    def has_nonnegative_terms(self, p: fmpq_mpoly) -> bool:
        return all(
            sign(c) > 0 and all(e % 2 == 0 or v in self.slacks for v, e in enumerate(monomial))
            for monomial, c in self.terms(p).items()
        )

    def is_dominant(self, p: fmpq_mpoly, v: int) -> bool:
        """Tell whether the terms with this variable add up to a positive multiple of its slack or of its square."""
        x, part = p.context().gen(v), p - without(p, [v])
        return (v in self.slacks and self.side(part / x) > 0) or (not part % x**2 and self.side(part / x**2) > 0)

    def is_convex_parabola(self, p: fmpq_mpoly, v: int) -> bool:
        """Tell whether p is quadratic in this variable, with a positive leading coefficient and no slope at 0."""
        slope = p.derivative(v)
        return p.degrees()[v] == 2 and self.side(slope.derivative(v)) > 0 and not self.side(slope)

    def negated_discriminant(self, p: fmpq_mpoly, v: int) -> fmpq_mpoly:
        slope = p.derivative(v)
        return multiply(slope.derivative(v), 2 * p, self.size) - multiply(slope, slope, self.size)

    def vanishing_factors(self, factored: tuple[fmpq, Factors]) -> tuple[int, Factors]:
        """Return the sign of the product of the other factors, and those that are 0 at the origin."""
        content, factors = factored
        side = math.prod(self.side(factor) ** count for factor, count in factors if self.side(factor))
        return sign(content) * side, [(factor, count) for factor, count in factors if not self.side(factor)]

    def linked(self, variables: set[int], polynomials: Sequence[Polynomial]) -> set[int]:
        """Add all variables that share with these a term of the polynomials, or one of the other conditions."""
        links = [{v for v, e in enumerate(monomial) if e} for p in polynomials for monomial in p]
        links += [{v for v in range(self.size) if p.degrees()[v] > 0} for p, _ in self.others]
        while grown := [link for link in links if link & variables and link - variables]:
            variables = variables.union(*grown)
        return variables

    def _system(self, p: fmpq_mpoly) -> tuple[list[int], list[tuple[Polynomial, Relation]]]:
        """Return the variables that matter, and the conditions in them for a negative value."""
        terms = self.terms(p)
        require(terms and not self.side(p), "the polynomial is 0, or does not vanish at the origin")
        used = sorted(self.linked({v for monomial in terms for v, e in enumerate(monomial) if e}, []))
        system = [(self.terms(p), relation) for p, relation in self.others if any(p.degrees()[v] > 0 for v in used)]
        system.append((terms, "<"))
        require(len(used) <= MAX_VARIABLES, "too many variables")
        system[:0] = [({unit(v, self.size): -ONE}, "<=") for v in used if v in self.slacks]
        return used, [({tuple(m[v] for v in used): c for m, c in p.items()}, relation) for p, relation in system if p]

    def series_system(self, p: fmpq_mpoly, precision: int) -> SeriesSystem:
        used, system = self._system(p)
        return SeriesSystem(len(used), [(Series.of(q, len(used), precision), relation) for q, relation in system])

    def is_nonnegative_by_solver(self, p: fmpq_mpoly, oracle: Oracle) -> bool:
        used, system = self._system(p)
        x = variable_nodes(len(used))
        box: list[Condition] = [
            (shifted(side, RADIUS), "<") for variable in x for side in (variable, negated(variable))
        ]
        return oracle.solve(len(used), box + [(polynomial_node(q, x), relation) for q, relation in system]) is None


def without(p: fmpq_mpoly, variables: Iterable[int]) -> fmpq_mpoly:
    """Return the terms that have none of these variables."""
    return p.subs(dict.fromkeys(variables, 0))


def factorization(p: fmpq_mpoly) -> tuple[fmpq, Factors]:
    """A long polynomial is left as it is."""
    return p.factor() if len(p) <= MAX_FACTOR_TERMS else (ONE, [(p, 1)])
