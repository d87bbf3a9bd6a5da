"""An assignment and its submissions as plain data, and what a grading worker is asked about them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from kktcheck.report.model import Statement
from kktcheck.report.rulings import Ruling

Written = tuple[Any, ...]
"""This is an answer as typed, without its place in the file. Equal ones are read and judged once."""


class Question(NamedTuple):
    problem: str
    claim: str


@dataclass(frozen=True)
class Exercise:
    """This is one problem of an assignment. The claims in `on_solution` are about the student's own solution."""

    name: str
    statement: Statement
    candidate: tuple[str, ...] | None
    points: dict[str, Fraction]
    on_solution: frozenset[str]
    may_be_rounded: bool
    """The candidate has decimals, and the problem does not say what they stand for."""
    wants_exact: bool = False
    digits: int | None = None
    """The problem asks for so many significant digits."""


class Override(NamedTuple):
    score: Fraction
    feedback: str


@dataclass(frozen=True)
class Assignment:
    """`files` are those that it was read from, which are no one's submission."""

    file: str
    title: str
    exercises: dict[str, Exercise]
    files: tuple[str, ...]
    overrides: dict[str, dict[Question, Override]]

    @property
    def points(self) -> dict[Question, Fraction]:
        exercises = self.exercises.values()
        return {Question(one.name, claim): worth for one in exercises for claim, worth in one.points.items()}


class Remark(NamedTuple):
    """A remark is about a submission as a whole."""

    message: str
    line: int | None = None


class Answer(NamedTuple):
    """`written` is None where the YAML is broken, which `fault` explains."""

    written: Written | None
    text: str
    line: int | None
    fault: str = ""


@dataclass(frozen=True)
class Sheet:
    """A sheet holds a submission's answers. With an `error`, none of it could be read."""

    answers: dict[Question, Answer]
    remarks: tuple[Remark, ...] = ()
    error: Remark | None = None


@dataclass(frozen=True)
class ReadAssignment:
    """This job gives the Assignment."""

    overrides: str | None


@dataclass(frozen=True)
class ReadSheet:
    """This job gives a Sheet."""

    file: str


@dataclass(frozen=True)
class CheckCandidate:
    """This job refuses the assignment if this problem's candidate would be rounded."""

    problem: str


@dataclass(frozen=True)
class Proofread:
    """This job gives a Judgement that only says whether the answer can be read."""

    question: Question
    answer: Written


@dataclass(frozen=True)
class Judge:
    """This job gives a Judgement. With `alone`, nothing is used that was worked out for other answers."""

    question: Question
    answer: Written
    solution: Written | None = None
    alone: bool = False


@dataclass(frozen=True)
class DryRun:
    """This job gives a DryRunResult."""

    question: Question


GradingJob = ReadAssignment | ReadSheet | CheckCandidate | Proofread | Judge | DryRun


class HomeworkRequest(NamedTuple):
    assignment: str
    seconds: float
    job: GradingJob


class Judgement(NamedTuple):
    """`fault` says why the answer cannot be read, and `stopped` why work on it ended early."""

    ruling: Ruling = Ruling(None)
    fault: str = ""
    stopped: str = ""
    worth_retrying: bool = False


class DryRunResult(NamedTuple):
    """`key` is a right answer as YAML, which was then graded. Without one, `reason` says what went wrong."""

    key: str | None
    seconds: float | None = None
    reason: str = ""
