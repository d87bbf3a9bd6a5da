"""The homework commands: `check`, `template`, `lint` and `grade`."""

import math
import os
import sys
from collections.abc import Iterable
from enum import Enum
from typing import TYPE_CHECKING, Annotated

import typer

from kktcheck import api
from kktcheck.base.errors import InputError, Place
from kktcheck.base.files import check_writable, write_file
from kktcheck.cli.options import Format, FormatOption, Memory, document_stream
from kktcheck.cli.patterns import expanded, is_pattern, one_path
from kktcheck.grading.gradebook import grading_status
from kktcheck.report.exit_status import ExitStatus, status_of
from kktcheck.report.progress import ProgressBar

if TYPE_CHECKING:
    from kktcheck.report.tables.page import Section

GRADE_EXAMPLE = """\b
Example:
  kktcheck grade assignment.yaml submissions -o marks.csv -o junit=out.xml

\b
Exit status: 0 every answer is right, 1 some answer is wrong, missing or
unreadable, 2 a bad assignment or option, 3 none is wrong, some need review.
"""
CHECK_EXAMPLE = """\b
Example:
  kktcheck check assignment.yaml --key > key.yaml
"""
TEMPLATE_EXAMPLE = """\b
Example:
  kktcheck template assignment.yaml -o answers.yaml
"""
LINT_EXAMPLE = """\b
Example:
  kktcheck lint assignment.yaml answers.yaml
"""


class GradeFormat(str, Enum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    JUNIT = "junit"
    GRADESCOPE = "gradescope"
    GITHUB = "github"
    MARKDOWN = "markdown"


class Feedback(str, Enum):
    MARKS = "marks"
    HINTS = "hints"
    FULL = "full"


_SUFFIXES = {".txt": "table", ".json": "json", ".csv": "csv", ".xml": "junit", ".md": "markdown"}
_Assignment = Annotated[
    str, typer.Argument(metavar="ASSIGNMENT", callback=one_path, help="The instructor's file, in YAML.")
]
_Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="Time for each file, and for each answer.")]


def grade(
    context: typer.Context,
    assignment: _Assignment,
    submissions: Annotated[
        list[str], typer.Argument(metavar="SUBMISSION", help="Files, or folders of NAME.yaml or NAME/answers.yaml.")
    ],
    form: Annotated[
        GradeFormat,
        typer.Option(
            "--format",
            case_sensitive=False,
            metavar="FORMAT",
            help=f"For standard output: {', '.join(one.value for one in GradeFormat)}.",
        ),
    ] = GradeFormat.TABLE,
    outputs: Annotated[
        list[str] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="[FORMAT=]FILE",
            help=f"Also write this file; may be repeated. {', '.join(_SUFFIXES)} need no FORMAT.",
        ),
    ] = None,
    feedback: Annotated[
        Feedback, typer.Option(case_sensitive=False, help="Marks only, hints that keep the answer secret, or all.")
    ] = Feedback.HINTS,
    overrides: Annotated[str | None, typer.Option(metavar="FILE", help="Marks entered by hand, in YAML.")] = None,
    timeout: _Timeout = api.DEFAULT_TIMEOUT,
    memory: Memory = api.DEFAULT_MEMORY,
    budget: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Time for the whole run; the rest is left for review.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Workers.  [default: one for each core]")] = None,
    exit_zero: Annotated[bool, typer.Option("--exit-zero", help="Exit with 0 whatever the marks are.")] = False,
    full: Annotated[bool, typer.Option("--full", help="List every mark of every student.")] = False,
) -> int:
    """Mark homework, by proof and with no answer key."""
    from kktcheck.grading.formats.formats import gradebook_file, gradebook_text
    from kktcheck.grading.formats.pages import gradebook_page

    files, submissions = list(map(_output, outputs or ())), expanded(submissions)
    for pattern in filter(is_pattern, submissions):  # It would be marked as a student who handed in nothing.
        raise InputError("no file matches this pattern", Place(pattern))
    with ProgressBar(sys.stderr) as bar:
        book = api.grade(
            assignment,
            *submissions,
            feedback=feedback.value,
            overrides=overrides,
            timeout=timeout,
            memory=memory,
            budget=math.inf if budget is None else budget,
            jobs=jobs,
            on_progress=bar.show,
            supervisor=context.obj,
        )
    if len(book.submissions) > 1 and "gradescope" in (form.value, *(name for name, _ in files)):
        raise InputError(f"Gradescope's format holds one submission, but there are {len(book.submissions)}")
    for name, path in files:  # First, so that a closed pipe cannot cost them.
        write_file(path, gradebook_file(book, name, full))
    if form is GradeFormat.TABLE:
        _print(gradebook_page(book, full))
    else:
        document_stream().write(gradebook_text(book, form.value, full))
    if form is GradeFormat.GITHUB and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        with open(summary, "a", encoding="utf-8") as file:
            file.write(gradebook_text(book, "markdown", full))
    return ExitStatus.PROVED if exit_zero else grading_status(book)


