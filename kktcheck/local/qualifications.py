"""Constraint qualifications where a matrix is singular, or a constraint has a kink."""

from kktcheck.base.errors import Undecided
from kktcheck.engines.balance import find_balance
from kktcheck.local.alternatives import find_direction, find_relation
from kktcheck.local.analysis import Analysis, attempt
from kktcheck.proof.rules.conic import nondegeneracy, pinned_constraints, robinson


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
        return True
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
