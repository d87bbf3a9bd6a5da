import itertools
import random

import numpy
import pytest
from flint import fmpq

from kktcheck.arithmetic.linear.quadratic import form_signs
from kktcheck.arithmetic.linear.vectors import quadratic
from tests.support.oracles import as_rows

pytestmark = pytest.mark.usefixtures("exact")

HORN = numpy.array([numpy.roll([1, -1, 1, 1, -1], k) for k in range(5)])


def least_sign(matrix, signed):
    """Kaplan's test, on each orthant: the least eigenvalue of a principal part with a positive eigenvector.

    A least zero or negative support has a simple eigenvalue there, and small integers keep floats far from doubt.
    """
    size, least = len(matrix), 1.0
    for sides in itertools.product(*([0, 1] if i in signed else [0, 1, -1] for i in range(size))):
        support = numpy.flatnonzero(sides)
        if len(support):
            values, vectors = numpy.linalg.eigh((matrix * numpy.outer(sides, sides))[numpy.ix_(support, support)])
            least = min([least, *values[abs(numpy.sign(vectors.round(9)).sum(axis=0)) == len(support)]])
    return numpy.sign(round(least, 9))


def checked_sign(form, signed=()):
    signs = form_signs(form, signed)
    for vector in [*signs.zeros, *filter(None, [signs.negative])]:
        assert any(vector.values())
        assert all(vector.get(i, 0) >= 0 for i in signed)
        assert quadratic(form, vector) < 0 if vector is signs.negative else quadratic(form, vector) == 0
    return -1 if signs.negative else 0 if signs.zeros else 1


def as_form(matrix):
    return dict(enumerate(as_rows(matrix.tolist())))


def test_signs_on_orthants_agree_with_eigenvalues():
    rng, seen = random.Random(0), set()
    for _ in range(300):
        size = rng.randint(1, 4)
        factor = numpy.array([[rng.randint(-2, 2) for _ in range(size)] for _ in range(rng.randint(1, size))])
        noise = numpy.triu([[rng.choice([0, 0, 0, 0, 1, 1, -1]) for _ in range(size)] for _ in range(size)], 1)
        matrix, signed = factor.T @ factor + noise + noise.T, [i for i in range(size) if rng.random() < 0.7]
        expected = least_sign(matrix, signed)
        assert checked_sign(as_form(matrix), signed) == expected, (matrix, signed)
        seen.add(expected)
    assert seen == {-1, 0, 1}


@pytest.mark.parametrize("side", [-1, 0, 1])
def test_horns_form_is_on_the_edge_of_copositivity(side):
    form = as_form(HORN)
    for i in form:
        form[i][i] += fmpq(side, 10**40)
    assert checked_sign(form, range(5)) == side
    assert checked_sign(form) == -1


@pytest.mark.parametrize("shift", [-1, 0, 1])
def test_large_forms_whose_signs_floats_guess(shift):
    factor = numpy.random.RandomState(0).randint(-3, 4, (24, 26))
    assert checked_sign(as_form(factor.T @ factor + shift * numpy.eye(26, dtype=int))) == shift
