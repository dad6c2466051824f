"""From flags and answers to the first state."""

import re

from narrator.core.mistakes import nearest
from narrator.core.moves import Refusal
from narrator.core.seats import NARRATOR, TABLE
from narrator.core.setup import Option, Question, Setup, as_typed
from narrator.core.text import plain
from narrator.games.recurring_villain.content import OWN, Content, Sheet
from narrator.games.recurring_villain.rules.sheet import TRAITS_OF_A_KIND
from narrator.games.recurring_villain.state import VILLAIN, Fighter, Side, Stance, State, Trait

MOST_HEROES = 6
LONGEST_NAME = 60
VARIANTS = ("printed", "quick")
STANCES: tuple[Stance, ...] = ("attack", "defend")


def question(content: Content, setup: Setup) -> Question | None:
    if setup.mode == "dice":
        return None
    chosen = _named_setup(content, setup)
    if chosen is None:
        last_own = sorted(content.setups.items(), key=lambda item: item[0] == OWN)
        options = tuple(Option(key, s.title, s.pitch) for key, s in last_own)
        return Question("setup", "Which story?", options[0].value, options)
    if chosen not in content.setups:
        return None  # `settle` says what is wrong
    asked = [_who(content, setup, chosen)]
    if chosen == OWN:
        story = content.setups[OWN]
        asked += [
            Question("genre", "What kind of story is it?", story.genre),
            Question("villain", "Who is the villain?", content.foes[story.villain].name),
        ]
    for name in _names(setup):
        if ready_made(content, name) is None:
            asked += [
                Question(
                    _traits_key(name, stance),
                    f"Three things that {name} can {stance} with, with commas between?",
                    ", ".join(content.characters[OWN].traits(stance)),
                )
                for stance in STANCES
            ]
    return next((q for q in asked if q and q.key not in setup.options), None)


def _who(content: Content, setup: Setup, chosen: str) -> Question | None:
    if _names(setup):
        return None
    heroes = content.heroes_of(chosen)
    options = tuple(Option(key, hero.name, hero.pitch) for key, hero in heroes.items())
    default = ("," if options else ", ").join(_default_crew(content, setup, chosen))
    if setup.mode == "table":
        text = "Who is playing?" if options else "The heroes' names, with commas between?"
        return Question("crew", text, default, options, several=bool(options))
    return Question("as", "Who are you?" if options else "Your hero's name?", default, options)


def settle(content: Content, setup: Setup) -> Setup | Refusal:
    given = {key: plain(value) for key, value in setup.options.items()}
    chosen = _named_setup(content, setup) or next((k for k in content.setups if k != OWN), OWN)
    variant = given.get("variant", "").lower() or VARIANTS[0]
    if chosen not in content.setups:
        return Refusal(f'There is no set-up called "{chosen}".', nearest(chosen, content.setups))
    if variant not in VARIANTS:
        return Refusal(f'There is no variant called "{variant}".', nearest(variant, VARIANTS))
    if given.get("pvp") == "yes":
        return Refusal("Heroes do not fight each other in this game.", "Leave out --pvp.")
    story = content.setups[chosen]
    names = _names(setup) or _default_crew(content, setup, chosen)
    if setup.mode == "dice":
        names = [key for key in content.characters if key != OWN]
    elif len(names) > MOST_HEROES:
        return Refusal(f"A game has at most {MOST_HEROES} heroes.")
    options = {
        "setup": chosen,
        "variant": variant,
        "genre": given.get("genre") or story.genre,
        "villain": given.get("villain") or content.foes[story.villain].name,
        "physical-dice": given.get("physical-dice", "no"),
    }
    if max(map(len, (*names, options["genre"], options["villain"]))) > LONGEST_NAME:
        return Refusal(f"A name or a genre has at most {LONGEST_NAME} characters.")
    options["crew"] = ",".join(ready_made(content, name) or name for name in names)
    taken = {NARRATOR, TABLE, VILLAIN, *story.minions}
    for name in options["crew"].split(","):
        if not id_of(name) or id_of(name) in taken:
            return Refusal(f'"{name}" cannot name a hero.', "Give each a name of their own.")
        taken.add(id_of(name))
        traits = {} if ready_made(content, name) else _own_traits(content, name, given)
        if isinstance(traits, Refusal):
            return traits
        options |= traits
    return setup.model_copy(update={"options": options})


