"""Smooth problems, in more variables, that stand for a problem near a point with kinks or singular matrices.

The problem's own variables and constraints keep their places, and the new ones follow them.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from flint import fmpq

from kktcheck.arithmetic.linear.cones import ConvexCone, Semidefinite
from kktcheck.arithmetic.linear.elimination import Solver
from kktcheck.arithmetic.linear.symmetric import side_of, table_of, triangle
from kktcheck.arithmetic.linear.vectors import dense, sparse
from kktcheck.arithmetic.numbers.functions import pi
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Scalar, sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.expressions import to_expression
from kktcheck.model.calculus.graph import (
    Node,
    applied,
    constant,
    negated,
    power_node,
    product,
    raised,
    variables_in,
    weighted_sum,
    with_children,
)
from kktcheck.model.calculus.norms import as_norm, is_root
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.functions.exponential import X_LOG_X
from kktcheck.model.functions.inverse_trigonometric import ASIN
from kktcheck.model.functions.trigonometric import SIN
from kktcheck.model.printer import show_short
from kktcheck.model.reformulations.patterns import Pattern
from kktcheck.model.standard_form import DomainCondition, StandardConstraint, StandardForm

STEEP = fmpq(2**20)
MAX_ROOT = 12

Source = Callable[[Evaluation], Sequence[Scalar]]
"""A source gives some new variables their values at a point."""


@dataclass(frozen=True, eq=False)
class Kink:
    """A kink is replaced by a variable. It is at least the node (`side` 1), or at most (-1).

    With the side 0 it equals the node to first order only. `rows` tie it to the node's arguments.
    """

    node: Node
    variable: int
    rows: tuple[int, ...] = ()
    side: int = 1
    is_tight: bool = True
    """The constraints let the variable equal the node."""


@dataclass(frozen=True, eq=False)
class Block:
    """These rows are 0 at the point, and their negatives must lie in a cone. `node` is a norm or an eigenvalue."""

    cone: ConvexCone
    rows: tuple[int, ...]
    node: Node


class Reformulation:
    """A maximum becomes a variable above its leaders, or, where `chosen` names one, that leader while it leads.

    Subclasses say what becomes of cones and of functions at the end of their domain.
    """

    def __init__(
        self, source: StandardForm, pattern: Pattern, kept: Iterable[int], chosen: Mapping[Node, Node] | None = None
    ) -> None:
        """Only the constraints in `kept` are rewritten. The others are taken to hold with room to spare."""
        self.source, self.pattern, self.chosen = source, pattern, chosen or {}
        self.kept = tuple(kept)
        self.kinks: list[Kink] = []
        self.blocks: list[Block] = []
        self.kernels: dict[Node, list[dict[int, Node]]] = {}
        """Each singular matrix has a basis of its kernel here."""
        self.vacant: set[int] = set()
        """The matrix constraints whose place new rows have taken."""
        self._variables, self._names = list(source.variables), list(source.names)
        self._sources: list[Source] = []
        self._rows = [replace(row, node=constant(-ONE), equality=False) for row in source.rows]
        self._limits: list[DomainCondition] = []
        self._images: dict[Node, Node] = {}
        for index in self.kept:
            row = source.rows[index]
            if row.matrix in pattern.pivots:
                self._matrix(index, row.matrix)
            else:
                self._rows[index] = replace(row, node=self.image(row.node))
        objective = self.image(source.objective)
        for limit in source.domain:
            self._domain(limit)
        self.form = StandardForm(
            tuple(self._names),
            tuple(self._variables),
            objective,
            tuple(self._rows),
            tuple(self._limits),
            source.maximize,
        ).made_by(self)

    def lift(self, at: Evaluation) -> list[Scalar]:
        """Return the coordinates that a point of the problem has in the reformulation."""
        return [*at.inputs, *(x for source in self._sources for x in source(at))]

    def effects(
        self, at: Evaluation, rows: Iterable[int], decide: Callable[[Scalar], int] = sign
    ) -> dict[Kink, set[int]]:
        """Return the signs of the slopes of the objective and these constraints in each kink. An equality has both."""
        kinks = {kink.variable: kink for kink in self.kinks}
        found: dict[Kink, set[int]] = {kink: set() for kink in self.kinks}
        if not kinks:
            return found
        objective = StandardConstraint("", self.form.objective, False)
        for index, row in [*((i, self.form.rows[i]) for i in rows), (None, objective)]:
            for j in variables_in([row.node]) & kinks.keys():
                if index not in kinks[j].rows:
                    side = decide(at.gradient(row.node).get(j, ZERO))
                    found[kinks[j]] |= {side, -side} if row.equality else {side}
        return found

    def image(self, node: Node) -> Node:
        if node.degree is not None:
            return node
        if node not in self._images:
            check_time()
            if node in self.pattern.leaders:
                self._images[node] = self._maximum(node)
            elif node in self.pattern.ends:
                self._images[node] = self._end(node)
            else:
                self._images[node] = with_children(node, [*map(self.image, node.children)])
        return self._images[node]

    def _new_variables(self, names: Sequence[str], source: Source) -> list[Node]:
        start = len(self._variables)
        self._variables += [Node("variable", index=start + k) for k in range(len(names))]
        self._names += names
        self._sources.append(source)
        return self._variables[start:]

    def _stand_in(self, node: Node) -> Node:
        return self._new_variables([self._text(node)], lambda at: [at.value(node)])[0]

    def _text(self, node: Node) -> str:
        short = len(node.children) <= 8 and all(len(child.children) <= 8 for child in node.children)
        name = node.function.name if node.function else node.kind
        return show_short(to_expression(node, self.source.names), 40) if short else f"{name}(...)"

    def _add(self, name: str, nodes: Iterable[Node], equality: bool = False) -> tuple[int, ...]:
        start = len(self._rows)
        self._rows += [StandardConstraint(name, node, equality) for node in nodes]
        return tuple(range(start, len(self._rows)))

    def _maximum(self, node: Node) -> Node:
        leaders = self.pattern.leaders[node]
        branches = [self.image(leader) for leader in leaders]
        if len(leaders) == 1:
            return branches[0]
        top = self.image(self.chosen[node]) if node in self.chosen else self._stand_in(node)
        rows = self._add("a kink", [weighted_sum([(1, branch), (-1, top)]) for branch in branches if branch is not top])
        self.kinks += [] if node in self.chosen else [Kink(node, top.index, rows)]
        return top

    def _matrix(self, index: int, node: Node) -> None:
        """With A definite, [[A, B], [B', C]] is semidefinite just when C - B'W is, where AW = B."""
        name, table, pivots = (
            self._rows[index].name,
            table_of([*map(self.image, node.children)]),
            self.pattern.pivots[node],
        )
        rest = [i for i in range(len(table)) if i not in pivots]

        def quotient(at: Evaluation) -> list[Scalar]:
            values = table_of([at.value(child) for child in node.children])
            solver = Solver([sparse(values[a][b] for b in pivots) for a in pivots])
            columns = solver.solve_all([sparse(values[a][j] for a in pivots) for j in rest])
            return [x for column in columns for x in dense(column, len(pivots))]

        names = [f"{name}.W[{a + 1}, {j + 1}]" for j in rest for a in pivots]
        unknowns = iter(self._new_variables(names, quotient))
        kernel = self.kernels[node] = [{a: negated(next(unknowns)) for a in pivots} | {j: constant(ONE)} for j in rest]

        def entry(i: int, column: dict[int, Node]) -> Node:
            return weighted_sum((ONE, product([table[i][a], x])) for a, x in column.items())

        self._add(name, [entry(a, column) for column in kernel for a in pivots], equality=True)
        complement = [entry(rest[i], kernel[j]) for i, j in triangle(len(rest))]
        if len(rest) == 1:
            self._rows[index] = StandardConstraint(name, negated(complement[0]), False)
            self.blocks.append(Block(Semidefinite(1), (index,), node))
        else:
            self.vacant.add(index)
            self._semidefinite(name, node, complement)

    def _semidefinite(self, name: str, node: Node, entries: list[Node]) -> None:
        raise NotImplementedError

    def _end(self, node: Node) -> Node:
        raise NotImplementedError

    def _domain(self, limit: DomainCondition) -> None:
        raise NotImplementedError


class Face(Reformulation):
    """A face holds each cone at its apex. Its KKT points whose multipliers lie in the dual cones are the problem's."""

    def _semidefinite(self, name: str, node: Node, entries: list[Node]) -> None:
        rows = self._add(name, map(negated, entries), equality=True)
        self.blocks.append(Block(Semidefinite(side_of(len(entries))), rows, node))

    def _end(self, node: Node) -> Node:
        norm = as_norm(node)
        degree = norm.degree if norm else node.exponent if node.is_power else ZERO
        if sign(degree - 1) < 0 or (norm is None and sign(degree - 1) == 0):
            raise Undefined("a function has an infinite slope there")
        entries = [*map(self.image, norm.entries if norm else node.children)]
        top = self._stand_in(node)
        if norm is None or sign(degree - 1) > 0:
            self.kinks.append(Kink(node, top.index, self._add("a flat power", [top], equality=True), side=0))
        else:
            rows = self._add("a norm", [negated(top)], equality=True)
            for entry, image in zip(norm.entries, entries, strict=True):
                # The norm rises with an entry that is never negative, so a convex kink in it stays convex.
                rows += self._add("a norm", [image], equality=entry.degree is not None or Ranges().of(entry).side <= 0)
            self.kinks.append(Kink(node, top.index, rows))
            self.blocks.append(Block(norm.cone, rows, node))
        return top

    def _domain(self, limit: DomainCondition) -> None:
        self._limits.append(limit)


class IdentityFace(Face):
    """A smooth problem is its own face. Its only cones are the nonnegative orthant and {0}, so it has no block."""

    def __init__(self, source: StandardForm) -> None:
        self.source = self.form = source
        self.pattern, self.chosen, self.kept = Pattern(), {}, tuple(range(len(source.rows)))
        self.kinks, self.blocks, self.kernels, self.vacant = [], [], {}, set()

    def lift(self, at: Evaluation) -> list[Scalar]:
        return list(at.inputs)

    def image(self, node: Node) -> Node:
        return node


class SmoothPiece(Reformulation):
    """A piece writes a semidefinite matrix as LL', a root as a power's base, and the domain's edges as constraints."""

    def __init__(
        self,
        source: StandardForm,
        pattern: Pattern,
        kept: Iterable[int],
        chosen: Mapping[Node, Node],
        edges: Collection[DomainCondition],
    ) -> None:
        self.edges, self._roots = edges, dict[Node, Node]()
        super().__init__(source, pattern, kept, chosen)

    def _semidefinite(self, name: str, node: Node, entries: list[Node]) -> None:
        places = triangle(side_of(len(entries)))
        names = [f"{name}.L[{j + 1}, {i + 1}]" for i, j in places]
        factor = table_of(self._new_variables(names, lambda _: [ZERO] * len(names)))
        squares = ([(-1, product([factor[k][i], factor[k][j]])) for k in range(i + 1)] for i, j in places)
        self._add(
            name, (weighted_sum([(1, x), *terms]) for x, terms in zip(entries, squares, strict=True)), equality=True
        )

    def _end(self, node: Node) -> Node:
        (base,), exponent = node.children, node.exponent
        if node.function is ASIN:
            angle = self._stand_in(node)
            self._add("asin", [weighted_sum([(1, applied(SIN, angle)), (-1, self.image(base))])], equality=True)
            self._add("asin", [weighted_sum([(self.pattern.ends[node], angle)], -pi() / 2)])
            return angle
        if node.is_power and isinstance(exponent, fmpq) and exponent.q <= MAX_ROOT:
            key = power_node(base, fmpq(1, exponent.q))
            if key not in self._roots:
                root = self._roots[key] = self._stand_in(key)
                self._add("a root", [weighted_sum([(1, raised(root, int(exponent.q))), (-1, self.image(base))])], True)
                self._add("a root", [negated(root)])
            return raised(self._roots[key], int(exponent.p))
        if not is_root(node):
            raise Undecided("a function is at an end of its domain, where its behaviour is not known")
        # No series follows it, but near 0 it stays on one side of a steep or a shallow line.
        slope, side = (
            (-STEEP, 1) if node.function is X_LOG_X else (1 / STEEP, 1) if sign(exponent - 1) > 0 else (STEEP, -1)
        )
        line = self._stand_in(node)
        rows = self._add("a bound", [weighted_sum([(1, line), (-slope, self.image(base))])], equality=True)
        self.kinks.append(Kink(node, line.index, rows, side, is_tight=False))
        return line

    def _domain(self, limit: DomainCondition) -> None:
        if limit in self.edges:
            self._add("the domain", [negated(self.image(limit.node))])
        else:
            self._limits.append(limit)
