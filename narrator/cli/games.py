"""The commands that run a game."""

from typing import Annotated

from typer import Option

from narrator.cli import flags


def play(
    game: flags.GameId = None,
    player: flags.Player = None,
    crew: flags.Crew = None,
    length: flags.Length = None,
    secrets: flags.Secrets = None,
    pvp: flags.Pvp = False,
    variant: flags.Variant = None,
    physical_dice: flags.PhysicalDice = False,
    seed: flags.Seed = None,
    save: flags.Save = None,
    rules: flags.Rules = None,
    model: flags.ModelName = None,
    base_url: flags.BaseUrl = None,
    listen: flags.Listen = False,
    speak: flags.Speak = False,
    web: flags.Web = False,
    lan: flags.Lan = False,
    plain: flags.Plain = False,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Play solo, with the program as narrator and crew.

    Example: narrator play --as saito --length short --model offline
    """
    from narrator.cli.game_start import Launch
    from narrator.cli.launch import launch

    options = flags.set_up_options(
        {"as": player, "crew": crew, "length": length, "secrets": secrets, "variant": variant}
        | {"pvp": pvp or None, "physical-dice": physical_dice or None}
    )
    asked = Launch("solo", options, game, seed, save, rules, config, model, base_url)
    launch(asked, listen=listen, speak=speak, web=web, lan=lan, plain=plain, json=json)


def table(
    game: flags.GameId = None,
    crew: flags.Crew = None,
    length: flags.Length = None,
    secrets: flags.Secrets = None,
    pvp: flags.Pvp = False,
    variant: flags.Variant = None,
    physical_dice: flags.PhysicalDice = False,
    no_map: Annotated[
        bool, Option("--no-map", help="Keep the books without a map.", rich_help_panel=flags.GAME)
    ] = False,
    prep: flags.Prep = None,
    seed: flags.Seed = None,
    save: flags.Save = None,
    rules: flags.Rules = None,
    model: flags.ModelName = None,
    base_url: flags.BaseUrl = None,
    listen: flags.Listen = False,
    speak: flags.Speak = False,
    web: flags.Web = False,
    lan: flags.Lan = False,
    plain: flags.Plain = False,
    json: flags.Json = False,
    config: flags.ConfigFile = None,
) -> None:
    """Keep the books and roll the dice while you narrate for friends.

    Example: narrator table --crew brace,costich,markham,saito --secrets --web --lan
    """
    from narrator.cli.game_start import Launch
    from narrator.cli.launch import launch
    from narrator.content.preparation import read_preparation

    options = flags.set_up_options(
        {"crew": crew, "length": length, "secrets": secrets, "variant": variant}
        | {
            "pvp": pvp or None,
            "physical-dice": physical_dice or None,
            "map": False if no_map else None,
        }
    )
    if prep:
        read_preparation(prep)  # a mistake in it shows before a game is begun
    asked = Launch("table", options, game, seed, save, rules, config, model, base_url, prep=prep)
    launch(asked, listen=listen, speak=speak, web=web, lan=lan, plain=plain, json=json)
