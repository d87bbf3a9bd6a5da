"""KKT points where a root or the domain ends. There a power above 1 has a derivative, and any other root has none."""

from collections.abc import Iterator
from contextlib import suppress

from kktcheck.base.budget import budget, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.calculus.graph import Node, constant, ordered, variables_in, with_children
from kktcheck.calculus.patterns import ends_of_domain
from kktcheck.calculus.point import OBJECTIVE, Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.calculus.symbolic import is_flat_power, symbolic_gradient
from kktcheck.ladder.climb import settle
from kktcheck.local.analysis import Analysis
from kktcheck.local.kinked import has_kinks
from kktcheck.local.qualifications import is_no_kkt_point
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.real import ZERO
from kktcheck.proof.curvature.composition import CONVEX
from kktcheck.proof.curvature.regions import feasible_region
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import Condition
from kktcheck.survey.census import Census, Family
from kktcheck.survey.faces import Edge, Faces
from kktcheck.survey.systems import AlgebraicSystem, Candidate, Piece


def _roots(function: Node) -> list[Node]:
    return [node for node in ordered([function]) if ends_of_domain(node)]


def _steep_roots(function: Node, edge: Edge) -> list[Node]:
    return [root for root in _roots(function) if root.children[0] is edge.node and not is_flat_power(root)]


def search_edge(census: Census, edge: Edge) -> None:
    """Lists the KKT points of an edge with infinitely many points. A failure leaves them among the irregular ones."""
    if edge in census.edges or census.is_settled_by_convexity:
        return
    form, census.edges[edge] = census.form, False
    faces = Faces(form, census.oracle, one_sided=True)
    with suppress(Undecided), budget(seconds_left() / 3):
        on_edge = faces.edge_case(edge).conditions
        for active in () if _steep_roots(form.objective, edge) else faces.active_sets():
            case = faces.kkt_case(active)
            for found in AlgebraicSystem(form.size, case.variables, case.conditions + on_edge, census.oracle).solve():
                take_kkt(census, found)
        census.edges[edge] = True


def take_kkt(census: Census, solution: Candidate | Piece) -> None:
    size = census.form.size
    if isinstance(solution, Candidate):
        census.offer(Point(census.form, [solution.values[i] for i in range(size)]))
        return
    sample, kind = census.examine(Point(census.form, solution.sample[:size]))
    if kind != "kkt":
        raise Undecided("a family of solutions could not be classified")
    census.families.append(Family(solution, sample, is_level=bool(solution.directions)))


def hides_no_kkt_point(census: Census) -> bool:
    """Whether it is proved that no irregular point is a KKT point. The census must be complete."""
    if census.is_settled_by_convexity:
        return True
    singles = [a for a in (*census.irregular_points, *census.absorbed) if a.ledger.get("kkt") is None]
    if (singles or census.edges) and len(census.points) == 1 and _is_the_only_one(census.points[0]):
        return True
    if census.has_open_kinks or not all(census.edges.values()) or not all(map(is_no_kkt_point, singles)):
        return False
    return all(is_no_kkt_point(a) for edge in census.edges for a in _exceptions(census, edge))


def _is_the_only_one(best: Analysis) -> bool:
    """If the objective is convex on a convex feasible set, each KKT point is an optimum. A strict one is alone."""
    form = best.point.form
    with attempt(seconds_left() / 2):
        region = feasible_region(form)
        if region.is_exact and region.bends(form.objective, CONVEX):
            settle(best)
            return bool(best.ledger.holds("strict_optimum"))
    return False


def _exceptions(census: Census, edge: Edge) -> Iterator[Analysis]:
    """The points of a searched edge at which a steep root may leave the slope finite. They must be finitely many."""
    form = census.form
    require(not has_kinks(form), "an edge may meet a kink")
    faces = Faces(form, census.oracle)
    for index in edge.active or (OBJECTIVE, *range(len(form.rows))):
        function = form.objective if index == OBJECTIVE else form.rows[index].node
        require(all(root.name != "asin" for root in _roots(function)), "an arcsine may end on the edge")
        steep = _steep_roots(function, edge)
        if not steep:
            continue
        require(len(steep) == 1, "two roots of one base may cancel")
        case = faces.edge_case(Edge(edge.node, () if index == OBJECTIVE else (index,)))
        axes = [_factors_of_slope(form, function, steep[0], axis) for axis in sorted(variables_in([edge.node]))]
        yield from _with_a_zero_in_each(census, case.conditions, sorted(axes, key=len))
        if index == OBJECTIVE:
            return


def _with_a_zero_in_each(census: Census, conditions: list[Condition], groups: list[list[Node]]) -> Iterator[Analysis]:
    """Points that include all those at which the conditions hold and some node of each group is 0."""
    form = census.form
    require(groups, "the slope may be finite on a whole family")
    for node in groups[0]:
        narrower: list[Condition] = [(node, "="), *conditions]
        for found in AlgebraicSystem(form.size, form.variables, narrower, census.oracle).solve():
            if isinstance(found, Piece):
                yield from _with_a_zero_in_each(census, narrower, groups[1:])
                break
            yield Analysis(Point(form, [found.values[i] for i in range(form.size)]), census.oracle)


def _factors_of_slope(form: StandardForm, function: Node, root: Node, axis: int) -> list[Node]:
    """Where the root's base is 0 and none of these is, the function has an infinite slope along the axis.

    They are the other bases that change along it, the function's slope in the root, and the base's along the axis.
    """
    (base,), stand_in, zero = root.children, Node("variable", index=form.size), constant(ZERO)
    ends = [other.children[0] for other in _roots(function)] + [c.node for c in form.domain if c.sign == "nonnegative"]
    others = [node for node in dict.fromkeys(ends) if node is not base and axis in variables_in([node])]
    slopes = symbolic_gradient(_replaced(function, root, stand_in), [*form.variables, stand_in], one_sided=True)
    along = symbolic_gradient(base, form.variables, one_sided=True).get(axis, zero)
    return [*others, _replaced(slopes.get(form.size, zero), stand_in, zero), along]


def _replaced(function: Node, old: Node, new: Node) -> Node:
    images = {old: new}
    for node in ordered([function]):
        if node not in images:
            images[node] = with_children(node, [images[child] for child in node.children])
    return images[function]
