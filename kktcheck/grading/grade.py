"""Grades a class. Each distinct answer is judged once, whoever gave it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from kktcheck.grading.marks import mark, overridden
from kktcheck.grading.office import OUT_OF_BUDGET, Office, judgement, preliminaries, result
from kktcheck.grading.roster import Roster, find_submissions
from kktcheck.report.gradebook import Gradebook, Level, Mark, Submission
from kktcheck.report.homework import Answer, Assignment, Errand, Judge, Judgement, Question, ReadSheet, Sheet
from kktcheck.runtime.supervisor import Outcome
from kktcheck.syntax.source import plain

_MOST_NAMED = 10


def grade(office: Office, paths: Sequence[str], overrides: str | None, level: Level, workers: int) -> Gradebook:
    assignment = office.assignment(overrides)
    roster = find_submissions(paths, assignment.files)
    office.staff(min(workers, len(roster.files)))
    read = office.run("Reading submissions", [[ReadSheet(file) for file in roster.files.values()]])
    errands = {job: _errands(assignment, result(outcome) or Sheet({})) for job, outcome in read.items()}
    groups: dict[str, dict[Judge, None]] = {name: {} for name in assignment.exercises}
    for asked in errands.values():
        for question, errand in asked.items():
            groups[question.problem][errand] = None
    outcomes = office.run(
        "Judging answers",
        [
            [*preliminaries(assignment, name), *sorted(group, key=lambda errand: errand.question.claim != "solution")]
            for name, group in groups.items()
        ],
    )
    givers = Counter(errand for asked in errands.values() for errand in asked.values())
    marker = _Marker(assignment, outcomes, {one: office.spent[one] / count for one, count in givers.items()}, level)
    submissions = (
        marker.submission(student, file, read[ReadSheet(file)], errands[ReadSheet(file)])
        for student, file in roster.files.items()
    )
    return Gradebook(assignment, tuple(submissions), _notes(assignment, roster, office.ran_out))


def _errands(assignment: Assignment, sheet: Sheet) -> dict[Question, Judge]:
    errands = {}
    for question, answer in sheet.answers.items():
        rests = question.claim in assignment.exercises[question.problem].on_solution
        solution = sheet.answers.get(Question(question.problem, "solution")) if rests else None
        if answer.written is not None:
            errands[question] = Judge(question, answer.written, solution and solution.written)
    return errands


class _Marker:
    def __init__(
        self, assignment: Assignment, outcomes: dict[Errand, Outcome], seconds: dict[Judge, float], level: Level
    ) -> None:
        self._seconds = seconds
        self._assignment, self._points, self._outcomes, self._level = assignment, assignment.points, outcomes, level
        self._unchecked = {
            name: outcomes[check]
            for name in assignment.exercises
            for check in preliminaries(assignment, name)
            if outcomes[check].stopped
        }

    def submission(self, student: str, file: str, read: Outcome, errands: dict[Question, Judge]) -> Submission:
        sheet: Sheet | None = result(read)
        marks = {}
        for question, worth in self._points.items():
            if sheet is None:
                marks[question] = mark(Answer(None, "", None), judgement(read), worth, self._level)
            elif sheet.error:
                marks[question] = Mark("invalid", Fraction(), worth, "The file could not be read.")
            elif question in sheet.answers:
                judged = self._judgement(errands[question]) if question in errands else Judgement()
                marks[question] = mark(sheet.answers[question], judged, worth, self._level)
            else:
                marks[question] = Mark("missing", Fraction(), worth, "No answer was given.")
        for question, errand in errands.items():
            marks[question] = replace(marks[question], written=errand.answer, seconds=self._seconds[errand])
        for question, override in self._assignment.overrides.get(plain(student), {}).items():
            marks[question] = overridden(marks[question], override)
        return Submission(file, student, marks, sheet.error if sheet else None, sheet.remarks if sheet else ())

    def _judgement(self, errand: Judge) -> Judgement:
        """An answer is left open when what it rests on is, whether or not a worker happened to reach it."""
        problem = errand.question.problem
        if problem in self._unchecked:
            return judgement(self._unchecked[problem])
        if errand.solution is not None:
            ground = self._outcomes[Judge(Question(problem, "solution"), errand.solution)]
            if ground.stopped:
                return judgement(ground)
        return judgement(self._outcomes[errand])


def _notes(assignment: Assignment, roster: Roster, ran_out: bool) -> tuple[str, ...]:
    absent = sorted(assignment.overrides.keys() - map(plain, roster.files))
    notes = [f"Stopped early: {OUT_OF_BUDGET}. What was not reached is left for review."] if ran_out else []
    for heading, names in (("Skipped, since they are not YAML files", roster.skipped), ("Overrides not used", absent)):
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        notes += [f"{heading}: {', '.join(names[:_MOST_NAMED])}{more}."] if names else []
    return tuple(notes)
