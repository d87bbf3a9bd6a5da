"""Long quadratic functions with a sparse rational Hessian, whose derivatives need no pass over the graph."""

from collections import defaultdict
from typing import NamedTuple
from weakref import WeakKeyDictionary

from flint import fmpq

from kktcheck.arithmetic.linear.vectors import Matrix, Vector, add_to, all_rational
from kktcheck.arithmetic.numbers.real import ONE, ZERO
from kktcheck.base.budget import check_time
from kktcheck.model.calculus.graph import Node

MANY_TERMS = 200


class SparseQuadratic(NamedTuple):
    """The gradient at x is `slope + hessian @ x`. Both are shared, so nothing may change them."""

    hessian: Matrix
    slope: Vector
    variables: dict[int, Node]


_expansions: WeakKeyDictionary[Node, SparseQuadratic | None] = WeakKeyDictionary()
"""An entry goes with its problem, so a worker that is kept does not fill up."""


def sparse_quadratic(node: Node) -> SparseQuadratic | None:
    """Return None unless the node is a long sum of variables and of products of two short affine functions."""
    if node.degree != 2 or node.kind != "sum" or len(node.children) <= MANY_TERMS:
        return None
    if node not in _expansions:
        _expansions[node] = _expanded(node)
    return _expansions[node]


def _expanded(node: Node) -> SparseQuadratic | None:
    check_time()
    if set(map(type, node.weights)) != {fmpq}:
        return None
    hessian: Matrix = defaultdict(dict)
    slope: Vector = {}
    variables: dict[int, Node] = {}
    for weight, term in zip(node.weights, node.children, strict=True):
        if term.kind == "variable":
            add_to(slope, weight, {term.index: ONE})
            continue
        factors = term.children if term.kind == "product" else term.children * (term.whole_exponent or 0)
        affine = [found for factor in factors if (found := _short_affine(factor))]
        if len(factors) != 2 or len(affine) != 2:
            return None
        variables.update((x.index, x) for factor in factors for x in factor.children or (factor,))
        sizes = [len(gradient) for gradient, _ in affine]
        if sizes[0] * sizes[1] > 2 * sum(sizes):  # The Hessian would be much larger than the graph.
            return None
        for (gradient, offset), (other, _) in (affine, affine[::-1]):
            if offset:
                add_to(slope, weight * offset, other)
            for i, entry in gradient.items():
                add_to(hessian[i], weight * entry, other)
    return SparseQuadratic(dict(hessian), slope, variables)


def _short_affine(node: Node) -> tuple[Vector, fmpq] | None:
    """Return the gradient and the constant term. A long row is left to FLINT."""
    if node.kind == "variable":
        return {node.index: ONE}, ZERO
    if node.kind != "sum" or node.linear or not isinstance(node.offset, fmpq):
        return None
    gradient = {child.index: weight for child, weight in zip(node.children, node.weights, strict=True)}
    is_plain = len(gradient) == len(node.children) and all(child.kind == "variable" for child in node.children)
    return (gradient, node.offset) if is_plain and all_rational([gradient]) else None
