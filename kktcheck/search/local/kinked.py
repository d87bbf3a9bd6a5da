"""Looks for KKT points from a starting point, on the kinks and singular matrices that may pass through a box."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flint import arb

from kktcheck.arithmetic.linear.symmetric import table_of
from kktcheck.arithmetic.numbers.real import ONE, Real, enclose, evident_sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, ordered
from kktcheck.model.calculus.norms import as_norm, is_kink
from kktcheck.model.calculus.slopes import SlopeEvaluation
from kktcheck.model.point import Point
from kktcheck.model.reformulations.patterns import Pattern, ends_of_domain
from kktcheck.model.reformulations.smooth import Face, Reformulation, SmoothPiece
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.proof.witnesses.lifted_points import Lowered
from kktcheck.search.local.stationary import UNRESTRICTED, Restriction, Search

MAX_PATTERNS = 6


def has_kinks(form: StandardForm) -> bool:
    nodes = ordered(n for n in (form.objective, *(row.node for row in form.rows)) if n.degree is None)
    return any(node.kind == "eigenvalue" or is_kink(node) for node in nodes)


def _pivot_choices(entries: Sequence[arb], over: Sequence[arb]) -> list[Sequence[int] | None]:
    """For each rank that the box allows, from the clearest gap on. None stands for a regular matrix."""
    import numpy

    matrix: Any = numpy.array(table_of([float(x) for x in entries]))
    if not numpy.isfinite(matrix).all():
        return [None]
    side, noise = len(matrix), 1e-14 * abs(matrix).max() + 1e-300
    reach = max(sum(row) for row in table_of([float(x.rad()) for x in over])) + noise
    sizes = [reach, *sorted(abs(numpy.linalg.eigvalsh(matrix)).tolist(), reverse=True), noise]
    sizes[0] = max(sizes[1], reach * 1e4)
    ranks = [rank for rank in range(side) if sizes[rank + 1] <= reach]
    order, taken = [], numpy.zeros(side)
    for _ in range(max(ranks, default=0)):
        order.append(k := int((matrix.diagonal() + taken).argmax()))
        matrix = matrix - numpy.outer(matrix[k], matrix[k]) / max(matrix[k, k], noise)
        taken[k] = -numpy.inf
    ranks.sort(key=lambda rank: max(sizes[rank + 1], noise) / max(sizes[rank], noise))
    return [*(sorted(order[:rank]) for rank in ranks), None]


class KinkedSearch:
    """Points to be checked by the caller."""

    def __init__(
        self,
        form: StandardForm,
        start: Sequence[arb],
        box: Sequence[arb],
        scales: Sequence[arb],
        restriction: Restriction = UNRESTRICTED,
    ) -> None:
        self.form, self.box, self.scales, self._restriction = form, box, scales, restriction
        self.at, self.over = SlopeEvaluation([x.mid() for x in start]), SlopeEvaluation(box)

    def _may_be_zero(self, node: Node, value: int = 0) -> bool:
        return not evident_sign(self.over.value(node) - value)

    def _patterns(self, functions: Iterable[Node], is_end: Callable[[Node], object]) -> Iterator[Pattern]:
        """The likeliest first; then with one matrix of another rank, or one root away from its end."""
        first, ranks = Pattern(), {}
        for node in ordered(node for node in functions if node.degree is None):
            with suppress(Undecided):
                if node.kind == "max":
                    first.leaders[node] = self.over.leaders(node)
                elif node.kind == "eigenvalue":
                    entries = ([enclose(at.value(child)) for child in node.children] for at in (self.at, self.over))
                    ranks[node] = _pivot_choices(*entries)
                if is_end(node):
                    for end in ends_of_domain(node):
                        if self._may_be_zero(node.children[0], end):
                            first.ends[node] = end
        best = {node: choices[0] for node, choices in ranks.items()}
        variants = [
            (first.ends, best),
            *(({n: e for n, e in first.ends.items() if n is not o}, best) for o in first.ends),
        ]
        variants += [(first.ends, best | {node: other}) for node, choices in ranks.items() for other in choices[1:]]
        for ends, pivots in variants[:MAX_PATTERNS]:
            yield Pattern(dict(first.leaders), ends, {node: rows for node, rows in pivots.items() if rows is not None})

    def _search(self, reformulation: Reformulation) -> Search:
        added = [enclose(x).mid() for x in reformulation.lift(self.at)[self.form.size :]]
        box = [*self.box, *added]
        for kink in reformulation.kinks:
            box[kink.variable] = enclose(self.over.value(kink.node))
        scales = [*self.scales, *(abs(x).max(arb(1)).mid() for x in added)]
        held = [
            *range(len(self.form.rows), len(reformulation.form.rows)),
            *(block.rows[0] for block in reformulation.blocks),
        ]
        fixed, is_wanted = self._restriction
        restriction = Restriction(fixed, lambda root: is_wanted(root[: self.form.size]))
        return Search(reformulation.form, [*self.at.inputs, *added], box, scales, held, restriction)

    def _face(self, pattern: Pattern) -> Face:
        """A tie that is not convex stays a maximum, and Newton's method takes the branch that leads."""
        every = range(len(self.form.rows))
        while True:
            reformulation = Face(self.form, pattern, every)
            at = SlopeEvaluation([enclose(x).mid() for x in reformulation.lift(self.at)])
            felt = [i for i, row in enumerate(reformulation.form.rows) if i not in every or not self._is_slack(i, row)]
            effects = reformulation.effects(at, felt, lambda x: evident_sign(x) or 0)
            odd = [kink.node for kink, sides in effects.items() if kink.node in pattern.leaders and sides != {1}]
            if not odd:
                return reformulation
            pattern = replace(
                pattern, leaders={node: tied for node, tied in pattern.leaders.items() if node not in odd}
            )

    def _is_slack(self, index: int, row: StandardConstraint) -> bool:
        return not row.equality and evident_sign(self.over.value(self.form.rows[index].node)) == -1

    def kkt_points(self) -> Iterator[Point]:
        form = self.form
        if not has_kinks(form):
            yield from Search(form, self.at.inputs, self.box, self.scales, (), self._restriction).kkt_points()
            return
        functions = [form.objective, *(row.node for row in form.rows)]
        for pattern in self._patterns(functions, lambda node: (norm := as_norm(node)) and norm.degree == ONE):
            with suppress(Undecided):
                reformulation = self._face(pattern)
                for lifted in self._search(reformulation).kkt_points():
                    with suppress(Undecided):
                        yield _lowered(reformulation, lifted)
            check_time()

    def irregular_points(self) -> Iterator[Point]:
        """KKT points of one smooth piece, which may be optima at concave kinks and edges; then dependent gradients."""
        form = self.form
        edges = {limit for limit in form.domain if limit.sign == "nonnegative" and self._may_be_zero(limit.node)}
        functions = [form.objective, *(row.node for row in form.rows), *(limit.node for limit in edges)]
        pattern = next(self._patterns(functions, bool))
        if edges or pattern.ends or pattern.pivots or any(len(tied) > 1 for tied in pattern.leaders.values()):
            with suppress(Undecided):
                chosen = {node: tied[0] for node, tied in pattern.leaders.items()}
                for lifted in self._search(
                    SmoothPiece(form, pattern, range(len(form.rows)), chosen, edges)
                ).kkt_points():
                    yield Point(form, lifted.coordinates[: form.size])
        yield from Search(form, self.at.inputs, self.box, self.scales, (), self._restriction).irregular_points()


def _lowered(reformulation: Face, lifted: Point) -> Point:
    form, coordinates = reformulation.source, lifted.coordinates[: reformulation.source.size]
    if not any(isinstance(x, Real) and x.is_implicit for x in coordinates):
        return Point(form, coordinates)
    return Lowered(reformulation, lifted)
