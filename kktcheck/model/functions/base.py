"""What a function must state about itself.

No mathematical property has a default, so a class that omits one cannot be instantiated. Each has an answer that
claims nothing and is always sound: `UNKNOWN`, `False`, `None`, `Range()` or no axioms.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from flint import fmpq

from kktcheck.arithmetic.intervals import Bound, Range
from kktcheck.arithmetic.numbers.real import ZERO, Number, Scalar
from kktcheck.base.errors import Undecided
from kktcheck.model.atoms import Inert, inert

if TYPE_CHECKING:
    from kktcheck.model.calculus.asymptotics import AsymptoticSeries
    from kktcheck.model.calculus.terms import Term

UNKNOWN = 0
INCREASING, DECREASING = 1, -1
CONVEX, CONCAVE = 1, -1
EVEN, ODD = 1, -1


class Notation(NamedTuple):
    """A notation gives a function's LaTeX operator, its SymPy class's name, and its other spellings in a file."""

    latex: str
    sympy: str | None
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Domain:
    """A domain is an interval without its poles. An end that is None is infinite."""

    low: int | None
    high: int | None
    is_closed: bool
    """The finite ends belong to the domain."""
    poles: "Function | Literal['at zero'] | None"
    """The poles are the zeros of this function."""
    complaint: str
    """This is the message for a constant argument outside the domain."""

    @property
    def limits(self) -> list[tuple[int, int]]:
        """Each finite end comes with the sign that `argument - end` has inside the domain."""
        return [(end, side) for end, side in ((self.high, -1), (self.low, 1)) if end is not None]

    @property
    def hull(self) -> Range:
        return Range(*(None if end is None else fmpq(end) for end in (self.low, self.high)))


REALS = Domain(None, None, is_closed=False, poles=None, complaint="")


class Implication(NamedTuple):
    """This axiom holds under a premise."""

    premise: Any
    conclusion: Any


class Function(ABC):
    """This is a real function of one argument. Subclass `AnalyticFunction` or `DerivedFunction`."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The name serves in problem files, reports and certificates, so it never changes."""

    @property
    @abstractmethod
    def notation(self) -> Notation | None:
        """The notation is None if a problem file cannot call the function by name."""

    @property
    @abstractmethod
    def domain(self) -> Domain:
        """The function has a value exactly here. The reader adds these conditions to the problem's domain."""

    @property
    @abstractmethod
    def grows_exponentially(self) -> bool:
        """If this is true, the reader refuses a constant argument whose exponential would have too many digits."""

    @property
    def atom(self) -> type[Inert]:
        """SymPy holds a call of the function as an instance of this class."""
        return inert(self.name)


class DerivedFunction(Function):
    """A derived function is written in terms of others, from which all its properties follow."""

    @abstractmethod
    def definition(self, u: "Term") -> "Term":
        """Return f(u)."""


class AnalyticFunction(Function):
    """An analytic function is continuous on its domain, and real analytic in the interior of it.

    At an end that belongs to the domain its slope is infinite; the rules know of one exception, a power above 1. They
    rely on all this. A function that is defined piecewise is not of this kind: write it with `max`.
    """

    @abstractmethod
    def taylor(self, x: Scalar, order: int) -> list[Scalar]:
        """Return the Taylor coefficients of order 0 to `order` at an exact number, or enclose them over a ball.

        Where the function or a derivative may be missing, this raises Undecided or gives a ball that is not finite.
        """

    @abstractmethod
    def derivative(self, u: "Term", y: "Term") -> "Term":
        """Return f'(u), given y = f(u). A formula in y shares that node, so that terms can cancel."""

    @abstractmethod
    def floats(self, x: Any, np: ModuleType) -> Any:
        """Return the values on a NumPy array, for pictures. NumPy is passed in, since start-up does not import it."""

    @property
    @abstractmethod
    def range(self) -> Range:
        """Every value lies within these bounds."""

    @property
    @abstractmethod
    def has_open_range(self) -> bool:
        """True states that the function takes neither bound of `range`."""

    @property
    @abstractmethod
    def parity(self) -> int:
        """The function is EVEN or ODD, or this is UNKNOWN."""

    @abstractmethod
    def monotonicity(self, x: Range) -> int:
        """Return INCREASING or DECREASING if that holds, weakly, on the domain's part within x; else UNKNOWN."""

    @abstractmethod
    def curvature(self, x: Range) -> int:
        """Return CONVEX or CONCAVE if the domain's part within x is an interval on which that holds; else UNKNOWN."""

    @property
    @abstractmethod
    def is_log_convex(self) -> bool:
        """True states that the domain is an interval, on which f is positive and log(f) is convex."""

    @property
    @abstractmethod
    def has_log_concave_derivative(self) -> bool:
        """True states that the domain is the real line, on which f' is positive and log(f') is concave."""

    @property
    @abstractmethod
    def is_meromorphic(self) -> bool:
        """True states that the function extends to the complex plane with no singularities but poles.

        An identity then persists across a pole of the argument, which `atan(x) + atan(1/x) = pi/2` does not.
        """

    @abstractmethod
    def asymptotic(self, x: "AsymptoticSeries") -> "AsymptoticSeries | None":
        """Return the expansion of f(x), or None to leave it to the Taylor series at x's limit and to `range`."""

    @abstractmethod
    def axioms(self, u: Any, y: Any, others: Mapping[Function, Any]) -> Iterable[Any]:
        """Return polynomial statements that hold for y = f(u) on the whole domain. They are all that z3 knows of f.

        `others` has the values at u of the functions that z3 has met. The statements use only arithmetic, comparisons
        and `Implication`, so that they can be tested on numbers.
        """

    breakpoints: Sequence[fmpq] = ()
    """If the function is monotone, z3 is also told its values at these arguments."""

    @property
    def key(self) -> Hashable:
        """Objects with equal keys are the same function."""
        return self.name

    @cached_property
    def ends(self) -> tuple[int, ...]:
        """At these arguments the function may have a value and no derivative."""
        return tuple(end for end, _ in self.domain.limits) if self.domain.is_closed else ()

    def value(self, x: Scalar) -> Scalar:
        return self.taylor(x, 0)[0]

    def image(self, x: Range) -> Range:
        """Return bounds on the values over the domain's part within x."""
        if self.parity == EVEN and self.monotonicity(Range(ZERO)) != UNKNOWN:
            x = x.absolute()
        direction, whole = self.monotonicity(x), self.range
        if direction == UNKNOWN:
            return whole
        least, greatest = (x.low, x.high) if direction == INCREASING else (x.high, x.low)
        return Range(self._value_or(least, whole.low), self._value_or(greatest, whole.high))

    def _value_or(self, end: Bound, limit: Bound) -> Bound:
        if end is None:
            return limit
        try:
            value: Number = self.value(end)
        except Undecided:
            return limit
        return value
