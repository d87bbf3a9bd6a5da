"""The program's list of commands."""

from typing import Annotated

import typer

from kktcheck.cli import analysis, homework, plot, recheck, starters


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"kktcheck {version('kktcheck')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Check candidate optima of constrained problems, by proof."""


def build_app() -> typer.Typer:
    """A command finds its supervisor in the context's `obj`, and returns its exit status."""
    # Plain help, because typer's rich help takes longer to load than SymPy.
    app = typer.Typer(rich_markup_mode=None)
    app.callback(epilog=analysis.VERIFY_EXAMPLE)(_root)
    app.command(epilog=analysis.VERIFY_EXAMPLE)(analysis.verify)
    app.command("enumerate", epilog=analysis.ENUMERATE_EXAMPLE)(analysis.enumerate_points)
    app.command(epilog=analysis.DUAL_EXAMPLE)(analysis.dual)
    app.command(epilog=recheck.RECHECK_EXAMPLE)(recheck.recheck)
    app.command(epilog=plot.PLOT_EXAMPLE)(plot.plot)
    app.command(epilog=homework.GRADE_EXAMPLE)(homework.grade)
    app.command(epilog=homework.CHECK_EXAMPLE)(homework.check)
    app.command(epilog=homework.TEMPLATE_EXAMPLE)(homework.template)
    app.command(epilog=homework.LINT_EXAMPLE)(homework.lint)
    app.command(epilog=starters.INIT_EXAMPLE)(starters.init)
    app.command(epilog=starters.EXAMPLES_EXAMPLE)(starters.examples)
    app.command(epilog=starters.SCHEMA_EXAMPLE)(starters.schema)
    return app
