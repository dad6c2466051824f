"""From an utterance to the line that its speaker would have typed, or to a question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from narrator.core.text import plain
from narrator.language.phrases import read_phrase
from narrator.language.results import Spoken
from narrator.language.wording import COMMON
from narrator.speech.activity import pieces, speech_in
from narrator.speech.audio import Samples
from narrator.speech.hints import first_hint, prose_hint, sheet_hint
from narrator.speech.keywords import X_CARD, after_wake_word, says_x_card, short_answer
from narrator.speech.lexicon import name_entries, phrase_entries
from narrator.speech.matching import Lattice
from narrator.speech.readings import Mended
from narrator.speech.sounds import weight
from narrator.speech.weighing import (
    Context,
    Option,
    meaning_of,
    options_in,
    pooled,
    question,
    rivals,
)
from narrator.speech.whisper import FULL_WINDOW, Clip, Transcript, Whisper
from narrator.speech.words import with_numbers, words_of

_SURE, _SURE_ENOUGH = 1.5, 0.4  # the lead a reading needs after one hearing, and after two
_MUMBLE = -1.3  # Whisper's confidence in what it makes of noise
_CLEAR = -0.2  # and in words that it heard well
_TWO_NUMBERS = re.compile(r"\b(\d)(4|6|8|10|12|20)[ -]sided(?: dice)?", re.I)  # "320 sided"
_LONGEST_REQUEST = 60  # words


@dataclass(frozen=True, slots=True)
class Heard:
    """With a `question`, `text` is only a guess, to be used if the answer is yes."""

    text: str
    question: str = ""
    woke: bool = False  # it began with the wake word


def _request_in(transcript: Transcript, context: Context) -> str:
    text = plain(transcript.text)
    return after_wake_word(text, context.wake_word) or text


def _spelling(text: str) -> list[str]:
    return [word.text for word in words_of(text)]


class Ear:
    def __init__(self, whisper: Whisper) -> None:
        self._whisper = whisper

    def hear(self, sound: Samples, context: Context, *, addressed: bool = True) -> Heard | None:
        """None for noise and, unless `addressed`, for talk that lacks the wake word.

        The wake word alone gives an empty text.
        """
        if (speech := speech_in(sound)) is None:
            return None
        parts = pieces(speech, FULL_WINDOW - 2)
        clip = Clip(self._whisper, next(parts))
        first = clip.read(first_hint(context.vocabulary, self._rarity, context.wake_word))
        if first.looped or first.confidence < _MUMBLE:
            return None
        text = plain(first.text)
        if (rest := after_wake_word(text, context.wake_word)) is not None:
            heard = self._understand(clip, parts, rest, context) if rest else Heard("")
            return replace(heard, woke=True)
        if addressed and text:
            return self._understand(clip, parts, text, context)
        return Heard(X_CARD) if says_x_card(text) else None

    def glance(self, sound: Samples, wake_word: str) -> Heard | None:
        """Listens only for an X-card, or for the wake word, which gives an empty text."""
        if (speech := speech_in(sound)) is None:
            return None
        text = Clip(self._whisper, speech).read(f"X-card. {wake_word.capitalize()}").text
        if says_x_card(text):
            return Heard(X_CARD)
        return None if after_wake_word(text, wake_word) is None else Heard("", woke=True)

    def _rarity(self, word: str) -> float:
        return 0.0 if word in COMMON else self._whisper.rarity(word)

    def _understand(
        self, clip: Clip, more: Iterator[Samples], text: str, context: Context
    ) -> Heard:
        later = [Clip(self._whisper, part) for part in more]
        if not later and (heard := self._command(clip, text, context)):
            return heard
        hint = prose_hint(context.vocabulary, context.wake_word)
        text = " ".join(_request_in(part.read(hint), context) for part in (clip, *later))
        text = short_answer(text) or self._with_names(text, context, rarer_than=0.99)
        if not later and meaning_of(text, context) is not None:
            # Heard this way it is a request after all, and none may go unweighed.
            return self._verdict(options_in(text, context, self._rarity)) or Heard(text)
        return Heard(text)

    def _command(self, clip: Clip, text: str, context: Context) -> Heard | None:
        if answer := short_answer(text):
            return Heard(answer)
        if len(text.split()) > _LONGEST_REQUEST:
            return None
        if isinstance(read_phrase(text, context.vocabulary), Spoken):
            return Heard(self._with_names(text, context, rarer_than=0.5))
        options = options_in(text, context, self._rarity)
        best = options[0]
        if not best.decides and (phrase := self._phrase(text, context)):
            return Heard(phrase)
        if not best.reading.names_a_term and all(option.meaning is None for option in options):
            return None
        if not best.decides or rivals(options, _SURE) or self._is_blurred(best):
            return self._heard_again(clip, text, options, context)
        return self._verdict(options)

    def _heard_again(
        self, clip: Clip, text: str, options: list[Option], context: Context
    ) -> Heard | None:
        """This time with the likely tags in mind."""
        hint = sheet_hint(context.vocabulary, [o.reading for o in options], context.wake_word)
        second = clip.read(hint)
        again = _request_in(second, context)
        if second.confidence > _CLEAR and _spelling(again) == _spelling(text):
            # Heard the same way twice, and clearly: mending could only spoil it.
            as_heard = Option(options[0].reading, meaning_of(text, context), 0)
            if as_heard.decides and not as_heard.has_a_gap:
                return Heard(text)
        return self._verdict(pooled(options, options_in(again, context, self._rarity)))

    def _verdict(self, options: list[Option]) -> Heard | None:
        best, doubts = options[0], rivals(options, _SURE_ENOUGH)
        if best.meaning is None:
            return None
        if _TWO_NUMBERS.search(best.reading.text):
            guess = _TWO_NUMBERS.sub(r"\1 d\2", best.reading.text)
            return Heard(guess, f'Did you say "{guess.strip(".")}"?')
        unsure = best.has_a_gap or best.reading.far_fetched or self._has_stray(best.reading)
        if best.decides and (doubts or unsure):
            return Heard(*question(best.reading, doubts))
        return Heard(best.reading.text)

    def _is_blurred(self, option: Option) -> bool:
        reading = option.reading
        # An everyday word may be a tag that Whisper did not expect: "deep" for Heave.
        return option.has_a_gap or any(m.is_shaky or m.is_prose for m in reading.matches)

    def _has_stray(self, reading: Mended) -> bool:
        """Something that is no word is probably a tag or a name, too blurred to match."""
        kept = (match.words[0] for match in reading.matches[1:] if match.is_prose)
        return any(self._rarity(word.text) == 1 and weight(word.sounds) > 2 for word in kept)

    def _phrase(self, text: str, context: Context) -> str | None:
        """One of the game's other commands, if the words come near to it."""
        entries = phrase_entries(context.vocabulary)
        for line in dict.fromkeys((text, with_numbers(text))):
            for reading in islice(Lattice(line, entries, self._rarity).readings(), 6):
                near = all(match.is_near for match in reading.matches)
                if near and isinstance(read_phrase(reading.text, context.vocabulary), Spoken):
                    return reading.text
        return None

    def _with_names(self, text: str, context: Context, rarer_than: float) -> str:
        """As it was heard, but for the names."""
        lattice = Lattice(text, name_entries(context.vocabulary), self._rarity)
        return lattice.respelt(lambda word: self._rarity(word.text) > rarer_than)
