"""A point with kinks or singular matrices is lifted to smooth problems, from which some verdicts carry back."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from kktcheck.arithmetic.linear.quadratic import form_signs
from kktcheck.arithmetic.linear.symmetric import table_of
from kktcheck.arithmetic.linear.vectors import sparse
from kktcheck.arithmetic.numbers.real import sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undefined
from kktcheck.model.calculus.graph import Node, ordered
from kktcheck.model.calculus.norms import as_norm
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.reformulations.patterns import Pattern, pattern_at
from kktcheck.model.reformulations.smooth import Face, IdentityFace, Kink, Reformulation, SmoothPiece
from kktcheck.model.standard_form import DomainCondition
from kktcheck.proof.fact import require


class LiftedPoint:
    """The point `source` has the image `point` in a smooth reformulation, which must have the source's own pattern."""

    def __init__(
        self, source: Point, reformulation: Reformulation, point: Point | None = None, cover: "Cover | None" = None
    ) -> None:
        self.source, self.reformulation, self.cover = source, reformulation, cover
        self.point = point or Point(reformulation.form, reformulation.lift(source.at))
        if point is not source:
            self.point.maker = None if point else self
        if point is None:
            added = range(len(source.form.rows), len(reformulation.form.rows))
            self.point._record_proved({*source.binding, *added} - reformulation.vacant)

    @property
    def is_identity(self) -> bool:
        """Tell whether the source is smooth, and so is its own image."""
        return self.point is self.source

    @cached_property
    def owners(self) -> dict[int, int]:
        """This maps each row whose multiplier is the source problem's own to the constraint that it belongs to."""
        rows = self.source.form.rows
        matrices = {row.matrix: index for index, row in enumerate(rows)}
        entries = {i: matrices[b.node] for b in self.reformulation.blocks if b.node in matrices for i in b.rows}
        return {index: index for index in range(len(rows))} | entries

    @property
    def is_differentiable(self) -> bool:
        """Tell whether every kink leaves the first derivatives whole."""
        return not any(kink.side for kink in self.reformulation.kinks)

    @cached_property
    def effects(self) -> dict[Kink, set[int]]:
        return self.reformulation.effects(self.point.at, self.point.binding)

    @property
    def has_subgradients(self) -> bool:
        """Every kink is convex, or is not felt at first order."""
        return all(not kink.side or -1 not in sides for kink, sides in self.effects.items())

    @property
    def is_inner(self) -> bool:
        """Each other feasible point nearby gives another of the problem, that is at least as good."""
        return all(kink.side and sides == {kink.side} for kink, sides in self.effects.items())

    @property
    def is_outer(self) -> bool:
        """Each feasible point of the problem nearby, where the chosen branches lead, gives one at least as good.

        For a Face that is so once its blocks may lie in their cones.
        """
        return all(kink.side and (kink.is_tight or sides == {-kink.side}) for kink, sides in self.effects.items())


def _pattern(point: Point, edges: Iterable[DomainCondition] = ()) -> Pattern:
    return pattern_at(
        point.at, [*map(point.node, (*point.binding, OBJECTIVE)), *(condition.node for condition in edges)]
    )


def face_of(point: Point) -> LiftedPoint:
    """Lift a point to the problem in which its KKT conditions are stated. A smooth point stays as it is.

    This raises Undefined where the conditions have no meaning, even with subgradients or one-sided derivatives.
    """
    with suppress(Undefined):
        point.require_smooth()
        return LiftedPoint(point, IdentityFace(point.form), point)
    face = (
        point.face
        if isinstance(point, Lowered)
        else LiftedPoint(point, Face(point.form, _pattern(point), point.binding))
    )
    if not face.has_subgradients:
        raise Undefined("a kink there enters the problem in a way that is not convex")
    return face


