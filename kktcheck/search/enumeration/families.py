"""This module tells which points are isolated, and which families repeat others."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import fmpq

from kktcheck.arithmetic.linear.elimination import span
from kktcheck.arithmetic.linear.vectors import dot
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import Node, negated, product, shifted, weighted_sum
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.oracle import SIGNS, Condition
from kktcheck.search.enumeration.faces import Faces
from kktcheck.search.enumeration.kkt_point_set import Family, KKTPointSet
from kktcheck.search.enumeration.polyhedra import coefficients, polyhedron
from kktcheck.search.enumeration.systems import SolutionComponent
from kktcheck.search.local.analysis import Analysis


def _satisfies(point: Point, piece: SolutionComponent) -> bool:
    return all(sign(point.at.value(equation)) == 0 for equation in piece.equations)


def _is_regular_edge(point: Point, piece: SolutionComponent) -> bool:
    """The conditions that vanish have independent gradients, so take any small values nearby, and the rest hold."""
    if piece.size != len(point.coordinates) or any(node.degree is None for node, _ in piece.conditions):
        return False
    signs = [(node, relation, sign(point.at.value(node))) for node, relation in piece.conditions]
    gradients = [point.at.gradient(node) for node, _, side in signs if not side]
    holds = all(not side or side in SIGNS[relation] for _, relation, side in signs)
    return holds and len(span(gradients).basis) == len(gradients)


def _touches(point_set: KKTPointSet, point: Point, piece: SolutionComponent) -> bool:
    """Tell whether points of the piece come arbitrarily near."""
    with suppress(Undefined):
        if not _satisfies(point, piece):
            return False
    offsets = [shifted(variable, x) for variable, x in zip(point_set.form.variables, point.coordinates, strict=True)]
    if piece.directions:
        closure: list[Condition] = [(node, "=" if relation == "=" else "<=") for node, relation in piece.conditions]
        return polyhedron(piece.size, closure + [(offset, "=") for offset in offsets]) is not None
    if _is_regular_edge(point, piece):
        return True
    radius = Node("variable", index=piece.size)
    box: list[Condition] = [(weighted_sum([(s, offset), (-1, radius)]), "<") for offset in offsets for s in (1, -1)]
    return point_set.oracle.always_solvable(piece.size + 1, piece.conditions + box)


def isolated(point_set: KKTPointSet, points: Sequence[Analysis], families: Sequence[Family]) -> list[Analysis]:
    kept = []
    for analysis in points:
        with point_set.accounting_for("A point may or may not belong to a family"):
            if not any(_touches(point_set, analysis.point, family.piece) for family in families):
                kept.append(analysis)
    point_set.absorbed += [analysis for analysis in points if analysis not in kept]
    return kept


def distinct(point_set: KKTPointSet, families: Sequence[Family]) -> list[Family]:
    """Return the families, without those on which a larger family's equations hold."""

    def lies_in(family: Family, other: SolutionComponent) -> bool:
        with suppress(Undecided):
            piece = family.piece
            if piece.directions and other.directions:
                slopes = (dot(coefficients(node), d) for node in other.equations for d in piece.directions)
                return _satisfies(family.sample.point, other) and not any(map(sign, slopes))
            return _satisfies(family.sample.point, other) and all(
                point_set.oracle.solve(piece.size, [*piece.conditions, (equation, "!=")]) is None
                for equation in other.equations
            )
        return False

    kept: list[Family] = []
    for family in sorted(families, key=lambda family: -family.piece.dimension):
        if not any(lies_in(family, other.piece) for other in kept):
            kept.append(family)
    return kept


def irregular_sample(point_set: KKTPointSet, faces: Faces, piece: SolutionComponent) -> Analysis | None:
    """Return a point of a piece on which MFCQ or a derivative fails, round which the piece has no KKT points.

    None if it has nothing but KKT points. The KKT families must be known.
    """
    large = [family.piece for family in point_set.families if family.piece.dimension >= piece.dimension]
    program = point_set.form.objective.degree in (0, 1, 2) and len(faces.affine) == len(point_set.form.rows)
    if program and large and not point_set.form.domain:
        return None  # A quadratic that is level on an open part of a polyhedron is level on all of it.
    faces = Faces(point_set.form, point_set.oracle, one_sided=True)
    for sample in _samples(point_set, faces, piece):
        analysis, kind = point_set.examine(Point(point_set.form, sample[: point_set.form.size]))
        is_open = analysis.ledger.get("kkt") is None
        if kind == "irregular" and (is_open or not any(_satisfies(analysis.point, other) for other in large)):
            return analysis
    if (
        point_set.oracle.solve(piece.size + point_set.form.size + 1, piece.conditions + _not_kkt(faces, piece.size))
        is None
    ):
        return None
    raise Undecided("the irregular points of a family could not be told from its KKT points")


def plain_samples(piece: SolutionComponent) -> Iterator[list[Number]]:
    yield piece.sample
    for direction in piece.directions[:20]:
        for step in (fmpq(1, 4**k) for k in range(1, 20, 2)):
            moved = [x + step * direction.get(i, ZERO) for i, x in enumerate(piece.sample)]
            if all(sign(Evaluation(moved).value(node)) in SIGNS[relation] for node, relation in piece.conditions):
                yield moved
                break


def _samples(point_set: KKTPointSet, faces: Faces, piece: SolutionComponent) -> Iterator[list[Number]]:
    yield from plain_samples(piece)
    found = point_set.oracle.solve(piece.size + point_set.form.size + 1, piece.conditions + _not_kkt(faces, piece.size))
    if found is not None:
        yield found


def _not_kkt(faces: Faces, start: int) -> list[Condition]:
    """A direction of the linearized cone descends. A last variable lets any slack outweigh its constraint's slope."""
    *direction, weight = (Node("variable", index=start + k) for k in range(faces.form.size + 1))

    def slope(index: int) -> list[tuple[Number, Node]]:
        return [(ONE, product([entry, direction[j]])) for j, entry in faces.gradient(index).items()]

    conditions: list[Condition] = [(weighted_sum(slope(OBJECTIVE)), "<"), (negated(weight), "<")]
    for index, row in enumerate(faces.form.rows):
        conditions.append(
            (weighted_sum([*slope(index), (ONE, product([weight, row.node]))]), "=" if row.equality else "<=")
        )
    return conditions
