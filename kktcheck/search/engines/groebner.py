"""This engine computes Groebner bases, and the quotient ring of a system with finitely many complex solutions."""

from collections.abc import Iterable, Sequence
from typing import Any

from flint import fmpq, fmpq_mat, fmpq_poly, fmpz_mpoly, fmpz_mpoly_ctx, fmpz_mpoly_vec

from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

Monomial = tuple[int, ...]

MAX_SOLUTIONS = 600


class InfinitelyMany(Undecided):
    """The complex solutions are not few. The real ones may still be."""


def _lead(p: fmpz_mpoly) -> Monomial:
    return tuple(map(int, p.monomial(0)))


def _rank(monomial: Monomial) -> tuple[int, list[int]]:
    """This key sorts by the degree reverse lexicographic order."""
    return sum(monomial), [-e for e in reversed(monomial)]


def _divides(a: Monomial, b: Monomial) -> bool:
    return all(i <= j for i, j in zip(a, b, strict=True))


def _lcm(a: Monomial, b: Monomial) -> Monomial:
    return tuple(map(max, a, b))


def _remainder(p: Any, divisors: fmpz_mpoly_vec) -> fmpz_mpoly:
    """Return the remainder, up to a factor."""
    check_time()
    remainder: fmpz_mpoly = p.reduction_primitive_part(divisors)
    return remainder


class _Buchberger:
    """Buchberger's algorithm runs with the sugar strategy, the criteria of Gebauer and Moeller, and reduced tails."""

    def __init__(self, ring: fmpz_mpoly_ctx) -> None:
        self.ring = ring
        self.polynomials: list[fmpz_mpoly] = []
        self.leads: list[Monomial] = []
        self.excess: list[int] = []
        """Each polynomial's sugar exceeds its degree by this much."""
        self.live: list[int] = []
        self.pairs: list[tuple[int, Any, Monomial, int, int]] = []
        """A pair holds the sugar, rank and value of the leads' least common multiple, and the two indices."""

    def reduce(self, p: fmpz_mpoly, indices: Iterable[int]) -> fmpz_mpoly:
        return _remainder(p, fmpz_mpoly_vec([self.polynomials[i] for i in indices], self.ring))

    def add(self, p: fmpz_mpoly, sugar: int) -> None:
        p = self.reduce(p, self.live)
        if p.is_zero():
            return
        new, lead = len(self.polynomials), _lead(p)
        self.polynomials.append(p)
        self.leads.append(lead)
        self.excess.append(sugar - sum(lead))
        self._update_pairs(new)
        self.live = [i for i in self.live if not _divides(lead, self.leads[i])] + [new]
        for i in self.live[:-1]:  # Reduced tails keep the coefficients short.
            if _rank(self.leads[i]) > _rank(lead):
                self.polynomials[i] = self.reduce(self.polynomials[i], (j for j in self.live if j != i))

    def _update_pairs(self, new: int) -> None:
        leads, lead = self.leads, self.leads[new]
        self.pairs = [
            (sugar, rank, top, i, j)
            for sugar, rank, top, i, j in self.pairs
            if not _divides(lead, top) or top in (_lcm(leads[i], lead), _lcm(leads[j], lead))
        ]
        fresh: dict[Monomial, list[int]] = {}
        for i in self.live:
            fresh.setdefault(_lcm(leads[i], lead), []).append(i)
        for top, group in fresh.items():
            coprime = any(sum(top) == sum(lead) + sum(leads[i]) for i in group)
            if not coprime and not any(other != top and _divides(other, top) for other in fresh):
                sugar = sum(top) + max(self.excess[group[0]], self.excess[new])
                self.pairs.append((sugar, _rank(top), top, group[0], new))


def groebner(generators: Iterable[fmpz_mpoly], ring: fmpz_mpoly_ctx) -> list[fmpz_mpoly]:
    """Return a reduced basis, in a ring with the degree reverse lexicographic order."""
    state = _Buchberger(ring)
    for p in sorted(filter(None, generators), key=lambda p: _rank(_lead(p))):
        state.add(p, int(p.total_degree()))
    while state.pairs:
        pair = min(state.pairs)
        state.pairs.remove(pair)
        first: Any = state.polynomials[pair[3]]
        state.add(first.spoly(state.polynomials[pair[4]]), pair[0])
    return [state.polynomials[i] for i in state.live]


def squarefree(p: fmpq_poly) -> fmpq_poly:
    return p // p.gcd(p.derivative())


class Quotient:
    """The polynomials modulo the system form a vector space. The ring's last variable only keeps track of scale."""

    def __init__(self, generators: Sequence[fmpz_mpoly], ring: fmpz_mpoly_ctx) -> None:
        self.ring, self.basis = ring, groebner(generators, ring)
        self._divisors = fmpz_mpoly_vec(self.basis, ring)
        leads, size = [_lead(p) for p in self.basis], ring.nvars() - 1
        if not all(any(lead[i] == sum(lead) for lead in leads) for i in range(size)):
            raise InfinitelyMany
        self.monomials: list[Monomial] = []
        layer = {(0,) * (size + 1)}
        while layer := {m for m in layer if not any(_divides(lead, m) for lead in leads)}:
            self.monomials += sorted(layer, key=_rank)
            layer = {(*m[:i], m[i] + 1, *m[i + 1 :]) for m in layer for i in range(size)}
            if len(self.monomials) > MAX_SOLUTIONS:
                raise InfinitelyMany
        self._marker = (0,) * size + (1,)
        self._place = {monomial: k for k, monomial in enumerate(self.monomials)}

    @property
    def variables(self) -> Sequence[fmpz_mpoly]:
        return self.ring.gens()[:-1]

    def coordinates(self, p: fmpz_mpoly) -> list[fmpq]:
        # FLINT gives a remainder only up to a factor; the marker term reveals the factor.
        remainder = _remainder(p + self.ring.term(1, self._marker), self._divisors)
        scale, result = remainder[self._marker], [fmpq(0)] * len(self.monomials)
        for monomial, coefficient in remainder.terms():
            if not monomial[-1]:
                result[self._place[monomial]] = fmpq(coefficient, scale)
        return result

    def matrix(self, p: fmpz_mpoly) -> fmpq_mat:
        """Row i holds p times monomial i."""
        return fmpq_mat([self.coordinates(p * self.ring.term(1, m)) for m in self.monomials])

    def radical(self) -> "Quotient":
        """Return a system with the same solutions, each now simple. This is Seidenberg's lemma, as linear algebra."""
        rows = []
        for x in self.variables:
            nilpotent = self.ring.constant(0)
            for k, c in enumerate(squarefree(self.matrix(x).charpoly()).numer().coeffs()):
                nilpotent += c * x**k
            rows += [row[::-1] for row in self.matrix(_remainder(nilpotent, self._divisors)).tolist()]
        echelon, rank = fmpq_mat(rows).rref()
        table = echelon.numer_denom()[0].tolist()[:rank]
        extra = [self.ring.from_dict(dict(zip(self.monomials, row[::-1], strict=True))) for row in table]
        return Quotient(self.basis + extra, self.ring) if extra else self
