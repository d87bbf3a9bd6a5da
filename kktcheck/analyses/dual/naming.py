"""Writes affine functions of arrays in the names of the problem's own data. A name is used only on an exact match."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from flint import fmpq
from sympy import Symbol

from kktcheck.analyses.dual.items import FIXED, Affine
from kktcheck.arithmetic.linear.symmetric import side_of, triangle
from kktcheck.arithmetic.linear.vectors import Matrix, Vector
from kktcheck.arithmetic.numbers.functions import HALF
from kktcheck.arithmetic.numbers.real import ONE, Number, is_zero
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.closed_form import required_form
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.multipliers import unused_name
from kktcheck.model.printer import show
from kktcheck.model.problem import Datum, Problem, Variable

FEW = 4
"""Up to this many entries are spelt out."""
DENSE_ENTRIES = 250_000
"""A matrix of up to this many entries is written with its zeros."""

Term = tuple[bool, str]
"""Whether it is subtracted, and its text. That is no sum, since a sign may be put before it."""
Table = dict[tuple[int, int], Number]
"""The entries of a matrix that are not 0. A vector is one column."""


class Unnamed(Undecided):
    """The rows read better one by one."""


def number_text(number: Number) -> str:
    return show(required_form(number))


def datum_text(datum: Datum) -> str:
    return _array_text({k: str(x) if isinstance(x, fmpq) else show(x) for k, x in datum.nonzeros.items()}, datum.shape)


def _array_text(nonzeros: Mapping[int, str], shape: tuple[int, ...]) -> str:
    """A large matrix is written as `sparse(...)` where that is shorter."""
    size = math.prod(shape)
    if len(shape) < 2 or size <= max(DENSE_ENTRIES, 10 * len(nonzeros)):
        return _literal([nonzeros.get(k, "0") for k in range(size)], shape)
    positions = sorted(nonzeros) or [0]
    rows, columns = [k // shape[1] + 1 for k in positions], [k % shape[1] + 1 for k in positions]
    return f"sparse({rows}, {columns}, [{', '.join(nonzeros.get(k, '0') for k in positions)}], {shape[0]}, {shape[1]})"


def joined(terms: Sequence[Term]) -> str:
    text = " ".join(f"{'-' if minus else '+'} {text}" for minus, text in terms)
    return "-" + text[2:] if text.startswith("-") else text[2:] or "0"


def split(text: str) -> list[Term]:
    """At the signs outside all brackets."""
    terms, depth, start = [], 0, 0
    for match in re.finditer(r"[(\[]|[)\]]| [-+] |$", text):
        depth += {"(": 1, "[": 1, ")": -1, "]": -1}.get(match[0], 0)
        if depth == 0 and match[0].strip() in ("+", "-", ""):
            piece = text[start : match.start()]
            bare = piece.lstrip("+- ")
            terms.append((piece.removesuffix(bare).count("-") % 2 == 1, bare))
            start = match.start() + 1
    return terms


def bracketed(text: str) -> str:
    """As an operand of anything."""
    flat = text
    while (shorter := re.sub(r"\([^()\[\]]*\)|\[[^()\[\]]*\]", "", flat)) != flat:
        flat = shorter
    return text if re.fullmatch(r"\w*", flat) else f"({text})"


def _ratio(table: Table, unit: Mapping[tuple[int, int], Number]) -> Number | None:
    if not unit or table.keys() != unit.keys():
        return None
    if all(isinstance(x, fmpq) for x in (*table.values(), *unit.values())):
        ratios = (x / unit[place] for place, x in table.items())
        first = next(ratios)
        return first if all(ratio == first for ratio in ratios) else None
    return next((k for k in (ONE, -ONE, 2 * ONE) if all(is_zero(x - k * unit[p]) for p, x in table.items())), None)


class Namer:
    """`parameters` gathers the definitions of the names that it uses, its own included.

    With no `taken` it makes up no name, as befits a formula that stands alone.
    """

    def __init__(self, problem: Problem, arrays: Sequence[tuple[Variable, list[int]]], taken: set[str] | None) -> None:
        self._arrays, self._taken, self.parameters = arrays, taken, dict[str, str]()
        self._data = {datum.name: datum for datum in problem.data}
        self._owner = {j: (k, place) for k, (_, indices) in enumerate(arrays) for place, j in enumerate(indices)}
        self._tables: dict[tuple[int, ...], dict[str, Table]] = defaultdict(dict)
        for datum in (datum for datum in problem.data if datum.name != "pi"):  # It would hide the number.
            with suppress(Undecided):
                numbers = ((k, x if isinstance(x, fmpq) else constant_value(x)) for k, x in datum.nonzeros.items())
                width = datum.shape[1] if len(datum.shape) == 2 else 1
                self._tables[datum.shape][datum.name] = {divmod(k, width): x for k, x in numbers if not is_zero(x)}

    def use(self, name: str) -> str:
        if name in self._data and name not in self.parameters:
            self.parameters[name] = datum_text(self._data[name])
        return name

    def define(self, wanted: str, text: str) -> str:
        if self._taken is None:
            return bracketed(text)
        name = next((n for n, t in self.parameters.items() if t == text), None) or unused_name(wanted, self._taken)
        self.parameters[name] = text
        return name

    def is_scalar(self, affines: Iterable[Affine]) -> bool:
        """Whether they hold no entry of an array."""
        return not any(self._arrays[self._owner[j][0]][0].shape for affine in affines for j in affine if j != FIXED)

    def _named(self, table: Table, shape: tuple[int, ...]) -> tuple[Number, str] | None:
        """A factor and a name whose product is the table."""
        found = [(k, name, "") for name, unit in self._tables[shape].items() if (k := _ratio(table, unit)) is not None]
        if len(shape) == 2:
            transposed = {(j, i): x for (i, j), x in table.items()}
            for name, unit in self._tables[shape[::-1]].items():
                if (k := _ratio(transposed, unit)) is not None:
                    found.append((k, name, "'"))
        if not found:
            return None
        k, name, mark = min(found, key=lambda option: option[0] not in (ONE, -ONE))
        return k, self.use(name) + mark

    def _new(self, table: Table, shape: tuple[int, ...]) -> str:
        width = shape[1] if len(shape) == 2 else 1
        text = _array_text({i * width + j: number_text(x) for (i, j), x in table.items()}, shape)
        return text if math.prod(shape) <= FEW else self.define("M" if len(shape) == 2 else "v", text)

    def _array(self, table: Table, shape: tuple[int, ...]) -> tuple[Number, str]:
        if (
            len(shape) == 2
            and (k := _ratio(table, {(i, i): ONE for i in range(shape[0])})) is not None
            and shape[0] == shape[1]
        ):
            return k, f"eye({shape[0]})"
        named = self._named(table, shape)
        if named is None and max(shape) <= FEW:
            raise Unnamed
        return named or (ONE, self._new(table, shape))

    def _times(self, factor: Number, text: str, by_name: bool = True) -> Term:
        """With no text, the factor alone."""
        if by_name and factor not in (ONE, -ONE):
            for name, unit in self._tables[()].items():
                k = _ratio({(0, 0): factor}, unit)
                if k is not None and k in (ONE, -ONE):
                    return k == -ONE, f"{self.use(name)}*{text}" if text else self.use(name)
        expression = required_form(factor)
        minus = expression.could_extract_minus_sign()
        shown = show((-expression if minus else expression) * (Symbol(text) if text else 1))
        return minus, shown if len(split(shown)) == 1 else f"({shown})"

    def _blocks(self, rows: Sequence[Affine]) -> Iterator[tuple[Variable | None, Table]]:
        """The coefficients of each array, and last the constants."""
        tables: dict[int, Table] = defaultdict(dict)
        for i, row in enumerate(rows):
            for j, x in row.items():
                k, place = self._owner.get(j, (len(self._arrays), 0))
                tables[k][i, place] = x
        return ((self._arrays[k][0] if k < len(self._arrays) else None, tables[k]) for k in sorted(tables))

    def scalar(self, affine: Affine, by_name: bool = False) -> list[Term]:
        """Beside arrays, or with `by_name`, a number that is a parameter's value gets its name."""
        terms, by_name = [], by_name or not self.is_scalar([affine])
        for array, table in self._blocks([affine]):
            if array is None or not array.shape:
                terms.append(self._times(table[0, 0], array.name if array else "", by_name))
            else:
                terms += self._functional(array, {place: x for (_, place), x in table.items()})
        return terms

    def _functional(self, array: Variable, weights: Vector) -> list[Term]:
        symbols, shape, name = list(dict.fromkeys(array.entries)), array.shape, array.name
        if len(symbols) < len(array.entries):
            table, forms = _symmetric(weights, shape[0], HALF), ("trace({0})", "trace({1} @ {0})")
            unit = {(i, i): ONE for i in range(shape[0])}
        else:
            width = math.prod(shape[1:])
            table, unit = (
                {divmod(k, width): x for k, x in v.items()} for v in (weights, dict.fromkeys(range(len(symbols)), ONE))
            )
            forms = ("sum({0})", "dot({1}, {0})" if len(shape) == 1 else "sum({1} .* {0})")
        named, uniform = self._named(table, shape), _ratio(table, unit)
        if uniform is not None and (uniform in (ONE, -ONE) or named is None):
            return [self._times(uniform, forms[0].format(name))]
        if named is None and len(weights) <= FEW:
            return [self._times(x, symbols[place].name, by_name=False) for place, x in sorted(weights.items())]
        factor, text = named or (ONE, self._new(table, shape))
        return [self._times(factor, forms[1].format(name, text), by_name=False)]

    def vector(self, rows: Sequence[Affine], may_be_scalar: bool = False) -> list[Term]:
        """Raises Unnamed where a matrix would be mostly zeros, or is too small to deserve a name."""
        terms, size, is_vector = [], len(rows), False
        for array, table in self._blocks(rows):
            name = array.name if array else ""
            if array is not None and array.shape:
                terms.append(self._product(array, table, size))
            elif (k := _ratio(table, {(i, 0): ONE for i in range(size)})) is not None and not self._named(
                table, (size,)
            ):
                terms.append(self._times(k, name))
                continue
            else:
                k, text = self._array(table, (size,))
                terms.append(self._times(k, f"{name}*{text}" if name else text, by_name=False))
            is_vector = True
        if is_vector or may_be_scalar:
            return terms
        return [(False, f"{bracketed(joined(terms))}*ones({size})".removeprefix("1*"))]

    def _product(self, array: Variable, table: Table, size: int) -> Term:
        name, shape = array.name, (size, len(array.entries))
        if len(array.shape) > 1:
            raise Unnamed
        diagonal = {(i, 0): x for (i, j), x in table.items() if i == j}
        if shape[0] == shape[1] and len(diagonal) == len(table):
            if (k := _ratio(diagonal, {(i, 0): ONE for i in range(size)})) is not None:
                return self._times(k, name)
            if named := self._named(diagonal, (size,)):
                return self._times(named[0], f"{named[1]}*{name}", by_name=False)
        if named := self._named(table, shape):
            return self._times(named[0], f"{named[1]} @ {name}", by_name=False)
        for other, scales in self._tables[shape[1:]].items():
            is_invertible = len(scales) == shape[1] and all(isinstance(x, fmpq) for x in scales.values())
            if is_invertible and (
                named := self._named({(i, j): x / scales[j, 0] for (i, j), x in table.items()}, shape)
            ):
                return self._times(named[0], f"{named[1]} @ ({self.use(other)}*{name})", by_name=False)
        if len(table) <= FEW * size:
            raise Unnamed
        return False, f"{self._new(table, shape)} @ {name}"

    def matrix(self, entries: Sequence[Affine]) -> list[Term]:
        terms, side = [], side_of(len(entries))
        for array, table in self._blocks(entries):
            diagonal = {(k, i): ONE for k, (i, j) in enumerate(triangle(side)) if i == j}
            symbols = list(dict.fromkeys(array.entries)) if array else [Symbol("")]
            if (
                array
                and array.shape == (side, side)
                and (k := _ratio(table, {(i, i): ONE for i in range(len(symbols))})) is not None
                and len(symbols) == len(entries)
            ):
                terms.append(self._times(k, array.name))
            elif array and array.shape == (side,) and (k := _ratio(table, diagonal)) is not None:
                terms.append(self._times(k, f"diag({array.name})"))
            elif array and len(array.shape) == 2:
                raise Unnamed
            else:
                columns: Matrix = defaultdict(dict)
                for (row, place), x in table.items():
                    columns[place][row] = x
                for place, column in sorted(columns.items()):
                    k, text = self._array(_symmetric(column, side, ONE), (side, side))
                    terms.append(self._times(k, f"{symbols[place].name}*{text}" if array else text, by_name=False))
        return terms


def _symmetric(packed: Vector, side: int, share: fmpq) -> Table:
    """Each entry off the diagonal has this share in both of its places."""
    places = triangle(side)
    return {
        p: x * (ONE if len(set(p)) == 1 else share) for k, x in packed.items() for p in (places[k], places[k][::-1])
    }


def _literal(texts: Sequence[str], shape: tuple[int, ...]) -> str:
    if len(shape) < 2:
        return f"[{', '.join(texts)}]" if shape else texts[0]
    return _literal([_literal(texts[k : k + shape[1]], shape[1:]) for k in range(0, len(texts), shape[1])], shape[:1])
