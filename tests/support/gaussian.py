"""exp(-x^2) as a function of its own, which is neither monotone nor convex."""

from flint import fmpq

from kktcheck.arithmetic.intervals import Range
from kktcheck.arithmetic.numbers import functions as fn
from kktcheck.arithmetic.numbers.real import ZERO
from kktcheck.model.functions.base import EVEN, REALS, UNKNOWN, AnalyticFunction, Notation


class SilentGaussian(AnalyticFunction):
    """It claims as little as a function may."""

    name = "gaussian"
    notation = Notation(r"\operatorname{gaussian}", sympy=None)
    domain = REALS
    grows_exponentially = False
    range = Range()
    has_open_range = is_log_convex = has_log_concave_derivative = is_meromorphic = False
    parity = UNKNOWN

    def taylor(self, x, order):
        g = [ZERO, fn.exp(-fn.power(x, 2))]
        for k in range(1, order + 1):
            g.append((x * g[-1] + g[-2]) * fmpq(-2, k))
        return g[1:]

    def derivative(self, u, y):
        return u * y * -2

    def floats(self, x, np):
        return np.exp(-x * x)

    def monotonicity(self, x):
        return UNKNOWN

    def curvature(self, x):
        return UNKNOWN

    def asymptotic(self, x):
        return None

    def axioms(self, u, y, others):
        return []


class Gaussian(SilentGaussian):
    """The same function, with its range and the sides on which it rises and falls."""

    range = Range(ZERO, fmpq(1))
    parity = EVEN

    def monotonicity(self, x):
        return -x.side


GAUSSIAN = Gaussian()
