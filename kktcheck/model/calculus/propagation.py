"""Carries the bounds that constraints put on whole functions down to their parts."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from flint import fmpq

from kktcheck.arithmetic.intervals import Bound, Range, range_sum
from kktcheck.arithmetic.numbers import functions
from kktcheck.arithmetic.numbers.real import sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, negated, ordered, shifted, summands
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.standard_form import StandardForm

MAX_NODES = 200
ROUNDS = 3


def propagated(form: StandardForm) -> Ranges:
    """Return bounds that hold on the feasible set, at least as tight as its `feasible_ranges`."""
    ranges, sides = form.feasible_ranges, form.nonnegative
    nodes = ordered(sides)
    for _ in range(ROUNDS if len(nodes) <= MAX_NODES else 0):
        found = {node: ranges.of(node) for node in nodes}
        for node in reversed(nodes):
            check_time()
            with suppress(Undecided):
                for child, bounds in _parts(node, found):
                    found[child] = found[child].meet(bounds)
        lows = (shifted(node, bounds.low) for node, bounds in found.items() if bounds.low is not None)
        highs = (negated(shifted(node, bounds.high)) for node, bounds in found.items() if bounds.high is not None)
        ranges = Ranges([*sides, *lows, *highs])
    return ranges


def _parts(node: Node, found: Mapping[Node, Range]) -> Iterator[tuple[Node, Range]]:
    bounds, whole = found[node], node.whole_exponent or 0
    if node.kind == "sum":
        terms = {child: found[child].scaled(-weight) for weight, child in summands(node)}
        for weight, child in (pair for pair in summands(node) if sign(pair[0])):
            rest = [bounds, Range(-node.offset, -node.offset), *(r for other, r in terms.items() if other is not child)]
            yield child, range_sum(rest).scaled(1 / weight)
    elif node.kind == "max":
        yield from ((child, Range(None, bounds.high)) for child in node.children)
    elif whole > 0:
        low, high = (_signed_root(end, whole) for end in (bounds.low, bounds.high))
        yield node.children[0], Range(low if whole % 2 else None if high is None else -high, high)


def _signed_root(value: Bound, degree: int) -> Bound:
    return None if value is None else sign(value) * functions.power(value * sign(value), fmpq(1, degree))
