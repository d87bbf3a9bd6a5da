"""The positive semidefinite square root of a constant matrix."""

import itertools

from flint import fmpq, fmpq_mat, fmpq_poly

from kktcheck.base import limits
from kktcheck.base.errors import Fault
from kktcheck.model.atoms import RealRoot
from kktcheck.readers.expressions.arrays import Array, entrywise, single, transpose
from kktcheck.readers.expressions.matrices import as_rational, diagonal, side_of_square
from kktcheck.readers.expressions.numbers import ZERO, Entry, expression, is_constant, sign
from kktcheck.readers.expressions.scalars import Arithmetic, add, multiply, subtract
from kktcheck.readers.expressions.sparse import dense, nonzeros

_HALF = fmpq(1, 2)
_NOT_SEMIDEFINITE = "needs a positive semidefinite matrix, and this one has a negative eigenvalue."


def square_root(arithmetic: Arithmetic, matrix: Array) -> Array:
    side = side_of_square(matrix)
    if not all(map(arithmetic.is_fixed, matrix.entries)) or list(matrix.entries) != transpose(matrix).entries:
        raise Fault("needs a constant symmetric matrix.")

    def root(value: Entry) -> Entry:
        if is_constant(value) and sign(value) < 0:
            raise Fault(_NOT_SEMIDEFINITE)
        return arithmetic.power(value, _HALF)

    if all(position % (side + 1) == 0 for position in nonzeros(matrix)):
        return dense(diagonal(entrywise(root, dense(diagonal(matrix)))))
    if matrix.is_rational:
        minimal = as_rational(matrix).minpoly()
        if side > 2 or len(minimal.factor()[1]) == 2:
            return _as_polynomial(arithmetic, as_rational(matrix), minimal)
    if side != 2:
        raise Fault("has no closed form here: `sqrtm` takes rational, diagonal and 2 by 2 matrices.")
    a, b, _, d = matrix.entries
    root(add(a, d))  # Refuses a negative trace.
    shift = root(subtract(multiply(a, d), multiply(b, b)))
    scale = arithmetic.reciprocal(root(add(a, d, shift, shift)))
    return Array((2, 2), [multiply(value, scale) for value in (add(a, shift), b, b, add(d, shift))])


def _as_polynomial(arithmetic: Arithmetic, matrix: fmpq_mat, minimal: fmpq_poly) -> Array:
    """Lagrange's interpolation at the eigenvalues, worked once for all that share a minimal polynomial."""
    count, side, square = minimal.degree(), matrix.nrows(), fmpq_poly([0, 0, 1])
    if count > limits.EIGENVALUES:
        raise Fault(f"has more than the limit of {limits.EIGENVALUES} different eigenvalues.")
    if any(c * (-1) ** (count - k) < 0 for k, c in enumerate(minimal.coeffs())):
        raise Fault(_NOT_SEMIDEFINITE)
    weights: list[Entry] = [ZERO] * count
    for factor, _ in minimal(square).factor()[1]:
        sums = _power_sums(arithmetic, factor)
        scale, quotient = fmpq_poly([0, 1]) * minimal.derivative()(square).xgcd(factor)[1], fmpq_poly(0)
        for k in reversed(range(count)):
            quotient = (quotient * square + minimal[k + 1]) % factor
            weights[k] = add(weights[k], *map(multiply, (scale * quotient % factor).coeffs(), sums))
    powers = (Array((side, side), (matrix**k).entries()) for k in range(count))
    return entrywise(add, *(entrywise(multiply, single(w), power) for w, power in zip(weights, powers, strict=True)))


def _power_sums(arithmetic: Arithmetic, factor: fmpq_poly) -> list[Entry]:
    """Of the positive roots of an irreducible polynomial with real roots only, for the exponents below its degree."""
    degree, coefficients = factor.degree(), factor.coeffs()
    positive = sum(a * b < 0 for a, b in itertools.pairwise(filter(None, coefficients)))
    if positive == degree:
        sums: list[Entry] = [fmpq(degree)]
        for k in range(1, degree):
            earlier = (sums[k - i] * coefficients[degree - i] for i in range(1, k))
            sums.append(-sum(earlier, k * coefficients[degree - k]) / coefficients[degree])
        return sums
    roots: list[Entry] = [RealRoot(degree - k, *map(expression, coefficients[::-1])) for k in range(positive)]
    if degree == 2 and not coefficients[1]:
        roots = [arithmetic.power(-coefficients[0] / coefficients[2], _HALF)]
    return [add(*(arithmetic.power(root, fmpq(k)) for root in roots)) for k in range(degree)]
