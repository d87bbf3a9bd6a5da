"""Critical points of different kinds, planted close together or close to a bound. No rounding rule is the judge.

Each shape is drawn in coordinates u and v of size 1. The variables are these, shrunk and moved far from the origin.
"""

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, Context, Decimal

EXACT = Context(80)
ROOT = EXACT.sqrt(Decimal("0.5"))

SHAPES = [
    # The objective, the constraints, and each critical point with its kind.
    ("u^3/3 - u^2/2", [], {(0,): "maximum", (1,): "minimum"}),
    ("u^5/5 - u^3/3", [], {(-1,): "maximum", (0,): "saddle", (1,): "minimum"}),
    ("u^4/4 - u^3/3", [], {(0,): "saddle", (1,): "minimum"}),
    ("u^2*exp(-2*u)", ["u >= 0"], {(0,): "minimum", (1,): "maximum"}),
    ("cos(pi*u)", [], {(-1,): "minimum", (0,): "maximum", (1,): "minimum", (2,): "maximum"}),
    ("u^2", ["u <= 1"], {(0,): "minimum", (1,): "maximum"}),
    ("u", ["0 <= u <= 1"], {(0,): "minimum", (1,): "maximum"}),
    ("u^3", ["-1 <= u <= 1"], {(-1,): "minimum", (0,): "saddle", (1,): "maximum"}),
    ("abs(u) - u^2/2", [], {(-1,): "maximum", (0,): "minimum", (1,): "maximum"}),
    (
        "u^3/3 - u^2/2 + v^3/3 - v^2/2",
        [],
        {(0, 0): "maximum", (0, 1): "saddle", (1, 0): "saddle", (1, 1): "minimum"},
    ),
    ("u^3 + v^3 - 3*u*v", [], {(0, 0): "saddle", (1, 1): "minimum"}),
    ("u + v", ["u^2 + v^2 = 1"], {(-ROOT, -ROOT): "minimum", (ROOT, ROOT): "maximum"}),
    (
        "u*v",
        ["u^2 + v^2 <= 2"],
        {(0, 0): "saddle", (1, 1): "maximum", (-1, -1): "maximum", (1, -1): "minimum", (-1, 1): "minimum"},
    ),
    ("u + 2*v", ["u >= 0", "v >= 0", "u + v <= 1"], {(0, 0): "minimum", (0, 1): "maximum"}),
    ("u^2 + v^2", ["u + v <= 2"], {(0, 0): "minimum", (1, 1): "saddle"}),
]
_OPPOSITE = {"minimum": "maximum", "maximum": "minimum", "saddle": "saddle"}


@dataclass
class Planted:
    """`is_clear` says that the critical points differ long before the last digit typed."""

    text: str
    verdict: str
    kind: str
    point: list
    is_clear: bool


def _long_number(rng, exponent):
    """It has so many digits that no typed point is exactly one of those planted."""
    return Decimal(rng.randrange(10**19, 10**20) | 1).scaleb(exponent - 19)


def planted_neighbours(rng):
    objective, constraints, points = rng.choice(SHAPES)
    (place, kind), digits = rng.choice(list(points.items())), rng.randint(6, 12)
    rounding = Context(digits, rng.choice([ROUND_HALF_EVEN, ROUND_HALF_EVEN, ROUND_DOWN]))
    exponent, point, is_clear = rng.randint(-12, 12), [], True
    for letter, name, at in zip("uv", "xy", place, strict=False):
        exponent = exponent if rng.random() < 0.6 else rng.randint(-12, 12)
        closeness = rng.randint(0, digits + 1)
        # A shift would put a constant of more digits than the limit into an exponential.
        is_shifted = rng.random() < 0.75 and "exp" not in objective
        centre = _long_number(rng, exponent) * rng.choice([1, 1, -1]) if is_shifted else Decimal(0)
        step = _long_number(rng, exponent - (closeness if centre else 0)) * rng.choice([1, -1])
        is_clear &= not centre or closeness < digits - 2
        point.append(EXACT.fma(step, Decimal(at), centre))
        objective, *constraints = (
            text.replace(letter, f"(({name} - ({centre:e}))/({step:e}))") for text in (objective, *constraints)
        )
    is_negated, is_maximized = rng.random() < 0.5, rng.random() < 0.5
    kind = _OPPOSITE[kind] if is_negated else kind
    names = list("xy"[: len(point)])
    # A bowl in more variables keeps a minimum or a maximum what it is.
    for k in range(rng.choice([0, 0, 0, 1, 3, 14])):
        names.append(f"z{k}")
        point.append(_long_number(rng, rng.randint(-3, 3)))
        objective += f" {'-' if (kind == 'maximum') != is_negated else '+'} (z{k} - {point[-1]:e})^2"
    typed = ", ".join(f"{rounding.plus(x):.{digits - 1}e}" if x else "0.0" for x in point)
    text = (
        f"variables: [{', '.join(names)}]\n"
        f"{'maximize' if is_maximized else 'minimize'}: {'-' if is_negated else ''}({objective})\n"
        f"constraints: [{', '.join(constraints)}]\ncandidate: [{typed}]\n"
    )
    verdict = "YES" if kind == ("maximum" if is_maximized else "minimum") else "NO"
    return Planted(text, verdict, kind, point, is_clear)


def judge(planted, report):
    """Yield what is false in the JSON report."""
    if report["verdict"] not in (planted.verdict, "MAYBE") or report["maybe_reason"] == "not_strict":
        yield f"the verdict is {report['verdict']} for a {planted.kind}"
    if planted.is_clear and report["kind"] not in (planted.kind, None):
        yield f"the kind is {report['kind']} for a {planted.kind}"
    if planted.is_clear and report["rounded"] and report["point"]:
        pairs = zip(report["point"].values(), planted.point, strict=True)
        if any(abs(found["approx"] - float(x)) > 1e-14 * abs(float(x)) for found, x in pairs):
            yield "the digits are taken for another point"
