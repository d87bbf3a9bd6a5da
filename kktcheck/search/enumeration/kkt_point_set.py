"""A KKTPointSet holds what has been found so far, and what may still be missing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cmp_to_key
from typing import NamedTuple

from flint import arb, ctx

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.elimination import span
from kktcheck.arithmetic.linear.vectors import Vector, restrict
from kktcheck.arithmetic.numbers.ball import boxes_overlap
from kktcheck.arithmetic.numbers.parameters import is_symbolic, note_obstacle
from kktcheck.arithmetic.numbers.real import Number, enclose, sign
from kktcheck.base.budget import OutOfTime
from kktcheck.base.errors import Undecided
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import say_point
from kktcheck.proof.rules.first_order import licq_mfcq
from kktcheck.search.enumeration.faces import Case, Edge
from kktcheck.search.enumeration.systems import SolutionComponent
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.qualifications import OpenKink, is_irregular

UNFINISHED = "This case could not be finished."


@dataclass(frozen=True)
class Family:
    piece: SolutionComponent
    sample: Analysis
    is_level: bool = False
    """No point of it is better than the sample, or none can be an optimum."""


class Solution(NamedTuple):
    coordinates: Sequence[Number]
    multipliers: Vector
    is_kept: bool
    reason: str


@dataclass
class Record:
    """A record holds one case as it was worked."""

    case: Case
    solutions: list[Solution] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add_family(self, piece: SolutionComponent, is_irregular: bool = False) -> None:
        """`is_irregular` marks a family that was not found by solving this case's conditions."""
        opening = "The irregular points here" if is_irregular else "The solutions"
        note = f"{opening} include a family of dimension {piece.dimension}."
        if note not in self.notes:
            self.notes.append(note)


def overlap(a: Point, b: Point) -> bool:
    """False proves that they differ."""
    return boxes_overlap(map(enclose, a.coordinates), map(enclose, b.coordinates))


def same_point(a: Point, b: Point) -> bool:
    return overlap(a, b) and all(sign(x - y) == 0 for x, y in zip(a.coordinates, b.coordinates, strict=True))


def is_nondegenerate(analysis: Analysis) -> bool:
    """Tell whether the KKT system is regular at a KKT point, so that no other is near."""
    with attempt(0.1):
        point, tucker = analysis.point, analysis.critical_cone
        if not point.jacobian.dependent and not tucker.loose:
            return not span(list(restrict(point.hessian(tucker.multipliers), tucker.lineality).values())).combinations
    return False


class KKTPointSet:
    def __init__(self, form: StandardForm, oracle: Oracle, with_records: bool = False) -> None:
        self.form, self.oracle = form, oracle
        self.points: list[Analysis] = []
        self.irregular_points: list[Analysis] = []
        self.families: list[Family] = []
        self.irregular_families: list[Family] = []
        self.absorbed: list[Analysis] = []
        self.unlisted: list[Family] = []
        """These points on the edges of families, and families on kinks, are not listed but may hold the optimum."""
        self.gaps: list[str] = []
        self.doubts: list[str] = []
        """These gaps are in the lists alone: the points that they concern are among `absorbed`."""
        self.edges: dict[Edge, bool] = {}
        """These edges hold infinitely many feasible points. Each maps to whether its KKT equations were solved."""
        self.has_open_kinks = False
        """Along an irregular family, a kink that is not convex may cancel with another."""
        self.is_settled_by_convexity = False
        """A KKT point is an optimum, which rules out every point that is not listed as one."""
        self.solved: set[frozenset[int]] = set()
        """The KKT systems of these working sets were solved in full."""
        self.method = ""
        """This says why nothing is missing, if there are no gaps."""
        self.records: list[Record] | None = [] if with_records else None

    @property
    def has_every_optimum(self) -> bool:
        return bool(self.method) and not self.gaps

    @property
    def is_complete(self) -> bool:
        return self.has_every_optimum and not self.doubts

    @contextmanager
    def accounting_for(self, subject: str) -> Iterator[None]:
        """A failure of the enclosed work leaves a gap."""
        try:
            yield
        except Undecided as reason:
            note_obstacle(reason, is_gap=True)
            self.gaps.append(f"{subject}: {'time ran out' if isinstance(reason, OutOfTime) else reason}.")

    def examine(self, point: Point) -> tuple[Analysis, str | None]:
        """Return the point's analysis and the list it belongs in, if any. Raise Undecided when that is open."""
        analysis = Analysis(point, self.oracle)
        ledger = analysis.ledger
        if ledger.holds("feasible") is False:
            return analysis, None
        if ledger.holds("kkt"):
            return analysis, "kkt"
        if analysis.is_kinked:
            return analysis, "irregular" if is_irregular(analysis) else None
        if analysis.obstacle is not None:
            raise analysis.obstacle
        ledger.add(licq_mfcq(point, analysis.linearized_cone))
        return analysis, None if ledger.holds("mfcq") else "irregular"

    def offer(self, point: Point) -> tuple[bool, str]:
        """Keep the point if it is a KKT point or an irregular one, and say why."""
        try:
            analysis, kind = self.examine(point)
        except OpenKink as reason:
            self.absorbed.append(Analysis(point, self.oracle))
            self.doubts.append(f"At {say_point(self.form, point.coordinates)} {reason}.")
            return True, "It is feasible, and it is open whether it is a KKT point."
        if kind is None:
            return False, analysis.ledger["kkt" if analysis.ledger.holds("feasible") else "feasible"].reason
        group = self.points if kind == "kkt" else self.irregular_points
        if not any(same_point(point, other.point) for other in group):
            group.append(analysis)
        return True, "It is a KKT point." if kind == "kkt" else "It is feasible and irregular."

    def feasible_points(self) -> list[Analysis]:
        """Return everything found, best first as far as enclosures tell."""
        samples = [family.sample for family in (*self.families, *self.irregular_families, *self.unlisted)]
        return best_first([*self.points, *samples, *self.irregular_points, *self.absorbed])


def best_first(analyses: Sequence[Analysis]) -> list[Analysis]:
    def rank(analysis: Analysis) -> list[arb]:
        numbers = [analysis.point.value(OBJECTIVE), *analysis.point.coordinates]
        with ctx.workprec(128):  # Equal values then get equal midpoints, and the coordinates break the tie.
            return [(enclose(x).mid() + 0).mid() for x in numbers]

    def compare(a: Analysis, b: Analysis) -> int:
        for x, y in zip(*([c.point.value(OBJECTIVE), *c.point.coordinates] for c in (a, b)), strict=True):
            with suppress(Undecided):
                if side := sign(x - y):
                    return side
                continue
            break
        return 0

    return sorted(analyses, key=cmp_to_key(compare) if is_symbolic() else rank)
