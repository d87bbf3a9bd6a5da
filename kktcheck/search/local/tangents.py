"""Which cones hold a direction, and whether the tangent cone is the linearized cone."""

import itertools
from collections.abc import Iterator

from flint import fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import Vector, combination, dot
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.proof.germs.reduction import Reduction
from kktcheck.proof.germs.system import NodeSystem
from kktcheck.proof.germs.weights import Weighted
from kktcheck.proof.ledger import Ledger
from kktcheck.proof.rules import directions as rules
from kktcheck.proof.rules.higher_order import feasible_branches
from kktcheck.proof.rules.pieces import nonsmooth_feasible_direction
from kktcheck.search.engines.tucker import find_tucker_certificate
from kktcheck.search.germs.resolution import Solution, blow_up
from kktcheck.search.local.analysis import Analysis

PRECISIONS = (3, 6, 12)
LENGTHS = [fmpq(n, d) for d in (1, 2, 4, 10, 100) for n in (1, 2, 3, 5, 7, 10, 100)]


def _pieces(analysis: Analysis) -> Iterator[rules.ConePiece]:
    yield rules.ConePiece(analysis.point, None, analysis.oracle)
    for branch in range(len(feasible_branches(analysis.point, analysis.oracle))):
        yield rules.ConePiece(analysis.point, branch, analysis.oracle)


def examine_direction(analysis: Analysis, direction: Vector) -> Ledger:
    point, ledger = analysis.point, _tangency(analysis, direction)
    with attempt():
        ledger.add(rules.descent_direction(point, direction))
    with attempt():
        ledger.add(nonsmooth_feasible_direction(point, analysis.feasible, direction) if analysis.is_kinked else [])
    for length in LENGTHS:
        with attempt():
            ledger.add(rules.secant_step(point, direction, length) if ledger.get("secant") is None else [])
    with attempt():
        ledger.add(rules.secant_by_solver(point, direction, analysis.oracle) if ledger.get("secant") is None else [])
    return ledger


def _tangency(analysis: Analysis, direction: Vector) -> Ledger:
    point, feasible, ledger = analysis.point, analysis.feasible, Ledger(analysis.point, direction)
    for rule in (rules.linearized_cone, rules.feasible_direction):
        with attempt():
            ledger.add(rule(point, feasible, direction))
    with attempt():
        for piece in itertools.takewhile(lambda _: ledger.get("tangent") is None, _pieces(analysis)):
            with attempt():
                ledger.add(
                    rules.tangent_to_branch(
                        point, feasible, direction, piece, find_tucker_certificate(piece.point.jacobian)
                    )
                )
        for precision in itertools.takewhile(lambda _: ledger.get("tangent") is None, PRECISIONS):
            with attempt():
                opening = fmpq(1, 2**precision)
                ledger.add(rules.not_tangent(point, feasible, direction, opening, precision, analysis.oracle))
            for piece in itertools.takewhile(lambda _: ledger.get("tangent") is None, _pieces(analysis)):
                with attempt():
                    _follow(analysis, ledger, piece, direction, precision)
    return ledger


def _follow(analysis: Analysis, ledger: Ledger, piece: rules.ConePiece, direction: Vector, precision: int) -> None:
    """Look for a feasible curve that starts in this direction."""
    if not rules.in_linearized_cone(analysis.point, piece.conditions, direction):
        return
    system = NodeSystem(analysis.point, piece.conditions)
    reduction = Reduction(system, depth=0)
    ray: list[Number] = [-dot(system.gradients[b], direction) for b in reduction.slacks]
    ray += [direction.get(i, ZERO) for i in reduction.kept]
    outcome = blow_up(Weighted(reduction.germ(precision), (1,) * reduction.size), ray, analysis.oracle, 0)
    if isinstance(outcome, Solution):
        curve = reduction.lift(outcome.curve(4 * precision))
        ledger.add(rules.tangent_to_curve(analysis.point, analysis.feasible, direction, piece, curve))


def settle_abadie(analysis: Analysis) -> None:
    point, feasible, ledger, tucker = analysis.point, analysis.feasible, analysis.ledger, analysis.linearized_cone
    with attempt():
        return ledger.add(rules.abadie_by_qualification(point, feasible, tucker))
    for piece in itertools.islice(_pieces(analysis), 1, None):
        with attempt():
            return ledger.add(
                rules.abadie_by_branch(point, feasible, tucker, piece, find_tucker_certificate(piece.point.jacobian))
            )
    edges, tangents = rules.spanning(tucker), []
    mixed = (combination([(ONE, a), (fmpq(k), b)]) for k in (1, 3) for a, b in itertools.combinations(edges, 2))
    for count, direction in enumerate(
        itertools.chain(edges, [combination((ONE, e) for e in tucker.cone.generators)], mixed)
    ):
        if count == len(edges) and len(tangents) == len(edges):
            with attempt():
                return ledger.add(rules.abadie_by_generators(point, feasible, tucker, tangents))
        found = _tangency(analysis, direction) if any(map(sign, direction.values())) else Ledger(point)
        if found.holds("abadie") is False:
            return ledger.add([found["abadie"]])
        tangents += [found["tangent"]] if found.holds("tangent") else []
    return None
