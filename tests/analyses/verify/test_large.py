"""Problems that are just large enough for the methods that serve large ones."""

import json

import numpy as np
import pytest
from scipy.optimize import linprog

from benchmarks import large
from tests.support.verifying import mismatches, verify

SIZES = {
    large.dense_qp: 60,
    large.noisy_qp: 60,
    large.degenerate_lp: 44,
    large.sdp: 12,
    large.logistic: 33,
    large.eigenvector: 45,
    large.transport: 21,
    large.pendulum: 110,
    large.rosenbrock: 150,
    large.saddle: 150,
    large.entropy: 150,
}


@pytest.mark.parametrize("make", SIZES, ids=lambda make: make.__name__)
def test_the_planted_answer(make):
    text, expected = make(np.random.default_rng(0), SIZES[make])
    assert mismatches(verify(text), expected) == {}


def test_a_dense_degenerate_vertex_is_found_from_noisy_digits():
    text, expected = large.degenerate_lp(np.random.default_rng(0), SIZES[large.degenerate_lp])
    problem, _, point = text.rpartition("x: ")
    noisy = [x + 1e-9 for x in json.loads(point)]
    assert mismatches(verify(f"{problem}x: {noisy}"), expected | {"rounded": True}) == {}


def test_a_transport_plan_with_fewer_routes_than_a_basis():
    """Its cone of multipliers is one on which the presolve of HiGHS ran for minutes."""
    rng, n = np.random.default_rng(5), 25
    costs, supply = rng.uniform(1, 9, (n, n)).round(2), rng.integers(5, 30, n)
    demand, sums = rng.permutation(supply), np.vstack([np.kron(np.eye(n), np.ones(n)), np.tile(np.eye(n), n)])
    plan = linprog(costs.ravel(), A_eq=sums, b_eq=np.r_[supply, demand]).x.reshape(n, n) + 1e-12
    rows = ["x >= 0", f"x @ ones({n}) = {supply.tolist()}", f"x' @ ones({n}) = {demand.tolist()}"]
    text = large.file(f"matrix({n}, {n})", {"C": costs}, "sum(C .* x)", rows, plan.tolist())
    assert mismatches(verify(text), large.OPTIMUM) == {}


@pytest.mark.parametrize("make", [large.noisy_qp, large.degenerate_lp, large.entropy], ids=lambda make: make.__name__)
def test_a_changed_cost_is_noticed(make):
    text, _ = make(np.random.default_rng(0), SIZES[make])
    assert verify(text.replace("minimize: ", "minimize: 100000*x[1] + "))["verdict"] == "NO"
