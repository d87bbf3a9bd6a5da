"""The reasons of `verify`, in the states where a careless one would be false."""

import io

import pytest
from flint import fmpq

from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.model.standard_form import standard_form
from kktcheck.proof.digits.typed import typed_point
from kktcheck.proof.rules.global_bounds import generalized_convexity, lagrangian_sufficient
from kktcheck.proof.rules.higher_order import feasible_ray
from kktcheck.readers.problem_file import parse_problem
from kktcheck.report.tables.table import TablePrinter
from kktcheck.search.engines.smt import Z3
from kktcheck.search.local.analysis import Analysis
from tests.support.verifying import reports

OUTSIDE = "but convexity is judged on the whole domain."
FOUR_BOWLS = "z >= 2*x*y - y^2/4, z >= x^2 - y^2, z >= y^2 - x^2, z >= -2*x*y - y^2/4"


def page(problem):
    out = io.StringIO()
    TablePrinter(out, out, width=1000, colour=False).reports(reports(problem.replace("; ", "\n")))
    return " ".join(out.getvalue().split())


@pytest.mark.parametrize(
    ("problem", "sentence"),
    [
        # The witness against convexity.
        ("minimize: x^3; constraints: [1 <= x <= 2]; candidate: [1]", f"That point violates c1.lower, {OUTSIDE}"),
        ("minimize: 1/x^2; constraints: [x <= -2]; candidate: [-3]", f"violates c1, {OUTSIDE}"),
        ("maximize: abs(x); candidate: [0]", "halfway between (1) and (-1) it lies below its chord."),
        ("minimize: x; constraints: [x^2 >= 1]; candidate: [1]", "written as h <= 0, the function h is not convex"),
        (
            "parameters: {a: real}; minimize: x^3; constraints: [x^2 >= a^2 + 1]; candidate: [0]",
            "judged on the whole domain",
        ),
        # A maximum.
        ("maximize: x^2; candidate: [0]", "Along the direction (1) the objective's curvature is 2."),
        ("maximize: -x^2; candidate: [0]", "sufficient yes The Hessian of f is negative definite."),
        ("maximize: -abs(x); candidate: [0]", "KKT point yes 0 is a subgradient of -f."),
        # No single choice of multipliers serves every direction.
        (
            f"minimize: z; constraints: [{FOUR_BOWLS}]; candidate: [0, 0, 0]",
            "For each critical direction, some valid multipliers make the Lagrangian's curvature positive.",
        ),
        # The lower bound's multiplier could be 1, but for complementarity.
        ("minimize: x; constraints: [-1 <= x <= 1]; candidate: [1]", "Stationarity and complementarity need the"),
        # Straight lines.
        ("minimize: -x^2; candidate: [0]", "Order 1: no direction improves the objective at this order,"),
        ("minimize: x; constraints: [x >= 0]; candidate: [0]", "worse in every direction of the linearized cone."),
        # The problem has a t of its own.
        ("minimize: t^3; candidate: [0]", "Along t = -s, for small s > 0, the objective changes by -s^3"),
        (
            "parameters: {t: positive}; maximize: t*x; constraints: [x <= 4]; candidate: [4]",
            "Relaxing c1 by a small s changes the optimal value by about t*s.",
        ),
    ],
)
def test_says(problem, sentence):
    assert sentence in page(problem)


@pytest.mark.parametrize(
    "problem",
    [
        "minimize: sin(x); constraints: [100 <= x <= 101]; candidate: [100]",
        "minimize: sin(x) + y^2; constraints: [100 <= x <= 101, y >= 1000]; candidate: [0, 0]",
        "minimize: x; constraints: [x^2 + y^2 = 2]; candidate: [-sqrt(2), 0]",
    ],
)
def test_a_feasible_witness_is_preferred(problem):
    (report,) = reports(problem.replace("; ", "\n"))
    assert report.convex.holds is False
    assert "whole domain" not in report.convex.reason


def test_an_infeasible_point_has_no_cone():
    assert "Linearized cone" not in page("minimize: x; constraints: [x >= 1]; candidate: [0]")


def analysed(problem):
    read = parse_problem(problem.replace("; ", "\n"))
    return Analysis(typed_point(read, standard_form(read), read.candidates[0])[0], Z3())


def test_a_step_is_a_multiple_of_its_direction():
    with fresh_numbers():
        at = analysed("minimize: x + y; candidate: [0, 0]")
        (fact,) = feasible_ray(at.point, at.feasible, {0: fmpq(-3), 1: fmpq(-4)})
    assert fact.reason.endswith("the step t*(-3, -4) stays feasible and changes the objective by about -7*t.")


def test_a_lagrangian_may_be_least_only_where_feasible():
    with fresh_numbers():
        at = analysed("minimize: x*y; constraints: [x >= 0, y >= 0]; candidate: [0, 0]")
        (fact,) = lagrangian_sufficient(at.point, at.feasible, at.critical_cone, at.linearized_cone, None)
    assert fact.reason.endswith("Among feasible points, it is least here.")


def test_a_constraint_with_no_weight_is_not_called_convex():
    with fresh_numbers():
        at = analysed("minimize: sqrt(x); constraints: [x >= 1, sin(x) >= 0]; candidate: [1]")
        (fact,) = generalized_convexity(at.point, at.feasible, at.critical_cone)
    assert "each term of the Lagrangian is convex" in fact.reason
