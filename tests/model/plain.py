"""Expressions as SymPy itself would build them, so that tests can compare and evaluate them."""

import sympy

from kktcheck.model.atoms import ELEMENTARY, ConstantSum, Determinant, InverseEntry, Pi, Power

_OWN = {ConstantSum: sympy.Add, Power: sympy.Pow, **{inert: getattr(sympy, name) for name, inert in ELEMENTARY.items()}}


def plain(expression):
    if not expression.args:
        return sympy.pi if isinstance(expression, Pi) else expression
    if isinstance(expression, Determinant | InverseEntry):
        square, *place = expression.args
        matrix = sympy.Matrix(square.side, square.side, [plain(entry) for entry in square.args])
        return matrix.inv()[tuple(place)] if place else matrix.det()
    return _OWN.get(type(expression), expression.func)(*map(plain, expression.args))
