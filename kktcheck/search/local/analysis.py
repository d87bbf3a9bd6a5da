"""An analysis holds what is known and what has been worked out at one point."""

from collections.abc import Sequence
from functools import cached_property

from kktcheck.arithmetic.numbers.parameters import note_obstacle
from kktcheck.arithmetic.numbers.real import ONE, Number
from kktcheck.arithmetic.series import Series
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.fact import Fact
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.conic import no_conic_multipliers
from kktcheck.proof.rules.first_order import feasibility, first_order_necessary, kkt_conditions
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
        """The objective is proved to improve along this curve."""
        self.obstacle: Undecided | None = None
        """This says why the point is not smooth, or why its first-order conditions could not be settled."""
        self.is_open = False
        """This says whether the work on subgradients broke off at a kink."""
        self.face: LiftedPoint | None = None
        """The KKT conditions are stated on this face, if they have a meaning. A smooth point is its own face."""
        self.relation: ConicRelation | None = None
        """These are the multipliers of a KKT point."""
        self.improvement: ConicDirection | None = None
        """This direction of descent shows that there are no multipliers."""
        self.pieces: dict[LiftedPoint, Analysis] = {}
        self.refuted_in: Analysis | None = None
        """The point is proved not to be a local optimum in this piece."""
        self.asides: list[Fact] = []
        """The report uses these facts about directions and about other points."""
        self.tried: list[str] = []
        self.climbed = 0
        try:
            with self.ledger.seeking("feasible", "kkt"):
                self.ledger.add(feasibility(point))
                if self.ledger.holds("feasible"):
                    self._note_kink()
                    self._first_order()
        except Undecided as reason:
            note_obstacle(reason)
            self.is_open = self.is_kinked and not isinstance(reason, Undefined)
            if not self.is_open:
                self.obstacle = reason

    def _note_kink(self) -> None:
        try:
            self.point.require_smooth()
        except Undefined as reason:
            self.obstacle = reason

    def _first_order(self) -> None:
        """Look for multipliers, then for a direction of descent. Only with a curved cone can both be missing."""
        face = self.face = face_of(self.point)
        tucker = self.critical_cone if face.is_identity else find_tucker_certificate(face.point.jacobian_with_objective)
        self.relation = find_relation(face, tucker)
        self.improvement = None if self.relation else find_direction(face, tucker)
        if self.improvement is not None:
            self.ledger.add(first_order_necessary(self.point, self.feasible, self.improvement))
            return
        if self.relation is None:
            free, conditions = multiplier_conditions(face)
            found = self.oracle.solve(len(free), conditions)
            if found is None:
                self.ledger.add(no_conic_multipliers(self.point, self.feasible, face, self.oracle))
                return
            self.relation = ConicRelation(face, tucker.jacobian, dict(zip(free, found, strict=True)) | {OBJECTIVE: ONE})
        self.ledger.add(kkt_conditions(self.point, self.feasible, self.relation, tucker))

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
        """These are the multipliers of a KKT point, constraint by constraint."""
        if self.relation is None:
            raise Undecided("no multipliers are known")
        return multipliers_in(self.relation)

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
        return find_tucker_certificate(self.point.jacobian)

    @cached_property
    def critical_cone(self) -> TuckerCertificate:
        """This certificate is for the active gradients and the objective's, and so describes the critical cone."""
        return find_tucker_certificate(self.point.jacobian_with_objective)
