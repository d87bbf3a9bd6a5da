import pytest

from kktcheck.proof.ledger import Contradiction, Ledger
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.consequences import implication, problem_implication
from kktcheck.proof.rules.convexity import convex_constraints
from kktcheck.proof.rules.directions import linearized_cone
from kktcheck.proof.rules.global_bounds import better_point
from kktcheck.proof.rules.solver import optimum_by_solver
from tests.support.rules import rejects
from tests.support.situations import at, feasible, moved, vector


class Liar(Oracle):
    def propose(self, size, conditions, limit):
        return [], True


def test_consequences_are_drawn_and_only_for_the_same_point():
    point = at("x", "x >= 1")
    ledger = Ledger(point)
    ledger.add([feasible(point)])
    assert {ledger.holds(name) for name in ("kkt", "local_optimum", "strict_optimum", "global_optimum")} == {False}
    assert ledger.holds("convex") is None
    rejects(implication, moved(point, 1, 0), feasible(point))


def test_a_better_point_far_away_says_nothing_of_the_local_verdict():
    point = at("x^2 + x^3")
    assert implication(point, *better_point(point, moved(point, -2, 0))) == []


def test_rules_that_disagree_stop_the_analysis():
    point = at("x")
    ledger = Ledger(point)
    ledger.add(better_point(point, moved(point, -1, 0)))
    with pytest.raises(Contradiction):
        ledger.add(optimum_by_solver(point, feasible(point), None, Liar()))


def test_a_fact_about_the_problem_serves_each_of_its_points_and_no_other():
    point = at("x", "x >= -1")
    (fact,) = convex_constraints(point.form, None)
    assert fact.subject is point.form
    assert Ledger(moved(point, 1, 0)).takes(fact)
    assert not Ledger(point.opposite).takes(fact)
    rejects(problem_implication, point.opposite.form, fact)
    rejects(lambda: fact.point)


def test_a_fact_about_a_direction_says_which():
    point, inward, outward = at("x", "x >= 0"), vector(1, 0), vector(-1, 0)
    (fact,) = linearized_cone(point, feasible(point), inward)
    assert (fact.subject.point, fact.subject.vector) == (point, inward)
    assert Ledger(point, inward).takes(fact)
    assert not any(ledger.takes(fact) for ledger in (Ledger(point), Ledger(point, outward)))
    assert not Ledger(moved(point, 1, 0), inward).takes(fact)
