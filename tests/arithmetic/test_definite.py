import random

import pytest
import sympy
from flint import arb, fmpq

from kktcheck.arithmetic.linear.definite import is_evidently_positive
from kktcheck.arithmetic.linear.elimination import kernel
from kktcheck.arithmetic.linear.quadratic import signs_on
from tests.support.oracles import as_rows

pytestmark = pytest.mark.usefixtures("exact")


def chain(size, shift):
    """The Laplacian of a path, whose least eigenvalue is 0, plus `shift` on the diagonal."""
    form = {i: {j: fmpq(-1) for j in (i - 1, i + 1) if 0 <= j < size} for i in range(size)}
    return {i: row | {i: len(row) + shift} for i, row in form.items()}


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_the_exact_restriction(seed):
    rng, seen = random.Random(seed), set()
    for _ in range(60):
        size = rng.randint(2, 6)
        half = sympy.Matrix(size, size, lambda i, j: rng.choice([0, 1, 3] if i == j else [0, 0, 0, 1, -1]))
        form = dict(enumerate(as_rows((half + half.T).tolist())))
        normals = as_rows([[rng.randint(-1, 1) for _ in range(size)] for _ in range(rng.randrange(size))])
        is_positive = signs_on(form, kernel(normals, size)).is_positive
        assert is_evidently_positive(form, normals) == (is_positive and any(form.values()))
        seen.add(is_positive)
    assert seen == {True, False}


@pytest.mark.parametrize("shift", [fmpq(1, 10**30), fmpq(0), fmpq(-1, 10**70)])
def test_a_long_chain_is_positive_only_above_its_least_eigenvalue(shift):
    assert is_evidently_positive(chain(1000, shift), []) == (shift > 0)


def test_one_fixed_end_makes_a_chain_positive():
    assert is_evidently_positive(chain(1000, fmpq(0)), [{0: fmpq(1)}])
    assert not is_evidently_positive(chain(1000, fmpq(0)), [{0: fmpq(1), 1: fmpq(-1)}])


@pytest.mark.parametrize(("radius", "is_positive"), [(0.4, True), (0.6, False), (float("inf"), False)])
def test_every_form_in_the_balls_counts(radius, is_positive):
    entry = arb(0.5, radius)
    assert is_evidently_positive({0: {0: fmpq(1), 1: entry}, 1: {0: entry, 1: fmpq(1)}}, []) == is_positive
