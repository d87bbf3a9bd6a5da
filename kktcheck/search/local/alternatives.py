"""Looks for multipliers on a face, or for a direction that shows that there are none."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from kktcheck.arithmetic.linear.elimination import kernel
from kktcheck.arithmetic.linear.vectors import Matrix, Vector, dot, product, scaled, sparse, transpose
from kktcheck.arithmetic.numbers.real import ONE, ZERO, sign
from kktcheck.base.errors import Undecided
from kktcheck.model.point import OBJECTIVE, ActiveJacobian
from kktcheck.model.reformulations.smooth import Block
from kktcheck.proof.fact import require
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation
from kktcheck.proof.witnesses.lifted_points import LiftedPoint
from kktcheck.proof.witnesses.tucker import TuckerCertificate
from kktcheck.search.engines.conic import cone_points

T = TypeVar("T")
MANY_WEIGHTS = 500
"""A large matrix has a weight for each entry. From here on, a small subspace of them is searched first."""


def _first(make: Callable[[Vector], T], guesses: Iterable[Vector], accept: Callable[[T], object]) -> T | None:
    with suppress(Undecided):
        for guess in guesses:
            with suppress(Undecided):
                witness = make(guess)
                if accept(witness):
                    return witness
    return None


def _cones(face: LiftedPoint) -> list[Block]:
    return [block for block in face.chart.blocks if len(block.rows) > 1]


def find_relation(face: LiftedPoint, balance: TuckerCertificate) -> ConicRelation | None:
    """Multipliers or, for a frame with no objective, weights that are not all 0. Inside their cones if can be."""
    frame, blocks = balance.frame, _cones(face)
    has_objective = OBJECTIVE in frame.members

    def make(weights: Vector) -> ConicRelation:
        lead = weights.get(OBJECTIVE, ZERO) if has_objective else ONE
        require(sign(lead) > 0, "the objective has no weight")
        return ConicRelation(face, frame, scaled(weights, ONE / lead) | ({OBJECTIVE: ONE} if has_objective else {}))

    def guesses() -> Iterator[Vector]:
        cones = [(block.cone.dual, block.rows) for block in blocks]
        strict = [OBJECTIVE] if has_objective else []
        if len(frame.dependent) > MANY_WEIGHTS + len(frame.basis):
            few = _few_relations(frame, blocks)
            with suppress(Undecided):
                for guess in cone_points(few, balance.loose, balance.tight, strict, cones):
                    yield {i: x for i in frame.dependent if sign(x := dot(few[i], guess))}
        rows = transpose({i: frame.relation({i: ONE}) for i in frame.dependent})
        rows = {i: rows.get(i, {}) for i in frame.members}
        yield from cone_points(rows, balance.loose, balance.tight, strict, cones)

    def counts(relation: ConicRelation) -> bool:
        return any(map(sign, relation.weights.values()))

    if OBJECTIVE in balance.loose:
        return None
    plain = _first(make, [{i: x for i, x in balance.relation.items() if i in frame.dependent}], counts)
    if (plain and plain.is_inside) or not face.point.frame.dependent or not blocks:
        return plain
    found = [plain] if plain else []

    def accept(relation: ConicRelation) -> bool:
        found.extend([relation] * counts(relation))
        return relation in found and relation.is_inside

    return _first(make, guesses(), accept) or next(iter(found), None)


def _few_relations(frame: ActiveJacobian, blocks: Sequence[Block]) -> Matrix:
    """Each member's weight in a basis of those relations whose weights in a block combine its centre and its rates."""
    in_cones = {i for block in blocks for i in block.rows}
    rates = transpose({i: frame.dependent.get(i, {i: ONE}) for i in frame.members})
    spanning: list[Vector] = [{i: ONE} for i in frame.members if i not in in_cones]
    for block in blocks:
        spanning.append({i: x for i, x in zip(block.rows, block.cone.centre, strict=True) if sign(x)})
        spanning += filter(None, ({i: rate[i] for i in block.rows if i in rate} for rate in rates.values()))
    members = transpose(dict(enumerate(spanning)))
    relations = kernel(list(product(rates, members).values()), len(spanning))
    weights = product(members, transpose(dict(enumerate(relations))))
    return {i: weights.get(i, {}) for i in frame.members}


def find_direction(face: LiftedPoint, balance: TuckerCertificate) -> ConicDirection | None:
    """One along which the objective falls or, for a frame with no objective, every inequality does."""
    frame, blocks = balance.frame, _cones(face)
    in_cones = {i for block in blocks for i in block.rows}
    has_objective = OBJECTIVE in frame.members
    wanted = [OBJECTIVE] if has_objective else [*frame.inequalities, *in_cones]

    def exact() -> Iterator[Vector]:
        yield balance.falls
        if not face.point.frame.dependent and has_objective and OBJECTIVE in frame.dependent:
            yield from (_separating(block, balance.multipliers) for block in blocks)
        if not face.point.frame.dependent and not has_objective:
            yield dict.fromkeys(frame.inequalities, ONE) | {
                i: x for b in blocks for i, x in zip(b.rows, b.cone.centre, strict=True)
            }

    def numerical() -> Iterator[Vector]:
        rows = {i: frame.dependent.get(i, {i: ONE}) for i in frame.members}
        zero = [i for i in frame.members if face.point.is_equality(i) and i not in in_cones]
        curved = [i for i in frame.inequalities if i in wanted or face.point.node(i).degree != 1]
        yield from cone_points(rows, zero, frame.inequalities, curved, [(block.cone, block.rows) for block in blocks])

    found: list[ConicDirection] = []

    def accept(direction: ConicDirection) -> bool:
        found.extend([direction] if set(wanted).isdisjoint(direction.level) else [])
        return direction in found and direction.is_tangent

    best = _first(partial(ConicDirection, face, frame), itertools.chain(exact(), numerical() if blocks else ()), accept)
    return best or next(iter(found), None)


def _separating(block: Block, multipliers: Vector) -> Vector:
    """Rates inside the cone, at which the objective falls if the block's multipliers are outside the dual cone."""
    weights = [multipliers.get(i, ZERO) for i in block.rows]
    if block.cone.dual.side(weights) >= 0:
        return {}
    ray, centre = block.cone.separating(weights), block.cone.centre
    gain, loss = (dot(sparse(weights), sparse(vector)) for vector in (ray, centre))
    share = -gain / (2 * loss) if sign(loss) > 0 else ONE
    return {i: x + share * c for i, x, c in zip(block.rows, ray, centre, strict=True)}
