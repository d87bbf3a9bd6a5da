"""From a numerical root to points that are exact, or proved to exist. The caller checks each and takes the first."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from flint import arb, ctx, fmpq

from kktcheck.arithmetic.krawczyk import SPARSE, is_sparse
from kktcheck.arithmetic.linear.elimination import solve
from kktcheck.arithmetic.linear.vectors import Vector, all_rational
from kktcheck.arithmetic.numbers.ball import guess_rational, midpoint, simplest_between
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number, enclose
from kktcheck.base.budget import budget, check_time, seconds_left
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.fact import Rejected
from kktcheck.proof.witnesses.roots import Equations, RootPoint, StationaryPoint
from kktcheck.search.engines.newton import Approximation, find_root, independent
from kktcheck.search.engines.recognition import recognise

BITS = 200
SEARCH_BITS = 288
"""The precision at which Newton's method reaches BITS good bits."""
MANY_BITS = 1200
"""For a point of a family, whose algebraic coordinates are as long as the rationals that pin it."""
MAX_DEGREE = 8
MAX_EXACT_BITS = 10_000_000
"""Each unknown of a chain of n linear equations has digits in proportion to n. Past this total, it is enclosed."""


def short_rational(value: arb, spacing: arb) -> fmpq:
    return simplest_between(midpoint(value - spacing), midpoint(value + spacing))


def pinned_root(
    equations: Equations, start: Sequence[arb], scales: Sequence[arb], pins: Mapping[int, Number], bits: int, steps: int
) -> Approximation:
    """Run Newton's method in the unknowns that are not pinned."""
    if not pins:
        return find_root(equations.evaluate, start, scales, bits, steps)
    count = len(start)
    free = [j for j in range(count) if j not in pins]
    found = find_root(equations.part(count, pins), [start[j] for j in free], [scales[j] for j in free], bits, steps)
    values = {j: enclose(x, ctx.prec) for j, x in pins.items()} | dict(zip(free, found.values, strict=True))
    return Approximation([values[j] for j in range(count)], found.bits)


def exact_points(
    equations: Equations,
    found: Approximation,
    scales: Sequence[arb],
    spacing: arb,
    fixed: Mapping[int, Number] | None = None,
) -> Iterator[Point]:
    """Unknowns that the equations leave open move by at most `spacing` times their scale, to short rationals.

    The `fixed` coordinates keep the values given.
    """
    search = _Search(equations, scales, spacing, fixed or {})
    for way in search.ways(found):
        check_time()
        try:
            point = way()
        except Undecided:
            continue
        if point is not None:
            yield point


def regular_point(equations: Equations, guess: Sequence[arb]) -> RootPoint:
    """Of a regular KKT system. Coordinates that rest on a bound keep their exact values."""
    pinned: dict[int, Number] = {}
    rows = set(range(len(guess)))
    for k, node in enumerate(equations.form.rows[i].node for i in equations.working_set):
        term = node.children[0] if node.kind == "sum" and len(node.children) == 1 else node
        if term.kind == "variable" and term.index not in pinned:
            pinned[term.index] = ZERO if term is node else -node.offset / node.weights[0]
            rows.remove(k)
    return RootPoint(equations, guess, pinned, sorted(rows))


def stationary_point(form: StandardForm, coordinates: Sequence[Number], multipliers: Vector) -> Point:
    """Proves a proposed solution of a KKT system exactly or, where that is out of reach, as the one root in a box."""
    if is_symbolic():
        return StationaryPoint(form, coordinates, multipliers)
    try:
        with budget(seconds_left() / 4):  # The other solutions need their time too.
            return StationaryPoint(form, coordinates, multipliers)
    except (Rejected, Undefined):
        raise
    except Undecided:
        guess = [enclose(x, SEARCH_BITS) for x in (*coordinates, *multipliers.values())]
        return regular_point(Equations(form, tuple(multipliers)), guess)


