"""Candidates and directions: from a map, a list or `x=1, y=2` to one constant for each unknown."""

import re
from collections.abc import Iterator

from sympy import Symbol

from kktcheck.base import limits
from kktcheck.base.errors import InputError
from kktcheck.model.problem import Coordinate, Coordinates
from kktcheck.readers.expressions import arrays
from kktcheck.readers.expressions.arrays import Array
from kktcheck.readers.expressions.decimals import digits, is_long_whole_number
from kktcheck.readers.expressions.evaluator import Evaluator
from kktcheck.readers.expressions.grammar import Tree, parse_expression, parse_statement
from kktcheck.readers.expressions.names import Names
from kktcheck.readers.expressions.numbers import expression, is_float
from kktcheck.readers.source import Span, listing, suggestion
from kktcheck.readers.yaml_text import document
from kktcheck.readers.yaml_text.document import Mapping, Node, Scalar, Sequence

_FORMS = "Write `x=1, y=2`, or list the values in the order of the variables."
_COMMA = " Write decimals with a point: a comma separates values."


class PointReader:
    """`role` names the point in messages."""

    def __init__(self, names: Names, role: str) -> None:
        self._names, self._role = names, role
        entries = (entry for array in names.variables.values() for entry in array.entries)
        self._symbols: list[Symbol] = list(dict.fromkeys(entries))

    def several(self, node: Node) -> tuple[Coordinates, ...]:
        members = document.items(node)
        if len(self._symbols) > 1 and members and self._is_number(members[0]):
            members = [node]  # One point, with no list around it.
        return self.each(node, members)

    def each(self, node: Node, members: list[Node]) -> tuple[Coordinates, ...]:
        if len(members) > limits.POINTS:
            raise node.error(f"{node} holds more than the limit of {limits.POINTS:,} points. Split the file.")
        return tuple(self.one(member) for member in members)

    def _is_number(self, node: Node) -> bool:
        listed = _split(node)[1] if isinstance(node, Scalar) else []
        return len(listed) == 1 and listed[0].kind != "tuple" and not self._value("", listed[0]).shape

    def one(self, node: Node) -> Coordinates:
        found: dict[Symbol, Coordinate] = {}
        for symbols, tree, value in self._assignments(node):
            here: dict[Symbol, Coordinate] = {}
            for symbol, coordinate in zip(symbols, coordinates(value), strict=True):
                if symbol in found:
                    raise tree.error(f"The {self._role} gives `{symbol}` twice. Several points go under `candidates`.")
                if here.setdefault(symbol, coordinate).value != coordinate.value:
                    raise tree.error(f"{tree} is not symmetric. Give `{symbol}` and its mirror image the same value.")
            found.update(here)
        if missing := [symbol.name for symbol in self._symbols if symbol not in found]:
            raise node.error(
                f"The {self._role} {node} has no value for {listing(missing)}. Add what is missing, "
                "or look for a misspelt name in the problem."
            )
        return tuple(found[symbol] for symbol in self._symbols)

    def _assignments(self, node: Node) -> Iterator[tuple[list[Symbol], Span, Array]]:
        named, listed = _split(node)
        for key, tree in named:
            yield self._assign(self._target(key), key.brief, tree)
        if not listed:
            return
        whole = listed[0] if len(listed) == 1 else Tree("array", node, listed)
        if whole.kind == "tuple":
            whole = Tree("array", whole, whole.parts)
        parts = whole.parts if whole.kind == "array" and not whole.loops else []
        variables = self._names.variables
        if len(parts) == len(self._symbols):
            for symbol, tree in zip(self._symbols, parts, strict=True):
                yield self._assign(arrays.single(symbol), symbol.name, tree)
        elif len(parts) == len(variables) > 1:
            for (name, target), tree in zip(variables.items(), parts, strict=True):
                yield self._assign(target, name, tree)
        elif len(_squeezed(value := self._value("", whole))) < 2 and len(value.entries) == len(self._symbols):
            yield self._symbols, whole, value
        elif len(variables) == 1:
            yield from (self._assign(target, name, whole) for name, target in variables.items())
        else:
            raise whole.error(
                f"The {self._role} {whole} is {arrays.describe(value.shape)}, but it needs one value for each of "
                f"{listing(symbol.name for symbol in self._symbols)}.{_comma_advice(whole)}"
            )

    def _target(self, key: Tree) -> Array:
        """The variable, or the part of one, that a key names."""
        base = key
        while base.kind == "index":
            base = base.parts[0]
        variables = self._names.variables
        if base.kind != "name" or base.value not in variables:
            advice = suggestion(base.typed, variables, f"The variables are {listing(variables)}.")
            if base.value in ("e", "pi") and base.value not in self._names.parameters:
                advice = "It is the constant, unless you list it under `variables`."
            raise key.error(f"The {self._role} names {key}, which is not a variable of the problem. {advice}")
        self._names.constants_only = False
        target = Evaluator(self._names).value(key)
        self._names.constants_only = True
        return target

    def _assign(self, target: Array, name: str, tree: Tree) -> tuple[list[Symbol], Span, Array]:
        value = self._value(name, tree)
        if _squeezed(value) != _squeezed(target):
            raise tree.error(
                f"`{name}` is {arrays.describe(target.shape)}, but the {self._role} gives it {tree}, "
                f"{arrays.describe(value.shape)}. Give one value for each entry.{_comma_advice(tree)}"
            )
        return list(target.entries), tree, value

    def _value(self, name: str, tree: Tree) -> Array:
        try:
            return constants(self._names, tree)
        except InputError as error:
            where = f"In the {self._role}'s `{name}`" if name else f"In the {self._role}"
            raise InputError(f"{where}, {error.message}", error.place) from None


