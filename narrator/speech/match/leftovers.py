"""Words that a request makes no use of. Each may be all that is left of a tag, name or number."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from narrator.language.results import PlainRoll, SheetRequest
from narrator.speech.match.heard_words import NUMBERS, Word, words_of
from narrator.speech.match.options import Option
from narrator.speech.match.prices import CORRECTIONS
from narrator.speech.match.readings import Match
from narrator.speech.match.sounds import likeness
from narrator.speech.match.word_order import NAME, NAMES, NUMBER, TAG

# Whisper's belief in a word or a full stop.
_CLEAR, _HALF_CLEAR, _FAINT, _FAINTER = 0.8, 0.5, 0.25, 0.15
_ALIKE = 0.6
_CLOSE, _HALF_HEARD = 0.27, 0.5  # the share of a term's sounds that was not heard
_A_WORD = 5  # sounds
_NEAR_A_NUMBER, _FAR_FROM_A_NUMBER = 0.2, 0.8
_SLOWEST, _QUIET_ENDS = 6, 0.8  # sounds a second, and seconds: fewer means that words were skipped
_HANDFUL = 20  # dice: "six d six" is heard as 66
_EXCEPTING = frozenset(("but", "except", "than"))
_DIFFICULTIES = (*NUMBERS[2:6], "easy")


def has_loose_ends(option: Option) -> bool:
    """However likely it is, one hearing is not enough."""
    if not isinstance(option.meaning, SheetRequest):
        return isinstance(option.meaning, PlainRoll) and not option.reading.is_verbatim
    heard, matches = option.heard, option.reading.matches
    shaky = (m for m in matches if not _tells(m) or (m.symbol == NUMBER and not m.exact))
    words = ((match, word) for match in shaky for word in match.words)
    return (
        (_may_go_on(option) and min(heard.chances[-1:], default=1) < _CLEAR)
        or bool(_unexplained(option))
        or any(_is_bold(match, heard.text) for match in matches)
        or any(m.symbol == NUMBER and m.distance > _NEAR_A_NUMBER for m in matches)
        or any(_is_a_faint_guess(match, option) for match in matches)
        or any(m.entry and m.entry.trait and m.share > _HALF_HEARD for m in matches)
        or any(_is_shortened_tag(match) for match in matches)
        or not (option.reading.is_verbatim or any(m.symbol in (NAME, NAMES) for m in matches))
        or (_may_go_on(option) and "difficult" in option.reading.said)
        or _brings_in_another(option)
        or _corrects_to_nothing(option)
        or 0 < heard.length < _SLOWEST * (heard.seconds - _QUIET_ENDS)
        or any(heard.chance_of(word) < (_FAINTER if m.entry else _HALF_CLEAR) for m, word in words)
    )


def hides_a_slot(option: Option, rivals: Sequence[Option]) -> bool:
    """Talk that is mixed in with a request is heard alike each time, and a blurred tag is not."""
    if not isinstance(option.meaning, SheetRequest):
        return isinstance(option.meaning, PlainRoll) and option.meaning.count > _HANDFUL
    written = [{word.text for word in words_of(rival.heard.text)} for rival in rivals]
    fuller = (rival for rival in rivals if rival.slots >= option.slots)
    matches = option.reading.matches
    return (
        any(word.text not in each for word in _unexplained(option) for each in written)
        or any(rival.heard.length > option.heard.length + _A_WORD for rival in fuller)
        or any(m.symbol == NUMBER and m.distance > _FAR_FROM_A_NUMBER for m in matches)
        or (_may_go_on(option) and _is_like_a_difficulty(matches[-1]))
        or _has_a_spare_roll(option)
        or _loses_a_tag(option)
        or any(_is_made_up_correction(match) and not match.is_near for match in matches)
    )


def _tells(match: Match) -> bool:
    return bool(match.entry and match.entry.is_telling)


def _may_go_on(option: Option) -> bool:
    """The difficulty is most often said last, where a voice drops."""
    return isinstance(option.meaning, SheetRequest) and not option.meaning.propose.difficulty


def _is_bold(match: Match, heard: str) -> bool:
    """A change that makes up a correction, or reaches across a pause."""
    within = heard[match.words[0].end : match.words[-1].start]
    bridges = not (match.exact or _is_a_close_term(match)) and re.search("[,.]", within)
    return _is_made_up_correction(match) or bool(bridges)


def _is_a_close_term(match: Match) -> bool:
    """Too long, and too like what was heard, to be there by chance."""
    entry = match.entry
    return bool(entry and entry.term and len(entry.sounds) > _A_WORD and match.share < _CLOSE)


def _is_made_up_correction(match: Match) -> bool:
    return not match.exact and match.entry is not None and match.entry.text in CORRECTIONS


def _is_a_faint_guess(match: Match, option: Option) -> bool:
    """The terms of a sheet vouch for each other, but not for a helper's name or a lone term."""
    if not (isinstance(option.meaning, SheetRequest) and match.entry and match.entry.term):
        return False
    if _is_a_close_term(match):
        return False
    chance = min(map(option.heard.chance_of, match.words))
    if not match.entry.trait:
        return match.entry.owner in option.meaning.helpers and chance < _FAINT
    terms = sum(bool(other.entry and other.entry.trait) for other in option.reading.matches)
    is_lone = terms == 1 or (len(match.entry.sounds) <= _A_WORD and not match.is_near)
    return is_lone and match.share > _CLOSE and chance < _HALF_CLEAR


