"""The worker of the homework commands. Each request is one small job, so that a hang costs only that one."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from typing import Protocol

from kktcheck.analyses.values import statement
from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.base.budget import cpu_time
from kktcheck.base.errors import InputError
from kktcheck.grading import homework
from kktcheck.grading.assignment_file import Entry, read_assignment, read_overrides
from kktcheck.grading.frozen import freeze, thaw
from kktcheck.grading.homework import Answer, DryRunResult, Judgement, Question, Remark, Sheet, Written
from kktcheck.grading.submission_file import read_submission
from kktcheck.model.claim_names import ABOUT_A_POINT
from kktcheck.model.claims import Claim, Claims
from kktcheck.model.printer import show
from kktcheck.model.problem import Problem
from kktcheck.readers.source import Source
from kktcheck.readers.yaml_text import document
from kktcheck.report.rulings import Ruling

SOFT_SHARE = 1 / 3
"""Each piece of analysis gets this share of a job's time, since one answer may be the first to need several."""


class Examiner(Protocol):
    def rule(self, name: str, claims: Claims) -> Ruling: ...

    def key(self, name: str) -> str | None: ...

    def candidate_is_rounded(self) -> bool: ...


Appoint = Callable[[Problem, bool, float], Examiner]


class GradingWorker:
    """It serves one assignment. It keeps the analysis of one problem at a time, and is sent jobs in that order."""

    def __init__(self, file: str, seconds: float, appoint: Appoint) -> None:
        self._file, self._seconds, self._appoint = file, seconds, appoint
        self._title, self._entries = read_assignment(file)
        self._read = cache(self._read_once)
        self._scope = ExitStack()
        self._current: tuple[str, Examiner] | None = None
        self._rulings: dict[tuple[object, ...], Ruling] = {}

    def do(self, job: homework.GradingJob) -> object:
        match job:
            case homework.ReadAssignment(overrides):
                return self._assignment(overrides)
            case homework.ReadSheet(file):
                return self._sheet(file)
            case homework.CheckCandidate(problem):
                self._check_candidate(problem)
                return None
            case homework.Proofread(question, answer):
                claim = self._read(question, answer)
                return Judgement(fault=claim.message if isinstance(claim, InputError) else "")
            case homework.Judge():
                return self._judge(job)
            case homework.DryRun(question):
                return self._dry_run(question)

    def _assignment(self, overrides: str | None) -> homework.Assignment:
        marks: dict[str, dict[Question, homework.Override]] = {}
        if overrides:
            for student, problem, claim, score, feedback in read_overrides(overrides, self._entries):
                marks.setdefault(student, {})[Question(problem, claim)] = homework.Override(score, feedback)
        exercises = {name: _exercise(name, entry) for name, entry in self._entries.items()}
        files = (self._file, *(entry.file for entry in self._entries.values()), *filter(None, [overrides]))
        return homework.Assignment(self._file, self._title, exercises, files, marks)

    def _sheet(self, file: str) -> Sheet:
        try:
            found = read_submission(file, {name: entry.points for name, entry in self._entries.items()})
        except InputError as error:
            return Sheet({}, error=_remark(error))
        answers = {
            Question(*question): Answer(None, "", given.place.line, given.message)
            if isinstance(given, InputError)
            else Answer(freeze(given[1]), given[1].brief, given[0].line)
            for question, given in found.answers.items()
        }
        return Sheet(answers, tuple(map(_remark, found.remarks)))

    def _read_once(self, question: Question, answer: Written) -> Claim | InputError:
        try:
            return self._entries[question.problem].reading.answers.read(question.claim, thaw(answer))
        except InputError as error:
            return InputError(error.message)  # Without the traceback, which holds all that was built.

    def _examiner(self, problem: str) -> Examiner:
        if self._current is None or self._current[0] != problem:
            self._scope.close()
            self._scope.enter_context(fresh_numbers())
            entry = self._entries[problem]
            self._current = problem, self._appoint(entry.reading.problem, entry.follow_through, self._seconds)
            self._rulings = {}
        return self._current[1]

    def _check_candidate(self, problem: str) -> None:
        candidate = self._entries[problem].unsettled
        if candidate and self._examiner(problem).candidate_is_rounded():
            raise candidate.error(
                f"The candidate of `{problem}` may be a rounding of another point, and the answers would then be "
                "about that one. Add `tolerance: 0` to keep it as typed, or `tolerance: 1e-4` to allow that."
            )

    def _judge(self, job: homework.Judge) -> Judgement:
        problem, name = job.question
        claim = self._read(job.question, job.answer)
        if isinstance(claim, InputError):
            return Judgement(fault=claim.message)
        claims = {name: claim}
        if job.solution is not None:
            solution = self._read(Question(problem, "solution"), job.solution)
            claims |= {} if isinstance(solution, InputError) else {"solution": solution}
        if job.alone:
            self._current = None
        examiner, key = self._examiner(problem), tuple(claims.items())
        if key in self._rulings:
            ruling, after_others = self._rulings[key], len(self._rulings) > 1
        else:
            after_others = bool(self._rulings)
            ruling = self._rulings[key] = examiner.rule(name, claims)
        # Other answers leave their constants behind, which can make this one too large to decide.
        doubtful = ruling.holds is None and after_others and examiner.key(name) is not None
        return Judgement(ruling, worth_retrying=doubtful)

    def _dry_run(self, question: Question) -> DryRunResult:
        start, examiner = cpu_time(), self._examiner(question.problem)
        needs_solution = question.claim in _on_solution(self._entries[question.problem])
        keys = [examiner.key(name) for name in (question.claim, "solution")[: 1 + needs_solution]]
        if None in keys:
            return DryRunResult(None, cpu_time() - start, "No answer could be proved right.")
        answer, *solution = (_written(key) for key in keys if key is not None)
        judged = self._judge(homework.Judge(question, answer, solution[0] if solution else None))
        reason = f"The answer {keys[0]} could not be confirmed. {judged.fault or judged.ruling.explanation}"
        right = judged.ruling.holds
        return DryRunResult(keys[0] if right else None, cpu_time() - start, "" if right else reason)


def _written(text: str) -> Written:
    """Return the answer as it would be read from a student's file."""
    root = document.read_document(Source("key: " + text.replace("\n", "\n  "), "the key"))
    return freeze(document.pairs(root, "")[0][1])


def _remark(error: InputError) -> Remark:
    return Remark(error.message, error.place.line)


def _on_solution(entry: Entry) -> frozenset[str]:
    return frozenset(() if entry.reading.problem.candidates else ABOUT_A_POINT)


def _exercise(name: str, entry: Entry) -> homework.Exercise:
    problem = entry.reading.problem
    typed = [tuple(show(c.value) if c.digits is None else str(c.digits) for c in p) for p in problem.candidates]
    return homework.Exercise(
        name,
        statement(problem),
        typed[0] if typed else None,
        entry.points,
        _on_solution(entry),
        may_be_rounded=bool(entry.unsettled),
        wants_exact=not problem.tolerance,
        digits=problem.digits,
    )


def _appoint(problem: Problem, follow_through: bool, seconds: float) -> Examiner:
    from kktcheck.analyses.claims.parametric import examiner_for  # Writing a template and proofreading need none of it.

    return examiner_for(problem, follow_through=follow_through, seconds=seconds)


_worker = cache(GradingWorker)


def serve(request: homework.HomeworkRequest, appoint: Appoint = _appoint) -> Iterator[object]:
    yield _worker(request.assignment, SOFT_SHARE * request.seconds, appoint).do(request.job)
