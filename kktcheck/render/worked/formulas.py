"""Problem-file text as LaTeX mathematics, through the same grammar that reads it."""

import re
from collections.abc import Collection, Sequence

from kktcheck.base.errors import InputError
from kktcheck.render.worked.document import Inline, Math
from kktcheck.render.worked.tex_text import GREEK, greek_name
from kktcheck.syntax.document import option
from kktcheck.syntax.grammar import Tree, parse_statement

_RELATIONS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "<<": r"\preceq", ">>": r"\succeq"}
_STRICT = {"≻": r"\succ", "≺": r"\prec"}
_OPERATORS = {
    **{n: f"\\{n}" for n in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "max", "min", "det")},
    **{"asin": r"\arcsin", "acos": r"\arccos", "atan": r"\arctan", "ln": r"\log", "trace": r"\operatorname{tr}"},
}
_PRIMARY = ("name", "row", "array", "bars", "index", "tuple")
_SCALAR_VALUED = ("sum", "prod", "dot", "norm", "trace", "det", "logsumexp")
_MAX_COLUMNS = 10  # amsmath's limit.


class _Unprintable(Exception):
    pass


def formula(text: str, arrays: Collection[str] = ()) -> Inline:
    """What the grammar or LaTeX cannot take, such as a formula that was cut short, stays text.

    A `*` between the named arrays is shown as the entrywise product.
    """
    if text in ("inf", "-inf"):
        return Math(text.replace("inf", r"\infty"))
    try:
        tree = parse_statement(option(text, "formula"))
        _mark_entrywise(tree, arrays)
        return Math(_tex(tree))
    except (InputError, _Unprintable):
        return text


def _mark_entrywise(tree: Tree, arrays: Collection[str]) -> bool:
    """Returns whether it may be an array."""
    found = [_mark_entrywise(part, arrays) for part in tree.parts]
    for place, operator in enumerate(tree.operators if tree.kind == "product" else (), 1):
        if operator.value == "*" and found[place] and any(found[:place]):
            operator.value = ".*"
    if tree.kind == "index" or (tree.kind == "call" and tree.value in _SCALAR_VALUED):
        return False
    return tree.kind in ("row", "array") or (tree.kind == "name" and tree.value in arrays) or any(found)


def matrix(rows: Sequence[Sequence[str]]) -> str:
    if any(len(row) > _MAX_COLUMNS for row in rows):
        return _round(",\\ ".join(_round(",\\ ".join(row)) for row in rows))
    return r"\begin{pmatrix} " + r" \\ ".join(" & ".join(row) for row in rows) + r" \end{pmatrix}"


def _round(tex: str) -> str:
    """Plain brackets let a line break."""
    return rf"\left({tex}\right)" if r"\frac" in tex or r"\begin" in tex else f"({tex})"


def _word(word: str) -> str:
    word = (greek_name(word) or word) if len(word) == 1 else word
    if not word.isascii():
        raise _Unprintable
    return f"\\{word}" if word in GREEK else word if len(word) < 2 or word.isdigit() else rf"\mathit{{{word}}}"


def _name(name: str, indices: Sequence[str] = ()) -> str:
    """`x1` and `x_1` both have a subscript."""
    stem, *rest = filter(None, re.split(r"_|(?<=[^\W\d_])(\d+)$", name))
    lower = ",".join([*map(_word, rest), *indices])
    return _word(stem) + f"_{{{lower}}}" * bool(lower)


def _number(text: str) -> str:
    digits, _, exponent = text.lower().partition("e")
    top, _, bottom = digits.lstrip("+-").partition("/")
    tex = rf"\frac{{{top}}}{{{bottom}}}" if bottom else top
    return "-" * text.startswith("-") + tex + (rf" \cdot 10^{{{int(exponent)}}}" if exponent else "")


def _operand(tree: Tree) -> str:
    """Of a power or a transpose."""
    is_plain = tree.kind in _PRIMARY or (tree.kind == "number" and re.fullmatch(r"[\d.]+", tree.value))
    is_call = tree.kind == "call" and tree.value not in ("exp", "inv", "dot", "sqrt", "sum", "sqrtm", "norm")
    return _tex(tree) if is_plain or is_call else _round(_tex(tree))


def _factors(trees: Sequence[Tree], operators: Sequence[str]) -> str:
    tex = ""
    for tree, operator in zip(trees, operators, strict=True):
        is_grouped = tree.kind in ("sum", "product") or (tree.kind, tree.value) == ("call", "dot") or bool(tree.loops)
        is_grouped = is_grouped or (bool(tex) and tree.kind == "sign")
        factor = _round(_tex(tree)) if is_grouped and len(trees) > 1 else _tex(tree)
        gap = r" \circ " if operator == ".*" else r" \cdot " if re.match(r"[\d.]|\\frac", factor) else " "
        gap = r" \, " if gap == " " and r"\mathit" in tex + factor else gap
        tex += gap * bool(tex) + factor
    return tex


