"""The functions of a problem on arrays of points."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from kktcheck.arithmetic.linear.symmetric import table_of
from kktcheck.arithmetic.numbers.real import Number, enclose
from kktcheck.base.budget import check_time
from kktcheck.model.calculus.graph import Node, ordered

Array = NDArray[np.float64]


def as_floats(numbers: Sequence[Number]) -> Array:
    return np.array([float(enclose(number)) for number in numbers])


def is_drawable(point: Array) -> bool:
    return bool((abs(point) < 1e150).all())


class Plane:
    """A plane holds the points origin + s*basis[0] + t*basis[1]. A line has one row in `basis`."""

    def __init__(self, origin: Array, basis: Array) -> None:
        self.origin, self.basis = origin, basis
        self._constants: dict[Node, Array] = {}

    def place(self, point: Array) -> Array | None:
        """Return the coordinates of a point that lies in the plane."""
        if not is_drawable(point):
            return None
        found = self.basis @ (point - self.origin)
        return found if np.allclose(self.origin + found @ self.basis, point, rtol=1e-7, atol=1e-9) else None

    def values(self, nodes: Sequence[Node], at: Array) -> Array:
        """`at` has a row for each coordinate, and the result one for each node. What is undefined is NaN.

        An affine function stays a row of coefficients, so that many variables cost no array of points each.
        """
        affine: dict[Node, Array] = {}
        known: dict[Node, Array] = {}
        lifted, order = np.vstack([np.ones(at.shape[1]), at]), ordered(nodes)
        last_use = {child: node for node in order for child in node.children} | dict.fromkeys(nodes)

        def value(node: Node) -> Array:
            return affine[node] @ lifted if node in affine else known[node]

        with np.errstate(all="ignore"):
            for node in order:
                check_time()
                if node.kind == "variable":
                    affine[node] = np.array([self.origin[node.index], *self.basis[:, node.index]])
                elif node.kind == "sum":
                    offset, *weights = self._numbers(node, [node.offset, *node.weights])
                    terms = list(zip(weights, node.children, strict=True))
                    row = sum((w * affine[c] for w, c in terms if c in affine), offset * np.eye(len(lifted))[0])
                    if all(child in affine for child in node.children):
                        affine[node] = row
                    else:
                        known[node] = sum((w * known[c] for w, c in terms if c not in affine), row @ lifted)
                else:
                    known[node] = self._applied(node, list(map(value, node.children)))
                for child in (child for child in node.children if last_use[child] is node):
                    known.pop(child, None)
            found = np.array(list(map(value, nodes))).reshape(len(nodes), at.shape[1])
        return np.where(np.isfinite(found), found, np.nan)

    def _numbers(self, node: Node, numbers: Sequence[Number]) -> Array:
        if node not in self._constants:
            self._constants[node] = as_floats(numbers)
        return self._constants[node]

    def _applied(self, node: Node, arguments: list[Array]) -> Array:
        if node.kind in ("product", "max"):
            return reduce(np.multiply if node.kind == "product" else np.maximum, arguments)
        if node.kind == "eigenvalue":
            matrices = np.moveaxis(np.array(table_of(arguments)), 2, 0)
            is_defined = np.isfinite(matrices).all(axis=(1, 2))
            least = np.linalg.eigvalsh(np.where(is_defined[:, None, None], matrices, 0))[:, 0]
            return np.where(is_defined, least, np.nan)
        assert node.function is not None
        return np.asarray(node.function.floats(arguments[0], np))

    def slopes(self, nodes: Sequence[Node], at: Array, steps: Array) -> Array:
        """Estimate the slopes by central differences: a row for each node, and a column for each coordinate."""
        moves = np.diag(steps)
        found = self.values(nodes, at[:, None] + np.hstack([moves, -moves]))
        return (found[:, : len(steps)] - found[:, len(steps) :]) / (2 * steps)
