"""The slots that take words of the speaker's own: a name, a deed, a note."""

from collections.abc import Iterator

from narrator.english.names import Fit
from narrator.english.numbers import ORDINALS
from narrator.english.tokens import PAUSES
from narrator.english.words import COMMON, word_set
from narrator.parsing.grammar import builtin
from narrator.parsing.line import JOINTS, Line, Value
from narrator.parsing.patterns import ARTICLES
from narrator.parsing.terms import ordinary

_OPENS_A_THING = word_set("a an the his her my their it him them")
_DOUBTS = word_set(
    """not no never if unless or so would could should might maybe almost nearly had was were did
    roll rolls rolling pool die dice damage health difficulty"""
)
_LONGEST_NAME, _LONGEST_DEED, _LONGEST_NOTE = 4, 14, 40  # words


def name(line: Line, at: int) -> Iterator[Value]:
    for end in range(at + 1, at + _LONGEST_NAME + 1):
        word = line.word(end - 1)
        if not word.isalpha() or word in JOINTS or _is_telling(line, end - 1):
            return
        if word in line.vocabulary.classes.get("nameless", ()):
            return
        if word not in COMMON:
            yield Value(at, end, 6 + 6 * (end - at), line.said(at, end))
        elif end == at + 1 or word not in ("of", "the"):
            return


def proper(line: Line, at: int) -> Iterator[Value]:
    return (value for value in name(line, at) if value.plain.istitle())


def story(line: Line, at: int) -> Iterator[Value]:
    """A run of words within one clause, with no number, character or doubt in it."""
    for end in range(at + 1, at + _LONGEST_DEED + 1):
        word = line.word(end - 1)
        if not word.isalpha() or word in _DOUBTS or end - 1 in line.people:
            return
        if word in JOINTS and (end == at + 1 or word != "and" or line.word(end).endswith("s")):
            return
        if word not in (*ARTICLES, *JOINTS):
            yield Value(at, end, 16 + 8 * (end - at), line.said(at, end))


def deed(line: Line, at: int, ending: str = "") -> Iterator[Value]:
    """A verb with this ending and what follows it, short of any word that could change a roll."""
    lists = builtin().words
    hyphened = line.text.startswith("-", line.tokens[at].end)  # "sweet-talks"
    verb = line.word(at + (hyphened or line.words[at].endswith("ly")))
    acts = verb in ("does", "has") and line.word(at + 1) in ("a", "it", "the")  # "has a go"
    if not verb.endswith(ending) or (verb in lists.remarks and not acts) or verb in ("s", "to"):
        return
    for end in range(at + 1, at + _LONGEST_DEED + 1):
        word, following = line.word(end - 1), line.word(end)
        if not _is_story(line, end - 1):
            return
        if word in ("with", "using") and following not in _OPENS_A_THING:
            return  # what follows is meant as a tag
        if following == "and" and line.word(end + 1) in line.vocabulary.difficulties:
            return  # "long and hard"
        if not following or following in PAUSES or following in lists.links or _is_foe(line, end):
            yield Value(at, end, 8 + 11 * (end - at), line.said(at, end))


def further_deed(line: Line, at: int) -> Iterator[Value]:
    """As in "... and zaps the choir". One word alone may be meant as a tag."""
    if line.word(at - 1) in JOINTS:
        yield from (
            each for each in deed(line, at, "s") if each.end > at + 1 or _is_foe(line, each.end)
        )


def thing(line: Line, at: int) -> Iterator[Value]:
    """With foes about, "against the guard" must name one of them."""
    foe = line.vocabulary.foes and line.word(at - 1) in ("against", "versus", "vs", "v", "at")
    if line.words[at] in _OPENS_A_THING and not foe:
        yield from deed(line, at)


def scene(line: Line, at: int) -> Iterator[Value]:
    """A whole clause of story before the request starts."""
    if at and line.words[at - 1] not in PAUSES:
        return
    end = next((place for place in range(at, len(line.words)) if line.words[place] in PAUSES), 0)
    if end - at > 2 and all(_is_story(line, place) for place in range(at, end)):
        started = any(line.on_sheets(place) or line.words[place].isdecimal() for place in range(at))
        yield from () if started else [Value(at, end, 20 + 14 * (end - at), line.said(at, end))]


def text(line: Line, at: int, after_slot: bool, alone: bool) -> Iterator[Value]:
    """Any words. Unless they are `alone` in their phrase, they stop short of another command.

    Straight `after_slot` they must be set off: "Saito is lost in thought" has no note.
    """
    lists, opener = builtin().words, line.word(at - 1)
    if line.words[at] in PAUSES:
        return
    if after_slot and opener not in PAUSES and line.words[at] not in lists.reasons:
        return
    guarded, size = after_slot and opener != ":", 0
    for end in range(at + 1, len(line.words) + 1):
        word, before = line.words[end - 1], line.word(end - 2)
        opens = before in JOINTS or (before in PAUSES and (guarded or end > at + 1))
        if not alone and opens and (end - 1 in line.people or word in JOINTS):
            return
        if guarded and (word.isdecimal() or word in lists.telling) and not _lacks(line, end - 1):
            return
        size += word not in ARTICLES and word not in PAUSES
        if size and word not in PAUSES and word not in JOINTS and not (guarded and end == at + 1):
            cost = 6 + min(size, _LONGEST_NOTE) * (1 if alone else 12)
            yield Value(at, end, cost, line.said(at, end))


def _lacks(line: Line, at: int) -> bool:
    """ "No ammunition" is a note, where "no, lost" and "no wait" take something back."""
    following = line.word(at + 1)
    known = following in ordinary() or any(
        line.in_list(at + 1, each) for each in line.vocabulary.lists
    )
    return line.words[at] == "no" and following.isalpha() and not known


def _is_story(line: Line, at: int) -> bool:
    return line.word(at).isalpha() and not _is_telling(line, at) and not _is_foe(line, at)


def _is_foe(line: Line, at: int) -> bool:
    return any(min(value.names.values()) != Fit.BENT for value in line.in_scene(at, "foe"))


def _is_telling(line: Line, at: int) -> bool:
    word = line.words[at]
    if word == "tag" and any(value.end > at for value in line.on_sheets(max(at - 1, 0))):
        return False  # it ends a name
    if word in builtin().words.telling or word in ORDINALS or word in line.vocabulary.difficulties:
        return True
    people = line.on_sheets(at, "character")
    return any(min(value.names.values()) in (Fit.EXACT, Fit.TYPO) for value in people)
