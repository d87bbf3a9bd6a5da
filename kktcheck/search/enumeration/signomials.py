"""Equations in products of powers with any constant exponents are solved by eliminating those with two terms."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from flint import fmpq

from kktcheck.arithmetic.linear.vectors import Vector, combination, is_absent, scaled
from kktcheck.arithmetic.numbers import functions
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, normal_form, sign, tidy
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.graph import (
    Node,
    negated,
    ordered,
    power_node,
    product,
    summands,
    variable_nodes,
    variables_in,
    weighted_sum,
)
from kktcheck.model.calculus.norms import is_root
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.functions.exponential import EXP, LOG
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import Condition, Oracle
from kktcheck.search.enumeration.polyhedra import coefficients
from kktcheck.search.enumeration.systems import AlgebraicSystem, Candidate

MAX_BRANCHES = 243
MAX_TERMS = 200
SHALLOW = 6
"""Roots up to this deep are better left to a Groebner basis."""


@dataclass(frozen=True)
class Term:
    """A term is a number times powers of positive variables."""

    coefficient: Number
    exponents: Vector

    def __mul__(self, other: "Term") -> "Term":
        exponents = combination([(ONE, self.exponents), (ONE, other.exponents)])
        return Term(self.coefficient * other.coefficient, exponents)

    def __pow__(self, exponent: Number) -> "Term":
        exponent = tidy(exponent)
        if isinstance(exponent, fmpq):
            return Term(functions.power(self.coefficient, exponent), scaled(self.exponents, exponent))
        return Term(functions.exp(exponent * functions.log(self.coefficient)), scaled(self.exponents, exponent))

    def given(self, variable: int, value: "Term") -> "Term":
        rest = Term(self.coefficient, {i: e for i, e in self.exponents.items() if i != variable})
        return rest * value ** self.exponents[variable] if variable in self.exponents else self


def _collected(terms: Iterable[Term]) -> list[Term]:
    groups: dict[frozenset[tuple[int, str]], Term] = {}
    for term in terms:
        check_time()
        exponents = {i: e for i, raw in term.exponents.items() if not is_absent(e := tidy(raw))}
        key = frozenset((i, normal_form(e).key()) for i, e in exponents.items())
        groups[key] = Term(term.coefficient + (groups[key].coefficient if key in groups else ZERO), exponents)
    require(len(groups) <= MAX_TERMS, "the equations grow too long")
    return [term for term in groups.values() if sign(term.coefficient)]


def _is_logarithmic(equation: Node) -> bool:
    """Tell whether it is a sum of logarithms and variables, whose exponential is a product of powers."""
    terms = [term for _, term in summands(equation)]
    return any(t.function is LOG for t in terms) and all(t.function is LOG or t.kind == "variable" for t in terms)


def _exponents(equations: Sequence[Node]) -> set[int]:
    """Return the variables whose exponentials are the unknowns."""
    beside = {
        term.index for node in filter(_is_logarithmic, equations) for _, term in summands(node) if not term.children
    }
    return beside | variables_in(node for node in ordered(equations) if node.function is EXP)


def needs_signomials(equations: Sequence[Node]) -> bool:
    """Tell whether the equations are built of powers alone, of which polynomials cannot serve one."""
    logarithmic = [*filter(_is_logarithmic, equations)]
    tops = [node for node in equations if node not in logarithmic]
    tops += [inside for node in logarithmic for _, term in summands(node) for inside in term.children]
    parts = [node for node in ordered(tops) if node.kind not in ("variable", "sum", "product")]
    if not all(node.is_power or (node.function is EXP and node.children[0].degree == 1) for node in parts):
        return False
    plain: dict[Node, set[int]] = {}
    for node in ordered(tops):
        below = (i for child in node.children for i in plain[child] if node.function is not EXP)
        plain[node] = {node.index} if node.kind == "variable" else set(below)
    deep = (node.function is EXP or not isinstance(node.exponent, fmpq) or node.exponent.q > SHALLOW for node in parts)
    return (bool(logarithmic) or any(deep)) and _exponents(equations).isdisjoint(
        i for node in tops for i in plain[node]
    )


class _Branch:
    """Each variable is 0, or a positive one times its sign. A base that is a sum becomes one more variable."""

    def __init__(self, sides: Sequence[int], ranges: Ranges) -> None:
        self.count, self.equations, self._ranges = len(sides), list[list[Term]](), ranges
        self.coordinates = [[Term(fmpq(side), {i: ONE})] if side else [] for i, side in enumerate(sides)]
        self._bases: dict[Node, Term] = {}

    def equation(self, node: Node) -> list[Term]:
        if not _is_logarithmic(node):
            return self.terms(node)
        whole = Term(functions.exp(node.offset), {})
        for weight, term in summands(node):
            base = self._base(term) if term.children else Term(ONE, {term.index: ONE})
            if sign(base.coefficient) < 0:
                raise Undefined("a logarithm of a negative number")
            whole *= base**weight
        return _collected([whole, Term(-ONE, {})])

    def terms(self, node: Node) -> list[Term]:
        """Raises Undefined where a base is negative, or 0 so that a derivative is missing."""
        if node.kind == "variable":
            return self.coordinates[node.index]
        if node.function is EXP:
            return [Term(functions.exp(node.children[0].offset), coefficients(node.children[0]))]
        if node.kind == "sum":
            scaled_terms = (Term(w, {}) * term for w, child in summands(node) for term in self.terms(child))
            return _collected([Term(node.offset, {}), *scaled_terms])
        if node.kind == "product" or (node.whole_exponent or 0) > 0:
            result = [Term(ONE, {})]
            for factor in [*map(self.terms, node.children)] * (node.whole_exponent or 1):
                result = _collected(a * b for a in result for b in factor)
            return result
        base = self._base(node)
        if sign(base.coefficient) < 0 and node.whole_exponent is None:
            raise Undefined("a base is negative")
        return [base**node.exponent]

    def _base(self, node: Node) -> Term:
        (base,) = node.children
        if base not in self._bases:
            terms = self.terms(base)
            if not terms:
                raise Undefined("a base is 0")
            if len(terms) > 1:
                side = 1 if node.whole_exponent is None else self._ranges.of(base).side
                require(side, "a divisor may have either sign")
                self.equations.append([*terms, Term(fmpq(-side), {self.count: ONE})])
                terms, self.count = [Term(fmpq(side), {self.count: ONE})], self.count + 1
            self._bases[base] = terms[0]
        return self._bases[base]


def signomial_solutions(
    variables: Sequence[Node], conditions: Sequence[Condition], oracle: Oracle
) -> Iterator[Candidate]:
    """They cover the solutions at which no root's base is 0. Raises Undecided if these may be infinitely many."""
    equations = [node for node, relation in conditions if relation == "="]
    bases = [node.children[0] for node in ordered(equations) if is_root(node) or node.function is LOG]
    weak, strict = ([negated(node) for node, relation in conditions if relation == wanted] for wanted in ("<=", "<"))
    ranges = Ranges(weak, strict + bases)

    def sides(x: Node) -> tuple[int, ...]:
        side = ranges.of(x).side
        return (side,) if ranges.strict_side(x) else (side, 0) if side else (1, -1, 0)

    exponents = _exponents(equations)
    options = [(1,) if x.index in exponents else sides(x) for x in variables]
    require(math.prod(map(len, options)) <= MAX_BRANCHES, "there are too many cases")
    for choice in itertools.product(*options):
        branch = _Branch(choice, ranges)
        try:
            system = [*map(branch.equation, equations), *branch.equations]
        except Undefined:
            continue
        unknowns = {i for i in range(branch.count) if i >= len(choice) or choice[i]}
        for values in _solve(system, unknowns, oracle):
            values |= {i: functions.log(values[i]) for i in exponents}
            yield Candidate({i: side * values[i] if side else ZERO for i, side in enumerate(choice)})


