"""Each kind of witness that an oracle proposes is accepted where it is true, and rejected where it is false."""

import pytest
from flint import fmpq

from kktcheck.arithmetic.numbers import functions
from kktcheck.proof.certificates.answers import (
    FormAnswer,
    NonnegativityAnswer,
    RedundancyAnswer,
    ResolutionAnswer,
    Transcript,
)
from kktcheck.proof.curvature.composition import CONVEX
from kktcheck.proof.curvature.regions import domain_region
from kktcheck.proof.germs.bounds import Nonnegativity
from kktcheck.proof.germs.branches import Redundancy
from kktcheck.proof.germs.orthant import Direct, Factorization, OnGroup, OnVariable, Positivity
from kktcheck.proof.germs.resolution import BlowUps, LeadingForms, Resolution, SecondForm
from kktcheck.proof.rules import higher_order as rules
from kktcheck.proof.witnesses.forms import (
    Charts,
    Copositivity,
    FormSystem,
    Margin,
    MeansInequality,
    NonzeroSolution,
    SumOfSquares,
)
from kktcheck.search.engines.smt import Z3
from tests.support.rules import rejects
from tests.support.situations import at, feasible

ONE = fmpq(1)
X, Y = {(1, 0): ONE}, {(0, 1): ONE}
MEANS, ROOTS, TERMS = MeansInequality(0), Charts(()), Direct("terms")


def quartic(middle):
    """Return x^4 + middle*x^2*y^2 + y^4 <= 0, which has a nonzero solution just if middle <= -2."""
    return FormSystem(2, [({(4, 0): ONE, (2, 2): ONE * middle, (0, 4): ONE}, "<=")])


def quadratic(middle):
    return FormSystem(2, [({(2, 0): ONE, (1, 1): ONE * middle, (0, 2): ONE}, "<=")], signed=[0, 1])


def squares(off_diagonal):
    return SumOfSquares([(2, 0), (0, 2)], {0: {0: ONE, 1: off_diagonal}, 1: {0: off_diagonal, 1: ONE}})


def solve(system, witness):
    return system.solve(Transcript([FormAnswer(witness)]))


def test_a_ray_must_be_a_nonzero_solution():
    assert solve(quartic(-2), NonzeroSolution([ONE, ONE])) == [1, 1]
    for ray in ([1, 2], [0, 0], [1, 1, 0]):
        rejects(solve, quartic(-2), NonzeroSolution(list(map(fmpq, ray))))
    rejects(solve, quadratic(3), NonzeroSolution([ONE, -ONE]))


@pytest.mark.parametrize("witness", [MEANS, ROOTS, squares(-ONE / 2)])
def test_no_solution(witness):
    assert solve(quartic(-1), witness) is None
    rejects(solve, quartic(-2), witness)
    rejects(solve, FormSystem(2, [(quartic(-1).forms[0][0], "!=")]), witness)


def test_a_gram_matrix_must_be_definite_and_reach_every_variable():
    rejects(solve, quartic(-2), squares(-ONE))
    rejects(solve, FormSystem(2, [({(4, 0): ONE}, "<=")]), SumOfSquares([(2, 0)], {0: {0: ONE}}))


def test_copositivity():
    assert solve(quadratic(3), Copositivity(0)) is None
    rejects(solve, quadratic(-2), Copositivity(0))
    rejects(solve, FormSystem(1, [({(2,): ONE, (4,): -ONE}, "<=")]), Copositivity(0))


def test_a_margin_needs_the_solvers_word():
    root = functions.power(fmpq(2), ONE / 2)
    quartic(-root).require_empty(Margin(24), Z3())
    rejects(quartic(-root).require_empty, Margin(24), Z3(is_believed=False))
    rejects(quartic(-2 * root).require_empty, Margin(24), Z3())


def test_a_chart_that_is_no_line_needs_the_solvers_word():
    system = FormSystem(3, [({(2, 0, 0): ONE, (0, 2, 0): ONE, (0, 0, 2): ONE}, "<=")])
    system.require_empty(Charts([0, 1]), Z3())
    rejects(solve, system, Charts([0, 1]))
    rejects(solve, system, ROOTS)


def growth(point, resolution, precision=8):
    return rules.higher_order_sufficient(point, feasible(point), precision, Transcript([ResolutionAnswer(resolution)]))


def test_weights():
    resolution = Resolution((), (3, 2), LeadingForms(12, MEANS))
    assert growth(at("x^4 + y^6"), resolution)[0].order == 6
    rejects(growth, at("x^4 - y^6"), resolution)
    rejects(growth, at("x^4 + y^6"), resolution, 5)
    rejects(growth, at("x^4 + y^6"), None)
    rejects(growth, at("x^4 + y^6"), resolution._replace(argument=None))
    for weights in ((0, 0), (-3, -2), (3,)):
        rejects(growth, at("x^4 + y^6"), resolution._replace(weights=weights))


