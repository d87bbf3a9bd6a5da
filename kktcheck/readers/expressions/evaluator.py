"""Gives a tree its value, and each fault its place."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import neg

import sympy
from sympy import Expr

from kktcheck.base import limits
from kktcheck.base.errors import Fault, InputError
from kktcheck.readers.expressions import arrays, matrices, sparse
from kktcheck.readers.expressions.arrays import Array, entrywise, single
from kktcheck.readers.expressions.decimals import as_float, typed_literal
from kktcheck.readers.expressions.functions import FUNCTIONS, OTHER_SPELLINGS, fold
from kktcheck.readers.expressions.grammar import Tree, parse_expression, two_readings
from kktcheck.readers.expressions.names import Names
from kktcheck.readers.expressions.numbers import FLOAT_TYPE, ONE, Entry, expression, literal, literals
from kktcheck.readers.expressions.scalars import add, multiply
from kktcheck.readers.expressions.sparse import Operand, SparseMatrix, dense
from kktcheck.readers.source import suggestion
from kktcheck.readers.yaml_text import document

_INFINITY = ("inf", "Inf", "oo", "math.inf")
_REARRANGING = frozenset(("name", "index", "transpose", "array"))
"""These kinds of tree make no new number."""


class Evaluator:
    """An evaluator has one method for each kind of tree."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.arithmetic = names.arithmetic
        self._counters: dict[str, int] = {}
        self._repeats = 1
        self._counter_reads = 0
        self._invariants: dict[Tree, Operand] = {}
        self._dense_invariants: dict[Tree, Array] = {}

    def value(self, tree: Tree) -> Array:
        """Return the value with all its entries."""
        operand = self.operand(tree)
        if isinstance(operand, Array):
            return operand
        if tree in self._dense_invariants:
            return self._dense_invariants[tree]
        try:
            value = dense(operand)
        except Fault as fault:
            raise self._placed(fault, tree) from None
        if tree in self._invariants:
            self._dense_invariants[tree] = value
        return value

    def operand(self, tree: Tree) -> Operand:
        """Return the value, which may be a sparse matrix."""
        if tree in self._invariants:
            return self._invariants[tree]
        reads = self._counter_reads
        try:
            value: Operand = getattr(self, "_" + tree.kind)(tree)
            if tree.kind not in _REARRANGING:
                self.arithmetic.tally.add_all(sparse.stored(value))
        except Fault as fault:
            raise self._placed(fault, tree) from None
        if self._counters and reads == self._counter_reads:  # Work out the `A @ x` of `(A @ x)[i]` once.
            self._invariants[tree] = value
        return value

    def _placed(self, fault: Fault, tree: Tree) -> InputError:
        return tree.error(f"{tree} {fault}{self.progress()}")

    def progress(self) -> str:
        """Return a sentence that says where the loops stand, to end a message."""
        steps = ", ".join(f"{name} = {step}" for name, step in self._counters.items())
        return f" (Here {steps}.)" if steps else ""

    def steps(self, loops: Sequence[Tree]) -> Iterator[tuple[int, ...]]:
        """Run nested loops: while a step is yielded, the counters have its values."""
        if not loops:
            yield ()
            return
        first, last = (arrays.whole_number(self.value(end), "each end of its loop") for end in loops[0].parts)
        count = max(last - first + 1, 0)
        self.arithmetic.spend(count, self._repeats)
        counters, repeats = self._counters, self._repeats
        self._repeats *= count
        for step in range(first, last + 1):
            self._counters = {**counters, loops[0].value: step}
            for inner in self.steps(loops[1:]):
                yield (step, *inner)
        self._counters, self._repeats = counters, repeats

    def _operands(self, trees: Sequence[Tree]) -> list[Array]:
        return [self.value(tree) for tree in trees]

    def _entrywise(self, operation: Callable[..., Entry], *operands: Operand) -> Operand:
        stays_sparse = sparse.stays_sparse(operation, operands)
        arrays.common_shape(operands)
        if not stays_sparse:
            operands = tuple(map(dense, operands))
        for operand in operands:
            if operand.shape and not operand.is_rational:
                self.arithmetic.spend(len(sparse.stored(operand)), self._repeats)
        return sparse.entrywise(operation, *operands) if stays_sparse else entrywise(operation, *map(dense, operands))

    def _number(self, tree: Tree) -> Array:
        self.names.note_number(tree)
        return Array((), (literal(tree.value),), (tree.value,))

    def _row(self, tree: Tree) -> Array:
        shape = arrays.check_size((tree.value.count(",") + 1,))
        texts = tree.value.split(",")
        return Array(shape, literals(texts), texts)

    def _name(self, tree: Tree) -> Operand:
        if tree.value in self._counters:
            self._counter_reads += 1
            return single(ONE * self._counters[tree.value])
        return self.names.value(tree)

    def _tuple(self, tree: Tree) -> Array:
        raise Fault("has a comma in round brackets. Write a vector as `[1, 2]`, and a decimal as `1.5`.")

    def _array(self, tree: Tree) -> Array:
        return arrays.stack(self._items(tree))

    def _items(self, tree: Tree) -> list[Array]:
        if tree.loops and len(tree.parts) > 1:
            raise Fault("needs one expression before `for`.")
        items, count = [], 0
        for _ in self.steps(tree.loops):
            for part in tree.parts:
                items.append(self.value(part))
                count += 0 if part in self._invariants else len(items[-1].entries)
                if count > limits.LOOP_ENTRIES:
                    raise Fault(f"has items with more than the limit of {limits.LOOP_ENTRIES:,} entries in all.")
        return items

    def _index(self, tree: Tree) -> Array:
        base, *places = tree.parts
        if base.kind == "name" and not self.names.is_declared(base.value):
            raise Fault(f"indexes {base}, which is not declared. Add `{base.brief}: vector(n)` under `variables`.")
        index = [arrays.whole_number(place, "an index") for place in self._operands(places)]
        return sparse.pick(self.operand(base), index)

    def _transpose(self, tree: Tree) -> Operand:
        operand = self.operand(tree.parts[0])
        if tree.parts[0].kind == "index":  # A row of a matrix becomes a column.
            return operand
        return sparse.transpose(operand)

    def _bars(self, tree: Tree) -> Operand:
        operand = self.value(tree.parts[0])
        if operand.shape:
            inner = tree.parts[0].brief
            raise two_readings(tree, f"abs({inner})", f"{'det' if operand.is_matrix else 'norm'}({inner})")
        return FUNCTIONS["abs"].apply(self.arithmetic, operand)

    def _sign(self, tree: Tree) -> Operand:
        operand = self.operand(tree.parts[0])
        if tree.value == "+":
            return operand
        return self._as_typed(_negated(operand), tree)

    def _sum(self, tree: Tree) -> Operand:
        first, *others = map(self.operand, tree.parts)
        signed = (
            _negated(term) if sign.value == "-" else term for sign, term in zip(tree.operators, others, strict=True)
        )
        return self._entrywise(add, first, *signed)

    def _power(self, tree: Tree) -> Operand:
        self.names.note_power(tree)
        base = self.operand(tree.parts[0])
        if base.shape and tree.parts[1].typed == "T" and not self.names.is_declared("T"):
            return sparse.transpose(base)
        exponent = self.value(tree.parts[1])
        if tree.value == "^" and (base.is_matrix or exponent.is_matrix):
            raise Fault(
                "can be read two ways. Write `A @ A` or `inv(A)` for a matrix power, or `.^` for entry by entry."
            )
        return self._entrywise(self.arithmetic.power, base, exponent)

    def _product(self, tree: Tree) -> Operand:
        factors: list[Operand] = []
        logs: list[Operand] = []  # The arguments of factors that are logarithms: u*log(u) has a domain of its own.
        latest = None  # The last factor that is not a scalar.
        for operator, part in zip([None, *tree.operators], tree.parts, strict=True):
            sign = (operator.value or "*") if operator else "*"
            if operator and not operator.value:
                self.names.note_juxtaposition(part)
            if sign == "@":
                latest = self._matmul(self._multiply(factors, logs), part)
                factors, logs, latest = [latest], [], latest if latest.shape else None
                continue
            minus, bare = _unsigned(part)
            factors += minus
            argument = _log_argument(bare) if "/" not in sign else None
            operand = self.operand(argument or bare)
            if operator and (reason := _ambiguity(latest, sign, operand)):
                raise operator.error(f"{tree.parts[0].through(part)} can be read two ways. {reason}")
            latest = operand if operand.shape else latest
            if argument:
                logs.append(operand)
            else:
                factors.append(entrywise(self.arithmetic.reciprocal, dense(operand)) if "/" in sign else operand)
        return self._as_typed(self._multiply(factors, logs), tree)

    def _as_typed(self, value: Operand, tree: Tree) -> Operand:
        if self.names.is_version1 and (tree.kind, tree.parts[0].kind) != ("sign", "number"):
            return value
        text = typed_literal(tree)
        return dense(value)._replace(literals=(text,)) if text else value

    def _multiply(self, factors: list[Operand], logs: list[Operand]) -> Operand:
        if not logs:
            return factors[0] if len(factors) == 1 else self._entrywise(multiply, *factors)
        count = len(factors)
        return self._entrywise(
            lambda *row: self.arithmetic.product_with_logs(row[:count], row[count:]), *factors, *logs
        )

    def _matmul(self, left: Operand, tree: Tree) -> Operand:
        minus, bare = _unsigned(tree)
        argument = _log_argument(bare)
        if (
            argument
            and len(left.shape) == 1
            and (inner := self.value(argument)).shape == left.shape
            and not inner.turned
        ):
            return single(add(*sparse.stored(self._multiply([left, *minus], [inner]))))
        return matrices.matmul(self.arithmetic, left, self.operand(tree))

    def _call(self, tree: Tree) -> Operand:
        name = OTHER_SPELLINGS.get(tree.value, tree.value)
        if re.fullmatch(FLOAT_TYPE, name) and len(tree.parts) == 1 and not tree.loops:
            value = self.value(tree.parts[0])
            return value._replace(literals=value.literals and list(map(as_float, value.literals)))
        if name not in FUNCTIONS:
            raise tree.error(f"`{tree.value}` in {tree} is not a function. {self._function_advice(tree)}")
        function = FUNCTIONS[name]
        if tree.loops and name in ("sum", "prod"):
            return fold(name, self._items(tree))
        count = 1 if tree.loops else len(tree.parts)
        if not function.fewest <= count <= (function.most or count):
            raise Fault(f"has the wrong number of arguments. Write `{function.usage}`.")
        if tree.loops:
            return function.apply(self.arithmetic, self._array(tree))
        if name == "norm" and count == 2 and not self.names.is_declared(order := tree.parts[1].value):
            if order in _INFINITY:
                return function.apply(self.arithmetic, self.value(tree.parts[0]), single(sympy.oo))
            if order == "fro":
                entries = self.value(tree.parts[0]).entries
                return function.apply(self.arithmetic, Array((len(entries),), entries))
        if name == "dot":
            for other, log in (tree.parts, tree.parts[::-1]):
                if _log_argument(_unsigned(log)[1]) and len((left := self.value(other)).shape) == 1:
                    return self._matmul(left._replace(turned=True), log)
        return function.apply(self.arithmetic, *map(self.operand if function.takes_sparse else self.value, tree.parts))

    def _function_advice(self, tree: Tree) -> str:
        name, inside = tree.value, tree.parts[0].brief
        if base := re.fullmatch(r"log_?(\d+)", name):
            return f"Write `log({inside})/log({base[1]})`."
        product = f"Write `{name}*({inside})` for a product, or `{name}[{inside}]` for an entry."
        if self.names.is_declared(name) or len(name) < 3:
            return product
        return suggestion(name, FUNCTIONS, f"The functions are {', '.join(sorted(FUNCTIONS))}.")


