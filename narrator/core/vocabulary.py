"""The words a game understands right now, for the grammar, the suggestions and the ear."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import JsonValue

from narrator.core.data import Data
from narrator.core.seats import Seat


@dataclass(frozen=True, slots=True)
class Term:
    name: str  # as printed; what a command carries
    aliases: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()  # words that suggest it in a described action
    usable: bool = True  # a locked tag is still understood, so that the rules can say why not
    spoken: str = ""  # a spelling that a voice says properly


@dataclass(frozen=True, slots=True)
class TraitTerm:
    term: Term
    tags: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Roller:
    id: Seat
    term: Term
    traits: tuple[TraitTerm, ...]
    pool: int | None = None  # dice left, so that "all of my pool" has a number
    pronoun: str = ""  # "he", "she" or "they"


class Phrase(Data):
    """Sentences that make a command. docs/content.md describes their notation.

    A slot such as `{list:field}` fills a field of the command. The field `seat` says who acts;
    without it, the speaker.
    """

    sentences: tuple[str, ...]
    command: dict[str, JsonValue]  # the type, and any fixed fields
    then: dict[str, JsonValue] | None = None  # a second command, filled by `{list:then.field}`
    each: str = ""  # a field that holds a list: the command is given once for each value
    with_roll: bool = False  # said within a dice request, it is played before the dice fall
    articles: bool = False  # free words keep the article before them: "a flare gun"
    deed: bool = False  # in a line that names dice, these words only describe the roll
    sure: bool = True  # false: the words are loose, so the reading is confirmed first
    example: str = ""  # shown in help


class Replies(Data):
    """Words that pick a choice. A key is a choice's cue, a command's <type> or words of a label.

    Of keys joined by `|`, the first that some choice has is taken.
    """

    questions: tuple[str, ...] = ()  # words of the questions that they answer; none: any
    sentences: dict[str, tuple[str, ...]]


class Guess(Data):
    """A plain line to suggest for a loose one that has its slots, and a word of each cue."""

    line: str
    cues: tuple[str, ...] = ()
    unless: str = ""


@dataclass(frozen=True, slots=True)
class Vocabulary:
    rollers: tuple[Roller, ...]
    foes: tuple[Term, ...] = ()  # each named by its id
    stances: tuple[Term, ...] = ()
    difficulties: Mapping[str, int] = field(default_factory=dict)  # "easy": 2
    phrases: tuple[Phrase, ...] = ()
    lists: Mapping[str, Mapping[str, JsonValue]] = field(default_factory=dict)  # words to values
    replies: tuple[Replies, ...] = ()
    # Single words that fill a slot as they are. There are too many to allow for slips.
    classes: Mapping[str, frozenset[str]] = field(default_factory=dict)
    guesses: tuple[Guess, ...] = ()  # at a table, the likeliest first
    # The grammar keeps here what it works out from the rest.
    indexes: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    even_hits: bool = False  # whether a plain handful of six-sided dice has hits
