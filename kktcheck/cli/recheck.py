"""The `recheck` command."""

import sys
from typing import Annotated

import typer

from kktcheck import api
from kktcheck.cli.options import Format, FormatOption, Memory, Timeout
from kktcheck.cli.patterns import one_path
from kktcheck.cli.problems import standard_input
from kktcheck.report.exit_status import exit_status

RECHECK_EXAMPLE = """\b
Example:
  kktcheck verify example:two_wells --certificate proof.json
  kktcheck recheck proof.json
\b
Exit status: 0 every step holds, 1 a step fails, 2 not a certificate,
3 none fails, but some rest on a solver's word or time ran out.
"""


def recheck(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="CERT.json", help="A certificate, or - for standard input.")],
    output: FormatOption = Format.TABLE,
    timeout: Timeout = api.DEFAULT_TIMEOUT,
    memory: Memory = api.DEFAULT_MEMORY,
    full: Annotated[bool, typer.Option("--full", help="List every step.")] = False,
) -> int:
    """Check a certificate, with no search and no solver."""
    found = api.recheck(
        standard_input() if file == "-" else one_path(file), timeout=timeout, memory=memory, supervisor=context.obj
    )
    if output is Format.JSON:
        from kktcheck.report.json import dumps, to_json

        sys.stdout.write(dumps(to_json(found)))
    else:
        from kktcheck.report.tables.recheck_page import recheck_page
        from kktcheck.report.tables.table import TablePrinter

        TablePrinter(sys.stdout, sys.stderr, full=full).sections(recheck_page(found, full))
    return exit_status(found)
