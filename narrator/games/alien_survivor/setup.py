"""What is settled before the first scene."""

from narrator.core.dice import stream
from narrator.core.mistakes import nearest
from narrator.core.moves import Refusal
from narrator.core.seats import Seat
from narrator.core.setup import Option, Question, Setup, as_typed
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.content_shapes import Pace, Range
from narrator.games.alien_survivor.director.pacing import draw_schedule
from narrator.games.alien_survivor.rules.refusals import Refused
from narrator.games.alien_survivor.rules.zone import draw_zone
from narrator.games.alien_survivor.state import Member, State, Terms

CREW = Range(least=2, most=6)
SWITCHES = ("secrets", "pvp", "map", "physical-dice")
OPTIONS = ("as", "crew", "length", *SWITCHES)


def question(content: Content, setup: Setup) -> Question | None:
    if setup.mode == "dice" or isinstance(settled := settle(content, setup), Refusal):
        return None
    defaults, crew = settled.options, settled.options["crew"].split(",")
    offered = crew if "crew" in setup.options else content.characters
    people = tuple(Option(s, content.name(s), content.characters[s].pitch) for s in offered)
    lengths = tuple(Option(name, name.capitalize(), p.pitch) for name, p in content.paces.items())
    if setup.mode == "solo":
        suggested = (seat for seat in reversed(list(offered)) if content.characters[seat].suggested)
        asked = [
            Question("as", "Who are you?", next(suggested, defaults["as"]), people),
            Question("length", "How long a game?", lengths[0].value, lengths),
        ]
    else:
        routes = tuple(
            Option(name, name.capitalize(), f"{pace.moves} squares to {content.map.goal}.")
            for name, pace in content.paces.items()
        )
        asked = [
            Question("crew", "Who is playing? Pick two to six.", defaults["crew"], people, True),
            Question("length", "How long a game?", defaults["length"], routes),
            _switch("map", "Keep the map here?", "yes", "Squares and sight.", "Dice and sheets."),
            _switch("secrets", "Play with secrets?", "no", "One each, shown in private.", ""),
        ]
    return next((one for one in asked if one.key not in setup.options), None)


def _switch(key: str, text: str, default: str, yes: str, no: str) -> Question:
    return Question(key, text, default, (Option("yes", "Yes", yes), Option("no", "No", no)))


def settle(content: Content, setup: Setup) -> Setup | Refusal:
    try:
        return setup.model_copy(update={"options": _settled(content, setup)})
    except Refused as refused:
        return refused.refusal


def _settled(content: Content, setup: Setup) -> dict[str, str]:
    given = {key: value.strip().lower() for key, value in setup.options.items()}
    solo = setup.mode == "solo"
    for key, value in given.items():
        if key not in OPTIONS:
            raise Refused(f"Alien Survivor has no option {key}.", nearest(key, OPTIONS))
        if key in SWITCHES and value not in ("yes", "no"):
            raise Refused(f"{key} is either yes or no.")
    if solo and given.get("map") == "no":
        raise Refused("Solo play needs the map.")
    lengths = list(content.paces)
    length = given.get("length", "standard" if "standard" in lengths else lengths[0])
    if length not in lengths:
        raise Refused(f"There is no length {length}.", nearest(length, lengths))
    player = _character(content, given["as"]) if "as" in given else None
    crew = _crew(content, setup, given.get("crew"), player if solo else None, content.paces[length])
    if solo and not player:
        player = crew[0] if "crew" in given else stream(setup.seed, "player").choice(crew)
    return {
        "secrets": "yes" if solo else "no",
        "pvp": "no",
        "map": "no" if setup.mode == "dice" else "yes",
        "physical-dice": "no",
        **{key: value for key, value in given.items() if key in SWITCHES},
        "length": length,
        "crew": ",".join(crew),
        **({"as": player} if player and solo else {}),
    }


def _character(content: Content, word: str) -> Seat:
    """An id or a name comes before another character's alias."""
    sheets = content.characters.items()
    names = [(name, seat) for seat, sheet in sheets for name in (seat, sheet.name)]
    aliases = [(alias, seat) for seat, sheet in sheets for alias in sheet.aliases]
    for name, seat in names + aliases:
        if as_typed(name) == as_typed(word):
            return seat
    raise Refused(f"There is no character called {word}.", nearest(word, content.characters))


def _crew(
    content: Content, setup: Setup, named: str | None, player: Seat | None, pace: Pace
) -> list[Seat]:
    if setup.mode == "dice":
        return list(content.characters)
    if named is None:
        return _default_crew(content, setup.seed, player, pace.crew)
    crew = [_character(content, word) for word in named.split(",") if word.strip()]
    if len(set(crew)) < len(crew):
        raise Refused("A character is named twice in the crew.")
    if len(crew) not in CREW:
        raise Refused("A crew is two to six characters.", "Name them with commas between.")
    if player and player not in crew:
        raise Refused(f"{content.name(player)} is not in that crew.", "Play one of the crew.")
    return crew


def _default_crew(content: Content, seed: int, player: Seat | None, size: int) -> list[Seat]:
    """The player, and others by the seed. The reserve waits unless chosen or needed."""
    chance, sheets = stream(seed, "crew"), content.characters
    ranked = sorted(sheets, key=lambda s: (s != player, sheets[s].reserve, chance.random()))
    return [seat for seat in sheets if seat in ranked[:size]]


def start(content: Content, setup: Setup) -> State:
    options, seed = setup.options, setup.seed
    on = {switch for switch in SWITCHES if options[switch] == "yes"}
    crew = {s: Member(s, content.characters[s].health) for s in options["crew"].split(",")}
    pace = content.paces[options["length"]]
    zone = draw_zone(seed, pace.moves) if "map" in on else None
    terms = Terms(
        mode=setup.mode,
        seed=seed,
        length=options["length"],
        secrets="secrets" in on,
        pvp="pvp" in on,
        physical_dice="physical-dice" in on or setup.mode != "solo",
        zone=zone,
        species=() if setup.mode == "dice" else _species(content, seed, pace.species),
        schedule=draw_schedule(seed, pace, len(crew)),
    )
    waiting = (s for s, sheet in content.characters.items() if sheet.reserve and s not in crew)
    return State(
        content=content,
        terms=terms,
        crew=crew,
        player=options.get("as"),
        spot=zone.compound if zone else (0, 0),
        reserve=next(waiting, None),
    )


def _species(content: Content, seed: int, count: int) -> tuple[str, ...]:
    """A few foes of each side that has many, so that they stay the same creatures all game."""
    chance = stream(seed, "species")
    sides: dict[str, list[str]] = {}
    for name in sorted(content.foes, key=lambda _: chance.random()):
        if not content.foes[name].generic:
            sides.setdefault(content.foes[name].side, []).append(name)
    return tuple(name for names in sides.values() if len(names) > 1 for name in names[:count])
