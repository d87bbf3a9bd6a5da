"""Normal forms: quotients of polynomials in a growing list of real constants, reduced by their relations.

The relations are true but need not be all that is true. So a form that reduces to 0 is zero, and any other
form may still be.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from flint import arb, ctx, fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from kktcheck.arithmetic.numbers.ball import Enclosure, ball_power, remembered
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

if TYPE_CHECKING:
    from kktcheck.arithmetic.numbers.parameters import Space

MAX_GENERATORS = 512
MAX_WORK = 400_000
"""One product may have this many pairs of terms."""
MAX_BITS = 400_000
"""A power may make coefficients of this many bits."""

Monomial = tuple[tuple[int, int], ...]
"""A monomial lists pairs of a generator's index and its exponent."""


class TooLarge(Undecided):
    """A normal form would cost more than it is worth."""


@dataclass
class Generator:
    """A generator is a real constant. `kind` and `arguments` say how it arose, and so how to write it.

    An "unknown" is the product of its arguments.
    """

    index: int
    kind: str
    arguments: tuple[Any, ...]
    enclose: Enclosure
    relation: fmpq_mpoly | None = None
    """The relation vanishes. It is monic of degree `degree` in this generator, and holds no later one."""
    degree: int = 0
    algebraic: bool = False
    replacement: fmpq_mpoly | None = None
    """This is the same number in later generators."""
    equations: Callable[[], Sequence["Form"]] | None = None
    """A coordinate of a proved root has these further forms that vanish."""
    parametric: bool = False


class Tower:
    """A tower holds the generators met so far. In `known`, the functions that add them remember their own."""

    def __init__(self) -> None:
        self.generators: list[Generator] = []
        self.known: dict[Any, Any] = {}
        self.ring = self._ring(4)
        self.space: Space | None = None

    @staticmethod
    def _ring(size: int) -> fmpq_mpoly_ctx:
        # Later generators come first, so that each relation leads with its own generator.
        return fmpq_mpoly_ctx.get(tuple(f"g{i}" for i in reversed(range(size))), "lex")

    def lift(self, p: fmpq_mpoly) -> fmpq_mpoly:
        return p if p.context() is self.ring else p.project_to_context(self.ring)

    def variable(self, index: int) -> fmpq_mpoly:
        return self.ring.gen(self.ring.nvars() - 1 - index)

    def constant(self, value: fmpq | int) -> "Form":
        return Form(self, self.ring.constant(value))

    def adjoin(self, kind: str, arguments: tuple[Any, ...], enclose: Enclosure, lower: Sequence["Form"] = ()) -> "Form":
        """Add a new generator g. With `lower`, g^n + sum(lower[i] * g^i) = 0, where n = len(lower)."""
        index = len(self.generators)
        if index == MAX_GENERATORS:
            raise TooLarge("too many different constants")
        if index == self.ring.nvars():
            self.ring = self._ring(2 * index)
        generator = Generator(index, kind, arguments, remembered(enclose))
        if self.space is not None:
            sources = (form for form in (*arguments, *lower) if isinstance(form, Form))
            generator.parametric = any(map(Form.is_parametric, sources)) or not generator.enclose(64).is_finite()
        self.generators.append(generator)
        g = self.variable(index)
        if lower and all(c.denominator is None for c in lower):
            relation = g ** len(lower)
            for i, c in enumerate(lower):
                relation += self.lift(c.numerator) * g**i
            generator.algebraic = all(c.is_algebraic() for c in lower)
            generator.relation, generator.degree = relation, len(lower)
        return Form(self, g)

    def used(self, p: fmpq_mpoly) -> list[tuple[Generator, int]]:
        """Return the generators in p, latest first, with their degrees."""
        degrees = p.degrees()
        return [(self.generators[len(degrees) - 1 - i], int(d)) for i, d in enumerate(degrees) if d > 0]

    def reduce(self, p: fmpq_mpoly) -> fmpq_mpoly:
        while not p.is_constant():
            high = next((g for g, d in self.used(p) if 0 < g.degree <= d), None)
            if high is None or high.relation is None:
                break
            high.relation = self.lift(high.relation)
            p = self.lift(p) % high.relation
        return p

    def multiply(self, p: fmpq_mpoly, q: fmpq_mpoly) -> fmpq_mpoly:
        if len(p) * len(q) > 400:
            check_time()
            if len(p) * len(q) > MAX_WORK:
                raise TooLarge("the exact form is too long")
        return self.reduce(self.lift(p) * self.lift(q))

    def enclose(self, p: fmpq_mpoly, bits: int) -> arb:
        with ctx.workprec(bits):
            total = arb(0)
            for monomial, coefficient in terms(p):
                term = arb(coefficient)
                for index, exponent in monomial:
                    term *= ball_power(self.generators[index].enclose(bits), exponent)
                total += term
            return total

    def quotient(self, numerator: fmpq_mpoly, denominator: fmpq_mpoly) -> "Form":
        """The denominator's value must be nonzero. Radicals leave the denominator where that is cheap."""
        for _ in self.generators:
            cofactor = None if denominator.is_constant() else self._cofactor(self.lift(denominator))
            if cofactor is None:
                break
            numerator, denominator = self.multiply(numerator, cofactor), self.multiply(denominator, cofactor)
        numerator, denominator = self.lift(numerator), self.lift(denominator)
        if not denominator.is_constant():
            common = numerator.gcd(denominator)
            numerator, denominator = numerator / common, denominator / common
        lead = denominator.leading_coefficient()
        return Form(self, numerator / lead, None if denominator.is_constant() else denominator / lead)

    def _cofactor(self, p: fmpq_mpoly) -> fmpq_mpoly | None:
        """Return a nonzero factor that takes one algebraic generator out of p."""
        used = self.used(p)
        for generator, degree in used:
            if not generator.algebraic or generator.relation is None:
                continue
            g, relation = self.variable(generator.index), self.lift(generator.relation)
            pure = relation == g**generator.degree + relation % g
            if pure and not p % g**degree:
                cofactor = g ** (generator.degree - degree)
            elif pure and generator.degree == 2:
                cofactor = 2 * (p % g) - p
            elif len(used) == len(self.used(relation)) == 1 and generator.degree <= 32:
                cofactor = self.ring.constant(0)
                for i, c in enumerate(univariate(p).xgcd(univariate(relation))[1].coeffs()):
                    cofactor += c * g**i
            else:
                return None
            return None if self.enclose(cofactor, 256).contains(0) else cofactor
        return None


