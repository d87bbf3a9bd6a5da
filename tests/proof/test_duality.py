from kktcheck.proof.rules.completeness import complete_by_enumeration
from kktcheck.proof.rules.convexity import convex_constraints, convex_problem, slater_point
from kktcheck.proof.rules.duality import duality_by_derivation, saddle_point, slater_duality
from tests.support.rules import rejects
from tests.support.situations import at, first_order_facts, moved


def kkt(point):
    return first_order_facts(point)[0]


def premises(point):
    (constraints,) = convex_constraints(point.form, None)
    return constraints, *convex_problem(point.form, constraints, None), *slater_point(point.form, constraints, point)


def test_slaters_theorem_needs_both_premises_for_this_problem():
    point, other = at("x", "x >= 0"), at("x", "x >= 0")
    (constraints, convex, slater), (_, other_convex, other_slater) = premises(point), premises(other)
    (fact,) = slater_duality(point.form, convex, slater)
    assert (fact.subject, fact.holds, fact.rests_on_solver) == (point.form, True, False)
    for wrong in ((constraints, slater), (convex, constraints), (other_convex, slater), (convex, other_slater)):
        rejects(slater_duality, point.form, *wrong)


def test_a_saddle_point_needs_convexity_and_the_kkt_conditions():
    point = at("x", "x >= 0")
    (constraints, convex, _), inside = premises(point), moved(point, 1, 0)
    (fact,) = saddle_point(point, convex, kkt(point))
    assert (fact.subject, fact.holds, fact.rests_on_solver) == (point.form, True, False)
    rejects(saddle_point, point, constraints, kkt(point))
    rejects(saddle_point, inside, convex, kkt(inside))


def test_a_derivation_and_an_enumeration_are_on_trust():
    point = at("x", "x >= 0")
    facts = duality_by_derivation(point.form, False, "") + complete_by_enumeration(point.form, [kkt(point)], "")
    assert [(fact.holds, fact.rests_on_solver) for fact in facts] == [(False, True), (True, True)]


def test_a_complete_list_holds_only_kkt_points_of_its_problem():
    point = at("x", "x >= 0")
    rejects(complete_by_enumeration, point.form, [kkt(moved(point, 1, 0))], "")
    rejects(complete_by_enumeration, point.form, [kkt(at("x", "x >= 0"))], "")
