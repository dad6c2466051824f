"""Signs that a reading makes sense only because a sound was lost or made up."""

import re
from itertools import dropwhile, pairwise, product

from narrator.english.numbers import CARDINALS
from narrator.parsing.notation import PlainRoll
from narrator.parsing.results import SheetRequest
from narrator.speech.match.options import Option
from narrator.speech.match.prices import CORRECTIONS, KEYWORDS
from narrator.speech.match.readings import Match
from narrator.speech.match.sounds import likeness
from narrator.speech.match.word_order import NAME, NAMES, NUMBER, TAG

_SAME_SOUND = 0.35  # the distance of "free" from "three"
_ONE_SOUND_OFF = 0.95  # and of "form" from "four"
_A_SYLLABLE = 1.2  # as a distance
_LIKE_A_NUMBER, _LIKE_THE_POOL = 0.6, 0.74  # "cool" is what is left of "pool three"
_WANTS_MORE = (KEYWORDS | CORRECTIONS) - {"pool", "dice", "die", "hits", "helps", "against"}
_FAINT = 0.3  # Whisper's belief in a word
_HALF_HEARD = 0.45  # the share of a term's sounds that was not heard
_SLOWEST, _QUIET_ENDS = 6, 0.8  # sounds a second, and seconds: fewer means that words were skipped
_HANDFUL = 20  # dice: "six d six" is heard as 66
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
# Whisper leaves out a number that it cannot make out, and ends the clause there.
_BREAKS_OFF = re.compile(
    r"(?i)\b(?:an?|the|needs?|spend\w*|against|at|plus|minus|of) ?(?:[,.?!]|$)"
)
_UNCOUNTED = re.compile(r"\b(?:an?|one|single|percentile)\b|\bthe dic?e\b|\bnumber\b")


def has_a_gap(option: Option, seconded: bool) -> bool:
    """Sound stands where a number or a tag could, or a number where there was no such sound.

    A meaning is `seconded` when Whisper, held to the game's words, wrote it too.
    """
    reading = option.reading
    farthest = _ONE_SOUND_OFF if seconded else _SAME_SOUND
    if option.guessed or reading.is_unfounded or breaks_off(option):
        return True
    if any(_is_far_fetched(match, farthest) for match in reading.matches):
        return True
    if isinstance(roll := option.meaning, PlainRoll):
        lost_its_count = roll.count == 1 and not _UNCOUNTED.search(" ".join(reading.said))
        is_odd = roll.sides not in _USUAL_SIDES and not _is_clear(option)
        has_stray_words = bool(roll.label) and not roll.label.lower().startswith(("for ", "to "))
        is_odd = is_odd or (has_stray_words and not reading.is_verbatim)
        return lost_its_count or is_odd or roll.count > _HANDFUL
    if isinstance(request := option.meaning, SheetRequest):
        bare_faces = request.entered and request.entered.faces and "rolled" not in reading.said
        if bare_faces or _loses_a_term(request, option):  # any two stray numbers read as faces
            return True
        named = {m.entry.owner for m in reading.matches if m.entry and m.symbol in (NAME, NAMES)}
        if set(request.helpers) - named and not request.amends:
            return True
        idle = (m.words[0].text for m in reading.matches if not (m.entry and m.entry.is_telling))
        if not request.propose.pool and any(likeness(w, "pool") > _LIKE_THE_POOL for w in idle):
            return True
    # A described deed may hold any words, but "he needs ..." and "sorry, ..." describe none.
    return any(
        before.entry and before.entry.text in _WANTS_MORE and after.entry is None
        for before, after in pairwise(m for m in reading.matches if m.symbol != "i")
    )


def breaks_off(option: Option) -> bool:
    return bool(_BREAKS_OFF.search(option.reading.text) or _BREAKS_OFF.search(option.heard.text))


def is_blurred(option: Option) -> bool:
    """However likely it is, one hearing is not enough."""
    heard, matches = option.heard, option.reading.matches
    if not isinstance(option.meaning, SheetRequest):
        return not (option.reading.is_verbatim and _is_clear(option))
    idle = [match for match in matches if not (match.entry and match.entry.is_telling)]
    changed = [match for match in matches if not match.exact]
    after_a_term = dropwhile(lambda match: not (match.entry and match.entry.trait), matches)
    return (
        option.borrows
        or any(heard.chance_of(word) < _FAINT for match in idle for word in match.words)
        or any(match.entry is None for match in after_a_term)
        or any(not (match.entry and match.entry.term) and match.distance for match in changed)
        or any(match.share > _HALF_HEARD for match in changed)
        or any("," in heard.text[m.words[0].end : m.words[-1].start] for m in changed if m.distance)
        or 0 < heard.length < _SLOWEST * (heard.seconds - _QUIET_ENDS)
    )


def _is_clear(option: Option) -> bool:
    words = (word for match in option.reading.matches for word in match.words)
    return all(option.heard.chance_of(word) >= _FAINT for word in words)


def _loses_a_term(request: SheetRequest, option: Option) -> bool:
    """It has no trait, or lacks a tag that was set apart by pauses, and nothing says why."""
    said = option.reading.said
    if request.amends or CORRECTIONS.intersection(said):
        return False
    clauses = re.split(r"[,.] ?", option.reading.text.lower())
    tags = (m.entry for m in option.reading.matches if m.entry and m.symbol == TAG)
    lost = (tag for tag in tags if tag.term not in request.propose.tags)
    return not request.propose.trait or any(tag.text.lower() in clauses for tag in lost)


def _is_far_fetched(match: Match, farthest: float) -> bool:
    """A change that makes up a number or a correction, or does away with a sound that may count."""
    if match.exact or match.entry is None or match.entry.term:
        return False
    if match.symbol == NUMBER:
        return match.distance > farthest or sum(word.is_number for word in match.words) > 1
    if match.distance > _SAME_SOUND and any(word.is_number for word in match.words):
        return True
    if match.entry.text in CORRECTIONS:
        return not match.is_near
    if match.entry.is_telling:
        return False
    numbers = product((word.text for word in match.words), CARDINALS[1:8])
    return match.distance > _A_SYLLABLE or any(likeness(*each) > _LIKE_A_NUMBER for each in numbers)
