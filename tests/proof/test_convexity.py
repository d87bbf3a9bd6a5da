import pytest

from kktcheck.base.budget import OutOfTime
from kktcheck.model.point import OBJECTIVE
from kktcheck.proof.curvature import composition
from kktcheck.proof.curvature.regions import domain_region
from kktcheck.proof.rules import convexity as rules
from kktcheck.proof.rules.convexity import NonconvexityWitness
from kktcheck.proof.rules.first_order import licq_mfcq
from kktcheck.search.engines.smt import Z3
from kktcheck.search.engines.tucker import find_tucker_certificate
from tests.support.rules import rejects, separates
from tests.support.situations import active, at, feasible, full, moved, said, vector

DISK = "x^2 + y^2 <= 1"


def convex_constraints(point):
    return rules.convex_constraints(point.form, Z3())


def convex_problem(point):
    return rules.convex_problem(point.form, *convex_constraints(point), Z3())


def test_affine_constraints():
    true = at("x", "x + y >= 0", DISK)
    separates(rules.affine_constraints, "linear", True, true, at("x", "x*y = 0"), at("x", "abs(x) <= y"))


def test_curved_constraint():
    def apply(point):
        return rules.nonaffine_constraint(point, NonconvexityWitness(0, point, vector(1, 0)))

    separates(apply, "linear", False, at("x", "y >= x^2"), at("x", "y >= x"), at("x", DISK))


def test_no_qualification_is_stated_outside_the_domain():
    """These constraints are simplified to functions that have a value there."""
    affine, curved = at("x", "x*x/x >= 0"), at("x", "x^3/x <= y")
    rejects(rules.affine_constraints, affine)
    rejects(licq_mfcq, affine, active(affine))
    rejects(rules.nonaffine_constraint, curved, NonconvexityWitness(0, moved(curved, 1, 0), vector(1, 0)))


def test_convex_constraints():
    others = at("x", "x^2 + y^2 >= 1"), at("x", "x^2 + y^2 = 1"), at("x", DISK, "x^3 <= y")
    separates(convex_constraints, "convex_constraints", True, at("x", DISK, "x = y"), *others)


@pytest.mark.parametrize(
    ("convex", "look_alike"),
    [
        ("x^2 + 2*x*y + y^2", "x^2 + (2 + 10^(-40))*x*y + y^2"),
        ("x^4 + 6*x^2*y^2 + y^4", "x^4 + 7*x^2*y^2 + y^4"),
        ("exp(x^2)", "exp(-x^2)"),
        ("(x^2 + 1)^2", "(x^2 - 1)^2"),
        ("sqrt(1 + x^2)", "sqrt(1 + abs(x))"),
        ("max(x^2, y)", "min(x^2, y)"),
        ("-x^(1/3)*y^(2/3)", "-x^(2/3)*y^(2/3)"),
        ("log(exp(x) + exp(y))", "log(exp(x) - exp(y))"),
        ("x^(-1/2)", "x^(-2)"),
        ("x*log(x)", "x^2*log(x)"),
    ],
)
def test_convex_problem(convex, look_alike):
    separates(convex_problem, "convex", True, at(convex, x=2, y=1), at(look_alike, x=2, y=1))


def test_convex_problem_needs_its_premise():
    point = at("x", "x*y >= 0")
    rejects(rules.convex_problem, point.form, feasible(point), None)


@pytest.mark.parametrize("by_chord", [False, True])
def test_wrong_bend(by_chord):
    def apply(point, index=OBJECTIVE):
        shape = {"end": moved(point, -1, 0)} if by_chord else {"direction": vector(1, 0)}
        return rules.nonconvex_function(point.form, NonconvexityWitness(index, moved(point, -3, 0), **shape))

    separates(apply, "convex", False, at("x^3"), at("x^2"), at("x"), at("x^3", "x > 0"))
    separates(lambda point: apply(point, 0), "convex_constraints", False, at("x", "y = x^2"), at("x", "y >= x^2"))


def test_broken_domain():
    def apply(point):
        return rules.nonconvex_domain(point.form, moved(point, -1, 0), moved(point, 2, 0))

    separates(apply, "convex", False, at("1/x"), at("log(x)"), at("log(x + 2)"), at("x"))


def test_slater_point():
    def apply(inner):
        return rules.slater_point(inner.form, *convex_constraints(inner), inner)

    point = at("x", DISK, "y >= 0")
    separates(apply, "slater", True, at("x", DISK), point, at("x", DISK, x=2), at("x", DISK, "x = 1/2"), at("log(x)"))
    separates(apply, "slater_refined", True, point, moved(point, 1, 0))
    rejects(rules.slater_point, point.form, *convex_constraints(point), at("x"))
    rejects(rules.slater_point, point.form, feasible(point), point)


def test_no_slater_point():
    def apply(point, curved=None):
        return rules.no_slater_point(point.form, active(point), curved)

    pinned, optimal = at("x", "y >= 0", "y <= 0"), at("y", "y >= 0")
    separates(apply, "slater", False, pinned, optimal)
    curved = at("x", "y >= x^2", "y <= 0")
    separates(lambda p: apply(p, NonconvexityWitness(0, p, vector(1, 0))), "slater_refined", False, curved, pinned)
    rejects(apply, pinned, NonconvexityWitness(0, curved, vector(1, 0)))
    rejects(rules.no_slater_point, optimal.form, full(optimal), None)
    rejects(rules.no_slater_point, optimal.form, active(pinned), None)
    empty = at("x", "x >= 1", "x <= -1")
    assert said(rules.no_slater_point(empty.form, find_tucker_certificate(rules.Tangents(empty)), None)) == {
        "slater_refined": False
    }


def test_a_lack_of_time_is_not_remembered_as_an_answer(monkeypatch):
    def run_out(*_):
        raise OutOfTime("its share of the time ran out")

    form = at("x^2 + x*y + y^2").form
    region = domain_region(form)
    with monkeypatch.context() as patch, pytest.raises(OutOfTime):
        patch.setattr(composition, "form_signs", run_out)
        region.bends(form.objective, composition.CONVEX)
    assert region.bends(form.objective, composition.CONVEX)
