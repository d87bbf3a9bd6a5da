"""The functions that an expression may call."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import NamedTuple

import sympy
from flint import fmpq

from kktcheck.base import limits
from kktcheck.base.errors import Fault
from kktcheck.model import functions
from kktcheck.model.atoms import Absolute, Huber, LogSumExp, Maximum, Minimum, Norm, RealRoot
from kktcheck.model.functions.base import Function
from kktcheck.model.functions.exponential import EXP
from kktcheck.readers.expressions import matrices, sparse
from kktcheck.readers.expressions.arrays import Array, check_size, describe, dimension, entrywise, single, whole_number
from kktcheck.readers.expressions.matrix_root import square_root
from kktcheck.readers.expressions.numbers import ONE, ZERO, Entry, expression, is_constant, sign
from kktcheck.readers.expressions.scalars import Arithmetic, add, multiply, subtract

_HALF = fmpq(1, 2)


class Builtin(NamedTuple):
    """`apply` takes the `Arithmetic` and then the arguments. `usage` shows a right call."""

    apply: Callable[..., sparse.Operand]
    usage: str
    fewest: int = 1
    most: int | None = 1
    takes_sparse: bool = False


def _sqrt(arithmetic: Arithmetic, value: Entry) -> Entry:
    return arithmetic.power(value, _HALF)


def _abs(_: Arithmetic, value: Entry) -> Entry:
    return multiply(fmpq(sign(value)), value) if is_constant(value) else Absolute(value)


def _extreme(direction: int, *values: Entry) -> Entry:
    if len(values) == 1 or all(map(is_constant, values)):
        return reduce(lambda best, value: value if sign(subtract(value, best)) == direction else best, values)
    return (Maximum if direction > 0 else Minimum)(*map(expression, values))


def _extremum(direction: int, _: Arithmetic, *arrays: Array) -> Array:
    """Return the extreme entry of one array, or the extreme of several at each place."""
    if len(arrays) == 1:
        return single(_extreme(direction, *arrays[0].entries))
    return entrywise(partial(_extreme, direction), *arrays)


def _huber(arithmetic: Arithmetic, residual: Entry, delta: Entry) -> Entry:
    if not arithmetic.is_evidently_positive(delta):
        raise Fault("needs a positive constant as its second argument.")
    if not is_constant(residual) or not is_constant(delta):
        return Huber(residual, expression(delta))
    size = _abs(arithmetic, residual)
    inner = _extreme(-1, size, delta)
    return multiply(inner, subtract(size, multiply(_HALF, inner)))


def _logsumexp(arithmetic: Arithmetic, *arrays: Array) -> Array:
    if len(arrays) > 1 and any(array.shape for array in arrays):
        raise Fault("takes one array, or several scalars.")
    values = [value for array in arrays for value in array.entries]
    if all(map(is_constant, values)):
        return single(arithmetic.log(add(*(arithmetic.apply(EXP, value) for value in values))))
    return single(LogSumExp(*map(expression, values)))


def _norm(arithmetic: Arithmetic, array: Array, order: Array | None = None) -> Array:
    if array.is_matrix and 1 not in array.shape:
        raise Fault(
            "can be read two ways, as the Frobenius or the operator norm of a matrix. "
            "Write `norm(X, fro)` for the first; the second is not supported."
        )
    p = order.entries[0] if order else fmpq(2)
    if (order and order.shape) or not (p is sympy.oo or (isinstance(p, fmpq) and p >= 1)):
        raise Fault("needs `inf` or a rational number of at least 1 as its p, as in `norm([x, y], 2)`.")
    if not all(map(is_constant, array.entries)):
        return single(Norm(expression(p), *map(expression, array.entries)))
    sizes = [_abs(arithmetic, value) for value in array.entries]
    if p is sympy.oo:
        return single(_extreme(1, *sizes))
    return single(arithmetic.power(add(*(arithmetic.power(size, p) for size in sizes)), 1 / p))


def _dot(arithmetic: Arithmetic, left: Array, right: Array) -> sparse.Operand:
    if left.is_matrix or right.is_matrix:
        raise Fault("can be read two ways. Write `A @ B` for the matrix product, or `sum(A .* B)` for the inner one.")
    if left.shape != right.shape:
        raise Fault(f"needs two vectors of one length, not {describe(left.shape)} and {describe(right.shape)}.")
    return matrices.matmul(arithmetic, *(Array((len(side.entries),), side.entries) for side in (left, right)))


def _root(_: Arithmetic, coefficients: Array, position: Array) -> Array:
    if len(coefficients.shape) != 1 or not coefficients.is_rational:
        raise Fault("needs a list of rational coefficients, from the highest power down, as in `root([1, 0, -2], 2)`.")
    if len(coefficients.entries) > limits.ROOT_DEGREE + 1:
        raise Fault(f"has a degree past the limit of {limits.ROOT_DEGREE:,}.")
    if not any(coefficients.entries):
        raise Fault("needs a coefficient that is not zero.")
    if (k := whole_number(position, "its second argument")) < 1:
        raise Fault("counts the real roots from 1, the smallest.")
    root = RealRoot(k, *map(expression, coefficients.entries))
    sign(root)  # Refuses a root that does not exist, before SymPy can cancel it.
    return single(root)


def _filled(value: Entry, _: Arithmetic, *sizes: Array) -> Array:
    shape = check_size(tuple(map(dimension, sizes)))
    return Array(shape, [value] * reduce(int.__mul__, shape))


def _each(operation: Callable[..., Entry], usage: str, count: int = 1) -> Builtin:
    return Builtin(lambda arithmetic, *arrays: entrywise(partial(operation, arithmetic), *arrays), usage, count, count)


def smooth(function: Function) -> Builtin:
    return _each(lambda arithmetic, value: arithmetic.apply(function, value), f"{function.name}(x)")


def _on_matrix(operation: Callable[[sparse.Operand], sparse.Operand], usage: str) -> Builtin:
    return Builtin(lambda _, array: operation(array), usage, takes_sparse=True)


FUNCTIONS: dict[str, Builtin] = {
    **{name: smooth(functions.FUNCTIONS[name]) for name in functions.NOTATIONS},
    "sqrt": _each(_sqrt, "sqrt(x)"),
    "log": _each(Arithmetic.log, "log(x)` or `log(x)/log(2)"),
    "abs": _each(_abs, "abs(x)"),
    "huber": _each(_huber, "huber(r, delta)", 2),
    "max": Builtin(partial(_extremum, 1), "max(x, y)", most=None),
    "min": Builtin(partial(_extremum, -1), "min(x, y)", most=None),
    "logsumexp": Builtin(_logsumexp, "logsumexp(x, y)", most=None),
    "norm": Builtin(_norm, "norm([x, y])` or `norm(x, p)", most=2),
    "sum": Builtin(lambda _, array: single(add(*array.entries)), "sum(x)` or `sum(x[i] for i in 1..n)"),
    "prod": Builtin(lambda _, array: single(multiply(*array.entries)), "prod(x)` or `prod(x[i] for i in 1..n)"),
    "dot": Builtin(_dot, "dot(x, y)", 2, 2),
    "root": Builtin(_root, "root([1, 0, -2], 2)", 2, 2),
    "trace": _on_matrix(matrices.trace, "trace(A)"),
    "det": Builtin(matrices.determinant, "det(A)"),
    "diag": _on_matrix(matrices.diagonal, "diag([1, 2])"),
    "eye": Builtin(lambda _, size: matrices.identity(dimension(size)), "eye(n)"),
    "sparse": Builtin(lambda _, *arrays: sparse.from_arguments(*arrays), "sparse(rows, columns, values, m, n)", 5, 5),
    "inv": Builtin(matrices.inverse, "inv(A)"),
    "sqrtm": Builtin(square_root, "sqrtm(A)"),
    "ones": Builtin(partial(_filled, ONE), "ones(n)` or `ones(m, n)", most=2),
    "zeros": Builtin(partial(_filled, ZERO), "zeros(n)` or `zeros(m, n)", most=2),
}
OTHER_SPELLINGS = {
    **{alias: name for name, notation in functions.NOTATIONS.items() for alias in notation.aliases},
    "maximum": "max",
    "minimum": "min",
    "fabs": "abs",
    "tr": "trace",
}


def fold(name: str, items: Sequence[Array]) -> Array:
    """Return `sum` or `prod` over a loop. The loop may be empty, and its items may be arrays."""
    return entrywise(add if name == "sum" else multiply, *items)
