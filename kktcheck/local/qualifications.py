"""Constraint qualifications where a matrix is singular, or a constraint has a kink."""

import random

from flint import fmpq

from kktcheck.algebra.vectors import Vector, scaled
from kktcheck.base.errors import Undecided
from kktcheck.calculus.asymptotics import STEP
from kktcheck.calculus.lines import short_steps
from kktcheck.calculus.point import OBJECTIVE, Point
from kktcheck.engines.balance import find_balance
from kktcheck.local.alternatives import find_direction, find_relation
from kktcheck.local.analysis import Analysis
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.real import ONE, ZERO, sign
from kktcheck.proof.rules.conic import nondegeneracy, pinned_constraints, robinson

MAX_LINES = 12


class OpenKink(Undecided):
    """A point has a kink that is not known to be convex, or not to be."""


def refute_qualification(analysis: Analysis) -> None:
    """Looks for multipliers that give the objective no weight."""
    face = analysis.face
    relation = None if face is None else find_relation(face, find_balance(face.point.frame))
    analysis.ledger.add([] if relation is None else pinned_constraints(analysis.point, analysis.feasible, relation))


def qualify_cones(analysis: Analysis) -> None:
    point, face, ledger = analysis.point, analysis.face, analysis.ledger
    if face is None or not face.chart.kernels:
        return
    ledger.add(nondegeneracy(point, analysis.feasible, face))
    if ledger.get("mfcq") is None:
        with attempt():
            inward = find_direction(face, find_balance(face.point.frame))
            ledger.add([] if inward is None else robinson(point, analysis.feasible, inward))
    if ledger.get("mfcq") is None:
        refute_qualification(analysis)


def is_irregular(analysis: Analysis) -> bool:
    """Whether a derivative is missing or MFCQ fails, at a kinked point that is not shown to be a KKT point."""
    face = analysis.face
    if face is None and not analysis.is_open:
        if analysis.point.on_edge or _has_no_subgradients(analysis.point):
            return True
        raise OpenKink("a kink may or may not have subgradients that meet the KKT conditions")
    if face is None or analysis.ledger.get("kkt") is None:
        raise Undecided("it is open whether a point at a kink is a KKT point")
    if any(kink.side and sides - {0} for kink, sides in face.effects.items()):
        return True
    balance = find_balance(face.point.frame)
    inward = find_direction(face, balance)
    if inward is not None and not inward.repeats:
        return False
    if inward is None and face.chart.blocks and find_relation(face, balance) is None:
        raise Undecided("it is open whether MFCQ holds at a singular matrix")
    return True


def _has_no_subgradients(point: Point) -> bool:
    """Whether a line shows an infinite slope, or a kink that is not convex. One that looks so may be convex."""
    size, rng = point.form.size, random.Random(0)
    axes: list[Vector] = [{i: ONE} for i in range(min(size, MAX_LINES))]
    for direction in [*axes, *({i: fmpq(rng.randint(-9, 9)) for i in range(size)} for _ in range(MAX_LINES))]:
        ends = [short_steps(point, scaled(direction, side)) for side in (ONE, -ONE)]
        for index in (OBJECTIVE, *(i for i in point.binding if point.form.rows[i].matrix is None)):
            with attempt():
                changes = [at.value(point.node(index)) - point.value(index) for at in ends]
                if any(change.terms and next(iter(change.terms)) > STEP for change in changes):
                    return True
                bend = sign((changes[0] + changes[1]).terms.get(STEP, ZERO))
                if bend < 0 or (bend and point.is_equality(index)):
                    return True
    return False
