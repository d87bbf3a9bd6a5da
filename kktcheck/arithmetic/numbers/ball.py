"""Helpers for FLINT's balls. A comparison of balls that is false proves nothing."""

from collections.abc import Callable, Iterable, Sequence

from flint import arb, ctx, fmpq, fmpz_mat

from kktcheck.base.errors import Undecided

MAX_EXPONENT = 2_000_000

Enclosure = Callable[[int], arb]
"""An enclosure gives a ball round one fixed number, computed with that many bits."""


def ball_sign(ball: arb) -> int | None:
    """Return the sign that every number in the ball has, or None."""
    return 1 if ball > 0 else -1 if ball < 0 else 0 if ball.is_zero() else None


def boxes_overlap(first: Iterable[arb], second: Iterable[arb]) -> bool:
    """Tell whether two boxes may share a point. False proves that they do not."""
    return all(a.overlaps(b) for a, b in zip(first, second, strict=True))


def ball_power(ball: arb, exponent: fmpq | int) -> arb:
    """This replaces `**`, which gives NaN for every ball that holds 0.

    A fractional power needs a nonnegative number.
    """
    exponent = fmpq(exponent)
    if exponent <= 0 or not ball.contains(0) or not ball.is_finite():
        return ball ** arb(exponent)
    top = ball.abs_upper() ** arb(exponent)
    return top.union(-top if exponent.q == 1 and exponent.p % 2 else arb(0))


def midpoint(ball: arb) -> fmpq:
    """Return the midpoint as a rational. Raise Undecided where FLINT would abort, or fill the memory."""
    if not ball.mid().is_finite() or abs(ball.mid().man_exp()[1]) > MAX_EXPONENT:
        raise Undecided("a number is too large or too small to write as a fraction")
    return ball.mid().fmpq()


def remembered(enclose: Enclosure) -> Enclosure:
    """Run `enclose` at the precision asked for, and keep its best answer."""
    best = (0, arb(0))

    def lookup(bits: int) -> arb:
        nonlocal best
        if bits > best[0]:
            with ctx.workprec(bits):
                best = (bits, enclose(bits))
        return best[1]

    return lookup


def simplest_between(low: fmpq, high: fmpq) -> fmpq:
    """Return the rational with the smallest denominator in [low, high]."""
    if low <= 0 <= high:
        return fmpq(0)
    if high < 0:
        return -simplest_between(-high, -low)
    wholes = []
    while low.ceil() > high:
        wholes.append(low.floor())
        low, high = 1 / (high - wholes[-1]), 1 / (low - wholes[-1])
    result = fmpq(low.ceil())
    for whole in reversed(wholes):
        result = whole + 1 / result
    return result


def guess_rational(ball: arb, bits: int) -> fmpq | None:
    """Return a rational so short that it is unlikely to lie within 2^-bits of the ball's middle by chance."""
    if bits <= 0 or not ball.is_finite() or not abs(ball) < 2**bits:
        return None
    with ctx.workprec(2 * bits + 16):
        centre = midpoint((ball * 2 ** (bits + 8)).mid().floor()) / 2 ** (bits + 8)
    guess = simplest_between(centre - fmpq(1, 2**bits), centre + fmpq(1, 2**bits))
    return guess if 2 * guess.q.bit_length() < 0.8 * bits else None


def guess_relation(balls: Sequence[arb], bits: int) -> list[int] | None:
    """Return small integers c with sum(c[i] * balls[i]) near 0 and c[0] not 0, given that many good bits."""
    if not all(ball.is_finite() and abs(ball) < 2**bits for ball in balls):
        return None
    size = len(balls)
    with ctx.workprec(3 * bits):
        scaled = [midpoint((ball * 2**bits).mid().floor()).p for ball in balls]
    lattice = fmpz_mat([[int(i == j) for j in range(size)] + [scaled[i]] for i in range(size)])
    for row in lattice.lll().tolist():
        if row[0] and size * max(abs(entry).bit_length() for entry in row) < 0.7 * bits:
            return [int(entry) for entry in row[:size]]
    return None