def _output(option: str) -> tuple[str, str]:
    """Return the format and the path."""
    name, _, path = option.partition("=")
    names = [one.value for one in GradeFormat]
    if name.lower() not in names:
        name, path = _SUFFIXES.get(os.path.splitext(option)[1].lower(), ""), option
        if not name or option.partition("=")[0].isalpha():
            raise InputError(f"write --output FORMAT=FILE, with one of {', '.join(names)}", Place(option))
    check_writable(path)
    return name.lower(), path


def check(
    context: typer.Context,
    assignment: _Assignment,
    key: Annotated[bool, typer.Option("--key", help="Print a right answer to each claim, as an answer file.")] = False,
    output: FormatOption = Format.TABLE,
    timeout: _Timeout = api.DEFAULT_TIMEOUT,
    memory: Memory = api.DEFAULT_MEMORY,
) -> int:
    """Check that an assignment can be graded."""
    from kktcheck.grading.formats import answer_files, objects, pages
    from kktcheck.report.json import dumps

    with ProgressBar(sys.stderr) as bar:
        readiness = api.check(assignment, timeout=timeout, memory=memory, on_progress=bar.show, supervisor=context.obj)
    if output is Format.JSON:
        sys.stdout.write(dumps(objects.readiness_object(readiness, key)))
    elif key:
        document_stream().write(answer_files.key(readiness))
    else:
        _print(pages.readiness_page(readiness))
    return status_of(True if one.key else None for one in readiness.dry_runs.values())


def template(
    context: typer.Context,
    assignment: _Assignment,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write this new file instead of printing.")
    ] = None,
    timeout: _Timeout = api.DEFAULT_TIMEOUT,
    memory: Memory = api.DEFAULT_MEMORY,
) -> int:
    """Write the blank answer file for students."""
    from kktcheck.grading.formats import answer_files

    if output is not None and os.path.isfile(output):
        raise InputError("this file exists, and may hold answers; remove it or choose another name", Place(output))
    text = answer_files.template(
        api.read_assignment(assignment, timeout=timeout, memory=memory, supervisor=context.obj)
    )
    if output is None:
        document_stream().write(text)
    else:
        write_file(output, text)
    return ExitStatus.PROVED


def lint(
    context: typer.Context,
    assignment: _Assignment,
    submission: Annotated[str, typer.Argument(metavar="SUBMISSION", callback=one_path, help="An answer file.")],
    output: FormatOption = Format.TABLE,
    timeout: _Timeout = api.DEFAULT_TIMEOUT,
    memory: Memory = api.DEFAULT_MEMORY,
) -> int:
    """Check that an answer file can be read. Shows no marks."""
    from kktcheck.grading.formats.objects import proofreading_object
    from kktcheck.report.errors import error_text
    from kktcheck.report.json import dumps

    found = api.lint(assignment, submission, timeout=timeout, memory=memory, supervisor=context.obj)
    if output is Format.JSON:
        sys.stdout.write(dumps(proofreading_object(found)))
    else:
        sys.stdout.writelines(error_text(InputError(text, Place(found.file, line))) for text, line in found.faults)
        print(f"{found.readable} of {found.asked} answers can be read. This does not say whether they are right.")
    return status_of([not found.faults])


def _print(sections: Iterable["Section"]) -> None:
    from kktcheck.report.tables.table import TablePrinter

    TablePrinter(sys.stdout, sys.stderr).sections(sections)
