"""The wording and the figures that the formats share."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, get_args

from kktcheck.grading.gradebook import Gradebook, Mark, Status, Submission
from kktcheck.grading.homework import Question, Remark
from kktcheck.report.tables.page import Marked, Tone

STATUSES: tuple[Status, ...] = get_args(Status)
_TONES: dict[Status, Tone] = {"right": "good", "wrong": "bad", "missing": "bad", "invalid": "bad", "review": "open"}


def points(score: Fraction) -> int | float:
    return int(score) if score.denominator == 1 else round(float(score), 6)


def out_of(score: Fraction | None, most: Fraction) -> str:
    return f"{'?' if score is None else points(score)}/{points(most)}"


def counted(count: float, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def label(question: Question) -> str:
    return f"{question.problem}: {question.claim}"


def located(remark: Remark) -> str:
    return remark.message if remark.line is None else f"Line {remark.line}: {remark.message}"


def status(mark: Mark) -> Marked:
    return Marked(mark.status, _TONES[mark.status])


def remarks(submission: Submission) -> list[Remark]:
    return [*filter(None, [submission.error]), *submission.remarks]


def itemised(submission: Submission) -> Iterator[tuple[Question, Mark]]:
    """The marks worth listing: an unreadable file's error speaks for all that were not set by hand."""
    return ((question, mark) for question, mark in submission.marks.items() if mark.overridden or not submission.error)


def total(submission: Submission) -> str:
    waiting = submission.count("review")
    score = out_of(submission.score, submission.max_score)
    return f"{score}, and {counted(waiting, 'answer')} to review" if waiting else score


class Statistic(NamedTuple):
    """`mean` leaves out the answers under review. `mistake` is the commonest wrong answer, and how many gave it."""

    counts: dict[Status, int]
    mean: Fraction | None
    mistake: tuple[str, int] | None


def statistics(book: Gradebook) -> dict[Question, Statistic]:
    return {q: _statistic([one.marks[q] for one in book.submissions]) for q in book.assignment.points}


def _statistic(marks: list[Mark]) -> Statistic:
    counts = Counter(mark.status for mark in marks)
    scores = Counter(mark.score.as_integer_ratio() for mark in marks if mark.score is not None)
    mean = sum(Fraction(*score) * count for score, count in scores.items()) / Fraction(scores.total() or 1)
    mistakes = Counter((mark.answer, mark.written) for mark in marks if mark.status == "wrong" and mark.answer)
    mistake = next(((answer, count) for (answer, _), count in mistakes.most_common(1)), None)
    return Statistic({one: counts[one] for one in STATUSES}, mean if scores else None, mistake)
