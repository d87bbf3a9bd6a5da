"""The infimum of a small Lagrangian that no table serves: `enumerate`, with its weights as symbolic parameters."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import sympy
from sympy import Expr, Symbol

from kktcheck.analyses.dual.items import EQUAL, FIXED, Affine, Infimum, Item, Slot, Unknowns, is_fixed
from kktcheck.analyses.dual.lagrangian import Lagrangian
from kktcheck.analyses.parameters.cases import Leaf, Outcome, essential, explore, first_obstacle
from kktcheck.analyses.parameters.merging import regions
from kktcheck.arithmetic.numbers.parameters import Signs
from kktcheck.arithmetic.numbers.real import ONE, current_tower, fresh_numbers, is_zero, normal_form, sign
from kktcheck.base.errors import Fault, Place, Undecided
from kktcheck.model.atoms import Minimum
from kktcheck.model.builder import ProblemBuilder
from kktcheck.model.calculus.closed_form import closed_form, required_form
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.calculus.expressions import to_expression
from kktcheck.model.printer import relation_text, show
from kktcheck.model.problem import Assumption, Condition, Constraint, Problem
from kktcheck.model.standard_form import StandardConstraint, standard_form
from kktcheck.proof.cases import Choices
from kktcheck.proof.fact import require
from kktcheck.search.enumeration.enumerator import enumerated

MAX_VARIABLES = 4
MAX_WEIGHTS = 4

_EQUAL = frozenset((0,))

Solved = tuple[Expr | None, Choices]
"""A formula and where it holds. None stands for minus infinity everywhere."""


class ByCases:
    """`source` lends its parameters and assumptions. Parts that differ only in their names are solved once."""

    def __init__(self, source: Problem, unknowns: Unknowns) -> None:
        self._source, self._unknowns, self._solved = source, unknowns, dict[Problem, Solved | Undecided]()

    def infimum(self, part: Lagrangian, family: str) -> Infimum:
        require(
            len(part.variables) <= MAX_VARIABLES,
            "a part of the Lagrangian that no known conjugate serves has too many variables",
        )
        problem, slots = self._problem(part)
        if problem not in self._solved:
            try:
                self._solved[problem] = _solve(problem)
            except Undecided as reason:
                self._solved[problem] = reason
        solved = self._solved[problem]
        if isinstance(solved, Undecided):
            raise solved
        found, (formula, choices) = Infimum(), solved
        if formula is None:
            found.require(EQUAL, {FIXED: ONE})
            return found
        if formula != 0:
            found.terms.append(Item(show(formula), slots, family))
        found.conditions += [Item(relation_text(c.expression, c.sides, 10_000), slots, family) for c in choices]
        return found

    def _problem(self, part: Lagrangian) -> tuple[Problem, dict[str, Slot]]:
        """Its parameters are named as the slots of a template: the multipliers, or the weights if those are fewer."""
        names = {x.index: f"[{k}]" for k, x in enumerate(part.variables)}
        x = {i: Symbol(name) for i, name in names.items()}
        terms = [(weight, x[i]) for i, weight in part.linear.items()]
        terms += [
            (w, x[i] * x[j] / (1 + (i == j))) for i, row in part.hessian.items() for j, w in row.items() if i <= j
        ]
        terms += [(weight, to_expression(node, names)) for node, weight in part.atoms.items()]
        varying = [weight for weight, _ in terms if not is_fixed(weight)]
        units = [{j: ONE} for j in sorted({j for weight in varying for j in weight} - {FIXED})]
        basis = units if len(units) <= max(len(varying), 2) else varying
        require(
            len(basis) <= MAX_WEIGHTS,
            "a part of the Lagrangian that no known conjugate serves has too many multipliers",
        )
        symbols = [Symbol(f"{{s{k}}}") for k in range(len(basis))]

        def written(weight: Affine) -> Expr:
            if weight in basis:
                return symbols[basis.index(weight)]
            return sympy.Add(*(required_form(c) * (1 if j == FIXED else written({j: ONE})) for j, c in weight.items()))

        signed = [
            side * symbol
            for symbol, weight in zip(symbols, basis, strict=True)
            if (side := self._unknowns.side(weight))
        ]
        builder = ProblemBuilder()
        try:
            for symbol in x.values():
                builder.add_variable(symbol.name)
            for symbol in (*self._source.parameters, *symbols):
                builder.add_parameter(symbol.name)
        except Fault as fault:
            raise Undecided(f"a part of the Lagrangian {fault}".rstrip(".")) from None
        for known in (*self._source.assumptions, *(Assumption(s, "nonnegative", Place()) for s in signed)):
            builder.assume(known.expression, known.sign, known.place)
        builder.set_objective(sympy.Add(*(written(weight) * term for weight, term in terms)))
        for place, row in enumerate(part.rows, 1):
            builder.add_constraint(_constraint(f"c{place}", row, names))
        for limit in part.limits:
            builder.add_condition(Condition(to_expression(limit.node, names), limit.sign, "domain"))
        return builder.build(), {f"s{k}": weight for k, weight in enumerate(basis)}


def _constraint(name: str, row: StandardConstraint, names: Mapping[int, str]) -> Constraint:
    if row.matrix is None:
        return Constraint(name, to_expression(row.node, names), "=" if row.equality else "<=", sympy.S.Zero)
    square = to_expression(row.matrix, names)
    return Constraint(name, square, ">>", square.less(square))


def _solve(problem: Problem) -> Solved:
    def work(_: Choices, may_split: bool) -> Outcome[Expr | None]:
        answer = enumerated(standard_form(problem)).answer
        if answer.status == "unbounded":
            return Outcome(-sympy.oo)
        value = None if answer.value is None else closed_form(answer.value)
        return Outcome(value, None if value is not None else first_obstacle(is_gap=True) or first_obstacle())

    leaves = explore(problem, work)
    require(leaves and all(leaf.result is not None for leaf in leaves), "the Lagrangian could not be minimised")
    finite = [leaf for leaf in leaves if leaf.result is not -sympy.oo]
    if not finite:
        return None, ()
    found = regions([(leaf.choices, "finite" if leaf in finite else "infinite") for leaf in leaves])
    where = [choices for choices, outcome in found if outcome == "finite"]
    require(len(where) == 1, "the set on which it is finite came out in several parts")
    return _one_formula(finite), essential(problem, where[0])


def _one_formula(leaves: Sequence[Leaf[Expr | None]]) -> Expr:
    """One that serves all cases, or the least of several."""
    formulas: list[Expr] = list(dict.fromkeys(leaf.result for leaf in leaves))
    gaps = {formula: [_gap(formula, leaf) for leaf in leaves] for formula in formulas}
    bounds = [formula for formula in formulas if all(gap is not None and min(gap) >= 0 for gap in gaps[formula])]
    bounds.sort(key=lambda formula: (not formula.free_symbols, -gaps[formula].count(_EQUAL)))
    chosen: list[Expr] = []
    for k in range(len(leaves)):
        fitting = [formula for formula in (*chosen, *bounds) if gaps[formula][k] == _EQUAL]
        require(fitting, "the formulas of several regions could not be joined")
        if fitting[0] not in chosen:
            chosen.append(fitting[0])
    return chosen[0] if len(chosen) == 1 else Minimum(*chosen)


def _gap(formula: Expr, leaf: Leaf[Expr | None]) -> Signs | None:
    """The signs that the formula less the case's own value may take in that case."""
    with fresh_numbers(leaf.tower), suppress(Undecided):
        gap, space = constant_value(formula) - constant_value(leaf.result), current_tower().space
        return _EQUAL if is_zero(gap) else space.possible(normal_form(gap)) if space else frozenset((sign(gap),))
    return None
