"""The only use of z3. What is not algebraic becomes a variable within known bounds, which only adds solutions."""

from collections.abc import Sequence
from functools import cache, reduce
from typing import Any

from flint import arb, ctx, fmpq, fmpq_mpoly, fmpq_poly

from kktcheck.arithmetic.linear.symmetric import side_of, table_of
from kktcheck.arithmetic.numbers.algebraic import algebraic, vanishing_factor
from kktcheck.arithmetic.numbers.ball import midpoint, simplest_between
from kktcheck.arithmetic.numbers.real import ZERO, Number, Real, current_tower, enclose, normal_form
from kktcheck.arithmetic.numbers.tower import Form, Generator, terms
from kktcheck.base.budget import budget, check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, negated, ordered
from kktcheck.model.calculus.matrix_nodes import principal_minors
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.functions.base import AnalyticFunction, Function, Implication
from kktcheck.proof.oracle import Condition, Relation
from kktcheck.search.engines.watchdog import interrupted_in_time
from kktcheck.search.oracle import SearchingOracle

MAX_NODES = 1500
MAX_VARIABLES = 16
MAX_DEGREE = 64
MAX_ROOT = 12
MAX_SIDE = 4
LONGEST_CALL = 2.0


class Z3(SearchingOracle):
    """This is the oracle of every analysis: the searches, with z3 as their solver."""

    def __init__(self, is_believed: bool = True) -> None:
        self.is_believed = is_believed
        self._answers: dict[tuple[str, int, int], tuple[list[list[Number]], bool]] = {}

    def propose(self, size: int, conditions: Sequence[Condition], limit: int) -> tuple[list[list[Number]], bool]:
        encoding = _Encoding(size, conditions)
        key = (encoding.solver.sexpr(), size, limit)
        if key not in self._answers:
            self._answers[key] = encoding.solutions(limit)
        points, complete = self._answers[key]
        return points, complete and self.is_believed

    def always_solvable(self, size: int, conditions: Sequence[Condition]) -> bool:
        return _Encoding(size, conditions).always_solvable()


