"""From an utterance to the line that its speaker would have typed, or to a question."""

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
from narrator.speech.matching import Lattice, Mended, P
from narrator.speech.sounds import weight
from narrator.speech.weighing import Context, Option, options_in, pooled, question, ranked, rivals
from narrator.speech.whisper import FULL_WINDOW, Clip, Whisper

_MUMBLE = -1.3  # Whisper's confidence in what it makes of noise
_LONGEST_REQUEST = 60  # words


@dataclass(frozen=True, slots=True)
class Heard:
    """With a `question`, `text` is only a guess, to be used if the answer is yes."""

    text: str
    question: str = ""
    woke: bool = False  # it began with the wake word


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

    def hears_x_card(self, sound: Samples) -> bool:
        speech = speech_in(sound)
        return speech is not None and says_x_card(Clip(self._whisper, speech).read("X-card.").text)

    def _rarity(self, word: str) -> float:
        return 0.0 if word in COMMON else self._whisper.rarity(word)

    def _understand(
        self, clip: Clip, more: Iterator[Samples], text: str, context: Context
    ) -> Heard:
        later = [Clip(self._whisper, part) for part in more]
        if not later and (heard := self._command(clip, text, context)):
            return heard
        hint = prose_hint(context.vocabulary, context.wake_word)
        text = " ".join(self._read(part, hint, context) for part in (clip, *later))
        return Heard(short_answer(text) or self._with_names(text, context, rarer_than=0.99))

    def _read(self, clip: Clip, hint: str, context: Context) -> str:
        text = plain(clip.read(hint).text)
        return after_wake_word(text, context.wake_word) or text

    def _command(self, clip: Clip, text: str, context: Context) -> Heard | None:
        if answer := short_answer(text):
            return Heard(answer)
        if len(text.split()) > _LONGEST_REQUEST:
            return None
        if isinstance(read_phrase(text, context.vocabulary), Spoken):
            return Heard(self._with_names(text, context, rarer_than=0.5))
        options = options_in(text, context, self._rarity)
        if options[0].meaning is None and (phrase := self._phrase(text, context)):
            return Heard(phrase)
        names_a_sheet = any(
            m.entry and m.entry.trait and m.exact for m in options[0].reading.matches
        )
        if not names_a_sheet and all(option.meaning is None for option in options):
            return None
        return self._request(clip, options, context)

    def _request(self, clip: Clip, options: list[Option], context: Context) -> Heard | None:
        """Most requests are clear at once. The others are heard again, and then weighed by ear."""
        best = options[0]
        if best.meaning is None or rivals(options, P["sure"]) or self._is_blurred(best):
            hint = sheet_hint(context.vocabulary, [o.reading for o in options], context.wake_word)
            again = options_in(self._read(clip, hint, context), context, self._rarity)
            options = pooled(options, again)
            if close := rivals(options, P["settled"])[:2]:
                options = ranked(
                    [
                        replace(
                            o, cost=o.cost - P["acoustic"] * clip.likelihood(o.reading.text, hint)
                        )
                        for o in (options[0], *close)
                    ]
                )
        best, doubts = options[0], rivals(options, P["enough"])
        if best.meaning is None:
            return None
        if doubts or best.has_a_gap or self._has_stray(best.reading):
            return Heard(*question(best.reading, doubts))
        return Heard(best.reading.text)

    def _is_blurred(self, option: Option) -> bool:
        reading = option.reading
        return (
            option.has_a_gap or self._has_stray(reading) or any(m.is_shaky for m in reading.matches)
        )

    def _has_stray(self, reading: Mended) -> bool:
        """Something that is no word is probably a tag or a name, too blurred to match."""
        kept = (match.words[0] for match in reading.matches[1:] if match.is_prose)
        return any(self._rarity(word.text) == 1 and weight(word.sounds) > 2 for word in kept)

    def _phrase(self, text: str, context: Context) -> str | None:
        lattice = Lattice(text, phrase_entries(context.vocabulary), self._rarity)
        for reading in islice(lattice.readings(), 8):
            near = all(match.is_near for match in reading.matches)
            if near and isinstance(read_phrase(reading.text, context.vocabulary), Spoken):
                return reading.text
        return None

    def _with_names(self, text: str, context: Context, rarer_than: float) -> str:
        """As it was heard, but for the names."""
        lattice = Lattice(text, name_entries(context.vocabulary), self._rarity)
        return lattice.respelt(lambda word: self._rarity(word.text) > rarer_than)
