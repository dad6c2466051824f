"""Covers a line with phrases and parts, from its first word to its last."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple, cast

from narrator.core.vocabulary import Phrase
from narrator.english.tokens import PAUSES
from narrator.parsing import free_words
from narrator.parsing.grammar import SLIP, builtin, grammar_of
from narrator.parsing.line import JOINTS, Line, Value
from narrator.parsing.patterns import ARTICLES, PAUSE, Node, Slot
from narrator.parsing.values import entries, fillable, pronoun, values

PART, LEFT_OVER = 10, 100  # what each costs; the cheapest cover wins
_MOST_SKIPPED = 6  # articles, hesitations and commas between two words of a sentence
IDLE = ("pause", "filler", "joint", "link", "speaker")

Filled = tuple[tuple[Slot, Value], ...]


@dataclass(frozen=True, slots=True)
class Match:
    """Some words of a line, as a game's command, a part of a request, a pause or left over."""

    kind: str  # "command", "pause", "left_over", or the type of a part
    start: int
    end: int
    cost: int = 0
    phrase: Phrase | None = None
    filled: Filled = ()
    worded: bool = True  # false if it is all slots, such as a bare direction
    fixed: Mapping[str, Any] = field(default_factory=dict)

    def slot(self, name: str) -> Value | None:
        for slot, value in self.filled:
            if slot.field == name:
                return value
        return None

    def get(self, name: str) -> Any:
        value = self.slot(name)
        return value.plain if value else self.fixed.get(name)


class Place(IntEnum):
    """Where in a line's grammar a word stands."""

    OPENING = 1
    COMMANDED = 2  # straight after a command
    REQUEST = 3
    JOINED = 4  # after a request and an "and"


def cover(
    line: Line, commands: Sequence[Phrase], parts: Sequence[Phrase], whole: bool = False
) -> list[Match]:
    """Empty if it must be `whole` and some word would be left over."""
    matcher = _Matcher(line, commands, parts)
    best: list[dict[Place, tuple[int, Place, Match | None]]] = [{} for _ in (0, *line.words)]
    best[0][Place.OPENING] = (0, Place.OPENING, None)
    for at, word in enumerate(line.words):
        spare = () if whole or word in PAUSES else (Match("left_over", at, at + 1, LEFT_OVER),)
        for match in (*matcher.starting(at), *spare) if best[at] else ():
            for place, (cost, _, _) in best[at].items():
                after, total = _after(place, match, line), cost + match.cost
                if after and (after not in best[match.end] or total < best[match.end][after][0]):
                    best[match.end][after] = (total, place, match)
    if not best[-1]:
        return []
    found: list[Match] = []
    at, place = len(line.words), min(best[-1], key=lambda each: best[-1][each][0])
    while at:
        _, place, last = best[at][place]
        assert last
        found.append(last)
        at = last.start
    return found[::-1]


def opening(line: Line, at: int, phrases: Sequence[Phrase]) -> Match | None:
    """The longest of the phrases that starts here, whatever follows it."""
    found = [match for match in _Matcher(line, (), phrases).starting(at) if match.phrase]
    return min(found, key=lambda match: (-match.end, match.cost), default=None)


def _after(place: Place, match: Match, line: Line) -> Place | None:
    """Commands are set apart by a pause or a joint, and none interrupts a request."""
    if match.kind == "command":
        assert match.phrase
        if match.phrase.with_roll and place in (Place.REQUEST, Place.JOINED):
            return Place.REQUEST
        runs_on = place is Place.COMMANDED and match.start in line.people
        allowed = place is Place.OPENING or (match.worded and (runs_on or place is Place.JOINED))
        return Place.COMMANDED if allowed else None
    if match.kind in ("pause", "joint", "correction", "left_over"):
        if place in (Place.OPENING, Place.COMMANDED):
            return Place.OPENING
        joins = match.kind == "joint" or line.words[match.start] == "."
        return Place.JOINED if joins else place
    if match.kind in ("filler", "speaker"):
        return place
    return None if place is Place.COMMANDED and match.kind != "link" else Place.REQUEST


class _Path(NamedTuple):
    node: Node
    end: int
    cost: int = 0
    filled: Filled = ()
    worded: bool = False
    after_slot: bool = False  # the last step filled one


