"""What each name of a problem stands for."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial

import sympy

from kktcheck.base import limits
from kktcheck.base.errors import Fault, InputError, Place
from kktcheck.base.given import NumericArray
from kktcheck.model.atoms import Pi, exp
from kktcheck.model.builder import ProblemBuilder
from kktcheck.model.printer import show_short
from kktcheck.model.problem import Condition, Problem
from kktcheck.readers.expressions.arrays import Array, Shape, single
from kktcheck.readers.expressions.grammar import Tree, two_readings
from kktcheck.readers.expressions.lexer import NAME, normal_name
from kktcheck.readers.expressions.products import Use, factors, product_reading
from kktcheck.readers.expressions.scalars import Arithmetic
from kktcheck.readers.expressions.sparse import Operand
from kktcheck.readers.source import Span, suggestion

_CONSTANTS = {"pi": Pi(), "e": exp(1)}
_KEY = re.compile(rf"""({NAME.pattern})["']?\s*[:=]""")
_NOT_NUMBERS = ("inf", "Inf", "infinity", "Infinity", "nan", "NaN")
_NO_DATA = {
    **dict.fromkeys(("true", "false"), "Give truth values as the numbers 1 and 0."),
    "null": "Give a number for each missing entry.",
}
"""Boolean and masked arrays are spelled with these words."""
_RESERVED = re.compile(
    "sqrt|exp|log|ln|a?(?:sin|cos|tan)|(?:sin|cos|tan)h|logsumexp|abs|huber|max|min|norm|sum|prod|dot"
    "|trace|det|diag|eye|inv|sqrtm|ones|zeros"
)
"""These functions' names are variables only if declared. A new function is not added, since files may use its name."""


class Names:
    """Parameters are worked out when first used, so they may stand in any order.

    While `implicit` is set, a name that nothing defines becomes a scalar variable. All expressions of the problem
    share `arithmetic`, which gathers its domain, and go into `builder`.
    """

    advice = ""
    """This advice is given for an unknown name, where none can be declared."""

    def __init__(self, is_version1: bool = False, attached: Mapping[str, NumericArray] | None = None) -> None:
        self.is_version1 = is_version1
        """In a certificate of version 1, only the problem's own names spell a product, and `1.5*10^3` is exact."""
        self.parameters: dict[str, Operand | Callable[[], Operand] | None] = {}
        self.attached = attached or {}
        """These arrays came as data. Each key is the placeholder that stands for one in the text."""
        self.variables: dict[str, Array] = {}
        self.builder = ProblemBuilder()
        self.arithmetic = Arithmetic()
        self.arithmetic.parameters, self.arithmetic.assumptions = self.builder.parameters, self.builder.assumptions
        self.implicit = False
        self.constants_only = True
        self._first_uses: dict[str, Span] = {}
        self._exponents: dict[str, Tree] = {}
        self._used: set[str] = set()
        self._after_numbers: set[str] = set()
        self._bases: set[str] = set()

    def afresh(self) -> "Names":
        """Return the settled names, with no memory of what was read with them, such as how much of a limit is spent."""
        names = Names()
        names.parameters, names.variables = self.parameters, self.variables
        names.arithmetic.parameters = self.arithmetic.parameters
        names.arithmetic.assumptions = self.arithmetic.assumptions
        return names

    def add_symbolic(self, name: str) -> sympy.Symbol:
        symbol = self.builder.add_parameter(name)
        self.parameters[name] = single(symbol)
        return symbol

    def add_variable(self, name: str, shape: Shape = (), symmetric: bool = False) -> None:
        self.variables[name] = Array(shape, self.builder.add_variable(name, shape, symmetric).entries)

    def build(self, place: Place | None = None) -> Problem:
        """Return the builder's problem, on the domain of all the functions that have been evaluated."""
        builder, arithmetic = self.builder, self.arithmetic
        for square in arithmetic.large_matrices - {condition.expression for condition in builder.conditions}:
            message = (
                f"`det` and `inv` of a matrix with variables have the limit of {limits.SYMBOLIC_MATRIX} rows, not "
                f"{square.side}. If it is positive definite, add `{show_short(square, 40)} >> 0` under `domain`."
            )
            raise InputError(message, place)
        for limited, sign in arithmetic.conditions:
            builder.add_condition(Condition(limited, sign, "function"))
        for base, exponent in arithmetic.symbolic_powers:
            builder.add_condition(Condition(base, "positive", "function", exponent))
        return builder.build(place, partial(arithmetic.is_evidently_positive, by_kinds_alone=True))

    def is_declared(self, name: str) -> bool:
        return name in self.parameters or (name in self.variables and name not in self._first_uses)

    def parameter(self, name: str) -> Operand:
        value = self.parameters[name]
        if value is None:
            raise Fault("is defined through itself. Give one parameter of the circle a value.")
        if callable(value):
            self.parameters[name] = None
            self.parameters[name] = value = value()
        return value

    def value(self, tree: Tree) -> Operand:
        name = tree.value
        if name in self.parameters:
            self._used.add(name)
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
        if _RESERVED.fullmatch(bare):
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

    def note_juxtaposition(self, factor: Tree) -> None:
        """Remember the `xy` of `2xy` and of `2xy^2`."""
        base = factor.parts[0] if factor.kind == "power" else factor
        if base.kind == "name":
            self._after_numbers.add(base.value)

    def note_power(self, tree: Tree) -> None:
        """Remember the `xe` of `xe^x`."""
        if self.implicit and tree.parts[0].kind == "name" and any(map(str.isalpha, tree.parts[1].typed)):
            self._bases.add(tree.parts[0].value)

    def _advice(self, name: str) -> str:
        if name in _NO_DATA:
            return _NO_DATA[name]
        known = {*self.parameters, *(() if self.constants_only else self.variables), "pi"}
        if pieces := factors(name, known):
            return f"Write `{'*'.join(pieces)}` for the product."
        where = "`parameters`" if self.constants_only else "`variables` or `parameters`"
        return suggestion(name, known, self.advice or f"Declare it under {where}.")

    def settle(self, points: Iterable[Span] = ()) -> None:
        """Refuse what may be a product, and put implicit variables in natural order.

        A name that one of `points` gives a value to is one name.
        """
        known, idle = {*self.parameters, *self.variables, "pi"}, self.parameters.keys() - self._used
        readings = {
            name: reading
            for name in self._first_uses
            if (not self.is_version1 or factors(name, known))
            and (reading := product_reading(name, Use(name in self._after_numbers, name in self._bases), known, idle))
        }
        given = {normal_name(key) for point in points for key in _KEY.findall(point.typed)} if readings else set()
        for name in (name for name in readings if name not in given):
            raise self._first_uses[name].error(
                f"`{name}` can be read two ways. Write `{readings[name]}`, "
                f"or list all the variables under `variables` if `{name}` is one name."
            )
        for name, number in self._exponents.items():
            if name in known:
                head = number.value.removesuffix(name)
                raise two_readings(number, f"{head}*{name}", f"{head}*10^{name[1:]}")
        if self.implicit:
            for name in sorted(self.variables, key=natural):
                del self.variables[name]
                self.add_variable(name)
        self.implicit, self.constants_only = False, True


def natural(name: str) -> tuple[list[str | tuple[int, str]], str]:
    pieces = re.split(r"0*([0-9]+)", name.casefold())
    return [(len(piece), piece) if place % 2 else piece for place, piece in enumerate(pieces)], name
