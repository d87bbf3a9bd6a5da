"""What the commands share."""

import sys
from enum import Enum
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from kktcheck.render.printer import Printer


class Format(str, Enum):
    TABLE = "table"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="For people or for programs.")]


def printer(output: Format, full: bool) -> "Printer":
    if output is Format.JSON:
        from kktcheck.render.json import JsonPrinter

        return JsonPrinter(sys.stdout)
    from kktcheck.render.table import TablePrinter

    return TablePrinter(sys.stdout, sys.stderr, full=full)
