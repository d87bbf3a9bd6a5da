"""Certificates of version 1 are checked under the rule for digits that they were written with.

It measured the tolerance against a matrix's largest entry, moved exact coordinates beside a decimal, and let the last
digit be off by a unit either way. This rule says what a version 1 verdict is about, so for such a file it is trusted.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property, reduce

from flint import arb, fmpq

from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, enclose, sign
from kktcheck.model.problem import Problem
from kktcheck.proof.certificates.records import Proof
from kktcheck.proof.digits.rounding_box import NEGLIGIBLE, RoundingBox
from kktcheck.proof.digits.typed import numbers
from kktcheck.proof.fact import require


def rounding_box_of_version1(problem: Problem, proof: Proof) -> RoundingBox:
    """Return what the candidate stood for."""
    coordinates = problem.candidates[proof.candidate - 1]
    values, blank = numbers(coordinates), [None] * len(coordinates)
    position = {symbol: i for i, symbol in enumerate(problem.symbols)}
    peers: list[tuple[int, ...]] = [(i,) for i in range(len(values))]
    for matrix in (variable for variable in problem.variables if len(variable.shape) == 2):
        places = tuple(position[entry] for entry in matrix.entries)
        for i in places:
            peers[i] = places
    tolerance = fmpq(*problem.tolerance.as_integer_ratio())
    return _WideRoundingBox(values, blank, [c.digits for c in coordinates], tolerance, peers)


def _is_at_most(a: Number, b: Number) -> bool:
    """Tell whether |a| <= b, without asking for the sign of a."""
    return sign(b - a) >= 0 and sign(b + a) >= 0


@dataclass(frozen=True)
class _WideRoundingBox(RoundingBox):
    """`peers` lists, for each coordinate, those whose largest sets its size: all of its matrix, or itself."""

    digits: Sequence[Decimal | None]
    tolerance: fmpq
    peers: Sequence[Sequence[int]]

    @cached_property
    def fixed(self) -> dict[int, Number]:
        is_exact = not self.tolerance or all(digits is None for digits in self.digits)
        return dict(enumerate(self.values)) if is_exact else {}

    def _last_place(self, i: int) -> tuple[fmpq, bool]:
        """Return how far the digits allow the value to be, and whether that distance itself is allowed."""
        digits = self.digits[i]
        if digits is None:
            return ZERO, True
        exponent = int(digits.as_tuple().exponent)
        if len(digits.as_tuple().digits) >= 3:
            return fmpq(10) ** exponent, False
        return fmpq(10) ** exponent / 2 if exponent <= -3 else ZERO, True

    def holds(self, point: Sequence[Number]) -> bool:
        @cache
        def largest(first: int) -> Number:
            found = max((point[j] for j in self.peers[first]), key=lambda x: abs(enclose(x)).mid())
            return ZERO if _is_at_most(found, NEGLIGIBLE) else found * sign(found)

        def is_near(i: int) -> bool:
            gap, (reach, closed), size = point[i] - self.values[i], self._last_place(i), largest(self.peers[i][0])
            if reach and _is_at_most(gap, reach) and (closed or sign(gap * gap - reach * reach) < 0):
                return True
            is_zero = _is_at_most(point[i], NEGLIGIBLE) and sign(size - 1) < 0
            return _is_at_most(gap, self.tolerance * (ONE if is_zero else size))

        return not self.is_exact and all(map(is_near, range(len(point))))

    @cached_property
    def _largest(self) -> dict[int, arb]:
        """For each group of peers, by its first, this is how large the digits allow one of them to be."""
        return {
            i: reduce(arb.max, (abs(enclose(self.values[j])) + self._last_place(j)[0] for j in group))
            for i, group in enumerate(self.peers)
            if group[0] == i
        }

    def pieces(self, i: int) -> list[arb]:
        typed, tolerance = enclose(self.values[i]), self.tolerance
        require(tolerance < 1, "with a tolerance of 1 or more the values are unbounded")
        reach = (self._largest[self.peers[i][0]] * tolerance / (1 - tolerance)).max(arb(self._last_place(i)[0]))
        near, zero = typed + arb(0, reach.upper()), arb(0, arb(NEGLIGIBLE).upper())
        if abs(typed) > tolerance + NEGLIGIBLE:
            return [near]
        return [near.union(zero)] if near.overlaps(zero) else [near, zero]
