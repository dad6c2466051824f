"""The shape of cards.toml, and what every kind of card is dealt from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, TypeVar

from pydantic import Field

from narrator.core.data import Data
from narrator.core.game import Files
from narrator.core.mistakes import validated
from narrator.core.moves import Move
from narrator.core.seats import NARRATOR, Seat
from narrator.english.cues import mentions
from narrator.english.steer import Steer
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.place_names import Ground
from narrator.games.alien_survivor.prose.shapes import Needed, Pool, Prose
from narrator.games.alien_survivor.prose.templates import SOMEONE, Cast, Person

if TYPE_CHECKING:
    from narrator.games.alien_survivor.state import State

Part = TypeVar("Part")


class Prompt(Data):
    text: str
    question: str
    name: str = ""  # of a person, who is recorded under it when the card is accepted


class Fighter(Prompt):
    reasonable: bool = False


class Price(Prompt):
    note: str = Field(max_length=80)
    cure: str
    astray: bool = False


class Steering(Data):
    harder: tuple[str, ...] = ()
    easier: tuple[str, ...] = ()
    parley: tuple[str, ...] = ()
    fight: tuple[str, ...] = ()
    filler: tuple[str, ...] = ()
    alike: tuple[tuple[str, ...], ...] = ()
    grounds: dict[Ground, tuple[str, ...]] = Field(default_factory=dict)
    kinds: dict[str, tuple[str, ...]] = Field(default_factory=dict)


class Habits(Data):
    lines: Needed
    questions: Needed


class Prompts(Data):
    detail: Needed
    truth: Needed
    death: Needed


class CardParts(Data):
    details: Needed
    names: dict[str, str] = Field(default_factory=dict)  # what a kind of card is called here
    steering: Steering = Steering()
    choices: dict[str, Pool] = Field(default_factory=dict)  # by kind of obstacle
    habits: Habits
    militia: dict[str, Fighter] = Field(min_length=1)
    people: dict[str, Prompt] = Field(min_length=1)
    questions: dict[str, Prompt] = Field(min_length=1)
    prices: dict[str, dict[str, Price]]  # by condition
    refreshments: dict[str, Prompt] = Field(min_length=1)
    flashbacks: dict[str, Prompt] = Field(min_length=1)
    deaths: dict[str, Prompt] = Field(min_length=1)
    prompts: Prompts


class Box:
    """Everything that cards are made of."""

    def __init__(self, files: Files, content: Content) -> None:
        self.files = files
        self.content = content
        self.prose = Prose(files)

    @cached_property
    def parts(self) -> CardParts:
        return validated(self.files, "cards", CardParts)


@dataclass(frozen=True)
class Deal:
    """One request for cards."""

    box: Box
    words: str
    chance: Random
    state: "State | None"

    @cached_property
    def steer(self) -> Steer:
        steering = self.box.parts.steering
        alike = (*steering.alike, steering.fight, steering.parley)
        return Steer(self.words, steering.filler, alike)

    def asks_for(self, cues: Sequence[str]) -> bool:
        return mentions(self.steer.wanted, cues)

    def rules_out(self, cues: Sequence[str]) -> bool:
        return mentions(self.steer.unwanted, cues)

    def rounds(self, parts: Sequence[Part], text: Callable[[Part], str]) -> Iterator[Part]:
        """Endlessly: the best fitting first, and all of them before any comes again."""
        while parts:
            yield from self.steer.ranked(parts, text, self.chance)

    @cached_property
    def grounds(self) -> list[Ground]:
        """Those that the steering words name, or else the one that the crew stands on."""
        steering, state = self.box.parts.steering, self.state
        named = [ground for ground, cues in steering.grounds.items() if self.asks_for(cues)]
        on_the_map = state and (state.terms.zone or state.aboard or not state.scene.staged)
        return named or ([state.scene.ground] if state and on_the_map else [])

    @cached_property
    def named(self) -> list[Seat]:
        """Characters whom the steering words name."""
        sheets = self.box.content.characters
        seats = self.state.crew if self.state else sheets
        return [s for s in seats if self.asks_for((sheets[s].name, *sheets[s].aliases))]

    def two(self, first: Seat | None = None) -> tuple[Seat | None, Seat | None]:
        """Those named, then whoever has waited longest for the spotlight."""
        if self.state:
            waiting = sorted(self.state.living, key=lambda m: (m.rolled_in, self.chance.random()))
            others = [member.id for member in waiting]
        else:
            others = [
                seat for seat, sheet in self.box.content.characters.items() if not sheet.reserve
            ]
            self.chance.shuffle(others)
        seats = [*dict.fromkeys([*self.named, *filter(None, [first]), *others]), None, None]
        return seats[0], seats[1]

    def accepting(self, command: str, **fields: object) -> tuple[Move, ...]:
        """The narrator's move that puts a card in play, when there is a game to put it in."""
        if self.state is None:
            return ()
        # Imported late: a card with no game should not wait for the rules.
        from narrator.games.alien_survivor.referee import COMMANDS

        return (Move(NARRATOR, COMMANDS[command].model_validate(fields)),)

    def cast(self, who: Seat | None, other: Seat | None = None, words: str = "") -> Cast:
        return Cast(self._person(who), self._person(other), words=words)

    def _person(self, seat: Seat | None) -> Person:
        if seat is None:
            return SOMEONE
        sheet = self.box.content.characters[seat]
        return Person(sheet.name, sheet.pronoun)
