"""Chooses how to group the terms of a sum for the test of their Hessians."""

from kktcheck.model.calculus.graph import Node, summands
from kktcheck.proof.curvature.regions import Grouping, Region
from kktcheck.proof.oracle import Oracle


def find_grouping(region: Region, block: Node, way: int, oracle: Oracle) -> Grouping | None:
    """Small groups go first, since they make the solver's questions smaller."""
    count = len(region.open_terms(block, way))
    groupings: list[Grouping] = ["each", "together"] if count > 1 else ["together"]
    if count < len(summands(block)):
        groupings.append("whole")
    return next((grouping for grouping in groupings if region.hessians_bend(block, way, grouping, oracle)), None)
