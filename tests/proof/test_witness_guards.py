"""Each construction refuses data that would give a point false equations, or that it would misread."""

import pytest
import sympy
from flint import arb, fmpq

from kktcheck.model.calculus.asymptotics import growth
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.problem import Coordinate
from kktcheck.model.reformulations.patterns import Pattern
from kktcheck.model.reformulations.smooth import Face
from kktcheck.proof.certificates.answers import NonnegativityAnswer, ResolutionAnswer, Transcript
from kktcheck.proof.digits.typed import numbers
from kktcheck.proof.germs.bounds import Nonnegativity
from kktcheck.proof.germs.curves import check_curve
from kktcheck.proof.germs.orthant import MAX_DEPTH, Direct, OnGroup, Positivity
from kktcheck.proof.germs.resolution import BlowUps, LeadingForms, Resolution
from kktcheck.proof.germs.system import NodeSystem
from kktcheck.proof.rules import higher_order
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation, multiplier_conditions
from kktcheck.proof.witnesses.divergent_curves import escape
from kktcheck.proof.witnesses.forms import Charts, MeansInequality
from kktcheck.proof.witnesses.lifted_points import Cover, Lowered, face_of
from kktcheck.proof.witnesses.roots import Equations, Fit, FittedPoint, ProjectedPoint, RootPoint, StationaryPoint
from tests.support.rules import refuses
from tests.support.situations import at, curve, feasible, pair, vector

ONE, TINY = fmpq(1), fmpq(1, 10**100)
X, Y, TERMS = {(1, 0): ONE}, {(0, 1): ONE}, Direct("terms")
CIRCLE = "x + y", "x^2 + y^2 = 2"


def stationary(x, y, multipliers):
    return lambda point: StationaryPoint(point.form, pair(x, y), multipliers)


def root(working_set, guess, fixed, rows):
    return lambda point: RootPoint(Equations(point.form, working_set, None), list(map(arb, guess)), fixed, rows)


def fitted(x, is_foreign=False):
    def make(point):
        fit = Fit(point.form, [point.form.objective])
        return FittedPoint(fit, Point(point.form if is_foreign else fit.form, pair(x, 0)), ())

    return make


def lowered(*coordinates):
    def make(point):
        face = face_of(point).reformulation
        return Lowered(face, Point(face.form, list(map(fmpq, coordinates))))

    return make


def on_face(witness, weights):
    def make(point):
        face = face_of(point)
        return witness(face, face.point.jacobian_with_objective, weights)

    return make


def with_foreign_gradients(witness):
    return lambda point: witness(face_of(point), at("y").jacobian_with_objective, {})


def on_piece(point):
    piece = next(iter(Cover(point)))
    return ConicRelation(piece, piece.point.jacobian_with_objective, {})


def divergent(*solved):
    return lambda point: escape(point.form, [growth({}), growth({})], solved)


def along(*changes):
    def make(point):
        conditions = [(row.node, "=" if row.equality else "<=") for row in point.form.rows]
        return check_curve(NodeSystem(point, conditions), curve(*changes))

    return make


def resolved(precision, changes=(), argument=None):
    resolution = Resolution(changes, (1, 1), argument or LeadingForms(4, MeansInequality(0)))
    return lambda point: higher_order.higher_order_sufficient(
        point, feasible(point), precision, Transcript([ResolutionAnswer(resolution)])
    )


def nonnegative(*lists_of_steps, method="expanded", signs=()):
    answer = NonnegativityAnswer(Nonnegativity(method, signs, lists_of_steps))
    return lambda point: higher_order.nonnegative_terms(point, feasible(point), Transcript([answer]))


