"""The `variables` and `parameters` of a problem file."""

from functools import partial
from typing import cast

from kktcheck.base.errors import Fault
from kktcheck.base.given import NumericArray
from kktcheck.model.atoms import Square
from kktcheck.model.builder import ProblemBuilder
from kktcheck.model.problem import Sign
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
from kktcheck.readers.source import suggestion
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
        try:
            symbol = names.add_symbolic(_new_name(key, names))
        except Fault as fault:
            raise key.error(f"{key} {fault}") from None
        if kind != "real":
            names.builder.assume(symbol, cast(Sign, kind), key.error("").place)


def read_assumptions(node: Node, names: Names) -> None:
    """Each item is read like a constraint, on the symbolic parameters."""
    for _, item in entries(node):
        own, place = ProblemBuilder(), item.error("").place
        ConstraintReader(Evaluator(names), own).read(item, "constraints")
        for condition in own.conditions:
            names.builder.assume(condition.expression, "positive", place)
        for constraint in own.constraints.values():
            small, large = constraint.sides
            gap = large.less(small) if isinstance(large, Square) else large - small
            for side in (1, -1) if constraint.relation == "=" else (1,):
                names.builder.assume(side * gap, "nonnegative", place)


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
    for keys, kind in declared:
        shape, symmetric = ((), False) if kind is None or document.is_empty(kind) else _shape(kind, names)
        for key in keys.parts(r"[^,\s]+") or [keys]:
            try:
                names.add_variable(_new_name(key, names), shape, symmetric)
            except Fault as fault:
                raise key.error(f"{key} {fault}") from None


def _shape(node: Node, names: Names) -> tuple[arrays.Shape, bool]:
    """Return the shape of a variable, and whether it is symmetric."""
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
