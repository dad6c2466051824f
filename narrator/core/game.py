"""What a game supplies. Nothing above `games` knows more of one than this."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from narrator.core.aids import Card, Rule
from narrator.core.dice import Dice
from narrator.core.forms import Form
from narrator.core.limits import StorySettings
from narrator.core.moves import Command, Event, Move, Refusal
from narrator.core.oracle import Oracle
from narrator.core.seats import Seat
from narrator.core.setup import Question, Setup
from narrator.core.situation import Situation
from narrator.core.story import Line, Run, Script
from narrator.core.tools import Tool
from narrator.core.view import Guide, View
from narrator.core.vocabulary import Vocabulary

State = TypeVar("State")
Seen = TypeVar("Seen", contravariant=True)

# Parsed TOML by file stem. A file is read on first use, so take only what is needed.
Files = Mapping[str, Mapping[str, Any]]


class Rules(Protocol[State]):
    @property
    def commands(self) -> Mapping[str, type[Command]]:
        """By `type`. Includes Propose, Roll, Cancel, Say, Ask, Record and Settle."""

    @property
    def events(self) -> Mapping[str, type[Event]]:
        """By `type`."""

    @property
    def styles(self) -> tuple[str, ...]:
        """The ways a bot can play; the first is the default."""

    def question(self, setup: Setup) -> Question | None:
        """The next thing worth asking a person before play."""

    def settle(self, setup: Setup) -> Setup | Refusal:
        """Check the options and fill in every default, so that a save never depends on one."""

    def start(self, setup: Setup) -> State:
        """The state before any event. `automatic` then opens the game."""

    def decide(self, state: State, move: Move, dice: Dice) -> Sequence[Event] | Refusal: ...

    def apply(self, state: State, event: Event) -> State: ...

    def automatic(self, state: State) -> Move | None:
        """The program's next move, as director or crew. None when a person is awaited."""

    def tools(self, state: State) -> tuple[Tool, ...]:
        """What a model may do now. A tool for the command of `automatic` may take its place."""

    def stand_ins(self, state: State, limits: StorySettings) -> Sequence[Event]:
        """Events that replace what the limits rule out. They change no number."""

    def host(self, state: State) -> Seat:
        """The seat at the keyboard: the solo player's present character, or the narrator."""

    def bot(self, state: State, style: str) -> Sequence[Move]:
        """What a bot in the solo player's seat does next."""

    def result(self, state: State) -> dict[str, Any] | None:
        """A finished game as `simulate` prints it; None until it is over."""


class Views(Protocol[Seen]):
    def view(self, state: Seen, seat: Seat) -> View: ...

    def guide(self, state: Seen, seat: Seat) -> Guide: ...

    def forms(self, state: Seen) -> Sequence[Form]:
        """The rulings that a human narrator can make now, beside those of every game."""

    def vocabulary(self, state: Seen) -> Vocabulary:
        """Public words only, and only the phrases of this game's mode."""


class Story(Protocol[Seen]):
    def lines(self, run: Run[Seen]) -> Sequence[Line]:
        """The events as they are told with no model."""

    def script(self, run: Run[Seen]) -> Script:
        """The same lines, with those that a model may tell gathered into passages. Solo only."""

    def closing(self, run: Run[Seen]) -> Sequence[Line]:
        """A little atmosphere, and the question that hands a whole turn back to the player."""

    def situation(self, state: Seen) -> Situation:
        """All that the solo player knows, for a model."""

    def read_into(self, state: Seen, seat: Seat, command: Command) -> Sequence[Command]:
        """With no model: the command as its words refine it, and what they leave to remember."""

    def recap(self, state: Seen, seat: Seat) -> Sequence[Line]:
        """The story so far and what is awaited, for someone coming back."""


class Aids(Protocol[Seen]):
    @property
    def card_kinds(self) -> tuple[str, ...]:
        """The first is `obstacle`."""

    @property
    def rulebook(self) -> Sequence[Rule]: ...

    def cards(self, kind: str | None, steer: str, seed: int, state: Seen | None) -> Iterator[Card]:
        """Endless cards. With no kind, the steering words or the moment choose it."""

    def changed(self, card: Card, words: str, state: Seen) -> Card | None:
        """The card with other foes or difficulties. None unless all the words are understood."""

    def tale(self, before: Seen, events: Sequence[Event]) -> Sequence[Line]:
        """What a table's books say of one turn, as sentences of a story."""

    def setting(self, state: Seen) -> str:
        """Where and when the story is, for a model."""

    @property
    def oracle(self) -> Oracle: ...

    def advice(self, state: Seen) -> Sequence[str]:
        """For the narrator's eyes, most pressing first. Holds no secret."""


class Game(Protocol):
    """Each part is built on first use: a card or a roll should not wait for the rest."""

    @property
    def id(self) -> str: ...

    @property
    def title(self) -> str: ...

    @property
    def rules(self) -> Rules[Any]: ...

    @property
    def views(self) -> Views[Any]: ...

    @property
    def story(self) -> Story[Any]: ...

    @property
    def aids(self) -> Aids[Any]: ...

    def check(self) -> None:
        """Validate all content. Raises ContentMistakes."""
