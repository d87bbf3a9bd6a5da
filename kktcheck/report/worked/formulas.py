"""Problem-file text as LaTeX mathematics, through the same grammar that reads it."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from kktcheck.base.errors import InputError
from kktcheck.model.functions import NOTATIONS
from kktcheck.readers.expressions.grammar import Tree, parse_statement
from kktcheck.readers.yaml_text.document import option
from kktcheck.report.worked.document import Inline, Math
from kktcheck.report.worked.tex_text import GREEK, greek_name

_RELATIONS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "<<": r"\preceq", ">>": r"\succeq"}
_STRICT = {"≻": r"\succ", "≺": r"\prec"}
_OPERATORS = {
    **{word: notation.latex for name, notation in NOTATIONS.items() for word in (name, *notation.aliases)},
    **{"max": r"\max", "min": r"\min", "det": r"\det", "trace": r"\operatorname{tr}"},
}
_PRIMARY = ("name", "spelt", "row", "array", "bars", "index", "tuple")
_SCALAR_VALUED = ("sum", "prod", "dot", "norm", "trace", "det", "logsumexp")
_MAX_COLUMNS = 10  # amsmath's limit.


class _Unprintable(Exception):
    pass


class Names(NamedTuple):
    """`arrays` has each one's number of indices. Those in `spelt` are shown as typed, to keep them from another."""

    arrays: Mapping[str, int]
    spelt: Collection[str] = ()


def formula(text: str, names: Names | None = None) -> Inline:
    """What the grammar or LaTeX cannot take, such as a formula that was cut short, stays text."""
    if text in ("inf", "-inf"):
        return Math(text.replace("inf", r"\infty"))
    try:
        tree = parse_statement(option(text, "formula"))
        _annotate(tree, names or Names({}))
        return Math(_tex(tree))
    except (InputError, _Unprintable):
        return text


def clashing(names: Collection[str], stems: Collection[str]) -> set[str]:
    """Return the names that would look like one of the stems, like an entry of it, or like each other."""
    parts = {name: _pieces(name) for name in names}
    counts = Counter(parts.values())
    return {name for name, pieces in parts.items() if counts[pieces] > 1 or (pieces[0] in stems and pieces[1:])}


def _annotate(tree: Tree, names: Names) -> int:
    """Mark entrywise operations, inner products and spelt names. Return the number of indices, where it is evident."""
    ranks = [_annotate(part, names) for part in tree.parts]
    if tree.kind == "name":
        tree.kind = "spelt" if tree.value in names.spelt else "name"
        return names.arrays.get(tree.value, 0)
    if tree.kind == "product":
        rank = ranks[0]
        for place, operator in enumerate(tree.operators, 1):
            is_row = any(part.kind == "transpose" for part in tree.parts[:place])
            if operator.value == "@" and rank == 1 and not is_row:
                tree.parts[place - 1] = Tree("transpose", tree.parts[place - 1], [tree.parts[place - 1]])
            operator.value = ".*" if operator.value == "*" and rank and ranks[place] else operator.value
            rank = max(rank + ranks[place] - 2, 0) if operator.value == "@" else max(rank, ranks[place])
        return rank
    if tree.kind == "power" and ranks[0] == 2:
        tree.kind = "entrywise_power"
    if tree.kind == "index":
        return max(ranks[0] - len(ranks) + 1, 0)
    if tree.kind == "call" and tree.value in (*_SCALAR_VALUED, "eye", "diag", "ones"):
        return {"eye": 2, "diag": 3 - ranks[0], "ones": len(ranks)}.get(tree.value, 0)
    return max(ranks, default=0) + (tree.kind in ("row", "array"))


def matrix(rows: Sequence[Sequence[str]]) -> str:
    if any(len(row) > _MAX_COLUMNS for row in rows):
        return _round(",\\ ".join(_round(",\\ ".join(row)) for row in rows))
    return r"\begin{pmatrix} " + r" \\ ".join(" & ".join(row) for row in rows) + r" \end{pmatrix}"


def _round(tex: str) -> str:
    """Plain brackets let a line break."""
    return rf"\left({tex}\right)" if r"\frac" in tex or r"\begin" in tex else f"({tex})"


def _word(word: str) -> str:
    if not word.isascii():
        raise _Unprintable
    return f"\\{word}" if word in GREEK else word if len(word) < 2 or word.isdigit() else rf"\mathit{{{word}}}"


def _pieces(name: str) -> tuple[str, ...]:
    pieces = filter(None, re.split(r"_|(?<=[^\W\d_])(\d+)$", name))
    return tuple((greek_name(piece) or piece) if len(piece) == 1 else piece for piece in pieces)


def _name(name: str, indices: Sequence[str] = ()) -> str:
    """`x1` and `x_1` both have a subscript."""
    stem, *rest = _pieces(name)
    lower = ",".join([*map(_word, rest), *indices])
    return f"{_word(stem)}_{{{lower}}}" if lower else _word(stem)


def _number(text: str) -> str:
    digits, _, exponent = text.lower().partition("e")
    top, _, bottom = digits.lstrip("+-").partition("/")
    tex = rf"\frac{{{top}}}{{{bottom}}}" if bottom else top
    return ("-" if text.startswith("-") else "") + tex + (rf" \cdot 10^{{{int(exponent)}}}" if exponent else "")


def _operand(tree: Tree) -> str:
    """Write the operand of a power or a transpose."""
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
        tex += gap + factor if tex else factor
    return tex


def _product(tree: Tree) -> str:
    parts, operators = list(tree.parts), ["", *(operator.value for operator in tree.operators)]
    minus = parts[0].kind == "sign" and parts[0].value == "-"
    parts[0] = parts[0].parts[0] if minus else parts[0]
    upper = [k for k, operator in enumerate(operators) if "/" not in operator]
    lower = [part for part, operator in zip(parts, operators, strict=True) if "/" in operator]
    tex = _factors([parts[k] for k in upper], [operators[k] for k in upper])
    tex = rf"\frac{{{tex}}}{{{_factors(lower, [''] * len(lower))}}}" if lower else tex
    return f"-{tex}" if minus else tex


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
    if kind == "spelt" and tree.value.isascii():
        return r"\mathtt{" + tree.value.replace("_", r"\_") + "}"
    if kind in ("sum", "product", "call"):
        return {"sum": _sum, "product": _product, "call": _call}[kind](tree)
    if kind == "sign":
        return tree.value + (_round(_tex(parts[0])) if parts[0].kind in ("sum", "sign") else _tex(parts[0]))
    if kind == "power":
        return f"{_operand(parts[0])}^{{{_tex(parts[1])}}}"
    if kind == "entrywise_power":
        return rf"{_operand(parts[0])}^{{\circ {_operand(parts[1])}}}"
    if kind == "transpose":
        return rf"{_operand(parts[0])}^\top"
    if kind == "bars":
        return rf"\left\lvert {_tex(parts[0])} \right\rvert"
    if kind == "index":
        indices = list(map(_tex, parts[1:]))
        is_named = parts[0].kind == "name"
        return (
            _name(parts[0].value, indices)
            if is_named
            else f"{_operand(parts[0]) if parts[0].kind == 'spelt' else _round(_tex(parts[0]))}_{{{','.join(indices)}}}"
        )
    if kind in ("row", "array", "tuple") and not tree.loops:
        is_matrix = kind == "array" and all(part.kind in ("row", "array") for part in parts)
        return matrix(list(map(_entries, parts))) if is_matrix else _round(",\\ ".join(_entries(tree)))
    raise _Unprintable
