"""The `constraints` and the `domain` of a problem file, spelt out entry by entry."""

import itertools
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, cast

from kktcheck.base import limits
from kktcheck.base.errors import Fault
from kktcheck.model.atoms import Square
from kktcheck.model.builder import ProblemBuilder, indexed
from kktcheck.model.problem import Condition, Constraint, Relation
from kktcheck.readers.expressions import arrays
from kktcheck.readers.expressions.arrays import Array
from kktcheck.readers.expressions.evaluator import Evaluator
from kktcheck.readers.expressions.grammar import Tree, parse_statement
from kktcheck.readers.expressions.lexer import Token
from kktcheck.readers.expressions.matrices import symmetric_square
from kktcheck.readers.expressions.numbers import Entry, expression, is_constant, sign
from kktcheck.readers.expressions.scalars import subtract
from kktcheck.readers.source import Span, one_line
from kktcheck.readers.yaml_text import document
from kktcheck.readers.yaml_text.document import Mapping, Node, Scalar

Section = Literal["constraints", "domain"]

_RELATION = "[<>=≤≥⩽⩾≦≧⪯≼≺⪰≽≻]"
_LOEWNER = ("<<", ">>")
_STRICT_SIGNS, _WEAK_SIGNS = ("≺", "≻"), ("⪯", "≼", "⪰", "≽")
_WHOLE_LINE = rf"(?m)^[ \t]*(?!{_RELATION})[^\s#][^\n#]*?{_RELATION}+[ \t]*(?!{_RELATION})[^\s#][^\n]*"
_REFUSED = {
    "!=": "Write `(a - b)^2 > 0` under `domain` to keep `a` from `b`.",
    ":": "Write a named constraint on a line of its own, as `- name: x <= 1`, and a loop as `for i in 1..n`.",
}


