"""These rungs are for points with kinks, singular matrices or an edge of the domain."""

from collections.abc import Callable

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import Vector, plain, scaled
from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.base.budget import seconds_left
from kktcheck.model.calculus.lines import line
from kktcheck.proof.fact import require
from kktcheck.proof.rules.conic import conic_second_order_sufficient, second_order_on_face
from kktcheck.proof.rules.pieces import no_optimum_on_one_piece, nonsmooth_feasible_ray, optimum_on_every_piece
from kktcheck.proof.witnesses.lifted_points import LiftedPoint
from kktcheck.search.ladder import derivatives
from kktcheck.search.local.analysis import Analysis

MAX_AXES = 12

Climb = Callable[[Analysis], None]


def curvature(analysis: Analysis) -> None:
    if analysis.relation is not None:
        analysis.ledger.add(conic_second_order_sufficient(analysis.point, analysis.feasible, analysis.relation))


def _refute(analysis: Analysis, piece: LiftedPoint, inner: Analysis) -> None:
    for statement in ("local_optimum", "strict_optimum"):
        if inner.ledger.holds(statement) is False and analysis.ledger.get(statement) is None and piece.is_inner:
            analysis.ledger.add(
                no_optimum_on_one_piece(analysis.point, analysis.feasible, piece, inner.ledger[statement])
            )
            analysis.refuted_in = inner if statement == "local_optimum" else analysis.refuted_in


def on_face(analysis: Analysis) -> None:
    """Run the tests of first and second order, with every cone held at its apex."""
    face, relation = analysis.face, analysis.relation
    if face is None or not face.reformulation.blocks or analysis.point.on_edge:
        return
    inner = Analysis(face.point, analysis.oracle)
    with attempt():
        derivatives.second_order(inner)
    _refute(analysis, face, inner)
    if relation is None:
        return
    for fact in filter(None, (inner.ledger.get("necessary"), inner.ledger.get("sufficient"))):
        with attempt():
            analysis.ledger.add(second_order_on_face(analysis.point, analysis.feasible, relation, fact))


def lines(analysis: Analysis) -> None:
    """Try the axes, and the directions in which the face's objective falls or stays level."""
    size, directions = analysis.point.form.size, list[Vector]()
    with attempt(seconds_left() / 2):
        if analysis.improvement is not None:
            directions.append(analysis.improvement.direction)
        if analysis.relation is not None:
            level = analysis.relation.level_directions()[:MAX_AXES]
            directions += [{i: x for i, x in direction.items() if i < size} for direction in level]
    directions += [{i: ONE} for i in range(min(size, MAX_AXES))]
    for direction in (scaled(direction, side) for direction in directions for side in (ONE, -ONE)):
        with attempt():
            facts = nonsmooth_feasible_ray(analysis.point, analysis.feasible, plain(direction))
            analysis.ledger.add(facts)
            if facts[0].statement == "local_optimum":
                analysis.curve = line(analysis.point, plain(direction), 1)
            if analysis.ledger.get("local_optimum") is not None:
                return


def on_pieces(analysis: Analysis, climb: Climb) -> None:
    """Each piece gets part of the time that is left, so that a hard one does not hide a later NO."""
    point, ledger = analysis.point, analysis.ledger
    for piece in analysis.cover:
        inner = analysis.pieces.get(piece) or analysis.pieces.setdefault(piece, Analysis(piece.point, analysis.oracle))
        with attempt(seconds_left() * 0.7):
            require(not inner.is_kinked, "a piece is not smooth")
            climb(inner)
        _refute(analysis, piece, inner)
        if ledger.get("local_optimum") is not None and ledger.get("strict_optimum") is not None:
            return
    for statement in ("strict_optimum", "local_optimum"):
        if ledger.get(statement) is None and all(inner.ledger.holds(statement) for inner in analysis.pieces.values()):
            facts = (inner.ledger[statement] for inner in analysis.pieces.values())
            ledger.add(optimum_on_every_piece(point, analysis.feasible, analysis.cover, *facts))
