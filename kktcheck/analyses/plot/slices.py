"""Chooses the line or plane that a picture shows."""

from collections.abc import Sequence

import numpy as np

from kktcheck.analyses.plot.floats import Array, Plane, as_floats
from kktcheck.arithmetic.linear.vectors import Vector, dense
from kktcheck.base.errors import InputError, Place
from kktcheck.model.standard_form import StandardForm
from kktcheck.readers.source import listing, suggestion
from kktcheck.search.enumeration.polyhedra import coefficients

_LISTED = 6


def _as_array(vector: Vector, size: int) -> Array:
    return as_floats(dense(vector, size))


def _rest(vector: Array, against: Array) -> Array | None:
    """Return the vector's normalised part orthogonal to the rows, which are orthonormal."""
    part = vector - against.T @ (against @ vector)
    is_large = np.linalg.norm(part) > 1e-6 * np.linalg.norm(vector)
    return part / np.linalg.norm(part) if is_large else None


def _span(rows: Sequence[Array], size: int, most: float = np.inf) -> Array:
    """Return an orthonormal basis, from the earliest rows."""
    found = np.zeros((0, size))
    for row in rows:
        part = _rest(row, found) if len(found) < most else None
        found = found if part is None else np.vstack([found, part])
    return found


def along_axes(form: StandardForm, names: Sequence[str], through: Array, file: str) -> tuple[Plane, list[str]]:
    known = {name.replace(" ", ""): index for index, name in enumerate(form.names)}
    for name in (name for name in names if name.replace(" ", "") not in known):
        advice = suggestion(name, form.names, f"They are {listing(form.names)}.")
        raise InputError(f"--axis names `{name}`, which is not a scalar variable. {advice}", Place(file))
    indices = [known[name.replace(" ", "")] for name in names]
    basis, origin = np.zeros((len(indices), form.size)), through.copy()
    basis[range(len(indices)), indices], origin[indices] = 1, 0
    return Plane(origin, basis), [form.names[index] for index in indices]


def telling_slice(
    form: StandardForm, through: Array, active: Sequence[int], descent: Array | None
) -> tuple[Plane, list[str]]:
    """Choose a plane inside the affine equalities.

    One axis leads down, inward or across the contours, and the other runs along the constraints.
    """
    size = form.size
    affine = [row.node for row in form.rows if row.equality and row.node.degree == 1]
    fixed = _span([_as_array(coefficients(node), size) for node in affine], size)
    fixed = fixed if len(fixed) < size else fixed[:0]
    nodes = [form.objective, *(form.rows[i].node for i in active)]
    slopes = Plane(through, np.eye(size)).slopes(nodes, np.zeros(size), 1e-6 * np.maximum(abs(through), 1e-2))
    scale = np.nan_to_num(abs(slopes)).max(initial=1e-2)
    gradients = [np.nan_to_num(row) for row in slopes if np.nan_to_num(abs(row)).max() > 1e-5 * scale]
    across = _span([*fixed, *gradients], size)
    tangents = (part for axis in np.eye(size) if (part := _rest(axis, across)) is not None)
    tangent = next(tangents, None)
    falls = np.array([0.0 if form.rows[i].equality else -1.0 for i in active])
    inward = np.linalg.lstsq(np.vstack([fixed, np.nan_to_num(slopes[1:])]), np.r_[0 * fixed[:, 0], falls], rcond=1e-6)[
        0
    ]
    is_curved = any(row.equality and row.node.degree != 1 for row in form.rows)  # A tangent plane would miss it.
    first = descent if descent is not None else inward if falls.sum() < -1 and not is_curved else None
    wishes = gradients[:1] if first is None else [first]
    if tangent is not None and descent is None:
        wishes.append(tangent)
    wishes += [*gradients, *np.eye(size)]
    basis = _span([*fixed, *wishes], size, most=len(fixed) + 2)
    basis = np.where(abs(basis) < 1e-7, 0, basis)[len(fixed) :]
    if all(np.count_nonzero(row) == 1 for row in basis):
        return along_axes(form, [form.names[i] for i in sorted(abs(basis).argmax(axis=1))], through, "")
    return Plane(through, basis), [f"step along {_words(row, form.names)}" for row in basis]


def _words(direction: Array, names: Sequence[str]) -> str:
    if len(names) <= _LISTED:
        return f"({', '.join(f'{x:.2g}' for x in direction + 0.0)})"
    largest = [i for i in np.argsort(-abs(direction), kind="stable") if direction[i]]
    listed = ", ".join(f"{names[i]}: {direction[i]:.2g}" for i in largest[:3])
    return f"{listed}, ..." if len(largest) > 3 else listed
