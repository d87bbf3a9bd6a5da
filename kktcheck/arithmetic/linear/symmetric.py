"""Symmetric matrices, packed as their upper triangles, and their least eigenvalues."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, TypeVar, cast

from flint import arb, ctx, fmpq, fmpq_mat, fmpz, fmpz_mat, fmpz_poly

from kktcheck.arithmetic.linear.quadratic import form_signs
from kktcheck.arithmetic.linear.vectors import Matrix, sparse
from kktcheck.arithmetic.numbers.algebraic import real_roots
from kktcheck.arithmetic.numbers.ball import midpoint, remembered
from kktcheck.arithmetic.numbers.functions import unknown
from kktcheck.arithmetic.numbers.real import ONE, WORKING_BITS, ZERO, Scalar, enclose
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

T = TypeVar("T")
EXACT_SIDE = 4
"""Up to this order, the eigenvalues of a rational matrix are written exactly."""


def triangle(side: int) -> list[tuple[int, int]]:
    """Return the places of the packed entries."""
    return [(i, j) for i in range(side) for j in range(i, side)]


def side_of(entries: int) -> int:
    return (math.isqrt(8 * entries + 1) - 1) // 2


def table_of(entries: Sequence[T]) -> list[list[T]]:
    side = side_of(len(entries))
    at = dict(zip(triangle(side), entries, strict=True))
    return [[at[min(i, j), max(i, j)] for j in range(side)] for i in range(side)]


def unpacked(entries: Sequence[Scalar]) -> Matrix:
    return dict(enumerate(map(sparse, table_of(entries))))


def least_eigenvalue_ball(entries: Sequence[Scalar]) -> arb:
    """Enclose the least eigenvalue. By Weyl's inequality it is within the radii's largest row sum of the midpoints'."""
    check_time()
    balls = [enclose(x) for x in entries]
    largest = reduce(arb.max, (ball.abs_upper() for ball in balls))
    unit = midpoint((largest * arb((1, -ctx.prec))).upper()) or ONE
    whole = [(midpoint(ball) / unit).floor() for ball in balls]
    errors = table_of([ball.rad() + unit for ball in balls])
    reach = reduce(arb.max, (sum(row, arb(0)) for row in errors))
    return _least_root(table_of(whole), reach / unit) * unit + arb(0, reach.upper())


def _least_root(table: list[list[fmpz]], slack: arb) -> arb:
    """Bisect for the characteristic polynomial's least root. FLINT can take minutes to part a cluster of roots."""
    polynomial = fmpz_mat(table).charpoly()
    if len(table) <= 2:
        roots: Any = polynomial.complex_roots()
        return cast(arb, reduce(arb.min, (root.real for root, _ in roots)))

    def is_below_all(x: int) -> bool:
        """All roots are real, so Descartes's rule counts them."""
        check_time()
        return all(c * (-1) ** k > 0 for k, c in enumerate(polynomial(fmpz_poly([x, 1])).coeffs()[::-1]))

    import numpy

    rough = numpy.array([[int(x) / 2**ctx.prec for x in row] for row in table])
    guess, width = int(numpy.linalg.eigvalsh(rough)[0] * 2**60) << ctx.prec >> 60, 1 << ctx.prec >> 46 or 1
    while not is_below_all(guess - width) or is_below_all(guess + width):
        width *= 256
    low, high = guess - width, guess + width
    while high - low > max(1, min(abs(low), abs(high)) >> ctx.prec // 3) and not high - low < slack / 4:
        middle = (low + high) // 2
        low, high = (middle, high) if is_below_all(middle) else (low, middle)
    return arb(low).union(arb(high))


def least_eigenvalue(entries: Sequence[Scalar]) -> Scalar:
    """Return the least eigenvalue with its sign decided, or raise Undecided."""
    if len(entries) == 1:
        return entries[0]
    signs = form_signs(unpacked(entries))
    if signs.negative is None and signs.zeros:
        return ZERO
    if side_of(len(entries)) <= EXACT_SIDE and all(isinstance(x, fmpq) for x in entries):
        return real_roots(fmpq_mat(table_of(entries)).charpoly())[0]

    def enclosure(bits: int) -> arb:
        with suppress(Undecided):
            return least_eigenvalue_ball([enclose(x, bits if bits > WORKING_BITS else None) for x in entries])
        return arb.nan()

    return unknown(remembered(enclosure)).with_sign(1 if signs.negative is None else -1)
