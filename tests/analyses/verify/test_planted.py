"""Properties on generated problems. benchmarks/hunt.py runs many more."""

import itertools
import random
from dataclasses import replace

import pytest
import sympy

from tests.support.local_forms import CATALOGUE, t
from tests.support.planted import planted
from tests.support.verifying import verdict_only

SECONDS = 3
FORMS = [(make, size, verdict) for make, size, _, verdicts, _ in CATALOGUE for verdict in verdicts]


def side_near_zero(polynomial):
    return sympy.sign(sympy.Poly(polynomial, t).terms()[-1][1])


@pytest.mark.parametrize(("make", "size", "verdict"), [form for form in FORMS if form[2] != "YES"])
def test_each_planted_curve_is_feasible_and_does_what_its_verdict_needs(make, size, verdict):
    u = sympy.symbols(f"u:{size}")
    for seed in range(3):
        form = make(random.Random(seed), u, verdict)
        along = dict(zip(u, form.curve, strict=True))
        assert side_near_zero(form.objective.xreplace(along)) == (-1 if verdict == "NO" else 0)
        for constraint, relation in form.constraints:
            assert side_near_zero(constraint.xreplace(along)) in ((0,) if relation == "=" else (0, 1))


def test_a_seed_gives_the_same_problems_every_time():
    assert planted(3, 5).text == planted(3, 5).text != planted(4, 5).text


def test_no_answer_is_wrong_and_most_are_decided():
    # Short ones keep the suite quick; the benchmark takes them as they come.
    stream = (planted(0, index) for index in itertools.count())
    problems = itertools.islice((problem for problem in stream if len(problem.text) < 350), 24)
    grades = {problem.name: problem.grade(verdict_only(problem.text, SECONDS)) for problem in problems}
    assert [name for name, grade in grades.items() if grade == "wrong"] == []
    assert list(grades.values()).count("right") >= 18, grades


def renamed(problem):
    """The new names sort the other way round, and the variables are listed in that order."""
    names = dict(zip(problem.point, sympy.symbols("z y w c b a"), strict=False))
    return replace(
        problem,
        objective=problem.objective.xreplace(names),
        constraints=tuple((c.xreplace(names), relation) for c, relation in problem.constraints),
        point={names[x]: value for x, value in reversed(problem.point.items())},
    )


def reordered(problem):
    return replace(problem, constraints=problem.constraints[::-1])


def scaled(problem):
    factors = [sympy.Rational(-1, 1000), -7, -(10**12)]
    flipped = {">=": "<=", "=": "="}
    rows = [(c * factors[k % 3], flipped[relation]) for k, (c, relation) in enumerate(problem.constraints)]
    return replace(problem, constraints=tuple(rows))


def maximised(problem):
    return replace(problem, objective=-problem.objective, maximize=True)


def answers(problem):
    report = verdict_only(problem.text, 30)
    facts = report.local_optimum, report.feasible, report.kkt, report.multipliers_unique, report.strict_complementarity
    return problem.grade(report), report.verdict, len(report.active_set), [fact.holds for fact in facts]


@pytest.mark.parametrize("index", range(8))
def test_answers_do_not_depend_on_how_the_problem_is_written(index):
    candidates = (planted(f"rewritten-{index}", k) for k in range(1000))
    problem = next(p for p in candidates if len(p.constraints) >= 2 and len(p.text) < 700)
    original = answers(problem)
    assert original[0] == "right"
    for rewrite in (renamed, reordered, scaled, maximised):
        assert answers(rewrite(problem)) == original, rewrite.__name__


@pytest.mark.parametrize(
    ("seed", "index"),
    [
        pytest.param(20270102, 557, id="a zero test inside a root's own equations"),
        pytest.param(20270102, 804, id="a form with irrational coefficients that barely dips below zero"),
        pytest.param(918273, 1242, id="a curve that starts beyond the first precision tried"),
    ],
)
def test_hard_problems_are_decided(seed, index):
    problem = planted(seed, index)
    assert problem.grade(verdict_only(problem.text, 60)) == "right"
