"""The `plot` command."""

import os
import sys
from typing import Annotated

import typer

from kktcheck import api
from kktcheck.base.errors import InputError, Place
from kktcheck.base.files import check_writable, write_file
from kktcheck.cli.options import Format, FormatOption, Memory, Timeout
from kktcheck.cli.problems import Constraints, File, Maximize, Minimize, one_problem
from kktcheck.report.exit_status import ExitStatus
from kktcheck.report.text import printable

PLOT_EXAMPLE = """\b
Example:
  kktcheck plot example:disk -o disk.pdf
  kktcheck plot --min "x*y" -c "x^2 + y^2 <= 2" -o saddle.png

\b
Exit status: 0 the picture is written, 2 bad input, 3 time ran out first.
"""
_KINDS = ("png", "svg", "pdf")
_Ends = tuple[float, float] | None


def plot(
    context: typer.Context,
    file: File = None,
    target: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="A .png, .svg or .pdf file.  [default: NAME.png, here]"),
    ] = None,
    minimize: Minimize = None,
    maximize: Maximize = None,
    constraints: Constraints = None,
    point: Annotated[str | None, typer.Option(metavar="TEXT", help='Mark this point, such as "x=1, y=2".')] = None,
    axes: Annotated[
        list[str] | None,
        typer.Option("--axis", metavar="NAME", help="Slice along this variable. Give it once or twice."),
    ] = None,
    xlim: Annotated[_Ends, typer.Option(metavar="LOW HIGH", help="The ends of the horizontal axis.")] = None,
    ylim: Annotated[_Ends, typer.Option(metavar="LOW HIGH", help="The ends of the vertical axis.")] = None,
    output: FormatOption = Format.TABLE,
    timeout: Timeout = api.DEFAULT_TIMEOUT,
    memory: Memory = api.DEFAULT_MEMORY,
) -> int:
    """Draw the feasible set, contours, gradients and KKT points."""
    given = one_problem(file, minimize, maximize, constraints)
    stem = "problem" if given.data is not None else os.path.splitext(os.path.basename(given.name))[0]
    target = f"{stem}.png" if target is None else target
    kind = os.path.splitext(target)[1][1:].lower()
    if kind not in _KINDS:
        raise InputError("a picture's name must end in .png, .svg or .pdf", Place(target))
    check_writable(target)
    api.require_matplotlib()
    from kktcheck.report.drawing.figure import draw, encoded  # While the worker loads SymPy.

    picture = api.plot(
        given,
        point=point,
        axes=axes or (),
        xlim=xlim,
        ylim=ylim,
        timeout=timeout,
        memory=memory,
        supervisor=context.obj,
    )
    if picture.scene is not None:
        write_file(target, encoded(draw(picture), kind))
    written = None if picture.scene is None else target
    if output is Format.JSON:
        from kktcheck.report.json import dumps

        notes = list(picture.notes)
        sys.stdout.write(dumps({"file": picture.file, "picture": written, "notes": notes, "stopped": picture.stopped}))
    else:
        outcome = f"Wrote {target}." if written else picture.excuse
        print(*(printable(line, sys.stdout.encoding) for line in (outcome, *picture.notes)), sep="\n")
    return ExitStatus.PROVED if written else ExitStatus.UNDECIDED
