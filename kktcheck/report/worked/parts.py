"""What the worked solutions share: numbers, the problem, the Lagrangian and the KKT conditions."""

from collections.abc import Iterator, Mapping, Sequence

from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.model import Conditions, Multiplier, Report, Statement, Value, Vector
from kktcheck.report.notation import Notation
from kktcheck.report.worked.document import (
    Block,
    Display,
    Heading,
    Inline,
    Items,
    Line,
    Math,
    Paragraph,
    Strong,
    paragraph,
    separated,
)
from kktcheck.report.worked.formulas import Names, clashing, formula, matrix

_LONGEST_FORMULA = 1200


class Author:
    """An author writes the parts of one problem's solution."""

    def __init__(self, statement: Statement, conditions: Conditions | None, full: bool) -> None:
        self.statement, self.write = statement, Notation(full)
        letters = ("lambda" if c.equality else "R" if c.is_matrix else "rho" for c in statement.constraints)
        self.conditions = conditions or Conditions(tuple(f"{letter}[{k}]" for k, letter in enumerate(letters, 1)))
        self.symbols = {c.name: s for c, s in zip(statement.constraints, self.conditions.symbols, strict=True)}
        self.names = Names({})
        self.declare({v.name: len(v.shape) for v in statement.variables} | dict.fromkeys(statement.parameters, 0))

    def declare(self, ranks: Mapping[str, int]) -> None:
        """Record the number of indices of each name."""
        ranks = {**self.names.arrays, **ranks}
        stems = {name for name, rank in ranks.items() if rank} | {s.partition("[")[0] for s in self.symbols.values()}
        self.names = Names(ranks, clashing(ranks, stems) | (ranks.keys() & {"f", "L"}))

    def formula(self, text: str) -> Inline:
        return formula(self.write.formula(text, _LONGEST_FORMULA), self.names)

    def defined(self, start: str, text: str) -> Block:
        """`start` is LaTeX, and comes before the formula."""
        found = self.formula(text)
        return (
            Display([Math(f"{start} {found.tex}")]) if isinstance(found, Math) else paragraph(Math(start), f" {found}")
        )

    def display(self, *texts: str) -> Block:
        found = [self.formula(text) for text in texts]
        tex = [one for one in found if isinstance(one, Math)]
        return Display(tex) if len(tex) == len(found) else Items([[one] for one in found])

    def tex(self, value: Value) -> str:
        """A number always has a formula."""
        found = self.formula(self.write.bare(value))
        return found.tex if isinstance(found, Math) else r"\ldots"

    def _relation(self, value: Value) -> str:
        return "=" if self.write.bare(value) == value.exact or not value.decimal else r"\approx"

    def relation(self, rows: Sequence[Vector]) -> str:
        """Return the sign for an equation that shows these numbers."""
        return "=" if all(self._relation(x) == "=" for row in rows for x in row) else r"\approx"

    def equal(self, left: str, value: Multiplier) -> Math:
        """`left` is LaTeX."""
        if not isinstance(value, Value):
            return Math(f"{left} {self.relation(value)} {matrix([list(map(self.tex, row)) for row in value])}")
        tex = f"{left} {self._relation(value)} {self.tex(value)}".strip()
        if value.approx and "(" in self.write.bare(value):
            tex += rf" \approx {self.tex(Value(None, value.approx, f'{value.approx:.5g}'))}"
        return Math(tex.removeprefix("= "))

    def assignment(self, name: str, value: Multiplier) -> list[Inline]:
        left = self.formula(name)
        return [self.equal(left.tex, value)] if isinstance(left, Math) else [f"{name}: ", self.equal("", value)]

    def assignments(self, pairs: Sequence[tuple[str, Multiplier]]) -> list[Inline]:
        found = [part for name, value in self.write.first(pairs) for part in (", ", *self.assignment(name, value))]
        return [*found[1:], *(f", {more}" for more in self.write.more(pairs))]

    def point(self, vector: Vector) -> list[Inline]:
        return self.assignments(list(zip(self.statement.unknowns, vector, strict=True)))

    def multipliers(self, found: dict[str, Multiplier] | dict[str, Value]) -> list[Inline]:
        return self.assignments([(self.symbols[name], value) for name, value in found.items()])

    def column(self, vector: Vector) -> str:
        return matrix([[self.tex(value)] for value in vector])

    def listed(self, texts: Sequence[str]) -> list[Inline]:
        return separated([*map(self.formula, self.write.first(texts)), *self.write.more(texts)])

    def problem(self, with_multipliers: bool = True) -> Iterator[Block]:
        statement, write = self.statement, self.write
        yield Heading("Problem")
        verb, names = "Maximize" if statement.maximize else "Minimize", [v.name for v in statement.variables]
        yield paragraph(f"{verb}, over ", *self.listed(names), ",")
        yield self.defined("f =", statement.objective)
        lines: list[Line] = []
        for given in write.first(statement.constraints, 24):
            multiplier: Line = (", with multiplier ", formula(self.symbols[given.name])) if with_multipliers else ()
            lines.append([self.formula(given.text), f" ({write.formula(given.name)})", *multiplier])
        lines += ([more] for more in write.more(statement.constraints, 24))
        if lines:
            yield from (paragraph("subject to"), Items(lines))
        if statement.domain:
            yield paragraph("The domain is ", *self.listed([bound.text for bound in statement.domain]), ".")
        if statement.parameters:
            assumed: Line = [" with ", *self.listed(statement.assumptions)] if statement.assumptions else []
            yield paragraph("This is for all ", *self.listed(statement.parameters), *assumed, ".")

    def kkt_conditions(self) -> Iterator[Block]:
        statement, found = self.statement, self.conditions
        yield Heading("Lagrangian and KKT conditions" if statement.constraints else "Optimality conditions")
        if statement.maximize:
            yield paragraph("To maximize ", Math("f"), " is to minimize ", Math("-f"), ".")
        start = "L = -f" if statement.maximize else "L = f"
        if not statement.constraints:
            yield Display([Math(start)])
        elif found.penalty is not None:
            is_minus = found.penalty.startswith("-")
            yield self.defined(f"{start} {'-' if is_minus else '+'}", found.penalty.removeprefix("-"))
        else:
            yield from self._in_general(start)
        if found.slopes is None:
            yield paragraph(
                Strong("Stationarity:"), " 0 must be a gradient, or at a kink a subgradient, of ", Math("L"), "."
            )
        else:
            yield paragraph(Strong("Stationarity."))
            pairs = [
                (self.formula(name), self.formula(slope))
                for name, slope in zip(statement.unknowns, found.slopes, strict=True)
            ]
            tex = [(x.tex, slope.tex) for x, slope in pairs if isinstance(x, Math) and isinstance(slope, Math)]
            rows = [Math(rf"\frac{{\partial L}}{{\partial {x}}} = {slope} = 0") for x, slope in tex]
            yield Display(rows) if len(tex) == len(pairs) else self.display(*(f"{s} = 0" for s in found.slopes))
        yield from self._signs()

    def _in_general(self, start: str) -> Iterator[Block]:
        """The Lagrangian with a sum for each kind of constraint, where it is too long to write out."""
        kinds: dict[str, Math] = {}
        for given in self.statement.constraints:
            index = "j" if given.equality else "k" if given.is_matrix else "i"
            symbol = formula(f"{self.symbols[given.name].partition('[')[0]}[{index}]")
            weight = symbol.tex if isinstance(symbol, Math) else symbol
            if given.equality:
                sign = "+" if self.statement.convention == "plus" else "-"
                kinds[rf"{sign} \sum_j {weight} l_j"] = Math("l_j = 0")
            elif given.is_matrix:
                kinds[rf"+ \sum_k \operatorname{{tr}}({weight} H_k)"] = Math(r"H_k \preceq 0")
            else:
                kinds[rf"+ \sum_i {weight} h_i"] = Math(r"h_i \le 0")
        yield Display([Math(" ".join([start, *kinds]))])
        yield paragraph("Here the constraints are written as ", *separated(list(kinds.values())), ".")

    def _signs(self) -> Iterator[Block]:
        weighed = [(c, self.symbols[c.name]) for c in self.statement.constraints if not c.equality]
        if self.statement.constraints:
            yield paragraph(Strong("Primal feasibility:"), " the constraints must hold.")
        if weighed:
            signs = [f"{symbol} {'>>' if c.is_matrix else '>='} 0" for c, symbol in weighed]
            products = [
                f"trace({symbol} @ ({c.standard})) = 0" if c.is_matrix else f"{symbol}*({c.standard}) = 0"
                for c, symbol in weighed
            ]
            yield paragraph(Strong("Dual feasibility:"), " ", *self.listed(signs), ".")
            yield paragraph(Strong("Complementarity:"), " ", *self.listed(products), ".")


def title(report: Report | Enumeration | Duality) -> Heading:
    file = "Solution" if report.file.startswith("<") else report.file
    return Heading((report.statement and report.statement.name) or file, 1)


def ending(report: Report | Enumeration | Duality) -> Iterator[Block]:
    words = {True: "true", False: "false", None: "undecided"}
    if ruled := report.ruled_claims.rulings:
        yield Heading("Claims")
        yield Items([[Strong(f"{name}: {words[r.holds]}."), f" {r.explanation}"] for name, r in ruled.items()])
    if report.stopped is not None:
        yield Paragraph([Strong("Stopped early:"), f" {report.stopped.rstrip('.')}."])
