"""The commands on one problem: `verify`, `enumerate` and `dual`."""

import sys
from typing import Annotated

import typer

from kktcheck import api
from kktcheck.base.errors import InputError
from kktcheck.base.files import check_writable, write_file
from kktcheck.cli.options import Memory, ReportFormat, ReportFormatOption, Timeout, printer
from kktcheck.cli.problems import FILE_HELP, Constraints, File, Maximize, Minimize, one_problem, problems
from kktcheck.report.exit_status import ExitStatus, exit_status, gravest
from kktcheck.report.progress import ProgressBar

VERIFY_EXAMPLE = """\b
Example: with this in disk.yaml,
  minimize: x + y
  constraints:
    - disk: x^2 + y^2 <= 2
  candidate: {x: -1, y: -1}
run
  kktcheck verify disk.yaml
  kktcheck verify disk.yaml --point "x=1, y=1" --format json
or, with no file,
  kktcheck verify --min "x + y" -c "x^2 + y^2 <= 2" --point "x=-1, y=-1"

\b
Exit status: 0 a proved local optimum, 1 proved not to be one,
2 bad input, 3 undecided. With claims: 0 all hold, 1 one is false.
"""

ENUMERATE_EXAMPLE = """\b
Example: a problem file needs no candidate here.
  kktcheck enumerate example:two_wells --cases
  kktcheck enumerate --max "x*y" -c "x + y = 4" --format latex

\b
Exit status: 0 the lists are proved complete, 1 a claim is false,
2 bad input, 3 not proved complete, or a claim is undecided.
"""

DUAL_EXAMPLE = """\b
Example:
  kktcheck dual example:dual/linear_program --keep sign -o dual.yaml
  kktcheck enumerate dual.yaml

\b
Exit status: 0 both values are proved, 1 a claim is false,
2 bad input, 3 a value or a claim is undecided.
"""

_Order = Annotated[int | None, typer.Option(metavar="K", help="Base the verdict on derivatives up to order K only.")]
_Full = Annotated[bool, typer.Option("--full", help="Print everything, even for a large problem.")]


def verify(
    context: typer.Context,
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", help=FILE_HELP, show_default=False)] = None,
    minimize: Minimize = None,
    maximize: Maximize = None,
    constraints: Constraints = None,
    point: Annotated[
        str | None, typer.Option(metavar="TEXT", help='Judge this point instead, such as "x=1, y=2".')
    ] = None,
    order: _Order = None,
    tolerance: Annotated[
        str | None,
        typer.Option(
            metavar="T",
            help="How far, relatively, a decimal may be from the value it stands for; 0 judges the point "
            "exactly as typed.  [default: the file's, or 1e-4]",
        ),
    ] = None,
    certificate: Annotated[
        str | None, typer.Option(metavar="OUT.json", help="Write the proof to this file, for kktcheck recheck.")
    ] = None,
    output: ReportFormatOption = ReportFormat.TABLE,
    timeout: Timeout = api.DEFAULT_TIMEOUT,
    memory: Memory = api.DEFAULT_MEMORY,
    full: _Full = False,
) -> int:
    """Prove whether a candidate is a local optimum."""
    api.check_options(order=order, timeout=timeout, memory=memory)
    if certificate is not None and len(files or ()) > 1:
        raise InputError("a certificate is for one problem; give --certificate with one file")
    out, statuses = printer(output, full), []
    for given in problems(files or (), minimize, maximize, constraints):
        try:
            reports = api.verify(
                given,
                point=point,
                order=order,
                tolerance=tolerance,
                worked=output.is_worked,
                certificate=certificate,
                timeout=timeout,
                memory=memory,
                supervisor=context.obj,
            )
        except InputError as error:
            out.error(error)
            statuses.append(ExitStatus.BAD_INPUT)
        else:
            out.reports(reports)
            statuses.extend(map(exit_status, reports))
    out.finish()
    return gravest(statuses)


def enumerate_points(
    context: typer.Context,
    file: File = None,
    minimize: Minimize = None,
    maximize: Maximize = None,
    constraints: Constraints = None,
    order: _Order = None,
    cases: Annotated[
        bool, typer.Option("--cases", help="Show each case, its solutions, and why each was kept or rejected.")
    ] = False,
    output: ReportFormatOption = ReportFormat.TABLE,
    timeout: Timeout = api.DEFAULT_TIMEOUT,
    memory: Memory = api.DEFAULT_MEMORY,
    full: _Full = False,
) -> int:
    """Find every KKT point, and name the global optimum."""
    given, out = one_problem(file, minimize, maximize, constraints), printer(output, full)
    with ProgressBar(sys.stderr) as bar:
        found = api.enumerate(
            given,
            order=order,
            cases=cases,
            worked=output.is_worked,
            timeout=timeout,
            memory=memory,
            on_progress=bar.show,
            supervisor=context.obj,
        )
    out.enumeration(found)
    out.finish()
    return exit_status(found)


def dual(
    context: typer.Context,
    file: File = None,
    minimize: Minimize = None,
    maximize: Maximize = None,
    constraints: Constraints = None,
    target: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write the dual problem to this file.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Keep this constraint in the domain, with no multiplier. May be repeated."),
    ] = None,
    wolfe: Annotated[bool, typer.Option("--wolfe", help="Give Wolfe's dual in the place of Lagrange's.")] = False,
    point: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The candidate to hold against the claimed multipliers.")
    ] = None,
    output: ReportFormatOption = ReportFormat.TABLE,
    timeout: Timeout = api.DEFAULT_TIMEOUT,
    memory: Memory = api.DEFAULT_MEMORY,
    full: _Full = False,
) -> int:
    """Derive the dual, and prove or refute strong duality."""
    given = one_problem(file, minimize, maximize, constraints)
    if target is not None:
        check_writable(target, given.name)
    out = printer(output, full)
    found = api.dual(
        given, keep=keep or (), wolfe=wolfe, point=point, timeout=timeout, memory=memory, supervisor=context.obj
    )
    if target is not None and found.dual_problem is not None:
        write_file(target, found.dual_problem)
    out.duality(found)
    out.finish()
    if target is not None and found.dual_problem is None:
        print("There is no dual problem to write, so no file was written.", file=sys.stderr)
        return gravest([exit_status(found), ExitStatus.UNDECIDED])
    return exit_status(found)
