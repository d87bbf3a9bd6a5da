"""This module lists the active sets worth trying, and the equations of each."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import filterfalse
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from kktcheck.arithmetic.linear.elimination import span
from kktcheck.arithmetic.linear.rays import extreme_rays
from kktcheck.arithmetic.linear.vectors import all_rational, dense, dot
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, is_zero, sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.expressions import to_expression
from kktcheck.model.calculus.graph import Node, constant, negated, ordered, product, summands, weighted_sum
from kktcheck.model.calculus.norms import is_kink
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.calculus.symbolic import symbolic_gradient
from kktcheck.model.point import OBJECTIVE
from kktcheck.model.printer import show_short
from kktcheck.model.reformulations.patterns import ends_of_domain
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.oracle import Condition, Oracle, feasibility_conditions
from kktcheck.search.enumeration.polyhedra import coefficients, homogenized, polyhedron

FEW = 64
"""With no more active sets than this, asking the solver which are empty costs more than it saves."""


@dataclass(frozen=True)
class Case:
    """A case has conditions on the coordinates and, after them, one multiplier for each constraint in `weighted`."""

    title: str
    working_set: tuple[int, ...]
    weighted: tuple[int, ...]
    variables: list[Node]
    conditions: list[Condition]
    lead: int | None = None
    """The weighted gradients cancel this function's gradient, if the case is about gradients."""

    @property
    def equations(self) -> list[Node]:
        return [node for node, relation in self.conditions if relation == "="]


class Edge(NamedTuple):
    """Where `node` is 0 the domain ends, or a root does in the objective or in the `active` constraint."""

    node: Node
    active: tuple[int, ...]


def _vanishing_with(node: Node, ranges: Ranges) -> list[Node]:
    """Return simpler nodes that are all 0 just where this one is."""
    if node.is_power and sign(node.exponent) > 0:
        return _vanishing_with(node.children[0], ranges)
    terms = summands(node)
    if (
        node.degree is None
        and node.kind == "sum"
        and is_zero(node.offset)
        and all(sign(w) > 0 and ranges.of(term).side > 0 for w, term in terms)
    ):
        return [part for _, term in terms for part in _vanishing_with(term, ranges)]
    return [node]


