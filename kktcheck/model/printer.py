"""Expressions as text that a problem file accepts.

Text is produced piece by piece, so an abbreviation reads no more of an expression than it shows.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import sympy
from flint import fmpz
from sympy import Expr

from kktcheck.model.atoms import (
    Absolute,
    ConstantSum,
    Determinant,
    Huber,
    InverseEntry,
    LogSumExp,
    Maximum,
    Minimum,
    Norm,
    Pi,
    Power,
    RealRoot,
    Square,
    XLogX,
)
from kktcheck.model.combination import Combination

_NAMES = {
    Absolute: "abs",
    sympy.Abs: "abs",
    Maximum: "max",
    Minimum: "min",
    Huber: "huber",
    LogSumExp: "logsumexp",
    Determinant: "det",
}
_RELATIONS = {(1,): ">", (-1,): "<", (0,): "=", (0, 1): ">=", (-1, 0): "<=", (-1, 1): "!="}
_ELLIPSIS = "..."
_SORTED_UP_TO = 200
"""Longer sums and products keep SymPy's order: sorting would read all of them."""
_KEY_DEPTH, _KEY_WIDTH = 3, 4


def show(expression: Expr) -> str:
    return "".join(_pieces(expression))


def show_short(expression: Expr, limit: int) -> str:
    """Return at most `limit` characters, ending in `...` where something is left out."""
    text = ""
    for piece in _pieces(expression):
        text += piece
        if len(text) > limit:
            head = text[: max(limit - len(_ELLIPSIS), 0)]
            whole = re.match(r".*(?: [-+] |, )", head)
            return ((whole[0] if whole and 2 * whole.end() > len(head) else head) + _ELLIPSIS)[:limit]
    return text


def relation_text(expression: Expr, sides: Iterable[int], limit: int = 200) -> str:
    """Return the statement that the expression has one of these signs. Negative terms and a lone constant go right."""
    terms = sympy.Add.make_args(expression)
    left = sympy.Add(*(term for term in terms if _split(term)[0].p > 0))
    right = left - expression
    if left.is_number:
        left, right, sides = right, left, [-side for side in sides]
    if right == 0:
        right, left = (part * side for part, side in zip(left.as_coeff_Add(), (-1, 1), strict=True))
    return f"{show_short(left, limit)} {_RELATIONS[tuple(sorted(sides))]} {show_short(right, limit)}"


def _pieces(expression: Expr) -> Iterator[str]:
    if expression.is_Symbol:
        yield expression.name
    elif expression.is_Add:
        yield from _sum(_split(term) for term in _ordered_terms(expression.args))
    elif isinstance(expression, Combination):
        terms = zip(expression.weights, expression.args, strict=True)
        yield from _sum(_split(term, sympy.Rational(int(weight.p), int(weight.q))) for weight, term in terms)
    elif expression.is_Rational or expression.is_Mul or _is_reciprocal(expression):
        yield from _sum([_split(expression)])
    elif isinstance(expression, ConstantSum):
        yield from _pieces(expression.definition())
    elif expression.is_Pow or isinstance(expression, Power):
        yield from _power(*expression.args)
    elif expression is sympy.E:
        yield "exp(1)"  # A problem may declare the name `e`.
    elif expression.is_Number and expression.is_infinite:
        yield "inf" if expression is sympy.oo else "-inf"
    elif expression is sympy.pi or isinstance(expression, Pi):
        yield "pi"
    elif expression.is_Function:
        yield from _function(expression)
    else:
        yield str(expression)


def _function(call: Expr) -> Iterator[str]:
    if isinstance(call, XLogX):
        yield from _factor(call.args[0])
        yield from _call("*log(", call.args, ")")
    elif isinstance(call, Norm):
        p = call.args[0]
        yield from _call("norm([", call.args[1:], "])" if p == 2 else f"], {show(p)})")
    elif isinstance(call, Square):
        yield from _matrix(call)
    elif isinstance(call, InverseEntry):
        yield from _call("inv(", call.args[:1], f")[{call.args[1] + 1}, {call.args[2] + 1}]")
    elif isinstance(call, RealRoot):
        yield from _call("root([", call.args[1:], f"], {call.args[0]})")
    elif isinstance(call, sympy.cot):
        yield from _call("cos(", call.args, ")")
        yield from _call("/sin(", call.args, ")")
    else:
        yield from _call(_NAMES.get(type(call), type(call).__name__) + "(", call.args, ")")


def _matrix(square: Square) -> Iterator[str]:
    """Write a matrix by its name if it is a whole variable or the negative of one, and otherwise by its entries."""
    side, (weight, first) = square.side, square.args[-1].as_coeff_Mul()
    name = first.name.partition("[")[0] if first.is_Symbol and weight in (1, -1) else ""
    places = [(i, j) for i in range(1, side + 1) for j in range(1, side + 1)]
    spellings = ([f"{name}[{i}, {j}]" for i, j in order] for order in (places, map(sorted, places)))
    if name and [getattr(weight * entry, "name", "") for entry in square.args] in spellings:
        yield name if weight == 1 else f"-{name}"
        return
    for row in range(side):
        yield from _call(", [" if row else "[[", square.args[row * side : (row + 1) * side], "]")
    yield "]"


