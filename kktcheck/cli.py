"""The command line: options in; a report and an exit status out.

Imports are deferred on purpose. The worker is started first, so that it loads SymPy while this process loads
typer and rich, and Ctrl-C is quiet from the first moment.
"""

import gc
import io
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

if TYPE_CHECKING:
    import typer

    from kktcheck.base.errors import InputError
    from kktcheck.render.printer import Printer
    from kktcheck.runtime.supervisor import Supervisor

_BROKEN_PIPE = 141  # What a shell reports for a process that SIGPIPE ended.

_EXAMPLE = """\b
Example: with this in disk.yaml,
  minimize: x + y
  constraints:
    - disk: x^2 + y^2 <= 2
  candidate: {x: -1, y: -1}
run
  kktcheck verify disk.yaml
  kktcheck verify disk.yaml --point "x=1, y=1" --format json

\b
Exit status: 0 a proved local optimum, 1 proved not to be one,
2 bad input, 3 undecided.
"""

_ENUMERATE_EXAMPLE = """\b
Example: a problem file needs no candidate here.
  kktcheck enumerate disk.yaml --cases

\b
Exit status: 0 the lists are proved complete, 2 bad input,
3 not proved complete.
"""


class Format(str, Enum):
    TABLE = "table"
    JSON = "json"


def main() -> NoReturn:
    """Run as a whole process. It holds only plain data, so it seldom collects and skips Python's teardown."""
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _end_by_signal)
    gc.set_threshold(200_000)
    _prepare_streams()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        status = _BROKEN_PIPE
    except Exception as error:
        status = _report_failure(error)
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    from kktcheck import api
    from kktcheck.base.errors import InputError
    from kktcheck.runtime.supervisor import Supervisor

    with Supervisor(api.VERIFY) as verifier, Supervisor(api.ENUMERATE) as enumerator:
        supervisors = {"verify": verifier, "enumerate": enumerator}
        if arguments and arguments[0] in supervisors and "--help" not in arguments:
            supervisors[arguments[0]].warm_up()
        import typer

        # UsageError has no public name that all versions of typer share.
        usage_error: Any = typer.BadParameter.__base__
        command = typer.main.get_command(_build_app(supervisors))
        try:
            with command.make_context("kktcheck", list(arguments) or ["--help"]) as context:
                return int(command.invoke(context))
        except typer.Exit as done:
            return done.exit_code if arguments else 2
        except usage_error as error:
            path = error.ctx.command_path if error.ctx else "kktcheck"
            return _refuse(InputError(f"{error.format_message().rstrip('.')} (see '{path} --help')"), arguments)
        except InputError as error:
            return _refuse(error, arguments)


def _build_app(supervisors: Mapping[str, "Supervisor"]) -> "typer.Typer":
    import typer

    from kktcheck import api

    # Plain help, because typer's rich help takes longer to load than SymPy.
    app = typer.Typer(add_completion=False, rich_markup_mode=None)

    order_option = typer.Option(metavar="K", help="Base the verdict on derivatives up to order K only.")
    format_option = typer.Option("--format", case_sensitive=False, help="For people or for programs.")
    timeout_option = typer.Option(metavar="SECONDS", help="Time for each file; what is proved by then is reported.")
    full_option = typer.Option("--full", help="Print everything, even for a large problem.")

    def show_version(asked: bool) -> None:
        if asked:
            from importlib.metadata import version

            print(f"kktcheck {version('kktcheck')}")
            raise typer.Exit

    @app.callback(epilog=_EXAMPLE)
    def root(
        version: Annotated[
            bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version and exit.")
        ] = False,
    ) -> None:
        """Check candidate optima of constrained problems, by proof."""

    @app.command(epilog=_EXAMPLE)
    def verify(
        files: Annotated[list[str], typer.Argument(metavar="FILE", help="Problem files, in YAML.")],
        point: Annotated[
            str | None, typer.Option(metavar="TEXT", help='Judge this point instead, such as "x=1, y=2".')
        ] = None,
        order: Annotated[int | None, order_option] = None,
        tolerance: Annotated[
            str | None,
            typer.Option(
                metavar="T",
                help="How far, relatively, a decimal may be from the value it stands for; 0 judges the point "
                "exactly as typed.  [default: the file's, or 1e-4]",
            ),
        ] = None,
        output: Annotated[Format, format_option] = Format.TABLE,
        timeout: Annotated[float, timeout_option] = api.DEFAULT_TIMEOUT,
        full: Annotated[bool, full_option] = False,
    ) -> int:
        """Prove whether a candidate is a local optimum."""
        api.check_options(order=order, timeout=timeout)
        options = {"point": point, "order": order, "tolerance": tolerance, "timeout": timeout}
        return _verify(files, _printer(output, full), supervisor=supervisors["verify"], **options)

    @app.command("enumerate", epilog=_ENUMERATE_EXAMPLE)
    def enumerate_points(
        file: Annotated[str, typer.Argument(metavar="FILE", help="A problem file, in YAML.")],
        order: Annotated[int | None, order_option] = None,
        cases: Annotated[
            bool, typer.Option("--cases", help="Show each case, its solutions, and why each was kept or rejected.")
        ] = False,
        output: Annotated[Format, format_option] = Format.TABLE,
        timeout: Annotated[float, timeout_option] = api.DEFAULT_TIMEOUT,
        full: Annotated[bool, full_option] = False,
    ) -> int:
        """Find every KKT point, and name the global optimum."""
        options = {"order": order, "cases": cases, "timeout": timeout}
        return _enumerate(file, _printer(output, full), supervisor=supervisors["enumerate"], **options)

    return app


