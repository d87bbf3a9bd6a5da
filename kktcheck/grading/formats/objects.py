"""The JSON of `check` and `lint`, and Gradescope's."""

from kktcheck.grading.formats import phrases
from kktcheck.grading.formats.phrases import label
from kktcheck.grading.gradebook import (
    Gradebook,
    Mark,
    Proofreading,
    Readiness,
    by_problem,
    located,
    points,
)
from kktcheck.grading.homework import Question
from kktcheck.report.json import Object
from kktcheck.report.text import printable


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
    return {"title": readiness.assignment.title, "problems": by_problem(claims)}


def proofreading_object(found: Proofreading) -> Object:
    return {**vars(found), "faults": [fault._asdict() for fault in found.faults]}


def gradescope_object(book: Gradebook) -> Object:
    """Return the results of the one submission. Every format is set to `text`, since the default renders HTML."""
    (submission,) = book.submissions
    tests = [_test(question, mark) for question, mark in phrases.itemised(submission)]
    if submission.error:
        output = printable(located(submission.error))
        tests.insert(0, {"name": "The file can be read", "status": "failed", "output": output})
    lines = [f"{book.assignment.title}: {phrases.total(submission)}", *map(located, submission.remarks)]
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
