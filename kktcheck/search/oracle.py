"""Answers the questions of the rules by searching."""

from collections.abc import Sequence

from flint import arb

from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node
from kktcheck.model.point import Point
from kktcheck.proof.curvature.regions import Grouping, Region
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.germs.bounds import Nonnegativity
from kktcheck.proof.germs.branches import Redundancy
from kktcheck.proof.germs.resolution import Resolution
from kktcheck.proof.germs.system import NodeSystem
from kktcheck.proof.oracle import Condition, Oracle
from kktcheck.proof.witnesses.boxes import Box, BoxStep
from kktcheck.proof.witnesses.forms import Charts, FormSystem, FormWitness
from kktcheck.search.convexity.hessians import find_grouping
from kktcheck.search.engines.tucker import steering
from kktcheck.search.germs.bounds import find_nonnegativity, find_redundancy
from kktcheck.search.germs.forms import find_form_witness, find_rays
from kktcheck.search.germs.resolution import resolve_at
from kktcheck.search.local.boxes import find_clearance, widest


class SearchingOracle(Oracle):
    """A subclass adds the solver for polynomial inequalities."""

    def propose_form_witness(self, system: FormSystem) -> FormWitness:
        return find_form_witness(system, self)

    def propose_charts(self, system: FormSystem, limit: int) -> Charts | None:
        return find_rays(system, self, limit)[1]

    def propose_resolution(self, system: NodeSystem, precision: int) -> Resolution:
        outcome = resolve_at(system, precision, self)
        if not isinstance(outcome, Resolution):
            raise Undecided("the system seems to have solutions nearby")
        return outcome

    def propose_nonnegativity(self, point: Point, conditions: Sequence[Condition], node: Node) -> Nonnegativity | None:
        return find_nonnegativity(point, conditions, node, self)

    def propose_redundancy(self, point: Point, conditions: list[Condition]) -> Redundancy | None:
        return find_redundancy(point, conditions)

    def propose_grouping(self, region: Region, block: Node, way: int) -> Grouping | None:
        return find_grouping(region, block, way, self)

    def propose_box_step(
        self, point: Point, box: Box, rounding_box: RoundingBox, pieces: Sequence[Sequence[arb]]
    ) -> BoxStep:
        return find_clearance(box, steering(point)) or widest(rounding_box, pieces)
