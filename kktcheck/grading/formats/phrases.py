"""The wording that the formats share."""

from collections.abc import Iterator
from fractions import Fraction

from kktcheck.grading.gradebook import Mark, Status, Submission, points
from kktcheck.grading.homework import Question, Remark
from kktcheck.report.tables.page import Marked, Tone

_TONES: dict[Status, Tone] = {"right": "good", "wrong": "bad", "missing": "bad", "invalid": "bad", "review": "open"}


def out_of(score: Fraction | None, most: Fraction) -> str:
    return f"{'?' if score is None else points(score)}/{points(most)}"


def counted(count: float, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def label(question: Question) -> str:
    return f"{question.problem}: {question.claim}"


def status(mark: Mark) -> Marked:
    return Marked(mark.status, _TONES[mark.status])


def remarks(submission: Submission) -> list[Remark]:
    return [*filter(None, [submission.error]), *submission.remarks]


def itemised(submission: Submission) -> Iterator[tuple[Question, Mark]]:
    """Return the marks worth listing. An unreadable file's error speaks for all that were not set by hand."""
    return ((question, mark) for question, mark in submission.marks.items() if mark.overridden or not submission.error)


def total(submission: Submission) -> str:
    waiting = submission.count("review")
    score = out_of(submission.score, submission.max_score)
    return f"{score}, and {counted(waiting, 'answer')} to review" if waiting else score
