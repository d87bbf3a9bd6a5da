"""Sines, cosines and arctangents of normal forms, through the addition formulas."""

from flint import arb, ctx, fmpq, fmpz_poly

from kktcheck.arithmetic.numbers.powers import constant_of, in_terms_of, power, summands
from kktcheck.arithmetic.numbers.tower import Form, Tower
from kktcheck.arithmetic.numbers.zero_test import form_sign, is_zero

HALF = fmpq(1, 2)
MAX_MULTIPLE = 16
MAX_PARTS_OF_PI = 120

Turn = tuple[Form, Form]
"""A turn is an angle's cosine and sine."""


def pi(tower: Tower) -> Form:
    return constant_of(tower, "pi", key=None, enclose=lambda _: arb.pi())


def cos_sin(angle: Form) -> Turn:
    tower = angle.tower
    result = (tower.constant(1), tower.constant(0))
    for coefficient, monomial in summands(angle):
        generator = monomial.generator()
        kind = None if generator is None else generator.kind
        if kind == "pi" and coefficient.q <= MAX_PARTS_OF_PI:
            turn = _repeat(_part_of_pi(tower, int(coefficient.q)), int(coefficient.p % (2 * coefficient.q)))
        elif generator is not None and kind == "atan" and coefficient.q <= 2 and abs(coefficient) <= 3 * MAX_MULTIPLE:
            slope = generator.arguments[0]
            cosine = power(slope * slope + 1, fmpq(-1, 2))
            unit = (cosine, slope * cosine) if coefficient.q == 1 else _acute(power((cosine + 1) * HALF, HALF))
            turn = _repeat(unit, int(coefficient.p))
        else:
            turn = _multiple(monomial, coefficient)
        result = _add(result, turn)
    return result


def _add(a: Turn, b: Turn) -> Turn:
    return a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]


def _repeat(turn: Turn, times: int) -> Turn:
    if times < 0:
        return _repeat((turn[0], -turn[1]), -times)
    if times == 0:
        return turn[0].tower.constant(1), turn[0].tower.constant(0)
    half = _repeat(_add(turn, turn), times // 2) if times > 1 else _repeat(turn, 0)
    return _add(half, turn) if times % 2 else half


def _acute(cosine: Form) -> Turn:
    """Return the angle strictly between 0 and pi that has this cosine."""
    return cosine, power(-(cosine * cosine) + 1, HALF)


def _part_of_pi(tower: Tower, parts: int) -> Turn:
    """Return the angle pi/parts."""
    if parts <= 2:
        return tower.constant(parts - 2), tower.constant(parts - 1)
    if ("part of pi", parts) not in tower.known:
        if parts % 2 == 0:
            cosine = power((_part_of_pi(tower, parts // 2)[0] + 1) * HALF, HALF)
        elif parts <= 5:
            cosine = tower.constant(HALF) if parts == 3 else (power(tower.constant(5), HALF) + 1) * fmpq(1, 4)
        else:
            doubled = fmpz_poly.cos_minpoly(2 * parts).coeffs()  # The minimal polynomial of 2*cos(pi/parts).
            lower = [tower.constant(fmpq(c, 2 ** (len(doubled) - 1 - i))) for i, c in enumerate(doubled[:-1])]
            angle = pi(tower) * fmpq(1, parts)
            cosine = tower.adjoin("cos", (angle,), lambda bits: angle.enclose(bits).cos(), lower)
        tower.known["part of pi", parts] = _acute(cosine)
    turn: Turn = tower.known["part of pi", parts]
    return turn


def _multiple(monomial: Form, coefficient: fmpq) -> Turn:
    """Multiples of one monomial share a few unit angles, each with generators for its cosine and sine."""
    tower = monomial.tower
    units: list[tuple[fmpq, Turn]] = tower.known.setdefault(("units", monomial.key()), [])
    for unit, turn in units:
        if (coefficient / unit).q == 1 and abs(coefficient / unit) <= MAX_MULTIPLE:
            return _repeat(turn, int((coefficient / unit).p))
    unit = fmpq(1, coefficient.q) if abs(coefficient.p) <= MAX_MULTIPLE else abs(coefficient)
    angle = monomial * unit
    cosine = tower.adjoin("cos", (angle,), lambda bits: angle.enclose(bits).cos())
    lower = [cosine * cosine - 1, tower.constant(0)]
    fresh = cosine, tower.adjoin("sin", (angle,), lambda bits: angle.enclose(bits).sin(), lower)
    for larger, turn in units:
        if (larger / unit).q == 1 and larger / unit <= MAX_MULTIPLE:
            for old, new in zip(turn, _repeat(fresh, int((larger / unit).p)), strict=True):
                old.generators()[0].replacement = new.numerator
    units.append((unit, fresh))
    return _repeat(fresh, int((coefficient / unit).p))


def atan(slope: Form) -> Form:
    tower, side = slope.tower, form_sign(slope)
    if side <= 0:
        return -atan(-slope) if side else tower.constant(0)

    def enclose(bits: int) -> arb:
        return slope.enclose(bits).atan()

    def proves(times: int, total: Form) -> bool:
        # Two angles with the same tangent differ by a multiple of pi.
        (x, y), (cosine, sine) = _repeat((tower.constant(1), slope), times), cos_sin(total)
        with ctx.workprec(128):
            return bool(abs(enclose(128) * times - total.enclose(128)) < 1) and is_zero(x * sine - y * cosine)

    if ("atan", slope.key()) not in tower.known:
        known = [pi(tower)] + [Form(tower, tower.variable(g.index)) for g in tower.generators if g.kind == "atan"]
        known += [angle for g in slope.generators() if g.kind == "cos" and not g.algebraic for angle in g.arguments][:1]
        related = in_terms_of(enclose, known, proves)
        if related is not None:
            tower.known["atan", slope.key()] = related
    return constant_of(tower, "atan", slope, key=slope.key(), enclose=enclose)
