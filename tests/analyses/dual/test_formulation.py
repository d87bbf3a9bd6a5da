"""The dual that is solved and the dual that is printed come from the same items, and must be the same problem."""

import random
from contextlib import suppress

import pytest
from flint import fmpq

from kktcheck.analyses.dual.forms import lagrange_dual, wolfe_dual
from kktcheck.arithmetic.numbers.real import enclose, fresh_numbers
from kktcheck.base.budget import budget
from kktcheck.base.errors import Undecided
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.standard_form import standard_form
from kktcheck.readers.problem_file import parse_problem

HEAD = "variables: {x: vector(2)}\nparameters: {A: [[1, 2], [3, -1]], b: '[1, sqrt(2)]', slot_a: 3}\n"


@pytest.mark.parametrize(
    ("text", "derive"),
    [
        ("minimize: b @ x\nconstraints: [A @ x <= b, x >= 0]", lagrange_dual),
        ("maximize: -sum(exp(x))\nconstraints: A @ x >= slot_a", lagrange_dual),
        ("minimize: sum(x*log(x))\nconstraints: A @ x <= b\nconvention: minus", lagrange_dual),
        ("minimize: norm(A @ x - b) + sum(huber(x, 1))\nconstraints: sum(x) <= 1", lagrange_dual),
        ("minimize: x @ A @ x + x[1]\nconstraints: [x @ x <= 1, 'x[1]*x[2] <= 2']", lagrange_dual),
        ("minimize: sum(x)\nconstraints: ['[[x[1], 1], [1, x[2]]] >> 0']", lagrange_dual),
        ("minimize: x[1]^4 - log(x[2])\nconstraints: x[1] + x[2] <= pi", lagrange_dual),
        ("minimize: sum(sqrt(x)) + slot_a\nconstraints: A @ x <= b", lambda p, form, _: wolfe_dual(p, form)),
    ],
)
def test_the_printed_dual_is_the_one_that_is_solved(text, derive):
    problem, rng, compared = parse_problem(HEAD + text, need_candidate=False), random.Random(0), 0
    with fresh_numbers(), budget(20):
        forms = derive(problem, standard_form(problem), ())
        built, printed = forms.formulation.problem, parse_problem(forms.problem, need_candidate=False)
        assert (built.variables, built.maximize) == (printed.variables, printed.maximize)
        both = standard_form(built), standard_form(printed)
        for _ in range(60):
            coordinates = [fmpq(rng.randint(-2, 9), 7) for _ in built.symbols]
            one, other = (Point(form, coordinates) for form in both)
            assert (one.violated_domain_condition is None) == (other.violated_domain_condition is None)
            assert len(one.violations) == len(other.violations)
            with suppress(Undecided):
                assert enclose(one.value(OBJECTIVE)).overlaps(enclose(other.value(OBJECTIVE)))
                compared += 1
    assert compared
