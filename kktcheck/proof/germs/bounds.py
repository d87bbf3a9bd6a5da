"""Shows that a function cannot fall near a point, by writing its change as a sum of nonnegative terms."""

from collections.abc import Sequence
from contextlib import suppress

from kktcheck.algebra.elimination import span
from kktcheck.algebra.quadratic import complete_squares
from kktcheck.base.budget import OutOfTime
from kktcheck.base.errors import Undecided
from kktcheck.calculus.graph import Node, negated, summands, weighted_sum
from kktcheck.calculus.point import Point
from kktcheck.calculus.polynomials import expanded
from kktcheck.numbers.real import ONE, Number, sign
from kktcheck.proof.germs.factors import local_factors
from kktcheck.proof.germs.resolution import Empty, resolve
from kktcheck.proof.germs.system import NodeSystem
from kktcheck.proof.oracle import Condition, Oracle

MAX_DEPTH = 3
FACTOR_PRECISION = 6


class Bounds:
    """On the points near `point` that meet the conditions."""

    def __init__(self, point: Point, conditions: Sequence[Condition], oracle: Oracle) -> None:
        self.point, self.oracle = point, oracle
        self.conditions = sorted(conditions, key=lambda condition: condition[1] != "=")

    def zeros(self, node: Node, depth: int = 0) -> list[Node] | None:
        """If the node cannot fall: nodes that all keep their values exactly where it keeps its own. Otherwise None."""
        for attempt in (self._as_product, self._as_lagrangian) if depth <= MAX_DEPTH else ():
            try:
                found = attempt(node, depth)
            except OutOfTime:
                raise
            except Undecided:
                continue
            if found is not None:
                return found
        return None

    def _as_product(self, node: Node, depth: int) -> list[Node] | None:
        factors = local_factors(self.point, node)
        if list(factors.powers.values()) == [1] and (len(summands(node)) > 1 or summands(node)[0][1] in factors.powers):
            return None  # It did not split.
        side = factors.side
        if any(self._as_lagrangian(factor, MAX_DEPTH) == [] for factor in factors.powers):
            return []
        for factor in factors.odd:
            side *= 1 if self._keeps_sign(factor, depth) else -1 if self._keeps_sign(negated(factor), depth) else 0
            if not side:
                return None
        return None if side < 0 else [node] if side else []

    def _keeps_sign(self, node: Node, depth: int) -> bool:
        if self.zeros(node, depth + 1) is not None:
            return True
        system = NodeSystem(self.point, [*self.conditions, (node, "<")])
        return isinstance(resolve(system, FACTOR_PRECISION, self.oracle), Empty)

    def _as_lagrangian(self, node: Node, depth: int) -> list[Node] | None:
        """node = rest + sum(w * condition), with rest flat at the point and no w positive on an inequality."""
        at, conditions = self.point.at, self.conditions
        relations = span([*(at.gradient(c) for c, _ in conditions), at.gradient(node)]).combinations
        if len(conditions) not in relations:
            return None
        weights = {k: w for k, w in relations[len(conditions)].items() if sign(w)}
        pressed = [k for k in weights if conditions[k][1] != "="]
        if any(sign(weights[k]) > 0 for k in pressed):
            return None
        rest = weighted_sum([(ONE, node), *((-w, conditions[k][0]) for k, w in weights.items())])
        found = self._as_sum([(w, term) for w, term in summands(rest) if sign(w)], depth)
        return None if found is None else found + [conditions[k][0] for k in pressed]

    def _as_sum(self, terms: list[tuple[Number, Node]], depth: int) -> list[Node] | None:
        """Sets aside all, then fewer, of the terms that cannot fall on their own, and multiplies out the rest."""
        alone = {}
        for weight, term in terms:
            with suppress(Undecided):
                alone[term] = self._as_product(weighted_sum([(weight, term)]), depth) if term.degree != 1 else None
        good = {term: zeros for term, zeros in alone.items() if zeros is not None}
        for kept in (good, {term: zeros for term, zeros in good.items() if term.degree != 2}, {}):
            rest = expanded(weighted_sum((weight, term) for weight, term in terms if term not in kept))
            found = (
                self._as_quadratic(rest)
                if rest.degree is not None and rest.degree <= 2
                else self._as_product(rest, depth)
            )
            if found is not None:
                return found + [node for zeros in kept.values() for node in zeros]
        return None

    def _as_quadratic(self, node: Node) -> list[Node] | None:
        if any(map(sign, self.point.at.gradient(node).values())):
            return None
        hessian = self.point.at.hessian([(ONE, node)])
        squares = complete_squares(hessian, hessian)
        if any(sign(entry) for row in squares.rest.values() for entry in row.values()):
            return None
        x = self.point.form.variables
        return [weighted_sum([(ONE, x[i]), *((w, x[j]) for j, w in row.items())]) for i, _, row in squares.squares]
