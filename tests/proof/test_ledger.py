import pytest

from kktcheck.proof.ledger import Contradiction, Ledger
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.consequences import consequences
from kktcheck.proof.rules.global_bounds import better_point
from kktcheck.proof.rules.solver import no_rival
from tests.support.rules import rejects
from tests.support.situations import at, feasible, moved


class Liar(Oracle):
    def propose(self, size, conditions, limit):
        return [], True


def test_consequences_are_drawn_and_only_for_the_same_point():
    point = at("x", "x >= 1")
    ledger = Ledger(point)
    ledger.add([feasible(point)])
    assert {ledger.holds(name) for name in ("kkt", "local_optimum", "strict_optimum", "global_optimum")} == {False}
    assert ledger.holds("convex") is None
    rejects(consequences, moved(point, 1, 0), feasible(point))


def test_a_better_point_far_away_says_nothing_of_the_local_verdict():
    point = at("x^2 + x^3")
    assert consequences(point, *better_point(point, moved(point, -2, 0))) == []


def test_rules_that_disagree_stop_the_analysis():
    point = at("x")
    ledger = Ledger(point)
    ledger.add(better_point(point, moved(point, -1, 0)))
    with pytest.raises(Contradiction):
        ledger.add(no_rival(point, feasible(point), None, Liar()))
