"""The infimum of a Lagrangian that is quadratic, or affine, in x."""

from collections.abc import Callable, Collection
from typing import cast

from flint import fmpq

from kktcheck.analyses.dual.items import (
    DEFINITE,
    EQUAL,
    FIXED,
    NONNEGATIVE,
    POSITIVE,
    SEMIDEFINITE,
    SQUARE,
    Affine,
    Infimum,
    Item,
    Packed,
    Slot,
    Unknowns,
    cleaned,
    is_fixed,
    proportion,
)
from kktcheck.analyses.dual.lagrangian import Lagrangian
from kktcheck.analyses.dual.naming import FEW
from kktcheck.arithmetic.linear.components import connected
from kktcheck.arithmetic.linear.elimination import kernel
from kktcheck.arithmetic.linear.quadratic import form_signs
from kktcheck.arithmetic.linear.symmetric import table_of, triangle, unpacked
from kktcheck.arithmetic.linear.vectors import Vector, add_to, combination, scaled, transpose
from kktcheck.arithmetic.numbers.functions import HALF
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number
from kktcheck.model.calculus.graph import Node

Hessian = dict[int, dict[int, Affine]]
Table = list[list[Affine]]
FORM = "-{e}' @ inv({H}) @ {e}/{w}"


def is_evidently_convex(hessian: Hessian, unknowns: Unknowns) -> bool:
    """Each dual variable that occurs is nonnegative, and weighs a semidefinite matrix."""
    keys = {key for row in hessian.values() for entry in row.values() for key in entry}
    matrices = ({i: {j: x[key] for j, x in row.items() if key in x} for i, row in hessian.items()} for key in keys)
    return all(unknowns.side({key: ONE}) > 0 for key in keys) and all(form_signs(m).negative is None for m in matrices)


def _ratios(entries: list[Affine], unit: Affine) -> list[Number] | None:
    """If each entry is a multiple of the unit."""
    ratios = [proportion(entry, unit) if entry else ZERO for entry in entries]
    return None if any(ratio is None for ratio in ratios) else cast(list[Number], ratios)


def _less(affine: Affine, factor: Number, other: Affine) -> Affine:
    return cleaned(combination([(ONE, affine), (-factor, other)]))


