"""What can fill a slot at one place in a line."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from narrator.core.vocabulary import Vocabulary
from narrator.english.names import Fit
from narrator.english.numbers import ORDINALS, PLURALS
from narrator.english.spelling import is_slip
from narrator.english.tokens import PAUSES, tokens
from narrator.english.words import COMMON
from narrator.parsing.grammar import builtin
from narrator.parsing.patterns import ARTICLES
from narrator.parsing.results import Context
from narrator.parsing.terms import Found, Named, Terms

PLURAL_LISTS = {"characters": "character", "numbers": "number", "difficulties": "difficulty"}
JOINTS = frozenset(("and", "but", "then"))

_PRONOUNS = {"he": "he", "him": "he", "she": "she", "her": "she"}
_OWNED = frozenset(("a", "an", "the", "his", "her", "my", "their", "it", "him", "them"))
_MOST_IN_A_LIST = 12
_LONGEST_NAME, _LONGEST_DEED = 4, 14  # words
_DIE_FACES = frozenset("123456")


class Value(NamedTuple):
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
        self._terms = Terms(vocabulary)
        self._lists = builtin().words
        self._values: dict[tuple[str, int], list[Value]] = {}
        self._sheets = [self._terms.on_sheets(self.words, at) for at in range(len(self.words))]
        self._scene = [self._terms.in_scene(self.words, at) for at in range(len(self.words))]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.tokens[start].start, self.tokens[end - 1].end

    def said(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))]

    def values(self, name: str, at: int) -> list[Value]:
        if (name, at) not in self._values:
            self._values[name, at] = list(self._find(name, at)) if at < len(self.words) else []
        return self._values[name, at]

    @cached_property
    def people(self) -> dict[int, frozenset[str]]:
        """The characters who are named, by place."""
        found = {at: self._named(sheets, at, "character") for at, sheets in enumerate(self._sheets)}
        return {
            at: frozenset(named.value for value in values for named in value.names)
            for at, values in found.items()
            if values
        }

    def reserved(self) -> frozenset[str]:
        """The line's words that belong to a sheet, and so label no plain roll."""
        return frozenset(("pool", *(w for at, w in enumerate(self.words) if self.is_name(at))))

    def is_name(self, at: int) -> bool:
        return any(Fit.EXACT in fits.values() for fits in self._sheets[at].values())

    def is_own_term(self, at: int) -> bool:
        meant = frozenset().union(*self.people.values(), [self.context.speaker])
        fits = self._sheets[at].get(at + 1, {})
        return any(fit == Fit.EXACT and named.owner in meant for named, fit in fits.items())

    def _find(self, name: str, at: int) -> Iterator[Value]:
        word = self.words[at]
        if name in self.vocabulary.lists:
            yield from self._named(self._terms.in_list(name, self.words, at), at, name)
        elif name in PLURAL_LISTS:
            yield from self._several(PLURAL_LISTS[name], at)
        elif name in ("foe", "stance"):
            yield from self._named(self._scene[at], at, name)
        elif name in ("term", "trait", "tag"):
            yield from self._on_a_sheet(name, at)
        elif name == "character":
            for value in self._named(self._sheets[at], at, name):
                yield value
                if self.word(value.end) == "s":
                    yield value._replace(end=value.end + 1, cost=value.cost + 2)
        elif name in ("number", "difficulty", "level"):
            yield from self._number(name, at)
        elif name == "ordinal" and word in ORDINALS:
            yield Value(at, at + 1, 0, ORDINALS.index(word) + 1)
        elif name == "pause" and word in PAUSES:
            yield Value(at, at + 1, 0)
        else:
            yield from self._unlisted(name, at)

    def _unlisted(self, name: str, at: int) -> Iterator[Value]:
        word = self.words[at]
        if name == "faces":
            yield from self._faces(at)
        elif name == "name":
            yield from self._free_name(at)
        elif name == "scene":
            yield from self._setting(at)
        elif name == "also-does" and self.word(at - 1) in JOINTS:
            deeds = self._deed("does", at)
            yield from (deed for deed in deeds if deed.end > at + 1 or self._is_foe(deed.end))
        elif name in ("do", "does", "doing") or (name == "thing" and word in _OWNED):
            yield from self._deed(name, at)

    def _named(self, found: Found, at: int, *kinds: str) -> list[Value]:
        return [
            Value(at, end, 2 * min(names.values()), names=names)
            for end, fits in found.items()
            if (names := {named: fit for named, fit in fits.items() if named.kind in kinds})
        ]

    def _on_a_sheet(self, name: str, at: int) -> Iterator[Value]:
        """Another's tag is dearer than a deed's word, and so is "shoots" for Shooting."""
        kinds = ("trait", "tag") if name == "term" else (name,)
        for value in self._named(self._sheets[at], at, *kinds):
            meant = frozenset().union(*self.people.values())
            foreign = meant and not any(named.owner in meant for named in value.names)
            bent = min(value.names.values()) == Fit.BENT
            yield value._replace(cost=value.cost + (20 if foreign else 0) + (10 if bent else 0))

    def pronoun(self, at: int) -> list[Value]:
        """ "He" or "she", as the characters last named whom it fits."""
        pronoun = _PRONOUNS.get(self.word(at))
        if pronoun is None:
            return []
        rollers = {r.id: r for r in self.vocabulary.rollers if r.pronoun in ("", pronoun)}
        before = [seat for p, seats in self.people.items() if p < at for seat in seats]
        seats = [s for s in before if s in rollers] or [
            s for s in self.context.named if s in rollers
        ][:1]
        names = {Named("character", s, rollers[s].term.name): Fit.EXACT for s in seats or rollers}
        return [Value(at, at + 1, 1, names=names)] if names else []

    def _number(self, name: str, at: int) -> Iterator[Value]:
        word, following = self.words[at], self.word(at + 1)
        if word.isdecimal() and name != "level":
            yield Value(at, at + 1, 0, int(word))
        elif name != "number":
            for level, number in self.vocabulary.difficulties.items():
                if word == level or (
                    len(word) > 6 and word != "difficulty" and is_slip(word, level)
                ):
                    yield Value(at, at + 1, 0 if word == level else 8, number)
        elif word in ("a", "an") and following.isalpha():
            yield Value(at, at + 1, 4, 1)

    def _several(self, name: str, at: int) -> Iterator[Value]:
        """Commas alone are dear: "Costich, Brace helps" names one helper."""
        lists = [Value(at, v.end, v.cost, items=(v,)) for v in self.values(name, at)]
        for _ in range(_MOST_IN_A_LIST):
            yield from lists
            longer = []
            for so_far in lists:
                place = so_far.end + (self.word(so_far.end) == ",")
                joined = self.word(place) in ("and", "plus")
                place += joined
                place += name != "character" and self.word(place) in ARTICLES
                cost = so_far.cost + (0 if joined else 14)
                longer += [
                    Value(at, v.end, cost + v.cost, items=(*so_far.items, v))
                    for v in self.values(name, place)
                ]
            lists = longer

    def _faces(self, at: int) -> Iterator[Value]:
        faces: list[int] = []
        place = at
        while word := self.word(place):
            if word.isdecimal() and self.word(place + 1) in PLURALS and len(word) < 3:
                faces += [PLURALS[self.word(place + 1)]] * int(word)
                place += 1
            elif _DIE_FACES.issuperset(word):
                faces += map(int, word)
            elif not faces or word not in (",", "and", "a"):
                return
            place += 1
            if len(faces) > 1 and word.isdecimal():
                yield Value(at, place, 5, tuple(faces))

    def _free_name(self, at: int) -> Iterator[Value]:
        for end in range(at + 1, at + _LONGEST_NAME + 1):
            word = self.word(end - 1)
            if not word.isalpha() or self._is_telling(end - 1) or word in JOINTS:
                return
            if word not in COMMON:
                yield Value(at, end, 6 + 6 * (end - at), self.said(at, end))
            elif end == at + 1 or word not in ("of", "the"):
                return

    def _deed(self, form: str, at: int) -> Iterator[Value]:
        verb = self.word(at + self.words[at].endswith("ly"))
        ending = {"does": "s", "doing": "ing"}.get(form, "")
        if "-" in self.text[self.tokens[at].end :][:1]:  # "sweet-talks"
            verb = self.word(at + 1)
        if not verb.endswith(ending) or verb in self._lists.remarks or verb in ("s", "to"):
            return
        for end in range(at + 1, at + _LONGEST_DEED + 1):
            word, following = self.word(end - 1), self.word(end)
            if not word.isalpha() or self._is_telling(end - 1) or self._is_foe(end - 1):
                return
            if word in ("with", "using") and following not in _OWNED:
                return
            ends = not following or following in PAUSES or following in self._lists.links
            if self.word(end + 1) in self.vocabulary.difficulties and following == "and":
                return  # "long and hard"
            if ends or self._is_foe(end):
                yield Value(at, end, 8 + 11 * (end - at), self.said(at, end))

    def _setting(self, at: int) -> Iterator[Value]:
        """A whole clause of story that opens the line."""
        end = next((p for p in range(at, len(self.words)) if self.words[p] in PAUSES), 0)
        opens = not any(self._sheets[p] or self.words[p].isdecimal() for p in range(at))
        plain = all(
            self.words[p].isalpha() and not self._is_telling(p) and not self._is_foe(p)
            for p in range(at, end)
        )
        if opens and plain and end - at > 2 and self.word(at - 1) in ("", *PAUSES):
            yield Value(at, end, 20 + 14 * (end - at), self.said(at, end))

    def _is_foe(self, at: int) -> bool:
        return any(min(value.names.values()) != Fit.BENT for value in self.values("foe", at))

    def _is_telling(self, at: int) -> bool:
        word = self.words[at]
        person = any(
            min(v.names.values()) in (Fit.EXACT, Fit.TYPO) for v in self.values("character", at)
        )
        return (
            person
            or word in self._lists.telling
            or word in ORDINALS
            or word in self.vocabulary.difficulties
        )

    def free_text(self, at: int, after_slot: bool, alone: bool) -> Iterator[Value]:
        """Any words. Unless they are `alone` in their phrase, they stop short of another command.

        Straight `after_slot` they must be set off: "Saito is lost in thought" has no note.
        """
        opener = self.word(at - 1)
        if not self.word(at) or self.words[at] in PAUSES:
            return
        if after_slot and opener not in PAUSES and self.words[at] not in self._lists.reasons:
            return
        guarded = after_slot and opener != ":"
        for end in range(at + 1, len(self.words) + 1):
            word, before = self.words[end - 1], self.word(end - 2)
            opens = before in JOINTS or (before in PAUSES and (guarded or end > at + 1))
            if not alone and opens and (end - 1 in self.people or word in JOINTS):
                return
            if guarded and (word.isdecimal() or word in self._lists.telling):
                return
            if word in PAUSES or word in JOINTS or (guarded and end == at + 1):
                continue
            if not ARTICLES.issuperset(self.words[at:end]):
                size = (
                    sum(each not in ARTICLES for each in self.words[at:end])
                    if end - at < 40
                    else 40
                )
                yield Value(at, end, 6 + size * (1 if alone else 12), self.said(at, end))
