"""Each rule refuses a witness that misses one hypothesis of its theorem."""

from dataclasses import replace

import pytest
from flint import arb, fmpq

from kktcheck.arithmetic.numbers.functions import unknown
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.certificates.answers import BoxAnswer, Transcript
from kktcheck.proof.curvature.logarithms import in_logarithms
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.rules import (
    conic,
    convexity,
    directions,
    exclusion,
    first_order,
    global_bounds,
    higher_order,
    kkt_parts,
    pieces,
    second_order,
)
from kktcheck.proof.rules.convexity import NonconvexityWitness
from kktcheck.proof.rules.order_limit import Variant
from kktcheck.proof.witnesses.boxes import CommonDescent, IntervalTest
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation
from kktcheck.proof.witnesses.lifted_points import Cover, face_of
from kktcheck.search.engines.smt import Z3
from kktcheck.search.local.analysis import Analysis
from tests.support.rules import refuses
from tests.support.situations import active, at, feasible, full, moved, said, vector, window

ONE = fmpq(1)
EDGE = "x + y^2", "sqrt(x) <= 1"
"""The origin is the minimum, but only because the domain ends there. Every gradient that matters exists."""
CUSP = "x", "y >= 0", "y <= x^3"
KINKED_CONSTRAINT = "x", "abs(x) <= y"


def given(rule, *makers):
    """Applies the rule to a point, its feasibility, and what each maker gives for the point."""
    return lambda point: rule(point, feasible(point), *(make(point) for make in makers))


def solver(_):
    return Z3()


def kkt(point):
    return Analysis(point, Z3()).ledger["kkt"]


def multipliers(point):
    face = face_of(point)
    return ConicRelation(face, face.point.jacobian_with_objective, {OBJECTIVE: ONE})


def abnormal(weights):
    def make(point):
        face = face_of(point)
        return ConicRelation(face, face.point.jacobian, weights)

    return make


def standstill(point):
    face = face_of(point)
    return ConicDirection(face, face.point.jacobian_with_objective, {})


def inward(point):
    face = face_of(point)
    return ConicDirection(face, face.point.jacobian, dict.fromkeys(face.point.jacobian.basis, ONE))


def first_piece(point):
    return next(iter(Cover(point)))


def abnormal_as_kkt(point):
    relation = abnormal({1: ONE})(point)
    return first_order.kkt_conditions(point, feasible(point), relation, active(relation.face.point))


def global_on_each_piece(point):
    cover = Cover(point)
    premises = [replace(feasible(piece.point), statement="global_optimum") for piece in cover]
    return pieces.optimum_on_every_piece(point, feasible(point), cover, *premises)


def slater_point(point):
    (constraints,) = convexity.convex_constraints(point.form, None)
    return convexity.slater_point(point.form, constraints, point)


def best_of(*places):
    return lambda p: global_bounds.optimum_by_enumeration(p, feasible(p), [moved(p, *place) for place in places], "")


def hessian_sample(point):
    return convexity.nonconvex_function(point.form, NonconvexityWitness(OBJECTIVE, point, vector(1, 0)))


def chord_sample(point):
    return convexity.nonconvex_function(
        point.form, NonconvexityWitness(OBJECTIVE, moved(point, -2, 0), None, moved(point, 2, 0))
    )


def undecided_feasibility(point):
    return first_order.feasibility(Point(point.form, [unknown(lambda bits: arb(0, arb((1, -bits)))), ONE]))


