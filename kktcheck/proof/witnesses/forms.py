"""Checks that inequalities among weighted homogeneous polynomials have a nonzero solution, or that they have none.

Scaling by the weights moves any solution to a chart, where its first nonzero coordinate is 1 or -1.
"""

import itertools
import math
import operator
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flint import arb, fmpq

from kktcheck.arithmetic.coefficients import Exponents, Polynomial
from kktcheck.arithmetic.linear.quadratic import form_signs
from kktcheck.arithmetic.linear.vectors import Matrix, Vector, add_to
from kktcheck.arithmetic.numbers.algebraic import roots_over
from kktcheck.arithmetic.numbers.ball import midpoint, simplest_between
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, enclose, sign
from kktcheck.arithmetic.series import substitute, unit
from kktcheck.base.budget import check_time
from kktcheck.model.calculus.graph import Node, constant, polynomial_node, shifted, variable_nodes, weighted_sum
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import SIGNS, Condition, Oracle, Relation

Form = tuple[Polynomial, Relation]
Ray = list[Number]

MAX_MARGIN_BITS = 256


class NonzeroSolution(NamedTuple):
    """This point is not 0, and solves the system."""

    ray: Sequence[Number]


class MeansInequality(NamedTuple):
    """The form with this index has no solution, by the inequality of the arithmetic and geometric means."""

    by_means: int


class Copositivity(NamedTuple):
    """The form with this index is quadratic, and the exact test of copositivity leaves it no solution."""

    copositive: int


class SumOfSquares(NamedTuple):
    """The first form is m'Gm, for a positive definite G and monomials m that include a power of each variable."""

    monomials: Sequence[Exponents]
    gram: Matrix


class Margin(NamedTuple):
    """The solver finds no solution even with the coefficients rounded to this many bits, and the error allowed for."""

    margin_bits: int


class Charts(NamedTuple):
    """Every chart is solved: those with these indices by the solver, and the others by isolating real roots."""

    solver_charts: Sequence[int]


NoSolution = MeansInequality | Copositivity | SumOfSquares | Margin | Charts
FormWitness = NonzeroSolution | NoSolution


