"""The reports of the homework commands."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from kktcheck.grading.homework import Assignment, DryRunResult, Question, Remark, Written
from kktcheck.report.exit_status import ExitStatus, status_of

Level = Literal["marks", "hints", "full"]
Status = Literal["right", "wrong", "missing", "invalid", "review"]


@dataclass(frozen=True)
class Mark:
    """`score` is None under review. `answer` is the start of what the student wrote on `line`."""

    status: Status
    score: Fraction | None
    max_score: Fraction
    feedback: str = ""
    answer: str = ""
    line: int | None = None
    overridden: bool = False
    written: Written | None = field(default=None, repr=False)
    """The whole answer, which tells apart two that start alike."""
    seconds: float = field(default=0.0, compare=False)
    """The time that judging it took, shared among the students who gave it."""


@dataclass(frozen=True)
class Submission:
    file: str
    student: str
    marks: dict[Question, Mark]
    error: Remark | None = None
    remarks: tuple[Remark, ...] = ()

    @property
    def score(self) -> Fraction:
        """Without the answers under review."""
        return sum((mark.score for mark in self.marks.values() if mark.score), Fraction())

    @property
    def max_score(self) -> Fraction:
        return sum((mark.max_score for mark in self.marks.values()), Fraction())

    def count(self, status: Status) -> int:
        return sum(mark.status == status for mark in self.marks.values())


@dataclass(frozen=True)
class Gradebook:
    """`notes` are for the instructor: what was skipped, and why work ended early."""

    assignment: Assignment
    submissions: tuple[Submission, ...]
    notes: tuple[str, ...] = ()

    def marks(self) -> Iterator[tuple[Submission, Question, Mark]]:
        return ((one, question, mark) for one in self.submissions for question, mark in one.marks.items())


@dataclass(frozen=True)
class Proofreading:
    """Whether a submission can be read. It says nothing of what is right."""

    file: str
    readable: int
    asked: int
    faults: tuple[Remark, ...]


@dataclass(frozen=True)
class Readiness:
    """Whether an assignment can be graded."""

    assignment: Assignment
    dry_runs: dict[Question, DryRunResult]


def grading_status(book: Gradebook) -> ExitStatus:
    statuses = {mark.status for _, _, mark in book.marks()}
    return status_of(None if status == "review" else status == "right" for status in statuses)
