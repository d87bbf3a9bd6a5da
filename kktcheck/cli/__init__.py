"""The command line: options in; a report and an exit status out.

Imports are deferred on purpose. The worker is started first, so that it loads SymPy while this process loads
typer and rich, and Ctrl-C is quiet from the first moment.
"""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from kktcheck.base.errors import InputError

_COMPLETION = "_KKTCHECK_COMPLETE"
_BROKEN_PIPE = 141  # What a shell reports for a process that SIGPIPE ended.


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
    from kktcheck.base.processes.supervisor import Supervisor

    tasks = {"verify": api.VERIFY, "enumerate": api.ENUMERATE, "dual": api.DUAL, "plot": api.PLOT}
    tasks["recheck"] = api.RECHECK
    tasks |= dict.fromkeys(("grade", "check", "template", "lint"), api.HOMEWORK)
    task = next((tasks[word] for word in arguments if word in tasks), None)
    with Supervisor(task or api.VERIFY) as supervisor:
        if task and "--help" not in arguments:
            supervisor.warm_up()
        import typer

        from kktcheck.cli.app import build_app

        # UsageError has no public name that all versions of typer share.
        usage_error: Any = typer.BadParameter.__base__
        command = typer.main.get_command(build_app())
        try:
            if _COMPLETION in os.environ:  # Answers the shell's request, and exits.
                command.main([], "kktcheck", _COMPLETION)
            with command.make_context("kktcheck", list(arguments) or ["--help"], obj=supervisor) as context:
                return int(command.invoke(context))
        except SystemExit as done:  # From completion and its options.
            return done.code if isinstance(done.code, int) else 0
        except typer.Exit as done:
            return done.exit_code if arguments else 2
        except usage_error as error:
            path = error.ctx.command_path if error.ctx else "kktcheck"
            return _refuse(InputError(f"{error.format_message().rstrip('.')} (see '{path} --help')"), arguments)
        except InputError as error:
            return _refuse(error, arguments)


def _refuse(error: "InputError", arguments: Sequence[str]) -> int:
    """Report input that ends the whole command. Parsing may have failed before `--format`, so look for that here."""
    from kktcheck.report.errors import error_text
    from kktcheck.report.exit_status import ExitStatus
    from kktcheck.report.json import dumps, to_json
    from kktcheck.report.refusal import Refusal

    words = [word.lower() for word in arguments]
    if "--format=json" in words or ("--format", "json") in pairwise(words):
        sys.stdout.write(dumps(to_json(Refusal.of(error))))
    else:
        sys.stderr.write(error_text(error, sys.stderr.encoding))
    return ExitStatus.BAD_INPUT


def _report_failure(error: Exception) -> int:
    """Python's own status for an exception is 1, which here would claim a proof."""
    from kktcheck.base.processes.process import debugging
    from kktcheck.base.processes.worker import describe
    from kktcheck.report.exit_status import ExitStatus
    from kktcheck.report.text import printable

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
            # Python would give a file or a pipe the system's code page, which on Windows is seldom UTF-8.
            is_settled = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if is_settled else "utf-8", errors="backslashreplace")


def _end_by_signal(number: int, _frame: object) -> NoReturn:
    """End here and now: an exception could be swallowed by an import or a finaliser."""
    with suppress(AttributeError, KeyError):  # No worker can exist before the supervisor is loaded.
        sys.modules["kktcheck.base.processes.supervisor"].kill_workers()
    with suppress(AttributeError, KeyError):
        sys.modules["kktcheck.report.progress"].erase_bars()
    os._exit(128 + number)
