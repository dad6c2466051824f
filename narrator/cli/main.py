"""The `narrator` command. Commands import what they need late, so that each starts quickly."""

import io
import os
import sys
from typing import Annotated

import typer

from narrator.cli import games, quick, scenario, upkeep
from narrator.cli.arguments import arranged
from narrator.core.data import UserError
from narrator.core.text import plain

app = typer.Typer(
    help="A game master for Alien Survivor and Recurring Villain. With no command, it plays.",
    epilog='Examples:\n\nnarrator\n\nnarrator improv "alley, alien, nasty"\n\n'
    'narrator roll "Costich, marine, shooting, against a four"',
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
COMMANDS = (
    *(games.play, games.table, quick.improv, quick.roll, quick.rules, quick.sheet),
    *(upkeep.saves, upkeep.export, quick.simulate, scenario.new, upkeep.check, upkeep.doctor),
)
for command in COMMANDS:
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"narrator {version('narrator')}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def _prepare_streams() -> None:
    # Each is None when it was closed before the start.
    sys.stdin = sys.stdin or io.StringIO()
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def run() -> None:
    _prepare_streams()
    commands = {command.__name__: command for command in COMMANDS}
    try:
        try:
            app(arranged(sys.argv[1:], commands), prog_name="narrator")
        finally:
            sys.stdout.flush()  # left until exit, a failure here would be Python's to report
    except UserError as error:
        for line in str(error).splitlines():
            print(plain(line), file=sys.stderr)
        sys.exit(1)
    except OSError as error:  # such as output sent to a full disk
        if not isinstance(error, BrokenPipeError):
            print(plain(f"{error.filename or 'Output'}: {error.strerror}."), file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)
