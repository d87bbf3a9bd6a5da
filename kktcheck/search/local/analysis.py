"""What is known and what has been worked out at one point."""

from collections.abc import Sequence
from functools import cached_property

from kktcheck.arithmetic.numbers.parameters import note_obstacle
from kktcheck.arithmetic.numbers.real import ONE, Number
from kktcheck.arithmetic.series import Series
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.fact import Fact
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.conic import conic_first_order_necessary, conic_kkt, no_conic_multipliers
from kktcheck.proof.rules.first_order import feasibility, kkt_conditions
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation, multiplier_conditions
from kktcheck.proof.witnesses.lifted_points import Cover, LiftedPoint, face_of
from kktcheck.proof.witnesses.multipliers import multipliers_in
from kktcheck.proof.witnesses.tucker import TuckerCertificate
from kktcheck.search.engines.tucker import find_tucker_certificate
from kktcheck.search.local.alternatives import find_direction, find_relation
from kktcheck.search.local.ledger import SearchLedger


class Analysis:
    def __init__(self, point: Point, oracle: Oracle) -> None:
        self.point, self.oracle, self.ledger = point, oracle, SearchLedger(point)
        self.curve: Sequence[Series] | None = None
        """Along which the objective is proved to improve."""
        self.obstacle: Undecided | None = None
        """Why the first-order conditions could not be settled."""
        self.is_open = False
        """At a kink: whether the work on subgradients broke off."""
        self.face: LiftedPoint | None = None
        self.relation: ConicRelation | None = None
        self.improvement: ConicDirection | None = None
        """Where derivatives are missing but subgradients are not: the multipliers, or why there are none."""
        self.pieces: dict[LiftedPoint, Analysis] = {}
        self.refuted_in: Analysis | None = None
        """The piece in which the point is proved not to be a local optimum."""
        self.asides: list[Fact] = []
        """Facts that the report uses, about directions and about other points."""
        self.tried: list[str] = []
        self.climbed = 0
        try:
            with self.ledger.seeking("feasible", "kkt"):
                self.ledger.add(feasibility(point))
                if self.ledger.holds("feasible"):
                    point.require_smooth()
                    self.ledger.add(kkt_conditions(point, self.feasible, self.critical_cone))
        except Undecided as reason:
            note_obstacle(reason)
            self.obstacle = reason
        if self.is_kinked:
            try:
                with self.ledger.seeking("kkt"):
                    self._with_subgradients()
            except Undecided as reason:
                note_obstacle(reason)
                self.is_open = not isinstance(reason, Undefined)
                self.obstacle = self.obstacle if self.is_open else reason

    def _with_subgradients(self) -> None:
        self.face = face_of(self.point)
        balance = find_tucker_certificate(self.face.point.full_frame)
        self.relation = find_relation(self.face, balance)
        self.improvement = None if self.relation else find_direction(self.face, balance)
        if self.relation is None and self.improvement is None:
            free, conditions = multiplier_conditions(self.face)
            found = self.oracle.solve(len(free), conditions)
            if found is None:
                self.ledger.add(no_conic_multipliers(self.point, self.feasible, self.face, self.oracle))
                return
            self.relation = ConicRelation(
                self.face, balance.frame, dict(zip(free, found, strict=True)) | {OBJECTIVE: ONE}
            )
        if self.relation is not None:
            self.ledger.add(conic_kkt(self.point, self.feasible, self.relation, balance))
        elif self.improvement is not None:
            self.ledger.add(conic_first_order_necessary(self.point, self.feasible, self.improvement))

    @property
    def feasible(self) -> Fact:
        fact = self.ledger.get("feasible")
        if fact is None:
            raise self.obstacle or Undecided("it is open whether the point is feasible")
        return fact

    @property
    def is_smooth(self) -> bool:
        """The point is feasible, and its first-order conditions are settled."""
        return bool(self.ledger.holds("feasible")) and self.obstacle is None

    @property
    def is_kinked(self) -> bool:
        """The point is feasible, and lacks a derivative, has a singular matrix, or is on the domain's edge."""
        return bool(self.ledger.holds("feasible")) and isinstance(self.obstacle, Undefined)

    @cached_property
    def multipliers(self) -> list[list[Number]]:
        """Of a KKT point."""
        return multipliers_in(self.point.form, self.relation or self.critical_cone)

    @cached_property
    def opposite(self) -> "Analysis":
        """The same point is analysed for -f."""
        return Analysis(self.point.opposite, self.oracle)

    @cached_property
    def cover(self) -> Cover:
        return Cover(self.point)

    @cached_property
    def linearized_cone(self) -> TuckerCertificate:
        """This certificate is for the active gradients, and so describes the linearized cone."""
        return find_tucker_certificate(self.point.frame)

    @cached_property
    def critical_cone(self) -> TuckerCertificate:
        """This certificate is for the active gradients and the objective's, and so describes the critical cone."""
        return find_tucker_certificate(self.point.full_frame)
