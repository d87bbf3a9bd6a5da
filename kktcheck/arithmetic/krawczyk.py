"""Krawczyk's operator: it proves that a box holds exactly one root of a square system, or none."""

from collections.abc import Callable, Sequence

from flint import arb, arb_mat, ctx

from kktcheck.arithmetic.linear.elimination import Solver
from kktcheck.arithmetic.linear.vectors import Vector, ball_matrix, enclosed
from kktcheck.arithmetic.numbers.real import Scalar, enclose
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

System = Callable[[Sequence[arb]], tuple[list[Scalar], Callable[[], list[Vector]]]]
"""A system encloses a smooth map over a box: its values, and on request its Jacobian's rows."""


SPARSE = 100


def is_sparse(rows: Sequence[Vector]) -> bool:
    """Return whether the matrix is large, with only a few entries in most rows."""
    return len(rows) > SPARSE and sum(map(len, rows)) < 8 * len(rows)


def approximate_inverse(matrix: arb_mat) -> arb_mat:
    size = matrix.nrows()
    try:
        identity = ball_matrix([{i: arb(1)} for i in range(size)], range(size))
        return matrix.mid().solve(identity, algorithm="approx").mid()
    except ZeroDivisionError:
        raise Undecided("the system is singular") from None


def krawczyk_operator(
    system: System, box: Sequence[arb], inverse: arb_mat | None = None
) -> tuple[list[arb], arb_mat | None]:
    """Return a box that holds every root in `box`, and the preconditioner that gave it."""
    check_time()
    centre = [ball.mid() for ball in box]
    rows = system(box)[1]()
    if is_sparse(rows):
        # The interval Newton operator, which proves as much and needs no inverse. Exact rows would gain digits.
        solver = Solver([enclosed(row) for row in rows])
        change = solver.solve({i: enclose(value) for i, value in enumerate(system(centre)[0])})
        return [mid - change.get(i, 0) for i, mid in enumerate(centre)], None
    jacobian = ball_matrix(rows, range(len(box)))
    inverse = approximate_inverse(jacobian) if inverse is None else inverse
    residual = arb_mat([[enclose(value)] for value in system(centre)[0]])
    offset = arb_mat([[ball - mid] for ball, mid in zip(box, centre, strict=True)])
    step = (_contraction(inverse, jacobian) * offset - inverse * residual).entries()
    return [mid + change for mid, change in zip(centre, step, strict=True)], inverse


def _contraction(inverse: arb_mat, jacobian: arb_mat) -> arb_mat:
    result = -(inverse * jacobian)
    for i in range(result.nrows()):
        result[i, i] += 1
    return result


def is_injective(system: System, box: Sequence[arb]) -> bool:
    """Return whether the box is proved to hold at most one root: a power of the contraction has a norm below 1."""
    jacobian = ball_matrix(system(box)[1](), range(len(box)))
    rows = _contraction(approximate_inverse(jacobian), jacobian).tolist()
    sizes = arb_mat([[entry.abs_upper() for entry in row] for row in rows])
    return all(sum(row) < 1 for row in (sizes**16).tolist())


def _proved_box(system: System, centre: Sequence[arb]) -> list[arb]:
    found, inverse = krawczyk_operator(system, centre)
    for _ in range(4):
        slack = [16 * (abs(k - mid) + abs(mid) * arb((1, -ctx.prec))) for k, mid in zip(found, centre, strict=True)]
        box = [arb(mid, (r + arb((1, -4 * ctx.prec))).upper()) for mid, r in zip(centre, slack, strict=True)]
        found, _ = krawczyk_operator(system, box, inverse)
        if all(k.is_finite() and ball.contains_interior(k) for ball, k in zip(box, found, strict=True)):
            return found
    raise Undecided("no root could be proved")


class Root:
    """This is the one root of a system near an accurate guess. The constructor raises Undecided if the proof fails."""

    def __init__(self, system: System, guess: Sequence[arb]) -> None:
        self._system, self._bits, self._spare = system, ctx.prec, 0
        centre = [ball.mid() for ball in guess]
        try:
            self._box = _proved_box(system, centre)
        except Undecided:
            if len(centre) <= SPARSE or not is_sparse(system(centre)[1]()):
                raise
            # Elimination in balls loses a bit or so with each link of a chain, though their midpoints stay right.
            self._spare = 2 * len(centre)
            with ctx.workprec(self._bits + self._spare):
                for _ in range((ctx.prec // 100).bit_length()):
                    centre = [ball.mid() for ball in krawczyk_operator(system, centre)[0]]
                self._box = _proved_box(system, centre)

    def enclosure(self, bits: int) -> list[arb]:
        while self._bits < bits:
            self._bits = 3 * self._bits // 2
            with ctx.workprec(self._bits + self._spare):
                self._box = krawczyk_operator(self._system, self._box)[0]
        return self._box
