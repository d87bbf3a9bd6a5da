"""Points and true witnesses, from which the tests of the rules make false ones. They need the `exact` fixture."""

from decimal import Decimal

import sympy
from flint import arb, fmpq

from kktcheck.arithmetic.series import Series
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.point import Point
from kktcheck.model.problem import Coordinate
from kktcheck.model.standard_form import standard_form
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.digits.rule import DigitRule
from kktcheck.proof.rules.first_order import feasibility, first_order_necessary, kkt_conditions
from kktcheck.proof.witnesses.lifted_points import face_of
from kktcheck.readers.problem_file import parse_problem
from kktcheck.search.engines.tucker import find_tucker_certificate
from kktcheck.search.local.alternatives import find_direction, find_relation


def at(objective, *constraints, x=0, y=0):
    """The problem of minimising over x and y, at a point."""
    lines = ["variables: [x, y]", f"minimize: {objective}", f"candidate: {{x: {x}, y: {y}}}"]
    lines += ["constraints:"] * bool(constraints) + [f"  - {constraint}" for constraint in constraints]
    problem = parse_problem("\n".join(lines))
    return Point(standard_form(problem), [constant_value(c.value) for c in problem.candidates[0]])


def moved(point, *coordinates):
    return Point(point.form, pair(*coordinates))


def pair(x, y):
    return [fmpq(x), fmpq(y)]


def vector(*entries):
    return {i: fmpq(entry) for i, entry in enumerate(entries) if entry}


def curve(*coordinates, precision=12):
    """Each coordinate is a map from a power of t to its coefficient."""
    return [Series.of({(k,): fmpq(c) for k, c in terms.items()}, 1, precision) for terms in coordinates]


def feasible(point):
    (fact,) = feasibility(point)
    return fact


def full(point):
    """Return the Tucker certificate of the active constraints and the objective."""
    return find_tucker_certificate(point.jacobian_with_objective)


def active(point):
    return find_tucker_certificate(point.jacobian)


def first_order_facts(point):
    """Apply the rule for multipliers if there are any, and otherwise the one for a direction of descent."""
    face = face_of(point)
    tucker = full(face.point)
    if multipliers := find_relation(face, tucker):
        return kkt_conditions(point, feasible(point), multipliers, tucker)
    return first_order_necessary(point, feasible(point), find_direction(face, tucker))


def said(facts):
    return {fact.statement: fact.holds for fact in facts}


def the(statement, facts):
    return next(fact for fact in facts if fact.statement == statement)


def window(point, x):
    """The first coordinate was typed as the decimal `x`."""
    leeway = DigitRule(fmpq(1, 10**4), "candidate").leeway(Coordinate(sympy.Rational(x), Decimal(x)), arb(0))
    return RoundingBox(point.coordinates, [leeway, None])
