"""Python objects as the text of a problem file, so that one reader checks all input. Arrays stay data."""

import json
import math
import numbers
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView
from decimal import Decimal
from itertools import islice
from typing import Any

from kktcheck.base import limits
from kktcheck.base.errors import InputError
from kktcheck.base.gallery import located
from kktcheck.base.given import Content, Given, NumericArray, TextWithArrays
from kktcheck.readers.python_objects.containers import as_lists, as_numeric, as_sparse, by_name, is_from, label_orders

NAME = "<python>"
_MARK = "\0"
"""It encloses the number of an array. JSON escapes it in the user's own strings."""
_NO_CODE = " Write a function as text or in SymPy: a proof needs its formula."

LabelOrders = dict[tuple[str, ...], tuple[str, ...]]
"""This maps labels in sorted order to the order in which they first came."""


def _is_sympy(value: object) -> bool:
    return is_from(value, "sympy", "Basic", "MatrixBase")


def _is_float(value: Any) -> bool:
    """Tell whether it is a binary float, or a result's number that has no exact form."""
    if isinstance(value, float) or is_from(value, "sympy", "Float"):
        return True
    if hasattr(value, "exact") and hasattr(value, "approx"):
        return value.exact is None
    return isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational)


class Speller:
    """`symbols` gathers the SymPy symbols that it meets."""

    def __init__(self, quoted: bool = True, orders: LabelOrders | None = None) -> None:
        """It writes YAML if `quoted`, and otherwise an expression. Those of one problem share their `orders`."""
        self.symbols: dict[str, Any] = {}
        self._arrays: list[NumericArray] = []
        self._quoted = quoted
        self._marks_floats = False
        self._orders = {} if orders is None else orders

    def text(self, value: Any) -> str:
        """Spell a number, an expression or a relation."""
        if isinstance(value, str):
            return value
        if isinstance(value, bool):
            return str(value).lower()
        try:
            if _is_sympy(value):
                from kktcheck.readers.python_objects.from_sympy import sympy_text

                return sympy_text(value, self.symbols)
            if isinstance(value, numbers.Real | Decimal):
                return str(value)
        except ValueError:  # Python refuses to print a very long integer.
            raise InputError(f"A number is past the limit of {limits.DIGITS:,} digits. Rescale the problem.") from None
        if hasattr(value, "exact") and hasattr(value, "approx"):
            return str(value.approx if value.exact is None else value.exact)
        if (plain := as_lists(value)) is not value and not isinstance(plain, list):
            return self.text(plain)
        advice = _NO_CODE if callable(value) else ""
        raise InputError(f"A value of type {type(value).__name__} cannot be read.{advice}")

    def section(self, key: str, value: Any) -> str:
        """Spell the value of one key of a problem. Floats are marked wherever they can become coordinates."""
        word = key.lower()
        self._marks_floats = word.startswith(("parameter", "candidate", "direction", "claims"))
        if word.startswith("parameter") and isinstance(value := by_name(value, is_one=True), Mapping):
            return _map((self._flow(name, 1), self._datum(item)) for name, item in value.items())
        return self._flow(_named(word, value), 0)

    def _by_position(self, value: Any) -> Any:
        """Arrays are combined by position, so their labels must not say otherwise."""
        for order in label_orders(value):
            if (other := self._orders.setdefault(tuple(sorted(order)), order)) != order:
                first, second = next(pair for pair in zip(other, order, strict=True) if pair[0] != pair[1])
                raise InputError(
                    f"The same labels come in two orders: {first} stands where {second} does. "
                    "Align them with `.reindex`, or call `.to_numpy()` to go by position."
                )
        return as_lists(value)

    def _datum(self, value: Any) -> str:
        numeric = as_sparse(value) or as_numeric(value := self._by_position(value))
        if numeric is None:
            return self._flow(value, 1)
        if not all(map(math.isfinite, numeric.values)):
            return numeric.text()  # The reader refuses it, and points at the entry.
        self._arrays.append(numeric)
        return f"{_MARK}{len(self._arrays) - 1}{_MARK}"

    def content(self, text: str) -> Content:
        """Join a text that is made of sections with the arrays that they refer to."""
        data = text.encode(errors="replace")
        if not self._arrays:
            return data
        pieces = enumerate(data.decode().split(_MARK))
        return TextWithArrays(tuple(self._arrays[int(piece)] if place % 2 else piece for place, piece in pieces))

    def _flow(self, value: Any, depth: int) -> str:
        if depth > limits.NESTING:
            raise InputError(f"Lists are nested past the limit of {limits.NESTING} levels.")
        if type(value) not in (float, int, str, list):
            value = self._by_position(value)
        if isinstance(value, Mapping):
            return _map((self._flow(key, depth + 1), self._flow(item, depth + 1)) for key, item in value.items())
        if isinstance(value, set | frozenset):
            raise InputError("A set has no order. Give a list.")
        if _is_list(value):
            return f"[{', '.join(self._flow(item, depth + 1) for item in _items(value))}]"
        if value is None:
            return "null"
        text = self.text(value)
        if self._marks_floats and _is_float(value) and text[-1].isdigit():
            return f"float({text})"
        return json.dumps(text, ensure_ascii=False) if self._quoted and not isinstance(value, numbers.Real) else text


