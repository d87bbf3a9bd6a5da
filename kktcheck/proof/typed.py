"""Coordinates as typed: their exact values, and the window of values that they stand for."""

from flint import fmpq

from kktcheck.base.errors import Undefined
from kktcheck.calculus.constants import constant_value
from kktcheck.calculus.point import Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.model.problem import ALLOWED_SIGNS, Coordinates, Problem, Sign
from kktcheck.numbers.real import Number, current_tower, normal_form, sign
from kktcheck.proof.windows import Window


def numbers(coordinates: Coordinates) -> list[Number]:
    for expression, wanted in dict.fromkeys(need for coordinate in coordinates for need in coordinate.needs):
        _require_sign(constant_value(expression), wanted)
    return [constant_value(coordinate.value) for coordinate in coordinates]


def _require_sign(number: Number, wanted: Sign) -> None:
    space, allowed = current_tower().space, set(ALLOWED_SIGNS[wanted])
    if not (space and space.possible(normal_form(number)) <= allowed) and sign(number) not in allowed:
        raise Undefined("a formula is not defined for these values of the parameters")


def tolerance_of(problem: Problem) -> fmpq:
    return fmpq(problem.tolerance.numerator, problem.tolerance.denominator)


def typed_values(problem: Problem, coordinates: Coordinates) -> Window:
    """For numbers that are no point: multipliers, a direction, an optimal value."""
    peers = [[i] for i in range(len(coordinates))]
    return Window(numbers(coordinates), [c.digits for c in coordinates], tolerance_of(problem), peers)


def typed_point(problem: Problem, form: StandardForm, coordinates: Coordinates) -> tuple[Point, Window]:
    point = Point(form, numbers(coordinates))
    position = {symbol: i for i, symbol in enumerate(problem.symbols)}
    peers: dict[int, list[int]] = {}
    for variable in problem.variables:
        places = [position[entry] for entry in variable.entries]
        peers |= {i: places if len(variable.shape) == 2 else [i] for i in places}
    return point, Window(
        point.coordinates,
        [c.digits for c in coordinates],
        tolerance_of(problem),
        [peers[i] for i in range(len(position))],
    )
