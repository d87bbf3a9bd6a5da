"""Functions that SymPy holds but knows nothing about.

SymPy takes the sign of a constant from a few digits, and simplifies by it. So it is shown no constant that it could
evaluate, except products of roots of integers, whose signs follow from their form.
"""

import math
from functools import cache

import sympy
from sympy import Expr

from kktcheck.model.sympy_repairs import repair

repair()


class Inert(sympy.Function):  # type: ignore[misc]
    """An inert function stays as it was typed."""

    is_commutative = True

    def _eval_evalf(self, prec: int) -> None:
        """SymPy would look the class's name up in mpmath."""


@cache
def inert(name: str) -> type[Inert]:
    """Return the one class that stands for the function of this name in `kktcheck.model.functions`."""
    return type(name, (Inert,), {"__module__": __name__})


exp, log, XLogX = inert("exp"), inert("log"), inert("XLogX")


class Atom(Inert):
    """An atom is a function that `definition` spells in simpler ones."""

    def definition(self) -> Expr:
        raise NotImplementedError


class Pi(Atom):
    def definition(self) -> Expr:
        return sympy.pi


class ConstantSum(Atom):
    """This is a sum of constants, whose terms may cancel to any number of digits."""

    def definition(self) -> Expr:
        return self.args[0]


class Power(Atom):
    """This is a power whose exponent is not rational, or a root of an irrational constant."""

    def definition(self) -> Expr:
        return sympy.Pow(*self.args, evaluate=False)


class Maximum(Inert):
    """A maximum is the largest of its arguments. It is the one source of kinks."""


class Minimum(Atom):
    def definition(self) -> Expr:
        return -Maximum(*(-argument for argument in self.args))


class Absolute(Atom):
    def definition(self) -> Expr:
        return Maximum(self.args[0], -self.args[0])


class Huber(Atom):
    """The call is Huber(r, delta), for a constant delta > 0."""

    def definition(self) -> Expr:
        residual, delta = self.args
        return (residual**2 - Maximum(residual - delta, -residual - delta, 0) ** 2) / 2


class LogSumExp(Atom):
    def definition(self) -> Expr:
        return log(sympy.Add(*map(exp, self.args)))


class Norm(Atom):
    """The call is Norm(p, *entries), for a rational p >= 1 or `sympy.oo`."""

    def definition(self) -> Expr:
        p, *entries = self.args
        if p is sympy.oo:
            return Maximum(*entries, *(-entry for entry in entries))
        sizes = entries if p.is_even else map(Absolute, entries)
        return sympy.Add(*(size**p for size in sizes)) ** (1 / p)


class RealRoot(Inert):
    """RealRoot(k, *coefficients) is the k-th smallest distinct real root, from 1. The rational coefficients run from
    the highest power down.
    """


class Square(Inert):
    """The arguments are the entries of a square matrix, row by row."""

    @property
    def side(self) -> int:
        return math.isqrt(len(self.args))

    @property
    def is_symmetric(self) -> bool:
        return all(
            self.args[i * self.side + j] == self.args[j * self.side + i] for i in range(self.side) for j in range(i)
        )

    def less(self, other: "Square") -> "Square":
        return Square(*(a - b if b != 0 else a for a, b in zip(self.args, other.args, strict=True)))


class Determinant(Inert):
    """The one argument is a Square."""


class InverseEntry(Inert):
    """InverseEntry(square, i, j) is an entry of the inverse, with rows and columns counted from 0."""
