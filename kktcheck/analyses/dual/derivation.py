"""Derives the dual function: each part of the Lagrangian that shares no variable is minimised on its own."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from kktcheck.analyses.dual.by_cases import ByCases
from kktcheck.analyses.dual.conjugates import Conjugates, NoConjugate, add_matrix
from kktcheck.analyses.dual.items import (
    EQUAL,
    FIXED,
    LINEAR,
    NONNEGATIVE,
    POSITIVE,
    SEMIDEFINITE,
    Affine,
    Infimum,
    Item,
    Packed,
    Unknowns,
    cleaned,
    condition_of,
    is_fixed,
    proportion,
)
from kktcheck.analyses.dual.lagrangian import Lagrangian, weighed_functions
from kktcheck.analyses.dual.quadratics import Quadratics, is_evidently_convex
from kktcheck.arithmetic.linear.symmetric import triangle
from kktcheck.arithmetic.linear.vectors import add_to, combination, scaled
from kktcheck.arithmetic.numbers.functions import HALF
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.base.budget import budget, check_time, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, negated, variable_nodes, variables_in, weighted_sum
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.multipliers import multiplier_arrays
from kktcheck.model.point import Point
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.proof.oracle import Condition, Relation
from kktcheck.search.convexity.functions import prove_convex
from kktcheck.search.convexity.slater import settle_slater
from kktcheck.search.engines.smt import Z3
from kktcheck.search.enumeration.polyhedra import polyhedron
from kktcheck.search.local.analysis import Analysis

SECONDS_FOR_EMPTINESS = 1.0


class NoFormula(Undecided):
    def __init__(self) -> None:
        super().__init__("the formula at hand is defined for no multipliers")


class Derivation:
    """Raises Undecided where there is no closed form. The constraints in `kept` stay in the domain.

    With `closed`, the set on which it is finite is written whole, at the price of more variables.
    """

    def __init__(self, problem: Problem, form: StandardForm, kept: Collection[int], closed: bool = False) -> None:
        self._form, self._closed, self.unknowns = form, closed, Unknowns()
        self._families = {symbol: v.name for v in problem.variables for symbol in v.entries}
        self._symbols, self._by_cases = problem.symbols, ByCases(problem, self.unknowns)
        whole = Lagrangian(list(form.variables), rows=[form.rows[i] for i in sorted(kept)], limits=list(form.domain))
        whole.add({FIXED: ONE}, form.objective)
        self.signs: list[Item] = []
        """The multipliers' own conditions."""
        for array in (array for array in multiplier_arrays(problem) if array.rows[0] not in kept):
            weights = [{j: ONE} for j in self.unknowns.declare(array.variable, array.bound)]
            self.signs += condition_of(array.bound, weights, array.variable.name)
            functions = (node for row in array.rows for node in weighed_functions(form.rows[row], problem.convention))
            for weight, node in zip(weights, functions, strict=True):
                whole.add(weight, node)
        self._rows, found = tuple(whole.rows), Infimum(dict(whole.constant))
        for part in whole.parts():
            found.extend(self._minimised(part))
        self.infimum = _as_matrices(found.mapped(cleaned), problem)
        self.infimum.conditions = [item for item in self.infimum.conditions if not self._always_holds(item)]
        self.has_edges = any(map(self._may_be_met, _joined(self.infimum.edges)))
        """Whether it may be finite where a strict condition just fails. Such points do not change the supremum."""
        self.is_nowhere_finite = not self._may_be_met(None)
        if self.has_edges and self.is_nowhere_finite:
            raise NoFormula
        if self.is_nowhere_finite:  # The linear conditions show that, and the other formulas may be undefined.
            linear = (item for item in self.infimum.conditions if item.template in LINEAR)
            false = Item(NONNEGATIVE, {"a": {FIXED: -ONE}})  # A problem file refuses `0 > 0`.
            kept_items = [false if i.template == POSITIVE and is_fixed(i.affines[0]) else i for i in linear]
            self.infimum = Infimum(self.infimum.linear, [], kept_items)

    @property
    def added(self) -> list[int]:
        """The variables that are no multipliers, and that the dual function is a maximum over."""
        return sorted({j for affine in self.infimum.affines for j in affine} & self.unknowns.families.keys())

    @property
    def inverts_a_matrix(self) -> bool:
        """Whether the formula needs a matrix to be definite, which may be so for no multipliers."""
        return [] in self.infimum.edges

    def _family(self, node: Node) -> str:
        return self._families[self._symbols[min(variables_in([node]))]]

    def _always_holds(self, item: Item) -> bool:
        if item.template in (EQUAL, NONNEGATIVE, SEMIDEFINITE) and not any(item.affines):
            return True
        if item.template not in (NONNEGATIVE, POSITIVE):
            return False
        (affine,) = item.affines
        is_own = affine.keys().isdisjoint(self.unknowns.families) and self.unknowns.side(affine) > 0
        return is_own and (item.template == NONNEGATIVE or FIXED in affine)

    def _may_be_met(self, edge: Sequence[Affine] | None) -> bool:
        """Of the linear conditions. With an edge they are taken as weak, and it must be 0."""
        x = variable_nodes(len(self.unknowns.bounds))

        def node(affine: Affine) -> Node:
            return weighted_sum(((-c, x[j]) for j, c in affine.items() if j != FIXED), -affine.get(FIXED, ZERO))

        relations: dict[str, Relation] = {EQUAL: "=", NONNEGATIVE: "<=", POSITIVE: "<" if edge is None else "<="}
        linear = (item for item in (*self.signs, *self.infimum.conditions) if item.template in LINEAR)
        conditions: list[Condition] = [(node(affine), "=") for affine in edge or ()]
        conditions += [(node(affine), relations[item.template]) for item in linear for affine in item.affines]
        with suppress(Undecided), budget(SECONDS_FOR_EMPTINESS):
            fixed = (n.offset for n, relation in conditions if n.is_constant and relation == "=")
            return not any(_is_nonzero(value) for value in fixed) and polyhedron(len(x), conditions) is not None
        return True

    @cached_property
    def _has_inner_point(self) -> bool:
        """Slater's condition for what is kept, under which the maximum and the minimum can change places."""
        form = replace(self._form, rows=self._rows)
        if not form.rows and not form.domain:
            return True
        analysis = Analysis(Point(form, [ONE] * form.size), Z3())
        prove_convex(analysis, thorough=False)
        settle_slater(analysis)
        return bool(analysis.ledger.holds("slater_refined"))

    def _minimised(self, part: Lagrangian) -> Infimum:
        family = self._family(part.variables[0])
        interval = _interval(part)
        if interval is not None:
            ends = {
                name: scaled(part.linear[part.variables[0].index], end)
                for name, end in zip("ab", interval, strict=True)
            }
            return Infimum(terms=[Item("min({a}, {b})", ends, family)])
        found, start = None, len(self.unknowns.bounds)
        with suppress(NoConjugate):
            found = self._by_conjugates(part)
            reduced = _eliminated(found, range(start, len(self.unknowns.bounds)))
            if reduced is not None or self._closed:
                return reduced or found
        try:
            with budget(seconds_left() * (0.85 if found is None else 0.1)):
                return self._by_cases.infimum(part, family)
        except Undecided:
            if found is None:
                raise
        return found

    def _by_conjugates(self, source: Lagrangian) -> Infimum:
        part, found = source.copy(), Infimum()
        for row in source.rows:
            self._weigh(part, found, row)
        Conjugates(part, self.unknowns, found, self._family).rewrite()
        for limit in (limit for limit in part.limits if limit.sign != "nonzero"):
            self._weigh(part, found, StandardConstraint("", negated(limit.node), False))
        is_plain = not (source.atoms or source.rows or source.limits)
        part.clean()
        if part.atoms or not (is_plain or (is_evidently_convex(part.hessian, self.unknowns) and self._has_inner_point)):
            raise NoConjugate("the Lagrangian is not convex")
        Quadratics(self.unknowns, found, self._closed, self._family).minimise(part)
        add_to(found.linear, ONE, part.constant)
        return found

    def _weigh(self, part: Lagrangian, found: Infimum, row: StandardConstraint) -> None:
        """What stays in the domain gets a multiplier too, which is then maximised out."""
        if row.matrix is not None:
            found.require(SEMIDEFINITE, Packed(add_matrix(part, self.unknowns, row.matrix.children)))
            return
        family = f"{row.name.partition('[')[0]}.{row.name.rpartition(']')[2] if '[' in row.name else ''} kept"
        weight = self.unknowns.add(family, "free" if row.equality else "nonnegative")
        found.conditions += [] if row.equality else [Item(NONNEGATIVE, {"a": weight}, family)]
        part.add(weight, row.node)