class _Search:
    def __init__(self, equations: Equations, scales: Sequence[arb], spacing: arb, fixed: Mapping[int, Number]) -> None:
        self.equations, self.scales, self.spacing, self.fixed = equations, scales, spacing, fixed
        self.form, self.count = equations.form, len(scales)

    def ways(self, found: Approximation) -> Iterator[Callable[[], Point | None]]:
        stationary = self.equations.weight is not None
        if stationary:
            yield lambda: self._recognised(found, 2)
        if self.equations.is_linear:
            if stationary and not self.fixed and found.bits >= BITS and self._may_be_long(found):
                yield lambda: regular_point(self.equations, found.values)
            yield lambda: self._linear(found)
            return
        if found.bits >= BITS:
            if stationary and not self.fixed:
                yield lambda: regular_point(self.equations, found.values)
            pins, settled = self._pin_open_unknowns(found)
            if settled.bits >= BITS:
                if pins:
                    yield lambda: self._recognised(settled, 2)
                yield lambda: self._proved(settled, pins)
                yield lambda: self._proved(settled, self._rationals(settled) | pins)
                if pins and stationary:
                    yield lambda: self._recognised(self._solved(settled, pins, MANY_BITS), MAX_DEGREE)
        yield lambda: self._recognised(found, MAX_DEGREE)

    def _may_be_long(self, found: Approximation) -> bool:
        """Tell whether a sparse linear system may have too long a solution, by Hadamard's bound on its determinant."""
        if self.count <= SPARSE:
            return False
        rows = self.equations.evaluate(found.values)[1]()
        if not is_sparse(rows) or not all_rational(rows):
            return False
        return self.count * sum(max(map(fmpq.height_bits, row.values()), default=0) for row in rows) > MAX_EXACT_BITS

    def _good_bits(self, found: Approximation, j: int) -> int:
        return max(16, found.bits - 8 - max(0, int(float(self.scales[j].log()) * 1.45)))

    def _recognised(self, found: Approximation, max_degree: int) -> Point | None:
        coordinates: list[Number] = []
        for j in range(self.form.size):
            number = self.fixed.get(j)
            if number is None:
                number = recognise(found.values[j], self._good_bits(found, j), coordinates, max_degree)
            if number is None:
                return None
            coordinates.append(number)
        return Point(self.form, coordinates)

    def _rationals(self, found: Approximation) -> dict[int, Number]:
        guesses = ((j, guess_rational(x, self._good_bits(found, j))) for j, x in enumerate(found.values))
        return {j: guess for j, guess in guesses if guess is not None}

    def _short(self, found: Approximation, j: int) -> fmpq:
        return short_rational(found.values[j], self.spacing * self.scales[j])

    def _linear(self, found: Approximation) -> Point | None:
        """Multipliers come first among the columns, so that it is coordinates which stay open."""
        size, count = self.form.size, self.count
        values, jacobian = self.equations.evaluate([ZERO] * count, exactly=True)
        order = [*range(size, count), *sorted(range(size), key=lambda j: -float(abs(found.values[j])))]
        place = {j: k for k, j in enumerate(order)}
        rows = [{place[j]: x for j, x in row.items()} for row in jacobian()]
        rows += [{place[j]: ONE} for j in self.fixed]
        targets = [*(-value for value in values), *self.fixed.values()]
        solution = solve(rows, targets, {place[j]: self._short(found, j) for j in range(size)})
        return None if solution is None else Point(self.form, [solution.get(place[j], ZERO) for j in range(size)])

    def _pivots(self, found: Approximation, pinned: Mapping[int, Number]) -> list[tuple[int, int]]:
        """Multipliers go first, then the coordinates that the equations feel most."""
        size, rows = self.form.size, self.equations.evaluate(found.values)[1]()
        felt = [
            max((float(abs(enclose(r[j])) * self.scales[j]) for r in rows if j in r), default=0.0) for j in range(size)
        ]
        columns = [*range(size, self.count), *sorted(range(size), key=lambda j: -felt[j])]
        return independent(rows, [j for j in columns if j not in pinned], self.scales, BITS // 3)

    def _pin_open_unknowns(self, found: Approximation) -> tuple[dict[int, Number], Approximation]:
        with ctx.workprec(SEARCH_BITS):
            free = {j for _, j in self._pivots(found, self.fixed)}
        pins: dict[int, Number] = {j: self._short(found, j) for j in range(self.count) if j not in free}
        pins |= self.fixed
        return pins, self._solved(found, pins, BITS) if pins and free else found

    def _solved(self, found: Approximation, pins: Mapping[int, Number], bits: int) -> Approximation:
        with ctx.workprec(bits + SEARCH_BITS - BITS):
            return pinned_root(self.equations, found.values, self.scales, pins, bits, 20)

    def _proved(self, found: Approximation, pinned: Mapping[int, Number]) -> Point:
        return RootPoint(self.equations, found.values, pinned, [row for row, _ in self._pivots(found, pinned)])