class ConstraintReader:
    """It adds the weak relations to the builder as constraints, and the strict ones as conditions of the domain."""

    def __init__(self, evaluator: Evaluator, builder: ProblemBuilder) -> None:
        self._evaluator, self._builder = evaluator, builder

    def read(self, node: Node, section: Section) -> None:
        taken = set()
        for place, (key, text) in enumerate(entries(node), 1):
            name = key.words if key else f"c{place}"
            if name in taken:
                raise (key or text).error(f"Two constraints have the name `{name}`. Give {text} another.")
            taken.add(name)
            self.add(name, parse_statement(text), section)

    def add(self, name: str, statement: Tree, section: Section) -> None:
        try:
            self._statement(name, statement, section)
        except Fault as fault:
            raise statement.error(f"{statement} {fault}{self._evaluator.progress()}") from None

    def _statement(self, name: str, statement: Tree, section: Section) -> None:
        sides, relations = _sides(statement)
        for relation in relations:
            if section == "domain" and ("=" in relation.value or relation.typed in _WEAK_SIGNS):
                raise relation.error(
                    f"`domain` takes strict inequalities only. Write {statement} with `<` or `>`, "
                    "or move it under `constraints`."
                )
        suffixes, is_plain = _suffixes(relations), not statement.loops and all(len(side) == 1 for side in sides)
        texts = [pair if is_plain else None for pair in pairwise(one_line(side[0]) for side in sides)]
        for step in self._evaluator.steps(statement.loops):
            if relations[0].value in _LOEWNER:
                self._in_loewner_order(name, step, sides, relations, texts, section)
                continue
            for index, row in _rows(self._values(sides)):
                stem = indexed(name, (*step, *index))
                for relation, suffix, text, (left, right) in zip(
                    relations, suffixes, texts, pairwise(row), strict=True
                ):
                    if "=" in relation.value:
                        weak = cast(Relation, relation.value)
                        origin = name + suffix, (*step, *index), text
                        self._builder.add_constraint(
                            Constraint(stem + suffix, expression(left), weak, expression(right), *origin)
                        )
                    else:
                        self._condition(
                            subtract(left, right) if relation.value == ">" else subtract(right, left), section
                        )

    def _in_loewner_order(
        self,
        name: str,
        step: tuple[int, ...],
        sides: list[list[Tree]],
        relations: list[Token],
        texts: list[tuple[str, str] | None],
        section: Section,
    ) -> None:
        """A list with commas, on one side, gives a constraint for each of its matrices."""
        if sum(len(side) > 1 for side in sides) > 1 or any(len(side) > 1 for side in sides[1:-1]):
            raise Fault("holds more than one constraint. Put each on a line of its own, beginning with `- `.")
        rows = list(itertools.product(*([self._evaluator.value(tree) for tree in side] for side in sides)))
        for place, row in enumerate(rows, 1):
            index = (*step, place) if len(rows) > 1 else step
            self._evaluator.arithmetic.spend(max(len(value.entries) for value in row))
            for relation, suffix, text, pair in zip(
                relations, _suffixes(relations), texts, pairwise(_squares(row)), strict=True
            ):
                whole, order = indexed(name, index) + suffix, cast(Relation, relation.value)
                constraint = Constraint(whole, pair[0], order, pair[1], name + suffix, index, text)
                if section == "constraints" and relation.typed not in _STRICT_SIGNS:
                    self._builder.add_constraint(constraint)
                else:
                    small, large = constraint.sides
                    self._builder.add_condition(Condition(large.less(small), "positive", section))

    def _values(self, sides: list[list[Tree]]) -> list[Array]:
        """Return one array for each side. A list with commas is the vector of all its entries."""
        values = []
        is_fixed = is_constant if self._evaluator.names.constants_only else self._evaluator.arithmetic.is_fixed
        for side in sides:
            items = [self._evaluator.value(tree) for tree in side]
            listed = [entry for item in items for entry in item.entries] if len(items) > 1 else []
            values.append(Array((len(listed),), listed) if listed else items[0])
        for place in range(1, len(sides) - 1):
            # `0 <= x, y <= 1` bounds both variables, but `x >= 0, y >= 0` is two constraints.
            if len(sides[place]) > 1 and (
                any(map(is_fixed, values[place].entries))
                or not all(is_fixed(entry) for value in (values[0], values[-1]) for entry in value.entries)
            ):
                raise Fault("holds more than one constraint. Put each on a line of its own, beginning with `- `.")
        self._evaluator.arithmetic.spend(max(len(value.entries) for value in values) - 1)
        for value in (value for value in values if not value.shape):  # Each constraint gets a copy of a scalar.
            self._evaluator.arithmetic.tally.add_all(arrays.spread(value, arrays.common_shape(values)))
        return values

    def _condition(self, gap: Entry, section: Section) -> None:
        if not is_constant(gap):
            self._builder.add_condition(Condition(gap, "positive", section))
        elif sign(gap) <= 0:
            raise Fault("holds at no point, so the domain is empty. Correct it, or remove it.")


def entries(node: Node) -> Iterator[tuple[Scalar | None, Scalar]]:
    """Yield the text of each constraint, with its name if it has one."""
    if isinstance(node, Scalar) and document.items(node) == [node]:
        lines = node.parts(r"(?m)^[ \t]*[^\s#].*")
        lines = lines if len(lines) == len(node.parts(_WHOLE_LINE)) else [node]
        for line in lines:
            _check_dash(line)
            yield None, _one_constraint(line)
        return
    for item in document.items(node):
        for key, value in item.pairs if isinstance(item, Mapping) else [(None, item)]:
            if key and document.is_empty(value):
                raise key.error(f"The name {key} has no constraint. Write `{key.brief}: x <= 1`, for example.")
            if not document.is_empty(value):
                yield key, _one_constraint(value)


