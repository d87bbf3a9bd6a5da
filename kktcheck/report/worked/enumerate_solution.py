"""The worked solution of `enumerate`."""

import re
from collections.abc import Iterator, Sequence

from kktcheck.report.enumeration import Case, Enumeration, Family
from kktcheck.report.model import Report
from kktcheck.report.tables.enumeration_page import KINDS, irregularity
from kktcheck.report.worked.document import Block, Heading, Items, Line, Strong, Table, paragraph
from kktcheck.report.worked.parts import Author, ending, title

_MAX_CASES = 32
_MAX_POINTS = 30


def enumerate_solution(found: Enumeration, full: bool) -> Iterator[Block]:
    yield title(found)
    if found.statement is not None:
        author = Author(found.statement, found.conditions, full)
        yield from author.problem()
        yield from author.kkt_conditions()
        by_cases = found.parameter_cases if found.is_by_cases else ()
        for case in author.write.first(by_cases):
            yield Heading(f"If {case.condition}")
            yield from _answer(case.report, author, 3)
        yield from (paragraph(f"{more} cases of the parameters.") for more in author.write.more(by_cases))
        if not by_cases:
            yield from _cases(found.cases or (), author)
            yield from _answer(found, author, 2)
    yield from ending(found)


def _cases(cases: Sequence[Case], author: Author) -> Iterator[Block]:
    constraints = author.statement.constraints
    symbols = {f"{'lambda' if c.equality else 'rho'}[{c.name}]": author.symbols[c.name] for c in constraints}
    typed = re.compile("|".join(map(re.escape, sorted(symbols, key=len, reverse=True))) or "(?!)")
    if cases:
        yield Heading("Cases")
    for number, case in enumerate(author.write.first(cases, _MAX_CASES), 1):
        yield Heading(f"Case {number}: {case.title}", 3)
        yield author.display(*(typed.sub(lambda m: symbols[m[0]], text) for text in author.write.first(case.equations)))
        lines: list[Line] = []
        for one in author.write.first(case.solutions):
            multipliers: Line = ["; ", *author.multipliers(one.multipliers)] if one.multipliers else []
            fate = Strong("Kept." if one.kept else "Rejected.")
            lines.append([*author.point(one.point), *multipliers, ". ", fate, f" {one.outcome}"])
        yield Items([*lines, *([more] for more in author.write.more(case.solutions))])
        yield paragraph(case.note)
    yield from (paragraph(f"{more} cases.") for more in author.write.more(cases, _MAX_CASES))


def _kind(report: Report, author: Author) -> str:
    if report.local_optimum.holds:
        strict = "strict " if report.verdict == "YES" else "non-strict " if report.maybe_reason == "not_strict" else ""
        return f"{strict}local {author.statement.sense}{', global' if report.global_optimum.holds else ''}"
    if report.kind is not None:
        return KINDS[report.kind]
    return "undecided" if report.local_optimum.holds is None else f"no local {author.statement.sense}"


def _uniqueness(report: Report) -> str:
    return " (one of many choices)" if report.multipliers and report.multipliers_unique.holds is False else ""


def _points(reports: Sequence[Report], author: Author) -> Iterator[Block]:
    has_multipliers = any(report.multipliers for report in reports)
    rows: list[list[Line]] = []
    for report in author.write.first(reports, _MAX_POINTS):
        row: list[Line] = [
            author.point(report.point or ()),
            [] if report.objective is None else [author.equal("", report.objective)],
        ]
        if has_multipliers:
            row.append([*author.multipliers(report.multipliers or {}), _uniqueness(report)])
        rows.append([*row, [_kind(report, author)]])
    header = ("point", "objective", "multipliers", "kind") if has_multipliers else ("point", "objective", "kind")
    yield Table([[name] for name in header], rows)
    yield paragraph(*author.write.more(reports, _MAX_POINTS))


def _families(families: Sequence[Family], author: Author) -> Items:
    return Items(
        [
            [
                f"A family of dimension {family.dimension}",
                *([", on which ", *author.listed(family.equations)] if family.equations else []),
                ". It holds ",
                *author.point(family.sample),
                ", where ",
                author.equal("f", family.objective),
                ".",
            ]
            for family in author.write.first(families)
        ]
    )


def _answer(found: Enumeration, author: Author, level: int) -> Iterator[Block]:
    yield Heading("KKT points", level)
    if not (found.points or found.families):
        yield paragraph("There are none." if found.has_every_kkt_point else "None was found.")
    yield from (*_points(found.points, author), _families(found.families, author))
    if found.irregular_points or found.irregular_families:
        yield paragraph(f"Irregular points follow. {irregularity(found)}")
        yield from (*_points(found.irregular_points, author), _families(found.irregular_families, author))
    words = "No point is missing." if found.complete.holds else "Points may be missing."
    yield paragraph(Strong(words), f" {found.complete.reason}")
    yield Heading("Conclusion", level)
    optimum = found.optimum
    outcome = {
        "attained": f"The global {author.statement.sense} is attained.",
        "not_attained": f"The {'supremum' if author.statement.maximize else 'infimum'} is not attained.",
        "unbounded": "The problem is unbounded.",
        "infeasible": "The problem is infeasible.",
        "unknown": f"The global {author.statement.sense} is undecided.",
    }[optimum.status]
    value: Line = [] if optimum.value is None else [" The value is ", author.equal("f^*", optimum.value), "."]
    yield paragraph(Strong(outcome), *value, f" {optimum.reason}")
    yield Items([["At ", *author.point(point), "."] for point in author.write.first(optimum.points)])