@dataclass(frozen=True)
class FormSystem:
    """Each form stands in its relation to 0. The `signed` variables are nonnegative, and `positive` ones not 0."""

    size: int
    forms: Sequence[Form]
    signed: Collection[int] = ()
    positive: Collection[int] = ()

    def accepts(self, point: Sequence[Number]) -> bool:
        if any(sign(point[i]) < (i in self.positive) for i in self.signed):
            return False
        return all(sign(substitute(form, point)) in SIGNS[relation] for form, relation in self.forms)

    def solve(self, oracle: Oracle) -> Ray | None:
        """Check the oracle's witness, and return a nonzero solution, or None when there is none."""
        witness = oracle.propose_form_witness(self)
        if not isinstance(witness, NonzeroSolution):
            self.require_empty(witness, oracle)
            return None
        ray = list(witness.ray)
        require(len(ray) == self.size and any(map(sign, ray)) and self.accepts(ray), "the ray is no solution")
        return ray

    def require_empty(self, witness: NoSolution, oracle: Oracle) -> None:
        require(self.is_refuted_by(witness, oracle), "the forms are not shown to have no solution")

    def is_refuted_by(self, witness: NoSolution, oracle: Oracle) -> bool:
        match witness:
            case MeansInequality(index):
                return 0 <= index < len(self.forms) and self._is_refuted_by_means(*self.forms[index])
            case Copositivity(index):
                return self.is_quadratic(index) and self.quadratic_solution(index) is None
            case SumOfSquares(monomials, gram):
                return self._is_sum_of_squares(monomials, gram)
            case Margin(bits):
                return 0 < bits <= MAX_MARGIN_BITS and self._is_empty_with_margin(bits, oracle)
            case Charts():
                return not self.rays(witness, oracle, 1)

    def is_quadratic(self, index: int) -> bool:
        """Tell whether the index is that of an inequality for a quadratic form."""
        if not 0 <= index < len(self.forms):
            return False
        form, relation = self.forms[index]
        return relation in ("<", "<=") and all(sum(e) == 2 for e in form)

    def quadratic_solution(self, index: int) -> Vector | None:
        """Return a nonzero solution of one quadratic inequality, or None if it has none."""
        form, relation = self.forms[index]
        signs = form_signs(quadratic_matrix(form, self.size), self.signed)
        return signs.negative or (signs.zeros[0] if signs.zeros and relation == "<=" else None)

    def _is_refuted_by_means(self, form: Polynomial, relation: Relation) -> bool:
        """Tell whether the powers of single variables outweigh every term that can be negative."""
        if relation == "=":
            return any(self._is_refuted_by_means({e: c * side for e, c in form.items()}, "<=") for side in (1, -1))

        def is_nonnegative(exponents: Sequence[int]) -> bool:
            return all(e % 2 == 0 or i in self.signed for i, e in enumerate(exponents))

        pure = {e.index(sum(e)): (sum(e), c) for e, c in form.items() if max(e) == sum(e) > 0}
        pure = {i: term for i, term in pure.items() if sign(term[1]) > 0 and (term[0] % 2 == 0 or i in self.signed)}
        left = dict.fromkeys(pure, arb(1))
        for exponents, coefficient in form.items():
            if sign(coefficient) > 0 and is_nonnegative(exponents):
                continue
            shares = {i: fmpq(e, pure[i][0]) for i, e in enumerate(exponents) if e and i in pure}
            if len(shares) < sum(map(bool, exponents)) or sum(shares.values()) != 1:
                return False
            size = abs(enclose(coefficient)) / math.prod(enclose(pure[i][1]) ** arb(s) for i, s in shares.items())
            for i, share in shares.items():
                left[i] -= size * share
        return relation != "!=" and all(x > 0 for x in left.values()) and (relation == "<" or len(pure) == self.size)

    def _is_sum_of_squares(self, monomials: Sequence[Exponents], gram: Matrix) -> bool:
        if not self.forms or self.forms[0][1] == "!=":
            return False
        if set(gram) != set(range(len(monomials))) or not all(row.keys() <= gram.keys() for row in gram.values()):
            return False
        if any(len(m) != self.size or min(m) < 0 for m in monomials):
            return False
        difference = dict(self.forms[0][0])
        for i, row in gram.items():
            for j, entry in row.items():
                key = tuple(map(operator.add, monomials[i], monomials[j]))
                difference[key] = difference.get(key, ZERO) - entry
        powers = {m.index(sum(m)) for m in monomials if max(m) == sum(m) > 0}
        symmetric = all(sign(x - gram[j].get(i, ZERO)) == 0 for i, row in gram.items() for j, x in row.items())
        whole = len(powers) == self.size and not any(map(sign, difference.values()))
        return whole and symmetric and form_signs(gram).is_positive

    def _is_empty_with_margin(self, bits: int, oracle: Oracle) -> bool:
        """The rounding error is bounded on the faces of the unit cube, where no monomial exceeds 1."""
        relaxed: list[Form] = []
        for form, relation in self.forms:
            scale = max(midpoint(abs(enclose(c))) for c in form.values()) if form else ONE
            for side in {"=": (1, -1), "!=": ()}.get(relation, (1,)):
                balls = {e: enclose(c) * side / scale * 2**bits for e, c in form.items()}
                rounded: Polynomial = {e: fmpq(midpoint(ball).floor()) for e, ball in balls.items()}
                error = sum((abs(ball - enclose(rounded[e])) for e, ball in balls.items()), arb(0))
                relaxed.append((rounded | {(0,) * self.size: -fmpq(midpoint(error.upper()).ceil())}, "<="))
        variables = variable_nodes(self.size - 1)
        cube: list[Condition] = [(shifted(weighted_sum([(s, x)]), ONE), "<=") for x in variables for s in (1, -1)]
        system = FormSystem(self.size, relaxed, self.signed)
        for face, side in itertools.product(range(self.size), (1, -1)):
            coordinates = [*variables[:face], constant(fmpq(side)), *variables[face:]]
            if oracle.solutions(self.size - 1, cube + system._conditions(coordinates), 1) != ([], True):
                return False
        return True

    @property
    def charts(self) -> list[Ray]:
        """Each chart is given by its fixed first coordinates."""
        return [
            [*[ZERO] * first, side]
            for first, side in itertools.product(range(self.size), (ONE, -ONE))
            if not (side < 0 and first in self.signed) and not any(i in self.positive for i in range(first))
        ]

    def rays(self, witness: Charts, oracle: Oracle, limit: int) -> list[Ray]:
        """Return rays of which every solution is a weighted multiple. The solver is asked for at most `limit`."""
        rays: list[Ray] = []
        for index, fixed in enumerate(self.charts):
            if index in witness.solver_charts:
                found, complete = self.chart_by_solver(fixed, oracle, limit - len(rays))
            else:
                found, complete = self.chart_by_roots(fixed)
            require(complete, "a chart may hold further solutions")
            rays += found
        return rays

    def chart_by_solver(self, fixed: Ray, oracle: Oracle, limit: int) -> tuple[list[Ray], bool]:
        """Return solutions in a chart, and whether the solver says that they are all."""
        count = self.size - len(fixed)
        conditions = self._conditions([*map(constant, fixed), *variable_nodes(count)])
        points, complete = oracle.solutions(count, conditions, limit)
        return [fixed + point for point in points], complete

    def _conditions(self, coordinates: Sequence[Node]) -> list[Condition]:
        forms = list(self.forms)
        forms += [({unit(i, self.size): -ONE}, "<" if i in self.positive else "<=") for i in self.signed]
        return [(polynomial_node(form, coordinates), relation) for form, relation in forms]

    def chart_by_roots(self, fixed: Ray) -> tuple[list[Ray], bool]:
        """Return solutions in a chart that is a point or a line, and whether they are all.

        On a line, no form changes its sign between neighbouring roots.
        """
        if len(fixed) == self.size:
            return [fixed] if self.accepts(fixed) else [], True
        require(len(fixed) == self.size - 1, "the chart has more than one variable")
        roots: list[Number] = [ZERO]
        for form, _ in self.forms:
            line: list[Number] = [ZERO] * (max((e[-1] for e in form), default=0) + 1)
            for exponents, coefficient in form.items():
                line[exponents[-1]] += substitute({exponents: coefficient}, [*fixed, ONE])
            roots += [root for root in roots_over(line) if all(sign(root - other) for other in roots)]
        bits = 128
        while True:
            check_time()
            balls = sorted((enclose(root, bits) for root in roots), key=midpoint)
            ends = [(midpoint(ball) - midpoint(ball.rad()), midpoint(ball) + midpoint(ball.rad())) for ball in balls]
            gaps = [(a[1], b[0]) for a, b in itertools.pairwise(ends)]
            if all(low < high for low, high in gaps):
                break
            bits *= 2
        between = [simplest_between((3 * low + high) / 4, (low + 3 * high) / 4) for low, high in gaps]
        between += [fmpq(ends[0][0].floor() - 1), fmpq(ends[-1][1].ceil() + 1)]
        inside = [[*fixed, value] for value in between if self.accepts([*fixed, value])]
        if inside and all(relation == "<" for _, relation in self.forms):
            return inside, False
        return ([[*fixed, root] for root in roots if self.accepts([*fixed, root])] + inside), not inside


def quadratic_matrix(form: Polynomial, size: int) -> Matrix:
    """Return twice the matrix of the terms of degree 2."""
    matrix: Matrix = {i: {} for i in range(size)}
    for exponents, coefficient in form.items():
        if sum(exponents) == 2:
            i, j = (k for k, e in enumerate(exponents) for _ in range(e))
            add_to(matrix[i], coefficient, {j: ONE})
            add_to(matrix[j], coefficient, {i: ONE})
    return matrix


def quadratic_polynomial(matrix: Matrix) -> Polynomial:
    size = len(matrix)
    upper = ((i, j, x) for i, row in matrix.items() for j, x in row.items() if i <= j and sign(x))
    return {tuple((k == i) + (k == j) for k in range(size)): x * (1 if i == j else 2) for i, j, x in upper}
