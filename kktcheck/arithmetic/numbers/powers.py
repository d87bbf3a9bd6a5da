"""Powers, exponentials and logarithms of normal forms. Each is split into factors, so that equal numbers meet."""

import math
from collections.abc import Callable, Iterator
from functools import reduce

from flint import arb, ctx, fmpq, fmpq_mat, fmpq_mpoly, fmpz

from kktcheck.arithmetic.numbers.ball import Enclosure, ball_power, guess_relation
from kktcheck.arithmetic.numbers.tower import Form, TooLarge, Tower
from kktcheck.arithmetic.numbers.zero_test import form_sign, is_zero

MAX_DEGREE = 1000
"""A root of higher degree, or a higher power of one, is a generator of its own, with no relation."""
MAX_RELATED = 12


def constant_of(tower: Tower, kind: str, *arguments: object, key: object, enclose: Enclosure) -> Form:
    """Return the generator with no relation that `key` names, made on first use."""
    if (kind, key) not in tower.known:
        tower.known[kind, key] = tower.adjoin(kind, arguments, enclose)
    form: Form = tower.known[kind, key]
    return form


def summands(form: Form) -> Iterator[tuple[fmpq, Form]]:
    """Return the number as a sum of rational multiples of monomials over its denominator."""
    ring = form.numerator.context()
    for exponents, coefficient in form.numerator.terms():
        yield coefficient, Form(form.tower, ring.term(1, exponents), form.denominator)


def _factors(form: Form) -> Iterator[tuple[Form, fmpq]]:
    """Return a positive number as a product of powers of primes and of positive irreducible polynomials."""
    tower = form.tower
    for p, side in ((form.numerator, 1), (form.denominator, -1)):
        if p is None:
            continue
        content, factors = factor_if_short(p)
        for whole, direction in ((abs(content.p), side), (content.q, -side)):
            for prime, count in fmpz(whole).factor_smooth(16) if whole.bit_length() < 2000 else [(whole, 1)]:
                yield tower.constant(fmpq(prime)), fmpq(direction * count)
        for factor, count in factors:
            base = Form(tower, factor)
            generator = base.generator()
            if generator is not None and generator.kind == "power":
                yield generator.arguments[0], side * count * generator.arguments[1]
            else:
                yield base * form_sign(base), fmpq(side * count)