class _Matcher:
    def __init__(self, line: Line, commands: Sequence[Phrase], parts: Sequence[Phrase]) -> None:
        self._line, self._words = line, line.words
        self._sets = [
            (each, grammar_of(each), each is commands) for each in (commands, parts) if each
        ]
        self._hesitations = builtin().words.hesitations
        self._fillable: dict[int, set[str]] = {}
        self._spellings: dict[int, Mapping[str, int]] = {}

    def starting(self, at: int) -> Iterator[Match]:
        if self._words[at] in PAUSES:
            yield Match("pause", at, at + 1)
            return
        for phrases, grammar, commands in self._sets:
            for (number, end), path in sorted(self._ends(grammar.root, at, commands).items()):
                phrase = phrases[number]
                kind = "command" if commands else str(phrase.command["type"])
                cost = path.cost + PART * (1 + cast(int, phrase.command.get("dearer", 0)))
                yield Match(kind, at, end, cost, phrase, path.filled, path.worded, phrase.command)
        if self._words[at] in self._hesitations or self._words[at] in ARTICLES:
            yield Match("filler", at, at + 1, 2)

    def _ends(self, root: Node, start: int, commands: bool) -> dict[tuple[int, int], _Path]:
        """The cheapest way through each phrase, by its number and the place where it ends."""
        found: dict[tuple[int, int], _Path] = {}
        paths = [_Path(root, start)]
        comma = 4 if commands else PART + 2  # in a request it more likely ends a part
        while paths:
            path = paths.pop()
            words, slots, ends = path.node.branches
            for number in ends if path.end > start else ():
                if (number, path.end) not in found or path.cost < found[number, path.end].cost:
                    found[number, path.end] = path
            for at, cost in self._onward(path, path.end > start, comma) if words or slots else ():
                for word, strain in self._spelled(at).items():
                    if word in words:
                        paths.append(_Path(words[word], at + 1, cost + strain, path.filled, True))
                if slots and at not in self._fillable:
                    self._fillable[at] = fillable(self._line, at)
                for slot, node in slots.items():
                    if slot.list not in self._fillable[at]:
                        continue
                    for value in self._values(slot, at, path, commands, path.node is root):
                        filled = (*path.filled, (slot, value))
                        step = (cost + value.cost, filled, path.worded, slot != PAUSE)
                        paths.append(_Path(node, value.end, *step))
        return found

    def _spelled(self, at: int) -> Mapping[str, int]:
        if at not in self._spellings:
            found: dict[str, int] = {}
            for _, grammar, _ in self._sets:
                found |= grammar.spellings(self._words[at])
            known = any(self._words[at] in grammar.words for _, grammar, _ in self._sets)
            if known or (len(found) > 1 and self._line.is_name(at)):
                found = {word: cost for word, cost in found.items() if cost < SLIP}
            if known and self._line.is_own_term(
                at
            ):  # first of all a tag: "grab, two from the pool"
                found = {word: cost + PART + 2 for word, cost in found.items()}
            self._spellings[at] = found
        return self._spellings[at]

    def _onward(self, path: _Path, within: bool, comma: int) -> list[tuple[int, int]]:
        """The places where a sentence's next word may stand, and the cost of the path to each."""
        places, at, cost = [], path.end, path.cost
        while at < len(self._words):
            places.append((at, cost))
            word = self._words[at]
            if not within or len(places) > _MOST_SKIPPED:
                break
            if (
                word in ARTICLES
                or word in self._hesitations
                or (word == "s" and path.after_slot)
                or (
                    word in ("both", "all", "each")
                    and any(len(v.items) > 1 for _, v in path.filled)
                )
            ):
                cost += 1
            elif word in (",", ":") and self._words[at - 1] not in ("no", "not"):
                cost += comma if word == "," else 0
            else:
                break
            at += 1
        return places

    def _values(
        self, slot: Slot, at: int, path: _Path, commands: bool, opens: bool
    ) -> Iterable[Value]:
        line = self._line
        if slot.list == "text":
            alone = all(earlier == PAUSE for earlier, _ in path.filled) and not opens
            return free_words.text(line, at, path.after_slot, alone)
        listed = commands and slot.list in line.vocabulary.lists
        found = (entries if listed else values)(line, slot.list, at)
        if not commands or slot.list not in ("character", "anyone"):
            return found
        found = [*found, *pronoun(line, at)]
        if opens:
            found += values(line, "group", at)
            verb = line.words[at] not in JOINTS and at not in line.people
            if verb and (line.word(at - 1) in JOINTS or line.word(at - 1) in PAUSES):
                # The subject may be left to the command before: "... and loses 2 Health".
                found.append(Value(at, at, -1))
        return found
