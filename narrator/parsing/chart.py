"""Covers a line with phrases and parts, from its first word to its last."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from narrator.core.vocabulary import Phrase
from narrator.english.tokens import PAUSES
from narrator.parsing.grammar import SLIP, builtin, grammar_of
from narrator.parsing.patterns import ARTICLES, PAUSE, Node, Slot
from narrator.parsing.values import JOINTS, Line, Value

PART, LEFT_OVER = 10, 100  # what each costs; the cheapest cover wins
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
        return next((value for slot, value in self.filled if slot.field == name), None)

    def get(self, name: str) -> Any:
        value = self.slot(name)
        return value.plain if value else self.fixed.get(name)


class Place(Enum):
    """Where in a line's grammar a word stands."""

    OPENING = 0
    COMMANDED = 1  # straight after a command
    REQUEST = 2
    JOINED = 3  # after a request and an "and"


def cover(line: Line, commands: Sequence[Phrase], parts: Sequence[Phrase]) -> list[Match]:
    matcher = _Matcher(line, commands, parts)
    best: list[dict[Place, tuple[int, Place, Match | None]]] = [{} for _ in (0, *line.words)]
    best[0][Place.OPENING] = (0, Place.OPENING, None)
    for at in range(len(line.words)):
        for match in matcher.starting(at):
            for place, (cost, _, _) in best[at].items():
                after, total = _after(place, match, line), cost + match.cost
                if after and (after not in best[match.end] or total < best[match.end][after][0]):
                    best[match.end][after] = (total, place, match)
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


class _Matcher:
    def __init__(self, line: Line, commands: Sequence[Phrase], parts: Sequence[Phrase]) -> None:
        self._line, self._words = line, line.words
        self._phrases = (*commands, *parts)
        self._commands = len(commands)
        self._roots = grammar_of(commands).root, grammar_of(parts).root
        spellings = grammar_of(self._phrases).spellings
        self._spellings = [
            # A word on the roller's sheet is first of all that: "grab, two from the pool".
            {w: cost + PART + 2 for w, cost in spellings(word).items() if cost < SLIP}
            if line.is_own_term(at)
            else spellings(word)
            for at, word in enumerate(line.words)
        ]
        self._hesitations = builtin().words.hesitations

    def starting(self, at: int) -> Iterator[Match]:
        if self._words[at] in PAUSES:
            yield Match("pause", at, at + 1)
            return
        found: dict[tuple[int, int], tuple[int, Filled, bool]] = {}
        for root, first in zip(self._roots, (0, self._commands), strict=True):
            self._walk(root, at, first, found)
        for (number, end), (cost, filled, worded) in sorted(found.items(), key=lambda f: f[0]):
            phrase = self._phrases[number]
            kind = "command" if number < self._commands else str(phrase.command["type"])
            # A bare number is a last resort: it means something only as a correction.
            cost += PART + (30 if kind == "number" and not worded else 0)
            yield Match(kind, at, end, cost, phrase, filled, worded, phrase.command)
        if self._words[at] in self._hesitations or self._words[at] in ARTICLES:
            yield Match("filler", at, at + 1, 2)
        yield Match("left_over", at, at + 1, LEFT_OVER)

    def _walk(
        self,
        root: Node,
        start: int,
        first: int,
        found: dict[tuple[int, int], tuple[int, Filled, bool]],
    ) -> None:
        """Follows every sentence that the words allow. `after_slot` is about the last step."""
        commands = root is self._roots[0]
        paths: list[tuple[Node, int, int, Filled, bool, bool]] = [
            (root, start, 0, (), False, False)
        ]
        while paths:
            node, end, cost, filled, worded, after_slot = paths.pop()
            words, slots, ends = node.branches
            for number in ends if end > start else ():
                key = (first + number, end)
                if key not in found or cost < found[key][0]:
                    found[key] = (cost, filled, worded)
            if not words and not slots:
                continue
            for at, skipped in self._onward(end, end > start, after_slot):
                for word, strain in self._spellings[at].items():
                    if word in words:
                        paths.append(
                            (words[word], at + 1, cost + skipped + strain, filled, True, False)
                        )
                for slot, onward in slots.items():
                    for value in self._values(slot, at, commands, node is root, filled, after_slot):
                        more = (*filled, (slot, value))
                        dearer = cost + skipped + value.cost
                        paths.append((onward, value.end, dearer, more, worded, slot != PAUSE))

    def _onward(self, at: int, within: bool, after_slot: bool) -> Iterator[tuple[int, int]]:
        """The places where a sentence's next word may stand, and what getting there costs."""
        cost = 0
        while at < len(self._words):
            yield at, cost
            word = self._words[at]
            if not within:
                return
            if word in ARTICLES or word in self._hesitations or (word == "s" and after_slot):
                cost += 1
            elif word in (",", ":") and self._words[at - 1] not in ("no", "not"):
                cost += PART + 2 if word == "," else 0
            else:
                return
            at += 1

    def _values(
        self, slot: Slot, at: int, commands: bool, opens: bool, filled: Filled, after_slot: bool
    ) -> Sequence[Value]:
        line = self._line
        if slot.list == "text":
            alone = all(earlier == PAUSE for earlier, _ in filled) and not opens
            return list(line.free_text(at, after_slot, alone))
        if not commands or slot.list not in ("character", "anyone"):
            return line.values(slot.list, at)
        values = [*line.values(slot.list, at), *line.pronoun(at)]
        if opens:
            values += [each for each in line.values("characters", at) if len(each.items) > 1]
            if at and (line.word(at - 1) in JOINTS or line.word(at - 1) in PAUSES):
                # The subject may be left to the command before: "... and loses 2 Health".
                values.append(Value(at, at, -1))
        return values