def _call(opening: str, arguments: Iterable[Expr], closing: str) -> Iterator[str]:
    yield opening
    for place, argument in enumerate(arguments):
        if place:
            yield ", "
        yield from _pieces(argument)
    yield closing


def _split(term: Expr, weight: Expr = sympy.S.One) -> tuple[Expr, Sequence[Expr]]:
    """Return the rational coefficient of a term, and its other factors."""
    factors = sympy.Mul.make_args(term)
    return (weight * factors[0], factors[1:]) if factors[0].is_Rational else (weight, factors)


def _sum(terms: Iterable[tuple[Expr, Sequence[Expr]]]) -> Iterator[str]:
    for place, (coefficient, factors) in enumerate(terms):
        if place:
            yield " - " if coefficient.p < 0 else " + "
        elif coefficient.p < 0:
            yield "-"
        yield from _product(abs(coefficient.p), coefficient.q, factors)


def _product(numerator: int, denominator: int, factors: Sequence[Expr]) -> Iterator[str]:
    above, below = factors, []
    if len(factors) <= _SORTED_UP_TO:
        factors = sorted(factors, key=_factor_key)
        above = [factor for factor in factors if not _is_reciprocal(factor)]
        below = [factor for factor in factors if _is_reciprocal(factor)]
    yield from _joined(numerator, map(_factor, above), bool(above))
    if count := len(below) + (denominator != 1):
        yield "/(" if count > 1 else "/"
        yield from _joined(denominator, (_power(factor.base, -factor.exp) for factor in below), bool(below))
        if count > 1:
            yield ")"


def _joined(number: int, factors: Iterable[Iterator[str]], any_factors: bool) -> Iterator[str]:
    written = number != 1 or not any_factors
    if written:
        yield str(fmpz(number))  # Python refuses to print an integer of thousands of digits.
    for place, factor in enumerate(factors):
        if place or written:
            yield "*"
        yield from factor


def _is_reciprocal(factor: Expr) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0)


def _factor(factor: Expr) -> Iterator[str]:
    loose = factor.is_Add or isinstance(factor, Combination | ConstantSum) or _is_reciprocal(factor)
    loose = loose or (factor.is_Mul and _split(factor)[0].p < 0)
    return _call("(", [factor], ")") if loose else _pieces(factor)


def _power(base: Expr, exponent: Expr) -> Iterator[str]:
    if exponent is sympy.S.Half:
        yield from _call("sqrt(", [base], ")")
        return
    yield from _operand(base)
    if exponent is not sympy.S.One:
        yield "^"
        yield from _operand(exponent)


def _operand(part: Expr) -> Iterator[str]:
    """Write a base or an exponent, in brackets where it needs them."""
    is_call = part.is_Function and not isinstance(part, XLogX | ConstantSum | Power | sympy.cot)
    tight = is_call or part.is_Symbol or part.is_NumberSymbol or (part.is_Integer and part.p >= 0)
    return _pieces(part) if tight else _call("(", [part], ")")


def _ordered_terms(terms: Sequence[Expr]) -> Sequence[Expr]:
    """Put higher powers first and the constant last, but leave `1 - x` and `1 + sqrt(2)` as people write them."""
    if len(terms) > _SORTED_UP_TO:
        return terms
    ordered = sorted(terms, key=_term_key)
    if len(ordered) == 2 and _split(ordered[0])[0].p < 0 < _split(ordered[1])[0].p:
        ordered.reverse()
    return ordered


def _term_key(term: Expr) -> tuple[Any, ...]:
    factors = _split(term)[1][: 2 * _KEY_WIDTH]
    names = sorted(name for factor in factors for name in _leading_names(factor, _KEY_DEPTH))
    powers = [factor.args if factor.is_Pow and factor.exp.is_Integer else (factor, 1) for factor in factors]
    monomial = sorted((_natural(base.name), -int(power)) for base, power in powers if base.is_Symbol)
    degree = sum(int(power) for base, power in powers if _leading_names(base, _KEY_DEPTH))
    return not names, -degree, names[:1], monomial, names, len(factors)


def _factor_key(factor: Expr) -> tuple[Any, ...]:
    base = factor.args[0] if factor.is_Pow or isinstance(factor, Power) else factor
    names = _leading_names(factor, _KEY_DEPTH)
    return bool(names), bool(base.is_Function), not base.is_Symbol, names


def _leading_names(expression: Expr, depth: int) -> list[list[Any]]:
    """Return the first few names near the top of an expression: enough to sort by, at a bounded cost."""
    if expression.is_Symbol:
        return [_natural(expression.name)]
    parts = expression.args[:_KEY_WIDTH] if depth else ()
    return sorted(name for part in parts for name in _leading_names(part, depth - 1))


def _natural(name: str) -> list[Any]:
    return [(len(piece), piece) if place % 2 else piece for place, piece in enumerate(re.split(r"([0-9]+)", name))]
