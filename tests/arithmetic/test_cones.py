"""One suite for all cones."""

import random

import numpy as np
import pytest
from flint import arb, fmpq

from kktcheck.arithmetic.linear.cones import NormCone, Semidefinite
from kktcheck.arithmetic.linear.symmetric import least_eigenvalue, least_eigenvalue_ball, table_of
from kktcheck.arithmetic.linear.vectors import dot, sparse
from kktcheck.arithmetic.numbers.real import enclose, sign

WEIGHTS = (fmpq(1), fmpq(4))
CONES = [Semidefinite(2), Semidefinite(3), Semidefinite(3).dual, *(NormCone(fmpq(p), WEIGHTS) for p in (2, 3, "3/2"))]

pytestmark = pytest.mark.usefixtures("exact")


def samples(cone):
    rng = random.Random(0)
    return [[rng.randint(-2, 2) + rng.randint(0, 4) * c for c in cone.centre] for _ in range(40)]


@pytest.mark.parametrize("cone", CONES)
def test_a_cone_and_its_dual_make_no_obtuse_angle(cone):
    members, duals = ([sparse(v) for v in samples(cone) if c.side(v) >= 0] for c in (cone, cone.dual))
    assert cone.side(cone.centre) == cone.dual.side(cone.centre) == 1
    assert min(sign(dot(member, dual)) for member in members for dual in duals) >= 0


@pytest.mark.parametrize("cone", CONES)
def test_a_vector_outside_the_dual_is_separated(cone):
    outside = [vector for vector in samples(cone) if cone.dual.side(vector) < 0][:8]
    assert outside
    for vector in outside:
        member = cone.separating(vector)
        assert cone.side(member) >= 0
        assert sign(dot(sparse(member), sparse(vector))) < 0


@pytest.mark.parametrize(
    ("cone", "dual", "member", "other"),
    [
        (Semidefinite(2), [1, 2, 1], [1, -1, 1], [1, 1, 1]),
        (NormCone(fmpq(2), WEIGHTS), [5, 3, 8], [5, -3, -2], [5, 3, 2]),
    ],
)
def test_a_face_holds_the_members_at_right_angles(cone, dual, member, other):
    face = cone.face([fmpq(x) for x in dual])
    assert not any(sign(dot(row, sparse(map(fmpq, member)))) for row in face)
    assert any(sign(dot(row, sparse(map(fmpq, other)))) for row in face)


@pytest.mark.parametrize("side", [2, 4, 7])
def test_least_eigenvalues(side):
    rng = random.Random(side)
    entries = [fmpq(rng.randint(-9, 9), 7) for _ in range(side * (side + 1) // 2)]
    expected = np.linalg.eigvalsh(np.array(table_of([float(x) for x in entries])))[0]
    assert float(enclose(least_eigenvalue(entries))) == pytest.approx(expected)
    assert least_eigenvalue_ball([arb(x) + arb(0.01, 0.02) for x in entries]).contains(arb(expected))