def _map(pairs: Iterable[tuple[str, str]]) -> str:
    return "{" + ", ".join(f"{key}: {value}" for key, value in pairs) + "}"


def _is_list(value: Any) -> bool:
    return isinstance(value, Sequence | ValuesView | Iterator) and not isinstance(value, str | bytes)


def _items(values: Iterable[Any]) -> list[Any]:
    """A generator may be endless."""
    items = list(islice(values, limits.ENTRIES + 1))
    if len(items) > limits.ENTRIES:
        raise InputError(f"A list has more than the limit of {limits.ENTRIES:,} entries.")
    return items


def _named(key: str, value: Any) -> Any:
    """Turn labels into names wherever this key takes points or multipliers. Elsewhere, arrays go by position."""
    if key in ("candidate", "solution", "multipliers"):
        return by_name(value, is_one=True)
    if key in ("claims", "linearized_cone") and isinstance(value, Mapping):
        return {name: _named(re.sub("[ -]", "_", str(name).lower()), item) for name, item in value.items()}
    if key in ("candidates", "direction", "directions", "kkt_points", "linearized_cone", "rays", "lineality"):
        value = by_name(value, is_one=False)
        return [by_name(item, is_one=True) for item in _items(value)] if _is_list(value) else value
    return value


def point_text(point: Any, orders: LabelOrders | None = None) -> str | None:
    """A SciPy result stands for its `x`."""
    if point is None:
        return None
    point = getattr(point, "x", point) if isinstance(point, Mapping) else point
    if point is None:
        raise InputError("The solver's result has no point: its `x` is None.")
    return Speller(quoted=False, orders=orders).section("candidate", point)


def given_with_point(problem: Any, keys: Mapping[str, Any], point: Any) -> tuple[Given, str | None]:
    """Spell a problem and a point, whose labels must agree with those of its data."""
    orders: LabelOrders = {}
    return as_given(problem, keys, orders), point_text(point, orders)


def as_given(problem: Any, keys: Mapping[str, Any], orders: LabelOrders | None = None) -> Given:
    if isinstance(problem, str | os.PathLike):
        if keys:
            raise InputError(f"`{next(iter(keys))}` goes with an objective, as in minimize='x^2', and not with a file.")
        text = os.fspath(problem)
        if isinstance(problem, str) and "\n" not in text and re.search(r"[*^]|: ", text) and not os.path.exists(text):
            raise InputError(f"There is no file {text!r}. Give an objective by name, as in minimize='x^2'.")
        return Given(NAME, text.encode(errors="replace")) if "\n" in text else Given(located(text))
    if problem is not None and not isinstance(problem, Mapping) and not _is_sympy(problem):
        advice = _NO_CODE if callable(problem) else ""
        raise InputError(f"The problem must be a path, a dict or a SymPy expression.{advice}")
    entries = dict(problem if isinstance(problem, Mapping) else {} if problem is None else {"minimize": problem})
    for key in entries.keys() & keys.keys():
        raise InputError(f"`{key}` is given twice. Keep one.")
    # A generator can be read only once, and declarations may be added to its items.
    entries = {k: _items(v) if isinstance(v, Iterator | ValuesView) else v for k, v in (entries | dict(keys)).items()}
    relations = entries.get("constraints")
    relations = list(relations.values()) if isinstance(relations, Mapping) else relations
    if any(isinstance(item, bool) for item in (relations if isinstance(relations, list | tuple) else [relations])):
        raise InputError("A constraint is already True or False, since `==` compares in Python. Write sympy.Eq(a, b).")
    speller = Speller(orders=orders)
    lines = {speller.text(key): speller.section(speller.text(key), value) for key, value in entries.items()}
    if speller.symbols:
        from kktcheck.readers.python_objects.from_sympy import with_declarations

        declared = with_declarations(entries, speller.symbols)
        lines |= {key: speller.section(key, value) for key, value in declared.items()}
    return Given(NAME, speller.content("".join(f"{json.dumps(key)}: {line}\n" for key, line in lines.items())))
