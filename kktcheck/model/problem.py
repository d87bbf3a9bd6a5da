"""The problem of one file, with arrays spelt out entry by entry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from flint import fmpq
from sympy import Expr, Symbol

from kktcheck.base.errors import Place
from kktcheck.model.atoms import Square

if TYPE_CHECKING:
    from kktcheck.model.claims import Claim

DEFAULT_TOLERANCE = Fraction(1, 10_000)

Relation = Literal["<=", ">=", "=", "<<", ">>"]
Sign = Literal["positive", "nonnegative", "nonzero"]
ALLOWED_SIGNS: dict[Sign, tuple[int, ...]] = {"positive": (1,), "nonnegative": (0, 1), "nonzero": (-1, 1)}
RELATIONS: dict[Sign, str] = {"positive": ">", "nonnegative": ">=", "nonzero": "!="}


@dataclass(frozen=True)
class Variable:
    """A variable is a scalar, vector or matrix. `entries` runs row by row; a symmetric matrix repeats its symbols."""

    name: str
    shape: tuple[int, ...]
    entries: tuple[Symbol, ...]


@dataclass(frozen=True)
class Constraint:
    """A constraint keeps its sides as typed: scalars, or Squares in the Loewner order."""

    name: str
    left: Expr
    relation: Relation
    right: Expr
    group: str = field(default="", compare=False)
    index: tuple[int, ...] = field(default=(), compare=False)
    """`group` is its name without the index, and `index` is that index."""
    typed: tuple[str, str] | None = field(default=None, compare=False)
    """This is the text of the whole group's sides, where it is one relation of two arrays."""

    @property
    def multiplier_names(self) -> list[str]:
        """A scalar constraint has one multiplier, and a matrix constraint has one for each entry."""
        places = range(1, self.left.side + 1) if isinstance(self.left, Square) else ()
        return [f"{self.name}[{i}, {j}]" for i in places for j in places] or [self.name]

    @property
    def sides(self) -> tuple[Expr, Expr]:
        """The standard function is the first less the second."""
        return (self.right, self.left) if ">" in self.relation else (self.left, self.right)


@dataclass(frozen=True)
class Condition:
    """On the domain `expression` has this sign, and a Square is definite. A condition gets no multiplier.

    `origin` says whether it stood under `domain`, was moved from `constraints`, or comes with a function.
    """

    expression: Expr
    sign: Sign
    origin: Literal["domain", "constraints", "function"]
    exponent: Expr | None = None
    """A power has this base and this exponent in symbolic parameters. The condition is void where that is positive."""


@dataclass(frozen=True)
class Datum:
    """A datum is a parameter with a value. `entries` runs row by row, or maps a sparse one's positions to nonzeros."""

    name: str
    shape: tuple[int, ...]
    entries: Sequence[fmpq | Expr] | Mapping[int, fmpq | Expr]

    @property
    def nonzeros(self) -> Mapping[int, fmpq | Expr]:
        if isinstance(self.entries, Mapping):
            return self.entries
        return {position: entry for position, entry in enumerate(self.entries) if entry != 0}


@dataclass(frozen=True)
class Assumption:
    """An expression in the symbolic parameters has this sign."""

    expression: Expr
    sign: Sign
    place: Place


@dataclass(frozen=True)
class Coordinate:
    """A coordinate is a real constant. `digits` keeps a decimal's digits as typed, trailing zeros included."""

    value: Expr
    digits: Decimal | None = None
    needs: tuple[tuple[Expr, Sign], ...] = ()
    """Symbolic parameters must meet these conditions for it to be defined as typed."""
    is_float: bool = False
    """The digits were printed from a binary float, so their last place says nothing of their accuracy."""
    is_long_whole_number: bool = False
    """It was typed as a whole number of two or more digits, and is not the value of a formula."""
    _typed: str = field(init=False, repr=False)
    """`0.7` and `0.700` are equal as decimals, but they stand for different values."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "_typed", str(self.digits))


Coordinates = tuple[Coordinate, ...]


@dataclass(frozen=True)
class Problem:
    """Points and directions list their coordinates in the order of `symbols`."""

    variables: tuple[Variable, ...]
    objective: Expr
    maximize: bool = False
    constraints: tuple[Constraint, ...] = ()
    domain: tuple[Condition, ...] = ()
    candidates: tuple[Coordinates, ...] = ()
    directions: tuple[Coordinates, ...] = ()
    name: str | None = None
    convention: Literal["plus", "minus"] = "plus"
    order: int | None = None
    tolerance: Fraction = DEFAULT_TOLERANCE
    digits: int | None = None
    """A claim's decimals must have so many significant digits, where the problem asks for a number of them."""
    claims: tuple[tuple[str, "Claim"], ...] = ()
    parameters: tuple[Symbol, ...] = ()
    """These parameters are symbolic. They count as constants."""
    assumptions: tuple[Assumption, ...] = ()
    data: tuple[Datum, ...] = field(default=(), compare=False)
    typed_objective: str = field(default="", compare=False)
    """With these, a dual can be written in the user's own terms."""
    texts: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    """These are the name and text of its file, and then of each CSV file."""

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        """These are the scalar unknowns, each once."""
        return tuple(dict.fromkeys(entry for variable in self.variables for entry in variable.entries))
