"""These searches decide the constraint qualifications where a matrix is singular, or a constraint has a kink."""

import itertools
import random

from flint import fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import Vector, combination, scaled
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.asymptotics import STEP, AsymptoticSeries
from kktcheck.model.calculus.lines import short_steps
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.fact import require
from kktcheck.proof.rules.conic import abnormal_conic_multipliers, constraint_nondegeneracy, robinson_qualification
from kktcheck.proof.witnesses.divergent_curves import is_feasible_curve
from kktcheck.search.engines.tucker import find_tucker_certificate
from kktcheck.search.local.alternatives import find_direction, find_relation
from kktcheck.search.local.analysis import Analysis

MAX_LINES = 12


class OpenKink(Undecided):
    """A point has a kink that is not known to be convex, or not to be."""


def refute_qualification(analysis: Analysis) -> None:
    """Look for multipliers that give the objective no weight."""
    face = analysis.face
    if face is None:
        return
    relation = find_relation(face, find_tucker_certificate(face.point.jacobian))
    if relation is not None:
        analysis.ledger.add(abnormal_conic_multipliers(analysis.point, analysis.feasible, relation))


def qualify_cones(analysis: Analysis) -> None:
    point, face, ledger = analysis.point, analysis.face, analysis.ledger
    if face is None or not face.reformulation.kernels:
        return
    ledger.add(constraint_nondegeneracy(point, analysis.feasible, face))
    if ledger.get("mfcq") is None:
        with attempt():
            inward = find_direction(face, find_tucker_certificate(face.point.jacobian))
            if inward is not None:
                ledger.add(robinson_qualification(point, analysis.feasible, inward))
    if ledger.get("mfcq") is None:
        refute_qualification(analysis)


def is_irregular(analysis: Analysis) -> bool:
    """Tell whether the domain ends, a derivative is missing or MFCQ fails, at a kinked point not proved KKT."""
    face = analysis.face
    if analysis.point.on_edge:
        return True
    if face is None and not analysis.is_open:
        if _has_no_subgradients(analysis.point):
            return True
        raise OpenKink("a kink may or may not have subgradients that meet the KKT conditions")
    if face is None or analysis.ledger.get("kkt") is None:
        raise Undecided("it is open whether a point at a kink is a KKT point")
    if any(kink.side and sides - {0} for kink, sides in face.effects.items()):
        return True
    tucker = find_tucker_certificate(face.point.jacobian)
    inward = find_direction(face, tucker)
    if inward is not None and not inward.repeats:
        return False
    if inward is None and face.reformulation.blocks and find_relation(face, tucker) is None:
        raise Undecided("it is open whether MFCQ holds at a singular matrix")
    return True


def is_no_kkt_point(analysis: Analysis) -> bool:
    """Tell whether it is proved that the KKT conditions fail, or that a derivative which they need does not exist."""
    fact = analysis.ledger.get("kkt")
    return not fact.holds if fact else _has_no_subgradients(analysis.point) or _falls_along_a_line(analysis.point)


def _directions(size: int) -> list[Vector]:
    rng = random.Random(0)
    axes: list[Vector] = [{i: ONE} for i in range(min(size, MAX_LINES))]
    mixed = ({i: fmpq(rng.randint(-9, 9)) for i in range(size)} for _ in range(MAX_LINES))
    return [*axes, dict.fromkeys(range(size), ONE), *mixed]


def _change(point: Point, index: int, direction: Vector) -> AsymptoticSeries:
    """Return the change in a function along a line. This raises Undecided where the direction leaves the domain."""
    at = short_steps(point, direction)
    if point.on_edge:
        require(all(limit.admits(at.value(limit.node).side) for limit in point.form.domain), "outside the domain")
    change: AsymptoticSeries = at.value(point.node(index)) - point.value(index)
    return change


def _slope(change: AsymptoticSeries) -> Number:
    require(change.error is None or change.error < STEP, "the slope is not known")
    return change.terms.get(STEP, ZERO)


def _has_no_subgradients(point: Point) -> bool:
    """Tell whether a line shows an infinite slope, or a kink that is not convex."""
    directions = _directions(point.form.size)
    pairs = [(direction, scaled(direction, -ONE)) for direction in directions]
    if point.on_edge:  # Opposite directions may never both stay in the domain.
        pairs += [
            (d, combination([(ONE, directions[-MAX_LINES - 1]), (-ONE, d)])) for d in directions[: -MAX_LINES - 1]
        ]
    for index, pair in itertools.product((OBJECTIVE, *point.binding), pairs):
        if index != OBJECTIVE and point.form.rows[index].matrix is not None:
            continue
        changes = []
        for direction in pair:
            with attempt():
                changes.append(_change(point, index, direction))
        if any(change.terms and next(iter(change.terms)) > STEP for change in changes):
            return True
        with attempt():
            require(len(changes) == 2, "a slope is not known")
            whole = _change(point, index, combination((ONE, direction) for direction in pair))
            convexity = sign(_slope(changes[0]) + _slope(changes[1]) - _slope(whole))
            if convexity < 0 or (convexity and point.is_equality(index)):
                return True
    return False


def _falls_along_a_line(point: Point) -> bool:
    """Tell whether the objective falls at first order along a feasible line, which no multipliers would allow."""
    for direction in (scaled(d, side) for d in _directions(point.form.size) for side in (ONE, -ONE)):
        with attempt():
            is_feasible = is_feasible_curve(point.form, short_steps(point, direction))
            if is_feasible and sign(_slope(_change(point, OBJECTIVE, direction))) < 0:
                return True
    return False
