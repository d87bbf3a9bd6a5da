"""These witnesses are the two sides of Farkas's lemma over a product of cones.

On a face, each inequality has the nonnegative half-line as its cone, each equality has {0}, and each block has its own.
A smooth problem is the case without blocks.
"""

import itertools
from collections.abc import Sequence
from functools import cached_property

from kktcheck.arithmetic.linear.cones import NormCone, Semidefinite
from kktcheck.arithmetic.linear.elimination import kernel
from kktcheck.arithmetic.linear.symmetric import side_of, table_of, triangle
from kktcheck.arithmetic.linear.vectors import (
    Matrix,
    Vector,
    add_to,
    combination,
    dot,
    plain,
    row_products,
    scaled,
    transpose,
)
from kktcheck.arithmetic.numbers.functions import HALF
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, sign
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, constant, negated, raised, variable_nodes, variables_in, weighted_sum
from kktcheck.model.calculus.matrix_nodes import principal_minors
from kktcheck.model.point import OBJECTIVE, ActiveJacobian
from kktcheck.model.reformulations.smooth import Block, Face
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import Condition
from kktcheck.proof.witnesses.lifted_points import LiftedPoint


def _block_rows(face: LiftedPoint) -> set[int]:
    return {index for block in face.reformulation.blocks for index in block.rows}


def _require_jacobian(face: LiftedPoint, jacobian: ActiveJacobian) -> None:
    require(isinstance(face.reformulation, Face) and face.has_subgradients, "there are no subgradients")
    require(
        jacobian is face.point.jacobian or jacobian is face.point.jacobian_with_objective,
        "the witness is for other gradients",
    )


def dual_conditions(block: Block, weights: Sequence[Node]) -> list[Condition]:
    """Return the conditions that the block's weights lie in its dual cone."""
    cone = block.cone.dual
    if isinstance(cone, Semidefinite):
        entries = [weighted_sum([(scale, y)]) for scale, y in zip(cone.scales, weights, strict=True)]
        return [(negated(node), "<=") for node in principal_minors(table_of(entries)).values()]
    if not isinstance(cone, NormCone) or cone.p != 2:
        raise Undecided("the dual of this norm is not a polynomial's root")
    squares = zip((-ONE, *cone.weights), (raised(y, 2) for y in weights), strict=True)
    return [(negated(weights[0]), "<="), (weighted_sum(squares), "<=")]


def multiplier_conditions(face: LiftedPoint) -> tuple[list[int], list[Condition]]:
    """Return the conditions of a ConicRelation with the weight 1 on the objective, in the weights that are listed
    first.
    """
    jacobian = face.point.jacobian_with_objective
    require(OBJECTIVE in jacobian.dependent and jacobian.dependent.keys() - {OBJECTIVE}, "there is nothing to choose")
    free = [index for index in jacobian.dependent if index != OBJECTIVE]
    chosen = dict(zip(free, variable_nodes(len(free)), strict=True)) | {OBJECTIVE: constant(ONE)}
    shares = transpose({index: jacobian.relation({index: ONE}) for index in jacobian.dependent})
    y = {i: weighted_sum((x, chosen[j]) for j, x in shares.get(i, {}).items()) for i in jacobian.members}
    conditions: list[Condition] = [(negated(y[i]), "<=") for i in jacobian.inequalities]
    for block in face.reformulation.blocks:
        if len(block.rows) > 1:
            conditions += dual_conditions(block, [y[i] for i in block.rows])
    return free, conditions


def matrix_multiplier(face: LiftedPoint, matrix: Node) -> list[Vector]:
    """Return the multiplier N Z N' row by row, in terms of the face's multipliers Z. N spans the matrix's kernel."""
    side = side_of(len(matrix.children))
    upper: dict[tuple[int, int], Vector] = {place: {} for place in triangle(side)}
    for block in (block for block in face.reformulation.blocks if block.node is matrix):
        basis = [
            {i: face.point.at.value(x) for i, x in column.items()} for column in face.reformulation.kernels[matrix]
        ]
        for index, (a, b) in zip(block.rows, triangle(len(basis)), strict=True):
            for (i, x), (j, y) in itertools.product(basis[a].items(), basis[b].items()):
                add_to(upper[min(i, j), max(i, j)], ONE if i == j else HALF, {index: x * y})
    return [entry for row in table_of(list(upper.values())) for entry in row]


