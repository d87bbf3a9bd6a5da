"""Small problems round a chosen point, full of what trips a checker up. Their answers are left to the judges."""

import re
from dataclasses import dataclass, field

from tests.hunt.formulas import floats, mp, precise

HIDDEN_ZEROS = [
    "(sqrt(2)*sqrt(3) - sqrt(6))",
    "(sqrt(3 + 2*sqrt(2)) - 1 - sqrt(2))",
    "(sin(1)^2 + cos(1)^2 - 1)",
    "(log(6) - log(2) - log(3))",
    "(atan(1/2) + atan(1/3) - pi/4)",
    "(exp(2*log(3)) - 9)",
    "(cos(pi/5) - (1 + sqrt(5))/4)",
]
NEAR_ZEROS = [
    "1e-40",
    "(-1e-15)",
    "(sqrt(10^30 + 1) - 10^15)",
    "(exp(pi*sqrt(163)) - 640320^3 - 744)",
    "(cos(1e-12) - 1)",
]
OFFSETS = [
    # A coordinate, and functions of X that are 0 there with a slope that is not.
    *[("0", ["X"])] * 3,
    ("0", ["sin(X)", "(exp(X) - 1)", "log(1 + X)", "atan(X)", "tanh(X)", "X/(1 + X)", "asin(X)"]),
    *[("1", ["(X - 1)"])] * 2,
    ("1", ["log(X)", "(sqrt(X) - 1)", "(1/X - 1)", "(X^(3/2) - 1)", "(X^2 - 1)", "xlogx(X)"]),
    ("-2", ["(X + 2)", "(X^3 + 8)", "(X^(-1) + 1/2)", "(X^(-2) - 1/4)", "(sqrt(X^2) - 2)", "(log(X^2) - log(4))"]),
    ("-1", ["(X + 1)", "((X^2)^(1/3) - 1)", "(abs(X) - 1)", "(sqrt(-X) - 1)", "(X^5 + 1)"]),
    ("2/3", ["(3*X - 2)", "(9*X^2 - 4)"]),
    ("sqrt(2)", ["(X^2 - 2)", "(X - sqrt(2))"]),
    ("(1 - sqrt(5))/2", ["(X^2 - X - 1)"]),
    ("pi", ["sin(X)", "(X - pi)"]),
    ("log(2)", ["(exp(X) - 2)"]),
    ("10^9", ["(X/10^9 - 1)", "(X - 10^9)"]),
    ("1/10^9", ["(10^9*X - 1)", "(X - 1/10^9)"]),
]
KINKS = ["abs(U)", "max(U, V)", "min(U, V)", "norm([U, V])", "max(U, 0)^2", "abs(U)*V", "abs(abs(U) - V)", "abs(U)^3"]
EDGES = ["sqrt(U)", "U^(3/2)", "xlogx(U)", "sqrt(U^2 + V^4)", "sqrt(U*V)", "asin(1 - U^2)", "(U^2)^(1/3)", "U/U"]
SUMS = ["(1 + pi)", "(1 - sqrt(2))", "(sqrt(3) - 1)", "(log(2) - 1)/2"]
CONJUGABLE = ["U^2", "U^2", "U^4", "abs(U)", "max(U, 0)", "exp(U)", "-log(U)", "xlogx(U)", "-sqrt(U)", "U^(3/2)", "1/U"]
PARAMETERS = ["a", "b", "(a - 1)", "(a - b)", "a*b", "(b^2 - 2)", "1/b", "log(b)", "sqrt(b)"]


@dataclass
class Sample:
    """Each constraint is (function, is_equality), and reads `function <= 0` or `= 0`."""

    objective: str
    constraints: list
    point: dict
    maximize: bool = False
    typed: dict = field(default_factory=dict)
    """By their numbers, constraints that the file writes in another way."""
    parameters: dict = field(default_factory=dict)
    """Values for the judges."""
    head: str = ""

    @property
    def names(self):
        return list(self.point)

    @property
    def functions(self):
        """The function that is minimised comes last."""
        return [*(text for text, _ in self.constraints), f"{'-' * self.maximize}({self.objective})"]

    def text(self, candidate=None):
        rows = (self.typed.get(k) or f"{h} {'=' if eq else '<='} 0" for k, (h, eq) in enumerate(self.constraints))
        lines = [
            f"variables: [{', '.join(self.point)}]",
            f"{'maximize' if self.maximize else 'minimize'}: {self.objective}",
        ]
        lines += ["constraints:", *(f'  - c{k}: "{row}"' for k, row in enumerate(rows))] if self.constraints else []
        lines += ["candidate:", *(f"  {x}: {value}" for x, value in (candidate or self.point).items())]
        return self.head + _spelt_out("\n".join(lines)) + "\n"

    def values(self, x):
        """Of `functions`. Raises Outside."""
        at = dict(zip(self.point, x, strict=True)) | {name: precise(v) for name, v in self.parameters.items()}
        return [precise(text, at) for text in self.functions]

    def float_values(self, x):
        at = dict(zip(self.point, x, strict=True)) | {name: float(precise(v)) for name, v in self.parameters.items()}
        return [floats(text, at) for text in self.functions]

    def decimals(self, rng):
        """The point as a solver might print it."""
        digits = rng.choice([4, 7, 10, 15])
        exact = {x: precise(text) for x, text in self.point.items()}
        noisy = {x: v * (1 + mp.mpf(rng.uniform(-1, 1)) / 10 ** max(digits, 6)) for x, v in exact.items()}
        return {x: f"{float(v or rng.choice([0, 1e-12, -3e-9])):.{digits}e}" for x, v in noisy.items()}


