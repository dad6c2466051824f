"""From flags to a table: a save resumed, or a new game set up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Protocol

from narrator.cli.config import Config
from narrator.cli.flags import quoted, seed_or_random
from narrator.content.loading import load_content
from narrator.content.places import config_file
from narrator.core.data import UserError
from narrator.core.game import Game
from narrator.core.limits import StorySettings
from narrator.core.mistakes import ContentMistakes, validated
from narrator.core.moves import Refusal
from narrator.core.playout import settled
from narrator.core.setup import Back, Mode, Option, Question, Setup
from narrator.games.catalog import known_game
from narrator.saves.opening import new_table, resume_table, shelved_table
from narrator.saves.shelf import named_save, shelved
from narrator.saves.table import Table
from narrator.saves.writing import holds_a_game
from narrator.storyteller.checking import check_own_prompts

COMMANDS = {"solo": "narrator play", "table": "narrator table"}
RECENT_SAVES = 5


@dataclass(frozen=True)
class Launch:
    mode: Mode
    options: dict[str, str]
    game: str | None
    seed: int | None
    save: Path | None
    rules: Path | None
    config: Path | None
    model: str | None
    base_url: str | None
    fresh: bool = False  # a new game was asked for, so none is offered to resume


class Asker(Protocol):
    """Puts set-up questions to a person. `ask` raises EOFError if they leave."""

    def ask(self, question: Question) -> str: ...

    def refuse(self, reason: str) -> None: ...


def agrees(asker: Asker, text: str) -> bool:
    options = (Option("yes", "Yes"), Option("no", "No"))
    return asker.ask(Question("agree", text, "yes", options)) == "yes"


def take_table(
    asked: Launch, config: Config, asker: Asker | None, notify: Callable[[str], None]
) -> Table:
    """With no asker, whatever the flags leave out takes its default."""
    path = asked.save and named_save(asked.save)
    if (
        path is None
        and asker
        and not (asked.fresh or asked.options or asked.rules)
        and asked.seed is None
    ):
        path = _offer_resume(asked, asker)
    if path and holds_a_game(path):
        return _resume(asked, path, notify)
    game_id = config.game_id(asked.game)
    content = load_content(game_id, config.rules_folder(asked.rules, game_id), check_own_prompts)
    setup = Setup(mode=asked.mode, seed=seed_or_random(asked.seed), options=asked.options)
    settled(content.game, setup)  # a mistaken flag is reported before any question is asked
    if config.play.length and "length" not in setup.options:
        setup = setup.answered("length", config.play.length)
        if isinstance(refusal := content.game.rules.settle(setup), Refusal):
            raise UserError(f"{asked.config or config_file()}: play.length: {refusal}")
    if asker:
        setup = _set_up(content.game, setup, asker)
    return new_table(content, setup, path) if path else shelved_table(content, setup)


def _set_up(game: Game, setup: Setup, asker: Asker) -> Setup:
    earlier: list[Setup] = []
    while question := game.rules.question(setup):
        try:
            answer = asker.ask(replace(question, back=bool(earlier)))
        except Back:
            setup = earlier.pop()
            continue
        answered = setup.answered(question.key, answer)
        if isinstance(refusal := game.rules.settle(answered), Refusal):
            asker.refuse(str(refusal))
        else:
            earlier.append(setup)
            setup = answered
    return setup


def _offer_resume(asked: Launch, asker: Asker) -> Path | None:
    game = known_game(asked.game) if asked.game else None
    options = [
        Option(
            str(save.path), f"Resume {save.path.stem}", f"{save.status}, {save.played:%d %b %H:%M}"
        )
        for save in islice(shelved(), RECENT_SAVES)
        if save.mode == asked.mode and not save.over and game in (None, save.game)
    ]
    if not options:
        return None
    options.append(Option("new", "New game"))
    answer = asker.ask(Question("resume", "Welcome back.", options[0].value, tuple(options)))
    return None if answer == "new" else Path(answer)


def _resume(asked: Launch, path: Path, notify: Callable[[str], None]) -> Table:
    game = known_game(asked.game) if asked.game else None
    table, notice = resume_table(path)
    header = table.header
    if header.setup.mode != asked.mode or game not in (None, header.game):
        table.close()
        command = f"{COMMANDS.get(header.setup.mode, 'narrator')} --game {header.game}"
        raise UserError(
            f"{path} holds another kind of game. Open it with: {command} --save {quoted(path)}"
        )
    try:
        validated({"limits": table.chronicle.limits}, "limits", StorySettings)
    except ContentMistakes as error:
        table.close()
        raise UserError(f'{path}: the last "limits" line is damaged. {error.mistakes[0]}') from None
    if notice:
        notify(notice)
    if _asks_for_another(asked, table.game, header.setup):
        notify("This save keeps the set-up that it began with; the flags do not change it.")
    return table


def _asks_for_another(asked: Launch, game: Game, kept: Setup) -> bool:
    """The game judges, as it knows the other spellings of a name."""
    if asked.seed not in (None, kept.seed):
        return True
    flagged = kept.model_copy(update={"options": kept.options | asked.options})
    return flagged != kept and game.rules.settle(flagged) != kept
