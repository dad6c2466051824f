"""Dice requests in plain words, for any game's vocabulary."""

from narrator.core.moves import MAX_LINE, Refusal
from narrator.core.seats import Seat
from narrator.core.text import plain
from narrator.core.view import Proposal
from narrator.core.vocabulary import Vocabulary
from narrator.language import talk
from narrator.language.asking import asks_for_roll
from narrator.language.caveats import heed_caveats
from narrator.language.claiming import claim_terms
from narrator.language.deeds import find_helpers
from narrator.language.framing import frame_request
from narrator.language.lexicon import Fit
from narrator.language.listing import is_trait, sort_out
from narrator.language.marks import Mark, as_sorted, scan
from narrator.language.mishearing import mend_mishearings
from narrator.language.noise import fluent
from narrator.language.numbers import place_numbers
from narrator.language.paraphrases import plainly
from narrator.language.physical import read_physical
from narrator.language.results import Doubt, Entered, PlainRoll, SheetRequest
from narrator.language.sheets import SheetReader
from narrator.language.story import set_story_aside
from narrator.language.wording import URGINGS
from narrator.language.words import texts
from narrator.parsing.notation import read_plain

__all__ = ["Doubt", "Entered", "PlainRoll", "Request", "SheetRequest", "read_request"]

Request = SheetRequest | PlainRoll | Entered | Doubt | Refusal | None


def read_request(
    text: str,
    vocabulary: Vocabulary,
    *,
    speaker: Seat | None = None,
    waiting: Proposal | None = None,
    last: SheetRequest | None = None,
) -> Request:
    """None when the line asks for no dice. `last` is the roll just made, which it may correct."""
    text = plain(text)
    if len(text) > MAX_LINE:
        return Refusal(f"That is over {MAX_LINE:,} characters.", "Say it more briefly.")
    words = fluent(texts(text))
    if entered := read_physical(words, vocabulary, waiting):
        return entered
    words = plainly(words)
    if all(roller.id != speaker for roller in vocabulary.rollers):
        speaker = None
    line, marks = scan(words, vocabulary)
    mend_mishearings(marks)
    sort_out(marks, speaker)
    set_story_aside(marks)
    find_helpers(marks)
    place_numbers(marks)
    if not talk.holds_back(line):
        frame_request(marks)
    claim_terms(marks)
    line = as_sorted(line, marks)
    base = _amended(marks, vocabulary, waiting, last)
    if not _needs_sheet(marks, amending=base is not None):
        roll = read_plain(text, vocabulary.difficulties)
        if roll is not None:
            return roll
    if not vocabulary.rollers or talk.is_talk(line, marks, waiting=waiting is not None):
        return None
    if (base and talk.changes_roll(marks)) or asks_for_roll(marks, speaker):
        heed_caveats(marks)
        return SheetReader(marks, vocabulary, speaker, base).read(text)
    return None


def _needs_sheet(marks: list[Mark], *, amending: bool) -> bool:
    if amending and (talk.corrects(marks) or any(mark.kind == "pool" for mark in marks)):
        return not any(mark.says("d", "sided") for mark in marks)
    named = any(mark.kind == "name" and mark.mention.fit <= Fit.TYPO for mark in marks)
    return any(
        mark.says("pool")
        or mark.kind == "no_trait"
        or (named and mark.said == "1 die" and mark.lead_in in ("his", "her"))
        or (mark.kind == "help" and bool(mark.mentions))
        or (mark.kind == "pool" and named and not mark.says("plus"))
        or (mark.kind == "term" and mark.mention.fit <= (Fit.TYPO if named else Fit.EXACT))
        or (mark.kind == "term" and is_trait(mark, Fit.SHORT))
        for mark in marks
        if named or mark.said not in URGINGS
    )


def _amended(
    marks: list[Mark], vocabulary: Vocabulary, waiting: Proposal | None, last: SheetRequest | None
) -> SheetRequest | None:
    """The request that the line would change."""
    base = SheetRequest(waiting.character, waiting.request, waiting.helpers) if waiting else last
    if base is None or all(roller.id != base.character for roller in vocabulary.rollers):
        return None
    kinds = {mark.kind for mark in marks}
    if waiting:
        return base
    # Undoing a roll takes a plain correction, not a new request that opens with "actually".
    is_correction = talk.corrects(marks) and not kinds & {"word", "loose", "roll"}
    return base if is_correction and not {"name", "term"} <= kinds else None
