"""`narrator new`: a scenario of one's own."""

import json as jsons
from pathlib import Path
from typing import Annotated

from typer import Argument

from narrator.cli import flags
from narrator.cli.config import load_config
from narrator.core.text import plain


def new(
    folder: Annotated[Path, Argument(callback=flags.path_given, help="A new or empty folder.")],
    game: flags.GameId = None,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Start a scenario of your own, as a small commented folder that already plays.

    Example: narrator new my-story
    """
    from narrator.content.starter import starter_texts, write_folder

    game_id = load_config(config).game_id(game)
    texts = starter_texts(game_id)
    write_folder(folder, texts)
    files = [f"{stem}.toml" for stem in texts]
    if json:
        print(jsons.dumps({"folder": str(folder), "files": files, "drafted": []}))
        return
    where = flags.quoted(folder)
    print(plain(f"Wrote {', '.join(files)} in {folder}."))
    print(plain(f"Edit them, then: narrator check {where} --game {game_id}"))
    print(plain(f"Play it: narrator --game {game_id} --rules {where}"))
