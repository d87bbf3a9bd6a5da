"""Claims of multipliers, of which many may be valid."""

import json
import math
from collections.abc import Iterator, Sequence

import sympy

from kktcheck.analyses.claims.readings import nearest_reading, reading_in
from kktcheck.analyses.claims.texts import matrix_text, number_text
from kktcheck.analyses.verify.multipliers import multiplier_entries
from kktcheck.analyses.verify.substitution import values_meant
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import Vector, scaled, transpose
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.model.calculus.graph import negated, variable_nodes, weighted_sum
from kktcheck.model.claims import MultipliersClaim
from kktcheck.model.point import OBJECTIVE
from kktcheck.model.problem import Coordinate, Problem
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.digits.typed import typed_rounding_box
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import Condition
from kktcheck.proof.witnesses.conic import matrix_multiplier
from kktcheck.proof.witnesses.lifted_points import LiftedPoint
from kktcheck.proof.witnesses.multipliers import multiplier_side
from kktcheck.report.rulings import Ruling
from kktcheck.search.local.analysis import Analysis


def rule_multipliers(problem: Problem, analysis: Analysis, claim: MultipliersClaim | str) -> Ruling:
    kkt = analysis.ledger.get("kkt")
    if kkt is None:
        return Ruling(None, explanation="Whether there are multipliers could not be decided.")
    if isinstance(claim, str):
        return Ruling(not kkt.holds, "Check stationarity again." if kkt.holds else "", kkt.reason)
    if not kkt.holds:
        return Ruling(
            False, "These do not satisfy the KKT conditions.", f"There are no valid multipliers. {kkt.reason}"
        )
    claimed = _Claimed(problem, analysis, claim)
    valid = claimed.valid_reading(claimed.sides)
    if valid is not None:
        meant = values_meant(claimed.rounding_box.values, valid, multiplier_names(problem))
        return Ruling(True, explanation=f"{meant} These satisfy the KKT conditions.".strip())
    hint = claimed.hint()
    return Ruling(False, hint, f"{hint} Valid multipliers are {multipliers_text(problem, analysis)}.")


def claimed_rounding_box(problem: Problem, claim: MultipliersClaim) -> RoundingBox:
    """It has a place for each constraint, or for each entry of its matrix."""
    typed, zero = dict(claim.values), Coordinate(sympy.S.Zero)
    return typed_rounding_box(problem, tuple(typed.get(name, zero) for name in multiplier_names(problem)), "claim")


def multiplier_names(problem: Problem) -> list[str]:
    return [name for constraint in problem.constraints for name in constraint.multiplier_names]


class _Claimed:
    """`owners` gives the constraint of each place in the box."""

    def __init__(self, problem: Problem, analysis: Analysis, claim: MultipliersClaim) -> None:
        self.problem, self.analysis, self.rows = problem, analysis, analysis.point.form.rows
        self.rounding_box = claimed_rounding_box(problem, claim)
        self.owners = [index for index, c in enumerate(problem.constraints) for _ in c.multiplier_names]
        self.sides = [multiplier_side(row, problem.convention) for row in self.rows]

    def valid_reading(self, sides: Sequence[int]) -> list[Number] | None:
        """Return valid multipliers, with these signs, for which the claim stands."""
        analysis, face = self.analysis, self.analysis.face
        entries = analysis.multipliers
        assert face is not None
        if analysis.ledger.holds("multipliers_unique"):
            unique = [x * side for row, side in zip(entries, sides, strict=True) for x in row]
            return unique if self.rounding_box.holds(unique) else None
        point, count = face.point, len(self.owners)
        unknowns = variable_nodes(count + len(point.binding))
        y = dict(zip(point.binding, unknowns[count:], strict=True))
        conditions: list[Condition] = [(negated(y[i]), "<=") for i in point.active]
        for place, weights in enumerate(self._in_terms_of_rows(face, sides)):
            terms = [(x, y[i]) for i, x in weights.items() if i in y]
            conditions.append((weighted_sum([(-1, unknowns[place]), *terms]), "="))
        dependent = point.jacobian_with_objective.dependent
        shares = transpose(dependent)
        for b in point.jacobian_with_objective.basis:
            terms = [(x, y[k]) for k, x in shares.get(b, {}).items() if k != OBJECTIVE]
            conditions.append((weighted_sum([(1, y[b]), *terms], dependent[OBJECTIVE].get(b, ZERO)), "="))
        blocks = [block for block in face.reformulation.blocks if len(block.rows) > 1]
        # The weights of a block must also lie in its cone, and those in the middle of the polyhedron most often do.
        found = (reading_in if blocks else nearest_reading)(self.rounding_box, unknowns, conditions)
        if found is None:
            return None
        for block in blocks:
            weights_found = [found[y[i].index] for i in block.rows if i in y]
            if block.cone.dual.side(weights_found) < 0:
                # Claimed matrices fix their blocks. A norm's subgradient, or a decimal, leaves room for another choice.
                require(self.rounding_box.is_exact and block.node.kind == "eigenvalue", "other weights may do")
                return None
        return found[:count]

    def _in_terms_of_rows(self, face: LiftedPoint, sides: Sequence[int]) -> Iterator[Vector]:
        for index, row in enumerate(self.rows):
            if row.matrix is None:
                yield {index: ONE * sides[index]}
            else:
                yield from (scaled(entry, ONE * sides[index]) for entry in matrix_multiplier(face, row.matrix))

    def hint(self) -> str:
        rows, problem, rounding_box = self.rows, self.problem, self.rounding_box
        for flips in ([row.equality for row in rows], [True] * len(rows), [not row.equality for row in rows]):
            with attempt():
                flipped = [-side if flip else side for side, flip in zip(self.sides, flips, strict=True)]
                if any(flips) and self.valid_reading(flipped) is not None:
                    objective = "-f" if problem.maximize else "f"
                    terms = (
                        "- sum(rho*c) - sum(lambda*l), with c >= 0"
                        if problem.convention == "minus"
                        else "+ sum(rho*h) + sum(lambda*l), with h <= 0"
                    )
                    return f"Right up to sign: this course writes L = {objective} {terms} and rho >= 0."
        for place, (index, typed) in enumerate(zip(self.owners, rounding_box.values, strict=True)):
            row = rows[index]
            if rounding_box.stands_for_zero(place):
                continue
            if not row.equality and row.matrix is None and sign(typed) < 0:
                return f"The multiplier of the inequality {row.name} cannot be negative."
            if index not in self.analysis.point.binding:
                return f"Complementary slackness fails for {row.name}."
        if any(row.matrix is not None for row in rows):
            return "These fail stationarity, or a matrix is not semidefinite or not complementary."
        if not self.analysis.is_smooth:
            return "With these multipliers no subgradient of the Lagrangian is 0."
        return "With these multipliers the gradient of the Lagrangian is not 0."


def multipliers_text(problem: Problem, analysis: Analysis) -> str:
    rows = zip(analysis.point.form.rows, multiplier_entries(analysis, problem.convention), strict=True)
    entries = []
    for row, x in rows:
        text = number_text(problem, x[0]) if row.matrix is None else matrix_text(problem, x, math.isqrt(len(x)))
        entries.append(f"{json.dumps(row.name)}: {text}")
    return "{" + ", ".join(entries) + "}"
