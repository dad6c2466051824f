"""`narrator new`: a scenario of one's own."""

import json as jsons
from pathlib import Path
from typing import Annotated

from typer import Argument

from narrator.cli import flags
from narrator.cli.config import load_config
from narrator.core.limits import StorySettings
from narrator.core.text import plain
from narrator.llm.settings import OFFLINE, ModelSettings


def new(
    folder: Annotated[Path, Argument(callback=flags.path_given, help="A new or empty folder.")],
    words: Annotated[
        list[str] | None,
        Argument(metavar="[SENTENCE]", help="What it is about, for a model to draft it from."),
    ] = None,
    game: flags.GameId = None,
    model: flags.ModelName = None,
    base_url: flags.BaseUrl = None,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Start a scenario of your own, as a small commented folder that already plays.

    Example: narrator new my-story "a whaler crushed in the ice, in 1847" --model local
    """
    from narrator.content.starter import claim, starter_texts, write_folder
    from narrator.terminal.printout import to_stderr

    settings = load_config(config)
    game_id, idea = settings.game_id(game), plain(" ".join(words or ()))
    claim(folder)
    chosen = settings.chosen_model(model, base_url, OFFLINE)
    drafted = _drafted(game_id, idea, chosen, settings.story, agreed=json) if idea else None
    if idea and not drafted:
        to_stderr("Drafting needs a model that works, such as --model local. This is the starter.")
    texts = drafted or starter_texts(game_id)
    write_folder(folder, texts)
    files = [f"{stem}.toml" for stem in texts]
    if json:
        print(jsons.dumps({"folder": str(folder), "files": files, "drafted": bool(drafted)}))
        return
    where = flags.quoted(folder)
    print(plain(f"Wrote {', '.join(files)} in {folder}."))
    print(plain(f"Edit them, then: narrator check {where} --game {game_id}"))
    print(plain(f"Play it: narrator --game {game_id} --rules {where}"))


def _drafted(
    game_id: str, idea: str, model: ModelSettings, limits: StorySettings, agreed: bool
) -> dict[str, str] | None:
    """None unless the draft passes `check`."""
    from narrator.cli.model_access import opened_master
    from narrator.content.loader import load_content
    from narrator.content.starter import mistakes_in
    from narrator.gm.assistant.scenario import Drafter
    from narrator.terminal.printout import to_stderr

    with opened_master(load_content(game_id), model, limits, agreed) as master:
        if master:
            with master.reporting():
                drafter = Drafter(master.model, master.assistant, idea, to_stderr)
                texts, mistakes = drafter.draft(lambda texts: mistakes_in(game_id, texts))
                if not mistakes:
                    return texts
                to_stderr(f"The model could not mend its draft: {mistakes[0]}")
    return None
