"""A germ in other coordinates, with its terms sorted by weighted degree.

Any positive weights and any invertible change of the unsigned variables are sound. The choice only decides
how much is learnt.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kktcheck.arithmetic.coefficients import Exponents, Polynomial
from kktcheck.arithmetic.linear.elimination import span
from kktcheck.arithmetic.numbers.real import sign
from kktcheck.arithmetic.series import Series, compose, unit
from kktcheck.proof.fact import require
from kktcheck.proof.germs.reduction import Germ
from kktcheck.proof.oracle import Relation

Change = Sequence[Polynomial]
"""It gives each old variable as a polynomial in the new ones."""


@dataclass(frozen=True)
class Graded:
    """This holds one function's terms by weighted degree, as far as its precision vouches for them."""

    layers: list[tuple[int, Polynomial]]
    relation: Relation
    limit: int
    """Unknown terms have at least this degree."""

    @property
    def degree(self) -> int:
        return self.layers[0][0]

    @property
    def lead(self) -> Polynomial:
        return self.layers[0][1]


@dataclass(frozen=True)
class Weighted:
    """The germ is in the coordinates that `changes` lead to, and each of them has a weight."""

    germ: Germ
    weights: tuple[int, ...]
    changes: tuple[Change, ...] = ()

    def __post_init__(self) -> None:
        require(len(self.weights) == self.germ.size and min(self.weights) > 0, "each variable needs a positive weight")

    def changed(self, change: Change) -> "Weighted":
        """Check that the change is a local diffeomorphism that keeps 0 and the signed variables, and apply it."""
        germ, size = self.germ, self.germ.size
        exponents = [e for image in change for e in image]
        require(len(change) == size and all(len(e) == size for e in exponents), "the change is in other variables")
        require(all(min(e) >= 0 and any(e) for e in exponents), "the change moves the origin")
        require(all(_is_variable(change[i], unit(i, size)) for i in germ.signed), "the change moves a signed variable")
        jacobian = [{e.index(1): c for e, c in image.items() if sum(e) == 1} for image in change]
        require(not span(jacobian).combinations, "the change is not invertible")
        precision = max(series.precision for series, _ in germ.functions)
        inner = [Series.of(image, size, precision) for image in change]
        functions = [(compose(series, inner), relation) for series, relation in germ.functions]
        return Weighted(replace(germ, functions=functions), self.weights, (*self.changes, change))

    @cached_property
    def terms(self) -> list[Polynomial]:
        return [series.terms() for series, _ in self.germ.functions]

    def degree(self, exponents: Exponents) -> int:
        return sum(w * e for w, e in zip(self.weights, exponents, strict=True))

    @cached_property
    def graded(self) -> list[Graded]:
        """These are the functions whose leading terms are known."""
        result = []
        for terms, (series, relation) in zip(self.terms, self.germ.functions, strict=True):
            limit = (series.precision + 1) * min(self.weights)
            layers: dict[int, Polynomial] = defaultdict(dict)
            for exponents, coefficient in terms.items():
                layers[self.degree(exponents)][exponents] = coefficient
            known = [(degree, layers[degree]) for degree in sorted(layers) if degree < limit]
            result += [Graded(known, relation, limit)] if known else []
        return result

    @cached_property
    def present(self) -> list[int]:
        """The leading terms depend on these variables."""
        return [i for i in range(self.germ.size) if any(e[i] for graded in self.graded for e in graded.lead)]


def _is_variable(polynomial: Polynomial, variable: Exponents) -> bool:
    return polynomial.keys() == {variable} and sign(polynomial[variable] - 1) == 0
