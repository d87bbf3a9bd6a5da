"""Values and derivatives of graph nodes at one input, over exact numbers, balls or series."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from typing import Any

from flint import arb, arb_mat, ctx, fmpq_mat

from kktcheck.arithmetic.linear.quadratic import complete_squares
from kktcheck.arithmetic.linear.symmetric import least_eigenvalue, least_eigenvalue_ball, unpacked
from kktcheck.arithmetic.linear.vectors import (
    Matrix,
    Vector,
    add_to,
    all_rational,
    is_absent,
    outer_sum,
    scaled,
    transpose,
)
from kktcheck.arithmetic.numbers.real import ONE, WORKING_BITS, ZERO, Number, Real, Scalar, enclose, sign, total
from kktcheck.arithmetic.series import Series
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undefined
from kktcheck.model.calculus.graph import Node, ordered, variables_in
from kktcheck.model.calculus.linear import LONG, add_gradients, as_column
from kktcheck.model.calculus.quadratic import SparseQuadratic, sparse_quadratic

Weighted = Iterable[tuple[Any, Node]]
"""The pairs stand for a weighted sum of nodes, such as a Lagrangian."""


class Evaluation:
    """An evaluation works over exact numbers, unless a subclass says otherwise.

    A missing derivative raises Undefined.
    """

    def __init__(self, inputs: Sequence[Any]) -> None:
        self.inputs = inputs
        self._values: dict[Node, Any] = {}
        self._leaders: dict[Node, list[Node]] = {}
        self._pivots: dict[Node, tuple[int, ...]] = {}
        self._partials: dict[Node, list[tuple[Node, Any]]] = {}
        self._gradients: dict[Node, Vector] = {}
        self._columns: dict[int, Any] = {}
        self._knows_zeros = False

    def constant(self, number: Number) -> Any:
        return number

    def function(self, node: Node, x: Any, derivative: int) -> Any:
        assert node.function is not None
        return node.function.taylor(x, derivative)[derivative] * max(derivative, 1)

    def maximum(self, node: Node) -> Any:
        return self.value(self.leaders(node)[0])

    def eigenvalue(self, entries: list[Any]) -> Any:
        return least_eigenvalue(entries)

    def leaders(self, node: Node) -> list[Node]:
        """Return the branches of a maximum that attain it."""
        if node not in self._leaders:
            # A branch that balls show to be behind is dropped first, since a tie between two such may be undecidable.
            floor = reduce(arb.max, (enclose(self.value(child)) for child in node.children))
            best: list[Node] = []
            for child in (child for child in node.children if not enclose(self.value(child)) < floor):
                side = sign(self.value(child) - self.value(best[0])) if best else 1
                best = [child] if side > 0 else best if side < 0 else [*best, child]
            self._leaders[node] = best
        return self._leaders[node]

    def pivots(self, node: Node) -> tuple[int, ...]:
        """Return the rows of a largest definite part of a semidefinite matrix."""
        if node not in self._pivots:
            matrix = unpacked([self.value(child) for child in node.children])
            squares = complete_squares(matrix, matrix)
            if any(sign(x) for row in squares.rest.values() for x in row.values()):
                raise Undefined("the matrix is not semidefinite")
            self._pivots[node] = tuple(sorted(index for index, _, _ in squares.squares))
        return self._pivots[node]

    def learn(
        self, zeros: Iterable[Node], leaders: Mapping[Node, list[Node]], pivots: Mapping[Node, tuple[int, ...]]
    ) -> None:
        """Take in what the caller has proved, and balls could never show."""
        for node in zeros:
            self._values[node], self._knows_zeros = ZERO, True
        self._leaders |= leaders
        self._pivots |= pivots

    def value(self, node: Node) -> Any:
        if node not in self._values:
            self._values[node] = self._compute(node)
        return self._values[node]

    def _compute(self, node: Node) -> Any:
        if node.kind == "variable":
            return self.inputs[node.index]
        if node.kind == "max":
            return self.maximum(node)
        if node.linear and node.linear.is_full and (column := self._column(node.linear.width)) is not None:
            row = node.linear.row
            return ((row if isinstance(column, fmpq_mat) else arb_mat(row)) * column)[0, 0] + node.offset
        values = [self.value(child) for child in node.children]
        if node.kind == "function":
            return self.function(node, values[0], 0)
        if node.kind == "eigenvalue":
            return self.eigenvalue(values)
        if node.kind == "product":
            return _running_products(values)[-1]
        terms = [value * self.constant(weight) for weight, value in zip(node.weights, values, strict=True)]
        return total(terms) + self.constant(node.offset)

    def _column(self, width: int) -> Any:
        if width not in self._columns:
            self._columns[width] = as_column(self.inputs[:width])
        return self._columns[width]

    def partials(self, node: Node) -> list[tuple[Node, Any]]:
        """Return the node's derivative with respect to each child that matters."""
        if node not in self._partials:
            children: Sequence[Node] = node.children
            if node.kind == "function":
                slopes = [self.function(node, self.value(children[0]), 1)]
            elif node.kind == "product":
                values = [self.value(child) for child in children]
                before, after = _running_products(values[:-1]), _running_products(values[:0:-1])[::-1]
                slopes = [a * b for a, b in zip(before, after, strict=True)]
            elif node.kind == "eigenvalue":
                raise Undefined("a matrix constraint is active")
            elif node.kind == "max":
                children, slopes = self.leaders(node), [ONE]
                if len(children) > 1:
                    raise Undefined("a function has a kink there")
            else:
                slopes = [self.constant(weight) for weight in node.weights]
            self._partials[node] = list(zip(children, slopes, strict=True))
        return self._partials[node]

    def _adjoints(self, terms: Weighted) -> dict[Node, Any]:
        """Return the sum's derivative with respect to each node below it. Zeros are kept, so that no kink is missed."""
        check_time()
        adjoints: dict[Node, Any] = {}
        for weight, node in terms:
            adjoints[node] = adjoints[node] + weight if node in adjoints else weight
        for node in reversed(ordered(list(adjoints), enters_linear=False)):
            if node in adjoints and node.children and not node.linear:
                for child, slope in self.partials(node):
                    share = adjoints[node] * slope
                    adjoints[child] = adjoints[child] + share if child in adjoints else share
        return adjoints

    def total_gradient(self, terms: Weighted) -> Vector:
        terms, quadratics = list(terms), []
        if not self._knows_zeros:  # A factor that is known to be 0 would be lost in the expansion.
            quadratics = [(weight, found) for weight, node in terms if (found := sparse_quadratic(node))]
            terms = [(weight, node) for weight, node in terms if not sparse_quadratic(node)] if quadratics else terms
        adjoints = self._adjoints(terms)
        result = {node.index: x for node, x in adjoints.items() if node.kind == "variable" and not is_absent(x)}
        add_gradients(result, ((x, node.linear) for node, x in adjoints.items() if node.linear))
        for weight, quadratic in quadratics:
            add_to(result, weight, self._affine_gradient(quadratic))
        return result

    def _affine_gradient(self, quadratic: SparseQuadratic) -> Vector:
        x = {j: self.value(node) for j, node in quadratic.variables.items()}
        gradient = {i: self.constant(entry) for i, entry in quadratic.slope.items()}
        for i, row in quadratic.hessian.items():
            for j, entry in row.items():
                term = x[j] * self.constant(entry)
                gradient[i] = term + gradient[i] if i in gradient else term
        return gradient

    def gradient(self, node: Node) -> Vector:
        if node.linear:
            return node.linear.gradient
        if node not in self._gradients:
            self._gradients[node] = self.total_gradient([(ONE, node)])
        return self._gradients[node]

    def hessian(self, terms: Weighted) -> Matrix:
        """Return the Hessian, with a row for every variable."""
        rows = self.curvature(terms)
        return {i: rows.get(i, {}) for i in range(len(self.inputs))}

    def curvature(self, terms: Weighted) -> Matrix:
        """Return the Hessian's rows that are not empty."""
        curved = [(weight, node) for weight, node in terms if node.degree not in (0, 1)]
        result: Matrix = defaultdict(
            dict, self._curvature([pair for pair in curved if not _is_long_quadratic(pair[1])])
        )
        for weight, node in (pair for pair in curved if _is_long_quadratic(pair[1])):
            quadratic = sparse_quadratic(node)
            for i, row in (quadratic.hessian if quadratic else _constant_hessian(node)).items():
                add_to(result[i], weight, row if all_rational([row]) else {j: self.constant(x) for j, x in row.items()})
        return dict(result)

    def _curvature(self, terms: Weighted) -> Matrix:
        left, right = [], []
        for node, adjoint in self._adjoints(terms).items():
            if not is_absent(adjoint):
                for a, b, curvature in self._second_partials(node):
                    left.append(scaled(self.gradient(a), adjoint * curvature))
                    right.append(self.gradient(b))
        half = outer_sum(left, right)
        result: Matrix = defaultdict(dict, transpose(half))
        for i, row in half.items():
            add_to(result[i], ONE, row)
        return dict(result)

    def _second_partials(self, node: Node) -> Iterable[tuple[Node, Node, Scalar]]:
        """Return one triangle of the node's Hessian in its children, with the diagonal halved."""
        if node.kind == "function":
            child = node.children[0]
            yield child, child, self.function(node, self.value(child), 2) / 2
        elif node.kind == "product":
            values = [self.value(child) for child in node.children]
            before, after = _running_products(values), _running_products(values[::-1])[::-1]
            for i, first in enumerate(node.children):
                outside = before[i]
                for j in range(i + 1, len(values)):
                    yield first, node.children[j], outside * after[j + 1]
                    outside = outside * values[j]


