"""The gradebook as JUnit XML: a suite for each student, and a case for each claim."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from kktcheck.grading.formats import phrases
from kktcheck.grading.gradebook import Gradebook, Submission, located, points
from kktcheck.report.text import printable

_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def gradebook_xml(book: Gradebook) -> str:
    root = Element("testsuites", name=printable(book.assignment.title))
    root.extend([_suite(submission) for submission in book.submissions])
    for element in (root, *root):
        element.attrib.update({name: str(sum(1 for _ in element.iter(tag))) for name, tag in _COUNTS.items()})
        element.set("time", f"{sum(float(case.attrib['time']) for case in element.iter('testcase')):.3f}")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "us-ascii").decode("ascii")}\n'


def _suite(submission: Submission) -> Element:
    student, file = printable(submission.student), printable(submission.file)
    suite = Element("testsuite", name=student)
    properties = SubElement(suite, "properties")
    for name, score in (("score", submission.score), ("max_score", submission.max_score)):
        SubElement(properties, "property", name=name, value=str(points(score)))

    def case(name: str, line: int | None, tag: str | None, kind: str, message: str, seconds: float = 0) -> None:
        # GitLab keeps only the first of two cases with one name, so the student is part of it.
        element = SubElement(suite, "testcase", classname=student, name=f"{student}: {printable(name)}", file=file)
        element.set("time", f"{seconds:.3f}")
        if line is not None:
            element.set("line", str(line))
        if tag is not None:
            SubElement(element, tag, type=kind, message=printable(message or kind)).text = printable(message)

    if submission.error:
        case("the file can be read", submission.error.line, "error", "unreadable", submission.error.message)
    for question, mark in phrases.itemised(submission):
        tag = {"right": None, "review": "skipped"}.get(mark.status, "failure")
        case(phrases.label(question), mark.line, tag, mark.status, mark.feedback, mark.seconds)
    if submission.remarks:
        SubElement(suite, "system-out").text = "\n".join(printable(located(r)) for r in submission.remarks)
    return suite
