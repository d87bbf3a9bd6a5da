"""Random linear, quadratic and conic programs."""

import random

import pytest
from flint import fmpq

from kktcheck.analyses.dual.values import Side, Values
from kktcheck.proof.ledger import Contradiction
from tests.support.dualising import as_float, duality, optimal_value


def table(rng, rows, columns):
    return [[rng.randint(-3, 4) for _ in range(columns)] for _ in range(rows)]


def symmetric(rng, side):
    square = table(rng, side, side)
    return [[square[min(i, j)][max(i, j)] for j in range(side)] for i in range(side)]


def program(rng, objective, more=(), **data):
    """Of either sense and convention, with affine constraints of each kind. It may be infeasible or unbounded."""
    data |= {"A": table(rng, 2, 3), "b": table(rng, 1, 2)[0], "c": table(rng, 1, 3)[0]}
    rows = [f"rows: A @ x {rng.choice(['<=', '>=', '='])} b", *more]
    rows += rng.choice([[], ["sign: x >= 0"], ["sign: x >= 0"], ["box: -1 <= x <= 2"]])
    sense = f"maximize: -({objective})" if rng.random() < 0.4 else f"minimize: {objective}"
    head = f"variables: {{x: vector(3)}}\nparameters: {data}\nconvention: {rng.choice(['plus', 'minus'])}\n"
    return f"{head}{sense}\nconstraints:\n" + "".join(f"  - {row}\n" for row in rows)


def linear(rng):
    return program(rng, "dot(c, x)")


def quadratic(rng):
    return program(rng, "sum((F @ x)^2)/2 + dot(c, x)", F=table(rng, rng.choice([2, 3]), 3))


def indefinite(rng):
    return program(rng, "dot(x, Q @ x) + dot(c, x)", Q=symmetric(rng, 3))


def second_order_cone(rng):
    return program(rng, "dot(c, x)", [f"ball: norm(x) <= {rng.randint(2, 4)}"])


def semidefinite(rng):
    data = {"C": symmetric(rng, 2), "B": symmetric(rng, 2)}
    rows = f"[trace(X) = 2, trace(B @ X) {rng.choice(['<=', '='])} {rng.randint(0, 3)}, X >> 0]"
    sense = rng.choice(["minimize", "maximize"])
    return f"variables: {{X: symmetric(2)}}\nparameters: {data}\n{sense}: trace(C @ X)\nconstraints: {rows}\n"


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("family", [linear, quadratic, indefinite, second_order_cone, semidefinite])
def test_weak_duality_and_the_written_dual(family, seed):
    text = family(random.Random(seed))
    found, side = duality(text, seconds=30), -1 if "maximize:" in text else 1
    primal, dual = as_float(found["primal_value"]), as_float(found["dual_value"])
    assert side * dual <= side * primal
    assert found["strong_duality"] is (dual == primal)
    assert optimal_value(found["dual_problem"]) == pytest.approx(dual)


@pytest.mark.parametrize("seed", range(20))
def test_the_dual_of_a_linear_programs_dual_has_its_value(seed):
    found = duality(linear(random.Random(100 + seed)))
    twice = duality(found["dual_problem"])
    assert (twice["dual_value"], twice["primal_value"]) == (found["primal_value"], found["dual_value"])


def test_a_dual_value_beyond_the_primal_one_stops_the_run(monkeypatch):
    monkeypatch.setattr(Values, "_by_saddle_point", lambda values: setattr(values, "dual", Side(fmpq(2), True)))
    with pytest.raises(Contradiction):
        duality("minimize: x^2\nconstraints: x >= 1\n")
