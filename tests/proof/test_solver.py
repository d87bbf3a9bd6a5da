from flint import fmpq

from kktcheck.proof.oracle import Oracle, feasibility_conditions
from kktcheck.proof.rules.consequences import implication
from kktcheck.proof.rules.solver import optimum_by_solver, strict_optimum_by_solver
from kktcheck.search.engines.smt import Z3
from tests.support.rules import rejects, separates
from tests.support.situations import at, feasible, pair


class Scripted(Oracle):
    def __init__(self, points, complete):
        self.answer = points, complete

    def propose(self, size, conditions, limit):
        return self.answer


def test_no_rival():
    point = at("x^2 + x^3")

    def apply(radius):
        return optimum_by_solver(point, feasible(point), radius, Z3())

    separates(apply, "local_optimum", True, fmpq(1, 2), fmpq(2), fmpq(0), fmpq(-1))
    rejects(apply, None)
    others = point, at("x^2", "x >= 1"), at("x^2 - y^2/10^40")
    separates(lambda p: optimum_by_solver(p, feasible(p), None, Z3()), "global_optimum", True, at("x^2"), *others)


def test_no_tie():
    def apply(point, radius=1):
        return strict_optimum_by_solver(point, feasible(point), fmpq(radius), Z3())

    separates(apply, "strict_optimum", True, at("abs(x) + y^4"), at("x^2"), at("y^2"), at("x^2 + y^3"))
    rejects(apply, at("x"), 0)


def test_a_solvers_point_is_checked_and_its_silence_proves_nothing():
    point = at("x^2", "x >= 0")
    rejects(Scripted([pair(-1, 0)], True).solve, 2, feasibility_conditions(point.form))
    rejects(optimum_by_solver, point, feasible(point), None, Scripted([], False))


def test_what_follows_from_a_solvers_word_says_so():
    point = at("x^2")
    (best,) = optimum_by_solver(point, feasible(point), None, Scripted([], True))
    assert [fact.rests_on_solver for fact in (feasible(point), best, *implication(point, best))] == [False, True, True]