def read_constant(text: str, parameters: Iterable[str] = ()) -> Expr:
    names = Names()
    for name in parameters:
        names.add_symbolic(name)
    return expression(Evaluator(names).value(parse_expression(document.option(text, "a constant"))).entries[0])


def is_readable(constant: str, parameters: Iterable[str] = ()) -> bool:
    """Tell whether a problem file accepts this text as a constant. A computed value can be past the limits."""
    try:
        read_constant(constant, parameters)
    except InputError:
        return False
    return True


def _negated(value: Operand) -> Operand:
    return sparse.entrywise(neg, value) if isinstance(value, SparseMatrix) else entrywise(neg, value)


def _unsigned(tree: Tree) -> tuple[list[Array], Tree]:
    """Return a factor -1 for each leading minus, and the rest. Left in place, SymPy would spread it over a sum."""
    minus = []
    while tree.kind == "sign":
        minus += [single(-ONE)] if tree.value == "-" else []
        tree = tree.parts[0]
    return minus, tree


def _log_argument(tree: Tree) -> Tree | None:
    is_log = tree.kind == "call" and tree.value in ("log", "ln") and len(tree.parts) == 1 and not tree.loops
    return tree.parts[0] if is_log else None


def _ambiguity(left: Operand | None, sign: str, right: Operand) -> str | None:
    """Return the two readings, where MATLAB and NumPy disagree."""
    if sign == "/" and right.is_matrix:
        return "Write `@ inv(...)` for the inverse, or `./` for entry by entry."
    if sign == "*" and left and right.shape and (left.is_matrix or right.is_matrix or left.turned != right.turned):
        return "Write `@` for the matrix product, or `.*` for entry by entry."
    return None
