"""The reports of the homework commands."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeVar, get_args

from kktcheck.grading.homework import Assignment, DryRunResult, Question, Remark, Written
from kktcheck.report.exit_status import ExitStatus, status_of
from kktcheck.report.keys import computed, key, record

Level = Literal["marks", "hints", "full"]
Status = Literal["right", "wrong", "missing", "invalid", "review"]
STATUSES: tuple[Status, ...] = get_args(Status)
_T = TypeVar("_T")


def points(score: Fraction) -> float:
    """Return a score as it is shown: a whole one as an int, and any other to six places."""
    return int(score) if score.denominator == 1 else round(float(score), 6)


def located(remark: Remark) -> str:
    return remark.message if remark.line is None else f"Line {remark.line}: {remark.message}"


def _all_located(remarks: tuple[Remark, ...]) -> tuple[str, ...]:
    return tuple(map(located, remarks))


def by_problem(by_question: Mapping[Question, _T]) -> dict[str, dict[str, _T]]:
    nested: dict[str, dict[str, _T]] = {}
    for (problem, claim), value in by_question.items():
        nested.setdefault(problem, {})[claim] = value
    return nested


@record()
class Mark:
    status: Status = key("How the answer was judged.")
    score: Fraction | None = key("The points earned, or null under review.", view=points)
    max_score: Fraction = key("The points that the claim is worth.", view=points)
    feedback: str = key("What the student is told.", default="")
    answer: str = key("The first 60 characters of the answer.", default="", or_null=True)
    line: int | None = key("The answer's line in the file.", default=None)
    overridden: bool = key("The instructor set this mark.", default=False)
    written: Written | None = field(default=None, repr=False)
    """This is the whole answer, which tells apart two that start alike."""
    seconds: float = field(default=0.0, compare=False)
    """This is the time that judging it took, shared among the students who gave it."""


@record()
class Submission:
    file: str = key("The submission's path.")
    student: str = key("The student's name.")
    marks: dict[Question, Mark]

    @property
    @computed("The points earned, without the answers under review.", view=points)
    def score(self) -> Fraction:
        return sum((mark.score for mark in self.marks.values() if mark.score), Fraction())

    @property
    @computed("The points that the assignment is worth.", view=points)
    def max_score(self) -> Fraction:
        return sum((mark.max_score for mark in self.marks.values()), Fraction())

    error: Remark | None = key("Why the file could not be read.", default=None, view=located)
    remarks: tuple[Remark, ...] = key("Remarks on the file as a whole.", default=(), view=_all_located)

    @property
    @computed("The marks, by problem and then by claim.")
    def answers(self) -> dict[str, dict[str, Mark]]:
        return by_problem(self.marks)

    def count(self, status: Status) -> int:
        return sum(mark.status == status for mark in self.marks.values())


class Statistic(NamedTuple):
    """`mean` leaves out the answers under review. `mistake` is the commonest wrong answer, and how many gave it."""

    counts: dict[Status, int]
    mean: Fraction | None
    mistake: tuple[str, int] | None


def _statistic(marks: list[Mark]) -> Statistic:
    counts = Counter(mark.status for mark in marks)
    scores = Counter(mark.score.as_integer_ratio() for mark in marks if mark.score is not None)
    mean = sum(Fraction(*score) * count for score, count in scores.items()) / Fraction(scores.total() or 1)
    mistakes = Counter((mark.answer, mark.written) for mark in marks if mark.status == "wrong" and mark.answer)
    mistake = next(((answer, count) for (answer, _), count in mistakes.most_common(1)), None)
    return Statistic({one: counts[one] for one in STATUSES}, mean if scores else None, mistake)


def _title(assignment: Assignment) -> str:
    return assignment.title


def _figures(statistics: dict[Question, Statistic]) -> dict[str, dict[str, dict[str, float | None]]]:
    def figures(one: Statistic) -> dict[str, float | None]:
        counts: dict[str, float | None] = {status: one.counts[status] for status in STATUSES}
        return counts | {"mean": None if one.mean is None else float(one.mean)}

    return by_problem({question: figures(one) for question, one in statistics.items()})


@record("Grades")
class Gradebook:
    """These are the marks of a class."""

    assignment: Assignment = key("The assignment's title.", "title", view=_title)
    submissions: tuple[Submission, ...] = key("The submissions, in the order of the students.")

    @property
    @computed("By problem and then by claim: the count of each status, and the `mean` score.", view=_figures)
    def statistics(self) -> dict[Question, Statistic]:
        return {q: _statistic([one.marks[q] for one in self.submissions]) for q in self.assignment.points}

    notes: tuple[str, ...] = key("For the instructor: what was skipped, and why work ended early.", default=())

    def marks(self) -> Iterator[tuple[Submission, Question, Mark]]:
        return ((one, question, mark) for one in self.submissions for question, mark in one.marks.items())


@dataclass(frozen=True)
class Proofreading:
    """It tells whether a submission can be read. It says nothing of what is right."""

    file: str
    readable: int
    asked: int
    faults: tuple[Remark, ...]


@dataclass(frozen=True)
class Readiness:
    """It tells whether an assignment can be graded."""

    assignment: Assignment
    dry_runs: dict[Question, DryRunResult]


def grading_status(book: Gradebook) -> ExitStatus:
    statuses = {mark.status for _, _, mark in book.marks()}
    return status_of(None if status == "review" else status == "right" for status in statuses)
