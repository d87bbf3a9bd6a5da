"""The constructions that a certificate may ask for, by their names there. Each checks what it is given."""

import itertools
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple, TypeVar, cast

from flint import arb, fmpq

from kktcheck.arithmetic.coefficients import Polynomial
from kktcheck.arithmetic.linear.symmetric import side_of
from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers import functions
from kktcheck.arithmetic.numbers.algebraic import ascending, roots_over
from kktcheck.arithmetic.numbers.parameters import is_symbolic, parameter
from kktcheck.arithmetic.numbers.real import ONE, Number, Real, total
from kktcheck.arithmetic.numbers.tower import MAX_BITS
from kktcheck.base import limits
from kktcheck.model.calculus.graph import Node, ordered
from kktcheck.model.functions import FUNCTIONS
from kktcheck.model.functions.base import AnalyticFunction
from kktcheck.model.point import OBJECTIVE, ActiveJacobian, Point
from kktcheck.model.reformulations.patterns import Pattern, ends_of_domain
from kktcheck.model.reformulations.smooth import Face, SmoothPiece
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.certificates.schema import SchemaError
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.convexity import NonconvexityWitness, Tangents
from kktcheck.proof.rules.directions import ConePiece
from kktcheck.proof.rules.order_limit import Variant
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation
from kktcheck.proof.witnesses.lifted_points import Cover, LiftedPoint, Lowered, face_of
from kktcheck.proof.witnesses.roots import Equations, Fit, FittedPoint, RootPoint, is_selection
from kktcheck.proof.witnesses.tucker import TuckerCertificate

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
DECODERS: dict[str, Callable[..., Any]] = {}


def _decodes(name: str) -> Callable[[F], F]:
    def register(make: F) -> F:
        DECODERS[name] = make
        return make

    return register


def _short(number: Number) -> Number:
    """Each step can double a number's length, which shows in its size where it is no fraction."""
    is_long = abs(abs(number.ball).log()) > MAX_BITS if isinstance(number, Real) else number.height_bits() > MAX_BITS
    require(not is_long, "a number is too long")
    return number


@_decodes("sum")
def _sum(terms: Sequence[Number]) -> Number:
    """The number is the sum of `terms`."""
    return _short(total(terms))


@_decodes("product")
def _product(factors: Sequence[Number]) -> Number:
    """The number is the product of `factors`."""
    return reduce(lambda a, b: _short(a * b), factors, cast(Number, ONE))


@_decodes("power")
def _power(base: Number, exponent: fmpq) -> Number:
    """The number is `base` to the rational power `exponent`."""
    return _short(functions.power(base, exponent))


@_decodes("function")
def _function(name: str, argument: Number) -> Number:
    """The number is the value of the function `name` at `argument`, which must be in its domain."""
    function = FUNCTIONS.get(name)
    if not isinstance(function, AnalyticFunction):
        raise SchemaError("expected the name of a function")
    return cast(Number, function.value(argument))


@_decodes("pi")
def _pi() -> Number:
    """The number is pi."""
    return functions.pi()


@_decodes("parameter")
def _parameter(name: str) -> Number:
    """The number is the symbolic parameter `name`, with any value that the proof's case admits."""
    require(is_symbolic(), "the problem has no symbolic parameter")
    return parameter(name)


@_decodes("real-root")
def _real_root(coefficients: Sequence[Number], position: int) -> Number:
    """The number is a real root of the polynomial with these `coefficients`, of which the constant one is first.

    The roots are counted by `position` from 0, in ascending order.
    """
    require(1 < len(coefficients) <= limits.ROOT_DEGREE + 1, "the degree is out of range")
    return _item(ascending(roots_over(coefficients)), position)


@_decodes("root-component")
def _root_component(root: RootPoint, index: int) -> Number:
    """The number is the unknown `index` of a `krawczyk-point`. The coordinates come first, and then the multipliers."""
    return _item(root.unknowns, index)


def _item(items: Sequence[T], index: int) -> T:
    require(0 <= index < len(items), f"there is no number {index} among {len(items)}")
    return items[index]


def operations(form: StandardForm) -> list[Node]:
    """Return the functions, maxima and eigenvalues of a problem, inner ones first, as a certificate counts them."""
    nodes = ordered([form.objective, *(row.node for row in form.rows), *(limit.node for limit in form.domain)])
    return [node for node in nodes if node.kind in ("function", "max", "eigenvalue")]


class Ties(NamedTuple):
    """Ties name the `leaders` of each maximum, the `ends` at which functions sit, and the `pivots` of each matrix.

    The keys count a problem's functions, maxima and eigenvalues from 0, inner ones first.
    """

    leaders: dict[int, Sequence[int]]
    ends: dict[int, int]
    pivots: dict[int, Sequence[int]]