def _spelt_out(text):
    """The reader knows `u*log(u)` by its shape."""
    while found := re.search(r"xlogx\(", text):
        end = next(
            k
            for k in range(found.end(), len(text))
            if text.count(")", found.end(), k + 1) > text.count("(", found.end(), k + 1)
        )
        inner = text[found.end() : end]
        text = f"{text[: found.start()]}(({inner})*log({inner})){text[end + 1 :]}"
    return text


class _Maker:
    def __init__(self, rng, shapes=(), weights=(), traps=0.0, sizes=(1, 2, 2, 2, 3)):
        self.rng, self.shapes, self.weights, self.traps = rng, shapes, weights, traps
        chosen = {x: rng.choice(OFFSETS) for x in "xyz"[: rng.choice(sizes)]}
        self.point = {x: value for x, (value, _) in chosen.items()}
        self.offsets = [rng.choice(forms).replace("X", x) for x, (_, forms) in chosen.items()]

    def weight(self, side=0):
        rng = self.rng
        if rng.random() < self.traps:
            return rng.choice(HIDDEN_ZEROS + NEAR_ZEROS)
        if self.weights and rng.random() < 0.35:
            return rng.choice(self.weights)
        return f"({'-' * ((side or rng.choice([1, -1])) < 0)}{rng.choice(['1', '1', '2', '3', '1/2', '0.3'])})"

    def linear(self):
        terms = self.rng.sample(self.offsets, self.rng.randint(1, min(2, len(self.offsets))))
        return terms[0] if len(terms) == 1 else f"({terms[0]} + {self.weight()}*{terms[1]})"

    def term(self, side=0):
        rng, u, v = self.rng, self.linear(), self.rng.choice(self.offsets)
        shapes = self.shapes if self.shapes and rng.random() < 0.5 else ["U^2", "U^2", "U*V", "U^3", "U^4", "U^2*V"]
        return f"{self.weight(side)}*{rng.choice(shapes).replace('U', f'({u})').replace('V', f'({v})')}"

    def scaled(self, text):
        factor = self.rng.choice(["1e-12", "1e12", "1e-30", "1e30"])
        return f"{factor}*({text})" if self.rng.random() < self.traps else text

    def constraints(self):
        """With the terms that make the objective's gradient a combination of theirs."""
        rng, rows, slopes = self.rng, [], []
        for _ in range(rng.choice([0, 1, 1, 2, 2, 3])):
            slope, is_equality = self.linear(), rng.random() < 0.25
            h = rng.choice([slope, f"{slope} + {self.term()}", f"{slope} + {self.term(1)}"])
            if rng.random() < 0.12:
                h = rng.choice([f"({h})^3", f"({h})^2", self.term(), f"({h})*{self.linear()}"])
            if rows and rng.random() < 0.25:
                h = f"{self.weight()}*({rng.choice(rows)[0]})" + rng.choice(["", f" + {self.term()}"])
            h += f" + {self.weight()}" if rng.random() < 0.08 else " - 1" * (rng.random() < 0.1 and not is_equality)
            rows.append((h, is_equality))
            slopes += [f"{self.weight(0 if is_equality or rng.random() < 0.1 else -1)}*{slope}"] * (rng.random() < 0.7)
        return [(self.scaled(h), is_equality) for h, is_equality in rows], slopes

    def sample(self):
        rng, (rows, terms) = self.rng, self.constraints()
        terms += [f"{self.weight(1)}*{u}^{rng.choice([2, 2, 2, 4])}" for u in self.offsets if rng.random() < 0.8]
        terms += [self.term(rng.choice([0, 1])) for _ in range(rng.randint(not terms, 2))]
        objective, maximize = self.scaled(" + ".join(terms)), rng.random() < 0.25
        return Sample(f"7 - ({objective})" if maximize else objective, rows, self.point, maximize)


