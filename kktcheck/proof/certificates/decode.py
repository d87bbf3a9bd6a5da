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
    return _short(total(terms))


@_decodes("product")
def _product(factors: Sequence[Number]) -> Number:
    return reduce(lambda a, b: _short(a * b), factors, cast(Number, ONE))


@_decodes("power")
def _power(base: Number, exponent: fmpq) -> Number:
    return _short(functions.power(base, exponent))


@_decodes("function")
def _function(name: str, argument: Number) -> Number:
    function = FUNCTIONS.get(name)
    if not isinstance(function, AnalyticFunction):
        raise SchemaError("expected the name of a function")
    return cast(Number, function.value(argument))


@_decodes("pi")
def _pi() -> Number:
    return functions.pi()


@_decodes("parameter")
def _parameter(name: str) -> Number:
    require(is_symbolic(), "the problem has no symbolic parameter")
    return parameter(name)


@_decodes("real-root")
def _real_root(coefficients: Sequence[Number], position: int) -> Number:
    require(1 < len(coefficients) <= limits.ROOT_DEGREE + 1, "the degree is out of range")
    return _item(ascending(roots_over(coefficients)), position)


@_decodes("root-component")
def _root_component(root: RootPoint, index: int) -> Number:
    return _item(root.unknowns, index)


def _item(items: Sequence[T], index: int) -> T:
    require(0 <= index < len(items), f"there is no number {index} among {len(items)}")
    return items[index]


def operations(form: StandardForm) -> list[Node]:
    """The functions, maxima and eigenvalues of a problem, inner ones first. A certificate counts them from 0."""
    nodes = ordered([form.objective, *(row.node for row in form.rows), *(limit.node for limit in form.domain)])
    return [node for node in nodes if node.kind in ("function", "max", "eigenvalue")]


class Ties(NamedTuple):
    """A Pattern, with operations and branches by their numbers."""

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
    return Face(problem, _pattern(operations(problem), ties), range(len(problem.rows)))


@_decodes("piece-reformulation")
def _piece_reformulation(
    problem: StandardForm, ties: Ties, kept: Sequence[int], chosen: dict[int, int], edges: Sequence[int]
) -> SmoothPiece:
    nodes = operations(problem)
    branches = {_item(nodes, k): _item(nodes[k].children, branch) for k, branch in chosen.items()}
    return SmoothPiece(problem, _pattern(nodes, ties), kept, branches, {_item(problem.domain, k) for k in edges})


@_decodes("zero-residual-problem")
def _zero_residual_problem(problem: StandardForm, powers: Sequence[int]) -> Fit:
    nodes = operations(problem)
    return Fit(problem, [_item(nodes, index) for index in powers])


@_decodes("point")
def _point(problem: StandardForm, coordinates: Sequence[Number]) -> Point:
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
    return RootPoint(Equations(problem, tuple(working_set), objective_weight), guess, fixed, equations)


@_decodes("projected-point")
def _projected_point(reformulation: Face, lifted: Point) -> Point:
    return Lowered(reformulation, lifted)


@_decodes("zero-residual-point")
def _zero_residual_point(restriction: Fit, solution: Point, working_set: Sequence[int]) -> Point:
    return FittedPoint(restriction, solution, working_set)


@_decodes("negated-objective")
def _negated_objective(point: Point) -> Point:
    return point.opposite


@_decodes("point-on-face")
def _point_on_face(point: Point) -> LiftedPoint:
    return face_of(point)


@_decodes("cover")
def _cover(point: Point) -> Cover:
    return Cover(point)


@_decodes("point-on-piece")
def _point_on_piece(cover: Cover, index: int) -> LiftedPoint:
    return _item(list(itertools.islice(cover, max(index + 1, 0))), index)


@_decodes("feasible-branch")
def _feasible_branch(point: Point, index: int | None) -> ConePiece:
    return ConePiece(point, index)


@_decodes("perturbed-problem")
def _perturbed_problem(point: Point, order: int, additions: Sequence[Polynomial]) -> Variant:
    require(order <= limits.ORDER, "the order is too high")
    return Variant(point, order, additions)


@_decodes("active-gradients")
def _active_gradients(point: Point) -> ActiveJacobian:
    return point.frame


@_decodes("active-and-objective-gradients")
def _active_and_objective_gradients(point: Point) -> ActiveJacobian:
    return point.full_frame


@_decodes("selected-gradients")
def _selected_gradients(point: Point, constraints: Sequence[int]) -> ActiveJacobian:
    require(is_selection(constraints, len(point.form.rows)), "there are no such constraints")
    return ActiveJacobian(point, constraints)


@_decodes("tangent-planes")
def _tangent_planes(point: Point) -> ActiveJacobian:
    return Tangents(point)


@_decodes("tucker-certificate")
def _tucker_certificate(gradients: ActiveJacobian, decrease_rates: Vector, weights: Vector) -> TuckerCertificate:
    return TuckerCertificate(gradients, decrease_rates, weights)


@_decodes("conic-multipliers")
def _conic_multipliers(face: LiftedPoint, gradients: ActiveJacobian, weights: Vector) -> ConicRelation:
    return ConicRelation(face, gradients, weights)


@_decodes("conic-direction")
def _conic_direction(face: LiftedPoint, gradients: ActiveJacobian, decrease_rates: Vector) -> ConicDirection:
    return ConicDirection(face, gradients, decrease_rates)


@_decodes("curvature-sample")
def _curvature_sample(function: int, start: Point, direction: Vector | None, end: Point | None) -> NonconvexityWitness:
    require(
        function >= OBJECTIVE and (direction is None) != (end is None),
        "it needs a function, and either a direction or an end",
    )
    return NonconvexityWitness(function, start, direction, end)
