import math

import pytest
import sympy
from flint import arb

from kktcheck.arithmetic.numbers.real import ONE, ZERO, enclose
from kktcheck.base.errors import Undefined
from kktcheck.model.calculus.evaluate import BallEvaluation, SeriesEvaluation
from kktcheck.model.calculus.lines import Line, line
from kktcheck.model.point import OBJECTIVE
from tests.support.oracles import agrees, expression
from tests.support.situations import at, vector

pytestmark = pytest.mark.usefixtures("exact")

X, Y, T = sympy.symbols("x y t")
NAMES = ("sqrt", "exp", "log", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh")
SMOOTH = [f"{name}(x*y)" for name in NAMES] + ["x^y", "2^x*y", "x^pi*y", "x^(-3/2)/y", "x*y*(x - y)^3", "x*log(x)*y"]
# At the point, which is (1/3, sqrt(2)), each of these is the expression beside it.
PIECES = {
    "abs(x^2 - y)": "y - x^2",
    "max(x, y^2, 1)": "y^2",
    "min(x^3, y)": "x^3",
    "huber(x*y, 1)": "(x*y)^2/2",
    "huber(-y^3, 1)": "y^3 - 1/2",
    "logsumexp([x, y])": "log(exp(x) + exp(y))",
    "norm([x, y])": "sqrt(x^2 + y^2)",
    "norm([x, -y], 3)": "(x^3 + y^3)^(1/3)",
}
HERE = {X: sympy.Rational(1, 3).evalf(70), Y: sympy.sqrt(2).evalf(70)}


@pytest.mark.parametrize("text", [*SMOOTH, *PIECES])
def test_values_and_derivatives_agree_with_sympy(text):
    point, f = at(text, x="1/3", y="sqrt(2)"), expression(PIECES.get(text, text))
    node, gradient, hessian = point.node(OBJECTIVE), point.gradient(OBJECTIVE), point.hessian({OBJECTIVE: ONE})
    assert agrees(point.value(OBJECTIVE), f.xreplace(HERE))
    for i, u in enumerate((X, Y)):
        assert agrees(gradient.get(i, ZERO), f.diff(u).xreplace(HERE))
        assert all(agrees(hessian[i].get(j, ZERO), f.diff(u, v).xreplace(HERE)) for j, v in enumerate((X, Y)))

    box = BallEvaluation([enclose(x) + arb(0.0009, 0.001) for x in point.coordinates])
    assert enclose(box.value(node)).contains(enclose(point.value(OBJECTIVE)))
    assert all(enclose(box.gradient(node)[i]).contains(enclose(slope)) for i, slope in gradient.items())


@pytest.mark.parametrize("text", [*(f"{name}(x)" for name in NAMES), "x*log(x)", "x^(-2)", "x^(5/3)", "x^4"])
def test_taylor_coefficients_agree_with_sympy(text):
    point, derivative = at(text, x="1/3"), expression(text)
    terms = SeriesEvaluation(point.at, line(point, vector(-2), 6)).change(point.node(OBJECTIVE)).terms()
    for k in range(1, 7):
        derivative = derivative.diff(X)
        assert agrees(terms.get((k,), ZERO), derivative.xreplace(HERE) * (-2) ** k / math.factorial(k))


@pytest.mark.parametrize("text", ["abs(x)", "max(x, y)", "sqrt(x)", "x*log(x)", "asin(x + 1)", "norm([x, y])"])
def test_no_gradient_is_given_at_a_kink_or_an_edge(text):
    with pytest.raises(Undefined):
        at(text).gradient(OBJECTIVE)


@pytest.mark.parametrize(
    ("text", "lead"),
    [("sin(x)^20 + y", (20, 1)), ("-6*(sin(x) - x)", (3, 1)), ("sin(x)^2 + cos(x)^2", None), ("x*y", None)],
)
def test_the_leading_term_along_a_line(text, lead):
    point = at(text)
    assert Line(point, vector(1, 0)).leading_term(point.node(OBJECTIVE)) == lead