def smooth(rng, traps=0.08):
    return _Maker(rng, traps=traps).sample()


def kinked(rng, traps=0.04):
    return _Maker(rng, rng.choice([KINKS, KINKS, EDGES, KINKS + EDGES]), traps=traps, sizes=(1, 2, 2)).sample()


def symbolic(rng):
    sample = _Maker(rng, rng.choice([(), (), KINKS]), PARAMETERS, sizes=(1, 1, 2)).sample()
    sample.head = "parameters: {a: real, b: positive}\n"
    return sample


def conic(rng):
    """A matrix inequality of two rows, whose function is minus the least eigenvalue."""
    maker = _Maker(rng, traps=0.03, sizes=(2, 2, 3))
    sample, corner = maker.sample(), rng.choice(["1", "1", "0"])
    a, b, c = (f"({start} + {rng.choice([maker.linear(), maker.term()])})" for start in (corner, "0", "0"))
    sample.constraints[1:] = [(f"deficit({a}, {b}, {c})", False)]
    sample.typed[len(sample.constraints) - 1] = f"[[{a}, {b}], [{b}, {c}]] >> 0"
    sample.objective += f" + {maker.weight(-1 if sample.maximize else 1)}*{c}"
    return sample


def separable(rng):
    """For `dual`: functions that have a conjugate, or nearly so, with constants that are hard to write."""
    names, maximize = "xy"[: rng.choice([1, 1, 2])], rng.random() < 0.35

    def constant():
        return f"({rng.choice(['', '', '-'])}{rng.choice(['1', '1', '2', '3', '1/2', *SUMS])})"

    def affine(x):
        return rng.choice([x, x, f"({x} + {constant()})", f"({constant()}*{x})"])

    def atom(x):
        inner, outer = rng.choice(["U^2", "U^4", "abs(U)", "abs(U)^3"]), rng.choice(["1/4", "1/2", "3/4", "3/2", "2"])
        shape = rng.choice([*CONJUGABLE, *[f"({inner})^({outer})"] * 4])
        return f"{rng.choice(['1', '1', '1', '2', constant()])}*({shape.replace('U', affine(x))})"

    def total(terms):
        return " + ".join([*terms, constant()])

    objective = total([*map(atom, names), *(f"{constant()}*{x}" for x in names if rng.random() < 0.4)])
    rows = [(total(f"{constant()}*{x}" for x in names), rng.random() < 0.4)]
    rows += [(total([atom(rng.choice(names))]), False)] * (rng.random() < 0.3)
    return Sample(f"-({objective})" if maximize else objective, rows, dict.fromkeys(names, "1"), maximize)


def open_ended(rng):
    """For `enumerate` and `dual`: no point is planted."""
    names = "xy"[: rng.choice([1, 2, 2, 2])]
    curved = ["U*V", "U^2", "U^2", "U^3", "U^2*V", "U^4", "U"]
    odd = rng.choice([[], [], [], ["abs(U)", "max(U, V)"], ["1/U", "sqrt(U)", "log(U)"], ["exp(U)", "U/(1 + V^2)"]])

    def weight():
        return f"({rng.choice([-3, -2, -1, 1, 1, 2, 3])}{rng.choice(['', '', '', '', '', '/2', '/1000'])})"

    def polynomial(shapes, count):
        terms = (
            rng.choice(shapes).replace("U", rng.choice(names)).replace("V", rng.choice(names)) for _ in range(count)
        )
        return " + ".join(f"{weight()}*{term}" for term in terms)

    squares = " + ".join(f"{rng.randint(1, 3)}*({x} - {weight()})^2" for x in names)
    objective = rng.choice([f"{squares} + ", ""]) + polynomial(curved + odd * 2, rng.randint(1, 3))
    rows = [(f"{squares} - {rng.randint(0, 9)}", rng.random() < 0.25)] * (rng.random() < 0.5)
    for _ in range(rng.randint(0, 2)):
        h = f"{polynomial(rng.choice([['U'], ['U'], curved + odd]), rng.randint(1, 2))} + {rng.randint(-2, 1)}"
        rows.append((rng.choice([h] * 8 + [f"({h})^3", f"({h})^2"]), rng.random() < 0.2))
    return Sample(objective, rows, dict.fromkeys(names, "1"), rng.random() < 0.3)
