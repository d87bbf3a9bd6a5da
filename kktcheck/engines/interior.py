"""A floating-point guess at the optimum of a convex problem, by a primal-dual interior-point method."""

from collections.abc import Sequence
from typing import Any

from flint import arb, ctx

from kktcheck.algebra.vectors import Vector
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided
from kktcheck.calculus.evaluate import BallEvaluation
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.numbers.real import ONE, enclose

STEPS = 120
DIVERGED = 1e30


def interior_point(form: StandardForm, start: Sequence[float]) -> list[float]:
    """The start must be inside the domain, and need not be feasible."""
    import numpy

    size, rows = form.size, form.rows
    signed = numpy.array([not row.equality for row in rows], dtype=bool)

    def table(vectors: Sequence[Vector]) -> Any:
        result = numpy.zeros((len(vectors), size))
        for i, vector in enumerate(vectors):
            result[i, list(vector)] = [float(enclose(x)) for x in vector.values()]
        return result

    def inside(x: Any) -> BallEvaluation | None:
        at = BallEvaluation([arb(v) for v in x.tolist()])
        try:
            if all(limit.sign == "nonzero" or enclose(at.value(limit.node)) > 0 for limit in form.domain):
                return at
        except Undecided:
            pass
        return None

    x, at = numpy.array(start, dtype=float), inside(numpy.array(start, dtype=float))
    curved = [i for i, row in enumerate(rows) if row.node.degree not in (0, 1)]
    y, slack, jacobian, offsets = signed * 1.0, numpy.ones(len(rows)), None, None
    with ctx.workprec(64), numpy.errstate(all="ignore"):
        for _ in range(STEPS):
            check_time()
            if at is None or not abs(x).max() < DIVERGED:
                raise Undecided("the interior-point method diverged")
            if jacobian is None:
                jacobian = table([at.gradient(row.node) for row in rows])
                offsets = numpy.array([float(enclose(at.value(row.node))) for row in rows]) - jacobian @ x
                slack = numpy.maximum(-(jacobian @ x + offsets), 1)
            values = jacobian @ x + offsets
            values[curved] = [float(enclose(at.value(rows[i].node))) for i in curved]
            jacobian[curved] = table([at.gradient(rows[i].node) for i in curved])
            slope = table([at.gradient(form.objective)])[0]
            hessian = table(
                list(at.hessian([(ONE, form.objective), *((arb(y[i]), rows[i].node) for i in curved)]).values())
            )
            gap, scale = (y * slack)[signed].sum() / max(signed.sum(), 1), 1 + abs(slope).max()
            residual = numpy.r_[slope + y @ jacobian, values + slack * signed]
            if gap < 1e-13 * scale and abs(residual).max() < 1e-9 * scale:
                break
            target = numpy.where(signed, 0.15 * gap / y - slack, 0)
            bend = numpy.diag(numpy.where(signed, slack / y, 1e-12))
            matrix = numpy.block([[hessian + 1e-10 * numpy.eye(size), jacobian.T], [jacobian, -bend]])
            try:
                step = numpy.linalg.solve(matrix, -residual - numpy.r_[numpy.zeros(size), target])
            except numpy.linalg.LinAlgError:
                break
            dx, dy = step[:size], step[size:]
            ds = (target - bend @ dy) * signed
            length = 1 / max([1.0, *(-dy / y / 0.95)[signed], *(-ds / slack / 0.95)[signed]])
            while length > 1e-12 and inside(x + 1.1 * length * dx) is None:
                length /= 2
            x, y, slack = x + length * dx, y + length * dy, slack + length * ds
            at = inside(x)
    if not numpy.isfinite(x).all():
        raise Undecided("the interior-point method diverged")
    return [float(v) for v in x]