def _own_traits(content: Content, name: str, given: dict[str, str]) -> dict[str, str] | Refusal:
    """Fewer than three of a kind are filled up from the plain hero's."""
    options, seen = {}, {"offense", "defense", "wounds"}
    for stance in STANCES:
        key = _traits_key(name, stance)
        own = _split(given.get(key, ""))
        if len(own) > TRAITS_OF_A_KIND or any(len(trait) > LONGEST_NAME for trait in own):
            limit = f"Give {TRAITS_OF_A_KIND}, of at most {LONGEST_NAME} characters each."
            return Refusal(f"{name} has too many traits to {stance} with, or one too long.", limit)
        used = seen | {trait.casefold() for trait in own}
        spare = [t for t in content.characters[OWN].traits(stance) if t.casefold() not in used]
        traits = [*own, *spare][:TRAITS_OF_A_KIND]
        for trait in traits:
            if trait.casefold() in seen:
                return Refusal(f'"{trait}" already means something on the sheet.', "Rename it.")
            seen.add(trait.casefold())
        options[key] = ", ".join(traits)
    return options


def start(content: Content, setup: Setup) -> State:
    options, dice_only = setup.options, setup.mode == "dice"
    story = content.setups[options["setup"]]
    villain = _fighter(VILLAIN, story.villain, content.foes[story.villain], "villain")
    fighters = [
        *(_hero(content, name, options) for name in options["crew"].split(",")),
        villain.but(name="the villain" if dice_only else options["villain"]),
        *(
            _fighter(key, key, content.foes[key], "minion")
            for key in story.minions
            if not dice_only
        ),
    ]
    return State(
        mode=setup.mode,
        seed=setup.seed,
        setup=options["setup"],
        genre=options["genre"],
        quick=options["variant"] == "quick",
        physical_dice=options["physical-dice"] == "yes",
        fighters={fighter.id: fighter.but(present=dice_only) for fighter in fighters},
    )


def _hero(content: Content, name: str, options: dict[str, str]) -> Fighter:
    if key := ready_made(content, name):
        return _fighter(id_of(key), key, content.characters[key], "hero")
    traits = (Trait(t, s) for s in STANCES for t in _split(options[_traits_key(name, s)]))
    return Fighter(
        id_of(name), OWN, name.title() if name.islower() else name, "hero", tuple(traits)
    )


def _fighter(fighter_id: str, key: str, sheet: Sheet, side: Side) -> Fighter:
    traits = tuple(Trait(name, stance) for stance in STANCES for name in sheet.traits(stance))
    return Fighter(fighter_id, key, sheet.name, side, traits)


def _named_setup(content: Content, setup: Setup) -> str | None:
    """The one asked for, or else that of the first ready-made hero named."""
    if named := plain(setup.options.get("setup", "")).lower():
        return named
    keys = (ready_made(content, name) for name in _names(setup))
    return next((content.characters[key].setup for key in keys if key), None)


def _default_crew(content: Content, setup: Setup, chosen: str) -> list[str]:
    heroes = list(content.heroes_of(chosen)) or [content.characters[OWN].name]
    return heroes[: MOST_HEROES if setup.mode == "table" else 1]


def _names(setup: Setup) -> list[str]:
    """The player's hero first."""
    player = _split(setup.options.get("as", "").replace(",", " "))
    crew = _split(setup.options.get("crew", ""))
    return player + [name for name in crew if as_typed(name) not in map(as_typed, player)]


def ready_made(content: Content, name: str) -> str | None:
    for key, hero in content.characters.items():
        if key != OWN and as_typed(name) in map(as_typed, (key, hero.name)):
            return key
    return None


def _traits_key(name: str, stance: Stance) -> str:
    return f"{id_of(name)}-{stance}"


def _split(answer: str) -> list[str]:
    return [part.strip() for part in plain(answer).split(",") if part.strip()]


def id_of(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.casefold()))
