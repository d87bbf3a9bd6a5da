"""Other libraries' arrays and tables as plain lists and dicts, with no digit or label lost on the way."""

import array
import math
import numbers
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any

from kktcheck.base import limits
from kktcheck.base.errors import InputError
from kktcheck.base.given import NumericArray


def is_from(value: object, module: str, *kinds: str) -> bool:
    """Test a value's type without importing the library."""
    library = sys.modules.get(module)
    return library is not None and isinstance(value, tuple(getattr(library, kind) for kind in kinds))


def as_lists(value: Any) -> Any:
    """Return an array's entries by position, and anything else unchanged."""
    shape = getattr(value, "shape", ())
    if isinstance(shape, tuple) and all(isinstance(size, int) for size in shape) and math.prod(shape) > limits.ENTRIES:
        raise InputError(f"An array has more than the limit of {limits.ENTRIES:,} entries.")
    if is_from(value, "sympy", "Tuple"):
        return list(value)
    if isinstance(value, array.array) and value.typecode == "f":
        import numpy

        value = numpy.asarray(value)
    if is_from(value, "pandas", "DataFrame"):  # One array of all its columns would give them one type.
        return list(map(list, zip(*(as_lists(column) for _, column in value.items()), strict=True)))
    for method in ("toarray", "to_numpy"):
        if hasattr(value, method) and shape != ():
            value = _converted(value, method)
    if is_from(value, "numpy", "ndarray", "generic"):
        return _numpy_lists(value)
    if hasattr(value, "detach") and hasattr(value, "numpy"):  # A tensor, whose `tolist` would widen its floats.
        return _numpy_lists(_converted(_converted(_converted(value, "detach"), "cpu"), "numpy"))
    if hasattr(value, "tolist") and hasattr(value, "__array__") and hasattr(value, "dtype"):
        return _numpy_lists(_converted(value, "__array__"))
    return _converted(value, "tolist") if hasattr(value, "tolist") else value


def as_sparse(value: Any) -> NumericArray | None:
    """Return the nonzeros of a SciPy sparse matrix of integers or floats, and None for anything else."""
    library = sys.modules.get("scipy.sparse")
    if library is None or not library.issparse(value) or len(value.shape) != 2 or not min(value.shape):
        return None
    if max(*value.shape, value.nnz) > limits.ENTRIES:
        raise InputError(f"A sparse matrix has more than the limit of {limits.ENTRIES:,} nonzeros, rows or columns.")
    matrix = value.tocoo(copy=True)
    matrix.sum_duplicates()
    if not matrix.nnz:  # A list cannot be empty, so one zero is stored.
        matrix = library.coo_matrix(([0], ([0], [0])), shape=value.shape, dtype=value.dtype)
    values = as_numeric(_numpy_lists(matrix.data))
    rows, columns = (array.array("q", (index + 1).tolist()) for index in (matrix.row, matrix.col))
    return values and NumericArray(tuple(map(int, value.shape)), values.values, (rows, columns))


def as_numeric(value: Any) -> NumericArray | None:
    """Pack a list, or a list of equally long lists, that holds only floats or only machine integers."""
    if type(value) is not list or not value:
        return None
    rows = value if type(value[0]) is list else [value]
    if any(type(row) is not list or len(row) != len(rows[0]) for row in rows):
        return None
    if len(rows) * len(rows[0]) > limits.ENTRIES:
        raise InputError(f"A list has more than the limit of {limits.ENTRIES:,} entries.")
    flat = list(chain.from_iterable(rows))
    kinds, shape = set(map(type, flat)), (len(rows), len(rows[0])) if rows is value else (len(value),)
    if kinds == {int} and max(map(abs, flat)) < 2**63:
        return NumericArray(shape, array.array("q", flat))
    return NumericArray(shape, array.array("d", flat)) if kinds == {float} else None


def _converted(value: Any, method: str) -> Any:
    try:
        return getattr(value, method)()
    except Exception as error:  # Each library has errors of its own.
        raise InputError(f"A value of type {type(value).__name__} cannot be read as numbers: {error}") from None


def _numpy_lists(entries: Any) -> Any:
    if entries.dtype.names:
        columns = [_numpy_lists(entries[name]) for name in entries.dtype.names]
        return list(map(list, zip(*columns, strict=True))) if entries.shape else columns
    if entries.dtype.kind in "mM":
        raise InputError("Dates and durations cannot be read. Give them as numbers, in a unit of your choice.")
    if entries.dtype.kind == "f" and entries.dtype.itemsize < 8:
        # The float32 nearest to 0.1 is 0.10000000149 as a double. Its own shortest decimal is what it means.
        entries = entries.astype(str).astype(float)
    return entries.tolist()


def by_name(value: Any, is_one: bool) -> Any:
    """Return labelled values as a dict, and a table of points as a list of dicts. `is_one` asks for one point."""
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return value._asdict()
    if is_from(value, "numpy", "ndarray", "void") and (fields := value.dtype.names):
        records = [dict(zip(fields, record, strict=True)) for record in as_lists(value.reshape(-1))]
        return records[0] if len(records) == 1 and (is_one or not value.shape) else records
    if is_from(value, "pandas", "DataFrame"):
        height, width = value.shape
        if is_one and width == 1 and (height > 1 or _are_names(value.index)):
            return by_name(value.iloc[:, 0], is_one)
        if not _are_names(value.columns):
            _refuse_shuffled(value.columns)
        if not _are_names(value.columns) or (is_one and height > 1):
            return value
        rows = [_paired(value.columns, row) for row in as_lists(value)]
        return rows[0] if is_one and rows else rows
    if not is_from(value, "pandas", "Series"):
        return value
    if _are_names(value.index):
        return _paired(value.index, as_lists(value))
    _refuse_shuffled(value.index)
    return value


def _refuse_shuffled(labels: Any) -> None:
    if all(isinstance(label, numbers.Integral) for label in labels) and not labels.is_monotonic_increasing:
        raise InputError(
            "A point whose labels are whole numbers out of order can be read two ways. "
            "Call `.sort_index()` on that axis to go by the labels, or `.to_numpy()` to go by position."
        )


def _are_names(labels: Any) -> bool:
    return any(isinstance(label, str) or is_from(label, "sympy", "Symbol") for label in labels)


def _paired(labels: Any, values: list[Any]) -> dict[Any, Any]:
    if not labels.is_unique:
        raise InputError(f"The label {labels[labels.duplicated()][0]} is given twice. Keep one.")
    return dict(zip(labels, values, strict=True))


def label_orders(value: Any) -> Iterator[tuple[str, ...]]:
    """Yield the labels along each axis of a Series or a DataFrame."""
    if is_from(value, "pandas", "Series", "DataFrame"):
        yield from (tuple(map(str, axis)) for axis in value.axes)
