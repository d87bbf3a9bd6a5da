"""The multipliers that the witness of a KKT point holds."""

from kktcheck.arithmetic.linear.symmetric import side_of
from kktcheck.arithmetic.linear.vectors import dot
from kktcheck.arithmetic.numbers.real import ZERO, Number
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.proof.witnesses.conic import ConicRelation, matrix_multiplier
from kktcheck.proof.witnesses.tucker import TuckerCertificate


def multiplier_side(row: StandardConstraint, convention: str) -> int:
    return -1 if row.equality and convention == "minus" else 1


def multipliers_in(form: StandardForm, witness: TuckerCertificate | ConicRelation) -> list[list[Number]]:
    """For each constraint: its multiplier, or the entries of its matrix row by row."""
    weights, result = witness.multipliers if isinstance(witness, TuckerCertificate) else witness.weights, []
    for index, row in enumerate(form.rows):
        if row.matrix is None:
            result.append([weights.get(index, ZERO)])
        elif isinstance(witness, TuckerCertificate):
            result.append([ZERO] * side_of(len(row.matrix.children)) ** 2)
        else:
            result.append([dot(entry, weights) for entry in matrix_multiplier(witness.face, row.matrix)])
    return result
