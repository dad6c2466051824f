"""The rules in a line each: those that matter at this moment, and the short guide."""

import re
from collections.abc import Iterator, Sequence

from narrator.core.seats import NARRATOR, Seat
from narrator.core.view import Guide
from narrator.core.vocabulary import Phrase
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.state import MOST_WOUNDS, State

ATTACK = (
    "Attack with as many dice as your Offense, plus a trait's rank. Each die must reach your own "
    'Defense to hit: "3+" means a 3 or more.'
)
RANKS = "A rank adds a die to its trait for good, and costs 1 Defense or Offense."
DEFEND = "Defend with as many dice as your Defense, plus a rank. Each must reach your own Offense."
MARGIN = "The margin is the attacker's hits less the defender's. It wounds if it is above {wounds}."
LEARN = "A lost roll earns back 1 Offense or Defense, and each trait works once a scene."
TIE = "A tie is rolled again, with both targets 1 higher."
HURT = "When your Wounds are above your target, dice must reach them instead. One heals a scene."


def lessons(state: State, seat: Seat) -> tuple[str, ...]:
    return tuple(_that_matter(state, seat)) if state.round and not state.ending else ()


def _that_matter(state: State, seat: Seat) -> Iterator[str]:
    heroes = [hero for hero in state.heroes if hero.id == seat] or state.heroes
    if state.waiting and state.waiting.ties:
        yield TIE
    yield from (ATTACK, RANKS) if sheet.heroes_attack(state.round) else (DEFEND,)
    if state.round > 1 or state.acted:
        yield from (_margin(state), LEARN)
    if any(hero.wounds > min(hero.offense, hero.defense) for hero in heroes):
        yield HURT


def _margin(state: State) -> str:
    return MARGIN.format(wounds="the Wounds taken " + ("this scene" if state.quick else "so far"))


def guide(state: State, seat: Seat, phrases: Sequence[Phrase]) -> Guide:
    aim = f"Give the villain {MOST_WOUNDS} Wounds. Two in one scene only drive the villain off."
    if state.mode == "solo":
        acting = "Say what you do, in your own words, or pick a choice. Each shows its odds."
    elif seat == NARRATOR:
        acting = "You tell the story and play the foes. The dice and books are kept here."
    else:
        acting = "Tell the narrator what you do, then pick the trait that fits it."
    terms = {
        "Wounds": f"At {MOST_WOUNDS} a fighter is out. {_margin(state)} One heals a scene.",
        "Offense": "How many dice attack. It is also what each die must reach when defending.",
        "Defense": "How many dice defend. It is also what each die must reach when attacking.",
        "Out": f"Has taken {MOST_WOUNDS} Wounds, and fights no more.",
        "Dies next Wound": "A second Wound in one scene destroys a minion.",
        "Flees next Wound": "A second Wound in one scene drives the villain off, for now.",
        "Falls next Wound": "One more Wound ends the story.",
    }
    hero = next((hero for hero in state.heroes if hero.id == seat), state.player)
    examples = [
        re.sub("HERO|NAME", lambda _: hero.name, phrase.example).replace(
            "TRAIT", hero.traits[0].name
        )
        for phrase in phrases
        if phrase.example
        and (state.mode == "solo" or seat == NARRATOR or "TRAIT" in phrase.example)
    ]
    steps = (aim, acting, ATTACK, DEFEND, _margin(state), RANKS, LEARN)
    return Guide(steps, tuple(terms.items()), tuple(examples))
