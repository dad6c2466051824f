"""The `narrator` command. Commands import what they need late, so that each starts quickly."""

import io
import os
import sys
from typing import Annotated

import typer

from narrator.cli import games, quick, upkeep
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
    *(upkeep.saves, upkeep.export, quick.simulate, upkeep.check, upkeep.doctor),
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


def _with_command_first(arguments: list[str]) -> list[str]:
    """`narrator --seed 1` plays, and `narrator --json roll d6` rolls."""
    if arguments and (
        not arguments[0].startswith("-") or arguments[0] in ("--help", "-h", "--version")
    ):
        return arguments
    names = [command.__name__ for command in COMMANDS]
    at = next((at for at, word in enumerate(arguments) if word in names), None)
    if at is None:
        return ["play", *arguments]
    return [arguments[at], *arguments[:at], *arguments[at + 1 :]]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(_with_command_first(sys.argv[1:]), prog_name="narrator")
    except UserError as error:
        for line in str(error).splitlines():
            print(plain(line), file=sys.stderr)
        sys.exit(1)
    except OSError as error:  # such as output sent to a full disk
        print(f"{error.filename or 'Output'}: {error.strerror}.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
