"""A proof of 0 for sums of products of rational powers of integers, however deep their roots are.

The tower gives up the relation of a very deep root. Here a root is only an exponent, so its depth costs nothing.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from flint import fmpq

from kktcheck.arithmetic.numbers.real import ONE, ZERO, Real, fold
from kktcheck.arithmetic.numbers.tower import MAX_BITS, TooLarge
from kktcheck.base.errors import Undecided

MAX_TERMS = 64
MAX_FACTORED_BITS = 2000

Radical = frozenset[tuple[int, fmpq]]
"""It is a product of powers of positive integers, each with an exponent between 0 and 1."""
Sum = dict[Radical, fmpq]


def _term(coefficient: fmpq, powers: Iterable[tuple[int, fmpq]]) -> tuple[Radical, fmpq]:
    """The whole part of each exponent moves into the coefficient."""
    exponents: dict[int, fmpq] = defaultdict(fmpq)
    for base, exponent in powers:
        exponents[base] += exponent
    for base, exponent in exponents.items():
        if abs(exponent) * base.bit_length() + coefficient.height_bits() > MAX_BITS:
            raise TooLarge("a power is too long")
        coefficient *= fmpq(base) ** int(exponent.floor())
    return frozenset((base, e - e.floor()) for base, e in exponents.items() if e.q > 1), coefficient


def _collected(terms: Iterable[tuple[Radical, fmpq]]) -> Sum:
    result: Sum = {}
    for radical, coefficient in terms:
        result[radical] = result.get(radical, ZERO) + coefficient
    if len(result) > MAX_TERMS:
        raise TooLarge("the sum is too long")
    return {radical: coefficient for radical, coefficient in result.items() if coefficient}


def _power(base: Sum, exponent: fmpq) -> Sum:
    if len(base) != 1:
        raise Undecided("the base is no single product")
    ((radical, coefficient),) = base.items()
    if coefficient.height_bits() > MAX_FACTORED_BITS or (coefficient < 0 and exponent.q > 1):
        raise Undecided("the coefficient does not suit")
    powers = list(radical)
    for whole, side in ((abs(coefficient.p), 1), (coefficient.q, -1)):
        powers += [(int(factor), fmpq(side * count)) for factor, count in whole.factor_smooth(16)]
    unit = -ONE if coefficient < 0 and exponent.p % 2 else ONE
    return dict([_term(unit, ((factor, e * exponent) for factor, e in powers))])


def _step(node: Real, operands: list[Any]) -> Sum:
    sums: list[Sum] = [_collected([(Radical(), x)]) if isinstance(x, fmpq) else x for x in operands]
    match node.operation.origin, sums, operands[1:]:
        case ("sum",), [a, b], _:
            return _collected([*a.items(), *b.items()])
        case ("difference",), [a, b], _:
            return _collected([*a.items(), *((radical, -c) for radical, c in b.items())])
        case ("product",), [a, b], _:
            return _collected(_term(c * d, [*r, *s]) for r, c in a.items() for s, d in b.items())
        case ("inverse",), [a], _:
            return _power(a, -ONE)
        case ("power",), [a, _], [fmpq() as exponent]:
            return _power(a, exponent)
    raise Undecided("the number is not made of radicals")


def is_zero_in_radicals(number: Real) -> bool:
    """True is a proof, and False is not. It raises Undecided for a number of another kind."""
    return not fold(number, lambda _: None, _step)