def _is_long_quadratic(node: Node) -> bool:
    return node.degree == 2 and len(node.children) >= LONG


@lru_cache(maxsize=8)
def _constant_hessian(node: Node) -> Matrix:
    """Return the Hessian of a quadratic. It is cached, so the caller must not change it."""
    return Evaluation([ZERO] * (max(variables_in([node])) + 1))._curvature([(ONE, node)])


def _running_products(values: Sequence[Any]) -> list[Any]:
    products = [ONE]
    for value in values:
        products.append(value if products[-1] is ONE else products[-1] * value)
    return products


class BallEvaluation(Evaluation):
    """This evaluation encloses values and derivatives over a box. Rational constants stay exact."""

    def constant(self, number: Number) -> Scalar:
        return enclose(number, ctx.prec if ctx.prec > WORKING_BITS else None) if isinstance(number, Real) else number

    def function(self, node: Node, x: Scalar, derivative: int) -> Scalar:
        return _finite(enclose(super().function(node, enclose(x), derivative)))

    def eigenvalue(self, entries: list[Any]) -> arb:
        return least_eigenvalue_ball(entries)

    def maximum(self, node: Node) -> arb:
        result = enclose(self.value(node.children[0]))
        for child in node.children[1:]:
            result = result.max(enclose(self.value(child)))
        return result

    def leaders(self, node: Node) -> list[Node]:
        floor = self.value(node).lower()
        return [child for child in node.children if not enclose(self.value(child)) < floor]


