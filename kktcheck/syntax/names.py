"""What each name of a problem stands for."""

import re
from collections.abc import Callable, Collection

import sympy

from kktcheck.base import limits
from kktcheck.model.atoms import Pi, exp
from kktcheck.syntax.arrays import Array, single
from kktcheck.syntax.functions import FUNCTIONS
from kktcheck.syntax.grammar import Tree, two_readings
from kktcheck.syntax.scalars import Arithmetic
from kktcheck.syntax.source import Fault, Span, suggestion

_CONSTANTS = {"pi": Pi(), "e": exp(1)}
_NOT_NUMBERS = ("inf", "Inf", "infinity", "Infinity", "nan", "NaN")
_LONGEST_PRODUCT = 40


class Names:
    """Parameters are worked out when first used, so they may stand in any order.

    While `implicit` is set, a name that nothing defines becomes a scalar variable. All expressions of the problem
    share `arithmetic`, which gathers its domain.
    """

    advice = ""
    """For a name that is unknown, where it cannot be declared."""

    def __init__(self) -> None:
        self.parameters: dict[str, Array | Callable[[], Array] | None] = {}
        self.variables: dict[str, Array] = {}
        self.arithmetic = Arithmetic()
        self.implicit = False
        self.constants_only = True
        self._first_uses: dict[str, Span] = {}
        self._exponents: dict[str, Tree] = {}

    def afresh(self) -> "Names":
        """The settled names, with no memory of what was read with them, such as how much of a limit is spent."""
        names = Names()
        names.parameters, names.variables = self.parameters, self.variables
        names.arithmetic.parameters = self.arithmetic.parameters
        names.arithmetic.assumptions = self.arithmetic.assumptions
        return names

    def add_symbolic(self, name: str) -> sympy.Symbol:
        symbol = sympy.Symbol(name)
        self.parameters[name], self.arithmetic.parameters[symbol] = single(symbol), None
        return symbol

    def is_declared(self, name: str) -> bool:
        return name in self.parameters or (name in self.variables and name not in self._first_uses)

    def parameter(self, name: str) -> Array:
        value = self.parameters[name]
        if value is None:
            raise Fault("is defined through itself. Give one parameter of the circle a value.")
        if callable(value):
            self.parameters[name] = None
            self.parameters[name] = value = value()
        return value

    def value(self, tree: Tree) -> Array:
        name = tree.value
        if name in self.parameters:
            return self.parameter(name)
        if name in self.variables:
            if self.constants_only:
                raise Fault("is a variable, but a constant is needed here. Use numbers and parameters only.")
            return self.variables[name]
        bare = name.removeprefix("math.")
        if bare in _CONSTANTS:
            return single(_CONSTANTS[bare])
        if bare in _NOT_NUMBERS:
            raise Fault("is not a real number. Leave out a bound that is infinite.")
        if (bare in FUNCTIONS and bare != "root") or bare == "ln":  # `root` is also a likely name for an unknown.
            raise Fault(f"is a function. Write `{bare}(...)`, or declare the name under `variables`.")
        if not self.implicit or bare != name:
            raise Fault(f"is not defined. {self._advice(bare)}")
        if len(self.variables) >= limits.VARIABLES:
            raise Fault(f"is past the limit of {limits.VARIABLES:,} variables.")
        self._first_uses[name] = tree
        self.variables[name] = single(sympy.Symbol(name))
        return self.variables[name]

    def note_number(self, tree: Tree) -> None:
        """Remember the `e1` of `2e1`, which may turn out to be a name too."""
        if (tail := tree.value.lstrip("0123456789.")) and (tail in self.parameters or not self.constants_only):
            self._exponents.setdefault(tail, tree)

    def _advice(self, name: str) -> str:
        known = {*self.parameters, *(() if self.constants_only else self.variables), "pi"}
        if factors := _factors(name, known):
            return f"Write `{'*'.join(factors)}` for the product."
        where = "`parameters`" if self.constants_only else "`variables` or `parameters`"
        return suggestion(name, known, self.advice or f"Declare it under {where}.")

    def settle(self) -> None:
        """Refuse what may be a product of the names now known, and put implicit variables in natural order."""
        known = {*self.parameters, *self.variables, "pi"}
        for name, span in self._first_uses.items():
            if factors := _factors(name, known):
                raise span.error(
                    f"`{name}` can be read two ways. Write `{'*'.join(factors)}` for the product, "
                    f"or list `{name}` under `variables` if it is one name."
                )
        for name, number in self._exponents.items():
            if name in known:
                head = number.value.removesuffix(name)
                raise two_readings(number, f"{head}*{name}", f"{head}*10^{name[1:]}")
        if self.implicit:
            self.variables = {name: self.variables[name] for name in sorted(self.variables, key=natural)}
        self.implicit, self.constants_only = False, True


def natural(name: str) -> tuple[list[str | tuple[int, str]], str]:
    pieces = re.split(r"0*([0-9]+)", name.casefold())
    return [(len(piece), piece) if place % 2 else piece for place, piece in enumerate(pieces)], name


def _factors(name: str, known: Collection[str]) -> list[str] | None:
    """Two or more known names that spell `name`."""
    if len(name) > _LONGEST_PRODUCT:
        return None
    spellings: dict[int, list[str]] = {0: []}
    for end in range(1, len(name) + 1):
        for start in list(spellings):
            if (piece := name[start:end]) in known and piece != name:
                spellings[end] = [*spellings[start], piece]
    return spellings.get(len(name))
