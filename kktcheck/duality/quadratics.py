"""The infimum of a Lagrangian that is quadratic, or affine, in x."""

from collections.abc import Callable
from typing import cast

from flint import fmpq

from kktcheck.algebra.components import connected
from kktcheck.algebra.elimination import kernel
from kktcheck.algebra.quadratic import form_signs
from kktcheck.algebra.symmetric import table_of, triangle, unpacked
from kktcheck.algebra.vectors import add_to, combination, scaled
from kktcheck.calculus.graph import Node
from kktcheck.duality.items import (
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
from kktcheck.duality.lagrangian import Lagrangian
from kktcheck.numbers.functions import HALF
from kktcheck.numbers.real import ONE, ZERO, Number

Hessian = dict[int, dict[int, Affine]]
FORM = "-{e}' @ inv({H}) @ {e}/{w}"


def is_evidently_convex(hessian: Hessian, unknowns: Unknowns) -> bool:
    """Each dual variable that occurs is nonnegative, and weighs a semidefinite matrix."""
    keys = {key for row in hessian.values() for entry in row.values() for key in entry}
    matrices = ({i: {j: x[key] for j, x in row.items() if key in x} for i, row in hessian.items()} for key in keys)
    return all(unknowns.side({key: ONE}) > 0 for key in keys) and all(form_signs(m).negative is None for m in matrices)


class Quadratics:
    """With `closed`, a matrix inequality takes the place of each formula that divides by the dual's variables."""

    def __init__(self, unknowns: Unknowns, found: Infimum, closed: bool, family: Callable[[Node], str]) -> None:
        self._unknowns, self._found, self._closed, self._family = unknowns, found, closed, family

    def minimise(self, part: Lagrangian) -> None:
        part.clean()
        by_index = {x.index: x for x in part.variables}
        for block in connected(by_index, ({i, *row} for i, row in part.hessian.items())):
            slopes, family = [part.linear.get(i, {}) for i in block], self._family(by_index[block[0]])
            if block[0] not in part.hessian:
                self._found.require(EQUAL, slopes[0], family)
                continue
            entries = [part.hessian[block[i]].get(block[j], {}) for i, j in triangle(len(block))]
            unit = next(filter(None, entries))
            unit = {FIXED: ONE} if is_fixed(unit) else unit
            ratios = [proportion(entry, unit) if entry else ZERO for entry in entries]
            if any(ratio is None for ratio in ratios) or (self._closed and self._may_vanish(unit) and any(slopes)):
                self._general(entries, slopes)
            else:
                self._weighted(unit, cast(list[Number], ratios), slopes, family)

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
        flat = kernel(list(matrix.values()), len(matrix))
        for direction in flat:
            found.require(EQUAL, combination((x, slopes[i]) for i, x in direction.items()))
        pivots = sorted(set(matrix) - {next(iter(direction)) for direction in flat})
        if len(pivots) == 1:
            (i,) = pivots
            found.terms.append(Item(SQUARE, {"e": slopes[i], "w": scaled(weight, 2 * matrix[i][i])}, family))
            return
        fixed = Packed([cleaned({FIXED: matrix[pivots[i]].get(pivots[j], ZERO)}) for i, j in triangle(len(pivots))])
        slots: dict[str, Slot] = {"e": [slopes[i] for i in pivots], "H": fixed, "w": scaled(weight, 2 * ONE)}
        found.terms.append(Item(FORM, slots))
