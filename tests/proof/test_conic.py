"""The rules for kinks and cones turn down false witnesses."""

import pytest
from flint import fmpq

from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.reformulations.patterns import Pattern
from kktcheck.model.reformulations.smooth import Face
from kktcheck.proof.rules import conic, first_order, pieces
from kktcheck.proof.rules.exclusion import box_without_convex_optimum
from kktcheck.proof.rules.global_bounds import convex_on_feasible_set
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation
from kktcheck.proof.witnesses.lifted_points import Cover, Lowered, face_of
from kktcheck.search.convexity.functions import prove_convex
from kktcheck.search.engines.smt import Z3
from kktcheck.search.ladder.climb import settle
from kktcheck.search.local.analysis import Analysis
from tests.support.rules import rejects, separates
from tests.support.situations import active, at, feasible, full, moved, said, vector, window

PARABOLA, APEX = '"[[1, x], [x, y]] >> 0"', '"[[x, y], [y, 2x]] >> 0"'


def relation(point):
    face = face_of(point)
    return ConicRelation(face, face.point.jacobian_with_objective, {OBJECTIVE: fmpq(1)})


def along(point, *direction, with_objective=True):
    face = face_of(point)
    jacobian = face.point.jacobian_with_objective if with_objective else face.point.jacobian
    slopes = {i: sum(x * vector(*direction).get(j, 0) for j, x in jacobian.vectors[i].items()) for i in jacobian.basis}
    return ConicDirection(face, jacobian, {i: -fmpq(slope) for i, slope in slopes.items()})


def settled(point):
    analysis = Analysis(point, Z3())
    prove_convex(analysis, thorough=False)
    settle(analysis)
    return analysis.ledger


def test_multipliers_must_lie_in_their_cones():
    def apply(problem):
        point = at(*problem)
        found = relation(point)
        return first_order.kkt_conditions(point, feasible(point), found, full(found.face.point))

    false = [["norm([x, y]) + x + y"], ["abs(x) + 2x"], ["-abs(x)"], ["-y", PARABOLA], ["sqrt(x) + y^2"]]
    separates(apply, "kkt", True, ["norm([x, y]) + x/2 + y/2"], *false)


def test_growth_needs_the_curvature_of_the_cone():
    def apply(problem):
        point = at(*problem)
        return conic.conic_second_order_sufficient(point, feasible(point), relation(point))

    false = [["y - x^2", PARABOLA], ["y - 2x^2", PARABOLA], ["norm([x, y]) + x"], ["abs(x)^1.5 - x^2*2 + y^4"]]
    separates(apply, "strict_optimum", True, ["y - x^2/2", PARABOLA], *false)


def test_a_descent_must_stay_in_the_cone():
    def apply(problem):
        point = at(problem[0], APEX)
        return first_order.first_order_necessary(point, feasible(point), along(point, *problem[1:]))

    separates(apply, "kkt", False, ["x + y", 3, -4], ["x + y/2", 1, -3], ["x", -1, 0], ["x", 1, 0])


def test_a_direction_that_grazes_the_cone_gives_no_verdict():
    point = at("-x", '"[[x, y], [y, -x^2]] >> 0"')
    assert said(first_order.first_order_necessary(point, feasible(point), along(point, 1, 0))) == {"kkt": False}


def test_robinson_needs_an_inward_direction():
    def apply(matrix):
        point = at("x", matrix)
        return conic.robinson_qualification(point, feasible(point), along(point, 1, 0, with_objective=False))

    separates(apply, "mfcq", True, APEX, '"[[x, y], [y, 0]] >> 0"', '"[[x, y], [y, -x]] >> 0"')


def test_pinned_constraints_need_weights_in_the_cone():
    def apply(matrix):
        point = at("x", matrix)
        face = face_of(point)
        jacobian = active(face.point).jacobian
        return conic.abnormal_conic_multipliers(
            point, feasible(point), ConicRelation(face, jacobian, dict.fromkeys(jacobian.dependent, fmpq(1)))
        )

    separates(apply, "slater", False, '"[[x, y], [y, -x]] >> 0"', APEX, PARABOLA)


def test_the_solver_finds_multipliers_where_there_are_some():
    def apply(problem):
        point = at(*problem)
        return conic.no_conic_multipliers(point, feasible(point), face_of(point), Z3())

    separates(
        apply, "kkt", False, ["y", '"[[0, y], [y, x]] >> 0"'], ["x", '"[[0, y], [y, x]] >> 0"'], ["x + y/2", APEX]
    )


def test_a_face_says_nothing_for_a_multiplier_on_the_boundary():
    point = at("x - y^2", '"[[x, 0], [0, y]] >> 0"')
    found = relation(point)
    rejects(conic.second_order_on_face, point, feasible(point), found, settled(found.face.point)["sufficient"])


def test_every_piece_must_agree():
    point = at("y^2 - max(x, -x^2 - 2x)", "x <= 0")
    cover = Cover(point)
    facts = [settled(model.point)["local_optimum"] for model in cover]
    assert sorted(fact.holds for fact in facts) == [False, True]
    rejects(pieces.optimum_on_every_piece, point, feasible(point), cover, *facts)
    rejects(pieces.optimum_on_every_piece, point, feasible(point), cover, *(fact for fact in facts if fact.holds))


def test_a_bound_refutes_only_on_its_own_side():
    def apply(objective):
        point = at(objective)
        (model,) = Cover(point)
        return pieces.no_optimum_on_one_piece(point, feasible(point), model, settled(model.point)["local_optimum"])

    separates(apply, "local_optimum", False, "x*log(x)", "-x*log(x) - 2^30*x")


def test_a_line_must_be_feasible_and_improve():
    def apply(problem):
        point = at(*problem)
        return pieces.nonsmooth_feasible_ray(point, feasible(point), vector(1, 0))

    separates(apply, "local_optimum", False, ["-abs(x)"], ["abs(x)"], ["-abs(x)", PARABOLA], ["-sqrt(-x)"])


@pytest.mark.parametrize(("tied", "lifted"), [((0, 1), (0, 0, 1)), ((0,), (-1, 0))])
def test_a_lowered_point_must_have_its_pattern(tied, lifted):
    form = at("max(x, -x)").form
    reformulation = Face(form, Pattern({form.objective: [form.objective.children[k] for k in tied]}), ())
    rejects(Lowered, reformulation, Point(reformulation.form, [fmpq(x) for x in lifted]))


def test_an_optimum_elsewhere_must_be_the_only_one():
    def apply(problem):
        point = at(problem[0], x="1.23")
        best = settled(moved(point, problem[1], 0))
        return box_without_convex_optimum(
            point, window(point, "1.23"), best["kkt"], *filter(None, map(best.get, ("convex", "strict_optimum")))
        )

    false = [["abs(x) + abs(x - 2) + y^2", 0], ["(x*(x - 1.23))^2 + y^2", 0], ["abs(x - 1.231) + y^2", "1231/1000"]]
    separates(apply, "stands_for_optimum", False, ["abs(x) + y^2", 0], *false)


def test_a_local_optimum_is_global_only_on_a_convex_set():
    def apply(constraint):
        point = at("x + y^2", constraint)
        return convex_on_feasible_set(point, settled(point)["local_optimum"])

    separates(apply, "global_optimum", True, "abs(x - 1) <= 1", "abs(x + 1) >= 1")
