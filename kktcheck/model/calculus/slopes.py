"""Enclosures over a box that may hold kinks, or reach past a root's domain."""

from typing import Any

from flint import arb

from kktcheck.arithmetic.numbers.real import Scalar, enclose, evident_sign
from kktcheck.model.calculus.evaluate import BallEvaluation
from kktcheck.model.calculus.graph import Node
from kktcheck.model.calculus.norms import is_root

_SHARE = arb(0.5, 0.5)


class SlopeEvaluation(BallEvaluation):
    """Values hold at the box's points in the domain. Gradients hold all generalised ones; Hessians mean nothing."""

    def function(self, node: Node, x: Scalar, derivative: int) -> Scalar:
        rises_from_zero = node.is_power and is_root(node) and evident_sign(node.exponent) == 1
        if rises_from_zero and not derivative and evident_sign(x) is None:
            return enclose(super().function(node, enclose(x).upper(), 0)).union(arb(0))
        return super().function(node, x, derivative)

    def partials(self, node: Node) -> list[tuple[Node, Any]]:
        leaders = self.leaders(node) if node.kind == "max" else []
        return [(leader, _SHARE) for leader in leaders] if len(leaders) > 1 else super().partials(node)
