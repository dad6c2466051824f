"""What can fill a slot at one place in a line."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from narrator.english.names import Fit
from narrator.english.numbers import ORDINALS, PLURALS
from narrator.english.pronouns import GENDERED, PRONOUNS
from narrator.english.spelling import is_slip
from narrator.english.tokens import PAUSES
from narrator.parsing import free_words
from narrator.parsing.line import JOINTS, Line, Value
from narrator.parsing.patterns import ARTICLES
from narrator.parsing.terms import Named

PLURAL_LISTS = {"characters": "character", "numbers": "number", "difficulties": "difficulty"}

_SUBJECTS = {PRONOUNS[each].subject: each for each in GENDERED}
_OBJECTS = {PRONOUNS[each].object: each for each in GENDERED}
_MOST_IN_A_LIST, _MOST_FACES = 12, 40
_DIE_FACES = frozenset("123456")


def values(line: Line, name: str, at: int) -> list[Value]:
    """For one of the slots that are always there, or one of the game's classes of word."""
    if (words := line.vocabulary.classes.get(name)) is not None:
        return [Value(at, at + 1, 0, line.said(at, at + 1))] if line.word(at) in words else []
    if (found := line.filled.get((name, at))) is None:
        known = at < len(line.words) and name in _FINDERS
        found = line.filled[name, at] = list(_FINDERS[name](line, at)) if known else []
    return found


def fillable(line: Line, at: int) -> set[str]:
    """The slots that are worth trying at this place. Most places fill almost none."""
    word, before = line.words[at], line.word(at - 1)
    if word in PAUSES:
        return {"pause"}
    slots = {"text", "name", "proper", "words", "do", "does", "doing", "thing", *line.openers(at)}
    slots.update(name for name, words in line.vocabulary.classes.items() if word in words)
    if "<sheets>" in slots:
        slots |= {"character", "characters", "group", "term", "trait", "tag"}
    if "<scene>" in slots:
        slots |= {"foe", "stance"}
    if word.isdecimal() or word in ARTICLES:
        slots |= {"number", "numbers", "difficulty", "difficulties", "faces"}
    elif len(word) > 6 or word in line.vocabulary.difficulties:
        slots |= {"difficulty", "difficulties", "level"}
    if word in ORDINALS:
        slots.add("ordinal")
    if not before or before in PAUSES or before in JOINTS:
        slots |= {"scene", "also-does", "character", "anyone"}  # a subject may be left out
    return slots | {"character", "anyone"} if word in _SUBJECTS or word in _OBJECTS else slots


def entries(line: Line, name: str, at: int) -> list[Value]:
    """For one of the game's lists. "Hunting" is no way to say "hunted"."""
    return [each for each in line.in_list(at, name) if min(each.names.values()) != Fit.BENT]


def any_values(line: Line, name: str, at: int) -> list[Value]:
    return (entries if name in line.vocabulary.lists else values)(line, name, at)


def pronoun(line: Line, at: int) -> list[Value]:
    """The characters who were named last, of those whom the word fits."""
    word = line.words[at]
    if (meant := _SUBJECTS.get(word) or _OBJECTS.get(word)) is None:
        return []
    fits = [seat for seat, roller in line.rollers.items() if roller.pronoun in ("", meant)]
    clause = max((p for p in range(at) if line.words[p] in PAUSES | JOINTS), default=0)
    own = {seat for place, seats in line.people.items() if clause <= place < at for seat in seats}
    if word in _OBJECTS and (own or line.context.solo):
        return []  # in "Saito shoots him" it is as likely a foe
    earlier = [seat for place, seats in line.people.items() if place < at for seat in sorted(seats)]
    latest = [seat for seat in line.context.named if seat in fits][:1]
    seats = [seat for seat in earlier if seat in fits] or latest or fits
    names = {Named("character", s, line.rollers[s].term.name): Fit.EXACT for s in seats}
    return [Value(at, at + 1, 1, names=names)] if names else []


def _character(line: Line, at: int) -> Iterator[Value]:
    for value in line.on_sheets(at, "character"):
        yield value
        if line.word(value.end) == "s":
            yield value._replace(end=value.end + 1, cost=value.cost + 2)


