"""Weighs the signs of each kind of line, as signs.toml lists them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from narrator.content.reading import read_toml
from narrator.core.moves import Propose
from narrator.core.seats import Seat
from narrator.core.view import View
from narrator.core.vocabulary import Term, Vocabulary
from narrator.language.likeness import likeness
from narrator.language.skills import name_stems, skill_stems, skills
from narrator.language.stems import DETERMINERS, STOPS, Words, mended, split, stem, stems, word_set

Kind = Literal["attempt", "question", "move", "talk", "overreach"]
KINDS: tuple[Kind, ...] = get_args(Kind)

MOST_WORDS = 120  # the kind of a line shows well before this
PLAIN_CLAIM = 2.5  # this much sign of overreach leaves no doubt
LIKENESS = 0.28  # what likeness to the examples is worth, on the scale of the signs

_NO_DEEDS = word_set("i we and to in into out from for under without other know think let one")
_BEFORE_A_VERB = STOPS | word_set("i we will and then to")
_AFTER_A_VERB = DETERMINERS | word_set("myself ourselves against for it")


@dataclass(frozen=True, slots=True)
class _Sign:
    when: str
    kind: Kind
    pattern: re.Pattern[str]
    weight: float


@dataclass(frozen=True, slots=True)
class _English:
    rewrites: Sequence[tuple[re.Pattern[str], str]]
    signs: Sequence[_Sign]
    sign_words: frozenset[str]
    known: frozenset[str]  # with the words of the skills
    deeds: frozenset[str]  # the stems that a skill's words open with


@cache
def _english() -> _English:
    file = read_toml(Path(__file__).with_suffix(".toml"))

    def expanded(sign: str) -> str:
        sign = sign.replace("\n", "").replace("~", r"(?:\w+ ){0,3}")
        return re.sub(r"(?<!\?P)<(\w+)>", lambda name: expanded(file["classes"][name[1]]), sign)

    def compiled(sign: str) -> re.Pattern[str]:
        edge = r"(?!\B\w)"  # anywhere but inside a word
        return re.compile(f"{edge}(?:{expanded(sign)}){edge}")

    sign_words = frozenset(re.findall("[a-z]+", str(file)))
    return _English(
        [(compiled(sign), instead) for sign, instead in file["rewrites"]],
        [
            _Sign(when, kind, compiled(sign), weight)
            for when in ("always", "blocked", "clear", "faint")
            for kind in KINDS
            for weight, sign in file["signs"][when].get(kind, ())
        ],
        sign_words,
        sign_words.union(re.findall("[a-z]+", str(skills()))),
        frozenset(words[0] for skill in skill_stems().values() for words in skill) - _NO_DEEDS,
    )


def is_blocked(view: View) -> bool:
    return may_roll(view) or any(not foe.out for foe in view.foes)


def may_roll(view: View) -> bool:
    """This seat is asked for an attempt, or may step in with one."""
    offered = (move.command for choice in view.choices for move in choice.moves)
    return view.awaiting in ("action", "confirm") or any(isinstance(c, Propose) for c in offered)


def read_words(text: str, view: View, vocabulary: Vocabulary) -> Words:
    """The line's words, with slips of the finger mended."""
    terms = _own_terms(view, vocabulary)
    terms += [*vocabulary.foes, *(roller.term for roller in vocabulary.rollers)]
    names = [word for term in terms for word in (term.name, *term.aliases, *term.cues)]
    names += [word for choice in view.choices for word in (choice.label, *choice.cues)]
    names += [foe.name for foe in view.foes]
    known = _english().known.union(re.findall(r"\w+", " ".join(names).casefold()))
    return Words.of([mended(word, known) for word in split(text)])


def named_characters(words: Words, vocabulary: Vocabulary) -> dict[int, Seat]:
    """Who is named at each place. A name may be a verb too: "I brace the door" names nobody."""
    seats = {
        word: roller.id
        for roller in vocabulary.rollers
        for name in (roller.term.name, *roller.term.aliases)
        for word in split(name)
        if word not in STOPS | DETERMINERS and len(word) > 1
    }
    padded = (".", *words.typed, ".")
    return {
        place: seats[word]
        for place, word in enumerate(words.typed)
        if word in seats
        and not (
            stem(word) in _english().deeds
            and padded[place] in _BEFORE_A_VERB
            and padded[place + 2] in _AFTER_A_VERB
        )
    }


def weigh_kinds(words: Words, view: View, vocabulary: Vocabulary) -> dict[Kind, float]:
    english = _english()
    line = _outline(words, view, vocabulary)
    alike = likeness(line.split())
    for pattern, instead in english.rewrites:
        line = pattern.sub(instead, line).strip()
    unheeded = "clear" if is_blocked(view) else "blocked"
    weights = dict.fromkeys(KINDS, 0.0)
    faint = dict(weights)
    powers = {word for term in _own_terms(view, vocabulary) for word in stems(term.name)}
    for sign in english.signs:
        found = sign.pattern.finditer(line) if sign.when != unheeded else ()
        if any(_counts(match, sign.kind, powers) for match in found):
            if sign.when == "faint":
                faint[sign.kind] = max(faint[sign.kind], sign.weight)
            else:
                weights[sign.kind] += sign.weight
    if weights["overreach"] >= PLAIN_CLAIM:  # it rides on an action, however sure that is
        weights["overreach"] += max(weights["attempt"], weights["move"], PLAIN_CLAIM) - PLAIN_CLAIM
    return {kind: weights[kind] + faint[kind] + LIKENESS * alike[kind] for kind in KINDS}


def _own_terms(view: View, vocabulary: Vocabulary) -> list[Term]:
    traits = [trait for r in vocabulary.rollers if r.id == view.seat for trait in r.traits]
    return [term for trait in traits for term in (trait.term, *trait.tags)]


def _counts(match: re.Match[str], kind: Kind, powers: set[str]) -> bool:
    if kind == "overreach" and set() < set(stems(match[0])) <= powers:
        return False  # a jetpack is no boast when it is on the sheet
    deed = match.groupdict().get("deed")
    return deed is None or stem(deed) in _english().deeds


def _outline(words: Words, view: View, vocabulary: Vocabulary) -> str:
    """The line with this game's names swapped for the stand-ins that the signs use."""

    def stand_in(token: str, names: Iterable[str]) -> dict[str, str]:
        return {word: token for name in names for (word,) in name_stems(name) if word.isalpha()}

    squares = view.map.squares if view.map else ()
    places = stand_in("PLACE", (s.label for s in squares if s.ground == "landmark"))
    foes = stand_in("FOE", (foe.name for foe in view.foes))
    foes |= stand_in("FOE", (alias for foe in vocabulary.foes for alias in foe.aliases))
    meters = stand_in("METER", (m.label for m in (view.sheet.meters if view.sheet else ())))
    characters = named_characters(words, vocabulary)

    outline = [""]
    for place, word in enumerate(words.typed[:MOST_WORDS]):
        if place in characters:
            word = "i" if characters[place] == view.seat else "CREW"
        elif word not in _english().sign_words:
            word = (places | foes).get(words.stems[place], word)
        word = meters.get(words.stems[place], word)
        if word != outline[-1]:
            outline.append(word)
    return " ".join(outline[1:])
