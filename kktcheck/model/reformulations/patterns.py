"""Which pieces of a problem's functions meet at a point."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kktcheck.arithmetic.numbers.real import sign
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import Node


@dataclass
class Pattern:
    """A node that the pattern does not name is taken as it is written."""

    leaders: dict[Node, Sequence[Node]] = field(default_factory=dict)
    """These branches attain each maximum."""
    ends: dict[Node, int] = field(default_factory=dict)
    """These functions are at an end of their domain, and each comes with its argument there."""
    pivots: dict[Node, Sequence[int]] = field(default_factory=dict)
    """For each singular matrix, these rows make a largest definite part."""


def ends_of_domain(node: Node) -> tuple[int, ...]:
    """Return the arguments at which the function has a value, but maybe no derivative."""
    return () if node.function is None else node.function.ends


def pattern_at(at: Evaluation, functions: Iterable[Node]) -> Pattern:
    """Return the pattern of these functions at an exact point. A branch that lags behind is not entered."""
    pattern, waiting, seen = Pattern(), list(functions), set[Node]()
    while waiting:
        node = waiting.pop()
        if node in seen or node.degree is not None:
            continue
        seen.add(node)
        if node.kind == "max":
            pattern.leaders[node] = at.leaders(node)
        elif node.kind == "eigenvalue":
            pattern.pivots[node] = at.pivots(node)
        for end in ends_of_domain(node):
            if sign(at.value(node.children[0]) - end) == 0:
                pattern.ends[node] = end
        waiting += pattern.leaders.get(node, node.children)
    return pattern
