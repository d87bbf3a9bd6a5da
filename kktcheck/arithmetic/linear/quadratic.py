"""The sign of a quadratic form, on a whole space or on an orthant."""

import heapq
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from flint import arb, arb_mat, ctx, fmpq

from kktcheck.arithmetic.linear.elimination import kernel
from kktcheck.arithmetic.linear.vectors import (
    Matrix,
    Vector,
    add_to,
    all_rational,
    ball_matrix,
    combination,
    dot,
    enclosed,
    restrict,
    row_products,
    scaled,
    times,
)
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Scalar, enclose, evident_sign, sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

LARGE = 400
"""From this many entries off the diagonal, floats guess the answer and balls check it."""


LONG = 200
"""Past this many rows, a sparse form is tried in balls before it is eliminated exactly."""
MANY = 40
_last: list[tuple[Matrix, "Signs | None"]] = []


@dataclass
class LDL:
    """This is the form as sum(d * (x[i] + row .

    x)^2), with every d > 0, plus the form `rest` in the other variables.
    """

    rest: Matrix
    squares: list[tuple[int, Scalar, Vector]] = field(default_factory=list)

    def live_row(self, index: int) -> Vector:
        """An entry in an eliminated column is 0, though not evidently: its mirror image had cancelled."""
        self.rest[index] = {j: x for j, x in self.rest[index].items() if j in self.rest}
        return self.rest[index]

    def take(self, index: int) -> None:
        """Complete the square of a variable whose diagonal entry is positive."""
        check_time()
        row = self.live_row(index)
        del self.rest[index]
        pivot = row.pop(index)
        unit = scaled(row, ONE / pivot)
        for j, entry in row.items():
            self.rest[j].pop(index, None)
            add_to(self.rest[j], -entry, unit)
        self.squares.append((index, pivot, unit))

    def extend(self, vector: Vector) -> Vector:
        """Give the eliminated variables the values that make their squares vanish."""
        vector = dict(vector)
        for index, _, row in reversed(self.squares):
            add_to(vector, -ONE, {index: dot(row, vector)})
        return vector

    def copy(self) -> "LDL":
        return LDL({i: dict(row) for i, row in self.rest.items()}, list(self.squares))


def complete_squares(form: Matrix, among: Collection[int]) -> LDL:
    """Take out every positive square in these variables. Completing one never makes another diagonal grow."""
    result = LDL(form).copy()
    for test in (evident_sign, _sign_if_provable):
        for index in sorted((i for i in among if i in result.rest), key=lambda i: len(result.rest[i])):
            if test(result.rest[index].get(index, ZERO)) == 1:
                result.take(index)
    return result


def is_positive_in_balls(form: Matrix) -> bool:
    """Prove by elimination in balls that the form is positive definite. False proves nothing.

    The shortest row goes first. Its radii move to the diagonal, where they only lower the form, and never grow.
    """
    squares = LDL({i: enclosed(row) for i, row in form.items()})
    rest = squares.rest
    queue = sorted((len(row), i) for i, row in rest.items())
    while queue:
        length, i = heapq.heappop(queue)
        if i not in rest or length != len(rest[i]):
            continue
        row = squares.live_row(i)
        others = [j for j in row if j != i]
        for j in others:
            radius, row[j] = enclose(row[j]).rad(), enclose(row[j]).mid()
            for k in (i, j):
                rest[k][k] = rest[k].get(k, ZERO) - radius
        row[i] = enclose(row.get(i, ZERO)).lower()
        if not row[i] > 0:
            return False
        squares.take(i)
        for j in others:
            heapq.heappush(queue, (len(rest[j]), j))
    return not rest


def _sign_if_provable(number: Scalar) -> int | None:
    try:
        return sign(number)
    except Undecided:
        return None


@dataclass(frozen=True)
class Signs:
    """This holds a vector at which the form is negative or, if there is none, vectors at which it is 0.

    Every zero is a combination of `zeros`.
    """

    negative: Vector | None = None
    zeros: tuple[Vector, ...] = ()

    @property
    def is_positive(self) -> bool:
        return self.negative is None and not self.zeros


def form_signs(form: Matrix, nonnegative: Collection[int] = ()) -> Signs:
    """Return the form's signs over the vectors whose listed coordinates are nonnegative. Each variable needs a row."""
    for i, row in form.items():
        if evident_sign(row.get(i, ZERO)) == -1:
            return Signs({i: ONE})
    if is_long_and_sparse(form) and is_positive_in_balls(form):  # Exact pivots would gain digits with each row.
        return Signs()
    if is_crowded(form):
        guessed = large_form_signs(form)
        if guessed is not None and (not nonnegative or guessed.is_positive):
            return guessed
    free = [i for i in form if i not in nonnegative]
    reduced = complete_squares(form, free)
    zeros: list[Vector] = []
    flat = sorted(
        (i for i in free if i in reduced.rest), key=lambda i: evident_sign(reduced.rest[i].get(i, ZERO)) != -1
    )
    for i in flat:
        side = sign(reduced.rest[i].get(i, ZERO))
        if side:
            if side > 0:
                raise Undecided("a square could not be completed")
            return Signs(reduced.extend({i: ONE}))
        descent = _leave_zero(reduced.rest, {i: ONE}, nonnegative=())
        if descent is not None:
            flipped = any(sign(descent[j]) < 0 for j in descent if j in nonnegative)
            return Signs(reduced.extend(scaled(descent, -ONE) if flipped else descent))
        zeros.append({i: ONE})
    orthant = {
        i: {j: x for j, x in row.items() if j in nonnegative} for i, row in reduced.rest.items() if i in nonnegative
    }
    for side, vector in _orthant_candidates(orthant):
        descent = vector if side else _leave_zero(orthant, vector, nonnegative)
        if descent is not None:
            return Signs(reduced.extend(descent))
        zeros.append(vector)
    return Signs(None, tuple(map(reduced.extend, zeros)))


