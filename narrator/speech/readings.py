"""One way to take a transcript: each run of words is kept, or stands for an entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from narrator.speech.lexicon import AND, CORRECTIONS, GLUE, KEYWORDS, Entry
from narrator.speech.sounds import weight
from narrator.speech.words import NUMBERS, Word


@dataclass(frozen=True, slots=True, eq=False)
class Match:
    words: Sequence[Word]
    first: int
    cost: float
    entry: Entry | None = None  # None keeps the word
    distance: float = 0.0
    share: float = 0.0  # the distance, as a share of the words that had to be changed
    exact: bool = True

    @property
    def after(self) -> int:
        return self.first + len(self.words)

    @property
    def is_near(self) -> bool:
        return self.share <= 0.35

    @property
    def is_shaky(self) -> bool:
        """Worth a second hearing. Numbers are too much alike for a near miss to settle one."""
        return not self.is_near or bool(self.entry and self.entry.counts and self.distance > 0.6)

    @property
    def is_far_fetched(self) -> bool:
        """A name or a number that rests on too little, even if nothing else fits."""
        if self.entry is None or self.entry.trait:
            return False
        if not self.entry.counts:
            return self.entry.kind in ("roller", "helper") and self.share > 0.55
        right = [word for word in self.words if word.text in self.entry.said]
        settled = any(w.is_number for w in right) and any(w.text in KEYWORDS for w in right)
        return (self.share > 0.45 and not settled) or (not right and self.distance > 0.3)

    @property
    def is_prose(self) -> bool:
        word = self.words[0]
        usual = word.is_number or any(word.text in each for each in (GLUE, CORRECTIONS, KEYWORDS))
        return self.entry is None and not usual


@dataclass(frozen=True, slots=True)
class Mended:
    text: str
    cost: float
    matches: tuple[Match, ...]

    @property
    def entries(self) -> list[Entry]:
        return [m.entry for m in self.matches if m.entry and m.entry.kind != "joiner"]

    @property
    def gists(self) -> set[str]:
        return {entry.gist for entry in self.entries}

    @property
    def far_fetched(self) -> set[str]:
        # In "difficulty to ray", the word left over may be the rest of another number.
        halves = [
            match
            for match, following in pairwise(self.matches)
            if match.entry and match.entry.kind == "rule" and not match.exact and following.is_prose
        ]
        return {m.entry.gist for m in self.matches if m.entry and (m.is_far_fetched or m in halves)}

    @property
    def kept(self) -> list[Word]:
        return [match.words[0] for match in self.matches if not match.entry]

    @property
    def names_a_term(self) -> bool:
        return any(m.exact and m.entry and m.entry.trait for m in self.matches)

    @property
    def is_flawless(self) -> bool:
        return all(match.exact and not match.is_prose for match in self.matches)

    @property
    def is_unfounded(self) -> bool:
        """Words were changed, with too little that was clearly heard to lean on."""
        changed = (m for m in self.matches if not m.exact)
        if not any(m.distance > 0.3 or (m.entry and m.entry.trait) for m in changed):
            return False
        clear = (weight(m.entry.sounds) - 2 * m.distance for m in self.matches if m.entry)
        words = (word for match in self.matches for word in match.words)
        dice_words = sum(word.is_number or word.text in KEYWORDS for word in words)
        return sum(max(0.0, each) for each in clear) + 1.5 * dice_words < 5

    def as_list(self) -> str:
        """Its entries alone; empty unless the other words are mere glue."""
        if any(word.text not in GLUE for word in self.kept):
            return ""
        return ", ".join(entry.gist for entry in self.entries)


def rewritten(heard: str, path: Sequence[Match]) -> str:
    """Mends the text in place, so that the grammar still sees corrections and questions."""
    text, done, before = "", 0, None
    for match in _with_ands(path):
        start, end = match.words[0].start, match.words[-1].end
        text += heard[done:start]
        if before and match.entry and _need_a_pause(before, match.entry):
            text = f"{text.rstrip(' ,.-')}, "
        # Initials are matched letter by letter, but the grammar wants them as printed.
        spelt = match.entry and match.entry.trait and any(len(w.text) == 1 for w in match.words)
        changed = spelt or not match.exact
        text += f" {match.entry.text} " if match.entry and changed else heard[start:end]
        done, before = end, match.entry
    return " ".join(f"{text}{heard[done:]}".split()).replace(" ,", ",").replace(" .", ".")


def _with_ands(path: Sequence[Match]) -> Iterator[Match]:
    """Between two tags, "in" is a quick "and"."""
    is_term = [False, *(bool(match.entry and match.entry.trait) for match in path), False]
    for at, match in enumerate(path):
        joins = is_term[at] and is_term[at + 2] and match.words[0].text in ("in", "an")
        yield replace(match, entry=AND, exact=False) if joins and not match.entry else match


def _need_a_pause(before: Entry, after: Entry) -> bool:
    """So that the three of "difficulty three, pool four" stays with its own words."""
    return before.said[-1] in NUMBERS and after.said[0] in (*NUMBERS, "pool")