def _is_shortened_tag(match: Match) -> bool:
    """As "cutting" is of Cutting Stare, when the word was "cunning"."""
    entry = match.entry
    return bool(entry and match.symbol == TAG and len(entry.said) == 1 and " " in entry.term)


def _brings_in_another(option: Option) -> bool:
    """It has a term, or the mended name, of someone who neither rolls nor helps."""
    if not isinstance(request := option.meaning, SheetRequest):
        return False
    terms = [(m.entry, m.exact) for m in option.reading.matches if m.entry and m.entry.term]
    owners = {entry.owner for entry, exact in terms if entry.trait or not exact}
    return bool(owners - {request.character, *request.helpers})


def _corrects_to_nothing(option: Option) -> bool:
    """A word that means nothing comes soon after "sorry" or the like."""
    matches = option.reading.matches
    marks = (at for at, m in enumerate(matches) if m.entry and m.entry.text in CORRECTIONS)
    return any(m.entry is None for at in marks for m in matches[at + 1 : at + 3])


def _loses_a_tag(option: Option) -> bool:
    """It was heard and not taken back, yet a misheard "but" or "than" leaves it out."""
    said = set(option.reading.said)
    if not isinstance(option.meaning, SheetRequest) or said & {*CORRECTIONS, "all", "every"}:
        return False
    tags = {m.entry.term for m in option.reading.matches if m.entry and m.symbol == TAG}
    return len(tags) > len(option.meaning.propose.tags) and bool(said & _EXCEPTING)


def _unexplained(option: Option) -> list[Word]:
    """Those of a later clause that says nothing about dice, and one in the difficulty's place."""
    idle = [clause for clause in list(_clauses(option))[1:] if not any(map(_tells, clause))]
    matches = [match for clause in idle for match in clause if not (match.entry and match.exact)]
    if _may_go_on(option) and (last := option.reading.matches[-1]).entry is None:
        matches.append(last)
    return [word for match in matches for word in match.words]


def _clauses(option: Option) -> Iterator[list[Match]]:
    clause = []
    for match in option.reading.matches:
        clause.append(match)
        if option.heard.text.startswith((",", "."), match.words[-1].end):
            yield clause
            clause = []
    if clause:
        yield clause


def _is_like_a_difficulty(match: Match) -> bool:
    word = match.words[-1].text
    is_odd = not _tells(match) and (match.entry is None or word in ("for", "to"))
    return is_odd and any(likeness(word, each) > _ALIKE for each in _DIFFICULTIES)


def _has_a_spare_roll(option: Option) -> bool:
    """Whisper expects the word, and writes it for "brawl" or "pool"."""
    inner = list(_clauses(option))[1:-1]
    alone = any([m.entry and m.entry.text for m in clause] == ["roll"] for clause in inner)
    pairs = pairwise(option.reading.said)
    return alone or any(first.startswith("roll") and then == "roll" for first, then in pairs)