def terms(p: fmpq_mpoly) -> Iterator[tuple[Monomial, fmpq]]:
    last = p.context().nvars() - 1
    for exponents, coefficient in p.terms():
        yield tuple((last - i, int(e)) for i, e in enumerate(exponents) if e), coefficient


def univariate(p: fmpq_mpoly) -> fmpq_poly:
    """Convert a polynomial in which at most one variable occurs."""
    coefficients = [fmpq(0)] * (int(p.total_degree()) + 1)
    for exponents, coefficient in p.terms():
        coefficients[int(sum(exponents))] = coefficient
    return fmpq_poly(coefficients)


@dataclass(frozen=True, eq=False)
class Form:
    """A form is a real number. The denominator's value is not zero; None stands for 1."""

    tower: Tower
    numerator: fmpq_mpoly
    denominator: fmpq_mpoly | None = None

    def _below(self) -> fmpq_mpoly:
        return self.tower.ring.constant(1) if self.denominator is None else self.denominator

    def __add__(self, other: "Form | fmpq | int") -> "Form":
        tower = self.tower
        other = other if isinstance(other, Form) else tower.constant(other)
        if self.denominator is None and other.denominator is None:
            return Form(tower, tower.lift(self.numerator) + tower.lift(other.numerator))
        mine, theirs = tower.lift(self._below()), tower.lift(other._below())
        common = mine.gcd(theirs)
        top = tower.multiply(self.numerator, theirs / common) + tower.multiply(other.numerator, mine / common)
        return tower.quotient(top, tower.multiply(mine, theirs / common))

    def __neg__(self) -> "Form":
        return Form(self.tower, -self.numerator, self.denominator)

    def __sub__(self, other: "Form | fmpq | int") -> "Form":
        return self + -other

    def __mul__(self, other: "Form | fmpq | int") -> "Form":
        tower = self.tower
        if not isinstance(other, Form):
            return Form(tower, self.numerator * other, self.denominator if other else None)
        top = tower.multiply(self.numerator, other.numerator)
        if self.denominator is None and other.denominator is None:
            return Form(tower, top)
        return tower.quotient(top, tower.multiply(self._below(), other._below()))

    def inverse(self) -> "Form":
        """The number must be known not to be zero."""
        return self.tower.quotient(self._below(), self.numerator)

    def __pow__(self, exponent: int) -> "Form":
        if exponent < 0:
            return self.inverse() ** -exponent
        if exponent * max((c.height_bits() for c in self.numerator.coeffs()), default=0) > MAX_BITS:
            raise TooLarge("the exact form is too long")
        if exponent <= 1:
            return self if exponent else self.tower.constant(1)
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def enclose(self, bits: int) -> arb:
        with ctx.workprec(bits):
            return self.tower.enclose(self.numerator, bits) / self.tower.enclose(self._below(), bits)

    def rational(self) -> fmpq | None:
        if self.numerator.is_zero():
            return fmpq(0)
        return (
            self.numerator.leading_coefficient() if self.denominator is None and self.numerator.is_constant() else None
        )

    def generators(self) -> list[Generator]:
        return [g for p in (self.numerator, self._below()) for g, _ in self.tower.used(p)]

    def generator(self) -> Generator | None:
        """Return the generator that this form is, if it is one."""
        p = self.numerator
        if self.denominator is None and len(p) == 1 and p.total_degree() == 1 and p.leading_coefficient() == 1:
            return self.tower.used(p)[0][0]
        return None

    def is_algebraic(self) -> bool:
        return all(generator.algebraic for generator in self.generators())

    def is_parametric(self) -> bool:
        return self.tower.space is not None and any(generator.parametric for generator in self.generators())

    def key(self) -> str:
        return f"{self.numerator} / {self._below()}"
