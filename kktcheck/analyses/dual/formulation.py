"""From the items of a dual to its Problem. The text of `writing.py` is for the user, and is never read back.

A template is a formula in the language of problem files. It is evaluated with its slots as parameters, which gives its
functions their domains, and no data pass through text.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from flint import fmpq
from sympy import Expr

from kktcheck.analyses.dual.items import FIXED, Affine, Item, Packed, Slot
from kktcheck.analyses.dual.naming import number_text
from kktcheck.arithmetic.linear.symmetric import table_of
from kktcheck.base.errors import Fault, InputError, Undecided
from kktcheck.model.combination import combine
from kktcheck.model.multipliers import names_in, unused_name
from kktcheck.model.problem import Datum, Problem, Variable
from kktcheck.readers.constraints import ConstraintReader
from kktcheck.readers.expressions.arrays import Array, single
from kktcheck.readers.expressions.evaluator import Evaluator
from kktcheck.readers.expressions.grammar import Tree, parse_expression, parse_statement
from kktcheck.readers.expressions.names import Names
from kktcheck.readers.expressions.numbers import ONE, Entry, entry, expression
from kktcheck.readers.expressions.scalars import add, multiply
from kktcheck.readers.expressions.sparse import SparseMatrix
from kktcheck.readers.yaml_text import document


class Formulation:
    """A dual of `source`: the sum of `terms` is maximised subject to `conditions`, or minimised if `source` maximises.

    `arrays` pairs each variable with the indices that its entries have in the slots. With `negated`, the objective is
    the negative of the sum. The templates may use the variables' names, and those of `data`.
    """

    def __init__(
        self,
        source: Problem,
        arrays: Iterable[tuple[Variable, list[int]]],
        terms: Iterable[Item],
        conditions: Iterable[Item] = (),
        negated: bool = False,
        data: Sequence[Datum] = (),
    ) -> None:
        self._source, self._arrays, self._negated, self._data = source, list(arrays), negated, data
        self._terms = [item.mapped(_lasting) for item in terms]
        self._conditions = [item.mapped(_lasting) for item in conditions]

    @cached_property
    def problem(self) -> Problem:
        """It is built only on request, and raises Undecided if it is past the limits of a problem."""
        try:
            templates = self._templates()
            builder, seen = templates.names.builder, set()
            builder.set_objective(self._objective(templates), not self._source.maximize)
            reader = ConstraintReader(templates.evaluator, builder)
            for item in self._conditions:
                statement, values = templates.bound(item, is_relation=True)
                if (key := (item.template, values)) not in seen:  # A repeated constraint would break LICQ.
                    seen.add(key)
                    reader.add(f"c{len(seen)}", statement, "constraints")
            return templates.names.build()
        except (Fault, InputError) as error:
            raise Undecided(f"the dual problem cannot be built: {error}") from None

    def objective(self) -> Expr | None:
        """Return the objective alone, which needs no variables, or None if it is past the limits of a problem."""
        try:
            return self._objective(self._templates())
        except (Fault, InputError):
            return None

    def _templates(self) -> "_Templates":
        return _Templates(self._source, self._arrays, self._data)

    def _objective(self, templates: "_Templates") -> Expr:
        terms = [templates.evaluator.value(templates.bound(item)[0]).entries[0] for item in self._terms]
        return expression(add(*(-term if self._negated else term for term in terms)))


def _lasting(affine: Affine) -> Affine:
    """An irrational number lives only as long as the scope that made it, so its formula takes its place."""
    return {j: x if isinstance(x, fmpq) else number_text(x) for j, x in affine.items()}


class _Templates:
    """It evaluates the templates of one problem, and parses each of them once."""

    def __init__(self, source: Problem, arrays: Iterable[tuple[Variable, list[int]]], data: Sequence[Datum]) -> None:
        self.names = names = Names()
        self.evaluator, names.constants_only = Evaluator(names), False
        for symbol in source.parameters:
            names.add_symbolic(symbol.name)
        for assumption in source.assumptions:
            names.builder.assume(assumption.expression, assumption.sign, assumption.place)
        for datum in data:
            shape, entries = datum.shape, datum.entries
            names.parameters[datum.name] = (
                SparseMatrix(shape, entries) if isinstance(entries, Mapping) else Array(shape, entries)
            )
        self._symbols: dict[int, Expr] = {}
        for variable, indices in arrays:
            names.add_variable(variable.name, variable.shape, len(indices) < len(variable.entries))
            self._symbols.update(zip(indices, dict.fromkeys(variable.entries), strict=True))
        self._taken, self._slot_names = names_in(source) | set(names.variables), dict[str, str]()
        self._trees: dict[str, Tree] = {}
        self._constants: dict[str, Entry] = {}

    def bound(self, item: Item, is_relation: bool = False) -> tuple[Tree, object]:
        """Give the slots their values, which last until the next call. Return the template's tree, and those values."""
        if item.template not in self._trees:
            text = re.sub(r"\{(\w+)\}", lambda slot: self._name_of(slot[1]), item.template)
            self._trees[item.template] = (parse_statement if is_relation else parse_expression)(_node(text))
        values = {self._name_of(slot): self._array(value) for slot, value in item.slots.items()}
        self.names.parameters.update(values)
        return self._trees[item.template], tuple(values.items())

    def _name_of(self, slot: str) -> str:
        if slot not in self._slot_names:
            self._slot_names[slot] = unused_name(f"slot_{slot}", self._taken)
        return self._slot_names[slot]

    def _array(self, slot: Slot) -> Array:
        if isinstance(slot, dict):
            return single(self._affine(slot))
        if not isinstance(slot, Packed):
            return Array((len(slot),), tuple(map(self._affine, slot)))
        table = table_of([self._affine(affine) for affine in slot.entries])
        return Array((len(table), len(table)), tuple(value for row in table for value in row))

    def _affine(self, affine: Affine) -> Entry:
        rational = sorted(j for j, x in affine.items() if j != FIXED and isinstance(x, fmpq))
        linear = entry(combine([affine[j] for j in rational], [self._symbols[j] for j in rational]))
        others = [
            multiply(self._constant(x), ONE if j == FIXED else self._symbols[j])
            for j, x in affine.items()
            if j == FIXED or not isinstance(x, fmpq)
        ]
        return add(linear, *others) if others else linear

    def _constant(self, number: fmpq | str) -> Entry:
        if isinstance(number, str) and number not in self._constants:
            self._constants[number] = self.evaluator.value(parse_expression(_node(number))).entries[0]
        return self._constants[number] if isinstance(number, str) else number


def _node(formula: str) -> document.Scalar:
    return document.option(formula, "the dual")