AT_THE_ORIGIN = [
    (["x", "x <= 0"], undecided_feasibility, "too close to 0"),
    (["x", "x^2 = 1"], lambda p: first_order.licq_mfcq(p, active(p)), "an equality fails"),
    (["x", "x^2 = 1"], convexity.affine_constraints, "an equality fails"),
    (EDGE, given(second_order.second_order_sufficient, full, solver), "edge"),
    (EDGE, given(kkt_parts.failed_kkt_parts, kkt), "edge"),
    (EDGE, given(directions.abadie_by_qualification, active), "edge"),
    ([*EDGE, "x = 0", "y = 0"], given(directions.abadie_by_generators, active, lambda _: []), "edge"),
    (EDGE, lambda p: directions.descent_direction(p, vector(-1, 0)), "not inside the domain"),
    (EDGE, given(conic.constraint_nondegeneracy, face_of), "edge"),
    (["x"], given(second_order.second_order_sufficient, full, solver), "Fritz John"),
    (CUSP, given(second_order.second_order_necessary, full, solver), "not a KKT point"),
    (["x^2"], given(higher_order.feasible_ray, lambda _: vector(1, 0)), "gets worse"),
    (CUSP, abnormal_as_kkt, "weight is not 1"),
    (
        ["x^2 + y^2 - (x^2 + y^2)^(3/4)"],
        given(conic.conic_second_order_sufficient, multipliers),
        "no second derivative",
    ),
    (["abs(x)"], given(first_order.first_order_necessary, standstill), "does not fall"),
    (["norm([x, y])"], given(conic.no_conic_multipliers, first_piece, solver), "no subgradients"),
    (KINKED_CONSTRAINT, given(conic.constraint_nondegeneracy, face_of), "has a kink"),
    (KINKED_CONSTRAINT, given(conic.robinson_qualification, inward), "has a kink"),
    (["x", "x >= 0"], given(conic.robinson_qualification, standstill), "not inward"),
    (["x", "x = 0", "2x = 0"], given(conic.robinson_qualification, standstill), "dependent"),
    (["x", "x >= 0"], given(conic.abnormal_conic_multipliers, multipliers), "the objective has a weight"),
    (["x", "x >= 0"], given(conic.abnormal_conic_multipliers, abnormal({})), "every weight is 0"),
    (["-abs(x)"], global_on_each_piece, "the wrong premise"),
    (["-x^2", "sqrt(-x^2) <= 1"], hessian_sample, "edge"),
    (["-x^2", "log(x^2 - 1) <= 9"], chord_sample, "outside the domain"),
    (["x", "-sqrt(x) <= 1"], slater_point, "edge"),
    ([*EDGE, "y >= 0", "y <= 0"], lambda p: convexity.no_slater_point(p.form, active(p), None), "not inside"),
    (["x"], in_logarithms, "no variable is positive"),
    (["-x^2", "x^2 <= 1"], best_of((0, 0), (1, 0)), "a rival is better"),
    (["x"], best_of(), "there is no optimum"),
    (["x^4 + y^4"], lambda p: Variant(p, 0, [{}]), "no derivative"),
    (["x^4 + y^4"], lambda p: Variant(p, 2, [{(0, 0, 3): ONE}]), "other variables"),
    (["x^2"], lambda p: exclusion.box_by_enumeration(p, RoundingBox(p.coordinates, [None] * 2), []), "no other"),
]


@pytest.mark.parametrize(("problem", "apply", "complaint"), AT_THE_ORIGIN)
def test_a_missing_hypothesis(problem, apply, complaint):
    refuses(complaint, apply, at(*problem))


def test_a_step_out_of_the_domain_is_no_descent():
    point = at(*EDGE)
    assert said(pieces.nonsmooth_feasible_direction(point, feasible(point), vector(-1, 0))) == {"ray_feasible": False}


def test_negative_curvature_is_checked_along_the_direction_that_is_shown(monkeypatch):
    monkeypatch.setattr(second_order, "flat_direction", lambda *_, **__: vector(1, 0))
    refuses("not negative", given(second_order.second_order_necessary, full, solver), at("x^2"))


def cleared_by(step):
    return lambda point, box: exclusion.box_without_fritz_john_point(point, box, Transcript([BoxAnswer(step)]), 9)


def nearer_rival(point, box):
    return exclusion.box_with_nearer_critical_point(point, box, kkt(moved(point, fmpq(1238, 1000), 0)), Z3(), 9)


@pytest.mark.parametrize(
    ("problem", "apply", "complaint"),
    [
        (["(x - 1.23)^2"], lambda point, box: exclusion.box_by_enumeration(point, box, [point]), "holds one"),
        (["(x - 1.231)^2 * (x - 1.238)^2 + y^2"], nearer_rival, "could not be cleared"),
        (["x", "abs(x - 1.235) = y"], cleared_by(CommonDescent(vector(-1, 0))), "kink"),
        (["abs(x - 1.235) + x/2 + y^2"], cleared_by(IntervalTest("krawczyk")), "kink may cross"),
    ],
)
def test_a_rounding_box_that_is_not_shown_to_be_empty(problem, apply, complaint):
    point = at(*problem, x="1.23")
    refuses(complaint, apply, point, window(point, "1.23"))