def _pattern(nodes: Sequence[Node], ties: Ties) -> Pattern:
    pattern = Pattern()
    for index, branches in ties.leaders.items():
        node = _item(nodes, index)
        require(node.kind == "max" and branches and is_selection(branches, len(node.children)), "no such branches")
        pattern.leaders[node] = [node.children[k] for k in branches]
    for index, end in ties.ends.items():
        require(end in ends_of_domain(_item(nodes, index)), "a function has no such end")
        pattern.ends[nodes[index]] = end
    for index, rows in ties.pivots.items():
        side = side_of(len(_item(nodes, index).children))
        require(nodes[index].kind == "eigenvalue" and is_selection(rows, side) and len(rows) < side, "no such rows")
        pattern.pivots[nodes[index]] = sorted(rows)
    return pattern


@_decodes("face-reformulation")
def _face_reformulation(problem: StandardForm, ties: Ties) -> Face:
    """The face of `problem` is the smooth problem in which the kinks and singular matrices of `ties` stay as they are.

    A maximum becomes a variable above its leading branches. A norm at 0, and the Schur complement of a matrix on its
    pivot rows, are held at 0 by a block of constraints, which stands for a cone. A power above 1 of a base that is 0 is
    held at 0. The new variables and constraints follow the problem's own.
    """
    return Face(problem, _pattern(operations(problem), ties), range(len(problem.rows)))


@_decodes("piece-reformulation")
def _piece_reformulation(
    problem: StandardForm, ties: Ties, kept: Sequence[int], chosen: dict[int, int], edges: Sequence[int]
) -> SmoothPiece:
    """A piece of `problem` is a smooth problem that stands for a part of it near a point with these `ties`.

    Only the constraints in `kept` are rewritten, and the others are dropped. A maximum in `chosen` becomes that branch,
    with the constraint that it leads. A Schur complement is written as `L L'`, and a root as a variable whose power is
    the base. The conditions of the domain in `edges` become constraints.
    """
    nodes = operations(problem)
    branches = {_item(nodes, k): _item(nodes[k].children, branch) for k, branch in chosen.items()}
    return SmoothPiece(problem, _pattern(nodes, ties), kept, branches, {_item(problem.domain, k) for k in edges})


@_decodes("zero-residual-problem")
def _zero_residual_problem(problem: StandardForm, powers: Sequence[int]) -> Fit:
    """The result is `problem` with one more equality for each operation in `powers`: that its base is 0."""
    nodes = operations(problem)
    return Fit(problem, [_item(nodes, index) for index in powers])


@_decodes("point")
def _point(problem: StandardForm, coordinates: Sequence[Number]) -> Point:
    """The point of `problem` has these exact `coordinates`."""
    require(len(coordinates) == problem.size, "the point has the wrong size")
    return Point(problem, coordinates)


@_decodes("krawczyk-point")
def _krawczyk_point(
    problem: StandardForm,
    working_set: Sequence[int],
    objective_weight: Number | None,
    guess: Sequence[arb],
    fixed: dict[int, Number],
    equations: Sequence[int],
) -> RootPoint:
    """The point is the one root near `guess` of a square system, which Krawczyk's test proves to exist.

    The equations say that the constraints in `working_set` are 0. With an `objective_weight` `w`, they go on to say
    that `w grad f + sum y_i grad c_i = 0`, and the unknowns are the coordinates and then the `y_i`. The unknowns in
    `fixed` have exact values. The test uses the rows in `equations`, and every other row must be proved 0 at the root.
    """
    return RootPoint(Equations(problem, tuple(working_set), objective_weight), guess, fixed, equations)


@_decodes("projected-point")
def _projected_point(reformulation: Face, lifted: Point) -> Point:
    """The point is the feasible point `lifted` of a face `reformulation`, without its new variables.

    It inherits the ties and ranks that the active constraints of `lifted` prove. The other branches must lag strictly,
    and each pivot block must be positive definite.
    """
    return Lowered(reformulation, lifted)


@_decodes("zero-residual-point")
def _zero_residual_point(restriction: Fit, solution: Point, working_set: Sequence[int]) -> Point:
    """The point is `solution`, a point of the zero-residual problem `restriction`, in the original problem.

    The added equalities and the constraints in `working_set` must be 0 at it.
    """
    return FittedPoint(restriction, solution, working_set)


@_decodes("negated-objective")
def _negated_objective(point: Point) -> Point:
    """The result is the same `point`, in the problem that has `-f` in place of `f`."""
    return point.opposite


@_decodes("point-on-face")
def _point_on_face(point: Point) -> LiftedPoint:
    """The result is `point` lifted to the face of its own kinks and singular matrices.

    Each kink must be convex in its effect, or have no effect at first order. A smooth point is its own face, and has no
    blocks.
    """
    return face_of(point)


@_decodes("cover")
def _cover(point: Point) -> Cover:
    """The cover is a list of smooth pieces that together hold a neighbourhood of `point`.

    A maximum is split into its leading branches, unless the objective and the active inequalities all increase with it.
    """
    return Cover(point)


@_decodes("point-on-piece")
def _point_on_piece(cover: Cover, index: int) -> LiftedPoint:
    """The result is the point of `cover`, lifted to its piece with the number `index`."""
    return _item(list(itertools.islice(cover, max(index + 1, 0))), index)