def constants(names: Names, tree: Tree) -> Array:
    """With the conditions on symbolic parameters that its functions have, and that SymPy may cancel."""
    names = names.afresh() if names.arithmetic.parameters else names
    value = Evaluator(names).value(tree)
    return value._replace(needs=tuple(names.arithmetic.conditions)) if names.arithmetic.parameters else value


def coordinates(value: Array) -> Coordinates:
    texts = value.literals or [None] * len(value.entries)
    return tuple(
        Coordinate(expression(entry), digits(text), value.needs, is_float(text or ""), is_long_whole_number(text))
        for entry, text in zip(value.entries, texts, strict=True)
    )


def _squeezed(array: Array) -> list[int]:
    return [size for size in array.shape if size != 1]


def _comma_advice(span: Span) -> str:
    """Decimal commas are likely where digits stand around a comma, and nowhere around a point."""
    return _COMMA if re.search(r"\d,\d", span.typed) and "." not in span.typed else ""


def _split(node: Node) -> tuple[list[tuple[Tree, Tree]], list[Tree]]:
    """The values that come with names, or else the values in order."""
    if isinstance(node, Scalar):
        return _split_text(
            node.parts(r"(?s)(?<=\{).*(?=\})")[0] if re.fullmatch(r"(?s)\{.*\S.*\}", node.text) else node
        )
    members = document.items(node)
    if isinstance(node, Sequence) and not any(isinstance(item, Mapping) or "=" in item.typed for item in members):
        return [], [parse_expression(node)]
    named = []
    for item in members:
        for key, value in item.pairs if isinstance(item, Mapping) else [(document.scalar(item, "`x: 1`"), None)]:
            if value is not None and not document.is_empty(value):
                named.append((parse_expression(key), parse_expression(value)))
            elif "=" in key.text:
                named += _split_text(key)[0]
            else:
                raise key.error(f"{key} needs both a name and a value, as in `{{x: 1, y: 2}}`.{_comma_advice(node)}")
    return named, []


def _split_text(text: Scalar) -> tuple[list[tuple[Tree, Tree]], list[Tree]]:
    lines = text.parts(r"(?m)^[ \t]*[^\s#].*")
    if len(lines) > 1 and all("=" in line.text and not line.text.endswith(",") for line in lines):
        return [pair for line in lines for pair in _split_text(line)[0]], []
    statement = parse_statement(text)
    signs = "".join("=" if operator.value == ":" else operator.value for operator in statement.operators)
    if not statement.loops:
        if re.fullmatch(",*", signs):
            return [], statement.parts
        if re.fullmatch("=(,=)*", signs):
            return list(zip(statement.parts[::2], statement.parts[1::2], strict=True)), []
    raise statement.error(f"{statement} is not a point. {_FORMS}{_comma_advice(statement)}")
