"""These searches look for multipliers on a face, or for a direction that shows that there are none."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.elimination import kernel
from kktcheck.arithmetic.linear.vectors import Matrix, Vector, dot, product, sparse, transpose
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
            with attempt():
                witness = make(guess)
                if accept(witness):
                    return witness
    return None


def _cones(face: LiftedPoint) -> list[Block]:
    return [block for block in face.reformulation.blocks if len(block.rows) > 1]


def find_relation(face: LiftedPoint, tucker: TuckerCertificate) -> ConicRelation | None:
    """Look for multipliers, inside their cones if possible. Without the objective, they must not all be 0."""
    jacobian, blocks = tucker.jacobian, _cones(face)
    has_objective = OBJECTIVE in jacobian.members

    def make(weights: Vector) -> ConicRelation:
        if has_objective:
            require(sign(weights.get(OBJECTIVE, ZERO)) > 0, "the objective has no weight")
        return ConicRelation(face, jacobian, weights)

    def guesses() -> Iterator[Vector]:
        cones = [(block.cone.dual, block.rows) for block in blocks]
        strict = [OBJECTIVE] if has_objective else []
        if len(jacobian.dependent) > MANY_WEIGHTS + len(jacobian.basis):
            few = _few_relations(jacobian, blocks)
            with suppress(Undecided):
                for guess in cone_points(few, tucker.loose, tucker.tight, strict, cones):
                    yield {i: x for i in jacobian.dependent if sign(x := dot(few[i], guess))}
        rows = transpose({i: jacobian.relation({i: ONE}) for i in jacobian.dependent})
        rows = {i: rows.get(i, {}) for i in jacobian.members}
        yield from cone_points(rows, tucker.loose, tucker.tight, strict, cones)

    def counts(relation: ConicRelation) -> bool:
        return any(map(sign, relation.weights.values()))

    if OBJECTIVE in tucker.loose:
        return None
    plain = _first(make, [{i: x for i, x in tucker.relation.items() if i in jacobian.dependent}], counts)
    if (plain and plain.is_inside) or not face.point.jacobian.dependent or not blocks:
        return plain
    found = [plain] if plain else []

    def accept(relation: ConicRelation) -> bool:
        if counts(relation):
            found.append(relation)
        return relation in found and relation.is_inside

    return _first(make, guesses(), accept) or next(iter(found), None)


def _few_relations(jacobian: ActiveJacobian, blocks: Sequence[Block]) -> Matrix:
    """Return, by member, a basis of the relations whose weights in a block combine its centre and its rates."""
    in_cones = {i for block in blocks for i in block.rows}
    rates = transpose({i: jacobian.dependent.get(i, {i: ONE}) for i in jacobian.members})
    spanning: list[Vector] = [{i: ONE} for i in jacobian.members if i not in in_cones]
    for block in blocks:
        spanning.append({i: x for i, x in zip(block.rows, block.cone.centre, strict=True) if sign(x)})
        spanning += filter(None, ({i: rate[i] for i in block.rows if i in rate} for rate in rates.values()))
    members = transpose(dict(enumerate(spanning)))
    relations = kernel(list(product(rates, members).values()), len(spanning))
    weights = product(members, transpose(dict(enumerate(relations))))
    return {i: weights.get(i, {}) for i in jacobian.members}


def find_direction(face: LiftedPoint, tucker: TuckerCertificate) -> ConicDirection | None:
    """Look for a direction in which the objective decreases. Without the objective, every inequality must."""
    jacobian, blocks = tucker.jacobian, _cones(face)
    in_cones = {i for block in blocks for i in block.rows}
    has_objective = OBJECTIVE in jacobian.members
    wanted = [OBJECTIVE] if has_objective else [*jacobian.inequalities, *in_cones]

    def exact() -> Iterator[Vector]:
        yield tucker.falls
        if not face.point.jacobian.dependent and has_objective and OBJECTIVE in jacobian.dependent:
            yield from (_separating(block, tucker.multipliers) for block in blocks)
        if not face.point.jacobian.dependent and not has_objective:
            yield dict.fromkeys(jacobian.inequalities, ONE) | {
                i: x for b in blocks for i, x in zip(b.rows, b.cone.centre, strict=True)
            }

    def numerical() -> Iterator[Vector]:
        if not blocks:
            return
        rows = {i: jacobian.dependent.get(i, {i: ONE}) for i in jacobian.members}
        zero = [i for i in jacobian.members if face.point.is_equality(i) and i not in in_cones]
        curved = [i for i in jacobian.inequalities if i in wanted or face.point.node(i).degree != 1]
        yield from cone_points(
            rows, zero, jacobian.inequalities, curved, [(block.cone, block.rows) for block in blocks]
        )

    found: list[ConicDirection] = []

    def accept(direction: ConicDirection) -> bool:
        if set(wanted).isdisjoint(direction.level):
            found.append(direction)
        return direction in found and direction.is_tangent

    best = _first(partial(ConicDirection, face, jacobian), itertools.chain(exact(), numerical()), accept)
    return best or next(iter(found), None)


def _separating(block: Block, multipliers: Vector) -> Vector:
    """Return rates inside the cone, at which the objective falls if the block's multipliers are outside its dual."""
    weights = [multipliers.get(i, ZERO) for i in block.rows]
    if block.cone.dual.side(weights) >= 0:
        return {}
    ray, centre = block.cone.separating(weights), block.cone.centre
    gain, loss = (dot(sparse(weights), sparse(vector)) for vector in (ray, centre))
    share = -gain / (2 * loss) if sign(loss) > 0 else ONE
    return {i: x + share * c for i, x, c in zip(block.rows, ray, centre, strict=True)}