class _Encoding:
    def __init__(self, size: int, conditions: Sequence[Condition]) -> None:
        check_time()
        conditions = [scalar for condition in conditions for scalar in _by_minors(*condition)]
        nodes = ordered(node for node, _ in conditions)
        if len(nodes) > MAX_NODES or sum(node.kind == "variable" for node in nodes) > MAX_VARIABLES:
            raise Undecided("the problem is too large for the decision procedure")
        import z3

        self._is_exact = True
        self.z3, self.solver = z3, _procedure().solver()
        self.variables = [z3.Real(f"x{i}") for i in range(size)]
        self._named: dict[object, Any] = {}
        self._values_at: dict[str, dict[Function, Any]] = {}
        self._terms: dict[Node, Any] = {}
        self._ranges = Ranges()
        for node in nodes:
            self._terms[node] = self._encode(node, [self._terms[child] for child in node.children])
        for node, relation in conditions:
            term = self._terms[node]
            self.solver.add({"<": term < 0, "<=": term <= 0, "=": term == 0, "!=": term != 0}[relation])

    def solutions(self, limit: int) -> tuple[list[list[Number]], bool]:
        points: list[list[Number]] = []
        while len(points) < limit:
            answer = _check(self.solver)
            if answer != self.z3.sat:
                return points, answer == self.z3.unsat
            values = [self.solver.model().eval(x, model_completion=True) for x in self.variables]
            points.append([self._decode(value) for value in values])
            self.solver.add(self.z3.Or([x != value for x, value in zip(self.variables, values, strict=True)]))
        return points, False

    def always_solvable(self) -> bool:
        z3, (*others, last) = self.z3, self.variables
        solver = z3.Tactic("nlqsat").solver()
        solver.add(last > 0, z3.ForAll([*others, *self._named.values()], z3.Not(z3.And(*self.solver.assertions()))))
        answer = _check(solver)
        if answer == z3.unknown or (answer == z3.unsat and not self._is_exact):
            raise Undecided("the solver could not tell")
        return bool(answer == z3.unsat)

    def _decode(self, value: Any) -> Number:
        if self.z3.is_rational_value(value):
            return _fraction(value)
        if not self.z3.is_algebraic_value(value):
            raise Undecided("the degree of a solution is too high for the decision procedure")

        def enclosure(bits: int) -> arb:
            digits = bits // 3 + 1
            return arb(_fraction(value.approx(digits))) + arb(0, arb(10) ** (1 - digits))

        polynomial = fmpq_poly([_fraction(c) for c in value.poly()])
        return algebraic(vanishing_factor([factor for factor, _ in polynomial.factor()[1]], enclosure), enclosure)

    def _fresh(self, key: object) -> tuple[Any, bool]:
        """Return the variable for this key, and whether it is new."""
        new = key not in self._named
        if new:
            self._named[key] = self.z3.Real(f"v{len(self._named)}")
        return self._named[key], new

    def _rational(self, number: fmpq) -> Any:
        return self.z3.RealVal(str(number))

    def _power(self, term: Any, exponent: int) -> Any:
        if exponent > MAX_DEGREE:
            raise Undecided("the degree is too high for the decision procedure")
        return self.z3.Product([term] * exponent) if exponent > 1 else term if exponent else self._rational(ZERO + 1)

    def _between(self, variable: Any, ball: arb, bits: int) -> None:
        margin = (abs(ball) + ball.rad()) * arb((1, -bits))
        if not ball.is_finite() or not (arb((1, -2000)) < margin.upper() < arb((1, 2000))):
            raise Undecided("a number is too large or small for the decision procedure")
        low, high, step = midpoint(ball.lower()), midpoint(ball.upper()), midpoint(margin.upper())
        self.solver.add(variable >= self._rational(simplest_between(low - step, low)))
        self.solver.add(variable <= self._rational(simplest_between(high, high + step)))

    def _number(self, number: Number) -> Any:
        if not isinstance(number, Real):
            return self._rational(number)
        if number.is_implicit:
            variable, new = self._fresh(("number", id(number)))
            self._is_exact = False
            if new and number.ball.is_finite():
                self._between(variable, number.ball, 24)
            return variable
        return self._form(normal_form(number))

    def _form(self, form: Form) -> Any:
        top = self._polynomial(form.numerator)
        return top if form.denominator is None else top * self._inverse(self._polynomial(form.denominator))

    def _polynomial(self, p: fmpq_mpoly) -> Any:
        products = [[self._rational(c), *(self._power(self._generator(i), e) for i, e in m)] for m, c in terms(p)]
        if len(products) > 200:
            raise Undecided("a number is too long for the decision procedure")
        return self.z3.Sum([self._rational(ZERO), *map(self.z3.Product, products)])

    def _generator(self, index: int) -> Any:
        variable, new = self._fresh(("generator", index))
        generator = current_tower().generators[index]
        if new and generator.parametric:
            self._parametric(generator, variable)
        elif new:
            self._between(variable, generator.enclose(128), 24)
            if generator.relation is not None and generator.degree <= MAX_ROOT:
                self.solver.add(self._polynomial(generator.relation) == 0)
            # A root of a number is alone in its narrow interval; other roots may have a neighbour there.
            self._is_exact &= generator.algebraic and generator.kind == "power" and generator.degree <= MAX_ROOT
        return variable

    def _parametric(self, generator: Generator, y: Any) -> None:
        """The parameter ranges over all admissible values, so that "no solution" holds for each of them."""
        z3, space, self._is_exact = self.z3, current_tower().space, False
        if space and self._fresh("assumptions")[1]:
            for form, signs in space.assumptions:
                term = self._form(form)
                self.solver.add(z3.Or([(term == 0, term > 0, term < 0)[side] for side in signs]))
        if generator.relation is not None and generator.degree <= MAX_ROOT:
            self.solver.add(self._polynomial(generator.relation) == 0)
        if generator.kind in ("power", "exp", "log"):
            u = self._form(generator.arguments[0])
            base, value = (y, u) if generator.kind == "log" else (u - 1, y) if generator.kind == "power" else (u, y)
            self.solver.add(value > 0, (value > 1) == (base > 0), (value < 1) == (base < 0))
            if generator.kind != "power":
                self.solver.add(value >= 1 + base)
        elif generator.kind in ("sin", "cos"):
            self.solver.add(y * y <= 1)

    def _inverse(self, term: Any) -> Any:
        variable, new = self._fresh(("inverse", term.sexpr()))
        if new:
            self.solver.add(variable * term == 1)
        return variable

    def _encode(self, node: Node, children: list[Any]) -> Any:
        if node.kind == "variable":
            return self.variables[node.index]
        if node.kind == "sum":
            weighted = [self._number(weight) * child for weight, child in zip(node.weights, children, strict=True)]
            return self.z3.Sum([self._number(node.offset), *weighted])
        if node.kind == "product":
            return self.z3.Product(children)
        if node.kind == "max":
            return reduce(lambda a, b: self.z3.If(a >= b, a, b), children)
        if node.kind == "eigenvalue":
            raise Undecided("the decision procedure takes no eigenvalues")
        (argument,), exponent = children, node.exponent
        if not node.is_power or not isinstance(exponent, fmpq) or exponent.q > MAX_ROOT:
            return self._stand_in(node, argument)
        root = argument
        if exponent.q > 1:
            root, new = self._fresh(("root", argument.sexpr(), int(exponent.q)))
            if new:
                self.solver.add(root >= 0, self._power(root, int(exponent.q)) == argument)
        return self._power(root if exponent > 0 else self._inverse(root), abs(int(exponent.p)))

    def _stand_in(self, node: Node, argument: Any) -> Any:
        """Return a variable for the function's value, of which z3 knows only the bounds and the axioms."""
        function, text = node.function, argument.sexpr()
        assert function is not None
        variable, new = self._fresh(("function", function.key, text))
        if new:
            self._is_exact, bounds, others = False, self._ranges.of(node), self._values_at.setdefault(text, {})
            for axiom in function.axioms(argument, variable, others):
                self.solver.add(self.z3.Implies(*axiom) if isinstance(axiom, Implication) else axiom)
            others[function] = variable
            self._staircase(function, argument, variable)
            if bounds.low is not None:
                self.solver.add(variable >= self._rational(_outward(bounds.low, -1)))
            if bounds.high is not None:
                self.solver.add(variable <= self._rational(_outward(bounds.high, 1)))
        return variable

    def _staircase(self, function: AnalyticFunction, u: Any, y: Any) -> None:
        """Bound y = function(u) by the values at the breakpoints, if the function is monotone."""
        direction = function.monotonicity(function.domain.hull) if function.breakpoints else 0
        if not direction:
            return
        for step in function.breakpoints:
            ball, at = function.value(arb(step)), self._rational(step)
            if abs(ball) < arb((1, 1000)) and (ball.is_zero() or abs(ball) > arb((1, -1000))):
                with ctx.workprec(8):
                    low, high = (self._rational(midpoint(end)) for end in (ball.lower(), ball.upper()))
                self.solver.add(self.z3.Implies(u >= at, y >= low if direction > 0 else y <= high))
                self.solver.add(self.z3.Implies(u <= at, y <= high if direction > 0 else y >= low))


