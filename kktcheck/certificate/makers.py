"""The constructions that a certificate may ask for, by their names there. Each checks what it is given."""

import itertools
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, Literal, NamedTuple, TypeVar, cast

from flint import arb, fmpq

from kktcheck.algebra.coefficients import Polynomial
from kktcheck.algebra.symmetric import side_of
from kktcheck.algebra.vectors import Vector
from kktcheck.base import limits
from kktcheck.calculus.charts import Face
from kktcheck.calculus.charts import Piece as PieceChart
from kktcheck.calculus.graph import Node, ordered
from kktcheck.calculus.patterns import Pattern, ends_of_domain
from kktcheck.calculus.point import OBJECTIVE, Frame, Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.numbers import functions
from kktcheck.numbers.algebraic import ascending, roots_over
from kktcheck.numbers.parameters import is_symbolic, parameter
from kktcheck.numbers.real import ONE, Number, Real, total
from kktcheck.numbers.tower import MAX_BITS
from kktcheck.proof.balance import Balance
from kktcheck.proof.conic import ConicDirection, ConicRelation
from kktcheck.proof.fact import require
from kktcheck.proof.models import Cover, Lowered, Model, face_of
from kktcheck.proof.roots import Equations, Fit, FittedPoint, RootPoint, is_selection
from kktcheck.proof.rules.convexity import Bend, Tangents
from kktcheck.proof.rules.directions import Piece
from kktcheck.proof.rules.order_limit import Variant

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
MAKERS: dict[str, Callable[..., Any]] = {}
FUNCTIONS = {name: getattr(functions, name) for name in ("exp", "log", "sin", "cos", "atan")}


def _makes(name: str) -> Callable[[F], F]:
    def register(make: F) -> F:
        MAKERS[name] = make
        return make

    return register


def _short(number: Number) -> Number:
    """Each step can double a number's length, which shows in its size where it is no fraction."""
    is_long = abs(abs(number.ball).log()) > MAX_BITS if isinstance(number, Real) else number.height_bits() > MAX_BITS
    require(not is_long, "a number is too long")
    return number


@_makes("sum")
def _sum(terms: Sequence[Number]) -> Number:
    return _short(total(terms))


@_makes("product")
def _product(factors: Sequence[Number]) -> Number:
    return reduce(lambda a, b: _short(a * b), factors, cast(Number, ONE))


@_makes("power")
def _power(base: Number, exponent: fmpq) -> Number:
    return _short(functions.power(base, exponent))


@_makes("function")
def _function(name: Literal["exp", "log", "sin", "cos", "atan"], argument: Number) -> Number:
    return cast(Number, FUNCTIONS[name](argument))


@_makes("pi")
def _pi() -> Number:
    return functions.pi()


@_makes("parameter")
def _parameter(name: str) -> Number:
    require(is_symbolic(), "the problem has no symbolic parameter")
    return parameter(name)


@_makes("real_root")
def _real_root(coefficients: Sequence[Number], position: int) -> Number:
    require(1 < len(coefficients) <= limits.ROOT_DEGREE + 1, "the degree is out of range")
    return _item(ascending(roots_over(coefficients)), position)


@_makes("unknown")
def _unknown(root: RootPoint, index: int) -> Number:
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


@_makes("face_chart")
def _face_chart(problem: StandardForm, ties: Ties) -> Face:
    return Face(problem, _pattern(operations(problem), ties), range(len(problem.rows)))


@_makes("piece_chart")
def _piece_chart(
    problem: StandardForm, ties: Ties, kept: Sequence[int], chosen: dict[int, int], edges: Sequence[int]
) -> PieceChart:
    nodes = operations(problem)
    branches = {_item(nodes, k): _item(nodes[k].children, branch) for k, branch in chosen.items()}
    return PieceChart(problem, _pattern(nodes, ties), kept, branches, {_item(problem.domain, k) for k in edges})


@_makes("fit")
def _fit(problem: StandardForm, powers: Sequence[int]) -> Fit:
    nodes = operations(problem)
    return Fit(problem, [_item(nodes, index) for index in powers])


@_makes("point")
def _point(problem: StandardForm, coordinates: Sequence[Number]) -> Point:
    require(len(coordinates) == problem.size, "the point has the wrong size")
    return Point(problem, coordinates)


@_makes("root")
def _root(
    problem: StandardForm,
    held: Sequence[int],
    weight: Number | None,
    guess: Sequence[arb],
    pinned: dict[int, Number],
    equations: Sequence[int],
) -> RootPoint:
    return RootPoint(Equations(problem, tuple(held), weight), guess, pinned, equations)


@_makes("lowered")
def _lowered(chart: Face, lifted: Point) -> Point:
    return Lowered(chart, lifted)


@_makes("fitted")
def _fitted(fit: Fit, solution: Point, held: Sequence[int]) -> Point:
    return FittedPoint(fit, solution, held)


@_makes("opposite")
def _opposite(point: Point) -> Point:
    return point.opposite


@_makes("face")
def _face(point: Point) -> Model:
    return face_of(point)


@_makes("cover")
def _cover(point: Point) -> Cover:
    return Cover(point)


@_makes("piece")
def _piece(cover: Cover, index: int) -> Model:
    return _item(list(itertools.islice(cover, max(index + 1, 0))), index)


@_makes("branch")
def _branch(point: Point, index: int | None) -> Piece:
    return Piece(point, index)


@_makes("variant")
def _variant(point: Point, order: int, additions: Sequence[Polynomial]) -> Variant:
    require(order <= limits.ORDER, "the order is too high")
    return Variant(point, order, additions)


@_makes("active_gradients")
def _active_gradients(point: Point) -> Frame:
    return point.frame


@_makes("all_gradients")
def _all_gradients(point: Point) -> Frame:
    return point.full_frame


@_makes("some_gradients")
def _some_gradients(point: Point, constraints: Sequence[int]) -> Frame:
    require(is_selection(constraints, len(point.form.rows)), "there are no such constraints")
    return Frame(point, constraints)


@_makes("tangent_planes")
def _tangent_planes(point: Point) -> Frame:
    return Tangents(point)


@_makes("balance")
def _balance(gradients: Frame, falls: Vector, weights: Vector) -> Balance:
    return Balance(gradients, falls, weights)


@_makes("conic_relation")
def _conic_relation(face: Model, gradients: Frame, weights: Vector) -> ConicRelation:
    return ConicRelation(face, gradients, weights)


@_makes("conic_direction")
def _conic_direction(face: Model, gradients: Frame, falls: Vector) -> ConicDirection:
    return ConicDirection(face, gradients, falls)


@_makes("bend")
def _bend(function: int, start: Sequence[Number], direction: Vector | None, end: Sequence[Number] | None) -> Bend:
    require(function >= OBJECTIVE and (direction is None) != (end is None), "it is no bend")
    return Bend(function, start, direction, end)
