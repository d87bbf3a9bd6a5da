"""This engine guesses exact numbers from their digits."""

from collections.abc import Iterator, Sequence

from flint import arb, ctx, fmpq, fmpq_poly

from kktcheck.arithmetic.numbers import functions
from kktcheck.arithmetic.numbers.algebraic import real_roots
from kktcheck.arithmetic.numbers.ball import guess_rational, guess_relation
from kktcheck.arithmetic.numbers.real import Number, Real, enclose, total
from kktcheck.base.budget import check_time


def recognise(value: arb, bits: int, known: Sequence[Number], max_degree: int) -> Number | None:
    """`bits` counts the good bits after the point. Numbers in `known` are tried as building blocks."""
    check_time()
    rational = guess_rational(value, bits)
    if rational is not None:
        return rational
    with ctx.workprec(2 * bits + 64):
        for guess in _guesses(value, bits, [x for x in known if isinstance(x, Real)], max_degree):
            if abs(enclose(guess, 2 * bits) - value) < arb((1, 8 - bits)):
                return guess
    return None


def _guesses(value: arb, bits: int, known: Sequence[Number], max_degree: int) -> Iterator[Number]:
    def combination(blocks: Sequence[Number]) -> Iterator[Number]:
        relation = guess_relation([value, *(enclose(block, 2 * bits) for block in blocks)], bits)
        if relation is not None:
            yield total([block * fmpq(-c, relation[0]) for c, block in zip(relation[1:], blocks, strict=True)])

    def root(degree: int) -> Iterator[Number]:
        relation = guess_relation([value**k for k in range(degree, -1, -1)], bits)
        if relation is not None:
            yield from real_roots(fmpq_poly(relation[::-1]))

    yield from root(2)
    yield from combination([fmpq(1), functions.pi()])
    for degree in (3, 4, 5, 6):
        raised = guess_rational(abs(value) ** degree, bits - 8 * degree)
        if raised:
            yield functions.power(raised, fmpq(1, degree)) * (1 if value > 0 else -1)
    if abs(value) < 10:
        for multiple in (1, 2, 3):
            inner = guess_rational((value * multiple).exp(), bits - 48)
            if inner:
                yield functions.log(inner) / multiple
    logarithm = guess_rational(abs(value).log(), bits - 16)
    if logarithm is not None:
        yield functions.exp(logarithm) * (1 if value > 0 else -1)
    if known:
        for count in range(1, max(max_degree, 2)):
            yield from combination([functions.power(known[0], k) for k in range(count + 1)])
    for degree in range(3, max_degree + 1):
        yield from root(degree)
