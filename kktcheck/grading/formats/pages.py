"""The sections that people read, as a table or as Markdown."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import mean, median

from kktcheck.grading.formats import phrases
from kktcheck.grading.formats.phrases import counted, label, out_of
from kktcheck.grading.gradebook import STATUSES, Gradebook, Readiness, Submission, located, points
from kktcheck.report.notation import Notation
from kktcheck.report.tables import frame
from kktcheck.report.tables.page import Cell, Grid, Marked, Row, Section

_MAX_IN_DETAIL = 12
_MAX_LISTED = 40
_HOW_TO_OVERRIDE = "Enter their marks in a file for --overrides, as `STUDENT: {PROBLEM: {CLAIM: POINTS}}`."


def gradebook_page(book: Gradebook, full: bool) -> Iterator[Section]:
    write, submissions = Notation(full), book.submissions
    alone = len(submissions) == 1
    yield Section(f"{write.formula(book.assignment.title)}: {counted(len(submissions), 'submission')}", book.notes)
    if full or len(submissions) <= _MAX_IN_DETAIL:
        yield from (_submission(submission, alone or full, write) for submission in submissions)
    else:
        write.abridged = True
        yield from filter(Section.content, [_faults(submissions, write)])
    if not alone:
        yield _scores(submissions, write)
        yield _statistics(book)
        yield from filter(Section.content, [_reviews(book)])
    yield from frame.closing(write)


def _submission(submission: Submission, every_mark: bool, write: Notation) -> Section:
    rows: list[Row] = [
        (label(question), phrases.status(mark), out_of(mark.score, mark.max_score), write.prose(mark.feedback))
        for question, mark in phrases.itemised(submission)
        if every_mark or mark.status != "right"
    ]
    remarks = [Marked(write.prose(located(remark)), "bad") for remark in phrases.remarks(submission)]
    return Section(f"{submission.student}: {phrases.total(submission)}", [*remarks, Grid(rows)])


def _faults(submissions: Sequence[Submission], write: Notation) -> Section:
    rows = [(one.student, located(remark)) for one in submissions for remark in phrases.remarks(one)]
    return Section("Faults in the files", [Grid(write.first(rows, _MAX_LISTED)), *write.more(rows, _MAX_LISTED)])


def _scores(submissions: Sequence[Submission], write: Notation) -> Section:
    scores = [float(submission.score) for submission in submissions]
    rows = [
        (one.student, phrases.total(one), "unreadable" if one.error else "")
        for one in write.first(submissions, _MAX_LISTED)
    ]
    figures = {"mean": mean(scores), "median": median(scores), "lowest": min(scores), "highest": max(scores)}
    summary = ", ".join(f"{name} {round(figure, 2):g}" for name, figure in figures.items())
    pending = ", before review" if any(one.count("review") for one in submissions) else ""
    title = f"Scores out of {points(submissions[0].max_score)}{pending}: {summary}"
    return Section(title, [Grid(rows), *write.more(submissions, _MAX_LISTED)])


def _statistics(book: Gradebook) -> Section:
    figures, worth = book.statistics, book.assignment.points
    shown = [status for status in STATUSES if any(one.counts[status] for one in figures.values())]
    rows: list[Row] = [
        (
            label(question),
            out_of(one.mean and round(one.mean, 2), worth[question]),
            *(str(one.counts[status]) for status in shown),
            f"{one.mistake[1]} wrote {one.mistake[0]}" if one.mistake and one.mistake[1] > 1 else "",
        )
        for question, one in figures.items()
    ]
    common = "most often marked wrong" if any(row[-1] for row in rows) else ""
    return Section("Claims", [Grid(rows, ("", "mean", *shown, common))])


def _reviews(book: Gradebook) -> Section:
    """Students who gave the same answer share a row. It is never abridged, since each needs a mark."""
    students: dict[tuple[str, str, object], list[str]] = {}
    for submission, question, mark in book.marks():
        if mark.status == "review":
            students.setdefault((label(question), mark.answer, mark.written), []).append(submission.student)
    rows = sorted((claim, answer, ", ".join(names)) for (claim, answer, _), names in students.items())
    title = Marked(f"To review: {counted(sum(map(len, students.values())), 'answer')}", "open")
    return Section(title, [Grid(rows, ("", "answer", "students")), _HOW_TO_OVERRIDE if rows else ""])


def readiness_page(readiness: Readiness) -> Iterator[Section]:
    assignment, rows = readiness.assignment, list[Row]()
    for question, dry_run in readiness.dry_runs.items():
        decided: Cell = Marked("yes", "good") if dry_run.key else Marked("no", "bad", f": {dry_run.reason}")
        seconds = "" if dry_run.seconds is None else f"{dry_run.seconds:.2f}"
        rows.append((label(question), str(points(assignment.points[question])), seconds, decided))
    yield Section(f"{assignment.title} ({assignment.file})", [Grid(rows, ("", "points", "seconds", "decided"))])
    if failures := sum(dry_run.key is None for dry_run in readiness.dry_runs.values()):
        advice = "Answers to such a claim may be left for review. Remove it, or allow more time with --timeout."
        yield Section(Marked(f"Not ready: {counted(failures, 'claim')} could not be decided", "open"), [advice])
    else:
        worth = counted(points(sum(assignment.points.values(), Fraction())), "point")
        yield Section(Marked(f"Ready to grade: {counted(len(rows), 'claim')}, {worth}", "good"))
