"""Which numbers count as decimals, and the digits that they were typed with."""

import re
from decimal import Decimal

from kktcheck.readers.expressions.grammar import Tree
from kktcheck.readers.expressions.numbers import is_float, unwrapped


def digits(text: str | None) -> Decimal | None:
    """Return the digits of a float, or of a literal that has a decimal point or an exponent."""
    if text and (is_float(text) or any(mark in text for mark in ".eE")):
        return Decimal(unwrapped(text))
    return None


def is_long_whole_number(text: str | None) -> bool:
    return text is not None and re.fullmatch(r"[-+]?0*[1-9][0-9]+", text.strip()) is not None


def as_float(text: str | None) -> str | None:
    """Mark a literal as a float. A fraction stays exact."""
    return text if text is None or is_float(text) or "/" in text else f"float({text})"


def typed_literal(tree: Tree) -> str | None:
    """Return the one literal that a tree spells: a signed number, or a decimal times a whole power of ten."""
    if tree.kind == "number":
        return tree.value
    if tree.kind == "sign":
        inner = typed_literal(tree.parts[0])
        decimal = digits(inner)
        if inner is None or tree.value == "+":
            return inner
        if is_long_whole_number(inner):
            return str(-int(inner))
        return _like(inner, decimal.copy_negate()) if decimal is not None else None
    if tree.kind != "product" or len(tree.parts) != 2 or (operator := tree.operators[0].value) not in ("*", "/"):
        return None
    for mantissa, scale in (tree.parts, tree.parts[::-1]) if operator == "*" else (tree.parts,):
        text, shift = typed_literal(mantissa), _power_of_ten(scale)
        if text and shift is not None and _power_of_ten(mantissa) is None and (decimal := digits(text)) is not None:
            sign, figures, exponent = decimal.as_tuple()
            return _like(text, Decimal((sign, figures, int(exponent) + (shift if operator == "*" else -shift))))
    return None


def _like(text: str, decimal: Decimal) -> str:
    """Spell a decimal so that it is read as one, and as a float if `text` is."""
    return f"float({decimal:e})" if is_float(text) else f"{decimal:e}"


def _power_of_ten(tree: Tree) -> int | None:
    """Return the k of `10^k` or `1ek`."""
    if tree.kind == "number" and tree.value[:2] in ("1e", "1E"):
        return int(tree.value[2:])
    if tree.kind != "power" or (tree.parts[0].kind, tree.parts[0].value) != ("number", "10"):
        return None
    exponent, sign = tree.parts[1], 1
    while exponent.kind == "sign":
        exponent, sign = exponent.parts[0], -sign if exponent.value == "-" else sign
    return sign * int(exponent.value) if exponent.kind == "number" and exponent.value.lstrip("+-").isdigit() else None
