"""Functions along a straight line from a point."""

from collections.abc import Sequence
from contextlib import suppress

from flint import arb

from kktcheck.arithmetic.linear.vectors import Vector, combination
from kktcheck.arithmetic.numbers.functions import unknown
from kktcheck.arithmetic.numbers.real import ZERO, Number, normal_form
from kktcheck.arithmetic.numbers.zero_test import is_zero
from kktcheck.arithmetic.series import Series
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.asymptotics import CONSTANT, STEP, AsymptoticEvaluation, growth
from kktcheck.model.calculus.evaluate import Evaluation, SeriesEvaluation
from kktcheck.model.calculus.graph import Node
from kktcheck.model.point import Point

PRECISIONS = (4, 16, 64)


def line(point: Point, direction: Vector, precision: int) -> list[Series]:
    return [Series.of({(1,): direction.get(i, ZERO)}, 1, precision) for i in range(point.form.size)]


class Line:
    """A line holds the points x + t*direction for small t > 0."""

    def __init__(self, point: Point, direction: Vector) -> None:
        self.point, self.direction = point, direction
        self._series: dict[int, SeriesEvaluation] = {}

    def leading_term(self, node: Node) -> tuple[int, Number] | None:
        """Return the degree and coefficient of the node's change, or None if it is proved constant."""
        for precision in PRECISIONS:
            if precision not in self._series:
                self._series[precision] = SeriesEvaluation(self.point.at, line(self.point, self.direction, precision))
            for (degree,), coefficient in self._series[precision].change(node).lowest().items():
                return degree, coefficient
            if (node.degree is not None and node.degree <= precision) or is_constant_on(
                self.point, node, [self.direction]
            ):
                return None
        raise Undecided("a function is very flat along the line")


def is_constant_on(point: Point, node: Node, directions: Sequence[Vector]) -> bool:
    """Return whether the node is proved constant near the point, on the span of these directions."""
    # Nothing is known of each step but its ball, so an identity in it holds for every step in the ball.
    step = combination((unknown(lambda _: arb(0, arb((1, -100)))), direction) for direction in directions)
    moved = [x + step.get(i, ZERO) for i, x in enumerate(point.coordinates)]
    with suppress(Undecided):
        return is_zero(normal_form(Evaluation(moved).value(node) - point.at.value(node)))
    return False


def short_steps(point: Point, direction: Vector) -> AsymptoticEvaluation:
    """Return the functions at x + direction/t for large t, which a kink or an edge does not hinder."""
    return AsymptoticEvaluation(
        [growth({CONSTANT: x, STEP: direction.get(i, ZERO)}) for i, x in enumerate(point.coordinates)]
    )
