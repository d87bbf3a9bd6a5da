"""A dual function's formula, and each sentence round it, is true for all multipliers."""

import itertools
import math
import random

import pytest
from flint import fmpq

from kktcheck import cli
from kktcheck.analyses.dual.bracket import dual_function_at
from kktcheck.analyses.dual.forms import lagrange_dual
from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.standard_form import standard_form
from kktcheck.readers.problem_file import parse_problem
from tests.support.dualising import duality

FORMS = ["x", "y", "z", "x + y", "x + y + z", "y - z"]


@pytest.mark.parametrize(
    ("problem", "function", "where"),
    [
        ("minimize: (x + y)^2 + x + y\nconstraints: {a: (x + y + z)^2 <= 1}", "-a - 1/4", ["a >= 0"]),
        ("minimize: x^2 + x\nconstraints: {a: x*y <= 1}", "-a - 1/4", ["a >= 0", "a = 0"]),
    ],
)
def test_a_matrix_that_is_always_singular_is_not_inverted(problem, function, where):
    found = duality(problem + "\nclaims: {dual_function: -1/4 - a}")
    assert (found["dual_function"], found["finite_where"], found["note"]) == (function, where, None)
    assert found["claims"]["dual_function"]


def test_a_matrix_that_is_never_definite_is_not_inverted():
    found = duality("minimize: x\nconstraints: {a: x^2 - y^2 + x*y <= 1, b: x*y + 2*x^2 - 2*y^2 <= 1}")
    assert "inv" not in f"{found['dual_function']} {found['note']} {found['dual_problem']}"
    assert found["dual_value"]["exact"] == "-inf"


@pytest.mark.parametrize("seed", range(12))
def test_the_formula_of_a_singular_quadratic_is_its_infimum(seed):
    rng = random.Random(seed)

    def quadratic():
        u, v = rng.sample(FORMS, 2)
        return f"({u})*({rng.choice([u, u, u, v])}) + {rng.choice([0, 1, -2])}*({rng.choice([u, u, v])})"

    text = (
        f"variables: [x, y, z]\nminimize: {quadratic()}\nconstraints: {{a: {quadratic()} <= 1, b: {quadratic()} <= 2}}"
    )
    with fresh_numbers():
        problem = parse_problem(text, need_candidate=False)
        form = standard_form(problem)
        found = lagrange_dual(problem, form, ())
        if found.function is None:
            assert "inv" not in found.note
            return
        written = standard_form(found.function_formulation.problem)
        for multipliers in itertools.product(map(fmpq, (0, 1, 3)), repeat=2):
            point, least = Point(written, multipliers), dual_function_at(form, [[y] for y in multipliers])[0]
            if point.is_feasible:
                assert -point.value(OBJECTIVE) == least
            elif "strict" not in found.note:
                assert isinstance(least, float)
                assert least == -math.inf


@pytest.mark.parametrize(
    ("objective", "constraint", "words"),
    [
        ("x^2", "a: x >= 1", None),
        ("x", "a: x = 1", "-inf"),
        ("x + y^2", "a: x + y >= 1", "-inf, unless a multiplier has the wrong sign"),
        ("y^2 + x", "a: x^2 <= 1", "-inf, unless a multiplier has the wrong sign"),
        ("y^2 - x^2", "a: x^2 + x + y <= 1", "-inf, unless a multiplier has the wrong sign"),
    ],
)
def test_what_it_is_elsewhere(objective, constraint, words, capfd):
    cli.run(["dual", "--min", objective, "-c", constraint])
    lines = [line.split(None, 1) for line in capfd.readouterr().out.splitlines()]
    assert next((line[1] for line in lines if line[:1] == ["elsewhere"]), None) == words


def test_without_multipliers_no_sentence_has_them():
    found = duality("minimize: x^3")
    assert found["note"] == "The Lagrangian is unbounded below."
    assert duality("minimize: x^2")["dual_reason"] == "It is the primal value."


def test_wolfe_says_why_a_kink_stops_it():
    assert "it needs derivatives" in duality("minimize: abs(x)\nconstraints: x >= 1", wolfe=True)["note"]


def test_a_maximum_has_one_lagrangian(capfd):
    cli.run(["dual", "--max", "-x^2", "-c", "a: x >= 1"])
    assert [line.split("L =")[1].strip() for line in capfd.readouterr().out.splitlines() if "L =" in line] == [
        "-x^2 - a*(1 - x)"
    ]
