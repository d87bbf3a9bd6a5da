"""Matches claimed decimals to vectors, and rules on generators of the linearized cone."""

import itertools
from collections.abc import Iterator, Sequence

from kktcheck.algebra.vectors import Vector, dense, dot, plain, scaled, sparse, transpose
from kktcheck.base.budget import check_time
from kktcheck.calculus.graph import Node, negated, shifted, variable_nodes
from kktcheck.claims.texts import list_text
from kktcheck.local.analysis import Analysis
from kktcheck.model.claims import ConeClaim
from kktcheck.model.problem import Problem
from kktcheck.numbers.real import ONE, ZERO, Number, enclose, sign
from kktcheck.proof.germs.system import constraint_conditions
from kktcheck.proof.oracle import Condition, Relation
from kktcheck.proof.rules.directions import in_linearized_cone, spanning
from kktcheck.proof.typed import typed_values
from kktcheck.proof.windows import Window
from kktcheck.report.rulings import Ruling
from kktcheck.survey.polyhedra import affine_node, polyhedron


def stands_for(window: Window, values: Sequence[Number]) -> bool:
    if window.is_exact:
        pairs = list(zip(window.values, values, strict=True))
        return all(enclose(a).overlaps(enclose(b)) for a, b in pairs) and all(sign(a - b) == 0 for a, b in pairs)
    return window.holds(values)


def solution_in(window: Window, variables: Sequence[Node], conditions: list[Condition]) -> list[Number] | None:
    """Values that meet affine conditions, and whose first ones the window stands for."""

    def options(i: int) -> Iterator[list[Condition]]:
        found = window.intervals(i)
        for low, high, closed in found:
            wider = (o for o in found if sign(low - o[0]) > 0 and sign(o[1] - high) > 0)
            if next(wider, None) is None:
                relation: Relation = "<=" if closed else "<"
                yield [(negated(shifted(variables[i], low)), relation), (shifted(variables[i], high), relation)]

    for choice in itertools.product(*map(options, range(len(window.values)))):
        check_time()
        found = polyhedron(len(variables), conditions + list(itertools.chain(*choice)))
        if found is not None:
            return found.sample
    return None


def rule_cone(problem: Problem, analysis: Analysis, claim: ConeClaim) -> Ruling:
    point = analysis.point
    conditions = constraint_conditions(point)
    rays, lines = (
        [_snapped(analysis, typed_values(problem, c)) for c in group] for group in (claim.rays, claim.lineality)
    )
    claimed = [*rays, *lines, *(scaled(line, -ONE) for line in lines)]
    right = f"The cone is {cone_text(analysis)}."
    if not all(in_linearized_cone(point, conditions, direction) for direction in claimed):
        return Ruling(False, "One of these directions is not in the linearized cone.", right)
    weights, columns = variable_nodes(len(claimed)), transpose(dict(enumerate(claimed)))
    for direction in spanning(analysis.constraints):
        sums: list[Condition] = [
            (affine_node(columns.get(i, {}), weights, -direction.get(i, ZERO)), "=") for i in range(point.form.size)
        ]
        if polyhedron(len(claimed), sums + [(negated(weight), "<=") for weight in weights]) is None:
            return Ruling(False, "These directions are in the linearized cone, but do not generate all of it.", right)
    return Ruling(True, explanation="They generate the linearized cone.")


def _snapped(analysis: Analysis, window: Window) -> Vector:
    """The direction on the smallest face of the cone for which the decimals can stand."""
    point, typed = analysis.point, sparse(window.values)
    if window.is_exact:
        return typed
    box, x = dict(enumerate(window.hull())), point.form.variables
    slopes = {i: {j: enclose(g) for j, g in point.gradient(i).items()} for i in point.binding}
    level: list[Condition] = [
        (affine_node(point.gradient(i), x), "=") for i, g in slopes.items() if enclose(dot(g, box)).contains(0)
    ]
    found = solution_in(window, x, level) if level else None
    return typed if found is None else sparse(found)


def cone_text(analysis: Analysis) -> str:
    cone, size = analysis.constraints.cone, analysis.point.form.size
    rays, lines = (", ".join(list_text(dense(plain(v), size)) for v in group) for group in (cone.rays, cone.lineality))
    return f"{{rays: [{rays}], lineality: [{lines}]}}"