def _product(tree: Tree) -> str:
    parts, operators = list(tree.parts), ["", *(operator.value for operator in tree.operators)]
    minus = parts[0].kind == "sign" and parts[0].value == "-"
    parts[0] = parts[0].parts[0] if minus else parts[0]
    upper = [k for k, operator in enumerate(operators) if "/" not in operator]
    lower = [part for part, operator in zip(parts, operators, strict=True) if "/" in operator]
    tex = _factors([parts[k] for k in upper], [operators[k] for k in upper])
    tex = rf"\frac{{{tex}}}{{{_factors(lower, [''] * len(lower))}}}" if lower else tex
    return "-" * minus + tex


def _sum(tree: Tree) -> str:
    terms = [_round(_tex(part)) if part.kind in ("sum", "sign") else _tex(part) for part in tree.parts[1:]]
    return " ".join([_tex(tree.parts[0]), *(f"{o.value} {t}" for o, t in zip(tree.operators, terms, strict=True))])


def _call(tree: Tree) -> str:
    name, first, arguments = tree.value, tree.parts[0], [_tex(part) for part in tree.parts]
    if tree.loops:
        if name not in ("sum", "prod"):
            raise _Unprintable
        signs = (rf"\{name}_{{{_name(o.value)}={_tex(o.parts[0])}}}^{{{_tex(o.parts[1])}}}" for o in tree.loops)
        return f"{' '.join(signs)} {_round(arguments[0])}"
    if name == "sqrt":
        return rf"\sqrt{{{arguments[0]}}}"
    if name == "abs":
        return rf"\left\lvert {arguments[0]} \right\rvert"
    if name == "norm":
        order = r"\infty" if tree.parts[-1].typed == "inf" else [*arguments[1:], "2"][0]
        return rf"\left\lVert {arguments[0]} \right\rVert_{{{order}}}"
    if name in ("inv", "sqrtm"):
        return f"{_operand(first)}^{{{'-1' if name == 'inv' else '1/2'}}}"
    if name == "dot":
        right = _round(arguments[1]) if tree.parts[1].kind in ("sum", "sign") else arguments[1]
        return rf"{_operand(first)}^\top {right}"
    if name == "eye":
        return f"I_{{{arguments[0]}}}"
    if name == "exp" and arguments == ["1"]:
        return r"\mathrm{e}"
    operator = _OPERATORS.get(name) or rf"\operatorname{{{name if re.fullmatch('[A-Za-z]+', name) else '?'}}}"
    return operator + _round(", ".join(arguments))


def _entries(tree: Tree) -> list[str]:
    return [_number(x.strip()) for x in tree.value.split(",")] if tree.kind == "row" else list(map(_tex, tree.parts))


def _tex(tree: Tree) -> str:
    kind, parts = tree.kind, tree.parts
    if kind == "statement" and not tree.loops:
        signs = (_STRICT.get(o.typed) or _RELATIONS.get(o.value, o.value) for o in tree.operators)
        return " ".join([_tex(parts[0]), *(f"{s} {_tex(part)}" for s, part in zip(signs, parts[1:], strict=True))])
    if kind in ("number", "name"):
        return _number(tree.value) if kind == "number" else _name(tree.value)
    if kind in ("sum", "product", "call"):
        return {"sum": _sum, "product": _product, "call": _call}[kind](tree)
    if kind == "sign":
        return tree.value + (_round(_tex(parts[0])) if parts[0].kind in ("sum", "sign") else _tex(parts[0]))
    if kind == "power":
        return f"{_operand(parts[0])}^{{{_tex(parts[1])}}}"
    if kind == "transpose":
        return rf"{_operand(parts[0])}^\top"
    if kind == "bars":
        return rf"\left\lvert {_tex(parts[0])} \right\rvert"
    if kind == "index":
        indices = list(map(_tex, parts[1:]))
        is_named = parts[0].kind == "name"
        return _name(parts[0].value, indices) if is_named else f"{_round(_tex(parts[0]))}_{{{','.join(indices)}}}"
    if kind in ("row", "array", "tuple") and not tree.loops:
        is_matrix = kind == "array" and all(part.kind in ("row", "array") for part in parts)
        return matrix(list(map(_entries, parts))) if is_matrix else _round(",\\ ".join(_entries(tree)))
    raise _Unprintable
