import itertools
import random

import pytest
import sympy

from kktcheck.arithmetic.linear.rays import extreme_rays
from tests.support.oracles import as_matrix, as_rows


def normalised(ray):
    return tuple(ray / sum(ray))


@pytest.mark.usefixtures("exact")
@pytest.mark.parametrize("seed", range(20))
def test_rays_are_the_feasible_lines_where_enough_faces_meet(seed):
    rng = random.Random(seed)
    size = rng.randint(2, 4)
    table = [[rng.choice([-1, -1, 0, 1, 1, 2]) for _ in range(size)] for _ in range(rng.randint(1, 4))]
    faces, expected = sympy.Matrix([*sympy.eye(size).tolist(), *table]), set()
    for chosen in itertools.combinations(range(faces.rows), size - 1):
        line, *more = faces[list(chosen), :].nullspace()
        expected |= {normalised(ray) for ray in (line, -line) if not more and min(faces * ray) >= 0}
    found = [as_matrix([ray], size) for ray in extreme_rays(range(size), as_rows(table))]
    assert all(min(ray) >= 0 for ray in found)
    assert sorted(map(normalised, found)) == sorted(expected)
