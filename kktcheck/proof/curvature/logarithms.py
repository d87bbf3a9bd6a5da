"""Rewrites a problem in the logarithms of its positive variables, where products of powers are exponentials."""

from dataclasses import replace

from kktcheck.arithmetic.numbers import functions
from kktcheck.arithmetic.numbers.real import sign
from kktcheck.model.calculus.graph import (
    Node,
    applied,
    ordered,
    summands,
    weighted_sum,
    with_children,
)
from kktcheck.model.functions.exponential import EXP, LOG
from kktcheck.model.point import Point
from kktcheck.proof.fact import require


def in_logarithms(point: Point) -> Point:
    """Return the same point of the changed problem, whose domain is left open."""
    form = point.form
    positive = {x for x in form.variables if form.feasible_ranges.strict_side(x) > 0}
    require(positive, "no variable is positive")
    images: dict[Node, Node] = {x: applied(EXP, x) for x in positive}
    for node in ordered([form.objective, *(row.node for row in form.rows)]):
        if node.children:
            images[node] = _changed(node, [images.get(child, child) for child in node.children])
    rows = tuple(replace(row, node=images.get(row.node, row.node)) for row in form.rows)
    changed = replace(form, objective=images.get(form.objective, form.objective), rows=rows, domain=())
    pairs = zip(form.variables, point.coordinates, strict=True)
    return Point(changed, [functions.log(value) if x in positive else value for x, value in pairs])


def _logarithm(node: Node) -> Node | None:
    """Return the logarithm of a positive multiple of an exponential."""
    terms = summands(node)
    if len(terms) != 1 or terms[0][1].function is not EXP or sign(node.offset) or sign(terms[0][0]) <= 0:
        return None
    return weighted_sum([(1, terms[0][1].children[0])], functions.log(terms[0][0]))


def _changed(node: Node, children: list[Node]) -> Node:
    is_multiplicative = node.kind == "product" or node.is_power or node.function is LOG
    inner = [_logarithm(child) for child in children] if is_multiplicative else []
    if not inner or None in inner:
        return with_children(node, children)
    exponent = weighted_sum((node.exponent, part) for part in inner if part is not None)
    return exponent if node.function is LOG else applied(EXP, exponent)