class ConicRelation:
    """The gradients sum to 0 under these weights, which are nonnegative on inequalities and in each
    block's dual cone.
    """

    def __init__(self, face: LiftedPoint, jacobian: ActiveJacobian, weights: Vector) -> None:
        """`weights` are those of dependent gradients. If the objective's is positive, all are divided by it."""
        _require_jacobian(face, jacobian)
        require(set(weights) <= set(jacobian.dependent), "the witness names the wrong constraints")
        self.face, self.jacobian, self.given, self.weights = face, jacobian, weights, jacobian.relation(weights)
        if sign(weights.get(OBJECTIVE, ZERO)) > 0:
            self.weights = scaled(self.weights, ONE / weights[OBJECTIVE]) | {OBJECTIVE: ONE}
        sides = {index: sign(self.weights.get(index, ZERO)) for index in jacobian.inequalities}
        self.sides = {block: block.cone.dual.side(self.of(block)) for block in face.reformulation.blocks}
        require(-1 not in (*sides.values(), *self.sides.values()), "a multiplier is outside its cone")
        self.idle = [index for index, side in sides.items() if not side]

    def of(self, block: Block) -> list[Number]:
        return [self.weights.get(index, ZERO) for index in block.rows]

    @property
    def is_inside(self) -> bool:
        """Every block that is more than an inequality has its weights inside the dual cone."""
        return all(side or len(block.rows) == 1 for block, side in self.sides.items())

    def subgradients(self) -> Matrix:
        """Return the subgradients that these weights cancel, of the objective and of each constraint with a kink."""
        point, size, of_kinks = self.face.point, self.face.source.form.size, Matrix()

        def slope(index: int) -> Vector:
            gradient = point.gradient(index)
            own = {j: x for j, x in gradient.items() if j < size}
            return combination([(ONE, own), *((x, of_kinks[j]) for j, x in gradient.items() if j in of_kinks)])

        for kink in self.face.reformulation.kinks:
            shares = {i: self.weights.get(i, ZERO) for i in kink.rows if i in point.binding and kink.side}
            whole = -dot(shares, {i: point.gradient(i).get(kink.variable, ZERO) for i in shares})
            if sign(whole) == 0:
                shares, whole = dict.fromkeys(list(shares)[:1], ONE), ONE
            of_kinks[kink.variable] = combination((share / whole, slope(i)) for i, share in shares.items())
        return {i: slope(i) for i in self.nonsmooth_functions}

    @cached_property
    def nonsmooth_functions(self) -> list[int]:
        """These of the objective and the active constraints have a kink at the point."""
        if self.face.is_differentiable:
            return []
        functions = [OBJECTIVE, *sorted(self.face.source.binding)]
        rough = {kink.variable for kink in self.face.reformulation.kinks if kink.side}
        return [i for i in functions if variables_in([self.face.point.node(i)]) & rough]

    def level_directions(self) -> list[Vector]:
        """Return a basis of a subspace that holds every direction in which no function of the Jacobian rises."""
        point, boundary = self.face.point, [block for block, side in self.sides.items() if not side]
        free = {*self.idle, *(index for block in boundary for index in block.rows), OBJECTIVE}
        rows = [point.gradient(index) for index in self.jacobian.members if index not in free]
        for block in boundary:
            for weights in block.cone.face(self.of(block)):
                rows.append(combination((x, point.gradient(block.rows[k])) for k, x in weights.items()))
        return kernel(rows, point.form.size)


class ConicDirection:
    """No function of the Jacobian rises along this direction, and each block moves into its cone."""

    def __init__(self, face: LiftedPoint, jacobian: ActiveJacobian, falls: Vector) -> None:
        """`falls` gives rates for independent gradients."""
        _require_jacobian(face, jacobian)
        require(set(falls) <= set(jacobian.basis), "the witness names the wrong constraints")
        self.face, self.jacobian, self.falls, in_blocks = face, jacobian, falls, _block_rows(face)
        rates = dict.fromkeys(jacobian.members, ZERO) | falls | row_products(jacobian.dependent, falls)
        sides = {index: sign(rate) for index, rate in rates.items() if index not in in_blocks}
        require(all(s == 0 or (s > 0 and not face.point.is_equality(i)) for i, s in sides.items()), "a function rises")
        self.level = [index for index, side in sides.items() if not side]
        self.grazes = False
        """This says whether a block moves along its cone's boundary."""
        for block in (block for block in face.reformulation.blocks if block.rows[0] in rates):
            image = [rates[index] for index in block.rows]
            side = block.cone.side(image)
            require(side >= 0, "a block leaves its cone")
            if not side:
                self.level += block.rows
            self.grazes |= not side and any(map(sign, image))

    @cached_property
    def direction(self) -> Vector:
        """The direction is given in the problem's own variables."""
        size = self.face.source.form.size
        return plain({i: x for i, x in self.jacobian.direction(self.falls).items() if i < size})

    @cached_property
    def repeats(self) -> list[int]:
        """These level constraints have gradients that depend on earlier ones, when affine ones come first."""
        point = self.face.point
        if not point.jacobian.dependent:
            return []
        members = sorted(set(self.level) - {OBJECTIVE}, key=lambda i: point.node(i).degree not in (0, 1))
        return list(point.jacobian_of(members).dependent)

    @property
    def is_tangent(self) -> bool:
        """Tell whether a feasible curve of the reformulation is proved to start this way."""
        return not self.grazes and all(self.face.point.node(i).degree in (0, 1) for i in self.repeats)