def test_a_change_of_coordinates():
    def changed(*images):
        return Resolution([images], (1, 1), LeadingForms(4, MEANS))

    assert growth(at("(x - 9*y)^4 + y^4"), changed(X | {(0, 1): fmpq(9)}, Y))
    rejects(growth, at("x^4"), changed(X, X))
    rejects(growth, at("x^4 + y^4"), changed(X, X))
    rejects(growth, at("x^4 + y^4"), changed(X | {(0, 0): ONE}, Y))
    rejects(growth, at("x^4 + y^4"), changed(X))
    flipped = Resolution([[{(1, 0): -ONE}, Y]], (4, 3), LeadingForms(12, MEANS))
    rejects(growth, at("-x^3 + y^4", "x >= 0"), flipped)


def test_the_second_form():
    resolution = Resolution((), (1, 1), SecondForm(ROOTS, ROOTS))
    assert growth(at("x^2*y^2 + x^6 + y^6"), resolution)
    rejects(growth, at("x^2*y^2 + x^6 - y^6"), resolution)
    rejects(growth, at("-x^2*y^2 + x^6 + y^6"), resolution)
    rejects(growth, at("x^2*y^2"), resolution)


def test_each_ray_needs_its_blow_up():
    point, oracle = at("x^2*y^2 + x^6 + y^8"), Transcript((), Z3())
    rules.higher_order_sufficient(point, feasible(point), 12, oracle)
    ((resolution,),) = oracle.answers
    assert growth(point, resolution, 12)
    rejects(growth, at("x^2*y^2 + x^6 - y^8"), resolution, 12)
    for inner in (resolution.argument.resolutions[:-1], ()):
        rejects(growth, point, resolution._replace(argument=BlowUps(ROOTS, inner)), 12)


def nonnegative(objective, witness):
    point = at(objective)
    return rules.nonnegative_terms(point, feasible(point), Transcript([NonnegativityAnswer(witness)]))


@pytest.mark.parametrize(
    ("steps", "true", "false"),
    [
        ([TERMS], "x^2 + y^4", "x^2 + y^3"),
        ([OnVariable("dominance", 0), TERMS], "x^2 - x^3", "x^3 - x^2"),
        ([OnVariable("split", 0), TERMS, TERMS], "x^2 + y^2", "x^2 - y^2"),
        ([OnVariable("square", 0), TERMS], "x^2 + x*y + y^2", "-x^2 + 2*x*y - y^2"),
        ([OnGroup([0]), TERMS, TERMS], "x^2 + y^2", "y^2 - x^2"),
        ([Factorization(())], "x^2*y^2 - x^3*y^2", "x^3*y^2 - x^2*y^2"),
        ([Factorization([1]), TERMS], "x^4 + x^2*y^2", "-x^4 - x^2*y^2"),
        ([Positivity(4, Resolution((), (1, 1), LeadingForms(4, MEANS)))], "x^4 - x^3*y + y^4", "x^4 - 3*x^3*y + y^4"),
    ],
)
def test_steps_of_nonnegativity(steps, true, false):
    assert nonnegative(true, Nonnegativity("expanded", (), [steps]))
    rejects(nonnegative, false, Nonnegativity("expanded", (), [steps]))
    rejects(nonnegative, true, Nonnegativity("expanded", (), [steps[:-1]]))


def test_a_step_by_the_solver_needs_its_word():
    rejects(nonnegative, "x^2", Nonnegativity("expanded", (), [[Direct("solver")]]))


def test_the_signs_of_factors():
    witness = Nonnegativity("factors", [1], [[TERMS]])
    assert nonnegative("sin(x^2 + y^2)", witness)
    rejects(nonnegative, "-sin(x^2 + y^2)", witness)
    rejects(nonnegative, "sin(x^2 - y^2)", witness)
    rejects(nonnegative, "sin(x^2 - y^2)", Nonnegativity("factors", (), ()))


def test_a_redundant_condition():
    def branches(point, condition=1, sign=-1):
        witness = Redundancy(condition, sign, Nonnegativity("blocks", (), [[TERMS]]))
        return rules.feasible_branches(point, Transcript([RedundancyAnswer(witness)]))

    assert list(map(len, branches(at("x", "x >= 0", "x + y^2 >= 0")))) == [1]
    rejects(branches, at("x", "x >= 0", "x - y^2 >= 0"))
    rejects(branches, at("x", "x >= 0", "x + y^2 >= 0"), 1, 1)
    rejects(branches, at("x", "x >= 0", "x + y^2 >= 0"), 2)


@pytest.mark.parametrize("grouping", ["each", "together", "whole"])
def test_a_grouping_of_terms(grouping):
    def is_convex(objective):
        form = at(objective).form
        return domain_region(form).hessians_bend(form.objective, CONVEX, grouping, Z3())

    assert is_convex("x^4 + x^3 + x^2") is (grouping == "whole")
    assert not is_convex("x^4 + 2*x^3 + x^2")
