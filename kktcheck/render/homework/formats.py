"""A gradebook as text, in each format. Only the one that is asked for is loaded."""

import io

from kktcheck.report.gradebook import Gradebook

_FILE_WIDTH = 120


def gradebook_file(book: Gradebook, form: str, full: bool) -> bytes:
    """Without a byte order mark, Excel reads a CSV file in the local code page."""
    return gradebook_text(book, form, full).encode("utf-8-sig" if form == "csv" else "utf-8")


def gradebook_text(book: Gradebook, form: str, full: bool) -> str:
    """A table has no colour here, as befits a file."""
    if form in ("json", "gradescope"):
        from kktcheck.render.homework.objects import gradebook_object, gradescope_object
        from kktcheck.render.json import dumps

        return dumps(gradebook_object(book) if form == "json" else gradescope_object(book))
    if form == "csv":
        from kktcheck.render.homework.spreadsheet import gradebook_csv

        return gradebook_csv(book)
    if form == "junit":
        from kktcheck.render.homework.junit import gradebook_xml

        return gradebook_xml(book)
    from kktcheck.render.homework import github
    from kktcheck.render.homework.pages import gradebook_page

    if form == "github":
        return github.annotations(book)
    if form == "markdown":
        return github.markdown(gradebook_page(book, full))
    from kktcheck.render.table import TablePrinter

    out = io.StringIO()
    TablePrinter(out, out, width=_FILE_WIDTH, colour=False).sections(gradebook_page(book, full))
    return out.getvalue()
