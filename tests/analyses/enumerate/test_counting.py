"""Lists that are complete because their complex roots were counted."""

import itertools
import random

import pytest
from flint import fmpq

from kktcheck.arithmetic.discs import Discs
from kktcheck.search.enumeration import counting
from tests.support.enumerating import coordinates, enumeration


def dense(seed, names, degree):
    rng = random.Random(seed)
    monomials = (m for d in range(1, degree + 1) for m in itertools.combinations_with_replacement(names, d))
    return " + ".join(f"({rng.choice([-5, -3, -2, -1, 1, 2, 4])})*{'*'.join(m)}" for m in monomials)


@pytest.mark.parametrize(
    ("size", "degrees", "count"),
    [(5, [4], 243), (6, [3, 2], 126), (4, [4, 2], 80), (3, [2, 1, 1], 1), (1, [3, 2, 2], 0)],
)
def test_generic_counts(size, degrees, count):
    assert counting.generic_count(size, degrees[0], degrees[1:]) == count


@pytest.mark.parametrize(
    "text",
    [
        f"minimize: {dense(1, 'xy', 5)}",
        f"minimize: {dense(2, 'xyz', 3)}\nconstraints: [x^2 + y^2 + z^2 <= 2, x + y >= -1]",
        f"maximize: {dense(3, 'xyz', 2)}\nconstraints: [{dense(4, 'xyz', 2)} = 1, x^2 + y^2 + z^2 <= 9]",
        # The top terms are degenerate, so roots are lost at infinity and the count is not reached.
        f"minimize: (x + y)^4 + {dense(5, 'xy', 3)}",
    ],
)
def test_counting_agrees_with_elimination(text, monkeypatch):
    exact = enumeration(text)
    monkeypatch.setattr(counting, "FEW_ROOTS", 3)
    counted = enumeration(text)
    assert counted["complete"] is exact["complete"] is True
    assert [report["verdict"] for report in counted["points"]] == [report["verdict"] for report in exact["points"]]
    for ours, theirs in zip(counted["points"], exact["points"], strict=True):
        assert coordinates(ours) == pytest.approx(coordinates(theirs))


def test_a_curve_of_solutions_keeps_the_count_from_being_reached(monkeypatch):
    monkeypatch.setattr(counting, "FEW_ROOTS", 3)
    found = enumeration("minimize: (x^2 + x*y + 2y^2 + x - 3)^2")
    assert (found["complete"], len(found["points"]), len(found["families"])) == (True, 1, 1)


def test_a_quartic_in_five_variables():
    found = enumeration(f"minimize: {dense(7, 'vwxyz', 4)}")
    assert (found["complete"], found["optimum"]["status"], len(found["points"]) % 2) == (True, "unbounded", 1)


@pytest.mark.usefixtures("exact")
@pytest.mark.parametrize(
    ("constant", "guesses", "real"),
    [
        (-1, [1, 1 + 1e-12, -1, 0.9], [True] * 2),
        (1, [1j, -1j], [False] * 2),
        (0, [0, 1e-9], []),
        (fmpq(1, 10**40), [0], []),
    ],
)
def test_a_disc_holds_one_simple_root_and_no_two_hold_the_same(constant, guesses, real):
    discs = Discs([{(2,): fmpq(1), (0,): fmpq(constant)}])
    for guess in guesses:
        discs.offer([complex(guess)])
    assert [disc.is_real for disc in discs.found] == real


def test_an_active_set_on_which_no_path_converges():
    found = enumeration("minimize: 2*(x-1)^2 + 3*(y-1)^2 - 2/1000*x^2 + 3*x^3\nconstraints: [(1 - 2*x*x)^3 <= 0]")
    assert (found["complete"], found["optimum"]["status"]) == (True, "unbounded")


def test_roots_outside_the_domain_of_a_slack_constraint():
    assert enumeration(f"minimize: {dense(3, 'xy', 8)}\nconstraints: [sqrt(x) <= 1]")["complete"] is True


def test_a_solution_whose_degree_is_beyond_the_solver():
    found = enumeration("minimize: w\nconstraints: [y^9 - y = 1, z^9 - z = 3, x = y*z + y]")
    assert (found["complete"], found["points"]) == (True, [])