class Quadratics:
    """With `closed`, a matrix inequality takes the place of each formula that divides by the dual's variables."""

    def __init__(self, unknowns: Unknowns, found: Infimum, closed: bool, family: Callable[[Node], str]) -> None:
        self._unknowns, self._found, self._closed, self._family = unknowns, found, closed, family

    def minimise(self, part: Lagrangian) -> None:
        part.clean()
        by_index = {x.index: x for x in part.variables}
        for block in connected(by_index, ({i, *row} for i, row in part.hessian.items())):
            slopes, family = [part.linear.get(i, {}) for i in block], self._family(by_index[block[0]])
            self._block([[part.hessian.get(i, {}).get(j, {}) for j in block] for i in block], slopes, family)

    def _block(self, table: Table, slopes: list[Affine], family: str) -> None:
        entries = [table[i][j] for i, j in triangle(len(table))]
        if not any(entries):
            for slope in slopes:
                self._found.require(EQUAL, slope, family)
            return
        unit = next(filter(None, entries))
        unit = {FIXED: ONE} if is_fixed(unit) else unit
        ratios = _ratios(entries, unit)
        if ratios is not None and not (self._closed and self._may_vanish(unit) and any(slopes)):
            self._weighted(unit, ratios, slopes, family)
        elif self._closed or not any(slopes) or not self._reduce(table, slopes, family):
            self._general(entries, slopes)

    def _reduce(self, table: Table, slopes: list[Affine], family: str) -> bool:
        """Takes out of a matrix what would make it singular for all multipliers, or what needs no inverse."""
        size = len(table)

        def go_on(dropped: Collection[int], table: Table, slopes: list[Affine]) -> bool:
            rest = [i for i in range(size) if i not in dropped]
            self._block([[table[i][j] for j in rest] for i in rest], [slopes[i] for i in rest], family)
            return True

        if level := [i for i in range(size) if not table[i][i]]:
            # A semidefinite matrix with 0 on its diagonal has 0 in that whole row.
            for affine in (affine for i in level for affine in (*table[i], slopes[i])):
                self._found.require(EQUAL, affine)
            return go_on(level, table, slopes)
        rows = (transpose(dict(enumerate(row))) for row in table)
        if flat := kernel([vector for row in rows for vector in row.values()], size):
            return go_on(self._level_along(flat, slopes), table, slopes)
        if size > FEW:
            return False
        for i in range(size):
            if (ratios := _ratios(table[i], table[i][i])) is not None:  # Then a square can be completed.
                self._block([[table[i][i]]], [slopes[i]], "")
                rows_left = [[_less(table[j][k], ratios[j], table[i][k]) for k in range(size)] for j in range(size)]
                return go_on([i], rows_left, [_less(slopes[j], ratios[j], slopes[i]) for j in range(size)])
        return False

    def _level_along(self, flat: list[Vector], slopes: list[Affine]) -> set[int]:
        """Along the Hessian's kernel the slope must be 0. Then the variables that this returns may be held at 0."""
        for direction in flat:
            self._found.require(EQUAL, combination((x, slopes[i]) for i, x in direction.items()))
        return {next(iter(direction)) for direction in flat}

    def _may_vanish(self, weight: Affine) -> bool:
        return not (self._unknowns.is_positive(weight) or self._unknowns.is_positive(scaled(weight, -ONE)))

    def _general(self, entries: list[Affine], slopes: list[Affine]) -> None:
        found = self._found
        is_even = all(isinstance(x, fmpq) and (x / 2).q == 1 for entry in entries for x in entry.values())
        share = HALF if is_even else ONE
        entries = [scaled(entry, share) for entry in entries]
        if not any(slopes):
            found.require(SEMIDEFINITE, Packed(entries))
        elif self._closed:
            t = self._unknowns.add("t")
            border = [scaled(slope, share) for slope in slopes]
            table = [[*row, slope] for row, slope in zip(table_of(entries), border, strict=True)]
            table.append([*border, scaled(t, 2 * share)])
            found.require(SEMIDEFINITE, Packed([table[i][j] for i, j in triangle(len(table))]))
            add_to(found.linear, -ONE, t)
        else:
            found.require(DEFINITE, Packed(entries))
            found.terms.append(Item(FORM, {"e": slopes, "H": Packed(entries), "w": {FIXED: 2 / share}}))
            found.edges.append([])

    def _weighted(self, weight: Affine, ratios: list[Number], slopes: list[Affine], family: str) -> None:
        """The Hessian is the weight times a constant matrix."""
        found = self._found
        side = next((s for s in (ONE, -ONE) if form_signs(unpacked([s * x for x in ratios])).negative is None), None)
        if side is None:
            for affine in (weight, *slopes):
                found.require(EQUAL, affine)
            return
        weight, matrix = scaled(weight, side), unpacked([side * x for x in ratios])
        if not any(slopes) or (is_fixed(weight) and side < 0):
            found.require(NONNEGATIVE, weight, family)
            return
        if not self._unknowns.is_positive(weight):
            found.require(POSITIVE, weight, family)
            found.edges.append([weight, *slopes])
        pivots = sorted(set(matrix) - self._level_along(kernel(list(matrix.values()), len(matrix)), slopes))
        if len(pivots) == 1:
            (i,) = pivots
            found.terms.append(Item(SQUARE, {"e": slopes[i], "w": scaled(weight, 2 * matrix[i][i])}, family))
            return
        fixed = Packed([cleaned({FIXED: matrix[pivots[i]].get(pivots[j], ZERO)}) for i, j in triangle(len(pivots))])
        slots: dict[str, Slot] = {"e": [slopes[i] for i in pivots], "H": fixed, "w": scaled(weight, 2 * ONE)}
        found.terms.append(Item(FORM, slots))
