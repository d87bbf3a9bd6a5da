"""Proves simple complex roots of a square polynomial system with real coefficients, each in a disc of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import acb, acb_mat, arb

from kktcheck.arithmetic.coefficients import Exponents, Polynomial
from kktcheck.arithmetic.numbers.real import ZERO, enclose
from kktcheck.base.budget import check_time

RADII = (2.0**-26, 2.0**-36)
"""The radii are relative to the centre's largest coordinate."""


class Disc(NamedTuple):
    """A disc holds the points within `radius` of the centre in every coordinate."""

    centre: tuple[complex, ...]
    radius: float

    @property
    def is_real(self) -> bool:
        """The one root in a real disc is its own conjugate, and so is real. Any other disc here holds no real point."""
        return not any(z.imag for z in self.centre)

    def is_apart_from(self, other: "Disc") -> bool:
        """The factor 2 is far more than the rounding of floats."""
        return any(
            abs(a - b) > 2 * (self.radius + other.radius) for a, b in zip(self.centre, other.centre, strict=True)
        )


class Discs:
    """The discs that have been found so far are disjoint."""

    def __init__(self, polynomials: Sequence[Polynomial]) -> None:
        self.found: list[Disc] = []
        self._size = size = len(polynomials)
        rows = [*polynomials, *(_derivative(p, j) for p in polynomials for j in range(size))]
        self._monomials = sorted({e for p in rows for e in p})
        self._table = acb_mat([[enclose(p.get(e, ZERO)) for e in self._monomials] for p in rows])

    def offer(self, guess: Sequence[complex]) -> None:
        check_time()
        for radius in (share * max(1, *map(abs, guess)) for share in RADII):
            is_complex = any(abs(z.imag) > 2 * radius for z in guess)
            disc = Disc(tuple(z if is_complex else complex(z.real) for z in guess), radius)
            if all(map(disc.is_apart_from, self.found)) and self._holds_one_root(disc):
                mirror = Disc(tuple(z.conjugate() for z in disc.centre), radius)
                self.found += [disc, mirror] if is_complex else [disc]
                return

    def _at(self, z: Sequence[acb]) -> list[acb]:
        known = {(0,) * self._size: acb(1)}

        def monomial(e: Exponents) -> acb:
            if e not in known:
                j = next(j for j, count in enumerate(e) if count)
                known[e] = monomial((*e[:j], e[j] - 1, *e[j + 1 :])) * z[j]
            return known[e]

        return (self._table * acb_mat([[monomial(e)] for e in self._monomials])).entries()

    def _holds_one_root(self, disc: Disc) -> bool:
        """With a fixed inverse Jacobian, Newton's map contracts the disc into itself."""
        size, side = self._size, arb(0, disc.radius)
        values = acb_mat(size, 1, self._at([acb(z) for z in disc.centre])[:size])
        jacobian = acb_mat(size, size, self._at([z + acb(side, side) for z in disc.centre])[size:])
        try:
            inverse = jacobian.mid().inv().mid()
        except ZeroDivisionError:
            return False
        rows = zip((inverse * values).entries(), (inverse * jacobian).tolist(), strict=True)
        return all(
            abs(step) + disc.radius * sum(abs(x - int(i == j)) for j, x in enumerate(row)) < disc.radius
            for i, (step, row) in enumerate(rows)
        )


def _derivative(polynomial: Polynomial, j: int) -> Polynomial:
    return {(*e[:j], e[j] - 1, *e[j + 1 :]): c * e[j] for e, c in polynomial.items() if e[j]}
