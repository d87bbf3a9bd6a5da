"""Python objects as the text of a problem file, so that one reader checks all input."""

import json
import numbers
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence, ValuesView
from decimal import Decimal
from typing import Any

from kktcheck.base import limits
from kktcheck.base.errors import InputError
from kktcheck.base.gallery import located
from kktcheck.base.given import Given

NAME = "<python>"
_NO_CODE = " Write a function as text or in SymPy: a proof needs its formula."


def _is_sympy(value: object) -> bool:
    """Without importing it."""
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(value, sympy.Basic | sympy.MatrixBase)


def _is_float(value: Any) -> bool:
    """Whether it is a binary float, or a result's number that has no exact form."""
    if isinstance(value, float):
        return True
    if hasattr(value, "exact") and hasattr(value, "approx"):
        return value.exact is None
    if getattr(getattr(value, "dtype", None), "kind", "") == "f":
        return True
    return isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational)


def _as_lists(value: Any) -> Any:
    """Of an array from NumPy, SciPy, pandas or SymPy. Iterating would not do: a DataFrame yields its labels."""
    for method in ("toarray", "to_numpy", "tolist"):
        if hasattr(value, method) and getattr(value, "shape", ()) != ():
            value = getattr(value, method)()
    return list(value) if _is_sympy(value) and type(value).__name__ == "Tuple" else value


class Speller:
    """`symbols` gathers the SymPy symbols that it meets."""

    def __init__(self) -> None:
        self.symbols: dict[str, Any] = {}
        self.is_data, self.marks_floats = False, True

    def section(self, key: str, value: Any) -> str:
        """Spell the value of one key of a problem."""
        self.is_data = key.lower() in ("parameters", "parameter")
        self.marks_floats = key.lower().startswith(("param", "candidate", "direction", "claims"))
        return self.flow(value, quoted=True)

    def text(self, value: Any) -> str:
        """Of a number, an expression or a relation."""
        if isinstance(value, str):
            return value
        if _is_sympy(value):
            from kktcheck.python.from_sympy import sympy_text

            return sympy_text(value, self.symbols)
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, numbers.Real | Decimal):
            return str(value)
        if hasattr(value, "exact") and hasattr(value, "approx"):
            return str(value.approx if value.exact is None else value.exact)
        if hasattr(value, "tolist") and not isinstance(value, numbers.Complex):
            return self.text(value.tolist())
        raise InputError(f"A value of type {type(value).__name__} cannot be read.{_NO_CODE * callable(value)}")

    def flow(self, value: Any, quoted: bool, depth: int = 0) -> str:
        """YAML if `quoted`, and otherwise an expression."""
        if depth > limits.NESTING:
            raise InputError(f"Lists are nested past the limit of {limits.NESTING} levels.")
        if depth == 1 and self.is_data and getattr(getattr(value, "dtype", None), "kind", "") == "f" and value.ndim:
            return f"float({_as_lists(value)})"  # One mark for a whole array keeps the text short.
        value = _as_lists(value)
        if isinstance(value, Mapping):
            pairs = (f"{self.flow(k, quoted, depth + 1)}: {self.flow(v, quoted, depth + 1)}" for k, v in value.items())
            return f"{{{', '.join(pairs)}}}"
        if isinstance(value, set | frozenset):
            raise InputError("A set has no order. Give a list.")
        if isinstance(value, Sequence | ValuesView | Iterator) and not isinstance(value, str | bytes):
            return f"[{', '.join(self.flow(item, quoted, depth + 1) for item in value)}]"
        if value is None:
            return "null"
        text = self.text(value)
        if self.marks_floats and _is_float(value) and text[-1].isdigit():
            return f"float({text})"
        return json.dumps(text, ensure_ascii=False) if quoted and not isinstance(value, numbers.Real) else text


def point_text(point: Any) -> str | None:
    """A SciPy result stands for its `x`."""
    if point is None:
        return None
    point = getattr(point, "x", point) if isinstance(point, Mapping) else point
    if point is None:
        raise InputError("The solver's result has no point: its `x` is None.")
    if hasattr(point, "columns") or (hasattr(point, "to_dict") and hasattr(point, "index")):  # From pandas.
        point = point.squeeze() if hasattr(point, "columns") and 1 in point.shape and point.size > 1 else point
        is_named = len(point.shape) == 1 and any(isinstance(label, str) for label in point.index)
        point = point.to_dict() if is_named else point
    return Speller().flow(point, quoted=False)


def as_given(problem: Any, keys: Mapping[str, Any]) -> Given:
    if isinstance(problem, str | os.PathLike):
        if keys:
            raise InputError(f"`{next(iter(keys))}` goes with an objective, as in minimize='x^2', and not with a file.")
        text = os.fspath(problem)
        if isinstance(problem, str) and "\n" not in text and re.search(r"[*^]|: ", text) and not os.path.exists(text):
            raise InputError(f"There is no file {text!r}. Give an objective by name, as in minimize='x^2'.")
        return Given(NAME, text.encode(errors="replace")) if "\n" in text else Given(located(text))
    if problem is not None and not isinstance(problem, Mapping) and not _is_sympy(problem):
        raise InputError(f"The problem must be a path, a dict or a SymPy expression.{_NO_CODE * callable(problem)}")
    entries = dict(problem if isinstance(problem, Mapping) else {} if problem is None else {"minimize": problem})
    for key in entries.keys() & keys.keys():
        raise InputError(f"`{key}` is given twice. Keep one.")
    # A generator can be read only once, and declarations may be added to its items.
    entries = {k: list(v) if isinstance(v, Iterator | ValuesView) else v for k, v in (entries | dict(keys)).items()}
    relations = entries.get("constraints")
    relations = list(relations.values()) if isinstance(relations, Mapping) else relations
    if any(isinstance(item, bool) for item in (relations if isinstance(relations, list | tuple) else [relations])):
        raise InputError("A constraint is already True or False, since `==` compares in Python. Write sympy.Eq(a, b).")
    speller = Speller()
    lines = {speller.text(key): speller.section(str(key), value) for key, value in entries.items()}
    if speller.symbols:
        from kktcheck.python.from_sympy import with_declarations

        declared = with_declarations(entries, speller.symbols)
        lines |= {key: speller.section(key, value) for key, value in declared.items()}
    return Given(NAME, "".join(f"{json.dumps(key)}: {line}\n" for key, line in lines.items()).encode(errors="replace"))
