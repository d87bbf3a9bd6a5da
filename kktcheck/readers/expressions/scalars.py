"""Arithmetic on scalars. It notes each operation's domain before SymPy can simplify the operation away."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cmp_to_key

import sympy
from flint import fmpq
from sympy import Expr, Symbol

from kktcheck.arithmetic.numbers.parameters import Space
from kktcheck.arithmetic.numbers.real import current_tower, fresh_numbers, normal_form
from kktcheck.base import limits
from kktcheck.base.errors import Fault, Undecided
from kktcheck.model.atoms import Power, Square, XLogX, exp, log
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.combination import plain_product
from kktcheck.model.functions.base import Function
from kktcheck.model.functions.exponential import LOG
from kktcheck.model.problem import ALLOWED_SIGNS, Assumption, Sign
from kktcheck.readers.expressions.numbers import (
    BITS,
    ONE,
    TOO_LARGE,
    ZERO,
    Entry,
    Tally,
    bounded,
    entry,
    estimate,
    expression,
    is_constant,
    sign,
    simplest,
    terms_of,
)

_SMALL_ROOT = 100
_LARGEST_LOG = limits.DIGITS * math.log(10)


def add(*terms: Entry) -> Entry:
    total, others = ZERO, []
    for term in terms:
        if isinstance(term, fmpq):
            total = bounded(total + term)
        else:
            others.append(term)
    if not others:
        return total
    parts = [part for term in (expression(total), *others) if term != 0 for part in terms_of(term)]
    if len({part.as_coeff_Mul()[1] for part in parts}) < len(parts):
        return entry(sympy.Add(*parts))
    # With no like terms to gather, this is SymPy's own result, but it does not build every term again.
    numbers, rest = [part for part in parts if part.is_Rational], [part for part in parts if not part.is_Rational]
    return entry(sympy.Add(*numbers, *sorted(rest, key=cmp_to_key(sympy.Basic.compare)), evaluate=False))


def multiply(*factors: Entry) -> Entry:
    total, others = ONE, []
    for factor in factors:
        if isinstance(factor, fmpq):
            total = bounded(total * factor)
        else:
            others.append(factor)
    if not others:
        return total
    if len(others) == 1 and total != 0 and total != 1 and others[0].is_Pow and not others[0].is_number:
        return sympy.Mul(expression(total), others[0], evaluate=False)  # SymPy would only build the power again.
    if (product := plain_product(total, others)) is not None:
        return product
    product = sympy.Mul(*others) if total == 1 else sympy.Mul(expression(total), *others)
    entry(product.as_coeff_Mul()[0])  # Bounds the coefficient.
    return entry(product)


def subtract(left: Entry, right: Entry) -> Entry:
    return add(left, -right)


def check_growth(exponent: Entry) -> None:
    """Refuse an argument whose exponential is too large, or too small, to work with."""
    for term in terms_of(expression(exponent)):
        if term.is_number and abs(estimate(entry(term))) > _LARGEST_LOG:
            raise Fault(TOO_LARGE)


class Arithmetic:
    """An Arithmetic does the operations that have a domain, and gathers the conditions that they have met so far."""

    def __init__(self) -> None:
        self.conditions: dict[tuple[Expr, Sign], None] = {}
        self.parameters: dict[Symbol, None] = {}
        self.assumptions: list[Assumption] = []
        self.symbolic_powers: dict[tuple[Expr, Expr], None] = {}
        """These bases may be 0 only where their exponent is positive."""
        self.large_matrices: set[Square] = set()
        """These matrices stand under `det` or `inv`, and must be declared definite."""
        self.tally = Tally()
        self._terms = 0

    def spend(self, terms: int, repeats: int = 1) -> None:
        """Count terms about to be spelt out. `repeats` foresees the enclosing loops, so as to refuse at once."""
        self._terms += terms
        if max(self._terms, terms * repeats) > limits.TERMS:
            raise Fault(f"takes the problem past the limit of {limits.TERMS:,} terms. Use `@`, `dot` or `sum` on data.")

    def require(self, value: Entry, wanted: Sign, fault: str) -> Entry:
        """Note a condition, or decide it if it is constant. A constant that is zero in disguise comes back as 0."""
        if not is_constant(value):
            self.conditions[value, wanted] = None
            return value
        found = sign(value)
        if found not in ALLOWED_SIGNS[wanted]:
            raise Fault(f"is not a real number: {fault}.")
        return value if found else ZERO

    def is_fixed(self, value: Entry) -> bool:
        """Return whether the value holds no variable. It may hold symbolic parameters."""
        return isinstance(value, fmpq) or (
            value.is_number if not self.parameters else self.parameters.keys() >= value.free_symbols
        )

    def is_evidently_positive(self, value: Entry, by_kinds_alone: bool = False) -> bool:
        """Return whether the value holds no variable, and is positive by the assumptions without a solver."""
        if isinstance(value, Square):
            return False
        if is_constant(value) or not self.is_fixed(value):
            return is_constant(value) and sign(value) > 0
        with fresh_numbers(), suppress(Undecided):
            space = Space(current_tower())
            for assumption in (a for a in self.assumptions if a.expression.is_Symbol or not by_kinds_alone):
                with suppress(Undecided):
                    space.assume(constant_value(assumption.expression), frozenset(ALLOWED_SIGNS[assumption.sign]))
            return space.sign(normal_form(constant_value(value))) > 0
        return False

    def reciprocal(self, value: Entry) -> Entry:
        self.require(value, "nonzero", "a divisor must not be zero")
        return 1 / value if isinstance(value, fmpq) else _power(value, -ONE)

    def power(self, base: Entry, exponent: Entry) -> Entry:
        exponent = _unmasked(exponent)
        if isinstance(exponent, fmpq) and exponent.q == 1:
            if exponent < 0:
                self.require(base, "nonzero", "a divisor must not be zero")
        elif not is_constant(exponent):
            if self.is_fixed(exponent) and not self.is_fixed(base):
                self.require(base, "nonnegative", "")
                if not self.is_evidently_positive(exponent):
                    self.symbolic_powers[base, exponent] = None
            elif not self.is_evidently_positive(exponent):
                self.require(base, "positive", "the base under a variable exponent must be positive")
            elif self.require(base, "nonnegative", "the base under a symbolic exponent must not be negative") is ZERO:
                return ZERO
        elif sign(exponent) < 0:
            self.require(base, "positive", "the base of a negative fractional power must be positive")
        else:
            base = self.require(base, "nonnegative", "the base of a root or a fractional power must not be negative")
            if isinstance(base, fmpq) and base == 0:
                return ZERO
        if is_constant(exponent):
            _check_power(expression(base), exponent)
        return _power(base, exponent)

    def apply(self, function: Function, value: Entry) -> Entry:
        """Return the function of a value, which must lie in its domain."""
        domain = function.domain
        if function.grows_exponentially:
            check_growth(value)
        for end, side in domain.limits:
            gap = value if (end, side) == (0, 1) else subtract(fmpq(-side * end), multiply(fmpq(-side), value))
            if self.require(gap, "nonnegative" if domain.is_closed else "positive", domain.complaint) is ZERO:
                value = fmpq(end)
        if domain.poles is not None:
            divisor = self.apply(domain.poles, value) if isinstance(domain.poles, Function) else value
            self.require(divisor, "nonzero", domain.complaint)
        return simplest(function.atom(expression(value)))

    def log(self, value: Entry) -> Entry:
        return self.apply(LOG, value)

    def product_with_logs(self, factors: Sequence[Entry], arguments: Sequence[Entry]) -> Entry:
        """Return the product of `factors` and of the logarithms of `arguments`.

        Each u*log(u) in it is defined at 0 too.
        """
        pool = [part for factor in factors for part in sympy.Mul.make_args(expression(factor))]
        # A logarithm may itself be the u of another.
        inner = {part for argument in arguments for part in sympy.Mul.make_args(expression(argument))}
        pool += [expression(self.log(argument)) for argument in arguments if log(expression(argument)) in inner]
        logs = []
        for argument in (argument for argument in arguments if log(expression(argument)) not in inner):
            if isinstance(argument, fmpq) and argument == 0 and sympy.S.Zero in pool:
                continue
            if not is_constant(argument):
                scale, core = _positive_scale(argument)
                if (rest := _without(pool, core)) is not None:
                    self.require(core, "nonnegative", "")
                    pool = rest
                    logs.append(XLogX(core) + core * expression(self.log(entry(scale))))
                    continue
            logs.append(self.log(argument))
        return multiply(*map(entry, pool), *logs)


def _unmasked(exponent: Entry) -> Entry:
    """An integer in disguise must be found, since only then may the base be negative."""
    exponent = simplest(exponent)
    if isinstance(exponent, fmpq) or not exponent.is_number:
        return exponent
    ball = estimate(exponent)
    if not ball.contains_integer() or abs(ball) > BITS + limits.EXPONENT:  # `_check_power` refuses the latter.
        return exponent
    if (whole := ball.unique_fmpz()) is None:
        raise Fault("has an exponent that cannot be told from an integer. Write it in a simpler form.")
    return exponent if sign(subtract(exponent, fmpq(whole))) else fmpq(whole)


def _check_power(base: Expr, exponent: Entry) -> None:
    """SymPy raises each factor of a product at once, and multiplies exponents that are stacked."""
    size = abs(estimate(exponent))
    for factor in sympy.Mul.make_args(base):
        inner = factor.as_base_exp()[1]
        if factor.is_Rational:
            if size * math.log2(max(abs(factor.p), factor.q)) > BITS:
                raise Fault(TOO_LARGE)
        elif size * abs(estimate(entry(inner))) > limits.EXPONENT:
            raise Fault(f"has an exponent past the limit of {limits.EXPONENT:,}. Rescale the problem.")
        elif factor.is_number and size > 1 and size * abs(abs(estimate(factor)).log()) > _LARGEST_LOG:
            raise Fault(TOO_LARGE)


def _power(base: Entry, exponent: Entry) -> Entry:
    if isinstance(base, exp):
        argument = multiply(entry(base.args[0]), exponent)
        check_growth(argument)
        return simplest(exp(expression(argument)))
    if isinstance(exponent, fmpq) and (exponent.q == 1 or isinstance(base, fmpq) or not base.is_number):
        return entry(_rational_power(expression(base), expression(exponent)))
    return simplest(Power(expression(base), expression(exponent)))


def _rational_power(base: Expr, exponent: Expr) -> Expr:
    if base.is_Add and exponent not in (0, 1):
        return sympy.Pow(base, exponent, evaluate=False)  # SymPy would only search it, slowly, for infinite terms.
    coefficient, rest = base.as_coeff_Mul()
    if exponent.q <= _SMALL_ROOT or abs(coefficient) == 1:
        return sympy.Pow(base, exponent)
    # SymPy would gather 12^0.6234567891 under one root, as an integer with billions of digits.
    primes = sympy.factorrat(abs(coefficient), limit=2**15)
    powers = (sympy.Pow(prime, count * exponent) for prime, count in primes.items())
    return sympy.Mul(*powers, sympy.Pow(rest if coefficient > 0 else -rest, exponent))


def _positive_scale(value: Expr) -> tuple[Expr, Expr]:
    """Return `value` as a positive constant times the rest."""
    parts = sympy.Mul.make_args(value)
    scale = sympy.Mul(*(part for part in parts if part.is_number))
    core = sympy.Mul(*(part for part in parts if not part.is_number))
    direction = sign(entry(scale))
    return (direction * scale, direction * core) if direction else (sympy.S.One, sympy.S.Zero)


def _without(pool: list[Expr], product: Expr) -> list[Expr] | None:
    """Return the factors that are left when `product` is taken out of `pool`, if it is there."""
    rest = list(pool)
    for part in sympy.Mul.make_args(product):
        if part.is_Rational and part:
            rest.append(1 / part)
            continue
        for index, factor in enumerate(rest):
            if ratio := _ratio(factor, part):
                rest[index] = ratio
                break
        else:
            return None
    return rest


def _ratio(factor: Expr, part: Expr) -> Expr | None:
    """Return the rational `factor/part`, if there is one. SymPy has by now turned a factor `(2*(1 - p))` into a sum."""
    if not (factor.is_Add and part.is_Add):
        return sympy.S.One if factor == part else None
    (top, first), (bottom, second) = factor.primitive(), part.primitive()
    return top / bottom if first == second else -top / bottom if first == -second else None