@_decodes("feasible-branch")
def _feasible_branch(point: Point, index: int | None, oracle: Oracle) -> ConePiece:
    """The result is a part of the feasible set near a smooth `point`, as a problem of its own.

    With no `index` it is the whole set. Otherwise the active constraints are split by their factors, sums of squares
    are opened, and the conditions that the `oracle` shows to be redundant are simplified. That gives branches whose
    union is the feasible set near the point, and `index` picks one.
    """
    return ConePiece(point, index, oracle)


@_decodes("perturbed-problem")
def _perturbed_problem(point: Point, order: int, additions: Sequence[Polynomial]) -> Variant:
    """The result is a problem with the same verdict as one that shares the derivatives at `point` up to `order`.

    It consists of the Taylor polynomials of that order in the reduced coordinates of `higher-order-sufficient`, plus
    one polynomial of `additions` for each function. Every added term has a degree above `order`.
    """
    require(order <= limits.ORDER, "the order is too high")
    return Variant(point, order, additions)


@_decodes("active-gradients")
def _active_gradients(point: Point) -> ActiveJacobian:
    """The list holds the gradients at `point` of the constraints that are 0 there, with the equalities first.

    A gradient in a list is dependent if it is a combination of earlier ones, and otherwise independent.
    """
    return point.jacobian


@_decodes("active-and-objective-gradients")
def _active_and_objective_gradients(point: Point) -> ActiveJacobian:
    """The list holds the active gradients at `point`, and then `grad f`, which counts as one more inequality."""
    return point.jacobian_with_objective


@_decodes("selected-gradients")
def _selected_gradients(point: Point, constraints: Sequence[int]) -> ActiveJacobian:
    """The list holds the gradients at `point` of these `constraints`, in this order."""
    require(is_selection(constraints, len(point.form.rows)), "there are no such constraints")
    return ActiveJacobian(point, constraints)


@_decodes("tangent-planes")
def _tangent_planes(point: Point) -> ActiveJacobian:
    """The list holds the vector `(grad c_i, c_i)` at `point` for every constraint, and last `(0, -1)`.

    These cut out the cone of pairs `(d, t)` with `t >= 0` over the linearized feasible set. The last has the index -1.
    """
    return Tangents(point)


@_decodes("tucker-certificate")
def _tucker_certificate(gradients: ActiveJacobian, decrease_rates: Vector, weights: Vector) -> TuckerCertificate:
    """The certificate splits the inequalities among `gradients` `g_i` into loose and tight ones (Tucker's theorem).

    It gives a direction `d`, by the `decrease_rates` `-g_i' d` of the independent inequalities, with `g_j' d = 0` for
    the equalities. It gives `y` with `sum y_i g_i = 0`, by the `weights` of the dependent inequalities. The rest
    follows by exact elimination. Each inequality must be loose, with `g_i' d < 0` and `y_i = 0`, or tight, with
    `g_i' d = 0` and `y_i > 0`. So the tight ones stay level along every direction in which no inequality increases and
    the equalities stay level. These directions are the certificate's cone.

    The certificate is regular if MFCQ holds, or if every linear relation among the gradients of the equalities and the
    tight inequalities involves only affine constraints.
    """
    return TuckerCertificate(gradients, decrease_rates, weights)


@_decodes("conic-multipliers")
def _conic_multipliers(face: LiftedPoint, gradients: ActiveJacobian, weights: Vector) -> ConicRelation:
    """The multipliers `y` have `sum y_i g_i = 0` for the active `gradients` of `face`, with or without `grad f`.

    They are given by the `weights` of the dependent gradients. Each inequality must have `y_i >= 0`, and the weights of
    each block must lie in its dual cone. If `f` has a positive weight, all are divided by it.
    """
    return ConicRelation(face, gradients, weights)


@_decodes("conic-direction")
def _conic_direction(face: LiftedPoint, gradients: ActiveJacobian, decrease_rates: Vector) -> ConicDirection:
    """The direction `d` is given by the `decrease_rates` `-g_i' d` of the independent `gradients` of `face`.

    Outside the blocks, no inequality may increase and each equality must stay level. The rates of each block must lie
    in its cone.
    """
    return ConicDirection(face, gradients, decrease_rates)


@_decodes("curvature-sample")
def _curvature_sample(function: int, start: Point, direction: Vector | None, end: Point | None) -> NonconvexityWitness:
    """The sample has the sign of `d' G d`, where `G` is the Hessian of `function` at `start` and `d` is `direction`.

    With an `end` in place of a direction, it has the sign of `g(start) + g(end) - 2 g(midpoint)`, where `g` is the
    function. The rule that uses it checks that these points are in the domain, and that a Hessian is taken off its
    edge.
    """
    require(
        function >= OBJECTIVE and (direction is None) != (end is None),
        "it needs a function, and either a direction or an end",
    )
    return NonconvexityWitness(function, start, direction, end)
