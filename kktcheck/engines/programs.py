"""A guess at the solution of a linear or convex quadratic program, from HiGHS."""

from collections.abc import Sequence

from kktcheck.algebra.vectors import Matrix, Vector
from kktcheck.base.budget import seconds_left
from kktcheck.numbers.real import ZERO, Scalar, enclose


def solve_program(hessian: Matrix, slope: Vector, rows: Sequence[tuple[Vector, Scalar, bool]]) -> list[float] | None:
    """Each row is (a, b, equality), for a . x <= b or a . x = b."""
    import highspy
    import numpy

    def floats(entries: Sequence[Scalar]) -> list[float]:
        return [float(enclose(x)) for x in entries]

    size, program = len(hessian), highspy.Highs()
    program.setOptionValue("output_flag", False)
    program.setOptionValue("time_limit", max(0.01, min(seconds_left() / 2, 1e6)))
    program.addVars(size, numpy.full(size, -numpy.inf), numpy.full(size, numpy.inf))
    program.changeColsCost(size, numpy.arange(size), numpy.array(floats([slope.get(i, ZERO) for i in range(size)])))
    for normal, bound, equality in rows:
        (top,) = floats([bound])
        program.addRow(top if equality else -numpy.inf, top, len(normal), list(normal), floats(list(normal.values())))
    lower = [sorted((j, x) for j, x in hessian[i].items() if j >= i) for i in range(size)]
    entries = [entry for column in lower for entry in column]
    if entries:
        starts = numpy.cumsum([0] + [len(column) for column in lower[:-1]])
        program.passHessian(size, len(entries), 1, starts, [j for j, _ in entries], floats([x for _, x in entries]))
    program.run()
    if program.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    solution: list[float] = list(program.getSolution().col_value)
    return solution if numpy.isfinite(solution).all() else None