def factor_if_short(p: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
    if len(p) > 200 or (len(p) > 1 and p.total_degree() > 100):
        return fmpq(1), [(p, 1)]
    return p.factor()


def power(form: Form, exponent: fmpq) -> Form:
    """Return a rational power of a positive number."""
    result = form.tower.constant(1)
    for base, count in _factors(form):
        result *= _base_power(base, count * exponent)
    return result


def _base_power(base: Form, exponent: fmpq) -> Form:
    """All roots of one base are powers of its deepest root so far."""
    tower, key = base.tower, base.key()
    depth, root = tower.known.get(("roots", key), (1, base))
    needed = math.lcm(depth, int(exponent.q))

    def enclosure(exponent: fmpq) -> Enclosure:
        return lambda bits: ball_power(base.enclose(bits), exponent)

    if needed > MAX_DEGREE or abs(exponent) > MAX_DEGREE:
        size = abs(exponent)
        opaque = constant_of(tower, "power", base, size, key=(key, str(size)), enclose=enclosure(size))
        return opaque if exponent > 0 else opaque.inverse()
    if needed > depth:
        lower = [-root] + [tower.constant(0)] * (needed // depth - 1)
        root = tower.adjoin("power", (base, fmpq(1, needed)), enclosure(fmpq(1, needed)), lower)
        tower.known["roots", key] = (needed, root)
    whole = exponent.floor()
    fraction: Form = root ** int(((exponent - whole) * needed).p)
    return base ** int(whole) * fraction


def exp(form: Form) -> Form:
    result = form.tower.constant(1)
    for coefficient, monomial in summands(form):
        generator = monomial.generator()
        if generator is not None and generator.kind == "log":
            result *= _base_power(generator.arguments[0], coefficient)
            continue
        for base, count in _related_bases(monomial) or [(_exp(monomial), fmpq(1))]:
            result *= _base_power(base, coefficient * count)
    return result


def _related_bases(monomial: Form) -> list[tuple[Form, fmpq]] | None:
    """Return the monomial's exponential as a product of powers of earlier ones: a/(a + b) and b/(a + b) sum to 1."""
    tower = monomial.tower
    if not monomial.is_parametric() or ("exp", monomial.key()) in tower.known:
        return None
    if ("related", monomial.key()) not in tower.known:
        known = [(tower.constant(1), _exp(tower.constant(1)))]
        for g in (g for g in tower.generators if g.kind == "log" or (g.kind == "exp" and g.parametric)):
            whole = Form(tower, tower.variable(g.index))
            known.append((whole, g.arguments[0]) if g.kind == "log" else (g.arguments[0], whole))
        weights = _rational_weights([exponent for exponent, _ in known], monomial)
        if weights is None:
            return None
        tower.known["related", monomial.key()] = [(b, w) for (_, b), w in zip(known, weights, strict=True) if w]
    related: list[tuple[Form, fmpq]] = tower.known["related", monomial.key()]
    return related


def _rational_weights(forms: list[Form], target: Form) -> list[fmpq] | None:
    """Return rational weights with which the forms sum to the target, if there are any."""
    tower, every = target.tower, [*forms, target]
    below = [tower.ring.constant(1) if f.denominator is None else tower.lift(f.denominator) for f in every]
    common = reduce(lambda a, b: a * (b / a.gcd(b)), below)
    columns = [tower.multiply(f.numerator, common / d).to_dict() for f, d in zip(every, below, strict=True)]
    monomials = list({key for column in columns for key in column})
    echelon, rank = fmpq_mat([[column.get(key, 0) for column in columns] for key in monomials]).rref()
    weights = [fmpq(0)] * len(every)
    for row in echelon.tolist()[:rank]:
        weights[next(k for k, x in enumerate(row) if x)] = row[-1]
    return None if weights.pop() else weights


def _exp(monomial: Form) -> Form:
    return constant_of(
        monomial.tower, "exp", monomial, key=monomial.key(), enclose=lambda bits: monomial.enclose(bits).exp()
    )


def log(form: Form) -> Form:
    """Return the logarithm of a positive number."""
    result = form.tower.constant(0)
    for base, count in _factors(form):
        result += _base_log(base) * count
    return result


def _base_log(base: Form) -> Form:
    tower, generator = base.tower, base.generator()
    if generator is not None and generator.kind == "exp":
        exponent: Form = generator.arguments[0]
        return exponent

    def enclose(bits: int) -> arb:
        return base.enclose(bits).log()

    if base.is_algebraic() and ("log", base.key()) not in tower.known:
        logarithms = [g for g in tower.generators if g.kind == "log"]
        peers = [g for g in logarithms if g.arguments[0].is_algebraic()] if len(logarithms) <= 4 * MAX_RELATED else []
        if any(number.rational() is None for number in [base, *(g.arguments[0] for g in peers)]):
            known = [Form(tower, tower.variable(g.index)) for g in peers]
            related = in_terms_of(enclose, known, lambda n, total: is_zero(base**n - exp(total)))
            if related is not None:
                tower.known["log", base.key()] = related
    return constant_of(tower, "log", base, key=base.key(), enclose=enclose)


def in_terms_of(enclose: Enclosure, known: list[Form], proves: Callable[[int, Form], bool]) -> Form | None:
    """Return a rational combination of `known` that equals the enclosed number x. `proves(n, y)` must show n*x = y."""
    if not 0 < len(known) <= MAX_RELATED:
        return None
    from_bits = 32 * (len(known) + 1)
    with ctx.workprec(2 * from_bits):
        relation = guess_relation([enclose(2 * from_bits), *(k.enclose(2 * from_bits) for k in known)], from_bits)
    if relation is None or max(map(abs, relation)) > 48:
        return None
    total = known[0].tower.constant(0)
    for count, number in zip(relation[1:], known, strict=True):
        total -= number * count
    try:
        return total * fmpq(1, relation[0]) if proves(relation[0], total) else None
    except TooLarge:
        return None
