"""The `variables` and `parameters` of a problem file."""

import math
from functools import partial
from pathlib import Path

from sympy import Symbol

from kktcheck.base import limits
from kktcheck.syntax import arrays, document
from kktcheck.syntax.arrays import Array
from kktcheck.syntax.document import Mapping, Node, Scalar
from kktcheck.syntax.expressions import Evaluator
from kktcheck.syntax.grammar import parse_expression
from kktcheck.syntax.lexer import NAME, normal_name
from kktcheck.syntax.names import Names
from kktcheck.syntax.source import Fault, suggestion

_SIZES = {"vector": 1, "matrix": 2, "symmetric": 1}
_KINDS = "Write `real`, `vector(n)`, `matrix(m, n)` or `symmetric(n)`. Bounds belong under `constraints`."
_SYMBOLIC = ("real", "positive", "nonnegative")


def _new_name(key: Scalar, names: Names) -> str:
    if not NAME.fullmatch(key.words) or key.words in ("for", "in"):
        raise key.error(f"{key} cannot be a name. Use a letter and then letters, digits or `_`, but not `for` or `in`.")
    name = normal_name(key.words)
    if names.is_declared(name):
        raise key.error(f"{key} is declared twice. Keep one, as either a variable or a parameter.")
    return name


def declare_parameters(node: Node, names: Names, folder: Path) -> None:
    for key, value in document.pairs(node, "a: 2"):
        names.parameters[_new_name(key, names)] = partial(_parameter, key, value, names, folder)


def _parameter(key: Scalar, node: Node, names: Names, folder: Path) -> Array:
    if isinstance(node, Mapping):
        from kktcheck.syntax.tables import read_table  # Few problems have data files.

        return read_table(node, folder)
    if document.is_empty(node):
        raise key.error(f"The parameter {key} has no value. Write `{key.brief}: 2`, for example.")
    if isinstance(node, Scalar) and node.words.lower() in _SYMBOLIC and node.words not in names.parameters:
        raise node.error(f"Symbolic parameters, such as {key.through(node)}, are not supported yet. Give it a number.")
    return Evaluator(names).value(parse_expression(node))


def declare_variables(node: Node, names: Names) -> None:
    declared: list[tuple[Scalar, Node | None]] = []
    for item in document.items(node):
        if isinstance(item, Mapping):
            declared += item.pairs
        else:
            declared.append((document.scalar(item, "a name"), None))
    count = 0
    for keys, kind in declared:
        shape, symmetric = ((), False) if kind is None or document.is_empty(kind) else _shape(kind, names)
        for key in keys.parts(r"[^,\s]+") or [keys]:
            count += shape[0] * (shape[0] + 1) // 2 if symmetric else math.prod(shape)
            if count > limits.VARIABLES:
                raise key.error(f"With {key} there are more than the limit of {limits.VARIABLES:,} scalar variables.")
            name = _new_name(key, names)
            places = (sorted(index) if symmetric else index for index in arrays.indices(shape))
            names.variables[name] = Array(shape, [Symbol(arrays.indexed(name, place)) for place in places])


def _shape(node: Node, names: Names) -> tuple[arrays.Shape, bool]:
    """The shape of a variable, and whether it is symmetric."""
    text = document.scalar(node, "`real`, `vector(n)`, `matrix(m, n)` or `symmetric(n)`")
    if text.words.lower() in ("real", "scalar"):
        return (), False
    kind = text.words.partition("(")[0].strip().lower()
    tree = parse_expression(text) if kind in _SIZES else None
    if tree is None or tree.kind != "call" or len(tree.parts) != _SIZES[kind] or tree.loops:
        near = "" if tree else suggestion(kind, [*_SIZES, "real"], "")
        raise text.error(f"{text} is not a kind of variable. {near} {_KINDS}".replace("  ", " "))
    try:
        sizes = tuple(arrays.dimension(Evaluator(names).value(part)) for part in tree.parts)
    except Fault as fault:
        raise tree.error(f"{tree} {fault}") from None
    return (sizes * 2, True) if kind == "symmetric" else (sizes, False)