class Faces:
    def __init__(self, form: StandardForm, oracle: Oracle, one_sided: bool = False) -> None:
        """With `one_sided`, the equations hold where the base of a power above 1 is 0, too."""
        self.form, self.oracle, self._one_sided = form, oracle, one_sided
        self.equalities = tuple(i for i, row in enumerate(form.rows) if row.equality)
        self.inequalities = tuple(i for i, row in enumerate(form.rows) if not row.equality)
        self.affine = [i for i, row in enumerate(form.rows) if row.node.degree in (0, 1)]
        flat = [coefficients(form.rows[i].node) for i in self.affine if form.rows[i].equality]
        self.freedom = form.size - len(span(flat).basis)
        """By Caratheodory's theorem, no more inequalities than this need a multiplier."""
        self._gradients: dict[int, dict[int, Node]] = {}

    @property
    def count(self) -> int:
        """This is an upper bound on the number of active sets."""
        return sum(math.comb(len(self.inequalities), k) for k in range(self.freedom + 1))

    def gradient(self, index: int) -> dict[int, Node]:
        if index not in self._gradients:
            node = self.form.objective if index == OBJECTIVE else self.form.rows[index].node
            self._gradients[index] = symbolic_gradient(node, self.form.variables, self._one_sided)
        return self._gradients[index]

    def on(self, working_set: Sequence[int]) -> list[Condition]:
        """Return the conditions for a feasible point at which these constraints hold with equality."""
        conditions, start = feasibility_conditions(self.form), len(self.form.domain)
        return [(node, "=" if k - start in working_set else relation) for k, (node, relation) in enumerate(conditions)]

    def affine_conditions(self, working_set: Sequence[int] = ()) -> list[Condition]:
        rows = self.form.rows
        return [(rows[i].node, "=" if rows[i].equality or i in working_set else "<=") for i in self.affine]

    @cached_property
    def _vertices(self) -> list[frozenset[int]] | None:
        """This lists the constraints that are active on each smallest face of the affine ones, if these are few."""
        with suppress(Undecided):
            free, rows = homogenized(self.form.size, self.affine_conditions()).tableau
            rates = [
                ray | {i: dot(row, ray) for i, row in rows.items()} for ray in extreme_rays(free, list(rows.values()))
            ]
            slack = [{k for k, rate in ray.items() if sign(rate)} for ray in rates]
            return [
                frozenset(i for k, i in enumerate(self.affine) if k not in loose)
                for loose in slack
                if OBJECTIVE in loose
            ]
        return None

    def _may_be_met(self, active: tuple[int, ...]) -> bool:
        affine = frozenset(active).intersection(self.affine)
        if self._vertices is None and polyhedron(self.form.size, self.affine_conditions(active)) is None:
            return False
        if self._vertices is not None and not any(affine <= vertex for vertex in self._vertices):
            return False
        with suppress(Undecided):
            if len(self.affine) < len(self.form.rows) and self.count > FEW:
                return self.oracle.propose(self.form.size, self.on(active), 1) != ([], True)
        return True

    def active_sets(self, extra: int = 0) -> Iterator[tuple[int, ...]]:
        """Yield the smallest sets first. A set that no feasible point meets is left out, with all that contain it."""
        layer: list[tuple[int, ...]] = [()]
        for _ in range(self.freedom + extra + 1):
            kept = []
            for active in layer:
                check_time()
                if self._may_be_met(active):
                    kept.append(active)
                    yield active
            layer = [(*active, i) for active in kept for i in self.inequalities if not active or i > active[-1]]

    def _stationarity_case(
        self, title: str, working_set: tuple[int, ...], lead: int, weighted: tuple[int, ...]
    ) -> Case:
        """The gradient of `lead` plus multiples of the weighted constraints' is 0."""
        size = self.form.size
        multipliers = [Node("variable", index=size + k) for k in range(len(weighted))]
        pairs = [(constant(ONE), lead), *zip(multipliers, weighted, strict=True)]
        terms = [
            [(ONE, product([y, self.gradient(i)[j]])) for y, i in pairs if j in self.gradient(i)] for j in range(size)
        ]
        conditions: list[Condition] = [(weighted_sum(row), "=") for row in terms]
        conditions += [(negated(y), "<") for y, i in pairs[1:] if not self.form.rows[i].equality]
        return Case(
            title, working_set, weighted, [*self.form.variables, *multipliers], conditions + self.on(working_set), lead
        )

    def title(self, active: Sequence[int]) -> str:
        """An inequality whose multiplier is 0 may be active too, so nothing is said of that."""
        idle, listed = [i for i in self.inequalities if i not in active], self.form.listed
        parts = [f"Active: {listed(active)}"] if active else []
        if idle:
            parts.append(f"Zero multiplier: {listed(idle)}")
        return ". ".join(parts) or "There are no inequalities"

    def kkt_case(self, active: tuple[int, ...]) -> Case:
        working_set = (*self.equalities, *active)
        return self._stationarity_case(self.title(active), working_set, OBJECTIVE, working_set)

    def dependent_cases(self) -> Iterator[Case]:
        """Yield the cases where the gradients of some constraints, one of them curved, cancel with the right signs."""
        if len(self.affine) == len(self.form.rows):
            return
        for active in self.active_sets(extra=1):
            working_set = (*self.equalities, *active)
            title = partial(self._dependent_title, working_set)
            if set(working_set) <= set(self.affine):
                continue
            if active:
                yield self._stationarity_case(title(active[0]), working_set, active[0], (*self.equalities, *active[1:]))
                continue
            for k, lead in enumerate(working_set):
                yield self._stationarity_case(title(lead), working_set, lead, working_set[k + 1 :])

    def _dependent_title(self, working_set: Sequence[int], lead: int) -> str:
        names, lead_name = self.form.listed(working_set), self.form.rows[lead].name
        return f"Dependent gradients: {names}, with weight 0 for f and 1 for {lead_name}"

    def whole_set(self) -> Case:
        title = "The affine constraints make MFCQ fail at every feasible point"
        return Case(title, self.equalities, (), list(self.form.variables), self.on(()))

    def edges(self) -> list[Edge]:
        form = self.form
        edges = [limit.node for limit in form.domain if limit.sign == "nonnegative"]
        places = [Edge(edge, ()) for edge in edges]
        for index, function in [(OBJECTIVE, form.objective), *enumerate(row.node for row in form.rows)]:
            if function.degree is not None:
                continue
            for node in filterfalse(is_kink, ordered([function])):
                for end in ends_of_domain(node):
                    edge = weighted_sum([(-end, node.children[0])], ONE) if end else node.children[0]
                    if edge not in edges and not form.feasible_ranges.strict_side(edge):
                        places.append(Edge(edge, () if index == OBJECTIVE else (index,)))
        return list(dict.fromkeys(places))

    def edge_case(self, edge: Edge) -> Case:
        form, working_set = self.form, tuple(dict.fromkeys((*self.equalities, *edge.active)))
        zeros: list[Condition] = [(node, "=") for node in _vanishing_with(edge.node, form.feasible_ranges)]
        title = f"Where {show_short(to_expression(edge.node, form.names), 40)} = 0"
        if edge.active:
            title += f" and {form.listed(edge.active)} is active"
        return Case(title, working_set, (), list(form.variables), [*zeros, *self.on(working_set)])

    @cached_property
    def _tables(self) -> tuple[list[list[fmpq]], list[list[fmpq]]] | None:
        """A rational quadratic program has these rows of [H, -g] and of [A, b]."""
        form, at = self.form, Evaluation([ZERO] * self.form.size)
        if form.objective.degree not in (0, 1, 2) or len(self.affine) < len(form.rows):
            return None
        slope, hessian = at.gradient(form.objective), at.hessian([(ONE, form.objective)])
        top = [hessian[i] | {form.size: -slope.get(i, ZERO)} for i in range(form.size)]
        bottom = [coefficients(row.node) | {form.size: -row.node.offset} for row in form.rows]
        if not all_rational([*top, *bottom]):
            return None
        return [dense(row, form.size + 1) for row in top], [dense(row, form.size + 1) for row in bottom]

    def solve_directly(self, working_set: Sequence[int]) -> list[Number] | None:
        """Return the coordinates and multipliers, where the case is a regular linear system."""
        if self._tables is None:
            return None
        top, bottom = self._tables[0], [self._tables[1][i] for i in working_set]
        rows = [row[:-1] + [normal[i] for normal in bottom] for i, row in enumerate(top)]
        rows += [row[:-1] + [ZERO] * len(working_set) for row in bottom]
        try:
            return list(fmpq_mat(rows).solve(fmpq_mat([row[-1:] for row in top + bottom])).entries())
        except ZeroDivisionError:
            return None
