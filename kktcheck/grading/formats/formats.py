"""A gradebook as text, in each format. Only the one that is asked for is loaded."""

import io

from kktcheck.grading.gradebook import Gradebook

_FILE_WIDTH = 120


def gradebook_file(book: Gradebook, form: str, full: bool) -> bytes:
    """Without a byte order mark, Excel reads a CSV file in the local code page."""
    return gradebook_text(book, form, full).encode("utf-8-sig" if form == "csv" else "utf-8")


def gradebook_text(book: Gradebook, form: str, full: bool) -> str:
    """A table has no colour here, as befits a file."""
    if form in ("json", "gradescope"):
        from kktcheck.grading.formats.objects import gradescope_object
        from kktcheck.report.json import dumps, to_json

        return dumps(to_json(book) if form == "json" else gradescope_object(book))
    if form == "csv":
        from kktcheck.grading.formats.spreadsheet import gradebook_csv

        return gradebook_csv(book)
    if form == "junit":
        from kktcheck.grading.formats.junit import gradebook_xml

        return gradebook_xml(book)
    from kktcheck.grading.formats import github
    from kktcheck.grading.formats.pages import gradebook_page

    if form == "github":
        return github.annotations(book)
    if form == "markdown":
        return github.markdown(gradebook_page(book, full))
    from kktcheck.report.tables.table import TablePrinter

    out = io.StringIO()
    TablePrinter(out, out, width=_FILE_WIDTH, colour=False).sections(gradebook_page(book, full))
    return out.getvalue()