def _by_minors(node: Node, relation: Relation) -> list[Condition]:
    """Return a small matrix inequality as conditions on its principal minors."""
    matrix = negated(node)
    if matrix.kind != "eigenvalue" or relation == "!=" or side_of(len(matrix.children)) > MAX_SIDE:
        return [(node, relation)]
    table = table_of(matrix.children)
    minors = {rows: negated(minor) for rows, minor in principal_minors(table).items()}
    if relation == "<":
        return [(minors[tuple(range(k + 1))], "<") for k in range(len(table))]
    return [(minor, relation if len(rows) == len(table) else "<=") for rows, minor in minors.items()]


@cache
def _procedure() -> Any:
    """Return z3's `qfnra-nlsat` without the step `factor`, which can corrupt the heap under a time limit."""
    import z3

    simplify = z3.With("simplify", elim_and=True, blast_distinct=True)
    purify = z3.With("purify-arith", complete=False)
    eliminations = ("propagate-values", "solve-eqs", "elim-uncnstr", "elim-term-ite", "solve-eqs")
    return z3.Then(simplify, purify, *eliminations, purify, simplify, "tseitin-cnf-core", simplify, "nlsat")


def _check(solver: Any) -> Any:
    import z3

    check_time()
    with budget(LONGEST_CALL), interrupted_in_time(solver.interrupt):
        answer = solver.check()
    if answer == z3.unknown and "memory" in solver.reason_unknown():
        raise MemoryError
    return answer


def _outward(bound: Number, side: int) -> fmpq:
    if not isinstance(bound, Real):
        return bound
    scaled = enclose(bound) * 2**20
    if not (abs(scaled) < 2**200 and scaled.rad() < 1):
        raise Undecided("a number is too large for the decision procedure")
    return (midpoint(scaled.mid().floor()) + 2 * side) / 2**20


def _fraction(value: Any) -> fmpq:
    return fmpq(value.numerator_as_long(), value.denominator_as_long())
