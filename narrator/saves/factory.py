"""Starts a new table, or brings one back from its save."""

import secrets
from contextlib import suppress
from pathlib import Path

from narrator.content.loader import Content
from narrator.core.playout import settled
from narrator.core.setup import Setup
from narrator.saves.chronicle import Chronicle, replay
from narrator.saves.records import FORMAT, Header
from narrator.saves.save_file import SaveFile, SaveTaken
from narrator.saves.save_reader import read_save
from narrator.saves.shelf import free_paths
from narrator.saves.table import Table

TORN = "The save's last line was cut short and is left out. Every turn before it is here."


def new_table(content: Content, setup: Setup, path: Path | None = None) -> Table:
    """With no path the game is kept in memory only."""
    game = content.game
    header = Header(
        record="header",
        format=FORMAT,
        id=secrets.token_hex(8),
        game=game.id,
        setup=settled(game, setup),
        content={stem: dict(file) for stem, file in content.files.items()},
        prompts={stem: dict(file) for stem, file in content.own_prompts.items()},
    )
    chronicle = Chronicle(game, header.setup)
    if path is None:
        return Table(header, chronicle, None)
    save = SaveFile(path)
    try:
        save.create(header)
    except BaseException:
        save.close()
        raise
    return Table(header, chronicle, save)


def shelved_table(content: Content, setup: Setup) -> Table:
    """A new game under the first free name, though another program may be after it too."""
    paths = free_paths(content.game.id)
    while True:
        with suppress(SaveTaken):
            return new_table(content, setup, next(paths))


def resume_table(path: Path) -> tuple[Table, str]:
    """The table, and a notice if anything about the save is worth one."""
    save = SaveFile(path)
    try:
        saved = read_save(path)
        chronicle = replay(saved)
    except BaseException:
        save.close()
        raise
    save.resume(saved.whole_bytes, saved.size)
    return Table(saved.header, chronicle, save), TORN if saved.torn else ""