def _finite(ball: arb) -> arb:
    if not ball.is_finite():
        raise Undefined("the function is not defined on the whole box")
    return ball


class SeriesEvaluation(Evaluation):
    """This evaluation gives Taylor series round the point of `centre`, which must be the inputs' constant terms."""

    def __init__(self, centre: Evaluation, offsets: Sequence[Series]) -> None:
        super().__init__([offset + x for offset, x in zip(offsets, centre.inputs, strict=True)])
        self._centre, self._zero = centre, offsets[0].constant(ZERO)

    def change(self, node: Node) -> Series:
        """Return the node's series less its value at the centre."""
        series: Series = self._zero + self.value(node)
        return series.tail()

    def function(self, node: Node, x: Any, derivative: int) -> Series:
        assert node.function is not None
        child, order = node.children[0], self._zero.precision + derivative
        order = order if node.whole_exponent is None or node.whole_exponent < 0 else min(order, node.whole_exponent)
        coefficients = node.function.taylor(self._centre.value(child), max(order, 1))
        if derivative:
            coefficients = [c * k for k, c in enumerate(coefficients)][1:]
        return self.change(child).plug_into(coefficients)

    def leaders(self, node: Node) -> list[Node]:
        leaders = self._centre.leaders(node)
        if len(leaders) > 1:
            raise Undefined("a function has a kink there")
        return leaders
