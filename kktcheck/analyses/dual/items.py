"""What a dual is made of: templates of text, whose slots hold affine functions of the dual's variables."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from kktcheck.arithmetic.linear.vectors import Vector, add_to
from kktcheck.arithmetic.numbers.real import ONE, Number, evident_sign, is_zero, sign, tidy
from kktcheck.model.multipliers import Bound
from kktcheck.model.problem import Variable

Affine = Vector
"""By the index of a dual variable. The constant term stands under FIXED."""
FIXED = -1


@dataclass(frozen=True)
class Packed:
    """A symmetric matrix."""

    entries: Sequence[Affine]


Slot = Affine | list[Affine] | Packed

EQUAL, NONNEGATIVE, POSITIVE = "{a} = 0", "{a} >= 0", "{a} > 0"
SEMIDEFINITE, DEFINITE = "{a} >> 0", "{a} ≻ 0"
LINEAR = (EQUAL, NONNEGATIVE, POSITIVE)
SQUARE = "-{e}^2/{w}"


def entries_of(slot: Slot) -> Sequence[Affine]:
    return [slot] if isinstance(slot, dict) else slot if isinstance(slot, list) else slot.entries


@dataclass(frozen=True)
class Item:
    """A term of the dual function, or a condition. Those of one template and `family` are written as one array.

    A template is even in a slot named `e`, whose sign is therefore free.
    """

    template: str
    slots: Mapping[str, Slot]
    family: str = ""

    @property
    def affines(self) -> list[Affine]:
        return [affine for slot in self.slots.values() for affine in entries_of(slot)]

    def mapped(self, change: Callable[[Affine], Affine]) -> "Item":
        def changed(slot: Slot) -> Slot:
            entries = [*map(change, entries_of(slot))]
            return entries[0] if isinstance(slot, dict) else entries if isinstance(slot, list) else Packed(entries)

        return replace(self, slots={name: changed(slot) for name, slot in self.slots.items()})


def cleaned(affine: Affine) -> Affine:
    return {j: tidy(x) for j, x in affine.items() if not is_zero(x)}


def is_fixed(affine: Affine) -> bool:
    return affine.keys() <= {FIXED}


@dataclass
class Unknowns:
    """The dual's scalar variables. Each belongs to an array, which for an added one is known only by its family."""

    bounds: list[Bound] = field(default_factory=list)
    arrays: list[tuple[Variable, list[int]]] = field(default_factory=list)
    """A symmetric one lists its packed entries."""
    families: dict[int, str] = field(default_factory=dict)

    def declare(self, variable: Variable, bound: Bound) -> list[int]:
        start = len(self.bounds)
        self.bounds += [bound] * len(set(variable.entries))
        self.arrays.append((variable, list(range(start, len(self.bounds)))))
        return self.arrays[-1][1]

    def add(self, family: str, bound: Bound = "free") -> Affine:
        """The caller states its conditions."""
        self.families[len(self.bounds)] = family
        self.bounds.append(bound)
        return {len(self.bounds) - 1: ONE}

    def side(self, affine: Affine) -> int:
        """1 if the variables' bounds make it nonnegative, -1 if nonpositive, and otherwise 0."""
        sides = {sign(x) if j == FIXED or self.bounds[j] == "nonnegative" else 0 for j, x in affine.items()}
        return sides.pop() if len(sides) == 1 else 0

    def is_positive(self, affine: Affine) -> bool:
        return FIXED in affine and self.side(affine) > 0


@dataclass
class Infimum:
    """`linear` plus `terms` where `conditions` hold, maximised over any added variables; elsewhere minus infinity."""

    linear: Affine = field(default_factory=dict)
    terms: list[Item] = field(default_factory=list)
    conditions: list[Item] = field(default_factory=list)
    edges: list[list[Affine]] = field(default_factory=list)
    """Where all of one list are 0, it may be finite although a strict condition fails."""

    def extend(self, other: "Infimum") -> None:
        add_to(self.linear, ONE, other.linear)
        self.terms += other.terms
        self.conditions += other.conditions
        self.edges += other.edges

    def require(self, template: str, slot: Slot, family: str = "") -> None:
        self.conditions.append(Item(template, {"a": slot}, family))

    @property
    def affines(self) -> list[Affine]:
        return [self.linear, *(affine for item in (*self.terms, *self.conditions) for affine in item.affines)]

    def mapped(self, change: Callable[[Affine], Affine]) -> "Infimum":
        terms, conditions = ([item.mapped(change) for item in items] for items in (self.terms, self.conditions))
        return Infimum(change(self.linear), terms, conditions, [[*map(change, edge)] for edge in self.edges])


def condition_of(bound: Bound, entries: Sequence[Affine], family: str) -> list[Item]:
    if bound == "semidefinite":
        return [Item(SEMIDEFINITE, {"a": Packed(entries)})]
    return [Item(NONNEGATIVE, {"a": entry}, family) for entry in entries if bound == "nonnegative"]


def proportion(affine: Affine, unit: Affine) -> Number | None:
    """The k with affine = k * unit. Both are cleaned, and the unit is not 0."""
    if affine.keys() != unit.keys():
        return None
    j = next((j for j, x in unit.items() if evident_sign(x)), next(iter(unit)))
    ratio: Number = affine[j] / unit[j]
    return tidy(ratio) if all(is_zero(x - ratio * unit[i]) for i, x in affine.items()) else None
