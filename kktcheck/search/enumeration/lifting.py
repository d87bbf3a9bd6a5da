"""Quotients and roots become new variables, so that algebraic equations become polynomial ones."""

import math
from collections.abc import Iterable, Sequence

from flint import fmpq

from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import (
    Node,
    ordered,
    power_node,
    product,
    raised,
    shifted,
    variables_in,
    weighted_sum,
    with_children,
)

MAX_ROOT = 200


class NotAlgebraic(Undecided):
    pass


def _is_algebraic(node: Node) -> bool:
    return node.kind in ("variable", "sum", "product") or (node.is_power and isinstance(node.exponent, fmpq))


def is_algebraic(nodes: Iterable[Node]) -> bool:
    return all(map(_is_algebraic, ordered(nodes)))


class Lifting:
    """Each base u gets a variable r >= 0 for its deepest root, with r^k = u, and one for 1/r."""

    def __init__(self, variables: Sequence[Node], nodes: Iterable[Node]) -> None:
        self.variables = list(variables)
        self.meanings = list(variables)
        """Each variable stands for this function of the original ones."""
        self.definitions: dict[int, Node] = {}
        self.roots: set[int] = set()
        self._depths: dict[Node, int] = {}
        self._new: dict[tuple[Node, bool], Node] = {}
        self._lifted: dict[Node, Node] = {}
        for node in ordered(nodes):
            if node.is_power and isinstance(node.exponent, fmpq):
                base = node.children[0]
                self._depths[base] = math.lcm(self._depths.get(base, 1), int(node.exponent.q))

    def __call__(self, node: Node) -> Node:
        if node.degree is not None:
            return node
        if not _is_algebraic(node):
            raise NotAlgebraic("the equations are not algebraic")
        if node not in self._lifted:
            plain = node.kind != "function" or (node.whole_exponent or 0) > 0
            self._lifted[node] = with_children(node, [*map(self, node.children)]) if plain else self._power(node)
        return self._lifted[node]

    def _power(self, node: Node) -> Node:
        (base,), depth = node.children, self._depths[node.children[0]]
        assert isinstance(node.exponent, fmpq)
        if depth > MAX_ROOT:
            raise NotAlgebraic("a root is too deep")
        root = self(base)
        if depth > 1:
            if (base, False) not in self._new:
                r = self._variable(base, False, power_node(base, fmpq(1, depth)))
                self.definitions[r.index] = weighted_sum([(1, raised(r, depth)), (-1, root)])
                self.roots.add(r.index)
            root = self._new[base, False]
        count = int((node.exponent * depth).p)
        if count >= 0:
            return raised(root, count)
        if (base, True) not in self._new:
            w = self._variable(base, True, power_node(base, fmpq(-1, depth)))
            self.definitions[w.index] = shifted(product([w, root]), ONE)
        return raised(self._new[base, True], -count)

    def _variable(self, base: Node, inverse: bool, meaning: Node) -> Node:
        variable = self._new[base, inverse] = Node("variable", index=len(self.variables))
        self.variables.append(variable)
        self.meanings.append(meaning)
        return variable

    def needed(self, nodes: Iterable[Node]) -> list[int]:
        """Return the new variables in these lifted nodes, and those that their definitions need."""
        found = variables_in(nodes)
        for index in sorted(self.definitions, reverse=True):
            if index in found:
                found |= variables_in([self.definitions[index]])
        return sorted(found & self.definitions.keys())

    def lowered(self, node: Node) -> Node:
        """Return a lifted node in the original variables."""
        if node.kind == "variable":
            return self.meanings[node.index]
        return with_children(node, [*map(self.lowered, node.children)])
