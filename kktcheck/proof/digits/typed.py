"""Coordinates as typed: their exact values, and the box of values that they stand for."""

from flint import arb, fmpq

from kktcheck.arithmetic.numbers.real import Number, current_tower, enclose, normal_form, sign
from kktcheck.base.errors import Undefined
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.point import Point
from kktcheck.model.problem import ALLOWED_SIGNS, Coordinates, Problem, Sign
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.digits.rule import DigitRule, Role


def numbers(coordinates: Coordinates) -> list[Number]:
    for expression, wanted in dict.fromkeys(need for coordinate in coordinates for need in coordinate.needs):
        _require_sign(constant_value(expression), wanted)
    return [constant_value(coordinate.value) for coordinate in coordinates]


def _require_sign(number: Number, wanted: Sign) -> None:
    space, allowed = current_tower().space, set(ALLOWED_SIGNS[wanted])
    if not (space and space.possible(normal_form(number)) <= allowed) and sign(number) not in allowed:
        raise Undefined("a formula is not defined for these values of the parameters")


def typed_rounding_box(problem: Problem, coordinates: Coordinates, role: Role) -> RoundingBox:
    values, tolerance = numbers(coordinates), fmpq(*problem.tolerance.as_integer_ratio())
    rule = DigitRule(tolerance, role, None if role == "candidate" else problem.digits)
    length = max((abs(enclose(x)).mid() for x in values), default=arb(0)) if role == "direction" else arb(0)
    return RoundingBox(values, [rule.leeway(coordinate, length) for coordinate in coordinates])


def typed_point(
    problem: Problem, form: StandardForm, coordinates: Coordinates, role: Role = "candidate"
) -> tuple[Point, RoundingBox]:
    rounding_box = typed_rounding_box(problem, coordinates, role)
    return Point(form, rounding_box.values), rounding_box
