"""Rules on claimed generators of the linearized cone.

Vectors generate the cone if they all lie in it, one lies on each edge (an extreme ray plus the lineality space), and
those in the lineality space span it positively. Digits choose the face that a vector stands for. The rank is tested on
the digits as typed, with room for their rounding, since moving them could make dependent vectors independent.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from flint import arb, fmpq

from kktcheck.analyses.claims.readings import reading_in
from kktcheck.analyses.claims.texts import list_text
from kktcheck.arithmetic.linear.vectors import Vector, dense, dot, plain, sparse
from kktcheck.arithmetic.numbers.ball import midpoint
from kktcheck.arithmetic.numbers.real import ONE, ZERO, enclose, evident_sign, is_zero, sign
from kktcheck.model.calculus.graph import negated, variable_nodes
from kktcheck.model.claims import ConeClaim
from kktcheck.model.problem import Problem
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.digits.typed import typed_rounding_box
from kktcheck.proof.oracle import Condition
from kktcheck.report.rulings import Ruling
from kktcheck.search.enumeration.polyhedra import affine_node, polyhedron
from kktcheck.search.local.analysis import Analysis

_OUTSIDE = Ruling(False, "One of these directions is not in the linearized cone.")
_TOO_FEW = Ruling(False, "These directions do not generate all of the linearized cone.")
_TOO_ROUGH = Ruling(None, explanation="To the digits given, it is open whether these directions are independent.")


def rule_cone(problem: Problem, analysis: Analysis, claim: ConeClaim) -> Ruling:
    analysis.point.require_smooth()
    rays, lines = (
        [typed_rounding_box(problem, c, "direction") for c in group] for group in (claim.rays, claim.lineality)
    )
    faces, right = _Faces(analysis), f"The cone is {cone_text(problem, analysis)}."
    ruling = faces.rule(*([_as_typed(rounding_box) for rounding_box in group] for group in (rays, lines)))
    if ruling.holds:
        return replace(ruling, explanation="They generate the linearized cone.")
    if not all(rounding_box.is_exact for rounding_box in (*rays, *lines)):
        ruling = faces.rule(rays, lines)
    if ruling.holds:
        return replace(ruling, explanation=f"Their digits stand for generators of the linearized cone. {right}")
    return replace(ruling, explanation=f"{ruling.explanation} {right}".strip())


def cone_text(problem: Problem, analysis: Analysis) -> str:
    cone, size = analysis.linearized_cone.cone, analysis.point.form.size
    rays, lines = (
        ", ".join(list_text(problem, dense(plain(v), size)) for v in group) for group in (cone.rays, cone.lineality)
    )
    return f"{{rays: [{rays}], lineality: [{lines}]}}"


def _as_typed(rounding_box: RoundingBox) -> RoundingBox:
    return RoundingBox(rounding_box.values, [None] * len(rounding_box.values))


def _to_the_last_digit(rounding_box: RoundingBox) -> RoundingBox:
    return RoundingBox(
        rounding_box.values, [room and room._replace(interval=room.last_digit) for room in rounding_box.leeways]
    )


class _Faces:
    """A face of the cone is given by the constraints whose slope is 0 on it."""

    def __init__(self, analysis: Analysis) -> None:
        self._point, self._cone = analysis.point, analysis.linearized_cone.cone
        self._gradients = {i: self._point.gradient(i) for i in self._point.binding}
        self._lineality = frozenset(self._gradients)
        self._edges = [frozenset(i for i, g in self._gradients.items() if is_zero(dot(g, r))) for r in self._cone.rays]

    def rule(self, rays: Sequence[RoundingBox], lines: Sequence[RoundingBox]) -> Ruling:
        if not all(self._stands_for(line, self._lineality) for line in lines):
            return Ruling(False, "One of these directions, or its opposite, is not in the linearized cone.")
        spanning, choices = [(line, side) for line in lines for side in (ONE, -ONE)], []
        for ray in rays:
            if self._stands_for(ray, self._lineality):
                spanning.append((ray, ONE))
            elif edges := self._edges_meant(ray):
                choices.append(edges)
            elif not self._stands_for(ray, None):
                return _OUTSIDE
        if _largest_matching(choices) < len(self._edges) or not self._span(spanning, with_rounding=False):
            return _TOO_FEW
        return Ruling(True) if self._span(spanning, with_rounding=True) else _TOO_ROUGH

    def _stands_for(self, rounding_box: RoundingBox, face: frozenset[int] | None) -> bool:
        """Tell whether the digits stand for a direction inside the face, or with None anywhere in the cone."""
        level = face if face is not None else frozenset(filter(self._point.is_equality, self._gradients))
        if rounding_box.is_exact:
            slopes = {i: sign(dot(g, sparse(rounding_box.values))) for i, g in self._gradients.items()}
            return all(s == 0 if i in level else s < 0 or (s == 0 and face is None) for i, s in slopes.items())
        box, x = dict(enumerate(rounding_box.hull())), self._point.form.variables
        if any(evident_sign(dot({j: enclose(g) for j, g in self._gradients[i].items()}, box)) for i in level):
            return False
        conditions: list[Condition] = [
            (affine_node(g, x), "=" if i in level else "<=" if face is None else "<")
            for i, g in self._gradients.items()
        ]
        return reading_in(rounding_box, x, conditions) is not None

    def _edges_meant(self, ray: RoundingBox) -> list[int]:
        """Return the edge that the ray is on; else those that its digits cannot tell apart; else the nearest."""
        for rounding_box in (_as_typed(ray), _to_the_last_digit(ray)):
            if found := [k for k, edge in enumerate(self._edges) if self._stands_for(rounding_box, edge)]:
                return found

        def misfit(k: int) -> float:
            gradients = (self._gradients[i] for i in self._edges[k])
            slopes = ((enclose(dot(g, sparse(ray.values))), enclose(dot(g, g))) for g in gradients)
            return sum(float(abs(slope) / square.sqrt()) for slope, square in slopes if square > 0)

        return sorted((k for k, edge in enumerate(self._edges) if self._stands_for(ray, edge)), key=misfit)[:1]

    def _span(self, vectors: Sequence[tuple[RoundingBox, fmpq]], with_rounding: bool) -> bool:
        """Tell whether the signed vectors, in their products with a basis, span the lineality space positively.

        Each coordinate direction must be a nonnegative combination of them. With rounding, the error that this leaves
        must be below 1 in the 1-norm, so that every vector for which the digits stand would do.
        """
        basis, weights = self._cone.lineality, variable_nodes(len(vectors))
        rows = [{j: side * dot(b, sparse(w.values)) for j, (w, side) in enumerate(vectors)} for b in basis]
        conditions: list[Condition] = [(negated(weight), "<=") for weight in weights]
        sizes = [ONE] * len(rows)
        if with_rounding:
            radii = [self._radii(rounding_box) for rounding_box, _ in vectors]
            if not any(radii):
                return True
            sizes = [_upper_bound(reduce(arb.max, (abs(enclose(x)) for x in row.values()))) for row in rows]
            errors: Vector = {
                j: _upper_bound(sum((_error(b, radius) / size for b, size in zip(basis, sizes, strict=True)), arb(0)))
                for j, radius in enumerate(radii)
            }
            conditions.append((affine_node(errors, weights, -ONE), "<"))
        for k, side in ((k, side) for k in range(len(rows)) for side in (ONE, -ONE)):
            sums: list[Condition] = [
                (affine_node(row, weights, side * sizes[k] if i == k else ZERO), "=") for i, row in enumerate(rows)
            ]
            if polyhedron(len(vectors), sums + conditions) is None:
                return False
        return True

    def _radii(self, rounding_box: RoundingBox) -> dict[int, arb]:
        """Return how far each entry may be from the one meant. A vector in the lineality space means itself."""
        if self._stands_for(_as_typed(rounding_box), self._lineality):
            return {}
        pairs = enumerate(zip(rounding_box.hull(), rounding_box.values, strict=True))
        return {i: abs(ball - enclose(x)) for i, (ball, x) in pairs if i not in rounding_box.fixed}


def _error(vector: Vector, radii: dict[int, arb]) -> arb:
    return sum((abs(enclose(vector[i])) * radius for i, radius in radii.items() if i in vector), arb(0))


def _upper_bound(ball: arb) -> fmpq:
    return midpoint(ball.abs_upper())


def _largest_matching(choices: Sequence[Sequence[int]]) -> int:
    """Count the edges that can each be given a ray of their own, by augmenting paths."""
    owners: dict[int, int] = {}

    def assign(ray: int, seen: set[int]) -> bool:
        for edge in choices[ray]:
            if edge not in seen:
                seen.add(edge)
                if edge not in owners or assign(owners[edge], seen):
                    owners[edge] = ray
                    return True
        return False

    return sum(assign(ray, set()) for ray in range(len(choices)))
