"""Points of the results as NumPy arrays."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from kktcheck.base.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def as_array(point: dict[str, Any] | None) -> "NDArray[np.float64]":
    """Return the floats of a point in one vector: variable by variable, and matrices row by row."""
    import numpy as np

    if point is None:
        raise InputError("There is no such point: the result has None there.")

    def flat(entry: Any) -> Iterator[float]:
        return (x for part in entry for x in flat(part)) if isinstance(entry, list) else iter([float(entry)])

    return np.fromiter(flat(list(point.values())), float)
