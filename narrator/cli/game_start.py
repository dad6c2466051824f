"""From flags to a table: a save resumed, or a new game set up."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from narrator.cli.config import Config
from narrator.cli.flags import quoted, seed_or_random
from narrator.cli.notices import tell_retired_once
from narrator.cli.unfinished import pick_unfinished, unfinished
from narrator.content.loader import Content, load_content
from narrator.content.migrations import retired_in
from narrator.content.places import config_file
from narrator.core.data import UserError
from narrator.core.game import Game
from narrator.core.limits import StorySettings
from narrator.core.mistakes import ContentMistakes, validated
from narrator.core.moves import Refusal
from narrator.core.playout import settled
from narrator.core.setup import Back, Mode, Option, Question, Setup
from narrator.english.limits import untouched
from narrator.games.catalog import known_game
from narrator.gm.prompts import check_own_prompts
from narrator.saves.factory import new_table, resume_table, shelved_table
from narrator.saves.save_file import holds_a_game
from narrator.saves.shelf import Shelved, named_save
from narrator.saves.table import Table
from narrator.session.x_card import settings_in

COMMANDS = {"solo": "narrator play", "table": "narrator table"}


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
    prep: Path | None = None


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
    may_resume = path is None and not asked.fresh
    flagged = asked.options or asked.rules or asked.seed is not None
    if may_resume and asker and not flagged:
        game_id = known_game(asked.game) if asked.game else None
        path = pick_unfinished(unfinished(asked.mode, game_id), asker.ask)
    if path and holds_a_game(path):
        return _resume(asked, path, notify)
    content, setup = _as_flagged(asked, config)
    tell_retired_once(content.retired, notify)
    if may_resume and (flagged or not asker):
        alike = _begun_alike(asked, content.game)
        # Piped lines that expect no question must not be taken for an answer.
        if asker and (sys.stdin.isatty() or content.game.rules.question(setup)):
            if last := pick_unfinished(alike, asker.ask):
                return _resume(asked, last, notify)
        elif (asker or asked.mode == "table") and (left := next(alike, None)):
            notify(f"This is a new game. To resume the unfinished one: --save {left.path.stem}")
    setup, limits = _set_up(content.game, setup, asker, config.story) if asker else (setup, "")
    table = new_table(content, setup, path) if path else shelved_table(content, setup)
    if settings := settings_in(limits):
        table.set_limits(settings)
    return table


def _as_flagged(asked: Launch, config: Config) -> tuple[Content, Setup]:
    game_id = config.game_id(asked.game)
    content = load_content(game_id, config.rules_folder(asked.rules, game_id), check_own_prompts)
    setup = Setup(mode=asked.mode, seed=seed_or_random(asked.seed), options=asked.options)
    settled(content.game, setup)  # a mistaken flag is reported before any question is asked
    if config.play.length and "length" not in setup.options:
        setup = setup.answered("length", config.play.length)
        if isinstance(refusal := content.game.rules.settle(setup), Refusal):
            raise UserError(f"{asked.config or config_file()}: play.length: {refusal}")
    return content, setup


def _begun_alike(asked: Launch, game: Game) -> Iterator[Shelved]:
    """The unfinished games that the same command could have begun."""
    for save in unfinished(asked.mode, game.id):
        kept = Setup(mode=asked.mode, seed=save.seed, options=dict(save.options))
        if not _asks_for_another(asked, game, kept):
            yield save


def _set_up(game: Game, setup: Setup, asker: Asker, story: StorySettings) -> tuple[Setup, str]:
    """The answers, and what to keep out. Flags that answer everything leave nothing to ask."""
    earlier: list[Setup] = []
    while (question := game.rules.question(setup)) or earlier:
        try:
            put = _within(question, story) if question else _limits_question(story)
            answer = asker.ask(replace(put, back=bool(earlier)))
        except Back:
            setup = earlier.pop()
            continue
        if question is None:
            return setup, answer
        answered = setup.answered(question.key, answer)
        if isinstance(refusal := game.rules.settle(answered), Refusal):
            asker.refuse(str(refusal))
        else:
            earlier.append(setup)
            setup = answered
    return setup, ""


def _within(question: Question, story: StorySettings) -> Question:
    options = (replace(o, pitch=untouched(o.pitch, story)) for o in question.options)
    return replace(question, options=tuple(options))


def _limits_question(story: StorySettings) -> Question:
    also = " Your config file's list holds too." if story.avoid else ""
    return Question(
        "limits",
        'Anything to keep out of the story? Name topics, such as "needles, drowning", or "mild" '
        f'for no blood, or leave it empty.{also} In play, "x-card" stops anything.',
        default="",
    )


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
    tell_retired_once(retired_in(header.content, header.prompts), notify)
    if _asks_for_another(asked, table.game, header.setup):
        notify("This save keeps the set-up that it began with; the flags do not change it.")
    return table


def _asks_for_another(asked: Launch, game: Game, kept: Setup) -> bool:
    """The game judges, as it knows the other spellings of a name."""
    if asked.seed not in (None, kept.seed):
        return True
    flagged = kept.model_copy(update={"options": kept.options | asked.options})
    return flagged != kept and game.rules.settle(flagged) != kept