def _interval(part: Lagrangian) -> tuple[Number, Number] | None:
    """The ends of its one variable, if the part is linear on a bounded interval."""
    nodes = [*(negated(row.node) for row in part.rows), *(limit.node for limit in part.limits)]
    is_simple = not any(row.equality for row in part.rows) and all(limit.sign != "nonzero" for limit in part.limits)
    if part.atoms or part.hessian or len(part.variables) > 1 or not is_simple or any(n.degree != 1 for n in nodes):
        return None
    bounds = Ranges(nodes).of(part.variables[0])
    if bounds.low is None or bounds.high is None or sign(bounds.high - bounds.low) <= 0:
        return None
    return bounds.low, bounds.high


def _eliminated(found: Infimum, added: Iterable[int]) -> Infimum | None:
    """Without the added variables, if its equations fix them all."""
    equations = [cleaned(item.affines[0]) for item in found.conditions if item.template == EQUAL]
    values: dict[int, Affine] = {}

    def substituted(affine: Affine, known: Mapping[int, Affine]) -> Affine:
        is_free = affine.keys().isdisjoint(known)
        return affine if is_free else cleaned(combination((c, known.get(j, {j: ONE})) for j, c in affine.items()))

    for j in added:
        check_time()
        pivot = min((equation for equation in equations if j in equation), key=len, default=None)
        if pivot is None:
            return None
        value = {j: {i: -c / pivot[j] for i, c in pivot.items() if i != j}}
        equations = [substituted(equation, value) for equation in equations if equation is not pivot]
        values = {i: substituted(affine, value) for i, affine in values.items()} | value
    return found.mapped(lambda affine: substituted(affine, values))


def _as_matrices(found: Infimum, problem: Problem) -> Infimum:
    """The equations of a symmetric variable's entries become one equation of matrices."""
    for variable in (v for v in problem.variables if len(set(v.entries)) < len(v.entries)):
        own = [item for item in found.conditions if item.template == EQUAL and item.family == variable.name]
        places = triangle(variable.shape[0])
        if len(own) == len(places):
            entries = [
                scaled(item.affines[0], ONE if i == j else HALF) for item, (i, j) in zip(own, places, strict=True)
            ]
            found.conditions = [item for item in found.conditions if not any(item is other for other in own)]
            found.require(EQUAL, Packed(entries))
    return found


def _is_nonzero(number: Number) -> bool:
    with suppress(Undecided):
        return sign(number) != 0
    return False


def _joined(edges: Iterable[list[Affine]]) -> list[list[Affine]]:
    """Edges at which the same weight vanishes are reached together."""
    joined: list[list[Affine]] = []
    for edge in edges:
        with suppress(Undecided):
            same = (
                other for other in joined if edge and other and other[0] and proportion(edge[0], other[0]) is not None
            )
            edge = next(same, []) + edge
        joined = [other for other in joined if not other or not edge or other[0] is not edge[0]] + [edge]
    return joined
