"""Picks words for one moment of a game, so that they seldom come round again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from narrator.core.moves import Event
from narrator.core.phrasing import shuffled
from narrator.core.seats import Seat
from narrator.core.story import Line
from narrator.english.quotations import quoted
from narrator.games.alien_survivor.content_shapes import SetPiece
from narrator.games.alien_survivor.prose.shapes import GroundProse, Hour, Pool, Prose, Voice
from narrator.games.alien_survivor.prose.templates import SOMEONE, Cast, Person, fill, parts
from narrator.games.alien_survivor.state import State

Kind = TypeVar("Kind", bound=Event)


@dataclass(frozen=True, slots=True)
class Picker:
    """A `turn` is how often the like has happened before. Each pool is dealt in an order that the
    seed fixes, so a line returns only when the others are used up."""

    prose: Prose
    state: State
    take: int = 0
    earlier: Sequence[Event] = ()  # what led to this state, oldest first

    def past(self, kind: type[Kind]) -> list[Kind]:
        return [event for event in self.earlier if type(event) is kind]

    def count(self, kind: type[Kind], like: Callable[[Kind], object] = bool) -> int:
        return sum(1 for event in self.past(kind) if like(event))

    def pick(self, turn: int, *pools: Pool) -> str:
        """Each pool is used up in turn. The last, which should be the plainest, goes round."""
        turn += self.take
        filled = [pool for pool in pools if pool]
        for pool in filled:
            if turn < len(pool) or pool is filled[-1]:
                return shuffled(pool, self.state.terms.seed)[turn % len(pool)]
            turn -= len(pool)
        return ""

    def tell(self, turn: int, cast: Cast, *pools: Pool) -> str:
        return fill(self.pick(turn, *pools), replace(cast, goal=self.state.content.map.goal))

    def speak(self, seat: Seat, turn: int, lines: Callable[[Voice], Pool], to: Seat | None) -> str:
        """Nothing from the player, whose words are their own, or from one with nothing new."""
        pool = lines(self.prose.voice(seat)) or lines(self.prose.telling.anyone)
        if seat == self.state.player or turn >= len(pool):
            return ""
        return self.quote(seat, self.pick(turn, pool), to, turn)

    def quote(
        self, seat: Seat, speech: str, to: Seat | None, turn: int = 0, words: str = ""
    ) -> str:
        name, goal = self.state.name(to or self.state.player or seat), self.state.content.map.goal
        said = fill(speech, Cast(self.person(seat), name=name, words=words, goal=goal))
        return quoted(said, self.state.name(seat), turn) if said else ""

    def person(self, seat: Seat | None) -> Person:
        if seat is None:
            return SOMEONE
        character = self.state.content.characters[seat]
        return Person(character.name, "you" if seat == self.state.player else character.pronoun)

    def cast(
        self, who: Seat | None, other: Seat | None = None, foe: str | None = None, words: str = ""
    ) -> Cast:
        piece = self.piece
        return Cast(
            self.person(who),
            self.person(other),
            foe=self.state.the_foe(foe) if foe else Cast().foe,
            thing=piece.name if piece and piece.name else Cast().thing,
            words=words,
            ground=self.ground.floor,
            goal=self.state.content.map.goal,
        )

    @property
    def piece(self) -> SetPiece | None:
        return self.state.piece

    @property
    def ground(self) -> GroundProse:
        return self.prose.ground(self.state.scene.ground)

    @property
    def place(self) -> str:
        on_the_map = self.state.content.map.grounds[self.state.scene.ground].name
        return self.state.place or self.ground.name or on_the_map

    def hour(self, scene: int) -> Hour:
        """The day is spread over the shortest route, so that the last of it is walked at night."""
        hours = list(self.prose.setting.hours.values()) or [Hour()]
        return hours[min(len(hours) - 1, max(0, scene - 1) * len(hours) // self.state.pace.moves)]


def paragraph(*texts: str, speaker: str | None = None) -> Iterator[Line]:
    """One paragraph, cut where gory sentences begin and end."""
    runs = list(parts(" ".join(text for text in texts if text)))
    for place, (run, gory) in enumerate(runs):
        yield Line("prose", run, graphic=gory, continues=place > 0, speaker=speaker)
