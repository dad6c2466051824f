"""The flags that several commands share."""

import secrets
from pathlib import Path
from typing import Annotated

from typer import Option

from narrator.content.places import expanded
from narrator.core.text import plain

GAME = "The game"
MODEL = "The model"
FRONT = "Screen and sound"


def path_given(path: Path | None) -> Path | None:
    return path and expanded(path)


GameId = Annotated[
    str | None,
    Option(
        "--game",
        envvar="NARRATOR_GAME",
        metavar="GAME",
        help="alien-survivor (the default) or recurring-villain.",
        rich_help_panel=GAME,
    ),
]
Player = Annotated[
    str | None,
    Option("--as", metavar="NAME", help="Your character, such as saito.", rich_help_panel=GAME),
]
Crew = Annotated[
    str | None,
    Option(
        metavar="NAMES", help="Who plays, such as braugher,markham,saito.", rich_help_panel=GAME
    ),
]
Length = Annotated[
    str | None, Option(metavar="LENGTH", help="short or standard.", rich_help_panel=GAME)
]
Seed = Annotated[
    int | None, Option(metavar="N", help="The same seed gives the same dice.", rich_help_panel=GAME)
]
Secrets = Annotated[
    bool | None,
    Option("--secrets/--no-secrets", help="Give each character a secret.", rich_help_panel=GAME),
]
Pvp = Annotated[
    bool, Option("--pvp", help="Let characters attack each other.", rich_help_panel=GAME)
]
Variant = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="quick, for a Recurring Villain that never stalls.",
        rich_help_panel=GAME,
    ),
]
PhysicalDice = Annotated[
    bool,
    Option(
        "--physical-dice", help="Roll real dice and enter the faces or hits.", rich_help_panel=GAME
    ),
]
Rules = Annotated[
    Path | None,
    Option(
        envvar="NARRATOR_RULES",
        callback=path_given,
        metavar="FOLDER",
        help="Your own content, laid over the built-in.",
        rich_help_panel=GAME,
    ),
]
Save = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        callback=path_given,
        help="Where to save, or a saved game's name. Resumed if it exists.",
        rich_help_panel=GAME,
    ),
]
Prep = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        callback=path_given,
        help="Your scenes, people and clues for tonight, in plain text.",
        rich_help_panel=GAME,
    ),
]
ModelName = Annotated[
    str | None,
    Option(
        "--model",
        metavar="NAME",
        help="offline, local, a GGUF file or repository, or a service's model.",
        rich_help_panel=MODEL,
    ),
]
BaseUrl = Annotated[
    str | None, Option(metavar="URL", help="An OpenAI-compatible service.", rich_help_panel=MODEL)
]
Listen = Annotated[
    bool, Option("--listen", help="Take speech from the microphone.", rich_help_panel=FRONT)
]
Speak = Annotated[
    bool, Option("--speak", help="Read results and narration aloud.", rich_help_panel=FRONT)
]
Web = Annotated[
    bool, Option("--web", help="Serve the game to browsers as well.", rich_help_panel=FRONT)
]
Lan = Annotated[
    bool,
    Option("--lan", help="With --web, let phones on your network join.", rich_help_panel=FRONT),
]
Plain = Annotated[
    bool,
    Option(
        "--plain",
        envvar="NARRATOR_PLAIN",
        help="Sentences only, for screen readers.",
        rich_help_panel=FRONT,
    ),
]
Json = Annotated[
    bool, Option("--json", help="One JSON object a line, for scripts.", rich_help_panel=FRONT)
]
ConfigFile = Annotated[
    Path | None,
    Option(
        "--config",
        envvar="NARRATOR_CONFIG",
        callback=path_given,
        metavar="FILE",
        help="Settings, as in config.example.toml.",
    ),
]


def seed_or_random(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def set_up_options(given: dict[str, str | bool | None]) -> dict[str, str]:
    """The flags that were given, as a set-up's options."""
    switches = {key: "yes" if on else "no" for key, on in given.items() if isinstance(on, bool)}
    return {key: plain(text) for key, text in given.items() if isinstance(text, str)} | switches


def quoted(path: Path) -> str:
    """For a command that is shown to be copied."""
    return f'"{path}"' if " " in str(path) else str(path)
