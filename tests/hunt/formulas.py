"""Evaluates the hunt's own formulas, and those in reports, with mpmath and NumPy. It shares no code with kktcheck."""

import ast
import functools
import re

import mpmath
import numpy as np

mp = mpmath.MPContext()
mp.dps = 340
NOISE = mp.mpf("1e-235")
"""What is smaller counts as 0. The problems hold no number between this and 1e-130."""


class Outside(ArithmeticError):
    """A function is not defined there."""


def snapped(x):
    return mp.zero if abs(x) < NOISE else x


def _within(x, is_allowed):
    if not is_allowed(snapped(x)):
        raise Outside
    return snapped(x)


def _power(base, exponent):
    if exponent == int(exponent):
        return (base if exponent >= 0 else _within(base, bool)) ** int(exponent)
    return _within(base, lambda b: b > 0 or (b == 0 and exponent > 0)) ** exponent


def _deficit(a, b, c):
    """Minus the least eigenvalue of [[a, b], [b, c]], without the cancellation that would hide a tiny b."""
    radius, mean = mp.hypot((a - c) / 2, b), (a + c) / 2
    return (b * b - a * c) / (radius + mean) if mean > 0 else radius - mean


def _root(coefficients, k):
    """Each Newton step doubles the digits of a float root."""
    found = mpmath.polyroots(coefficients, 500, cleanup=False, extraprec=500)
    roots = sorted(z.real for z in found if abs(z.imag) <= 1e-14 * abs(z))
    x = mp.mpf(roots[int(k) - 1])
    for _ in range(8):
        value, slope = mp.polyval(coefficients, x, derivative=True)
        x -= value / slope
    return x


_SMOOTH = ("exp", "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh")
PRECISE = {
    **{name: getattr(mp, name) for name in _SMOOTH},
    "number": functools.cache(mp.mpf),
    "divide": lambda a, b: a / _within(b, bool),
    "power": _power,
    "log": lambda x: mp.log(_within(x, lambda x: x > 0)),
    "xlogx": lambda x: _within(x, lambda x: x >= 0) and x * mp.log(x),
    "sqrt": lambda x: mp.sqrt(_within(x, lambda x: x >= 0)),
    "asin": lambda x: mp.asin(mp.sign(x) * (1 - _within(1 - abs(x), lambda gap: gap >= 0))),
    "norm": lambda entries: mp.sqrt(sum(x * x for x in entries)),
    "root": _root,
    "deficit": _deficit,
    **{"abs": abs, "max": max, "min": min, "pi": +mp.pi, "e": +mp.e, "inf": mp.inf},
}
FLOATS = {
    **{name: getattr(np, name.replace("atan", "arctan")) for name in (*_SMOOTH, "log", "sqrt", "abs", "divide")},
    "number": np.float64,
    "power": np.power,
    "xlogx": lambda x: x * np.log(x + 1e-300),
    "asin": np.arcsin,
    "norm": lambda entries: np.sqrt(sum(x * x for x in entries)),
    "deficit": lambda a, b, c: np.hypot((a - c) / 2, b) - (a + c) / 2,
    "max": lambda *entries: functools.reduce(np.maximum, entries),
    "min": lambda *entries: functools.reduce(np.minimum, entries),
    **{"pi": np.pi, "e": np.e},
}


class _Calls(ast.NodeTransformer):
    """Division and powers become calls, which know their domains."""

    def visit_BinOp(self, node):
        self.generic_visit(node)
        name = {ast.Div: "divide", ast.Pow: "power"}.get(type(node.op))
        return node if name is None else ast.Call(ast.Name(name, ast.Load()), [node.left, node.right], [])


@functools.lru_cache(maxsize=4096)
def _compiled(text):
    quoted = re.sub(r"(?<![\w.])\d+(\.\d*)?(e[-+]?\d+)?", lambda m: f"number('{m[0]}')", text.replace("^", "**"))
    return compile(ast.fix_missing_locations(_Calls().visit(ast.parse(quoted, mode="eval"))), "<formula>", "eval")


def precise(text, values=None):
    """Raises Outside."""
    return eval(_compiled(text), PRECISE, values or {})


def floats(text, values):
    """Over arrays, with NaN outside the domain."""
    with np.errstate(all="ignore"):
        return eval(_compiled(text), FLOATS, values) + 0 * next(iter(values.values()))
