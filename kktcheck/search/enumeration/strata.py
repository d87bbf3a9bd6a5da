"""A problem with kinks or matrices splits into smooth ones, with a stratum for each way in which its pieces meet."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from kktcheck.arithmetic.linear.symmetric import side_of, table_of, triangle
from kktcheck.arithmetic.numbers.real import ZERO
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.expressions import to_expression
from kktcheck.model.calculus.graph import Node, constant, negated, ordered, weighted_sum
from kktcheck.model.calculus.matrix_nodes import minor
from kktcheck.model.calculus.norms import as_norm, is_kink
from kktcheck.model.calculus.ranges import opposite_pair
from kktcheck.model.reformulations.patterns import Pattern
from kktcheck.model.reformulations.smooth import Face, Reformulation
from kktcheck.model.standard_form import DomainCondition, StandardForm
from kktcheck.proof.oracle import Oracle, feasibility_conditions
from kktcheck.proof.witnesses.conic import dual_conditions
from kktcheck.search.enumeration.faces import Case, Faces
from kktcheck.search.enumeration.polyhedra import is_linear, polyhedron

MAX_STRATA = 2000
MAX_KINKS = 8
MAX_SIDE = 4


class Stratum(Reformulation):
    """A stratum holds the points with just this pattern. Ties are equalities, and the domain keeps other branches
    behind.
    """

    def __init__(self, source: StandardForm, pattern: Pattern, apart: Collection[Node]) -> None:
        """The norms in `apart` are not at their apex."""
        self._apart, self._words = apart, list[str]()
        super().__init__(source, pattern, range(len(source.rows)))

    @property
    def is_smooth(self) -> bool:
        """The problem has no kink here, and no singular matrix."""
        return len(self.form.rows) == len(self.source.rows)

    @property
    def title(self) -> str:
        """The title says which points the stratum has."""
        words = self._words if len(self._words) <= MAX_KINKS else [*self._words[:MAX_KINKS], "..."]
        return f"Where {' and '.join(words)}" if words else "Everywhere"

    def _positive(self, node: Node) -> None:
        self._limits.append(DomainCondition(node, "positive", to_expression(node, self.source.names)))

    def image(self, node: Node) -> Node:
        is_new = node in self._apart and node not in self._images
        result = super().image(node)
        if is_new:
            self._positive(self.image(node.children[0]))
            self._words.append(f"{self._text(node)} > 0")
        return result

    def _maximum(self, node: Node) -> Node:
        leaders = self.pattern.leaders[node]
        top, *tied = map(self.image, leaders)
        self._add("a kink", [weighted_sum([(1, branch), (-1, top)]) for branch in tied], equality=True)
        behind = [child for child in node.children if child not in leaders]
        for other in behind:
            self._positive(weighted_sum([(1, top), (-1, self.image(other))]))
        if len(node.children) == 2 and opposite_pair(node):
            side = "=" if tied else ">" if leaders[0] is node.children[0] else "<"
            self._words.append(f"{self._text(node.children[0])} {side} 0")
        else:
            lead, rest = " = ".join(map(self._text, leaders)), ", ".join(map(self._text, behind))
            self._words.append(f"{lead} > {f'max({rest})' if behind[1:] else rest}" if behind else lead)
        return top

    def _end(self, node: Node) -> Node:
        norm = as_norm(node)
        assert norm is not None
        self._add("a kink", [*map(self.image, norm.entries)], equality=True)
        self._words.append(f"{self._text(node)} = 0")
        return constant(ZERO)

    def _matrix(self, index: int, node: Node) -> None:
        table, pivots = table_of([*map(self.image, node.children)]), list(self.pattern.pivots[node])
        rest, name = [i for i in range(len(table)) if i not in pivots], self._rows[index].name
        for count in range(len(pivots)):
            self._positive(minor(table, pivots[: count + 1], pivots[: count + 1]))
        self._add(name, [minor(table, [*pivots, rest[i]], [*pivots, rest[j]]) for i, j in triangle(len(rest))], True)
        rows = f"row{'s' if pivots[1:] else ''} {', '.join(str(i + 1) for i in pivots)}"
        self._words.append(f"{name} has rank {len(pivots)}" + (f" (definite on {rows})" if pivots and rest else ""))

    def _domain(self, limit: DomainCondition) -> None:
        node = self.image(limit.node)
        if node.kind != "eigenvalue" or side_of(len(node.children)) > MAX_SIDE:
            self._limits.append(replace(limit, node=node))
            return
        table = table_of(node.children)
        for count in range(len(table)):
            self._positive(minor(table, range(count + 1), range(count + 1)))


def _subsets(items: Sequence[Any], least: int) -> list[tuple[Any, ...]]:
    if len(items) > 10:
        raise Undecided("there are too many cases")
    return [subset for k in range(least, len(items) + 1) for subset in itertools.combinations(items, k)]


def strata(form: StandardForm, functions: Iterable[Node]) -> Iterator[Stratum]:
    """Yield the strata of the kinks and matrices in these functions, less some empty ones. Inner kinks go first."""
    limits = {limit.node for limit in form.domain}
    nodes = [n for n in ordered(functions) if is_kink(n) or (n.kind == "eigenvalue" and n not in limits)]
    if sum(not any(map(is_kink, ordered(node.children))) for node in nodes) > MAX_KINKS:
        raise Undecided("there are too many cases")
    waiting, count = [(Pattern(), tuple[Node, ...](), 0)], 0
    while waiting:
        check_time()
        pattern, apart, depth = waiting.pop()
        stratum = Stratum(form, pattern, apart)
        if polyhedron(form.size, [c for c in feasibility_conditions(stratum.form) if is_linear([c])]) is None:
            continue
        if depth == len(nodes):
            yield stratum
            continue
        node, count = nodes[depth], count + 1
        if count > MAX_STRATA or (node.kind == "eigenvalue" and side_of(len(node.children)) > MAX_SIDE):
            raise Undecided("there are too many cases")
        if node.kind == "max":
            options = [replace(pattern, leaders=pattern.leaders | {node: tied}) for tied in _subsets(node.children, 1)]
        elif node.kind == "eigenvalue":
            subsets = _subsets(range(side_of(len(node.children))), 0)
            options = [replace(pattern, pivots=pattern.pivots | {node: rows}) for rows in subsets]
        else:
            options = [replace(pattern, ends=pattern.ends | {node: 0})]
            waiting.append((pattern, (*apart, node), depth + 1))
        waiting += [(option, apart, depth + 1) for option in reversed(options)]


def kkt_cases(stratum: Stratum, oracle: Oracle) -> Iterator[Case]:
    """Yield the KKT conditions on a stratum, with subgradients and with each matrix multiplier in its cone."""
    form, pattern = stratum.source, stratum.pattern
    singular = {node: rows for node, rows in pattern.pivots.items() if len(rows) < side_of(len(node.children))}
    kept = [i for i, row in enumerate(form.rows) if row.matrix is None or row.matrix in singular]
    face = Face(form, replace(pattern, pivots=singular), kept)
    in_blocks = {index for block in face.blocks for index in block.rows}
    signed = [i for i, row in enumerate(face.form.rows) if not row.equality and (i >= len(form.rows) or i in in_blocks)]
    rows = tuple(replace(row, equality=row.equality or i in signed) for i, row in enumerate(face.form.rows))
    faces = Faces(replace(face.form, rows=rows, domain=()), oracle)
    for active in faces.active_sets(extra=len(signed) + len(in_blocks)):
        case = faces.kkt_case(active)
        y = dict(zip(case.weighted, case.variables[face.form.size :], strict=True))
        conditions = case.conditions + [(negated(y[i]), "<=") for i in signed] + feasibility_conditions(stratum.form)
        for block in (block for block in face.blocks if len(block.rows) > 1):
            conditions += dual_conditions(block, [y[i] for i in block.rows])
        yield replace(case, conditions=conditions)
