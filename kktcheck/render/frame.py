"""How every command's table begins and ends."""

from collections.abc import Iterator, Sequence

from kktcheck.render.notation import Notation
from kktcheck.render.page import Cell, Marked, Section
from kktcheck.render.problem_sections import problem
from kktcheck.report.model import ConstraintState, Statement


def opening(
    file: str, statement: Statement | None, states: Sequence[ConstraintState] | None, write: Notation
) -> Iterator[Section]:
    name = statement and statement.name
    yield Section(f"{write.formula(name)} ({file})" if name else file)
    if statement is not None:
        yield problem(statement, states, write)


def caveats(statement: Statement | None, stopped: str | None, still_proved: str, write: Notation) -> Iterator[Cell]:
    if statement is not None and statement.claims:
        yield Marked(
            f"Claims are not checked yet ({write.listing(statement.claims)}), so the exit status is 3.", "open"
        )
    if stopped is not None:
        yield Marked(f"Stopped early: {stopped.rstrip('.')}.", "open")
        yield "Nothing was proved." if statement is None else f"{still_proved} is proved all the same."


def closing(write: Notation) -> Iterator[Section]:
    if write.approximated:
        yield Section(Marked("Long exact values are shown as decimals; --format json has them exactly.", "quiet"))
    if write.abridged:
        yield Section(Marked("This is a summary; --full prints everything.", "quiet"))
