"""The Lagrangian, as functions of x with weights that are affine in the dual's variables."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from kktcheck.analyses.dual.items import Affine, cleaned
from kktcheck.arithmetic.linear.components import connected
from kktcheck.arithmetic.linear.symmetric import side_of, triangle
from kktcheck.arithmetic.linear.vectors import add_to, scaled
from kktcheck.arithmetic.numbers.real import ONE, Number
from kktcheck.base.budget import check_time
from kktcheck.model.calculus.graph import Node, summands, variables_in, weighted_sum
from kktcheck.model.calculus.norms import quadratic_parts
from kktcheck.model.standard_form import DomainCondition, StandardConstraint, StandardForm
from kktcheck.proof.witnesses.multipliers import multiplier_side


def weighed_functions(row: StandardConstraint, convention: str) -> list[Node]:
    """What each entry of a constraint's multiplier multiplies. A matrix lists its packed entries."""
    if row.matrix is None:
        return [weighted_sum([(multiplier_side(row, convention), row.node)])]
    places = triangle(side_of(len(row.matrix.children)))
    return [weighted_sum([(-1 - (i != j), entry)]) for (i, j), entry in zip(places, row.matrix.children, strict=True)]


def lagrangian_at(form: StandardForm, multipliers: Sequence[Sequence[Number]], kept: Collection[int] = ()) -> Node:
    """For multipliers in the convention `plus`, with each matrix row by row. Those of `kept` are ignored."""
    terms: list[tuple[Number, Node]] = [(ONE, form.objective)]
    for k, (row, entries) in enumerate(zip(form.rows, multipliers, strict=True)):
        if k in kept:
            continue
        side = math.isqrt(len(entries))
        terms += zip((entries[i * side + j] for i, j in triangle(side)), weighed_functions(row, "plus"), strict=True)
    return weighted_sum(terms)


@dataclass
class Lagrangian:
    """constant + linear . x + x' hessian x / 2 + the weighted `atoms`, over the x that meet `rows` and `limits`."""

    variables: list[Node]
    constant: Affine = field(default_factory=dict)
    linear: dict[int, Affine] = field(default_factory=dict)
    hessian: dict[int, dict[int, Affine]] = field(default_factory=dict)
    atoms: dict[Node, Affine] = field(default_factory=dict)
    rows: list[StandardConstraint] = field(default_factory=list)
    limits: list[DomainCondition] = field(default_factory=list)

    def add(self, weight: Affine, node: Node) -> None:
        check_time()
        terms = summands(node)
        add_to(self.constant, node.offset, weight)
        for scale, term in terms:
            if term.degree == 1 and term.kind != "variable":
                self.add(scaled(weight, scale), term.children[0])
            elif term.degree != 2:
                place = self.linear.setdefault(term.index, {}) if term.degree == 1 else self.atoms.setdefault(term, {})
                add_to(place, scale, weight)
        quadratic = weighted_sum(pair for pair in terms if pair[1].degree == 2)
        if not quadratic.is_constant:
            at, hessian = quadratic_parts(quadratic)
            add_to(self.constant, at.value(quadratic), weight)
            for i, slope in at.gradient(quadratic).items():
                add_to(self.linear.setdefault(i, {}), slope, weight)
            for i, j, bend in ((i, j, bend) for i, row in hessian.items() for j, bend in row.items()):
                add_to(self.hessian.setdefault(i, {}).setdefault(j, {}), bend, weight)

    def copy(self) -> "Lagrangian":
        linear, atoms = {i: dict(w) for i, w in self.linear.items()}, {n: dict(w) for n, w in self.atoms.items()}
        hessian = {i: {j: dict(w) for j, w in row.items()} for i, row in self.hessian.items()}
        return Lagrangian(
            self.variables, dict(self.constant), linear, hessian, atoms, list(self.rows), list(self.limits)
        )

    def clean(self) -> None:
        """Drops what has cancelled."""
        self.linear = {i: cleaned(weight) for i, weight in self.linear.items()}
        self.atoms = {node: kept for node, weight in self.atoms.items() if (kept := cleaned(weight))}
        rows = {i: {j: kept for j, x in row.items() if (kept := cleaned(x))} for i, row in self.hessian.items()}
        self.hessian = {i: row for i, row in rows.items() if row}

    def parts(self) -> list["Lagrangian"]:
        """Summands, but for the constant, that share no variable. Each can be minimised on its own."""
        self.clean()
        nodes = [*self.atoms, *(row.node for row in self.rows), *(limit.node for limit in self.limits)]
        inside = {node: variables_in([node]) for node in nodes}
        links = [*inside.values(), *({i, *row} for i, row in self.hessian.items())]
        by_index, parts, owner = {x.index: x for x in self.variables}, [], dict[int, Lagrangian]()
        for group in connected(by_index, links):
            linear = {i: self.linear.get(i, {}) for i in group}
            hessian = {i: self.hessian[i] for i in group if i in self.hessian}
            parts.append(Lagrangian([by_index[i] for i in group], {}, linear, hessian))
            owner |= dict.fromkeys(group, parts[-1])

        def home(node: Node) -> Lagrangian:
            return owner[min(inside[node], default=self.variables[0].index)]

        for node, weight in self.atoms.items():
            home(node).atoms[node] = weight
        for row in self.rows:
            home(row.node).rows.append(row)
        for limit in self.limits:
            home(limit.node).limits.append(limit)
        return parts
