"""Claims whose answer is one of many: valid multipliers, and generators of the linearized cone."""

import itertools
import json
from collections.abc import Iterator, Sequence

import sympy

from kktcheck.algebra.vectors import Vector, dense, dot, plain, scaled, sparse, transpose
from kktcheck.base.budget import check_time
from kktcheck.calculus.graph import Node, negated, shifted, variable_nodes
from kktcheck.calculus.point import OBJECTIVE
from kktcheck.claims.texts import list_text, number_text
from kktcheck.describe.sections import multiplier_side
from kktcheck.describe.typed import typed_values
from kktcheck.local.analysis import Analysis
from kktcheck.model.claims import ConeClaim, MultipliersClaim
from kktcheck.model.problem import Coordinate, Problem
from kktcheck.numbers.real import ONE, ZERO, Number, enclose, sign
from kktcheck.proof.germs.system import constraint_conditions
from kktcheck.proof.oracle import Condition, Relation
from kktcheck.proof.rules.directions import in_linearized_cone, spanning
from kktcheck.proof.windows import Window
from kktcheck.report.rulings import Ruling
from kktcheck.survey.polyhedra import affine_node, polyhedron


def stands_for(window: Window, values: Sequence[Number]) -> bool:
    if window.is_exact:
        pairs = list(zip(window.values, values, strict=True))
        return all(enclose(a).overlaps(enclose(b)) for a, b in pairs) and all(sign(a - b) == 0 for a, b in pairs)
    return window.holds(values)


def _solution_in(window: Window, variables: Sequence[Node], conditions: list[Condition]) -> list[Number] | None:
    """Values for which the window stands, and that meet affine conditions."""

    def options(i: int) -> Iterator[list[Condition]]:
        found = window.intervals(i)
        for low, high, closed in found:
            wider = (o for o in found if sign(low - o[0]) > 0 and sign(o[1] - high) > 0)
            if next(wider, None) is None:
                relation: Relation = "<=" if closed else "<"
                yield [(negated(shifted(variables[i], low)), relation), (shifted(variables[i], high), relation)]

    for choice in itertools.product(*map(options, range(len(variables)))):
        check_time()
        found = polyhedron(len(variables), conditions + list(itertools.chain(*choice)))
        if found is not None:
            return found.sample
    return None


def rule_multipliers(problem: Problem, analysis: Analysis, claim: MultipliersClaim | str) -> Ruling:
    kkt, rows = analysis.ledger.get("kkt"), analysis.point.form.rows
    if kkt is None:
        return Ruling(None, explanation="Whether there are multipliers could not be decided.")
    if isinstance(claim, str):
        return Ruling(not kkt.holds, "Check stationarity again." * kkt.holds, kkt.reason)
    if not kkt.holds:
        return Ruling(
            False, "These do not satisfy the KKT conditions.", f"There are no valid multipliers. {kkt.reason}"
        )
    typed = dict(claim.values)
    window = typed_values(problem, tuple(typed.get(row.name, Coordinate(sympy.S.Zero)) for row in rows))
    sides = [multiplier_side(row, problem.convention) for row in rows]
    if _are_valid(analysis, window, sides):
        return Ruling(True, explanation="They satisfy the KKT conditions.")
    hint = _multiplier_hint(problem, analysis, window, sides)
    return Ruling(False, hint, f"{hint} Valid multipliers are {multipliers_text(problem, analysis)}.")


def _are_valid(analysis: Analysis, window: Window, sides: Sequence[int]) -> bool:
    point, size = analysis.point, len(sides)
    if analysis.ledger.holds("multipliers_unique"):
        return stands_for(window, [analysis.descent.multipliers.get(i, ZERO) * side for i, side in enumerate(sides)])
    dependent, y = point.full_frame.dependent, variable_nodes(size)
    conditions: list[Condition] = [(y[i], "=") for i in range(size) if i not in point.binding]
    conditions += [(negated(y[i]), "<=") for i in point.active]
    shares = transpose(dependent)
    for b in point.full_frame.basis:
        weights = {k: x * sides[k] for k, x in shares.get(b, {}).items() if k != OBJECTIVE} | {b: ONE * sides[b]}
        conditions.append((affine_node(weights, y, dependent[OBJECTIVE].get(b, ZERO)), "="))
    return _solution_in(window, y, conditions) is not None


def _multiplier_hint(problem: Problem, analysis: Analysis, window: Window, sides: list[int]) -> str:
    point, rows = analysis.point, analysis.point.form.rows
    for flips in ([row.equality for row in rows], [True] * len(rows), [not row.equality for row in rows]):
        if any(flips) and _are_valid(
            analysis, window, [-s if flip else s for s, flip in zip(sides, flips, strict=True)]
        ):
            objective = "-f" if problem.maximize else "f"
            terms = (
                "- sum(rho*c) - sum(lambda*l), with c >= 0"
                if problem.convention == "minus"
                else "+ sum(rho*h) + sum(lambda*l), with h <= 0"
            )
            return f"Right up to sign: this course writes L = {objective} {terms} and rho >= 0."
    for i, (row, typed) in enumerate(zip(rows, window.values, strict=True)):
        if not row.equality and sign(typed) < 0:
            return f"The multiplier of the inequality {row.name} cannot be negative."
        if i not in point.binding and sign(typed - window.tolerance) > 0:
            return f"Complementary slackness fails for {row.name}."
    return "With these multipliers the gradient of the Lagrangian is not 0."


def multipliers_text(problem: Problem, analysis: Analysis) -> str:
    rows, weights = analysis.point.form.rows, analysis.descent.multipliers
    entries = (
        f"{json.dumps(r.name)}: {number_text(weights.get(i, ZERO) * multiplier_side(r, problem.convention))}"
        for i, r in enumerate(rows)
    )
    return "{" + ", ".join(entries) + "}"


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
    found = _solution_in(window, x, level) if level else None
    return typed if found is None else sparse(found)


def cone_text(analysis: Analysis) -> str:
    cone, size = analysis.constraints.cone, analysis.point.form.size
    rays, lines = (", ".join(list_text(dense(plain(v), size)) for v in group) for group in (cone.rays, cone.lineality))
    return f"{{rays: [{rays}], lineality: [{lines}]}}"