def _term(line: Line, at: int, kinds: tuple[str, ...]) -> Iterator[Value]:
    """Another character's tag, or an inflected one such as "shoots", ranks below a free word.

    "Bra" is a person before it is Brainy.
    """
    meant = line.everyone | ({line.context.speaker} if line.context.solo else set())
    for value in line.on_sheets(at, *kinds):
        foreign = meant and not any(named.owner in meant for named in value.names)
        bent = min(value.names.values()) == Fit.BENT
        person = any(
            each.end == value.end and each.cost <= value.cost
            for each in line.on_sheets(at, "character")
        )
        yield value._replace(cost=value.cost + 20 * bool(foreign) + 10 * bent + 12 * person)


def _digits(line: Line, at: int) -> Iterator[Value]:
    if line.words[at].isdecimal():
        yield Value(at, at + 1, 0, int(line.words[at]))


def _number(line: Line, at: int) -> Iterator[Value]:
    yield from _digits(line, at)
    if line.words[at] in ("a", "an") and line.word(at + 1).isalpha():
        yield Value(at, at + 1, 4, 1)


def _level(line: Line, at: int) -> Iterator[Value]:
    word = line.words[at]
    for level, number in line.vocabulary.difficulties.items():
        if word == level or (len(word) > 6 and word != "difficulty" and is_slip(word, level)):
            yield Value(at, at + 1, 0 if word == level else 8, number)


def _ordinal(line: Line, at: int) -> Iterator[Value]:
    if line.words[at] in ORDINALS:
        yield Value(at, at + 1, 0, ORDINALS.index(line.words[at]) + 1)


def _several(line: Line, at: int, name: str) -> Iterator[Value]:
    """Commas alone are dear: "Costich, Brace helps" names one helper."""
    lists = [Value(at, each.end, each.cost, items=(each,)) for each in values(line, name, at)]
    while lists and len(lists[0].items) <= _MOST_IN_A_LIST:
        yield from lists
        longer: dict[int, Value] = {}
        for so_far in lists:
            place = so_far.end + (line.word(so_far.end) == ",")
            joined = line.word(place) in ("and", "plus")
            place += joined
            place += name != "character" and line.word(place) in ARTICLES
            cost = so_far.cost + (0 if joined else 14)
            for each in values(line, name, place):
                whole = Value(at, each.end, cost + each.cost, items=(*so_far.items, each))
                longer.setdefault(each.end, whole)
        lists = list(longer.values())


def _faces(line: Line, at: int) -> Iterator[Value]:
    faces: list[int] = []
    place = end = at
    while (word := line.word(place)) and len(faces) <= _MOST_FACES:
        if word.isdecimal() and line.word(place + 1) in PLURALS and len(word) < 3:
            faces += [PLURALS[line.word(place + 1)]] * int(word)
            place += 1
        elif _DIE_FACES.issuperset(word):
            faces += map(int, word)
        elif not faces or word not in (",", "and", "a"):
            break
        place += 1
        end = place if word.isdecimal() else end
    if len(faces) > 1:
        yield Value(at, end, 5, tuple(faces))


_FINDERS: dict[str, Callable[[Line, int], Iterable[Value]]] = {
    "character": _character,
    "term": partial(_term, kinds=("trait", "tag")),
    "trait": partial(_term, kinds=("trait",)),
    "tag": partial(_term, kinds=("tag",)),
    "foe": lambda line, at: line.in_scene(at, "foe"),
    "stance": lambda line, at: line.in_scene(at, "stance"),
    "number": _number,
    "level": _level,
    "difficulty": lambda line, at: (*_digits(line, at), *values(line, "level", at)),
    "ordinal": _ordinal,
    "faces": _faces,
    "pause": lambda line, at: [Value(at, at + 1, 0)] if line.words[at] in PAUSES else [],
    **{plural: partial(_several, name=one) for plural, one in PLURAL_LISTS.items()},
    "group": lambda line, at: [v for v in values(line, "characters", at) if len(v.items) > 1],
    "name": free_words.name,
    "proper": free_words.proper,
    "words": free_words.story,
    "do": free_words.deed,
    "does": partial(free_words.deed, ending="s"),
    "doing": partial(free_words.deed, ending="ing"),
    "also-does": free_words.further_deed,
    "thing": free_words.thing,
    "scene": free_words.scene,
}
