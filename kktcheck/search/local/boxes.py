"""Chooses how to show that a box holds no Fritz John point, or where to cut it."""

from collections.abc import Sequence

from flint import arb

from kktcheck.base.budget import suppress_undecided
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.witnesses.boxes import Bisection, Box, Clearance, CommonDescent, IntervalTest
from kktcheck.search.engines.tucker import Steering


def find_clearance(box: Box, steer: Steering) -> Clearance | None:
    for test in (IntervalTest("infeasible"), IntervalTest("krawczyk")):
        with suppress_undecided():
            if box.is_cleared_by(test):
                return test
    if box.may_meet_edge:
        return None
    with suppress_undecided():
        descent = CommonDescent(steer(box.gradients))
        if box.is_cleared_by(descent):
            return descent
    return None


def is_clear(box: Box, steer: Steering) -> bool:
    return find_clearance(box, steer) is not None


def widest(rounding_box: RoundingBox, pieces: Sequence[Sequence[arb]]) -> Bisection:
    """Choose a coordinate that is still in several pieces, or else the one that has been cut least."""
    radii = {i: ball.rad() for i, ball in enumerate(rounding_box.hull()) if i not in rounding_box.fixed}
    return Bisection(max(radii, key=lambda i: (len(pieces[i]), float(pieces[i][0].rad() / radii[i]))))
