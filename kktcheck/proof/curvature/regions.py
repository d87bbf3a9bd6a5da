"""A convex region that holds a problem's domain or feasible set, and the curvature of functions on it."""

import itertools
from collections import defaultdict
from functools import lru_cache
from typing import Literal

from kktcheck.arithmetic.linear.components import connected
from kktcheck.arithmetic.numbers.real import ZERO, Number, sign
from kktcheck.base.budget import check_time, suppress_undecided
from kktcheck.model.calculus.graph import (
    Node,
    constant,
    negated,
    ordered,
    summands,
    variables_in,
    weighted_sum,
)
from kktcheck.model.calculus.matrix_nodes import Expanded
from kktcheck.model.calculus.polynomials import expanded
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.calculus.symbolic import symbolic_hessian
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.curvature.composition import CONCAVE, Composition
from kktcheck.proof.oracle import Condition, Oracle

MAX_BLOCK = 6

Grouping = Literal["each", "together", "whole"]
"""The Hessian is taken of each open term of a sum, of all open terms together, or of the whole sum."""


class Region:
    """The region is cut out by those conditions which are proved to keep it convex. It `is_exact` if they all are."""

    def __init__(self, form: StandardForm, with_constraints: bool) -> None:
        self.form = form
        waiting = [(limit.node, limit.sign) for limit in form.domain]
        if with_constraints:
            for row in form.rows:
                waiting.append((negated(row.node), "nonnegative"))
                if row.equality:
                    waiting.append((row.node, "nonnegative"))
        self._nonnegative: list[Node] = []
        self._positive: list[Node] = []
        while True:
            # A condition is judged on the region so far, never on one that it helps to define.
            self.composition = Composition(Ranges(self._nonnegative, self._positive))
            before, waiting = len(waiting), [pair for pair in waiting if not self._admit(*pair)]
            if len(waiting) == before:
                break
        self.is_exact = not waiting

    def _admit(self, node: Node, kind: str) -> bool:
        ranges = self.composition.ranges
        if kind == "nonzero":
            side = ranges.of(node).side
            if not side:
                return False
            node = negated(node) if side < 0 else node
        if (
            kind != "nonnegative"
            and node.origin
            and node.origin.name == "det"
            and node.origin.arguments in ranges.semidefinite
        ):
            node = Node("eigenvalue", node.origin.arguments)  # A semidefinite matrix that is regular is definite.
        if self.composition.bends(node, CONCAVE):
            (self._nonnegative if kind == "nonnegative" else self._positive).append(node)
            return True
        holds = ranges.of(node).side if kind == "nonnegative" else ranges.strict_side(node)
        return holds > 0 and self._is_defined(node)

    def _is_defined(self, node: Node) -> bool:
        return all(self.composition.ranges.is_in_domain(part) for part in ordered([node]) if part.kind == "function")

    def bends(self, node: Node, way: int, oracle: Oracle | None = None) -> bool:
        """Tell whether the node is proved convex (1) or concave (-1). With an oracle, Hessians are examined too."""
        composition = self.composition
        if composition.bends(node, way) or (node.degree is not None and composition.bends(expanded(node), way)):
            return True
        return oracle is not None and all(
            composition.bends(block, way) or self._block_bends(block, way, oracle) for block in _blocks(node)
        )

    def _block_bends(self, block: Node, way: int, oracle: Oracle) -> bool:
        grouping = oracle.propose_grouping(self, block, way)
        return grouping is not None and self.hessians_bend(block, way, grouping, oracle)

    def open_terms(self, block: Node, way: int) -> list[tuple[Number, Node]]:
        """Return the terms that the composition rules do not show to bend this way."""
        return [(w, term) for w, term in summands(block) if not self.composition.bends(term, way * sign(w))]

    def hessians_bend(self, block: Node, way: int, grouping: Grouping, oracle: Oracle) -> bool:
        if grouping == "whole":
            return self._hessian_bends(block, way, oracle)
        terms = self.open_terms(block, way)
        groups = [[pair] for pair in terms] if grouping == "each" else [terms]
        return all(self._hessian_bends(weighted_sum(group), way, oracle) for group in groups)

    def _hessian_bends(self, node: Node, way: int, oracle: Oracle) -> bool:
        """The node must be continuous on the region, and smooth with a semidefinite Hessian on a dense part."""
        check_time()
        used = variables_in([node])
        edges = [edge for edge in self._nonnegative if edge.degree == 1 and variables_in([edge]) <= used]
        inside = Ranges((), [*self._positive, *edges])
        functions = [part for part in ordered([node]) if part.kind == "function"]
        if len(used) > MAX_BLOCK or not self._is_defined(node):
            return False
        if not all(inside.is_in_domain(part, interior=True) for part in functions):
            return False
        bounds = [bound for bound in self._positive if variables_in([bound]) <= used]
        conditions: list[Condition] = [(negated(bound), "<") for bound in [*bounds, *edges]]
        with suppress_undecided():
            region: list[Condition] = [(negated(n), "<") for n in [*self._positive, *edges]]
            if edges and oracle.solve(self.form.size, region + [(negated(n), "<=") for n in self._nonnegative]) is None:
                return False
            hessian = symbolic_hessian(weighted_sum([(way, node)]), self.form.variables)
            minors = (
                Expanded([[hessian[i].get(j, constant(ZERO)) for j in rows] for i in rows]).determinant
                for k in range(len(hessian))
                for rows in itertools.combinations(hessian, k + 1)
            )
            return all(
                inside.of(minor).side > 0 or oracle.solve(self.form.size, [*conditions, (minor, "<")]) is None
                for minor in minors
            )
        return False


@lru_cache(maxsize=2)
def domain_region(form: StandardForm) -> Region:
    return Region(form, with_constraints=False)


@lru_cache(maxsize=2)
def feasible_region(form: StandardForm) -> Region:
    return Region(form, with_constraints=True)


def _blocks(node: Node) -> list[Node]:
    """Return the nonlinear terms of a sum, in groups that share no variable."""
    terms, users = [pair for pair in summands(node) if pair[1].degree != 1], defaultdict(list)
    for k, (_, term) in enumerate(terms):
        for variable in variables_in([term]):
            users[variable].append(k)
    return [weighted_sum(terms[k] for k in group) for group in connected(range(len(terms)), users.values())]