def signs_on(form: Matrix, generators: Sequence[Vector], nonnegative: Collection[int] = ()) -> Signs:
    """Return the signs in the generators' coordinates. With many the form is dense there, so a few are tried alone."""
    if len(generators) > MANY:
        for k in range(0, len(generators), len(generators) // 8):
            rows = {i: form.get(i, {}) for i in generators[k]}
            if evident_sign(dot(generators[k], row_products(rows, generators[k]))) == -1:
                return Signs({k: ONE})
    return form_signs(restrict(form, generators), nonnegative)


def _leave_zero(form: Matrix, zero: Vector, nonnegative: Collection[int]) -> Vector | None:
    """Return a negative vector beside a zero of the form at which its slope is not 0."""
    for j, slope in times(form, zero).items():
        side = sign(slope)
        if side < 0 or (side > 0 and j not in nonnegative):
            diagonal = form[j].get(j, ZERO)
            step = -slope / diagonal if sign(diagonal) > 0 else fmpq(-side)
            return combination([(ONE, zero), (step, {j: ONE})])
    return None


def _orthant_candidates(form: Matrix) -> Iterator[tuple[int, Vector]]:
    """Return nonnegative vectors with the sign (0 or -1) of the form there.

    By Cottle, Habetler and Lemke, a smallest set of variables on which the form is not positive has a positive
    definite form without its last variable. So it is enough to grow definite sets, one variable at a time.
    """
    form = dict(form)
    while idle := [i for i, row in form.items() if all(sign(x) >= 0 for j, x in row.items() if j in form)]:
        for i in idle:
            if sign(form.pop(i).get(i, ZERO)) == 0:
                yield 0, {i: ONE}
    form = {i: {j: x for j, x in row.items() if j in form} for i, row in form.items()}
    if not complete_squares(form, form).rest:
        return
    stack = [(LDL(form), -1)]
    while stack:
        squares, last = stack.pop()
        for i in (i for i in squares.rest if i > last):
            side = sign(squares.rest[i].get(i, ZERO))
            if side > 0:
                grown = squares.copy()
                grown.take(i)
                stack.append((grown, i))
            elif all(sign(x) >= 0 for x in squares.extend({i: ONE}).values()):
                yield side, squares.extend({i: ONE})


def is_crowded(form: Matrix) -> bool:
    return sum(map(len, form.values())) > LARGE + 4 * len(form)


def is_long_and_sparse(form: Matrix) -> bool:
    """Tell whether the form has many rows, and so few entries or so narrow a band that elimination stays cheap."""
    if len(form) <= LONG:
        return False
    return not is_crowded(form) or sum((i - min(row, default=i)) ** 2 for i, row in form.items()) <= len(form) ** 2


def large_form_signs(form: Matrix) -> Signs | None:
    """Several rules ask about the same Hessian in turn, so the last rational one is remembered."""
    if not all_rational(form.values()):
        return _guessed_signs(form, [])
    if not _last or _last[0][0] != form:
        found = _guessed_signs(form, [])
        if found is None and list(form) == list(range(len(form))):
            found = _guessed_signs(form, kernel(list(form.values()), len(form)))
        _last[:] = [({i: dict(row) for i, row in form.items()}, found)]
    return _last[0][1]


def _guessed_signs(form: Matrix, zeros: Sequence[Vector]) -> Signs | None:
    """Floats diagonalise the form, off a known part of its kernel. Then it is diagonally dominant, or negative."""
    import numpy

    indices = sorted(set(form) - {next(iter(zero)) for zero in zeros})
    balls = ball_matrix([form[i] for i in indices], indices)
    with numpy.errstate(all="ignore"):
        floats = numpy.array([*map(float, balls.entries())]).reshape(len(indices), len(indices))
        scale = 1 / numpy.sqrt(numpy.where(floats.diagonal() > 0, floats.diagonal(), 1.0))
        floats = floats * scale * scale[:, None]
    if not indices or not numpy.isfinite(floats).all():
        return None
    values, vectors = numpy.linalg.eigh(floats)
    vectors = vectors * scale[:, None]
    if values[0] <= 0:
        guess = {i: arb(x).fmpq() for i, x in zip(indices, vectors[:, 0].tolist(), strict=True)}
        try:
            return Signs(guess) if sign(dot(guess, row_products(form, guess))) < 0 else None
        except Undecided:
            return None
    change = arb_mat((vectors / numpy.sqrt(values)).tolist())
    with ctx.workprec(96):
        nearly_unit = (change.transpose() * balls * change).tolist()
    dominant = all(2 * row[i] > enclose(sum(map(abs, row))) for i, row in enumerate(nearly_unit))
    return Signs(None, tuple(zeros)) if dominant else None