class Cover:
    """The pieces of a cover together hold a neighbourhood of the point. Each is made only when it is asked for."""

    def __init__(self, point: Point) -> None:
        self.point, self._made = point, list[LiftedPoint]()
        self._edges = {condition for condition in point.form.domain if sign(point.at.value(condition.node)) == 0}
        self._pattern = _pattern(point, self._edges)
        self._waiting: list[dict[Node, Node]] = [{}]

    def __iter__(self) -> Iterator[LiftedPoint]:
        for count in itertools.count():
            while count == len(self._made) and self._waiting:
                self._advance()
            if count == len(self._made):
                return
            yield self._made[count]

    def index(self, piece: LiftedPoint) -> int:
        return self._made.index(piece)

    def _advance(self) -> None:
        """A maximum is split unless all that matters rises with it. A failure leaves its case waiting."""
        check_time()
        point, chosen = self.point, self._waiting[-1]
        piece = LiftedPoint(
            point, SmoothPiece(point.form, self._pattern, point.binding, chosen, self._edges), cover=self
        )
        split = [kink.node for kink, sides in piece.effects.items() if kink.is_tight and sides != {1}][-1:]
        self._waiting[-1:] = [chosen | {node: lead} for node in split for lead in self._pattern.leaders[node][::-1]]
        if not split:
            self._made.append(piece)


class Lowered(Point):
    """A feasible point of a Face stands for this point of the original problem, which inherits its proved zeros."""

    def __init__(self, reformulation: Face, lifted: Point) -> None:
        form, pattern, binding = reformulation.source, reformulation.pattern, set(lifted.binding)
        require(
            lifted.form is reformulation.form and not any(map(lifted.violates, range(len(reformulation.form.rows)))),
            "not feasible",
        )
        require(all(kink.side for kink in reformulation.kinks), "a flat power need not be 0")
        # Only a kink's rows prove a tie, and a maximum that the reformulation does not enter has none.
        entered = {kink.node for kink in reformulation.kinks}
        leaders = {node: list(tied) for node, tied in pattern.leaders.items() if node in entered or len(tied) == 1}
        for kink in (kink for kink in reformulation.kinks if kink.node in leaders):
            leaders[kink.node] = [b for b, row in zip(leaders[kink.node], kink.rows, strict=True) if row in binding]
        require(all(leaders.values()), "a variable lies above its maximum")
        zeros = [node for b in reformulation.blocks if b.rows[0] in binding for node in (b.node, *_bases(b.node))]
        singular = [i for i, row in enumerate(form.rows) if row.matrix in zeros]
        own = [*(binding & set(range(len(form.rows)))), *singular]
        is_smooth = reformulation.form.size == form.size and not reformulation.blocks
        super().__init__(form, lifted.coordinates[: form.size])
        self._record_proved(own, lifted.known_multipliers if is_smooth else None)
        self.at.learn(zeros, leaders, {node: tuple(rows) for node, rows in pattern.pivots.items() if node in zeros})
        # Inner parts come first, so that each check rests only on what is already checked.
        for node in ordered([*leaders, *pattern.pivots]):
            if node in leaders:
                behind = (child for child in node.children if child not in pattern.leaders[node])
                require(all(sign(self.at.value(node) - self.at.value(b)) > 0 for b in behind), "another branch leads")
            elif node in pattern.pivots:
                table, rows = table_of([self.at.value(child) for child in node.children]), pattern.pivots[node]
                part = {k: sparse(table[i][j] for j in rows) for k, i in enumerate(rows)}
                require(form_signs(part).is_positive, "the matrix is not definite where it was taken to be")
        self.face = LiftedPoint(self, reformulation, lifted)

    @cached_property
    def opposite(self) -> Point:
        lifted = self.face.point.opposite
        reformulation = Face(self.form.opposite, self.face.reformulation.pattern, range(len(self.form.rows)))
        image = Point(reformulation.form, lifted.coordinates)
        image._record_proved(lifted.binding, lifted.known_multipliers)
        point = Lowered(reformulation, image)
        point.opposite_of = self
        return point


def _bases(node: Node) -> list[Node]:
    """Return the nodes that are 0 at the apex of a norm."""
    norm = as_norm(node)
    return [] if norm is None else [*node.children, *norm.entries]
