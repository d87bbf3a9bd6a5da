"""Nonzero solutions of inequalities among weighted homogeneous polynomials.

Scaling by the weights moves any solution to a chart, where its first nonzero coordinate is 1 or -1.
"""

import itertools
import math
import operator
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from flint import arb, fmpq

from kktcheck.arithmetic.coefficients import Polynomial
from kktcheck.arithmetic.linear.quadratic import form_signs
from kktcheck.arithmetic.linear.vectors import Matrix, add_to, dense
from kktcheck.arithmetic.numbers.algebraic import roots_over
from kktcheck.arithmetic.numbers.ball import midpoint, simplest_between
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, Real, enclose, sign
from kktcheck.arithmetic.series import substitute, unit
from kktcheck.base.budget import budget, check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, constant, polynomial_node, shifted, variable_nodes, weighted_sum
from kktcheck.proof.oracle import SIGNS, Condition, Oracle, Relation

Form = tuple[Polynomial, Relation]
Ray = list[Number]

SAMPLES = 200
MANY = 4
"""From this many variables on, the exact solver is slow and floats guess first. Irrational numbers count as one."""


@dataclass(frozen=True)
class FormSystem:
    size: int
    forms: Sequence[Form]
    signed: Collection[int] = ()
    """Variables that are nonnegative."""
    positive: Collection[int] = ()
    """Those of them that are not 0."""

    def accepts(self, point: Sequence[Number]) -> bool:
        if any(sign(point[i]) < (i in self.positive) for i in self.signed):
            return False
        return all(sign(substitute(form, point)) in SIGNS[relation] for form, relation in self.forms)

    def solve(self, oracle: Oracle) -> Ray | None:
        """A nonzero solution, or None when there is none."""
        point = next(filter(self.accepts, self._samples()), None)
        if point is not None or any(self._excludes_all(form, relation) for form, relation in self.forms):
            return point
        (form, relation), *others = self.forms
        if not others and relation in ("<", "<=") and not self.positive and all(sum(e) == 2 for e in form):
            signs = form_signs(quadratic_matrix(form, self.size), self.signed)
            vector = signs.negative or (signs.zeros[0] if signs.zeros and relation == "<=" else None)
            return None if vector is None else dense(vector, self.size)
        is_single, is_large = not others and relation in ("<", "<="), self.size >= MANY - self._is_irrational()
        if is_single and is_large:
            rays = (ray for ray in oracle.propose_rays(form, self.signed) if len(ray) == self.size)
            point = next((ray for ray in rays if any(map(sign, ray)) and self.accepts(ray)), None)
            if point is not None or self._is_sum_of_squares(form, oracle):
                return point
        if self._is_empty_with_margin(oracle):
            return None
        points, complete = self.solutions(oracle, 1)
        if not (points or complete or (is_single and not is_large and self._is_sum_of_squares(form, oracle))):
            raise Undecided("the sign of a form could not be settled")
        return points[0] if points else None

    def solutions(self, oracle: Oracle, limit: int) -> tuple[list[Ray], bool]:
        """Solutions in the charts, and whether every solution is a multiple of one of them."""
        points: list[Ray] = []
        complete = True
        for first, side in itertools.product(range(self.size), (ONE, -ONE)):
            if len(points) >= limit:
                return points, False
            if (side < 0 and first in self.signed) or any(i in self.positive for i in range(first)):
                continue
            try:
                found, whole = self._chart([*[ZERO] * first, side], oracle, limit - len(points))
            except Undecided:
                found, whole = [], False
            points, complete = points + found, complete and whole
        return points, complete

    def _samples(self) -> Iterator[Ray]:
        """Small integer points, which give the shortest explanations."""
        base = [ONE if i in self.positive else ZERO for i in range(self.size)]
        axes = ([*base[:i], side, *base[i + 1 :]] for i in range(self.size) for side in (ONE, -ONE))
        values = [ONE, -ONE] + ([ZERO, fmpq(2), fmpq(-2)] if self.size <= 3 else [])
        grid = itertools.product(*([v for v in values if v >= 0 or i not in self.signed] for i in range(self.size)))
        count = max(8, 40 * SAMPLES // max(40, sum(len(form) for form, _ in self.forms)))
        for point in itertools.chain(axes, map(list, itertools.islice(grid, count))):
            check_time()
            if any(point):
                yield list(point)

    def _excludes_all(self, form: Polynomial, relation: Relation) -> bool:
        """By the inequality of the means: the powers of single variables outweigh every term that can be negative."""
        if relation == "=":
            return any(self._excludes_all({e: c * side for e, c in form.items()}, "<=") for side in (1, -1))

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

    def _is_sum_of_squares(self, form: Polynomial, oracle: Oracle) -> bool:
        """A definite quadratic form in monomials, among them a power of each variable, is positive."""
        monomials, gram = oracle.propose_gram(form) or ([], {})
        if set(gram) != set(range(len(monomials))) or any(len(m) != self.size for m in monomials):
            return False
        difference = dict(form)
        for i, row in gram.items():
            for j, entry in row.items():
                key = tuple(map(operator.add, monomials[i], monomials[j]))
                difference[key] = difference.get(key, ZERO) - entry
        powers = {m.index(sum(m)) for m in monomials if max(m) == sum(m) > 0}
        symmetric = all(sign(x - gram[j].get(i, ZERO)) == 0 for i, row in gram.items() for j, x in row.items())
        whole = len(powers) == self.size and not any(map(sign, difference.values()))
        return whole and symmetric and form_signs(gram).is_positive

    def _chart(self, fixed: Ray, oracle: Oracle, limit: int) -> tuple[list[Ray], bool]:
        count = self.size - len(fixed)
        if count == 0:
            return [fixed] if self.accepts(fixed) else [], True
        if count == 1:
            with suppress(Undecided), budget(oracle.seconds_before_asking if self._is_irrational() else math.inf):
                return self._line(fixed, limit)
        variables = variable_nodes(count)
        conditions = self._conditions([*map(constant, fixed), *variables])
        points, complete = oracle.solutions(count, conditions, limit)
        return [fixed + point for point in points], complete

    def _conditions(self, coordinates: Sequence[Node]) -> list[Condition]:
        forms = list(self.forms)
        forms += [({unit(i, self.size): -ONE}, "<" if i in self.positive else "<=") for i in self.signed]
        return [(polynomial_node(form, coordinates), relation) for form, relation in forms]

    def _line(self, fixed: Ray, limit: int) -> tuple[list[Ray], bool]:
        """In one variable no sign changes between neighbouring roots."""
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
            return inside[:limit], False
        return ([[*fixed, root] for root in roots if self.accepts([*fixed, root])] + inside), not inside

    def _is_irrational(self) -> bool:
        return any(isinstance(c, Real) for form, _ in self.forms for c in form.values())

    def _is_empty_with_margin(self, oracle: Oracle) -> bool:
        """Round irrational coefficients, and allow for it on the unit cube's faces, where no monomial exceeds 1."""
        if not self._is_irrational() or self.size == 1:
            return False
        relaxed: list[Form] = []
        for form, relation in self.forms:
            scale = max(midpoint(abs(enclose(c))) for c in form.values()) if form else ONE
            for side in {"=": (1, -1), "!=": ()}.get(relation, (1,)):
                balls = {e: enclose(c) * side / scale * 2**24 for e, c in form.items()}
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


def quadratic_matrix(form: Polynomial, size: int) -> Matrix:
    """Twice the matrix of the terms of degree 2."""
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
