"""Where a command's problem comes from: a file, standard input, the gallery, or options."""

import json
import re
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from kktcheck.base import limits
from kktcheck.base.errors import InputError
from kktcheck.base.gallery import located
from kktcheck.base.given import Given
from kktcheck.cli.patterns import expanded, one_path

FILE_HELP = "A problem file in YAML, - for standard input, or example:NAME."
File = Annotated[str | None, typer.Argument(metavar="[FILE]", help=FILE_HELP, show_default=False)]
Minimize = Annotated[
    str | None, typer.Option("--minimize", "--min", metavar="TEXT", help="The objective, in the place of a file.")
]
Maximize = Annotated[str | None, typer.Option("--maximize", "--max", metavar="TEXT", help="The same, for a maximum.")]
Constraints = Annotated[
    list[str] | None,
    typer.Option("--constraint", "-c", metavar="TEXT", help='Such as "x >= 0" or "disk: x^2 <= 1". May be repeated.'),
]


def problems(
    files: Sequence[str], minimize: str | None, maximize: str | None, constraints: Sequence[str] | None
) -> list[Given]:
    if minimize is None and maximize is None:
        if constraints:
            raise InputError("--constraint goes with --minimize or --maximize, and not with a file")
        if not files:
            raise InputError('name a problem file, or give the objective, as in --minimize "x^2 + y^2"')
        if list(files).count("-") > 1:
            raise InputError("standard input can be read only once; give - once")
        return list(map(_named, expanded(files)))
    if files:
        advice = "" if files[0].endswith((".yaml", ".yml")) else "; an expression with spaces needs quotes"
        raise InputError(f"give a file or an objective, not both ({files[0]}){advice}")
    if minimize is not None and maximize is not None:
        raise InputError("give --minimize or --maximize, not both")
    lines = [f"minimize: {_quoted(minimize)}" if minimize is not None else f"maximize: {_quoted(maximize or '')}"]
    lines += ["constraints:", *map(_constraint, constraints)] if constraints else []
    return [Given("<options>", "\n".join(lines).encode(errors="surrogateescape"))]


def one_problem(
    file: str | None, minimize: str | None, maximize: str | None, constraints: Sequence[str] | None
) -> Given:
    return problems([] if file is None else [one_path(file)], minimize, maximize, constraints)[0]


def standard_input() -> Given:
    return Given("<stdin>", sys.stdin.buffer.read(limits.FILE_BYTES + 1))


def _named(file: str) -> Given:
    return standard_input() if file == "-" else Given(located(file))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _constraint(text: str) -> str:
    named = re.fullmatch(r"(?s)\s*(\w[\w. -]*?)\s*:\s*(.*)", text)
    return f"  - {_quoted(named[1])}: {_quoted(named[2])}" if named else f"  - {_quoted(text)}"