def _check_dash(line: Scalar) -> None:
    """Outside a list, a leading dash may be a bullet that lacks its space or its own line."""
    begins_line = not line.source.text[: line.start].rpartition("\n")[2].strip()
    if re.match(r"[-–—]\s" if line.quoted or not begins_line else "[-–—]", line.text):
        rest = line.brief[1:].strip()
        raise line.error(
            f"{line} can be read two ways: its dash is a bullet or a minus sign. "
            f"On a line of its own, write `- {rest}` or `- -{rest}`."
        )


def _one_constraint(node: Node) -> Scalar:
    if not isinstance(node, Scalar):
        raise node.error(
            f"Expected one constraint, but {node} is a list or a map. Give each constraint a `- ` of its own, "
            "and write a minus sign with no space after it, as in `- -x <= 1`."
        )
    if "\n" in node.text and len(lines := node.parts(_WHOLE_LINE)) > 1:
        raise lines[1].error(
            f"{lines[1]} continues the constraint above it. Begin it with `- `, indented like the other items. "
            "To break a chain, begin the new line with the relation."
        )
    return node


def _sides(statement: Tree) -> tuple[list[list[Tree]], list[Token]]:
    sides, relations = [[statement.parts[0]]], []
    for operator, part in zip(statement.operators, statement.parts[1:], strict=True):
        if operator.value in _REFUSED:
            raise operator.error(f"Cannot use {operator} in {statement}. {_REFUSED[operator.value]}")
        if operator.value != ",":
            relations.append(operator)
            sides.append([part])
            continue
        around = Span(operator.source, operator.start - 1, operator.end + 1)
        if re.fullmatch(r"\d,\d", around.typed):
            raise operator.error(f"The comma in {statement} splits a number. Write `0.5` or `1000`, with no comma.")
        sides[-1].append(part)
    if not relations:
        raise statement.error(f"{statement} has no relation. End it with `<= 0`, `>= 0` or `= 0`, as you mean it.")
    if len({relation.value[0] for relation in relations}) > 1:
        raise statement.error(f"The relations of {statement} do not run one way. Put each on a line of its own.")
    if len({relation.value in _LOEWNER for relation in relations}) > 1:
        raise statement.error(f"{statement} mixes the Loewner order with another. Put each on a line of its own.")
    return sides, relations


def _squares(values: tuple[Array, ...]) -> list[Square]:
    """Return the sides of a chain in the Loewner order."""
    shape = arrays.common_shape(values)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise Fault(f"needs square matrices, not {arrays.describe(shape)}. Write `<=` or `>=` to compare entries.")
    if shape[0] > limits.LOEWNER_MATRIX:
        raise Fault(f"has more than the limit of {limits.LOEWNER_MATRIX} rows.")
    if any(not value.shape and value.entries[0] != 0 for value in values):
        raise Fault(
            f"can be read two ways: its scalar `c` is `c*eye({shape[0]})` or `c*ones({shape[0]}, {shape[0]})`. "
            "Write the one that you mean."
        )
    squares = [symmetric_square(Array(shape, arrays.spread(value, shape))) for value in values]
    if None in squares:
        raise Fault("needs symmetric matrices. Declare a variable as `symmetric(n)`, or write `(M + M')/2`.")
    return cast(list[Square], squares)


def _suffixes(relations: list[Token]) -> list[str]:
    if len(relations) == 1:
        return [""]
    if len(relations) == 2 and relations[0].value != "=":
        return [".lower", ".upper"] if "<" in relations[0].value else [".upper", ".lower"]
    return [f".{place}" for place in range(1, len(relations) + 1)]


def _rows(values: list[Array]) -> Iterator[tuple[tuple[int, ...], tuple[Entry, ...]]]:
    """Return each index, with the entries of all sides there. Symmetric sides give each relation once."""
    shape = arrays.common_shape(values)
    columns = (arrays.spread(value, shape) for value in values)
    rows = dict(zip(arrays.indices(shape), zip(*columns, strict=True), strict=True))
    symmetric = all(rows.get(index[::-1]) == row for index, row in rows.items())
    return ((index, row) for index, row in rows.items() if not symmetric or index <= index[::-1])
