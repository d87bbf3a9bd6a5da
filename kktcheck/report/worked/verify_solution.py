"""The worked solution of `verify`."""

from collections.abc import Iterator, Sequence

from kktcheck.report.model import Finding, Report, Value, Vector
from kktcheck.report.tables.verdict_section import headline
from kktcheck.report.worked.document import Block, Display, Heading, Items, Line, Math, Strong, Table, paragraph
from kktcheck.report.worked.formulas import formula
from kktcheck.report.worked.parts import Author, ending, title


def verify_solution(reports: Sequence[Report], full: bool) -> Iterator[Block]:
    first = reports[0]
    yield title(first)
    if first.statement is None:
        yield from ending(first)
        return
    author = Author(first.statement, first.conditions, full)
    yield from author.problem()
    yield from author.kkt_conditions()
    for number, report in enumerate(reports, 1):
        if report.typed is not None:
            yield Heading("The candidate" if len(reports) == 1 else f"Candidate {number}")
            for step in (_candidate, _qualifications, _first_order, _second_order, _conclusion):
                yield from step(report, author)
        yield from ending(report)


def _facts(*labelled: tuple[str, Finding]) -> Items:
    decided = [(label, fact) for label, fact in labelled if fact.holds is not None]
    return Items([[Strong(f"{label} {'holds' if f.holds else 'fails'}."), f" {f.reason}"] for label, f in decided])


def _candidate(report: Report, author: Author) -> Iterator[Block]:
    value: Line = [] if report.objective is None else [", where ", author.equal("f", report.objective)]
    yield paragraph("Take ", *author.point(report.point or report.typed or ()), *value, ". ", report.rounding_note)
    pairs = list(zip(author.statement.constraints, report.constraints or (), strict=False))
    rows: list[list[Line]] = [
        [[given.name], [] if state.value is None else [author.equal("", state.value)], [state.status]]
        for given, state in author.write.first(pairs, 24)
    ]
    yield Table([["constraint"], ["value, written as ", Math(r"h \le 0"), " or ", Math("l = 0")], ["status"]], rows)
    yield paragraph(*author.write.more(pairs, 24))
    if any(given.is_matrix for given, _ in pairs):
        yield paragraph("The value of ", Math(r"H \preceq 0"), " is the largest eigenvalue of ", Math("H"), ".")


def _qualifications(report: Report, author: Author) -> Iterator[Block]:
    facts = _facts(("LICQ", report.licq), ("MFCQ", report.mfcq), ("Slater's condition", report.slater))
    if facts.lines and author.statement.constraints and report.feasible.holds:
        yield from (Heading("Constraint qualifications", 3), facts)


def _gradients(report: Report, author: Author) -> Iterator[Block]:
    """Show the gradients. Where there are multipliers, show the sum that stationarity asks for."""
    statement, cone = author.statement, report.linearized_cone
    rows = () if not statement.constraints else None if cone is None else cone.rows
    if report.derivatives is None or rows is None or len(rows) > 6:
        return
    gradient, objective = report.derivatives.gradient, r"\nabla(-f)" if statement.maximize else r"\nabla f"
    relation = author.relation([gradient, *(slopes for _, slopes in rows)])
    equalities, terms = {given.name for given in statement.constraints if given.equality}, ""
    for name, slopes in rows:
        symbol, minus = formula(author.symbols[name]), name in equalities and statement.convention == "minus"
        terms += f" {'-' if minus else '+'} {symbol.tex if isinstance(symbol, Math) else ''} {author.column(slopes)}"
    if not rows:
        yield Display([Math(f"{objective} {relation} {author.column(gradient)}")])
        return
    yield paragraph("With ", Math(objective), " and the active constraints' gradients, stationarity asks for")
    yield Display([Math(f"{author.column(gradient)}{terms} {relation} 0")])
    if len(rows) < len(statement.constraints):
        yield paragraph("By complementarity, the multiplier of an inactive constraint is 0.")


def _multipliers(report: Report, author: Author) -> Line:
    """A long list leaves out those that are 0."""
    found = report.multipliers
    if not found:
        return []
    words = {True: "The multipliers are ", False: "One choice of multipliers is ", None: "Valid multipliers are "}[
        report.multipliers_unique.holds
    ]
    many = len(author.write.first(list(found))) < len(found)
    shown = {name: m for name, m in found.items() if not (many and isinstance(m, Value) and m.exact == "0")}
    if not shown:
        return [words, "0 for every constraint."]
    return [words, *author.multipliers(shown), ", and otherwise 0." if len(shown) < len(found) else "."]


def _first_order(report: Report, author: Author) -> Iterator[Block]:
    if report.kkt.holds is None or report.feasible.holds is False:
        return
    yield Heading("First-order conditions", 3)
    yield from _gradients(report, author)
    for slope in author.write.first(report.subgradients, 6):
        vector = author.formula(f"[{author.write.listing([author.write.bare(x) for x in slope.vector])}]")
        about = "" if author.relation([slope.vector]) == "=" else "that is about "
        yield paragraph(
            f"At the kink of {slope.constraint or 'the function minimized'}, take the subgradient {about}", vector, "."
        )
    yield paragraph(*(f"{more} subgradients." for more in author.write.more(report.subgradients, 6)))
    yield paragraph(*_multipliers(report, author))
    yield paragraph(Strong(f"It is {'a' if report.kkt.holds else 'not a'} KKT point."), f" {report.kkt.reason}")


def _hessian(rows: tuple[Vector, ...], author: Author) -> Math:
    """With no constraints, the reasons speak of f with its own sign."""
    statement = author.statement
    function = " L" if statement.constraints else "(-f)" if statement.maximize else " f"
    return author.equal(rf"\nabla^2{function}", rows)


def _second_order(report: Report, author: Author) -> Iterator[Block]:
    facts = _facts(("The necessary condition", report.necessary), ("The sufficient condition", report.sufficient))
    hessian = report.derivatives and report.derivatives.hessian
    if facts.lines or hessian:
        yield Heading("Second-order conditions", 3)
        if hessian and report.multipliers and not report.multipliers_unique.holds:
            yield paragraph("For the multipliers above,")
        yield from (Display([_hessian(hessian, author)] if hessian else []), facts)


def _conclusion(report: Report, author: Author) -> Iterator[Block]:
    yield Heading("Conclusion", 3)
    yield paragraph(Strong(f"{headline(report, author.statement.sense).text}."), f" {report.verdict_reason}")
    yield Items(
        [
            [
                "If ",
                *author.listed(case.condition.split(" and ")),
                f": {case.report.verdict}. {case.report.verdict_reason}",
            ]
            for case in author.write.first(report.parameter_cases)
        ]
    )
    yield paragraph(*(f"{more} cases." for more in author.write.more(report.parameter_cases)))
    if (better := report.better_point) is not None:
        yield paragraph(
            "A better feasible point is ",
            *author.point(better.point),
            ", where ",
            author.equal("f", better.objective),
            ".",
        )
    if report.global_optimum.holds is not None and report.local_optimum.holds is not False:
        words = f"It is {'a' if report.global_optimum.holds else 'not a'} global {author.statement.sense}."
        yield paragraph(Strong(words), f" {report.global_optimum.reason}")
