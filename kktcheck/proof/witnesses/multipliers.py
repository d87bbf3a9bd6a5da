"""The multipliers that the witness of a KKT point holds."""

from kktcheck.arithmetic.linear.vectors import dot
from kktcheck.arithmetic.numbers.real import ZERO, Number
from kktcheck.model.standard_form import StandardConstraint
from kktcheck.proof.witnesses.conic import ConicRelation, matrix_multiplier


def multiplier_side(row: StandardConstraint, convention: str) -> int:
    return -1 if row.equality and convention == "minus" else 1


def multipliers_in(relation: ConicRelation) -> list[list[Number]]:
    """Return each constraint's multiplier, or the entries of its matrix row by row."""
    face, weights, result = relation.face, relation.weights, []
    for index, row in enumerate(face.source.form.rows):
        if row.matrix is None:
            result.append([weights.get(index, ZERO)])
        else:
            result.append([dot(entry, weights) for entry in matrix_multiplier(face, row.matrix)])
    return result
