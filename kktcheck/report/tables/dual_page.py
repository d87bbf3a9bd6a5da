"""The sections of `dual`: the Lagrangian, the dual function, the dual problem, and the two values."""

from collections.abc import Iterator

from kktcheck.model.claim_names import ABOUT_THE_DUAL
from kktcheck.report.duality import Bound, Duality, OptimalValue
from kktcheck.report.model import Statement
from kktcheck.report.notation import Notation
from kktcheck.report.tables import frame
from kktcheck.report.tables.page import Cell, Grid, Marked, Row, Section, answer, labelled

_MAX_FILE_LINES = 40


def dual_page(found: Duality, full: bool) -> Iterator[Section]:
    write, statement = Notation(full), found.statement
    # The dual's Lagrangian has the objective as typed, and lacks the constraints that are kept.
    yield from frame.opening(found.file, statement, None, write, with_lagrangian=False)
    if statement is not None:
        yield _lagrangian(found, write)
        for case in write.first(found.parameter_cases if found.is_by_cases else ()):
            yield Section(f"== If {write.formula(case.condition)} ==")
            yield from _findings(case.report, statement, write)
        if found.is_by_cases:
            yield from (Section(f"{hidden} cases of the parameters") for hidden in write.more(found.parameter_cases))
            yield Section("== For all values ==")
        yield from _findings(found, statement, write)
    caveats = list(frame.caveats(statement, found.stopped, "What is shown above"))
    if caveats:
        yield Section(caveats[0], caveats[1:])
    is_other = (found.kept or found.is_wolfe) and not found.claims.keys().isdisjoint(ABOUT_THE_DUAL)
    note = "Claims are about Lagrange's dual with every constraint dualised, whatever the options."
    yield from frame.claims(found, write, [note] if is_other else [])
    yield from frame.closing(write)


def _findings(found: Duality, statement: Statement, write: Notation) -> Iterator[Section]:
    sections = _function(found, statement, write), _problem(found, write), _bound(found.bound, statement, write)
    yield from filter(Section.content, sections[:2])
    yield _values(found, write)
    yield from filter(Section.content, sections[2:])


def _lagrangian(found: Duality, write: Notation) -> Section:
    renamed = [f"{name} for {constraint}" for name, constraint in found.multiplier_names.items() if name != constraint]
    parts: list[Cell | Grid] = [Grid([("L =", write.prose(found.lagrangian or ""))], hanging=True)]
    if found.multiplier_names:
        parts.append(f"Each multiplier is named after its constraint{': ' if renamed else ''}{write.listing(renamed)}.")
    if found.kept:
        parts.append(f"Kept in the domain: {write.listing(found.kept)}.")
    return Section("Lagrangian", parts)


def _function(found: Duality, statement: Statement, write: Notation) -> Section:
    rows: list[Row] = [] if found.dual_function is None else [("g =", write.prose(found.dual_function))]
    if conditions := found.finite_where:
        rows += labelled("where", [*map(write.formula, write.first(conditions)), *write.more(conditions)])
    if found.elsewhere:
        rows.append(("elsewhere", found.elsewhere))
    title = f"Dual function: the {'supremum' if statement.maximize else 'infimum'} of L"
    return Section("Wolfe's dual" if found.is_wolfe else title, [write.prose(found.note), Grid(rows, hanging=True)])


def _problem(found: Duality, write: Notation) -> Section:
    lines = (found.dual_problem or "").splitlines()
    rows: list[Row] = []
    for line in write.first(lines, _MAX_FILE_LINES):
        key, _, rest = line.partition(":") if line[:1] != " " else ("", "", line)
        if not key and rows and not rows[-1][1]:
            key = str(rows.pop()[0])
        rows.append((key, write.formula(rest.strip().removeprefix("- ").strip('"'))))
    return Section("Dual problem", [Grid(rows, hanging=True), *write.more(lines, _MAX_FILE_LINES)])


def fate(side: OptimalValue) -> str:
    """Say whether the value is attained, which goes without saying for an infinite one."""
    is_finite = side.value is not None and side.value.exact not in ("inf", "-inf")
    return {True: ", attained", False: ", not attained" if is_finite else "", None: ""}[side.attained]


def _side(label: str, side: OptimalValue, write: Notation) -> list[Row]:
    if side.value is None:
        return [(label, answer(None)._replace(rest=side.reason and f": {write.prose(side.reason)}"))]
    at = write.point(list(side.solution), tuple(side.solution.values())) if side.solution else []
    return [(label, write.number(side.value) + fate(side)), ("", write.prose(side.reason)), *labelled("  at", at)]


def _values(found: Duality, write: Notation) -> Section:
    titles = {
        True: Marked("Strong duality holds", "good"),
        False: Marked("Strong duality fails", "bad"),
        None: Marked("Strong duality is undecided", "open"),
    }
    rows = [*_side("primal value", found.primal, write), *_side("dual value", found.dual, write)]
    if found.gap is not None:
        rows.append(("gap", write.number(found.gap)))
    parts: list[Cell | Grid] = [write.prose(found.strong_duality.reason), Grid(rows), *frame.trust(found)]
    return Section(titles[found.strong_duality.holds], parts)


def _bound(bound: Bound | None, statement: Statement, write: Notation) -> Section:
    if bound is None:
        return Section("")
    labels = f"{'upper' if statement.maximize else 'lower'} bound", "f at the candidate", "from optimal by at most"
    notes = bound.multipliers_note, bound.candidate_note, bound.candidate_note and "This is about that point too."
    lines = zip(labels, (bound.value, bound.objective, bound.excess), notes, strict=True)
    rows: list[Row] = [
        (label, f"{write.number(number)}. {note}" if note else write.number(number))
        for label, number, note in lines
        if number is not None
    ]
    reason = bound.reason if bound.value is None else bound.reason.removeprefix(bound.multipliers_note or "")
    return Section("What the claimed multipliers prove", [Grid(rows), write.prose(reason.strip())])
