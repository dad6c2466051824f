"""The commands that look after saves, content and the machine."""

import io
import json as jsons
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from narrator.cli import flags
from narrator.cli.config import load_config
from narrator.cli.notices import no_effect
from narrator.content.loader import load_content
from narrator.core.data import Finding, UserError
from narrator.core.text import plain
from narrator.games.catalog import known_game


def saves(
    delete: Annotated[str | None, Option(metavar="NAME", help="Delete this save.")] = None,
    game: Annotated[str | None, Option(metavar="GAME", help="List only this game's.")] = None,
    json: flags.Json = False,
) -> None:
    """List saved games, or delete one.

    Example: narrator saves --delete alien-survivor-1
    """
    from narrator.content.places import saves_folder
    from narrator.saves.shelf import delete_save, find_save, shelved

    if delete is not None:
        delete_save(path := find_save(delete))
        print(jsons.dumps({"deleted": str(path)}) if json else f"Deleted {path}.")
        return
    found = [save for save in shelved() if not game or save.game == known_game(game)]
    for save in found:
        if json:
            fields = {"name": save.path.stem, "path": str(save.path), "game": save.game}
            print(jsons.dumps(fields | {"mode": save.mode, "over": save.over}))
        else:
            name, when = plain(save.path.stem), f"{save.played:%Y-%m-%d %H:%M}"
            status = plain("finished" if save.over else save.status)
            print(f"{name:<22} {when}  {save.mode:<5}  {status}")
    if not json:
        print(f"{'They are' if found else 'No game has been saved yet'} in {saves_folder()}.")
        if found:
            print("To resume one: narrator --save NAME, or narrator table --save NAME")


def export(
    name: Annotated[
        str | None,
        Argument(metavar="[SAVE]", help="A file or a saved game's name; the latest by default."),
    ] = None,
    save: Annotated[str | None, Option(metavar="FILE", help="The same as SAVE.")] = None,
    spoilers: Annotated[
        bool, Option("--spoilers", help="Include secrets that never came out.")
    ] = False,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Turn a save into a Markdown story.

    Example: narrator export alien-survivor-1 > story.md
    """
    from narrator.cli.config import load_config
    from narrator.saves.chronicle import replay
    from narrator.saves.export import export_story
    from narrator.saves.save_reader import read_save
    from narrator.saves.shelf import find_save, shelved

    named = name or save
    path = find_save(named) if named else next((save.path for save in shelved()), None)
    if path is None:
        raise UserError("No game has been saved yet. Name a save's file.")
    story = export_story(replay(read_save(path)), spoilers, load_config(config).story)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # a Markdown file is UTF-8 in any locale
    print(jsons.dumps({"text": story}) if json else story.removesuffix("\n"))


def check(
    folder: Annotated[
        Path | None,
        Argument(callback=flags.path_given, help="A folder of your own content, or use --rules."),
    ] = None,
    game: flags.GameId = None,
    rules: flags.Rules = None,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Name each mistake in a content folder, with its file, its key and the mend.

    Example: narrator check my-crew
    """
    from narrator.gm.prompts import check_own_prompts

    settings = load_config(config)
    game_id = settings.game_id(game)
    folder = settings.rules_folder(folder or rules, game_id)
    if folder is None:
        raise BadParameter("name a folder, as in: narrator check my-crew")
    try:
        content = load_content(game_id, folder, check_own_prompts)
    except UserError as error:
        if json:
            print(jsons.dumps({"sound": False, "mistakes": str(error).splitlines()}))
        raise
    command = f"narrator --game {game_id} --rules {flags.quoted(folder)}"
    verdict = plain(f"{folder} is sound. Play {content.game.title} with it: {command}")
    if content.retired:
        print(plain(no_effect(content.retired)), file=sys.stderr)
    print(jsons.dumps({"sound": True, "mistakes": []}) if json else verdict)


def doctor(
    model: flags.ModelName = None,
    base_url: flags.BaseUrl = None,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Test the model, the microphone and the voice, and say how to mend what fails.

    Example: narrator doctor --model gemma3:12b --base-url http://localhost:11434/v1
    """
    from narrator.llm import doctor as models
    from narrator.speech import doctor as speech
    from narrator.terminal.printout import paragraph

    def report(findings: Iterable[Finding]) -> bool:
        sound = True
        for finding in findings:
            mark = "OK:" if finding.works else "NO:"
            text = f"{mark} {finding.topic}. {finding.detail} {finding.mend}"
            print(
                jsons.dumps(finding.model_dump()) if json else paragraph(text, "    "), flush=True
            )
            sound &= finding.works
        return sound

    settings = load_config(config)
    sound = report(models.examine(settings.chosen_model(model, base_url, "local")))
    report(speech.examine(settings.speech))  # optional, so it leaves the exit code alone
    sys.exit(0 if sound else 1)