FALSE_DATA = [
    (CIRCLE, stationary(-1 + TINY, -1, {0: ONE / 2}), "does not solve"),
    (CIRCLE, stationary(-1, -1, {0: ONE / 2 + TINY}), "does not solve"),
    (CIRCLE, stationary(-2, -2, {0: ONE / 4}), "does not solve"),
    (["x"], stationary(0, 0, {OBJECTIVE: -ONE}), "no such constraints"),
    (CIRCLE, root((-1,), [1, 1], {1: ONE}, [0]), "no such equations"),
    (CIRCLE, root((0,), [1, 1, 1], {1: ONE, 2: ONE}, [0]), "other unknowns"),
    (CIRCLE, root((0,), [1, 1], {}, [0]), "not square"),
    ([*CIRCLE, "x = 2"], root((0, 1), [1, 1], {1: ONE}, [0]), "an equation fails"),
    (["(x - 1)^4"], fitted(2), "no fit"),
    (["(x - 1)^4", "x <= 3"], fitted(2, is_foreign=True), "another problem"),
    (["abs(x)"], lowered(1, 0, -1), "not feasible"),
    (["(x^2 + y^2)^(3/4)"], lowered(1, 1, 0), "need not be 0"),
    (["x", '"[[1 + x, 0], [0, y]] >> 0"'], lowered(-2, 0, 0), "not definite"),
    (["norm([x, y])"], on_piece, "no subgradients"),
    (["x"], with_foreign_gradients(ConicRelation), "other gradients"),
    (["x"], with_foreign_gradients(ConicDirection), "other gradients"),
    (["x"], on_face(ConicRelation, {OBJECTIVE: ONE}), "wrong constraints"),
    (["abs(x)"], on_face(ConicDirection, {5: ONE}), "wrong constraints"),
    (["x"], lambda point: multiplier_conditions(face_of(point)), "nothing to choose"),
    (["x", "x^2 = 4"], divergent((0, 0)), "cannot be solved for"),
    (["x", "x >= 1"], divergent(), "not feasible"),
    (["x", "x^2 + y^2 <= 0"], along({}, {}), "does not move"),
    (["x", "y = 0", "y + x^20 = 0"], along({1: 1}, {}), "dependent along the curve"),
    (["-x^4"], resolved(0), "no term is known"),
    (["x^2*y^2"], resolved(4, argument=BlowUps(Charts(()), [Resolution()] * 4)), "no term of the blow-up"),
    (["x^4 + y^4"], resolved(4, [[X]]), "other variables"),
    (["x^4 + y^4"], resolved(4, [[X | {(0, 0): ONE}, Y]]), "moves the origin"),
    (["x^4 + y^4"], resolved(4, [[X, X]]), "not invertible"),
    (["x^2"], nonnegative(), "one list of steps"),
    (["sin(x)"], nonnegative([TERMS], method="factors", signs=[0]), "not 1 or -1"),
    (["x^2"], nonnegative([OnGroup([])] * MAX_DEPTH + [TERMS] * (MAX_DEPTH + 1)), "too deeply"),
    (["x^2"], nonnegative([OnGroup([]), TERMS, Positivity(2, Resolution())]), "the polynomial is 0"),
    (["x^2 + y^2 + sin(x)^2 + sin(y)^2 + atan(x)^2"], nonnegative([Positivity(2, Resolution())]), "too many"),
]


@pytest.mark.parametrize(("problem", "make", "complaint"), FALSE_DATA)
def test_false_data(problem, make, complaint):
    refuses(complaint, make, at(*problem))


def test_true_equations_are_kept():
    point = stationary(-1, -1, {0: ONE / 2})(at(*CIRCLE))
    assert (point.binding, point.known_multipliers) == ((0,), vector(ONE / 2))
    assert point.opposite.known_multipliers == vector(-ONE / 2)


def test_a_projection_keeps_only_what_is_proved_of_shared_nodes():
    source = root((0,), [3**0.5, 0], {1: fmpq(0)}, [0])(at("x", "x^2 + y^2 = 3"))
    same = Face(source.form, Pattern(), [0]).form
    assert ProjectedPoint(same, source).value(0) == 0
    assert not ProjectedPoint(at("x", "x^2 + y^2 = 4").form, source).is_feasible


def test_a_coordinate_must_be_defined():
    refuses("not defined", numbers, [Coordinate(sympy.Integer(0), needs=((sympy.Integer(-1), "positive"),))])
