"""KKT points may lie where a root or the domain ends. There a power above 1 has a derivative, and no other root has."""

from collections.abc import Iterator
from contextlib import suppress

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import ZERO
from kktcheck.base.budget import budget, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, constant, ordered, variables_in, with_children
from kktcheck.model.calculus.norms import is_root
from kktcheck.model.calculus.symbolic import is_flat_power, symbolic_gradient
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.reformulations.patterns import ends_of_domain
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.curvature.composition import CONVEX
from kktcheck.proof.curvature.regions import feasible_region
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import Condition
from kktcheck.search.enumeration.faces import Case, Edge, Faces
from kktcheck.search.enumeration.kkt_point_set import Family, KKTPointSet
from kktcheck.search.enumeration.systems import AlgebraicSystem, Candidate, SolutionComponent
from kktcheck.search.ladder.climb import settle
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.kinked import has_kinks
from kktcheck.search.local.qualifications import is_no_kkt_point


def _roots(function: Node) -> list[Node]:
    return [node for node in ordered([function]) if ends_of_domain(node)]


def _steep_roots(function: Node, edge: Edge) -> list[Node]:
    roots = filter(is_root, _roots(function))
    return [root for root in roots if root.children[0] is edge.node and not is_flat_power(root)]


def search_edge(point_set: KKTPointSet, edge: Edge) -> None:
    """List the KKT points of an edge with infinitely many points. A failure leaves them among the irregular ones."""
    if edge in point_set.edges or point_set.is_settled_by_convexity:
        return
    form, point_set.edges[edge] = point_set.form, False
    faces = Faces(form, point_set.oracle, one_sided=True)
    with suppress(Undecided), budget(seconds_left() / 3):
        on_edge = faces.edge_case(edge).conditions
        if not _steep_roots(form.objective, edge):
            for active in faces.active_sets():
                case = faces.kkt_case(active)
                for found in AlgebraicSystem(
                    form.size, case.variables, case.conditions + on_edge, point_set.oracle
                ).solve():
                    take_kkt(point_set, found)
        point_set.edges[edge] = True


def one_sided_solutions(point_set: KKTPointSet, case: Case) -> Iterator[Candidate | SolutionComponent]:
    """Yield the solutions of a KKT case at which the base of a power above 1 is 0. Its own search leaves them out."""
    form = point_set.form
    functions = [form.objective, *(form.rows[i].node for i in case.working_set)]
    bases = dict.fromkeys(root.children[0] for f in functions for root in _roots(f) if is_flat_power(root))
    for base in bases:
        faces = Faces(form, point_set.oracle, one_sided=True)
        one_sided = faces.kkt_case(tuple(i for i in case.working_set if i in faces.inequalities))
        conditions = one_sided.conditions + faces.edge_case(Edge(base, ())).conditions
        yield from AlgebraicSystem(form.size, one_sided.variables, conditions, point_set.oracle).solve()


def take_kkt(point_set: KKTPointSet, solution: Candidate | SolutionComponent) -> None:
    size = point_set.form.size
    if isinstance(solution, Candidate):
        point_set.offer(Point(point_set.form, [solution.values[i] for i in range(size)]))
        return
    sample, kind = point_set.examine(Point(point_set.form, solution.sample[:size]))
    if kind != "kkt":
        raise Undecided("a family of solutions could not be classified")
    point_set.families.append(Family(solution, sample, is_level=bool(solution.directions)))


def hides_no_kkt_point(point_set: KKTPointSet) -> bool:
    """Tell whether it is proved that no irregular point is a KKT point. The lists must be complete."""
    if point_set.is_settled_by_convexity:
        return True
    singles = [a for a in (*point_set.irregular_points, *point_set.absorbed) if a.ledger.get("kkt") is None]
    if (singles or point_set.edges) and len(point_set.points) == 1 and _is_the_only_one(point_set.points[0]):
        return True
    if point_set.has_open_kinks or not all(point_set.edges.values()) or not all(map(is_no_kkt_point, singles)):
        return False
    return all(is_no_kkt_point(a) for edge in point_set.edges for a in _exceptions(point_set, edge))


def _is_the_only_one(best: Analysis) -> bool:
    """If the objective is convex on a convex feasible set, each KKT point is an optimum. A strict one is alone."""
    form = best.point.form
    with attempt(seconds_left() / 2):
        region = feasible_region(form)
        if region.is_exact and region.bends(form.objective, CONVEX):
            settle(best)
            return bool(best.ledger.holds("strict_optimum"))
    return False


def _exceptions(point_set: KKTPointSet, edge: Edge) -> Iterator[Analysis]:
    """Find the points of a searched edge at which a steep root may leave the slope finite. They
    must be finitely many.
    """
    form = point_set.form
    require(not has_kinks(form), "an edge may meet a kink")
    faces = Faces(form, point_set.oracle)
    for index in edge.active or (OBJECTIVE, *range(len(form.rows))):
        function = form.objective if index == OBJECTIVE else form.rows[index].node
        require(all(map(is_root, _roots(function))), "a function that is not a root may end on the edge")
        steep = _steep_roots(function, edge)
        if not steep:
            continue
        require(len(steep) == 1, "two roots of one base may cancel")
        case = faces.edge_case(Edge(edge.node, () if index == OBJECTIVE else (index,)))
        axes = [_factors_of_slope(form, function, steep[0], axis) for axis in sorted(variables_in([edge.node]))]
        yield from _with_a_zero_in_each(point_set, case.conditions, sorted(axes, key=len))
        if index == OBJECTIVE:
            return


def _with_a_zero_in_each(
    point_set: KKTPointSet, conditions: list[Condition], groups: list[list[Node]]
) -> Iterator[Analysis]:
    """Find points that include all those at which the conditions hold and some node of each group is 0."""
    form = point_set.form
    require(groups, "the slope may be finite on a whole family")
    for node in groups[0]:
        narrower: list[Condition] = [(node, "="), *conditions]
        for found in AlgebraicSystem(form.size, form.variables, narrower, point_set.oracle).solve():
            if isinstance(found, SolutionComponent):
                yield from _with_a_zero_in_each(point_set, narrower, groups[1:])
                break
            yield Analysis(Point(form, [found.values[i] for i in range(form.size)]), point_set.oracle)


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