def _printer(output: Format, full: bool) -> "Printer":
    if output is Format.JSON:
        from kktcheck.render.json import JsonPrinter

        return JsonPrinter(sys.stdout)
    from kktcheck.render.table import TablePrinter

    return TablePrinter(sys.stdout, sys.stderr, full=full)


def _verify(files: Sequence[str], printer: "Printer", **options: Any) -> int:
    from kktcheck import api
    from kktcheck.base.errors import InputError
    from kktcheck.report.exit_status import ExitStatus, exit_status, gravest

    statuses = []
    for file in files:
        try:
            reports = api.verify(file, **options)
        except InputError as error:
            printer.error(error)
            statuses.append(ExitStatus.BAD_INPUT)
        else:
            printer.reports(reports)
            statuses.extend(map(exit_status, reports))
    printer.finish()
    return gravest(statuses)


def _enumerate(file: str, printer: "Printer", **options: Any) -> int:
    from kktcheck import api
    from kktcheck.render.progress import ProgressBar
    from kktcheck.report.exit_status import exit_status

    with ProgressBar(sys.stderr) as bar:
        found = api.enumerate(file, on_progress=bar.show, **options)
    printer.enumeration(found)
    printer.finish()
    return exit_status(found)


def _refuse(error: "InputError", arguments: Sequence[str]) -> int:
    """Report input that ends the whole command. Parsing may have failed before `--format`, so look for that here."""
    from kktcheck.render.errors import error_text
    from kktcheck.render.json import dumps, error_object
    from kktcheck.report.exit_status import ExitStatus

    words = [word.lower() for word in arguments]
    if "--format=json" in words or ("--format", "json") in pairwise(words):
        sys.stdout.write(dumps(error_object(error)))
    else:
        sys.stderr.write(error_text(error, sys.stderr.encoding))
    return ExitStatus.BAD_INPUT


def _report_failure(error: Exception) -> int:
    """Python's own status for an exception is 1, which here would claim a proof."""
    from kktcheck.render.text import printable
    from kktcheck.report.exit_status import ExitStatus
    from kktcheck.runtime.process import debugging
    from kktcheck.runtime.worker import describe

    with suppress(OSError):
        if debugging():
            sys.excepthook(type(error), error, error.__traceback__)
        message = str(error) if isinstance(error, OSError) else describe(error)
        print(f"kktcheck: {printable(message)}", file=sys.stderr)
    return ExitStatus.UNDECIDED


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # Closed by the caller. Fill the gap, or the worker's channel would land in it.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
        elif isinstance(stream, io.TextIOWrapper) and mode == "w":
            stream.reconfigure(errors="backslashreplace")


def _end_by_signal(number: int, _frame: object) -> NoReturn:
    """End here and now: an exception could be swallowed by an import or a finaliser."""
    with suppress(AttributeError, KeyError):  # No worker can exist before the supervisor is loaded.
        sys.modules["kktcheck.runtime.supervisor"].kill_workers()
    with suppress(AttributeError, KeyError):
        sys.modules["kktcheck.render.progress"].erase_bars()
    os._exit(128 + number)
