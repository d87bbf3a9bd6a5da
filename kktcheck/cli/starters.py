"""The commands that help one start: `init`, `examples` and `schema`."""

import os
import shutil
import sys
from enum import Enum
from typing import Annotated

import typer

from kktcheck.base import gallery
from kktcheck.base.errors import InputError, Place
from kktcheck.base.files import check_writable, write_file
from kktcheck.cli.options import document_stream
from kktcheck.report.exit_status import ExitStatus

INIT_EXAMPLE = """\b
Example:
  kktcheck init problem.yaml && kktcheck verify problem.yaml
"""
EXAMPLES_EXAMPLE = """\b
Example:
  kktcheck examples peano
  kktcheck verify example:peano
  kktcheck examples --output gallery
"""
SCHEMA_EXAMPLE = """\b
Example:
  kktcheck schema problem > problem.schema.json
"""

STARTER = """\
# Check the candidate with `kktcheck verify`, and list all KKT points with `kktcheck enumerate`.
name: My problem

# Or `maximize:`. Every name is a variable, unless it is listed under `parameters`.
# Functions: sqrt exp log sin cos abs max min norm, and more.
minimize: (x - 2)^2 + (y - 1)^2

# Relations: <=, >= and =. A name is optional, and becomes the multiplier's.
constraints:
  - parabola: x^2 <= y
  - line: x + y <= 2

# Exact numbers such as sqrt(2)/2, or a solver's decimals such as 0.70711.
candidate: {x: 1, y: 1}

# Your own answers, which are checked by proof:
# claims:
#   multipliers: {parabola: 2/3, line: 2/3}
#   licq: yes

# Numbers, arrays and symbols:
# variables: {x: vector(2)}
# parameters: {A: [[1, 2], [3, 4]], b: [1, 1], a: positive}
"""


class Schema(str, Enum):
    PROBLEM = "problem"
    ASSIGNMENT = "assignment"
    SUBMISSION = "submission"
    REPORT = "report"


def _require_new(path: str) -> None:
    if os.path.lexists(path):
        raise InputError("this exists already; remove it or choose another name", Place(path))


def init(
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="A new file, or - to print.")] = "problem.yaml",
) -> int:
    """Write a commented problem file to start from."""
    if file == "-":
        document_stream().write(STARTER)
        return ExitStatus.PROVED
    _require_new(file)
    check_writable(file)
    write_file(file, STARTER)
    _say(f"Wrote {file}. Edit it, and run: kktcheck verify {file}")
    return ExitStatus.PROVED


def examples(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Print this example.", show_default=False)
    ] = None,
    folder: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="Copy all, with the sample course, to this new folder."),
    ] = None,
) -> int:
    """List, print or copy the example problems."""
    if name is not None and folder is not None:
        raise InputError(f"--output copies every example; for one, write: kktcheck examples {name} > FILE")
    if folder is not None:
        _require_new(folder)
        try:
            shutil.copytree(gallery.FOLDER, folder, copy_function=shutil.copyfile)
        except OSError as error:
            raise InputError(f"cannot write this folder: {error.strerror or error}", Place(folder)) from None
        _say(f"Copied the examples to {folder}. Its README.md says what each shows.")
    elif name is not None:
        document_stream().write(gallery.example(name.removeprefix(gallery.PREFIX)).read_text(encoding="utf-8"))
    else:
        _list()
    return ExitStatus.PROVED


def _list() -> None:
    from kktcheck.report.tables.page import Grid, Section
    from kktcheck.report.tables.table import TablePrinter

    rows = []
    for name, path in gallery.examples().items():
        lines = path.read_text(encoding="utf-8").splitlines()
        rows.append((name, next((line[5:].strip(' "') for line in lines if line.startswith("name:")), "")))
    advice = "Print one with 'kktcheck examples NAME', and run it with 'kktcheck verify example:NAME'."
    TablePrinter(sys.stdout, sys.stderr).sections([Section("Examples", [Grid(rows)]), Section(advice)])


def schema(kind: Annotated[Schema, typer.Argument(help="The kind of file.", case_sensitive=False)]) -> int:
    """Print a JSON Schema, for an editor or a validator."""
    from kktcheck.cli.schemas import schema_text

    document_stream().write(schema_text(kind.value))
    return ExitStatus.PROVED


def _say(text: str) -> None:
    from kktcheck.report.text import printable

    print(printable(text, sys.stdout.encoding))
