"""Grades a class. Each distinct answer is judged once, whoever gave it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from kktcheck.base.processes.supervisor import Outcome
from kktcheck.grading.gradebook import Gradebook, Level, Mark, Submission
from kktcheck.grading.homework import Answer, Assignment, GradingJob, Judge, Judgement, Question, ReadSheet, Sheet
from kktcheck.grading.marks import mark, overridden
from kktcheck.grading.roster import Roster, find_submissions
from kktcheck.grading.worker_pool import OUT_OF_BUDGET, WorkerPool, judgement, preliminaries, result
from kktcheck.readers.source import plain

_MOST_NAMED = 10


def grade(pool: WorkerPool, paths: Sequence[str], overrides: str | None, level: Level, workers: int) -> Gradebook:
    assignment = pool.assignment(overrides)
    roster = find_submissions(paths, assignment.files)
    pool.start(min(workers, len(roster.files)))
    read = pool.run("Reading submissions", [[ReadSheet(file) for file in roster.files.values()]])
    jobs = {reading: _jobs(assignment, result(outcome) or Sheet({})) for reading, outcome in read.items()}
    groups: dict[str, dict[Judge, None]] = {name: {} for name in assignment.exercises}
    for asked in jobs.values():
        for question, job in asked.items():
            groups[question.problem][job] = None
    outcomes = pool.run(
        "Judging answers",
        [
            [*preliminaries(assignment, name), *sorted(group, key=lambda job: job.question.claim != "solution")]
            for name, group in groups.items()
        ],
    )
    givers = Counter(job for asked in jobs.values() for job in asked.values())
    marker = _Marker(assignment, outcomes, {one: pool.spent[one] / count for one, count in givers.items()}, level)
    submissions = (
        marker.submission(student, file, read[ReadSheet(file)], jobs[ReadSheet(file)])
        for student, file in roster.files.items()
    )
    return Gradebook(assignment, tuple(submissions), _notes(assignment, roster, pool.ran_out))


def _jobs(assignment: Assignment, sheet: Sheet) -> dict[Question, Judge]:
    jobs = {}
    for question, answer in sheet.answers.items():
        rests = question.claim in assignment.exercises[question.problem].on_solution
        solution = sheet.answers.get(Question(question.problem, "solution")) if rests else None
        if answer.written is not None:
            jobs[question] = Judge(question, answer.written, solution and solution.written)
    return jobs


class _Marker:
    def __init__(
        self, assignment: Assignment, outcomes: dict[GradingJob, Outcome], seconds: dict[Judge, float], level: Level
    ) -> None:
        self._seconds = seconds
        self._assignment, self._points, self._outcomes, self._level = assignment, assignment.points, outcomes, level
        self._unchecked = {
            name: outcomes[check]
            for name in assignment.exercises
            for check in preliminaries(assignment, name)
            if outcomes[check].stopped
        }

    def submission(self, student: str, file: str, read: Outcome, jobs: dict[Question, Judge]) -> Submission:
        sheet: Sheet | None = result(read)
        marks = {}
        for question, worth in self._points.items():
            if sheet is None:
                marks[question] = mark(Answer(None, "", None), judgement(read), worth, self._level)
            elif sheet.error:
                marks[question] = Mark("invalid", Fraction(), worth, "The file could not be read.")
            elif question in sheet.answers:
                judged = self._judgement(jobs[question]) if question in jobs else Judgement()
                marks[question] = mark(sheet.answers[question], judged, worth, self._level)
            else:
                marks[question] = Mark("missing", Fraction(), worth, "No answer was given.")
        for question, job in jobs.items():
            marks[question] = replace(marks[question], written=job.answer, seconds=self._seconds[job])
        for question, override in self._assignment.overrides.get(plain(student), {}).items():
            marks[question] = overridden(marks[question], override)
        return Submission(file, student, marks, sheet.error if sheet else None, sheet.remarks if sheet else ())

    def _judgement(self, job: Judge) -> Judgement:
        """An answer is left open when what it rests on is, whether or not a worker happened to reach it."""
        problem = job.question.problem
        if problem in self._unchecked:
            return judgement(self._unchecked[problem])
        if job.solution is not None:
            ground = self._outcomes[Judge(Question(problem, "solution"), job.solution)]
            if ground.stopped:
                return judgement(ground)
        return judgement(self._outcomes[job])


def _notes(assignment: Assignment, roster: Roster, ran_out: bool) -> tuple[str, ...]:
    absent = sorted(assignment.overrides.keys() - map(plain, roster.files))
    notes = [f"Stopped early: {OUT_OF_BUDGET}. What was not reached is left for review."] if ran_out else []
    for heading, names in (("Skipped, since they are not YAML files", roster.skipped), ("Overrides not used", absent)):
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        if names:
            notes.append(f"{heading}: {', '.join(names[:_MOST_NAMED])}{more}.")
    return tuple(notes)
