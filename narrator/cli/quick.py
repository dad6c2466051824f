"""The commands that need no running game."""

import json as jsons
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from narrator.cli import flags
from narrator.cli.config import Config, load_config
from narrator.content.loader import Content, load_content
from narrator.core.data import UserError
from narrator.core.mistakes import nearest
from narrator.core.setup import Setup


def _content(config: Config, game: str | None, rules: Path | None) -> Content:
    game_id = config.game_id(game)
    return load_content(game_id, config.rules_folder(rules, game_id))


def improv(
    words: Annotated[
        list[str] | None,
        Argument(metavar="[KIND] [WORDS]", help="A kind of card, words to steer it, or both."),
    ] = None,
    count: Annotated[int, Option(min=1, max=10_000, metavar="N", help="How many cards.")] = 1,
    kinds: Annotated[bool, Option("--kinds", help="List the kinds of card.")] = False,
    game: flags.GameId = None,
    seed: flags.Seed = None,
    rules: flags.Rules = None,
    model: flags.ModelName = None,
    base_url: flags.BaseUrl = None,
    plain: flags.Plain = False,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Deal prompt cards without starting a game.

    Example: narrator improv "alley, alien, nasty" --count 3
    """
    from narrator.cli.improv import deal_cards

    settings = load_config(config)
    content = _content(settings, game, rules)
    if kinds:
        for kind in content.game.aids.card_kinds:
            print(jsons.dumps({"kind": kind}) if json else kind)
        return
    chosen = settings.chosen_model(model, base_url, "offline")
    shown = "json" if json else "plain" if plain or settings.play.plain else "styled"
    deal_cards(
        content,
        " ".join(words or ()),
        count,
        flags.seed_or_random(seed),
        chosen,
        settings.story,
        shown,
    )


def roll(
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[TEXT | - | FILE...]",
            help="A request; - for one a line of input; or sound files.",
        ),
    ] = None,
    audio: Annotated[bool, Option("--audio", help="The arguments are sound files.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Understand without rolling.")] = False,
    game: flags.GameId = None,
    player: flags.Player = None,
    variant: flags.Variant = None,
    seed: flags.Seed = None,
    rules: flags.Rules = None,
    listen: flags.Listen = False,
    speak: flags.Speak = False,
    plain: flags.Plain = False,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Roll dice that are asked for in plain words, against fresh sheets.

    Example: narrator roll "Costich, marine, shooting, two from the pool, against a four"
    """
    from narrator.cli.dice_cup import DiceCup

    settings = load_config(config)
    options = flags.set_up_options({"variant": variant})
    setup = Setup(mode="dice", seed=flags.seed_or_random(seed), options=options)
    cup = DiceCup(
        _content(settings, game, rules).game,
        setup,
        player,
        dry_run,
        json,
        plain or settings.play.plain,
    )
    sys.exit(cup.serve(words or [], settings.speech, audio=audio, listen=listen, speak=speak))


def rules(
    words: Annotated[
        list[str] | None, Argument(metavar="[QUESTION]", help="A topic or a question.")
    ] = None,
    game: flags.GameId = None,
    rules: flags.Rules = None,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Look up a rule, and whether it is the book's or our ruling. With no question, show all.

    Example: narrator rules "do I get my pool dice back?"
    """
    from narrator.parsing.lookup import find_rule
    from narrator.terminal.printout import paragraph

    rulebook = _content(load_config(config), game, rules).game.aids.rulebook
    question = " ".join(words or ())
    found = rulebook
    if question:
        answer = find_rule(question, rulebook)
        found = [answer.rule] if answer.rule else answer.topics
        if answer.topics:
            print("I am not sure which rule answers that. The nearest:", file=sys.stderr)
    if not found:
        raise UserError(f"No rule matches that. Topics: {', '.join(r.title for r in rulebook)}.")
    for rule in found:
        fields = rule.model_dump(exclude={"cues"})
        print(jsons.dumps(fields) if json else paragraph(str(rule)) + "\n")


def sheet(
    names: Annotated[
        list[str] | None, Argument(metavar="[NAME]...", help="Whose; everyone's by default.")
    ] = None,
    game: flags.GameId = None,
    player: flags.Player = None,
    crew: flags.Crew = None,
    secrets: Annotated[
        bool, Option("--secrets/--no-secrets", help="Add each secret on a slip of its own.")
    ] = False,
    save: Annotated[
        str | None, Option(metavar="FILE", help="Sheets as they stand in this save.")
    ] = None,
    rules: flags.Rules = None,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Print character sheets.

    Example: narrator sheet --secrets > sheets.txt
    """
    from narrator.session.dice_requests import fresh_state
    from narrator.terminal.printout import printed_sheets

    settings = load_config(config)
    limits = settings.story
    if save:
        from narrator.saves.chronicle import replay
        from narrator.saves.save_reader import read_save
        from narrator.saves.shelf import find_save

        chronicle = replay(read_save(find_save(save)))
        chosen, state = chronicle.game, chronicle.state
        limits = chronicle.limits_over(limits)
    else:
        chosen = _content(settings, game, rules).game
        state = fresh_state(chosen, Setup(mode="dice", seed=0, options={"secrets": "yes"}))
    wanted = ",".join(filter(None, [*(names or ()), player, crew])).split(",")
    text = printed_sheets(chosen, state, [name for name in wanted if name.strip()], secrets, limits)
    print(jsons.dumps({"text": text}) if json else text)


def simulate(
    games: Annotated[int, Option(min=1, metavar="N", help="How many games.")] = 100,
    style: Annotated[
        str | None, Option(metavar="NAME", help="How the bot in the player's seat plays.")
    ] = None,
    game: flags.GameId = None,
    player: flags.Player = None,
    crew: flags.Crew = None,
    length: flags.Length = None,
    secrets: flags.Secrets = None,
    pvp: flags.Pvp = False,
    variant: flags.Variant = None,
    seed: flags.Seed = None,
    rules: flags.Rules = None,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Let bots play whole games, with no model.

    Example: narrator simulate --games 1000 --length short
    """
    from narrator.core import playout
    from narrator.terminal.printout import tally

    chosen = _content(load_config(config), game, rules).game
    styles = chosen.rules.styles
    style = style.lower() if style else styles[0]
    if style not in styles:
        raise UserError(f'There is no style "{style}". {nearest(style, styles)}')
    options = flags.set_up_options(
        {
            "as": player,
            "crew": crew,
            "length": length,
            "secrets": secrets,
            "variant": variant,
            "pvp": pvp or None,
        }
    )
    first, results = flags.seed_or_random(seed), []
    for number in range(first, first + games):
        setup = playout.settled(chosen, Setup(mode="solo", seed=number, options=options))
        results.append(playout.simulate(chosen.rules, setup, style))
        if json:
            print(jsons.dumps({"seed": number} | results[-1]), flush=True)
    if not json:
        print(tally(results))
