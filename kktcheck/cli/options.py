"""What the commands share."""

import io
import sys
from enum import Enum
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

if TYPE_CHECKING:
    from kktcheck.report.printer import Printer


class Format(str, Enum):
    TABLE = "table"
    JSON = "json"


class ReportFormat(str, Enum):
    TABLE = "table"
    JSON = "json"
    MARKDOWN = "markdown"
    LATEX = "latex"

    @property
    def is_worked(self) -> bool:
        return self in (ReportFormat.MARKDOWN, ReportFormat.LATEX)


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="For people or for programs.")]
ReportFormatOption = Annotated[
    ReportFormat,
    typer.Option(
        "--format",
        case_sensitive=False,
        metavar="FORMAT",
        help="table, json, or a worked solution in markdown or latex.",
    ),
]
Timeout = Annotated[
    float, typer.Option(metavar="SECONDS", help="Time for each file; what is proved by then is reported.")
]
Memory = Annotated[str, typer.Option(metavar="SIZE", help="The most memory that a worker may take, as in 500MB.")]


def document_stream() -> TextIO:
    """Return standard output, for the text of a file. When redirected it gets the bytes that --output would write."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors, newline="\n")
    return sys.stdout


def printer(output: ReportFormat, full: bool) -> "Printer":
    if output is ReportFormat.JSON:
        from kktcheck.report.json import JsonPrinter

        return JsonPrinter(sys.stdout)
    if output.is_worked:
        from kktcheck.report.worked import writers
        from kktcheck.report.worked.printer import WorkedPrinter

        writer = writers.latex if output is ReportFormat.LATEX else writers.markdown
        return WorkedPrinter(document_stream(), sys.stderr, writer, full)
    from kktcheck.report.tables.table import TablePrinter

    return TablePrinter(sys.stdout, sys.stderr, full=full)
