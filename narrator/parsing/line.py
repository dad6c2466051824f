"""A line's words, and the names that stand at each place in it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from narrator.core.vocabulary import Vocabulary
from narrator.english.names import Fit
from narrator.english.tokens import tokens
from narrator.parsing.results import Context
from narrator.parsing.terms import Found, Named, Terms

JOINTS = frozenset(("and", "but", "then"))

_SHEET = ("character", "trait", "tag")


class Value(NamedTuple):
    """What fills a slot."""

    start: int
    end: int
    cost: int  # 10 is as much as one more part
    plain: Any = None  # a number, faces or free words
    names: Mapping[Named, Fit] = {}  # or all that a name could mean
    items: tuple["Value", ...] = ()  # or a list


class Line:
    def __init__(self, text: str, vocabulary: Vocabulary, context: Context) -> None:
        self.text, self.vocabulary, self.context = text, vocabulary, context
        self.tokens = tokens(text)
        self.words = tuple(token.text for token in self.tokens)
        self.rollers = {roller.id: roller for roller in vocabulary.rollers}
        self.filled: dict[tuple[str, int], list[Value]] = {}  # slots already looked for
        self._terms = Terms(vocabulary)
        self._found: dict[tuple[str, int], Found] = {}

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.tokens[start].start, self.tokens[end - 1].end

    def said(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))]

    def openers(self, at: int) -> frozenset[str]:
        """The indexes in which a name may start here."""
        return self._terms.opened_by(self.words[at])

    def in_list(self, at: int, name: str) -> list[Value]:
        found = self._look_up(name, at)
        return self._of_kinds(found, at, (name,)) if found else []

    def in_scene(self, at: int, kind: str) -> list[Value]:
        """The foes or stances that start here."""
        return self._of_kinds(self._look_up("<scene>", at), at, (kind,))

    def on_sheets(self, at: int, *kinds: str) -> list[Value]:
        found = self._look_up("<sheets>", at)
        return self._of_kinds(found, at, kinds or _SHEET) if found else []

    @cached_property
    def people(self) -> dict[int, frozenset[str]]:
        """The characters who are named, by place."""
        found = ((at, self.on_sheets(at, "character")) for at in range(len(self.words)))
        return {
            at: frozenset(named.value for value in values for named in value.names)
            for at, values in found
            if values
        }

    @cached_property
    def everyone(self) -> frozenset[str]:
        return frozenset().union(*self.people.values())

    def is_own_term(self, at: int) -> bool:
        """Whether the word is a whole trait or tag of the speaker's, or of someone named."""
        return any(
            fit == Fit.EXACT
            and (named.owner == self.context.speaker or named.owner in self.everyone)
            for named, fit in self._look_up("<sheets>", at).get(at + 1, {}).items()
        )

    def reserved(self) -> frozenset[str]:
        """The line's words that belong to a sheet, and so label no plain roll."""
        return frozenset(("pool", *(w for at, w in enumerate(self.words) if self.is_name(at))))

    def is_name(self, at: int) -> bool:
        return any(Fit.EXACT in value.names.values() for value in self.on_sheets(at))

    def _look_up(self, index: str, at: int) -> Found:
        if (index, at) not in self._found:
            self._found[index, at] = self._terms.index(index).at(self.words, at)
        return self._found[index, at]

    @staticmethod
    def _of_kinds(found: Found, at: int, kinds: tuple[str, ...]) -> list[Value]:
        return [
            Value(at, end, 2 * min(names.values()), names=names)
            for end, fits in found.items()
            if (names := {named: fit for named, fit in fits.items() if named.kind in kinds})
        ]
