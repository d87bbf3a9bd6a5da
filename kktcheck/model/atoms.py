"""Functions that SymPy lacks, or that it would simplify by comparing floats."""

import sympy
from sympy import Expr


class Atom(sympy.Function):  # type: ignore[misc]
    """A function that stays as typed. `definition` spells it in simpler ones."""

    is_commutative = True

    def definition(self) -> Expr:
        raise NotImplementedError


class Maximum(sympy.Function):  # type: ignore[misc]
    """The largest argument: the one source of kinks."""

    is_commutative = True


class XLogX(sympy.Function):  # type: ignore[misc]
    """x*log(x), which is 0 at 0."""

    is_commutative = True

    def fdiff(self, argindex: int = 1) -> Expr:
        return sympy.log(self.args[0]) + 1


class Minimum(Atom):
    def definition(self) -> Expr:
        return -Maximum(*(-argument for argument in self.args))


class Absolute(Atom):
    def definition(self) -> Expr:
        return Maximum(self.args[0], -self.args[0])


class Huber(Atom):
    """huber(r, delta), for a constant delta > 0."""

    def definition(self) -> Expr:
        residual, delta = self.args
        return (residual**2 - Maximum(residual - delta, -residual - delta, 0) ** 2) / 2


class LogSumExp(Atom):
    def definition(self) -> Expr:
        return sympy.log(sympy.Add(*map(sympy.exp, self.args)))


class Norm(Atom):
    """Norm(p, *entries), for a rational p >= 1 or `sympy.oo`."""

    def definition(self) -> Expr:
        p, *entries = self.args
        if p is sympy.oo:
            return Maximum(*entries, *(-entry for entry in entries))
        sizes = entries if p.is_even else map(Absolute, entries)
        return sympy.Add(*(size**p for size in sizes)) ** (1 / p)


class RealRoot(sympy.Function):  # type: ignore[misc]
    """RealRoot(k, *coefficients): the k-th smallest distinct real root, from 1. The rational coefficients run from
    the highest power down.
    """

    is_commutative = True
