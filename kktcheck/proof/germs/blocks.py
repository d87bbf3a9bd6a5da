"""Writes functions as polynomials in the blocks that they are built from, such as x - y + 1 in (x - y + 1)^4.

Each block is a new variable, which is 0 at the point. Relations among the blocks are forgotten, so what holds
for all small values of these variables holds near the point.
"""

from collections.abc import Iterator, Sequence

from flint import fmpq_mpoly

from kktcheck.arithmetic.coefficients import embed, lift, reduced, ring_for
from kktcheck.arithmetic.linear.elimination import solve
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.arithmetic.numbers.tower import TooLarge
from kktcheck.base.budget import check_time
from kktcheck.model.calculus.graph import Node, ordered, shifted, summands, weighted_sum, with_children
from kktcheck.model.point import Point

MAX_BLOCKS = 40
MAX_WORK = 200_000
MAX_POWER = 200


def _is_polynomial_step(node: Node) -> bool:
    return node.kind == "product" or (node.whole_exponent or 0) > 0


class Blocks:
    def __init__(self, point: Point, nodes: Sequence[Node], opened: bool) -> None:
        """Blocks are sought in the order of the nodes, so simple constraints should come first.

        With `opened` no sum is a block, which suits polynomials that were typed multiplied out.
        """
        self._at, self._opened = point.at, opened
        self.nodes: list[Node] = []
        self._variables: list[Node] = []
        self._columns: dict[Node, dict[int, Number]] = {}
        """This gives each term of a block its weight in each block."""
        self._rewritten: dict[Node, Node] = {}
        rewritten = [self._rewrite(node, is_last=node is nodes[-1]) for node in nodes]
        self.size = len(self.nodes)
        self._expanded: dict[Node, fmpq_mpoly] = {}
        changes = [self._expand(shifted(new, point.at.value(old))) for new, old in zip(rewritten, nodes, strict=True)]
        self.polynomials = [lift(p, ring_for(self.size)) for p in changes]
        """These give each node's change from the point."""

    def _new_block(self, node: Node) -> Node:
        index = len(self.nodes)
        if index == MAX_BLOCKS:
            raise TooLarge("there are too many different parts")
        self.nodes.append(node)
        self._variables.append(Node("variable", index=index))
        for weight, term in summands(node):
            self._columns.setdefault(term, {})[index] = weight
        return shifted(self._variables[index], -self._at.value(node))

    def _leaves(self, nodes: Sequence[Node]) -> Iterator[Node]:
        for node in nodes:
            yield from self._leaves(node.children) if _is_polynomial_step(node) else (node,)

    def _rewrite(self, node: Node, is_last: bool = False) -> Node:
        check_time()
        if node not in self._rewritten:
            if _is_polynomial_step(node) or (self._opened and node.kind == "sum"):
                self._meet_leaves(node.children)
                self._rewritten[node] = with_children(node, [self._rewrite(child) for child in node.children])
            else:
                self._rewritten[node] = self._rewrite_sum(node, is_last)
        return self._rewritten[node]

    def _meet_leaves(self, nodes: Sequence[Node]) -> None:
        """Small blocks go first, since larger ones may be made of them; factors that are not 0 go last."""
        for leaf in sorted(
            dict.fromkeys(self._leaves(nodes)), key=lambda n: (sign(self._at.value(n)) != 0, len(ordered([n])))
        ):
            self._rewrite(leaf)

    def _rewrite_sum(self, node: Node, is_last: bool) -> Node:
        """Sums lose their brackets, so known blocks are found among the terms by linear algebra."""
        own = {term: weight for weight, term in summands(node)}
        is_sloped = any(map(sign, self._at.gradient(node).values()))
        if is_last or not is_sloped:
            self._meet_leaves([term for term in own if _is_polynomial_step(term) and term not in self._columns])
        weights = solve(list(self._columns.values()), [own.get(term, ZERO) for term in self._columns])
        rest = [(weight, term) for term, weight in own.items() if weights is None or term not in self._columns]
        whole = weights is not None and all(_is_polynomial_step(t) and not sign(self._at.value(t)) for _, t in rest)
        if not whole and (node.kind != "sum" or (is_sloped and not is_last)):
            return self._new_block(node)
        known = [
            (weight, shifted(self._variables[k], -self._at.value(self.nodes[k])))
            for k, weight in (weights or {}).items()
        ]
        offset = node.offset - sum((w * self.nodes[k].offset for k, w in (weights or {}).items()), ZERO)
        self._meet_leaves([term for _, term in rest])
        return weighted_sum(known + [(weight, self._rewrite(term)) for weight, term in rest], offset)

    def _expand(self, node: Node) -> fmpq_mpoly:
        if node not in self._expanded:
            parts = [self._expand(child) for child in node.children]
            if node.kind == "variable":
                result = ring_for(self.size).gen(node.index)
            elif node.kind == "sum":
                result = embed(node.offset, self.size)
                for weight, part in zip(node.weights, parts, strict=True):
                    term = multiply(embed(weight, self.size), part, self.size)
                    result = lift(result, term.context()) + term
            elif (node.whole_exponent or 1) > MAX_POWER:
                raise TooLarge("the degree is too high to multiply out")
            else:
                result = embed(ONE, self.size)
                for part in parts * (node.whole_exponent or 1):
                    result = multiply(result, part, self.size)
            self._expanded[node] = result
        return self._expanded[node]


def multiply(a: fmpq_mpoly, b: fmpq_mpoly, size: int) -> fmpq_mpoly:
    check_time()
    if len(a) * len(b) > MAX_WORK:
        raise TooLarge("too many terms to multiply out")
    return reduced(lift(a, ring_for(size)) * lift(b, ring_for(size)), size)
