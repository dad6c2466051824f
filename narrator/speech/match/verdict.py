"""When to listen again, when to ask, and what."""

from collections.abc import Sequence

from narrator.core.text import listed
from narrator.core.vocabulary import Vocabulary
from narrator.language.doubts import Questions
from narrator.language.results import PlainRoll, SheetRequest
from narrator.speech.match.belief import Belief
from narrator.speech.match.leftovers import has_loose_ends, hides_a_slot
from narrator.speech.match.options import Option

_SURE = (0.88, 0.95)  # the chance that ends the listening, after one hearing and after two
_SURE_ENOUGH = 0.75  # and that rolls without a question, after the last
_NO_REQUEST = 0.15
_SMELLS_OF_DICE = 2  # names, terms and numbers in what reads as talk
_BRIEF = 7  # words: so short a line counts as one of them


def is_settled(believed: Sequence[Belief], hearings: int) -> bool:
    best = believed[0]
    if not best.option.decides:
        reading = best.option.reading
        smell = reading.slot_words + (len(reading.matches) <= _BRIEF)
        is_talk = best.option.meaning is None and smell < _SMELLS_OF_DICE
        return is_talk and sum(b.chance for b in believed if b.option.decides) < _NO_REQUEST
    if hearings == 1 and has_loose_ends(best.option):
        return False
    return best.chance > _SURE[min(hearings, len(_SURE)) - 1] and not _is_flawed(best)


def question(believed: Sequence[Belief], vocabulary: Vocabulary) -> str:
    """Empty if the likeliest meaning can go ahead."""
    best = believed[0]
    if not best.option.decides or (best.chance >= _SURE_ENOUGH and not _is_flawed(best)):
        return ""
    parts = _in_doubt(believed, vocabulary) or [_summary(best.option, vocabulary)]
    quoted = [f'"{part}"' for part in parts]
    return f"Did you say {listed(quoted)}?"


def _is_flawed(belief: Belief) -> bool:
    option = belief.option
    return option.has_a_gap or option.reading.is_unfounded or hides_a_slot(option, belief.rivals)


def _in_doubt(believed: Sequence[Belief], vocabulary: Vocabulary) -> list[str]:
    """What the likeliest has and its one rival lacks, if the rest of the request is safe."""
    two = believed[:2]
    sheets = [each.option for each in two if isinstance(each.option.meaning, SheetRequest)]
    if len(sheets) < 2 or sum(each.chance for each in two) < _SURE[-1] or _is_flawed(two[0]):
        return []
    best, rival = (_summary(option, vocabulary).split(", ") for option in sheets)
    return [part for part in best if part not in rival] if len(best) >= len(rival) else []


def _summary(option: Option, vocabulary: Vocabulary) -> str:
    match option.meaning:
        case SheetRequest(entered=None) as request:
            return Questions(vocabulary).sentence(request)
        case PlainRoll() as roll:
            return f"roll {roll}"
    return option.reading.text.strip(".")
