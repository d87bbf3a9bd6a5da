"""Normal forms with parameters or deep roots, written as people would: factored, and with like powers gathered."""

from collections.abc import Iterable, Iterator

import sympy
from flint import fmpq
from sympy import Expr

from kktcheck.arithmetic.numbers.powers import factor_if_short, summands
from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.arithmetic.numbers.tower import Form, Generator
from kktcheck.base.errors import Undecided
from kktcheck.model.atoms import Power, exp
from kktcheck.model.functions import FUNCTIONS

MAX_TERMS = 60

Powers = dict[str, tuple[Form, Form]]
"""Each entry is a base with its exponent."""


def formula(form: Form) -> Expr:
    """Return the form as an expression. Raise Undecided if it is too long, or holds a number with no closed form."""
    if len(form.numerator) > MAX_TERMS:
        raise Undecided("too long to write")
    options = [_factored(form), _factored(_in_roots(form))]
    if len(form.numerator) > 1:
        options.append(sympy.Add(*(_factored(term * c) for c, term in summands(form))))
    return min(options, key=lambda expression: sum(1 for _ in sympy.preorder_traversal(expression)))


def _in_roots(form: Form) -> Form:
    """Write each parameter as a power of its deepest root, so that factors such as sqrt(a) + sqrt(b) show."""
    tower = form.tower
    images = [tower.variable(i) for i in range(tower.ring.nvars())]
    for generator in tower.generators:
        whole = Form(tower, tower.variable(generator.index))
        if generator.kind != "exp" and generator.parametric and ("roots", whole.key()) in tower.known:
            depth, root = tower.known["roots", whole.key()]
            images[generator.index] = tower.lift(root.numerator) ** depth
    parts = [form.numerator, *([] if form.denominator is None else [form.denominator])]
    return Form(tower, *(tower.lift(p).compose(*reversed(images)) for p in parts))


def _gather(powers: Powers, base: Form, exponent: Form) -> None:
    powers[base.key()] = base, powers[base.key()][1] + exponent if base.key() in powers else exponent


def _as_power(generator: Generator, whole: Form) -> tuple[Form | None, Form]:
    """Return the generator's base and exponent. The base None stands for e."""
    tower = whole.tower
    if generator.kind == "power":
        return generator.arguments[0], tower.constant(generator.arguments[1])
    if generator.kind != "exp":
        return whole, tower.constant(1)
    argument: Form = generator.arguments[0]
    for inner, degree in tower.used(argument.numerator):
        if inner.kind == "log" and degree == 1:
            return inner.arguments[0], argument * Form(tower, tower.variable(inner.index)).inverse()
    return None, argument


def _factored(form: Form) -> Expr:
    tower, scale, powers, of_e = form.tower, ONE, Powers(), form.tower.constant(0)
    for p, side in ((form.numerator, 1), (form.denominator, -1)):
        content, factors = (ONE, []) if p is None else factor_if_short(p)
        scale *= content**side
        for factor, count in factors:
            whole = Form(tower, factor)
            may_turn = len(factor) > 1 and (count % 2 or ("roots", (-whole).key()) in tower.known)
            if may_turn and tower.space is not None and tower.space.possible(whole) == {-1}:
                whole, scale = -whole, scale * (-1) ** int(count)
            generator = whole.generator()
            base, exponent = (whole, tower.constant(1)) if generator is None else _as_power(generator, whole)
            if base is None:
                of_e += exponent * int(side * count)
            else:
                _gather(powers, base, exponent * int(side * count))
    for base, exponent in list(powers.values()):
        prime = base.rational()
        while prime is not None and exponent.rational() is None and scale and (side := _divides(prime, scale)):
            scale /= prime**side
            _gather(powers, base, tower.constant(side))
    written = [rational_expression(scale), *_grouped(powers.values())]
    return sympy.Mul(*written, *([] if of_e.rational() == 0 else [exp(formula(of_e))]))


def _divides(prime: fmpq, number: fmpq) -> int:
    return 0 if prime.q != 1 else 1 if number.p % prime.p == 0 else -1 if number.q % prime.p == 0 else 0


def _grouped(powers: Iterable[tuple[Form, Form]]) -> Iterator[Expr]:
    """A base with an exponent that is not whole is positive, so those with the same one may share it."""
    groups: dict[str, tuple[Form, list[Expr]]] = {}
    for base, exponent in powers:
        whole = exponent.rational()
        if whole is not None and whole.q == 1:
            yield _base(base) ** int(whole.p)
        elif (-exponent).key() in groups:
            groups[(-exponent).key()][1].append(1 / _base(base))
        else:
            groups.setdefault(exponent.key(), (exponent, []))[1].append(_base(base))
    for exponent, bases in groups.values():
        product, written = sympy.Mul(*bases), formula(exponent)
        is_negative = written.could_extract_minus_sign()
        if sympy.numer(product) == 1 or (is_negative and sympy.denom(product) != 1):
            product, written, is_negative = 1 / product, formula(-exponent), not is_negative
        if written.is_Rational:
            yield sympy.Pow(product, written, evaluate=not product.is_number or written.q <= 100)
        else:
            yield 1 / Power(product, -written) if is_negative else Power(product, written)


def _base(base: Form) -> Expr:
    """Write a polynomial that does not factor."""
    generator, rational = base.generator(), base.rational()
    if rational is not None:
        return rational_expression(rational)
    if generator is None:
        return sympy.Add(*(_factored(term * coefficient) for coefficient, term in summands(base)))
    if generator.kind in ("parameter", "pi"):
        return sympy.Symbol(generator.arguments[0]) if generator.arguments else sympy.pi
    if generator.kind not in FUNCTIONS:
        raise Undecided("it has no closed form")
    return FUNCTIONS[generator.kind].atom(formula(generator.arguments[0]))


def rational_expression(number: fmpq) -> Expr:
    return sympy.Rational(int(number.p), int(number.q))