def _solve(system: list[list[Term]], unknowns: set[int], oracle: Oracle) -> Iterator[Vector]:
    """Solve the system in positive numbers."""
    system = [equation for equation in system if equation]
    if any(len({sign(term.coefficient) for term in equation}) == 1 for equation in system):
        return
    options = []
    for first, second in (equation for equation in system if len(equation) == 2):
        (ratio,) = _collected([Term(-first.coefficient, first.exponents) * second**-ONE])
        options += [(not isinstance(e, fmpq), len(ratio.exponents), -i, ratio) for i, e in ratio.exponents.items()]
    doubt = None
    for *_, place, ratio in sorted(options, key=lambda option: option[:3]):
        variable, exponent = -place, ratio.exponents[-place]
        try:
            if not sign(exponent):
                continue
        except Undecided as reason:
            doubt = doubt or reason
            continue
        value = ratio.given(variable, Term(ONE, {})) ** (-1 / exponent)
        rest = [_collected(term.given(variable, value) for term in equation) for equation in system]
        for found in _solve(rest, unknowns - {variable}, oracle):
            factors = ((Term(found[i], {}) ** e).coefficient for i, e in value.exponents.items())
            yield found | {variable: math.prod(factors, start=value.coefficient)}
        return
    if doubt is not None:
        raise doubt
    yield from _algebraically(system, sorted(unknowns), oracle) if unknowns else [{}]


def _algebraically(system: list[list[Term]], unknowns: list[int], oracle: Oracle) -> Iterator[Vector]:
    x = dict(zip(unknowns, variable_nodes(len(unknowns)), strict=True))

    def node(term: Term) -> Node:
        return product(x[i] if e == ONE else power_node(x[i], e) for i, e in term.exponents.items())

    conditions: list[Condition] = [(weighted_sum((t.coefficient, node(t)) for t in terms), "=") for terms in system]
    conditions += [(negated(variable), "<") for variable in x.values()]
    for found in AlgebraicSystem(len(x), list(x.values()), conditions, oracle).solve():
        if not isinstance(found, Candidate):
            raise Undecided("there may be infinitely many solutions")
        if all(sign(found.values[k]) > 0 for k in range(len(x))):
            yield {i: found.values[k] for k, i in enumerate(unknowns)}
