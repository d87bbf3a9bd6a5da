"""Every Problem is put together here, whether it was read or derived, so that each check is written once.

The builder takes scalar expressions, so its work is in proportion to the nonzeros: a sparse row comes from
`combination.combine`. It raises Fault, to which the caller adds the subject and the place.
"""

import itertools
import math
from collections.abc import Callable, Sequence

from sympy import Expr, Symbol

from kktcheck.base import limits
from kktcheck.base.errors import Fault, InputError, Place
from kktcheck.model.atoms import Determinant, Square
from kktcheck.model.problem import Assumption, Condition, Constraint, Datum, Problem, Sign, Variable


def indexed(name: str, index: Sequence[int]) -> str:
    return f"{name}[{', '.join(map(str, index))}]" if index else name


def array_variable(name: str, shape: tuple[int, ...], symmetric: bool = False) -> Variable:
    """Return a variable whose entries are named by their indices, as in `x[1, 2]`."""
    places = itertools.product(*(range(1, size + 1) for size in shape))
    return Variable(name, shape, tuple(Symbol(indexed(name, sorted(p) if symmetric else p)) for p in places))


class ProblemBuilder:
    """Variables and constraints keep the order in which they are added. The attributes are for reading only."""

    def __init__(self) -> None:
        self.variables: dict[str, Variable] = {}
        self.parameters: dict[Symbol, None] = {}
        """These parameters are symbolic."""
        self.assumptions: list[Assumption] = []
        self.constraints: dict[str, Constraint] = {}
        self.conditions: list[Condition] = []
        self._data: list[Datum] = []
        self._names: set[str] = set()
        self._size = 0
        self._objective: tuple[Expr, bool, str] | None = None

    def _declare(self, name: str) -> None:
        if name in self._names:
            raise Fault("is declared twice. Keep one, as either a variable or a parameter.")
        self._names.add(name)

    def add_variable(self, name: str, shape: tuple[int, ...] = (), symmetric: bool = False) -> Variable:
        self._declare(name)
        self._size += shape[0] * (shape[0] + 1) // 2 if symmetric else math.prod(shape)
        if self._size > limits.VARIABLES:
            raise Fault(f"takes the problem past the limit of {limits.VARIABLES:,} scalar variables.")
        self.variables[name] = array_variable(name, shape, symmetric)
        return self.variables[name]

    def add_parameter(self, name: str) -> Symbol:
        """Add a symbolic parameter."""
        self._declare(name)
        if len(self.parameters) >= limits.PARAMETERS:
            raise Fault(f"takes the problem past the limit of {limits.PARAMETERS} symbolic parameters.")
        if name in ("pi", "inf"):
            raise Fault("cannot be a symbolic parameter, since results use that name. Choose another.")
        self.parameters[Symbol(name)] = None
        return Symbol(name)

    def add_datum(self, datum: Datum) -> None:
        """Add a parameter that has a value. The expressions hold its numbers, so only a dual uses its name."""
        self._declare(datum.name)
        self._data.append(datum)

    def assume(self, expression: Expr, sign: Sign, place: Place) -> None:
        """Restrict the symbolic parameters. A matrix is assumed definite, or semidefinite, by its principal minors."""
        self.assumptions += _assumptions(expression, sign, place)

    def set_objective(self, expression: Expr, maximize: bool = False, typed: str = "") -> None:
        self._objective = expression, maximize, typed

    def add_constraint(self, constraint: Constraint) -> None:
        if constraint.name in self.constraints:
            raise Fault(f"gives a second constraint the name `{constraint.name}`. Rename one.")
        self.constraints[constraint.name] = constraint

    def add_condition(self, condition: Condition) -> None:
        """Restrict the domain. The caller adds the conditions of its functions too, since SymPy may cancel those."""
        self.conditions.append(condition)

    def build(self, place: Place | None = None, is_evident: Callable[[Expr], bool] = lambda _: False) -> Problem:
        """Return the problem, which has no candidates or settings yet.

        A condition in the symbolic parameters alone becomes an assumption at `place`, unless its expression
        `is_evident`ly positive.
        """
        assert self._objective is not None, "the objective must be set first"
        if not self.variables:
            raise Fault("is a constant: the problem has no variables. List them under `variables`.")
        domain, assumptions = [], list(self.assumptions)
        for condition in _essential(self.conditions):
            if not self.parameters or not self.parameters.keys() >= condition.expression.free_symbols:
                domain.append(condition)
            elif not is_evident(condition.expression):
                assumptions += _assumptions(condition.expression, condition.sign, place or Place())
        objective, maximize, typed = self._objective
        return Problem(
            variables=tuple(self.variables.values()),
            objective=objective,
            maximize=maximize,
            constraints=tuple(self.constraints.values()),
            domain=tuple(domain),
            parameters=tuple(self.parameters),
            assumptions=tuple(assumptions),
            data=tuple(self._data),
            typed_objective=typed,
        )


def _essential(conditions: Sequence[Condition]) -> list[Condition]:
    """Return each condition once, and none that the positivity of the same expression implies."""
    plain: dict[tuple[Expr, Sign], Condition] = {}
    for condition in conditions:
        if condition.exponent is None:
            plain.setdefault((condition.expression, condition.sign), condition)
    implied = {Determinant(limited) for limited, _ in plain if isinstance(limited, Square)}
    kept = [
        condition
        for (limited, sign), condition in plain.items()
        if limited not in implied and (sign == "positive" or (limited, "positive") not in plain)
    ]
    return kept + [c for c in conditions if c.exponent is not None and (c.expression, "positive") not in plain]


def _assumptions(expression: Expr, sign: Sign, place: Place) -> list[Assumption]:
    if not isinstance(expression, Square):
        return [Assumption(expression, sign, place)]
    side, every = expression.side, range(expression.side)
    if side > limits.SYMBOLIC_MATRIX:
        raise InputError(f"An assumption on a matrix has the limit of {limits.SYMBOLIC_MATRIX} rows.", place)
    subsets = [tuple(every[: k + 1]) for k in every]
    subsets = subsets if sign == "positive" else [rows for k in every for rows in itertools.combinations(every, k + 1)]
    squares = (Square(*(expression.args[i * side + j] for i in rows for j in rows)) for rows in subsets)
    return [Assumption(Determinant(s) if s.side > 1 else s.args[0], sign, place) for s in squares]
