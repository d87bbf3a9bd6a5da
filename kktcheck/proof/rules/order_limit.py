"""Orders of derivatives that cannot decide."""

from collections.abc import Iterator, Sequence

from kktcheck.arithmetic.coefficients import Polynomial
from kktcheck.arithmetic.numbers.real import ZERO
from kktcheck.model.calculus.graph import negated, polynomial_node, variable_nodes
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.germs.reduction import Reduction
from kktcheck.proof.germs.system import NodeSystem, improving_conditions


class Variant:
    """A variant consists of the problem's reduced Taylor polynomials of one order, plus terms of higher degree.

    Adding those terms to the original functions, written in the reduced coordinates, gives a smooth problem with
    the same derivatives, and with the verdict that `point` has here.
    """

    def __init__(self, source: Point, order: int, additions: Sequence[Polynomial]) -> None:
        require(all(sum(e) > order for terms in additions for e in terms), "an added term changes a derivative")
        require(order > 0, "no derivative is known")
        self.source, self.order, self.additions = source, order, additions
        germ = reduction_at(source, order).germ(order)
        require(all(len(e) == germ.size for terms in additions for e in terms), "a term is in other variables")
        x = variable_nodes(germ.size)
        conditions = [(negated(x[i]), "<" if i in germ.positive else "<=") for i in sorted(germ.signed)]
        for (series, relation), terms in zip(germ.functions, additions, strict=True):
            conditions.append((polynomial_node(series.terms() | terms, x), relation))
        (objective,) = (node for node, relation in conditions if relation == "<")
        rows = [
            StandardConstraint(f"c{k}", node, relation == "=")
            for k, (node, relation) in enumerate(conditions)
            if relation != "<"
        ]
        names = tuple(f"u{i + 1}" for i in range(germ.size))
        self.point = Point(StandardForm(names, tuple(x), objective, tuple(rows), (), False), [ZERO] * germ.size)


def reduction_at(point: Point, order: int) -> Reduction:
    return Reduction(NodeSystem(point, improving_conditions(point)), min(order, 2))


@rule("order-cannot-decide")
def order_cannot_decide(
    point: Point, feasible: Fact, order: int, perturbations: Sequence[Variant], optimal: Fact, other: Fact
) -> Iterator[Conclusion]:
    """Derivatives up to `order` cannot decide if two problems share them, and the point is a local minimum of only one.

    The premise `optimal` says that it is one, and `other` that it is not. Each is about the point itself, or about one
    of `perturbations`, which are perturbed problems of this point and this order.
    """
    require_fact(point, feasible, "feasible")
    require(
        all(variant.source is point and variant.order == order for variant in perturbations),
        "a variant of another problem",
    )
    subjects = [point, *(variant.point for variant in perturbations)]
    require(
        all(any(premise.point is subject for subject in subjects) for premise in (optimal, other)), "the wrong premise"
    )
    require((optimal.statement, optimal.holds, other.holds) == ("local_optimum", True, False), "the verdicts agree")
    require(other.statement == "local_optimum", "the wrong premise")
    reason = (
        f"Derivatives up to order {order} cannot decide: of the problems that share them, "
        "some have a local optimum here and some do not."
    )
    yield Conclusion("order_decides", False, reason, order)
