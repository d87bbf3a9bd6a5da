"""The worked solution of `dual`."""

import re
from collections.abc import Iterator

import yaml

from kktcheck.report.duality import Duality, OptimalValue
from kktcheck.report.tables.dual_page import fate
from kktcheck.report.worked.document import Block, Heading, Items, Line, Math, Strong, paragraph
from kktcheck.report.worked.parts import Author, ending, title


def dual_solution(found: Duality, full: bool) -> Iterator[Block]:
    yield title(found)
    if found.statement is not None:
        author = Author(found.statement, None, full)
        groups = {re.sub(r"\[.*?\]", "", given.name) for given in found.statement.constraints if "[" in given.name}
        matrices = {given.name for given in found.statement.constraints if given.is_matrix}
        author.declare({name: (c in groups) + 2 * (c in matrices) for name, c in found.multiplier_names.items()})
        author.declare({name: len(text) - len(text.lstrip("[")) for name, text in found.data.items()})
        yield from author.problem(with_multipliers=False)
        if found.data:
            yield paragraph("The data are ", *author.listed([f"{n} = {text}" for n, text in found.data.items()]), ".")
        yield Heading("Lagrangian")
        named = [
            f"{name} for {constraint}" for name, constraint in found.multiplier_names.items() if name != constraint
        ]
        if found.multiplier_names:
            yield paragraph(f"Each multiplier is named after its constraint{': ' if named else ''}{', '.join(named)}.")
        if found.kept:
            yield paragraph(f"These stay in the domain: {', '.join(found.kept)}.")
        yield author.defined("L =", found.lagrangian or "")
        by_cases = found.parameter_cases if found.is_by_cases else ()
        for case in author.write.first(by_cases):
            yield Heading(f"If {case.condition}")
            yield from _findings(case.report, author, 3)
        yield from (paragraph(f"{more} cases of the parameters.") for more in author.write.more(by_cases))
        if not by_cases:
            yield from _findings(found, author, 2)
    yield from ending(found)


def _findings(found: Duality, author: Author, level: int) -> Iterator[Block]:
    bound, elsewhere = ("supremum", r"\infty") if author.statement.maximize else ("infimum", r"-\infty")
    yield Heading("Wolfe's dual" if found.is_wolfe else "Dual function", level)
    if found.dual_function is not None:
        yield paragraph(f"The {bound} of ", Math("L"), " over the domain is")
        yield author.display(found.dual_function)
    if found.finite_where:
        start = "The conditions are " if found.dual_function is None else "where "
        yield paragraph(start, *author.listed(found.finite_where), ".")
    if found.elsewhere:
        yield paragraph("Elsewhere it is ", Math(elsewhere), "".join(found.elsewhere.partition(",")[1:]), ".")
    yield paragraph(found.note)
    if found.dual_problem is not None:
        yield from _problem(found, author, level)
    yield Heading("Conclusion", level)
    yield Items([_side("primal", "p^*", found.primal, author), _side("dual", "d^*", found.dual, author)])
    words = {True: "holds", False: "fails", None: "is undecided"}[found.strong_duality.holds]
    gap: Line = [" The gap is ", author.equal("", found.gap), "."] if found.gap and words == "fails" else []
    yield paragraph(Strong(f"Strong duality {words}."), *gap, f" {found.strong_duality.reason}")
    if found.bound is not None and found.bound.value is not None:
        excess = found.bound.excess
        rest: Line = [] if excess is None else [" The candidate is within ", author.equal("", excess), " of optimal."]
        bounded: Line = ["The claimed multipliers prove the bound ", author.equal("", found.bound.value), "."]
        moved = f" {found.bound.candidate_note}" if found.bound.candidate_note else ""
        yield paragraph(*bounded, f" {found.bound.reason}", *rest, moved)


def _problem(found: Duality, author: Author, level: int) -> Iterator[Block]:
    file = yaml.load(found.dual_problem or "", yaml.BaseLoader)
    verb = "maximize" if "maximize" in file else "minimize"
    yield Heading("Dual problem", level)
    yield paragraph(f"{verb.title()}, over ", *author.listed(list(file["variables"])), ",")
    yield author.display(file[verb])
    strict = (text.replace(">>", "≻").replace("<<", "≺") for text in file.get("domain", ()))
    if conditions := [*file.get("constraints", ()), *strict]:
        yield paragraph("subject to ", *author.listed(conditions), ".")
    known = {*found.data, *author.statement.parameters}
    added = [f"{name} = {_text(value)}" for name, value in file.get("parameters", {}).items() if name not in known]
    if added:
        yield paragraph("Here ", *author.listed(added), ".")


def _text(value: object) -> str:
    return f"[{', '.join(map(_text, value))}]" if isinstance(value, list) else str(value)


def _side(name: str, symbol: str, side: OptimalValue, author: Author) -> Line:
    if side.value is None:
        return [f"The {name} value is undecided. {side.reason}"]
    at: Line = [" at ", *author.assignments(list(side.solution.items()))] if side.solution and side.attained else []
    return [f"The {name} value is ", author.equal(symbol, side.value), fate(side), *at, f". {side.reason}"]
