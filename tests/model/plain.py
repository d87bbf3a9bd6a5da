"""Expressions as SymPy itself would build them, so that tests can compare and evaluate them."""

import sympy

from kktcheck.model.atoms import ConstantSum, Determinant, InverseEntry, Pi, Power
from kktcheck.model.functions import FUNCTIONS, NOTATIONS

_OWN = {FUNCTIONS[name].atom: getattr(sympy, notation.sympy) for name, notation in NOTATIONS.items() if notation.sympy}
_OWN |= {ConstantSum: sympy.Add, Power: sympy.Pow}


def plain(expression):
    if not expression.args:
        return sympy.pi if isinstance(expression, Pi) else expression
    if isinstance(expression, Determinant | InverseEntry):
        square, *place = expression.args
        matrix = sympy.Matrix(square.side, square.side, [plain(entry) for entry in square.args])
        return matrix.inv()[tuple(place)] if place else matrix.det()
    return _OWN.get(type(expression), expression.func)(*map(plain, expression.args))
