"""The homework reports as JSON: kktcheck's own, and Gradescope's."""

from kktcheck.grading.formats import phrases
from kktcheck.grading.formats.phrases import label, points
from kktcheck.grading.gradebook import Gradebook, Mark, Proofreading, Readiness, Submission
from kktcheck.grading.homework import Question
from kktcheck.report.json import Object
from kktcheck.report.text import printable


def gradebook_object(book: Gradebook) -> Object:
    figures = {
        question: {**one.counts, "mean": None if one.mean is None else float(one.mean)}
        for question, one in phrases.statistics(book).items()
    }
    return {
        "title": book.assignment.title,
        "submissions": list(map(_submission, book.submissions)),
        "statistics": _nested(figures),
        "notes": list(book.notes),
    }


def _submission(submission: Submission) -> Object:
    return {
        "file": submission.file,
        "student": submission.student,
        "score": points(submission.score),
        "max_score": points(submission.max_score),
        "error": submission.error and phrases.located(submission.error),
        "remarks": list(map(phrases.located, submission.remarks)),
        "answers": _nested({question: _mark(mark) for question, mark in submission.marks.items()}),
    }


def _mark(mark: Mark) -> Object:
    return {
        "status": mark.status,
        "score": None if mark.score is None else points(mark.score),
        "max_score": points(mark.max_score),
        "feedback": mark.feedback,
        "answer": mark.answer or None,
        "line": mark.line,
        "overridden": mark.overridden,
    }


def _nested(by_question: dict[Question, Object]) -> Object:
    nested: Object = {}
    for (problem, claim), value in by_question.items():
        nested.setdefault(problem, {})[claim] = value
    return nested


def readiness_object(readiness: Readiness, with_key: bool) -> Object:
    claims = {
        question: {
            "points": points(readiness.assignment.points[question]),
            "decidable": one.key is not None,
            "seconds": one.seconds,
            "reason": one.reason or None,
            "key": one.key if with_key else None,
        }
        for question, one in readiness.dry_runs.items()
    }
    return {"title": readiness.assignment.title, "problems": _nested(claims)}


def proofreading_object(found: Proofreading) -> Object:
    return {**vars(found), "faults": [fault._asdict() for fault in found.faults]}


def gradescope_object(book: Gradebook) -> Object:
    """Of the one submission. Every format is set to `text`, since the default renders HTML."""
    (submission,) = book.submissions
    tests = [_test(question, mark) for question, mark in phrases.itemised(submission)]
    if submission.error:
        output = printable(phrases.located(submission.error))
        tests.insert(0, {"name": "The file can be read", "status": "failed", "output": output})
    lines = [f"{book.assignment.title}: {phrases.total(submission)}", *map(phrases.located, submission.remarks)]
    return {
        "score": points(submission.score),
        "output": "\n".join(map(printable, lines)),
        **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
        "tests": tests,
    }


def _test(question: Question, mark: Mark) -> Object:
    name, output = printable(label(question)), printable(mark.feedback)
    if mark.score is None:  # Gradescope has no third status.
        return {"name": f"{name} (needs review)", "output": output}
    status = "passed" if mark.status == "right" else "failed"
    scores = {"score": points(mark.score), "max_score": points(mark.max_score)}
    return {"name": name, **scores, "status": status, "output": output}
