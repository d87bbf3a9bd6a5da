"""The gradebook as CSV: a row for each student, and a column for each claim."""

import csv
import io

from kktcheck.grading.formats.phrases import label
from kktcheck.grading.gradebook import Gradebook, located, points
from kktcheck.report.text import printable


def gradebook_csv(book: Gradebook) -> str:
    out = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons finds no formula inside a cell either.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    claims = [_text(label(question)) for question in book.assignment.points]
    writer.writerow(["student", "score", "max_score", "to_review", *claims, "file", "error"])
    for one in book.submissions:
        scores = ("review" if mark.score is None else points(mark.score) for mark in one.marks.values())
        totals = points(one.score), points(one.max_score), one.count("review")
        error = located(one.error) if one.error else ""
        writer.writerow([_text(one.student), *totals, *scores, _text(one.file), _text(error)])
    return out.getvalue()


def _text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
