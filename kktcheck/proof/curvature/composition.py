"""Proves convexity by the composition rules, and by exact tests of quadratics."""

from collections import defaultdict
from collections.abc import Sequence

from flint import fmpq

from kktcheck.arithmetic.linear.quadratic import form_signs
from kktcheck.arithmetic.linear.symmetric import side_of, triangle
from kktcheck.arithmetic.linear.vectors import Matrix, add_to, scaled
from kktcheck.arithmetic.numbers.real import ONE, Number, sign, total
from kktcheck.base.budget import OutOfTime, check_time, suppress_undecided
from kktcheck.model.calculus.graph import Node, Origin, summands, weighted_sum
from kktcheck.model.calculus.norms import is_sum_of_squares, quadratic_parts
from kktcheck.model.calculus.polynomials import expanded
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.functions.exponential import LOG

CONVEX, CONCAVE = 1, -1


def is_quadratic(node: Node) -> bool:
    return node.degree is not None and node.degree <= 2


def is_affine(node: Node) -> bool:
    if node.degree in (0, 1):
        return True
    with suppress_undecided():
        return all(term.degree == 1 or sign(weight) == 0 for weight, term in summands(expanded(node)))
    return False


class Composition:
    """The answers hold on a convex region where `ranges` do. Each includes that the function is defined there."""

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self._known: dict[tuple[Node, int], bool] = {}

    def bends(self, node: Node, way: int) -> bool:
        """Tell whether the node is proved CONVEX, or CONCAVE. The way 0 asks for affine."""
        if node.degree in (0, 1) or way == 0:
            return node.degree in (0, 1)
        if (node, way) not in self._known:
            check_time()
            self._known[node, way] = False
            try:
                with suppress_undecided():
                    self._known[node, way] = self._by_structure(node, way) or self._as_quadratic(node, way)
            except OutOfTime:
                del self._known[node, way]  # A later call may have more time.
                raise
        return self._known[node, way]

    def _as_quadratic(self, node: Node, way: int) -> bool:
        if not is_quadratic(node):
            return False
        hessian = quadratic_parts(node)[1]
        return form_signs({i: scaled(row, fmpq(way)) for i, row in hessian.items()}).negative is None

    def _by_structure(self, node: Node, way: int) -> bool:
        if node.kind == "sum":
            terms = self._without_inverses([(weight, term) for weight, term in summands(node) if sign(weight)], way)
            if all(self.bends(term, way * sign(weight)) for weight, term in terms if not is_quadratic(term)):
                rest = [(weight, term) for weight, term in terms if is_quadratic(term)]
                plain = all(term.kind != "product" and self.bends(term, way * sign(weight)) for weight, term in rest)
                return plain or (not is_quadratic(node) and self._as_quadratic(weighted_sum(rest), way))
            return False
        if node.kind == "eigenvalue":
            return way == CONCAVE and self._is_concave_matrix(node.children)
        if node.origin is not None:
            if node.origin.name == "huber":
                residual = node.origin.arguments[0]
                return way == CONVEX and self.bends(residual, self.ranges.of(residual).side)
            return not self._without_inverses([(ONE, node)], way)
        if node.kind == "max":
            return way == CONVEX and all(self.bends(child, CONVEX) for child in node.children)
        if node.kind == "product":
            return self._monomial_bends(self.monomial(node), way)
        child, (shape, slope) = node.children[0], self.outer_shape(node)
        if shape == way and self.bends(child, way * slope):
            return True
        if node.function is LOG:
            return self._is_log_convex(child) if way == CONVEX else self.is_log_concave(child)
        if node.is_power and child.origin is not None and self._is_definite_determinant(child):
            p, side = node.exponent, side_of(len(child.origin.arguments))
            return sign(p) < 0 if way == CONVEX else sign(p) > 0 and sign(p * side - 1) <= 0
        if node.is_power and child.kind == "product" and self.ranges.of(child).side > 0:
            return self._monomial_bends(self.monomial(node), way)
        return node.is_power and way == CONVEX and self._is_power_of_norm(child, node.exponent)

    def _is_concave_matrix(self, entries: Sequence[Node]) -> bool:
        places = triangle(side_of(len(entries)))
        return all(self.bends(entry, CONCAVE if i == j else 0) for (i, j), entry in zip(places, entries, strict=True))

    def _is_definite(self, origin: Origin) -> bool:
        return origin.arguments in self.ranges.definite and self._is_concave_matrix(origin.arguments)

    def _is_definite_determinant(self, node: Node) -> bool:
        return node.origin is not None and node.origin.name == "det" and self._is_definite(node.origin)

    def _without_inverses(self, terms: list[tuple[Number, Node]], way: int) -> list[tuple[Number, Node]]:
        """Leave out each trace(inv(X) @ P) that bends this way because P is semidefinite."""
        groups: dict[tuple[Node, ...], list[tuple[Number, Origin]]] = defaultdict(list)
        for weight, origin in ((weight, term.origin) for weight, term in terms):
            if origin is not None and origin.name == "inverse":
                groups[origin.arguments].append((weight * way, origin))
        settled: set[Origin] = set()
        for matrix, group in groups.items():
            weights: Matrix = {i: {} for i in range(side_of(len(matrix)))}
            for weight, origin in group:
                for i, j in (origin.place, origin.place[::-1]):
                    add_to(weights[i], weight, {j: ONE})
            if self._is_definite(group[0][1]) and form_signs(weights).negative is None:
                settled.update(origin for _, origin in group)
        return [(weight, term) for weight, term in terms if term.origin not in settled]

    def outer_shape(self, node: Node) -> tuple[int, int]:
        """Return the signs of a function's curvature and slope on its argument's range, or 0 where unknown."""
        if node.function is None or not self.ranges.is_in_domain(node):
            return 0, 0
        bounds = self.ranges.of(node.children[0])
        return node.function.curvature(bounds), node.function.monotonicity(bounds)

    def monomial(self, node: Node) -> list[tuple[Node, Number]]:
        """Return the node as a product of powers. A power is opened only where its base's factors are nonnegative."""
        if node.kind == "product" and node.origin is None:
            return [factor for child in node.children for factor in self.monomial(child)]
        if not node.is_power:
            return [(node, ONE)]
        inner = self.monomial(node.children[0])
        if len(inner) > 1 and all(self._is_base(base, p) for base, p in inner):
            return [(base, p * node.exponent) for base, p in inner]
        return [(node.children[0], node.exponent)]

    def _is_base(self, base: Node, exponent: Number) -> bool:
        return (self.ranges.strict_side(base) if sign(exponent) < 0 else self.ranges.of(base).side) > 0

    def _monomial_bends(self, factors: Sequence[tuple[Node, Number]], way: int) -> bool:
        """A mean of concave functions is concave. A power of one convex function over such a mean is convex."""
        above = [(base, p) for base, p in factors if sign(p) > 0]
        below = [(base, p) for base, p in factors if sign(p) < 0]
        excess = total([p for _, p in factors]) - 1
        if way == CONCAVE:
            return not below and sign(excess) <= 0 and self._are_concave_bases(above)
        if len(above) > 1 or not self._are_concave_bases(below):
            return False
        if not above:
            return True
        ((base, p),) = above
        if isinstance(p, fmpq) and p.q == 1 and p.p % 2 == 0 and base.degree == 1:
            return sign(excess) >= 0
        if sign(excess) >= 0 and self._is_base(base, p) and self.bends(base, CONVEX):
            return True
        return sign(p - 1) == 0 and sign(excess + 1) >= 0 and self._is_power_of_norm(base, fmpq(1, 2))

    def _are_concave_bases(self, factors: Sequence[tuple[Node, Number]]) -> bool:
        return all(self._is_base(base, p) and self.bends(base, CONCAVE) for base, p in factors)

    def is_log_concave(self, node: Node) -> bool:
        """Return whether the node is proved positive, with a concave logarithm."""
        return self.ranges.strict_side(node) > 0 and (self.is_concave_product(node) or self._is_log_concave_tail(node))

    def _is_log_concave_tail(self, node: Node) -> bool:
        """Return whether the node is c + w*f(u), where f' is log-concave, w*u is concave, and inf (c + w*f) <= 0.

        The integral G of |w|*f' over a half line is log-concave (Prekopa), and so is G - k for k >= 0 where positive.
        """
        if len(terms := summands(node)) != 1:
            return False
        ((weight, term),) = terms
        if term.function is None or not term.function.has_log_concave_derivative:
            return False
        least = term.function.range.scaled(weight).low
        if least is None or sign(least + node.offset) > 0:
            return False
        return self.bends(term.children[0], CONCAVE * sign(weight))

    def is_concave_product(self, node: Node) -> bool:
        factors = [
            (base, p) for base, p in self.monomial(node) if sign(p) <= 0 or not self._is_definite_determinant(base)
        ]
        return all(sign(p) > 0 for _, p in factors) and self._are_concave_bases(factors)

    def _is_log_convex(self, node: Node) -> bool:
        if node.kind == "product":
            return all(map(self._is_log_convex, node.children))
        if node.kind == "sum":
            return sign(node.offset) >= 0 and all(sign(w) > 0 and self._is_log_convex(t) for w, t in summands(node))
        if node.function is None or not node.function.is_log_convex or not self.ranges.is_in_domain(node):
            return False
        return self.bends(node.children[0], CONVEX * self.outer_shape(node)[1])

    def _is_power_of_norm(self, inside: Node, exponent: Number) -> bool:
        """Tell whether `inside` is the p-th power of a norm, with p * exponent >= 1."""
        if is_quadratic(inside) and sign(2 * exponent - 1) >= 0:
            return is_sum_of_squares(inside)
        terms = summands(inside)
        if sign(inside.offset) < 0 or any(sign(w) < 0 or not term.is_power for w, term in terms):
            return False
        p = terms[0][1].exponent
        if sign(p - 1) < 0 or sign(p * exponent - 1) < 0 or any(sign(term.exponent - p) for _, term in terms):
            return False
        bases = [(term.children[0], (term.whole_exponent or 1) % 2 == 0) for _, term in terms]
        return all(
            (even and u.degree == 1) or (self.ranges.of(u).side > 0 and self.bends(u, CONVEX)) for u, even in bases
        )
