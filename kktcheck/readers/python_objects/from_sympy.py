"""SymPy expressions as problem-file text. What has no exact counterpart is refused."""

import math
from collections.abc import Mapping
from typing import Any

import sympy

from kktcheck.base.errors import InputError
from kktcheck.model.functions import NOTATIONS
from kktcheck.readers.expressions.lexer import NAME, normal_name
from kktcheck.readers.expressions.names import natural
from kktcheck.readers.python_objects.containers import by_name

_FUNCTIONS = {getattr(sympy, notation.sympy): name for name, notation in NOTATIONS.items() if notation.sympy}
_FUNCTIONS |= {sympy.Abs: "abs", sympy.Max: "max", sympy.Min: "min"}
_CONSTANTS = {sympy.E: "exp(1)", sympy.pi: "acos(-1)", sympy.oo: "inf", -sympy.oo: "-inf"}
"""Not by name, which a symbol may have too."""
_SIGNS = {"positive": "> 0", "negative": "< 0", "nonnegative": ">= 0", "nonpositive": "<= 0"}


def sympy_text(value: Any, symbols: dict[str, Any]) -> str:
    """`symbols` gathers those that it holds, by name."""

    def text(part: Any) -> str:
        if part.is_Symbol:
            return _name(part, symbols)
        if part.is_Float:
            return _float_text(part)
        if part.is_Rational or part in _CONSTANTS:
            return _CONSTANTS.get(part) or str(part)
        if part.is_Add:
            return " + ".join(map(operand, part.args))
        if part.is_Mul or part.is_Pow:
            return ("*" if part.is_Mul else "^").join(map(operand, part.args))
        if part.is_Relational:
            return f"{text(part.lhs)} {part.rel_op} {text(part.rhs)}"
        if type(part) in _FUNCTIONS and (len(part.args) == 1 or type(part) in (sympy.Max, sympy.Min)):
            return f"{_FUNCTIONS[type(part)]}({', '.join(map(text, part.args))})"
        if part in (sympy.true, sympy.false):
            raise InputError(f"SymPy has reduced a constraint to {part}. Leave it out, or declare its symbols as real.")
        raise InputError(f"SymPy's {type(part).__name__} cannot be read. Write the expression as text, or without it.")

    def operand(part: Any) -> str:
        is_plain = part.is_Symbol or (part.is_Integer and part >= 0) or part.is_Function
        return text(part) if is_plain else f"({text(part)})"

    try:
        return text(value)
    except RecursionError:
        raise InputError("A SymPy expression is nested too deeply.") from None


def _float_text(number: Any) -> str:
    """A double has its shortest decimal. SymPy's floats also come in other precisions, and never underflow."""
    double = float(number)
    is_double = number._prec == 53 and math.isfinite(double) and sympy.Float(double)._mpf_ == number._mpf_
    return repr(double) if is_double else str(number)


def _name(symbol: Any, symbols: dict[str, Any]) -> str:
    name = normal_name(symbol.name)
    if not NAME.fullmatch(name) or name in ("for", "in"):
        raise InputError(f"The symbol {symbol.name!r} needs a plain name, such as x1.")
    if symbols.setdefault(name, symbol) != symbol:
        raise InputError(f"Two different SymPy symbols have the name {name}. Use one of them throughout.")
    if symbol.is_rational or symbol.is_irrational or symbol.is_extended_real is False:
        raise InputError(f"The symbol {name} is declared to be more than real, such as an integer. Variables are real.")
    return name


def with_declarations(entries: Mapping[Any, Any], symbols: Mapping[str, Any]) -> dict[str, Any]:
    """The keys to add or replace: SymPy's symbols are the variables, and their signs were used, so they must hold."""
    declared = by_name(entries.get("parameters"), is_one=True)
    maps = declared if isinstance(declared, list | tuple) else [declared]
    parameters = {str(name) for one in maps if isinstance(one, Mapping) for name in one}
    added: dict[str, list[Any]] = {"domain": [], "constraints": [], "assume": []}
    for name, symbol in symbols.items():
        kind = next((kind for kind in _SIGNS if getattr(symbol, f"is_{kind}")), None)
        text = f"{name} {_SIGNS[kind]}" if kind else f"{name}^2 > 0" if symbol.is_nonzero else None
        key = "assume" if name in parameters else "constraints" if kind and kind.startswith("non") else "domain"
        added[key] += [] if text is None else [{f"{name}_sign": text} if key == "constraints" else text]
    changed = {key: [*_as_list(entries.get(key)), *more] for key, more in added.items() if more}
    goal = entries.get("minimize", entries.get("maximize"))
    if "variables" not in entries and isinstance(goal, sympy.Basic):
        changed["variables"] = sorted(symbols.keys() - parameters, key=natural)
    is_declared = "variables" in entries or "variables" in changed
    clashes = symbols.keys() & {"e", "pi"} - parameters
    if clashes and not is_declared:
        raise InputError(f"The symbol {min(clashes)} would be read as the constant. List it under `variables`.")
    return changed


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return [{key: item} for key, item in value.items()]
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]
