"""The multipliers that the witness of a KKT point holds."""

from kktcheck.algebra.symmetric import side_of
from kktcheck.algebra.vectors import dot
from kktcheck.calculus.standard_form import Row, StandardForm
from kktcheck.numbers.real import ZERO, Number
from kktcheck.proof.balance import Balance
from kktcheck.proof.conic import ConicRelation, matrix_multiplier


def multiplier_side(row: Row, convention: str) -> int:
    return -1 if row.equality and convention == "minus" else 1


def multipliers_in(form: StandardForm, witness: Balance | ConicRelation) -> list[list[Number]]:
    """For each constraint: its multiplier, or the entries of its matrix row by row."""
    weights, result = witness.multipliers if isinstance(witness, Balance) else witness.weights, []
    for index, row in enumerate(form.rows):
        if row.matrix is None:
            result.append([weights.get(index, ZERO)])
        elif isinstance(witness, Balance):
            result.append([ZERO] * side_of(len(row.matrix.children)) ** 2)
        else:
            result.append([dot(entry, weights) for entry in matrix_multiplier(witness.face, row.matrix)])
    return result
