"""The sections of `verify`, in order."""

from collections.abc import Iterator, Sequence

from kktcheck.report.model import Report
from kktcheck.report.notation import Notation
from kktcheck.report.tables import condition_sections, frame, problem_sections
from kktcheck.report.tables.page import Section
from kktcheck.report.tables.verdict_section import verdict

_CANDIDATE_SECTIONS = (
    problem_sections.point,
    problem_sections.constraints,
    condition_sections.qualifications,
    condition_sections.linearized_cone,
    condition_sections.kkt,
    condition_sections.second_order,
    condition_sections.convexity,
    condition_sections.ray_test,
    condition_sections.directions,
)


def verify_page(reports: Sequence[Report], full: bool) -> Iterator[Section]:
    write, first = Notation(full), reports[0]
    yield from frame.opening(first.file, first.statement, first.constraints, write)
    for number, report in enumerate(reports, 1):
        if len(reports) > 1:
            yield Section(f"== Candidate {number} of {len(reports)} ==")
        if report.typed is None and report.statement is not None and report.statement.claims:
            caveats = frame.caveats(report.statement, report.stopped, "The above")
            yield from frame.claims(report, write, [*frame.trust(report), *caveats])
            continue
        if report.statement is not None:
            sections = (make(report, report.statement, write) for make in _CANDIDATE_SECTIONS)
            yield from filter(Section.content, sections)
        yield verdict(report, write)
        yield from frame.claims(report, write)
    yield from frame.closing(write)
