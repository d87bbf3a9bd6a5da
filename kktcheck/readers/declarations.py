"""The `variables` and `parameters` of a problem file."""

import itertools
import math
from functools import partial
from typing import cast

from sympy import Expr, Symbol

from kktcheck.base import limits
from kktcheck.base.errors import InputError, Place
from kktcheck.base.given import NumericArray
from kktcheck.model.atoms import Determinant, Square
from kktcheck.model.problem import Assumption, Sign
from kktcheck.readers.constraints import ConstraintReader, entries
from kktcheck.readers.csv_data.tables import Folder
from kktcheck.readers.expressions import arrays, sparse
from kktcheck.readers.expressions.arrays import Array
from kktcheck.readers.expressions.evaluator import Evaluator
from kktcheck.readers.expressions.grammar import parse_expression
from kktcheck.readers.expressions.lexer import NAME, normal_name
from kktcheck.readers.expressions.names import Names
from kktcheck.readers.expressions.numbers import literals
from kktcheck.readers.expressions.sparse import Operand
from kktcheck.readers.source import Fault, suggestion
from kktcheck.readers.yaml_text import document
from kktcheck.readers.yaml_text.document import Mapping, Node, Scalar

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


def declare_parameters(node: Node, names: Names, folder: Folder) -> None:
    pairs = document.pairs(node, "a: 2")
    taken = {key.words for key, _ in pairs}
    for key, value in pairs:
        kind = value.words.lower() if isinstance(value, Scalar) and value.words not in taken else ""
        if kind not in _SYMBOLIC:
            names.parameters[_new_name(key, names)] = partial(_parameter, key, value, names, folder)
            continue
        if len(names.arithmetic.parameters) >= limits.PARAMETERS:
            raise key.error(f"With {key} there are more than the limit of {limits.PARAMETERS} symbolic parameters.")
        if normal_name(key.words) in ("pi", "inf"):
            raise key.error(f"{key} cannot be a symbolic parameter, since results use that name. Choose another.")
        symbol = names.add_symbolic(_new_name(key, names))
        if kind != "real":
            names.arithmetic.assumptions.append(Assumption(symbol, cast(Sign, kind), key.error("").place))


def read_assumptions(node: Node, names: Names) -> None:
    """Each item is read like a constraint, on the symbolic parameters."""
    for _, item in entries(node):
        reader, place = ConstraintReader(Evaluator(names)), item.error("").place
        reader.read(item, "constraints")
        found = [(condition.expression, "positive") for condition in reader.conditions]
        for constraint in reader.constraints.values():
            small, large = constraint.sides
            gap = large.less(small) if isinstance(large, Square) else large - small
            found += [(side * gap, "nonnegative") for side in ((1, -1) if constraint.relation == "=" else (1,))]
        names.arithmetic.assumptions += [a for gap, sign in found for a in assumed(gap, cast(Sign, sign), place)]


def assumed(expression: Expr, sign: Sign, place: Place) -> list[Assumption]:
    """A matrix is assumed definite, or semidefinite, through its principal minors."""
    if not isinstance(expression, Square):
        return [Assumption(expression, sign, place)]
    side, every = expression.side, range(expression.side)
    if side > limits.SYMBOLIC_MATRIX:
        raise InputError(f"An assumption on a matrix has the limit of {limits.SYMBOLIC_MATRIX} rows.", place)
    subsets = [tuple(every[: k + 1]) for k in every]
    subsets = subsets if sign == "positive" else [rows for k in every for rows in itertools.combinations(every, k + 1)]
    squares = (Square(*(expression.args[i * side + j] for i in rows for j in rows)) for rows in subsets)
    return [Assumption(Determinant(s) if s.side > 1 else s.args[0], sign, place) for s in squares]


def _parameter(key: Scalar, node: Node, names: Names, folder: Folder) -> Operand:
    if names.attached and node.typed in names.attached:
        try:
            return _numeric(names.attached[node.typed])
        except Fault as fault:
            raise key.error(f"The parameter {key} {fault}") from None
    if isinstance(node, Mapping):
        return folder.table(node)
    if document.is_empty(node):
        raise key.error(f"The parameter {key} has no value. Write `{key.brief}: 2`, for example.")
    return Evaluator(names).operand(parse_expression(node))


def _numeric(data: NumericArray) -> Operand:
    """A float means its shortest decimal, so the value is exactly that of `data.text()`."""
    texts = list(map(("float({!r})" if data.holds_floats else "{}").format, data.values))
    values = Array((len(texts),) if data.indices else data.shape, literals(texts), texts)
    return sparse.from_triplets(*data.indices, values, data.shape) if data.indices else values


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
