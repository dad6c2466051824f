"""The shapes of the files in rules/recurring-villain, each read on first use."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from narrator.core.aids import Rule
from narrator.core.data import Data
from narrator.core.game import Files
from narrator.core.mistakes import ContentMistakes, Mistake, blanks, namesakes, nearest, validated
from narrator.core.oracle import Oracle
from narrator.core.phrasebook import Phrasebook
from narrator.core.vocabulary import Phrase
from narrator.english.templates import knowing
from narrator.games.recurring_villain.rules.sheet import TRAITS_OF_A_KIND
from narrator.games.recurring_villain.state import VILLAIN, Fighter, Stance, State

OWN = "own"  # the set-up, and the plain hero, that players fill in themselves

Item = TypeVar("Item")
Some = Annotated[tuple[Item, ...], Field(min_length=1)]
Name = Annotated[str, Field(min_length=1, max_length=60)]
Plain = Annotated[str, knowing()]
Scenery = Annotated[str, knowing("villain")]
Text = Annotated[str, knowing("hero", "foe", "villain", "trait", "place", "prop", "genre", "then")]
Moment = Literal["first", "again", "hurt", "gloat", "scorn", "flee", "talk", "beaten", "triumph"]


class Knack(Data):
    """A trait. Its `style` brings the cue words of that style."""

    style: str | None = None
    cues: tuple[str, ...] = ()
    deeds: tuple[Text, ...] = ()


Knacks = Annotated[
    dict[Name, Knack], Field(min_length=TRAITS_OF_A_KIND, max_length=TRAITS_OF_A_KIND)
]


class Sheet(Data):
    name: Name
    aliases: tuple[str, ...] = ()
    pronoun: Literal["he", "she", "they"] | None = None
    attack: Knacks
    defend: Knacks

    def traits(self, stance: Stance) -> dict[str, Knack]:
        return self.attack if stance == "attack" else self.defend


class Hero(Sheet):
    setup: str = OWN
    role: str = "Hero"
    pitch: str = ""


class Foe(Sheet):
    looks: Text
    voice: str = ""
    death: Text = ""
    clone: Text = ""
    says: dict[Moment, Some[Text]] = Field(default_factory=dict)


class SetUp(Data):
    title: str
    pitch: str = ""
    genre: str
    villain: str
    minions: tuple[str, ...]
    opening: Text
    victory: Text
    defeat: Text
    details: Some[Scenery]


class Place(Data):
    setup: str
    name: Name
    lead: Scenery
    text: Scenery
    props: Some[Plain]
    exit: Scenery
    lair: bool = False


class Told(Data):
    """Lines for any set-up, by what happened."""

    primer: Plain
    primer_quick: Plain
    attack: Some[Text]
    threat: Some[Text]
    defend: Some[Text]
    foe_defends: Some[Text]
    attack_wound: Some[Text]
    attack_graze: Some[Text]
    attack_miss: Some[Text]
    defend_wound: Some[Text]
    defend_graze: Some[Text]
    defend_miss: Some[Text]
    revisit: Some[Text]
    villain_returns: Some[Text]
    villain_absent: Some[Text]
    lesson: Some[Text]
    minion_returns: Some[Text]
    grudge: Some[Text]
    clone: Some[Text]
    death: Some[Text]
    hero_out: Some[Text]
    rest: Some[Text]
    after_victory: Some[Text]
    after_defeat: Some[Text]
    silence: Some[Text]
    ask_attack: Some[Text]
    ask_defend: Some[Text]
    ask_onward: Some[Text]


class Narration(Data):
    told: Told
    styles: dict[str, Some[Text]]  # deeds for any trait of a style
    manner: dict[Moment, Some[Text]]  # what the villain does before speaking


class Deck(Data):
    cues: tuple[str, ...] = ()
    texts: Some[Text]
    questions: Some[Text]


class Content:
    def __init__(self, files: Files) -> None:
        self._files = files

    @cached_property
    def setups(self) -> dict[str, SetUp]:
        return validated(self._files, "setups", dict[str, SetUp])

    @cached_property
    def characters(self) -> dict[str, Hero]:
        return validated(self._files, "characters", dict[str, Hero])

    @cached_property
    def foes(self) -> dict[str, Foe]:
        return validated(self._files, "foes", dict[str, Foe])

    @cached_property
    def places(self) -> dict[str, Place]:
        return validated(self._files, "places", dict[str, Place])

    @cached_property
    def styles(self) -> dict[str, tuple[str, ...]]:
        return validated(self._files, "cues", dict[str, tuple[str, ...]])

    @cached_property
    def narration(self) -> Narration:
        return validated(self._files, "narration", Narration)

    @cached_property
    def decks(self) -> dict[str, Deck]:
        return validated(self._files, "cards", dict[str, Deck])

    @cached_property
    def rulebook(self) -> dict[str, Rule]:
        return validated(self._files, "rulebook", dict[str, Rule])

    @cached_property
    def phrases(self) -> dict[Literal["any", "table"], dict[str, Phrase]]:
        return validated(self._files, "phrases", dict[Literal["any", "table"], dict[str, Phrase]])

    @cached_property
    def table(self) -> Phrasebook:
        return validated(self._files, "table", Phrasebook)

    @cached_property
    def ledger(self) -> Phrasebook:
        return validated(self._files, "ledger", Phrasebook)

    @cached_property
    def oracle(self) -> Oracle:
        return validated(self._files, "oracle", Oracle)

    def sheet_of(self, fighter: Fighter) -> Sheet:
        return (self.characters if fighter.side == "hero" else self.foes)[fighter.sheet]

    def heroes_of(self, setup: str) -> dict[str, Hero]:
        return {key: h for key, h in self.characters.items() if h.setup == setup and key != OWN}

    def places_of(self, setup: str) -> dict[str, Place]:
        """A set-up with no places of its own borrows the plain ones."""
        found = {key: place for key, place in self.places.items() if place.setup == setup}
        return found or {key: place for key, place in self.places.items() if place.setup == OWN}

    def place(self, state: State) -> Place:
        """Where the scene is. A narrator's own keeps none of the written place's words."""
        written = self.places.get(state.place) or next(iter(self.places.values()))
        if not state.title:
            return written
        name = re.sub("^(?:The|An?) ", "the ", state.title)
        own = {"name": name, "lead": "", "text": "", "props": ("the nearest thing to hand",)}
        return written.model_copy(update=own)

    def check(self) -> None:
        mistakes: list[Mistake] = []
        for name, part in vars(Content).items():
            try:
                if isinstance(part, cached_property):
                    getattr(self, name)
            except ContentMistakes as error:
                mistakes += error.mistakes
        if mistakes := mistakes or [*self._unnamed(), *self._missing(), *self._dangling()]:
            raise ContentMistakes(mistakes)

    def _unnamed(self) -> Iterator[Mistake]:
        for stem in ("setups", "characters", "foes", "places"):
            yield from blanks((stem,), getattr(self, stem))
        heroes = {key: hero.name for key, hero in self.characters.items() if key != OWN}
        yield from namesakes("characters", heroes)

    def _missing(self) -> Iterator[Mistake]:
        for stem, table in (("setups", self.setups), ("characters", self.characters)):
            if OWN not in table:
                yield Mistake((stem, OWN), "the players' own stories need this entry. Add it.")
        if "obstacle" not in self.decks:
            yield Mistake(("cards", "obstacle"), "this deck is missing. Add it.")
        for key, story in self.setups.items():
            if not self.places_of(key):
                yield Mistake(("places",), f'add a place with setup = "{key}".')
            if VILLAIN in story.minions:
                yield Mistake(("setups", key, "minions"), f'"{VILLAIN}" is taken. Rename it.')

    def _dangling(self) -> Iterator[Mistake]:
        links: list[tuple[tuple[str, ...], str, list[str]]] = []
        for key, story in self.setups.items():
            links.append((("setups", key, "villain"), story.villain, [*self.foes]))
            links += [(("setups", key, "minions"), name, [*self.foes]) for name in story.minions]
        links += [(("places", k, "setup"), p.setup, [*self.setups]) for k, p in self.places.items()]
        for key, hero in self.characters.items():
            links.append((("characters", key, "setup"), hero.setup, [*self.setups]))
        for stem, sheets in (("characters", self.characters), ("foes", self.foes)):
            for key, sheet in sheets.items():
                if (
                    len({t.casefold() for t in (*sheet.attack, *sheet.defend)})
                    < 2 * TRAITS_OF_A_KIND
                ):
                    yield Mistake((stem, key), "two traits have one name. Rename one.")
                for stance, knacks in (("attack", sheet.attack), ("defend", sheet.defend)):
                    links += [
                        ((stem, key, stance, name, "style"), knack.style, [*self.styles])
                        for name, knack in knacks.items()
                        if knack.style
                    ]
        for where, name, known in links:
            if name not in known:
                yield Mistake(where, f'there is no "{name}". {nearest(name, known)}')
